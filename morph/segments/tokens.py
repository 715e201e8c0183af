"""Where tokens start and end, by their shapes alone. Points are settled later, with sentences."""

from __future__ import annotations

from typing import Annotated

from morph.native.lanes import bits_unlike, lowest_bit
from morph.native.markers import Record, inline, noexcept, nogil
from morph.native.primitives import Array, Size, u32, u64
from morph.native.vector import Vector
from morph.segments.addresses import address_end, handle_end
from morph.text.folded import Folded
from morph.text.letters import (
    BREAK,
    CAPITAL,
    DIGIT,
    JOINER,
    LETTER,
    MARK,
    RUSSIAN,
    SPACE,
    WORD,
    is_punctuation,
    plain_mark,
)
from morph.text.words import LANES, bits_with, joins

# Kinds of token. Those up to HANDLE have a lemma that `lemmatize` gives.
PLAIN_WORD, HASHTAG, ADDRESS, HANDLE, PUNCTUATION, SYMBOL, SMILEY = range(7)


class Segment(Record):
    """A token, as units of a text."""

    start: u32
    end: u32
    kind: Annotated[u32, 8]
    opens_sentence: Annotated[u32, 8]
    opens_stretch: Annotated[u32, 8]
    is_abbreviated: Annotated[u32, 8]  # its point is its own last unit, or else the next token
    sense: u32  # of an abbreviation: the hash of the lemma that its neighbours call for, or 0


@inline
@noexcept
def segments_in(vector: Vector) -> Segment:
    return Segment.at(vector.data, 0)


@inline
@noexcept
def count_segments(vector: Vector) -> Size:
    return vector.size // Segment.WIDTH


@inline
@nogil
def add_segment(segments: Vector, start: Size, end: Size, kind: u32) -> None:
    segment = Segment.at(segments.grow(Segment.WIDTH), 0)
    segment.start = start
    segment.end = end
    segment.kind = kind
    segment.opens_sentence = segment.opens_stretch = segment.is_abbreviated = segment.sense = 0


@nogil
def split(text: Folded, start: Size, stop: Size, segments: Vector, is_sparse: bool) -> None:
    """Append the tokens that start from unit `start` up to `stop`.

    If `is_sparse`, the words that are too far from any mark to bear on sentences are lumped.
    """
    units = text.units
    quiet_to: Size = start if is_sparse else stop
    while start < stop:
        unit = units[start]
        end = start + 1
        if unit & WORD:
            kind = PLAIN_WORD
            while units[end] & WORD:
                end += 1
            if units[end] & MARK and units[end + 1] & (WORD | MARK):
                address = 0 if unit & RUSSIAN else address_end(units, start)
                kind = ADDRESS if address else PLAIN_WORD
                end = address or _word_end(units, start, end)
            add_segment(segments, start, end, kind)
            if end > quiet_to and units[end] & SPACE and not units[end - 1] & CAPITAL:
                quiet_to = _quiet_end(units, end, stop)
                end = _add_lump(units, end + 1, quiet_to, segments)
        elif unit & LETTER == ord(","):
            add_segment(segments, start, end, PUNCTUATION)
        elif unit & MARK:
            end = _add_marks(text, start, segments)
        start = end + (units[end] & SPACE != 0)


@noexcept
def _quiet_end(units: Array, start: Size, stop: Size) -> Size:
    """The next line end, capital inside a word, or mark other than the commonest."""
    while start < stop:
        capitals = bits_with(units, start, stop, CAPITAL) & bits_with(units, start - 1, stop, WORD)
        marks = bits_with(units, start, stop, MARK | BREAK)
        loud: u64 = capitals | marks & bits_unlike(units, start, stop, LETTER, ord(","))
        while loud:
            index = start + lowest_bit(loud)
            if plain_mark(units[index] & LETTER) not in (ord("-"), ord('"')):
                return index
            loud &= loud - 1
        start += LANES
    return stop


@nogil
def _add_lump(units: Array, start: Size, end: Size, segments: Vector) -> Size:
    """Append all but the last two words of these units as one token, and return its end."""
    for _ in range(2):
        while end > start and units[end - 1] & SPACE:
            end -= 1
        while end > start and not units[end - 1] & SPACE:
            end -= 1
    while end > start and units[end - 1] & SPACE:
        end -= 1
    if end <= start or not units[start] & WORD:
        return start - 1
    add_segment(segments, start, end, PLAIN_WORD)
    return end


@nogil
def add_whole(token: Folded, start: Size, segments: Vector) -> None:
    """Append a caller's token that is to stand at `start`, of the kind that it begins as."""
    count = count_segments(segments)
    split(token, 0, min(1, token.size), segments, False)
    kind: u32 = SYMBOL
    if count < count_segments(segments):
        kind = segments_in(segments)[count].kind
    is_whole: bool = (
        count < count_segments(segments) and segments_in(segments)[count].end == token.size
    )
    if kind > HANDLE and token.seen & WORD and not is_whole:
        kind = PLAIN_WORD
    segments.size = count * Segment.WIDTH
    add_segment(segments, start, start + token.size, kind)


