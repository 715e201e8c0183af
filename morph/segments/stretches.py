"""Stretches: the runs of tokens that the tagger reads together.

A stretch is a sentence, unless that is very long. It is then cut at places that its own words
decide, since a count from its start would differ from one window of a text to the next.
"""

from __future__ import annotations

from morph.native.markers import noexcept
from morph.native.primitives import Array, Size, char_at, chars_of, length_of, mix, width_of
from morph.native.vector import Vector
from morph.segments.abbreviations import spelling_of
from morph.segments.tokens import Segment
from morph.text.letters import LETTER, SPACE, unit_of

_NEAR = 32  # tokens at each end of a sentence that are never cut off
_FAR = 64
LONGEST_STRETCH = 2 * _FAR
REACH = 300  # how many tokens away the causes of a tag may lie


@noexcept
def cut_stretches(units: Array, tokens: Segment, count: Size) -> None:
    start: Size = 0
    for token in range(1, count + 1):
        if token == count or tokens[token].opens_sentence:
            tokens[start].opens_stretch = True
            for inner in range(start + _NEAR, token - _NEAR):
                tokens[inner].opens_stretch = _is_cut(units, tokens, inner)
            if token - start > LONGEST_STRETCH:
                _cut_repetition(tokens, start, token)
            start = token


@noexcept
def _is_cut(units: Array, tokens: Segment, token: Size) -> bool:
    before: Size = tokens[token - 1].start
    digest = spelling_of(units, before, tokens[token - 1].end)
    digest = mix(mix(digest, 1), spelling_of(units, tokens[token].start, tokens[token].end))
    mark = units[before] & LETTER
    return mark == ord(";") or digest % (4 if mark == ord(",") else 24) == 0


@noexcept
def _cut_repetition(tokens: Segment, start: Size, end: Size) -> None:
    """Where the words offer no cut for long, the tokens in the middle are read one by one."""
    for token in range(start + 1, end + 1):
        if token == end or tokens[token].opens_stretch:
            for inner in range(start + _FAR, token - _FAR + 1):
                tokens[inner].opens_stretch = True
            start = token


def spaced_starts(text: str) -> list[int]:
    """Offsets at which a token surely starts."""
    chars = chars_of(text)
    width: Size = width_of(text)
    found: Vector = Vector()
    starts = found.reserve(length_of(text) + 1)
    count: Size = 0
    after_space: bool = True
    for index in range(length_of(text)):
        is_space: bool = unit_of(char_at(width, chars, index)) & SPACE != 0
        starts[count] = index
        count += after_space & (not is_space)
        after_space = is_space
    found.size = count
    return found.tolist()
