"""Building a trie from sorted keys. Only the path to the current key stays open."""

from __future__ import annotations

import cython

from morph.errors import LimitError

if not cython.compiled:
    from collections.abc import Mapping

    from morph.machine import *
    from morph.text.folded import Folded
    from morph.trie.keys import Keys
    from morph.trie.nodes import *
    from morph.vector import Interner, Vector


def build_trie(keys: Keys, values: Array, share: Flag, base: Trie | None) -> Trie:
    """The trie of sorted `keys`, where distinct key `g` has `values[g]`, which is not 0.

    `share` stores equal subtrees once. The result also has the other keys of `base`.
    """
    builder: _Builder = _Builder(share, base)
    builder.choose_codes(keys)
    builder.open(0)
    previous = keys.letters.data
    depth: Size = 0
    longest: Size = builder.words.data[DEPTH]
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
        builder.path.data[builder.path.size - 1] = values[group]
        previous = key
        depth = length
        longest = max(longest, length)
    for index in range(depth - 1, -1, -1):
        link = builder.close()
        builder.pending.push_pair(previous[index], link)
    link = builder.close()
    for _ in range(PADDING):
        builder.words.push(0)
    builder.words.data[ROOT] = link
    builder.words.data[DEPTH] = longest
    builder.words.data[NODES] += builder.nodes
    return Trie(builder.words, base.origin if base is not None else "")


def trie_of(values: Mapping[str, int]) -> Trie:
    """The trie of a small table. Of keys that fold alike, the first one's value is kept."""
    keys: Keys = Keys()
    folded: Folded = Folded()
    for key in values:
        folded.read_str(key)
        keys.add(folded.units, 0, folded.size)
    by_number = list(values.values())
    by_group: Vector = Vector([by_number[keys.first_of(group)] for group in range(keys.sort())])
    return build_trie(keys, by_group.data, True, None)


class _Builder:
    def __init__(self, share: Flag, base: Trie | None) -> None:
        self.words = Vector()
        self.registry = Interner(self.words) if share else None
        self.base = base
        self.nodes = 0
        self.pending = Vector()  # a letter and a link for each closed child of an open node
        self.path = Vector()  # for each open node: its first pending child, base link and value
        self.inherited = Vector()
        if base is None:
            self.words.zeros(HEADER)
        else:
            self.words.extend(base.words, base.size - PADDING)

    def choose_codes(self, keys: Keys) -> None:
        """Give the mask's bits to the most frequent letters, unless a base has done so."""
        tally: Vector = Vector()
        counts = tally.zeros(TABLED + 1)
        for index in range(keys.letters.size):
            counts[min(keys.letters.data[index], TABLED)] += 1
        codes = after(self.words.data, CODES)
        for letter in range(TABLED + 1):
            if self.base is None or codes[letter] >= ABSENT:
                codes[letter] = RARE if counts[letter] else ABSENT
        if self.base is None:
            ranked = sorted([(counts[each], each) for each in range(TABLED) if counts[each]])
            ranked.reverse()
            for code, chosen in enumerate(sorted([pair[1] for pair in ranked[:RARE]])):
                codes[chosen] = code

    def open(self, letter: u32) -> None:
        link: u32 = 0
        value: u32 = 0
        if self.base is not None:
            link = self.base.root
            if self.path.size:
                link = self.base.step(self.path.data[self.path.size - 2], letter)
            value = self.base.value(link)
        node = self.path.grow(3)
        node[0] = self.pending.size
        node[1] = link
        node[2] = value
        self.nodes += 1

    def close(self) -> u32:
        """Write the deepest open node and return the link to it."""
        self.path.size -= 3
        node = after(self.path.data, self.path.size)
        if node[1]:
            self._inherit(node[1], node[0])
        start = self.words.size
        if start >= (1 << 30) - (1 << 27):
            raise LimitError("the words or terms are too many for one trie")
        final: u32 = node[2] != 0
        if final:
            self.words.push(node[2])
        self._write_children(node[0])
        self.pending.size = node[0]
        if self.registry is not None:
            start = self.registry.intern(start)
        return (start + final) << 1 | final

    def _inherit(self, link: u32, first: Size) -> None:
        """Add the base node's children by the letters that have no new child."""
        assert self.base is not None
        self.inherited.size = 0
        self.base.children(link, self.inherited)
        end = self.pending.size
        for index in range(0, self.inherited.size, 2):
            own = first
            while own < end and self.pending.data[own] != self.inherited.data[index]:
                own += 2
            if own == end:
                self.pending.extend(after(self.inherited.data, index), 2)

    def _write_children(self, first: Size) -> None:
        pending = self.pending.data
        one: u32 = 1
        mask: u32 = 0
        rare: Size = 0
        for index in range(first, self.pending.size, 2):
            code = min(self.words.data[CODES + min(pending[index], TABLED)], RARE)
            mask |= one << code
            rare += code == RARE
        slots = rare if rare <= 1 else 3 * rare
        table: Size = popcount(mask)
        node = self.words.grow(1 + table + 2 * slots)
        node[0] = mask
        if rare:
            node[table] = slots
            for slot in range(2 * slots):
                node[table + 1 + slot] = 0
        for index in range(first, self.pending.size, 2):
            code = self.words.data[CODES + min(pending[index], TABLED)]
            if code < RARE:
                node[1 + popcount(mask & ((one << code) - 1))] = pending[index + 1]
            else:
                slot = home_slot(pending[index], slots)
                while node[table + 2 + 2 * slot]:
                    slot = (slot + 1) % slots
                node[table + 1 + 2 * slot] = pending[index]
                node[table + 2 + 2 * slot] = pending[index + 1]
