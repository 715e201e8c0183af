"""How a module says what becomes C. CONTRIBUTING.md explains each marker.

The build reads these markers and removes them. Uncompiled, they change nothing.
"""

from __future__ import annotations

import re
import sys
from functools import cached_property, partial
from typing import Annotated, ClassVar, Self, TypeAlias, TypeVar

from morph.native.primitives import Array, allocate

_Marked = TypeVar("_Marked")


def _unchanged(marked: _Marked) -> _Marked:
    return marked


def native(cls: type[_Marked]) -> type[_Marked]:
    """Marks a class whose annotated fields lie in a C struct.

    A field of type `Annotated[Array, SIZE]` is an array inside the object, and starts as zeros.
    It may also be of `Reals`, or a list of a struct.
    """
    for name, kind in vars(cls).get("__annotations__", {}).items():
        if found := re.fullmatch(r"Annotated\[(\w+).*, (\w+)\]", kind):
            size = getattr(sys.modules[cls.__module__], found[2])
            field = cached_property(partial(_zeros, found[1], size))
            field.__set_name__(cls, name)
            setattr(cls, name, field)
    return cls


def _zeros(kind: str, size: int, owner: object) -> object:
    return allocate(size) if kind == "Array" else [0] * size


public = native  # the same, for a class that users see: it keeps its signatures
struct = _unchanged  # a NamedTuple that is passed by value

noexcept = _unchanged  # a C function that needs no GIL and can't raise
nogil = _unchanged  # one that needs no GIL and may raise
cfunc = _unchanged  # one that needs the GIL
ccall = _unchanged  # the same, and Python can call it too
inline = _unchanged  # with any of those four but the last: other modules get a copy of its body

Visible: TypeAlias = Annotated[_Marked, "a field that Python can read"]


class Record:
    """Names for a run of u32s in an array. Compiled, it is a pointer to a struct.

    A field is a `u32`, a `u64`, or `Annotated[u32, N]` for the next N bits, lowest first. A last
    field of type `Array` is whatever follows the record. `records[n].field` is a field of the
    n-th record from this one; to keep that record in a variable, use `nth`.
    """

    WIDTH: ClassVar[int]  # in u32s

    __slots__ = ("_data", "_start")
    _data: Array
    _start: int

    def __init_subclass__(cls) -> None:
        bit = 0
        for name, kind in cls.__annotations__.items():
            bits = 0 if kind == "Array" else int(re.findall(r"\d+", kind)[-1])
            setattr(cls, name, _field(bit, bits))
            bit += bits
        cls.WIDTH = -(-bit // 32)

    @classmethod
    def at(cls, data: Array, position: int) -> Self:
        """The record that starts at `data[position]`."""
        record = cls()
        record._data, record._start = data, position
        return record

    @classmethod
    def nth(cls, data: Array, number: int) -> Self:
        """A record of an array of them."""
        return cls.at(data, number * cls.WIDTH)

    def __getitem__(self, number: int) -> Self:
        return self.at(self._data, self._start + number * self.WIDTH)

    def __setitem__(self, number: int, other: Self) -> None:
        start = self._start + number * self.WIDTH
        self._data[start : start + self.WIDTH] = other._data[other._start :][: self.WIDTH]


def _field(first_bit: int, bits: int) -> property:
    offset, shift = divmod(first_bit, 32)
    mask = (1 << bits) - 1

    def read(record: Record) -> int | Array:
        place = record._start + offset
        if bits == 64:
            return record._data[place] | record._data[place + 1] << 32
        return record._data[place] >> shift & mask if bits else record._data[place:]

    def write(record: Record, value: int) -> None:
        if not 0 <= value <= mask:
            raise OverflowError(f"{value} does not fit {bits} bits")
        place = record._start + offset
        if bits == 64:
            record._data[place + 1], record._data[place] = divmod(value, 1 << 32)
        else:
            record._data[place] = record._data[place] & ~(mask << shift) | value << shift

    return property(read, write)
