"""Putting each group of a phrase that has been read into another form."""

from __future__ import annotations

from typing import Any

from morph.grammar.numerals import ONE, category_of
from morph.grammar.tag import Tag
from morph.grammar.traits import (
    ANIMATE,
    CASE,
    CASE_CELLS,
    FEMININE,
    GENDER,
    GENITIVE,
    GENITIVE_CELLS,
    INSTRUMENTAL_CELLS,
    NOMINATIVE_CELLS,
    NOUN,
    NUMBER,
    PAST,
    PLURAL,
    PLURAL_CELLS,
    POS,
    SINGULAR,
    TENSE,
)
from morph.native.markers import cfunc
from morph.native.primitives import Size, u32
from morph.phrases.compounds import agreeing
from morph.phrases.counting import cardinal_words, counted_form, governing
from morph.phrases.draft import Draft
from morph.phrases.notions import (
    ADJECTIVE,
    COUNTED_GENITIVE,
    DEPENDENT,
    DIGITS,
    FINITE,
    FROZEN,
    HEAD,
    IN_PLURAL,
    LABEL,
    MAIN,
    NAME,
    NUMERAL,
    ORDINAL,
    PREDICATE,
    RELATIVE,
    RESUMED,
    WHOLE,
)
from morph.phrases.requests import Request
from morph.phrases.senses import (
    CASES,
    Listed,
    Sense,
    Spelt,
    case_index,
    in_first_cell,
    spelt_as,
    with_grammemes,
)
from morph.phrases.structure import Phrase
from morph.tagger.word_form import WordForm


@cfunc
def live_groups(phrase: Phrase) -> list[Any]:
    """For each group that declines, its tokens that do. None does unless it is `understood`."""
    groups: list[Any] = []
    latest: Size = -1
    main: list[int] = []
    for index in range(phrase.count if phrase.understood else 0):
        place = phrase.place(index)
        if place.role == FROZEN or place.mode == LABEL or place.mode == DEPENDENT:
            continue
        if place.mode == RESUMED:
            main.append(index)
            continue
        if place.group != latest:
            latest = place.group
            groups.append([])
            main = groups[-1] if place.mode == MAIN else main
        groups[-1].append(index)
    return groups


@cfunc
def with_role(phrase: Phrase, group: list[Any], role: u32) -> Size:
    """The first token of a group in this role, or -1."""
    for member in group:
        index: Size = member
        if phrase.place(index).role == role:
            return index
    return -1


@cfunc
def head_of(phrase: Phrase, group: list[Any]) -> Size:
    head = with_role(phrase, group, HEAD)
    return head if head >= 0 else with_role(phrase, group, NAME)


@cfunc
def inflect_groups(draft: Draft, request: Request) -> bool:
    """Returns False if some word lacks the form."""
    phrase = draft.phrase
    groups = live_groups(phrase)
    has_name: bool = False
    for group in groups if request.gender else ():
        has_name |= with_role(phrase, group, NAME) >= 0
    for number in range(len(groups)):
        group = groups[number]
        if with_role(phrase, group, PREDICATE) >= 0:
            is_done = _inflect_predicates(draft, group, request)
        elif with_role(phrase, group, NUMERAL) >= 0:
            is_done = _inflect_quantity(draft, group, request)
        else:
            is_done = _inflect_noun_group(draft, group, request, number == 0 and not has_name)
        if not is_done:
            return False
    return len(groups) > 0


@cfunc
def _inflect_noun_group(draft: Draft, group: list[Any], request: Request, is_first: bool) -> bool:
    """Only the first group takes grammemes other than case and number; and a name, its gender."""
    phrase = draft.phrase
    index: Size
    head = head_of(phrase, group)
    if head < 0:
        return False
    sense = phrase.sense(head)
    cells = phrase.place(head).cells
    is_name: bool = phrase.place(head).role == NAME
    required = request.grammemes if is_first or is_name else request.nominal
    has_either_gender: bool = sense.kind != ADJECTIVE and not sense.traits & GENDER
    if request.gender and (has_either_gender or request.number == ("plur",)):
        required = tuple([name for name in required if name not in request.gender])
    form = sense.inflected(cells, required, request.animacy if sense.kind == ADJECTIVE else ())
    if form is None:
        return False
    traits = form.traits
    if (traits ^ sense.traits_in(cells)) & (NUMBER | GENDER) and _has_relative_clause(phrase):
        return False
    is_genitive_plural: bool = traits & (CASE | NUMBER) == GENITIVE | PLURAL
    if sense.classes & COUNTED_GENITIVE and is_genitive_plural and isinstance(sense, Listed):
        form = _years(draft, group, sense) or form
    draft.put(head, sense, form.word)
    if has_either_gender and traits & NUMBER != PLURAL:
        traits |= in_first_cell(0, cells) & GENDER
        if request.gender:  # its adjectives take that gender: круглая сирота
            traits = with_grammemes(traits & ~POS, request.gender)
    for index in group:
        if index != head:
            if not traits & CASE:
                return False
            other = phrase.sense(index)
            own = phrase.place(index).cells
            number: u32 = traits & NUMBER
            if phrase.place(index).link == IN_PLURAL:  # a shared word, and those who share it
                number = PLURAL
            elif phrase.place(head).link == IN_PLURAL and index < head:
                number = SINGULAR
            form = agreeing(other, own, traits & ~NUMBER | number)
            if form is None:
                return False
            draft.put(index, other, form.word)
    return True


