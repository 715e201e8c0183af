"""Choosing which of the hits at one place to report."""

from __future__ import annotations

from morph.matcher.records import BY_FORM, TermFacts
from morph.matcher.scan.batch import Batch
from morph.matcher.sections import TermTables
from morph.native.markers import cfunc, native, nogil
from morph.native.primitives import Size, low32, u32, u64
from morph.native.vector import Vector
from morph.text.reader import Reader

# What to report. COVERING is the longest match at every start: enough to mask them all.
LONGEST, FIRST, OVERLAPPING, COVERING = range(4)


@native
class Reporter(Reader):
    terms: TermTables
    mode: u32
    counting: bool  # if so, matches are not reported
    count: u64
    batch: Batch
    hows: Vector  # of the results, as far as the last that was not found BY_FORM
    label_stamps: Vector  # for each label, the number of the last span that was reported for it
    spans: u32
    last_end: Size  # the unit of this window where the last match ended
    shielded_to: Size  # the unit where the allowed terms so far end

    def __init__(self) -> None:
        Reader.__init__(self, 0)
        self.mode = LONGEST
        self.counting = False
        self.batch = Batch()
        self.hows = Vector()
        self.label_stamps = Vector()
        self.count = self.spans = self.last_end = self.shielded_to = 0

    @cfunc
    def take_hows(self) -> Vector | None:
        hows = self.hows
        if not hows.size:
            return None
        self.hows = Vector()
        return hows

    @nogil
    def report_batch(self, start: Size) -> Size:
        """Report the matches that the mode wants. Returns where the next ones may start."""
        longest: Size = self.batch.hit(0).end
        for index in range(self.batch.count()):
            end = self.batch.hit(index).end
            if end <= self.shielded_to or (end < longest and self.mode != OVERLAPPING):
                break
            if self.mode == LONGEST and self.batch.count() > 1 and self._repeats_label(index):
                continue
            self.count += 1
            if not self.counting:
                if self.batch.hit(index).how != BY_FORM:
                    while self.hows.size < self.starts.size:
                        self.hows.push(BY_FORM)
                    self.hows.push(self.batch.hit(index).how)
                self.report(start, end, self.batch.hit(index).term)
            if self.mode == FIRST or self.mode == COVERING:
                self.finished = self.mode == FIRST
                break
        if longest > self.shielded_to and self.mode == LONGEST:
            self.last_end = longest
            return longest
        return start

    @nogil
    def _repeats_label(self, index: Size) -> bool:
        """Whether a hit of the batch has the label of an earlier one."""
        term: Size = self.batch.hit(index).term
        if not self.terms.has_labels or term >= self.terms.fact_count:
            return False
        if not index:
            self.spans = low32(self.spans + 1)
            if self.spans <= 1:
                self.spans = 1
                self.label_stamps.zeros(self.terms.fact_count)
        label: Size = min(TermFacts.nth(self.terms.facts, term).label, term)
        is_repeat: bool = self.label_stamps.data[label] == self.spans
        self.label_stamps.data[label] = self.spans
        return is_repeat
