"""A text as units, with the way back to the caller's offsets."""

from __future__ import annotations

from typing import final

import cython

from morph import limits
from morph.errors import LimitError
from morph.native.lanes import translate
from morph.native.markers import Record, cfunc, inline, native, noexcept, nogil
from morph.native.primitives import (
    Array,
    Raw,
    Size,
    after,
    byte_at,
    char_at,
    chars_of,
    length_of,
    on_stack,
    string_of,
    to_lower,
    u32,
    width_of,
)
from morph.native.vector import Vector
from morph.text.letters import (
    BREAK,
    COMBINING,
    COMPOSED,
    DIGIT,
    ESCAPE,
    FIRST_RULES_UNITS,
    MARK,
    PASSED_OVER,
    RUSSIAN,
    SPACE,
    UNITS,
    WORD,
    is_accent,
    is_spacing_stress,
    is_vowel,
    russian_twin,
    spelt,
    takes_own_marks,
    unit_by_first_rules,
    unit_of,
    with_mark,
)
from morph.text.utf8 import MALFORMED, continues, decode_char, encoded_length

UTF8 = 0  # as a width; a str's own are 1, 2 and 4
MOST_MARKS = 31  # on one letter. More are passed over, since ordering them takes quadratic time
KEYCAP = 0x20E3
SPARE_PLACES = 16  # what lanes may write past their results


class Gap(Record):
    """A run of characters that have no unit. The counts are from the start of the text."""

    before: u32  # the unit that follows it
    attached: u32  # how many characters were passed over, up to its last combining mark
    skipped: u32  # and up to its end


