# cython: nonecheck=True
"""A dictionary as the rest of the package sees it: its tables, and the memory to work on them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import cython

from morph.errors import damaged
from morph.lexicon.sections import Tables
from morph.native.markers import Visible, cfunc, native
from morph.native.pool import Pool, Scratch
from morph.native.primitives import Size
from morph.tagger.word_analyzer import WordAnalyzer
from morph.trie.nodes import Trie

if TYPE_CHECKING:
    from morph.storage.container import Container


@native
class Morphology(Pool):
    tables: Visible[Tables]
    # What it was made of. `source` is None for the bundled file.
    source: Visible[Container | None]
    own_words: Visible[dict[str, str | None]]
    text_analyzers: Any  # see `text_analyzers`
    lazy_length: Size
    lazy_tagset: Any
    lazy_frequent: Trie | None
    __weakref__: object

    def __init__(
        self, tables: Tables, source: Container | None, own_words: dict[str, str | None]
    ) -> None:
        Pool.__init__(self)
        self.tables = tables
        self.source = source
        self.own_words = own_words
        self.text_analyzers = None
        self.lazy_length = -1
        self.lazy_tagset = None
        self.lazy_frequent = None

    @cfunc
    def form_count(self) -> Size:
        if self.lazy_length < 0:
            count = self.tables.container.facts().get("forms")
            if not isinstance(count, int) or not 0 <= count < 1 << 31:
                raise damaged(self.tables.container.origin, "it states no number of forms")
            self.lazy_length = count
        return self.lazy_length

    @cfunc
    def make(self) -> Scratch:
        return WordAnalyzer(self.tables)

    @cfunc
    def analyzer(self) -> WordAnalyzer:
        """Borrow working memory, to be given back."""
        analyzer: WordAnalyzer = self.borrow()  # type: ignore[assignment]
        return analyzer

    @cfunc
    def tagset(self) -> Any:
        """Made on first use: a program that only wants lemmas never imports Tag."""
        if self.lazy_tagset is None:
            from morph.lexicon.tagset import Tagset

            made = Tagset(self.tables)
            with cython.critical_section(self):
                self.lazy_tagset = self.lazy_tagset or made
        return self.lazy_tagset

    @cfunc
    def frequent(self) -> Trie:
        """From each common form to how common it is."""
        if self.lazy_frequent is None:
            made = Trie(self.tables.container["frequent"], self.tables.container.origin)
            with cython.critical_section(self):
                self.lazy_frequent = self.lazy_frequent or made
        return self.lazy_frequent
