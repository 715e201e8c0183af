"""What `Dictionary.scan` returns."""

from __future__ import annotations

import cython

if not cython.compiled:
    from collections.abc import Iterator
    from typing import TYPE_CHECKING, Any, SupportsIndex, overload

    from morph.dictionary.analyzer import *
    from morph.dictionary.core import Core
    from morph.dictionary.readings import *
    from morph.machine import *
    from morph.text.spans import Span, Spans
    from morph.vector import Vector

    if TYPE_CHECKING:
        from morph.dictionary.parse import Parse


@cython.no_gc
@cython.cclass
class Word(Span):
    """A dictionary word in a text."""

    _fields = ("start", "end", "text", "lemma")

    def __init__(
        self, start: Size, end: Size, text: Text, lemma: Text, core: Any = None, choice: u32 = 0
    ) -> None:
        Span.__init__(self, start, end, text)
        self.given_lemma: str | None = lemma
        self.core: Core = core
        self.choice = choice

    @property
    def lemma(self) -> str:
        if self.given_lemma is not None:
            return self.given_lemma
        analyzer: Analyzer = self.core.analyzer()
        lemma = _lemma(analyzer, self.text, self.choice)
        self.core.give_back(analyzer)
        return lemma

    @property
    def parse(self) -> Parse:
        """The reading that was chosen."""
        if self.core is None:
            raise AttributeError("only a Word from Dictionary.scan has a parse")
        from morph.dictionary.parse import chosen_parse

        return chosen_parse(self.core, self.text, self.choice)

    def __reduce__(self) -> tuple[object, ...]:
        return Word, (*self, None if self.core is None else self.core._reference(), self.choice)


class Words(Spans):
    """The words of a text, held as columns."""

    if not cython.compiled and TYPE_CHECKING:  # a compiled class can't be generic

        def __iter__(self) -> Iterator[Word]:
            return super().__iter__()

        @overload
        def __getitem__(self, index: SupportsIndex) -> Word: ...
        @overload
        def __getitem__(self, index: slice) -> list[Word]: ...
        def __getitem__(self, index: Any) -> Any: ...

    def __init__(self, text: Text, starts: Vector, ends: Vector, ids: Vector, core: Core) -> None:
        Spans.__init__(self, text, starts, ends, ids)
        self.core = core

    def choice(self, index: Size) -> u32:
        return self.id_column.data[index] if index < self.id_column.size else NO_CHOICE

    def item(self, index: Size) -> Span:
        word: Word = Word.__new__(Word)
        word.start = self.start_column.data[index]
        word.end = self.end_column.data[index]
        word.source = self.source
        word.base = 0
        word.core = self.core
        word.choice = self.choice(index)
        word.given_lemma = None
        return word

    @property
    def lemmas(self) -> list[str]:
        analyzer: Analyzer = self.core.analyzer()
        count = self.start_column.size
        lemmas = [_lemma(analyzer, self.text_of(each), self.choice(each)) for each in range(count)]
        self.core.give_back(analyzer)
        return lemmas

    def to_dict(self) -> dict[str, Any]:
        """The columns by name, ready for a data frame."""
        return {**Spans.to_dict(self), "lemma": self.lemmas}

    def __reduce__(self) -> tuple[object, ...]:
        columns = self.start_column, self.end_column, self.id_column
        return Words, (self.source, *columns, self.core._reference())


def words_of(core: Core, text: Text, analyzer: Analyzer) -> Words:
    """The results of the analyzer's last scan."""
    words: Words = Words.__new__(Words)
    words.source = text
    words.core = core
    words.take(analyzer)
    return words


def _lemma(analyzer: Analyzer, word: object, choice: u32) -> str:
    if choice == NO_CHOICE:
        return analyzer.recall_lemma(word)
    index = analyzer.restore(word, choice)
    return analyzer.lemma_as(analyzer.found.items[index])
