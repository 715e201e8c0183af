"""Term lists as people save them: text, CSV, TSV and XLSX. docs/term-lists.md has the rules."""

import csv
import io
import os
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from datetime import date
from decimal import ROUND_HALF_UP, Decimal, localcontext
from itertools import islice, pairwise
from typing import Any

from morph import limits
from morph.errors import FileError
from morph.matcher.term import Term
from morph.storage.textfile import decode_list

Column = str | int | None
Row = list[str]
Terms = list[tuple[str, str | None]]

_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
_DELIMITERS = "\t;,|"
# The unit separator, which no list holds, makes the csv module read one column.
_NO_DELIMITER = "\x1f"
_DELIMITER_LINE = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_SAMPLE_ROWS = 200
_TITLE_ROWS = 10
_SHEET_ROWS = 1 << 20
_SHEET_CELLS = 200_000_000
_NUMBER_OR_CODE = re.compile(r"[-+]?[A-Z]?\d[\d\s.,:/%-]*")
_WORD = re.compile(r"[^\W\d_]{2}")
_TERM_HEADING = re.compile(
    r"(key ?|stop[ -]?)?words?|terms?|phrases?|(ключев(ое|ые) |стоп[ -])?слов[оа]|термины?|фраз[аы]"
)
_HEADING = re.compile(
    rf"{_TERM_HEADING.pattern}|names?|titles?|text|labels?|category|code|id|city"
    r"|названи[ея]|наименовани[ея]|текст|метка|категория|код|№|город|фио"
)


def read_terms(
    path: str | os.PathLike[str],
    column: Column = None,
    label_column: Column = None,
    encoding: str | None = None,
) -> Terms:
    """The terms of a list in file order, each with its label or None.

    A column is a heading, in any letter case, or a number from 1.
    """
    name = os.fspath(path)
    data = _read_bytes(name)
    if data.startswith(b"PK\3\4"):
        return _workbook_terms(name, _read_sheets(name, data), column, label_column)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileError(f"{name}: an XLS or password-protected workbook; save it as XLSX or CSV")
    lines = list(io.StringIO(decode_list(data, name, encoding), newline=None))
    wanted = [choice for choice in (column, label_column) if choice is not None]
    if name.lower().endswith(_TABLE_SUFFIXES) or wanted or _is_tabbed(lines):
        return _Table(name, _read_rows(lines, wanted)).terms(column, label_column)
    return [(term, None) for line in lines if (term := _tidy(line))]


def with_labels(rows: Terms) -> list[str]:
    """What `read_terms` gave, as a Matcher takes it."""
    return [text if label is None else Term(text, label) for text, label in rows]


def _read_bytes(name: str) -> bytes:
    data = bytearray()
    try:
        with open(name, "rb") as file:
            _check_size(name, os.fstat(file.fileno()).st_size)
            # A pipe has no size, so the bytes are counted too.
            while chunk := file.read(1 << 20):
                data += chunk
                _check_size(name, len(data))
    except OSError as error:
        raise FileError(f"{name}: {error.strerror}") from error
    return bytes(data)


def _check_size(name: str, size: int) -> None:
    if size > limits.LIST_SIZE:
        raise FileError(f"{name}: holds more than the limit of {limits.LIST_SIZE:,} bytes")


def _tidy(cell: str) -> str:
    return " ".join(cell.split()).strip(" \0\x1a\u200b\ufeff")


def _heading_key(cell: str) -> str:
    return _tidy(cell.replace("_", " ")).casefold().replace("ё", "е")


def _filled(row: Row) -> int:
    return len(row) - row.count("")


def _is_tabbed(lines: list[str]) -> bool:
    """Excel saves a table as tab-separated text with the name .txt."""
    sample = list(islice(filter(None, map(str.strip, lines)), _SAMPLE_ROWS))
    return 2 * sum("\t" in line for line in sample) > len(sample)


def _read_rows(lines: list[str], wanted: list[str | int]) -> list[Row]:
    if lines and (declared := _DELIMITER_LINE.fullmatch(lines[0])) and declared[1] in _DELIMITERS:
        lines, delimiter = lines[1:], declared[1]
    else:
        delimiter = _choose_delimiter(lines, wanted)
    return [[_tidy(cell) for cell in row] for row in _records(lines, delimiter)]


def _records(lines: list[str], delimiter: str, skip_padding: bool = True) -> Iterator[Row]:
    start = 0
    while start < len(lines):
        offset = start
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=skip_padding, strict=True)
        try:
            for row in reader:
                yield row
                start = offset + reader.line_num
        except csv.Error:
            # A lenient reader would let a stray quote swallow the terms below it.
            yield _split_with_stray_quotes(lines[start].rstrip("\n"), delimiter)
            start += 1


