"""Finding the cheapest way through the grammar for the senses of a phrase's tokens."""

from __future__ import annotations

from typing import Annotated, final

from morph.grammar.numerals import FEW, FRACTION, MANY, ONE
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
from morph.phrases.members import Offer
from morph.phrases.notions import (
    ADJECTIVE,
    AGREES,
    APPOSED,
    CARDINAL,
    FAMILY_NAME,
    FIXED_HALF,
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

# A reading that falls further behind is dropped. Later words seldom change how the first are read,
# so the beam narrows.
WIDEST_BEAM = 8 * NAT
NARROWEST_BEAM = 4 * NAT
MOST_RIVALS = 7
MOST_NEW = 64
OPENINGS = UNPRICED + 1
BARRED = 1 << 20
GOVERNS_GENITIVE = FRACTION + 1  # the category of тысяча and ноль
# A reading that costs more than this, and so much for each token, is no reading.
ALLOWANCE = 12 * NAT
ALLOWANCE_A_TOKEN = 3 * NAT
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
    owed: u32  # half of what its opening costs. It is added last, or the beam would be too wide
    # What it made of its latest token.
    previous: u32  # the number of the path that it goes on from
    role: u32
    link: u32
    offer: u32
    opens_group: u32


@final
@native
class Wish:
    """What a use of the reader expects of a phrase."""

    openings: Annotated[Array, OPENINGS]  # the cost of each
    gender_cells: u32  # those of the gender that was asked for
    shunned: u32  # classes that the head should lack...
    wanted: u32  # ...or have one of
    reluctance: Size  # what it costs to go against that

    def __init__(self, openings: list[float]) -> None:
        for opening, cost in enumerate(openings):
            self.openings[opening] = round(min(BARRED, NAT * cost))
        self.gender_cells = CASE_CELLS
        self.shunned = self.wanted = 0
        self.reluctance = 5 * NAT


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
    new_end: Size  # and those that end at the token being taken
    least: Size  # the cost of the cheapest of these
    ceiling: Size
    beam: Size
    # Of the token's offers that may open a group.
    opening_cells: u32
    opening_classes: u32
    opening_cost: Size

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
        self.ceiling = _FIRST_COST + ALLOWANCE
        self.beam = WIDEST_BEAM + NAT

    @cfunc
    def take(self, offers: Array, count: Size, point_follows: bool) -> bool:
        """Go on by one token. Returns whether any path can, other than as a sentence."""
        self.store.reserve((self.end + MOST_NEW) * Path.WIDTH)
        self.ceiling += ALLOWANCE_A_TOKEN
        self.beam = max(NARROWEST_BEAM, self.beam - NAT)
        self.least = self.ceiling
        self.new_end = self.end
        self._survey(offers, count, point_follows)
        source = Path.at(on_stack(Path.WIDTH), 0)
        for number in range(self.first, self.end):
            source[0] = self.path(number)[0]
            source.previous = number
            source.opens_group = False
            if source.awaits_point:
                source.awaits_point = False
                source.role = FROZEN
                source.offer = 0
                self._keep(source)
            else:
                self._steps(source, offers, count, point_follows, 0, 0)
                if self.opening_cells:
                    self._turns(source, offers, count, point_follows)
        self._prune()
        for number in range(self.first, self.end):
            if self.path(number).state != self.grammar.sentence:
                return True
        return False

    @noexcept
    def _survey(self, offers: Array, count: Size, point_follows: bool) -> None:
        """Sum up the offers that may open a group, so that most turns are ruled out at once."""
        self.opening_cells = self.opening_classes = 0
        self.opening_cost = BARRED
        for index in range(count):
            offer = Offer.nth(offers, index)
            first = self.grammar.first(self.grammar.open, offer.kind)
            may_open: bool = first < self.grammar.first(self.grammar.open, offer.kind + 1)
            if may_open and (point_follows or not offer.classes & POINTED):
                is_tied: bool = offer.kind <= FAMILY_NAME and not offer.classes & FIXED_HALF
                self.opening_cells |= offer.cells if is_tied else CASE_CELLS
                self.opening_classes |= offer.classes
                self.opening_cost = min(self.opening_cost, offer.cost)

    @noexcept
    def _turns(self, source: Path, offers: Array, count: Size, point_follows: bool) -> None:
        turned = Path.at(on_stack(Path.WIDTH), 0)
        for number in range(
            self.grammar.first(source.state, TURN), self.grammar.first(source.state, TURN + 1)
        ):
            move = self.grammar.move(number)
            opening: Size = self.wish.openings[move.opening]
            cost: Size = source.cost + cost_of_move(move) + (opening >> 1)
            cells = move.cells
            is_hopeful: bool = cost + self.opening_cost <= self.least + self.beam + NAT
            is_hopeful &= holds(self.opening_classes, move.word_has, 0)
            if not is_hopeful & (cells & self.opening_cells != 0) & _suits(move, source):
                continue
            if move.link == MAIN_CELLS:
                cells &= source.main_cells
            elif move.link != UNTIED:
                cells &= same_cases(source.cells if move.link == LAST_CASE else source.main_cells)
                if move.link == MAIN_NUMBER:
                    cells &= PLURAL_CELLS if source.main_cells & PLURAL_CELLS else ~PLURAL_CELLS
            if cells & self.opening_cells:
                turned[0] = source[0]
                turned.state = move.then
                turned.cells = cells
                turned.mode = source.mode if move.mode == SAME_MODE else move.mode
                turned.cost = cost
                turned.owed += opening >> 1
                turned.last = 0
                turned.opens_group = True
                self._steps(turned, offers, count, point_follows, move.word_has, move.word_lacks)

    @noexcept
    def _steps(
        self, source: Path, offers: Array, count: Size, point_follows: bool, has: u32, lacks: u32
    ) -> None:
        """Try each offer that `has` one of some classes and `lacks` others."""
        lacks |= 0 if point_follows else POINTED
        for index in range(count):
            offer = Offer.nth(offers, index)
            first = self.grammar.first(source.state, offer.kind)
            end = self.grammar.first(source.state, offer.kind + 1)
            is_hopeful: bool = source.cost + offer.cost <= self.least + self.beam + NAT
            if (first < end) & is_hopeful & holds(offer.classes, has, lacks):
                source.offer = index
                for number in range(first, end):
                    move = self.grammar.move(number)
                    if move.link != AGREES or source.cells & offer.cells:
                        self._step(source, move, offer)

    @noexcept
    def _step(self, source: Path, move: Move, offer: Offer) -> None:
        cells = _linked(move, source, offer)
        opening: Size = self.wish.openings[move.opening]
        cost: Size = source.cost + offer.cost + cost_of_move(move) + opening
        is_hopeful: bool = (cells != 0) & (cost <= self.least + self.beam) & _suits(move, source)
        if not is_hopeful & holds(offer.classes, move.word_has, move.word_lacks):
            return
        is_head: bool = move.role == HEAD or move.role == NAME or move.role == PREDICATE
        if (
            source.mode == RESUMED
            and is_head
            and offer.kind != ADJECTIVE
            and move.mode == SAME_MODE
        ):
            return
        path = Path.at(on_stack(Path.WIDTH), 0)
        path[0] = source[0]
        path.state = move.then
        path.cells = cells if move.link != UNTIED else source.cells
        path.role = move.role
        path.link = move.link
        path.awaits_point = offer.classes & POINTED != 0
        if move.mode != SAME_MODE:
            path.mode = move.mode
            path.opens_group = True
        if offer.kind == CARDINAL:
            path.category = GOVERNS_GENITIVE if offer.classes & SCALE else offer.category
        if is_head or self.grammar.headless >> move.then & 1 or offer.kind == INFINITIVE:
            path.last = offer.classes & self.grammar.last_classes
        path.cost = cost + (self._crown(path, offer) if is_head else 0)
        self._keep(path)

    @noexcept
    def _crown(self, path: Path, offer: Offer) -> Size:
        """Note a head. Returns what it costs to go against the wish."""
        cost: Size = 0
        if path.role == PREDICATE:
            path.cells = 0
        if path.mode <= APPOSED and path.cells and not path.cells & self.wish.gender_cells:
            cost += 5 * NAT if path.role == NAME or not path.main_cells else 0
        if path.mode == MAIN:
            if not (path.main_cells or holds(offer.classes, self.wish.wanted, self.wish.shunned)):
                cost += self.wish.reluctance
            is_second_verb: bool = path.role == PREDICATE and not path.opens_group
            path.main = (
                offer.classes | (path.main if is_second_verb else 0)
            ) & self.grammar.main_classes
            path.main_cells = path.cells
        return cost

    @noexcept
    def _keep(self, path: Path) -> None:
        """Of paths that will go on alike, the cheapest is enough."""
        if path.cost > self.ceiling:
            return
        self.least = min(self.least, path.cost)
        for number in range(self.end, self.new_end):
            other = self.path(number)
            if not (  # one test, as the CPU could predict none of eight
                other.state ^ path.state
                | other.cells ^ path.cells
                | other.mode ^ path.mode
                | other.main_cells ^ path.main_cells
                | other.last ^ path.last
                | other.main ^ path.main
                | other.category ^ path.category
                | other.awaits_point ^ path.awaits_point
            ):
                if path.cost + path.owed < other.cost + other.owed:
                    other[0] = path[0]
                return
        if self.new_end == self.end + MOST_NEW:
            self._sort_new(MOST_RIVALS)
        self.path(self.new_end)[0] = path[0]
        self.new_end += 1

    @noexcept
    def _sort_new(self, most: Size) -> None:
        """Keep the `most` cheapest new paths, in order, but none that is far behind."""
        spare = Path.at(on_stack(Path.WIDTH), 0)
        kept = self.end
        while kept < min(self.new_end, self.end + most):
            best = kept
            for number in range(kept + 1, self.new_end):
                best = number if self.path(number).cost < self.path(best).cost else best
            if self.path(best).cost > self.least + self.beam:
                break
            if best != kept:
                spare[0] = self.path(kept)[0]
                self.path(kept)[0] = self.path(best)[0]
                self.path(best)[0] = spare[0]
            kept += 1
        self.new_end = kept

    @noexcept
    def _prune(self) -> None:
        """Make the new paths the latest ones."""
        self._sort_new(MOST_RIVALS)
        self.first = self.end
        self.end = self.new_end
        self.store.size = self.end * Path.WIDTH

    @noexcept
    def finish(self) -> Size:
        """The number of the cheapest whole path, or -1."""
        best: Size = -1
        for number in range(self.first, self.end):
            path = self.path(number)
            path.cost += path.owed
            if self.grammar.final >> path.state & 1 and (
                best < 0 or path.cost < self.path(best).cost
            ):
                best = number
        return -1 if best < 0 or self.path(best).state == self.grammar.sentence else best


@inline
@noexcept
def _suits(move: Move, source: Path) -> bool:
    suits_last = holds(source.last, move.last_has, move.last_lacks)
    return suits_last & holds(source.main, move.main_has, move.main_lacks)


@noexcept
def _linked(move: Move, source: Path, offer: Offer) -> u32:
    """The group's cells once it has the word; 0 if it can't."""
    own = offer.cells & move.cells
    if move.link == AGREES:
        return source.cells & own
    if move.link == UNTIED:
        return CASE_CELLS if move.cells == CASE_CELLS else own
    if move.link == IN_PLURAL:
        return same_cases(source.cells & ~PLURAL_CELLS) & own & PLURAL_CELLS
    if move.link == SAME_CASE:
        return whole_rows(source.cells) & whole_rows(own)
    is_lenient: bool = offer.kind == ADJECTIVE or offer.traits & PLURAL_ONLY != 0
    cells = counted_cells(source.cells, source.category, own, is_lenient)
    return same_cases(cells) if offer.kind == CARDINAL else cells  # thousands show no animacy
