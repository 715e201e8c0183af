"""Growing arrays of 32-bit words: the one container of the code that runs without the GIL."""

from __future__ import annotations

import cython

if not cython.compiled:
    from collections.abc import Iterable

    from morph.machine import *


@cython.freelist(16)
@cython.cclass
class Vector:
    """Words `data[:size]`. Any call that may grow it outdates earlier copies of `data`."""

    def __init__(self, words: Iterable[int] = ()) -> None:
        self.size = 0
        self.capacity = 16
        self.data = allocate(self.capacity)
        for word in words:
            self.push(word)

    def __dealloc__(self) -> None:
        release(self.data)

    def reserve(self, capacity: Size) -> Array:
        if capacity > self.capacity:
            capacity = max(capacity, self.capacity + self.capacity // 2)
            self.data = reallocate(self.data, capacity)
            self.capacity = capacity
        return self.data

    def shrink(self, size: Size) -> None:
        """Keep `size` words, and give back the memory of the rest."""
        self.data = reallocate(self.data, size)
        self.size = self.capacity = size

    def resize(self, size: Size) -> Array:
        if size > self.capacity:
            self.reserve(size)
        self.size = size
        return self.data

    def zeros(self, size: Size) -> Array:
        data = self.resize(size)
        for index in range(size):
            data[index] = 0
        return data

    def grow(self, count: Size) -> Array:
        """Add `count` words for the caller to fill, and return them."""
        return after(self.resize(self.size + count), self.size - count)

    def push(self, word: u32) -> None:
        if self.size == self.capacity:
            self.reserve(self.size + 1)
        self.data[self.size] = word
        self.size += 1

    def push_pair(self, first: u32, second: u32) -> None:
        added = self.grow(2)
        added[0] = first
        added[1] = second

    def extend(self, words: Array, count: Size) -> None:
        added = self.grow(count)
        for index in range(count):
            added[index] = words[index]

    def tolist(self) -> list[int]:
        return [self.data[index] for index in range(self.size)]

    def tobytes(self) -> bytes:
        return bytes_of(self.data, 4 * self.size)

    def view(self) -> memoryview:
        """The words as read-only bytes. The vector must not change afterwards."""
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


class Interner:
    """Keeps each distinct run of words in `pool` once.

    Given a number of `slots` (a power of two), it stays that size and may miss a repeat.
    """

    def __init__(self, pool: Vector, slots: Size = 0) -> None:
        self.pool = pool
        self.bounded = slots > 0
        self.slots = slots or 64
        self.used = 0
        self.table = Vector()  # pairs: a run's hash, its start + 1
        self.table.zeros(2 * self.slots)

    def intern(self, start: Size) -> Size:
        """Where the run from `start` to the pool's end is kept. A repeat leaves the pool."""
        digest: u32 = 1
        for index in range(start, self.pool.size):
            digest = mix(digest, self.pool.data[index])
        table = self.table.data
        slot: Size = digest & (self.slots - 1)
        while table[2 * slot + 1]:
            if table[2 * slot] == digest and self._equal(table[2 * slot + 1] - 1, start):
                self.pool.size = start
                return table[2 * slot + 1] - 1
            if self.bounded:
                break
            slot = (slot + 1) & (self.slots - 1)
        table[2 * slot] = digest
        table[2 * slot + 1] = start + 1
        self.used += 1
        if 2 * self.used > self.slots and not self.bounded:
            self._double()
        return start

    def _equal(self, earlier: Size, start: Size) -> Flag:
        count = self.pool.size - start
        if earlier + count > start:
            return False
        for index in range(count):
            if self.pool.data[earlier + index] != self.pool.data[start + index]:
                return False
        return True

    def _double(self) -> None:
        slots = 2 * self.slots
        doubled: Vector = Vector()
        table = doubled.zeros(2 * slots)
        old = self.table.data
        for index in range(self.slots):
            if old[2 * index + 1]:
                slot: Size = old[2 * index] & (slots - 1)
                while table[2 * slot + 1]:
                    slot = (slot + 1) & (slots - 1)
                table[2 * slot] = old[2 * index]
                table[2 * slot + 1] = old[2 * index + 1]
        self.table = doubled
        self.slots = slots
