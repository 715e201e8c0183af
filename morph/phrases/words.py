"""The senses of a token as a common word, an abbreviation, a number or a mark."""

from __future__ import annotations

from typing import Any

from morph.grammar.numerals import reduced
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
from morph.lexicon.readings import NAT
from morph.native.markers import cfunc
from morph.native.primitives import Size, u32
from morph.phrases.members import LIKELY, Member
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
    SCALE,
    SHORT_FORM,
    SHORTENED_ADJECTIVE,
    STOP,
    SYLLABLE,
    TAKES_OBJECT,
    UNCHANGING,
    listed_classes,
)
from morph.phrases.numerals import one
from morph.phrases.senses import Listed, Sense, add_reading, cost_of, is_vocative, unchanging
from morph.tagger.word_form import WordForm

LONGEST_ACRONYM = 6
LONGEST_ABBREVIATION = 5
_MARK_KINDS = {
    **dict.fromkeys("«„", (OPEN_QUOTE,)),
    **dict.fromkeys("»”", (CLOSE_QUOTE,)),
    **dict.fromkeys("\"'“", (OPEN_QUOTE, CLOSE_QUOTE)),
    **dict.fromkeys("-–—−", (DASH,)),
    **dict.fromkeys(",;", (COMMA,)),
    **dict.fromkeys(".!?…", (STOP,)),
    **dict.fromkeys("([", (OPEN_BRACKET,)),
    **dict.fromkeys(")]", (CLOSE_BRACKET,)),
    "/": (JOINT,),
}


@cfunc
def word_senses(member: Member) -> list[Sense]:
    senses: list[Sense] = []
    if member.is_russian:
        _add_readings(member, senses)
        _add_abbreviations(member, senses)
    elif member.is_word:
        _add_foreign(member, senses)
    else:
        kinds = _MARK_KINDS.get(member.spelling, (OTHER_MARK,))
        for kind in kinds:  # a quote that may open one more often does
            cost = 2 * NAT if kind == CLOSE_QUOTE and len(kinds) > 1 else 0
            senses.append(unchanging(kind, member.spelling, 0, cost))
    is_syllable: bool = member.capitalised and len(member.spelling) <= 4
    classes: u32 = _need_of_a_role(member) | (SYLLABLE if is_syllable else 0)
    senses.append(unchanging(ANYTHING, member.spelling, classes, 0))
    return senses


@cfunc
def _need_of_a_role(member: Member) -> u32:
    if not member.is_known or member.top & FIXED:
        return 0
    is_verb: bool = member.top & POS == VERB
    form: WordForm
    for form in member.readings:
        if form.score > LIKELY and not (
            form.traits() & POS == VERB if is_verb else form.traits() & CASE == NOMINATIVE
        ):
            return 0
    return NEEDS_A_ROLE


@cfunc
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
def _add_readings(member: Member, senses: list[Any]) -> None:
    listed: dict[Any, Any] = listed_classes()
    is_function_word: bool = PREP <= member.top & POS <= PRCL
    form: WordForm
    for form in member.readings:
        traits = form.traits()
        is_far_fetched: bool = is_function_word and form.score <= 0.1 and traits & CASE != 0
        if traits & PERSON_NAME or (is_far_fetched and not traits & PRONOMINAL):
            continue
        if is_vocative(traits) or (form.second and traits & POS == NOUN and not member.is_known):
            continue  # it is for `compounds` to say whether both halves of a new word decline
        lemma = form.lemma()
        classes: u32 = listed.get(lemma, 0)
        kind = _kind_of(traits, classes)
        if kind == ANYTHING or (kind > CARDINAL and form.score <= LIKELY and not classes):
            continue
        sense = add_reading(senses, kind, form, lemma)
        sense.classes = classes | _classes_of(form)
        if kind == CARDINAL:
            sense.number = _number_like(lemma, classes)
        elif classes & SCALE or (kind == ADJECTIVE and lemma == one()):
            sense = add_reading(senses, CARDINAL, form, lemma)
            sense.classes = classes
            sense.number = 5 if classes & SCALE else 1
    each: Listed
    other: Listed
    for each in senses:
        if each.kind == NOMINAL:  # a phrase says more of a word's case than running text does
            lexeme = direct = 0.0
            for other in senses:
                if other.kind == NOMINAL and other.headword == each.headword:
                    lexeme += other.share
                    direct += other.share if other.cells & ACCUSATIVE_CELLS else 0
            share = each.share + direct if each.cells & NOMINATIVE_CELLS else each.share
            each.cost = (3 * cost_of(share) + 2 * cost_of(lexeme)) // 5
        each.cost += _doubt(member, each)


