"""What `Dictionary.tokens` and `Dictionary.sentences` return."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, SupportsIndex, final, overload

import cython

from morph.columns.spans import Span, Spans, column
from morph.columns.strings import Strings
from morph.dictionary.sharing import reference_to
from morph.grammar.features import features_of
from morph.grammar.parts_of_speech import NAMES
from morph.lexicon.tagset import Tagset
from morph.native.markers import cfunc, public
from morph.native.primitives import Size, u32
from morph.native.vector import Vector
from morph.tagger.morphology import Morphology
from morph.tagger.token_pass import TokenPass
from morph.tagger.token_reader import part_of

if TYPE_CHECKING:
    from numpy import int32
    from numpy.typing import NDArray

    from morph.dictionary.parse import Parse


@cython.no_gc
@final
@public
class Token(Span):
    """A word, number, mark or emoji of a text, with the reading that its context chose."""

    _morphology: Morphology
    _lemma: str
    _choice: u32
    _form: u32
    _sentence: Size
    _given_feats: str | None  # by a pickle, whose dictionary may have other rows

    _fields = ("start", "end", "text", "lemma", "upos", "feats", "sentence")

    def __init__(self) -> None:
        raise TypeError("a Token is made by Dictionary.tokens")

    @property
    def lemma(self) -> str:
        """Its headword, in lower case."""
        return self._lemma

    @property
    def upos(self) -> str:
        """Its part of speech in Universal Dependencies."""
        return NAMES[part_of(self._choice)]

    @property
    def feats(self) -> str:
        """Its features in Universal Dependencies, as CoNLL-U writes them: "_" if it has none."""
        if self._given_feats is not None:
            return self._given_feats
        tagset: Tagset = self._morphology.tagset()
        return features_of(tagset.of(self._form), self._lemma, self.upos)

    @property
    def sentence(self) -> int:
        """The number of its sentence in its text, from 0."""
        return self._sentence

    @property
    def parse(self) -> Parse:
        """The reading that was chosen."""
        from morph.dictionary.parse import chosen_parse

        return chosen_parse(self._morphology, self.text, self._choice)

    def __reduce__(self) -> tuple[object, ...]:
        return _token_again, (reference_to(self._morphology), tuple(self), self._choice)


def _token_again(morphology: Morphology, fields: tuple[Any, ...], choice: u32) -> Token:
    token: Token = Token.__new__(Token)
    start, end, text, token._lemma, _, token._given_feats, token._sentence = fields
    Span.__init__(token, start, end, text)
    token._morphology = morphology
    token._choice = choice
    return token


@public
class Tokens(Spans):
    """The tokens of a text, held as columns."""

    _morphology: Morphology
    _lemmas: Strings
    _form_column: Vector
    _sentence_column: Vector
    _given_feats: list[str] | None  # as in Token

    if TYPE_CHECKING:  # a compiled class can't be generic

        def __iter__(self) -> Iterator[Token]:
            return super().__iter__()

        @overload
        def __getitem__(self, index: SupportsIndex) -> Token: ...
        @overload
        def __getitem__(self, index: slice) -> list[Token]: ...
        def __getitem__(self, index: Any) -> Any: ...

    def __init__(self, source: Any, morphology: Morphology) -> None:
        Spans.__init__(self, source, Vector(), Vector(), Vector())
        self._morphology = morphology
        self._lemmas = Strings()
        self._form_column = Vector()
        self._sentence_column = Vector()
        self._given_feats = None

    @cfunc
    def _take_tokens(self, reader: TokenPass) -> None:
        self._take(reader)
        self._lemmas, reader.lemmas = reader.lemmas, self._lemmas
        self._form_column, reader.forms = reader.forms, self._form_column
        self._sentence_column, reader.sentences = reader.sentences, self._sentence_column

    @cfunc
    def _item(self, index: Size) -> Span:
        token: Token = Token.__new__(Token)
        token._start = self._start_column.data[index]
        token._end = self._end_column.data[index]
        token._source = self._source_of(index)
        token._base = 0
        token._morphology = self._morphology
        token._lemma = self._lemmas.at(index)
        token._choice = self._id_column.data[index]
        token._sentence = self._sentence_column.data[index]
        token._given_feats = None if self._given_feats is None else self._given_feats[index]
        token._form = self._form_column.data[index] if self._given_feats is None else 0
        return token

    @property
    def lemmas(self) -> list[str]:
        """Each token's `lemma`."""
        return self._lemmas.between(0, self._start_column.size)

    @property
    def upos(self) -> list[str]:
        """Each token's `upos`."""
        names: tuple[str, ...] = NAMES
        return [names[part_of(self._id_column.data[at])] for at in range(self._id_column.size)]

    @property
    def feats(self) -> list[str]:
        """Each token's `feats`."""
        if self._given_feats is not None:
            return list(self._given_feats)
        tagset: Tagset = self._morphology.tagset()
        known: dict[str, dict[int, str]] = {}  # by lemma, then by form and part of speech
        column = []
        for index in range(self._form_column.size):
            lemma = self._lemmas.at(index)
            form = self._form_column.data[index]
            part = part_of(self._id_column.data[index])
            of_lemma = known.get(lemma) or known.setdefault(lemma, {})
            feats = of_lemma.get(32 * form + part)
            if feats is None:
                feats = of_lemma[32 * form + part] = features_of(
                    tagset.of(form), lemma, NAMES[part]
                )
            column.append(feats)
        return column

    @property
    def sentences(self) -> NDArray[int32]:
        """Each token's `sentence`, as a read-only NumPy array."""
        return column(self._sentence_column)

    def _lists(self) -> list[list[Any]]:
        """The columns in the order of a token's fields, without importing NumPy."""
        starts, ends = self._start_column.tolist(), self._end_column.tolist()
        numbers = self._sentence_column.tolist()
        return [starts, ends, self.texts, self.lemmas, self.upos, self.feats, numbers]

    def to_dict(self) -> dict[str, Any]:
        """The columns by name, ready for a data frame."""
        tags = {"lemma": self.lemmas, "upos": self.upos, "feats": self.feats}
        return {**Spans.to_dict(self), **tags, "sentence": self.sentences}

    def to_conllu(self) -> str:
        """The tokens as CoNLL-U, from which the text can be rebuilt."""
        from morph.dictionary.conllu import Writer

        writer = Writer()
        return writer.add(self._source, 0, self._lists()) + writer.finish(self._source, 0)

    @cfunc
    def _state(self) -> tuple[Any, ...]:
        columns = self._start_column, self._end_column, self._id_column, self._sentence_column
        return columns, self._lemmas, self.feats

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        columns, self._lemmas, self._given_feats = state
        self._start_column, self._end_column, self._id_column, self._sentence_column = columns

    def __reduce__(self) -> tuple[object, ...]:
        return Tokens, (self._source, reference_to(self._morphology)), self._state()


