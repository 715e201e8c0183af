"""Checking a term that the automaton has proposed against the tokens of the text."""

from __future__ import annotations

from typing import final

from morph.grammar.traits import (
    ACCUSATIVE_CELLS,
    ALL_CELLS,
    CASE_CELLS,
    GENITIVE_CELLS,
    PAUCAL_CELL,
    same_cases,
)
from morph.lexicon.readings import variants_of
from morph.matcher.joints import (
    has_flag,
    is_in_capitals,
    is_negated,
    joint_fits,
    joint_of,
    quotes_in,
)
from morph.matcher.records import (
    BY_DERIVATION,
    BY_FORM,
    BY_GUESS,
    BY_TYPO,
    DASH_EDGE,
    ENTRY_BITS,
    QUOTE_EDGE,
    TermRecord,
    TermToken,
    edge_of,
    slots_of,
)
from morph.matcher.scan.homonyms import Judge
from morph.matcher.scan.tokens import Tokens
from morph.matcher.sections import TermTables
from morph.native.markers import Record, cfunc, native, noexcept, nogil
from morph.native.primitives import Size, low32, mix, u32
from morph.native.vector import Vector
from morph.tagger.morphology import Morphology
from morph.text.folded import Folded
from morph.text.letters import CAPITAL, JOINER, MARK, VARIANT

_MOST_NOTED = 1 << 14
NO_HIT = -1


class _Cleared(Record):
    """A token that the judge has found to be a slot's word wherever it stands."""

    entry: u32
    slot: u32


