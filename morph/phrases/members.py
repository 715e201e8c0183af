"""A word or mark of a phrase, and which of its readings a role in the phrase picks."""

from __future__ import annotations

from typing import final

import cython

from morph.grammar.traits import (
    ABBREVIATION,
    ADVB,
    CASE,
    CASE_CELLS,
    FEMININE_CELLS,
    FIXED,
    INFN,
    NOMINATIVE,
    NOMINATIVE_CELLS,
    NOUN,
    PERSON_NAME,
    PLACE,
    PLURAL_ONLY,
    POS,
    PRCL,
    PREP,
    PRONOMINAL,
    PROPER,
    RARE_CASE,
    SURNAME,
    is_modifier,
    is_nominal,
)
from morph.lexicon.readings import FROM_USER, Reading
from morph.native.markers import Visible, cfunc, native
from morph.native.primitives import bit64, u32
from morph.tagger.morphology import Morphology
from morph.tagger.word_form import WordForm, forms_of, new_form
from morph.text.folded import Folded
from morph.text.letters import CAPITAL, LETTER, RUSSIAN, WORD, plain_mark

# Roles. A FREE word inflects by itself; heads, modifiers and names agree within their group.
FROZEN, FREE, HEAD, MODIFIER, NAME, PREDICATE = range(6)
ROLE = 7
NEW_GROUP = 8  # from here on, words share only their case with those before
LOOSE = 16  # it may also stay as written: в городе Москве, в городе Москва

_JOINTS = ("и", "или", "либо", ",")
_ADJECTIVE_ENDINGS = ("ий", "ый", "ой", "ое", "ая")


