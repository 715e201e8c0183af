"""Answers for the words asked about lately. A few thousand words make up most of any text.

The caller holds a critical section from `slot` until it is done with that slot.
"""

from __future__ import annotations

import cython

if not cython.compiled:
    from typing import Any

    from morph.machine import *
    from morph.trie.nodes import Trie
    from morph.vector import Vector

SLOTS = 1 << 15
WARM_UP = 200  # calls before the table is worth its memory
PATIENCE = 2000  # how far misses may outnumber hits before most words are let past the table

LOW_BYTES = 0x00FF00FF00FF00FF
CYRILLIC = 0x0400040004000400
SPREAD = 0x9E3779B97F4A7C15

# The bits that are left of four characters, by how many of them are absent, plus 16.
PRESENT = as_longs(allocate(2 * 32))
for _absent in range(-16, 4):
    PRESENT[16 + _absent] = low64((LOW_BYTES | LOW_BYTES << 8) << 16 * max(0, _absent))


def _chunk(chars: Raw, length: Size, back: Size) -> u64:
    """The four characters that start `back` before a word's end, less Cyrillic's high byte.
    Those before its start are zeros."""
    return (four_chars(chars, length - back) ^ CYRILLIC) & PRESENT[16 + back - length]


class Memo:
    """A slot is the 16 low bytes of a Cyrillic word, then its length and its answer. The key is
    made without a loop: word lengths are too irregular for the CPU to predict one."""

    def __init__(self, keeps_lemmas: Flag) -> None:
        self.keeps_lemmas = keeps_lemmas
        self.store = Vector()
        self.lemmas: list[Any] = []
        self.credit = WARM_UP

    def _open(self) -> None:
        self.table = as_longs(self.store.zeros(6 * SLOTS))
        self.lemmas = [None] * SLOTS if self.keeps_lemmas else []
        self.credit = PATIENCE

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
        slot: Size = low64((first + low64(third * SPREAD)) * SPREAD) >> 49
        table = self.table
        if (
            (table[3 * slot] ^ first)
            | (table[3 * slot + 1] ^ third)
            | (table[3 * slot + 2] >> 2 ^ length)
        ):
            table[3 * slot] = first
            table[3 * slot + 1] = third
            table[3 * slot + 2] = length << 2
            if self.keeps_lemmas:
                self.lemmas[slot] = None
            # Out of credit, one word in eight is tried. A hit earns enough to try all again.
            self.credit = self.credit - 1 if self.credit > 0 else -7
        else:
            self.credit = min(self.credit + 8, PATIENCE)
        return slot

    def _slot_again(self, word: object) -> Size:
        """`slot` for an answer that comes later, when another word may have had it. No hit."""
        credit, self.credit = self.credit, 1
        slot = self.slot(word) if self.store.size else -1
        self.credit = credit
        return slot

    def keep(self, word: object, lemma: str) -> None:
        slot = self._slot_again(word)
        if slot >= 0:
            self.lemmas[slot] = lemma

    def knows(self, word: object, words: Trie) -> Size:
        """1 if the trie has the word and 0 if not, or -1 if that takes more than a plain walk."""
        slot = self.slot(word)
        answer: Size = self.table[3 * slot + 2] & 3 if slot >= 0 else 0
        if answer:
            return answer - 1
        answer = min(words.find_plain(word), 1)
        if slot >= 0:
            self.table[3 * slot + 2] |= answer + 1
        return answer

    def note_known(self, word: object, known: Flag) -> None:
        slot = self._slot_again(word)
        if slot >= 0:
            self.table[3 * slot + 2] |= 1 + known