@public
class RowTokens(Tokens):
    """The tokens of many texts. Offsets and sentence numbers start anew in each."""

    _row_column: Vector

    def __init__(self, source: Any, morphology: Morphology, rows: Vector) -> None:
        Tokens.__init__(self, source, morphology)
        self._row_column = rows

    @cfunc
    def _extend(self, other: RowTokens) -> None:
        count = other._row_column.size
        self._start_column.extend(other._start_column.data, count)
        self._end_column.extend(other._end_column.data, count)
        self._id_column.extend(other._id_column.data, count)
        self._form_column.extend(other._form_column.data, count)
        self._sentence_column.extend(other._sentence_column.data, count)
        self._row_column.extend(other._row_column.data, count)
        self._lemmas.extend(other._lemmas)

    @cfunc
    def _source_of(self, index: Size) -> Any:
        return self._source[self._row_column.data[index]]

    @property
    def rows(self) -> NDArray[int32]:
        """The position of each token's text in the column."""
        return column(self._row_column)

    def to_dict(self) -> dict[str, Any]:
        """The columns by name, ready for a data frame."""
        return {"row": self.rows, **Tokens.to_dict(self)}

    def to_conllu(self) -> str:
        """As for one text. Each row that has tokens is a document."""
        from bisect import bisect_left, bisect_right

        from morph.dictionary.conllu import Writer

        writer = Writer()
        rows, columns = self._row_column.tolist(), self._lists()
        parts = []
        for row in dict.fromkeys(rows):
            own = slice(bisect_left(rows, row), bisect_right(rows, row))
            writer.start(str(row))
            parts.append(writer.add(self._source[row], 0, [each[own] for each in columns]))
            parts.append(writer.finish(self._source[row], 0))
        return "".join(parts)

    def __reduce__(self) -> tuple[object, ...]:
        texts = {row: self._source[row] for row in set(self._row_column.tolist())}
        return RowTokens, (texts, reference_to(self._morphology), self._row_column), self._state()


@cython.no_gc
@final
@public
class Sentence(Span):
    """A sentence of a text, without the white space around it."""

    def __reduce__(self) -> tuple[object, ...]:
        return Sentence, tuple(self)


@public
class Sentences(Spans):
    """The sentences of a text, held as columns."""

    if TYPE_CHECKING:

        def __iter__(self) -> Iterator[Sentence]:
            return super().__iter__()

        @overload
        def __getitem__(self, index: SupportsIndex) -> Sentence: ...
        @overload
        def __getitem__(self, index: slice) -> list[Sentence]: ...
        def __getitem__(self, index: Any) -> Any: ...

    @cfunc
    def _item(self, index: Size) -> Span:
        sentence: Sentence = Sentence.__new__(Sentence)
        sentence._start = self._start_column.data[index]
        sentence._end = self._end_column.data[index]
        sentence._source = self._source
        sentence._base = 0
        return sentence

    def __reduce__(self) -> tuple[object, ...]:
        return Sentences, (self._source, self._start_column, self._end_column, self._id_column)
