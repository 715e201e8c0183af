"""Where words start and end. Bounds are pairs of unit indices, half-open."""

from __future__ import annotations

import cython

if not cython.compiled:
    from morph.machine import *
    from morph.text.folded import Folded
    from morph.text.letters import *
    from morph.vector import Vector

# The loops write a bound at every unit and keep it only at an edge: word lengths are too
# irregular for the CPU to predict a branch.


def split_words(units: Array, start: Size, end: Size, bounds: Vector) -> Size:
    """Find the runs of letters and digits, and return their number."""
    edges = bounds.reserve(end - start + 2)
    word = WORD
    previous: u32 = 0
    count: Size = 0
    for index in range(start, end):
        current = units[index] & word
        edges[count] = index
        count += current != previous
        previous = current
    edges[count] = end
    bounds.size = count + (count & 1)
    return bounds.size >> 1


def split_tokens(text: Folded, bounds: Vector) -> Size:
    """As `split_words`, and each mark is a token too."""
    edges = bounds.reserve(2 * text.size + 2)
    units = text.units
    word = WORD
    mark = MARK
    previous: u32 = 0
    count: Size = 0
    for index in range(text.size + 1):
        current = units[index] & (word | mark)
        inside = current & previous & word
        edges[count] = index
        count += previous != inside
        edges[count] = index
        count += current != inside
        previous = current
    bounds.size = count
    return count >> 1


def join_words(units: Array, bounds: Vector) -> Size:
    """Merge the words and tokens that are one word for a dictionary: кто-то, о'кей, 3,5."""
    edges = bounds.data
    glue = JOINER | POINT
    kept: Size = 0
    for index in range(bounds.size >> 1):
        start = edges[2 * index]
        end = edges[2 * index + 1]
        last_end: Size = edges[kept - 1] if kept else 0
        if (
            kept
            and (units[last_end] | units[last_end - 1]) & glue
            and (
                (start <= last_end + 1 and joins(units, last_end))
                or (start == last_end and joins(units, last_end - 1))
            )
        ):
            edges[kept - 1] = end
        else:
            edges[kept] = start
            edges[kept + 1] = end
            kept += 2
    bounds.size = kept
    return kept >> 1


def joins(units: Array, index: Size) -> Flag:
    """Whether the unit at `index` ties its neighbours into one word."""
    if index == 0 or not units[index] & (JOINER | POINT):
        return False
    return units[index - 1] & units[index + 1] & (WORD if units[index] & JOINER else DIGIT) != 0


def token_spans(text: Text) -> list[tuple[int, int]]:
    """The offsets of a text's dictionary words and of each mark between them."""
    folded: Folded = Folded()
    bounds: Vector = Vector()
    folded.read_str(text)
    split_tokens(folded, bounds)
    return [
        (folded.start_of(bounds.data[2 * index]), folded.end_of(bounds.data[2 * index + 1]))
        for index in range(join_words(folded.units, bounds))
    ]
