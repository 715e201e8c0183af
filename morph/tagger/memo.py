"""Answers for the words asked about lately. A few thousand words make up most of any text.

The caller holds a critical section from `slot` until it is done with that slot.
"""

from __future__ import annotations

from typing import Any, final

from morph.native.markers import Record, cfunc, native
from morph.native.primitives import (
    Longs,
    Raw,
    Size,
    allocate,
    as_longs,
    chars_of,
    four_chars,
    low64,
    u32,
    u64,
    wide_length,
)
from morph.native.vector import Vector
from morph.trie.nodes import Trie

SLOT_BITS = 15
SLOTS = 1 << SLOT_BITS
WARM_UP = 200  # calls before the table is worth its memory
PATIENCE = 2000  # how far misses may outnumber hits before most words are let past the table

LOW_BYTES = 0x00FF00FF00FF00FF
CYRILLIC = 0x0400040004000400
SPREAD = 0x9E3779B97F4A7C15


@cfunc
def _present_bits() -> Longs:
    """The bits that are left of four characters, by how many of them are absent, plus 16."""
    bits = as_longs(allocate(2 * 32))
    for absent in range(-16, 4):
        bits[16 + absent] = low64((LOW_BYTES | LOW_BYTES << 8) << 16 * max(0, absent))
    return bits


PRESENT: Longs = _present_bits()


@cfunc
def _chunk(chars: Raw, length: Size, back: Size) -> u64:
    """The four characters that start `back` before a word's end, less Cyrillic's high byte.
    Those before its start are zeros."""
    return (four_chars(chars, length - back) ^ CYRILLIC) & PRESENT[16 + back - length]


class _Slot(Record):
    """A Cyrillic word as the low bytes of its letters, and whether the dictionary has it."""

    near_end: u64
    further: u64
    length: u32
    answer: u32  # 0 if it is not known yet, else 1 more than `knows` gives


@final
@native
class Memo:
    """A word's key is made without a loop: lengths are too irregular for the CPU to predict one."""

    store: Vector
    table: _Slot
    objects: list[Any]  # for each slot, what the caller has kept there, or None
    keeps_objects: bool
    credit: Size

    def __init__(self, keeps_objects: bool) -> None:
        self.keeps_objects = keeps_objects
        self.store = Vector()
        self.objects = []
        self.credit = WARM_UP

    @cfunc
    def _open(self) -> None:
        self.table = _Slot.at(self.store.zeros(_Slot.WIDTH * SLOTS), 0)
        self.objects = [None] * SLOTS if self.keeps_objects else []
        self.credit = PATIENCE

    @cfunc
    def slot(self, word: object) -> Size:
        """The word's slot, emptied if it was another's. -1 if the word is to have none."""
        if not self.store.size:
            self.credit -= 1
            if self.credit < 0:
                self._open()
            return -1
        if self.credit < 0:
            self.credit += 1
            return -1
        length = wide_length(word)
        if not 0 < length <= 16:
            return -1
        chars = chars_of(word)
        first = _chunk(chars, length, 4)
        second = _chunk(chars, length, 8)
        third = _chunk(chars, length, 12)
        fourth = _chunk(chars, length, 16)
        if (first | second | third | fourth) & ~LOW_BYTES:
            return -1
        first |= second << 8
        third |= fourth << 8
        slot: Size = low64((first + low64(third * SPREAD)) * SPREAD) >> 64 - SLOT_BITS
        table = self.table
        if (
            (table[slot].near_end ^ first)
            | (table[slot].further ^ third)
            | (table[slot].length ^ length)
        ):
            table[slot].near_end = first
            table[slot].further = third
            table[slot].length = length
            table[slot].answer = 0
            if self.keeps_objects:
                self.objects[slot] = None
            # Out of credit, one word in eight is tried. A hit earns enough to try all again.
            self.credit = self.credit - 1 if self.credit > 0 else -7
        else:
            self.credit = min(self.credit + 8, PATIENCE)
        return slot

    @cfunc
    def _slot_again(self, word: object) -> Size:
        """`slot` for an answer that comes later, when another word may have had it. No hit."""
        credit, self.credit = self.credit, 1
        slot = self.slot(word) if self.store.size else -1
        self.credit = credit
        return slot

    @cfunc
    def keep(self, word: object, answer: object) -> None:
        slot = self._slot_again(word)
        if slot >= 0:
            self.objects[slot] = answer

    @cfunc
    def knows(self, word: object, words: Trie) -> Size:
        """1 if the trie has the word and 0 if not, or -1 if that takes more than a plain walk."""
        slot = self.slot(word)
        answer: Size = self.table[slot].answer if slot >= 0 else 0
        if answer:
            return answer - 1
        answer = min(words.find_plain(word), 1)
        if slot >= 0:
            self.table[slot].answer = answer + 1
        return answer

    @cfunc
    def note_known(self, word: object, known: bool) -> None:
        slot = self._slot_again(word)
        if slot >= 0:
            self.table[slot].answer = 1 + known