def _split_with_stray_quotes(line: str, delimiter: str) -> Row:
    mark = re.escape(delimiter)
    cell = rf' *+"((?:[^"]|"")*+)" *+{mark}|([^{mark}]*+){mark}'
    return [
        plain or quoted.replace('""', '"') for quoted, plain in re.findall(cell, line + delimiter)
    ]


def _choose_delimiter(lines: list[str], wanted: list[str | int]) -> str:
    """csv.Sniffer won't do: it splits a single column at the commas inside its terms."""
    headings = {_heading_key(choice) for choice in wanted if isinstance(choice, str)}
    numbers = [_number(choice) or 0 for choice in wanted]
    needs_columns = len(wanted) > 1 or any(number > 1 for number in numbers)
    best, best_score = _NO_DELIMITER, (False, 0)
    for delimiter in _DELIMITERS:
        records = _records(lines, delimiter, skip_padding=False)
        rows = list(islice((row for row in records if "".join(row).strip()), _SAMPLE_ROWS))
        if not rows:
            return delimiter
        split = [row for row in rows if len(row) > 1]
        if not split:
            continue
        alike = max(Counter(map(len, split)).values())
        named = any(_heading_key(cell) in headings for row in split[:_TITLE_ROWS] for cell in row)
        tight = sum(not _is_punctuation(row, delimiter) for row in split)
        # Rows may leave out their last cells, but a stray delimiter must not cut a term short.
        ragged = delimiter in "\t;" and (len(rows[0]) > 1 or any(numbers))
        enough = 1 if ragged else len(rows) / 2
        uniform = alike > 1 and alike >= 0.9 * len(rows)
        if (named or needs_columns or uniform or tight >= enough) and (named, alike) > best_score:
            best, best_score = delimiter, (named, alike)
    return best


def _is_punctuation(row: Row, delimiter: str) -> bool:
    """Whether the row was split only as in "холера, чума" or "3,5"."""
    return delimiter != "\t" and all(
        after.startswith(" ")
        or (delimiter == "," and before[-1:].isdigit() and after[:1].isdigit())
        for before, after in pairwise(row)
    )


def _number(choice: Column) -> int | None:
    if isinstance(choice, str):
        return int(choice) if re.fullmatch(r"\s*[0-9]{1,9}\s*", choice) else None
    return choice


