"""What a matcher returns."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, SupportsIndex, final, overload

import cython

from morph.columns.spans import Span, Spans, column
from morph.native.markers import cfunc, public
from morph.native.primitives import Size
from morph.native.vector import Vector
from morph.text.reader import Reader

if TYPE_CHECKING:
    from numpy import int32
    from numpy.typing import NDArray


@cython.no_gc
@final
@public
class Match(Span):
    """A hit of a term in a text."""

    _term: str
    _label: str

    _fields = ("start", "end", "text", "term", "label")

    def __init__(self, start: Size, end: Size, text: str, term: str, label: str) -> None:
        Span.__init__(self, start, end, text)
        self._term = term
        self._label = label

    @property
    def term(self) -> str:
        """The term as the user wrote it."""
        return self._term

    @property
    def label(self) -> str:
        """The term's label, or else the term."""
        return self._label

    def __reduce__(self) -> tuple[object, ...]:
        return Match, tuple(self)


@cfunc
def new_match(source: Any, start: Size, end: Size, names: Any) -> Match:
    match: Match = Match.__new__(Match)
    match._source = source
    match._base = 0
    match._start = start
    match._end = end
    match._term, match._label = names
    return match


@public
class Matches(Spans):
    """The hits in a text, held as columns."""

    _catalog: Any  # a term's text and label by its number

    if TYPE_CHECKING:  # a compiled class can't be generic

        def __iter__(self) -> Iterator[Match]:
            return super().__iter__()

        @overload
        def __getitem__(self, index: SupportsIndex) -> Match: ...
        @overload
        def __getitem__(self, index: slice) -> list[Match]: ...
        def __getitem__(self, index: Any) -> Any: ...

    def __init__(
        self, source: Any, starts: Vector, ends: Vector, ids: Vector, catalog: Any
    ) -> None:
        Spans.__init__(self, source, starts, ends, ids)
        self._catalog = catalog

    @cfunc
    def _item(self, index: Size) -> Span:
        start = self._start_column.data[index]
        names = self._catalog[self._id_column.data[index]]
        return new_match(self._source_of(index), start, self._end_column.data[index], names)

    @property
    def ids(self) -> NDArray[int32]:
        """Each hit's index into the matcher's `terms`."""
        return column(self._id_column)

    @property
    def terms(self) -> list[str]:
        """Each hit's `term`."""
        return [term for term, _ in map(self._catalog.__getitem__, self._id_column.tolist())]

    @property
    def labels(self) -> list[str]:
        """Each hit's `label`."""
        return [label for _, label in map(self._catalog.__getitem__, self._id_column.tolist())]

    def to_dict(self) -> dict[str, Any]:
        """The columns by name, ready for a data frame."""
        return {**Spans.to_dict(self), "term": self.terms, "label": self.labels}

    @cfunc
    def _used_terms(self) -> dict[Any, Any]:
        return {number: self._catalog[number] for number in set(self._id_column.tolist())}

    def __reduce__(self) -> tuple[object, ...]:
        columns = self._start_column, self._end_column, self._id_column
        return Matches, (self._source, *columns, self._used_terms())


@public
class RowMatches(Matches):
    """The hits in many texts. `source` gives a text by its row."""

    _row_column: Vector

    def __init__(
        self, source: Any, starts: Vector, ends: Vector, ids: Vector, catalog: Any, rows: Vector
    ) -> None:
        Matches.__init__(self, source, starts, ends, ids, catalog)
        self._row_column = rows

    @cfunc
    def _source_of(self, index: Size) -> Any:
        return self._source[self._row_column.data[index]]

    @property
    def rows(self) -> NDArray[int32]:
        """The position of each hit's text in the column."""
        return column(self._row_column)

    def _row_list(self) -> list[int]:
        """`rows` for a program too short-lived to import NumPy."""
        return self._row_column.tolist()

    def to_dict(self) -> dict[str, Any]:
        """The columns by name, ready for a data frame."""
        return {"row": self.rows, **Matches.to_dict(self)}

    def __reduce__(self) -> tuple[object, ...]:
        texts = {row: self._source[row] for row in set(self._row_column.tolist())}
        columns = self._start_column, self._end_column, self._id_column
        return RowMatches, (texts, *columns, self._used_terms(), self._row_column)


@cfunc
def matches_of(source: Any, catalog: Any, scanner: Reader) -> Matches:
    """The results of a scanner's last pass."""
    matches: Matches = Matches.__new__(Matches)
    matches._source = source
    matches._catalog = catalog
    matches._take(scanner)
    return matches
