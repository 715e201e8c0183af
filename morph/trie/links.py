"""Making an Aho-Corasick automaton of a trie: unsharing it, and adding failure and output links."""

from __future__ import annotations

import cython

from morph.errors import LimitError, damaged

if not cython.compiled:
    from morph.machine import *
    from morph.trie.automaton import *
    from morph.trie.nodes import *
    from morph.vector import Interner, Vector


def build_automaton(source: Trie, dense: int, weights: Vector | None = None) -> Automaton:
    """The automaton of a trie's keys. Its first `dense` states get a link for every letter.

    `weights[value]` is what a key adds to the totals, or 0 past its end. Without it,
    every key adds 1, and values
    are dropped, so that keys of one length can share their records.
    """
    linker: _Linker = _Linker(source, dense, weights)
    linker.link_all()
    return Automaton(Trie(linker.words, source.origin), linker.outputs)


class _Linker:
    """The growing array is its own breadth-first queue. A node enters it as a copy of the
    source's node, and when its turn comes, each of its links is replaced by one to a new copy."""

    def __init__(self, source: Trie, dense: Size, weights: Vector | None) -> None:
        self.source = source
        self.weights = weights
        self.dense_left = dense
        self.nodes_left = source.words[NODES]
        self.depth = 0
        self.outputs = Vector([0] * RECORD)
        self.records = Interner(self.outputs) if weights is None else None
        self.words = Vector()
        # A state without children is just its two links, and many have the same two.
        self.leaves = Interner(self.words, 1 << 16) if weights is None else None
        self.words.extend(source.words, HEADER)
        self.words.data[DENSE] = 0
        root = self._copy(source.root & ~1, 0)
        self.words.data[ROOT] = root
        self.words.extend(after(source.words, source.size - PADDING), PADDING)
        self.states = Trie(self.words, source.origin)
        self.words.size -= PADDING

    def link_all(self) -> None:
        position = HEADER
        while position < self.words.size:
            level_end = self.words.size
            self.depth += 1
            if self.depth > self.source.depth + 1:
                raise damaged(self.source.origin, "a trie is deeper than its header says")
            while position < level_end:
                position = self._link_children(position + 2)
            check_signals()
        for _ in range(PADDING):
            self.words.push(0)

    def _link_children(self, position: Size) -> Size:
        """Give a node its own children, and return where it ends."""
        state: u32 = position << 1
        mask = self.words.data[position]
        bits: u32 = mask & 0x7FFFFFFF
        while bits:
            position += 1
            letter = self.source.alphabet.data[popcount((bits - 1) & ~bits)]
            child = self._child(state, letter, self.words.data[position])
            self.words.data[position] = child
            bits &= bits - 1
        if mask >> 31:
            position += 1
            for _ in range(self.words.data[position]):
                position += 2
                prefetch(
                    self.source.words, self.words.data[min(position + 16, self.words.size - 1)] >> 1
                )
                if self.words.data[position]:
                    child = self._child(
                        state, self.words.data[position - 1], self.words.data[position]
                    )
                    self.words.data[position] = child
        return position + 1

    def _child(self, parent: u32, letter: u32, source: u32) -> u32:
        failure = self.states.root
        if parent != failure:
            # The array may have moved. The nodes on this chain are shallower, so they are done.
            self.states.words = self.words.reserve(self.words.size + PADDING)
            self.states.codes = after(self.words.data, CODES)
            self.states.size = self.words.size
            self.states.limit = 2 * self.words.size
            failure = transition(self.states, self.words.data[(parent >> 1) - 2], letter)
        return self._copy(source, failure) if 0 < source < self.source.limit else failure

    def _copy(self, source: u32, failure: u32) -> u32:
        self.nodes_left -= 1
        if self.nodes_left < 0:
            raise damaged(self.source.origin, "a trie has more nodes than its header says")
        start = self.words.size
        if start >= (1 << 30) - (1 << 27):
            raise LimitError("the words or terms are too many for one automaton")
        inherited: u32 = self.words.data[(failure >> 1) - 1] if failure & 1 else 0
        output = self._output(self.source.value(source), inherited)
        self.words.push_pair(failure, output)
        original = after(self.source.words, source >> 1)
        table = self.source.rare_table(source)
        one: u32 = 1
        escape: u32 = one << 31 if table else 0
        mask: u32 = original[0] & 0x7FFFFFFF
        if self.dense_left > 0:
            self.dense_left -= 1
            node = self.words.grow(1 + RARE)
            node[0] = 0x7FFFFFFF | escape
            taken: Size = 0
            for code in range(RARE):
                taken += mask >> code & 1
                node[1 + code] = original[taken] if mask >> code & 1 else 0
            self.words.data[DENSE] = 2 * self.words.size
        else:
            self.words.push(mask | escape)
            self.words.extend(after(original, 1), popcount(mask))
            if self.leaves is not None and not mask | escape:
                start = self.leaves.intern(start)
        if table:
            self.words.extend(after(self.source.words, table), 1 + 2 * self.source.words[table])
        return (start + 2) << 1 | (output != 0)

    def _output(self, value: u32, inherited: u32) -> Size:
        if not value:
            return inherited
        total = self.outputs.data[RECORD * inherited + TOTAL]
        start = self.outputs.size
        record = self.outputs.grow(RECORD)
        record[LENGTH] = self.depth
        record[NEXT] = inherited
        if self.weights is None:
            assert self.records is not None
            record[VALUE] = 1
            record[TOTAL] = total + 1
            return self.records.intern(start) // RECORD
        record[VALUE] = value
        record[TOTAL] = total + (self.weights.data[value] if value < self.weights.size else 0)
        return start // RECORD
