"""Asking the dictionary whether a hit is really another word. In doubt, it is a hit."""

from __future__ import annotations

from typing import final

import cython

from morph.grammar.parts_of_speech import EVERY_WORD
from morph.grammar.traits import ADJS, NOUN, NUMR, POS, PRONOMINAL, is_function_word
from morph.lexicon.readings import Readings, spell_lemma, variants_of
from morph.lexicon.sections import Tables
from morph.matcher.joints import is_a_stop
from morph.matcher.records import Slot, SlotLexeme
from morph.native.markers import cfunc, native, noexcept, nogil
from morph.native.primitives import Size, after, u32
from morph.native.vector import Vector
from morph.tagger.morphology import Morphology
from morph.tagger.single_words import LOWER, OPENING, analyse
from morph.tagger.surroundings import read_around, segment_around
from morph.tagger.text_analyzer import TextAnalyzer, text_analyzers
from morph.tagger.token_pass import TOKENS
from morph.text.folded import Folded
from morph.text.letters import CAPITAL, DIGIT, LETTER, WORD, unit_of
from morph.text.words import joins
from morph.trie.nodes import Trie

# Shares of a form's readings.
NEARLY_ALWAYS = 0.95
BEYOND_DOUBT = 0.98
CLEARLY_NOT = 0.4
LOWERED = 0.9
UNHEARD_OF = 0.1
FAR_FETCHED = 0.02
CLEARLY_NOT_AS_WRITTEN = 0.25
REACH = 8  # words to each side of a hit that the tagger reads


