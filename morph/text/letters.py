"""Characters as units: a folded code point in the low bits, and flags above it."""

from __future__ import annotations

import cython

from morph.native.markers import cfunc, inline, noexcept, nogil
from morph.native.primitives import (
    Array,
    allocate,
    is_alphanumeric,
    is_decimal,
    is_space,
    to_lower,
    u32,
)

LETTER = (1 << 21) - 1  # the code point: lower case, ё as е, one hyphen, one space
VARIANT = 1 << 21  # it was ё, or a final sigma
CAPITAL = 1 << 22
WORD = 1 << 23  # a letter or digit
DIGIT = 1 << 24
RUSSIAN = 1 << 25
SPACE = 1 << 26
BREAK = 1 << 27  # white space that ends a line; the carriage return has COMPOSED too
MARK = 1 << 28  # anything visible that is no letter or digit
JOINER = 1 << 29  # a hyphen or apostrophe
POINT = 1 << 30  # a point or comma
COMPOSED = 1 << 31  # on a Russian letter: a mark made it й or ё, or stresses it
FILLER = 0x20 | SPACE | COMPOSED  # a blank that Unicode calls a letter or a symbol

ESCAPE = 0x1B  # it may start a terminal's colour code

# These two stand for characters that have no unit.
PASSED_OVER = 0
COMBINING = 1

# Units by code point, filled as characters are met. Racing threads write equal values. A
# character whose unit depends on its neighbours is never entered.
CODE_POINTS = 0x110000
UNITS: Array = allocate(CODE_POINTS)
FIRST_RULES_UNITS: Array = allocate(CODE_POINTS)


@nogil
def unit_of(char: u32) -> u32:
    """The unit of a character that stands alone."""
    unit = UNITS[char]
    if not unit:
        unit = _classify(char)
        if not (russian_twin(unit) or is_spacing_stress(unit) or char == ESCAPE):
            UNITS[char] = unit
    return unit


@noexcept
def unit_by_first_rules(char: u32) -> u32:
    """The unit that a matcher file without `text_rules` expects. See docs/format.md."""
    if not FIRST_RULES_UNITS[char] and not _is_invisible(char):
        FIRST_RULES_UNITS[char] = COMBINING if is_accent(char) else _visible_unit(char)
    return FIRST_RULES_UNITS[char]


@nogil
def _classify(char: u32) -> u32:
    if is_accent(char):
        return COMBINING
    if _is_invisible(char):
        return PASSED_OVER
    if char in (0x115F, 0x1160, 0x2800, 0x3164, 0xFFA0):
        return FILLER
    if not (char < 0x300 or 0x388 <= char <= 0x52F):  # those are as Unicode would normalise them
        with cython.gil:
            char = _canonical(char)
        if not char:
            return COMBINING
    return char | MARK if _is_symbol(char) else _visible_unit(char)


@cfunc
def _canonical(char: u32) -> u32:
    """The usual one of equivalent characters, or 0 for a combining one."""
    from morph.text.canonical import attaches, compose

    return 0 if attaches(chr(char)) else ord(compose(chr(char)))


@noexcept
def _is_symbol(char: u32) -> bool:
    """Footnote numbers, circled numbers and the emoji ℹ, which Unicode counts as parts of words."""
    return (
        char in (0xB2, 0xB3, 0xB9, 0x2070, 0x2139)
        or 0x2074 <= char <= 0x2079
        or 0x2460 <= char <= 0x24FF
        or 0x2776 <= char <= 0x2793
    )


@noexcept
def _visible_unit(char: u32) -> u32:
    if char in (0x2D, 0x2010, 0x2011, 0x2012, 0x2043, 0xFE63, 0xFF0D):
        return ord("-") | MARK | JOINER
    if char in (0x27, 0x2018, 0x2019, 0x02BC, 0xFF07):
        return ord("'") | MARK | JOINER
    if is_space(char):
        if char == ord("\r"):
            return ord(" ") | SPACE | BREAK | COMPOSED
        return ord(" ") | SPACE | (BREAK if char in (0x0A, 0x0B, 0x0C, 0x85, 0x2028, 0x2029) else 0)
    if not is_alphanumeric(char):
        return char | MARK | (POINT if char == ord(".") or char == ord(",") else 0)
    letter = to_lower(char)
    flags: u32 = WORD | (CAPITAL if letter != char else 0) | (DIGIT if is_decimal(char) else 0)
    if letter == ord("ё"):
        letter = ord("е")
        flags |= VARIANT
    elif letter == ord("ς"):
        letter = ord("σ")
        flags |= VARIANT
    elif letter == ord("ѐ"):  # what NFC makes of a grave stress mark
        letter = ord("е")
    elif letter == ord("ѝ"):
        letter = ord("и")
    return letter | flags | (RUSSIAN if ord("а") <= letter <= ord("я") else 0)


