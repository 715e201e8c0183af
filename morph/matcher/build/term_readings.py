"""Which readings a word of a term is taken in."""

from __future__ import annotations

from typing import Any

from morph.grammar.traits import (
    ALL_CELLS,
    CASE,
    CASE_CELLS,
    MASCULINE_CELLS,
    NOMINATIVE,
    NOMINATIVE_CELLS,
    NOUN,
    PAUCAL_CELL,
    PLACE,
    PLURAL_CELLS,
    PLURAL_ONLY,
    POS,
    RARE_CASE,
    SURNAME,
)
from morph.lexicon.readings import NAT
from morph.native.markers import cfunc
from morph.native.primitives import Size, u32
from morph.phrases.compounds import Compound
from morph.phrases.declensions import Declined
from morph.phrases.members import Member
from morph.phrases.notions import (
    CARDINAL,
    FAMILY_NAME,
    HEAD,
    MODIFIER,
    NAME,
    POINTED,
    UNCHANGING,
    is_name_kind,
)
from morph.phrases.offers import senses_of
from morph.phrases.senses import Listed, Sense
from morph.tagger.word_form import WordForm
from morph.text.folded import Folded
from morph.text.letters import is_vowel

PLAUSIBLE = 5 * NAT // 2  # how far behind the best a name's paradigm may be
PLAUSIBLE_IF_UNKNOWN = 4 * NAT


@cfunc
def free_readings(member: Member, pos: u32, is_alone: bool, folded: Folded) -> list[Any]:
    """Of a word that agrees with nothing: WordForms, and Senses that the dictionary lacks."""
    form: WordForm
    forms = _narrow(
        member, [form for form in member.readings if not pos or form.traits() & POS == pos]
    )
    is_doubtful: bool = member.is_compound or (
        member.capitalised and (is_alone or not member.is_known)
    )
    if not is_doubtful or pos not in (0, NOUN):
        return forms
    senses = senses_of(member, False, folded)
    return forms + _made_by_rule(member, senses, -1, NOMINATIVE_CELLS)


@cfunc
def agreeing_readings(member: Member, kind: Size, cells: u32, folded: Folded) -> list[Any]:
    """The same for a word that its phrase takes for this `kind`, in these cells."""
    senses = senses_of(member, is_name_kind(kind), folded)
    forms: list[WordForm] = []
    sense: Sense
    listed: Listed
    form: WordForm
    for sense in senses:
        if type(sense) is Listed and _is_of_kind(sense, kind):
            listed = sense
            forms += [form for form in listed.forms if form.cells() & cells or kind > CARDINAL]
    return _narrow(member, forms) + _made_by_rule(member, senses, kind, cells)


@cfunc
def _is_of_kind(sense: Sense, kind: Size) -> bool:
    """A foreigner's first name and surname are hard to tell apart, so all names are of a kind."""
    return sense.kind == kind or (is_name_kind(sense.kind) and is_name_kind(kind))


@cfunc
def _made_by_rule(member: Member, senses: list[Sense], kind: Size, cells: u32) -> list[Any]:
    """The plausible senses of a `kind`, or of any if it is -1, that rules have made."""
    sense: Sense
    fitting = [
        sense
        for sense in senses
        if sense.cells & cells
        and not sense.classes & POINTED
        and (_is_of_kind(sense, kind) or (kind < 0 and sense.kind <= FAMILY_NAME))
    ]
    # A word that is only ever found unchanged says nothing of how likely a declension is.
    declining = [sense.cost for sense in fitting if not sense.classes & UNCHANGING]
    least: Size = min([sense.cost for sense in fitting] or [0])
    ends_in_consonant: bool = not is_vowel(ord(member.spelling[-1]))
    if declining and ends_in_consonant and len(member.spelling) > 4:  # в Тинькоффе
        least = min(declining)
    limit: Size = least + (PLAUSIBLE if member.is_known else PLAUSIBLE_IF_UNKNOWN)
    return [
        sense
        for sense in fitting
        if sense.cost <= limit and (type(sense) is Declined or type(sense) is Compound)
    ]


@cfunc
def _narrow(member: Member, readings: list[WordForm]) -> list[Any]:
    """Headwords, else nominatives, else all; and of those, the ones spelt as written."""
    if len(readings) < 2:
        return readings
    candidate: WordForm
    headwords = [candidate for candidate in readings if candidate.is_headword()]
    nominatives = [
        candidate for candidate in readings if candidate.traits() & (CASE | RARE_CASE) == NOMINATIVE
    ]
    chosen = headwords or nominatives or readings
    if not member.is_known:
        # Guesses are many and most are wrong, but a likely plural is worth keeping.
        if member.capitalised:
            chosen = [candidate for candidate in chosen if candidate.traits() & CASE] or chosen
        candidate = chosen[0]
        best = candidate.score
        likelier = [candidate for candidate in nominatives if candidate.score > 3 * best]
        return likelier + [candidate for candidate in chosen if candidate.score > best / 20]
    surnames = [candidate for candidate in chosen if candidate.traits() & (SURNAME | PLACE)]
    if surnames and member.capitalised:  # Иванов is not the possessive of Иван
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


@cfunc
def cells_of_reading(reading: Any) -> u32:
    if isinstance(reading, WordForm):
        form: WordForm = reading
        return form.cells()
    sense: Sense = reading
    return sense.cells


@cfunc
def allowed_cells(readings: list[Any], role: u32, cells: u32, understood: bool) -> u32:
    """A term in the plural matches plurals only, and a full name keeps its gender."""
    if role == NAME:
        columns: u32 = 0
        for column in range(4):
            columns |= MASCULINE_CELLS << column if cells & MASCULINE_CELLS << column else 0
        return columns
    if role in (HEAD, MODIFIER):
        return CASE_CELLS | PAUCAL_CELL if cells & ~PLURAL_CELLS else PLURAL_CELLS
    for reading in readings:
        if cells_of_reading(reading) & ~(PLURAL_CELLS | PAUCAL_CELL) or not understood:
            return ALL_CELLS
    return PLURAL_CELLS


@cfunc
def lack_yo(readings: list[Any]) -> bool:
    """Whether all are known to have no ё."""
    form: WordForm
    for reading in readings:
        if not isinstance(reading, WordForm):
            return False
        form = reading
        if form.reading.variants:
            return False
    return len(readings) > 0
