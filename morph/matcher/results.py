"""What a matcher returns."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, SupportsIndex, final, overload

import cython

from morph.columns.spans import Span, Spans, column
from morph.matcher.records import BY_FORM, HOWS
from morph.native.markers import cfunc, public
from morph.native.primitives import Size, u32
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
    _how: u32

    _fields = ("start", "end", "text", "term", "label")

    def __init__(
        self, start: Size, end: Size, text: str, term: str, label: str, how: str = "form"
    ) -> None:
        Span.__init__(self, start, end, text)
        self._term = term
        self._label = label
        self._how = HOWS.index(how)

    @property
    def term(self) -> str:
        """The term as the user wrote it."""
        return self._term

    @property
    def label(self) -> str:
        """The term's label, or else the term."""
        return self._label

    @property
    def how(self) -> str:
        """How it was found: "form", "guess", "derived", "root", "typo" or "disguise"."""
        return HOWS[self._how]

    def __reduce__(self) -> tuple[object, ...]:
        return Match, (*self, self.how)


@cfunc
def new_match(source: Any, start: Size, end: Size, names: Any, how: u32) -> Match:
    match: Match = Match.__new__(Match)
    match._source = source
    match._base = 0
    match._start = start
    match._end = end
    match._term, match._label = names
    match._how = how
    return match


@public
class Matches(Spans):
    """The hits in a text, held as columns."""

    _catalog: Any  # a term's text and label by its number
    _how_column: Vector | None  # it may stop early: the rest were found BY_FORM

    if TYPE_CHECKING:  # a compiled class can't be generic

        def __iter__(self) -> Iterator[Match]:
            return super().__iter__()

        @overload
        def __getitem__(self, index: SupportsIndex) -> Match: ...
        @overload
        def __getitem__(self, index: slice) -> list[Match]: ...
        def __getitem__(self, index: Any) -> Any: ...

    def __init__(
        self,
        source: Any,
        starts: Vector,
        ends: Vector,
        ids: Vector,
        catalog: Any,
        hows: Vector | None = None,
    ) -> None:
        Spans.__init__(self, source, starts, ends, ids)
        self._how_column = hows
        self._catalog = catalog

    @cfunc
    def _item(self, index: Size) -> Span:
        start = self._start_column.data[index]
        names = self._catalog[self._id_column.data[index]]
        end = self._end_column.data[index]
        return new_match(self._source_of(index), start, end, names, self._how(index))

    @cfunc
    def _how(self, index: Size) -> u32:
        if self._how_column is None or index >= self._how_column.size:
            return BY_FORM
        return self._how_column.data[index]

    @property
    def hows(self) -> list[str]:
        """Each hit's `how`."""
        return [HOWS[self._how(index)] for index in range(len(self))]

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
        return Matches, (self._source, *columns, self._used_terms(), self._how_column)


@public
class RowMatches(Matches):
    """The hits in many texts. `rows` says which text each is in."""

    _row_column: Vector

    def __init__(
        self,
        source: Any,
        starts: Vector,
        ends: Vector,
        ids: Vector,
        catalog: Any,
        rows: Vector,
        hows: Vector | None = None,
    ) -> None:
        Matches.__init__(self, source, starts, ends, ids, catalog, hows)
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
        more = self._row_column, self._how_column
        return RowMatches, (texts, *columns, self._used_terms(), *more)


@cfunc
def matches_of(source: Any, catalog: Any, scanner: Reader, hows: Vector | None) -> Matches:
    """The results of a scanner's last pass."""
    matches: Matches = Matches.__new__(Matches)
    matches._source = source
    matches._catalog = catalog
    matches._how_column = hows
    matches._take(scanner)
    return matches
