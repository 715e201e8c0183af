"""From the text of a tag to its traits and cells."""

from morph.grammar.traits import (
    ABBREVIATION,
    ACCUSATIVE,
    ADJF,
    ANIMATE,
    CASE,
    CASE_SHIFT,
    CASELESS_CELL,
    FIRST_NAME,
    FIXED,
    GENDER,
    GENDER_SHIFT,
    GENITIVE,
    MARKED,
    NUMBER,
    NUMBER_SHIFT,
    ORGANISATION,
    PASSIVE,
    PATRONYMIC,
    PAUCAL_CELL,
    PERSON_SHIFT,
    PLACE,
    PLURAL,
    PLURAL_ONLY,
    POS,
    PRONOMINAL,
    PRTF,
    RARE_CASE,
    SINGULAR,
    SUPERLATIVE,
    SURNAME,
    TENSE_SHIFT,
    TRANSITIVE,
)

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


def grammemes_of(tag: str) -> list[str]:
    return tag.replace(" ", ",").split(",")


def traits_of(tag: str) -> int:
    traits = 0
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
    traits = traits_of(tag)
    grammemes = grammemes_of(tag)
    case = (traits & CASE) >> CASE_SHIFT
    if not 0 < case < 7:
        return CASELESS_CELL
    gender = (traits & GENDER) >> GENDER_SHIFT
    columns = 1 << (gender - 1) if gender else 7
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
        PLURAL if traits & POS in (ADJF, PRTF) else SINGULAR
    ):
        cells |= PAUCAL_CELL
    return cells
