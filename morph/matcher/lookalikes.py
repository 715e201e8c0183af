"""The tables that evasion goes by, from dicts/lookalikes.tsv and dicts/english.txt."""

import re
import unicodedata
from functools import cache
from itertools import chain
from typing import NamedTuple

from morph.dictionary.files import data_rows
from morph.text.folded import lower
from morph.trie.builder import trie_of
from morph.trie.nodes import Trie
from morph.vector import Vector

# A reading of a stand-in is its letter plus one of these, as decoder.py expects.
_KINDS = {"look": 0, "sound": 1 << 21, "inner": 1 << 22}
_WORDS = {"english": 1, "unit": 2}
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
_SOLID = re.compile(r"(?<!\S)\S{0,40}?([^\W_])(?!\1)([^\W_])(?!\1|\2)[^\W_]")


class Lookalikes(NamedTuple):
    stand_ins: Trie  # its value is a position in `readings`
    readings: Vector  # a count, then that many readings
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
        base = lower(unicodedata.normalize("NFKD", char))
        if len(key) == len(base) == 1 and key != base and not base.isspace():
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
    """Where runs without spaces start that have three different letters in a row. Letters set
    apart are not among them, so windows whose margins count these never cut a disguise."""
    return [match.start() for match in _SOLID.finditer(text)]
