"""Choosing among a word's readings by its neighbours: a linear model over hashed features.

A feature pairs a clue from the context with one aspect of a reading. Neighbours are seen only
through sketches that need no context themselves, so a choice depends on REACH words to each
side and on nothing else. Features are made of spellings and traits, never of a dictionary's
own numbers, so one set of weights serves every dictionary. Changing them means retraining.
"""

from __future__ import annotations

import cython

if not cython.compiled:
    from morph.dictionary.analysis import *
    from morph.dictionary.readings import *
    from morph.dictionary.tables import *
    from morph.dictionary.traits import *
    from morph.machine import *
    from morph.text.folded import line_breaks
    from morph.text.letters import *
    from morph.vector import Vector

REACH = 4
FEATURES = 38

# The words of a sketch.
SPELLING, TOP, KINDS, NOUN_CELLS, MODIFIER_CELLS, GAP, CASING, SKETCH = range(8)
BOUNDARY = 1  # as a gap: a sentence ends here. Otherwise 0, or the gap's first mark


class Context:
    def __init__(self, found: Readings) -> None:
        self.found = found
        self.tables = found.tables
        self.sketches = Vector()
        self.clues = Vector([0] * FEATURES)
        self.features = Vector([0] * FEATURES)
        self.blank = Vector([0] * SKETCH)

    def start(self, units: Array, bounds: Vector, values: Vector) -> None:
        """Take the words of a text. They must then be asked about in ascending order."""
        self.units = units
        self.bounds = bounds.data
        self.values = values.data
        self.count = bounds.size >> 1
        self.sketched_to = 0
        self.sketches.resize(16 * SKETCH)  # a ring, indexed by the word's number

    def _gap(self, word: Size) -> u32:
        """What stands before a word."""
        if word == 0 or word >= self.count:
            return BOUNDARY
        units = self.units
        start: Size = self.bounds[2 * word - 1]
        end: Size = self.bounds[2 * word]
        if end == start + 1 and units[start] & (SPACE | BREAK) == SPACE:
            return 0
        first: u32 = 0
        closing: Flag = False
        for index in range(start, end):
            if units[index] & MARK:
                mark = units[index] & LETTER
                closing = closing or mark in (ord("."), ord("!"), ord("?"), ord("…"))
                if mark in (ord("–"), ord("—")):
                    mark = ord("-")
                elif mark in (ord("«"), ord("»"), ord("“"), ord("”"), ord("„"), ord("`"), ord("'")):
                    mark = ord('"')
                first = first or mark
        breaks = line_breaks(units, start, end)
        abbreviated: Flag = first == ord(".") and start - self.bounds[2 * word - 2] == 1
        if breaks > 1 or (units[end] & CAPITAL and (breaks or (closing and not abbreviated))):
            return BOUNDARY
        return first

    def casing(self, word: Size) -> u32:
        start: Size = self.bounds[2 * word]
        end: Size = self.bounds[2 * word + 1]
        casing = casing_of(after(self.units, start), end - start)
        if casing == INITIAL:
            point: Size = end + (self.units[end] & SPACE != 0)
            if self.units[point] & LETTER != ord("."):
                return OPENING
        if casing == CAPITALISED:
            gap = self._gap(word)
            if gap == BOUNDARY:
                return OPENING
            return MID_SENTENCE if gap in (0, ord(","), ord("."), ord("(")) else CAPITALISED
        return casing

    def load(self, word: Size) -> None:
        start: Size = self.bounds[2 * word]
        size: Size = self.bounds[2 * word + 1] - start
        value = self.values[word]
        analyse(self.found, after(self.units, start), size, value, self.casing(word))

    def _sketch(self, word: Size) -> None:
        sketch = after(self.sketches.data, (word & 15) * SKETCH)
        self.load(word)
        best = self.found.cheapest()
        end: Size = self.bounds[2 * word + 1]
        spelling: u32 = 1
        if self.found.traits(best) & POS == NUMB:  # only the last digit matters to a noun
            digit = self.units[end - 1] & LETTER
            spelling = 2 if digit == ord("1") else 3 if ord("2") <= digit <= ord("4") else 4
        else:
            for index in range(self.bounds[2 * word], end):
                spelling = mix(spelling, self.units[index] & LETTER)
        sketch[SPELLING] = spelling
        sketch[TOP] = self.found.traits(best) & (
            POS | INFLECTION | PROPER | PRONOMINAL | TRANSITIVE
        )
        sketch[KINDS] = sketch[NOUN_CELLS] = sketch[MODIFIER_CELLS] = 0
        one: u32 = 1
        for index in range(self.found.count):
            extra = self.found.costs[index] - self.found.costs[best]
            traits = self.found.traits(index)
            if extra <= 3 * NAT:
                sketch[KINDS] |= one << (traits & POS)
            if extra <= 6 * NAT and (is_modifier(traits) or is_nominal(traits)):
                cells = self.tables.cells(self.found.items[index].form)
                sketch[MODIFIER_CELLS if is_modifier(traits) else NOUN_CELLS] |= cells
        sketch[GAP] = self._gap(word)
        sketch[CASING] = self.casing(word)

    def _neighbour(self, word: Size, distance: Size) -> Array:
        """The sketch of a word in the same sentence, or a blank one."""
        other = word + distance
        if not 0 <= other < self.count:
            return self.blank.data
        for between in range(min(word, other) + 1, max(word, other) + 1):
            if self.sketches.data[(between & 15) * SKETCH + GAP] == BOUNDARY:
                return self.blank.data
        return after(self.sketches.data, (other & 15) * SKETCH)

    def prepare(self, word: Size) -> None:
        """Load the word's readings into `found`, and gather what `features_of` needs."""
        for other in range(max(self.sketched_to, word - REACH), min(word + REACH + 1, self.count)):
            self._sketch(other)
        self.sketched_to = word + REACH + 1
        self.load(word)
        start: Size = self.bounds[2 * word]
        self.found.group(after(self.units, start), self.bounds[2 * word + 1] - start)
        self.least_cost = self.found.costs[self.found.cheapest()]
        self._gather_clues(word)

    def choose(self, word: Size, lemma_only: Flag) -> Size:
        """The index in `found` of the word's reading. With `lemma_only`, any of its lemma."""
        self.load(word)
        start: Size = self.bounds[2 * word]
        self.found.group(after(self.units, start), self.bounds[2 * word + 1] - start)
        if self.found.count == 1 or (lemma_only and self.found.lemma_count == 1):
            self.found.shares[0] = 1.0
            return 0
        if self.tables.weight_mask:
            self.prepare(word)
            costs = self.found.costs
            for index in range(self.found.count):
                features = self.features_of(word, index)
                gain: Size = 0
                for feature in range(FEATURES):
                    place = features[feature] & self.tables.weight_mask
                    gain += signed_byte_at(self.tables.weights, place)
                costs[index] += 128 * FEATURES - gain  # the constant keeps it positive
        return self.found.choose()

    def _governor(self, word: Size) -> u32:
        """The nearest word to the left that is no modifier, within the clause."""
        for distance in range(1, REACH + 1):
            other = self._neighbour(word, -distance)
            if self._neighbour(word, 1 - distance)[GAP] not in (0, ord('"')):
                break
            pos = other[TOP] & POS
            if pos in (PREP, NUMR, NUMB):
                return other[SPELLING]
            if not (is_modifier(other[TOP]) or pos == ADVB):
                return other[TOP] & (POS | TRANSITIVE)
        return 0

    def _verbs_near(self, word: Size) -> u32:
        """Whether the clause has a finite verb to the left (1) and to the right (2)."""
        verbs: u32 = 0
        for side in range(2):
            for distance in range(1, REACH + 1):
                if self._neighbour(word, distance if side else 1 - distance)[GAP]:
                    break
                if self._neighbour(word, distance if side else -distance)[TOP] & POS == VERB:
                    verbs |= 1 + side
        return verbs

    def _gather_clues(self, word: Size) -> None:
        own = self._neighbour(word, 0)
        left = self._neighbour(word, -1)
        right = self._neighbour(word, 1)
        far_left = self._neighbour(word, -2)
        far_right = self._neighbour(word, 2)
        kind = POS | PROPER | PRONOMINAL
        gap_before = own[GAP]
        gap_after = right[GAP] if right[SPELLING] else BOUNDARY
        left_word = mix(left[SPELLING], gap_before)
        right_word = mix(right[SPELLING], gap_after)
        left_kind = mix(left[TOP] & kind, gap_before)
        right_kind = mix(right[TOP] & kind, gap_after)
        governor = self._governor(word)
        end: Size = self.bounds[2 * word + 1]
        ending: u32 = 0
        for index in range(max(self.bounds[2 * word], end - 2), end):
            ending = mix(ending, self.units[index] & LETTER)
        clues = self.clues.data
        # Paired with the reading's kind.
        clues[0] = own[CASING]
        clues[1] = left_word
        clues[2] = right_word
        clues[3] = mix(left_kind, right_kind)
        clues[4] = mix(left_kind, far_left[TOP] & POS)
        clues[5] = mix(right_kind, far_right[TOP] & POS)
        clues[6] = mix(mix(gap_before, gap_after), own[KINDS])
        clues[7] = mix(mix(left[KINDS], gap_before != 0), own[KINDS])
        clues[8] = mix(mix(right[KINDS], gap_after != 0), own[KINDS])
        clues[9] = mix(self._verbs_near(word), own[KINDS])
        clues[10] = mix(own[CASING], left[CASING] | right[CASING] << 4)
        clues[11] = mix(ending, own[CASING])
        # With its whole inflection.
        clues[12] = own[CASING] != LOWER
        clues[13] = mix(left[TOP], gap_before != 0)
        clues[14] = mix(right[TOP], gap_after != 0)
        clues[15] = own[SPELLING]
        clues[16] = ending
        # With its case and number.
        clues[17] = left_word
        clues[18] = right_word
        clues[19] = governor
        clues[20] = left_kind
        clues[21] = right_kind
        clues[22] = mix(mix(left[TOP] & POS, gap_before), far_left[TOP] & (POS | CASE | NUMBER))
        clues[23] = self._verbs_near(word)
        # With its lemma.
        clues[24] = own[SPELLING]
        clues[25] = left_word
        clues[26] = right_word
        clues[27] = left_kind
        clues[28] = right_kind
        clues[29] = own[CASING]
        # With how it agrees.
        clues[30] = left_kind
        clues[31] = right_kind
        clues[32] = mix(left_kind, far_left[TOP] & POS)
        clues[33] = mix(right_kind, far_right[TOP] & POS)
        clues[34] = mix(left_kind, right_kind)
        # With where it came from.
        clues[35] = own[CASING]
        clues[36] = mix(ending, own[CASING] != LOWER)
        clues[37] = 0
        for index in range(FEATURES):
            clues[index] = mix(mix(index + 1, 0), clues[index])

    def features_of(self, word: Size, index: Size) -> Array:
        """After `prepare`: the FEATURES hashes of one reading."""
        reading = self.found.items[index]
        traits = self.tables.traits(reading.form)
        cells = self.tables.cells(reading.form)
        kind = traits & (POS | PROPER | PRONOMINAL | ABBREVIATION)
        nominal = ADJF if is_modifier(traits) else traits & POS
        left = _agreement(traits, cells, self._neighbour(word, -1))
        right = _agreement(traits, cells, self._neighbour(word, 1))
        origin: u32 = (
            reading.source
            | (reading.start > 0) << 2
            | (reading.second > 0) << 3
            | (self.tables.headword(reading.form) == reading.form) << 4
            | (traits & PROPER != 0) << 5
            | (traits & FIXED != 0) << 6
            | (traits & MARKED != 0) << 7
        )
        clues = self.clues.data
        features = self.features.data
        for feature in range(12):
            features[feature] = mix(clues[feature], kind)
        for feature in range(12, 17):
            features[feature] = mix(clues[feature], traits & (POS | INFLECTION | PERSON_NAME))
        for feature in range(17, 24):
            features[feature] = mix(clues[feature], nominal | traits & (CASE | NUMBER | RARE_CASE))
        for feature in range(24, 30):
            features[feature] = mix(clues[feature], self.found.lemmas[self.found.groups[index]])
        far_left = _agreement(traits, cells, self._neighbour(word, -2))
        far_right = _agreement(traits, cells, self._neighbour(word, 2))
        features[30] = mix(clues[30], kind | left << 8)
        features[31] = mix(clues[31], kind | right << 8)
        features[32] = mix(clues[32], nominal | far_left << 8)
        features[33] = mix(clues[33], nominal | far_right << 8)
        features[34] = mix(clues[34], nominal | left << 8 | right << 16)
        features[35] = mix(clues[35], origin | (traits & POS) << 8)
        features[36] = mix(clues[36], origin)
        doubt = min(self.found.costs[index] - self.least_cost, 12 * NAT) >> 5
        features[37] = mix(clues[37], reading.source | doubt << 8)
        return features


def _agreement(traits: u32, cells: u32, other: Array) -> u32:
    """Bits for the ways in which a reading fits a neighbour."""
    cells &= CASE_CELLS
    if traits & POS == VERB or traits & POS == ADJS or traits & POS == PRTS:
        gender = (traits & GENDER) >> 10
        one: u32 = 1
        cells = 8 if traits & NUMBER == PLURAL else one << (gender - 1) if gender else 7
    predicate: Flag = (
        other[TOP] & POS == VERB or other[TOP] & POS == ADJS or other[TOP] & POS == PRTS
    )
    compared = NUMBER | (GENDER if other[TOP] & GENDER else 0)
    return (
        (cells & other[NOUN_CELLS] != 0)
        | (cells & other[MODIFIER_CELLS] != 0) << 1
        | (same_cases(cells) & other[NOUN_CELLS] != 0) << 2
        | (predicate and cells & NOMINATIVE_CELLS != 0 and not (traits ^ other[TOP]) & compared)
        << 3
        | (not (traits ^ other[TOP]) & (POS | INFLECTION)) << 4
    )
