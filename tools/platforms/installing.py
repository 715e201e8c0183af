"""A target's Python from conda-forge, its libraries from PyPI, and its copy of the source."""

import importlib.metadata
import os
import shutil
import subprocess
import sys
from pathlib import Path

from morph.matcher.files import FILTERS
from tools.platforms.targets import VERSION, Target

_FOLDERS = ("morph", "tests", "tools", "docs", "dicts")


def compiled_data() -> list[Path]:
    """The dictionary and the bundled filters."""
    return [Path("dicts", name) for name in ("ru.morph", *FILTERS)]


def missing_programs(target: Target) -> list[str]:
    needed = filter(None, ["micromamba", target.compiler, target.emulator])
    return [program for program in needed if not shutil.which(program)]


def install_python(target: Target) -> None:
    ready = target.prefix / f"ready-{VERSION}"
    if ready.exists():
        return
    shutil.rmtree(target.folder, ignore_errors=True)
    command = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(target.prefix)]
    command += ["--platform", target.conda_platform, "--override-channels", "-c", "conda-forge"]
    subprocess.run([*command, f"python={VERSION}"], check=True)
    target.prepare()
    ready.touch()


def install_libraries(target: Target) -> None:
    """With uv, since pip would choose dependencies for the system that it runs on."""
    command = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--link-mode", "copy"]
    command += ["--python-platform", target.wheel_platform, "--target", str(target.site_packages)]
    command += ["--requirements", "pyproject.toml", "--extra", "compile"]
    command += ["--group", "test", "--group", "recipes", *target.extra_libraries]
    subprocess.run(command, env=os.environ | target.library_build_variables(), check=True)


def copy_source(target: Target) -> None:
    """Without the native modules and compiled data, which the target must make for itself."""
    shutil.rmtree(target.source, ignore_errors=True)
    built = shutil.ignore_patterns("*.so", "__pycache__")
    for folder in _FOLDERS:
        shutil.copytree(folder, target.source / folder, ignore=built)
    for file in compiled_data():
        (target.source / file).unlink()
    for file in filter(Path.is_file, Path().iterdir()):
        shutil.copy(file, target.source)
    _copy_metadata(target)


def _copy_metadata(target: Target) -> None:
    """spaCy finds the component by its entry point."""
    package = importlib.metadata.distribution("morph-ru")
    folder = target.site_packages / "morph_ru.dist-info"
    folder.mkdir(exist_ok=True)
    (folder / "METADATA").write_text(f"Name: morph-ru\nVersion: {package.version}\n", "utf-8")
    (folder / "entry_points.txt").write_text(package.read_text("entry_points.txt") or "", "utf-8")
