"""A word or mark of a phrase: its likely readings, and what it offers to the grammar."""

from __future__ import annotations

from typing import Annotated, Any, final

import cython

from morph.grammar.traits import ABBREVIATION, PERSON_NAME, POS, PROPER, VERB
from morph.lexicon.readings import FROM_USER
from morph.native.markers import Record, Visible, cfunc, inline, native, noexcept
from morph.native.primitives import Size, u32, u64
from morph.native.vector import Vector
from morph.tagger.guesser import all_capitals
from morph.tagger.morphology import Morphology
from morph.tagger.word_form import WordForm, forms_of
from morph.text.folded import Folded
from morph.text.letters import CAPITAL, JOINER, LETTER, RUSSIAN, WORD, plain_mark

LIKELY = 0.02  # as a share of a word's readings
MOST_READINGS = 64


class Offer(Record):
    """One thing that a token may be, as far as the search needs to know. `sense_of` gives its
    forms: those of its `readings`, or of its `declension`; with neither, it never changes."""

    readings: u64  # a bit for each reading of the member
    kind: u32
    cells: u32
    classes: u32
    cost: u32
    traits: u32
    lemma: u32  # its hash
    category: Annotated[u32, 3]  # of a cardinal
    is_guessed: Annotated[u32, 1]
    stem: Annotated[u32, 8]  # the letters before a declension's ending
    declension: Annotated[u32, 8]  # its number, plus 1
    share: Annotated[u32, 12]  # of its readings, in thousandths
    compound: u32  # whether its sense is a ready Compound


@cython.no_gc
@final
@native
class Member:
    morphology: Morphology
    text: Visible[str]
    readings: list[WordForm]
    size: Size  # in units
    is_word: bool
    is_russian: bool
    is_known: bool
    capitalised: bool
    in_capitals: bool
    is_compound: bool
    is_stop: bool
    is_point: bool
    encloses: bool  # a comma, quote or bracket, after which a clause may stand
    is_a_verb: bool  # beyond doubt a finite one
    lacks_yo: bool  # no likely reading has ё
    top: u32  # the traits of its likeliest reading
    # Made on first use.
    may_be_a_name: bool
    offers: Vector | None  # of Offer
    senses: dict[int, Any] | None  # by the offer's number
    as_name: Member | None  # the same word where it `may_be_a_name`

    def __init__(self, morphology: Morphology, text: str, folded: Folded) -> None:
        folded.read_str(text)
        first = folded.units[0] & LETTER
        self.morphology = morphology
        self.text = text
        self.size = folded.size
        self.is_word = folded.seen & WORD != 0
        self.is_russian = folded.seen & RUSSIAN != 0
        self.capitalised = folded.units[0] & CAPITAL != 0
        self.in_capitals = all_capitals(folded.units, 0, folded.size)
        self.is_compound = self.is_russian and folded.seen & JOINER != 0
        self.is_point = first == ord(".")
        self.is_stop = first in (ord("."), ord("!"), ord("?"), ord("…"), ord(":"))
        self.encloses = plain_mark(first) in (ord(","), ord('"'), ord("("), ord("["), ord(";"))
        self.is_known = self.lacks_yo = self.is_a_verb = False
        self.offers = self.senses = self.as_name = None
        self.top = 0
        if self.is_russian:
            self._read()
        else:
            self.readings = []
        self.may_be_a_name = self.is_russian and (self.capitalised or self.top & PERSON_NAME != 0)

    @cfunc
    def _read(self) -> None:
        readings = self.readings = forms_of(self.morphology, self.text, False)
        form: WordForm = readings[0]
        self.top = form.traits()
        self.is_known = self.lacks_yo = form.reading.source <= FROM_USER
        self.is_a_verb = self.is_known and not self.capitalised
        unlikely: u32 = 0 if self.capitalised else PROPER | ABBREVIATION
        kept: Size = 0
        for form in readings:
            is_likely: bool = not form.traits() & unlikely or self.top & unlikely != 0
            if kept < MOST_READINGS and (is_likely or form.score >= 0.05):
                readings[kept] = form
                kept += 1
                if form.score > LIKELY:
                    self.lacks_yo &= not form.reading.variants
                    self.is_a_verb &= form.traits() & POS == VERB
        if kept < len(readings):
            del readings[kept:]

    @cfunc
    def can_be(self, pos: u32) -> bool:
        form: WordForm
        for form in self.readings:
            if form.traits() & POS == pos and form.score > LIKELY:
                return True
        return False

    @inline
    @noexcept
    def offer_count(self) -> Size:
        assert self.offers is not None
        return self.offers.size // Offer.WIDTH

    @inline
    @noexcept
    def offer(self, number: Size) -> Offer:
        assert self.offers is not None
        return Offer.nth(self.offers.data, number)

    @cfunc
    def forms_of(self, offer: Offer) -> list[WordForm]:
        readings: u64 = offer.readings
        return [
            self.readings[index] for index in range(len(self.readings)) if readings >> index & 1
        ]
