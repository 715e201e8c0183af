"""Lemmas of many texts at once."""

from __future__ import annotations

from typing import Any

import cython

from morph.columns.column import Block, Column
from morph.columns.rows import Rows
from morph.native.markers import cfunc, nogil
from morph.native.primitives import Size
from morph.native.vector import Vector
from morph.tagger.morphology import Morphology
from morph.tagger.text_analyzer import LEMMATIZE, TextAnalyzer, TextAnalyzers, text_analyzers
from morph.text.utf8 import encode_char


def lemmatize_many(morphology: Morphology, texts: Any, context: bool, threads: Any) -> Any:
    column = Column(texts)
    analyzers = text_analyzers(morphology)
    if column.adapter.gives_arrow:
        chunks = column.map(lambda block: _as_arrow(analyzers, block, context), threads)
        return column.from_arrow(list(chunks))
    lists: list[list[str]] = []
    for part in column.map(lambda block: _as_lists(analyzers, block, context), threads):
        lists += part
    return column.from_lists(lists)


@cfunc
def _read_block(
    analyzers: TextAnalyzers, block: Block, context: bool, row_ends: Vector, encode: bool
) -> TextAnalyzer:
    """Lemmatise the rows, and append to `row_ends` the number of lemmas after each."""
    analyzer = analyzers.take(LEMMATIZE, context)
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


def _as_lists(analyzers: TextAnalyzers, block: Block, context: bool) -> list[list[str]]:
    ends: Vector = Vector([0])
    analyzer = _read_block(analyzers, block, context, ends, False)
    lists = [
        analyzer.lemma_list(ends.data[row], ends.data[row + 1]) for row in range(ends.size - 1)
    ]
    analyzers.give_back(analyzer)
    return lists


def _as_arrow(analyzers: TextAnalyzers, block: Block, context: bool) -> Any:
    import numpy
    import pyarrow

    row_ends: Vector = Vector([0])
    analyzer = _read_block(analyzers, block, context, row_ends, True)
    count = analyzer.lemma_ends.size
    offsets = numpy.zeros(count + 1, numpy.int64)
    offsets[1:] = numpy.asarray(analyzer.lemma_ends).view(numpy.uint32)
    data, analyzer.chars = analyzer.chars, Vector()
    analyzers.give_back(analyzer)
    buffers = pyarrow.py_buffer(offsets), pyarrow.py_buffer(data.view())
    lemmas = pyarrow.LargeStringArray.from_buffers(count, *buffers)
    texts = block.rows.array[block.first : block.last]  # type: ignore[attr-defined]
    missing = texts.is_null() if texts.null_count else None
    rows = pyarrow.py_buffer(numpy.asarray(row_ends).astype(numpy.int64))
    row_offsets = pyarrow.Array.from_buffers(pyarrow.int64(), row_ends.size, [None, rows])
    return pyarrow.LargeListArray.from_arrays(row_offsets, lemmas, mask=missing)


@nogil
def _encode(analyzer: TextAnalyzer) -> None:
    """Turn the lemmas into UTF-8 where they lie: no character grows past its four bytes."""
    chars = analyzer.chars.data
    ends = analyzer.lemma_ends.data
    size: Size = 0
    start: Size = 0
    for lemma in range(analyzer.lemma_ends.size):
        for index in range(start, ends[lemma]):
            size = encode_char(chars, size, chars[index])
        start = ends[lemma]
        ends[lemma] = size
    analyzer.chars.shrink((size + 3) >> 2)
