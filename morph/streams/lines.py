"""The lines that `find` selects. An endless one comes in parts."""

import sys
from collections import deque
from collections.abc import Iterable, Iterator
from typing import IO, Any, NamedTuple

from morph.streams.passages import LONG_LINE, Passage, end_of_line

_ITEMS_IN_A_MARK = 8
_HELD_IN_MEMORY = 1 << 22
_NO_HIT = sys.maxsize, sys.maxsize, None


class Mark(NamedTuple):
    """A run of overlapping hits."""

    start: int
    end: int
    items: list[Any]  # the first few of them


class Part(NamedTuple):
    """A line without its newline, or a part of one."""

    number: int
    text: str
    marks: list[Mark]
    is_last: bool

    @property
    def content(self) -> str:
        """The text without the CR of a CRLF."""
        return self.text.removesuffix("\r") if self.is_last else self.text

    def pieces(self) -> Iterator[tuple[str, list[Any]]]:
        """The content, cut at the marks. Each piece has its hits, or none."""
        content, done = self.content, 0
        for start, end, items in self.marks:
            yield content[done:start], []
            yield content[start:end], items
            done = end
        yield content[done:], []


def all_lines(passages: Iterable[Passage], skip_unmarked: bool = False) -> Iterator[Part]:
    """`skip_unmarked` leaves out the whole lines that have no hit, without visiting them."""
    marks: list[Mark] = []
    is_open = False
    number = 1
    for passage in passages:
        text, number = passage.text, passage.line
        hits = iter(passage.hits)
        hit_start, hit_end, item = next(hits, _NO_HIT)
        start = 0
        while start < len(text):
            if skip_unmarked and not is_open and not marks:
                skipped = text.rfind("\n", start, max(hit_start, 0)) + 1
                if skipped:
                    number += text.count("\n", start, skipped)
                    start = skipped
                    continue
            end = min(end_of_line(text, start), start + LONG_LINE)
            is_open = not text.startswith("\n", end)
            size = end - start + (not is_open)
            while hit_start < start + size:
                _add_mark(marks, max(hit_start - start, 0), hit_end - start, item)
                hit_start, hit_end, item = next(hits, _NO_HIT)
            yield Part(number, text[start:end], marks, not is_open)
            marks = (
                [Mark(0, end - size, items) for _, end, items in marks[-1:] if end > size]
                if marks
                else []
            )
            number += not is_open
            start += size
    if is_open:
        yield Part(number, "", [], True)


def _add_mark(marks: list[Mark], start: int, end: int, item: Any) -> None:
    items = [item]
    while marks and marks[-1].end > start:
        other_start, other_end, others = marks.pop()
        start, end = min(start, other_start), max(end, other_end)
        items = (others + items)[:_ITEMS_IN_A_MARK]
    marks.append(Mark(start, end, items))


def selected_lines(passages: Iterable[Passage], invert: bool, whole: bool = True) -> Iterator[Part]:
    """The lines with a hit or, if `invert`, without one. Unless `whole`, a long line lacks the
    parts that came before it was known to be selected."""
    held: IO[str] | None = None
    has_hit = False
    try:
        for part in all_lines(passages, skip_unmarked=not invert):
            has_hit = has_hit or bool(part.marks)
            if not (has_hit or part.is_last):
                if whole:
                    held = held or _spool()
                    held.write(part.text)
                continue
            is_selected = has_hit != invert
            if held is not None:
                if is_selected:
                    held.seek(0)
                    while text := held.read(LONG_LINE):
                        yield Part(part.number, text, [], False)
                held.close()
                held = None
            if is_selected:
                yield part
            has_hit = has_hit and not part.is_last
    finally:
        if held is not None:
            held.close()


def first_lines(parts: Iterable[Part], most: int) -> Iterator[Part]:
    for part in parts if most else ():
        yield part
        most -= part.is_last
        if not most:
            return


class HeldLine:
    """A line that has been read whole. A long one's text waits in a temporary file."""

    def __init__(self, parts: Iterable[Part]) -> None:
        self._parts: list[tuple[Part, int]] = []
        self._file: IO[str] | None = None
        for part in parts:
            if part.is_last:
                self._parts.append((part, 0))
            else:
                self._file = self._file or _spool()
                self._parts.append((part._replace(text=""), self._file.write(part.text)))
        self.number = part.number
        self.has_hit = any(part.marks for part, _ in self._parts)

    def parts(self) -> Iterator[Part]:
        if self._file is not None:
            self._file.seek(0)
            for part, length in self._parts[:-1]:
                yield part._replace(text=self._file.read(length))
        last, _ = self._parts[-1]
        yield last


def lines_in_context(
    passages: Iterable[Passage], invert: bool, most: int, before: int, after: int
) -> Iterator[tuple[HeldLine, bool]]:
    """The first `most` selected lines and those around them, each with whether it is selected."""
    earlier: deque[HeldLine] = deque(maxlen=before)
    owed = 0
    for _, parts in by_line(all_lines(passages)) if most else ():
        line = HeldLine(parts)
        if most and line.has_hit != invert:
            while earlier:
                yield earlier.popleft(), False
            yield line, True
            most, owed = most - 1, after
        elif owed:
            yield line, False
            owed -= 1
        else:
            earlier.append(line)
        if not (most or owed):
            return


def _spool() -> IO[str]:
    import tempfile

    return tempfile.SpooledTemporaryFile(
        _HELD_IN_MEMORY, "w+", encoding="utf-8", newline="", errors="surrogatepass"
    )


def by_line(parts: Iterator[Part]) -> Iterator[tuple[Part, Iterator[Part]]]:
    """Each line's first part, and all its parts. Unlike groupby, it never reads ahead."""

    def line(part: Part) -> Iterator[Part]:
        yield part
        while not part.is_last:
            try:
                part = next(parts)
            except Exception:
                yield Part(part.number, "", [], True)  # or the next file would run on from it
                raise
            yield part

    return ((first, line(first)) for first in parts)
