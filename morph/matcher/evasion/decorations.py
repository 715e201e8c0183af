"""Emoji, symbols and runs of marks between the words of a phrase."""

from __future__ import annotations

from morph.matcher.evasion.clean_copy import BLANK_UNIT
from morph.matcher.evasion.ordinary_text import parts_words
from morph.matcher.records import NO_EDGE, edge_of
from morph.matcher.sections import TermTables
from morph.native.lanes import lowest_bit
from morph.native.markers import noexcept
from morph.native.primitives import Array, Size, u32, u64
from morph.text.letters import LETTER, MARK, POINT, SPACE, WORD
from morph.text.words import LANES, bits_with


@noexcept
def next_decoration(terms: TermTables, units: Array, start: Size, size: Size) -> Size:
    """Where the next one starts that stands between two words of terms, or `size`."""
    index = start
    while index < size:
        usual = bits_with(units, index, size, POINT) & bits_with(units, index + 1, size, SPACE)
        marks: u64 = bits_with(units, index, size, MARK) & ~usual
        if not marks:
            index += LANES
            continue
        first = index = index + lowest_bit(marks)
        while first and not units[first - 1] & WORD:
            first -= 1
        while index < size and not units[index] & WORD:
            index += 1
        is_found: bool = first > 0 and index < size and _is_decoration(units, first, index)
        if is_found and (terms.has_spaces or _is_between_terms(terms, units, first, index)):
            return first
    return size


@noexcept
def blank_out(units: Array, start: Size) -> Size:
    """Turn a decoration's marks into spaces, and return its end."""
    while not units[start] & WORD:
        if units[start] & MARK:
            units[start] = BLANK_UNIT
        start += 1
    return start


@noexcept
def _is_decoration(units: Array, start: Size, end: Size) -> bool:
    """Prose has one stop or comma between two words, and any quotes, brackets and dashes."""
    stops: Size = 0
    for index in range(start, end):
        unit = units[index]
        if unit & SPACE:
            continue
        if not parts_words(unit) or unit == units[index - 1] or _is_a_bullet(unit):
            return True
        is_bracket: bool = unit & LETTER in (ord("("), ord(")"), ord("["), ord("]"))
        if unit & LETTER in (ord("…"), ord("‼"), ord("⁉")):  # each is a run in one character
            return True
        if unit & LETTER == ord(")") and units[index - 1] & LETTER in (ord(":"), ord(";")):
            return True
        is_shortening: bool = unit & LETTER == ord(".") and index == start  # т. д., а
        stops += not (is_bracket or is_shortening) and edge_of(unit) == NO_EDGE
    return stops > 1


@noexcept
def _is_a_bullet(unit: u32) -> bool:
    return unit & LETTER in (ord("•"), ord("·"), ord("/"), ord("\\"), ord("&"))


@noexcept
def _is_between_terms(terms: TermTables, units: Array, start: Size, end: Size) -> bool:
    first = start
    while first and units[first - 1] & WORD:
        first -= 1
    last = end
    while units[last] & WORD:
        last += 1
    has_first: bool = terms.has_typos or terms.vocabulary.find(units, first, start) != 0
    return has_first and (terms.has_typos or terms.vocabulary.find(units, end, last) != 0)
