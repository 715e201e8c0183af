"""With evasion, the hits in a text and in its clean copy, kept until both have been scanned."""

from __future__ import annotations

from typing import final

from morph.matcher.evasion.clean_copy import CleanCopy
from morph.matcher.records import BY_DISGUISE
from morph.matcher.scan.batch import Batch
from morph.native.markers import Record, inline, native, noexcept, nogil
from morph.native.primitives import Size, u32
from morph.native.vector import Vector
from morph.text.words import bounds_in, count_bounds

SHIELD = 1 << 30  # as a term's number: any allowed term


class Candidate(Record):
    start: u32
    end: u32
    term: u32  # or SHIELD
    how: u32


@final
@native
class Candidates:
    """The plain hits by their starts, then the unmasked ones by theirs."""

    store: Vector  # of Candidate

    def __init__(self) -> None:
        self.store = Vector()

    @inline
    @noexcept
    def count(self) -> Size:
        return self.store.size // Candidate.WIDTH

    @inline
    @noexcept
    def nth(self, index: Size) -> Candidate:
        return Candidate.nth(self.store.data, index)

    @nogil
    def add(self, start: Size, batch: Batch) -> None:
        for index in range(batch.count()):
            candidate = Candidate.at(self.store.grow(Candidate.WIDTH), 0)
            candidate.start = start
            candidate.end = batch.hit(index).end
            candidate.term = batch.hit(index).term
            candidate.how = batch.hit(index).how

    @nogil
    def place_unmasked(self, plain_end: Size, clean: CleanCopy) -> None:
        """Give the hits in the clean copy their places in the text."""
        for index in range(plain_end, self.count()):
            candidate = self.nth(index)
            candidate.start = clean.starts.data[candidate.start]
            candidate.end = clean.ends.data[candidate.end - 1]
            candidate.how = BY_DISGUISE

    @nogil
    def drop_misreadings(self, plain_end: Size, rewritten: Vector) -> None:
        """A disguise that cuts into a plain hit is none: «он не только» has no stretched нет.
        Drop the unmasked hits that rest on one. The Bounds in `rewritten` are used up."""
        found = self.nth(0)
        spans = bounds_in(rewritten)
        wrong: Size = 0
        plain: Size = 0
        reach: Size = 0  # of the plain hits that start before a span
        for index in range(count_bounds(rewritten)):
            cuts: bool = False
            while plain < plain_end and found[plain].start < spans[index].start:
                reach = max(reach, 0 if found[plain].term == SHIELD else found[plain].end)
                plain += 1
            inner: Size = plain
            while inner < plain_end and found[inner].start < spans[index].end:
                cuts |= found[inner].end > spans[index].end and found[inner].term != SHIELD
                inner += 1
            if cuts or reach > spans[index].start:
                spans[wrong] = spans[index]
                wrong += 1
        kept: Size = plain_end
        span: Size = 0
        for index in range(plain_end, self.count()):
            while span < wrong and spans[span].end <= found[index].start:
                span += 1
            if span == wrong or found[index].end <= spans[span].start:
                found[kept] = found[index]
                kept += 1
        self.store.size = kept * Candidate.WIDTH
