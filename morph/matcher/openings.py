"""A filter over the first letters of the `inside` terms, which spares most text the automaton.

Its first half has a bit for the first few letters of each term. Its second half has one for the
first LONG_OPENING letters, or again for the first few if the term is shorter.
"""

from __future__ import annotations

from morph.native.markers import cfunc, inline, noexcept, nogil
from morph.native.primitives import Array, Size, after, bit64, low32, u32
from morph.native.vector import Vector
from morph.trie.automaton import Automaton
from morph.trie.keys import Keys

SHORTEST_OPENING, LONGEST_SHORT_OPENING, LONG_OPENING = 3, 4, 6  # letters
_LETTER_BITS = 5
_MOST_KEYS = 1 << 14  # with more, most places pass
_WORDS_A_KEY = 2
_SPREAD = 0x9E3779B1
_BLOCK = 4096  # units
_DENSE = 32  # if more than one place in so many passes, the filter is not worth it


@inline
@noexcept
def _has(bits: Array, mask: u32, opening: u32) -> u32:
    digest: u32 = low32(opening * _SPREAD) >> 12
    return bits[digest >> 5 & mask] >> (digest & 31) & 1


@inline
@noexcept
def _shifted(opening: u32, unit: u32) -> u32:
    """With one more letter in front. Russian letters differ in their low bits."""
    return low32(opening << _LETTER_BITS) | unit & ((1 << _LETTER_BITS) - 1)


@inline
@noexcept
def _mask_of(letters: Size) -> u32:
    return (1 << _LETTER_BITS * letters) - 1


@cfunc
def opening_length(reversed_keys: Keys) -> Size:
    """Of the first half's openings; 0 if the terms are too short or too many for a filter."""
    if reversed_keys.ends.size > _MOST_KEYS:
        return 0
    shortest: Size = LONGEST_SHORT_OPENING
    for number in range(reversed_keys.ends.size - 1):
        shortest = min(shortest, reversed_keys.length(number))
    return shortest if shortest >= SHORTEST_OPENING else 0


@cfunc
def build_filter(reversed_keys: Keys, length: Size) -> Vector:
    count = reversed_keys.ends.size - 1
    half: Size = 1
    while half < _WORDS_A_KEY * count:
        half *= 2
    bits: Vector = Vector()
    bits.zeros(2 * half)
    for number in range(count):
        key = reversed_keys.key(number)
        size = reversed_keys.length(number)
        opening: u32 = 0
        for index in range(size):
            opening = _shifted(opening, key[index])
        _set(bits.data, half - 1, opening & _mask_of(length))
        is_long: bool = size >= LONG_OPENING
        _set(
            after(bits.data, half),
            half - 1,
            opening & _mask_of(LONG_OPENING if is_long else length),
        )
    return bits


@noexcept
def _set(bits: Array, mask: u32, opening: u32) -> None:
    digest: u32 = low32(opening * _SPREAD) >> 12
    bits[digest >> 5 & mask] |= bit64(digest & 31)


@nogil
def run_filtered(
    automaton: Automaton,
    bits: Array,
    half: Size,
    length: Size,
    units: Array,
    size: Size,
    found: Vector,
    places: Vector,
) -> bool:
    """As `automaton.run` backwards. Returns False, having done little, if hits may be dense."""
    outputs = found.resize(size)
    mask: u32 = half - 1
    short: u32 = _mask_of(length)
    passed = places.resize(2 * _BLOCK)
    opening: u32 = 0
    tried: Size = 0
    done_to = size  # the automaton has been over the units from here on
    state: u32 = automaton.states.root
    for block in range((size + _BLOCK - 1) // _BLOCK):
        end = size - block * _BLOCK
        start = max(0, end - _BLOCK)
        count: Size = 0
        for index in range(end - 1, start - 1, -1):
            opening = _shifted(opening, units[index])
            passed[count] = index
            passed[_BLOCK + count] = opening
            count += _has(bits, mask, opening & short)
        for index in range(start, end):
            outputs[index] = 0
        for number in range(count):
            seen = passed[_BLOCK + number]
            second = after(bits, half)
            if _has(second, mask, seen & short) | _has(second, mask, seen & _mask_of(LONG_OPENING)):
                place: Size = passed[number]
                state = automaton.run_back_to(state, units, done_to, place)
                outputs[place] = automaton.output_of(state)
                done_to = place
                tried += 1
        if tried * _DENSE > size - start + _BLOCK:
            return False
    return True
