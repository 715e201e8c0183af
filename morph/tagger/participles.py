"""The lemma of a participle that context finds to be an adjective or a noun."""

from __future__ import annotations

from morph.grammar.parts_of_speech import U_ADJ, U_NOUN
from morph.grammar.traits import (
    CASE,
    GENDER,
    INFN,
    NOMINATIVE,
    NUMBER,
    PASSIVE,
    POS,
    PRTF,
    SINGULAR,
    TENSE,
)
from morph.lexicon.readings import Reading, spell
from morph.lexicon.sections import Tables
from morph.native.markers import inline, noexcept, nogil
from morph.native.primitives import Array, Size, u32
from morph.native.vector import Vector


@inline
@noexcept
def may_convert(tables: Tables, form: u32) -> bool:
    """Whether the form's lemma depends on its part of speech."""
    return tables.traits(form) & POS == PRTF and tables.traits(tables.headword(form)) & POS == INFN


@noexcept
def headword_as(tables: Tables, form: u32, part: Size) -> u32:
    """As an adjective, выжившей is a form of выживший; as a noun, of выжившая. `part` may be -1."""
    used_as: u32 = 1 << part if part >= 0 else 0
    if used_as & (U_ADJ | U_NOUN) and may_convert(tables, form):
        traits = tables.traits(form)
        keeps_gender: bool = used_as == U_NOUN and traits & NUMBER == SINGULAR
        kept: u32 = POS | TENSE | PASSIVE | (GENDER if keeps_gender else 0)
        found: u32 = 0
        # A participle's rows are a run that starts with the masculine nominative.
        row: Size = form
        while row >= tables.first(form) and not (tables.traits(row) ^ traits) & kept:
            if tables.traits(row) & (CASE | NUMBER) == NOMINATIVE | SINGULAR:
                found = row
            row -= 1
        if found:
            return found
    return tables.headword(form)


@nogil
def spell_lemma_as(
    tables: Tables, units: Array, size: Size, reading: Reading, part: Size, out: Vector
) -> None:
    second = headword_as(tables, reading.second, part) if reading.second else 0
    spell(tables, units, size, reading, headword_as(tables, reading.form, part), second, out)
