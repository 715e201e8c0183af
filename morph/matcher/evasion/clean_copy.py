"""A text with its disguises spelt plainly, and the way back to the text's own units."""

from __future__ import annotations

from typing import final

from morph.native.markers import inline, native, noexcept, nogil
from morph.native.primitives import Size, u32
from morph.native.vector import Vector
from morph.text.folded import Folded
from morph.text.letters import SPACE, WORD

BLANK_UNIT = SPACE | 0x20


@final
@native
class CleanCopy:
    text: Folded
    starts: Vector  # for each unit, where what it stands for starts...
    ends: Vector  # ...and ends
    copied: Size  # the source's units before this have been dealt with
    is_begun: bool

    def __init__(self) -> None:
        self.text = Folded()
        self.starts = Vector()
        self.ends = Vector()
        self.copied = 0
        self.is_begun = False

    @inline
    @noexcept
    def forget(self) -> None:
        self.copied = 0
        self.is_begun = False

    @nogil
    def copy_to(self, source: Folded, end: Size) -> None:
        if not self.is_begun:
            self.is_begun = True
            self.text.clear(3 * source.size)  # a unit may bring a soft sign and a space with it
            self.starts.size = self.ends.size = 0
        count = end - self.copied
        starts = self.starts.grow(count)
        ends = self.ends.grow(count)
        for index in range(count):
            self.text.keep(source.units[self.copied + index])
            starts[index] = self.copied + index
            ends[index] = self.copied + index + 1
        self.copied = end

    @nogil
    def put(self, unit: u32, end: Size) -> None:
        """One unit in place of the source's next ones, up to `end`."""
        self.text.keep(unit)
        self.starts.push(self.copied)
        self.ends.push(end)
        self.copied = end

    @nogil
    def pass_over(self, end: Size) -> None:
        self.copied = end

    @nogil
    def part_words(self, source: Folded) -> None:
        """Put a space here if two words would touch."""
        is_in_word: bool = self.text.size > 0 and self.text.units[self.text.size - 1] & WORD != 0
        if is_in_word and source.units[self.copied] & WORD:
            self.put(BLANK_UNIT, self.copied)

    @noexcept
    def unit_at(self, position: Size) -> Size:
        """The first unit that starts at or after one of the source."""
        low: Size = 0
        high = self.starts.size
        while low < high:
            middle = (low + high) >> 1
            if self.starts.data[middle] < position:
                low = middle + 1
            else:
                high = middle
        return low
