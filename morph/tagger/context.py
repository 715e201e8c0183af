"""Choosing among a word's readings by its neighbours: a linear model over hashed features.

A feature pairs a clue from the context with one aspect of a reading. A choice depends on REACH
words to each side and on nothing else. Features are made of spellings and traits, never of a
dictionary's own numbers, so one set of weights serves every dictionary. Changing a feature means
retraining: see tools/training/train_context.py.
"""

from __future__ import annotations

from typing import final

from morph.grammar.traits import (
    ABBREVIATION,
    ADJF,
    ADJS,
    ADVB,
    ANIMATE,
    CASE,
    CASE_CELLS,
    CONJ,
    FIXED,
    GENDER,
    INFLECTION,
    INFN,
    MARKED,
    NUMB,
    NUMBER,
    NUMR,
    PERSON,
    PLURAL,
    POS,
    PRCL,
    PREP,
    PRONOMINAL,
    PROPER,
    PRTS,
    RARE_CASE,
    TRANSITIVE,
    VERB,
    is_modifier,
    same_cases,
)
from morph.lexicon.readings import NAT, Readings
from morph.lexicon.sections import Tables
from morph.native.markers import native, noexcept, nogil
from morph.native.primitives import Array, Size, after, low32, mix, place_among, u32
from morph.native.vector import Vector
from morph.tagger.guess_ranking import add_gain, guess_weights
from morph.tagger.neighbours import (
    CASING,
    ENDING,
    GAP,
    KINDS,
    MODIFIER_CELLS,
    NOUN_CELLS,
    SPELLING,
    TOP,
    Neighbours,
)
from morph.tagger.single_words import LOWER

REACH = 4
HOPELESS = 8 * NAT
FEATURES = 34
# The features that tell nothing of the word itself, but only whether a reading fits its place.
OF_PLACE = (*range(6), *range(9, 17), *range(23, 31))


