"""The keys of a trie to be built, and their sorting."""

from __future__ import annotations

import cython

from morph.errors import LimitError

if not cython.compiled:
    from morph.machine import *
    from morph.text.letters import *
    from morph.vector import Vector


class Keys:
    """Keys numbered as they are added.

    After `sort`, distinct key `g` was added under each of the numbers
    `order[groups[g]:groups[g + 1]]`, which ascend.
    """

    def __init__(self) -> None:
        self.letters = Vector()
        self.ends = Vector([0])
        self.order = Vector()
        self.groups = Vector()
        self.spare = Vector()

    def add(self, units: Array, start: Size, end: Size) -> Size:
        letters = self.letters.grow(end - start)
        for index in range(end - start):
            letters[index] = units[start + index] & LETTER
        return self.close()

    def add_reversed(self, units: Array, start: Size, end: Size) -> Size:
        letters = self.letters.grow(end - start)
        for index in range(end - start):
            letters[index] = units[end - 1 - index] & LETTER
        return self.close()

    def close(self) -> Size:
        """Make a key of the letters pushed since the last one, and return its number."""
        if self.letters.size >> 32:
            raise LimitError("the words or terms have too many forms for one trie")
        self.ends.push(self.letters.size)
        return self.ends.size - 2

    def key(self, number: Size) -> Array:
        return after(self.letters.data, self.ends.data[number])

    def length(self, number: Size) -> Size:
        return self.ends.data[number + 1] - self.ends.data[number]

    def first_of(self, group: Size) -> Size:
        return self.order.data[self.groups.data[group]]

    def shared(self, group: Size, other: Size) -> Size:
        """How many first letters two distinct keys have in common."""
        one = self.first_of(group)
        two = self.first_of(other)
        most = min(self.length(one), self.length(two))
        count: Size = 0
        while count < most and self.key(one)[count] == self.key(two)[count]:
            count += 1
        return count

    def sort(self) -> Size:
        """Sort by one letter after another, and return the number of distinct keys."""
        count = self.ends.size - 1
        order = self.order.resize(count)
        for index in range(count):
            order[index] = index
        self.groups.size = 0
        scratch: Vector = Vector()
        pairs = scratch.resize(2 * count)
        # Ranges of `order` left to do: first, last, and the depth to which their keys agree.
        ranges: Vector = Vector([0, count, 0] if count else [])
        while ranges.size:
            ranges.size -= 3
            first: Size = ranges.data[ranges.size]
            last: Size = ranges.data[ranges.size + 1]
            depth: Size = ranges.data[ranges.size + 2]
            if last - first == 1 or depth > self.length(order[first]):
                self.groups.push(first)
                continue
            if last - first > 1000:
                check_signals()
            for index in range(last - first):
                number = order[first + index]
                pairs[2 * index] = self.key(number)[depth] + 1 if depth < self.length(number) else 0
                pairs[2 * index + 1] = number
            if last - first < 40:
                self._insertion_sort(pairs, last - first)
            else:
                self._radix_sort(pairs, last - first)
            for index in range(last - first - 1, -1, -1):
                order[first + index] = pairs[2 * index + 1]
                if index == 0 or pairs[2 * index] != pairs[2 * index - 2]:
                    ranges.push_pair(first + index, last)
                    ranges.push(depth + 1)
                    last = first + index
        self.groups.push(count)
        self.spare = Vector()
        return self.groups.size - 1

    def _insertion_sort(self, pairs: Array, count: Size) -> None:
        """A stable sort by the first word of each pair."""
        for index in range(1, count):
            letter = pairs[2 * index]
            number = pairs[2 * index + 1]
            place = index
            while place and pairs[2 * place - 2] > letter:
                pairs[2 * place] = pairs[2 * place - 2]
                pairs[2 * place + 1] = pairs[2 * place - 1]
                place -= 1
            pairs[2 * place] = letter
            pairs[2 * place + 1] = number

    def _radix_sort(self, pairs: Array, count: Size) -> None:
        """The same, a byte at a time."""
        differing: u32 = 0
        for index in range(count):
            differing |= pairs[2 * index] ^ pairs[0]
        places = self.spare.resize(257 + 2 * count)
        moved = after(places, 257)
        for shift in range(0, 32, 8):
            if differing >> shift & 255:
                for digit in range(257):
                    places[digit] = 0
                for index in range(count):
                    places[(pairs[2 * index] >> shift & 255) + 1] += 1
                for digit in range(256):
                    places[digit + 1] += places[digit]
                for index in range(count):
                    place = places[pairs[2 * index] >> shift & 255]
                    places[pairs[2 * index] >> shift & 255] += 1
                    moved[2 * place] = pairs[2 * index]
                    moved[2 * place + 1] = pairs[2 * index + 1]
                for index in range(2 * count):
                    pairs[index] = moved[index]
