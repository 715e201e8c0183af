"""Which forms a word of a term matches: its family, a part of its lexeme."""

from __future__ import annotations

from morph.grammar.traits import (
    ABBREVIATION,
    COMP,
    FEMININE,
    GENDER,
    NOUN,
    PASSIVE,
    POS,
    PRTF,
    PRTS,
    SUPERLATIVE,
    TENSE,
)
from morph.lexicon.sections import Tables
from morph.native.markers import cfunc
from morph.native.primitives import Size, u32
from morph.tagger.word_form import WordForm


@cfunc
def stem_length(tables: Tables, candidate: WordForm) -> Size:
    form = candidate.reading.form
    affixes = tables.prefix_length(form) + tables.suffix_length(form)
    return candidate.reading.end - candidate.reading.start - affixes


@cfunc
def _is_participle(traits: u32) -> bool:
    return traits & POS == PRTF or traits & POS == PRTS


@cfunc
def anchor_of(tables: Tables, form: u32) -> u32:
    """The first form of the family that a term written in `form` stands for."""
    traits = tables.traits(form)
    if _is_participle(traits) or traits & ABBREVIATION:
        for other in range(tables.first(form), form):
            same: bool = not (tables.traits(other) ^ traits) & (TENSE | PASSIVE | ABBREVIATION)
            if same and _is_participle(tables.traits(other)) == _is_participle(traits):
                return other
        return form
    return tables.headword(form)


@cfunc
def in_family(tables: Tables, anchor: u32, form: u32, stem: Size) -> bool:
    """`stem` is the length of the lexeme's stem."""
    own = tables.traits(anchor)
    traits = tables.traits(form)
    if (own ^ traits) & ABBREVIATION:
        return False
    if _is_participle(own):
        return _is_participle(traits) and not (own ^ traits) & (TENSE | PASSIVE)
    if own & SUPERLATIVE:
        return tables.headword(form) == anchor
    if traits & SUPERLATIVE or traits & POS == COMP:
        return not _is_suppletive(tables, form, stem)
    if own & POS == NOUN and (own ^ traits) & GENDER:
        # Ивановы are Иванов's plural, but Иванова is another person.
        return not own & GENDER or (not traits & GENDER and own & GENDER != FEMININE)
    return True


@cfunc
def _is_suppletive(tables: Tables, form: u32, stem: Size) -> bool:
    """Whether a form starts with other letters than its lexeme does: лучше, хуже, меньше."""
    first = tables.first(form)
    own = tables.suffix(form)
    length = tables.suffix_length(form)
    usual = tables.suffix(first)
    for skipped in range(0, 4 if stem == 0 else 1):  # with no stem, по- and наи- are in the suffix
        shared: Size = 0
        while (
            shared < min(length - skipped, tables.suffix_length(first))
            and own[skipped + shared] == usual[shared]
        ):
            shared += 1
        if stem + shared >= 2:
            return False
    return True
