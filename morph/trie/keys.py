"""The keys of a trie to be built, and their sorting."""

from __future__ import annotations

from typing import final

from morph.errors import LimitError
from morph.native.markers import Record, cfunc, inline, native, noexcept, nogil
from morph.native.primitives import Array, Size, after, check_signals, on_stack, u32
from morph.native.vector import Vector
from morph.text.letters import LETTER

_DIGITS = 256


class _Range(Record):
    """A part of the order that is left to sort."""

    first: u32
    last: u32
    depth: u32  # to which its keys agree


class _Keyed(Record):
    letter: u32  # at the depth being sorted, plus 1; 0 if the key is shorter
    number: u32


@final
@native
class Keys:
    """Keys numbered as they are added.

    After `sort`, distinct key `g` was added under each of the numbers
    `order[groups[g]:groups[g + 1]]`, which ascend.
    """

    letters: Vector
    ends: Vector
    order: Vector
    groups: Vector
    spare: Vector

    def __init__(self) -> None:
        self.letters = Vector()
        self.ends = Vector([0])
        self.order = Vector()
        self.groups = Vector()
        self.spare = Vector()

    @nogil
    def add(self, units: Array, start: Size, end: Size) -> Size:
        letters = self.letters.grow(end - start)
        for index in range(end - start):
            letters[index] = units[start + index] & LETTER
        return self.close()

    @nogil
    def add_reversed(self, units: Array, start: Size, end: Size) -> Size:
        letters = self.letters.grow(end - start)
        for index in range(end - start):
            letters[index] = units[end - 1 - index] & LETTER
        return self.close()

    @nogil
    def close(self) -> Size:
        """Make a key of the letters pushed since the last one, and return its number."""
        if self.letters.size >> 32:
            raise LimitError("the words or terms have too many forms for one trie")
        self.ends.push(self.letters.size)
        return self.ends.size - 2

    @inline
    @noexcept
    def key(self, number: Size) -> Array:
        return after(self.letters.data, self.ends.data[number])

    @inline
    @noexcept
    def length(self, number: Size) -> Size:
        return self.ends.data[number + 1] - self.ends.data[number]

    @inline
    @noexcept
    def first_of(self, group: Size) -> Size:
        return self.order.data[self.groups.data[group]]

    @noexcept
    def shared(self, group: Size, other: Size) -> Size:
        """How many first letters two distinct keys have in common."""
        one = self.first_of(group)
        two = self.first_of(other)
        most = min(self.length(one), self.length(two))
        count: Size = 0
        while count < most and self.key(one)[count] == self.key(two)[count]:
            count += 1
        return count

    @cfunc
    def sort(self) -> Size:
        """Sort by one letter after another, and return the number of distinct keys."""
        count = self.ends.size - 1
        order = self.order.resize(count)
        for index in range(count):
            order[index] = index
        self.groups.size = 0
        scratch: Vector = Vector()
        keyed = _Keyed.at(scratch.resize(_Keyed.WIDTH * count), 0)
        ranges: Vector = Vector([0, count, 0] if count else [])
        while ranges.size:
            ranges.size -= _Range.WIDTH
            part = _Range.at(ranges.data, ranges.size)
            first: Size = part.first
            last: Size = part.last
            depth: Size = part.depth
            if last - first == 1 or depth > self.length(order[first]):
                self.groups.push(first)
                continue
            if last - first > 1000:
                check_signals()
            else:
                depth = self._agreed_depth(first, last, depth)
            for index in range(last - first):
                number = order[first + index]
                is_long: bool = depth < self.length(number)
                keyed[index].letter = self.key(number)[depth] + 1 if is_long else 0
                keyed[index].number = number
            if last - first < 40:
                _insertion_sort(keyed, last - first)
            else:
                _radix_sort(keyed, last - first, self.spare)
            for index in range(last - first - 1, -1, -1):
                order[first + index] = keyed[index].number
                if index == 0 or keyed[index].letter != keyed[index - 1].letter:
                    part = _Range.at(ranges.grow(_Range.WIDTH), 0)
                    part.last = last
                    part.depth = depth + 1
                    part.first = last = first + index
        self.groups.push(count)
        self.spare = Vector()
        return self.groups.size - 1

    @noexcept
    def _agreed_depth(self, first: Size, last: Size, depth: Size) -> Size:
        """How far the keys of a range agree. The forms of a word share a long stem."""
        model = self.key(self.order.data[first])
        most = self.length(self.order.data[first])
        for index in range(last - 1, first, -1):
            key = self.key(self.order.data[index])
            most = min(most, self.length(self.order.data[index]))
            agreed = depth
            while agreed < most and key[agreed] == model[agreed]:
                agreed += 1
            most = agreed
            if most == depth:
                break
        return most


@noexcept
def _insertion_sort(keyed: _Keyed, count: Size) -> None:
    """A stable sort by letter."""
    for index in range(1, count):
        letter = keyed[index].letter
        number = keyed[index].number
        place = index
        while place and keyed[place - 1].letter > letter:
            keyed[place] = keyed[place - 1]
            place -= 1
        keyed[place].letter = letter
        keyed[place].number = number


@nogil
def _radix_sort(keyed: _Keyed, count: Size, spare: Vector) -> None:
    """The same, a byte at a time."""
    differing: u32 = 0
    for index in range(count):
        differing |= keyed[index].letter ^ keyed[0].letter
    places = on_stack(_DIGITS + 1)
    moved = _Keyed.at(spare.resize(_Keyed.WIDTH * count), 0)
    for shift in range(0, 32, 8):
        if (differing >> shift) % _DIGITS:
            for digit in range(_DIGITS + 1):
                places[digit] = 0
            for index in range(count):
                places[(keyed[index].letter >> shift & _DIGITS - 1) + 1] += 1
            for digit in range(_DIGITS):
                places[digit + 1] += places[digit]
            for index in range(count):
                digit = keyed[index].letter >> shift & _DIGITS - 1
                moved[places[digit]] = keyed[index]
                places[digit] += 1
            for index in range(count):
                keyed[index] = moved[index]
