"""The words for numbers, from dicts/numerals.tsv."""

from functools import cache
from typing import NamedTuple

from morph.storage.bundled import data_rows


class Numeral(NamedTuple):
    cardinal: str
    ordinal: str
    collective: str = ""
    compounding: str = ""


@cache
def numerals() -> dict[int, Numeral]:
    return {int(number): Numeral(*words) for number, *words in data_rows("numerals.tsv")}