@noexcept
def is_accent(char: u32) -> bool:
    """Whether a combining mark belongs to no script in particular."""
    return (
        0x0300 <= char <= 0x036F
        or 0x0483 <= char <= 0x0489
        or 0x1AB0 <= char <= 0x1AFF
        or 0x1DC0 <= char <= 0x1DFF
        or 0x20D0 <= char <= 0x20FF
        or 0x2DE0 <= char <= 0x2DFF
        or 0xFE00 <= char <= 0xFE0F
        or 0xFE20 <= char <= 0xFE2F
    )


@noexcept
def _is_invisible(char: u32) -> bool:
    return (
        char in (0x00AD, 0x061C, 0x180E, 0xFEFF)
        or 0x200B <= char <= 0x200F
        or 0x202A <= char <= 0x202E
        or 0x2060 <= char <= 0x206F
        or 0xE0000 <= char <= 0xE01EF
    )


@noexcept
def with_mark(unit: u32, mark: u32) -> u32:
    """The unit with a mark that makes й, or ё, on it. Any other mark leaves it as it is."""
    if mark == 0x0306 and unit & LETTER == ord("и"):
        return (unit + 1) | COMPOSED
    if mark == 0x0308 and unit & LETTER == ord("е"):
        return unit | VARIANT | COMPOSED
    return unit


@noexcept
def russian_twin(unit: u32) -> u32:
    """The vowel that an accented Latin or Greek letter stands for in a Russian word, or 0."""
    letter = unit & LETTER
    if letter in (ord("á"), ord("à"), ord("ά")):
        twin: u32 = ord("а")
    elif letter in (ord("é"), ord("è"), ord("έ")):
        twin = ord("е")
    elif letter in (ord("ó"), ord("ò"), ord("ό")):
        twin = ord("о")
    elif letter in (ord("ú"), ord("ù")):
        twin = ord("и")
    elif letter in (ord("ý"), ord("ỳ")):
        twin = ord("у")
    elif letter == ord("ë"):
        twin = ord("е") | VARIANT
    else:
        return 0
    return twin | WORD | RUSSIAN | COMPOSED | unit & CAPITAL


@noexcept
def is_spacing_stress(unit: u32) -> bool:
    """Whether this is an acute that is typed after its vowel: доро´га."""
    return unit & LETTER in (0xB4, 0x2CA)


@inline
@noexcept
def is_stressed(unit: u32) -> bool:
    return unit & (COMPOSED | VARIANT) == COMPOSED and is_vowel(unit)


@noexcept
def takes_own_marks(unit: u32) -> bool:
    """Whether a letter is of a script, such as Devanagari, that spells with combining marks."""
    letter = unit & LETTER
    return unit & WORD != 0 and letter >= 0x590 and not 0x1D00 <= letter < 0x2C80


@inline
@noexcept
def spelt(unit: u32) -> u32:
    """The lower-case character of a unit."""
    letter = unit & LETTER
    if unit & VARIANT:
        if letter == ord("е"):
            return ord("ё")
        if letter == ord("σ"):
            return ord("ς")
        if letter == ord("'"):  # only a dictionary's own spelling sets this
            return ord("’")
    return letter


@inline
@noexcept
def is_vowel(unit: u32) -> bool:
    return unit & LETTER in (
        ord("а"),
        ord("е"),
        ord("и"),
        ord("о"),
        ord("у"),
        ord("ы"),
        ord("э"),
        ord("ю"),
        ord("я"),
    )


@inline
@noexcept
def is_latin(unit: u32) -> bool:
    letter = unit & LETTER
    return unit & (WORD | DIGIT) == WORD and (letter < 0x250 or 0x1E00 <= letter < 0x1F00)


@noexcept
def is_punctuation(unit: u32) -> bool:
    """Whether a mark is punctuation rather than a symbol such as + or an emoji."""
    letter = unit & LETTER
    if letter < 0x80:
        return letter > 0x20 and letter not in (36, 43, 60, 61, 62, 94, 96, 124, 126, 127)
    return (
        letter in (0xA1, 0xA7, 0xAB, 0xB6, 0xB7, 0xBB, 0xBF)
        or 0x2010 <= letter <= 0x205E
        or 0x2E00 <= letter <= 0x2E4F
        or 0x3001 <= letter <= 0x3011
    )


@inline
@noexcept
def plain_mark(letter: u32) -> u32:
    """One character for all double quotes, and one for hyphens and dashes."""
    if letter in (ord("«"), ord("»"), ord("„"), ord("“"), ord("”")):
        return ord('"')
    return ord("-") if letter in (ord("–"), ord("—"), ord("−")) else letter
