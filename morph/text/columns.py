"""The containers that many texts come in, and work on them in threads.

NumPy, pandas, Polars and pyarrow are recognised without being imported.
"""

import importlib.util
import operator
import os
import sys
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

from morph import limits
from morph.errors import InputError, LimitError
from morph.text.folded import checked_list
from morph.text.rows import ArrowRows, Rows

Result = TypeVar("Result")
_BLOCK_SIZE = 1 << 19  # characters or bytes: enough to outweigh handing a block to a thread
_SLOT_WORDS = {"string": 1, "large_string": 2, "string_view": 4}


class Block(NamedTuple):
    """`rows[first:last]`. Row 0 of `rows` is row `base` of the column."""

    rows: Rows
    first: int
    last: int
    base: int


def _is(value: object, module: str, *classes: str) -> bool:
    loaded = sys.modules.get(module)
    return loaded is not None and isinstance(value, tuple(getattr(loaded, c) for c in classes))


class Column:
    """Texts as blocks of rows, and the way back into the kind of container that they came in."""

    def __init__(self, texts: Any) -> None:
        if len(getattr(texts, "shape", (0,))) != 1 or hasattr(texts, "keys") > _is_pandas(texts):
            raise TypeError(f"expected one column of texts, got a {type(texts).__name__}")
        self.texts = texts
        self._last: tuple[int, Any] = -1, None
        self.blocks: list[Block] = []
        self.arrow = _as_arrow(texts)
        if self.arrow is None:
            values = checked_list(_as_list(texts), "texts")
            self.missing = {
                row: value
                for row, value in enumerate(values)
                if not isinstance(value, str) and _is_missing(value)
            }
            for row in self.missing:
                values[row] = ""
            rows = Rows(values)
            self._cut(rows, sum(map(len, values)), 0)  # type: ignore[arg-type]
        else:
            base = 0
            for chunk in self.arrow.chunks:
                self._cut(ArrowRows(chunk, _SLOT_WORDS[str(chunk.type)], base), _size(chunk), base)
                base += len(chunk)

    def __getitem__(self, row: int) -> Any:
        last = self._last  # a row's hits come together, and decoding it may be slow
        if last[0] != row:
            block = self.blocks[bisect_right(self.blocks, row, key=lambda b: b.base + b.first) - 1]
            self._last = last = row, block.rows[row - block.base]
        return last[1]

    def _cut(self, rows: Rows, size: int, base: int) -> None:
        if base + rows.count > limits.ROWS:
            raise LimitError(f"a column may have {limits.ROWS:,} rows")
        step = max(1, rows.count * _BLOCK_SIZE // (size + 8 * rows.count + 1))
        for first in range(0, rows.count, step):
            self.blocks.append(Block(rows, first, min(first + step, rows.count), base))

    def map(self, work: Callable[[Block], Result], threads: int | None) -> Iterator[Result]:
        """The results of the blocks in order. Few run ahead, so Ctrl-C has little to wait for."""
        count = _usable_cores() if threads is None else operator.index(threads)
        if count < 1:
            raise InputError(f"threads must be at least 1, got {count}")
        if count == 1 or len(self.blocks) < 2:
            yield from map(work, self.blocks)
            return
        from concurrent.futures import Future, ThreadPoolExecutor  # slow to import

        with ThreadPoolExecutor(min(count, len(self.blocks))) as pool:
            running: deque[Future[Result]] = deque()
            for block in self.blocks:
                running.append(pool.submit(work, block))
                if len(running) > 4 * count:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()

    @property
    def wants_arrow(self) -> bool:
        """Whether the result should be Arrow lists. pandas' own string types take Python's."""
        if _is_pandas(self.texts):
            return _is(self.texts.dtype, "pandas", "ArrowDtype")
        return self.arrow is not None

    def from_arrow(self, chunks: list[Any]) -> Any:
        import pyarrow

        column = pyarrow.chunked_array(chunks, pyarrow.large_list(pyarrow.large_string()))
        if _is_pandas(self.texts):
            return self._like_pandas(sys.modules["pandas"].arrays.ArrowExtensionArray(column))
        if _is(self.texts, "polars", "Series"):
            table = pyarrow.table({"lemmas": column})  # Polars 1 crashes on the bare lists
            frame = sys.modules["polars"].from_arrow(table, rechunk=False)
            return frame["lemmas"].alias(self.texts.name)
        return column.combine_chunks() if _is(self.texts, "pyarrow", "Array") else column

    def from_lists(self, lists: list[Any]) -> Any:
        if self.arrow is None:
            missing = self.missing
        else:
            nulls = self.arrow.is_null().to_numpy().nonzero()[0].tolist()
            missing = dict.fromkeys(nulls, self.texts.dtype.na_value)
        for row, value in missing.items():
            lists[row] = value
        if _is(self.texts, "polars", "Series"):
            polars = sys.modules["polars"]
            return polars.Series(self.texts.name, lists, polars.List(polars.String))
        if not (_is_pandas(self.texts) or _is(self.texts, "numpy", "ndarray")):
            return lists
        objects = sys.modules["numpy"].fromiter(lists, object, len(lists))
        return self._like_pandas(objects) if _is_pandas(self.texts) else objects

    def _like_pandas(self, values: Any) -> Any:
        index = self.texts.index if _is(self.texts, "pandas", "Series") else None
        return sys.modules["pandas"].Series(values, index=index, name=self.texts.name)


def _size(chunk: Any) -> int:
    """About how many bytes of text a chunk has. Before version 24, pyarrow can't say for views."""
    size: int = chunk.get_total_buffer_size() if str(chunk.type) == "string_view" else chunk.nbytes
    return size


def _is_pandas(texts: object) -> bool:
    return _is(texts, "pandas", "Series", "Index")


def _is_missing(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    is_nan = isinstance(value, float) and value != value
    return value is None or is_nan or (pandas is not None and value is pandas.NA)


def _as_list(texts: Any) -> Any:
    if _is(texts, "polars", "Series"):
        return texts.to_list()
    return texts.tolist() if _is_pandas(texts) or _is(texts, "numpy", "ndarray") else texts


def _as_arrow(texts: Any) -> Any:
    """The texts as a chunked array of strings, if they lie in Arrow's buffers already."""
    if _is(texts, "polars", "Series") and importlib.util.find_spec("pyarrow"):
        texts = texts.to_arrow(compat_level=sys.modules["polars"].CompatLevel.newest())
    elif _is_pandas(texts) and getattr(texts.dtype, "storage", None) == "pyarrow":
        texts = texts.array.__arrow_array__()
    if not _is(texts, "pyarrow", "Array", "ChunkedArray"):
        return None
    import pyarrow

    column = pyarrow.chunked_array([texts]) if isinstance(texts, pyarrow.Array) else texts
    if pyarrow.types.is_dictionary(column.type) and str(column.type.value_type) in _SLOT_WORDS:
        column = pyarrow.chunked_array(
            [part.dictionary.cast("large_string").take(part.indices) for part in column.chunks],
            pyarrow.large_string(),
        )
    elif pyarrow.types.is_null(column.type):
        column = column.cast("string")
    if str(column.type) not in _SLOT_WORDS:
        raise TypeError(f"expected a column of strings, got one of {column.type}")
    return column


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
