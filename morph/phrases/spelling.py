"""Writing a number in words."""

from __future__ import annotations

from decimal import Decimal
from numbers import Integral, Rational, Real
from typing import Any

from morph import limits
from morph.errors import InflectionError, InputError, LimitError
from morph.grammar.numerals import form_after
from morph.grammar.traits import (
    ANIMATE,
    FEMININE,
    FEMININE_CELLS,
    GENDER,
    NOMINATIVE_CELLS,
    NOUN,
    PLURAL_ONLY,
)
from morph.native.markers import cfunc
from morph.native.primitives import Size, u32
from morph.phrases.counting import cardinal_words, governing
from morph.phrases.declensions import Declension, declensions
from morph.phrases.draft import Draft
from morph.phrases.groups import count_groups, head_of, inflect_groups, live_groups, traits_asked
from morph.phrases.members import LIKELY, Member
from morph.phrases.notions import CARDINAL
from morph.phrases.numerals import numerals
from morph.phrases.offers import sense_of
from morph.phrases.requests import Request, request_for
from morph.phrases.senses import Sense, in_first_cell, with_grammemes
from morph.tagger.word_form import WordForm

_LARGEST: Any = 10**limits.SPELT_DIGITS
_THOUSAND = 1000
_MINUS = "минус"
_WHOLE = "целый"
_DECLENSIONS = {"ый": "adjective", "ой": "adjective-stressed", "ий": "adjective-third"}


@cfunc
def spell_out(
    draft: Draft, number: Any, has_phrase: bool, request: Request, ordinal: bool
) -> list[str]:
    """The words of a number. The draft's phrase, if there is one, is put into the form for it."""
    is_a_ratio: bool = (
        type(number) is not int and isinstance(number, Rational) and number.denominator != 1
    )
    is_negative, whole_part, numerator, digits = _parts(number.numerator if is_a_ratio else number)
    noun = _noun_traits(draft, request) if has_phrase else traits_asked(request)
    case = request.common_case or "nomn"
    words = [_MINUS] if is_negative else []
    if ordinal:
        if digits or is_a_ratio:
            raise InputError(f"an ordinal is a whole number, not {number}")
        number_asked = request.number or ("plur" if noun & PLURAL_ONLY else "sing",)
        words += _ordinal(draft, whole_part, with_grammemes(noun, (case, *number_asked)))
        required = request_for(draft.morphology, (*(request.case or (case,)), *number_asked))
        draft.is_numbered = True
        is_done = not has_phrase or inflect_groups(draft, required)
    elif is_a_ratio:
        words += _fraction(draft, whole_part, _parts(number.denominator)[1], case)
        is_done = not has_phrase or count_groups(draft, 0.5, case)
    elif digits:
        words += _fraction(draft, whole_part, 1, case)
        words += _fraction(draft, numerator, 10**digits, case)
        is_done = not has_phrase or count_groups(draft, 0.5, case)
    else:
        numerals = _numerals(
            draft, whole_part, noun & PLURAL_ONLY != 0 and case in ("nomn", "accs")
        )
        words += _cardinal(numerals, case, noun)
        count, governed = governing(numerals, case)
        is_done = not has_phrase or count_groups(draft, count, governed)
    if not is_done:
        raise draft.no_form("after this number")
    return words


@cfunc
def _parts(number: Any) -> tuple[bool, Any, Any, int]:
    """Whether it is negative, its whole part, and its fraction as digits and their count."""
    if type(number) is int or isinstance(number, Integral):
        if abs(number) > _LARGEST:
            raise _too_large()
        return bool(number < 0), abs(int(number)), 0, 0
    if not isinstance(number, Decimal):
        if not isinstance(number, Real):
            raise TypeError(f"expected a number, got {type(number).__name__}")
        # The shortest text of a float is what its user meant: 0.1.
        number = Decimal(str(number))
    if not number.is_finite():
        raise InputError(f"{number} can't be spelt")
    if number.copy_abs() > _LARGEST:
        raise _too_large()
    if number == number.to_integral_value():
        return number < 0, abs(int(number)), 0, 0
    digits: int = -number.as_tuple().exponent
    if digits > limits.SPELT_DIGITS:
        raise LimitError(f"a number may have {limits.SPELT_DIGITS} digits after its point")
    whole_part, _, fraction = f"{number.copy_abs():f}".partition(".")
    return number < 0, int(whole_part), int(fraction), digits


def _too_large() -> LimitError:
    return LimitError(f"the largest number that can be spelt is 10**{limits.SPELT_DIGITS}")


