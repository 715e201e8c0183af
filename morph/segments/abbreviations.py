"""Which sense of an abbreviation its neighbours call for. The senses are in abbreviations.tsv."""

from __future__ import annotations

from functools import cache
from typing import Any, final

from morph.lexicon.readings import lemma_digest
from morph.native.markers import Record, native, noexcept
from morph.native.primitives import Array, Size, mix, u32
from morph.native.vector import Vector
from morph.storage.bundled import data_rows
from morph.text.letters import LETTER

# Settings, as bits: several may hold at once.
AFTER_NUMBER = 1
BEFORE_NUMBER = 2
BEFORE_NAME = 4
BEFORE_NAME_OF = 8
BEFORE_LATIN = 16
BEFORE_ANY = 32
AFTER_WORD = 64
BEFORE_WORD = 128
USUAL = 256
BEFORE_COUNT = 512
BEFORE_PERSON = 1024
_SLOTS = 1 << 10


class Sense(Record):
    spelling: u32  # a hash of the letters before the point; 0 in an empty slot
    lemma: u32
    neighbour: u32  # a hash of the word that the setting names
    setting: u32


@noexcept
def spelling_of(units: Array, start: Size, end: Size) -> u32:
    digest: u32 = 0
    for index in range(start, end):
        digest = mix(digest, units[index] & LETTER)
    return digest


def listed_senses() -> list[tuple[str, str, str, str]]:
    """The abbreviation, lemma, tag and setting of each sense."""
    return [
        (pair.partition(".")[0], pair.partition(".")[2], tag, setting)
        for tag, setting, pairs in data_rows("abbreviations.tsv")
        for pair in pairs.split()
    ]


@final
@native
class Senses:
    """A hash table, in which the senses of one abbreviation are met in the order of the file."""

    store: Vector
    table: Sense

    def __init__(self) -> None:
        settings = {"after-number": AFTER_NUMBER, "before-number": BEFORE_NUMBER, "usual": USUAL}
        settings |= {"before-name": BEFORE_NAME, "before-name-of": BEFORE_NAME_OF}
        settings |= {"before-latin": BEFORE_LATIN, "before-any": BEFORE_ANY}
        settings |= {"before-person": BEFORE_PERSON}
        settings |= {"after": AFTER_WORD, "before": BEFORE_WORD, "before-count": BEFORE_COUNT}
        self.store = Vector()
        self.table = Sense.at(self.store.zeros(2 * _SLOTS * Sense.WIDTH), 0)
        for short, lemma, _, written in listed_senses():
            setting, _, neighbour = written.partition(" ")
            slot: Size = lemma_digest(short) & (_SLOTS - 1)
            while self.table[slot].spelling:
                slot += 1
            self.table[slot].spelling = lemma_digest(short)
            self.table[slot].lemma = lemma_digest(lemma)
            self.table[slot].neighbour = lemma_digest(neighbour)
            self.table[slot].setting = settings[setting]

    @noexcept
    def has(self, spelling: u32) -> bool:
        slot: Size = spelling & (_SLOTS - 1)
        while self.table[slot].spelling and self.table[slot].spelling != spelling:
            slot += 1
        return self.table[slot].spelling != 0

    @noexcept
    def find(self, spelling: u32, settings: u32, before: u32, following: u32) -> Size:
        """The slot of the first sense in one of these settings, or -1. With BEFORE_COUNT,
        `following` is the word after the number."""
        slot: Size = spelling & (_SLOTS - 1)
        while self.table[slot].spelling:
            setting = self.table[slot].setting
            if self.table[slot].spelling == spelling and setting & settings:
                if setting & (AFTER_WORD | BEFORE_WORD | BEFORE_COUNT) == 0:
                    return slot
                if self.table[slot].neighbour == (before if setting == AFTER_WORD else following):
                    return slot
            slot += 1
        return -1


@cache
def bundled_senses() -> Any:
    return Senses()
