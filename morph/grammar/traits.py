"""A tag as two numbers that compiled code can test: its traits, and its agreement cells."""

from __future__ import annotations

from morph.native.markers import inline, noexcept
from morph.native.primitives import u32

# Traits: six small numbers, then flags.
CASE_SHIFT, NUMBER_SHIFT, GENDER_SHIFT, TENSE_SHIFT, PERSON_SHIFT = 5, 8, 10, 12, 15
POS = 31
CASE = 7 << CASE_SHIFT
NUMBER = 3 << NUMBER_SHIFT
GENDER = 3 << GENDER_SHIFT
TENSE = 7 << TENSE_SHIFT
PERSON = 3 << PERSON_SHIFT
INFLECTION = CASE | NUMBER | GENDER | TENSE | PERSON

NOUN, ADJF, ADJS, COMP, VERB, INFN, PRTF, PRTS, GRND, NUMR, ADVB = range(1, 12)
NPRO, PRED, PREP, CONJ, PRCL, INTJ, LATN, PNCT, NUMB, ROMN = range(12, 22)
NOMINATIVE = 1 << CASE_SHIFT
GENITIVE = 2 << CASE_SHIFT
ACCUSATIVE = 4 << CASE_SHIFT
SINGULAR = 1 << NUMBER_SHIFT
PLURAL = 2 << NUMBER_SHIFT
FEMININE = 2 << GENDER_SHIFT
PAST = 3 << TENSE_SHIFT

FIRST_NAME = 1 << 17
SURNAME = 1 << 18
PATRONYMIC = 1 << 19
PLACE = 1 << 20
ORGANISATION = 1 << 21
ABBREVIATION = 1 << 22
FIXED = 1 << 23
PRONOMINAL = 1 << 24
ANIMATE = 1 << 25
MARKED = 1 << 26  # informal, archaic, misspelt or a variant
RARE_CASE = 1 << 27
SUPERLATIVE = 1 << 28
PASSIVE = 1 << 29
TRANSITIVE = 1 << 30
PLURAL_ONLY = 1 << 31
PERSON_NAME = FIRST_NAME | SURNAME | PATRONYMIC
PROPER = PERSON_NAME | PLACE | ORGANISATION

# Cells: words agree if they share one. There are four to a case (masculine, feminine, neuter,
# plural), and the accusative counts as two cases, inanimate and animate.
CASE_CELLS = 0xFFFFFFF
NOMINATIVE_CELLS = 0xF
GENITIVE_CELLS = 0xF0
ACCUSATIVE_CELLS = 0xFF000
ANIMATE_ACCUSATIVE_CELLS = 0xF0000
INSTRUMENTAL_CELLS = 0xF00000
MASCULINE_CELLS = 0x1111111
FEMININE_CELLS = 0x2222222
PLURAL_CELLS = 0x8888888
PAUCAL_CELL = 1 << 28  # after 2 to 4: a plural adjective with a singular noun
CASELESS_CELL = 1 << 29
ALL_CELLS = CASE_CELLS | PAUCAL_CELL | CASELESS_CELL


@inline
@noexcept
def is_modifier(traits: u32) -> bool:
    return traits & POS == ADJF or traits & POS == PRTF


@inline
@noexcept
def is_nominal(traits: u32) -> bool:
    return traits & POS == NOUN or traits & POS == NPRO


@inline
@noexcept
def is_productive(traits: u32) -> bool:
    """Whether new words of this kind are coined."""
    open_class: bool = NOUN <= traits & POS <= GRND or traits & POS == ADVB
    return open_class and not traits & (PRONOMINAL | ABBREVIATION)


@inline
@noexcept
def is_function_word(traits: u32) -> bool:
    """A pronoun, adverb, preposition, conjunction or particle."""
    return ADVB <= traits & POS <= INTJ or traits & PRONOMINAL != 0


@inline
@noexcept
def whole_rows(cells: u32) -> u32:
    """The cells that differ from these only in number or gender."""
    return ((cells | cells >> 1 | cells >> 2 | cells >> 3) & MASCULINE_CELLS) * 15


@inline
@noexcept
def same_cases(cells: u32) -> u32:
    """Every cell of the cases that `cells` has."""
    cases = whole_rows(cells)
    return cases | ACCUSATIVE_CELLS if cases & ACCUSATIVE_CELLS else cases


@inline
@noexcept
def same_numbers(cells: u32) -> u32:
    """The cells with these cases and numbers, in any gender."""
    singular = same_cases(cells & ~PLURAL_CELLS) & ~PLURAL_CELLS
    return singular | same_cases(cells & PLURAL_CELLS) & PLURAL_CELLS
