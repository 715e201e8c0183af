"""The readings of a token that context may choose from."""

from __future__ import annotations

from typing import Annotated, final

from morph.grammar.parts_of_speech import NO_WORD, U_PROPN, U_SYM, U_X, possible_parts
from morph.lexicon.readings import MOST, NAT, Readings
from morph.lexicon.sections import Tables
from morph.native.markers import native, noexcept, nogil
from morph.native.primitives import Array, Size, after, u32
from morph.segments.row import breaks_before, mark_of
from morph.segments.sentences import Segmenter
from morph.segments.tokens import ADDRESS, HANDLE, HASHTAG, PUNCTUATION, SMILEY, is_terminal
from morph.tagger.single_words import (
    CAPITALISED,
    INITIAL,
    LOWER,
    MID_SENTENCE,
    OPENING,
    casing_of,
)
from morph.tagger.token_reader import POINT_FOLLOWS, TokenReader
from morph.text.letters import CAPITAL, LETTER, RUSSIAN

HOPELESS = 6 * NAT  # a lemma that starts so far behind is never chosen
MOST_CANDIDATES = 32


@noexcept
def manner_of(segmenter: Segmenter, token: Size) -> u32:
    """How a token is written, for its place."""
    start: Size = segmenter.tokens[token].start
    size: Size = segmenter.tokens[token].end - start
    units = after(segmenter.units, start)
    is_abbreviated: bool = segmenter.tokens[token].is_abbreviated != 0
    point: u32 = POINT_FOLLOWS if is_abbreviated and units[size - 1] & LETTER != ord(".") else 0
    if not (size and units[0] & CAPITAL):
        return LOWER | point
    if is_abbreviated and size == 2 - (point != 0) and not segmenter.tokens[token].sense:
        return INITIAL if units[0] & RUSSIAN else CAPITALISED
    casing = casing_of(units, size)
    if casing == INITIAL:
        return OPENING | point
    if casing != CAPITALISED:
        return casing | point
    if segmenter.tokens[token].opens_sentence or breaks_before(segmenter, token):
        return OPENING | point
    mark = mark_of(segmenter, token - 1)
    if is_terminal(mark) and not (token > 1 and segmenter.tokens[token - 2].is_abbreviated):
        return OPENING | point
    is_inside: bool = segmenter.tokens[token - 1].kind <= HANDLE or mark in (0x2C, 0x2E, 0x28)
    return (MID_SENTENCE if is_inside else CAPITALISED) | point


@noexcept
def allowed_parts(traits: u32, kind: u32) -> u32:
    """The parts of speech that a reading of a token of this kind may be given."""
    if kind >= PUNCTUATION:
        return U_SYM if kind == SMILEY else NO_WORD
    if kind in (ADDRESS, HANDLE, HASHTAG):
        return U_X | U_PROPN if kind == HANDLE else U_X
    return possible_parts(traits)


@final
@native
class Candidates:
    """`kept` has the readings that stand a chance, likeliest first and grouped by lemma."""

    found: Readings  # all of them
    word: TokenReader
    kept: Readings
    places: Annotated[Array, MOST]  # the index of each among all the token's readings
    least_costs: Annotated[Array, MOST]  # of each lemma

    def __init__(self, tables: Tables) -> None:
        self.found = Readings(tables)
        self.word = TokenReader(self.found)
        self.kept = Readings(tables)

    @nogil
    def read(self, token: Array, size: Size, manner: u32, sense: u32) -> None:
        self.word.read(token, size, manner)
        self.found.group(self.word.units, self.word.size)
        costs: Array = self.found.costs
        lemma: Size
        for lemma in range(self.found.lemma_count):
            if self.found.lemmas[lemma] == sense:
                for index in range(self.found.count):
                    if self.found.groups[index] != lemma:
                        costs[index] += 4 * HOPELESS
            self.least_costs[lemma] = 0xFFFFFFFF
        for index in range(self.found.count):
            group = self.found.groups[index]
            self.least_costs[group] = min(self.least_costs[group], self.found.costs[index])
        count = self._sort(self.found.costs[self.found.cheapest()])
        self.kept.count = 0
        self.kept.lemma_count = 0
        for number in range(count):
            place = self.places[number]
            self.kept.add(
                self.found.items[place], self.found.costs[place] - self.found.costs[self.places[0]]
            )
            self.kept.set_lemma(number, self.found.lemmas[self.found.groups[place]])

    @noexcept
    def _sort(self, least: u32) -> Size:
        count: Size = 0
        for index in range(self.found.count):
            if self.least_costs[self.found.groups[index]] < least + HOPELESS:
                place = count
                while place and self.found.costs[self.places[place - 1]] > self.found.costs[index]:
                    self.places[place] = self.places[place - 1]
                    place -= 1
                self.places[place] = index
                count += 1
        return min(count, MOST_CANDIDATES)
