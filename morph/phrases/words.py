"""What a token offers as a common word, an abbreviation, a number or a mark."""

from __future__ import annotations

from morph.grammar.numerals import FEW, FRACTION, MANY, ONE, category_of
from morph.grammar.traits import (
    ABBREVIATION,
    ACCUSATIVE_CELLS,
    ADJF,
    ADJS,
    ADVB,
    ANIMATE,
    CASE,
    COMP,
    CONJ,
    FIXED,
    INFN,
    MARKED,
    NOMINATIVE,
    NOMINATIVE_CELLS,
    NOUN,
    NUMR,
    PERSON_NAME,
    PLURAL_CELLS,
    POS,
    PRCL,
    PREP,
    PRONOMINAL,
    PRTF,
    PRTS,
    TRANSITIVE,
    VERB,
    is_modifier,
    is_nominal,
)
from morph.lexicon.readings import NAT, lemma_digest
from morph.native.markers import cfunc, noexcept
from morph.native.primitives import Size, mix, u32
from morph.phrases.members import A_FINITE_VERB, LIKELY, Member, Offer
from morph.phrases.notions import (
    ADJECTIVE,
    ADVERB,
    ANYTHING,
    CARDINAL,
    CLOSE_BRACKET,
    CLOSE_QUOTE,
    COMMA,
    CONJUNCTION,
    DASH,
    DIGITS,
    EASTERN,
    FINITE,
    FOREIGN,
    HUMAN_NAME,
    INFINITIVAL,
    INFINITIVE,
    INITIAL,
    JOINING,
    JOINT,
    NAME_PARTICLE,
    NEEDS_A_ROLE,
    NOMINAL,
    OPEN_BRACKET,
    OPEN_QUOTE,
    ORDINAL,
    OTHER_MARK,
    PARTICIPLE,
    PARTICLE,
    PATRONYMIC_PARTICLE,
    PAUCAL,
    PERSONAL,
    POINTED,
    PREDICATIVE,
    PREPOSITION,
    ROUND,
    SCALE,
    SETTLEMENT,
    SHORT_FORM,
    SHORTENED_ADJECTIVE,
    SYLLABLE,
    TAKES_OBJECT,
    UNITY,
    classes_of_word,
)
from morph.phrases.senses import is_vocative
from morph.phrases.worktable import Worktable, cost_of
from morph.tagger.word_form import WordForm
from morph.text.folded import lower

LONGEST_ACRONYM = 6
LONGEST_ABBREVIATION = 5
_MARK_KINDS = {
    **dict.fromkeys("«„", (OPEN_QUOTE,)),
    **dict.fromkeys("»”", (CLOSE_QUOTE,)),
    **dict.fromkeys("\"'“", (OPEN_QUOTE, CLOSE_QUOTE)),
    **dict.fromkeys("-–—−", (DASH,)),
    **dict.fromkeys(",;", (COMMA,)),
    **dict.fromkeys("([", (OPEN_BRACKET,)),
    **dict.fromkeys(")]", (CLOSE_BRACKET,)),
    **dict.fromkeys(".!?…", ()),
    "/": (JOINT,),
}


@cfunc
def offer_as_word(table: Worktable) -> None:
    member = table.member
    if member.is_russian:
        _offer_readings(table)
        _offer_abbreviations(table)
    elif member.is_word:
        _offer_foreign(table, lower(member.text))
    else:
        kinds = _MARK_KINDS.get(lower(member.text), (OTHER_MARK,))
        for kind in kinds:  # a quote that may open one more often does
            table.add_unchanging(kind, 0, 2 * NAT if kind == CLOSE_QUOTE and len(kinds) > 1 else 0)
    is_syllable: bool = member.capitalised and member.size <= 4
    table.add_unchanging(ANYTHING, _need_of_a_role(member) | (SYLLABLE if is_syllable else 0), 0)


