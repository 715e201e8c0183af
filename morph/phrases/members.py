"""A word or mark of a phrase, with its likely readings."""

from __future__ import annotations

from typing import final

import cython

from morph.grammar.traits import ABBREVIATION, POS, PROPER
from morph.lexicon.readings import FROM_USER
from morph.native.markers import Visible, cfunc, native
from morph.native.primitives import u32
from morph.phrases.senses import Sense
from morph.tagger.guesser import all_capitals
from morph.tagger.morphology import Morphology
from morph.tagger.word_form import WordForm, forms_of
from morph.text.folded import Folded
from morph.text.letters import CAPITAL, JOINER, RUSSIAN, WORD
from morph.trie.nodes import Trie

LIKELY = 0.02  # as a share of a word's readings


@cython.no_gc
@final
@native
class Member:
    morphology: Morphology
    text: Visible[str]
    spelling: str  # in lower case, without stress marks
    readings: list[WordForm]
    is_word: bool
    is_russian: bool
    is_known: bool
    capitalised: bool
    in_capitals: bool
    is_compound: bool
    lacks_yo: bool  # no likely reading has ё
    top: u32  # the traits of its likeliest reading
    # What it offers to the grammar, without and with its senses as a name. Made on first use.
    senses: list[Sense] | None
    senses_as_name: list[Sense] | None

    def __init__(self, morphology: Morphology, text: str, folded: Folded) -> None:
        folded.read_str(text)
        self.morphology = morphology
        self.text = text
        self.is_word = folded.seen & WORD != 0
        self.is_russian = folded.seen & RUSSIAN != 0
        self.capitalised = folded.units[0] & CAPITAL != 0
        self.in_capitals = all_capitals(folded.units, 0, folded.size)
        self.is_compound = self.is_russian and folded.seen & JOINER != 0
        self.spelling = folded.spell_in_place()
        self.is_known = self.lacks_yo = False
        self.readings = []
        self.senses = self.senses_as_name = None
        self.top = 0
        if self.is_russian:
            self._read()

    @cfunc
    def _read(self) -> None:
        readings = forms_of(self.morphology, self.text, False)
        form: WordForm = readings[0]
        self.top = form.traits()
        self.is_known = self.lacks_yo = form.reading.source <= FROM_USER
        unlikely: u32 = 0 if self.capitalised else PROPER | ABBREVIATION
        for form in readings:
            if not form.traits() & unlikely or self.top & unlikely or form.score >= 0.05:
                self.readings.append(form)
                self.lacks_yo &= not (form.score > LIKELY and form.reading.variants)

    @cfunc
    def can_be(self, pos: u32) -> bool:
        form: WordForm
        for form in self.readings:
            if form.traits() & POS == pos and form.score > LIKELY:
                return True
        return False

    @cfunc
    def is_frequent(self) -> bool:
        frequent: Trie = self.morphology.frequent()
        analyzer = self.morphology.analyzer()
        analyzer.text.read_word(self.text)
        rank = frequent.find(analyzer.text.units, 0, analyzer.text.size)
        self.morphology.give_back(analyzer)
        return rank != 0
