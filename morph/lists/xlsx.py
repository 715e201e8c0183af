"""What python-calamine does not tell of an XLSX sheet: formats, and formulas without a value."""

import posixpath
import re
import zipfile
from typing import NamedTuple
from xml.etree import ElementTree

from morph.lists.number_formats import BUILT_IN

Place = tuple[int, int]
"""A row and a column, from 0."""

_SHEET_ROWS = 1 << 20
_STYLED = re.compile(rb'<(?:\w+:)?c (?=[^<>]*\bs="(\d+)")[^<>]*?\br="([A-Z]{1,3})(\d+)"')
_UNCALCULATED = re.compile(
    rb'<c r="([A-Z]{1,3})(\d+)"(?![^<>]*t="str")[^<>]*>'
    rb"<f[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>"
)


class SheetDetails(NamedTuple):
    formats: dict[Place, str]
    uncalculated: list[Place]


def sheet_details(archive: zipfile.ZipFile) -> dict[str, SheetDetails]:
    """By title. There are none if the archive is no XLSX."""
    if "xl/workbook.xml" not in archive.namelist():
        return {}
    formats = _formats_by_style(archive)
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link in links}
    details = {}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        xml = archive.read(posixpath.normpath(paths[link]).lstrip("/"))
        styled = _STYLED.findall(xml) if formats else []
        details[sheet.get("name", "")] = SheetDetails(
            {_place(*cell): formats[style] for style, *cell in styled if style in formats},
            [_place(*cell) for cell in _UNCALCULATED.findall(xml)] if b"<f" in xml else [],
        )
    return details


def _formats_by_style(archive: zipfile.ZipFile) -> dict[bytes, str]:
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    own = styles.iterfind("{*}numFmts/{*}numFmt")
    codes = BUILT_IN | {each.get("numFmtId", ""): each.get("formatCode", "") for each in own}
    used = (style.get("numFmtId", "") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {b"%d" % style: codes[number] for style, number in enumerate(used) if number in codes}


def _place(letters: bytes, row: bytes) -> Place:
    if not 0 < int(row) <= _SHEET_ROWS:
        raise ValueError(f"it has a row {int(row)}")
    column = 0
    for letter in letters:
        column = 26 * column + letter - ord("A") + 1
    return int(row) - 1, column - 1
