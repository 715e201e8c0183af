"""Lemmas and words of a text that comes in chunks, in memory that does not grow with it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from morph import limits
from morph.dictionary.dictionary import Dictionary
from morph.dictionary.results import Words, words_of
from morph.errors import LimitError
from morph.native.primitives import Size
from morph.tagger.text_analyzer import LEMMATIZE, TextAnalyzer, text_analyzers
from morph.text.windows import Window, windows
from morph.text.words import bounds_in, count_bounds


def stream_lemmas(
    dictionary: Dictionary, chunks: Iterable[str], context: bool = True
) -> Iterator[list[str]]:
    """`dictionary.lemmatize("".join(chunks))`, a part at a time."""
    analyzer = text_analyzers(dictionary._morphology).take(LEMMATIZE, context)
    for window in windows(chunks, analyzer.reach, None, limits.STREAM_CONTEXT):
        analyzer.reset()
        analyzer.read_window(window.text, 0, window.start, window.end)
        bounds = bounds_in(analyzer.bounds)
        for word in range(count_bounds(analyzer.bounds)):
            if bounds[word].end - bounds[word].start >= limits.STREAM_CONTEXT:
                raise LimitError(f"a word has over {limits.STREAM_CONTEXT:,} letters")
        yield analyzer.lemma_list(0, analyzer.lemma_ends.size)


def scan_in_windows(
    dictionary: Dictionary, chunks: Iterable[str], inside: bool, min_length: Size, context: bool
) -> Iterator[tuple[Window, Words]]:
    """`dictionary.scan("".join(chunks))`, a window at a time. Offsets are into each
    window's own text."""
    analyzer: TextAnalyzer = text_analyzers(dictionary._morphology).scanner(
        inside, min_length, context
    )
    for window in windows(chunks, analyzer.reach, None, limits.STREAM_CONTEXT):
        analyzer.reset()
        analyzer.read_window(window.text, 0, window.start, window.end)
        yield window, words_of(dictionary._morphology, window.text, analyzer)
