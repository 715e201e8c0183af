"""Reading and writing UTF-8 without the GIL, for Arrow's buffers."""

from __future__ import annotations

from morph.native.markers import inline, noexcept
from morph.native.primitives import Array, Raw, Size, byte_at, set_byte, u32
from morph.text.letters import CODE_POINTS

MALFORMED = CODE_POINTS  # as a character


@inline
@noexcept
def continues(data: Raw, index: Size) -> bool:
    """Whether a byte is not the first of its character."""
    return byte_at(data, index) & 0xC0 == 0x80


@inline
@noexcept
def encoded_length(char: u32) -> Size:
    return 1 if char < 0x80 else 2 if char < 0x800 else 3 if char < 0x10000 else 4


@inline
@noexcept
def decode_char(data: Raw, start: Size, end: Size) -> u32:
    """The character at `start`, or MALFORMED."""
    char = byte_at(data, start)
    if char < 0x80:
        return char
    length: Size = 2 if char < 0xE0 else 3 if char < 0xF0 else 4
    if not 0xC2 <= char <= 0xF4 or start + length > end:
        return MALFORMED
    char &= 0x7F >> length
    for index in range(start + 1, start + length):
        if not continues(data, index):
            return MALFORMED
        char = char << 6 | byte_at(data, index) & 0x3F
    is_surrogate: bool = 0xD800 <= char <= 0xDFFF
    is_sound: bool = char < CODE_POINTS and encoded_length(char) == length and not is_surrogate
    return char if is_sound else MALFORMED


@inline
@noexcept
def encode_char(data: Array, start: Size, char: u32) -> Size:
    """Write a character at byte `start`, and return where it ends."""
    more = encoded_length(char) - 1
    set_byte(data, start, (0xF80 >> more | char >> 6 * more) & 0xFF if more else char)
    for place in range(more):
        set_byte(data, start + more - place, 0x80 | char >> 6 * place & 0x3F)
    return start + more + 1
