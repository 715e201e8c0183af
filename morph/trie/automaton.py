"""Running an Aho-Corasick automaton.

Its states are the nodes of an unshared trie, in breadth-first order. The two words before a
node are its failure link and its output: the number of a record about the longest key that
ends there. A link's low bit says whether there is one.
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
        length = count // LANES if count > 4 * LANES * (depth + 1) else 0
        lanes[0] = self.states.root
        if length:
            for lane in range(1, LANES):  # its outputs are overwritten by the lane before
                lanes[lane] = self.states.root
                at = origin + stride * (lane * length - depth)
                self._advance(after(lanes, lane), 1, letters, bits, outputs, at, stride, depth)
            self._advance(lanes, LANES, letters, bits, outputs, origin, stride, length)
            lanes[0] = lanes[LANES - 1]
        done = LANES * length
        self._advance(
            lanes, 1, letters, bits, outputs, origin + stride * done, stride, count - done
        )
        words = self.states.words
        limit: u32 = min(self.output_count, 1 << 30)
        for index in range(count):  # each is still the state that the letter led to
            state = outputs[index]
            output = words[((state >> 1) - 1) * (state & 1)]
            outputs[index] = output * (output < limit)

    def _advance(
        self,
        lanes: Array,
        lane_count: Size,
        letters: Array,
        bits: u32,
        reached: Array,
        origin: Size,
        stride: Size,
        length: Size,
    ) -> None:
        """Move each lane over its `length` letters, and note every state in `reached`."""
        words = self.states.words
        codes = self.states.codes
        root = self.states.root
        span = self.states.limit - root
        dense = self.dense
        for index in range(length):
            at = origin + stride * index
            for lane in range(lane_count):
                state: u32 = lanes[lane]
                letter = letters[at] & bits
                code = codes[min(letter, 0x500)]
                if (code == 31) | ((state >= dense) & (code < 31)):
                    state = transition(self.states, state, letter)
                    prefetch(words, state >> 1)
                else:  # arithmetic, not a branch: ABSENT is each space, and can't be predicted
                    beyond: u32 = low32(words[(state >> 1) + 1 + (code & 31)] - root)
                    state = root + beyond * ((code < 31) & (beyond < span))
                lanes[lane] = reached[at] = state
                at += stride * length

    def record(self, output: u32) -> Array:
        return after(self.outputs, RECORD * output)

    def shorter(self, output: u32) -> u32:
        """The next output along the chain, or 0. A chain always leads backwards."""
        following = self.outputs[RECORD * output + NEXT]
        return following if following < output else 0
