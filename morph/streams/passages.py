"""A document cut into passages of bounded size, each with its hits."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import accumulate
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from morph.dictionary.dictionary import Dictionary
    from morph.matcher.matcher import Matcher
    from morph.text.windows import Window

LONG_LINE = 1 << 16
_LINE_END = re.compile(r"\r\n?|\n")

Hit = tuple[int, int, Any]
"""A start and an end in a passage's text, and the Match or Word."""


class Passage(NamedTuple):
    """`text` starts at `offset` of its document, on line `line`. A hit may run past its end."""

    text: str
    line: int
    offset: int
    hits: Iterable[Hit]

    def rows(self, name: str, fields: Iterable[str]) -> Iterator[tuple[Any, ...]]:
        """For each hit: `name`, its line, its offsets in the document and its `fields`."""
        text, line, offset, hits = self
        values = attrgetter(*fields)
        counted, line_end = 0, -1
        for start, end, item in hits:
            if start > line_end:
                line += text.count("\n", counted, start)
                counted, line_end = start, end_of_line(text, start)
            yield name, line, start + offset, end + offset, *values(item)


def end_of_line(text: str, start: int) -> int:
    end = text.find("\n", start)
    return len(text) if end < 0 else end


def blocks(chunks: Iterator[str], multiline: bool = False) -> Iterator[str | Iterator[str]]:
    """Runs of whole lines. A line too long to hold, or with `multiline` all the text, comes as an
    iterator of chunks, which must be used up before the next block is asked for."""
    if multiline:
        yield chunks
        return
    rest = ""

    def long_line() -> Iterator[str]:
        nonlocal rest
        chunk: str | None = rest
        rest = ""
        while chunk is not None:
            ending = _LINE_END.search(chunk) if "\n" in chunk or "\r" in chunk else None
            end = ending.end() if ending else len(chunk)
            rest = chunk[end:]
            yield chunk[:end]
            chunk = None if ending else next(chunks, None)

    while True:
        if end := max(rest.rfind("\n"), rest.rfind("\r")) + 1:
            lines, rest = rest[:end], rest[end:]
            yield lines
        elif len(rest) > LONG_LINE:
            yield long_line()
        elif (chunk := next(chunks, None)) is not None:
            rest += chunk
        else:
            break
    if rest:
        yield rest


def lines_of(block: str) -> list[str]:
    return block.removesuffix("\n").split("\n")


def numbered(found: Iterable[tuple[str, Iterable[Hit]]]) -> Iterator[Passage]:
    line, offset = 1, 0
    for text, hits in found:
        yield Passage(text, line, offset, hits)
        line += text.count("\n")
        offset += len(text)


class Search(NamedTuple):
    """How to get hits from a list of lines, and from a stream."""

    in_lines: Callable[[list[str]], Iterable[tuple[int, Any]]]
    in_stream: Callable[[Iterator[str]], Iterable[tuple[Window, Iterable[Any]]]]
    multiline: bool

    def passages(self, chunks: Iterator[str]) -> Iterator[Passage]:
        return numbered(self._found(chunks))

    def _found(self, chunks: Iterator[str]) -> Iterator[tuple[str, Iterable[Hit]]]:
        for block in blocks(chunks, self.multiline):
            if isinstance(block, str):
                yield block, self._hits_in_lines(lines_of(block))
            else:
                for window, items in self.in_stream(block):
                    yield window.text[window.start : window.end], _moved(items, -window.start)

    def _hits_in_lines(self, lines: list[str]) -> Iterator[Hit]:
        letters_before = [0, *accumulate(map(len, lines))]
        for row, item in self.in_lines(lines):
            line_start = letters_before[row] + row
            yield item.start + line_start, item.end + line_start, item


def _moved(items: Iterable[Any], distance: int) -> Iterator[Hit]:
    return ((item.start + distance, item.end + distance, item) for item in items)


def term_search(
    matcher: Matcher, overlapping: bool, multiline: bool, labels: Collection[str] | None
) -> Search:
    def in_lines(lines: list[str]) -> Iterable[tuple[int, Any]]:
        matches = matcher.find_many(lines, overlapping, threads=1, labels=labels)
        return zip(matches._row_list(), matches, strict=True)

    in_stream = partial(matcher.find_in_windows, overlapping=overlapping, labels=labels)
    return Search(in_lines, in_stream, multiline)


def word_search(
    dictionary: Dictionary, inside: bool, min_length: int, context: bool, multiline: bool
) -> Search:
    def in_lines(lines: list[str]) -> Iterable[tuple[int, Any]]:
        for row, line in enumerate(lines):
            for word in dictionary.scan(line, inside, min_length, context):
                yield row, word

    def in_stream(chunks: Iterator[str]) -> Iterable[tuple[Window, Iterable[Any]]]:
        from morph.streams.words import scan_in_windows

        return scan_in_windows(dictionary, chunks, inside, min_length, context)

    return Search(in_lines, in_stream, multiline)


def first_lines_with_hits(passages: Iterable[Passage], most: int) -> Iterator[Passage]:
    """The passages up to the end of the `most`-th line in which a hit starts, with those hits."""
    last = 0
    for passage in passages if most else ():
        hits = list(passage.hits)
        kept = 0
        for _, line, *_ in passage._replace(hits=hits).rows("", ("start", "end")):
            if line > last and not most:
                break
            most -= line > last
            last = line
            kept += 1
        yield passage._replace(hits=hits[:kept])
        if not most and passage.line + passage.text.count("\n") > last:
            return


def counting(
    passages: Iterable[Passage], fields: list[str], counts: Counter[tuple[str, ...]]
) -> Iterator[Passage]:
    """The same passages. As their hits are read, `counts` counts them by their `fields`."""

    def counted(hits: Iterable[Hit]) -> Iterator[Hit]:
        for start, end, item in hits:
            counts[tuple([getattr(item, field) for field in fields])] += 1
            yield start, end, item

    return (passage._replace(hits=counted(passage.hits)) for passage in passages)


def totals_of(counts: Counter[tuple[str, ...]], field: int) -> Counter[str]:
    """By one of the fields."""
    totals: Counter[str] = Counter()
    for key, count in counts.items():
        totals[key[field]] += count
    return totals
