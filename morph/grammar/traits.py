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
    (CASE_SHIFT, ("nomn", "gent", "datv", "accs", "ablt", "loct")),
    (NUMBER_SHIFT, ("sing", "plur")),
    (GENDER_SHIFT, ("masc", "femn", "neut")),
    (TENSE_SHIFT, ("pres", "futr", "past", "impr")),
    (PERSON_SHIFT, ("1per", "2per", "3per")),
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


@inline
@noexcept
def is_modifier(traits: u32) -> bool:
    return traits & POS == ADJF or traits & POS == PRTF


@inline
@noexcept
def is_nominal(traits: u32) -> bool:
    return traits & POS == NOUN or traits & POS == NPRO


@noexcept
def is_productive(traits: u32) -> bool:
    """Whether new words of this kind are coined."""
    open_class: bool = NOUN <= traits & POS <= GRND or traits & POS == ADVB
    return open_class and not traits & (PRONOMINAL | ABBREVIATION)


@noexcept
def is_function_word(traits: u32) -> bool:
    """A pronoun, adverb, preposition, conjunction or particle."""
    return ADVB <= traits & POS <= INTJ or traits & PRONOMINAL != 0


@noexcept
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
    case = (traits & CASE) >> CASE_SHIFT
    if not 0 < case < 7:
        return CASELESS_CELL
    gender = (traits & GENDER) >> GENDER_SHIFT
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
