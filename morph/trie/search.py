"""A walk that visits all the keys that have a prefix."""

from __future__ import annotations

from typing import final

from morph.errors import damaged
from morph.native.markers import Record, cfunc, native, noexcept, nogil
from morph.native.primitives import Size, u32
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
