"""Finding the few tokens that are worth decoding. Words of the dictionary in a row never are."""

from __future__ import annotations

from typing import final

from morph.matcher.evasion.costs import HIDDEN, LOOK
from morph.matcher.evasion.decoder import Decoder
from morph.matcher.evasion.ordinary_text import SHORT_WORD, OrdinaryText
from morph.matcher.joints import has_flag
from morph.native.markers import native, noexcept, nogil
from morph.native.primitives import Array, Size, u32
from morph.native.vector import Vector
from morph.text.letters import COMPOSED, LETTER, MARK, POINT, RUSSIAN, SPACE, WORD
from morph.text.words import Bounds, bounds_in, count_bounds
from morph.trie.nodes import Trie


@final
@native
class Suspects:
    words: Trie
    ordinary: OrdinaryText
    decoder: Decoder
    numbers: Vector  # after `find`: of the tokens that are suspect
    bounds: Vector
    values: Vector

    def __init__(self, words: Trie, ordinary: OrdinaryText, decoder: Decoder) -> None:
        self.words = words
        self.ordinary = ordinary
        self.decoder = decoder
        self.numbers = Vector()
        self.bounds = Vector()
        self.values = Vector()

    @nogil
    def find(self, units: Array, tokens: Vector, has_marked_letters: bool) -> Size:
        """The small trie of frequent words spares most tokens the large one."""
        self.ordinary.frequent.find_all(units, tokens, self.values)
        bounds = bounds_in(tokens)
        numbers = self.numbers.resize(count_bounds(tokens))
        rare = Bounds.at(self.bounds.resize(tokens.size), 0)
        count: Size = 0
        for token in range(count_bounds(tokens)):
            numbers[count] = token
            rare[count] = bounds[token]
            is_single: bool = bounds[token].end == bounds[token].start + 1
            count += (self.values.data[token] == 0) | is_single | has_marked_letters
        self.bounds.size = count * Bounds.WIDTH
        self.words.find_all(units, self.bounds, self.values)
        kept: Size = 0
        for index in range(count):
            numbers[kept] = numbers[index]
            start: Size = rare[index].start
            end: Size = rare[index].end
            if end == start + 1:
                kept += self._is_odd_unit(units, start)
            elif has_marked_letters and has_flag(units, start, end, COMPOSED):
                kept += 1
            else:
                kept += not self.values.data[index] or end - start <= SHORT_WORD
        self.numbers.size = kept
        return kept

    @noexcept
    def _is_odd_unit(self, units: Array, position: Size) -> bool:
        unit = units[position]
        if unit & MARK:
            return (
                not unit & POINT
                and self.decoder.stands_for_letter(units, position) & (LOOK | HIDDEN) != 0
            )
        is_before_word: bool = units[position + 1] & SPACE != 0 and (
            units[position + 2] & WORD != 0 and units[position + 3] & WORD != 0
        )
        return not (is_before_word and self.ordinary.is_letter_word(units, position))


@noexcept
def may_hide_key(trie: Trie, units: Array, start: Size, suspect: Size, is_inside: bool) -> bool:
    """Follow the text while it is plain Russian, which spares the decoder most places. The key
    would have to take in the unit `suspect`, or to be disguised itself."""
    link = trie.root
    previous: u32 = 0
    is_tricked: bool = False
    for index in range(start, start + 2 * trie.depth + 2):
        unit = units[index]
        letter = unit & LETTER
        if unit & (RUSSIAN | COMPOSED) == RUSSIAN:
            child = trie.step(link, letter)
            if letter == previous:
                return True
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
