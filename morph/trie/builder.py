"""Building a trie from sorted keys. Only the path to the current key stays open."""

from __future__ import annotations

from collections.abc import Mapping
from typing import final

from morph.errors import LimitError
from morph.native.markers import Record, cfunc, native, noexcept
from morph.native.primitives import (
    Array,
    Size,
    bit64,
    check_signals,
    popcount,
    prefetch,
    u32,
)
from morph.native.vector import Interner, Vector
from morph.text.folded import Folded
from morph.trie.keys import Keys
from morph.trie.layout import (
    ABSENT,
    LARGEST,
    PADDING,
    RARE,
    STANDARD_CODES,
    TABLED,
    Edge,
    Header,
    RareTable,
    codes_of,
    first_node,
    home_slot,
    link_to,
)
from morph.trie.nodes import Trie

_FEW_LETTERS = 1 << 14


@cfunc
def build_trie(keys: Keys, values: Array, share: bool, base: Trie | None) -> Trie:
    """The trie of sorted `keys`, where distinct key `g` has `values[g]`, which is not 0.

    `share` stores equal subtrees once. The result also has the other keys of `base`.
    """
    builder: _Builder = _Builder(share, base, False)
    builder.choose_codes(keys)
    return _build(builder, keys, values)


@cfunc
def build_lean_trie(keys: Keys, values: Array, share: bool) -> Trie:
    """The same, but a few Russian keys are spared a table of codes, which would outweigh them."""
    uncoded: Size = 0
    for index in range(min(keys.letters.size, _FEW_LETTERS)):
        letter = keys.letters.data[index]
        uncoded += letter < TABLED and STANDARD_CODES[letter] == RARE
    if keys.letters.size >= _FEW_LETTERS or 4 * uncoded > keys.letters.size:
        return build_trie(keys, values, share, None)
    return _build(_Builder(share, None, True), keys, values)


@cfunc
def _build(builder: _Builder, keys: Keys, values: Array) -> Trie:
    builder.open(0)
    previous = keys.letters.data
    depth: Size = 0
    longest: Size = builder.header().depth
    for group in range(keys.groups.size - 1):
        if group & 0xFFFF == 0:
            check_signals()
        if group + 10 < keys.groups.size:  # sorted order is random order in memory
            prefetch(keys.ends.data, keys.first_of(group + 8))
            prefetch(keys.key(keys.first_of(group + 4)), 0)
        key = keys.key(keys.first_of(group))
        length = keys.length(keys.first_of(group))
        common: Size = 0
        while common < depth and key[common] == previous[common]:
            common += 1
        for index in range(depth - 1, common - 1, -1):
            link = builder.close()
            builder.pending.push_pair(previous[index], link)
        for index in range(common, length):
            builder.open(key[index])
        builder.deepest().value = values[group]
        previous = key
        depth = length
        longest = max(longest, length)
    for index in range(depth - 1, -1, -1):
        link = builder.close()
        builder.pending.push_pair(previous[index], link)
    link = builder.close()
    for _ in range(PADDING):
        builder.data.push(0)
    builder.header().root = link
    builder.header().depth = longest
    builder.header().nodes += builder.nodes
    return Trie(builder.data, builder.base.origin if builder.base is not None else "")


def trie_of(values: Mapping[str, int], are_folded: bool = False) -> Trie:
    """The trie of a small table. Of keys that fold alike, the first one's value is kept."""
    keys: Keys = Keys()
    folded: Folded = Folded()
    for key in values:
        if are_folded:  # folding a rare character for the first time is slow
            folded.clear(len(key))
            for char in key:
                folded.keep(ord(char))
        else:
            folded.read_str(key)
        keys.add(folded.units, 0, folded.size)
    by_number = list(values.values())
    by_group: Vector = Vector([by_number[keys.first_of(group)] for group in range(keys.sort())])
    return build_trie(keys, by_group.data, True, None)


class _OpenNode(Record):
    first_child: u32  # where its edges start in `pending`
    base_link: u32  # the same node of the base, or 0
    value: u32


