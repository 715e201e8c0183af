"""Unknown words that are known ones with Latin look-alikes among their letters."""

from __future__ import annotations

from morph.lexicon.readings import FROM_GUESS, Readings
from morph.native.markers import noexcept
from morph.native.primitives import Array, Size, on_stack, u32
from morph.text.letters import CAPITAL, LETTER, RUSSIAN, WORD, is_latin

_LONGEST = 40  # letters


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
    for index in range(size if size <= _LONGEST else 0):
        latin += is_latin(units[index])
        flags |= units[index]
    if not (latin and flags & RUSSIAN):
        return False
    twin = on_stack(_LONGEST)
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
