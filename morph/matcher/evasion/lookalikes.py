"""The tables that evasion goes by, from dicts/lookalikes.tsv and dicts/english.txt."""

import re
import unicodedata
from functools import cache
from itertools import chain, filterfalse
from typing import NamedTuple

from morph.matcher.evasion.decoder import INNER, SOUND
from morph.matcher.evasion.ordinary_text import ENGLISH, UNIT
from morph.native.vector import Vector
from morph.storage.bundled import data_rows
from morph.text.canonical import attaches
from morph.text.folded import lower
from morph.trie.builder import trie_of
from morph.trie.nodes import Trie

_KINDS = {"look": 0, "sound": SOUND, "inner": INNER}
_WORDS = {"english": ENGLISH, "unit": UNIT}
_STYLED = (
    range(0xAA, 0x530),
    range(0x1D00, 0x2000),
    range(0x2070, 0x2150),
    range(0x2460, 0x24EB),
    range(0xFF01, 0xFF5F),
    range(0x1D400, 0x1D800),
    range(0x1F130, 0x1F14A),
)
_BOXED_ALPHABETS = (0x1F150, 0x1F170, 0x1F1E6)  # A to Z, without a decomposition
_SOLID = re.compile(
    r"(?<![^\n\r])[^\S\n\r]{0,40}\S"  # a line's start
    r"|(?<!\S)\S{0,40}?(?:([а-я])(?!\1)[а-я]|([^\W_])(?!\2)([^\W_])(?!\2|\3)[^\W_])",
    re.IGNORECASE,
)


class Lookalikes(NamedTuple):
    stand_ins: Trie  # its value is a position in `readings`
    readings: Vector  # of StandIn
    words: Trie


def stand_ins() -> dict[str, list[int]]:
    readings: dict[str, list[int]] = {}
    for kind, letter, written in data_rows("lookalikes.tsv"):
        for each in written.split() if kind in _KINDS else ():
            readings.setdefault(each, []).append(ord(letter) | _KINDS[kind])
    return readings


def _styled_letters() -> dict[str, str]:
    bases = {chr(first + at): chr(ord("a") + at) for first in _BOXED_ALPHABETS for at in range(26)}
    for char in map(chr, chain(*_STYLED)):
        key = lower(char)
        base = lower("".join(filterfalse(attaches, unicodedata.normalize("NFKD", char))))
        if len(key) == len(base) == 1 and key not in f"{base}йё" and not base.isspace():
            bases[key] = base
    return bases


@cache
def lookalikes() -> Lookalikes:
    readings = stand_ins()
    plain = dict(readings)
    for char, base in _styled_letters().items():
        own = [ord(base)] if base.isalnum() else []
        readings[char] = list(dict.fromkeys(plain.get(char, []) + own + plain.get(base, [])))
    pool = [0]
    positions = {}
    for written, letters in readings.items():
        if letters:
            positions[written] = len(pool)
            pool += [len(letters), *letters]
    words = {word: _WORDS["english"] for (word,) in data_rows("english.txt")}
    for kind, _, written in data_rows("lookalikes.tsv"):
        words |= dict.fromkeys(written.split(), _WORDS[kind]) if kind in _WORDS else {}
    return Lookalikes(trie_of(positions), Vector(pool), trie_of(words))


def solid_starts(text: str) -> list[int]:
    """Where lines start, and runs without spaces that have two different Russian letters in a row
    or three of any kind. No disguise, however stretched, has more of these than its word has
    letters, so windows whose margins count them never cut one."""
    return [match.start() for match in _SOLID.finditer(text)]
