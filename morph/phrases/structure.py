"""The structure of a phrase: the role and group of each token, and the sense that it has.

Inflection, normal forms, counting and the matcher all go by this reading.
"""

from __future__ import annotations

from typing import final

from morph.grammar.traits import ABBREVIATION
from morph.lexicon.readings import NAT
from morph.native.markers import Record, cfunc, inline, native, noexcept
from morph.native.primitives import Array, Size, u32
from morph.native.vector import Vector
from morph.phrases.evidence import Evidence
from morph.phrases.members import (
    A_BRACKET,
    A_COMMA,
    A_FINITE_VERB,
    A_FUNCTION_WORD,
    A_LOWER_CASE_NAME,
    Member,
    Offer,
)
from morph.phrases.notions import AS_PREDICATE, FREE, FROZEN, HEAD, MAIN, MODIFIER, RESUMED
from morph.phrases.offers import Offerer, sense_of
from morph.phrases.search import BARRED, Search, Wish
from morph.phrases.senses import Sense

NEAR = 2 * NAT  # a reading that is no further behind is plausible too


class Place(Record):
    """What a token is in its phrase."""

    role: u32
    mode: u32
    link: u32
    group: u32  # the first token of its group
    cells: u32  # in which its group stands; after a number, every cell of the number's case
    offer: u32


@noexcept
def has_main_verb(sketches: Array, count: Size) -> bool:
    """Whether a finite verb stands before any clause can have opened. The search would find no
    noun phrase then, and many terms are sentences."""
    for index in range(count):
        opens_clause: bool = index > 0 and sketches[index - 1] & A_COMMA != 0
        if sketches[index] & A_BRACKET or (opens_clause and sketches[index] & A_FUNCTION_WORD):
            return False
        if sketches[index] & A_FINITE_VERB:
            return True
    return False


@final
@native
class Phrase:
    """After `read`, either it is `understood`, or each Russian word is FREE."""

    search: Search
    offerer: Offerer
    members: list[Member]
    count: Size
    end: Size  # of the tokens that were read, which leave out the marks at the end
    places: Vector  # of Place
    understood: bool
    rival_cells: u32  # of a name that is the whole phrase, in the readings that are NEAR
    sketches: Vector
    weighed: Vector  # of Offer: those of one token, with the evidence added

    def __init__(self) -> None:
        self.search = Search()
        self.offerer = Offerer()
        self.members = []
        self.count = self.end = 0
        self.places = Vector()
        self.understood = False
        self.sketches = Vector()
        self.weighed = Vector()

    @inline
    @cfunc
    def member(self, index: Size) -> Member:
        return self.members[index]

    @inline
    @noexcept
    def place(self, index: Size) -> Place:
        return Place.nth(self.places.data, index)

    @inline
    @cfunc
    def offer(self, index: Size) -> Offer:
        return self.member(index).offer(self.place(index).offer)

    @cfunc
    def sense(self, index: Size) -> Sense:
        return sense_of(self.member(index), self.place(index).offer)

    @cfunc
    def read(self, members: list[Member], wish: Wish, evidence: list[Evidence] | None) -> None:
        """`evidence` is what its sentence says of each token."""
        self.members = members
        self.count = len(members)
        self.places.zeros(self.count * Place.WIDTH)
        self.end = self._end_of_words()
        sketches = self.sketches.resize(self.count)
        seen: u32 = 0
        for index in range(self.count):
            sketches[index] = self.member(index).sketch
            seen |= sketches[index]
            self.member(index).expect_offers()
        best: Size = -1
        if wish.openings[AS_PREDICATE] != BARRED or not has_main_verb(sketches, self.count):
            if seen & A_LOWER_CASE_NAME:
                self.members = [self.offerer.as_name(member) for member in members]
            best = self._search(wish, evidence)
        self.understood = best >= 0
        if self.understood:
            self._follow(best)
        else:
            for index in range(self.count):
                self.place(index).role = FREE if self.member(index).is_russian else FROZEN

    @cfunc
    def _end_of_words(self) -> Size:
        """Marks at the end say nothing, but for a point that may belong to an abbreviation."""
        end: Size = self.count
        while end and self.member(end - 1).is_stop:
            end -= 1
        if 0 < end < self.count and self.member(end).is_point:
            last = self.member(end - 1)
            is_short: bool = last.size <= 2 or not last.is_known
            end += last.is_russian and (is_short or last.top & ABBREVIATION != 0)
        return end

    @cfunc
    def _search(self, wish: Wish, evidence: list[Evidence] | None) -> Size:
        self.search.begin(wish)
        said: Evidence
        for index in range(self.end):
            member = self.member(index)
            self.offerer.prepare(member)
            assert member.offers is not None
            offers = member.offers.data
            count = member.offer_count()
            if evidence is not None:
                said = evidence[index]
                offers = self.weighed.resize(count * Offer.WIDTH)
                for number in range(count):
                    Offer.nth(offers, number)[0] = member.offer(number)[0]
                    Offer.nth(offers, number).cost += said.cost_of(member, number)
            point_follows: bool = index + 1 < self.end and self.member(index + 1).is_point
            if not self.search.take(offers, count, point_follows):
                return -1
        return self.search.finish() if self.end else -1

    @cfunc
    def _follow(self, best: Size) -> None:
        """Go back along the best path. A group's cells are those that its last word left."""
        path = self.search.path(best)
        self.rival_cells = 0
        for number in range(self.search.first, self.search.end):
            rival = self.search.path(number)
            if rival.state == path.state and rival.cost <= path.cost + NEAR:
                self.rival_cells |= rival.main_cells
        cells: u32 = 0
        for index in range(self.end - 1, -1, -1):
            place = self.place(index)
            place.role = path.role
            place.mode = path.mode
            place.link = path.link
            place.offer = path.offer
            place.group = path.opens_group
            if path.role != FROZEN:
                cells = cells & path.cells or path.cells
                place.cells = cells
            if path.opens_group:
                cells = 0
            path = self.search.path(path.previous)
        group: Size = 0
        main: Size = 0
        for index in range(self.end):
            place = self.place(index)
            group = index if place.group else group
            main = group if place.mode == MAIN else main
            place.group = main if place.mode == RESUMED else group
            if place.mode == RESUMED and place.role == HEAD:
                place.role = MODIFIER