@final
@native
class Folded:
    """A reusable buffer: `units[:size]`, then a zero. `seen` has every flag that occurs."""

    store: Vector
    gaps: Vector  # of Gap
    cluster: Vector  # a character and the marks on it
    twins: Vector  # the units that may stand for stressed Russian vowels
    units: Array
    size: Size
    last_gap: Size
    position: Size  # where the character that `_char_at` last read ends
    by_first_rules: bool
    seen: u32

    def __init__(self) -> None:
        self.store = Vector()
        self.gaps = Vector()
        self.units = self.store.data
        self.size = self.last_gap = 0
        self.seen = 0
        self.by_first_rules = False
        self.twins = Vector()
        self.position = 0
        self.cluster = Vector()

    @cfunc
    def read_str(self, text: object) -> None:
        length = checked_length(text)
        self.read(chars_of(text), width_of(text), 0, length)

    @cfunc
    def read_word(self, word: object) -> None:
        """`read_str` without the white space around the word, such as a line's end."""
        self.read_str(word)
        if self.seen & SPACE and self.seen & (WORD | MARK):
            units = self.units
            first: Size = 0
            while units[first] & SPACE:
                first += 1
            while units[self.size - 1] & SPACE:
                self.size -= 1
            self.size -= first
            for index in range(self.size):
                units[index] = units[first + index]
            units[self.size] = 0

    @nogil
    def read(self, chars: Raw, width: Size, start: Size, end: Size) -> bool:
        """Returns False, having read only a part, if UTF-8 is malformed."""
        self.clear(end - start)
        self.twins.size = 0
        while start < end:
            if width == UTF8:
                start = self._read_cached_utf8(chars, start, end)
            else:
                start = self._read_cached(chars, width, start, end)
            if start < end:
                start = self._read_special(chars, width, start, end)
        self.units[self.size] = 0
        if self.twins.size:
            self._replace_twins()
        return start == end

    @noexcept
    def _read_cached(self, chars: Raw, width: Size, start: Size, end: Size) -> Size:
        """Read up to the first character that needs more than a table look-up."""
        table = FIRST_RULES_UNITS if self.by_first_rules else UNITS
        seen = on_stack(1)
        seen[0] = self.seen
        count = translate(table, chars, width, start, end, after(self.units, self.size), seen)
        self.size += count
        self.seen = seen[0]
        return start + count

    @noexcept
    def _read_cached_utf8(self, data: Raw, start: Size, end: Size) -> Size:
        """The same for characters of one or two bytes."""
        table = FIRST_RULES_UNITS if self.by_first_rules else UNITS
        units = self.units
        size = self.size
        seen = self.seen
        while start < end:
            char = byte_at(data, start)
            length: Size = 1
            if char >= 0x80:
                if not (0xC2 <= char < 0xE0 and start + 1 < end and continues(data, start + 1)):
                    break
                char = (char & 0x1F) << 6 | byte_at(data, start + 1) & 0x3F
                length = 2
            unit = table[char]
            if unit <= COMBINING:
                break
            units[size] = unit
            seen |= unit
            size += 1
            start += length
        self.size = size
        self.seen = seen
        return start

    @noexcept
    def _char_at(self, chars: Raw, width: Size, start: Size, end: Size) -> u32:
        char = decode_char(chars, start, end) if width == UTF8 else char_at(width, chars, start)
        self.position = start + (encoded_length(char) if width == UTF8 else 1)
        return char

    @nogil
    def _read_special(self, chars: Raw, width: Size, start: Size, end: Size) -> Size:
        """Read one character or a run of combining marks. Returns its end, or one past the text's
        if it is malformed."""
        char = self._char_at(chars, width, start, end)
        if char == MALFORMED:
            return end + 1
        unit = unit_by_first_rules(char) if self.by_first_rules else unit_of(char)
        previous: u32 = self.units[self.size - 1] if self.size else 0
        if unit == PASSED_OVER:
            self.skip(False)
        elif unit == COMBINING and previous and not (self.by_first_rules or self._after_gap()):
            return self._read_marks(chars, width, start, end)
        elif unit == COMBINING:
            if previous and self.by_first_rules:
                self._replace_last(with_mark(previous, char))
            self.skip(True)
        elif self.by_first_rules:
            self.keep(unit)
        elif char == ESCAPE and _colour_code_end(chars, width, start, end):
            code_end = _colour_code_end(chars, width, start, end)
            for _ in range(start, code_end):
                self.skip(False)
            return code_end
        elif is_spacing_stress(unit) and is_vowel(previous):
            self._replace_last(previous | COMPOSED)
            self.skip(True)
        else:
            if russian_twin(unit):
                self.twins.push(self.size)
            self.keep(unit)
        return self.position

    @noexcept
    def _after_gap(self) -> bool:
        """Whether the last character was passed over."""
        size = self.gaps.size
        return size > 0 and Gap.at(self.gaps.data, size - Gap.WIDTH).before == self.size

    @nogil
    def _read_marks(self, chars: Raw, width: Size, start: Size, end: Size) -> Size:
        """Put the marks at `start` on the character before them, and return where they end."""
        cluster = self.cluster.resize(1 + MOST_MARKS)
        before = start - 1
        while width == UTF8 and continues(chars, before):  # stops: that character was well formed
            before -= 1
        cluster[0] = self._char_at(chars, width, before, end)
        count: Size = 0
        while start < end:
            mark = self._char_at(chars, width, start, end)
            if mark == MALFORMED or unit_of(mark) != COMBINING:
                break
            count += 1
            if count <= MOST_MARKS:
                cluster[count] = mark
            start = self.position
        self.cluster.size = 1 + min(count, MOST_MARKS)
        for _ in range(count - self._compose(self.cluster)):
            self.skip(True)
        return start

    @nogil
    def _compose(self, cluster: Vector) -> Size:
        """Make the last unit what it is with its marks. Returns how many became units too."""
        base = self.units[self.size - 1]
        first = cluster.data[1]
        if base & DIGIT and cluster.data[cluster.size - 1] == KEYCAP:
            digit = base & 15  # as a circled number, the emoji 1️⃣ is no part of the next word
            self._replace_last(unit_of(0x245F + digit if digit else 0x24EA))
            return 0
        if cluster.size == 2:  # what Russian text is full of needs no library
            if first == 0x301 and is_vowel(base):
                self._replace_last(base | COMPOSED)
                return 0
            if 0xFE00 <= first <= 0xFE0F:
                return 0
            if with_mark(base, first) != base and spelt(base) == to_lower(cluster.data[0]):
                self._replace_last(with_mark(base, first))
                return 0
        with cython.gil:
            _compose_in_place(cluster)
        unit = unit_of(cluster.data[0])
        self.twins.push(self.size - 1)
        self._replace_last(unit | (COMPOSED if unit & RUSSIAN and unit != base else 0))
        size = self.size
        for index in range(1, cluster.size if takes_own_marks(unit) else 0):
            if not is_accent(cluster.data[index]):
                self.keep(cluster.data[index] | WORD)
        return self.size - size

    @noexcept
    def _replace_last(self, unit: u32) -> None:
        self.units[self.size - 1] = unit
        self.seen |= unit

    @noexcept
    def _replace_twins(self) -> None:
        """Beside a Russian letter, the Latin ó is a stressed о."""
        units = self.units
        for place in range(self.twins.size):
            index: Size = self.twins.data[place]
            twin = russian_twin(units[index])
            if twin and (units[max(index - 1, 0)] | units[index + 1]) & RUSSIAN:
                units[index] = twin
                self.seen |= twin

    @nogil
    def clear(self, room: Size) -> None:
        """Start a text of at most `room` units. Made by `keep` and `skip` from another Folded,
        it has that one's units as its offsets."""
        if room + SPARE_PLACES > self.store.capacity:
            self.units = self.store.reserve(room + SPARE_PLACES)
        self.size = self.gaps.size = self.seen = self.units[0] = 0

    @inline
    @noexcept
    def keep(self, unit: u32) -> None:
        self.units[self.size] = unit
        self.size += 1
        self.units[self.size] = 0
        self.seen |= unit

    @nogil
    def append(self, word: Folded) -> None:
        """Add a separate word, and a space after it."""
        self.units = self.store.reserve(self.size + word.size + 2)
        for index in range(word.size):
            self.units[self.size + index] = word.units[index]
        self.size += word.size
        self.seen |= word.seen
        self.keep(SPACE | ord(" "))

    @nogil
    def skip(self, attached: bool) -> None:
        """Pass over one character. If `attached`, a span that ends just before it covers it."""
        if not self._after_gap():
            size = self.gaps.size
            so_far: u32 = Gap.at(self.gaps.data, size - Gap.WIDTH).skipped if size else 0
            gap = Gap.at(self.gaps.grow(Gap.WIDTH), 0)
            gap.before = self.size
            gap.attached = gap.skipped = so_far
        gap = Gap.at(self.gaps.data, self.gaps.size - Gap.WIDTH)
        gap.skipped += 1
        if attached:
            gap.attached = gap.skipped

    @nogil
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

    @noexcept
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

    @noexcept
    def _gaps_before(self, index: Size) -> Size:
        gaps = Gap.at(self.gaps.data, 0)
        low: Size = 0
        high = self.gaps.size // Gap.WIDTH
        near = min(self.last_gap, high)  # results come nearly in order
        if (not near or gaps[near - 1].before <= index) and (
            near == high or gaps[near].before > index
        ):
            return near
        if near > 1 and gaps[near - 2].before <= index:
            low = near - 1
            if near + 2 < high and gaps[near + 2].before > index:
                high = near + 2
        while low < high:
            middle = (low + high) >> 1
            if gaps[middle].before <= index:
                low = middle + 1
            else:
                high = middle
        self.last_gap = low
        return low

    @noexcept
    def start_of(self, index: Size) -> Size:
        """The caller's offset of a span that starts at unit `index`."""
        count = self._gaps_before(index)
        return index + Gap.nth(self.gaps.data, count - 1).skipped if count else index

    @noexcept
    def end_of(self, index: Size) -> Size:
        """The caller's offset of a span that ends before unit `index`, with its last marks."""
        count = self._gaps_before(index)
        if not count:
            return index
        gap = Gap.nth(self.gaps.data, count - 1)
        return index + (gap.attached if gap.before == index else gap.skipped)


