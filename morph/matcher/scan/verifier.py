"""Checking a term that the automaton has proposed against the tokens of the text."""

from __future__ import annotations

from typing import final

from morph.grammar.traits import ALL_CELLS, GENITIVE_CELLS, PAUCAL_CELL, same_cases
from morph.lexicon.readings import variants_of
from morph.matcher.scan.homonyms import Judge
from morph.matcher.sections import TermRecord, TermTables, TermToken, slots_of
from morph.native.markers import Record, native, noexcept, nogil
from morph.native.primitives import Size, low32, mix, u32
from morph.native.vector import Vector
from morph.tagger.morphology import Morphology
from morph.text.folded import Folded, line_breaks
from morph.text.letters import JOINER, SPACE, VARIANT
from morph.text.words import Bounds

NOTED = 1 << 12


class _Cleared(Record):
    """A token that the judge has found to be a slot's word wherever it stands."""

    entry: u32
    slot: u32


@final
@native
class Verifier:
    terms: TermTables
    judge: Judge
    bounds: Vector  # of the text's tokens
    entries: Vector  # and their entries in the vocabulary
    cleared: Vector  # a hash table of _Cleared

    def __init__(self, terms: TermTables, morphology: Morphology) -> None:
        self.terms = terms
        self.judge = Judge(morphology)
        self.bounds = Vector()
        self.entries = Vector()
        self.cleared = Vector()
        self.cleared.zeros(_Cleared.WIDTH * NOTED)

    @nogil
    def matches(self, text: Folded, record: TermRecord, first: Size, length: Size) -> bool:
        """Whether the `length` tokens from `first` on are this term."""
        bounds = Bounds.nth(self.bounds.data, first)
        as_written: bool = True
        for index in range(length):
            wanted = TermToken.nth(record.rest, index)
            if wanted.is_glued and index and bounds[index - 1].end != bounds[index].start:
                return False
            as_written = as_written and self._is_as_written(text, wanted, first + index)
        if not (as_written or (record.inflects and self._agrees(text, record, first, length))):
            return False
        if not self._is_contiguous(text, bounds, length):
            return False
        # The words of a phrase vouch for each other; a word alone may be a homonym.
        return as_written or length > 1 or not self._is_homonym(text, slots_of(record, 1)[0], first)

    @noexcept
    def _is_contiguous(self, text: Folded, bounds: Bounds, length: Size) -> bool:
        """Whether only white space, with no blank line, parts these tokens, and they are whole."""
        units = text.units
        for token in range(1, length):
            start: Size = bounds[token - 1].end
            end: Size = bounds[token].start
            for index in range(start, end):
                if not units[index] & SPACE:
                    return False
            if end - start > 1 and line_breaks(units, start, end) > 1:
                return False
        start = bounds.start
        end = bounds[length - 1].end
        if start and units[start - 1] & JOINER and self.judge.cuts_word(text, start - 1):
            return False
        return not (units[end] & JOINER and self.judge.cuts_word(text, end))

    @nogil
    def _is_homonym(self, text: Folded, position: u32, token: Size) -> bool:
        entry = self.entries.data[token]
        cleared = _Cleared.nth(self.cleared.data, mix(entry, position) & (NOTED - 1))
        if cleared.entry == entry and cleared.slot == position:
            return False
        bounds = Bounds.nth(self.bounds.data, token)
        slot = self.terms.slot(position)
        if self.judge.is_beyond_doubt(text, bounds.start, bounds.end, slot):
            cleared.entry = entry
            cleared.slot = position
            return False
        return self.judge.is_other_word(text, bounds.start, bounds.end, slot, self.terms.context)

    @noexcept
    def _written_yo(self, text: Folded, token: Size) -> u32:
        if not text.seen & VARIANT:
            return 0
        bounds = Bounds.nth(self.bounds.data, token)
        return low32(variants_of(text.units, bounds.start, bounds.end))

    @noexcept
    def _is_as_written(self, text: Folded, wanted: TermToken, token: Size) -> bool:
        if self.entries.data[token] != wanted.entry:
            return False
        return not (wanted.lacks_yo and self._written_yo(text, token))

    @noexcept
    def _agrees(self, text: Folded, record: TermRecord, first: Size, length: Size) -> bool:
        shared: u32 = ALL_CELLS
        for index in range(length):
            wanted = TermToken.nth(record.rest, index)
            slot = slots_of(record, length)[index]
            token = first + index
            if wanted.is_unlinked:
                shared = ALL_CELLS
            elif wanted.opens_group:
                shared = same_cases(shared | (GENITIVE_CELLS if shared & PAUCAL_CELL else 0))
            if (not slot or wanted.may_stay) and self._is_as_written(text, wanted, token):
                continue
            entry = self.entries.data[token]
            shared &= self.terms.cells(entry, self.terms.slot(slot), self._written_yo(text, token))
            if not shared:
                return False
        return True
