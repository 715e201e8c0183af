"""Finding the few tokens that are worth decoding. Words of the dictionary in a row never are."""

from __future__ import annotations

from typing import final

from morph.matcher.evasion.costs import HIDDEN, LOOK
from morph.matcher.evasion.ordinary_text import SHORT_WORD, OrdinaryText
from morph.matcher.evasion.stand_ins import StandIns
from morph.matcher.joints import has_flag
from morph.native.markers import inline, native, noexcept, nogil
from morph.native.primitives import Array, Size, low32, low64, u32, u64
from morph.native.vector import Vector
from morph.tagger.memo import SPREAD
from morph.text.letters import COMPOSED, LETTER, MARK, POINT, RUSSIAN, SPACE, WORD
from morph.text.words import Bounds, bounds_in, count_bounds
from morph.trie.nodes import Trie

_PLAIN_BITS = 15


@final
@native
class Suspects:
    words: Trie
    ordinary: OrdinaryText
    stand_ins: StandIns
    numbers: Vector  # after `find`: of the tokens that are suspect
    bounds: Vector
    values: Vector
    plain: Vector  # a hash table of the words met lately that are beyond suspicion

    def __init__(self, words: Trie, ordinary: OrdinaryText, stand_ins: StandIns) -> None:
        self.words = words
        self.ordinary = ordinary
        self.stand_ins = stand_ins
        self.numbers = Vector()
        self.bounds = Vector()
        self.values = Vector()
        self.plain = Vector()
        self.plain.zeros(1 << _PLAIN_BITS)

    @nogil
    def find(self, units: Array, tokens: Vector) -> Size:
        bounds = bounds_in(tokens)
        numbers = self.numbers.resize(count_bounds(tokens))
        new = Bounds.at(self.bounds.resize(tokens.size), 0)
        count: Size = 0
        for token in range(count_bounds(tokens)):
            start: Size = bounds[token].start
            end: Size = bounds[token].end
            numbers[count] = token
            new[count] = bounds[token]
            if end == start + 1:
                count += self._is_odd_unit(units, start)
            else:
                digest = _digest(units, start, end)
                count += self.plain.data[digest >> (64 - _PLAIN_BITS)] != low32(digest >> 16)
        self.bounds.size = count * Bounds.WIDTH
        self.words.find_all(units, self.bounds, self.values)
        kept: Size = 0
        for index in range(count):
            numbers[kept] = numbers[index]
            if self.values.data[index] and self._is_plain(units, new[index].start, new[index].end):
                digest = _digest(units, new[index].start, new[index].end)
                self.plain.data[digest >> (64 - _PLAIN_BITS)] = low32(digest >> 16)
            else:
                kept += 1
        self.numbers.size = kept
        return kept

    @noexcept
    def _is_plain(self, units: Array, start: Size, end: Size) -> bool:
        """Of a word of the dictionary."""
        if end == start + 1 or has_flag(units, start, end, COMPOSED):
            return False
        return end - start > SHORT_WORD or self.ordinary.frequent.find(units, start, end) != 0

    @noexcept
    def _is_odd_unit(self, units: Array, position: Size) -> bool:
        unit = units[position]
        if unit & MARK:
            return (
                not unit & POINT
                and self.stand_ins.stands_for_letter(units, position) & (LOOK | HIDDEN) != 0
            )
        is_before_word: bool = units[position + 1] & SPACE != 0 and (
            units[position + 2] & WORD != 0 and units[position + 3] & WORD != 0
        )
        return not (is_before_word and self.ordinary.is_letter_word(units, position))


@inline
@noexcept
def _digest(units: Array, start: Size, end: Size) -> u64:
    digest: u64 = 1
    for index in range(start, end):
        digest = low64((digest ^ units[index] & (LETTER | COMPOSED)) * SPREAD)
    return digest


@noexcept
def may_hide_key(
    trie: Trie, units: Array, start: Size, suspect: Size, is_inside: bool, is_tricked: bool
) -> bool:
    """Follow the text while it is plain Russian, which spares the decoder most places. The key
    would have to take in the unit `suspect` or to be disguised, unless its word `is_tricked`."""
    link = trie.root
    previous: u32 = 0
    for index in range(start, start + 2 * trie.depth + 2):
        unit = units[index]
        letter = unit & LETTER
        if unit & (RUSSIAN | COMPOSED) == RUSSIAN:
            child = trie.step(link, letter)
            if letter == previous:
                is_tricked = True
                if child:
                    return True
                continue
            if not child:
                return (
                    letter == ord("ь")
                    and not units[index + 1] & (RUSSIAN | SPACE)
                    and units[index + 1] != 0
                )
            link = child
            previous = letter
            if is_inside and is_tricked and trie.value(link):
                return True
        elif not unit or (unit & SPACE and units[index + 1] & RUSSIAN):
            if is_tricked and index > suspect and trie.value(link):
                return True
            if not unit:
                return False
            is_tricked = True
        else:
            return True
    return True