@noexcept
def _colour_code_end(chars: Raw, width: Size, start: Size, end: Size) -> Size:
    """Where a code such as ESC[1;31m ends, or 0 if there is none at `start`."""
    for index in range(start + 1, min(end, start + 40)):
        char = byte_at(chars, index) if width == UTF8 else char_at(width, chars, index)
        if index > start + 1 and char in (ord("m"), ord("K")):
            return index + 1
        if not (char == ord("[") if index == start + 1 else ord("0") <= char <= ord(";")):
            break
    return 0


@cfunc
def _compose_in_place(cluster: Vector) -> None:
    from morph.text.canonical import compose

    composed = compose(string_of(cluster.data, 0, cluster.size))
    cluster.size = 0
    for char in composed:
        cluster.push(ord(char))


@cfunc
def checked_length(text: object) -> Size:
    if not isinstance(text, str):
        raise TypeError(f"expected a str, got {type(text).__name__}")
    length = length_of(text)
    if length > 1_000_000 and length > limits.TEXT_LENGTH:
        raise LimitError(f"a text has {length:,} characters; the limit is {limits.TEXT_LENGTH:,}")
    return length


@noexcept
def line_breaks(units: Array, start: Size, end: Size) -> Size:
    """How many lines end among these units. CR LF is one line end."""
    count: Size = 0
    for index in range(start, end):
        if units[index] & BREAK:
            count += not (
                units[index] & COMPOSED and units[index + 1] & (BREAK | COMPOSED) == BREAK
            )
    return count


def is_blank(text: str) -> bool:
    """Whether a text has nothing visible."""
    folded: Folded = Folded()
    folded.read_str(text)
    return not folded.seen & (WORD | MARK)


def lower(text: str) -> str:
    """A text as the package spells it: lower case, ё kept, stress marks gone."""
    folded: Folded = Folded()
    folded.read_str(text)
    for index in range(folded.size):
        folded.units[index] = spelt(folded.units[index])
    return string_of(folded.units, 0, folded.size)
