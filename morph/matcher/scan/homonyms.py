"""Asking the dictionary whether a hit is really another word. In doubt, it is a hit."""

from __future__ import annotations

from typing import final

from morph.grammar.traits import ADJS, NOUN, POS, PRONOMINAL, is_function_word
from morph.lexicon.readings import Readings, variants_of
from morph.lexicon.sections import Tables
from morph.matcher.sections import Slot, SlotLexeme
from morph.native.markers import native, noexcept, nogil
from morph.native.primitives import Size, after
from morph.native.vector import Vector
from morph.tagger.context import REACH, Context
from morph.tagger.single_words import LOWER, OPENING, analyse
from morph.text.folded import Folded
from morph.text.letters import CAPITAL, LETTER, WORD
from morph.text.words import Bounds, bounds_in, count_bounds, join_words, joins, split_words

# Shares of a form's readings.
NEARLY_ALWAYS = 0.95
BEYOND_DOUBT = 0.98
CLEARLY_NOT = 0.25
LOWERED = 0.9
UNHEARD_OF = 0.02
NEIGHBOURHOOD = 300  # units to each side in which a hit's neighbours are sought


@final
@native
class Judge:
    tables: Tables
    found: Readings
    context: Context
    bounds: Vector
    values: Vector

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.found = Readings(tables)
        self.context = Context(self.found)
        self.bounds = Vector()
        self.values = Vector()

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
        self, text: Folded, start: Size, end: Size, slot: Slot, use_context: bool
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
        if function_share > NEARLY_ALWAYS:
            return True
        # A guessed term's form has no reading of its own for the neighbours to weigh.
        alone = self._own_share(slot)
        if not use_context or alone == 0:
            return False
        word = self._neighbours(text, start, end)
        if word < 0 or self.values.size == 1:
            return False
        self.context.choose(word, False)
        # Being the rarer reading is not enough, unless it is all but unheard of: пахнет духами.
        return self._own_share(slot) < max(min(CLEARLY_NOT, LOWERED * alone), UNHEARD_OF)

    @noexcept
    def _is_own(self, index: Size, slot: Slot) -> bool:
        lemma = self.found.lemmas[self.found.groups[index]]
        for family in range(slot.count):
            if SlotLexeme.nth(slot.lexemes, family).lemma == lemma:
                return True
        return False

    @noexcept
    def _own_share(self, slot: Slot) -> float:
        share = 0.0
        for index in range(self.found.count):
            if self._is_own(index, slot):
                share += self.found.shares[index]
        return share

    @nogil
    def _neighbours(self, text: Folded, start: Size, end: Size) -> Size:
        """Give the context the words around a hit. Returns the hit's number among them, or -1
        if it is only part of a word."""
        low = max(0, start - NEIGHBOURHOOD)
        split_words(text.units, low, min(text.size, end + NEIGHBOURHOOD), self.bounds)
        count = join_words(text.units, self.bounds)
        bounds = bounds_in(self.bounds)
        word: Size = 0
        while word < count and bounds[word].start < start:
            word += 1
        if word == count or bounds[word].start != start or bounds[word].end != end:
            return -1
        first = max(0, word - REACH - 1)
        self.bounds.size = Bounds.WIDTH * (min(count, word + REACH + 2) - first)
        for index in range(count_bounds(self.bounds)):
            bounds[index] = bounds[first + index]
        self.tables.words.find_all(text.units, self.bounds, self.values)
        self.context.start(text.units, self.bounds, self.values)
        return word - first