@cfunc
def _need_of_a_role(member: Member) -> u32:
    if member.sketch & A_FINITE_VERB:
        return NEEDS_A_ROLE
    if not member.is_known or member.top & FIXED:
        return 0
    form: WordForm
    for form in member.readings:
        if form.score > LIKELY and form.traits() & CASE != NOMINATIVE:
            return 0
    return NEEDS_A_ROLE


@noexcept
def _kind_of(traits: u32, classes: u32) -> Size:
    pos = traits & POS
    if is_nominal(traits):
        return NOMINAL
    if is_modifier(traits):
        return ADJECTIVE
    if pos == NUMR:
        return CARDINAL
    if pos in (INFN, VERB):
        return INFINITIVE if pos == INFN else FINITE
    if pos in (ADJS, PRTS):
        return SHORT_FORM
    if pos in (ADVB, PRCL, COMP):
        return ADVERB
    if pos == CONJ:
        return JOINT if classes & JOINING else CONJUNCTION
    return PREPOSITION if pos == PREP else ANYTHING


@cfunc
def _offer_readings(table: Worktable) -> None:
    member = table.member
    is_function_word: bool = PREP <= member.top & POS <= PRCL
    form: WordForm
    classes: u32 = 0
    for index in range(len(member.readings)):
        form = member.readings[index]
        traits = form.traits()
        if not index or table.lemmas[index] != table.lemmas[index - 1]:
            classes = table.classes_of(table.lemmas[index])
            if member.is_compound and traits & POS == NOUN:  # город-спутник is a город
                classes |= classes_of_word(form.lemma().partition("-")[0]) & SETTLEMENT
        is_far_fetched: bool = is_function_word and form.score <= 0.1 and traits & CASE != 0
        if traits & PERSON_NAME or (is_far_fetched and not traits & PRONOMINAL):
            continue
        if is_vocative(traits) or (form.second and traits & POS == NOUN and not member.is_known):
            continue  # it is for `compounds` to say whether both halves of a new word decline
        kind = _kind_of(traits, classes)
        if kind == ANYTHING or (kind > CARDINAL and form.score <= LIKELY and not classes):
            continue
        if kind == CARDINAL:
            table.add_reading(kind, index, classes).category = _category_of(table, form, classes)
            continue
        table.add_reading(kind, index, classes | _classes_of(form))
        if classes & SCALE or (kind == ADJECTIVE and classes & UNITY):
            table.add_reading(CARDINAL, index, classes).category = MANY if classes & SCALE else ONE
    for number in range(table.count()):
        offer = table.offer(number)
        if offer.kind == NOMINAL and table.count() > 1:
            offer.cost = _cost_of_noun(table, offer)
        offer.cost += _doubt(table, offer)


@cfunc
def _category_of(table: Worktable, form: WordForm, classes: u32) -> Size:
    """Of два-три, the last part counts."""
    if form.second:
        classes = table.classes_of(lemma_digest(form.lemma().rpartition("-")[2]))
    return FEW if classes & PAUCAL else MANY


@cfunc
def _classes_of(form: WordForm) -> u32:
    traits = form.traits()
    pos = traits & POS
    classes: u32 = 0
    if pos == NOUN and traits & ANIMATE:
        classes = PERSONAL
    elif pos == PRTF:
        classes = PARTICIPLE
    elif pos == ADJF and not traits & PRONOMINAL and "Anum" in form.tag().grammemes:
        classes = ORDINAL
    elif pos in (INFN, VERB, ADJS, PRTS):
        classes = INFINITIVAL if pos == INFN else PREDICATIVE
    return classes | TAKES_OBJECT if traits & TRANSITIVE else classes


@cfunc
def _cost_of_noun(table: Worktable, offer: Offer) -> Size:
    """A phrase says more of a word's case than running text does, so the lexeme counts too. A
    nominative is as likely as the accusative that is spelt like it."""
    lexeme: Size = 0
    own: Size = offer.share
    for number in range(table.count()):
        other = table.offer(number)
        if other.kind == NOMINAL and other.lemma == offer.lemma:
            lexeme += other.share
            if offer.cells & NOMINATIVE_CELLS and not other.cells & ~ACCUSATIVE_CELLS:
                own += other.share
    return (3 * cost_of(0.001 * own) + 2 * cost_of(0.001 * lexeme)) // 5


