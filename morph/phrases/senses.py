"""A sense: one thing that a token of a phrase may be, with the forms that it then has."""

from __future__ import annotations

from typing import Any, final

import cython

from morph.grammar.tag import Tag
from morph.grammar.tag_text import traits_of
from morph.grammar.traits import (
    ANIMATE,
    CASE,
    CASE_CELLS,
    CASE_SHIFT,
    FEMININE,
    FIXED,
    GENDER,
    GENDER_SHIFT,
    GENITIVE_CELLS,
    NOMINATIVE,
    NUMBER,
    PAUCAL_CELL,
    PLURAL,
    PLURAL_CELLS,
    RARE_CASE,
    SINGULAR,
)
from morph.lexicon.usual_forms import counted_forms, is_usual
from morph.native.markers import cfunc, inline, native, noexcept
from morph.native.primitives import Size, bit64, u32
from morph.phrases.notions import UNCHANGING, is_name_kind
from morph.tagger.word_form import WordForm

CASES = ("nomn", "gent", "datv", "accs", "ablt", "loct")
GENDERS = ("masc", "femn", "neut")
PLURAL_COLUMN = 3  # columns are the three genders of the singular, then the plural
_TRAITS = {name: traits_of(name) for name in (*Tag.CASES, *Tag.NUMBERS, *Tag.GENDERS)}


@cython.no_gc
@cython.freelist(16)
@final
@native
class Spelt:
    """A form that a sense has been put into, in lower case."""

    word: str
    traits: u32


@cfunc
def spelt_as(word: str, traits: u32) -> Spelt:
    made: Spelt = Spelt.__new__(Spelt)
    made.word = word
    made.traits = traits
    return made


@inline
@noexcept
def case_index(traits: u32) -> Size:
    case: Size = (traits & CASE) >> CASE_SHIFT
    return min(case, 6) - 1  # a damaged file may have a seventh


@inline
@noexcept
def column_of(traits: u32) -> Size:
    if traits & NUMBER == PLURAL:
        return PLURAL_COLUMN
    gender: Size = (traits & GENDER) >> GENDER_SHIFT
    return max(0, gender - 1)


@noexcept
def cell_of(traits: u32) -> u32:
    """The agreement cells of a form whose case, number, gender and animacy are all known."""
    row: Size = case_index(traits)
    if row > 3 or (row == 3 and traits & ANIMATE):  # the accusative has two rows
        row += 1
    cell: u32 = bit64(4 * row + column_of(traits))
    return cell | PAUCAL_CELL if cell & GENITIVE_CELLS & ~PLURAL_CELLS else cell


@noexcept
def in_first_cell(traits: u32, cells: u32) -> u32:
    """The traits with the case, number and gender of the first of these cells."""
    place: Size = 0
    while place < 27 and not cells >> place & 1:
        place += 1
    case: u32 = (place >> 2) + (place < 16)
    column: u32 = place & 3
    own: u32 = PLURAL if column == PLURAL_COLUMN else SINGULAR | (column + 1) << GENDER_SHIFT
    return traits & ~(CASE | NUMBER | GENDER) | case << CASE_SHIFT | own


@cfunc
def with_grammemes(traits: u32, grammemes: tuple[Any, ...]) -> u32:
    """The traits in another case, number or gender; 0 if anything else is asked for."""
    for grammeme in grammemes:
        value: u32 = _TRAITS.get(grammeme, 0)
        if not value:
            return 0
        field: u32 = CASE if value & CASE else NUMBER if value & NUMBER else GENDER
        traits = traits & ~field | value & field
    return traits


