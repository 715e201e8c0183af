"""Which readings a word of a term is taken in."""

from __future__ import annotations

from typing import Any

from morph.grammar.traits import (
    CASE,
    NOMINATIVE,
    NOMINATIVE_CELLS,
    NOUN,
    PLACE,
    PLURAL_ONLY,
    POS,
    RARE_CASE,
    SURNAME,
)
from morph.lexicon.readings import NAT, Readings
from morph.native.markers import cfunc, noexcept
from morph.native.primitives import Size, to_lower, u32, u64
from morph.phrases.members import Member, Offer
from morph.phrases.notions import (
    CARDINAL,
    FAMILY_NAME,
    POINTED,
    UNCHANGING,
    is_name_kind,
)
from morph.phrases.offers import HOPELESS, Offerer, sense_of
from morph.phrases.senses import Sense
from morph.tagger.guesser import by_ending
from morph.tagger.word_form import WordForm, new_form
from morph.text.letters import is_vowel

ANY_NAME = POS  # in place of a part of speech: whatever has a case, and so is no verb
PLAUSIBLE = 5 * NAT // 2  # how far behind the best a name's paradigm may be
PLAUSIBLE_IF_UNKNOWN = 4 * NAT


@cfunc
def free_readings(member: Member, pos: u32, is_alone: bool, offerer: Offerer) -> list[Any]:
    """Of a word that agrees with nothing: WordForms, and Senses that the dictionary lacks."""
    form: WordForm
    forms = member.readings
    if pos == ANY_NAME:
        forms = [form for form in forms if form.traits() & CASE]
    elif pos:
        forms = [form for form in forms if form.traits() & POS == pos] or _guesses(member, pos)
    forms = _narrow(member, forms)
    is_doubtful: bool = member.is_compound or (
        member.capitalised and (is_alone or not member.is_known)
    )
    if not is_doubtful or pos not in (0, NOUN, ANY_NAME):
        return forms
    offerer.prepare(member)
    return forms + _made_by_rule(member, -1, NOMINATIVE_CELLS)


@cfunc
def _guesses(member: Member, pos: u32) -> list[WordForm]:
    """The likeliest headwords with this part of speech, going by the ending alone."""
    analyzer = member.morphology.analyzer()
    found: Readings = analyzer.found
    analyzer.text.read_word(member.text)
    found.count = 0
    by_ending(found, found.tables.endings, analyzer.text.units, 0, analyzer.text.size, 0)
    found.share_out()
    forms: list[WordForm] = []
    for index in range(found.count):
        form = found.items[index].form
        if found.traits(index) & POS == pos and found.tables.headword(form) == form:
            forms.append(
                new_form(member.morphology, member.text, found.items[index], found.shares[index])
            )
    member.morphology.give_back(analyzer)
    return forms[:2]


@cfunc
def agreeing_readings(member: Member, kind: Size, cells: u32) -> list[Any]:
    """The same for a word that its phrase takes for this `kind`, in these cells."""
    chosen: u64 = 0
    for number in range(member.offer_count()):
        if _is_of_kind(member.offer(number), kind):
            chosen |= member.offer(number).readings
    forms: list[WordForm] = []
    form: WordForm
    for index in range(len(member.readings)):
        form = member.readings[index]
        if chosen >> index & 1 and (form.cells() & cells or kind > CARDINAL):
            forms.append(form)
    if member.may_be_a_name or member.is_compound:
        return _narrow(member, forms) + _made_by_rule(member, kind, cells)
    return _narrow(member, forms)


@noexcept
def _is_of_kind(offer: Offer, kind: Size) -> bool:
    """A foreigner's first name and surname are hard to tell apart, so all names are of a kind.
    -1 is for nouns, adjectives and names."""
    if kind < 0:
        return offer.kind <= FAMILY_NAME and not offer.classes & POINTED
    is_same: bool = offer.kind == kind or (is_name_kind(offer.kind) and is_name_kind(kind))
    return is_same and not offer.classes & POINTED


@cfunc
def _made_by_rule(member: Member, kind: Size, cells: u32) -> list[Any]:
    """The plausible senses of a `kind` that rules have made."""
    # A name in a consonant is declined even if the dictionary says otherwise: в Тинькоффе.
    must_decline: bool = member.size > 4 and not is_vowel(to_lower(ord(member.text[-1])))
    least: Size = HOPELESS
    for number in range(member.offer_count()):
        offer = member.offer(number)
        is_counted: bool = not (must_decline and offer.classes & UNCHANGING)
        if offer.cells & cells and _is_of_kind(offer, kind) and is_counted:
            least = min(least, offer.cost)
    limit: Size = least + (PLAUSIBLE if member.is_known else PLAUSIBLE_IF_UNKNOWN)
    senses: list[Any] = []
    for number in range(member.offer_count()):
        offer = member.offer(number)
        is_plausible: bool = offer.cells & cells != 0 and offer.cost <= limit
        if is_plausible and _is_of_kind(offer, kind) and (offer.declension or offer.compound):
            senses.append(sense_of(member, number))
    return senses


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
def are_headwords(readings: list[Any]) -> bool:
    form: WordForm
    for reading in readings:
        if isinstance(reading, WordForm):
            form = reading
            if not form.is_headword():
                return False
    return len(readings) > 0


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
