"""The sheets of an XLSX, XLS or ODS workbook, with each cell as a spreadsheet shows it."""

import io
import zipfile
from datetime import date
from typing import Any

from python_calamine import CalamineWorkbook, CellError, SheetVisibleEnum

from morph.errors import FileError
from morph.lists.cells import UNCALCULATED, UNFORMATTED, Merged, Row, cell_of, tidy
from morph.lists.number_formats import shown_date, shown_number
from morph.lists.xlsx import SheetDetails, sheet_details
from morph.storage.decoding import check_list_size

_MERGED_CELLS = 200_000_000


def read_sheets(name: str, data: bytes) -> dict[str, list[Row]]:
    """The visible sheets by their titles."""
    try:
        archive = _checked_archive(name, data) if zipfile.is_zipfile(io.BytesIO(data)) else None
        details = {} if archive is None else sheet_details(archive)
        is_ods = archive is not None and "content.xml" in archive.namelist()
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return {
            each.name: _rows(book, each.name, details.get(each.name), not is_ods)
            for each in book.sheets_metadata
            if each.visible == SheetVisibleEnum.Visible
        }
    except (FileError, KeyboardInterrupt):
        raise
    except BaseException as error:  # the library may panic, which is no Exception
        raise FileError(f"{name}: can't be read as a workbook: {error}") from error


def _checked_archive(name: str, data: bytes) -> zipfile.ZipFile:
    """zipfile stops a deflated member at its declared size, and then finds its checksum wrong."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    check_list_size(name, sum(member.file_size for member in archive.infolist()))
    if any(member.compress_type > zipfile.ZIP_DEFLATED for member in archive.infolist()):
        raise ValueError("unknown compression")
    if damaged := archive.testzip():
        raise ValueError(f"{damaged} is damaged")
    return archive


def _rows(
    book: CalamineWorkbook, title: str, details: SheetDetails | None, has_merges: bool
) -> list[Row]:
    sheet = book.get_sheet_by_name(title, load_merged_cells=has_merges)
    values: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [
        [
            tidy(value) if type(value) is str else _shown(value, details, row, column)
            for column, value in enumerate(cells)
        ]
        for row, cells in enumerate(values)
    ]
    for row, column in details.uncalculated if details else ():
        rows += [[] for _ in range(len(rows), row + 1)]
        _put(rows[row], column, UNCALCULATED)
    cells = 0
    for (top, column), (bottom, _) in sheet.merged_cell_ranges if has_merges else ():
        below = rows[top + 1 : bottom + 1]
        cells += (column + 1) * len(below)
        if cells > _MERGED_CELLS:
            raise ValueError(f"the sheet {title!r} is too large")
        for spanned in filter(any, below):
            _put(spanned, column, Merged(cell_of(rows[top], column)))
    return rows


def _put(row: Row, column: int, value: str) -> None:
    row += [""] * (column + 1 - len(row))
    row[column] = value


def _shown(value: Any, details: SheetDetails | None, row: int, column: int) -> str:
    if isinstance(value, CellError):
        return tidy(value.value)
    if isinstance(value, bool):
        return str(value).upper()
    if details is None:  # 1.1 may be shown as the code 01.10, and only XLSX says so
        return UNFORMATTED
    number_format = details.formats.get((row, column), "General")
    if isinstance(value, int | float):
        return shown_number(value, number_format)
    return shown_date(value, number_format) if isinstance(value, date) else str(value)
