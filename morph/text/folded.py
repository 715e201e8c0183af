"""A text as units, with the way back to the caller's offsets."""

from __future__ import annotations

import cython

from morph import limits
from morph.errors import LimitError

if not cython.compiled:
    from collections.abc import Iterable

    from morph.machine import *
    from morph.text.letters import *
    from morph.vector import Vector

UTF8 = 0  # as a width; a str's own are 1, 2 and 4


class Folded:
    """A reusable buffer: `units[:size]`, then a zero. `seen` has every flag that occurs."""

    def __init__(self) -> None:
        self.store = Vector()
        # Three words for each run of passed-over characters: the unit that it stands before,
        # then how many were passed over up to its last combining mark, and up to its end.
        self.gaps = Vector()
        self.units = self.store.data
        self.size = self.last_gap = 0
        self.seen = 0

    def read_str(self, text: object) -> None:
        length = checked_length(text)
        self.read(chars_of(text), width_of(text), 0, length)

    def read(self, chars: Raw, width: Size, start: Size, end: Size) -> None:
        self.clear(end - start)
        if width == UTF8:
            self._read_utf8(chars, start, end)
        else:
            while start < end:
                # A literal width lets the C compiler specialise the loop for Cyrillic text.
                if width == 2:
                    start = self._read_cached(chars, 2, start, end)
                else:
                    start = self._read_cached(chars, width, start, end)
                if start < end:
                    self._add(char_at(width, chars, start))
                    start += 1
        self.units[self.size] = 0

    def _read_cached(self, chars: Raw, width: Size, start: Size, end: Size) -> Size:
        """Read up to the first character that needs more than a table look-up."""
        table = UNITS
        units = after(self.units, self.size)
        seen = self.seen
        count: Size = 0
        while start + count < end:
            char = char_at(width, chars, start + count)
            if char > 0xFFFF or table[char] <= 1:
                break
            unit = table[char]
            units[count] = unit
            seen |= unit
            count += 1
        self.size += count
        self.seen = seen
        return start + count

    def _read_utf8(self, data: Raw, start: Size, end: Size) -> None:
        table = UNITS
        while start < end:
            char = byte_at(data, start)
            start += 1
            if char >= 0xC0 and start < end:
                more: Size = 1 if char < 0xE0 else 2 if char < 0xF0 else 3
                char &= 0x3F >> more
                while more and start < end:
                    char = char << 6 | byte_at(data, start) & 0x3F
                    start += 1
                    more -= 1
            if char <= 0xFFFF and table[char] > 1:
                self.units[self.size] = table[char]
                self.seen |= table[char]
                self.size += 1
            else:
                self._add(min(char, 0x10FFFF))

    def _add(self, char: u32) -> None:
        unit = unit_of(char)
        if unit > COMBINING:
            self.keep(unit)
        else:
            if self.size:
                self.units[self.size - 1] = composed(self.units[self.size - 1], char)
                self.seen |= self.units[self.size - 1]
            self.skip(unit == COMBINING)

    def clear(self, room: Size) -> None:
        """Start a text of at most `room` units. Made by `keep` and `skip` from another Folded,
        it has that one's units as its offsets."""
        if room >= self.store.capacity:
            self.units = self.store.reserve(room + 1)
        self.size = self.gaps.size = self.seen = self.units[0] = 0

    def keep(self, unit: u32) -> None:
        self.units[self.size] = unit
        self.size += 1
        self.units[self.size] = 0
        self.seen |= unit

    def skip(self, attached: Flag) -> None:
        """Pass over one character. If `attached`, a span that ends just before it covers it."""
        count = self.gaps.size
        if count == 0 or self.gaps.data[count - 3] != self.size:
            before: u32 = self.gaps.data[count - 1] if count else 0
            self.gaps.push(self.size)
            self.gaps.push_pair(before, before)
        gap = after(self.gaps.data, self.gaps.size - 3)
        gap[2] += 1
        if attached:
            gap[1] = gap[2]

    def squeeze(self, source: Folded) -> None:
        """Become `source` with each run of white space as one unit."""
        self.clear(source.size)
        index: Size = 0
        while index < source.size:
            unit = source.units[index]
            end = index + 1
            while unit & source.units[end] & SPACE:
                end += 1
            if end > index + 1 and line_breaks(source.units, index, end) > 1:
                unit = ord("\n")  # no term has this letter, so a blank line ends a phrase
            self.keep(unit)
            for _ in range(index + 1, end):
                self.skip(True)
            index = end

    def unit_at(self, offset: Size) -> Size:
        """The first unit that starts at or after the caller's `offset`."""
        high = max(0, min(offset, self.size))
        low = 0 if self.gaps.size else high
        while low < high:
            middle = (low + high) >> 1
            if self.start_of(middle) < offset:
                low = middle + 1
            else:
                high = middle
        return low

    def _gap_at(self, index: Size) -> Size:
        """How many gaps stand before unit `index`."""
        low: Size = 0
        high = self.gaps.size // 3
        near = min(self.last_gap, high)  # results come nearly in order
        if near > 1 and self.gaps.data[3 * near - 6] <= index:
            low = near - 1
            if near + 2 < high and self.gaps.data[3 * near + 6] > index:
                high = near + 2
        while low < high:
            middle = (low + high) >> 1
            if self.gaps.data[3 * middle] <= index:
                low = middle + 1
            else:
                high = middle
        self.last_gap = low
        return low

    def start_of(self, index: Size) -> Size:
        """The caller's offset of a span that starts at unit `index`."""
        count = self._gap_at(index)
        return index + self.gaps.data[3 * count - 1] if count else index

    def end_of(self, index: Size) -> Size:
        """The caller's offset of a span that ends before unit `index`, with its last marks."""
        count = self._gap_at(index)
        if count and self.gaps.data[3 * count - 3] == index:
            return index + self.gaps.data[3 * count - 2]
        return index + self.gaps.data[3 * count - 1] if count else index


def checked_length(text: object) -> Size:
    if not isinstance(text, str):
        raise TypeError(f"expected a str, got {type(text).__name__}")
    length = length_of(text)
    if length > 1_000_000 and length > limits.TEXT_LENGTH:
        raise LimitError(f"a text has {length:,} characters; the limit is {limits.TEXT_LENGTH:,}")
    return length


def checked_list(items: Iterable[object], what: str) -> list[object]:
    """The items of a list argument. A bare str would be taken letter by letter."""
    if isinstance(items, (str, bytes)):
        raise TypeError(f"expected a list of {what}, got a single {type(items).__name__}")
    return list(items)


def line_breaks(units: Array, start: Size, end: Size) -> Size:
    """How many lines end among these units. CR LF is one line end."""
    count: Size = 0
    for index in range(start, end):
        if units[index] & BREAK:
            count += not (
                units[index] & COMPOSED and units[index + 1] & (BREAK | COMPOSED) == BREAK
            )
    return count


def lower(text: Text) -> str:
    """A text as the package spells it: lower case, ё kept, stress marks gone."""
    folded: Folded = Folded()
    folded.read_str(text)
    for index in range(folded.size):
        folded.units[index] = spelt(folded.units[index])
    return string_of(folded.units, 0, folded.size)
