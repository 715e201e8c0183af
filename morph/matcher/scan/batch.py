"""The hits that start at one place of a text."""

from __future__ import annotations

from typing import final

from morph.native.markers import Record, inline, native, noexcept, nogil
from morph.native.primitives import Size, on_stack, u32
from morph.native.vector import Vector


class Hit(Record):
    end: u32
    term: u32
    how: u32


@final
@native
class Batch:
    """In order, they are longest first, and then as the terms are."""

    hits: Vector
    merged: Vector

    def __init__(self) -> None:
        self.hits = Vector()
        self.merged = Vector()

    @inline
    @noexcept
    def count(self) -> Size:
        return self.hits.size // Hit.WIDTH

    @inline
    @noexcept
    def hit(self, index: Size) -> Hit:
        return Hit.nth(self.hits.data, index)

    @inline
    @noexcept
    def clear(self) -> None:
        self.hits.size = 0

    @inline
    @nogil
    def add(self, end: Size, term: u32, how: u32) -> None:
        self.hits.push_pair(end, term)
        self.hits.push(how)

    @noexcept
    def settle_last(self) -> None:
        """Move the hit that was added last to its place, or drop it if it is a repeat."""
        place = self.count() - 1
        while place and self._lead(place - 1, self.count() - 1) < 0:
            place -= 1
        if place and self._lead(place - 1, self.count() - 1) == 0:
            self.hits.size -= Hit.WIDTH
            return
        last = Hit.at(on_stack(Hit.WIDTH), 0)
        last[0] = self.hit(self.count() - 1)[0]
        for index in range(self.count() - 1, place, -1):
            self.hit(index)[0] = self.hit(index - 1)[0]
        self.hit(place)[0] = last[0]

    @nogil
    def merge(self, middle: Size) -> None:
        """Put it in order, given that it is so before `middle` and from there on. Repeats go."""
        count = self.count()
        self.merged.size = 0
        left: Size = 0
        right: Size = middle
        while left < middle or right < count:
            lead: Size = 1 if right == count else -1 if left == middle else self._lead(left, right)
            hit = self.hit(left if lead >= 0 else right)
            self.merged.push_pair(hit.end, hit.term)
            self.merged.push(hit.how)
            left += lead >= 0
            right += lead <= 0
        self.clear()
        self.hits.extend(self.merged.data, self.merged.size)

    @noexcept
    def _lead(self, index: Size, other: Size) -> Size:
        """Above 0 if the first hit goes first, and 0 if they are the same."""
        one = self.hit(index)
        two = self.hit(other)
        if one.end != two.end:
            return 1 if one.end > two.end else -1
        return 1 if one.term < two.term else -1 if one.term > two.term else 0