@cfunc
def _number_like(lemma: str, classes: u32) -> int:
    """Of два-три, the last part counts."""
    last: u32 = listed_classes().get(lemma.rpartition("-")[2], classes)
    return 2 if last & PAUCAL else 5


@cfunc
def _classes_of(form: WordForm) -> u32:
    traits = form.traits()
    pos = traits & POS
    classes: u32 = UNCHANGING if traits & FIXED else 0
    if pos == NOUN and traits & ANIMATE:
        classes |= PERSONAL
    elif pos == PRTF:
        classes |= PARTICIPLE
    elif pos == ADJF and "Anum" in form.tag().grammemes and not traits & PRONOMINAL:
        classes |= ORDINAL
    elif pos in (INFN, VERB, ADJS, PRTS):
        classes |= INFINITIVAL if pos == INFN else PREDICATIVE
    return classes | TAKES_OBJECT if traits & TRANSITIVE else classes


@cfunc
def _doubt(member: Member, sense: Listed) -> Size:
    """What a reading costs besides its rarity."""
    form: WordForm = sense.forms[0]
    cost: Size = 0
    if sense.kind == ADJECTIVE and member.capitalised and "Poss" in form.tag().grammemes:
        cost += 2 * NAT  # Иванов is seldom the possessive of Иван
    is_shortened: bool = sense.traits & ABBREVIATION != 0 and not member.in_capitals
    if sense.kind == NOMINAL and sense.traits & FIXED and (is_shortened or not member.top & FIXED):
        cost += 2 * NAT  # it agrees with everything, and so would win wherever the word is hard
    if sense.kind == ADJECTIVE and sense.traits & MARKED:
        cost += 3 * NAT
    has_full_ending: bool = member.morphology.tables.suffix_length(form.form) > 1
    if sense.is_guessed and member.capitalised and (sense.kind != ADJECTIVE or not has_full_ending):
        cost += (
            2 * NAT
            if not sense.cells & ~(PLURAL_CELLS & ~NOMINATIVE_CELLS) and not has_full_ending
            else 0
        )
        is_inner_head: bool = form.reading.end < len(member.spelling)  # Франкфурт-на-Майне
        cost += 0 if is_inner_head else NAT if form.reading.start else 3 * NAT
    if sense.is_guessed and member.in_capitals and len(member.spelling) <= LONGEST_ACRONYM:
        cost += 3 * NAT
    return cost


@cfunc
def _add_abbreviations(member: Member, senses: list[Sense]) -> None:
    word = member.spelling
    listed: dict[Any, Any] = listed_classes()
    if member.in_capitals and len(word) <= LONGEST_ACRONYM:
        cost: Size = 4 * NAT if member.is_known else 0
        senses.append(unchanging(NOMINAL, word, listed.get(word, 0) & PERSONAL, cost))
    elif member.top & POS == 0:  # nothing could be guessed
        senses.append(unchanging(NOMINAL, word, 0, 2 * NAT))
    if len(word) <= LONGEST_ABBREVIATION:
        classes: u32 = listed.get(word + ".", 0)
        senses.append(unchanging(NOMINAL, word, classes | POINTED, NAT))
        if classes & SHORTENED_ADJECTIVE:
            senses.append(unchanging(ADJECTIVE, word, POINTED, NAT >> 1))
    if len(word) == 1 and member.capitalised:
        senses.append(unchanging(INITIAL, word, POINTED | HUMAN_NAME, 0))
        senses.append(unchanging(INITIAL, word, HUMAN_NAME, 2 * NAT))
    particle: u32 = listed.get(word, 0) & (PARTICLE | PATRONYMIC_PARTICLE)
    if particle:
        senses.append(unchanging(NAME_PARTICLE, word, particle | HUMAN_NAME, NAT >> 1))


@cfunc
def _add_foreign(member: Member, senses: list[Sense]) -> None:
    """A word with no Russian letter. Of a range of numbers, the last one counts."""
    word = member.spelling
    last = word.rpartition("-")[2]
    digits = last.replace(",", "").replace(".", "")
    if not (digits.isdecimal() and word[0].isdecimal()):
        senses.append(unchanging(FOREIGN, word, 0, 0))
        return
    senses.append(unchanging(FOREIGN, word, DIGITS, 0))
    is_like_a_year: bool = len(last) == 4 and last.startswith(("1", "20"))
    cardinal = unchanging(CARDINAL, word, DIGITS, 2 * NAT if is_like_a_year else 0)
    cardinal.number = reduced(int(digits[-3:]) + 100 * (len(digits) > 3)) if last == digits else 0.5
    senses.append(cardinal)
