"""One dictionary's tags: as Tag objects, and as bit sets for finding a form by its grammemes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Annotated, Any, NamedTuple, final

import cython

from morph.errors import InputError, damaged
from morph.grammar.tag import Tag, excluded_by, tag_class
from morph.grammar.traits import GENDER
from morph.lexicon.sections import Tables
from morph.native.markers import Record, Visible, cfunc, inline, native, noexcept, struct
from morph.native.primitives import Array, Size, low32, mix, on_stack, popcount, u32, u64
from morph.native.vector import Vector

MOST_GRAMMEMES = 127  # the last bit stands for every grammeme that no tag has
_ANSWERS = 1 << 12


class _Wish(Record):
    """Grammemes that are asked for, as a TagRow's bits."""

    low_needed: u64
    high_needed: u64
    low_excluded: u64
    high_excluded: u64


class _Answer(Record):
    """What `nearest` gave lately."""

    low_needed: u64
    high_needed: u64
    source: u32  # plus 1
    form: Annotated[u32, 31]  # plus 1
    has_variants: Annotated[u32, 1]


@struct
class Nearest(NamedTuple):
    form: Size  # or -1
    has_variants: bool  # later forms of the paradigm have the same tag


def bit_set(grammemes: Iterable[str], bits: dict[str, int]) -> int:
    return sum([int(2 ** bits[name]) for name in set(grammemes) if name in bits])


@noexcept
def _count(low: u64, high: u64) -> Size:
    halves = popcount(low32(low)) + popcount(low32(low >> 32))
    return halves + popcount(low32(high)) + popcount(low32(high >> 32))


@final
@native
class Tagset:
    tables: Tables
    tag_class: Visible[type[Tag]]
    lines: list[str]
    tags: list[Tag | None]  # made from the lines on first use
    wishes: Vector  # of _Wish
    wish_numbers: dict[str, int]
    answers: Vector  # a hash table of _Answer, made on first use
    after_numbers: dict[int, int]  # what WordForm.after_number has worked out
    variants: dict[tuple[object, ...], int]  # and its latest choices among variants
    low_inclusive: u64
    high_inclusive: u64

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.lines = tables.container.text("tags").split("\n")
        names = self.lines.pop(0).split(",")
        if len(self.lines) != tables.tag_count or len(names) > MOST_GRAMMEMES:
            raise damaged(tables.container.origin, "its tags and their traits differ in number")
        self.tags = [None] * len(self.lines)
        self.tag_class = tag_class(frozenset(names) - Tag.KNOWN_GRAMMEMES)
        self.wishes = Vector()
        self.answers = Vector()
        self.after_numbers = {}
        self.variants = {}
        self.wish_numbers = {}
        bits = {name: bit for bit, name in enumerate(names)}
        self.high_inclusive, self.low_inclusive = divmod(bit_set(["incl"], bits), 1 << 64)
        for name in self.tag_class.KNOWN_GRAMMEMES:
            self.wish_numbers[name] = len(self.wish_numbers)
            wish = _Wish.at(self.wishes.grow(_Wish.WIDTH), 0)
            needed = bit_set([name], {name: bits.get(name, MOST_GRAMMEMES)})
            wish.high_needed, wish.low_needed = divmod(needed, 1 << 64)
            wish.high_excluded, wish.low_excluded = divmod(
                bit_set(excluded_by(name), bits), 1 << 64
            )

    @inline
    @cfunc
    def of(self, form: u32) -> Tag:
        tag = self.tags[self.tables.tag(form)]
        return self._make(self.tables.tag(form)) if tag is None else tag

    @cfunc
    def _make(self, number: Size) -> Tag:
        try:
            tag = self.tags[number] = self.tag_class(self.lines[number])
        except InputError as error:
            raise damaged(self.tables.container.origin, f"a tag has an {error}") from None
        return tag

    @cfunc
    def _wish(self, grammeme: str) -> _Wish:
        number = self.wish_numbers.get(grammeme)
        if number is None:
            self.tag_class.check([grammeme])
        return _Wish.nth(self.wishes.data, number or 0)

    @cfunc
    def nearest(self, form: u32, required: Iterable[Any], preferred: tuple[Any, ...]) -> Nearest:
        """The form of the same paradigm that has `required`, has `preferred` if it can, and
        otherwise differs least."""
        needs = self._together(required, on_stack(_Wish.WIDTH))
        likes = self._together(preferred, on_stack(_Wish.WIDTH))
        if preferred:
            return self._search(form, needs, likes)
        needed = needs.low_needed ^ needs.high_needed
        slot: Size = mix(mix(form, low32(needed)), low32(needed >> 32)) & (_ANSWERS - 1)
        with cython.critical_section(self):
            if not self.answers.size:
                self.answers.zeros(_Answer.WIDTH * _ANSWERS)
            answer = _Answer.nth(self.answers.data, slot)
            if (
                answer.source != form + 1
                or answer.low_needed != needs.low_needed
                or answer.high_needed != needs.high_needed
            ):
                found = self._search(form, needs, likes)
                answer.low_needed = needs.low_needed
                answer.high_needed = needs.high_needed
                answer.source = form + 1
                answer.form = found.form + 1
                answer.has_variants = found.has_variants
            following: Size = answer.form
            return Nearest(following - 1, answer.has_variants != 0)

    @cfunc
    def _together(self, grammemes: Iterable[Any], room: Array) -> _Wish:
        every = _Wish.at(room, 0)
        every.low_needed = every.high_needed = every.low_excluded = every.high_excluded = 0
        for grammeme in grammemes:
            wish = self._wish(grammeme)
            every.low_needed |= wish.low_needed
            every.high_needed |= wish.high_needed
            every.low_excluded |= wish.low_excluded
            every.high_excluded |= wish.high_excluded
        return every

    @noexcept
    def _search(self, form: u32, needs: _Wish, likes: _Wish) -> Nearest:
        tags = self.tables.tags
        own = self.tables.tag(form)
        low_target = tags[own].low_grammemes & ~likes.low_excluded | likes.low_needed
        high_target = tags[own].high_grammemes & ~likes.high_excluded | likes.high_needed
        low_target = low_target & ~needs.low_excluded | needs.low_needed
        high_target = high_target & ~needs.high_excluded | needs.high_needed
        best: Size = -1
        best_likeness: Size = -1000
        has_variants: bool = False
        traits = self.tables.traits(form)  # a plural keeps the gender that it has: Ивановны
        for candidate in range(self.tables.first(form), self.tables.end(form)):
            low = tags[self.tables.tag(candidate)].low_grammemes
            high = tags[self.tables.tag(candidate)].high_grammemes
            if not (needs.low_needed & ~low) | (needs.high_needed & ~high):
                likeness: Size = 10 * _count(low & low_target, high & high_target)
                likeness -= _count(low ^ low_target, high ^ high_target)
                likeness -= 30 * _count(low & likes.low_excluded, high & likes.high_excluded)
                likeness -= (self.tables.traits(candidate) ^ traits) & GENDER != 0
                # An imperative is «сделай», unless «сделаем» is asked for.
                likeness -= (low & self.low_inclusive | high & self.high_inclusive) != 0
                if likeness > best_likeness:
                    best = candidate
                    best_likeness = likeness
                    has_variants = False
                elif likeness == best_likeness:
                    has_variants |= self.tables.tag(candidate) == self.tables.tag(best)
        return Nearest(best, has_variants)
