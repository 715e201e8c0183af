"""The model of misspelling as dicts/slips.tsv lists it."""

from collections.abc import Iterator
from os.path import commonprefix
from typing import NamedTuple

from morph.storage.bundled import data_rows

_END, _NOTHING = "$", "_"


class ListedSlip(NamedTuple):
    cost: float
    written: str
    meant: str
    is_final: bool
    edits: int


class SlipList:
    def __init__(self) -> None:
        self.general: dict[str, float] = {}
        self.neighbours: list[tuple[str, str]] = []
        self.bearable: list[float] = []
        self.slips: list[ListedSlip] = []
        for kind, *fields in data_rows("slips.tsv"):
            if kind == "any":
                self.general[fields[0]] = float(fields[1])
            elif kind == "keys":
                self.neighbours += _neighbours(fields[0].split())
            elif kind == "bears":
                self.bearable += map(float, fields[0].split())
            else:
                self.slips += _slips(kind, fields)


def _neighbours(rows: list[str]) -> Iterator[tuple[str, str]]:
    """Each row is set off to the right of the one above it."""
    for row, below in zip(rows, [*rows[1:], ""], strict=True):
        for keys, others in (row, row[1:]), (row, below), (row[1:], below):
            yield from zip(keys, others, strict=False)


def _slips(kind: str, fields: list[str]) -> Iterator[ListedSlip]:
    written = fields[0].split()
    meant = [2 * letter for letter in written] if kind == "double" else fields[1].split()
    pairs = list(zip(written, meant, strict=True))
    for pair in pairs if kind == "one" else pairs + [pair[::-1] for pair in pairs]:
        one, other = (each.strip(_END + _NOTHING) for each in pair)
        yield ListedSlip(float(fields[-1]), one, other, _END in pair[0], _edits(one, other))


def _edits(one: str, other: str) -> int:
    """No fewer than it takes: all that lies between the letters that the two start and end with."""
    head = len(commonprefix([one, other]))
    tail = len(commonprefix([one[head:][::-1], other[head:][::-1]]))
    return max(len(one), len(other)) - head - tail
