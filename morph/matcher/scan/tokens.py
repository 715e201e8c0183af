"""A text's tokens, and what the matcher's vocabulary knows of each."""

from __future__ import annotations

from typing import final

from morph.matcher.records import NO_EDGE, edge_of
from morph.matcher.scan.misspelt import Corrector
from morph.matcher.sections import TermTables
from morph.native.markers import cfunc, inline, native, noexcept, nogil
from morph.native.primitives import Size, u32
from morph.native.vector import Vector
from morph.tagger.morphology import Morphology
from morph.text.folded import Folded
from morph.text.letters import MARK, POINT, WORD
from morph.text.words import Bounds, bounds_in, count_bounds, split_tokens, split_words

_SHORT = 1000  # units


@final
@native
class Tokens:
    terms: TermTables
    corrector: Corrector | None
    bounds: Vector
    entries: Vector
    classes: Vector
    marks_wait: bool

    def __init__(self) -> None:
        self.bounds = Vector()
        self.entries = Vector()
        self.classes = Vector()
        self.marks_wait = False

    @cfunc
    def use(self, terms: TermTables, morphology: Morphology) -> None:
        self.terms = terms
        self.corrector = None
        if terms.has_typos:
            self.corrector = Corrector(terms.vocabulary, morphology)

    @nogil
    def split(self, text: Folded) -> None:
        """Marks are tokens if any term has one. In a short text, those that stand only between
        words of terms can wait until two such words turn up."""
        can_wait: bool = not (self.terms.has_edge_marks or self.terms.evasion)
        self.marks_wait = self.terms.has_marks and can_wait and text.size < _SHORT
        if self.terms.evasion or (self.terms.has_marks and not self.marks_wait):
            split_tokens(text, self.bounds)
        elif self.terms.phrases.states.depth:
            split_words(text.units, 0, text.size, self.bounds)

    @nogil
    def look_up(self, text: Folded) -> Size:
        """After `split`. Returns the number of tokens, or 0 if none of them is in any term."""
        self._find(text, self.terms.evasion or (self.terms.has_marks and not self.marks_wait))
        if self.marks_wait and self._has_mark_between_words(text):
            split_tokens(text, self.bounds)
            self._find(text, True)
        count = self.entries.size
        entries = self.entries.data
        classes = self.classes.resize(count)
        found: u32 = 0
        for token in range(count):
            classes[token] = self.terms.token_class(entries[token])
            found |= entries[token]
        return count if found else 0

    @nogil
    def _find(self, text: Folded, has_marks: bool) -> None:
        if has_marks and text.seen & MARK and not self.terms.is_first_version:
            self._drop_quotes_and_dashes(text)
        if self.corrector is None:
            self.terms.look_up(text.units, self.bounds, self.entries)
        else:
            self.corrector.look_up(text.units, self.bounds, self.entries)

    @noexcept
    def _drop_quotes_and_dashes(self, text: Folded) -> None:
        """They are left to the joints between tokens, where they may come and go."""
        tokens = bounds_in(self.bounds)
        kept: Size = 0
        for token in range(count_bounds(self.bounds)):
            unit = text.units[tokens[token].start]
            tokens[kept] = tokens[token]
            kept += unit & (WORD | POINT) != 0 or edge_of(unit) == NO_EDGE
        self.bounds.size = kept * Bounds.WIDTH

    @noexcept
    def _has_mark_between_words(self, text: Folded) -> bool:
        bounds = bounds_in(self.bounds)
        entries = self.entries.data
        for token in range(1, self.entries.size):
            if entries[token - 1] and entries[token]:
                for index in range(bounds[token - 1].end, bounds[token].start):
                    if text.units[index] & MARK:
                        return True
        return False

    @nogil
    def entry_of(self, text: Folded, start: Size, end: Size) -> u32:
        """Of any word of the text."""
        if self.corrector is None:
            return self.terms.vocabulary.find(text.units, start, end)
        return self.corrector.entry_of(text.units, start, end)

    @inline
    @noexcept
    def start(self, token: Size) -> Size:
        return Bounds.nth(self.bounds.data, token).start

    @inline
    @noexcept
    def end(self, token: Size) -> Size:
        return Bounds.nth(self.bounds.data, token).end
