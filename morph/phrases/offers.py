"""All the senses that a token offers to the grammar."""

from __future__ import annotations

from morph.grammar.traits import ABBREVIATION, NOMINATIVE_CELLS, NPRO, PERSON_NAME, POS, PROPER
from morph.lexicon.readings import NAT
from morph.native.markers import cfunc
from morph.phrases.compounds import MOST_PARTS, compound_senses
from morph.phrases.members import Member
from morph.phrases.names import is_misdeclined, name_senses
from morph.phrases.notions import CAPITALISED, FAMILY_NAME, PERSONAL, SELF_SUFFICIENT
from morph.phrases.respelling import hyphen_parts
from morph.phrases.senses import Sense
from morph.phrases.words import word_senses
from morph.text.folded import Folded


@cfunc
def senses_of(member: Member, as_name: bool, folded: Folded) -> list[Sense]:
    """A capitalised word, or one that is usually a name, is always offered `as_name` too."""
    as_name = member.is_russian and (as_name or member.capitalised or member.top & PERSON_NAME != 0)
    senses = member.senses_as_name if as_name else member.senses
    if senses is not None:
        return senses
    sense: Sense
    senses = word_senses(member)
    if as_name:
        senses = [sense for sense in senses if not is_misdeclined(member, sense)]
        names = name_senses(member)
        _doubt_common_nouns(member, senses, names)
        senses += names
    if member.is_compound:
        senses = _with_compounds(member, senses, as_name, folded)
    for sense in senses:
        sense.classes |= CAPITALISED if member.capitalised else 0
        is_proper: bool = sense.traits & PROPER != 0 and not sense.traits & ABBREVIATION
        sense.classes |= SELF_SUFFICIENT if is_proper or sense.traits & POS == NPRO else 0
    if as_name:
        member.senses_as_name = senses
    else:
        member.senses = senses
    return senses


@cfunc
def _doubt_common_nouns(member: Member, senses: list[Sense], names: list[Sense]) -> None:
    """With a capital, Кулаков is a surname more often than the genitive plural of кулак."""
    sense: Sense
    is_surname: bool = False
    for sense in names:
        is_likely: bool = sense.cost <= 3 * NAT // 2 and sense.cells & NOMINATIVE_CELLS != 0
        is_surname |= is_likely and sense.kind == FAMILY_NAME
    for sense in senses if is_surname and member.capitalised else ():
        if not sense.traits & PROPER and not sense.cells & NOMINATIVE_CELLS:
            sense.cost += 3 * NAT
        elif sense.classes & PERSONAL:  # Король Анна
            sense.cost += 5 * NAT // 2


@cfunc
def _with_compounds(
    member: Member, senses: list[Sense], as_name: bool, folded: Folded
) -> list[Sense]:
    texts = hyphen_parts(member.text)
    if not 1 < len(texts) <= MOST_PARTS or not all(texts):
        return senses
    part: Member
    parts = [Member(member.morphology, text, folded) for text in texts]
    compounds = compound_senses(member, parts, [senses_of(part, as_name, folded) for part in parts])
    sense: Sense
    compound: Sense
    for sense in senses:
        for compound in compounds:
            if compound.kind == sense.kind and compound.cells & sense.cells:
                compound.cost = min(compound.cost, sense.cost)
                sense.cost += NAT
                break
    return compounds + senses
