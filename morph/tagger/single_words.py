"""All the readings of one word, weighed by its capitals."""

from __future__ import annotations

from morph.grammar.traits import (
    ABBREVIATION,
    CASE,
    NOMINATIVE,
    NUMBER,
    PLURAL_ONLY,
    PROPER,
    SINGULAR,
)
from morph.lexicon.readings import (
    FROM_SHAPE,
    LONGEST_ODDS,
    LOWER_CASE_NAME,
    NAT,
    ODDS,
    Readings,
    lemma_digest,
    variants_of,
)
from morph.lexicon.sections import NAME_INITIAL, PATRONYMIC_INITIAL
from morph.native.markers import noexcept, nogil
from morph.native.primitives import Array, Size, u32
from morph.tagger.guesser import all_capitals, by_ending, guess
from morph.text.letters import CAPITAL, COMPOSED, LETTER, RUSSIAN, VARIANT, is_stressed

# How a word is written. A capitalised word whose place is known is OPENING or MID_SENTENCE.
LOWER, CAPITALISED, OPENING, MID_SENTENCE, UPPER, INITIAL = range(6)

_NEW_NAME, _OTHER_NAME = 3 * NAT, 2 * NAT  # behind the best known reading
STRESS_AT = 0x4E00  # plus a stress's place: the last letter of a key in the trie of stresses


@noexcept
def casing_of(units: Array, size: Size) -> u32:
    if size == 0 or not units[0] & CAPITAL:
        return LOWER
    if size == 1:
        can_start: bool = units[0] & RUSSIAN != 0 and not ord("ъ") <= units[0] & LETTER <= ord("ь")
        return INITIAL if can_start else CAPITALISED
    return UPPER if all_capitals(units, 0, size) else CAPITALISED


@noexcept
def analyse(found: Readings, units: Array, size: Size, value: u32, casing: u32) -> None:
    """Fill `found` for a word whose value in the dictionary's trie is `value`."""
    known = found.load_known(value, units, 0, size)
    if not known and casing != INITIAL:
        guess(found, units, size)
        return
    if found.count > 1:
        _heed_stress(found, units, size)
    if casing == LOWER:
        return
    evidence: u32 = 3 * NAT if casing == MID_SENTENCE else 2 * NAT if casing == CAPITALISED else 0
    for index in range(found.count):
        traits = found.traits(index)
        if not traits & PROPER:
            found.costs[index] += LOWER_CASE_NAME + evidence
        if casing == UPPER and not traits & ABBREVIATION:
            found.costs[index] += NAT
    if casing == INITIAL:
        found.add_paradigm(found.tables.shape(NAME_INITIAL), FROM_SHAPE, size, 8 * NAT)
        found.add_paradigm(found.tables.shape(PATRONYMIC_INITIAL), FROM_SHAPE, size, 8 * NAT)
    elif casing == MID_SENTENCE:
        _add_new_names(found, units, size)


@noexcept
def _add_new_names(found: Readings, units: Array, size: Size) -> None:
    """Only its neighbours can show that a known word is a name that the dictionary lacks: Олег
    Воробушков. If it is some name's oblique form, it may yet be another's headword: Франке."""
    has_name: bool = False
    for index in range(found.count):
        traits = found.traits(index)
        if traits & PROPER and (traits & NUMBER == SINGULAR or traits & PLURAL_ONLY):
            has_name = True
            if traits & CASE == NOMINATIVE:
                return
    known = found.count
    cost: u32 = found.costs[found.cheapest()] + (_OTHER_NAME if has_name else _NEW_NAME)
    by_ending(found, found.tables.name_endings, units, 0, size, cost)
    for index in range(found.count - 1, known - 1 if has_name else found.count, -1):
        form = found.items[index].form
        if not found.tables.same_affixes(form, found.tables.headword(form)):
            found.remove(index)


@noexcept
def stress_of(units: Array, size: Size) -> Size:
    """The place of the last stress mark, or -1."""
    flags: u32 = 0
    for index in range(size):
        flags |= units[index]
    for index in range(size - 1 if flags & COMPOSED else -1, -1, -1):
        if is_stressed(units[index]):
            return index
    return -1


@nogil
def _heed_stress(found: Readings, units: Array, size: Size) -> None:
    """A stress mark may tell two words apart: сто́ит and стои́т."""
    place = stress_of(units, size)
    if place >= 0 and found.tables.stressed is not None:
        link = found.tables.stressed.walk(found.tables.stressed.root, units, 0, size)
        lemma = found.tables.stressed.value(found.tables.stressed.step(link, STRESS_AT + place))
        if lemma:
            found.group(units, size)
            for index in range(found.count):
                found.costs[index] += 12 * NAT * (found.lemmas[found.groups[index]] != lemma)


def stress_key(form: str, place: Size, lemma: str) -> tuple[str, int]:
    """An entry of the trie of stresses."""
    return form + chr(STRESS_AT + place), lemma_digest(lemma)


@nogil
def choose_alone(found: Readings, units: Array, size: Size, value: u32, seen: u32) -> Size:
    """The reading of a word without context. `seen` has at least the flags of its units."""
    casing = casing_of(units, size) if seen & CAPITAL else LOWER
    if (
        casing <= CAPITALISED
        and not (seen & VARIANT and variants_of(units, 0, size))
        and not (seen & COMPOSED and stress_of(units, size) >= 0)
        and found.load_sure(value, size, casing != LOWER)
    ):
        return 0
    analyse(found, units, size, value, casing)
    best = found.cheapest()
    if found.count == 1 or _has_majority(found, best):
        return best
    found.group(units, size)
    return found.choose()


@noexcept
def _has_majority(found: Readings, best: Size) -> bool:
    """Whether the readings that plainly share a lemma with `best` outweigh all the others.
    If so, no lemma need be spelt to choose."""
    lead = 0.0
    for index in range(found.count):
        odds = ODDS[min(found.costs[index] - found.costs[best], LONGEST_ODDS)]
        lead += odds if found.plainly_alike(index, best) else -odds
    return lead > 1e-6