@cfunc
def _noun_traits(draft: Draft, request: Request) -> u32:
    groups = live_groups(draft.phrase)
    head = head_of(draft.phrase, groups[0]) if groups else -1
    if head < 0:
        raise draft.no_form("after this number")
    cells = draft.phrase.place(head).cells
    traits = draft.phrase.sense(head).traits_in(cells) & (GENDER | ANIMATE | PLURAL_ONLY)
    if not traits & GENDER and cells & FEMININE_CELLS:  # глава is a chapter too
        form: WordForm
        for form in draft.phrase.member(head).readings:
            traits |= FEMININE if form.traits() & GENDER == FEMININE and form.score > LIKELY else 0
    if request.gender or not traits & GENDER:  # сирота has the gender of its adjective
        traits |= 0 if traits & GENDER else in_first_cell(0, cells) & GENDER
        traits = with_grammemes(traits | NOUN, request.gender)
    return traits | NOUN


@cfunc
def _values(number: Any) -> list[Any]:
    """The value of each word: 2021 is 2, 1000, 20, 1."""
    values: list[Any] = []
    scale: Any = 1
    while number:
        number, triple = divmod(number, _THOUSAND)
        rest: Size = triple
        if rest and scale > 1:
            values.append(scale)
        units: Size = rest % 100 if rest % 100 < 20 else rest % 10
        for value in units, rest % 100 - units, rest - rest % 100:
            if value:
                values.append(value)
        scale *= _THOUSAND
    values.reverse()
    return values or [0]


@cfunc
def _numerals(draft: Draft, number: Any, is_collective: bool) -> list[Sense]:
    """A noun with no singular can't follow два to четыре, so it `is_collective`: двое суток."""
    values = _values(number)
    if is_collective and numerals()[values[-1]].collective:
        values[-1] = -values[-1]
    return [_numeral(draft, value) for value in values]


@cfunc
def _numeral(draft: Draft, value: Any) -> Sense:
    """A negative `value` stands for its collective."""
    known: Sense | None = draft.numerals.get(value)
    if known is not None:
        return known
    word = numerals()[value].cardinal if value >= 0 else numerals()[-value].collective
    member: Member = Member(draft.morphology, word, draft.folded)
    draft.phrase.offerer.prepare(member)
    for number in range(member.offer_count()):
        if member.offer(number).kind == CARDINAL and member.offer(number).cells & NOMINATIVE_CELLS:
            sense = draft.numerals[value] = sense_of(member, number)
            return sense
    raise InflectionError(f"the dictionary lacks the numeral {word!r}")


@cfunc
def _cardinal(numerals: list[Sense], case: str, noun: u32) -> list[str]:
    words = cardinal_words(numerals, case, noun)
    if words is None:
        raise InflectionError(f"the dictionary's numerals have no form {case}")
    return words


@cfunc
def _ordinal(draft: Draft, number: Any, traits: u32) -> list[str]:
    """Only the last word declines. A round number of thousands is one word: двухтысячный."""
    values = _values(number)
    last = values[-1]
    if last >= _THOUSAND:
        last *= number // last % _THOUSAND
    before = _values(number - last) if number > last else []
    # It is тысяча первый, with no одна.
    kept = [
        value
        for place, value in enumerate(before)
        if not (value == 1 and (place == 0 or before[place - 1] >= _THOUSAND))
    ]
    senses = [_numeral(draft, value) for value in kept]
    return [*_cardinal(senses, "nomn", 0), _adjective(_ordinal_word(draft, last), traits)]


@cfunc
def _ordinal_word(draft: Draft, number: Any) -> str:
    """Of a number that is one word, or some thousands, millions and so on."""
    *multiplier, last = _values(number)
    starts = [
        numerals()[value].compounding or _cardinal(_numerals(draft, value, False), "gent", 0)[0]
        for value in (multiplier if multiplier != [1] else [])
    ]
    word: str = "".join(starts) + numerals()[last].ordinal
    return word


@cfunc
def _adjective(word: str, traits: u32) -> str:
    declension: Declension = declensions()[_DECLENSIONS[word[-2:]]]
    return word[:-2] + (declension.ending(traits) or "")


@cfunc
def _fraction(draft: Draft, count: Any, denominator: Any, case: str) -> list[str]:
    """две целых, одна десятая, пять двадцать первых."""
    senses = _numerals(draft, count, False)
    number, governed = governing(senses, case)
    traits = with_grammemes(FEMININE, form_after(number, governed, False, False, False, False))
    parts = (
        [_adjective(_WHOLE, traits)] if denominator == 1 else _ordinal(draft, denominator, traits)
    )
    return _cardinal(senses, case, FEMININE) + parts
