"""Making an Aho-Corasick automaton of a trie: unsharing it, and adding failure and output links."""

from __future__ import annotations

from typing import final

from morph.errors import LimitError, damaged
from morph.native.markers import cfunc, native
from morph.native.primitives import (
    Size,
    after,
    bit64,
    check_signals,
    low32,
    popcount,
    prefetch,
    u32,
)
from morph.native.vector import Interner, Vector
from morph.trie.automaton import Automaton, Links, Output, links_of, transition
from morph.trie.layout import (
    CODED_BITS,
    LARGEST,
    PADDING,
    RARE,
    Edge,
    Header,
    RareTable,
    first_node,
    has_value,
    link_to,
    lowest_code,
    position_of,
)
from morph.trie.nodes import Trie


def build_automaton(source: Trie, dense: int, weights: Vector | None = None) -> Automaton:
    """The automaton of a trie's keys. Its first `dense` states get a link for every letter.

    `weights[value]` is what a key adds to the totals, or 0 past its end. Without it, every key
    adds 1, and values are dropped, so that keys of one length can share their records.
    """
    linker: _Linker = _Linker(source, dense, weights)
    linker.link_all()
    return Automaton(Trie(linker.data, source.origin), linker.outputs)


@final
@native
class _Linker:
    """The growing array is its own breadth-first queue. A node enters it as a copy of the
    source's node, and when its turn comes, each of its links is replaced by one to a new copy."""

    source: Trie
    states: Trie
    data: Vector
    outputs: Vector
    weights: Vector | None
    leaves: Interner | None  # a state without children is just its Links, and many are alike
    distinct_outputs: Interner | None
    dense_left: Size
    nodes_left: Size
    depth: Size

    def __init__(self, source: Trie, dense: Size, weights: Vector | None) -> None:
        self.source = source
        self.weights = weights
        self.dense_left = dense
        self.nodes_left = source.header().nodes
        self.depth = 0
        self.outputs = Vector([0] * Output.WIDTH)
        self.distinct_outputs = Interner(self.outputs) if weights is None else None
        self.data = Vector()
        self.leaves = Interner(self.data, 1 << 16) if weights is None else None
        self.data.extend(source.data, first_node(source.header().is_small))
        Header.at(self.data.data, 0).dense = 0
        root = self._copy(link_to(position_of(source.root), False), 0)
        Header.at(self.data.data, 0).root = root
        self.data.extend(after(source.data, source.size - PADDING), PADDING)
        self.states = Trie(self.data, source.origin)
        self.data.size -= PADDING

    @cfunc
    def link_all(self) -> None:
        position = first_node(self.source.header().is_small)
        while position < self.data.size:
            level_end = self.data.size
            self.depth += 1
            if self.depth > self.source.depth + 1:
                raise damaged(self.source.origin, "a trie is deeper than its header says")
            while position < level_end:
                position = self._link_children(position + Links.WIDTH)
            check_signals()
        for _ in range(PADDING):
            self.data.push(0)

    @cfunc
    def _link_children(self, position: Size) -> Size:
        """Give a node its own children, and return where it ends. Each child may move the array."""
        state = link_to(position, False)
        mask = self.data.data[position]
        bits: u32 = mask & CODED_BITS
        position += 1
        while bits:
            letter = self.source.alphabet.data[lowest_code(bits)]
            child = self._child(state, letter, self.data.data[position])
            self.data.data[position] = child
            position += 1
            bits &= bits - 1
        if mask >> RARE:
            slots = RareTable.at(self.data.data, position).slots
            position += RareTable.WIDTH
            for _ in range(slots):
                ahead = min(position + 8 * Edge.WIDTH, self.data.size - Edge.WIDTH)
                prefetch(self.source.data, position_of(Edge.at(self.data.data, ahead).link))
                edge = Edge.at(self.data.data, position)
                if edge.link:
                    child = self._child(state, edge.letter, edge.link)
                    Edge.at(self.data.data, position).link = child
                position += Edge.WIDTH
        return position

    @cfunc
    def _child(self, parent: u32, letter: u32, source: u32) -> u32:
        failure = self.states.root
        if parent != failure:
            # The nodes on this chain are shallower, so they are done.
            self.states.attach(self.data.reserve(self.data.size + PADDING), self.data.size)
            failure = transition(self.states, links_of(self.data.data, parent).failure, letter)
        return self._copy(source, failure) if 0 < source < self.source.limit else failure

    @cfunc
    def _copy(self, source: u32, failure: u32) -> u32:
        self.nodes_left -= 1
        if self.nodes_left < 0:
            raise damaged(self.source.origin, "a trie has more nodes than its header says")
        start = self.data.size
        if start >= LARGEST:
            raise LimitError("the words or terms are too many for one automaton")
        inherited: u32 = links_of(self.data.data, failure).output if has_value(failure) else 0
        output = self._output(self.source.value(source), inherited)
        self.data.push_pair(failure, output)
        original = after(self.source.data, position_of(source))
        table = self.source.rare_table(source)
        rare_bit: u32 = bit64(RARE) if table.slots else 0
        mask: u32 = original[0] & CODED_BITS
        if self.dense_left > 0:
            self.dense_left -= 1
            self.data.push(CODED_BITS | rare_bit)
            children = self.data.grow(RARE)
            taken: Size = 0
            for code in range(RARE):
                taken += mask >> code & 1
                children[code] = original[taken] if mask >> code & 1 else 0
            Header.at(self.data.data, 0).dense = link_to(self.data.size, False)
        else:
            self.data.push(mask | rare_bit)
            self.data.extend(after(original, 1), popcount(mask))
            if self.leaves is not None and not mask | rare_bit:
                start = self.leaves.intern(start)
        if rare_bit:
            self.data.push(table.slots)
            self.data.extend(table.edges, Edge.WIDTH * table.slots)
        return link_to(start + Links.WIDTH, output != 0)

    @cfunc
    def _output(self, value: u32, inherited: u32) -> Size:
        if not value:
            return inherited
        total = Output.nth(self.outputs.data, inherited).total
        start = self.outputs.size
        output = Output.at(self.outputs.grow(Output.WIDTH), 0)
        output.length = self.depth
        output.shorter = inherited
        if self.weights is None:
            assert self.distinct_outputs is not None
            output.value = 1
            output.total = total + 1
            return self.distinct_outputs.intern(start) // Output.WIDTH
        output.value = value
        output.total = low32(total + (self.weights.data[value] if value < self.weights.size else 0))
        return start // Output.WIDTH
