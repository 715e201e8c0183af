"""Reading a word that the dictionary lacks as a misspelling of a term's form."""

from __future__ import annotations

from typing import final

from morph.lexicon.readings import NAT, Readings
from morph.native.markers import Record, inline, native, noexcept, nogil
from morph.native.primitives import Array, Size, after, low64, u32, u64
from morph.native.vector import Vector
from morph.tagger.memo import SPREAD
from morph.tagger.morphology import Morphology
from morph.tagger.rarity import rarity
from morph.tagger.typos import TypoSearch
from morph.text.letters import CAPITAL, JOINER, LETTER, RUSSIAN
from morph.text.words import Bounds, bounds_in
from morph.trie.nodes import Trie

SHORTEST = 4  # letters
# A word that the user seeks is likelier than its frequency in other texts says.
TERMS_LEAD = 4 * NAT
_REMEMBERED = 1 << 13


class _Remembered(Record):
    digest: u64
    entry: u32
    is_filled: u32


@final
@native
class Corrector:
    vocabulary: Trie
    words: Trie
    frequent: Trie
    among_terms: TypoSearch
    among_words: TypoSearch
    found: Readings
    doubtful: Vector  # the Bounds of the tokens that may be misspelt
    numbers: Vector  # their places among all tokens
    known: Vector  # and their values in the dictionary
    memory: Vector  # a hash table of _Remembered

    def __init__(self, vocabulary: Trie, morphology: Morphology) -> None:
        self.vocabulary = vocabulary
        self.words = morphology.tables.words
        self.frequent = morphology.frequent()
        self.among_terms = TypoSearch(vocabulary)
        self.among_terms.name_handicap = 1  # the names that users seek are misspelt too: Росия
        self.among_words = TypoSearch(self.words)
        self.found = Readings(morphology.tables)
        self.doubtful = Vector()
        self.numbers = Vector()
        self.known = Vector()
        self.memory = Vector()
        self.memory.zeros(_Remembered.WIDTH * _REMEMBERED)

    @nogil
    def look_up(self, units: Array, bounds: Vector, entries: Vector) -> None:
        """Set `entries` to that of each token, as it is written or as it is meant."""
        self.vocabulary.find_all(units, bounds, entries)
        tokens = bounds_in(bounds)
        doubtful = Bounds.at(self.doubtful.resize(bounds.size), 0)
        numbers = self.numbers.resize(entries.size)
        count: Size = 0
        for token in range(entries.size):
            doubtful[count] = tokens[token]
            numbers[count] = token
            count += (entries.data[token] == 0) & _may_be_misspelt(
                units, tokens[token].start, tokens[token].end
            )
        self.doubtful.size = count * Bounds.WIDTH
        self.words.find_all(units, self.doubtful, self.known)
        for index in range(count):
            if not self.known.data[index]:
                entries.data[numbers[index]] = self._meant(
                    units, doubtful[index].start, doubtful[index].end
                )

    @nogil
    def entry_of(self, units: Array, start: Size, end: Size) -> u32:
        entry = self.vocabulary.find(units, start, end)
        if entry or not _may_be_misspelt(units, start, end) or self.words.find(units, start, end):
            return entry
        return self._meant(units, start, end)

    @nogil
    def _meant(self, units: Array, start: Size, end: Size) -> u32:
        """The entry that an unknown word stands for, or 0."""
        if units[end] & JOINER and units[end - 1] & LETTER == ord("о"):
            return 0  # the first half of северо-западный is no word, and no misspelling either
        digest: u64 = end - start
        for index in range(start, end):
            digest = low64((digest ^ units[index] & (LETTER | CAPITAL)) * SPREAD)
            digest ^= digest >> 32
        remembered = _Remembered.nth(self.memory.data, digest & (_REMEMBERED - 1))
        if remembered.digest != digest or not remembered.is_filled:
            remembered.digest = digest
            remembered.entry = self._correct(after(units, start), end - start)
            remembered.is_filled = True
        return remembered.entry

    @nogil
    def _correct(self, units: Array, size: Size) -> u32:
        """The entry of the nearest form, unless another word is much likelier to be meant."""
        count = self.among_terms.find_likely(units, size)
        if not count:
            return 0
        best: Size = 0
        for number in range(count):
            if self.among_terms.correction(number).cost < self.among_terms.correction(best).cost:
                best = number
        least = self._cost(self.among_terms, best, units)
        for number in range(self.among_words.find_likely(units, size)):
            key = self.among_words.key(number)
            is_a_term: bool = (
                self.vocabulary.find(key, 0, self.among_words.correction(number).size) != 0
            )
            if not is_a_term and self._cost(self.among_words, number, units) + TERMS_LEAD < least:
                return 0
        return self.among_terms.correction(best).value

    @nogil
    def _cost(self, search: TypoSearch, number: Size, units: Array) -> Size:
        size: Size = search.correction(number).size
        rare = rarity(self.found, self.frequent, search.key(number), size, units[0] & CAPITAL != 0)
        return search.correction(number).cost + rare


@inline
@noexcept
def _may_be_misspelt(units: Array, start: Size, end: Size) -> bool:
    return (end - start >= SHORTEST) & (units[start] & RUSSIAN != 0)
