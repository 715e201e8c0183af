"""The copy of the package that Cython compiles."""

from pathlib import Path

from tools.translation.declarations import declarations
from tools.translation.modules import compiled_modules
from tools.translation.source import Source


def write_tree(folder: Path) -> None:
    """A file that would not change is left alone, so that only what an edit affects is rebuilt."""
    files = dict.fromkeys(Path("morph").rglob("__init__.py"), "")
    files |= {path: path.read_text("utf-8") for path in Path("morph").rglob("*.pxd")}
    for module in compiled_modules():
        source = Source(module)
        files[module.path] = source.text()
        files[module.path.with_suffix(".pxd")] = declarations(module, source)
    for path, text in files.items():
        copy = folder / path
        if not copy.exists() or copy.read_text("utf-8") != text:
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(text, "utf-8")
