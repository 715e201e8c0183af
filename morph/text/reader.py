"""The frame of every pass over text: the buffers of one call, its windows, and the GIL."""

from __future__ import annotations

from collections.abc import Callable

import cython

from morph import limits
from morph.errors import LimitError
from morph.native.markers import ccall, cfunc, inline, native, noexcept, nogil
from morph.native.pool import Scratch
from morph.native.primitives import Size, chars_of, check_signals, length_of, u32, width_of
from morph.native.vector import Vector
from morph.text.folded import Folded, checked_length

SHORT = 4000  # below this many characters, giving up the GIL costs more than it frees
SURELY_FEW = 1 << 16  # results
LONG = 1 << 19  # above this many, a text is read in windows


def check_results(count: Size, characters: Size) -> None:
    if count > limits.RESULTS + limits.RESULTS_A_CHARACTER * characters:
        raise LimitError(
            f"there are over {limits.RESULTS:,} results and {limits.RESULTS_A_CHARACTER} more for "
            "each character, which is the limit; `count` needs no room for them all"
        )


@native
class Reader(Scratch):
    """A subclass says what to do with a window."""

    text: Folded
    starts: Vector
    ends: Vector
    ids: Vector
    base: Size
    first: Size
    last: Size
    reach: Size  # how many tokens away a result's causes may lie
    characters: Size
    finished: bool
    token_starts: Callable[[str], list[int]] | None

    def __init__(self, reach: Size) -> None:
        self.text = Folded()
        self.starts = Vector()
        self.ends = Vector()
        self.ids = Vector()
        self.reach = reach
        self.token_starts = None
        self.base = self.first = self.last = self.characters = 0
        self.finished = False

    @cfunc
    def is_small(self) -> bool:
        return self.text.store.capacity <= 2 * LONG and self.starts.capacity <= LONG

    @nogil
    def reset(self) -> None:
        """Forget the last call's results."""
        self.starts.size = self.ends.size = self.ids.size = self.characters = 0
        self.finished = False

    @noexcept
    def start_row(self) -> None:
        """Forget what one window hands on to the next: another text begins."""

    @nogil
    def process(self) -> None:
        """Work on `text`, and report what starts at the units from `first` up to `last`."""
        raise NotImplementedError

    @ccall
    def read_all(self, text: str) -> None:
        length = checked_length(text)
        if length <= LONG:
            self.read_window(text, 0, 0, length)
        else:
            from morph.text.windows import windows

            for window in windows([text], self.reach, self.token_starts):
                self.read_window(window.text, window.base, window.start, window.end)
                check_signals()
                if self.finished:
                    break

    @cfunc
    def read_window(self, text: str, base: Size, start: Size, end: Size) -> None:
        """Read a text that stands at offset `base`, for what starts in `text[start:end]`."""
        self.base = base
        length = length_of(text)
        chars = chars_of(text)
        width: Size = width_of(text)
        if length < SHORT:
            self.text.read(chars, width, 0, length)
            self.process_part(start, end)
        else:
            with cython.nogil:
                self.text.read(chars, width, 0, length)
                self.process_part(start, end)

    @nogil
    def process_part(self, start: Size, end: Size) -> None:
        self.first = self.text.unit_at(start) if start else 0
        self.last = self.text.unit_at(end) if self.text.gaps.size else min(end, self.text.size)
        self.characters += self.last - self.first
        self.process()

    @nogil
    def check_room(self, count: Size) -> None:
        """Refuse to hold `count` results, if that is far more than the text is long."""
        if count > SURELY_FEW:
            with cython.gil:
                check_results(count, self.characters)

    @nogil
    def make_room(self, count: Size) -> None:
        """For `count` results in all."""
        self.starts.reserve(count)
        self.ends.reserve(count)
        self.ids.reserve(count)

    @nogil
    def report(self, start: Size, end: Size, number: u32) -> None:
        """Add a result. Its bounds are units until `place` is called."""
        count = self.starts.size
        if count >= min(self.starts.capacity, self.ends.capacity, self.ids.capacity):
            self.check_room(count)
            self.make_room(2 * count + 16)
        report_in_room(self, start, end, number)

    @nogil
    def place(self, first: Size, text: Folded, base: u32) -> None:
        """Turn the bounds of the results from `first` on into the offsets that `text` came from."""
        starts = self.starts.data
        ends = self.ends.data
        if text.gaps.size:
            for index in range(first, self.starts.size):
                starts[index] = text.start_of(starts[index])
                ends[index] = text.end_of(ends[index])
        if base:
            for index in range(first, self.starts.size):
                starts[index] += base
                ends[index] += base


@inline
@noexcept
def report_in_room(reader: Reader, start: Size, end: Size, number: u32) -> None:
    """`report` for a caller that has made room."""
    count = reader.starts.size
    reader.starts.data[count] = start
    reader.ends.data[count] = end
    reader.ids.data[count] = number
    reader.starts.size = reader.ends.size = reader.ids.size = count + 1
