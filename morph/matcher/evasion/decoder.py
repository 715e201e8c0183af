"""Reading disguised text as the keys of a trie, in every way at once.

A bounded set of states moves along the text, so the time is linear however ambiguous it is.
"""

from __future__ import annotations

from typing import final

from morph.native.markers import Record, inline, native, noexcept, nogil
from morph.native.primitives import Array, Size, u32
from morph.native.vector import Vector
from morph.text.letters import BREAK, COMPOSED, JOINER, LETTER, WORD
from morph.trie.nodes import Trie

# Tricks. The first two also mark the readings of a stand-in.
SOUND = 1 << 21
INNER = 1 << 22
SYMBOL = 1 << 23  # a symbol such as @ stood for a letter
SET_APART = 1 << 24
STARRED = 1 << 25
UNFINISHED = 1 << 26  # the last thing read can't end a word

MOST_STATES = 48
MOST_RESULTS = 16
LONGEST_GAP = 5
SKIP_COST, LOOK_COST, REPEAT_COST, STAR_COST = 1, 2, 3, 4


class State(Record):
    """One way to read the text so far. A result is a state that has reached a key."""

    link: u32
    last: u32  # the letter that was read last, or 0
    cost: u32
    trail: u32  # the number of the Letter that was read last
    end: u32  # the next unit to read
    tricks: u32
    gap: u32  # how many units it has skipped since that letter


class Letter(Record):
    letter: u32
    position: u32  # of its first unit
    previous: u32  # the number of the one before it; 0 is none


class StandIn(Record):
    count: u32
    readings: Array  # each is a letter, perhaps with SOUND or INNER


