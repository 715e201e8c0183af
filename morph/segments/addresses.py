"""The shapes of URLs, e-mail addresses and @names."""

from __future__ import annotations

from morph.native.markers import noexcept
from morph.native.primitives import Array, Size, u32
from morph.text.letters import CAPITAL, DIGIT, LETTER, MARK, RUSSIAN, WORD

_LONGEST_NAME = 100  # of a host or a mailbox


@noexcept
def address_end(units: Array, start: Size) -> Size:
    """The end of the URL or e-mail address that starts here, or 0."""
    follows_latin: bool = start > 1 and units[start - 2] & (WORD | RUSSIAN) == WORD
    if follows_latin and units[start - 1] & LETTER in (ord("."), ord("_"), ord("+")):
        return 0  # it would have started earlier
    end = _name_end(units, start, False)
    if _spells(units, end, ord(":"), ord("/")) and units[end + 2] & LETTER == ord("/"):
        return _path_end(units, end + 3)
    if units[end] & LETTER == ord("@"):
        host_end = _name_end(units, end + 1, True)
        return host_end if _has_zone(units, end + 1, host_end) else 0
    if not _has_zone(units, start, end):
        return 0
    has_path: bool = units[end] & LETTER == ord("/") or (
        units[end] & LETTER in (ord(":"), ord("?")) and units[end + 1] & WORD != 0
    )
    return _path_end(units, end) if has_path else end


@noexcept
def handle_end(units: Array, start: Size) -> Size:
    """The end of the name that follows an @."""
    end = start
    while units[end] & WORD or units[end] & LETTER == ord("_") or _links_name(units, start, end):
        end += 1
    return end


@noexcept
def _links_name(units: Array, start: Size, index: Size) -> bool:
    is_link: bool = units[index] & LETTER in (ord("."), ord("-"))
    return is_link and index > start and units[index + 1] & (WORD | RUSSIAN) == WORD


@noexcept
def _spells(units: Array, index: Size, first: u32, second: u32) -> bool:
    return units[index] & LETTER == first and units[index + 1] & LETTER == second


@noexcept
def _name_end(units: Array, start: Size, any_script: bool) -> Size:
    """Past the letters and digits that single points, hyphens and the like link."""
    foreign: u32 = 0 if any_script else RUSSIAN
    end = start
    while end < start + _LONGEST_NAME and (
        units[end] & (WORD | foreign) == WORD
        or (
            units[end] & LETTER in (ord("."), ord("-"), ord("_"), ord("+"))
            and units[end + 1] & (WORD | foreign) == WORD
        )
    ):
        end += 1
    return end


@noexcept
def _has_zone(units: Array, start: Size, end: Size) -> bool:
    """Whether a name ends as a host's does, in a point and a few letters of one case."""
    zone = end
    while zone > start and units[zone - 1] & (WORD | DIGIT) == WORD:
        zone -= 1
    return (
        2 <= end - zone <= 8
        and zone > start + 1
        and units[zone - 1] & LETTER == ord(".")
        and not (units[zone] ^ units[end - 1]) & CAPITAL
        and not units[end] & WORD
    )


@noexcept
def _path_end(units: Array, start: Size) -> Size:
    """The marks at the end belong to the sentence, and so does a bracket that was not opened."""
    end = index = start
    depth: Size = 0
    while units[index] & WORD or (units[index] & MARK and units[index] & LETTER < 0x7F):
        letter = units[index] & LETTER
        depth += (letter in (ord("("), ord("["))) - (letter in (ord(")"), ord("]")))
        if depth < 0 or letter in (ord('"'), ord("<"), ord(">")):
            break
        index += 1
        if units[index - 1] & WORD or letter in (ord("/"), ord("="), ord("_"), ord(")")):
            end = index
    return end
