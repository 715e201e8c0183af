"""Asking the dictionary whether a hit is really another word. In doubt, it is a hit."""

from __future__ import annotations

import cython

if not cython.compiled:
    from morph.dictionary.analysis import *
    from morph.dictionary.context import REACH, Context
    from morph.dictionary.readings import *
    from morph.dictionary.tables import Tables
    from morph.dictionary.traits import *
    from morph.machine import *
    from morph.text.folded import Folded
    from morph.text.letters import *
    from morph.text.words import *
    from morph.vector import Vector

# Shares of a form's readings.
NEARLY_ALWAYS = 0.95
BEYOND_DOUBT = 0.98
CLEARLY_NOT = 0.25
LOWERED = 0.9
UNHEARD_OF = 0.02
NEIGHBOURHOOD = 300  # units to each side in which a hit's neighbours are sought


class Judge:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.found = Readings(tables)
        self.context = Context(self.found)
        self.bounds = Vector()
        self.values = Vector()

    def cuts_word(self, text: Folded, hyphen: Size) -> Flag:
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
        self.found.count = 0
        value = self.tables.words.find(units, start, end)
        for index in range(self.found.load(value, units, start, end, FROM_DICTIONARY, 0)):
            traits = self.found.traits(index)
            if NOUN <= traits & POS <= ADJS and not traits & PRONOMINAL:
                return False
        return self.found.count > 0

    def is_beyond_doubt(self, text: Folded, start: Size, end: Size, slot: Array) -> Flag:
        """Whether the dictionary has next to no other reading for these letters."""
        value = self.tables.words.find(text.units, start, end)
        if variants_of(text.units, start, end):
            return False
        units = after(text.units, start)
        self.found.count = 0
        self.found.load(value, units, 0, end - start, FROM_DICTIONARY, 0)
        self.found.group(units, end - start)
        self.found.share_out()
        return not self.found.count or self._own_share(slot) > BEYOND_DOUBT

    def is_other_word(
        self, text: Folded, start: Size, end: Size, slot: Array, use_context: Flag
    ) -> Flag:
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

    def _is_own(self, index: Size, slot: Array) -> Flag:
        lemma = self.found.lemmas[self.found.groups[index]]
        for family in range(slot[1]):
            if slot[3 + 2 * family] == lemma:
                return True
        return False

    def _own_share(self, slot: Array) -> float:
        share = 0.0
        for index in range(self.found.count):
            if self._is_own(index, slot):
                share += self.found.shares[index]
        return share

    def _neighbours(self, text: Folded, start: Size, end: Size) -> Size:
        """Give the context the words around a hit. Returns the hit's number among them, or -1
        if it is only part of a word."""
        low = max(0, start - NEIGHBOURHOOD)
        split_words(text.units, low, min(text.size, end + NEIGHBOURHOOD), self.bounds)
        count = join_words(text.units, self.bounds)
        bounds = self.bounds.data
        word: Size = 0
        while word < count and bounds[2 * word] < start:
            word += 1
        if word == count or bounds[2 * word] != start or bounds[2 * word + 1] != end:
            return -1
        first = max(0, word - REACH - 1)
        self.bounds.size = 2 * (min(count, word + REACH + 2) - first)
        for index in range(self.bounds.size):
            bounds[index] = bounds[2 * first + index]
        self.tables.words.find_all(text.units, self.bounds, self.values)
        self.context.start(text.units, self.bounds, self.values)
        return word - first
