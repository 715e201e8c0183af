"""What a word in Latin letters costs as ordinary text, given the words beside it."""

from __future__ import annotations

from typing import final

import cython

from morph.matcher.evasion.costs import (
    AMONG_FOREIGN_RELIEF,
    DOUBLE_RELIEF,
    ENGLISH_WORD,
    LATIN_NAME_RELIEF,
    LATIN_WORD,
    NUMBER,
    UNKNOWN_LETTER,
)
from morph.matcher.evasion.decoder import WHOLE_KEY, Decoder
from morph.native.markers import cfunc, native, noexcept, nogil
from morph.native.primitives import Array, Size, string_of, u32
from morph.native.vector import Vector
from morph.text.letters import CAPITAL, DIGIT, LETTER, MARK, RUSSIAN, SPACE, WORD
from morph.trie.nodes import Trie

# What a neighbour is. One that could be either of the last two is nothing.
_CYRILLIC, _TRANSLITERATED, _FOREIGN = 1, 2, 4
_REACH = 24  # units
_TELLING_LENGTH = 5
_VERY_COMMON = 20  # a rank in the trie of frequent words


@final
@native
class LatinWords:
    decoder: Decoder
    words: Trie
    frequent: Trie
    letters: Vector

    def __init__(self, decoder: Decoder, words: Trie, frequent: Trie) -> None:
        self.decoder = decoder
        self.words = words
        self.frequent = frequent
        self.letters = Vector()

    @nogil
    def cost(self, units: Array, start: Size, end: Size) -> Size:
        if _is_roman_numeral(units, start, end):
            return NUMBER + end - start
        company = self._neighbour(units, start - 1, -1) | self._neighbour(units, end, 1)
        is_shouted: bool = units[start] & units[end - 1] & CAPITAL != 0
        # An English word is out of place in transliteration, and in capitals among Russian ones.
        is_out_of_place: bool = not company & _FOREIGN and (
            company & _TRANSLITERATED != 0 or (is_shouted and company == _CYRILLIC)
        )
        if not is_out_of_place and self._is_english(units, start, end):
            return ENGLISH_WORD
        cost: Size = LATIN_WORD + UNKNOWN_LETTER * (end - start)
        if units[start] & CAPITAL and not is_shouted:
            cost -= LATIN_NAME_RELIEF * (2 if company & _CYRILLIC else 1)
        if _has_double_letter(units, start, end):
            cost -= DOUBLE_RELIEF
        if company == _FOREIGN or (company & _FOREIGN and _is_in_address(units, start, end)):
            return cost - AMONG_FOREIGN_RELIEF
        return cost

    @nogil
    def _neighbour(self, units: Array, index: Size, step: Size) -> u32:
        """The next word in one direction."""
        limit = index + _REACH * step
        while index >= 0 and index != limit and units[index] & (SPACE | MARK | DIGIT):
            index += step
        near = index
        while index >= 0 and index != limit and units[index] & WORD:
            if units[index] & RUSSIAN:
                return _CYRILLIC
            index += step
        start = min(near, index + 1)
        end = max(near + 1, index)
        if index == near:
            return 0
        # A few letters spell some word in any language, so a short one must be very common.
        is_long: bool = end - start >= _TELLING_LENGTH
        if is_long:
            rank = self._rank_as_russian(self.words, units, start, end)
        else:
            rank = self._rank_as_russian(self.frequent, units, start, end)
        if not rank:
            return _FOREIGN
        is_telling: bool = is_long or (rank >= _VERY_COMMON and end > start + 1)
        if self._is_english(units, start, end):
            return 0 if is_telling else _FOREIGN
        return _TRANSLITERATED if is_telling else 0

    @nogil
    def _rank_as_russian(self, trie: Trie, units: Array, start: Size, end: Size) -> u32:
        """The highest value of a key that these letters may stand for, or 0."""
        rank: u32 = 0
        for index in range(self.decoder.run(trie, units, start, end, WHOLE_KEY)):
            result = self.decoder.result(index)
            rank = max(rank, trie.value(result.link) if result.end == end else 0)
        return rank

    @nogil
    def _is_english(self, units: Array, start: Size, end: Size) -> bool:
        if end - start > _REACH:
            return False
        letters = self.letters.resize(end - start)
        for index in range(end - start):
            letters[index] = units[start + index] & LETTER
        with cython.gil:
            return self._look_up()

    @cfunc
    def _look_up(self) -> bool:
        from morph.matcher.evasion.english import is_english

        return is_english(string_of(self.letters.data, 0, self.letters.size))


@noexcept
def _is_roman_numeral(units: Array, start: Size, end: Size) -> bool:
    for index in range(start, end):
        if units[index] & LETTER not in (ord("i"), ord("v"), ord("x")):
            return False
    return True


@noexcept
def _has_double_letter(units: Array, start: Size, end: Size) -> bool:
    """As opposed to a stretched one."""
    for index in range(start + 1, end):
        if not (units[index] ^ units[index - 1]) & LETTER:
            return (units[index] ^ units[index + 1]) & LETTER != 0
    return False


@noexcept
def _is_in_address(units: Array, start: Size, end: Size) -> bool:
    """Whether a mark ties the word to another: example.com."""
    follows: bool = start > 1 and units[start - 1] & MARK != 0 and units[start - 2] & WORD != 0
    return follows or (units[end] & MARK != 0 and units[end + 1] & WORD != 0)
