"""Many texts, readable without the GIL: Python strings, or Arrow's buffers in place."""

from __future__ import annotations

import cython

from morph import limits
from morph.errors import InputError

if not cython.compiled:
    from collections.abc import Iterable
    from typing import Any

    from morph.machine import *
    from morph.text.folded import *
    from morph.text.reader import Reader


class Rows:
    """Python strings. A missing one is passed as an empty one."""

    def __init__(self, texts: Iterable[Any]) -> None:
        self.owner = tuple(texts)
        for text in self.owner:
            checked_length(text)
        self.items = items_of(self.owner)
        self.count = len(self.owner)
        self.longest = limits.TEXT_LENGTH

    def __getitem__(self, row: Size) -> Any:
        return self.owner[row]

    def load(self, row: Size, text: Folded) -> None:
        length = item_length(self.items, row)
        text.read(item_chars(self.items, row), item_width(self.items, row), 0, length)

    def read(self, row: Size, reader: Reader) -> None:
        self.load(row, reader.text)
        reader.base = 0
        reader.process_part(0, self.longest)


class ArrowRows(Rows):
    """A pyarrow array of strings, large strings or string views. `slot_words` is 1, 2 or 4.

    Its first row is row `base` of the column.
    """

    def __init__(self, array: Any, slot_words: Size, base: Size) -> None:
        Rows.__init__(self, ())
        array.validate()
        self.array = array
        self.base = base
        self.owner = tuple([memoryview(buffer or b"").cast("B") for buffer in array.buffers()])
        self.items = items_of(self.owner)
        self.buffers = len(self.owner)
        self.slots = array_of(self.owner[1])
        self.slot_words = slot_words
        self.count = len(array)
        self.offset = array.offset
        self.has_nulls = array.null_count > 0

    def __getitem__(self, row: Size) -> Any:
        return self.array[row].as_py()

    def load(self, row: Size, text: Folded) -> None:
        row += self.offset
        slot = after(self.slots, self.slot_words * row)
        buffer: Size = 2
        start: Size = slot[0]
        end: Size = slot[1]
        if self.has_nulls and not byte_at(item_bytes(self.items, 0), row >> 3) >> (row & 7) & 1:
            buffer = start = end = 0
        elif self.slot_words == 2:
            start += bit64(32) * slot[1]
            end = bit64(32) * slot[3] + slot[2]
        elif self.slot_words == 4:
            inline: Flag = slot[0] <= 12  # a view holds a short string itself
            buffer = 1 if inline else 2 + slot[2]
            start = 16 * row + 4 if inline else slot[3]
            end = start + slot[0]
        if not (buffer < self.buffers and 0 <= start <= end <= item_size(self.items, buffer)):
            raise InputError("an Arrow column points outside its buffers")
        if end - start > self.longest:
            raise InputError("a row is longer than the limit for a text")
        if not text.read(item_bytes(self.items, buffer), UTF8, start, end):
            raise InputError(f"row {self.base + row - self.offset} of the column is not UTF-8")