@final
@native
class Decoder:
    stand_ins: Trie  # its values are positions of a StandIn in `readings`
    readings: Vector
    states: Vector
    moved: Vector  # the states after the current unit
    results: Vector
    trails: Vector  # a Letter for each that any state has read
    letters: Vector  # after `spell`: those of one result
    hidden: Vector  # the letters that a star may stand for
    furthest: Size
    steps: Size  # how many states have been moved, in all

    def __init__(self, stand_ins: Trie, readings: Vector) -> None:
        self.stand_ins = stand_ins
        self.readings = readings
        self.states = Vector([0] * (State.WIDTH * MOST_STATES))
        self.moved = Vector([0] * (State.WIDTH * MOST_STATES))
        self.results = Vector()
        self.trails = Vector()
        self.letters = Vector()
        self.hidden = Vector()
        self.furthest = self.steps = 0

    @nogil
    def run(self, trie: Trie, units: Array, start: Size, stop: Size, any_end: bool) -> Size:
        """Find the cheapest key for each place up to `stop` where one ends, and count them.

        Unless `any_end`, a key may not end inside a run of letters.
        """
        self.results.size = 0
        self.trails.zeros(Letter.WIDTH)
        state = State.at(self.states.zeros(State.WIDTH), 0)
        state.link = trie.root
        state.end = position = start
        while self.states.size and position < stop and units[position]:
            self.steps += self.states.size // State.WIDTH
            self.moved.size = 0
            for index in range(self.states.size // State.WIDTH):
                state = State.nth(self.states.data, index)
                if state.end == position:
                    self._expand(trie, units, state)
                elif (
                    self.moved.size < State.WIDTH * MOST_STATES
                ):  # it has read several units as one
                    State.at(self.moved.grow(State.WIDTH), 0)[0] = state[0]
            self.states.size = 0
            self.states.extend(self.moved.data, self.moved.size)
            position += 1
            if any_end or not units[position - 1] & units[position] & WORD:
                self._accept(trie, position)
        self.furthest = position
        return self.results.size // State.WIDTH

    @inline
    @noexcept
    def stand_in(self, value: u32) -> StandIn:
        return StandIn.at(self.readings.data, value)

    @nogil
    def _expand(self, trie: Trie, units: Array, state: State) -> None:
        position: Size = state.end
        unit = units[position]
        if unit & WORD:
            self._read_as(trie, state, unit & LETTER, position + 1, 0, 0)
            if unit & (COMPOSED | LETTER) == COMPOSED | ord("й"):  # or an и under random marks
                self._read_as(trie, state, ord("и"), position + 1, LOOK_COST, 0)
        elif (
            state.last and not (unit & BREAK or state.tricks & STARRED) and state.gap < LONGEST_GAP
        ):
            is_stand_in: bool = self.stand_ins.find(units, position, position + 1) != 0
            cost: u32 = 3 * SKIP_COST if is_stand_in else SKIP_COST  # х@м is хам rather than хм
            taken = self._offer(
                state, state.link, state.last, position + 1, cost, SET_APART | UNFINISHED
            )
            if taken >= 0:
                State.nth(self.moved.data, taken).gap = state.gap + 1
        if unit & JOINER and state.last:  # из-зa is из-за
            self._read_as(trie, state, unit & LETTER, position + 1, 0, UNFINISHED)
        self._read_stand_ins(trie, units, state)
        if unit & LETTER == ord("*") and state.last and not state.tricks & (STARRED | SET_APART):
            trie.next_letters(state.link, self.hidden)
            for index in range(self.hidden.size):  # a star hides one letter: х*й
                letter: u32 = self.hidden.data[index]
                self._read_as(trie, state, letter, position + 1, STAR_COST, STARRED | UNFINISHED)

    @nogil
    def _read_stand_ins(self, trie: Trie, units: Array, state: State) -> None:
        link = self.stand_ins.root
        end: Size = state.end
        while link and units[end]:
            link = self.stand_ins.step(link, units[end] & LETTER)
            end += 1
            stand_in = self.stand_in(self.stand_ins.value(link))
            for index in range(stand_in.count):
                tricks: u32 = stand_in.readings[index] & (SOUND | INNER)
                if tricks & INNER:
                    tricks = UNFINISHED
                elif not units[state.end] & WORD:
                    tricks |= SYMBOL
                if state.last or tricks != UNFINISHED:
                    cost: u32 = LOOK_COST + (tricks & SOUND != 0)
                    self._read_as(trie, state, stand_in.readings[index] & LETTER, end, cost, tricks)

    @nogil
    def _read_as(
        self, trie: Trie, state: State, letter: u32, end: Size, cost: u32, tricks: u32
    ) -> None:
        if letter == state.last and not tricks & STARRED:
            self._offer(state, state.link, letter, end, cost + REPEAT_COST, tricks)
        child = trie.step(state.link, letter)
        taken = self._offer(state, child, letter, end, cost, tricks) if child else -1
        if taken >= 0:
            State.nth(self.moved.data, taken).trail = self.trails.size // Letter.WIDTH
            read = Letter.at(self.trails.grow(Letter.WIDTH), 0)
            read.letter = letter
            read.position = state.end
            read.previous = state.trail

    @noexcept
    def _offer(
        self, state: State, link: u32, letter: u32, end: Size, cost: u32, tricks: u32
    ) -> Size:
        """Add a successor of `state` and return its number, or -1 if an equal one is as cheap."""
        tricks |= state.tricks & ~UNFINISHED
        cost = min(cost + state.cost, 1 << 30)
        moved = State.at(self.moved.data, 0)
        count = self.moved.size // State.WIDTH
        index: Size = 0
        while index < count and not (
            moved[index].link == link
            and moved[index].last == letter
            and moved[index].end == end
            and not (moved[index].tricks ^ tricks) & UNFINISHED
        ):
            index += 1
        if index == MOST_STATES or (index < count and moved[index].cost <= cost):
            return -1
        self.moved.size = max(count, index + 1) * State.WIDTH
        taken = State.nth(self.moved.data, index)
        taken.link = link
        taken.last = letter
        taken.cost = cost
        taken.trail = state.trail
        taken.end = end
        taken.tricks = tricks
        taken.gap = 0
        return index

    @nogil
    def _accept(self, trie: Trie, position: Size) -> None:
        best: Size = -1
        states = State.at(self.states.data, 0)
        for index in range(self.states.size // State.WIDTH):
            if (
                states[index].end == position
                and not states[index].tricks & UNFINISHED
                and trie.value(states[index].link)
                and (best < 0 or states[index].cost < states[best].cost)
            ):
                best = index
        if best >= 0:
            # Of a long stretch, only the far end matters.
            self.results.size = min(self.results.size, (MOST_RESULTS - 1) * State.WIDTH)
            State.at(self.results.grow(State.WIDTH), 0)[0] = states[best]

    @inline
    @noexcept
    def result(self, index: Size) -> State:
        return State.nth(self.results.data, index)

    @inline
    @noexcept
    def letter(self, index: Size) -> Letter:
        """After `spell`."""
        return Letter.nth(self.letters.data, index)

    @nogil
    def spell(self, result: State) -> Size:
        """Set `letters` to those of a result, and return their number."""
        trails = Letter.at(self.trails.data, 0)
        count: Size = 0
        trail = result.trail
        while trail:
            count += 1
            trail = trails[trail].previous
        letters = Letter.at(self.letters.resize(Letter.WIDTH * count), 0)
        trail = result.trail
        for index in range(count - 1, -1, -1):
            letters[index] = trails[trail]
            trail = trails[trail].previous
        return count
