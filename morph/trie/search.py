"""Walks that visit many keys: all that have a prefix, and all that are near a word."""

from __future__ import annotations

import cython

from morph.errors import damaged

if not cython.compiled:
    from morph.machine import *
    from morph.text.folded import Folded
    from morph.text.letters import *
    from morph.trie.nodes import *
    from morph.vector import Vector


class Cursor:
    """A depth-first walk below a prefix. `key` spells the node at `link`."""

    def __init__(self, trie: Trie, prefix: Text = "") -> None:
        self.trie = trie
        self.key = Vector()
        self.pairs = Vector()
        self.stack = Vector()  # for each node to visit: its depth, its last letter, its link
        self.nodes_left = trie.words[NODES]
        self.link = 0
        folded: Folded = Folded()
        folded.read_str(prefix)
        link = trie.walk(trie.root, folded.units, 0, folded.size)
        if link:
            for index in range(folded.size):
                self.key.push(folded.units[index] & LETTER)
            self.stack.push_pair(folded.size, self.key.data[folded.size - 1] if folded.size else 0)
            self.stack.push(link)

    def _advance(self) -> Flag:
        self.pairs.size = 0
        self.trie.children(self.link, self.pairs)
        waiting = self.stack.grow(self.pairs.size // 2 * 3)
        for index in range(self.pairs.size // 2):
            waiting[3 * index] = self.key.size + 1
            waiting[3 * index + 1] = self.pairs.data[self.pairs.size - 2 * index - 2]
            waiting[3 * index + 2] = self.pairs.data[self.pairs.size - 2 * index - 1]
        if not self.stack.size:
            self.link = 0
            return False
        self.stack.size -= 3
        node = after(self.stack.data, self.stack.size)
        self.nodes_left -= 1
        if node[0] > self.trie.depth or self.nodes_left < 0:
            raise damaged(self.trie.origin, "a trie is larger than its header says")
        if node[0] > self.key.capacity:
            self.key.reserve(node[0])
        self.key.size = node[0]
        if node[0]:
            self.key.data[node[0] - 1] = node[1]
        self.link = node[2]
        return True

    def next_value(self) -> u32:
        """Go to the next key and return its value, or 0 after the last."""
        while self._advance():
            if self.trie.value(self.link):
                return self.trie.value(self.link)
        return 0


def near(trie: Trie, units: Array, size: Size, distance: Size) -> list[tuple[str, int]]:
    """The keys within `distance` edits of a word, each with its number of edits.

    An edit inserts, drops or changes a letter, or swaps two neighbours. A row of the usual
    table is filled at each node, in a band about the diagonal.
    """
    found: list[tuple[str, int]] = []
    if size > trie.depth + distance:
        return found
    far: u32 = distance + 1
    width = size + 2
    table: Vector = Vector()
    rows = table.resize(width * (size + distance + 2))
    for index in range(table.size):
        rows[index] = min(index, far) if index <= size else far
    path: Vector = Vector()
    key = path.zeros(size + distance + 1)
    waiting: Vector = Vector()  # a letter and a link for each node to visit
    depths: Vector = Vector()
    link = trie.root
    depth: Size = 0
    best: u32 = 0
    while True:
        if depth < size + distance and best < distance:
            trie.children(link, waiting)
        elif (
            depth < size + distance and best == distance
        ):  # no edit is left, so only a letter of the word can follow
            first = max(0, depth - distance - 1)
            for place in range(first, min(size, depth + distance + 1)):
                letter = units[place] & LETTER
                earlier = first
                while units[earlier] & LETTER != letter:
                    earlier += 1
                if earlier == place and trie.step(link, letter):
                    waiting.push_pair(letter, trie.step(link, letter))
        while 2 * depths.size < waiting.size:
            depths.push(depth + 1)
        if not depths.size:
            return found
        depths.size -= 1
        waiting.size -= 2
        depth = depths.data[depths.size]
        key[depth - 1] = waiting.data[waiting.size]
        link = waiting.data[waiting.size + 1]
        best = _fill_row(rows, key, depth, units, size, distance)
        if rows[depth * width + size] < far and trie.value(link):
            found.append((string_of(key, 0, depth), rows[depth * width + size]))


def _fill_row(
    rows: Array, key: Array, depth: Size, units: Array, size: Size, distance: Size
) -> u32:
    """Fill in the edits between `key[:depth]` and each prefix of the word. Returns the fewest."""
    width = size + 2
    row = after(rows, depth * width)
    above = after(rows, (depth - 1) * width)
    best: u32 = min(depth, distance + 1)
    row[0] = best
    letter_bits = LETTER
    for column in range(max(1, depth - distance), min(size, depth + distance) + 1):
        letter = units[column - 1] & letter_bits
        edits = min(above[column], row[column - 1]) + 1
        edits = min(edits, above[column - 1] + (key[depth - 1] != letter))
        if (
            min(depth, column) > 1
            and key[depth - 2] == letter
            and key[depth - 1] == units[column - 2] & letter_bits
        ):
            edits = min(edits, rows[(depth - 2) * width + column - 2] + 1)
        row[column] = edits
        best = min(best, edits)
    return best
