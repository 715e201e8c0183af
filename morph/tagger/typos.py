"""The keys of a trie that a word may be a misspelling of."""

from __future__ import annotations

from typing import final

from morph.lexicon.readings import digest_of
from morph.native.markers import Record, inline, native, noexcept, nogil
from morph.native.primitives import Array, Size, after, u32
from morph.native.vector import Vector
from morph.tagger.slips import (
    LONGEST_SIDE,
    NO_LETTER,
    SLIP_SIZE,
    Slip,
    Slips,
    bundled_slips,
    place_in_alphabet,
)
from morph.text.letters import CAPITAL, LETTER
from morph.trie.nodes import Trie

LONGEST_TYPO = 64  # letters
ANY_COST = 1 << 20
_NAME_HANDICAP = 2  # letters
_CHAINS = 64


class Correction(Record):
    cost: u32  # of the likeliest slips that lead to it
    value: u32  # in the trie
    start: u32  # of its key among the letters
    size: u32
    digest: u32
    earlier: u32  # the number of the last one in its chain, plus 1


@final
@native
class TypoSearch:
    """A walk along the word that branches at each slip that it can still afford."""

    trie: Trie
    slips: Slips
    name_handicap: Size
    units: Array
    size: Size
    budget: u32
    path: Vector  # the letters that are meant, so far
    next_letters: Vector
    untried: Vector  # the next letters of each node that is being branched from
    found: Vector  # of Correction
    letters: Vector
    chains: Vector  # of the corrections, by digest

    def __init__(self, trie: Trie) -> None:
        self.trie = trie
        self.slips = bundled_slips()
        self.name_handicap = _NAME_HANDICAP
        self.path = Vector()
        self.next_letters = Vector()
        self.untried = Vector()
        self.found = Vector()
        self.letters = Vector()
        self.chains = Vector()

    @nogil
    def find_likely(self, units: Array, size: Size) -> Size:
        """`find`, within what the word's length bears. An unknown word with a capital is most
        often a name, so it bears less."""
        is_name: bool = size > _NAME_HANDICAP and units[0] & ~units[size - 1] & CAPITAL != 0
        budget = self.slips.bearable(size - is_name * self.name_handicap)
        return self.find(units, size, budget, size) if size <= LONGEST_TYPO else 0

    @nogil
    def find(self, units: Array, size: Size, budget: u32, edits: Size) -> Size:
        """Count the keys within a cost and a number of edits, the word itself included.

        An edit inserts, drops or changes a letter, or swaps two neighbours.
        """
        self.found.size = self.letters.size = self.untried.size = 0
        if size <= self.trie.depth + edits:
            self.units = units
            self.size = size
            self.budget = budget
            self.path.resize(size + edits + LONGEST_SIDE)
            self._follow(self.trie.root, 0, 0, 0, edits)
        return self.found.size // Correction.WIDTH

    @inline
    @noexcept
    def correction(self, number: Size) -> Correction:
        return Correction.nth(self.found.data, number)

    @inline
    @noexcept
    def key(self, number: Size) -> Array:
        """Its folded letters, without flags."""
        return after(self.letters.data, self.correction(number).start)

    @inline
    @noexcept
    def _letter(self, at: Size) -> u32:
        return self.units[at] & LETTER if 0 <= at < self.size else 0

    @nogil
    def _follow(self, link: u32, at: Size, depth: Size, cost: u32, edits: Size) -> None:
        """Go on from the node of `path[:depth]`, which the word's first `at` letters stand for."""
        can_slip: bool = edits > 0 and cost + self.slips.least <= self.budget
        while link:
            if can_slip:
                self._try_slips(link, at, depth, cost, edits)
            if at == self.size:
                if self.trie.value(link):
                    self._keep(self.trie.value(link), depth, cost)
                return
            self.path.data[depth] = self.units[at] & LETTER
            link = self.trie.step(link, self.units[at] & LETTER)
            at += 1
            depth += 1

    @inline
    @nogil
    def _branch(self, link: u32, at: Size, depth: Size, cost: u32, edits: Size) -> None:
        if link and cost <= self.budget and edits >= 0:
            self._follow(link, at, depth, cost, edits)

    @nogil
    def _try_slips(self, link: u32, at: Size, depth: Size, cost: u32, edits: Size) -> None:
        self._try_listed(NO_LETTER, link, at, depth, cost, edits)
        if at < self.size:
            self._try_listed(place_in_alphabet(self._letter(at)), link, at, depth, cost, edits)
            if at and self._letter(at - 1) == self._letter(at):
                self._try_repeats(link, at, depth, cost, edits)
        cost += 0 if at else self.slips.at_start
        if cost + self.slips.least_general <= self.budget:
            self._try_children(link, at, depth, cost, edits - 1)
            if at < self.size:
                self._try_extra_and_swapped(link, at, depth, cost, edits - 1)

    @nogil
    def _try_listed(
        self, group: Size, link: u32, at: Size, depth: Size, cost: u32, edits: Size
    ) -> None:
        for number in range(self.slips.starts[group], self.slips.starts[group + 1]):
            slip = Slip.at(self.slips.listed.data, number * SLIP_SIZE)
            if cost + slip.cost > self.budget:
                return
            if self._is_written(slip, at):
                size: Size = slip.meant_size
                meant = after(slip.letters, LONGEST_SIDE)
                for index in range(size):
                    self.path.data[depth + index] = meant[index]
                child = self.trie.walk(link, meant, 0, size)
                spent: Size = slip.edits
                self._branch(
                    child, at + slip.written_size, depth + size, cost + slip.cost, edits - spent
                )

    @inline
    @noexcept
    def _is_written(self, slip: Slip, at: Size) -> bool:
        end: Size = at + slip.written_size
        if end > self.size or (slip.is_final and end < self.size):
            return False
        while end > at and self.units[end - 1] & LETTER == slip.letters[end - 1 - at]:
            end -= 1
        return end == at

    @nogil
    def _try_repeats(self, link: u32, at: Size, depth: Size, cost: u32, edits: Size) -> None:
        """Leave out the rest of a run of one letter. Three alike are written on purpose: дааа."""
        end = at + 1
        while end < self.size and not (self.units[end] ^ self.units[at]) & LETTER:
            end += 1
        cost += self.slips.stretched if end - at > 1 else self.slips.repeated
        self._branch(link, end, depth, cost, edits - (end - at))

    @nogil
    def _try_children(self, link: u32, at: Size, depth: Size, cost: u32, edits: Size) -> None:
        """Each letter that may follow was left out, or another was written for it.

        These branches are many. Unless cost is no object, the next letter must be right.
        """
        written = self._letter(at)
        following = self._letter(at + 1)
        is_lax: bool = self.budget == ANY_COST and edits > 0
        first = self.untried.size
        self.trie.next_letters(link, self.next_letters)
        self.untried.extend(self.next_letters.data, self.next_letters.size)
        while self.untried.size > first:
            self.untried.size -= 1
            letter = self.untried.data[self.untried.size]
            child = self.trie.step(link, letter)
            self.path.data[depth] = letter
            if is_lax or not written or self.trie.step(child, written):
                self._branch(child, at, depth + 1, cost + self.slips.missing, edits)
            may_go_on: bool = is_lax or not following or self.trie.step(child, following) != 0
            if may_go_on and at < self.size and letter != written:
                is_near: bool = self.slips.are_neighbours(written, letter)
                wrong = self.slips.wrong_key if is_near else self.slips.wrong
                self._branch(child, at + 1, depth + 1, cost + wrong, edits)

    @nogil
    def _try_extra_and_swapped(
        self, link: u32, at: Size, depth: Size, cost: u32, edits: Size
    ) -> None:
        letter = self._letter(at)
        before = self._letter(at - 1)
        following = self._letter(at + 1)
        is_near: bool = self.slips.are_neighbours(letter, before)
        is_near = is_near or self.slips.are_neighbours(letter, following)
        extra = self.slips.extra_key if is_near else self.slips.extra
        self._branch(link, at + 1, depth, cost + extra, edits)
        if following and following != letter:
            self.path.data[depth] = following
            self.path.data[depth + 1] = letter
            child = self.trie.step(self.trie.step(link, following), letter)
            self._branch(child, at + 2, depth + 2, cost + self.slips.swapped, edits)

    @nogil
    def _keep(self, value: u32, size: Size, cost: u32) -> None:
        """Different slips may lead to one key."""
        chains = self.chains.data if self.found.size else self.chains.zeros(_CHAINS)
        digest = digest_of(self.path.data, 0, size)
        number: Size = chains[digest % _CHAINS]
        while number:
            kept = self.correction(number - 1)
            if kept.digest == digest and kept.size == size and self._is_path(number - 1):
                kept.cost = min(kept.cost, cost)
                return
            number = kept.earlier
        kept = Correction.at(self.found.grow(Correction.WIDTH), 0)
        kept.cost = cost
        kept.value = value
        kept.start = self.letters.size
        kept.size = size
        kept.digest = digest
        kept.earlier = chains[digest % _CHAINS]
        chains[digest % _CHAINS] = self.found.size // Correction.WIDTH
        self.letters.extend(self.path.data, size)

    @noexcept
    def _is_path(self, number: Size) -> bool:
        difference: u32 = 0
        for index in range(self.correction(number).size):
            difference |= self.key(number)[index] ^ self.path.data[index]
        return not difference
