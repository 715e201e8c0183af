"""What stands between two tokens of a hit."""

from __future__ import annotations

from typing import NamedTuple

from morph.matcher.records import DASH_EDGE, NO_EDGE, QUOTE_EDGE, TermToken, edge_of
from morph.native.markers import inline, noexcept, struct
from morph.native.primitives import Array, Size, u32
from morph.text.folded import line_breaks
from morph.text.letters import BREAK, CAPITAL, DIGIT, JOINER, LETTER, MARK, SPACE, WORD
from morph.text.words import joins

MOST_MARKS = 8  # in a joint that the term has no dash in
UNITS_A_WORD = 64  # a gap of N words is at most N + 1 times as long
NEGATION_REACH = 3  # words: не смог бы получить ответа


@struct
class Joint(NamedTuple):
    words: Size  # counted only until there are too many
    spaces: Size
    quotes: Size
    dashes: Size
    others: Size  # other marks
    has_stop: bool
    has_blank_line: bool


@inline
@noexcept
def is_a_stop(unit: u32) -> bool:
    return unit & LETTER in (ord("."), ord("!"), ord("?"), ord("…"))


@noexcept
def joint_of(units: Array, start: Size, end: Size, most_words: Size) -> Joint:
    words: Size = 0
    spaces: Size = 0
    quotes: Size = 0
    dashes: Size = 0
    others: Size = 0
    has_stop: bool = False
    breaks: Size = 0
    has_blank_line: bool = False
    for index in range(start, end):
        unit = units[index]
        if unit & SPACE:
            spaces += 1
            if unit & BREAK:
                breaks += line_breaks(units, index, index + 1)
                has_blank_line |= breaks > 1
            continue
        breaks = 0
        if not unit & WORD:
            edge = edge_of(unit)
            quotes += edge == QUOTE_EDGE
            dashes += edge == DASH_EDGE
            others += edge == NO_EDGE
            has_stop |= is_a_stop(unit) and not joins(units, index)
        elif not (units[index - 1] & WORD or (index > start + 1 and joins(units, index - 1))):
            words += 1
            if words > most_words:
                break
    return Joint(words, spaces, quotes, dashes, others, has_stop, has_blank_line)


@noexcept
def joint_fits(units: Array, start: Size, end: Size, token: TermToken) -> bool:
    """Whether these units may stand before a token of a term. Quotes are judged apart."""
    if end == start + 1 and units[start] & SPACE:
        return not token.is_glued
    joint = joint_of(units, start, end, 0)
    if joint.words or joint.others or joint.has_blank_line:
        return False
    if token.after_dash:
        return True
    if token.is_glued or joint.quotes > MOST_MARKS:
        return not (joint.spaces or joint.dashes) and joint.quotes <= MOST_MARKS
    # A hyphen stands for a space, but a dash between spaces parts two phrases.
    is_hyphen: bool = joint.dashes == 1 and units[start] & JOINER != 0
    return not joint.dashes or (is_hyphen and (not joint.spaces or units[start + 1] & BREAK != 0))


@noexcept
def quotes_in(units: Array, start: Size, end: Size) -> Size:
    count: Size = 0
    for index in range(start, end):
        count += units[index] & MARK != 0 and edge_of(units[index]) == QUOTE_EDGE
    return count


@noexcept
def has_flag(units: Array, start: Size, end: Size, flag: u32) -> bool:
    flags: u32 = 0
    for index in range(start, end):
        flags |= units[index]
    return flags & flag != 0


@noexcept
def is_in_capitals(units: Array, start: Size, end: Size) -> bool:
    """Whether each word starts with two capitals. An ending may be in lower case: МИДа."""
    for index in range(start, end):
        is_early: bool = index < start + 2 or not units[index - 1] & units[index - 2] & WORD
        if is_early and units[index] & (WORD | DIGIT | CAPITAL) == WORD:
            return False
    return True


@noexcept
def is_negated(units: Array, start: Size, end: Size) -> bool:
    """Whether the particle не stands in a hit, or shortly before it in its clause."""
    words: Size = 0
    for index in range(end - 2, max(0, start - UNITS_A_WORD) - 1, -1):
        if index < start and units[index] & MARK and not joins(units, index):
            return False
        if units[index] & WORD and not (index and units[index - 1] & WORD):
            is_particle: bool = units[index] & LETTER == ord("н") and units[
                index + 1
            ] & LETTER == ord("е")
            if is_particle and not units[index + 2] & WORD:
                return True
            words += index < start
            if words == NEGATION_REACH:
                break
    return False
