"""Results as columns, and the items that are made from them on demand."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex

import cython

from morph.native.markers import cfunc, native, public
from morph.native.primitives import Size, substring
from morph.native.vector import Vector
from morph.text.reader import Reader

if TYPE_CHECKING:
    from numpy import int32
    from numpy.typing import NDArray


NOTHING: Vector = Vector()


@cython.no_gc
@public
class Span:
    """A piece of a text. It behaves as a named tuple of its `_fields`."""

    _start: Size
    _end: Size
    _source: Any  # any part of the caller's text that covers it, from offset `base`
    _base: Size

    _fields = tuple(["start", "end", "text"])  # noqa: C409 - subclasses have more

    def __init__(self, start: Size, end: Size, text: str) -> None:
        self._start = self._base = start
        self._end = end
        self._source = text

    @property
    def start(self) -> int:
        """The offset of its first character in the caller's text."""
        return self._start

    @property
    def end(self) -> int:
        """The offset just past its last character."""
        return self._end

    @property
    def text(self) -> str:
        """The characters of the text from `start` to `end`."""
        return substring(self._source, self._start - self._base, self._end - self._base)

    def _asdict(self) -> dict[str, Any]:
        """The fields by name."""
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


@public
class Spans:
    """A sequence of results, held as columns."""

    _source: Any
    _start_column: Vector
    _end_column: Vector
    _id_column: Vector

    def __init__(self, source: Any, starts: Vector, ends: Vector, ids: Vector) -> None:
        self._source = source
        self._start_column = starts
        self._end_column = ends
        self._id_column = ids

    @cfunc
    def _take(self, reader: Reader) -> None:
        """Make a reader's results ours."""
        if reader.starts.size:
            self._start_column, reader.starts = reader.starts, Vector()
            self._end_column, reader.ends = reader.ends, Vector()
            self._id_column, reader.ids = reader.ids, Vector()
        else:
            self._start_column = self._end_column = self._id_column = NOTHING

    @cfunc
    def _item(self, index: Size) -> Span:
        raise NotImplementedError

    @cfunc
    def _source_of(self, index: Size) -> Any:
        return self._source

    @cfunc
    def _text_of(self, index: Size) -> str:
        start = self._start_column.data[index]
        return substring(self._source_of(index), start, self._end_column.data[index])

    @property
    def starts(self) -> NDArray[int32]:
        """Each item's `start`, as a read-only NumPy array."""
        return column(self._start_column)

    @property
    def ends(self) -> NDArray[int32]:
        """Each item's `end`, as a read-only NumPy array."""
        return column(self._end_column)

    @property
    def texts(self) -> list[str]:
        """Each item's `text`."""
        return [self._text_of(index) for index in range(self._start_column.size)]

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
        return self._start_column.size

    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        size = self._start_column.size
        if isinstance(index, slice):
            return [self._item(each) for each in range(*index.indices(size))]
        position = operator.index(index)
        if not -size <= position < size:
            raise IndexError(f"index {position} is out of range for {size} results")
        return self._item(position + size if position < 0 else position)

    def __iter__(self) -> Iterator[Any]:
        return _Iterator(self)

    def index(self, item: object) -> int:
        """The position of the first item that equals this one."""
        return operator.indexOf(self, item)

    def count(self, item: object) -> int:
        """How many items equal this one."""
        return operator.countOf(self, item)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (Spans, list, tuple)):
            return NotImplemented
        return len(self) == len(other) and all(map(operator.eq, self, other))

    def __repr__(self) -> str:
        more = f", ... {len(self) - 20:,} more" if len(self) > 20 else ""
        return f"{type(self).__name__}([{', '.join(map(repr, self[:20]))}{more}])"

    def _repr_html_(self) -> str:
        from morph.columns.html import table

        return table([item._asdict() for item in self[:100]], len(self))


@native
class _Iterator:
    spans: Spans
    index: Size

    def __init__(self, spans: Spans) -> None:
        self.spans = spans
        self.index = 0

    def __iter__(self) -> _Iterator:
        return self

    def __next__(self) -> Span:
        index = self.index
        if index >= self.spans._start_column.size:
            raise StopIteration
        self.index = index + 1
        return self.spans._item(index)


def column(vector: Vector) -> NDArray[int32]:
    import numpy

    return numpy.asarray(vector)


Sequence.register(Spans)
