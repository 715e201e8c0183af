"""Where words start and end."""

from __future__ import annotations

from morph.native.markers import Record, inline, noexcept, nogil
from morph.native.primitives import Array, Size, u32
from morph.native.vector import Vector
from morph.text.folded import Folded
from morph.text.letters import DIGIT, JOINER, MARK, POINT, WORD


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


# Starts and ends alternate in a vector of Bounds. The loops write one at every unit and keep it
# only at an edge: word lengths are too irregular for the CPU to predict a branch.


@nogil
def split_words(units: Array, start: Size, end: Size, bounds: Vector) -> Size:
    """Find the runs of letters and digits, and return their number."""
    edges = bounds.reserve(end - start + 2)
    previous: u32 = 0
    count: Size = 0
    for index in range(start, end):
        current: u32 = units[index] & WORD
        edges[count] = index
        count += current != previous
        previous = current
    edges[count] = end
    bounds.size = count + (count & 1)
    return count_bounds(bounds)


@nogil
def split_tokens(text: Folded, bounds: Vector) -> Size:
    """As `split_words`, and each mark is a token too."""
    edges = bounds.reserve(2 * text.size + 2)
    units = text.units
    previous: u32 = 0
    count: Size = 0
    for index in range(text.size + 1):
        current: u32 = units[index] & (WORD | MARK)
        inside: u32 = current & previous & WORD
        edges[count] = index
        count += previous != inside
        edges[count] = index
        count += current != inside
        previous = current
    bounds.size = count
    return count_bounds(bounds)


@noexcept
def join_words(units: Array, bounds: Vector) -> Size:
    """Merge the words and tokens that are one word for a dictionary: кто-то, о'кей, 3,5."""
    words = bounds_in(bounds)
    kept: Size = 0
    for index in range(count_bounds(bounds)):
        start = words[index].start
        last_end: Size = words[kept - 1].end if kept else 0
        if (
            kept
            and (units[last_end] | units[last_end - 1]) & (JOINER | POINT)
            and (
                (start <= last_end + 1 and joins(units, last_end))
                or (start == last_end and joins(units, last_end - 1))
            )
        ):
            words[kept - 1].end = words[index].end
        else:
            words[kept] = words[index]
            kept += 1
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