@final
@native
class Context:
    found: Readings
    tables: Tables
    words: Neighbours
    clues: Vector
    features: Vector
    left: Array
    right: Array
    far_left: Array
    far_right: Array
    verb: Array
    least_cost: u32
    skipped: u32

    def __init__(self, found: Readings) -> None:
        self.found = found
        self.tables = found.tables
        self.skipped = guess_weights(found.tables)
        self.words = Neighbours(found.tables)
        self.clues = Vector([0] * FEATURES)
        self.features = Vector([0] * FEATURES)

    @nogil
    def start(self, units: Array, bounds: Vector, values: Vector) -> None:
        """Take the words of a text."""
        self.words.start(units, bounds, values)

    @noexcept
    def casing(self, word: Size) -> u32:
        return self.words.casing(word)

    @noexcept
    def load(self, word: Size) -> None:
        self.words.load(self.found, word)

    @nogil
    def _group(self, word: Size) -> None:
        start: Size = self.words.bounds[2 * word]
        self.found.group(after(self.words.units, start), self.words.bounds[2 * word + 1] - start)

    @nogil
    def prepare(self, word: Size) -> None:
        """Load the word's readings into `found`, and gather what `features_of` needs."""
        self.load(word)
        self._group(word)
        self._gather_clues(word)

    @nogil
    def choose(self, word: Size, lemma_only: bool) -> Size:
        """The index in `found` of the word's reading; `found.shares` become probabilities.

        With `lemma_only`, it may be any reading of the right lemma, and the shares are not set.
        """
        self.load(word)
        best = self.found.cheapest()
        is_settled: bool = self._is_settled(best)
        if lemma_only and is_settled:
            return best
        self._group(word)
        if self.found.count > 1 and self.skipped:
            if lemma_only and self.found.lemma_count == 1:
                return best
            self._gather_clues(word)
            costs = self.found.costs
            for index in range(self.found.count):
                add_gain(self.found, index, self.features_of(index), FEATURES)
                if is_settled and self.found.groups[index] != self.found.groups[best]:
                    costs[index] += 4 * HOPELESS
        return self.found.choose()

    @noexcept
    def _is_settled(self, best: Size) -> bool:
        """Whether every other lemma is plainly too unlikely for any context to save it."""
        for index in range(self.found.count):
            if (
                index != best
                and self.found.costs[index] < self.found.costs[best] + HOPELESS
                and not self.found.plainly_alike(index, best)
            ):
                return False
        return True

    @noexcept
    def _governor(self, word: Size) -> Array:
        """The nearest word to the left that is no modifier, within the clause."""
        for other in range(word - 1, word - REACH - 1, -1):
            if self.words.gap(other + 1) not in (0, ord('"')):
                break
            sketch = self.words.sketch(other)
            if not (is_modifier(sketch[TOP]) or sketch[TOP] & POS == ADVB):
                return sketch
        return self.words.blank.data

    @noexcept
    def _verb(self, word: Size, side: Size) -> Array:
        """The nearest verb on one side, within the clause."""
        other = word
        for _ in range(REACH):
            if self.words.gap(other + (side > 0)):
                break
            other += side
            sketch = self.words.sketch(other)
            if VERB <= sketch[TOP] & POS <= INFN:
                return sketch
        return self.words.blank.data

    @noexcept
    def _gather_clues(self, word: Size) -> None:
        own = self.words.draw(self.found, word)
        left = self.left = self.words.beside(word, -1)
        right = self.right = self.words.beside(word, 1)
        far_left = self.far_left = self.words.beside(word - 1, -1) if left[SPELLING] else left
        far_right = self.far_right = self.words.beside(word + 1, 1) if right[SPELLING] else right
        left_verb = self._verb(word, -1)
        right_verb = self._verb(word, 1)
        self.verb = left_verb if left_verb[SPELLING] else right_verb
        self.least_cost = self.found.costs[self.found.cheapest()]
        kind = POS | PROPER | PRONOMINAL
        gap_before = own[GAP]
        gap_after = right[GAP]
        left_word = mix(left[SPELLING], gap_before)
        right_word = mix(right[SPELLING], gap_after)
        left_kind = mix(mix(left[TOP] & kind, 0), gap_before)
        right_kind = mix(mix(right[TOP] & kind, 0), gap_after)
        two_left = mix(mix(left_kind, far_left[TOP] & POS), left[GAP] != 0)
        two_right = mix(mix(right_kind, far_right[TOP] & POS), far_right[GAP] != 0)
        verbs = mix(left_verb[TOP] & (POS | TRANSITIVE), (right_verb[TOP] & POS) << 8)
        governor = self._governor(word)
        pos = governor[TOP] & POS
        by_spelling: bool = pos in (PREP, NUMR, NUMB, CONJ, PRCL)
        government = governor[SPELLING] if by_spelling else governor[TOP] & (POS | TRANSITIVE)
        kinds = mix(own[KINDS], 0)
        clues = self.clues.data
        # Paired with the reading's kind.
        clues[0] = left_word
        clues[1] = right_word
        clues[2] = two_left
        clues[3] = two_right
        clues[4] = verbs
        clues[5] = government
        clues[6] = own[CASING] | left[CASING] << 4 | right[CASING] << 8
        clues[7] = mix(mix(kinds, left[KINDS]), gap_before != 0)
        clues[8] = mix(mix(kinds, right[KINDS]), gap_after != 0)
        # With its case and number.
        clues[9] = left_word
        clues[10] = government
        clues[11] = mix(left_kind, left[TOP] & (CASE | NUMBER | PERSON))
        clues[12] = right_kind
        clues[13] = mix(left_kind, far_left[TOP] & (POS | CASE | NUMBER))
        clues[14] = mix(verbs, government if pos == PREP else pos)
        clues[15] = mix(left[ENDING], gap_before != 0)
        clues[16] = mix(right[ENDING], gap_after != 0)
        clues[17] = mix(governor[SPELLING], own[SPELLING] if pos == PREP else 0)
        clues[18] = mix(government, right[NOUN_CELLS] if own[MODIFIER_CELLS] else 0)
        # With its lemma and part of speech.
        clues[19] = own[CASING]
        clues[20] = left_word
        clues[21] = left_kind
        clues[22] = right_kind
        # With how it agrees: to the left, to the right, further off, on both sides, with the verb.
        clues[23] = mix(left_kind, left[TOP] & PERSON)
        clues[24] = mix(mix(left[TOP] & (kind | CASE), gap_before != 0), verbs)
        clues[25] = right_kind
        clues[26] = mix(same_cases(right[NOUN_CELLS] | right[MODIFIER_CELLS]), gap_after != 0)
        clues[27] = two_left
        clues[28] = two_right
        clues[29] = mix(gap_before != 0, (gap_after != 0) << 1)
        clues[30] = mix(verbs, pos == PREP)
        # With where it came from, and with how unlikely it is alone.
        clues[31] = own[CASING]
        clues[32] = mix(government, own[CASING] != LOWER)
        clues[33] = own[CASING] != LOWER
        for index in range(FEATURES):
            clues[index] = mix(mix(low32(index) + 1, 0), clues[index])

    @noexcept
    def features_of(self, index: Size) -> Array:
        """After `prepare`: the places of one reading's weights."""
        reading = self.found.items[index]
        traits = self.tables.traits(reading.form)
        cells = _subject_cells(traits) or self.tables.cells(reading.form) & CASE_CELLS
        kind = traits & (POS | PROPER | PRONOMINAL | ABBREVIATION)
        nominal = ADJF if is_modifier(traits) else traits & POS
        case = nominal | traits & (CASE | NUMBER | RARE_CASE)
        lemma = self.found.lemmas[self.found.groups[index]]
        left = _agreement(traits, cells, self.left)
        right = _agreement(traits, cells, self.right)
        origin: u32 = (
            reading.source
            | (reading.start > 0) << 2
            | (reading.second > 0) << 3
            | (self.tables.headword(reading.form) == reading.form) << 4
            | (traits & PROPER != 0) << 5
            | (traits & FIXED != 0) << 6
            | (traits & MARKED != 0) << 7
        )
        doubt = min(self.found.costs[index] - self.least_cost, 12 * NAT) >> 5
        self._pair(0, 9, kind)
        self._pair(9, 19, case)
        self._pair(19, 23, lemma ^ traits & POS)
        self._pair(23, 25, kind | left << 8)
        self._pair(25, 26, kind | right << 8)
        self._pair(26, 27, traits & (POS | TRANSITIVE) | right << 8)
        self._pair(27, 28, nominal | _agreement(traits, cells, self.far_left) << 8)
        self._pair(28, 29, nominal | _agreement(traits, cells, self.far_right) << 8)
        self._pair(29, 30, nominal | left << 8 | right << 16)
        self._pair(30, 31, case | (traits & ANIMATE) | _agreement(traits, cells, self.verb) << 12)
        self._pair(31, 32, origin | (traits & POS) << 8)
        self._pair(32, 33, origin)
        self._pair(33, FEATURES, reading.source | doubt << 8)
        return self.features.data

    @noexcept
    def _pair(self, first: Size, last: Size, aspect: u32) -> None:
        """Set the features `first:last`. The weights of guesses come before them all."""
        skipped = self.skipped
        digest = mix(mix(aspect, 1), 0)
        clues = self.clues.data
        features = self.features.data
        for feature in range(first, last):
            features[feature] = skipped + place_among(clues[feature] ^ digest, 3 * skipped)


@noexcept
def _subject_cells(traits: u32) -> u32:
    """For a predicate, the cells of the nominatives that it agrees with. Otherwise 0."""
    if not (traits & POS == VERB or traits & POS == ADJS or traits & POS == PRTS):
        return 0
    gender = (traits & GENDER) >> 10
    one: u32 = 1
    return 8 if traits & NUMBER == PLURAL else one << (gender - 1) if gender else 7


@noexcept
def _agreement(traits: u32, cells: u32, other: Array) -> u32:
    """Bits for the ways in which a reading fits a neighbour."""
    return (
        (cells & other[NOUN_CELLS] != 0)
        | (cells & other[MODIFIER_CELLS] != 0) << 1
        | (same_cases(cells) & other[NOUN_CELLS] != 0) << 2
        | (cells & _subject_cells(other[TOP]) != 0) << 3
        | (not (traits ^ other[TOP]) & (POS | INFLECTION)) << 4
    )