@final
@native
class Judge:
    tables: Tables
    found: Readings
    lemma: Vector
    frequent: Trie
    spares_frequent: bool  # not for a file of version 1, whose forms take any word
    morphology: Morphology
    tagger: TextAnalyzer  # borrowed for one call at the first doubt, since matchers may be many

    def __init__(self, morphology: Morphology) -> None:
        self.morphology = morphology
        self.frequent = morphology.frequent()
        self.tables = morphology.tables
        self.found = Readings(self.tables)
        self.lemma = Vector()
        self.tagger = None  # type: ignore[assignment]

    @cfunc
    def _borrow_tagger(self) -> None:
        self.tagger = text_analyzers(self.morphology).take(TOKENS, True, EVERY_WORD)

    @cfunc
    def return_tagger(self) -> None:
        if self.tagger is not None:
            text_analyzers(self.morphology).give_back(self.tagger)
            self.tagger = None  # type: ignore[assignment]

    @noexcept
    def cuts_word(self, text: Folded, hyphen: Size) -> bool:
        """Whether a hyphen is inside a dictionary word that is no noun or adjective: кто-то."""
        units = text.units
        if units[hyphen] & LETTER != ord("-") or not joins(units, hyphen):
            return False
        start = end = hyphen
        while (
            hyphen - start < 64 and start and (units[start - 1] & WORD or joins(units, start - 1))
        ):
            start -= 1
        while end - hyphen < 64 and (units[end] & WORD or joins(units, end)):
            end += 1
        for index in range(self.found.look_up(units, start, end)):
            traits = self.found.traits(index)
            if NOUN <= traits & POS <= ADJS and not traits & PRONOMINAL:
                return False
        return self.found.count > 0

    @noexcept
    def is_a_number(self, text: Folded, start: Size, end: Size) -> bool:
        for index in range(self.found.look_up(text.units, start, end)):
            if self.found.traits(index) & POS == NUMR:
                return True
        return text.units[start] & DIGIT != 0

    @nogil
    def is_beyond_doubt(self, text: Folded, start: Size, end: Size, slot: Slot) -> bool:
        """Whether the dictionary has next to no other reading for these letters."""
        if variants_of(text.units, start, end):
            return False
        units = after(text.units, start)
        self.found.look_up(units, 0, end - start)
        self.found.group(units, end - start)
        self.found.share_out()
        return not self.found.count or self._own_share(slot) > BEYOND_DOUBT

    @nogil
    def is_other_word(
        self, text: Folded, start: Size, end: Size, slot: Slot, use_context: bool, as_written: bool
    ) -> bool:
        """Whether a form of the slot's lexemes is some other word here."""
        value = self.tables.words.find(text.units, start, end)
        if not value:
            return False
        units = after(text.units, start)
        # At the start of a sentence, Для is as much a preposition as для.
        analyse(self.found, units, end - start, value, OPENING if units[0] & CAPITAL else LOWER)
        self.found.group(units, end - start)
        self.found.choose()
        function_share = 0.0
        for index in range(self.found.count):
            if is_function_word(self.found.traits(index)) and not self._is_own(index, slot):
                function_share += self.found.shares[index]
        if function_share > NEARLY_ALWAYS and not as_written:
            return True
        alone = self._own_share(slot)
        if (
            alone < FAR_FETCHED
            and not as_written
            and self._takes_frequent_word(text, start, end, slot)
        ):
            return True
        # A guessed term's form has no reading of its own for the neighbours to weigh.
        if not use_context or alone == 0:
            return False
        token = self._read_around(text, start, end)
        if token < 0:
            return False
        self.tagger.context.choose(token)
        share = 0.0
        for index in range(self.tagger.context.ranked.count):
            if _has_lemma(slot, self.tagger.context.candidate(token, index).lemma):
                share += self.tagger.context.ranked.shares[index]
        if as_written:
            return share < CLEARLY_NOT_AS_WRITTEN
        # Being the rarer reading is not enough, unless it is all but unheard of: пахнет духами.
        return share < max(min(CLEARLY_NOT, LOWERED * alone), UNHEARD_OF)

    @nogil
    def _takes_frequent_word(self, text: Folded, start: Size, end: Size, slot: Slot) -> bool:
        """Whether a form of a guessed or rare word is spelt as a frequent one: мужу, высшем."""
        if not self.spares_frequent or looks_like_a_name(text, start):
            return False
        for index in range(self.found.count):
            if self._is_own(index, slot):
                self.lemma.size = 0
                spell_lemma(
                    self.tables,
                    after(text.units, start),
                    end - start,
                    self.found.items[index],
                    self.lemma,
                )
                for place in range(self.lemma.size):
                    self.lemma.data[place] = unit_of(self.lemma.data[place])
                if self.frequent.find(self.lemma.data, 0, self.lemma.size):
                    return False
        return self.frequent.find(text.units, start, end) != 0

    @noexcept
    def _is_own(self, index: Size, slot: Slot) -> bool:
        return _has_lemma(slot, self.found.lemmas[self.found.groups[index]])

    @noexcept
    def _own_share(self, slot: Slot) -> float:
        share = 0.0
        for index in range(self.found.count):
            if self._is_own(index, slot):
                share += self.found.shares[index]
        return share

    @nogil
    def _read_around(self, text: Folded, start: Size, end: Size) -> Size:
        """Have the tagger read a hit's sentence, as far as REACH. Returns the hit's token, or -1
        if it is only a part of one, or has no other word beside it."""
        self._need_tagger()
        return read_around(self.tagger, text, start, end, REACH)

    @nogil
    def _need_tagger(self) -> None:
        if self.tagger is None:
            with cython.gil:
                self._borrow_tagger()

    @nogil
    def ends_sentence(self, text: Folded, start: Size, end: Size) -> bool:
        """Whether a stop among these units ends a sentence, or at least is no part of a token."""
        self._need_tagger()
        segment_around(self.tagger, text, start, end, 3)
        tokens = self.tagger.segmenter.tokens
        for token in range(self.tagger.token_from(start), self.tagger.segmenter.count):
            if tokens[token].start > end:
                break
            is_stop: bool = tokens[token].start < end and is_a_stop(text.units[tokens[token].start])
            if is_stop or tokens[token].opens_sentence:
                return True
        return False


@noexcept
def looks_like_a_name(text: Folded, start: Size) -> bool:
    """Whether a word has a capital that no start of a sentence explains."""
    return start > 1 and text.units[start] & CAPITAL != 0 and text.units[start - 2] & WORD != 0


@noexcept
def _has_lemma(slot: Slot, lemma: u32) -> bool:
    for family in range(slot.count):
        if SlotLexeme.nth(slot.lexemes, family).lemma == lemma:
            return True
    return False
