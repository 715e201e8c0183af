"""Which forms a word of a term matches: its family, a part of its lexeme."""

from __future__ import annotations

import cython

if not cython.compiled:
    from typing import Any

    from morph.dictionary.parse import Parse
    from morph.dictionary.tables import Tables
    from morph.dictionary.token import *
    from morph.dictionary.traits import *
    from morph.machine import *


def term_readings(token: Token, role: u32, cells: u32, pos: u32) -> list[Any]:
    readings = token.select(role, cells, pos)
    parse: Parse
    if not (role == FREE or (cells & NOMINATIVE_CELLS and role == HEAD)) or [
        parse for parse in readings if _is_dictionary_form(parse)
    ]:
        return readings
    # A name that ends in a consonant is declined, even if the dictionary calls it indeclinable
    # (в Тинькоффе) or knows it only as a form of another word (в Белеве).
    text = token.text
    if readings and token.capitalised and len(text) > 4 and text[-1] in "бвгджзклмнпрстфхцчшщ":
        guesses = [parse for parse in token.guesses_as_name() if not parse.traits() & FIXED]
        return readings + [parse for parse in guesses if parse.is_headword()][:2]
    return readings


def _is_dictionary_form(parse: Parse) -> Flag:
    traits = parse.traits()
    return not traits & FIXED and (parse.is_headword() or traits & CASE == NOMINATIVE)


def allowed_cells(readings: list[Any], role: u32, cells: u32, understood: Flag) -> u32:
    """A term in the plural matches plurals only, and a full name keeps its gender."""
    if role == NAME:
        return FEMININE_CELLS if cells & FEMININE_CELLS else MASCULINE_CELLS
    if role in (HEAD, MODIFIER):
        return CASE_CELLS | PAUCAL_CELL if cells & ~PLURAL_CELLS else PLURAL_CELLS
    parse: Parse
    for parse in readings:
        if parse.cells() & ~(PLURAL_CELLS | PAUCAL_CELL) or not understood:
            return ALL_CELLS
    return PLURAL_CELLS


def stem_length(tables: Tables, parse: Parse) -> Size:
    form = parse.reading.form
    affixes = tables.prefix_length(form) + tables.suffix_length(form)
    return parse.reading.end - parse.reading.start - affixes


def _is_participle(traits: u32) -> Flag:
    return traits & POS == PRTF or traits & POS == PRTS


def anchor_of(tables: Tables, form: u32) -> u32:
    """The first form of the family that a term written in `form` stands for."""
    traits = tables.traits(form)
    if _is_participle(traits) or traits & ABBREVIATION:
        for other in range(tables.first(form), form):
            same: Flag = not (tables.traits(other) ^ traits) & (TENSE | PASSIVE | ABBREVIATION)
            if same and _is_participle(tables.traits(other)) == _is_participle(traits):
                return other
        return form
    return tables.headword(form)


def in_family(tables: Tables, anchor: u32, form: u32, stem: Size) -> Flag:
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


def _is_suppletive(tables: Tables, form: u32, stem: Size) -> Flag:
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