@final
@native
class _Builder:
    data: Vector
    pending: Vector  # an Edge for each closed child of an open node
    path: Vector  # of _OpenNode
    inherited: Vector  # of Edge
    registry: Interner | None
    base: Trie | None
    nodes: Size

    def __init__(self, share: bool, base: Trie | None, is_small: bool) -> None:
        self.data = Vector()
        self.registry = Interner(self.data) if share else None
        self.base = base
        self.nodes = 0
        self.pending = Vector()
        self.path = Vector()
        self.inherited = Vector()
        if base is None:
            self.data.zeros(first_node(is_small))
            self.header().is_small = is_small
        else:
            self.data.extend(base.data, base.size - PADDING)

    @noexcept
    def header(self) -> Header:
        return Header.at(self.data.data, 0)

    @noexcept
    def deepest(self) -> _OpenNode:
        return _OpenNode.at(self.path.data, self.path.size - _OpenNode.WIDTH)

    @cfunc
    def choose_codes(self, keys: Keys) -> None:
        """Give the mask's bits to the most frequent letters, unless a base has done so."""
        tally: Vector = Vector()
        counts = tally.zeros(TABLED + 1)
        for index in range(keys.letters.size):
            counts[min(keys.letters.data[index], TABLED)] += 1
        codes = self.header().codes
        for letter in range(TABLED + 1):
            if self.base is None or codes[letter] >= ABSENT:
                codes[letter] = RARE if counts[letter] else ABSENT
        if self.base is None:
            ranked = sorted([(counts[each], each) for each in range(TABLED) if counts[each]])
            ranked.reverse()
            for code, chosen in enumerate(sorted([each for _, each in ranked[:RARE]])):
                codes[chosen] = code

    @cfunc
    def open(self, letter: u32) -> None:
        link: u32 = 0
        value: u32 = 0
        if self.base is not None:
            link = self.base.root
            if self.path.size:
                link = self.base.step(self.deepest().base_link, letter)
            value = self.base.value(link)
        node = _OpenNode.at(self.path.grow(_OpenNode.WIDTH), 0)
        node.first_child = self.pending.size
        node.base_link = link
        node.value = value
        self.nodes += 1

    @cfunc
    def close(self) -> u32:
        """Write the deepest open node and return the link to it."""
        node = self.deepest()
        self.path.size -= _OpenNode.WIDTH
        if node.base_link:
            self._inherit(node.base_link, node.first_child)
        start = self.data.size
        if start >= LARGEST:
            raise LimitError("the words or terms are too many for one trie")
        if node.value:
            self.data.push(node.value)
        count = (self.pending.size - node.first_child) // Edge.WIDTH
        self._write_children(Edge.at(self.pending.data, node.first_child), count)
        self.pending.size = node.first_child
        if self.registry is not None:
            start = self.registry.intern(start)
        return link_to(start + (node.value != 0), node.value != 0)

    @cfunc
    def _inherit(self, link: u32, first: Size) -> None:
        """Add the base node's children by the letters that have no new child."""
        assert self.base is not None
        self.inherited.size = 0
        self.base.children(link, self.inherited)
        end = self.pending.size
        for index in range(self.inherited.size // Edge.WIDTH):
            edge = Edge.nth(self.inherited.data, index)
            own: Size = first
            while own < end and Edge.at(self.pending.data, own).letter != edge.letter:
                own += Edge.WIDTH
            if own == end:
                self.pending.push_pair(edge.letter, edge.link)

    @noexcept
    def _code(self, letter: u32) -> u32:
        return min(codes_of(self.header())[min(letter, TABLED)], RARE)

    @cfunc
    def _write_children(self, edges: Edge, count: Size) -> None:
        mask: u32 = 0
        rare: Size = 0
        for index in range(count):
            mask |= bit64(self._code(edges[index].letter))
            rare += self._code(edges[index].letter) == RARE
        slots = rare if rare <= 1 else 3 * rare
        node = self.data.grow(1 + popcount(mask) + Edge.WIDTH * slots)
        node[0] = mask
        table = RareTable.at(node, popcount(mask))
        if rare:
            table.slots = slots
            for place in range(Edge.WIDTH * slots):
                table.edges[place] = 0
        for index in range(count):
            code = self._code(edges[index].letter)
            if code < RARE:
                node[1 + popcount(mask & (bit64(code) - 1))] = edges[index].link
            else:
                slot = home_slot(edges[index].letter, slots)
                while Edge.nth(table.edges, slot).link:
                    slot = (slot + 1) % slots
                Edge.at(table.edges, 0)[slot] = edges[index]