class _Table:
    """Rows of tidy cells, perhaps under a header, perhaps with a title above that."""

    def __init__(self, name: str, rows: list[Row]) -> None:
        self._name = name
        self._rows = [row for row in rows if any(row)]
        self._used = sorted({i for row in self._rows for i, cell in enumerate(row) if cell})
        self._top = self._first_full_row(rows)

    def _first_full_row(self, rows: list[Row]) -> int:
        """Where the header is, if there is one. A title is narrower, or has a blank row below."""
        widths = [_filled(row) for row in self._rows[:_SAMPLE_ROWS]]
        if max(widths, default=0) > 1:
            usual = Counter(width for width in widths if width > 1).most_common(1)[0][0]
            return next((i for i, width in enumerate(widths[:_TITLE_ROWS]) if width >= usual), 0)
        if widths and not _is_heading(max(self._rows[0])):
            for place, (above, row) in enumerate(pairwise(rows[:_TITLE_ROWS]), 1):
                set_apart = not any(above) or max(above).startswith("# ")
                if set_apart and _is_heading(max(row, default="")):
                    return sum(map(any, rows[:place]))
        return 0

    def header_with(self, *choices: Column) -> int | None:
        """The row that holds the headings among `choices`."""
        keys = {_heading_key(choice) for choice in choices if isinstance(choice, str)}
        numbers = {key for key in keys if _number(key) is not None}
        if not keys or not self._rows:
            return None
        if keys == numbers:
            # In a row of data, "2" is a value and not a heading.
            cells = list(map(_heading_key, self._rows[self._top]))
            named = any(key in cells for key in keys)
            return self._top if named and self._has_numbered_headings() else None
        for place in [self._top, *range(min(len(self._rows), _SAMPLE_ROWS))]:
            if keys - numbers <= set(map(_heading_key, self._rows[place])):
                return place
        return None

    def _has_numbered_headings(self) -> bool:
        """Whether the top row's numbers stand above text."""
        return all(
            not self._holds_numbers(index, self._top + 1)
            for index, cell in enumerate(self._rows[self._top])
            if _number(cell) is not None
        )

    def terms(self, column: Column, label_column: Column) -> Terms:
        if not self._rows:
            return []
        # Either heading alone will do, so that an error names the one that is misspelt.
        found = (
            self.header_with(*choices)
            for choices in ([column, label_column], [column], [label_column])
        )
        header = next((place for place in found if place is not None), None)
        labels = None if label_column is None else self._index(label_column, header)
        top = self._top if header is None else header
        terms = self._only_choice(labels, top) if column is None else self._index(column, header)
        start = self._guess_start(terms) if header is None else header + 1
        return [
            (row[terms], None if labels is None else _cell(row, labels) or None)
            for row in self._rows[start:]
            if _cell(row, terms)
        ]

    def _index(self, choice: str | int, header: int | None) -> int:
        if isinstance(choice, str) and header is not None:
            key = _heading_key(choice)
            found = [i for i, cell in enumerate(self._rows[header]) if _heading_key(cell) == key]
            if len(found) > 1:
                raise self._error(f"several columns are named {choice!r}; choose by number", header)
            if found:
                return found[0]
        number = _number(choice)
        if number is None or not 1 <= number <= max(map(len, self._rows)):
            raise self._error(f"no column {choice!r}", self._top if header is None else header)
        return number - 1

    def _only_choice(self, labels: int | None, top: int) -> int:
        choices = [index for index in self._used if index != labels]
        if len(choices) > 1:
            # The top row counts only if nothing is below it.
            start = min(top + 1, len(self._rows) - 1)
            choices = [
                index
                for index in choices
                if any(_WORD.search(_cell(row, index)) for row in self._rows[start:])
            ]
        if len(choices) > 1:
            headings = {index: _heading_key(_cell(self._rows[top], index)) for index in choices}
            choices = [index for index in choices if _TERM_HEADING.fullmatch(headings[index])]
        if len(choices) != 1:
            raise self._error("choose the column of terms", top)
        return choices[0]

    def _holds_numbers(self, index: int, start: int) -> bool:
        sample = self._rows[start : start + _SAMPLE_ROWS]
        cells = [cell for row in sample if (cell := _cell(row, index))]
        numbers = sum(_NUMBER_OR_CODE.fullmatch(cell) is not None for cell in cells)
        return numbers > 0.9 * len(cells)

    def _guess_start(self, terms: int) -> int:
        """The first row of data, when no heading was named. In doubt, a row is data."""
        top, below = self._rows[self._top], self._top + 1
        if below == len(self._rows):
            return 0
        others = [(index, cell) for index, cell in enumerate(top) if cell and index != terms]
        if any(
            not any(map(str.isdigit, cell)) and cell != "-" and self._holds_numbers(index, below)
            for index, cell in others
        ) and (len(self._rows) > below + 1 or any(map(_is_heading, top))):
            return below
        if not _is_heading(_cell(top, terms)):
            return 0
        if not any(_is_heading(cell) for _, cell in others):
            warnings.warn(
                f"{self._name}: took {top[terms]!r} for a heading, so the terms begin below it; "
                "name it as the column to confirm",
                stacklevel=2,
            )
        return below

    def _error(self, cause: str, header: int) -> FileError:
        row = self._rows[header]
        columns = ", ".join(f"{i + 1} {_cell(row, i)[:40]!r}" for i in self._used[:100])
        return FileError(f"{self._name}: {cause}; the columns are {columns}")


def _cell(row: Row, index: int) -> str:
    return row[index] if index < len(row) else ""


def _is_heading(cell: str) -> bool:
    return _HEADING.fullmatch(_heading_key(cell)) is not None


def _workbook_terms(
    name: str, sheets: dict[str, list[Row]], column: Column, label_column: Column
) -> Terms:
    tables = {title: _Table(name, rows) for title, rows in sheets.items() if any(map(any, rows))}
    chosen = [
        table for table in tables.values() if table.header_with(column, label_column) is not None
    ]
    if not chosen and len(tables) > 1:
        # The longest sheet, since the first may be a cover or notes.
        longest, *others = sorted(tables, key=lambda title: -sum(map(any, sheets[title])))
        chosen = [tables[longest]]
        warnings.warn(
            f"{name}: reading the sheet {longest!r} and not {', '.join(map(repr, others))}; "
            "name a column to read every sheet that has it",
            stacklevel=2,
        )
    return [
        term for table in chosen or tables.values() for term in table.terms(column, label_column)
    ]


def _read_sheets(name: str, data: bytes) -> dict[str, list[Row]]:
    import zipfile

    import openpyxl

    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
        # zipfile stops a deflated member at its declared size.
        _check_size(name, sum(member.file_size for member in members))
        if any(member.compress_type > zipfile.ZIP_DEFLATED for member in members):
            raise ValueError("unknown compression")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=True, keep_links=False
            )
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return {sheet.title: list(_sheet_rows(sheet)) for sheet in visible}
    except FileError:
        raise
    except Exception as error:  # openpyxl has no error type for a damaged file.
        raise FileError(f"{name}: can't be read as XLSX: {error}") from error


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    from openpyxl.utils.escape import unescape

    # Some programs declare a wrong size, which would cut the sheet short.
    sheet.reset_dimensions()
    cells = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells += len(row)
        if number > _SHEET_ROWS or cells > _SHEET_CELLS:
            raise ValueError(f"the sheet {sheet.title!r} is too large")
        yield [_tidy(unescape(_shown(cell))) if cell.value is not None else "" for cell in row]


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
