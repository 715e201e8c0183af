"""Walks that visit many keys: all that have a prefix, and all that are near a word."""

from __future__ import annotations

from typing import final

from morph.errors import damaged
from morph.native.markers import Record, cfunc, native, noexcept, nogil
from morph.native.primitives import Array, Size, after, string_of, u32
from morph.native.vector import Vector
from morph.text.folded import Folded
from morph.text.letters import LETTER
from morph.trie.layout import Edge
from morph.trie.nodes import Trie


class _Visit(Record):
    """A node that is yet to be visited."""

    depth: u32
    letter: u32  # the last of its key
    link: u32


@nogil
def _plan(stack: Vector, depth: Size, letter: u32, link: u32) -> None:
    visit = _Visit.at(stack.grow(_Visit.WIDTH), 0)
    visit.depth = depth
    visit.letter = letter
    visit.link = link


@noexcept
def _take(stack: Vector) -> _Visit:
    stack.size -= _Visit.WIDTH
    return _Visit.at(stack.data, stack.size)


@final
@native
class Cursor:
    """A depth-first walk below a prefix. `key` spells the node at `link`."""

    trie: Trie
    key: Vector
    stack: Vector  # of _Visit
    edges: Vector
    nodes_left: Size
    link: u32

    def __init__(self, trie: Trie, prefix: str = "") -> None:
        self.trie = trie
        self.key = Vector()
        self.edges = Vector()
        self.stack = Vector()
        self.nodes_left = trie.header().nodes
        self.link = 0
        folded: Folded = Folded()
        folded.read_str(prefix)
        link = trie.walk(trie.root, folded.units, 0, folded.size)
        if link:
            for index in range(folded.size):
                self.key.push(folded.units[index] & LETTER)
            _plan(
                self.stack, folded.size, self.key.data[folded.size - 1] if folded.size else 0, link
            )

    @cfunc
    def _advance(self) -> bool:
        self.edges.size = 0
        self.trie.children(self.link, self.edges)
        for index in range(self.edges.size // Edge.WIDTH - 1, -1, -1):
            edge = Edge.nth(self.edges.data, index)
            _plan(self.stack, self.key.size + 1, edge.letter, edge.link)
        if not self.stack.size:
            self.link = 0
            return False
        visit = _take(self.stack)
        self.nodes_left -= 1
        if visit.depth > self.trie.depth or self.nodes_left < 0:
            raise damaged(self.trie.origin, "a trie is larger than its header says")
        self.key.resize(visit.depth)
        if visit.depth:
            self.key.data[visit.depth - 1] = visit.letter
        self.link = visit.link
        return True

    @cfunc
    def next_value(self) -> u32:
        """Go to the next key and return its value, or 0 after the last."""
        while self._advance():
            if self.trie.value(self.link):
                return self.trie.value(self.link)
        return 0


@cfunc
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
    stack: Vector = Vector()
    edges: Vector = Vector()
    link = trie.root
    depth: Size = 0
    best: u32 = 0
    while True:
        edges.size = 0
        if depth < size + distance and best < distance:
            trie.children(link, edges)
        elif depth < size + distance and best == distance:
            # No edit is left, so only a letter of the word can follow.
            first = max(0, depth - distance - 1)
            for place in range(first, min(size, depth + distance + 1)):
                letter: u32 = units[place] & LETTER
                earlier = first
                while units[earlier] & LETTER != letter:
                    earlier += 1
                if earlier == place and trie.step(link, letter):
                    edges.push_pair(letter, trie.step(link, letter))
        for index in range(edges.size // Edge.WIDTH):
            edge = Edge.nth(edges.data, index)
            _plan(stack, depth + 1, edge.letter, edge.link)
        if not stack.size:
            return found
        visit = _take(stack)
        depth = visit.depth
        key[depth - 1] = visit.letter
        link = visit.link
        best = _fill_row(rows, key, depth, units, size, distance)
        if rows[depth * width + size] < far and trie.value(link):
            found.append((string_of(key, 0, depth), rows[depth * width + size]))


@cfunc
def _fill_row(
    rows: Array, key: Array, depth: Size, units: Array, size: Size, distance: Size
) -> u32:
    """Fill in the edits between `key[:depth]` and each prefix of the word. Returns the fewest."""
    width = size + 2
    row = after(rows, depth * width)
    above = after(rows, (depth - 1) * width)
    best: u32 = min(depth, distance + 1)
    row[0] = best
    for column in range(max(1, depth - distance), min(size, depth + distance) + 1):
        letter = units[column - 1] & LETTER
        edits = min(above[column], row[column - 1]) + 1
        edits = min(edits, above[column - 1] + (key[depth - 1] != letter))
        if (
            min(depth, column) > 1
            and key[depth - 2] == letter
            and key[depth - 1] == units[column - 2] & LETTER
        ):
            edits = min(edits, rows[(depth - 2) * width + column - 2] + 1)
        row[column] = edits
        best = min(best, edits)
    return best