@cython.no_gc
@final
@native
class Member:
    """A word or mark, with a summary of its likely readings."""

    morphology: Morphology
    text: Visible[str]
    readings: list[WordForm]
    name_guesses: list[WordForm] | None  # made on first use
    is_word: bool
    is_russian: bool
    is_known: bool
    capitalised: bool
    is_initial: bool
    is_joint: bool  # it may join two heads
    is_transparent: bool
    ends_clause: bool
    lacks_yo: bool  # no likely reading has ё
    top: u32  # the traits of its likeliest reading
    kinds: u32  # a bit for each likely part of speech
    noun_cells: u32
    modifier_cells: u32
    name_kinds: u32

    def __init__(self, morphology: Morphology, text: str, folded: Folded) -> None:
        folded.read_str(text)
        self.morphology = morphology
        self.text = text
        self.is_word = folded.seen & WORD != 0
        self.is_russian = folded.seen & RUSSIAN != 0
        self.capitalised = folded.units[0] & CAPITAL != 0
        self.is_initial = self.capitalised and folded.size == 1
        short = text.lower() if folded.size < 5 else ""
        self.is_joint = short in _JOINTS
        self.ends_clause = text in (",", "(")
        self.is_known = self.lacks_yo = False
        self.readings = []
        self.name_guesses = None
        self.top = self.kinds = self.noun_cells = self.modifier_cells = self.name_kinds = 0
        if self.is_russian:
            self._read()
        # These may stand among the words of a group without breaking it.
        self.is_transparent = (
            plain_mark(folded.units[0] & LETTER) in (ord('"'), ord("'"))
            or (self.is_word and not self.is_russian)
            or self.top & POS == ADVB
            or short == "не"
        )

    @cfunc
    def _read(self) -> None:
        candidate: WordForm
        readings = forms_of(self.morphology, self.text, False)
        if (
            self.capitalised
            and self.text.endswith(_ADJECTIVE_ENDINGS)
            and self.text.count("-") == 1
        ):
            readings = self._with_both_halves(readings)
        candidate = readings[0]
        self.top = candidate.traits()
        self.is_known = self.lacks_yo = candidate.reading.source <= FROM_USER
        unlikely: u32 = 0 if self.capitalised else PROPER | ABBREVIATION
        for candidate in readings:
            traits = candidate.traits()
            if traits & unlikely and not self.top & unlikely and candidate.score < 0.05:
                continue
            self.readings.append(candidate)
            if candidate.score > 0.02:
                self.lacks_yo &= not candidate.reading.variants
                self.kinds |= bit64(traits & POS)
                self.name_kinds |= traits & PERSON_NAME
            if not PREP <= self.top & POS <= PRCL or traits & PRONOMINAL or candidate.score > 0.1:
                if is_nominal(traits):
                    self.noun_cells |= candidate.cells() & CASE_CELLS
                elif is_modifier(traits):
                    self.modifier_cells |= candidate.cells() & CASE_CELLS

    @cfunc
    def _with_both_halves(self, readings: list[WordForm]) -> list[WordForm]:
        """The dictionary mostly has в Каменск-Уральском; the norm is в Каменске-Уральском."""
        left, right = self.text.split("-")
        usual: WordForm = readings[0]
        is_known_noun: bool = usual.traits() & POS == NOUN and usual.reading.source <= FROM_USER
        if not (is_known_noun or left.endswith("ск")):  # Санкт-Петербургский
            return readings
        noun: WordForm
        adjective: WordForm
        for adjective in forms_of(self.morphology, right, False):
            for noun in forms_of(self.morphology, left, False) if left[-1] not in "оО" else []:
                one = noun.reading
                two = adjective.reading
                if (
                    noun.traits() & (POS | FIXED) == NOUN
                    and is_modifier(adjective.traits())
                    and not one.second | two.second
                    and noun.cells() & adjective.cells() & NOMINATIVE_CELLS
                ):
                    both = Reading(
                        one.form,
                        one.source,
                        one.start,
                        one.end,
                        one.variants,
                        two.form,
                        two.variants,
                    )
                    return [new_form(self.morphology, self.text, both, usual.score), *readings]
        return readings

    @cfunc
    def has(self, form: WordForm) -> bool:
        """Whether a form equals one of its readings."""
        own: WordForm
        for own in self.readings:
            if own is form or own.identity() == form.identity():
                return True
        return False

    @cfunc
    def can_be(self, pos: u32) -> bool:
        return self.kinds >> pos & 1 != 0

    @cfunc
    def select(self, role: u32, cells: u32, pos: u32) -> list[WordForm]:
        """The readings that the word has in this role, likeliest first."""
        if role == NAME:
            return self._narrow(self._as_name(cells))
        candidate: WordForm
        fitting: list[WordForm] = []
        for candidate in self.readings:
            traits = candidate.traits()
            if role == FREE:
                fits: bool = not pos or traits & POS == pos
            elif role == PREDICATE:
                fits = traits & POS == INFN
            else:
                fits = candidate.cells() & cells != 0 and (
                    is_nominal(traits) if role == HEAD else is_modifier(traits)
                )
            if fits:
                fitting.append(candidate)
        return self._narrow(fitting)

    @cfunc
    def _as_name(self, cells: u32) -> list[WordForm]:
        """A name, else an adjective or noun used as one (Пётр Первый, Олег Заяц), else a guess."""
        candidate: WordForm
        fitting = [
            candidate
            for candidate in self.readings
            if candidate.cells() & cells and not candidate.traits() & RARE_CASE
        ]
        names = [candidate for candidate in fitting if candidate.traits() & PERSON_NAME]
        if names:
            return names
        for candidate in self.readings:
            if candidate.traits() & (PERSON_NAME | FIXED) == SURNAME and self.is_known:
                return []  # a surname of the other gender or in another case: роман Пушкина
        if self.is_known:
            feminine: bool = cells & FEMININE_CELLS != 0
            for candidate in fitting:
                if is_modifier(candidate.traits()):
                    return [candidate]
            if feminine and self.text[-1] not in "аяАЯ":
                return []
            for candidate in fitting:
                if candidate.is_headword() and not candidate.traits() & FIXED:
                    return [candidate]
        return [candidate for candidate in self.guesses_as_name() if candidate.cells() & cells][:1]

    @cfunc
    def guesses_as_name(self) -> list[WordForm]:
        if self.name_guesses is None:
            self.name_guesses = forms_of(self.morphology, self.text, True)
        return self.name_guesses

    @cfunc
    def _narrow(self, readings: list[WordForm]) -> list[WordForm]:
        """Headwords, else nominatives, else all; and of those, the ones spelt as written."""
        if len(readings) < 2:
            return readings
        candidate: WordForm
        headwords = [candidate for candidate in readings if candidate.is_headword()]
        nominatives = [
            candidate
            for candidate in readings
            if candidate.traits() & (CASE | RARE_CASE) == NOMINATIVE
        ]
        chosen = headwords or nominatives or readings
        if not self.is_known:
            # Guesses are many and most are wrong, but a likely plural is worth keeping.
            if self.capitalised:
                chosen = [candidate for candidate in chosen if candidate.traits() & CASE] or chosen
            candidate = chosen[0]
            best = candidate.score
            likelier = [candidate for candidate in nominatives if candidate.score > 3 * best]
            return likelier + [candidate for candidate in chosen if candidate.score > best / 20]
        surnames = [candidate for candidate in chosen if candidate.traits() & (SURNAME | PLACE)]
        if surnames and self.capitalised:  # Иванов is not the possessive of Иван
            chosen = [candidate for candidate in chosen if "Poss" not in candidate.tag().grammemes]
        candidate = chosen[0]
        if candidate.traits() & PLURAL_ONLY:  # коты are cats far more often than boots
            usual = 10 * candidate.score
            chosen = [
                candidate
                for candidate in nominatives
                if candidate.score > usual and candidate.traits() & POS == NOUN
            ] + chosen
        without_yo = [candidate for candidate in chosen if not candidate.reading.variants]
        return without_yo or chosen
