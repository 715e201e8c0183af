"""Long and endless texts as overlapping windows, so that memory stays small and Ctrl-C works."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from morph.text.words import token_spans

SIZE = 1 << 18


class Window(NamedTuple):
    """A piece of a long text. `text` starts at offset `base` of the whole. Its results are those
    that start in `text[start:end]`; the rest is context, shared with its neighbours."""

    text: str
    base: int
    start: int
    end: int


def pieces(text: str) -> Iterator[str]:
    return (text[start : start + SIZE] for start in range(0, len(text), SIZE))


def token_starts(text: str) -> list[int]:
    return [start for start, _ in token_spans(text)]


def windows(
    chunks: Iterable[str],
    reach: int,
    starts: Callable[[str], list[int]] | None = None,
    longest_context: int | None = None,
) -> Iterator[Window]:
    """Windows whose own parts tile the text, each with `reach` tokens of context on both sides.

    `starts` says where tokens start. An endless token would fill the memory, so a stream gives
    `longest_context`, a number of characters past which context is cut short.
    """
    text = ""
    base = start = waiting = 0
    unread: list[str] = []
    for chunk in chunks:
        if not isinstance(chunk, str):
            raise TypeError(f"expected a str chunk, got {type(chunk).__name__}")
        for piece in pieces(chunk):
            unread.append(piece)
            waiting += len(piece)
            # Rereading the context must not outweigh the new text. Only a stream is in a hurry.
            if waiting * (1 if longest_context is None else 4) < len(text):
                continue
            text += "".join(unread)
            unread.clear()
            waiting = 0
            keep, end = _margins(text, reach, starts or token_starts)
            if longest_context is not None:
                end = max(end, len(text) - longest_context)
                keep = max(keep, end - longest_context)
            if end > start:
                yield Window(text, base, start, end)
                text, base, start = text[keep:], base + keep, end - keep
    text += "".join(unread)
    yield Window(text, base, start, len(text))


def _margins(text: str, reach: int, starts: Callable[[str], list[int]]) -> tuple[int, int]:
    """Where the next window's context starts, and where its own part does."""
    spare = 2  # the last token may be unfinished, and a hyphen may yet join it to the one before
    length = 16 * (reach + spare)
    while True:
        offset = max(0, len(text) - length)
        found = starts(text[offset:])[spare if offset else 0 :]
        if len(found) >= 2 * reach + spare:
            return offset + found[-2 * reach - spare], offset + found[-reach - spare]
        if offset == 0:
            return 0, found[-reach - spare] if len(found) >= reach + spare else 0
        length *= 4
