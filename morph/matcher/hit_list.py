"""Hits that were found apart from the automata, kept until the scan reaches their starts."""

from __future__ import annotations

from typing import final

from morph.native.markers import Record, inline, native, noexcept, nogil
from morph.native.primitives import Array, Size, u32
from morph.native.vector import Vector

NO_START = 1 << 31


class ListedHit(Record):
    start: u32
    end: u32
    how: u32
    record: Array  # the head of a TermRecord


_HIT_SIZE = 4  # u32s


@final
@native
class HitList:
    store: Vector
    taken: Size  # u32s

    def __init__(self) -> None:
        self.store = Vector()
        self.taken = 0

    @inline
    @noexcept
    def clear(self) -> None:
        self.store.size = self.taken = 0

    @nogil
    def add(self, start: Size, end: Size, head: u32, how: u32) -> None:
        """A name may start a few words before its surname, so hits come only nearly in order."""
        place = self.store.size
        self.store.grow(_HIT_SIZE)
        data = self.store.data
        while place and ListedHit.at(data, place - _HIT_SIZE).start > start:
            for index in range(place, place + _HIT_SIZE):
                data[index] = data[index - _HIT_SIZE]
            place -= _HIT_SIZE
        hit = ListedHit.at(data, place)
        hit.start = start
        hit.end = end
        hit.how = how
        hit.record[0] = head

    @inline
    @noexcept
    def next_start(self) -> Size:
        if self.taken == self.store.size:
            return NO_START
        return ListedHit.at(self.store.data, self.taken).start

    @inline
    @noexcept
    def take(self) -> ListedHit:
        self.taken += _HIT_SIZE
        return ListedHit.at(self.store.data, self.taken - _HIT_SIZE)