@cfunc
def _has_relative_clause(phrase: Phrase) -> bool:
    """Its pronoun and verb would have to follow the head's number."""
    for index in range(phrase.end):
        if phrase.offer(index).classes & RELATIVE:
            return phrase.place(index).mode == DEPENDENT
    return False


@cfunc
def _years(draft: Draft, group: list[Any], noun: Listed) -> Spelt | None:
    """The genitive plural: последних лет, but 90-х годов."""
    is_numbered: bool = draft.is_numbered
    for index in range(draft.phrase.place(group[0]).group, group[-1]):
        is_numbered |= draft.phrase.offer(index).classes & (ORDINAL | DIGITS) != 0
    if noun.cells & GENITIVE_CELLS & PLURAL_CELLS:
        return noun.inflected(GENITIVE_CELLS, ("gent",), ())
    if not is_numbered:
        return noun.counted(noun.cells, ("plur", "gent"))
    plural = noun.form_in(noun.cells).nearest(("plur", "nomn"), ())
    genitive: WordForm | None = None if plural is None else plural.nearest(("gent",), ())
    return None if genitive is None else spelt_as(genitive.word(), genitive.traits())


@cfunc
def _inflect_quantity(draft: Draft, group: list[Any], request: Request) -> bool:
    phrase = draft.phrase
    index: Size
    places = [index for index in group if phrase.place(index).role == NUMERAL]
    numerals = [phrase.sense(index) for index in places]
    head = with_role(phrase, group, HEAD)
    noun: Sense | None = phrase.sense(head) if head >= 0 else None
    traits = noun.traits_in(noun.cells) if noun is not None else traits_asked(request)
    if noun is not None and noun.kind == ADJECTIVE and noun.classes & (WHOLE | ORDINAL):
        traits = FEMININE  # доля is understood
    if not request.is_nominal or (request.gender and noun is not None):
        return False
    cells = phrase.place(places[-1]).cells
    case = request.common_case or CASES[case_index(in_first_cell(0, cells))]
    if case == "nomn" and cells & NOMINATIVE_CELLS and not request.gender:
        return True
    words = cardinal_words(numerals, case, traits)
    if words is None:
        return False
    for number in range(len(places)):
        draft.put(places[number], numerals[number], words[number])
    count, governed = governing(numerals, case)
    for index in group:
        sense = phrase.sense(index)
        if index < places[0]:  # последних пяти лет
            shows_animacy: bool = count < 5 and traits & ANIMATE != 0
            plural = with_grammemes(NOUN | (ANIMATE if shows_animacy else 0), (case, "plur"))
            is_singular: bool = not sense.cells & PLURAL_CELLS or category_of(count) == ONE
            wanted = with_grammemes(traits | NOUN, (case, "sing")) if is_singular else plural
            form = agreeing(sense, phrase.place(index).cells, wanted)
        elif index > places[-1] and noun is not None:
            form = counted_form(sense, sense.cells, count, governed, noun)
        else:
            continue
        if form is None:
            return False
        draft.put(index, sense, form.word)
    return True


@cfunc
def traits_asked(request: Request) -> u32:
    return with_grammemes(NOUN | (ANIMATE if request.animacy == ("anim",) else 0), request.gender)


@cfunc
def _inflect_predicates(draft: Draft, group: list[Any], request: Request) -> bool:
    """The first word takes all that is asked, and what is linked to it the gender and number.
    A verb has no gender outside the past, and the imperative is singular unless told otherwise."""
    phrase = draft.phrase
    index: Size
    agreement = request.number + (() if request.number == ("plur",) else request.gender)
    for index in group:
        sense = phrase.sense(index)
        if index != group[0] and sense.kind != FINITE:
            required = agreement
        elif request.gender and _lacks_gender(sense, request):
            required = tuple([name for name in request.grammemes if name not in request.gender])
            required += () if request.number else ("sing",)
        else:
            required = request.grammemes
        form = sense.inflected(sense.cells & INSTRUMENTAL_CELLS or CASE_CELLS, required, ())
        if form is None:
            return False
        draft.put(index, sense, form.word)
    return True


@cfunc
def _lacks_gender(verb: Sense, request: Request) -> bool:
    if request.number == ("plur",) or not Tag.TENSES.isdisjoint(request.grammemes):
        return request.number == ("plur",) or "past" not in request.grammemes
    return verb.kind == FINITE and request.is_nominal and verb.traits & TENSE != PAST


@cfunc
def count_groups(draft: Draft, number: Any, case: str) -> bool:
    """Put a phrase after a `reduced` number in `case`; if that is "", the phrase's own."""
    phrase = draft.phrase
    index: Size
    groups = live_groups(phrase)
    for group in groups:
        head = head_of(phrase, group)
        if head < 0 or with_role(phrase, group, NUMERAL) >= 0:
            return False
        noun = phrase.sense(head)
        case = case or CASES[case_index(in_first_cell(0, phrase.place(head).cells))]
        for index in group if phrase.place(head).mode == MAIN else ():
            sense = phrase.sense(index)
            own = noun if sense.kind == ADJECTIVE else sense
            form = counted_form(sense, phrase.place(index).cells, number, case, own)
            if form is None:
                return False
            draft.put(index, sense, form.word)
    return len(groups) > 0
