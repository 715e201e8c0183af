"""Choosing among a word's readings by its neighbours: a linear model over hashed features.

A feature pairs a clue from the context with one aspect of a reading. A choice depends on REACH
words to each side and on nothing else. Features are made of spellings and traits, never of a
dictionary's own numbers, so one set of weights serves every dictionary. Changing a feature means
retraining: see tools/train_context.py.
"""

from __future__ import annotations

import cython

if not cython.compiled:
    from morph.dictionary.analysis import *
    from morph.dictionary.neighbours import *
    from morph.dictionary.plausibility import add_gain, guess_weights
    from morph.dictionary.readings import *
    from morph.dictionary.tables import *
    from morph.dictionary.traits import *
    from morph.machine import *
    from morph.text.letters import *
    from morph.vector import Vector

REACH = 4

# Where each group of features ends. A group pairs its clues with one aspect of the reading.
BY_KIND, BY_INFLECTION, BY_CASE, BY_LEMMA, BY_AGREEMENT, FEATURES = 13, 19, 29, 35, 42, 46


class Context:
    def __init__(self, found: Readings) -> None:
        self.found = found
        self.tables = found.tables
        self.skipped = guess_weights(found.tables)
        self.words = Neighbours(found.tables)
        self.clues = Vector([0] * FEATURES)
        self.features = Vector([0] * FEATURES)

    def start(self, units: Array, bounds: Vector, values: Vector) -> None:
        """Take the words of a text."""
        self.words.start(units, bounds, values)

    def casing(self, word: Size) -> u32:
        return self.words.casing(word)

    def load(self, word: Size) -> None:
        self.words.load(self.found, word)

    def _group(self, word: Size) -> None:
        start: Size = self.words.bounds[2 * word]
        self.found.group(after(self.words.units, start), self.words.bounds[2 * word + 1] - start)

    def prepare(self, word: Size) -> None:
        """Load the word's readings into `found`, and gather what `features_of` needs."""
        self.load(word)
        self._group(word)
        self._gather_clues(word)

    def choose(self, word: Size, lemma_only: Flag) -> Size:
        """The index in `found` of the word's reading; `found.shares` become probabilities.

        With `lemma_only`, a word with one lemma gets any reading of it, with a share of 1.
        """
        self.load(word)
        if self.found.count == 1:
            self.found.groups[0] = 0
            self.found.lemma_count = 1
        else:
            self._group(word)
        if self.found.count == 1 or (lemma_only and self.found.lemma_count == 1):
            for index in range(self.found.count):
                self.found.shares[index] = index == 0
            return 0
        if self.skipped:
            self._gather_clues(word)
            for index in range(self.found.count):
                add_gain(self.found, index, self.features_of(index), FEATURES)
        return self.found.choose()

    def _governor(self, word: Size) -> Array:
        """The nearest word to the left that is no modifier, within the clause."""
        for other in range(word - 1, word - REACH - 1, -1):
            if self.words.gap(other + 1) not in (0, ord('"')):
                break
            sketch = self.words.sketch(other)
            if not (is_modifier(sketch[TOP]) or sketch[TOP] & POS == ADVB):
                return sketch
        return self.words.blank.data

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
        by_spelling: Flag = pos in (PREP, NUMR, NUMB, CONJ, PRCL)
        government = governor[SPELLING] if by_spelling else governor[TOP] & (POS | TRANSITIVE)
        kinds = mix(own[KINDS], 0)
        clues = self.clues.data
        # Paired with the reading's kind.
        clues[0] = own[CASING]
        clues[1] = left_word
        clues[2] = right_word
        clues[3] = mix(left_kind, mix(right_kind, 0))
        clues[4] = two_left
        clues[5] = two_right
        clues[6] = mix(mix(kinds, gap_before), gap_after)
        clues[7] = mix(mix(kinds, left[KINDS]), gap_before != 0)
        clues[8] = mix(mix(kinds, right[KINDS]), gap_after != 0)
        clues[9] = verbs
        clues[10] = own[CASING] | left[CASING] << 4 | right[CASING] << 8
        clues[11] = mix(own[ENDING], own[CASING])
        clues[12] = government
        # With its whole inflection.
        clues[13] = own[CASING] != LOWER
        clues[14] = mix(mix(left[TOP], 0), gap_before != 0)
        clues[15] = mix(mix(right[TOP], 0), gap_after != 0)
        clues[16] = own[ENDING]
        clues[17] = mix(left[ENDING], gap_before != 0)
        clues[18] = mix(right[ENDING], gap_after != 0)
        # With its case and number.
        clues[19] = left_word
        clues[20] = right_word
        clues[21] = government
        clues[22] = left_kind
        clues[23] = right_kind
        clues[24] = mix(left_kind, far_left[TOP] & (POS | CASE | NUMBER))
        clues[25] = mix(verbs, government if pos == PREP else pos)
        clues[26] = mix(governor[SPELLING], own[SPELLING] if pos == PREP else 0)
        clues[27] = mix(government, right[NOUN_CELLS] if own[MODIFIER_CELLS] else 0)
        clues[28] = two_right
        # With its lemma and part of speech.
        clues[29] = own[SPELLING]
        clues[30] = left_word
        clues[31] = right_word
        clues[32] = left_kind
        clues[33] = right_kind
        clues[34] = own[CASING]
        # With how it agrees.
        clues[35] = left_kind
        clues[36] = right_kind
        clues[37] = two_left
        clues[38] = two_right
        clues[39] = mix(gap_before != 0, (gap_after != 0) << 1)
        clues[40] = mix(verbs, pos == PREP)
        clues[41] = mix(mix(left[TOP] & CASE, gap_before), left[TOP] & kind)
        # With where it came from.
        clues[42] = own[CASING]
        clues[43] = mix(own[ENDING], own[CASING] != LOWER)
        clues[44] = mix(government, own[CASING] != LOWER)
        clues[45] = own[CASING] != LOWER
        for index in range(FEATURES):
            clues[index] = mix(mix(low32(index) + 1, 0), clues[index])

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
        self._pair(0, BY_KIND, kind)
        self._pair(BY_KIND, BY_INFLECTION, traits & (POS | INFLECTION | PERSON_NAME))
        self._pair(BY_INFLECTION, BY_CASE, case)
        self._pair(BY_CASE, BY_LEMMA, lemma ^ traits & POS)
        self._pair(35, 36, kind | left << 8)
        self._pair(36, 37, kind | right << 8)
        self._pair(37, 38, nominal | _agreement(traits, cells, self.far_left) << 8)
        self._pair(38, 39, nominal | _agreement(traits, cells, self.far_right) << 8)
        self._pair(39, 40, nominal | left << 8 | right << 16)
        self._pair(40, 41, case | (traits & ANIMATE) | _agreement(traits, cells, self.verb) << 12)
        self._pair(41, BY_AGREEMENT, nominal | left << 8)
        self._pair(BY_AGREEMENT, 43, origin | (traits & POS) << 8)
        self._pair(43, 45, origin)
        self._pair(45, FEATURES, reading.source | doubt << 8)
        return self.features.data

    def _pair(self, first: Size, last: Size, aspect: u32) -> None:
        skipped = self.skipped
        digest = mix(mix(aspect, 1), 0)
        clues = self.clues.data
        features = self.features.data
        for feature in range(first, last):
            features[feature] = skipped + place_among(clues[feature] ^ digest, 3 * skipped)


def _subject_cells(traits: u32) -> u32:
    """For a predicate, the cells of the nominatives that it agrees with. Otherwise 0."""
    if not (traits & POS == VERB or traits & POS == ADJS or traits & POS == PRTS):
        return 0
    gender = (traits & GENDER) >> 10
    one: u32 = 1
    return 8 if traits & NUMBER == PLURAL else one << (gender - 1) if gender else 7


def _agreement(traits: u32, cells: u32, other: Array) -> u32:
    """Bits for the ways in which a reading fits a neighbour."""
    return (
        (cells & other[NOUN_CELLS] != 0)
        | (cells & other[MODIFIER_CELLS] != 0) << 1
        | (same_cases(cells) & other[NOUN_CELLS] != 0) << 2
        | (cells & _subject_cells(other[TOP]) != 0) << 3
        | (not (traits ^ other[TOP]) & (POS | INFLECTION)) << 4
    )
