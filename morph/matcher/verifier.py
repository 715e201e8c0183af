"""Checking a term that the automaton has proposed against the tokens of the text."""

from __future__ import annotations

import cython

if not cython.compiled:
    from morph.dictionary.readings import variants_of
    from morph.dictionary.tables import Tables
    from morph.dictionary.traits import *
    from morph.machine import *
    from morph.matcher.homonyms import Judge
    from morph.matcher.tables import *
    from morph.text.folded import Folded, line_breaks
    from morph.text.letters import *
    from morph.vector import Vector

NOTED = 1 << 12


class Verifier:
    def __init__(self, terms: TermTables, tables: Tables) -> None:
        self.terms = terms
        self.judge = Judge(tables)
        self.bounds = Vector()  # of the text's tokens
        self.entries = Vector()  # and their entries in the vocabulary
        self.beyond_doubt = Vector()  # entries and slots that the judge has cleared for good
        self.beyond_doubt.zeros(2 * NOTED)

    def _is_contiguous(self, text: Folded, first: Size, length: Size) -> Flag:
        """Whether only white space, with no blank line, parts these tokens, and they are whole."""
        units = text.units
        bounds = after(self.bounds.data, 2 * first)
        for token in range(1, length):
            start: Size = bounds[2 * token - 1]
            end: Size = bounds[2 * token]
            for index in range(start, end):
                if not units[index] & SPACE:
                    return False
            if end - start > 1 and line_breaks(units, start, end) > 1:
                return False
        start = bounds[0]
        end = bounds[2 * length - 1]
        if start and units[start - 1] & JOINER and self.judge.cuts_word(text, start - 1):
            return False
        return not (units[end] & JOINER and self.judge.cuts_word(text, end))

    def matches(self, text: Folded, record: Array, first: Size, length: Size) -> Flag:
        bounds = after(self.bounds.data, 2 * first)
        as_written: Flag = True
        for index in range(length):
            word = record[1 + index]
            if word & GLUED and index and bounds[2 * index - 1] != bounds[2 * index]:
                return False
            as_written = as_written and self._is_as_written(text, word, first + index)
        if not (as_written or (record[0] & INFLECTS and self._agrees(text, record, first, length))):
            return False
        if not self._is_contiguous(text, first, length):
            return False
        # The words of a phrase vouch for each other; a word alone may be a homonym.
        return as_written or length > 1 or not self._is_homonym(text, record[2], first)

    def _is_homonym(self, text: Folded, slot: u32, token: Size) -> Flag:
        entry = self.entries.data[token]
        noted = after(self.beyond_doubt.data, 2 * (mix(entry, slot) & (NOTED - 1)))
        if noted[0] == entry and noted[1] == slot:
            return False
        bounds = after(self.bounds.data, 2 * token)
        lexemes = self.terms.slot(slot)
        if self.judge.is_beyond_doubt(text, bounds[0], bounds[1], lexemes):
            noted[0] = entry
            noted[1] = slot
            return False
        return self.judge.is_other_word(text, bounds[0], bounds[1], lexemes, self.terms.context)

    def _written_yo(self, text: Folded, token: Size) -> u32:
        if not text.seen & VARIANT:
            return 0
        bounds = after(self.bounds.data, 2 * token)
        return low32(variants_of(text.units, bounds[0], bounds[1]))

    def _is_as_written(self, text: Folded, word: u32, token: Size) -> Flag:
        if self.entries.data[token] != word >> 5:
            return False
        return not (word & NO_YO and self._written_yo(text, token))

    def _agrees(self, text: Folded, record: Array, first: Size, length: Size) -> Flag:
        shared = ALL_CELLS
        for index in range(length):
            word = record[1 + index]
            slot = record[1 + length + index]
            token = first + index
            if word & UNLINKED:
                shared = ALL_CELLS
            elif word & OWN_GROUP:
                shared = same_cases(shared | (GENITIVE_CELLS if shared & PAUCAL_CELL else 0))
            if (not slot or word & MAY_STAY) and self._is_as_written(text, word, token):
                continue
            entry = self.entries.data[token]
            shared &= self.terms.cells(entry, self.terms.slot(slot), self._written_yo(text, token))
            if not shared:
                return False
        return True
