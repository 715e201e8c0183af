"""Unknown words that are known ones in disguise: with Latin look-alikes, or a common slip."""

from __future__ import annotations

from morph.grammar.traits import MARKED, PROPER
from morph.lexicon.readings import FROM_GUESS, Readings
from morph.native.markers import noexcept
from morph.native.primitives import Array, Size, on_stack, u32
from morph.text.letters import CAPITAL, LETTER, RUSSIAN, WORD, is_latin, is_vowel

LONGEST = 40  # letters
_SHORTEST_SLIP = 7  # a shorter unknown word is too often another word


@noexcept
def _russian_look(unit: u32) -> u32:
    """The Russian letter that a Latin one looks like, or 0."""
    letter = unit & LETTER
    if letter in (ord("a"), ord("e"), ord("o")):
        return ord("а") if letter == ord("a") else ord("е") if letter == ord("e") else ord("о")
    if letter in (ord("c"), ord("p"), ord("x")):
        return ord("с") if letter == ord("c") else ord("р") if letter == ord("p") else ord("х")
    if letter in (ord("y"), ord("k"), ord("m")):
        return ord("у") if letter == ord("y") else ord("к") if letter == ord("k") else ord("м")
    if unit & CAPITAL and letter in (ord("b"), ord("h"), ord("t")):
        return ord("в") if letter == ord("b") else ord("н") if letter == ord("h") else ord("т")
    return 0


@noexcept
def load_twin(found: Readings, units: Array, size: Size) -> bool:
    """If a word of mixed scripts has a known Russian twin, respell it and load its readings."""
    latin: Size = 0
    flags: u32 = 0
    for index in range(size if size <= LONGEST else 0):
        latin += is_latin(units[index])
        flags |= units[index]
    if not (latin and flags & RUSSIAN):
        return False
    twin = on_stack(LONGEST)
    for index in range(size):
        unit = units[index]
        twin[index] = (
            _russian_look(unit) | WORD | RUSSIAN | unit & CAPITAL if is_latin(unit) else unit
        )
    if not found.load(found.tables.words.find(twin, 0, size), twin, 0, size, FROM_GUESS, 0):
        return False
    for index in range(size):
        units[index] = twin[index]
    return True


@noexcept
def _sounds_like(letter: u32) -> u32:
    """The letter that is most often written in this one's place, and the other way round."""
    if letter in (ord("а"), ord("о")):
        return ord("а") + ord("о") - letter
    if letter in (ord("е"), ord("и")):
        return ord("е") + ord("и") - letter
    if letter in (ord("з"), ord("с")):
        return ord("з") + ord("с") - letter
    if letter in (ord("ъ"), ord("ь")):
        return ord("ъ") + ord("ь") - letter
    return ord("е") if letter == ord("я") else ord("и") if letter == ord("ы") else 0


@noexcept
def mend(found: Readings, units: Array, size: Size, mended: Array) -> Size:
    """Write the known word that an unknown one is a slip for, and return its size, or 0.

    `mended` needs room for one letter more. Only the slips of writing by ear are tried, and
    only before the ending, which the guesser reads better.
    """
    if size > LONGEST:
        return 0
    shrunk = _without_stretches(units, size, mended)
    if shrunk < size:
        return shrunk if found.look_up(mended, 0, shrunk) else 0
    if size < _SHORTEST_SLIP or units[0] & CAPITAL:
        return 0
    link = found.tables.words.root
    for index in range(size - 2):
        letter = units[index] & LETTER
        other = _sounds_like(letter)
        if other and found.tables.words.step(link, other):
            length = _splice(units, size, index, index + 1, other, mended)
            if _is_plain_word(found, mended, length):
                return length
        if index and not is_vowel(letter):  # a double consonant for a single, or the reverse
            is_double: bool = units[index - 1] & LETTER == letter
            doubled = found.tables.words.step(found.tables.words.step(link, letter), letter)
            if is_double or doubled:
                added: u32 = 0 if is_double else letter
                length = _splice(units, size, index, index + is_double, added, mended)
                if _is_plain_word(found, mended, length):
                    return length
        link = found.tables.words.step(link, letter)
        if not link:
            break
    if units[size - 1] & LETTER == ord("я") and units[size - 2] & LETTER == ord("с"):
        is_soft: bool = units[size - 3] & LETTER == ord("ь")  # -тся for -ться, and the reverse
        length = _splice(units, size, size - 2 - is_soft, size - 2, 0 if is_soft else 0x44C, mended)
        return length if _is_plain_word(found, mended, length) else 0
    return 0


@noexcept
def _without_stretches(units: Array, size: Size, mended: Array) -> Size:
    """Copy a word, with one letter for three or more alike: дааа."""
    kept: Size = 0
    index: Size = 0
    while index < size:
        end = index + 1
        while end < size and not (units[end] ^ units[index]) & LETTER:
            end += 1
        mended[kept] = units[index]
        kept += 1
        is_stretch: bool = end - index > 2 and units[end - 1] & (RUSSIAN | CAPITAL) == RUSSIAN
        index = end if is_stretch else index + 1
    return kept


@noexcept
def _splice(units: Array, size: Size, start: Size, end: Size, letter: u32, mended: Array) -> Size:
    """Copy a word with `letter`, or nothing, in the place of `start:end`."""
    added: Size = letter != 0
    for index in range(start):
        mended[index] = units[index]
    mended[start] = letter | WORD | RUSSIAN
    for index in range(end, size):
        mended[start + added + index - end] = units[index]
    return size + added + start - end


@noexcept
def _is_plain_word(found: Readings, units: Array, size: Size) -> bool:
    return found.look_up(units, 0, size) > 0 and not found.traits(0) & (PROPER | MARKED)
