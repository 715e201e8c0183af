"""The declensions of dicts/declensions.tsv, for words that the dictionary lacks or gets wrong."""

from __future__ import annotations

from functools import cache
from typing import Any, final

import cython

from morph.grammar.traits import ANIMATE, CASE, GENDER, NOMINATIVE, NUMBER
from morph.native.markers import cfunc, native
from morph.native.primitives import u32
from morph.phrases.notions import ADJECTIVE
from morph.phrases.senses import Sense, Spelt, case_index, column_of, spelt_as, with_grammemes
from morph.storage.bundled import data_rows

_BY_ANIMACY = "="


@final
@native
class Declension:
    columns: list[list[str] | None]  # the six endings of each, if it has that column
    is_fixed: bool
    is_feminine_too: bool  # its masculine declines as a feminine does

    def __init__(self, columns: list[str]) -> None:
        self.columns = [None] * 4
        for column, written in enumerate(columns):
            self.columns[column] = [ending.strip("-") for ending in written.split()] or None
        self.is_fixed = self.columns[0] == [""] * 6
        self.is_feminine_too = self.columns[0] == self.columns[1] and not self.is_fixed

    @cfunc
    def ending(self, traits: u32) -> str | None:
        endings = self.columns[column_of(traits)]
        if endings is None:
            return None
        ending: str = endings[case_index(traits)]
        return endings[traits & ANIMATE != 0] if ending == _BY_ANIMACY else ending


@cache
def declensions() -> dict[str, Declension]:
    return {name: Declension(columns) for name, *columns in data_rows("declensions.tsv")}


@cython.no_gc
@native
class Declined(Sense):
    """A stem with a declension."""

    stem: str
    declension: Declension

    @cfunc
    def lemma(self) -> str:
        traits = self.traits_in(self.cells) & ~CASE | NOMINATIVE
        return self.stem + (self.declension.ending(traits) or "")

    @cfunc
    def inflected(
        self, cells: u32, required: tuple[Any, ...], preferred: tuple[Any, ...]
    ) -> Spelt | None:
        traits = with_grammemes(self.traits_in(cells), required)
        if not traits:
            return None
        if self.kind == ADJECTIVE:
            traits |= ANIMATE if "anim" in preferred else 0
        ending = self.declension.ending(traits)
        return None if ending is None else spelt_as(self.stem + ending, traits)

    @cfunc
    def identity(self) -> tuple[Any, ...]:
        return self.stem, self.declension, self.traits & (NUMBER | GENDER | ANIMATE)