@cython.no_gc
@native
class Sense:
    """This class itself is a word that never changes, or a mark."""

    kind: Size
    word: str  # in lower case, with the ё that the dictionary gives it
    cells: u32
    traits: u32
    classes: u32
    cost: Size
    is_guessed: bool
    number: Any  # of a cardinal: a `reduced` number that the same forms follow
    numeral_forms: dict[int, str] | None  # what `counting` has worked out for a cardinal
    # What `agreeing` last gave, and for what. In a list of names, most first names recur.
    agreed: Spelt | None
    agreed_cells: u32
    agreed_head: u32

    @cfunc
    def lemma(self) -> str:
        return self.word

    @cfunc
    def traits_in(self, cells: u32) -> u32:
        """Its traits when it stands in these cells."""
        return in_first_cell(self.traits, cells & self.cells or self.cells)

    @cfunc
    def inflected(
        self, cells: u32, required: tuple[Any, ...], preferred: tuple[Any, ...]
    ) -> Spelt | None:
        """From its form in `cells`, the nearest that has `required`, and `preferred` if it can."""
        traits = with_grammemes(self.traits_in(cells), required)
        return spelt_as(self.word, traits) if traits else None

    @cfunc
    def counted(self, cells: u32, required: tuple[Any, ...]) -> Spelt | None:
        """The same for a noun that follows a number."""
        return self.inflected(cells, required, ())

    @cfunc
    def identity(self) -> tuple[Any, ...]:
        """What two senses with the same forms share."""
        form: Spelt
        return tuple([(form.word, form.traits) for form in self.spellings()])

    @cfunc
    def spellings(self) -> list[Spelt]:
        """Its forms in every case. A plural has no singular, and a woman's name no plural."""
        forms: list[Spelt] = []
        is_a_woman: bool = is_name_kind(self.kind) and self.traits & GENDER == FEMININE
        for number in ("sing", "plur"):
            if not is_a_woman if number == "plur" else self.cells & ~PLURAL_CELLS != 0:
                for case in CASES:
                    form = self.inflected(self.cells, (number, case), ())
                    if form is not None:
                        forms.append(form)
        return forms


@cfunc
def fill(sense: Sense, kind: Size, word: str, cells: u32, traits: u32, cost: Size) -> Sense:
    sense.kind = kind
    sense.word = word
    sense.cells = cells
    sense.traits = traits
    sense.cost = cost
    sense.classes = 0
    sense.is_guessed = False
    sense.number = sense.numeral_forms = sense.agreed = None
    return sense


@cfunc
def unchanging(kind: Size, word: str, classes: u32, cost: Size) -> Sense:
    """A sense that agrees with everything."""
    sense = fill(Sense.__new__(Sense), kind, word, CASE_CELLS, FIXED, cost)
    sense.classes = classes | UNCHANGING
    return sense


@cython.no_gc
@native
class Listed(Sense):
    """Readings that the dictionary gives or guesses, all with one lemma, likeliest first."""

    forms: list[WordForm]

    @cfunc
    def lemma(self) -> str:
        return self.form_in(CASE_CELLS).lemma()

    @cfunc
    def form_in(self, cells: u32) -> WordForm:
        form: WordForm
        for form in self.forms:
            if form.cells() & cells:
                return form
        return self.forms[0]

    @cfunc
    def traits_in(self, cells: u32) -> u32:
        return self.form_in(cells).traits()

    @cfunc
    def inflected(
        self, cells: u32, required: tuple[Any, ...], preferred: tuple[Any, ...]
    ) -> Spelt | None:
        source = self.form_in(cells)
        found = source.inflect_preferring(required, preferred)
        twin: WordForm
        for twin in self.forms:  # two lexemes may differ only in the plural: стулы, стулья
            if twin is not source and twin.traits() == source.traits():
                other = twin.inflect_preferring(required, preferred)
                if other is not None and (found is None or is_usual(other.word(), self.lemma())):
                    found = other
        if found is not None:
            return spelt_as(found.word(), found.traits())
        return Sense.inflected(self, cells, required, ()) if self.traits & FIXED else None

    @cfunc
    def counted(self, cells: u32, required: tuple[Any, ...]) -> Spelt | None:
        if self.lemma() not in counted_forms():
            return self.inflected(cells, required, ())
        found = self.form_in(cells).counted(required)
        if found is None:
            return None
        return spelt_as(found.word(), with_grammemes(found.traits(), required))


@cfunc
def case_beside(case: str, head: u32, own: u32, word: str) -> str:
    """The case to give a noun that goes with a `head`. In the accusative it takes the head's
    animacy, unless it has a form of its own for that case: вижу город-герой, Олега Борща."""
    if case != "accs" or not (head ^ own) & ANIMATE:
        return case
    has_own_form: bool = own & GENDER == FEMININE or word[-1] in "ая"
    if own & NUMBER != PLURAL and (has_own_form or column_of(own) == 2):
        return case
    return "gent" if head & ANIMATE else "nomn"


@inline
@noexcept
def is_vocative(traits: u32) -> bool:
    """Such a form has the nominative's cells, but heads no phrase: мам, Илон."""
    return traits & (CASE | RARE_CASE) == NOMINATIVE | RARE_CASE
