"""Finding the cheapest way through the grammar for the senses of a phrase's tokens."""

from __future__ import annotations

from typing import Annotated, final

from morph.grammar.numerals import FEW, FRACTION, MANY, ONE, category_of
from morph.grammar.traits import (
    ACCUSATIVE_CELLS,
    ANIMATE_ACCUSATIVE_CELLS,
    CASE_CELLS,
    GENITIVE_CELLS,
    NOMINATIVE_CELLS,
    PLURAL_CELLS,
    PLURAL_ONLY,
    same_cases,
    whole_rows,
)
from morph.lexicon.readings import NAT
from morph.native.markers import Record, cfunc, inline, native, noexcept
from morph.native.primitives import Array, Size, on_stack, u32
from morph.native.vector import Vector
from morph.phrases.grammar import TURN, Grammar, Move, bundled_grammar, cost_of_move, holds
from morph.phrases.notions import (
    ADJECTIVE,
    ADVERB,
    AGREES,
    APPOSED,
    CARDINAL,
    FROZEN,
    HEAD,
    IN_PLURAL,
    INFINITIVE,
    LAST_CASE,
    MAIN,
    MAIN_CELLS,
    MAIN_NUMBER,
    NAME,
    POINTED,
    PREDICATE,
    RESUMED,
    SAME_CASE,
    SAME_MODE,
    SCALE,
    UNPRICED,
    UNTIED,
)
from morph.phrases.senses import Sense

BEAM = 11 * NAT  # a reading that falls further behind is dropped
MOST_RIVALS = 32
OPENINGS = UNPRICED + 1
BARRED = 1 << 20
GOVERNS_GENITIVE = FRACTION + 1  # the category of тысяча and ноль
_CEILING = 1 << 30
_FIRST_COST = 1 << 19  # some constructions have negative costs


class Path(Record):
    """A reading of the tokens so far."""

    state: u32
    mode: u32
    cells: u32  # of the current group
    main_cells: u32  # of the latest head that declines
    last: u32  # see Step
    main: u32
    category: u32  # of the latest cardinal
    awaits_point: u32
    cost: u32
    # What it made of its latest token.
    previous: u32  # the number of the path that it goes on from
    role: u32
    link: u32
    sense: u32
    opens_group: u32


@final
@native
class Wish:
    """What a use of the reader expects of a phrase."""

    openings: Annotated[Array, OPENINGS]  # the cost of each
    gender_cells: u32  # those of the gender that was asked for
    shunned: u32  # classes that the head should lack...
    wanted: u32  # ...or have one of

    def __init__(self, openings: list[float]) -> None:
        for opening, cost in enumerate(openings):
            self.openings[opening] = round(min(BARRED, NAT * cost))
        self.gender_cells = CASE_CELLS
        self.shunned = self.wanted = 0


@noexcept
def counted_cells(cases: u32, category: u32, sense_cells: u32, is_lenient: bool) -> u32:
    """Those of `cases` in which a number is followed by a word in `sense_cells`. An adjective or
    a noun with no singular `is_lenient`: it may be plural after 2 to 4."""
    genitive: bool = sense_cells & GENITIVE_CELLS & PLURAL_CELLS != 0
    if category == GOVERNS_GENITIVE:
        return cases if genitive else 0
    paucal: bool = sense_cells & GENITIVE_CELLS & ~PLURAL_CELLS != 0
    if category == FRACTION:
        return cases if paucal or (genitive and is_lenient) else 0
    if category == ONE:
        return cases & same_cases(sense_cells if is_lenient else sense_cells & ~PLURAL_CELLS)
    direct = NOMINATIVE_CELLS | ACCUSATIVE_CELLS
    found = same_cases(sense_cells & PLURAL_CELLS) & ~direct
    if genitive:
        found |= direct if category == MANY or is_lenient else ANIMATE_ACCUSATIVE_CELLS
    nominative: bool = sense_cells & NOMINATIVE_CELLS & PLURAL_CELLS != 0
    if category == FEW and (nominative if is_lenient else paucal):
        found |= direct
    return cases & found