@final
@native
class Verifier:
    terms: TermTables
    judge: Judge
    tokens: Tokens
    cleared: Vector  # a hash table of _Cleared
    noted: Size  # its slots
    how: u32  # the last hit was found

    def __init__(self, morphology: Morphology) -> None:
        self.judge = Judge(morphology)
        self.tokens = Tokens()
        self.cleared = Vector()
        self.how = BY_FORM

    @cfunc
    def use(self, terms: TermTables) -> None:
        self.terms = terms
        self.judge.spares_frequent = not terms.is_first_version
        self.tokens.use(terms, self.judge.morphology)
        self.noted = 1
        while self.noted < min(terms.entries_size, _MOST_NOTED):
            self.noted *= 2
        self.cleared.zeros(_Cleared.WIDTH * self.noted)

    @nogil
    def end_of_hit(self, text: Folded, record: TermRecord, first: Size, length: Size) -> Size:
        """Where the hit ends, if the `length` tokens from `first` on are this term; or NO_HIT."""
        as_written = self._are_as_written(text, record, first, 0, length)
        if not (as_written or (record.inflects and self._agrees(text, record, first, length))):
            return NO_HIT
        start = self.tokens.start(first)
        end = self.tokens.end(first + length - 1)
        has_marks: bool = False
        for token in range(first + 1, first + length):
            joint = self.tokens.end(token - 1)
            if not self._joins(text, joint, self.tokens.start(token), record, token - first):
                return NO_HIT
            has_marks |= self.tokens.start(token) > joint + 1 or text.units[joint] & MARK != 0
        self.how = BY_FORM
        if (
            self.terms.has_typos
            or self.terms.has_derived
            or (self.terms.has_guesses and not as_written)
        ):
            for index in range(length):
                slot: u32 = slots_of(record, length)[index] if record.inflects else 0
                self.note_how(text, TermToken.nth(record.rest, index), slot, first + index)
        # The words of a phrase vouch for each other; a word alone may be a homonym.
        is_judged: bool = not as_written or (record.is_judged != 0 and self.terms.context)
        is_judged &= length == 1 and record.inflects != 0 and self.how != BY_TYPO
        if is_judged and self._is_homonym(text, slots_of(record, 1)[0], first, as_written):
            return NO_HIT
        return self.closed(text, record, start, end, has_marks)

    @noexcept
    def closed(
        self, text: Folded, record: TermRecord, start: Size, end: Size, has_marks: bool
    ) -> Size:
        """The last checks of any hit. Returns its end, with a closing quote or dash; or NO_HIT."""
        units = text.units
        if self.how == BY_TYPO and not record.takes_typos:
            return NO_HIT
        if start and units[start - 1] & JOINER and self.judge.cuts_word(text, start - 1):
            return NO_HIT
        if units[end] & JOINER and self.judge.cuts_word(text, end):
            return NO_HIT
        if self.terms.is_first_version or not (has_marks or record.has_edge_rules):
            return end
        facts = self.terms.facts_of(record)
        quotes: Size = quotes_in(units, start, end)
        if quotes and not (facts.has_quotes or has_flag(units, start, end, CAPITAL)):
            return NO_HIT  # only a name may be in quotes that its term lacks
        if (
            facts.is_in_capitals
            and self.how != BY_DERIVATION
            and not is_in_capitals(units, start, end)
        ):
            return NO_HIT
        if facts.closes_with == DASH_EDGE:
            return end + 1 if edge_of(units[end]) == DASH_EDGE else NO_HIT
        quotes += (
            start > 0 and facts.opens_with == QUOTE_EDGE and edge_of(units[start - 1]) == QUOTE_EDGE
        )
        is_open: bool = quotes & 1 != 0 or (facts.closes_with == QUOTE_EDGE and quotes > 0)
        return end + 1 if is_open and edge_of(units[end]) == QUOTE_EDGE else end

    @noexcept
    def _joins(self, text: Folded, start: Size, end: Size, record: TermRecord, index: Size) -> bool:
        token = TermToken.nth(record.rest, index)
        if not self.terms.is_first_version:
            return joint_fits(text.units, start, end, token)
        joint = joint_of(text.units, start, end, 0)
        is_white: bool = joint.spaces == end - start and not joint.has_blank_line
        return is_white and not (token.is_glued and joint.spaces)

    @nogil
    def _is_homonym(self, text: Folded, position: u32, token: Size, as_written: bool) -> bool:
        entry = self.tokens.entries.data[token]
        cleared = _Cleared.nth(self.cleared.data, mix(entry, position) & (self.noted - 1))
        if cleared.entry == entry and cleared.slot == position:
            return False
        start = self.tokens.start(token)
        end = self.tokens.end(token)
        slot = self.terms.slot(position)
        if self.judge.is_beyond_doubt(text, start, end, slot):
            cleared.entry = entry
            cleared.slot = position
            return False
        return self.judge.is_other_word(text, start, end, slot, self.terms.context, as_written)

    @noexcept
    def note_how(self, text: Folded, wanted: TermToken, slot: u32, token: Size) -> None:
        entry = self.tokens.entries.data[token]
        self.note_how_at(
            text, wanted, slot, entry, self.tokens.start(token), self.tokens.end(token)
        )

    @noexcept
    def note_how_at(
        self, text: Folded, wanted: TermToken, slot: u32, entry: u32, start: Size, end: Size
    ) -> None:
        """Raise `how` to the way in which a word fills its place."""
        how = self.terms.how(entry, self.terms.slot(slot)) if slot else BY_FORM
        if self.terms.has_typos and not self.terms.vocabulary.find(text.units, start, end):
            how = BY_TYPO
        if how != BY_GUESS or entry != wanted.entry:
            self.how = max(self.how, how)

    @noexcept
    def is_as_written(
        self, text: Folded, wanted: TermToken, entry: u32, start: Size, end: Size
    ) -> bool:
        top: u32 = wanted.after_dash if self.terms.is_first_version else 0
        if entry != wanted.entry | top << ENTRY_BITS:
            return False
        return not (wanted.lacks_yo and _written_yo(text, start, end))

    @noexcept
    def cells(self, text: Folded, slot: u32, entry: u32, start: Size, end: Size) -> u32:
        """Those in which a word fills a slot."""
        return self.terms.cells(entry, self.terms.slot(slot), _written_yo(text, start, end))

    @noexcept
    def _are_as_written(
        self, text: Folded, record: TermRecord, first: Size, start: Size, end: Size
    ) -> bool:
        """Of the term's tokens `start:end`."""
        for index in range(start, end):
            token = first + index
            entry = self.tokens.entries.data[token]
            wanted = TermToken.nth(record.rest, index)
            if not self.is_as_written(
                text, wanted, entry, self.tokens.start(token), self.tokens.end(token)
            ):
                return False
        return True

    @noexcept
    def _end_of_staying(self, record: TermRecord, index: Size, length: Size) -> Size:
        """A name that may stay as written does so whole: в городе Нижний Новгород."""
        end = index + 1
        while end < length and not self.terms.is_first_version:
            token = TermToken.nth(record.rest, end)
            if token.opens_group or not token.may_stay:
                break
            end += 1
        return end

    @noexcept
    def _agrees(self, text: Folded, record: TermRecord, first: Size, length: Size) -> bool:
        shared: u32 = ALL_CELLS
        dependent: u32 = ALL_CELLS
        stays_to: Size = 0
        agrees_to: Size = 0
        needs_negation: bool = False
        is_verbal_noun: bool = False
        for index in range(length):
            wanted = TermToken.nth(record.rest, index)
            position = slots_of(record, length)[index]
            slot = self.terms.slot(position)
            token = first + index
            if slot.is_dependent:
                dependent = ALL_CELLS if wanted.opens_group else dependent
            elif wanted.is_unlinked:
                shared = ALL_CELLS
            elif wanted.opens_group:
                shared = same_cases(shared | (GENITIVE_CELLS if shared & PAUCAL_CELL else 0))
            if wanted.may_stay and index >= max(stays_to, agrees_to):
                end = self._end_of_staying(record, index, length)
                if self._are_as_written(text, record, first, index, end):
                    stays_to = end
                else:
                    agrees_to = end
            if index < stays_to:
                continue
            if not position:
                if not self._are_as_written(text, record, first, index, index + 1):
                    return False
                continue
            entry = self.tokens.entries.data[token]
            cells = self.cells(
                text, position, entry, self.tokens.start(token), self.tokens.end(token)
            )
            if slot.is_dependent:
                dependent &= cells
                if slot.is_object:
                    needs_negation = not dependent & ACCUSATIVE_CELLS
            else:
                shared &= cells
                is_verbal_noun |= self.is_verbal_noun(entry, position, cells)
            if not (shared and dependent):
                return False
        if needs_negation and not is_verbal_noun:
            return is_negated(
                text.units, self.tokens.start(first), self.tokens.end(first + length - 1)
            )
        return True

    @noexcept
    def is_verbal_noun(self, entry: u32, slot: u32, cells: u32) -> bool:
        """Its object is in the genitive: расторжение договора."""
        is_declined: bool = self.terms.has_derived and cells & CASE_CELLS != 0
        return is_declined and self.terms.how(entry, self.terms.slot(slot)) == BY_DERIVATION


@noexcept
def _written_yo(text: Folded, start: Size, end: Size) -> u32:
    return low32(variants_of(text.units, start, end)) if text.seen & VARIANT else 0
