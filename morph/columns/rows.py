"""Many texts, readable without the GIL: Python strings, or Arrow's buffers in place."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import cython

from morph import limits
from morph.errors import InputError
from morph.native.markers import Record, Visible, cfunc, native, noexcept, nogil
from morph.native.primitives import (
    Array,
    Raw,
    Size,
    array_of,
    byte_at,
    item_bytes,
    item_chars,
    item_length,
    item_size,
    item_width,
    items_of,
    u32,
    u64,
)
from morph.native.vector import Vector
from morph.text.folded import UTF8, Folded, checked_length
from morph.text.reader import Reader


class _Offsets(Record):
    """Of an Arrow string. A row's end is the next one's start."""

    start: u32
    end: u32


class _LargeOffsets(Record):
    start: u64
    end: u64


class _View(Record):
    """Of an Arrow string view. A short string lies in the view itself, from `prefix` on."""

    length: u32
    prefix: u32
    buffer: u32
    offset: u32


_LONGEST_INLINE = 12
_VALIDITY, _SLOTS, _DATA = range(3)  # an array's buffers
STRING, LARGE_STRING, STRING_VIEW = range(3)


@native
class Rows:
    """Python strings. A missing one is passed as an empty one."""

    owner: tuple[Any, ...]
    items: Raw
    count: Visible[Size]
    longest: Size

    def __init__(self, texts: Iterable[Any]) -> None:
        self.owner = tuple(texts)
        for text in self.owner:
            checked_length(text)
        self.items = items_of(self.owner)
        self.count = len(self.owner)
        self.longest = limits.TEXT_LENGTH

    def __getitem__(self, row: Size) -> Any:
        return self.owner[row]

    @nogil
    def load(self, row: Size, text: Folded) -> None:
        length = item_length(self.items, row)
        text.read(item_chars(self.items, row), item_width(self.items, row), 0, length)

    @nogil
    def read(self, row: Size, reader: Reader) -> None:
        self.load(row, reader.text)
        reader.base = 0
        reader.start_row()
        reader.process_part(0, self.longest)

    @cfunc
    def read_numbered(self, first: Size, last: Size, base: Size, reader: Reader) -> Vector:
        """Read the rows `first:last`, and return the row of each result, counted from `base`."""
        numbers: Vector = Vector()
        with cython.nogil:
            for row in range(first, last):
                self.read(row, reader)
                while numbers.size < reader.starts.size:
                    numbers.push(base + row)
        return numbers


@native
class ArrowRows(Rows):
    """A pyarrow array of strings, large strings or string views. `layout` says which.

    Its first row is row `base` of the column.
    """

    array: Visible[Any]
    slots: Array
    base: Size
    offset: Size
    layout: Size
    buffers: Size
    has_nulls: bool

    def __init__(self, array: Any, layout: Size, base: Size) -> None:
        Rows.__init__(self, ())
        array.validate()
        self.array = array
        self.base = base
        self.owner = tuple([memoryview(buffer or b"").cast("B") for buffer in array.buffers()])
        self.items = items_of(self.owner)
        self.buffers = len(self.owner)
        self.slots = array_of(self.owner[_SLOTS])
        self.layout = layout
        self.count = len(array)
        self.offset = array.offset
        self.has_nulls = array.null_count > 0

    def __getitem__(self, row: Size) -> Any:
        return self.array[row].as_py()

    @nogil
    def load(self, row: Size, text: Folded) -> None:
        place = row + self.offset
        buffer = _DATA
        start: Size
        end: Size
        if self.has_nulls and not _is_set(item_bytes(self.items, _VALIDITY), place):
            buffer = start = end = 0
        elif self.layout == STRING:
            start = _Offsets.at(self.slots, place).start
            end = _Offsets.at(self.slots, place).end
        elif self.layout == LARGE_STRING:
            start = _LargeOffsets.at(self.slots, 2 * place).start
            end = _LargeOffsets.at(self.slots, 2 * place).end
        else:
            view = _View.nth(self.slots, place)
            is_inline: bool = view.length <= _LONGEST_INLINE
            buffer = _SLOTS if is_inline else _DATA + view.buffer
            start = 4 * (_View.WIDTH * place + 1) if is_inline else view.offset
            end = start + view.length
        if not (buffer < self.buffers and 0 <= start <= end <= item_size(self.items, buffer)):
            raise InputError("an Arrow column points outside its buffers")
        if end - start > self.longest:
            raise InputError("a row is longer than the limit for a text")
        if not text.read(item_bytes(self.items, buffer), UTF8, start, end):
            raise InputError(f"row {self.base + row} of the column is not UTF-8")


@noexcept
def _is_set(bits: Raw, place: Size) -> bool:
    return byte_at(bits, place >> 3) >> (place & 7) & 1 != 0
