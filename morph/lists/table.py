"""Finding the header and the chosen columns in rows of cells."""

import re
import warnings
from collections import Counter
from itertools import pairwise
from typing import Any, NamedTuple

from morph import limits
from morph.errors import FileError
from morph.lists.cells import (
    UNCALCULATED,
    UNFORMATTED,
    Choice,
    Merged,
    Row,
    cell_of,
    heading_key,
    is_failure,
    is_heading,
    number_of,
)
from morph.lists.delimited import SAMPLE_ROWS, TITLE_ROWS
from morph.lists.options import expected_in, option_of, value_of

Terms = list[tuple[str, dict[str, Any]]]
"""Each term with the options that its row sets, its label among them."""
NO_OPTIONS: dict[str, Any] = {}  # never changed, so that plain rows can share it

_NUMBER_OR_CODE = re.compile(r"[-+]?[A-Z]?\d[\d\s.,:/%-]*")
_WORD = re.compile(r"[^\W\d_]{2}")


class Layout(NamedTuple):
    """What the user says of a table."""

    column: Choice = None
    label_column: Choice = None
    header: bool | None = None


def checked(cell: str, name: str, line: int) -> str:
    """A term or label, unless the file has lost it."""
    if len(cell) > limits.TERM_LENGTH:
        cause = f"a cell has {len(cell):,} characters; the limit is {limits.TERM_LENGTH:,}"
    elif cell == UNCALCULATED:
        cause = "a formula has no saved value; open the file in a spreadsheet and save it"
    elif cell == UNFORMATTED:
        cause = (
            "the format of a number can't be read from this kind of file; save it as XLSX or CSV"
        )
    elif is_failure(cell):
        cause = f"a cell holds the spreadsheet error {cell}"
    else:
        return cell
    raise FileError(f"{name}: row {line}: {cause}")


