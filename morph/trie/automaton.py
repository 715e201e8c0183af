"""Running an Aho-Corasick automaton.

Its states are the nodes of an unshared trie, in breadth-first order. The two words before a
node are its failure link and its output: the number of a record about the longest key that
ends there.
"""

from __future__ import annotations

import cython

from morph.errors import damaged

if not cython.compiled:
    from morph.machine import *
    from morph.text.letters import *
    from morph.trie.nodes import *
    from morph.vector import Vector

# The words of an output record. Record 0 is all zeros, and stands for none.
LENGTH = 0
VALUE = 1
NEXT = 2  # the record of the longest key that is a suffix of this one
TOTAL = 3  # the weights of the keys along that chain, summed
RECORD = 4

LANES = 8


def transition(states: Trie, state: u32, letter: u32) -> u32:
    while True:
        child = states.step(state, letter)
        if child >= states.root:
            return child
        if state <= states.root:
            return states.root
        # In range, as the header precedes the root. A failure link always leads backwards.
        failure = states.words[(state >> 1) - 2]
        state = failure if states.root <= failure < state else states.root


class Automaton:
    def __init__(self, states: Trie, outputs: memoryview | Vector) -> None:
        self.states = states
        self.owner = outputs
        self.dense = min(states.words[DENSE], states.limit)
        if isinstance(outputs, Vector):
            vector: Vector = outputs
            self.outputs = vector.data
            self.output_count = vector.size // RECORD
        else:
            self.outputs = array_of(outputs)
            self.output_count = outputs.nbytes // (4 * RECORD)
        if self.output_count == 0:
            raise damaged(states.origin, "an automaton has no output records")

    def sections(self, name: str) -> dict[str, memoryview]:
        outputs = self.owner.view() if isinstance(self.owner, Vector) else self.owner
        return {f"{name}.states": self.states.section(), f"{name}.outputs": outputs}

    def advance(self, state: u32, letter: u32) -> u32:
        return transition(self.states, state, letter)

    def _next(self, state: u32, letter: u32) -> u32:
        code = self.states.codes[min(letter, 0x500)]
        if code == 31 or (state >= self.dense and code < 31):
            return transition(self.states, state, letter)
        child = self.states.words[(state >> 1) + 1 + (code & 31)]
        usable: Flag = (code < 31) & (child < self.states.limit) & (child > self.states.root)
        return child if usable else self.states.root

    def _output(self, state: u32) -> u32:
        output = self.states.words[(state >> 1) - 1]
        return output if output < self.output_count else 0

    def run(self, letters: Array, bits: u32, count: Size, backward: Flag, found: Vector) -> None:
        """Set `found[i]` to the output after reading letter `i`, which is `letters[i] & bits`.

        A long input is cut into lanes that advance in turn, so that their cache misses overlap.
        A lane starts early, by the length of the longest key, to be in the right state in time.
        """
        outputs = found.resize(count + LANES)
        lanes = after(outputs, count)
        found.size = count
        stride: Size = -1 if backward else 1
        origin: Size = count - 1 if backward else 0
        depth = self.states.depth
        state = self.states.root
        done: Size = 0
        if count > 4 * LANES * (depth + 1):
            length = count // LANES
            lanes[0] = state
            for lane in range(1, LANES):
                state = self.states.root
                for index in range(lane * length - depth, lane * length):
                    state = self._next(state, letters[origin + stride * index] & bits)
                lanes[lane] = state
            for lane in range(LANES):
                at = origin + stride * lane * length
                lanes[lane] = self._next(lanes[lane], letters[at] & bits)
            for index in range(1, length):
                at = origin + stride * index
                for lane in range(LANES):
                    state = lanes[lane]
                    outputs[at - stride] = self._output(state)
                    state = self._next(state, letters[at] & bits)
                    prefetch(self.states.words, state >> 1)
                    lanes[lane] = state
                    at += stride * length
            for lane in range(LANES):
                outputs[origin + stride * (lane * length + length - 1)] = self._output(lanes[lane])
            done = LANES * length
        for index in range(done, count):
            at = origin + stride * index
            state = self._next(state, letters[at] & bits)
            outputs[at] = self._output(state)

    def record(self, output: u32) -> Array:
        return after(self.outputs, RECORD * output)

    def shorter(self, output: u32) -> u32:
        """The next output along the chain, or 0. A chain always leads backwards."""
        following = self.outputs[RECORD * output + NEXT]
        return following if following < output else 0
