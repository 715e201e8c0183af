# cython: nonecheck=True
"""The part of a Dictionary that its results hold on to."""

from __future__ import annotations

import cython

from morph.errors import damaged

if not cython.compiled:
    from typing import Any

    from morph.dictionary.analyzer import Analyzer
    from morph.dictionary.tables import Tables
    from morph.machine import *
    from morph.text.reader import Pool, Reader


class Core(Pool):
    def __init__(self, tables: Tables) -> None:
        Pool.__init__(self)
        self.tables = tables
        self.lazy_length = -1
        self.lazy_tagset: Any = None
        self.lazy_counted: Any = None

    def __len__(self) -> int:
        if self.lazy_length < 0:
            count = self.tables.container.facts().get("forms")
            if not isinstance(count, int) or not 0 <= count < 1 << 31:
                raise damaged(self.tables.container.origin, "it states no number of forms")
            self.lazy_length = count
        return self.lazy_length

    def _reference(self) -> object:
        raise NotImplementedError

    def make_reader(self) -> Reader:
        return Analyzer(self.tables)

    def analyzer(self) -> Analyzer:
        """Borrow working memory, to be given back."""
        analyzer: Analyzer = self.borrow()  # type: ignore[assignment]
        return analyzer

    def tagset(self) -> Any:
        """Made on first use: a program that only wants lemmas never imports Tag."""
        if self.lazy_tagset is None:
            from morph.dictionary.tagset import Tagset

            made = Tagset(self.tables)
            with cython.critical_section(self):
                self.lazy_tagset = self.lazy_tagset or made
        return self.lazy_tagset

    def counted_forms(self) -> dict[str, list[str]]:
        """For a few lemmas, the plural forms that follow a number: пять лет, not пять годов."""
        if self.lazy_counted is None:
            lines = self.tables.container.text("counted").splitlines()
            made = {line.split(" ")[0]: line.split(" ")[1:] for line in lines}
            with cython.critical_section(self):
                self.lazy_counted = made if self.lazy_counted is None else self.lazy_counted
        counted: dict[str, list[str]] = self.lazy_counted
        return counted
