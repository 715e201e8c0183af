"""What a cell of a list says, whatever kind of file it is in."""

import re
from functools import cache

from morph.storage.bundled import data_rows
from morph.text.folded import is_blank

Row = list[str]
Choice = str | int | None
"""A column: its heading, or its number from 1."""

UNCALCULATED = "#UNCALCULATED!"  # a formula that was saved without its value
UNFORMATTED = "0 ,0"  # a number or date whose format is not known; no number is shown so
# What Excel shows in English and in Russian.
_NO_VALUE = {"#N/A", "#Н/Д"}
_FAILURES = {
    *("#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!", "#ERROR!"),
    *("#ДЕЛ/0!", "#ИМЯ?", "#ПУСТО!", "#ЧИСЛО!", "#ССЫЛКА!", "#ЗНАЧ!", "#ПЕРЕНОС!", UNCALCULATED),
}


class Merged(str):
    """The value of a merged cell, in a row below its first."""


def tidy(cell: str) -> str:
    """Trimmed, with single spaces; empty if it shows nothing."""
    cell = " ".join(cell.split()).strip(" \u200b\ufeff")
    starts_plainly = "а" <= cell < "ѐ"
    return cell if starts_plainly or not (cell in _NO_VALUE or is_blank(cell)) else ""


def is_failure(cell: str) -> bool:
    """Whether a spreadsheet shows an error here, in place of what the user typed."""
    return cell in _FAILURES


def cell_of(row: Row, index: int) -> str:
    return row[index] if index < len(row) else ""


def heading_key(cell: str) -> str:
    return tidy(cell.replace("_", " ")).casefold().replace("ё", "е")


def is_heading(cell: str, *kinds: str) -> bool:
    """Whether dicts/headings.tsv has the cell under one of these kinds, or as any column's."""
    key = heading_key(cell)
    return any(key in keys for kind, keys in _headings() if kind in (kinds or ("terms", "other")))


@cache
def _headings() -> list[tuple[str, set[str]]]:
    return [(kind, set(keys.split(", "))) for kind, keys in data_rows("headings.tsv")]


def number_of(choice: Choice) -> int | None:
    if isinstance(choice, str):
        return int(choice) if re.fullmatch(r"\s*[0-9]{1,9}\s*", choice) else None
    return choice
