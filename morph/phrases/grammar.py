"""The constructions as tables that the search can read quickly."""

from __future__ import annotations

from functools import cache
from typing import Any, final

from morph.lexicon.readings import NAT
from morph.native.markers import Record, cfunc, inline, native, noexcept
from morph.native.primitives import Size, u32, u64
from morph.native.vector import Vector
from morph.phrases.constructions import CONSTRUCTIONS
from morph.phrases.notation import FINAL, HEADLESS, At, Step
from morph.phrases.notions import FROZEN, KINDS

TURN = KINDS  # in place of a kind of word
COST_OFFSET = 8 * NAT  # a record holds no negative number


class Move(Record):
    """A Step or a Turn."""

    then: u32
    role: u32
    link: u32
    mode: u32
    opening: u32
    offset_cost: u32
    cells: u32
    word_has: u32
    word_lacks: u32
    last_has: u32
    last_lacks: u32
    main_has: u32
    main_lacks: u32


@inline
@noexcept
def holds(classes: u32, has: u32, lacks: u32) -> bool:
    return ((classes & has != 0) | (has == 0)) & (classes & lacks == 0)


@inline
@noexcept
def cost_of_move(move: Move) -> Size:
    cost: Size = move.offset_cost
    return cost - COST_OFFSET


def _number(state: At) -> int:
    return int(state).bit_length() - 1


@final
@native
class Grammar:
    moves: Vector  # of Move, by state and then by kind
    bounds: Vector  # of the moves of each state and kind
    start: u32
    open: u32
    sentence: u32
    final: u64  # a bit for each state in which a phrase may end
    headless: u64  # and for each in which a group awaits its head
    # The classes that any construction asks of the last word and of the main head. Paths that
    # differ only in others can be merged.
    last_classes: u32
    main_classes: u32

    def __init__(self) -> None:
        self.start = _number(At.START)
        self.open = _number(At.OPEN)
        self.sentence = _number(At.SENTENCE)
        self.final = int(FINAL)
        self.headless = int(HEADLESS)
        found: list[list[Any]] = [[] for _ in range(len(At) * (TURN + 1))]
        for construction in CONSTRUCTIONS:
            kind = construction.kind if isinstance(construction, Step) else TURN
            after = int(construction.after)
            for state in range(len(At)):
                if after >> state & 1:
                    found[state * (TURN + 1) + kind].append(construction)
        self.last_classes = self.main_classes = 0
        self.moves = Vector()
        self.bounds = Vector([0])
        for constructions in found:
            for construction in constructions:
                self._add(construction)
            self.bounds.push(self.moves.size // Move.WIDTH)

    @cfunc
    def _add(self, construction: Any) -> None:
        move = Move.at(self.moves.grow(Move.WIDTH), 0)
        is_step: bool = isinstance(construction, Step)
        move.then = _number(construction.then)
        move.role = construction.role if is_step else FROZEN
        move.link = construction.link
        move.mode = construction.mode
        move.opening = construction.opening
        move.offset_cost = round(NAT * construction.cost) + COST_OFFSET
        move.cells = construction.cells
        move.word_has, move.word_lacks = construction.word
        move.last_has, move.last_lacks = construction.last
        move.main_has, move.main_lacks = construction.main
        self.last_classes |= move.last_has | move.last_lacks
        self.main_classes |= move.main_has | move.main_lacks

    @inline
    @noexcept
    def first(self, state: u32, kind: Size) -> Size:
        """The number of the first move from a state for a kind. Those of the next kind follow."""
        return self.bounds.data[state * (TURN + 1) + kind]

    @inline
    @noexcept
    def move(self, number: Size) -> Move:
        return Move.nth(self.moves.data, number)


@cache
def bundled_grammar() -> Grammar:
    return Grammar()
