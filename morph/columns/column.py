"""Many texts as blocks of rows, and work on them in threads."""

import operator
import os
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

from morph import limits
from morph.columns.adapters import adapter_for, is_missing
from morph.columns.rows import LARGE_STRING, STRING, STRING_VIEW, ArrowRows, Rows
from morph.errors import InputError, LimitError

Result = TypeVar("Result")
_BLOCK_SIZE = 1 << 19  # characters or bytes: enough to outweigh handing a block to a thread
_LAYOUTS = {"string": STRING, "large_string": LARGE_STRING, "string_view": STRING_VIEW}


class Block(NamedTuple):
    """`rows[first:last]`. Row 0 of `rows` is row `base` of the column."""

    rows: Rows
    first: int
    last: int
    base: int


class Column:
    """Texts as blocks of rows, and the way back into the kind of container that they came in."""

    def __init__(self, texts: Any) -> None:
        self.adapter = adapter_for(texts)
        self._last: tuple[int, Any] = -1, None
        self.blocks: list[Block] = []
        self.arrow = _strings(self.adapter.arrow())
        if self.arrow is None:
            values = self.adapter.values()
            self.missing = {
                row: value
                for row, value in enumerate(values)
                if not isinstance(value, str) and is_missing(value)
            }
            for row in self.missing:
                values[row] = ""
            rows = Rows(values)
            self._cut(rows, sum(map(len, values)), 0)
        else:
            base = 0
            for chunk in self.arrow.chunks:
                self._cut(ArrowRows(chunk, _LAYOUTS[str(chunk.type)], base), _size(chunk), base)
                base += len(chunk)

    def __getitem__(self, row: int) -> Any:
        last_row, text = self._last  # a row's hits come together, and decoding it may be slow
        if last_row != row:
            block = self.blocks[bisect_right(self.blocks, row, key=lambda b: b.base + b.first) - 1]
            text = block.rows[row - block.base]
            self._last = row, text
        return text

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

    def from_arrow(self, chunks: list[Any], are_lists: bool) -> Any:
        """The caller's kind of container, given an Arrow array of strings, or of lists of them,
        for each block."""
        import pyarrow

        kind = pyarrow.large_list(pyarrow.large_string()) if are_lists else pyarrow.large_string()
        return self.adapter.from_arrow(pyarrow.chunked_array(chunks, kind))

    def from_values(self, values: list[Any], are_lists: bool) -> Any:
        """The same, given a result for each row. A missing text's result is missing too."""
        if self.arrow is None:
            missing = self.missing
        else:
            nulls = self.arrow.is_null().to_numpy().nonzero()[0].tolist()
            missing = dict.fromkeys(nulls, self.adapter.null())
        for row, value in missing.items():
            values[row] = value
        return self.adapter.from_values(values, are_lists)


def _size(chunk: Any) -> int:
    """About how many bytes of text a chunk has. Before version 24, pyarrow can't say for views."""
    size: int = chunk.get_total_buffer_size() if str(chunk.type) == "string_view" else chunk.nbytes
    return size


def _strings(texts: Any) -> Any:
    """An Arrow array as a chunked one of a type that `ArrowRows` reads."""
    if texts is None:
        return None
    import pyarrow

    column = pyarrow.chunked_array([texts]) if isinstance(texts, pyarrow.Array) else texts
    if pyarrow.types.is_dictionary(column.type) and str(column.type.value_type) in _LAYOUTS:
        column = pyarrow.chunked_array(
            [part.dictionary.cast("large_string").take(part.indices) for part in column.chunks],
            pyarrow.large_string(),
        )
    elif pyarrow.types.is_null(column.type):
        column = column.cast("string")
    if str(column.type) not in _LAYOUTS:
        raise TypeError(f"expected a column of strings, got one of {column.type}")
    return column


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
