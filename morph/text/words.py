"""Where words start and end."""

from __future__ import annotations

from morph.native.lanes import bits_unlike, lowest_bit, put_places
from morph.native.markers import Record, inline, noexcept, nogil
from morph.native.primitives import Array, Size, after, low32, low64, u32, u64
from morph.native.vector import Vector
from morph.text.folded import SPARE_PLACES, Folded
from morph.text.letters import DIGIT, JOINER, MARK, POINT, WORD

LANES = 64
_LOW_16_OF_32 = 0x0000FFFF0000FFFF
_LOW_8_OF_16 = 0x00FF00FF00FF00FF
_LOW_4_OF_8 = 0x0F0F0F0F0F0F0F0F
_LOW_2_OF_4 = 0x3333333333333333
_LOW_1_OF_2 = 0x5555555555555555


class Bounds(Record):
    """The units of a word or token, half-open."""

    start: u32
    end: u32


@inline
@noexcept
def bounds_in(vector: Vector) -> Bounds:
    return Bounds.at(vector.data, 0)


@inline
@noexcept
def count_bounds(vector: Vector) -> Size:
    return vector.size // Bounds.WIDTH


# The loops below take LANES units at a time, as bits. In Bounds, starts and ends alternate.


@inline
@noexcept
def bits_with(units: Array, start: Size, end: Size, flags: u32) -> u64:
    """A bit for each of the LANES units from `start` that lies before `end` and has any flag."""
    return bits_unlike(units, start, end, flags, 0)


@noexcept
def next_with(units: Array, start: Size, end: Size, flags: u32) -> Size:
    """The first unit from `start` on that has any of these flags, or `end`."""
    while start < end:
        bits = bits_with(units, start, end, flags)
        if bits:
            return start + lowest_bit(bits)
        start += LANES
    return end


@nogil
def split_words(units: Array, start: Size, end: Size, bounds: Vector) -> Size:
    """Find the runs of letters and digits, and return their number."""
    edges = bounds.reserve(end - start + 1 + SPARE_PLACES)
    previous: u64 = 0
    count: Size = 0
    while start <= end:
        words = bits_with(units, start, end, WORD)
        count += put_places(words ^ low64(words << 1 | previous), start, 0, after(edges, count))
        previous = words >> LANES - 1
        start += LANES
    bounds.size = count
    return count_bounds(bounds)


@noexcept
def _spaced(bits: u64) -> u64:
    """The low 32 bits, with a zero above each."""
    bits = low32(bits)
    bits = (bits | bits << 16) & _LOW_16_OF_32
    bits = (bits | bits << 8) & _LOW_8_OF_16
    bits = (bits | bits << 4) & _LOW_4_OF_8
    bits = (bits | bits << 2) & _LOW_2_OF_4
    return (bits | bits << 1) & _LOW_1_OF_2


@nogil
def split_tokens(text: Folded, bounds: Vector) -> Size:
    """As `split_words`, and each mark is a token too."""
    edges = bounds.reserve(2 * text.size + SPARE_PLACES)
    last_word: u64 = 0
    last_visible: u64 = 0
    count: Size = 0
    start: Size = 0
    while start <= text.size:
        words = bits_with(text.units, start, text.size, WORD)
        visible = bits_with(text.units, start, text.size, WORD | MARK)
        inside: u64 = words & (words << 1 | last_word)
        starts: u64 = visible ^ inside
        ends: u64 = low64(visible << 1 | last_visible) ^ inside
        for half in range(2):  # a token may end and the next start at one unit, so each has 2 bits
            both: u64 = _spaced(ends >> 32 * half) | _spaced(starts >> 32 * half) << 1
            count += put_places(both, start + 32 * half, 1, after(edges, count))
        last_word = words >> LANES - 1
        last_visible = visible >> LANES - 1
        start += LANES
    bounds.size = count
    return count_bounds(bounds)


@noexcept
def _next_tie(units: Array, start: Size, end: Size) -> Size:
    """The first unit from `start` on that `joins` its neighbours, or `end`."""
    while start < end:
        ties = bits_with(units, start, end, JOINER | POINT)
        ties &= bits_with(units, start + 1, end, WORD)
        while ties:
            if joins(units, start + lowest_bit(ties)):
                return start + lowest_bit(ties)
            ties &= ties - 1
        start += LANES
    return end


@noexcept
def join_words(units: Array, bounds: Vector) -> Size:
    """Merge the words and tokens that are one word for a dictionary: кто-то, о'кей, 3,5."""
    words = bounds_in(bounds)
    count = count_bounds(bounds)
    kept: Size = 0
    end: Size = words[count - 1].end if count else 0
    tie = _next_tie(units, words.start, end) if count else 0
    for index in range(count):
        start: Size = words[index].start
        if start < tie or not kept:
            words[kept] = words[index]
            kept += 1
        else:  # it is the tie itself, or the word after it
            words[kept - 1].end = words[index].end
            if start > tie:
                tie = _next_tie(units, start, end)
    bounds.size = kept * Bounds.WIDTH
    return kept


@noexcept
def joins(units: Array, index: Size) -> bool:
    """Whether the unit at `index` ties its neighbours into one word."""
    if index == 0 or not units[index] & (JOINER | POINT):
        return False
    return units[index - 1] & units[index + 1] & (WORD if units[index] & JOINER else DIGIT) != 0


def token_spans(text: str) -> list[tuple[int, int]]:
    """The offsets of a text's dictionary words and of each mark between them."""
    folded: Folded = Folded()
    bounds: Vector = Vector()
    folded.read_str(text)
    split_tokens(folded, bounds)
    return [
        (
            folded.start_of(bounds_in(bounds)[index].start),
            folded.end_of(bounds_in(bounds)[index].end),
        )
        for index in range(join_words(folded.units, bounds))
    ]
