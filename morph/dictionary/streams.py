"""Lemmas and words of a text that comes in chunks, in memory that does not grow with it."""

from __future__ import annotations

import cython

from morph import limits
from morph.errors import LimitError
from morph.text.windows import windows

if not cython.compiled:
    from collections.abc import Iterable, Iterator

    from morph.dictionary.analyzer import *
    from morph.dictionary.dictionary import Dictionary
    from morph.dictionary.results import Words, words_of
    from morph.machine import *
    from morph.text.windows import Window


def stream_lemmas(
    dictionary: Dictionary, chunks: Iterable[str], context: Flag = True
) -> Iterator[list[str]]:
    """`dictionary.lemmatize("".join(chunks))`, a part at a time."""
    analyzer: Analyzer = Analyzer(dictionary.tables)
    analyzer.use_context = context
    for window in windows(chunks, analyzer.reach, None, limits.STREAM_CONTEXT):
        analyzer.reset()
        analyzer.read_window(window.text, 0, window.start, window.end)
        bounds = analyzer.bounds.data
        for word in range(analyzer.bounds.size // 2):
            if bounds[2 * word + 1] - bounds[2 * word] >= limits.STREAM_CONTEXT:
                raise LimitError(f"a word has over {limits.STREAM_CONTEXT:,} letters")
        yield analyzer.lemma_list(0, analyzer.lemma_ends.size)


def scan_in_windows(
    dictionary: Dictionary, chunks: Iterable[str], inside: Flag, min_length: Size, context: Flag
) -> Iterator[tuple[Window, Words]]:
    """`dictionary.scan("".join(chunks))`, a window at a time. Offsets are into each
    window's own text."""
    analyzer: Analyzer = dictionary.scanner(inside, min_length, context)
    for window in windows(chunks, analyzer.reach, None, limits.STREAM_CONTEXT):
        analyzer.reset()
        analyzer.read_window(window.text, 0, window.start, window.end)
        yield window, words_of(dictionary, window.text, analyzer)
