"""A tag as two words that compiled code can test: its traits, and its agreement cells."""

from __future__ import annotations

import cython

if not cython.compiled:
    from morph.machine import *

# Traits: six small numbers, then flags.
POS = 31
CASE = 7 << 5
NUMBER = 3 << 8
GENDER = 3 << 10
TENSE = 7 << 12
PERSON = 3 << 15
INFLECTION = CASE | NUMBER | GENDER | TENSE | PERSON

NOUN, ADJF, ADJS, COMP, VERB, INFN, PRTF, PRTS, GRND, NUMR, ADVB = range(1, 12)
NPRO, PRED, PREP, CONJ, PRCL, INTJ, LATN, PNCT, NUMB, ROMN = range(12, 22)
NOMINATIVE = 1 << 5
GENITIVE = 2 << 5
ACCUSATIVE = 4 << 5
SINGULAR = 1 << 8
PLURAL = 2 << 8
FEMININE = 2 << 10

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
PLURAL_ONLY = 2 * TRANSITIVE
PERSON_NAME = FIRST_NAME | SURNAME | PATRONYMIC
PROPER = PERSON_NAME | PLACE | ORGANISATION

# Cells: words agree if they share one. There are four to a case (masculine, feminine, neuter,
# plural), and the accusative counts as two cases, inanimate and animate.
CASE_CELLS = 0xFFFFFFF
NOMINATIVE_CELLS = 0xF
GENITIVE_CELLS = 0xF0
ACCUSATIVE_CELLS = 0xFF000
MASCULINE_CELLS = 0x1111111
FEMININE_CELLS = 0x2222222
PLURAL_CELLS = 0x8888888
PAUCAL_CELL = 1 << 28  # after 2 to 4: a plural adjective with a singular noun
CASELESS_CELL = 1 << 29
ALL_CELLS = CASE_CELLS | PAUCAL_CELL | CASELESS_CELL

PARTS_OF_SPEECH = (
    *("UNKN", "NOUN", "ADJF", "ADJS", "COMP", "VERB", "INFN", "PRTF", "PRTS", "GRND", "NUMR"),
    *("ADVB", "NPRO", "PRED", "PREP", "CONJ", "PRCL", "INTJ", "LATN", "PNCT", "NUMB", "ROMN"),
)
RARE_CASES = {
    "gen1": "gent",
    "gen2": "gent",
    "acc1": "accs",
    "acc2": "accs",
    "loc1": "loct",
    "loc2": "loct",
    "voct": "nomn",
}
MARKS = ("Infr", "Slng", "Arch", "Litr", "Erro", "Dist", "Hypo")
_NUMBERS = (
    (0, PARTS_OF_SPEECH[1:]),
    (5, ("nomn", "gent", "datv", "accs", "ablt", "loct")),
    (8, ("sing", "plur")),
    (10, ("masc", "femn", "neut")),
    (12, ("pres", "futr", "past", "impr")),
    (15, ("1per", "2per", "3per")),
)
_FLAGS = {
    "Name": FIRST_NAME,
    "Surn": SURNAME,
    "Patr": PATRONYMIC,
    "Geox": PLACE,
    "Orgn": ORGANISATION,
    "Trad": ORGANISATION,
    "Abbr": ABBREVIATION,
    "Fixd": FIXED,
    "Apro": PRONOMINAL,
    "anim": ANIMATE,
    "Supr": SUPERLATIVE,
    "pssv": PASSIVE,
    "tran": TRANSITIVE,
    "Pltm": PLURAL_ONLY,
}


def is_modifier(traits: u32) -> Flag:
    return traits & POS == ADJF or traits & POS == PRTF


def is_nominal(traits: u32) -> Flag:
    return traits & POS == NOUN or traits & POS == NPRO


def is_productive(traits: u32) -> Flag:
    """Whether new words of this kind are coined."""
    open_class: Flag = NOUN <= traits & POS <= GRND or traits & POS == ADVB
    return open_class and not traits & (PRONOMINAL | ABBREVIATION)


def is_function_word(traits: u32) -> Flag:
    """A pronoun, adverb, preposition, conjunction or particle."""
    return ADVB <= traits & POS <= INTJ or traits & PRONOMINAL != 0


def same_cases(cells: u32) -> u32:
    """Every cell of the cases that `cells` has."""
    cases = ((cells | cells >> 1 | cells >> 2 | cells >> 3) & MASCULINE_CELLS) * 15
    return cases | ACCUSATIVE_CELLS if cases & ACCUSATIVE_CELLS else cases


def grammemes_of(tag: str) -> list[str]:
    return tag.replace(" ", ",").split(",")


def traits_of(tag: str) -> int:
    traits: u32 = 0
    for written in grammemes_of(tag):
        grammeme = RARE_CASES.get(written, written)
        traits |= _FLAGS.get(grammeme, 0) | (RARE_CASE if grammeme != written else 0)
        if grammeme in MARKS or grammeme.startswith("V-"):
            traits |= MARKED
        for shift, names in _NUMBERS:
            if grammeme in names:
                traits |= (names.index(grammeme) + 1) << shift
    return traits


def cells_of(tag: str) -> int:
    traits: u32 = traits_of(tag)
    grammemes = grammemes_of(tag)
    case = (traits & CASE) >> 5
    if not 0 < case < 7:
        return CASELESS_CELL
    gender = (traits & GENDER) >> 10
    columns: u32 = 1 << (gender - 1) if gender else 7
    if "Ms-f" in grammemes:  # врач, which may take a feminine adjective
        columns |= 3
    if traits & NUMBER != SINGULAR:
        columns = 8 if traits & NUMBER else columns | 8
    if traits & CASE == ACCUSATIVE:
        either = "Inmx" in grammemes
        inanimate = columns << 12 if either or "anim" not in grammemes else 0
        return inanimate | (columns << 16 if either or "inan" not in grammemes else 0)
    cells = columns << 4 * (case if case > 4 else case - 1)
    if traits & CASE == GENITIVE and traits & NUMBER == (
        PLURAL if is_modifier(traits) else SINGULAR
    ):
        cells |= PAUCAL_CELL
    return cells