@final
@native
class Search:
    """Work on a phrase goes: `begin`, `take` for each token, `finish`."""

    grammar: Grammar
    wish: Wish
    store: Vector  # of Path, token by token
    first: Size  # the paths that end at the latest token
    end: Size
    least: Size  # the cost of the cheapest new one

    def __init__(self) -> None:
        self.grammar = bundled_grammar()
        self.store = Vector()

    @inline
    @noexcept
    def path(self, number: Size) -> Path:
        return Path.nth(self.store.data, number)

    @cfunc
    def begin(self, wish: Wish) -> None:
        self.wish = wish
        start = Path.at(self.store.zeros(Path.WIDTH), 0)
        start.state = self.grammar.start
        start.mode = MAIN
        start.cost = _FIRST_COST
        self.first = 0
        self.end = 1

    @cfunc
    def take(self, senses: list[Sense], extra: Array, point_follows: bool) -> bool:
        """Go on by one token, whose senses cost `extra` here. Returns whether any path can."""
        self.least = _CEILING
        source = Path.at(on_stack(Path.WIDTH), 0)
        turned = Path.at(on_stack(Path.WIDTH), 0)
        sense: Sense
        for number in range(self.first, self.end):
            source[0] = self.path(number)[0]
            source.previous = number
            source.opens_group = False
            if source.awaits_point:
                source.awaits_point = False
                source.role = FROZEN
                source.sense = len(senses) - 1
                self._keep(source)
                continue
            for index in range(len(senses)):
                sense = senses[index]
                if sense.classes & POINTED and not point_follows:
                    continue
                source.sense = index
                self._step(source, sense, extra[index])
                if self.grammar.first(self.grammar.open, sense.kind) == self.grammar.first(
                    self.grammar.open, sense.kind + 1
                ):
                    continue
                for turn in range(
                    self.grammar.first(source.state, TURN),
                    self.grammar.first(source.state, TURN + 1),
                ):
                    if self._turn(source, self.grammar.move(turn), sense, turned):
                        self._step(turned, sense, extra[index])
        self._prune()
        return self.first < self.end

    @cfunc
    def _turn(self, source: Path, move: Move, sense: Sense, turned: Path) -> bool:
        cells = move.cells
        if move.link == MAIN_CELLS:
            cells &= source.main_cells if sense.kind == ADJECTIVE or sense.kind == ADVERB else 0
        elif move.link != UNTIED:
            cells &= same_cases(source.cells if move.link == LAST_CASE else source.main_cells)
            if move.link == MAIN_NUMBER:
                cells &= PLURAL_CELLS if source.main_cells & PLURAL_CELLS else ~PLURAL_CELLS
        if (
            not (cells and _allows(move, source, sense))
            or self.wish.openings[move.opening] == BARRED
        ):
            return False
        turned[0] = source[0]
        turned.state = move.then
        turned.cells = cells
        turned.mode = source.mode if move.mode == SAME_MODE else move.mode
        turned.cost = source.cost + cost_of_move(move) + self.wish.openings[move.opening]
        turned.last = 0
        turned.opens_group = True
        return True

    @cfunc
    def _step(self, source: Path, sense: Sense, extra: u32) -> None:
        path = Path.at(on_stack(Path.WIDTH), 0)
        for number in range(
            self.grammar.first(source.state, sense.kind),
            self.grammar.first(source.state, sense.kind + 1),
        ):
            move = self.grammar.move(number)
            cost: Size = source.cost + sense.cost + extra + cost_of_move(move)
            if self.wish.openings[move.opening] == BARRED:
                continue
            cost += self.wish.openings[move.opening]
            if cost > self.least + BEAM or not _allows(move, source, sense):
                continue
            cells = _linked(move, source, sense)
            if not cells or (
                source.mode == RESUMED and move.role == HEAD and sense.kind != ADJECTIVE
            ):
                continue
            path[0] = source[0]
            path.state = move.then
            path.cells = cells if move.link != UNTIED else source.cells
            path.role = move.role
            path.link = move.link
            path.awaits_point = sense.classes & POINTED != 0
            if move.mode != SAME_MODE:
                path.mode = move.mode
                path.opens_group = True
            if sense.kind == CARDINAL:
                path.category = (
                    GOVERNS_GENITIVE if sense.classes & SCALE else category_of(sense.number)
                )
            is_head: bool = move.role == HEAD or move.role == NAME or move.role == PREDICATE
            if is_head or self.grammar.headless >> move.then & 1 or sense.kind == INFINITIVE:
                path.last = sense.classes
            path.cost = cost + (self._crown(path, sense) if is_head else 0)
            self._keep(path)

    @cfunc
    def _crown(self, path: Path, sense: Sense) -> Size:
        """Note a head. Returns what it costs to go against the wish."""
        wish = self.wish
        cost: Size = 0
        if path.mode <= APPOSED and path.cells and not path.cells & wish.gender_cells:
            cost += 5 * NAT if path.role == NAME or not path.main_cells else 0
        if path.mode == MAIN:
            if not path.main_cells and not holds(sense.classes, wish.wanted, wish.shunned):
                cost += 5 * NAT
            is_second_verb: bool = path.role == PREDICATE and not path.opens_group
            path.main = sense.classes | (path.main if is_second_verb else 0)
            path.main_cells = path.cells
        return cost

    @cfunc
    def _keep(self, path: Path) -> None:
        self.least = min(self.least, path.cost)
        for number in range(self.end, self.store.size // Path.WIDTH):
            other = self.path(number)
            if (
                other.state == path.state
                and other.cells == path.cells
                and other.mode == path.mode
                and other.main_cells == path.main_cells
                and other.last == path.last
                and other.main == path.main
                and other.category == path.category
                and other.awaits_point == path.awaits_point
            ):
                if path.cost < other.cost:
                    other[0] = path[0]
                return
        Path.at(self.store.grow(Path.WIDTH), 0)[0] = path[0]

    @noexcept
    def _prune(self) -> None:
        """Make the new paths the latest ones, but for those that are far behind or too many."""
        self.first = self.end
        self.end = self.store.size // Path.WIDTH
        beam: Size = BEAM
        while True:
            kept = self.first
            for number in range(self.first, self.end):
                if self.path(number).cost <= self.least + beam:
                    self.path(kept)[0] = self.path(number)[0]
                    kept += 1
            self.end = min(kept, self.first + MOST_RIVALS) if beam <= 0 else kept
            if self.end - self.first <= MOST_RIVALS:
                break
            beam -= NAT
        self.store.size = self.end * Path.WIDTH

    @noexcept
    def is_a_sentence(self) -> bool:
        """Whether no other reading is left."""
        for number in range(self.first, self.end):
            if self.path(number).state != self.grammar.sentence:
                return False
        return True

    @noexcept
    def finish(self) -> Size:
        """The number of the cheapest whole path, or -1."""
        best: Size = -1
        for number in range(self.first, self.end):
            path = self.path(number)
            if self.grammar.final >> path.state & 1 and (
                best < 0 or path.cost < self.path(best).cost
            ):
                best = number
        return -1 if best < 0 or self.path(best).state == self.grammar.sentence else best


@cfunc
def _allows(move: Move, source: Path, sense: Sense) -> bool:
    return (
        holds(sense.classes, move.word_has, move.word_lacks)
        and holds(source.last, move.last_has, move.last_lacks)
        and holds(source.main, move.main_has, move.main_lacks)
    )


@cfunc
def _linked(move: Move, source: Path, sense: Sense) -> u32:
    """The group's cells once it has the word; 0 if it can't."""
    own = sense.cells & move.cells
    if move.link == UNTIED:
        return CASE_CELLS if move.cells == CASE_CELLS else own
    if move.link == AGREES:
        return source.cells & own
    if move.link == IN_PLURAL:
        return same_cases(source.cells & ~PLURAL_CELLS) & own & PLURAL_CELLS
    if move.link == SAME_CASE:
        return whole_rows(source.cells) & whole_rows(own)
    is_lenient: bool = sense.kind == ADJECTIVE or sense.traits & PLURAL_ONLY != 0
    return counted_cells(source.cells, source.category, own, is_lenient)
