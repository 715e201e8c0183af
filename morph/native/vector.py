"""Growing arrays of u32s: the one container of the code that runs without the GIL."""

from __future__ import annotations

from collections.abc import Iterable
from typing import final

import cython

from morph.native.markers import Record, Visible, cfunc, inline, native, noexcept, nogil
from morph.native.primitives import (
    Array,
    Size,
    after,
    allocate,
    array_of,
    bytes_of,
    exported,
    mix,
    prefetch,
    reallocate,
    release,
    u32,
)


@cython.freelist(16)
@final
@native
class Vector:
    """The items `data[:size]`. Any call that may grow it outdates earlier copies of `data`."""

    data: Array
    size: Visible[Size]
    capacity: Size

    def __init__(self, items: Iterable[int] = ()) -> None:
        self.size = 0
        self.capacity = 16
        self.data = allocate(self.capacity)
        for item in items:
            self.push(item)

    def __dealloc__(self) -> None:
        release(self.data)

    @nogil
    def reserve(self, capacity: Size) -> Array:
        if capacity > self.capacity:
            capacity = max(capacity, self.capacity + self.capacity // 2)
            self.data = reallocate(self.data, capacity)
            self.capacity = capacity
        return self.data

    @nogil
    def shrink(self, size: Size) -> None:
        """Keep `size` items, and give back the memory of the rest."""
        self.data = reallocate(self.data, size)
        self.size = self.capacity = size

    @inline
    @nogil
    def resize(self, size: Size) -> Array:
        if size > self.capacity:
            self.reserve(size)
        self.size = size
        return self.data

    @nogil
    def zeros(self, size: Size) -> Array:
        data = self.resize(size)
        for index in range(size):
            data[index] = 0
        return data

    @inline
    @nogil
    def grow(self, count: Size) -> Array:
        """Add `count` items for the caller to fill, and return them."""
        return after(self.resize(self.size + count), self.size - count)

    @inline
    @nogil
    def push(self, item: u32) -> None:
        if self.size == self.capacity:
            self.reserve(self.size + 1)
        self.data[self.size] = item
        self.size += 1

    @inline
    @nogil
    def push_pair(self, first: u32, second: u32) -> None:
        added = self.grow(2)
        added[0] = first
        added[1] = second

    @nogil
    def extend(self, items: Array, count: Size) -> None:
        added = self.grow(count)
        for index in range(count):
            added[index] = items[index]

    def tolist(self) -> list[int]:
        return [self.data[index] for index in range(self.size)]

    def tobytes(self) -> bytes:
        return bytes_of(self.data, 4 * self.size)

    def view(self) -> memoryview:
        """The items as read-only bytes. The vector must not change afterwards."""
        if self.size < 1 << 18:  # copying so little is quicker than importing NumPy
            return memoryview(self.tobytes())
        import numpy

        return numpy.asarray(self).view("u1").data

    @property
    def __array_interface__(self) -> dict[str, object]:
        return {"data": exported(self.data), "shape": (self.size,), "typestr": "<i4", "version": 3}

    def __reduce__(self) -> tuple[object, ...]:
        return _from_bytes, (self.tobytes(),)


def _from_bytes(data: bytes) -> Vector:
    view = memoryview(data)
    vector: Vector = Vector()
    vector.extend(array_of(view), len(data) // 4)
    return vector


@inline
@noexcept
def digest_of_run(items: Array, start: Size, end: Size) -> u32:
    digest: u32 = 1
    for index in range(start, end):
        digest = mix(digest, items[index])
    return digest


class _Kept(Record):
    """A slot of an Interner's hash table."""

    digest: u32
    place: u32  # where the run starts in the pool, plus 1; 0 in an empty slot


@final
@native
class Interner:
    """Keeps each distinct run of items in `pool` once.

    Given a number of `slots` (a power of two), it stays that size and may miss a repeat.
    """

    pool: Vector
    table: Vector
    slots: Size
    used: Size
    bounded: bool

    def __init__(self, pool: Vector, slots: Size = 0) -> None:
        self.pool = pool
        self.bounded = slots > 0
        self.slots = slots or 64
        self.used = 0
        self.table = Vector()
        self.table.zeros(_Kept.WIDTH * self.slots)

    @cfunc
    def intern(self, start: Size) -> Size:
        """Where the run from `start` to the pool's end is kept. A repeat leaves the pool."""
        return self.intern_digested(start, digest_of_run(self.pool.data, start, self.pool.size))

    @noexcept
    def expect(self, digest: u32) -> None:
        """Ask the cache for the slot of a run that will soon be interned..."""
        prefetch(self.table.data, _Kept.WIDTH * (digest & (self.slots - 1)))

    @noexcept
    def expect_run(self, digest: u32) -> None:
        """...and a little later, for the run itself and what follows it."""
        place: Size = _Kept.nth(self.table.data, digest & (self.slots - 1)).place
        prefetch(self.pool.data, place)
        prefetch(self.pool.data, place + 16)

    @cfunc
    def intern_digested(self, start: Size, digest: u32) -> Size:
        table = _Kept.at(self.table.data, 0)
        slot: Size = digest & (self.slots - 1)
        while table[slot].place:
            if table[slot].digest == digest and self._equal(table[slot].place - 1, start):
                self.pool.size = start
                return table[slot].place - 1
            if self.bounded:
                break
            slot = (slot + 1) & (self.slots - 1)
        table[slot].digest = digest
        table[slot].place = start + 1
        self.used += 1
        if 2 * self.used > self.slots and not self.bounded:
            self._double()
        return start

    @noexcept
    def _equal(self, earlier: Size, start: Size) -> bool:
        count = self.pool.size - start
        if earlier + count > start:
            return False
        for index in range(count):
            if self.pool.data[earlier + index] != self.pool.data[start + index]:
                return False
        return True

    @cfunc
    def _double(self) -> None:
        slots = 2 * self.slots
        doubled: Vector = Vector()
        table = _Kept.at(doubled.zeros(_Kept.WIDTH * slots), 0)
        old = _Kept.at(self.table.data, 0)
        for index in range(self.slots):
            if old[index].place:
                slot: Size = old[index].digest & (slots - 1)
                while table[slot].place:
                    slot = (slot + 1) & (slots - 1)
                table[slot] = old[index]
        self.table = doubled
        self.slots = slots
