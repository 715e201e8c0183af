"""What a matcher returns."""

from __future__ import annotations

import cython

from morph.text.spans import column

if not cython.compiled:
    from collections.abc import Iterator
    from typing import TYPE_CHECKING, Any, SupportsIndex, overload

    from morph.machine import *
    from morph.text.spans import Span, Spans
    from morph.vector import Vector

    if TYPE_CHECKING:
        from numpy import int32
        from numpy.typing import NDArray


@cython.no_gc
@cython.cclass
class Match(Span):
    """A hit. `term` is the term as the user wrote it; `label` defaults to that."""

    _fields = ("start", "end", "text", "term", "label")

    def __init__(self, start: Size, end: Size, text: Text, term: Text, label: Text) -> None:
        Span.__init__(self, start, end, text)
        self.term = term
        self.label = label

    def __reduce__(self) -> tuple[object, ...]:
        return Match, tuple(self)


def new_match(source: Any, start: Size, end: Size, names: Any) -> Match:
    match: Match = Match.__new__(Match)
    match.source = source
    match.base = 0
    match.start = start
    match.end = end
    match.term, match.label = names
    return match


class Matches(Spans):
    """The hits in a text, held as columns."""

    if not cython.compiled and TYPE_CHECKING:  # a compiled class can't be generic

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
        self.catalog = catalog  # a term's text and label by its number

    def item(self, index: Size) -> Span:
        start = self.start_column.data[index]
        names = self.catalog[self.id_column.data[index]]
        return new_match(self.source_of(index), start, self.end_column.data[index], names)

    @property
    def ids(self) -> NDArray[int32]:
        """Each hit's index into the matcher's `terms`."""
        return column(self.id_column)

    @property
    def terms(self) -> list[str]:
        return [self.catalog[number][0] for number in self.id_column.tolist()]

    @property
    def labels(self) -> list[str]:
        return [self.catalog[number][1] for number in self.id_column.tolist()]

    def to_dict(self) -> dict[str, Any]:
        """The columns by name, ready for a data frame."""
        return {**Spans.to_dict(self), "term": self.terms, "label": self.labels}

    def _used_terms(self) -> dict[Any, Any]:
        return {number: self.catalog[number] for number in set(self.id_column.tolist())}

    def __reduce__(self) -> tuple[object, ...]:
        columns = self.start_column, self.end_column, self.id_column
        return Matches, (self.source, *columns, self._used_terms())


class RowMatches(Matches):
    """The hits in many texts. `source` gives a text by its row."""

    def __init__(
        self, source: Any, starts: Vector, ends: Vector, ids: Vector, catalog: Any, rows: Vector
    ) -> None:
        Matches.__init__(self, source, starts, ends, ids, catalog)
        self.row_column = rows

    def source_of(self, index: Size) -> Any:
        return self.source[self.row_column.data[index]]

    @property
    def rows(self) -> NDArray[int32]:
        """The position of each hit's text in the column."""
        return column(self.row_column)

    def row_list(self) -> list[int]:
        """`rows` for a program too short-lived to import NumPy."""
        return self.row_column.tolist()

    def to_dict(self) -> dict[str, Any]:
        """The columns by name, ready for a data frame."""
        return {"row": self.rows, **Matches.to_dict(self)}

    def __reduce__(self) -> tuple[object, ...]:
        texts = {row: self.source[row] for row in set(self.row_column.tolist())}
        columns = self.start_column, self.end_column, self.id_column
        return RowMatches, (texts, *columns, self._used_terms(), self.row_column)
