"""Many short strings, gathered without the GIL."""

from __future__ import annotations

from typing import Any, final

from morph.errors import LimitError
from morph.native.markers import cfunc, native, nogil
from morph.native.primitives import (
    Size,
    after,
    char_at,
    chars_of,
    check_signals,
    length_of,
    mix,
    string_of,
    u32,
    width_of,
)
from morph.native.vector import Vector
from morph.text.utf8 import encode_char

_SLOTS = 1 << 14
_recent: list[str] = [""] * _SLOTS  # by hash: frequent strings are shared, for time and memory


@final
@native
class Strings:
    chars: Vector  # back to back
    ends: Vector

    def __init__(self, chars: Vector | None = None, ends: Vector | None = None) -> None:
        self.chars = chars or Vector()
        self.ends = ends or Vector()

    def __reduce__(self) -> tuple[object, ...]:
        return Strings, (self.chars, self.ends)

    @nogil
    def finish_one(self) -> None:
        """What has been added to `chars` since the last is a string."""
        if self.chars.size >> 32:
            raise LimitError("the lemmas of one call may have 4,294,967,295 letters in all")
        self.ends.push(self.chars.size)

    @nogil
    def extend(self, other: Strings) -> None:
        before = self.chars.size
        self.chars.extend(other.chars.data, other.chars.size)
        for index in range(other.ends.size):
            self.finish_one()
            self.ends.data[self.ends.size - 1] = before + other.ends.data[index]

    @cfunc
    def at(self, index: Size) -> str:
        chars = self.chars.data
        start: Size = self.ends.data[index - 1] if index else 0
        size: Size = self.ends.data[index] - start
        digest: u32 = 0
        for place in range(start, start + size):
            digest = digest * 31 + chars[place] & 0xFFFFFF
        slot: Size = mix(digest, 0) & (_SLOTS - 1)
        string = _recent[slot]
        same: Size = -1
        if length_of(string) == size:
            width: Size = width_of(string)
            kept = chars_of(string)
            same = 0
            while same < size and char_at(width, kept, same) == chars[start + same]:
                same += 1
        if same < size:
            string = string_of(chars, start, start + size)
            if size < 64:
                _recent[slot] = string
        return string

    @cfunc
    def between(self, first: Size, last: Size) -> list[str]:
        strings = []
        for index in range(first, last):
            if index & 0xFFFFF == 0xFFFFF:
                check_signals()
            strings.append(self.at(index))
        return strings

    @cfunc
    def joined(self, first: Size, last: Size, separator: Vector, scratch: Vector) -> str:
        """`between` as one string, without making its parts."""
        scratch.size = 0
        for index in range(first, last):
            start: Size = self.ends.data[index - 1] if index else 0
            if index > first:
                scratch.extend(separator.data, separator.size)
            scratch.extend(after(self.chars.data, start), self.ends.data[index] - start)
        return string_of(scratch.data, 0, scratch.size)

    @nogil
    def encode(self) -> None:
        """Turn them into UTF-8 where they lie: no character grows past its four bytes."""
        chars = self.chars.data
        ends = self.ends.data
        size: Size = 0
        start: Size = 0
        for string in range(self.ends.size):
            for index in range(start, ends[string]):
                size = encode_char(chars, size, chars[index])
            start = ends[string]
            ends[string] = size
        self.chars.shrink((size + 3) >> 2)

    def to_arrow(self) -> Any:
        """After `encode`."""
        import numpy
        import pyarrow

        offsets = numpy.zeros(self.ends.size + 1, numpy.int64)
        offsets[1:] = numpy.asarray(self.ends).view(numpy.uint32)
        buffers = pyarrow.py_buffer(offsets), pyarrow.py_buffer(self.chars.view())
        return pyarrow.LargeStringArray.from_buffers(self.ends.size, *buffers)
