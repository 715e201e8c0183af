"""Running an Aho-Corasick automaton.

Its states are the nodes of an unshared trie, in breadth-first order, each preceded by its Links.
A state's value is its output: the number of a record about the longest key that ends there.
"""

from __future__ import annotations

from typing import Any, final

from morph.errors import damaged
from morph.native.markers import Record, Visible, cfunc, inline, native, noexcept, nogil
from morph.native.primitives import Array, Size, after, array_of, low32, on_stack, prefetch, u32
from morph.native.vector import Vector
from morph.text.letters import LETTER
from morph.trie.layout import ABSENT, RARE, TABLED, has_value, position_of
from morph.trie.nodes import Trie, empty_trie

_LANES = 8


class Links(Record):
    failure: u32
    output: u32


class Output(Record):
    """Number 0 is all zeros, and stands for none."""

    length: u32  # of the key
    value: u32
    shorter: u32  # the output of the longest key that is a suffix of this one
    total: u32  # the weights of the keys along that chain, summed


@inline
@noexcept
def links_of(data: Array, state: u32) -> Links:
    # In range, as the header precedes the root.
    return Links.at(data, position_of(state) - Links.WIDTH)


@noexcept
def transition(states: Trie, state: u32, letter: u32) -> u32:
    while True:
        child = states.step(state, letter)
        if child >= states.root:
            return child
        if state <= states.root:
            return states.root
        failure = links_of(states.data, state).failure
        state = failure if states.root <= failure < state else states.root  # always backwards


@final
@native
class Automaton:
    states: Visible[Trie]
    owner: Any
    outputs: Array  # of Output
    output_count: Size
    dense: u32

    def __init__(self, states: Trie, outputs: memoryview | Vector) -> None:
        self.states = states
        self.owner = outputs
        self.dense = min(states.header().dense, states.limit)
        if isinstance(outputs, Vector):
            vector: Vector = outputs
            self.outputs = vector.data
            self.output_count = vector.size // Output.WIDTH
        else:
            self.outputs = array_of(outputs)
            self.output_count = outputs.nbytes // (4 * Output.WIDTH)
        if self.output_count == 0:
            raise damaged(states.origin, "an automaton has no output records")

    def sections(self, name: str) -> dict[str, memoryview]:
        outputs = self.owner.view() if isinstance(self.owner, Vector) else self.owner
        return {f"{name}.states": self.states.section(), f"{name}.outputs": outputs}

    @nogil
    def run(self, letters: Array, bits: u32, count: Size, backward: bool, found: Vector) -> None:
        """Set `found[i]` to the output after reading letter `i`, which is `letters[i] & bits`.

        A long input is cut into lanes that advance in turn, so that their cache misses overlap.
        A lane starts early, by the length of the longest key, to be in the right state in time.
        """
        outputs = found.resize(count)
        lanes = on_stack(_LANES)
        stride: Size = -1 if backward else 1
        origin: Size = count - 1 if backward else 0
        depth = self.states.depth
        length = count // _LANES if count > 4 * _LANES * (depth + 1) else 0
        lanes[0] = self.states.root
        if length:
            for lane in range(1, _LANES):  # its outputs are overwritten by the lane before
                lanes[lane] = self.states.root
                at = origin + stride * (lane * length - depth)
                self._advance(after(lanes, lane), 1, letters, bits, outputs, at, stride, depth)
            self._advance(lanes, _LANES, letters, bits, outputs, origin, stride, length)
            lanes[0] = lanes[_LANES - 1]
        done = _LANES * length
        rest = origin + stride * done
        self._advance(lanes, 1, letters, bits, outputs, rest, stride, count - done)
        for index in range(count):  # each is still the state that the letter led to
            outputs[index] = self.output_of(outputs[index])

    @inline
    @noexcept
    def output_of(self, state: u32) -> u32:
        output = self.states.data[(position_of(state) - 1) * has_value(state)]
        return output * (output < self.output_count)

    @noexcept
    def run_back_to(self, state: u32, units: Array, end: Size, place: Size) -> u32:
        """The state after `units[place:end]`, read backwards from `state`. No key spans a letter
        that none has, or is longer than the deepest, so what lies beyond those is passed over."""
        start = place
        while start < min(end, place + self.states.depth):
            if self.states.codes[min(units[start] & LETTER, TABLED)] == ABSENT:
                break
            start += 1
        state = state if start == end else self.states.root
        for index in range(start - 1, place - 1, -1):
            state = transition(self.states, state, units[index] & LETTER)
        return state

    @noexcept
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
        data = self.states.data
        codes = self.states.codes
        root = self.states.root
        span = self.states.limit - root
        dense = self.dense
        for index in range(length):
            at = origin + stride * index
            for lane in range(lane_count):
                state: u32 = lanes[lane]
                letter = letters[at] & bits
                code = codes[min(letter, TABLED)]
                if (code == RARE) | ((state >= dense) & (code < RARE)):
                    state = transition(self.states, state, letter)
                    prefetch(data, position_of(state))
                else:  # arithmetic, not a branch: ABSENT is each space, and can't be predicted
                    beyond: u32 = low32(data[position_of(state) + 1 + (code & RARE)] - root)
                    state = root + beyond * ((code < RARE) & (beyond < span))
                lanes[lane] = reached[at] = state
                at += stride * length

    @inline
    @noexcept
    def output(self, number: u32) -> Output:
        return Output.nth(self.outputs, number)

    @inline
    @noexcept
    def shorter(self, number: u32) -> u32:
        """The next output along the chain, or 0. A chain always leads backwards."""
        following = self.output(number).shorter
        return following if following < number else 0

    @noexcept
    def is_key(self, letter: u32) -> bool:
        """Whether one letter alone is a key."""
        return has_value(self.states.step(self.states.root, letter)) != 0


@cfunc
def empty_automaton() -> Automaton:
    return Automaton(empty_trie(), Vector([0] * Output.WIDTH))
