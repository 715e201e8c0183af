"""Lemmas of many texts at once."""

from __future__ import annotations

import cython

from morph.text.columns import Column

if not cython.compiled:
    from typing import Any

    from morph.dictionary.analyzer import *
    from morph.dictionary.core import Core
    from morph.machine import *
    from morph.text.columns import Block
    from morph.text.rows import Rows
    from morph.vector import Vector


def lemmatize_many(core: Core, texts: Any, context: Flag, threads: Any) -> Any:
    column = Column(texts)
    if column.wants_arrow:
        chunks = column.map(lambda block: _as_arrow(core, block, context), threads)
        return column.from_arrow(list(chunks))
    lists: list[list[str]] = []
    for part in column.map(lambda block: _as_lists(core, block, context), threads):
        lists += part
    return column.from_lists(lists)


def _read_block(
    core: Core, block: Block, context: Flag, row_ends: Vector, encode: Flag
) -> Analyzer:
    """Lemmatise the rows, and append to `row_ends` the number of lemmas after each."""
    analyzer: Analyzer = core.analyzer()
    analyzer.job = LEMMATIZE
    analyzer.use_context = context
    analyzer.reset()
    rows: Rows = block.rows
    first: Size = block.first
    last: Size = block.last
    with cython.nogil:
        for row in range(first, last):
            rows.read(row, analyzer)
            row_ends.push(analyzer.lemma_ends.size)
        if encode:
            _encode(analyzer)
    return analyzer


def _as_lists(core: Core, block: Block, context: Flag) -> list[list[str]]:
    ends: Vector = Vector([0])
    analyzer = _read_block(core, block, context, ends, False)
    lists = [
        analyzer.lemma_list(ends.data[row], ends.data[row + 1]) for row in range(ends.size - 1)
    ]
    core.give_back(analyzer)
    return lists


def _as_arrow(core: Core, block: Block, context: Flag) -> Any:
    import numpy
    import pyarrow

    row_ends: Vector = Vector([0])
    analyzer = _read_block(core, block, context, row_ends, True)
    count = analyzer.lemma_ends.size
    offsets = numpy.zeros(count + 1, numpy.int64)
    offsets[1:] = numpy.asarray(analyzer.lemma_ends).view(numpy.uint32)
    data, analyzer.chars = analyzer.chars, Vector()
    core.give_back(analyzer)
    buffers = pyarrow.py_buffer(offsets), pyarrow.py_buffer(data.view())
    lemmas = pyarrow.LargeStringArray.from_buffers(count, *buffers)
    texts = block.rows.array[block.first : block.last]  # type: ignore[attr-defined]
    missing = texts.is_null() if texts.null_count else None
    rows = pyarrow.py_buffer(numpy.asarray(row_ends).astype(numpy.int64))
    row_offsets = pyarrow.Array.from_buffers(pyarrow.int64(), row_ends.size, [None, rows])
    return pyarrow.LargeListArray.from_arrays(row_offsets, lemmas, mask=missing)


def _encode(analyzer: Analyzer) -> None:
    """Turn the lemmas into UTF-8 where they lie: no character grows past its four bytes."""
    chars = analyzer.chars.data
    ends = analyzer.lemma_ends.data
    size: Size = 0
    start: Size = 0
    for lemma in range(analyzer.lemma_ends.size):
        for index in range(start, ends[lemma]):
            char = chars[index]
            if char < 0x80:
                set_byte(chars, size, char)
                size += 1
            else:
                more: Size = 1 if char < 0x800 else 2 if char < 0x10000 else 3
                set_byte(chars, size, (0xF80 >> more | char >> 6 * more) & 0xFF)
                for place in range(more):
                    set_byte(chars, size + more - place, 0x80 | char >> 6 * place & 0x3F)
                size += more + 1
        start = ends[lemma]
        ends[lemma] = size
    analyzer.chars.shrink((size + 3) >> 2)
