"""Lemmas and words of a text that comes in chunks, in memory that does not grow with it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from morph import limits
from morph.dictionary.dictionary import Dictionary
from morph.dictionary.results import Words, words_of
from morph.dictionary.tokens import Tokens
from morph.errors import LimitError
from morph.grammar.parts_of_speech import EVERY_WORD, parts_named
from morph.native.primitives import Size, u32
from morph.tagger.text_analyzer import TextAnalyzer, text_analyzers
from morph.tagger.token_pass import LEMMATIZE, SENTENCES, TOKENS
from morph.text.windows import Window, windows


def stream_lemmas(
    dictionary: Dictionary, chunks: Iterable[str], context: bool = True, upos: Any = None
) -> Iterator[list[str]]:
    """`dictionary.lemmatize("".join(chunks))`, a part at a time."""
    parts: u32 = parts_named(upos)
    analyzer = text_analyzers(dictionary._morphology).take(LEMMATIZE, context, parts)
    for _ in _read_windows(analyzer, chunks):
        yield analyzer.lemmas.between(0, analyzer.lemmas.ends.size)


def tokens_in_windows(
    dictionary: Dictionary, chunks: Iterable[str]
) -> Iterator[tuple[Window, Tokens]]:
    """`dictionary.tokens("".join(chunks))`, with offsets into each window's own text."""
    analyzer = text_analyzers(dictionary._morphology).take(TOKENS, True, EVERY_WORD)
    for window in _read_windows(analyzer, chunks):
        tokens: Tokens = Tokens(window.text, dictionary._morphology)
        tokens._take_tokens(analyzer)
        yield window, tokens


def stream_sentences(
    dictionary: Dictionary, chunks: Iterable[str]
) -> Iterator[list[tuple[int, int, str]]]:
    """The start, end and text of each of `dictionary.sentences("".join(chunks))`."""
    analyzer = text_analyzers(dictionary._morphology).take(SENTENCES, False, EVERY_WORD)
    held: list[str] = []  # the text from the start of the last sentence, which may go on
    start = end = 0
    for text, base, own_start, own_end in _read_windows(analyzer, chunks):
        token = analyzer.token_from(analyzer.first)
        goes_on = (
            token < analyzer.segmenter.count and not analyzer.segmenter.tokens[token].opens_sentence
        )
        done = []
        held += [text[own_start:own_end]] if held else []
        ends = analyzer.ends.tolist()
        for first, last in zip(analyzer.starts.tolist(), ends, strict=True):
            if not (held and goes_on):
                done += [(start, end, "".join(held)[: end - start])] if held else []
                start, held = base + first, [text[first : own_end if last == ends[-1] else last]]
            end, goes_on = base + last, False
        yield done
    yield [(start, end, "".join(held)[: end - start])] if held else []


def _read_windows(analyzer: TextAnalyzer, chunks: Iterable[str]) -> Iterator[Window]:
    for window in windows(chunks, analyzer.reach, analyzer.token_starts, limits.STREAM_CONTEXT):
        analyzer.reset()
        analyzer.read_window(window.text, 0, window.start, window.end)
        tokens = analyzer.segmenter.tokens
        for token in range(analyzer.segmenter.count):
            if tokens[token].end - tokens[token].start >= limits.STREAM_CONTEXT:
                raise LimitError(f"a word has over {limits.STREAM_CONTEXT:,} letters")
        yield window


def scan_in_windows(
    dictionary: Dictionary, chunks: Iterable[str], inside: bool, min_length: Size, context: bool
) -> Iterator[tuple[Window, Words]]:
    """`dictionary.scan("".join(chunks))`, a window at a time. Offsets are into each
    window's own text."""
    analyzer: TextAnalyzer = text_analyzers(dictionary._morphology).scanner(
        inside, min_length, context
    )
    for window in windows(chunks, analyzer.reach, analyzer.token_starts, limits.STREAM_CONTEXT):
        analyzer.reset()
        analyzer.read_window(window.text, 0, window.start, window.end)
        yield window, words_of(dictionary._morphology, window.text, analyzer)
