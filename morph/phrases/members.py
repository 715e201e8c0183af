"""A word or mark of a phrase: its likely readings, and what it offers to the grammar."""

from __future__ import annotations

from typing import Annotated, Any, final

import cython

from morph.grammar.traits import (
    ABBREVIATION,
    FIRST_NAME,
    INFN,
    NOUN,
    PATRONYMIC,
    PERSON_NAME,
    POS,
    PROPER,
    VERB,
    is_function_word,
)
from morph.lexicon.readings import FROM_USER
from morph.native.markers import Record, Visible, cfunc, inline, native, noexcept
from morph.native.primitives import Size, bit64, prefetch, u32, u64
from morph.native.vector import Vector
from morph.tagger.guesser import all_capitals
from morph.tagger.morphology import Morphology
from morph.tagger.word_form import WordForm, forms_of
from morph.text.folded import Folded
from morph.text.letters import CAPITAL, JOINER, LETTER, RUSSIAN, WORD, plain_mark

LIKELY = 0.02  # as a share of a word's readings
MOST_READINGS = 64

# A token's sketch: what can be said of it at a glance.
A_WORD = 1
A_RUSSIAN_WORD = 2
A_FINITE_VERB = 4  # beyond doubt
A_NOUN_OR_INFINITIVE = 8  # печь
A_FUNCTION_WORD = 16
A_LOWER_CASE_NAME = 32
A_COMMA = 64
A_BRACKET = 128  # or a quote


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
    compound: u32  # its number among the member's compounds, plus 1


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
    sketch: u32
    lacks_yo: bool  # no likely reading has ё
    top: u32  # the traits of its likeliest reading
    # Made on first use.
    may_be_a_name: bool
    offers: Vector | None  # of Offer
    compounds: list[Any] | None  # the senses of the offers that have a `compound`
    sense: Any  # of the offer that was last asked about
    sense_offer: Size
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
        self.sketch = A_WORD * self.is_word | A_RUSSIAN_WORD * self.is_russian
        if plain_mark(first) in (ord('"'), ord("("), ord("[")):
            self.sketch |= A_BRACKET
        elif first in (ord(","), ord(";")):
            self.sketch |= A_COMMA
        self.is_known = self.lacks_yo = False
        self.offers = self.compounds = self.sense = self.as_name = None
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
        parts: u32 = 0  # a bit for each likely part of speech
        unlikely: u32 = 0 if self.capitalised else PROPER | ABBREVIATION
        kept: Size = 0
        for form in readings:
            is_likely: bool = not form.traits() & unlikely or self.top & unlikely != 0
            if kept < MOST_READINGS and (is_likely or form.score >= 0.05):
                readings[kept] = form
                kept += 1
                if form.score > LIKELY:
                    self.lacks_yo &= not form.reading.variants
                    parts |= bit64(form.traits() & POS)
        if kept < len(readings):
            del readings[kept:]
        if parts == bit64(VERB) and self.is_known and not self.capitalised:
            self.sketch |= A_FINITE_VERB
        if parts >> INFN & parts >> NOUN & 1:
            self.sketch |= A_NOUN_OR_INFINITIVE
        if is_function_word(self.top):
            self.sketch |= A_FUNCTION_WORD
        if self.top & (FIRST_NAME | PATRONYMIC) and self.is_known and not self.capitalised:
            self.sketch |= A_LOWER_CASE_NAME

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

    @inline
    @noexcept
    def expect_offers(self) -> None:
        """Ask the cache for them."""
        if self.offers is not None:
            prefetch(self.offers.data, 0)
            prefetch(self.offers.data, 16)
