"""A matcher's pass over text: run the automata, then choose among what they propose."""

from __future__ import annotations

from morph.matcher.evasion.unmasker import Unmasker
from morph.matcher.scan.batch import Batch
from morph.matcher.scan.homonyms import REACH
from morph.matcher.scan.verifier import Verifier
from morph.matcher.sections import PhraseKey, TermRecord, TermTables, record_size
from morph.native.markers import Record, Visible, cfunc, native, noexcept, nogil
from morph.native.pool import Pool, Scratch
from morph.native.primitives import Size, prefetch, u32, u64
from morph.native.vector import Vector
from morph.tagger.morphology import Morphology
from morph.text.folded import Folded
from morph.text.letters import CAPITAL, LETTER, MARK
from morph.text.reader import Reader
from morph.text.words import Bounds, bounds_in, count_bounds, split_tokens, split_words
from morph.trie.automaton import Output

# What to report. COVERING is the longest match at every start: enough to mask them all.
LONGEST, FIRST, OVERLAPPING, COVERING = range(4)
SHIELD = 1 << 30  # as a term's number: any allowed term


class _Candidate(Record):
    start: u32
    end: u32
    term: u32  # or SHIELD


@native
class Scanner(Reader):
    terms: TermTables
    verifier: Verifier
    unmasker: Unmasker | None
    mode: u32
    counting: bool  # if so, matches are not reported
    count: u64
    squeezed: Folded
    classes: Vector  # of the tokens
    phrase_outputs: Vector  # for each token
    letter_outputs: Vector  # for each unit
    batch: Batch
    collecting: bool  # if so, hits become candidates, to be chosen among later
    candidates: Vector  # of _Candidate
    marks_can_wait: bool
    marks_wait: bool
    taken_to: Size  # the caller's offset where the last match ended
    last_end: Size  # the same as a unit of this window
    shielded_to: Size  # the unit where the allowed terms so far end

    def __init__(self, terms: TermTables, morphology: Morphology) -> None:
        Reader.__init__(self, terms.longest + 6 * REACH)
        self.terms = terms
        self.text.by_first_rules = terms.by_first_rules
        self.verifier = Verifier(terms, morphology)
        self.unmasker = None
        if terms.evasion:
            from morph.matcher.evasion.lookalikes import solid_starts

            self.unmasker = Unmasker(terms, morphology.tables)
            self.token_starts = solid_starts
            self.reach += 8 * terms.longest
        self.marks_can_wait = not (terms.has_edge_marks or terms.evasion)
        self.marks_wait = False
        self.squeezed = Folded()
        self.classes = Vector()
        self.phrase_outputs = Vector()
        self.letter_outputs = Vector()
        self.batch = Batch()
        self.candidates = Vector()
        self.collecting = False
        self.mode = LONGEST
        self.counting = False
        self.count = 0
        self.taken_to = 0
        self.last_end = 0
        self.shielded_to = 0

    @noexcept
    def start_row(self) -> None:
        self.taken_to = 0

    @cfunc
    def finish(self) -> None:
        self.verifier.judge.return_tagger()

    @nogil
    def reset(self) -> None:
        Reader.reset(self)
        self.count = self.taken_to = 0
        self.collecting = False

    @nogil
    def process(self) -> None:
        before = self.starts.size
        first = self.first
        self.last_end = 0
        if self.taken_to:
            first = max(first, self.text.unit_at(self.taken_to - self.base))
        self._split(self.text)
        if self.unmasker is not None and self.unmasker.rewrite(self.text, self.verifier.bounds):
            self._scan_both(self.unmasker.clean, first)
        else:
            self._scan(self.text, first, self.last)
        self.place(before, self.text, self.base)
        if self.last_end:
            self.taken_to = self.base + self.text.end_of(self.last_end)

    @property
    def evasion_steps(self) -> int:
        """The work done on disguises so far. It must stay proportional to the text."""
        assert self.unmasker is not None
        return self.unmasker.decoder.steps + self.unmasker.rival.steps

    @nogil
    def _scan_both(self, clean: Folded, first: Size) -> None:
        """Choose among the hits in the text and in its clean copy. The copy alone won't do, since
        a plain hit may look like a disguise: А.А. Блок has a stretched а."""
        self.candidates.size = 0
        self.collecting = True
        self._scan(self.text, 0, self.text.size)
        plain_end = self.candidates.size // _Candidate.WIDTH
        self._split(clean)
        self._scan(clean, clean.unit_at(first), clean.unit_at(self.last))
        self.collecting = False
        found = _Candidate.at(self.candidates.data, 0)
        count = self.candidates.size // _Candidate.WIDTH
        for index in range(plain_end, count):
            found[index].start = clean.start_of(found[index].start)
            found[index].end = clean.end_of(found[index].end)
        count = self._drop_misreadings(plain_end, count)
        self.shielded_to = 0
        plain: Size = 0
        unmasked = plain_end
        while not self.finished and (plain < plain_end or unmasked < count):
            start: Size = min(
                found[plain].start if plain < plain_end else self.text.size,
                found[unmasked].start if unmasked < count else self.text.size,
            )
            self.batch.clear()
            plain = self._recall(plain, plain_end, start)
            middle = self.batch.count()
            unmasked = self._recall(unmasked, count, start)
            if self.batch.count() and first <= start < self.last:
                self.batch.merge(middle)
                first = max(first, self._report_batch(start))

    @nogil
    def _drop_misreadings(self, plain_end: Size, count: Size) -> Size:
        """A disguise that cuts into a plain hit is none: «он не только» has no stretched нет.
        Drop the unmasked candidates that rest on one, and return how many are left in all."""
        assert self.unmasker is not None
        found = _Candidate.at(self.candidates.data, 0)
        spans = bounds_in(self.unmasker.rewritten)
        wrong: Size = 0
        plain: Size = 0
        reach: Size = 0  # of the plain hits that start before a span
        for index in range(count_bounds(self.unmasker.rewritten)):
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
        for index in range(plain_end, count):
            while span < wrong and spans[span].end <= found[index].start:
                span += 1
            if span == wrong or found[index].end <= spans[span].start:
                found[kept] = found[index]
                kept += 1
        return kept

    @nogil
    def _collect(self, start: Size) -> None:
        if self.shielded_to > start:
            self.batch.add(self.shielded_to, SHIELD)
        for index in range(self.batch.count()):
            candidate = _Candidate.at(self.candidates.grow(_Candidate.WIDTH), 0)
            candidate.start = start
            candidate.end = self.batch.hit(index).end
            candidate.term = self.batch.hit(index).term
        self.check_room(self.candidates.size // _Candidate.WIDTH)

    @nogil
    def _recall(self, index: Size, end: Size, start: Size) -> Size:
        """Add the candidates at `start` to the batch, and return where the next ones are."""
        found = _Candidate.at(self.candidates.data, 0)
        while index < end and found[index].start == start:
            if found[index].term == SHIELD:
                self.shielded_to = max(self.shielded_to, found[index].end)
            else:
                self.batch.add(found[index].end, found[index].term)
            index += 1
        return index

    @nogil
    def _split(self, text: Folded) -> None:
        """Marks are tokens if any term has one. In a short text, those that stand only between
        words of terms can wait until two such words turn up."""
        self.marks_wait = self.terms.has_marks and self.marks_can_wait and text.size < 1000
        if self.terms.evasion or (self.terms.has_marks and not self.marks_wait):
            split_tokens(text, self.verifier.bounds)
        elif self.terms.phrases.states.depth:
            split_words(text.units, 0, text.size, self.verifier.bounds)

    @noexcept
    def _has_mark_between_words(self, text: Folded) -> bool:
        bounds = bounds_in(self.verifier.bounds)
        entries = self.verifier.entries.data
        for token in range(1, self.verifier.entries.size):
            if entries[token - 1] and entries[token]:
                for index in range(bounds[token - 1].end, bounds[token].start):
                    if text.units[index] & MARK:
                        return True
        return False

    @nogil
    def _scan(self, text: Folded, first: Size, last: Size) -> None:
        tokens = self._run_phrases(text) if self.terms.phrases.states.depth else 0
        self.letter_outputs.size = 0
        if self.terms.has_spaces:
            self.squeezed.squeeze(text)
            size = self.squeezed.size
            self.terms.letters.run(self.squeezed.units, LETTER, size, True, self.letter_outputs)
            self._choose(text, self.squeezed, tokens, first, last)
        else:
            if self.terms.letters.states.depth:
                self.terms.letters.run(text.units, LETTER, text.size, True, self.letter_outputs)
            if tokens or self.letter_outputs.size:
                self._choose(text, text, tokens, first, last)

    @nogil
    def _run_phrases(self, text: Folded) -> Size:
        """Returns the number of tokens, or 0 if none of them is in any term."""
        self.terms.look_up(text.units, self.verifier.bounds, self.verifier.entries)
        if self.marks_wait and self._has_mark_between_words(text):
            split_tokens(text, self.verifier.bounds)
            self.terms.look_up(text.units, self.verifier.bounds, self.verifier.entries)
        count = self.verifier.entries.size
        entries = self.verifier.entries.data
        classes = self.classes.resize(count)
        found: u32 = 0
        for token in range(count):
            classes[token] = self.terms.token_class(entries[token])
            found |= entries[token]
        if not found:
            return 0
        self.terms.phrases.run(classes, 0xFFFFFFFF, count, True, self.phrase_outputs)
        return count

    @nogil
    def _choose(self, text: Folded, letters: Folded, tokens: Size, first: Size, last: Size) -> None:
        """Go through the places where a term may start. `letters` is what that automaton read."""
        bounds = bounds_in(self.verifier.bounds)
        phrase_outputs = self.phrase_outputs.data
        letter_outputs = self.letter_outputs.data
        units = self.letter_outputs.size
        squeezed: bool = self.terms.has_spaces
        self.shielded_to = 0
        outputs = self.terms.phrases.outputs
        ahead = 0 if self.terms.records_size > 1 << 18 else tokens
        token: Size = 0
        unit: Size = 0
        while True:
            while token < tokens and not phrase_outputs[token]:
                token += 1
            while unit < units and not letter_outputs[unit]:
                unit += 1
            while ahead < min(token + 24, tokens):  # the records of many terms are far apart
                prefetch(outputs, Output.WIDTH * phrase_outputs[ahead])
                output = phrase_outputs[max(0, ahead - 12)]
                prefetch(self.terms.records, self.terms.phrases.output(output).value)
                ahead += 1
            token_start: Size = bounds[token].start if token < tokens else last
            unit_start = last if unit == units else letters.start_of(unit) if squeezed else unit
            start = min(token_start, unit_start)
            if start >= last:
                break
            # An allowed term shields what follows even if it starts where no match may.
            wanted: bool = start >= first
            self.batch.clear()
            if token_start == start:
                if wanted or self.terms.has_allowed:
                    self._gather_phrases(text, token, tokens, wanted)
                token += 1
            middle = self.batch.count()
            if unit_start == start:
                if wanted or self.terms.has_allowed:
                    self._gather_letters(letters, unit, wanted)
                unit += 1
            if 0 < middle < self.batch.count():
                self.batch.merge(middle)
            if self.collecting:
                self._collect(start)
            elif self.batch.count():
                first = max(first, self._report_batch(start))
                if self.finished:
                    break

    @noexcept
    def _is_sought(self, record: TermRecord, unit: u32, wanted: bool) -> bool:
        has_its_capital: bool = unit & CAPITAL != 0 or not record.is_capitalised
        return (wanted or record.is_allowed != 0) and has_its_capital

    @nogil
    def _note(self, record: TermRecord, end: Size) -> None:
        if record.is_allowed:
            self.shielded_to = max(self.shielded_to, end)
        else:
            self.batch.add(end, record.term)

    @nogil
    def _gather_phrases(self, text: Folded, token: Size, tokens: Size, wanted: bool) -> None:
        bounds = Bounds.nth(self.verifier.bounds.data, token)
        size = self.terms.records_size
        output = self.phrase_outputs.data[token]
        while output:
            position: Size = self.terms.phrases.output(output).value
            length: Size = (
                PhraseKey.at(self.terms.records, position).length if position < size else 0
            )
            position += PhraseKey.WIDTH
            while 0 < length <= tokens - token and position < size:
                record = TermRecord.at(self.terms.records, position)
                position += record_size(record, length)
                if (
                    position <= size
                    and self._is_sought(record, text.units[bounds.start], wanted)
                    and self.verifier.matches(text, record, token, length)
                ):
                    self._note(record, bounds[length - 1].end)
                if record.is_last:
                    break
            if self.batch.count() and self.mode != OVERLAPPING:
                break
            output = self.terms.phrases.shorter(output)

    @nogil
    def _gather_letters(self, letters: Folded, unit: Size, wanted: bool) -> None:
        output = self.letter_outputs.data[unit]
        is_plain: bool = not (self.terms.has_allowed or self.terms.has_capitalised)
        if self.counting and self.mode == OVERLAPPING and is_plain and not self.collecting:
            self.count += self.terms.letters.output(output).total
            return
        before = self.batch.count()
        while output:
            end: Size = unit + self.terms.letters.output(output).length
            position: Size = self.terms.letters.output(output).value
            while position < self.terms.records_size and unit < end <= letters.size:
                record = TermRecord.at(self.terms.records, position)
                if self._is_sought(record, letters.units[unit], wanted):
                    self._note(record, letters.end_of(end) if self.terms.has_spaces else end)
                if record.is_last:
                    break
                position += TermRecord.WIDTH
            if self.batch.count() > before and self.mode != OVERLAPPING:
                break
            output = self.terms.letters.shorter(output)

    @nogil
    def _report_batch(self, start: Size) -> Size:
        """Report the matches that the mode wants. Returns where the next ones may start."""
        longest: Size = self.batch.hit(0).end
        for index in range(self.batch.count()):
            end = self.batch.hit(index).end
            if end <= self.shielded_to or (end < longest and self.mode != OVERLAPPING):
                break
            self.count += 1
            if not self.counting:
                self.report(start, end, self.batch.hit(index).term)
            if self.mode == FIRST or self.mode == COVERING:
                self.finished = self.mode == FIRST
                break
        if longest > self.shielded_to and self.mode == LONGEST:
            self.last_end = longest
            return longest
        return start


@native
class Scanners(Pool):
    """A matcher's working memory."""

    terms: Visible[TermTables]
    morphology: Morphology

    def __init__(self, terms: TermTables, morphology: Morphology) -> None:
        Pool.__init__(self)
        self.terms = terms
        self.morphology = morphology

    @cfunc
    def make(self) -> Scratch:
        return Scanner(self.terms, self.morphology)

    @cfunc
    def take(self, mode: u32, counting: bool) -> Scanner:
        """Borrow a scanner, to be given back."""
        scanner: Scanner = self.borrow()  # type: ignore[assignment]
        scanner.mode = mode
        scanner.counting = counting
        scanner.reset()
        return scanner
