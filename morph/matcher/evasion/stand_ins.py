"""The letters that a character, or a run of them, may stand for."""

from __future__ import annotations

from typing import final

from morph.native.markers import Record, inline, native, noexcept
from morph.native.primitives import Array, Size, u32
from morph.native.vector import Vector
from morph.text.letters import LETTER, RUSSIAN
from morph.trie.nodes import Trie

# More flags of a stand-in's reading.
INNER = 1 << 27  # it counts only between two letters
FAINT = 1 << 28
FAINT_IF_SMALL = 1 << 29


class StandIn(Record):
    count: u32
    readings: Array  # each is a letter with flags


@final
@native
class StandIns:
    trie: Trie  # its values are positions of a StandIn in `readings`
    readings: Vector

    def __init__(self, trie: Trie, readings: Vector) -> None:
        self.trie = trie
        self.readings = readings

    @inline
    @noexcept
    def at(self, value: u32) -> StandIn:
        return StandIn.at(self.readings.data, value)

    @noexcept
    def may_open_latin_key(self, trie: Trie, units: Array, start: Size) -> bool:
        """Whether a Russian letter here, and one after it if any, may stand for a key's first."""
        first = self.at(self.trie.find(units, start, start + 1))
        for index in range(first.count):
            link = trie.step(trie.root, first.readings[index] & LETTER)
            if link and (not units[start + 1] & RUSSIAN or units[start + 1] == units[start]):
                return True
            second = self.at(self.trie.find(units, start + 1, start + 2) if link else 0)
            for other in range(second.count):
                if trie.step(link, second.readings[other] & LETTER):
                    return True
        return False

    @noexcept
    def stands_for_letter(self, units: Array, position: Size) -> u32:
        """The tricks by which what starts here may be a letter even at a word's edge."""
        link = self.trie.root
        tricks: u32 = 0
        while link and units[position]:
            link = self.trie.step(link, units[position] & LETTER)
            position += 1
            stand_in = self.at(self.trie.value(link))
            for index in range(stand_in.count):
                tricks |= 0 if stand_in.readings[index] & INNER else stand_in.readings[index]
        return tricks & ~LETTER
