"""Passes that give a line of output for each line of input."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import repeat
from typing import TYPE_CHECKING

from morph.streams.passages import blocks, lines_of
from morph.streams.texts import LONE_CR

if TYPE_CHECKING:
    from morph.dictionary.dictionary import Dictionary
    from morph.matcher.matcher import Matcher


def masked_lines(
    matcher: Matcher,
    chunks: Iterator[str],
    char: str,
    multiline: bool,
    labels: Collection[str] | None,
) -> Iterator[str]:
    """The text with its hits masked. Unless `multiline`, each line is read by itself."""

    def mask(lines: str) -> str:
        return "\n".join(map(matcher.mask, lines.split("\n"), repeat(char), repeat(labels)))

    for block in blocks(chunks, multiline):
        if isinstance(block, str):
            yield "\r".join(map(mask, LONE_CR.split(block) if "\r" in block else [block]))
        else:
            yield from matcher.mask_stream(block, char, labels)


def lemma_lines(
    dictionary: Dictionary,
    chunks: Iterator[str],
    context: bool,
    upos: list[str] | None,
    join: str | None,
) -> Iterator[list[list[str] | str] | Iterator[list[str]]]:
    """What `lemmatize_many` gives for several lines, and for a very long line, an iterator over
    lists of its lemmas. That must be used up before the next item is asked for."""
    from morph.streams.words import stream_lemmas

    for block in blocks(chunks):
        if isinstance(block, str):
            yield dictionary.lemmatize_many(
                lines_of(block), context, threads=1, upos=upos, join=join
            )
        else:
            yield stream_lemmas(dictionary, block, context, upos)
