"""Reading disguised text as the keys of a trie, in every way at once.

A bounded set of states moves along the text, so the time is linear however ambiguous it is.
"""

from __future__ import annotations

from typing import Annotated, final

from morph.matcher.evasion.costs import (
    BLANK,
    FAINT_LIKENESS,
    HIDDEN,
    LAYOUT,
    LOOK,
    MARKED_LETTER,
    SET_APART,
    SOUND,
    STRETCHED,
    SYMBOL,
    UNEVEN_GAP,
    USE,
    cost_of_kinds,
)
from morph.matcher.evasion.stand_ins import FAINT, FAINT_IF_SMALL, INNER, StandIns
from morph.native.markers import Record, inline, native, noexcept, nogil
from morph.native.primitives import Array, Size, mix, u32
from morph.native.vector import Vector
from morph.text.letters import (
    BREAK,
    CAPITAL,
    COMPOSED,
    DIGIT,
    JOINER,
    LETTER,
    POINT,
    RUSSIAN,
    SPACE,
    VARIANT,
    WORD,
    is_latin,
)
from morph.trie.nodes import Trie

# More flags of a state.
AS_WRITTEN = 1 << 27  # it has read a letter as itself
READ_SYMBOL = 1 << 28  # a mark such as @ stood for a letter
UNFINISHED = 1 << 29  # the last thing read can't end a word
_SCRIPTS = LOOK | SOUND | LAYOUT

# What a run reads: a key from edge to edge of words, a key that may end anywhere, or a whole word
# with a key in it.
WHOLE_KEY, KEY_INSIDE, ROUND_RUSSIAN, ROUND_LATIN = range(4)
GOALS = 4
_BEFORE_KEY, _AFTER_KEY = 0, 1  # as links, both lead to a node without children

MOST_STATES = 64
MOST_RESULTS = 24
LONGEST_GAP = 5
_MOST_HIDDEN = 4  # letters
_DIGEST = (1 << 12) - 1


class State(Record):
    """One way to read the text so far. A result is a state that has reached a key."""

    link: u32
    last: u32  # the letter that was read last, or 0
    cost: u32
    trail: u32  # the number of the Letter that was read last
    end: u32  # the next unit to read
    tricks: u32
    free: u32  # how many letters it has read round the key
    gap: Annotated[u32, 4]  # how many units it has skipped since that letter
    gap_has_mark: Annotated[u32, 1]
    gap_digest: Annotated[u32, 12]  # of those units
    first_gap: Annotated[u32, 12]  # the digest of that one, or 0
    hidden: Annotated[u32, 3]


class Letter(Record):
    letter: u32
    position: u32  # of its first unit
    previous: u32  # the number of the one before it; 0 is none