class Table:
    """Rows of tidy cells, perhaps under a header, perhaps with a title above that."""

    def __init__(self, name: str, rows: list[Row], guessed_comma: bool = False) -> None:
        self._name = name
        self._guessed_comma = guessed_comma
        self._lines = [line for line, row in enumerate(rows, 1) if any(row)]
        self._rows = [row for row in rows if any(row)]
        self._used = sorted({i for row in self._rows for i, cell in enumerate(row) if cell})
        self._top = self._first_full_row()

    def _first_full_row(self) -> int:
        """Where the header is, if there is one. A title is narrower, or has a blank row below."""
        widths = [len(row) - row.count("") for row in self._rows[:SAMPLE_ROWS]]
        if max(widths, default=0) > 1:
            usual = Counter(width for width in widths if width > 1).most_common(1)[0][0]
            return next((i for i, width in enumerate(widths[:TITLE_ROWS]) if width >= usual), 0)
        cells = [max(row) for row in self._rows[:TITLE_ROWS]]
        for place, (above, cell) in enumerate(pairwise(cells), 1):
            set_apart = self._lines[place] > self._lines[place - 1] + 1 or above.startswith("# ")
            if set_apart and is_heading(cell) and not is_heading(cells[0]):
                return place
        return 0

    def header_with(self, *choices: Choice) -> int | None:
        """The row that holds the headings among `choices`."""
        keys = {heading_key(choice) for choice in choices if isinstance(choice, str)}
        names = {key for key in keys if number_of(key) is None}
        if not keys or not self._rows:
            return None
        if not names:  # in a row of data, "2" is a value and not a heading
            top = self._rows[self._top]
            numbered = [index for index, cell in enumerate(top) if number_of(cell) is not None]
            above_text = not any(map(self._is_above_numbers, numbered))
            return self._top if above_text and keys & set(map(heading_key, top)) else None
        for place in [self._top, *range(min(len(self._rows), SAMPLE_ROWS))]:
            if names <= set(map(heading_key, self._rows[place])):
                return place
        return None

    def terms(self, layout: Layout) -> Terms:
        if not self._rows:
            return []
        column, label_column, has_header = layout
        header = self._top if has_header else None
        if has_header is not False:
            # Either heading alone will do, so that an error names the one that is misspelt.
            found = map(
                self.header_with, [column, column, None], [label_column, None, label_column]
            )
            header = next((place for place in found if place is not None), header)
        top = self._top if header is None else header
        labels = None if label_column is None else self._index(label_column, header)
        options = {} if has_header is False else self._option_columns(top)
        if labels is not None:
            options = {i: name for i, name in options.items() if name != "label"} | {
                labels: "label"
            }
        terms = self._only_choice(options, top) if column is None else self._index(column, header)
        if terms != labels:
            options.pop(terms, None)
        if has_header is None and header is None:
            header = top if options.keys() - {labels} or self._top_is_header(terms) else None
        start = 0 if header is None else header + 1
        while start < len(self._rows) and isinstance(cell_of(self._rows[start], terms), Merged):
            start += 1  # a heading that is several rows high
        measured = self._rows if header is None else [self._rows[header]]
        width = min((len(row) for row in measured if len(row) > 1), default=1)
        found_terms: Terms = []
        end = -1 if header is not None and self._ends_with_sums(start, terms) else None
        for line, row in zip(self._lines[start:end], self._rows[start:end], strict=True):
            if self._guessed_comma and len(row) > width:
                raise FileError(
                    f"{self._name}: row {line} has more commas than others; quote the cell "
                    "that holds one, or give ',' or 'none' as delimiter= (--delimiter)"
                )
            if term := checked(cell_of(row, terms), self._name, line):
                given = self._options_in(row, line, options) if options else NO_OPTIONS
                found_terms.append((str(term), given))
        return found_terms

    def _ends_with_sums(self, start: int, terms: int) -> bool:
        """Whether the last row has a word such as «Итого» in place of a term, and else numbers."""
        last = self._rows[-1]
        word = cell_of(last, terms)
        others = [cell for index, cell in enumerate(last) if cell and index != terms]
        is_total = word[:1].isupper() and is_heading(word.rstrip(":"), "total")
        if not (is_total and others and len(self._rows) > start + 1):
            return False
        if not all(map(_NUMBER_OR_CODE.fullmatch, others)):
            return False
        warnings.warn(
            f"{self._name}: took row {self._lines[-1]} ({word!r}) for a total and left it out; "
            "if it is a term, move it up",
            stacklevel=2,
        )
        return True

    def _option_columns(self, header: int) -> dict[int, str]:
        """The option that each sets, by its index."""
        found = {}
        for index, heading in enumerate(self._rows[header]):
            below = self._rows[header + 1 : header + 1 + SAMPLE_ROWS]
            cells = [cell for row in below if (cell := cell_of(row, index))]
            if len(self._used) > 1 and (name := option_of(heading, cells)):
                found[index] = name
        return found

    def _options_in(self, row: Row, line: int, columns: dict[int, str]) -> dict[str, Any]:
        given = {}
        for index, name in columns.items():
            if cell := checked(cell_of(row, index), self._name, line):
                given[name] = value_of(name, cell)
                if given[name] is None:
                    raise FileError(
                        f"{self._name}: row {line}: the column {name!r} sets that option, and "
                        f"takes {expected_in(name)}, not {cell[:40]!r}"
                    )
        return given

    def _index(self, choice: str | int, header: int | None) -> int:
        if isinstance(choice, str) and header is not None:
            key = heading_key(choice)
            found = [i for i, cell in enumerate(self._rows[header]) if heading_key(cell) == key]
            if len(found) > 1:
                raise self._error(f"several columns are named {choice!r}; choose by number", header)
            if found:
                return found[0]
        number = number_of(choice)
        if number is None or not 1 <= number <= max(map(len, self._rows)):
            raise self._error(f"no column {choice!r}", self._top if header is None else header)
        return number - 1

    def _only_choice(self, options: dict[int, str], top: int) -> int:
        choices = [index for index in self._used if index not in options]
        headed = [i for i in choices if is_heading(cell_of(self._rows[top], i), "terms")]
        choices = headed or choices
        if len(choices) > 1:
            # The top row counts only if nothing is below it.
            below = self._rows[top + 1 :] or self._rows[top:]
            choices = [i for i in choices if any(_WORD.search(cell_of(row, i)) for row in below)]
        if len(choices) != 1:
            raise self._error("choose the column of terms", top)
        return choices[0]

    def _below_top(self, index: int) -> list[str]:
        sample = self._rows[self._top + 1 : self._top + 1 + SAMPLE_ROWS]
        return [cell for row in sample if (cell := cell_of(row, index))]

    def _is_above_numbers(self, index: int) -> bool:
        cells = self._below_top(index)
        return sum(_NUMBER_OR_CODE.fullmatch(cell) is not None for cell in cells) > 0.9 * len(cells)

    def _top_is_header(self, terms: int) -> bool:
        """Only a usual heading makes a header, and one that could be a term needs a second sign."""
        top = {index: cell for index, cell in enumerate(self._rows[self._top]) if cell}
        if self._top + 1 == len(self._rows) and len(top) == 1:
            return is_heading(top.get(terms, "")) and not is_heading(top[terms], "doubtful")
        headings = [index for index, cell in top.items() if is_heading(cell)]
        text_above_numbers = any(
            index != terms and _is_text(cell) and self._is_above_numbers(index)
            for index, cell in top.items()
        )
        if len(headings) > 1 or any(
            text_above_numbers
            or _look(top[index]) not in map(_look, self._below_top(index))
            or (index == terms and not is_heading(top[index], "doubtful"))
            for index in headings
        ):
            if len(top) == 1:
                warnings.warn(
                    f"{self._name}: took {max(top.values())!r} for a heading, so the terms begin "
                    "below it; name it as the column to confirm",
                    stacklevel=2,
                )
            return True
        if text_above_numbers or terms in headings:
            raise FileError(
                f"{self._name}: can't tell whether row {self._lines[self._top]} "
                f"({', '.join(repr(cell[:40]) for cell in list(top.values())[:10])}) is a header; "
                "say so with header=True or header=False (--header or --no-header)"
            )
        return False

    def _error(self, cause: str, header: int) -> FileError:
        row = self._rows[header]
        columns = ", ".join(f"{i + 1} {cell_of(row, i)[:40]!r}" for i in self._used[:100])
        advice = "; if it is one column, give 'none' as delimiter= (--delimiter)"
        return FileError(
            f"{self._name}: {cause}; the columns are {columns}{advice * self._guessed_comma}"
        )


def _is_text(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not any(map(str.isdigit, cell))


def _look(cell: str) -> tuple[bool, bool]:
    """What sets a heading apart from the words below it: a capital, or Latin letters."""
    return cell[0].isupper(), cell.isascii()
