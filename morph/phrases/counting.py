"""The forms of a number's words, and of what it counts. `inflect`, `agree` and `spell` use them."""

from __future__ import annotations

from typing import Any

from morph.grammar.numerals import ONE, category_of, form_after
from morph.grammar.traits import ANIMATE, CASE_CELLS, FEMININE, GENDER, PLURAL_ONLY
from morph.native.markers import cfunc
from morph.native.primitives import u32
from morph.phrases.notions import ADJECTIVE, ORDINAL, SCALE, WHOLE
from morph.phrases.senses import GENDERS, Listed, Sense, Spelt, column_of


@cfunc
def cardinal_words(numerals: list[Sense], case: str, noun: u32) -> list[str] | None:
    """The words of a number in a common `case`. `noun` has the traits of what it counts."""
    words: list[str] = []
    numeral: Sense
    following: Sense
    before: Sense | None = None
    for index in range(len(numerals)):
        numeral = numerals[index]
        if numeral.classes & SCALE:
            word = _scale_word(numeral, case, None if before is None else before.number)
        elif index + 1 < len(numerals):
            following = numerals[index + 1]
            word = _cardinal_word(numeral, case, following.traits & GENDER)
        else:
            # вижу двух студентов and двадцать одного студента, but двадцать два студента
            shows_animacy: bool = index == 0 or category_of(numeral.number) == ONE
            word = _cardinal_word(numeral, case, noun if shows_animacy else noun & ~ANIMATE)
        if word is None:
            return None
        words.append(word)
        before = None if numeral.classes & SCALE else numeral
    return words


@cfunc
def _forms(numeral: Sense) -> dict[Any, Any]:
    if numeral.numeral_forms is None:
        numeral.numeral_forms = {}
    return numeral.numeral_forms


@cfunc
def _cardinal_word(numeral: Sense, case: str, noun: u32) -> str | None:
    key = case, noun & (GENDER | ANIMATE | PLURAL_ONLY)
    word: str | None = _forms(numeral).get(key)
    if word is None:
        preferred: tuple[str, ...] = ("anim" if noun & ANIMATE else "inan",)
        if noun & PLURAL_ONLY:
            preferred += ("plur",)
        elif noun & GENDER:
            preferred += ("sing", GENDERS[column_of(noun & GENDER)])
        form = numeral.inflected(CASE_CELLS, (case,), preferred)
        if form is not None:
            word = _forms(numeral)[key] = form.word
    return word


@cfunc
def _scale_word(scale: Sense, case: str, multiplier: Any) -> str | None:
    key = case, None if multiplier is None else category_of(multiplier)
    word: str | None = _forms(scale).get(key)
    if word is None:
        required: tuple[str, ...] = (case,)
        if multiplier is not None:
            required = form_after(multiplier, case, True, False, False, False)
        form = scale.inflected(CASE_CELLS, required, ())
        if form is not None:
            word = _forms(scale)[key] = form.word
    return word


@cfunc
def governing(numerals: list[Sense], case: str) -> tuple[Any, str]:
    """The `reduced` number and the case that decide the form of what these words count."""
    last: Sense = numerals[-1]
    if last.classes & SCALE:
        return 5, "nomn"  # тысячей рублей: a noun takes the genitive whatever its own case
    return last.number + (20 if len(numerals) > 1 and last.number == 2 else 0), case


@cfunc
def counted_form(sense: Sense, cells: u32, number: Any, case: str, noun: Sense) -> Spelt | None:
    """The form of a `noun`, or of one of its adjectives, after a `reduced` number in `case`."""
    traits = noun.traits_in(cells)
    is_noun: bool = sense is noun and not _is_adjectival(noun)
    # The parts of a fraction are две целых, not две целые.
    is_fractional: bool = sense is noun and noun.classes & (WHOLE | ORDINAL) != 0
    is_feminine: bool = traits & GENDER == FEMININE
    required = form_after(
        number,
        case,
        is_noun,
        traits & PLURAL_ONLY != 0,
        traits & ANIMATE != 0,
        is_feminine and not is_fractional,
    )
    if sense.kind != ADJECTIVE:
        return sense.counted(cells, required)
    gender: tuple[str, ...] = ()
    if required[0] == "sing":
        gender = ("femn" if is_fractional else GENDERS[column_of(traits & GENDER)],)
    return sense.inflected(cells, required + gender, ("anim" if traits & ANIMATE else "inan",))


@cfunc
def _is_adjectival(sense: Sense) -> bool:
    if type(sense) is not Listed or sense.kind == ADJECTIVE:
        return sense.kind == ADJECTIVE
    listed: Listed = sense
    return listed.form_in(CASE_CELLS).is_adjectival()
