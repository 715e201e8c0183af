"""What `Dictionary.scan` returns."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, SupportsIndex, final, overload

import cython

from morph.columns.spans import Span, Spans
from morph.dictionary.sharing import reference_to
from morph.native.markers import ccall, cfunc, public
from morph.native.primitives import Size, string_of, u32
from morph.native.vector import Vector
from morph.tagger.morphology import Morphology
from morph.tagger.participles import spell_lemma_as
from morph.tagger.text_analyzer import TextAnalyzer
from morph.tagger.token_reader import NO_CHOICE, part_of, restored
from morph.tagger.word_analyzer import WordAnalyzer

if TYPE_CHECKING:
    from morph.dictionary.parse import Parse


@cython.no_gc
@final
@public
class Word(Span):
    """A dictionary word in a text."""

    _morphology: Morphology
    _choice: u32
    _given_lemma: str | None

    _fields = ("start", "end", "text", "lemma")

    def __init__(
        self, start: Size, end: Size, text: str, lemma: str, morphology: Any = None, choice: u32 = 0
    ) -> None:
        Span.__init__(self, start, end, text)
        self._given_lemma = lemma
        self._morphology = morphology
        self._choice = choice

    @property
    def lemma(self) -> str:
        """Its headword, in lower case."""
        if self._given_lemma is not None:
            return self._given_lemma
        analyzer: WordAnalyzer = self._morphology.analyzer()
        lemma = _lemma(analyzer, self.text, self._choice)
        self._morphology.give_back(analyzer)
        return lemma

    @property
    def parse(self) -> Parse:
        """The reading that was chosen."""
        if self._morphology is None:
            raise AttributeError("only a Word from Dictionary.scan has a parse")
        from morph.dictionary.parse import chosen_parse

        return chosen_parse(self._morphology, self.text, self._choice)

    def __reduce__(self) -> tuple[object, ...]:
        return Word, (*self, _reference(self._morphology), self._choice)


@public
class Words(Spans):
    """The words of a text, held as columns."""

    _morphology: Morphology

    if TYPE_CHECKING:  # a compiled class can't be generic

        def __iter__(self) -> Iterator[Word]:
            return super().__iter__()

        @overload
        def __getitem__(self, index: SupportsIndex) -> Word: ...
        @overload
        def __getitem__(self, index: slice) -> list[Word]: ...
        def __getitem__(self, index: Any) -> Any: ...

    def __init__(
        self, text: str, starts: Vector, ends: Vector, ids: Vector, morphology: Morphology
    ) -> None:
        Spans.__init__(self, text, starts, ends, ids)
        self._morphology = morphology

    @cfunc
    def _choice(self, index: Size) -> u32:
        return self._id_column.data[index] if index < self._id_column.size else NO_CHOICE

    @cfunc
    def _item(self, index: Size) -> Span:
        word: Word = Word.__new__(Word)
        word._start = self._start_column.data[index]
        word._end = self._end_column.data[index]
        word._source = self._source
        word._base = 0
        word._morphology = self._morphology
        word._choice = self._choice(index)
        word._given_lemma = None
        return word

    @property
    def lemmas(self) -> list[str]:
        """Each word's `lemma`."""
        analyzer: WordAnalyzer = self._morphology.analyzer()
        count = self._start_column.size
        lemmas = [
            _lemma(analyzer, self._text_of(each), self._choice(each)) for each in range(count)
        ]
        self._morphology.give_back(analyzer)
        return lemmas

    def to_dict(self) -> dict[str, Any]:
        """The columns by name, ready for a data frame."""
        return {**Spans.to_dict(self), "lemma": self.lemmas}

    def __reduce__(self) -> tuple[object, ...]:
        columns = self._start_column, self._end_column, self._id_column
        return Words, (self._source, *columns, _reference(self._morphology))


@ccall
def words_of(morphology: Morphology, text: str, analyzer: TextAnalyzer) -> Words:
    """The results of the analyzer's last scan."""
    words: Words = Words.__new__(Words)
    words._source = text
    words._morphology = morphology
    words._take(analyzer)
    return words


@cfunc
def _lemma(analyzer: WordAnalyzer, word: object, choice: u32) -> str:
    if choice == NO_CHOICE:
        return analyzer.recall_lemma(word)
    reader = restored(analyzer, word, choice)
    reading = analyzer.found.items[reader.chosen]
    analyzer.chars.size = 0
    spell_lemma_as(
        analyzer.tables, reader.units, reader.size, reading, part_of(choice), analyzer.chars
    )
    return string_of(analyzer.chars.data, 0, analyzer.chars.size)


def _reference(morphology: Morphology | None) -> object:
    return None if morphology is None else reference_to(morphology)
