"""The declensions of dicts/declensions.tsv, for words that the dictionary lacks or gets wrong."""

from __future__ import annotations

from functools import cache
from typing import Any, final

import cython

from morph.grammar.traits import ANIMATE, CASE, FIXED, NOMINATIVE
from morph.native.markers import cfunc, native
from morph.native.primitives import Size, u32
from morph.phrases.notions import ADJECTIVE, UNCHANGING
from morph.phrases.senses import Sense, Spelt, case_index, column_of, fill, spelt_as, with_grammemes
from morph.storage.bundled import data_rows

_BY_ANIMACY = "="


@final
@native
class Declension:
    columns: list[list[str] | None]  # the six endings of each, if it has that column
    cases: list[dict[str, int]]  # for each column, the cases of each ending, as bits
    is_fixed: bool
    is_feminine_too: bool  # its masculine declines as a feminine does

    def __init__(self, columns: list[str]) -> None:
        self.columns = [None] * 4
        self.cases = [{} for _ in range(4)]
        for column, written in enumerate(columns):
            endings = [ending.strip("-") for ending in written.split()]
            self.columns[column] = endings or None
            for case, ending in enumerate(endings):
                self.cases[column][ending] = self.cases[column].get(ending, 0) | 1 << case
        self.is_fixed = len(self.cases[0]) == 1
        self.is_feminine_too = self.columns[0] == self.columns[1] and not self.is_fixed

    @cfunc
    def ending(self, traits: u32) -> str | None:
        endings = self.columns[column_of(traits)]
        if endings is None:
            return None
        ending: str = endings[case_index(traits)]
        return endings[traits & ANIMATE != 0] if ending == _BY_ANIMACY else ending

    @cfunc
    def cases_of(self, column: Size, ending: str, is_animate: bool) -> u32:
        """The cases that have this ending, as bits."""
        cases: u32 = self.cases[column].get(ending, 0)
        if cases & (2 if is_animate else 1):
            like_this_one: u32 = self.cases[column].get(_BY_ANIMACY, 0)
            cases |= like_this_one
        return cases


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
def declined(
    kind: Size, word: str, stem: str, declension: Declension, cells: u32, traits: u32, cost: Size
) -> Declined:
    sense: Declined = Declined.__new__(Declined)
    fill(sense, kind, word, cells, traits | (FIXED if declension.is_fixed else 0), cost)
    sense.classes = UNCHANGING if declension.is_fixed else 0
    sense.stem = stem
    sense.declension = declension
    sense.is_guessed = True
    return sense