@noexcept
def _word_end(units: Array, start: Size, end: Size) -> Size:
    """A word goes on past a hyphen, and a number past the marks of a fraction, date or time."""
    while True:
        between_digits: bool = units[end] != 0 and units[end - 1] & units[end + 1] & DIGIT != 0
        if not (joins(units, end) or (between_digits and units[end] & LETTER in (0x2F, 0x3A))):
            return end
        following = end + 1
        while units[following] & WORD:
            following += 1
        if between_digits and units[end] & JOINER and _is_range(units, start, end, following):
            return end
        end = following


@noexcept
def _is_range(units: Array, start: Size, hyphen: Size, end: Size) -> bool:
    """Two numbers, as in 5-6 and 1941-1945. A telephone's number has more parts."""
    if hyphen - start > 8 or (units[end] & JOINER and units[end + 1] & DIGIT):
        return False
    for index in range(start, hyphen):
        if units[index] & JOINER or units[index] & (WORD | DIGIT) == WORD:
            return False
    return True


@nogil
def _add_marks(text: Folded, start: Size, segments: Vector) -> Size:
    """Append the token that starts with a mark, and return its end."""
    units = text.units
    mark = units[start] & LETTER
    is_free: bool = start == 0 or not units[start - 1] & WORD
    end = start + 1
    kind = PUNCTUATION if is_punctuation(units[start]) else SYMBOL
    if mark == ord("@") and is_free and handle_end(units, end) > end:
        kind, end = HANDLE, handle_end(units, end)
    elif mark == ord("#") and units[end] & (WORD | DIGIT) == WORD:
        kind = HASHTAG
        while units[end] & WORD or (units[end] & LETTER == ord("_") and units[end + 1] & WORD):
            end += 1
    elif mark == ord("&") and _entity_end(units, start):
        end = start
        while _entity_end(units, end):
            end = _entity_end(units, end)
    elif is_terminal(units[start]):
        while is_terminal(units[end]):
            end += 1
    elif _smiley_end(units, start):
        kind, end = SMILEY, _smiley_end(units, start)
    elif is_pictograph(units[start]):
        kind, end = SMILEY, _emoji_end(text, start)
    elif mark in (ord("-"), ord("*"), ord("_"), ord("="), ord("`"), ord("'"), ord("+")):
        while units[end] == units[start]:
            end += 1
    add_segment(segments, start, end, kind)
    return end


@noexcept
def _entity_end(units: Array, start: Size) -> Size:
    """Past an HTML entity, such as &quot; or &#39;, or 0. Most stand for marks."""
    if units[start] & LETTER != ord("&"):
        return 0
    name: Size = start + 1 + (units[start + 1] & LETTER == ord("#"))
    end = name
    while end < name + 8 and units[end] & (WORD | RUSSIAN | CAPITAL) == WORD:
        end += 1
    return end + 1 if end > name + 1 and units[end] & LETTER == ord(";") else 0


@inline
@noexcept
def is_terminal(unit: u32) -> bool:
    return unit & LETTER in (ord("."), ord("!"), ord("?"), ord("…"))


@noexcept
def is_pictograph(unit: u32) -> bool:
    letter = unit & LETTER
    return 0x1F000 <= letter <= 0x1FAFF or 0x2600 <= letter <= 0x27BF or 0x2B00 <= letter <= 0x2BFF


@noexcept
def _smiley_end(units: Array, start: Size) -> Size:
    """Past :-) or ;D or ))), or 0. Two brackets may close two remarks, and are left alone unless
    a smiley's eyes come first."""
    end: Size = start + (units[start] & LETTER in (ord(":"), ord(";"), ord("=")))
    has_eyes: bool = end > start
    end += has_eyes and units[end] & LETTER == ord("-")
    mouth = units[end]
    is_letter: bool = mouth & CAPITAL != 0 and mouth & LETTER in (ord("d"), ord("p"))
    if not (mouth & LETTER in (ord(")"), ord("(")) or (has_eyes and is_letter)):
        return 0
    while units[end] == mouth:
        end += 1
    if units[end] & WORD and mouth & LETTER != ord(")") and end - start < 5:
        return 0
    return end if has_eyes or end - start > 2 or _closes_nothing(units, start, end) else 0


@noexcept
def _closes_nothing(units: Array, start: Size, end: Size) -> bool:
    if end - start != 2:
        return False
    for index in range(start - 1, max(-1, start - 200), -1):
        if units[index] & LETTER == ord("(") or is_terminal(units[index]):
            return units[index] & LETTER != ord("(")
    return True


@noexcept
def _emoji_end(text: Folded, start: Size) -> Size:
    """Past one picture, with its skin tone, the other half of its flag and its joined parts."""
    units = text.units
    end = start + 1
    if 0x1F1E6 <= units[start] & LETTER <= 0x1F1FF and 0x1F1E6 <= units[end] & LETTER <= 0x1F1FF:
        return end + 1
    while is_pictograph(units[end]) and (
        0x1F3FB <= units[end] & LETTER <= 0x1F3FF
        or text.start_of(end) > text.end_of(end)  # a joiner, which has no unit, lies between
    ):
        end += 1
    return end
