"""MkDocs hooks that let pages which are written for a repository's browser serve as a site."""

import posixpath
import re
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[2]
# Files outside docs/, and their names in the site.
OUTSIDE = {
    "CHANGELOG.md": "changelog.md",
    "CONTRIBUTING.md": "contributing.md",
    "LICENSE": "licence.txt",
    "dicts/LICENSE.md": "licences.md",
}
_SOURCES = {name: source for source, name in OUTSIDE.items()}
_RELATIVE_LINK = re.compile(r"(?<=\]\()(?![a-z]+:)[^)#\s]+")
_TABLE_ROW = re.compile(r"^\|.*", re.MULTILINE)
_CODE = re.compile(r"`[^`]+`")


def on_files(files: Any, config: Any) -> Any:
    from mkdocs.structure.files import File  # type: ignore[import-not-found, unused-ignore]

    for source, name in OUTSIDE.items():
        files.append(File.generated(config, name, abs_src_path=str(ROOT / source)))
    return files


def on_page_markdown(markdown: str, page: Any, **_: Any) -> str:
    return with_plain_bars(with_site_links(markdown, page.file.src_uri))


def with_site_links(markdown: str, name: str) -> str:
    """The page `name`, with links that follow the site's layout instead of the repository's.

    A link to a file that the site lacks is left alone, for MkDocs to report.
    """
    folder = posixpath.dirname(_SOURCES.get(name, f"docs/{name}"))

    def moved(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(folder, link[0]))
        if target not in OUTSIDE and not target.startswith("docs/"):
            return link[0]
        in_site = OUTSIDE.get(target, target.removeprefix("docs/"))
        return "../" * name.count("/") + in_site

    return _RELATIVE_LINK.sub(moved, markdown)


def with_plain_bars(markdown: str) -> str:
    """GitHub needs a backslash before a bar in a table's code, where MkDocs would show it."""

    def mended(row: re.Match[str]) -> str:
        return _CODE.sub(lambda code: code[0].replace("\\|", "|"), row[0])

    return _TABLE_ROW.sub(mended, markdown)
