"""Reading disguised text as the keys of a trie, in every way at once.

A bounded set of states moves along the text, so the time is linear however ambiguous it is.
"""

from __future__ import annotations

import cython

if not cython.compiled:
    from morph.machine import *
    from morph.text.letters import *
    from morph.trie.nodes import Trie
    from morph.vector import Vector

# Tricks. The first two also mark the readings of a stand-in.
SOUND = 1 << 21
INNER = 1 << 22
SYMBOL = 1 << 23  # a symbol such as @ stood for a letter
SET_APART = 1 << 24
STARRED = 1 << 25
UNFINISHED = 1 << 26  # the last thing read can't end a word. The low bits count the gap so far

# The words of a state. A result is a state that has reached a key, so AT is its END.
LINK, LAST, COST, TRAIL, AT, TRICKS, STATE = range(7)
END = AT
RESULT = STATE

MOST_STATES = 48
LONGEST_GAP = 5
SKIP_COST, LOOK_COST, REPEAT_COST = 1, 2, 3


class Decoder:
    def __init__(self, stand_ins: Trie, readings: Vector) -> None:
        self.stand_ins = stand_ins
        self.readings = readings
        self.states = Vector([0] * (STATE * MOST_STATES))
        self.moved = Vector([0] * (STATE * MOST_STATES))
        self.trails = Vector()  # for each letter read: the one before it, the letter, its position
        self.results = Vector()
        self.letters = Vector()
        self.children = Vector()
        self.furthest = 0
        self.steps = 0  # how many states have been moved, in all

    def run(self, trie: Trie, units: Array, start: Size, stop: Size, any_end: Flag) -> Size:
        """Find the cheapest key for each place up to `stop` where one ends, and count them.

        Unless `any_end`, a key may not end inside a run of letters.
        """
        self.results.size = 0
        self.trails.zeros(3)
        state = self.states.zeros(STATE)
        state[LINK] = trie.root
        state[AT] = position = start
        while self.states.size and position < stop and units[position]:
            self.steps += self.states.size // STATE
            self.moved.size = 0
            for index in range(self.states.size // STATE):
                state = after(self.states.data, index * STATE)
                if state[AT] == position:
                    self._expand(trie, units, state)
                elif self.moved.size < STATE * MOST_STATES:  # it has read several units as one
                    self.moved.extend(state, STATE)
            self.states.size = 0
            self.states.extend(self.moved.data, self.moved.size)
            position += 1
            if any_end or not units[position - 1] & units[position] & WORD:
                self._accept(trie, position)
        self.furthest = position
        return self.results.size // RESULT

    def _expand(self, trie: Trie, units: Array, state: Array) -> None:
        position: Size = state[AT]
        unit = units[position]
        if unit & WORD:
            self._read_as(trie, state, unit & LETTER, position + 1, 0, 0)
            if unit & (COMPOSED | LETTER) == COMPOSED | ord("й"):  # or an и under random marks
                self._read_as(trie, state, ord("и"), position + 1, LOOK_COST, 0)
        elif state[LAST] and not unit & BREAK and state[TRICKS] & (STARRED | 15) < LONGEST_GAP:
            tricks = SET_APART | UNFINISHED | (state[TRICKS] & 15) + 1
            # х@м is хам rather than хм.
            cost: u32 = (
                3 * SKIP_COST if self.stand_ins.find(units, position, position + 1) else SKIP_COST
            )
            self._offer(state, state[LINK], state[LAST], position + 1, cost, tricks)
        if unit & JOINER and state[LAST]:  # из-зa is из-за
            self._read_as(trie, state, unit & LETTER, position + 1, 0, UNFINISHED)
        link = self.stand_ins.root
        end = position
        while link and units[end]:
            link = self.stand_ins.step(link, units[end] & LETTER)
            end += 1
            readings = after(self.readings.data, self.stand_ins.value(link))
            for index in range(1, readings[0] + 1):
                tricks = readings[index] & (SOUND | INNER)
                if tricks & INNER:
                    tricks = UNFINISHED
                elif not unit & WORD:
                    tricks |= SYMBOL
                if state[LAST] or tricks != UNFINISHED:
                    cost = LOOK_COST + (tricks & SOUND != 0)
                    self._read_as(trie, state, readings[index] & LETTER, end, cost, tricks)
        if unit & LETTER == ord("*") and state[LAST] and not state[TRICKS] & (STARRED | SET_APART):
            self.children.size = 0
            trie.children(state[LINK], self.children)
            for index in range(0, self.children.size, 2):  # a star hides one letter: х*й
                letter = self.children.data[index]
                self._read_as(trie, state, letter, position + 1, 4, STARRED | UNFINISHED)

    def _read_as(
        self, trie: Trie, state: Array, letter: u32, end: Size, cost: u32, tricks: u32
    ) -> None:
        if letter == state[LAST] and not tricks & STARRED:
            self._offer(state, state[LINK], letter, end, cost + REPEAT_COST, tricks)
        child = trie.step(state[LINK], letter)
        if child:
            taken = self._offer(state, child, letter, end, cost, tricks)
            if taken[LAST]:
                taken[TRAIL] = self.trails.size
                self.trails.push_pair(state[TRAIL], letter)
                self.trails.push(state[AT])

    def _offer(
        self, state: Array, link: u32, letter: u32, end: Size, cost: u32, tricks: u32
    ) -> Array:
        """Add a successor of `state` unless an equal one is as cheap. If so, return zeros."""
        tricks |= state[TRICKS] & ~(UNFINISHED | 15)
        cost = min(cost + state[COST], 1 << 30)
        index: Size = 0
        while index < self.moved.size:
            other = after(self.moved.data, index)
            if (
                other[LINK] == link
                and other[LAST] == letter
                and other[AT] == end
                and not (other[TRICKS] ^ tricks) & UNFINISHED
            ):
                break
            index += STATE
        taken = after(self.moved.data, index)
        if index == STATE * MOST_STATES or (index < self.moved.size and taken[COST] <= cost):
            return self.trails.data
        self.moved.size = max(self.moved.size, index + STATE)
        taken[LINK] = link
        taken[LAST] = letter
        taken[COST] = cost
        taken[TRAIL] = state[TRAIL]
        taken[AT] = end
        taken[TRICKS] = tricks
        return taken

    def _accept(self, trie: Trie, position: Size) -> None:
        best: Size = -1
        states = self.states.data
        for index in range(self.states.size // STATE):
            state = after(states, index * STATE)
            if (
                state[AT] == position
                and not state[TRICKS] & UNFINISHED
                and trie.value(state[LINK])
                and (best < 0 or state[COST] < states[best * STATE + COST])
            ):
                best = index
        if best >= 0:
            if self.results.size >= 16 * RESULT:  # a long stretch: only its far end matters
                self.results.size = 15 * RESULT
            self.results.extend(after(states, best * STATE), STATE)

    def result(self, index: Size) -> Array:
        return after(self.results.data, index * RESULT)

    def spell(self, result: Array) -> Size:
        """Set `letters` to a result's letters, each with its position. Returns their number."""
        count: Size = 0
        trail = result[TRAIL]
        while trail:
            count += 1
            trail = self.trails.data[trail]
        letters = self.letters.resize(2 * count)
        trail = result[TRAIL]
        for index in range(count - 1, -1, -1):
            letters[2 * index] = self.trails.data[trail + 1]
            letters[2 * index + 1] = self.trails.data[trail + 2]
            trail = self.trails.data[trail]
        return count
