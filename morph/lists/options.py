"""The columns of a table that set a term's options, row by row."""

import re
from collections.abc import Sequence
from functools import cache

from morph import limits
from morph.grammar.tag_text import PARTS_OF_SPEECH
from morph.lists.cells import heading_key, number_of
from morph.storage.bundled import data_rows

_SWITCHES = ("exact", "inside", "capitalized", "person", "any_order", "derived", "typos", "root")
_BY_HEADING = {heading_key(name): name for name in (*_SWITCHES, "gap", "pos", "label")}
_BY_HEADING["any-order"] = "any_order"
_ORDINARY_HEADINGS = ("person", "root", "pos")  # a table may mean something else by these


def option_of(heading: str, cells: Sequence[str]) -> str | None:
    """The option that a column sets, given its heading and the filled cells below."""
    name = _BY_HEADING.get(heading_key(heading))
    is_other_data = len(cells) > 1 and all(value_of(name, cell) is None for cell in cells if name)
    return None if name in _ORDINARY_HEADINGS and is_other_data else name


def value_of(option: str, cell: str) -> object:
    """None if the cell holds no value of this option."""
    if option == "label":
        return str(cell)
    cell = re.sub(r"[.,]0+$", "", cell)  # a data frame writes 2.0 in a column that has blanks
    if option == "gap":
        words = number_of(cell)
        return words if words is not None and words <= limits.GAP else None
    if option == "pos":
        return cell.upper() if cell.upper() in PARTS_OF_SPEECH else None
    return _answers().get(cell.casefold())


def expected_in(option: str) -> str:
    if option == "gap":
        return f"a number up to {limits.GAP}"
    return "a part of speech such as NOUN" if option == "pos" else "yes or no"


@cache
def _answers() -> dict[str, bool]:
    return {
        word: kind == "yes" for kind, words in data_rows("answers.tsv") for word in words.split()
    }
