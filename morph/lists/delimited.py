"""Text as rows of cells, and which delimiter parts them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from morph.errors import FileError, InputError
from morph.lists.cells import Choice, Row, heading_key, is_heading, number_of, tidy

SAMPLE_ROWS = 200
TITLE_ROWS = 10
_DELIMITERS = "\t;,|"
_ONE_COLUMN = "\0"  # no list holds it
_NAMED = {"tab": "\t", "\\t": "\t", "none": _ONE_COLUMN, "": _ONE_COLUMN}
_DECLARATION = re.compile(r'"?sep=([\t;,|])"?[ \t]*\n', re.IGNORECASE)


class Rows(NamedTuple):
    rows: list[Row]
    guessed_comma: bool  # so a row with too many cells may have a comma of its own


def is_tabbed(text: str) -> bool:
    """Excel saves a table as tab-separated text with the name .txt."""
    lines = [found[0].strip() for found in islice(re.finditer(r"\S.*", text), SAMPLE_ROWS)]
    return 2 * sum("\t" in line for line in lines) > len(lines)


def read_rows(name: str, text: str, given: str | None, wanted: list[Choice]) -> Rows:
    """`wanted` are the columns that the caller has chosen."""
    if declared := _DECLARATION.match(text):
        text = text[declared.end() - 1 :]  # an empty line stays, for the numbers in errors
        given = declared[1] if given is None else given
    delimiter = _choose(name, text, wanted) if given is None else _NAMED.get(given, given)
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise InputError(f"a delimiter is one character, 'tab' or 'none', not {given!r}")
    rows = [list(map(tidy, row)) for row in _records(text, delimiter, skip_padding=True)]
    return Rows(rows, given is None and delimiter == ",")


def _records(text: str, delimiter: str, skip_padding: bool) -> Iterator[Row]:
    lines = io.StringIO(text)
    # A lenient reader would let a stray quote swallow the terms below it.
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=skip_padding, strict=True)
    while (start := lines.tell()) < len(text):
        try:
            yield next(reader)
        except csv.Error:
            row, end = _odd_record(text, start, delimiter)
            lines.seek(end)
            yield row


def _odd_record(text: str, start: int, delimiter: str) -> tuple[Row, int]:
    """A record that `csv` refuses, for a stray quote or a very long cell, and where it ends."""
    mark = re.escape(delimiter)
    cell = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *+|([^{mark}\n]*+))({mark}|\n|\Z)')
    row = []
    while found := cell.match(text, start):
        quoted, plain, ending = found.groups("")
        row.append(plain or quoted.replace('""', '"'))
        start = found.end()
        if ending != delimiter:
            break
    return row, start


class _Evidence(NamedTuple):
    """What the first rows say for one delimiter. The fields that weigh more come first."""

    has_header: bool  # it sets a heading apart
    is_tab: bool
    is_even: bool  # nearly all rows have one number of cells
    is_usual: bool  # most rows have it, and not as punctuation


def _choose(name: str, text: str, wanted: list[Choice]) -> str:
    """csv.Sniffer won't do: it splits a single column at the commas inside its terms."""
    named = {heading_key(each) for each in wanted if isinstance(each, str) and not number_of(each)}
    needs_columns = len(wanted) > 1 or any((number_of(each) or 0) > 1 for each in wanted)
    likely: dict[str, _Evidence] = {}
    possible = []
    for delimiter in _DELIMITERS:
        records = _records(text, delimiter, skip_padding=False)
        rows = list(islice((row for row in records if "".join(row).strip()), SAMPLE_ROWS))
        split = [row for row in rows if len(row) > 1]
        if not split:
            continue
        tight = [row for row in split if not _is_punctuation(row, delimiter)]
        top = split[0] if delimiter == "\t" else rows[0]  # no title has a tab
        headings = named or {heading_key(cell) for cell in top if is_heading(cell)}
        evidence = _Evidence(
            any(heading_key(cell) in headings for row in split[:TITLE_ROWS] for cell in row),
            delimiter == "\t",
            max(Counter(map(len, split)).values()) >= 0.9 * len(rows),
            2 * len(tight) > len(rows),
        )
        if evidence.has_header or evidence.is_usual or needs_columns:
            likely[delimiter] = evidence
        elif evidence.is_even or rows[0] in tight or (tight and delimiter != ","):
            possible.append(delimiter)
    best = [delimiter for delimiter in likely if likely[delimiter] == max(likely.values())]
    if named and not any(evidence.has_header for evidence in likely.values()):
        lines = islice(_records(text, _ONE_COLUMN, skip_padding=False), TITLE_ROWS)
        if named & {heading_key(cell) for line in lines for cell in line}:
            return _ONE_COLUMN
    if len(best) == 1:
        return best[0]
    if doubtful := best or possible:
        raise FileError(
            f"{name}: can't tell whether {' or '.join(map(repr, doubtful))} parts the columns or "
            "belongs to the terms; give it, or 'none', as delimiter= (--delimiter)"
        )
    return _ONE_COLUMN


def _is_punctuation(row: Row, delimiter: str) -> bool:
    """Whether the row was split only as in "холера, чума" or "3,5"."""
    return delimiter != "\t" and all(
        after.startswith(" ")
        or (delimiter == "," and before[-1:].isdigit() and after[:1].isdigit())
        for before, after in pairwise(row)
    )
