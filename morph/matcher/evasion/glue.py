"""Cutting an unknown word into the words and numbers that were glued to make it."""

from __future__ import annotations

from typing import Annotated, final

from morph.matcher.evasion.costs import GLUE_KIND, PHRASE_WORD, RAREST_GLUED, SHORT_AND_GLUED, TERM
from morph.matcher.evasion.ordinary_text import SHORT_WORD, OrdinaryText
from morph.matcher.sections import TermTables
from morph.native.markers import Record, inline, native, noexcept, nogil
from morph.native.primitives import Array, Size, after, u32
from morph.text.letters import DIGIT, LETTER
from morph.trie.nodes import Trie

LONGEST_GLUED = 63  # letters
_ROOM = 256  # u32s, for two Ways at each place
_SHORTEST_TERM = 3
_NO_WAY = 1 << 20


class _Way(Record):
    """The cheapest way to cut the letters up to some place."""

    cost: u32
    previous: u32  # the number of the way that it adds a piece to


@final
@native
class Glue:
    words: Trie
    ordinary: OrdinaryText
    ways: Annotated[Array, _ROOM]  # number 2n is for n letters without a term; 2n + 1, with one
    cuts: Annotated[Array, LONGEST_GLUED]  # after `cut`: where each piece starts, last first

    def __init__(self, words: Trie, ordinary: OrdinaryText) -> None:
        self.words = words
        self.ordinary = ordinary

    @nogil
    def cut(self, terms: TermTables, units: Array, start: Size, end: Size) -> Size:
        """Returns the number of pieces, or 0 if the word is best left whole."""
        word = after(units, start)
        size = end - start
        if not _SHORTEST_TERM < size <= LONGEST_GLUED or not _holds_key(
            terms.vocabulary, word, size
        ):
            return 0
        for number in range(2 * size + 2):
            self._way(number).cost = _NO_WAY if number else GLUE_KIND
        for place in range(size):
            if min(self._way(2 * place).cost, self._way(2 * place + 1).cost) < _NO_WAY:
                self._add_pieces(terms, word, place, size)
        number = 2 * size + 1
        cost: Size = self._way(number).cost
        if cost > self._way(2 * size).cost or cost >= self.ordinary.cost(units, start, end):
            return 0
        count: Size = 0
        while number:
            number = self._way(number).previous
            self.cuts[count] = start + number // 2
            count += 1
        return count if count > 1 else 0

    @inline
    @noexcept
    def _way(self, number: Size) -> _Way:
        return _Way.nth(self.ways, number)

    @nogil
    def _add_pieces(self, terms: TermTables, word: Array, start: Size, size: Size) -> None:
        term = terms.vocabulary.root
        known = self.words.root
        is_number: bool = True
        for end in range(start + 1, size + 1):
            term = terms.vocabulary.step(term, word[end - 1] & LETTER)
            known = self.words.step(known, word[end - 1] & LETTER)
            is_number &= word[end - 1] & DIGIT != 0
            entry = terms.vocabulary.value(term)
            if entry and (end > start + 1 or self.ordinary.is_letter_word(word, start)):
                cost: Size = PHRASE_WORD
                if terms.is_whole_term(entry):
                    cost = TERM + SHORT_AND_GLUED * (end - start <= SHORT_WORD)
                self._add(start, end, cost, end - start >= _SHORTEST_TERM)
            elif is_number and (end == size or not word[end] & DIGIT):
                self._add(start, end, 0, False)
            elif self.words.value(known) and self._is_usual(word, start, end):
                cost = self.ordinary.word_cost(after(word, start), end - start)
                if cost <= RAREST_GLUED:
                    self._add(start, end, cost, False)
            if not (term or known or is_number):
                break

    @noexcept
    def _is_usual(self, word: Array, start: Size, end: Size) -> bool:
        """A letter or two at the end are far more often an ending than a word."""
        if end == start + 1:
            return not start and self.ordinary.is_letter_word(word, start)
        return end - start > SHORT_WORD or self.ordinary.frequent.find(word, start, end) != 0

    @noexcept
    def _add(self, start: Size, end: Size, cost: Size, is_term: bool) -> None:
        for had_term in range(2):
            previous: Size = 2 * start + had_term
            way = self._way(2 * end + (1 if is_term else had_term))
            if self._way(previous).cost + cost < way.cost:
                way.cost = self._way(previous).cost + cost
                way.previous = previous


@noexcept
def _holds_key(trie: Trie, word: Array, size: Size) -> bool:
    for start in range(size - _SHORTEST_TERM + 1):
        link = trie.walk(trie.root, word, start, start + _SHORTEST_TERM)
        end = start + _SHORTEST_TERM
        while link:
            if trie.value(link) and end - start < size:
                return True
            link = trie.step(link, word[end] & LETTER) if end < size else 0
            end += 1
    return False
