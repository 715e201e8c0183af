"""The sheets of an XLSX workbook, with each cell as Excel shows it."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date
from decimal import ROUND_HALF_UP, Decimal, localcontext
from typing import Any

import openpyxl
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.escape import unescape

from morph.errors import FileError
from morph.lists.cells import UNCALCULATED, Merged, Row, cell_of, tidy
from morph.storage.decoding import check_list_size

_SHEET_ROWS = 1 << 20
_SHEET_CELLS = 200_000_000
# Strict Open XML differs by its namespaces, and openpyxl finds no sheets in it.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument)/")
_TRANSITIONAL = rb"http://schemas.openxmlformats.org/\1/2006/"
# Reading row by row, openpyxl tells of neither of these.
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="(\w+):(\w+)"')
_UNCALCULATED = re.compile(
    rb'<c r="(\w+)"(?![^<>]*t="str")[^<>]*><f[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)


def read_sheets(name: str, data: bytes) -> dict[str, list[Row]]:
    """The visible sheets by their titles."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        # zipfile stops a deflated member at its declared size.
        check_list_size(name, sum(member.file_size for member in archive.infolist()))
        if any(member.compress_type > zipfile.ZIP_DEFLATED for member in archive.infolist()):
            raise ValueError("unknown compression")
        if _STRICT.search(archive.read("_rels/.rels")):
            data = _transitional(archive)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=True, keep_links=False
            )
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return {sheet.title: _completed(sheet, list(_rows(sheet))) for sheet in visible}
    except FileError:
        raise
    except Exception as error:  # openpyxl has no error type for a damaged file.
        raise FileError(f"{name}: can't be read as XLSX: {error}") from error


def _transitional(strict: zipfile.ZipFile) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for member in strict.namelist():
            archive.writestr(member, _STRICT.sub(_TRANSITIONAL, strict.read(member)))
    return buffer.getvalue()


def _rows(sheet: Any) -> Iterator[Row]:
    # Some programs declare a wrong size, which would cut the sheet short.
    sheet.reset_dimensions()
    cells = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells += len(row)
        if number > _SHEET_ROWS or cells > _SHEET_CELLS:
            raise ValueError(f"the sheet {sheet.title!r} is too large")
        yield [tidy(unescape(_shown(cell))) if cell.value is not None else "" for cell in row]


def _completed(sheet: Any, rows: list[Row]) -> list[Row]:
    """Mark the formulas that have no value, and repeat each merged cell in the rows it spans."""
    with sheet._get_source() as source:
        xml = source.read()
    for place in _UNCALCULATED.findall(xml):
        row, column = coordinate_to_tuple(place.decode())
        _put(rows[row - 1], column, UNCALCULATED)
    cells = 0
    for first, last in _MERGED.findall(xml):
        top, column = coordinate_to_tuple(first.decode())
        below = rows[top : coordinate_to_tuple(last.decode())[0]]
        cells += column * len(below)
        if cells > _SHEET_CELLS:
            raise ValueError(f"the sheet {sheet.title!r} is too large")
        for spanned in filter(any, below):
            _put(spanned, column, Merged(cell_of(rows[top - 1], column - 1)))
    return rows


def _put(row: Row, column: int, value: str) -> None:
    row += [""] * (column - len(row))
    row[column - 1] = value


def _shown(cell: Any) -> str:
    """A cell as Excel shows it."""
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _shown_number(value, cell.number_format)
    if isinstance(value, date):
        return _shown_date(value, cell.number_format)
    return str(value)


def _shown_number(value: float, number_format: str) -> str:
    # Excel keeps 15 digits, which hides the noise of binary fractions.
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")
    padded = re.fullmatch(r"(0+)(?:\.(0+))?(%?)", number_format)
    if padded:
        whole, fraction, percent = padded.groups("")
        width = len(whole) + (len(fraction) + 1 if fraction else 0)
        with localcontext(rounding=ROUND_HALF_UP):
            return f"{number * (100 if percent else 1):0{width}.{len(fraction)}f}{percent}"
    # A code with separators, such as 00\.00\.00 or 000-000.
    if re.fullmatch(r'(0|\\[^0]|"[^0"]*"|[- ])+', number_format) and value == int(value) >= 0:
        first, *rest = re.sub(r'["\\]', "", number_format).split("0")
        digits = str(int(value)).zfill(len(rest))
        extra = len(digits) - len(rest)
        return first + digits[:extra] + "".join(map(str.__add__, digits[extra:], rest))
    return f"{number:f}"


def _shown_date(value: date, number_format: str) -> str:
    layout = number_format.lower().removesuffix(";@").replace("\\", "")
    # mm-dd-yy stands for the system's short date.
    if layout == "mm-dd-yy" or not re.fullmatch(r"((dd?|mm?|yy|yyyy)([./-]|$))+", layout):
        layout = "dd.mm.yyyy"
    parts = {"d": value.day, "m": value.month, "y": value.year}

    def digits(field: re.Match[str]) -> str:
        size = len(field[0])
        return str(parts[field[0][0]]).zfill(size)[-max(size, 2) :]

    return re.sub(r"d+|m+|y+", digits, layout)