@cfunc
def _doubt(table: Worktable, offer: Offer) -> Size:
    """What a reading costs besides its rarity."""
    member = table.member
    cost: Size = 0
    if offer.kind == ADJECTIVE and offer.traits & MARKED:
        cost += 3 * NAT
    is_shortened: bool = offer.traits & ABBREVIATION != 0 and not member.in_capitals
    if offer.kind == NOMINAL and offer.traits & FIXED and (is_shortened or not member.top & FIXED):
        cost += 2 * NAT  # it agrees with everything, and so would win wherever the word is hard
    for number in range(table.count() if offer.kind == ADVERB else 0):
        other = table.offer(number)  # всё хорошее: a pronoun that can agree does
        if other.kind == ADJECTIVE and other.traits & PRONOMINAL:
            cost = 3 * NAT
    if not member.capitalised:
        return cost
    form = table.first_form(offer)
    if offer.kind == ADJECTIVE and "Poss" in form.tag().grammemes:
        cost += 2 * NAT  # Иванов is seldom the possessive of Иван
    has_full_ending: bool = member.morphology.tables.suffix_length(form.form) > 1
    if offer.is_guessed and (offer.kind != ADJECTIVE or not has_full_ending):
        # The rules for names guess better, but not at Франкфурт-на-Майне or Мосгордума.
        is_inner_head: bool = form.reading.end < member.size
        cost += 0 if is_inner_head else NAT if form.reading.start else 3 * NAT
        if not has_full_ending and not offer.cells & ~(PLURAL_CELLS & ~NOMINATIVE_CELLS):
            cost += 2 * NAT
    if offer.is_guessed and member.in_capitals and member.size <= LONGEST_ACRONYM:
        cost += 3 * NAT
    return cost


@cfunc
def _offer_abbreviations(table: Worktable) -> None:
    member = table.member
    if member.top & POS == 0:  # nothing could be guessed
        table.add_unchanging(NOMINAL, 0, 2 * NAT)
    if member.size > LONGEST_ACRONYM:
        return
    classes = table.classes_of(table.spelling)
    if member.in_capitals:
        table.add_unchanging(NOMINAL, classes & PERSONAL, 4 * NAT if member.is_known else 0)
    particle: u32 = classes & (PARTICLE | PATRONYMIC_PARTICLE)
    if particle:
        table.add_unchanging(NAME_PARTICLE, particle | HUMAN_NAME, NAT >> 1)
    if classes & EASTERN and member.may_be_a_name:
        table.add_unchanging(NAME_PARTICLE, EASTERN | HUMAN_NAME, NAT >> 1)
    if member.size <= LONGEST_ABBREVIATION:
        classes = table.classes_of(mix(table.spelling, ord(".")))
        table.add_unchanging(NOMINAL, classes | POINTED, NAT)
        if classes & SHORTENED_ADJECTIVE:
            table.add_unchanging(ADJECTIVE, POINTED, NAT >> 1)
    if member.size == 1 and member.capitalised:
        table.add_unchanging(INITIAL, POINTED | HUMAN_NAME, 0)
        table.add_unchanging(INITIAL, HUMAN_NAME, 2 * NAT)


@cfunc
def _offer_foreign(table: Worktable, word: str) -> None:
    """A word with no Russian letter. Of a range of numbers, the last one counts."""
    last = word.rpartition("-")[2]
    digits = last.replace(",", "").replace(".", "")
    is_number: bool = digits.isdecimal() and word[0].isdecimal()
    table.add_unchanging(FOREIGN, DIGITS if is_number else 0, 0)
    if is_number:
        is_like_a_year: bool = len(last) == 4 and last.startswith(("1", "20"))
        category = category_of(int(digits[-2:])) if last == digits else FRACTION
        is_small: bool = len(digits) == 1
        classes: u32 = DIGITS | (0 if is_small else ROUND)
        table.add_unchanging(CARDINAL, classes, 2 * NAT * is_like_a_year).category = category