@final
@native
class Decoder:
    stand_ins: StandIns
    units: Array
    goal: u32
    most_apart: Size  # letters round a key that may be set apart
    states: Vector
    moved: Vector  # the states after the current unit
    results: Vector
    trails: Vector  # a Letter for each that any state has read
    letters: Vector  # after `spell`: those of one result
    candidates: Vector  # the letters that a blank may stand for
    furthest: Size
    steps: Size  # how many states have been moved, in all

    def __init__(self, stand_ins: StandIns) -> None:
        self.stand_ins = stand_ins
        self.states = Vector()
        self.moved = Vector()
        self.moved.reserve(State.WIDTH * MOST_STATES)
        self.results = Vector()
        self.trails = Vector()
        self.letters = Vector()
        self.candidates = Vector()
        self.goal = WHOLE_KEY
        self.furthest = self.steps = self.most_apart = 0

    @nogil
    def run(self, trie: Trie, units: Array, start: Size, stop: Size, goal: u32) -> Size:
        """Find the cheapest readings for each place up to `stop` where one ends; count them."""
        self.units = units
        self.goal = goal
        self.results.size = 0
        self.trails.zeros(Letter.WIDTH)
        state = State.at(self.states.zeros(State.WIDTH), 0)
        state.link = trie.root if goal <= KEY_INSIDE else _BEFORE_KEY
        state.end = position = start
        while self.states.size and position < stop and units[position]:
            self.steps += self.states.size // State.WIDTH
            self.moved.size = 0
            for index in range(self.states.size // State.WIDTH):
                state = State.nth(self.states.data, index)
                if state.end == position:
                    self._expand(trie, state)
                elif self.moved.size < State.WIDTH * MOST_STATES:  # it read several units as one
                    State.at(self.moved.grow(State.WIDTH), 0)[0] = state[0]
            self.states.size = 0
            self.states.extend(self.moved.data, self.moved.size)
            position += 1
            if goal == KEY_INSIDE or is_edge(units, position):
                self._accept(trie, position)
        self.furthest = position
        return self.results.size // State.WIDTH

    @nogil
    def _expand(self, trie: Trie, state: State) -> None:
        position: Size = state.end
        unit = self.units[position]
        if not state.tricks & LAYOUT:
            if unit & WORD:
                self._read_as_written(trie, state)
            elif state.last:
                self._skip(state, self._is_free(trie, state))
            if unit & JOINER and state.last:  # из-зa is из-за
                self._step(state, trie.step(state.link, unit & LETTER), position + 1, 0, UNFINISHED)
        link = self.stand_ins.trie.root
        while link and self.units[position]:
            link = self.stand_ins.trie.step(link, self.units[position] & LETTER)
            position += 1
            stand_in = self.stand_ins.at(self.stand_ins.trie.value(link))
            for index in range(stand_in.count):
                self._read_stand_in(trie, state, stand_in.readings[index], position)

    @nogil
    def _read_as_written(self, trie: Trie, state: State) -> None:
        end: Size = state.end + 1
        unit = self.units[state.end]
        if unit & COMPOSED and unit & VARIANT:  # an е under random marks...
            self._read_as(trie, state, ord("е"), end, USE, LOOK)
            return
        if unit & (COMPOSED | LETTER) == COMPOSED | ord("й"):  # ...or an и
            self._read_as(trie, state, ord("и"), end, USE, LOOK)
        self._read_as(trie, state, unit & LETTER, end, 0, AS_WRITTEN)

    @nogil
    def _skip(self, state: State, is_free: bool) -> None:
        position: Size = state.end
        unit = self.units[position]
        if unit & BREAK or state.gap == LONGEST_GAP:
            return
        if is_free and not state.gap and not self._may_leave_piece(state):
            return
        if state.tricks & HIDDEN:
            if not (unit ^ self.units[position - 1]) & LETTER:  # more stars than letters
                self._offer(state, state.link, state.last, position + 1, 0, UNFINISHED)
            return
        cost: u32 = 0 if state.gap else USE
        if self.stand_ins.stands_for_letter(self.units, position) & LOOK:
            if state.gap:
                return
            cost += SYMBOL  # х@м is хам rather than хм
        is_new_mark: bool = not unit & SPACE and unit != self.units[position - 1]
        if is_new_mark and state.gap_has_mark:
            cost += UNEVEN_GAP
        tricks: u32 = SET_APART | UNFINISHED
        taken = self._offer(state, state.link, state.last, position + 1, cost, tricks)
        if taken >= 0:
            moved = State.nth(self.moved.data, taken)
            moved.gap = state.gap + 1
            moved.gap_has_mark = state.gap_has_mark | is_new_mark
            moved.gap_digest = (mix(state.gap_digest, unit & LETTER) | 1) & _DIGEST

    @noexcept
    def _may_leave_piece(self, state: State) -> bool:
        """Round a key any letters will do, so only single ones are joined, or a hyphen's."""
        units = self.units
        following: Size = state.end
        while (
            units[following] and not units[following] & WORD and following < state.end + LONGEST_GAP
        ):
            following += 1
        if state.free >= self.most_apart or not units[following]:
            return False
        if self._is_single(state.end) and not units[following + 1] & WORD:
            return True
        return following == state.end + 1 and units[state.end] & JOINER != 0

    @inline
    @noexcept
    def _is_single(self, end: Size) -> bool:
        """Whether the piece that ends here is one unit."""
        return end < 2 or not self.units[end - 2] & WORD

    @inline
    @noexcept
    def _is_free(self, trie: Trie, state: State) -> bool:
        """Whether the next letter may be one of the word round the key."""
        return self.goal > KEY_INSIDE and (state.link <= _AFTER_KEY or trie.value(state.link) != 0)

    @nogil
    def _read_stand_in(self, trie: Trie, state: State, reading: u32, end: Size) -> None:
        unit = self.units[state.end]
        tricks: u32 = reading & (_SCRIPTS | HIDDEN)
        others: u32 = state.tricks & ~(STRETCHED | UNFINISHED | READ_SYMBOL)
        if others and (others == LAYOUT) != (tricks == LAYOUT):  # a layout holds for a whole word
            return
        if reading & INNER or tricks == HIDDEN:
            is_inside: bool = self.goal == KEY_INSIDE and state.end > 0
            if not (state.last or (is_inside and self.units[state.end - 1] & WORD)):
                return
            tricks |= UNFINISHED
        is_separator: bool = unit & POINT != 0 or unit & LETTER == ord("_")
        if not (unit & WORD or is_separator or reading & INNER):
            tricks |= READ_SYMBOL
        if tricks & HIDDEN:
            self._read_blank(trie, state, end, tricks)
            return
        is_faint: bool = reading & FAINT != 0 or (
            reading & FAINT_IF_SMALL != 0 and not unit & CAPITAL
        )
        cost: u32 = USE if tricks & LOOK else 0
        if is_faint:
            cost += FAINT_LIKENESS if tricks & LOOK else USE
        self._read_as(trie, state, reading & LETTER, end, cost, tricks)

    @nogil
    def _read_blank(self, trie: Trie, state: State, end: Size, tricks: u32) -> None:
        if state.tricks & SET_APART or state.hidden == _MOST_HIDDEN or self.units[end] & SPACE:
            return
        is_run: bool = not self.units[state.end - 1] & WORD
        if state.hidden and not (is_run or tricks & READ_SYMBOL):  # points part letters more often
            return
        if self._is_free(trie, state):
            self._read_free(state, ord("а"), end, BLANK, tricks)
        link = trie.root if state.link == _BEFORE_KEY else state.link
        trie.next_letters(link, self.candidates)
        for index in range(self.candidates.size):
            letter: u32 = self.candidates.data[index]
            self._note(
                state,
                letter,
                self._offer(state, trie.step(link, letter), letter, end, BLANK, tricks),
            )

    @nogil
    def _read_as(
        self, trie: Trie, state: State, letter: u32, end: Size, cost: u32, tricks: u32
    ) -> None:
        if letter == state.last and (not state.gap or self._is_single(state.end - state.gap)):
            self._offer(state, state.link, letter, end, cost + USE, tricks | STRETCHED)
        child = trie.step(trie.root if state.link == _BEFORE_KEY else state.link, letter)
        if child:
            self._note(state, letter, self._offer(state, child, letter, end, cost, tricks))
            soft = trie.step(child, ord("ь")) if tricks & SOUND else 0
            taken = self._offer(state, soft, letter, end, cost + USE, tricks) if soft else -1
            if taken >= 0:  # transliteration often leaves the soft sign out
                self._note(state, letter, taken)
                self._note(State.nth(self.moved.data, taken), ord("ь"), taken)
        if self._is_free(trie, state) and not tricks & UNFINISHED:
            is_foreign: bool = not self.units[state.end] & RUSSIAN and tricks == AS_WRITTEN
            if self.goal == ROUND_LATIN or not is_latin(letter | WORD):
                self._read_free(
                    state,
                    letter,
                    end,
                    cost + MARKED_LETTER * is_foreign * (self.goal == ROUND_RUSSIAN),
                    tricks,
                )

    @nogil
    def _read_free(self, state: State, letter: u32, end: Size, cost: u32, tricks: u32) -> None:
        """A letter of the word round the key."""
        taken = self._offer(state, min(state.link, _AFTER_KEY), letter, end, cost + USE, tricks)
        self._note(state, letter, taken)
        if taken >= 0:
            State.nth(self.moved.data, taken).free += 1

    @nogil
    def _step(self, state: State, child: u32, end: Size, cost: u32, tricks: u32) -> None:
        letter: u32 = self.units[state.end] & LETTER
        if child:
            self._note(state, letter, self._offer(state, child, letter, end, cost, tricks))

    @nogil
    def _note(self, state: State, letter: u32, taken: Size) -> None:
        """Remember that the successor with this number, if any, has read a letter."""
        if taken >= 0:
            read = Letter.at(self.trails.grow(Letter.WIDTH), 0)
            read.letter = letter
            read.position = state.end
            read.previous = state.trail
            State.nth(self.moved.data, taken).trail = self.trails.size // Letter.WIDTH - 1

    @noexcept
    def _offer(
        self, state: State, link: u32, letter: u32, end: Size, cost: u32, tricks: u32
    ) -> Size:
        """Add a successor of `state` and return its number, or -1 if an equal one is as cheap."""
        cost = min(state.cost + cost + cost_of_kinds(tricks & ~state.tricks), 1 << 30)
        closes_gap: bool = state.gap > 0 and not tricks & SET_APART
        if closes_gap and state.first_gap and state.first_gap != state.gap_digest:
            cost += UNEVEN_GAP
        hides: bool = tricks & HIDDEN != 0
        tricks |= state.tricks & ~UNFINISHED
        moved = State.at(self.moved.data, 0)
        count = self.moved.size // State.WIDTH
        index: Size = 0
        while index < count and not (
            moved[index].link == link
            and moved[index].last == letter
            and moved[index].end == end
            and not (moved[index].tricks ^ tricks) & (UNFINISHED | _SCRIPTS | SET_APART | HIDDEN)
        ):
            index += 1
        if index == MOST_STATES:
            index = self._dearest()
        if index < count and moved[index].cost <= cost:
            return -1
        self.moved.size = max(count, index + 1) * State.WIDTH
        moved[index] = state[0]
        taken = State.nth(self.moved.data, index)
        taken.link = link
        taken.last = letter
        taken.cost = cost
        taken.end = end
        taken.tricks = tricks
        taken.first_gap = state.first_gap or (state.gap_digest if closes_gap else 0)
        taken.gap = taken.gap_has_mark = taken.gap_digest = 0
        taken.hidden += hides
        return index

    @noexcept
    def _dearest(self) -> Size:
        moved = State.at(self.moved.data, 0)
        dearest: Size = 0
        for index in range(MOST_STATES):
            dearest = index if moved[index].cost > moved[dearest].cost else dearest
        return dearest

    @nogil
    def _accept(self, trie: Trie, position: Size) -> None:
        """Keep the cheapest reading by look, and by sound or layout: they spell other words."""
        states = State.at(self.states.data, 0)
        is_mid_word: bool = self.goal == KEY_INSIDE and self.units[position] & WORD != 0
        for by_look in range(2):
            best: Size = -1
            for index in range(self.states.size // State.WIDTH):
                if (
                    states[index].end == position
                    and (
                        not states[index].tricks & UNFINISHED
                        or (is_mid_word and states[index].hidden)
                    )
                    and (states[index].link == _AFTER_KEY or trie.value(states[index].link))
                    and (states[index].tricks & (SOUND | LAYOUT) == 0) == by_look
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


@inline
@noexcept
def is_edge(units: Array, position: Size) -> bool:
    """Whether a word may end here: at the end of its letters, even if a number follows."""
    if not units[position] & WORD:
        return True
    if not units[position] & DIGIT or units[position - 1] & DIGIT:
        return False
    end = position
    while units[end] & DIGIT and end < position + 16:
        end += 1
    return not units[end] & WORD
