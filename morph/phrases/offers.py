"""Everything that a token offers to the grammar, and the sense of each offer."""

from __future__ import annotations

from typing import Any, final

from morph.grammar.numerals import number_in
from morph.grammar.traits import ABBREVIATION, CASE_CELLS, NOMINATIVE_CELLS, NPRO, POS, PROPER
from morph.lexicon.readings import NAT, lemma_digest
from morph.native.markers import cfunc, native
from morph.native.primitives import Size
from morph.native.vector import Vector
from morph.phrases.compounds import MOST_PARTS, Compound, compound_senses
from morph.phrases.declensions import Declined
from morph.phrases.members import Member, Offer
from morph.phrases.name_rules import NameRules, name_rules
from morph.phrases.names import Namer
from morph.phrases.notions import (
    CAPITALISED,
    DIGITS,
    FAMILY_NAME,
    NOMINAL,
    PERSONAL,
    ROUND,
    SELF_SUFFICIENT,
)
from morph.phrases.respelling import hyphen_parts
from morph.phrases.senses import Listed, Sense, fill
from morph.phrases.words import offer_as_word
from morph.phrases.worktable import Worktable
from morph.tagger.word_form import WordForm
from morph.text.folded import lower

HOPELESS = 9 * NAT  # an offer that costs this much is not worth trying


@final
@native
class Offerer:
    table: Worktable
    namer: Namer | None  # made on first use, since its lists take time to load

    def __init__(self) -> None:
        self.table = Worktable()
        self.namer = None

    @cfunc
    def as_name(self, member: Member) -> Member:
        """The same word in a phrase that has names in lower case."""
        if member.may_be_a_name or not member.is_russian:
            return member
        if member.as_name is None:
            member.as_name = Member(member.morphology, member.text, self.table.text)
            member.as_name.may_be_a_name = True
        return member.as_name

    @cfunc
    def prepare(self, member: Member) -> None:
        """Give a member its offers, if it has none yet."""
        if member.offers is not None:
            return
        compounds = self._compounds(member) if member.is_compound else None
        table = self.table
        table.begin(member)
        offer_as_word(table)
        if member.may_be_a_name:
            if self.namer is None:
                self.namer = Namer(table)
            self.namer.offer()
            self._doubt_common_nouns(self.namer.is_frequent)
        compound: Compound
        for compound in compounds or ():
            self._offer_compound(compound)
        kept: Vector = Vector()
        kept.reserve(table.offers.size)
        for number in range(table.count()):
            offer = table.offer(number)
            if offer.cost < HOPELESS:
                offer.classes |= CAPITALISED if member.capitalised else 0
                is_proper: bool = offer.traits & PROPER != 0 and not offer.traits & ABBREVIATION
                offer.classes |= SELF_SUFFICIENT if is_proper or offer.traits & POS == NPRO else 0
                Offer.at(kept.grow(Offer.WIDTH), 0)[0] = offer[0]
        member.offers = kept
        member.compounds = compounds

    @cfunc
    def _doubt_common_nouns(self, is_frequent: bool) -> None:
        """With a capital, Кулаков is a surname more often than the genitive plural of кулак,
        and Честер a name more often than a cheese."""
        table = self.table
        as_surname: Size = HOPELESS
        for number in range(table.count() if table.member.capitalised else 0):
            offer = table.offer(number)
            if offer.kind == FAMILY_NAME and offer.cells & NOMINATIVE_CELLS:
                as_surname = min(as_surname, offer.cost)
        for number in range(table.count() if table.member.capitalised else 0):
            offer = table.offer(number)
            is_common: bool = offer.readings != 0 and not offer.traits & PROPER
            is_oblique: bool = is_common and not offer.cells & NOMINATIVE_CELLS
            if as_surname <= 3 * NAT // 2 and is_oblique:
                offer.cost += 3 * NAT
            elif as_surname <= 5 * NAT // 2 and offer.classes & PERSONAL:  # Мельник Ольга
                offer.cost += 4 * NAT
            elif as_surname > 3 * NAT // 2 and is_common and offer.kind == NOMINAL:
                offer.cost += 0 if is_frequent or offer.is_guessed else NAT

    @cfunc
    def _compounds(self, member: Member) -> list[Any] | None:
        texts = hyphen_parts(member.text)
        if not 1 < len(texts) <= MOST_PARTS or not all(texts):
            return None
        parts: list[Member] = []
        senses: list[Any] = []
        for text in texts:
            part: Member = Member(member.morphology, text, self.table.text)
            part.may_be_a_name |= (
                member.may_be_a_name and part.is_russian and not member.capitalised
            )
            self.prepare(part)
            parts.append(part)
            senses.append([sense_of(part, number) for number in range(part.offer_count())])
        return compound_senses(member, parts, senses)

    @cfunc
    def _offer_compound(self, compound: Compound) -> None:
        """It goes before the reading in which only the last part declines."""
        table = self.table
        count: Size = 0
        for number in range(table.count()):
            offer = table.offer(number)
            count += offer.compound != 0
            if not offer.compound and offer.kind == compound.kind and offer.cells & compound.cells:
                compound.cost = min(compound.cost, offer.cost)
                offer.cost = max(offer.cost, compound.cost + NAT)
        offer = table.add(
            compound.kind, compound.cells, compound.traits, compound.classes, compound.cost
        )
        offer.compound = count + 1
        offer.is_guessed = compound.is_guessed
        offer.lemma = lemma_digest(compound.lemma())


@cfunc
def sense_of(member: Member, number: Size) -> Sense:
    offer = member.offer(number)
    if offer.compound and member.compounds is not None:
        compound: Sense = member.compounds[offer.compound - 1]
        return compound
    if member.sense is not None and member.sense_offer == number:
        latest: Sense = member.sense
        return latest
    sense: Sense
    if offer.readings:
        listed: Listed = Listed.__new__(Listed)
        listed.forms = member.forms_of(offer)
        sense = listed
        word = listed.form_in(CASE_CELLS).word()
    elif offer.declension:
        rules: NameRules = name_rules()
        declined: Declined = Declined.__new__(Declined)
        word = _spelling_of_name(member)
        declined.stem = word[: offer.stem]
        declined.declension = rules.declensions[offer.declension - 1]
        sense = declined
    else:
        sense = Sense.__new__(Sense)
        word = lower(member.text)
    fill(sense, offer.kind, word, offer.cells, offer.traits, offer.cost)
    sense.classes = offer.classes
    sense.is_guessed = offer.is_guessed != 0
    sense.number = number_in(offer.category, offer.classes & (DIGITS | ROUND) == DIGITS | ROUND)
    member.sense = sense
    member.sense_offer = number
    return sense


@cfunc
def _spelling_of_name(member: Member) -> str:
    """With the ё that the dictionary knows it to have."""
    form: WordForm
    for form in member.readings:
        if form.reading.variants and form.traits() & PROPER and member.is_known:
            return form.word()
    return (
        member.text.lower()
        if len(member.text) == member.size and member.text.isalpha()
        else lower(member.text)
    )
