"""Results as columns, and the items that are made from them on demand."""

from __future__ import annotations

import operator
from collections.abc import Sequence

import cython

if not cython.compiled:
    from collections.abc import Iterator
    from typing import TYPE_CHECKING, Any, SupportsIndex

    from morph.machine import *
    from morph.text.reader import Reader
    from morph.vector import Vector

    if TYPE_CHECKING:
        from numpy import int32
        from numpy.typing import NDArray


NOTHING = Vector()


@cython.no_gc
@cython.cclass
class Span:
    """A piece of a text. It behaves as a named tuple of its `_fields`."""

    _fields = tuple(["start", "end", "text"])  # noqa: C409 - subclasses have more

    def __init__(self, start: Size, end: Size, text: Text) -> None:
        self.start = self.base = start
        self.end = end
        self.source = text  # any part of the caller's text that covers it, from offset `base`

    @property
    def text(self) -> str:
        return substring(self.source, self.start - self.base, self.end - self.base)

    def _asdict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._fields}

    def __iter__(self) -> Iterator[Any]:
        return iter(self._asdict().values())

    def __len__(self) -> int:
        return len(self._fields)

    def __getitem__(self, index: Any) -> Any:
        return tuple(self)[index]

    def __eq__(self, other: object) -> bool:
        return tuple(self) == tuple(other) if isinstance(other, (Span, tuple)) else NotImplemented

    def __lt__(self, other: Any) -> bool:
        return tuple(self) < tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        fields = ", ".join([f"{name}={value!r}" for name, value in self._asdict().items()])
        return f"{type(self).__name__}({fields})"


class Spans:
    """A sequence of results, held as columns."""

    def __init__(self, source: Any, starts: Vector, ends: Vector, ids: Vector) -> None:
        self.source = source
        self.start_column = starts
        self.end_column = ends
        self.id_column = ids

    def take(self, reader: Reader) -> None:
        """Make a reader's results ours."""
        if reader.starts.size:
            self.start_column, reader.starts = reader.starts, Vector()
            self.end_column, reader.ends = reader.ends, Vector()
            self.id_column, reader.ids = reader.ids, Vector()
        else:
            self.start_column = self.end_column = self.id_column = NOTHING

    def item(self, index: Size) -> Span:
        raise NotImplementedError

    def source_of(self, index: Size) -> Any:
        return self.source

    def text_of(self, index: Size) -> str:
        start = self.start_column.data[index]
        return substring(self.source_of(index), start, self.end_column.data[index])

    @property
    def starts(self) -> NDArray[int32]:
        return column(self.start_column)

    @property
    def ends(self) -> NDArray[int32]:
        return column(self.end_column)

    @property
    def texts(self) -> list[str]:
        return [self.text_of(index) for index in range(self.start_column.size)]

    def to_dict(self) -> dict[str, Any]:
        """The columns by name, ready for a data frame."""
        return {"start": self.starts, "end": self.ends, "text": self.texts}

    def to_arrow(self) -> Any:
        """The columns of `to_dict` as a pyarrow Table, of the same types even if it is empty."""
        import pyarrow

        return pyarrow.table(
            {
                name: pyarrow.array(
                    values, pyarrow.large_string() if type(values) is list else None
                )
                for name, values in self.to_dict().items()
            }
        )

    def __len__(self) -> int:
        return self.start_column.size

    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        size = self.start_column.size
        if isinstance(index, slice):
            return [self.item(each) for each in range(*index.indices(size))]
        position = operator.index(index)
        if not -size <= position < size:
            raise IndexError(f"index {position} is out of range for {size} results")
        return self.item(position + size if position < 0 else position)

    def __iter__(self) -> Iterator[Any]:
        return _Iterator(self)

    def index(self, item: object) -> int:
        return operator.indexOf(self, item)

    def count(self, item: object) -> int:
        return operator.countOf(self, item)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (Spans, list, tuple)):
            return NotImplemented
        return len(self) == len(other) and all(map(operator.eq, self, other))

    def __repr__(self) -> str:
        more = f", ... {len(self) - 20:,} more" if len(self) > 20 else ""
        return f"{type(self).__name__}([{', '.join(map(repr, self[:20]))}{more}])"

    def _repr_html_(self) -> str:
        from morph.text.html import table

        return table([item._asdict() for item in self[:100]], len(self))


class _Iterator:
    def __init__(self, spans: Spans) -> None:
        self.spans = spans
        self.index = 0

    def __iter__(self) -> _Iterator:
        return self

    def __next__(self) -> Span:
        index = self.index
        if index >= self.spans.start_column.size:
            raise StopIteration
        self.index = index + 1
        return self.spans.item(index)


def column(vector: Vector) -> NDArray[int32]:
    import numpy

    return numpy.asarray(vector)


Sequence.register(Spans)
