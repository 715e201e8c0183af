"""Universal Dependencies' parts of speech, and which of them a reading may be used as."""

from __future__ import annotations

from collections.abc import Iterable

from morph.errors import InputError, checked_list
from morph.grammar.traits import (
    ABBREVIATION,
    ADJF,
    ADJS,
    ADVB,
    CASE,
    COMP,
    CONJ,
    GRND,
    INFN,
    INTJ,
    LATN,
    NOUN,
    NPRO,
    NUMB,
    NUMR,
    PNCT,
    POS,
    PRCL,
    PRED,
    PREP,
    PRONOMINAL,
    PROPER,
    PRTF,
    PRTS,
    ROMN,
    VERB,
)
from morph.native.markers import noexcept
from morph.native.primitives import u32

NAMES = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON"),
    *("PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"),
)
UNIVERSAL_PARTS = 17
# Each is a bit, in the order of NAMES.
U_ADJ, U_ADP, U_ADV, U_AUX, U_CCONJ, U_DET, U_INTJ, U_NOUN, U_NUM = [1 << n for n in range(9)]
U_PART, U_PRON, U_PROPN, U_PUNCT, U_SCONJ, U_SYM, U_VERB, U_X = [1 << n for n in range(9, 17)]
NO_WORD = U_PUNCT | U_SYM
EVERY_WORD = (1 << UNIVERSAL_PARTS) - 1 - NO_WORD
_FUNCTION_WORD = U_ADP | U_ADV | U_AUX | U_CCONJ | U_INTJ | U_PART | U_PRON | U_SCONJ | U_DET


@noexcept
def usual_parts(traits: u32) -> u32:
    """What a reading with these traits is, as a rule."""
    pos = traits & POS
    if pos == NOUN:
        return U_PROPN if traits & PROPER else U_NOUN
    if pos in (ADJF, ADJS, COMP):
        return U_DET if traits & PRONOMINAL else U_ADJ
    if pos in (VERB, INFN, PRTF, PRTS, GRND):
        return U_VERB
    if pos in (NUMR, NUMB, ROMN):
        return U_NUM
    if pos in (ADVB, PRED):
        return U_ADV
    if pos in (NPRO, PREP, PRCL):
        return U_PRON if pos == NPRO else U_ADP if pos == PREP else U_PART
    if pos == CONJ:
        return U_SCONJ
    return U_INTJ if pos == INTJ else U_PUNCT if pos == PNCT else U_X


@noexcept
def possible_parts(traits: u32) -> u32:
    """What the treebanks may call it: their classes cut across OpenCorpora's."""
    pos = traits & POS
    usual = usual_parts(traits)
    if pos == NOUN:
        wider = U_NOUN | U_PROPN | U_X | U_NUM | U_PRON | U_ADV
        return wider | U_ADJ | U_VERB | U_ADP if traits & ABBREVIATION else wider
    if pos == ADJF:
        is_open: bool = traits & CASE == 0 or traits & PRONOMINAL != 0
        return usual | U_ADJ | U_NOUN | U_PROPN | U_DET | U_NUM | (U_PRON | U_VERB) * is_open
    if pos in (ADJS, COMP):
        return usual | U_ADJ | U_ADV | U_NUM
    if pos in (PRTF, PRTS):
        return U_VERB | U_ADJ | U_NOUN | U_AUX
    if pos in (VERB, INFN, GRND):
        return U_VERB | U_AUX
    if pos in (NUMR, NUMB, ROMN):
        return U_NUM | U_ADJ | (U_X | U_PROPN if pos == ROMN else U_ADV | U_DET)
    if pos == NPRO:
        return U_PRON | U_DET | U_NOUN | U_PART
    if pos in (ADVB, PRED, PREP, CONJ, PRCL, INTJ):
        return _FUNCTION_WORD | U_VERB | U_ADJ | U_NUM
    return U_X | U_PROPN | U_NOUN | U_ADJ | U_NUM | U_INTJ | (U_CCONJ if pos == LATN else 0)


def parts_named(names: Iterable[str] | None) -> int:
    """The bits of the parts of speech that a caller asks for. None is every word's."""
    if names is None:
        return EVERY_WORD
    listed = set(checked_list(names, "upos"))
    if unknown := listed.difference(NAMES):
        raise InputError(f"upos has {unknown.pop()!r}; the parts of speech are {', '.join(NAMES)}")
    return sum([2 ** NAMES.index(name) for name in listed])
