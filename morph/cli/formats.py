"""Rows as plain text, TSV, CSV or JSON Lines. Whatever a cell holds, a row stays one row."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from types import SimpleNamespace
from typing import Any

from morph.cli.console import CONTROLS, Output, escaped
from morph.streams.lines import Part, by_line

_BATCH = 1024


class Table:
    """Plain text: cells between tabs, with no header. A list is its items between spaces.

    Cells are written a column at a time, since most columns need no escaping at all.
    """

    special = re.compile(f"[{CONTROLS}]")
    delimiter = "\t"
    quote = ""
    has_header = False

    def __init__(self, output: Output, fields: Sequence[str], hidden: Iterable[str] = ()) -> None:
        """Plain text leaves out the `hidden` fields."""
        self._output = output
        left_out = set(hidden) if type(self) is Table else set()
        self._shown = [place for place, field in enumerate(fields) if field not in left_out]
        self._template = self.template([fields[place] for place in self._shown])
        if self.has_header:
            output.write(self._template % tuple(fields))

    def template(self, fields: Sequence[str]) -> str:
        return self.delimiter.join(["%s"] * len(fields)) + "\n"

    def cell(self, text: str) -> str:
        return self.special.sub(escaped, text)

    def column(self, values: Sequence[Any]) -> Iterable[object]:
        if isinstance(values[0], list):
            values = list(map(" ".join, values))
        if isinstance(values[0], str) and self.special.search("".join(values)):
            return map(self.cell, values)
        return values

    def text(self, rows: Iterable[tuple[object, ...]]) -> str:
        return "".join(map(self._template.__mod__, rows))

    def rows(self, rows: Iterable[Sequence[Any]]) -> bool:
        """Write rows, and return whether there were any."""
        rows = iter(rows)
        written = False
        while batch := list(islice(rows, _BATCH)):
            columns = list(zip(*batch, strict=True))
            cells = zip(*[self.column(columns[place]) for place in self._shown], strict=True)
            self._output.write(self.text(cells))
            written = True
        return written

    def long_row(self, cells: Sequence[Any], parts: Iterable[Any], is_list: bool = False) -> None:
        """Write a row whose last cell, too long to hold, comes in `parts`."""
        head, _, tail = self._template.rpartition("%s")
        values = [value for place in self._shown[:-1] for value in self.quoted([cells[place]])]
        opening, closing = self.brackets(is_list)
        self._output.write(head % tuple(values) + opening)
        try:
            for place, part in enumerate(filter(None, parts)):
                self._output.write(self.part(part, is_first=place == 0))
        finally:
            self._output.write(closing + tail)

    def quoted(self, values: Sequence[Any]) -> Iterable[object]:
        """`column` for the first cells of a long row."""
        return self.column(values)

    def brackets(self, is_list: bool) -> tuple[str, str]:
        return self.quote, self.quote

    def part(self, value: str | list[str], is_first: bool) -> str:
        if isinstance(value, list):
            value = " ".join(value if is_first else ["", *value])
        return self.text_part(value, is_first)

    def text_part(self, text: str, is_first: bool) -> str:
        return self.cell(text)

    def lines(self, name: str, parts: Iterator[Part]) -> bool:
        """Write a row of file, line and text for each line, and return whether there were any."""
        written = False
        for first, line in by_line(parts):
            if first.is_last:
                self.rows([(name, first.number, first.content)])
            else:
                self.long_row((name, first.number), (part.content for part in line))
            written = True
        return written


class _Tsv(Table):
    special = re.compile(rf'[{CONTROLS}\\"]')
    has_header = True

    def cell(self, text: str) -> str:
        return self.text_part(text, is_first=True)

    def text_part(self, text: str, is_first: bool) -> str:
        # Many readers would take a leading quote to open a cell that spans rows.
        return "\\" * (is_first and text.startswith('"')) + super().cell(text)


class _Csv(Table):
    special = re.compile(r"[\t\r=+\-@]")
    delimiter = ","
    quote = '"'
    has_header = True
    _formula = re.compile(r"\s*[=+\-@]|[\t\r]")
    # `csv` quotes a cell that has a character of the line's end. Russian Excel would split an
    # unquoted one at a semicolon or tab.
    _ending = ";\t\r\n"

    def cell(self, text: str) -> str:
        return "'" + text if self._formula.match(text) else text

    def text(self, rows: Iterable[tuple[object, ...]]) -> str:
        lines: list[str] = []
        csv.writer(SimpleNamespace(write=lines.append), lineterminator=self._ending).writerows(rows)
        return "\n".join([line.removesuffix(self._ending) for line in lines]) + "\n"

    def quoted(self, values: Sequence[Any]) -> Iterable[object]:
        return [self.text([(value,)]).removesuffix("\n") for value in self.column(values)]

    def text_part(self, text: str, is_first: bool) -> str:
        return (self.cell(text) if is_first else text).replace('"', '""')


class _JsonLines(Table):
    """A template takes under a third of the time of encoding each row, so `json` gets only the
    cells that need it."""

    def template(self, fields: Sequence[str]) -> str:
        return "{" + ", ".join(f'"{field}": %s' for field in fields) + "}\n"

    def column(self, values: Sequence[Any]) -> Iterable[object]:
        if isinstance(values[0], (int, float)) and not isinstance(values[0], bool):
            return values
        if isinstance(values[0], str) and not _Tsv.special.search("".join(values)):
            return [f'"{value}"' for value in values]
        return map(self._json, values)

    def _json(self, value: object) -> str:
        import json

        # JSON allows controls such as U+0085 and U+2028, at which some readers break a line.
        text = json.dumps(value, ensure_ascii=False)
        return self.special.sub(lambda match: f"\\u{ord(match[0]):04x}", text)

    def brackets(self, is_list: bool) -> tuple[str, str]:
        return ("[", "]") if is_list else ('"', '"')

    def part(self, value: str | list[str], is_first: bool) -> str:
        return ", " * (isinstance(value, list) and not is_first) + self._json(value)[1:-1]


TABLES: dict[str, type[Table]] = {"text": Table, "tsv": _Tsv, "csv": _Csv, "jsonl": _JsonLines}
