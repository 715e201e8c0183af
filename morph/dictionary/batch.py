"""Lemmas of many texts at once."""

from __future__ import annotations

from typing import Any

import cython

from morph.columns.column import Block, Column
from morph.columns.rows import Rows
from morph.columns.strings import Strings
from morph.grammar.parts_of_speech import parts_named
from morph.native.markers import cfunc, native
from morph.native.primitives import Size, u32
from morph.native.vector import Vector
from morph.tagger.morphology import Morphology
from morph.tagger.text_analyzer import TextAnalyzers, text_analyzers
from morph.tagger.token_pass import LEMMATIZE


def lemmatize_many(
    morphology: Morphology, texts: Any, context: bool, threads: Any, upos: Any, join: str | None
) -> Any:
    if join is not None and not isinstance(join, str):
        raise TypeError(f"join must be a str or None, got {type(join).__name__}")
    job = _Job(text_analyzers(morphology), context, upos, join)
    column = Column(texts)
    if column.adapter.gives_arrow:
        return column.from_arrow(list(column.map(job.as_arrow, threads)), join is None)
    values: list[Any] = []
    for part in column.map(job.as_values, threads):
        values += part
    return column.from_values(values, join is None)


@native
class _Job:
    analyzers: TextAnalyzers
    context: bool
    parts: u32
    join: Any

    def __init__(self, analyzers: TextAnalyzers, context: bool, upos: Any, join: Any) -> None:
        self.analyzers = analyzers
        self.context = context
        self.parts = parts_named(upos)
        self.join = join

    @cfunc
    def _read(self, block: Block, row_ends: Vector, encode: bool) -> Strings:
        """The lemmas of the rows. Appends to `row_ends` their number after each."""
        analyzer = self.analyzers.take(LEMMATIZE, self.context, self.parts)
        rows: Rows = block.rows
        first: Size = block.first
        last: Size = block.last
        with cython.nogil:
            for row in range(first, last):
                rows.read(row, analyzer)
                row_ends.push(analyzer.lemmas.ends.size)
            if encode:
                analyzer.lemmas.encode()
        lemmas: Strings = analyzer.lemmas
        analyzer.lemmas = Strings()
        self.analyzers.give_back(analyzer)
        return lemmas

    def as_values(self, block: Block) -> list[Any]:
        ends: Vector = Vector([0])
        lemmas = self._read(block, ends, False)
        count: Size = ends.size - 1
        if self.join is None:
            return [lemmas.between(ends.data[row], ends.data[row + 1]) for row in range(count)]
        separator: Vector = Vector(map(ord, self.join))
        scratch: Vector = Vector()
        return [
            lemmas.joined(ends.data[row], ends.data[row + 1], separator, scratch)
            for row in range(count)
        ]

    def as_arrow(self, block: Block) -> Any:
        import numpy
        import pyarrow

        row_ends: Vector = Vector([0])
        lemmas = self._read(block, row_ends, True).to_arrow()
        texts = block.rows.array[block.first : block.last]  # type: ignore[attr-defined]
        missing = texts.is_null() if texts.null_count else None
        rows = pyarrow.py_buffer(numpy.asarray(row_ends).astype(numpy.int64))
        row_offsets = pyarrow.Array.from_buffers(pyarrow.int64(), row_ends.size, [None, rows])
        lists = pyarrow.LargeListArray.from_arrays(row_offsets, lemmas, mask=missing)
        if self.join is None:
            return lists
        from pyarrow.compute import binary_join

        return binary_join(lists, pyarrow.scalar(self.join, pyarrow.large_string()))
