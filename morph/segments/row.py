"""A text's tokens, and the questions that the rules for points and sentences ask of one."""

from __future__ import annotations

from morph.lexicon.readings import Readings
from morph.lexicon.sections import Tables
from morph.native.markers import inline, native, noexcept
from morph.native.primitives import Array, Size, u32
from morph.native.vector import Vector
from morph.segments.abbreviations import Senses, bundled_senses
from morph.segments.tokens import Segment
from morph.text.folded import line_breaks
from morph.text.letters import LETTER, plain_mark


@native
class TokenRow:
    found: Readings
    senses: Senses
    segments: Vector  # of Segment
    tokens: Segment  # the same, by field
    count: Size
    units: Array

    def __init__(self, tables: Tables) -> None:
        self.found = Readings(tables)
        self.senses = bundled_senses()
        self.segments = Vector()
        self.count = 0


@inline
@noexcept
def first_unit(row: TokenRow, token: Size) -> u32:
    return row.units[row.tokens[token].start] if 0 <= token < row.count else 0


@inline
@noexcept
def mark_of(row: TokenRow, token: Size) -> u32:
    return plain_mark(first_unit(row, token) & LETTER)


@inline
@noexcept
def size_of(row: TokenRow, token: Size) -> Size:
    return row.tokens[token].end - row.tokens[token].start


@inline
@noexcept
def is_point(row: TokenRow, token: Size) -> bool:
    return mark_of(row, token) == ord(".") and size_of(row, token) == 1


@inline
@noexcept
def has_own_point(row: TokenRow, token: Size) -> bool:
    """As a caller's token may."""
    if not 0 <= token < row.count or not size_of(row, token):
        return False
    return row.units[row.tokens[token].end - 1] & LETTER == ord(".")


@inline
@noexcept
def touches(row: TokenRow, token: Size) -> bool:
    """Whether no space comes before a token."""
    return 0 < token < row.count and row.tokens[token].start == row.tokens[token - 1].end


@inline
@noexcept
def breaks_before(row: TokenRow, token: Size) -> Size:
    return line_breaks(row.units, row.tokens[token - 1].end, row.tokens[token].start)


@inline
@noexcept
def look_up(row: TokenRow, token: Size) -> Size:
    return row.found.look_up(row.units, row.tokens[token].start, row.tokens[token].end)


@inline
@noexcept
def is_initial(row: TokenRow, token: Size) -> bool:
    return size_of(row, token) == 1 and is_point(row, token + 1)
