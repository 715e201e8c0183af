"""A matcher's pass over text: run the automata, then choose among what they propose."""

from __future__ import annotations

from morph.matcher.evasion.clean_copy import CleanCopy
from morph.matcher.evasion.margins import solid_starts
from morph.matcher.evasion.unmasker import Unmasker
from morph.matcher.hit_list import HitList
from morph.matcher.records import (
    BY_FORM,
    NO_EDGE,
    QUOTE_EDGE,
    PhraseKey,
    TermRecord,
    edge_of,
    record_size,
)
from morph.matcher.roots.finder import RootFinder
from morph.matcher.scan.candidates import SHIELD, Candidates
from morph.matcher.scan.homonyms import REACH
from morph.matcher.scan.line_ends import Rejoiner
from morph.matcher.scan.loose import LooseFinder
from morph.matcher.scan.reporter import OVERLAPPING, Reporter
from morph.matcher.scan.tokens import Tokens
from morph.matcher.scan.verifier import NO_HIT, Verifier
from morph.matcher.sections import TermTables
from morph.native.markers import ccall, cfunc, inline, native, noexcept, nogil
from morph.native.primitives import Array, Size, prefetch, u32
from morph.native.vector import Vector
from morph.tagger.morphology import Morphology
from morph.text.folded import Folded
from morph.text.letters import BREAK, CAPITAL, JOINER
from morph.text.reader import Reader
from morph.text.words import bounds_in, next_with
from morph.trie.automaton import Output

_ANY_BITS = 0xFFFFFFFF


@native
class Scanner(Reporter):
    morphology: Morphology
    verifier: Verifier
    tokens: Tokens
    unmasker: Unmasker | None  # kept, like `roots`, even for terms that have no use for it
    roots: RootFinder | None
    loose: LooseFinder | None
    loose_hits: HitList
    root_hits: HitList
    rejoiner: Rejoiner
    selection: Vector | None  # for each term, whether it is sought
    squeezed: Folded
    phrase_outputs: Vector  # for each token
    letter_outputs: Vector  # for each unit
    places: Vector
    collecting: bool  # if so, hits become candidates, to be chosen among later
    candidates: Candidates
    taken_to: Size  # the caller's offset where the last match ended

    def __init__(self, morphology: Morphology) -> None:
        Reporter.__init__(self)
        self.morphology = morphology
        self.verifier = Verifier(morphology)
        self.tokens = self.verifier.tokens
        self.unmasker = self.roots = self.loose = self.selection = None
        self.loose_hits = HitList()
        self.root_hits = HitList()
        self.rejoiner = Rejoiner(morphology.tables.words)
        self.squeezed = Folded()
        self.phrase_outputs = Vector()
        self.letter_outputs = Vector()
        self.places = Vector()
        self.candidates = Candidates()
        self.collecting = False
        self.taken_to = 0

    @ccall
    def use(self, terms: TermTables) -> None:
        """Search for these terms from now on."""
        self.terms = terms
        self.reach = (1 if terms.is_first_version else 3) * terms.longest + 6 * REACH
        self.text.by_first_rules = terms.by_first_rules
        self.spans = 0
        self.verifier.use(terms)
        self.rejoiner.vocabulary = terms.vocabulary
        self.loose = self.token_starts = None
        if terms.pairs is not None:
            self.loose = LooseFinder(terms, self.verifier, self.morphology)
        if self.roots is None and terms.roots.depth:
            self.roots = RootFinder(self.morphology)
        if self.roots is not None:
            self.roots.terms = terms
        if self.unmasker is None and terms.evasion:
            self.unmasker = Unmasker(self.morphology)
        if self.unmasker is not None:
            self.unmasker.use(terms, self.roots)
        if terms.evasion:
            self.token_starts = solid_starts
            self.reach += 8 * max(terms.longest, terms.roots.depth)

    @noexcept
    def start_row(self) -> None:
        self.taken_to = 0
        if self.loose is not None:
            self.loose.people.row += 1

    @cfunc
    def finish(self) -> None:
        self.verifier.judge.return_tagger()

    @nogil
    def reset(self) -> None:
        self.next_window()
        self.start_row()

    @nogil
    def next_window(self) -> None:
        """Forget the results so far, but not the people who have been named."""
        Reader.reset(self)
        self.count = self.taken_to = self.hows.size = 0
        self.collecting = False

    @nogil
    def process(self) -> None:
        before = self.starts.size
        first = self.first
        self.last_end = 0
        if self.taken_to:
            first = max(first, self.text.unit_at(self.taken_to - self.base))
        if self.loose is not None:
            self.loose.people.window += 1
        is_cut: bool = self.text.seen & BREAK != 0 and self.text.seen & JOINER != 0
        if is_cut and not self.terms.is_first_version and self.rejoiner.rejoin(self.text):
            joined_first = self.rejoiner.joined.unit_at(first)
            self._read(self.rejoiner.joined, joined_first, self.rejoiner.joined.unit_at(self.last))
            self.place(before, self.rejoiner.joined, 0)
            self.last_end = self.rejoiner.joined.end_of(self.last_end) if self.last_end else 0
        else:
            self._read(self.text, first, self.last)
        self.place(before, self.text, self.base)
        if self.last_end:
            self.taken_to = self.base + self.text.end_of(self.last_end)

    @nogil
    def _read(self, text: Folded, first: Size, last: Size) -> None:
        self._answer_for(first, last)
        self.tokens.split(text)
        if (
            self.terms.evasion
            and self.unmasker is not None
            and self.unmasker.rewrite(text, self.tokens.bounds)
        ):
            self._scan_both(text, self.unmasker.clean, first, last)
        else:
            self._scan(text, first, last)

    @noexcept
    def _answer_for(self, first: Size, last: Size) -> None:
        if self.loose is not None:
            self.loose.people.first = first
            self.loose.people.last = last

    @property
    def spread_steps(self) -> int:
        """The work done on words that stand apart so far. It too must stay proportional."""
        assert self.loose is not None
        return self.loose.spread.steps

    @property
    def evasion_steps(self) -> int:
        """The work done on disguises so far. It must stay proportional to the text."""
        assert self.unmasker is not None
        return self.unmasker.weigher.steps

    @nogil
    def _scan_both(self, text: Folded, clean: CleanCopy, first: Size, last: Size) -> None:
        """Choose among the hits in the text and in its clean copy. The copy alone won't do, since
        a plain hit may look like a disguise: А.А. Блок has a stretched а."""
        assert self.unmasker is not None
        self.candidates.store.size = 0
        self.collecting = True
        self._scan(text, 0, text.size)
        plain_end = self.candidates.count()
        self.tokens.split(clean.text)
        self._answer_for(clean.unit_at(first), clean.unit_at(last))
        self._scan(clean.text, clean.unit_at(first), clean.unit_at(last))
        self.collecting = False
        self.candidates.place_unmasked(plain_end, clean)
        self.candidates.drop_misreadings(plain_end, self.unmasker.rewritten)
        found = self.candidates.nth(0)
        count = self.candidates.count()
        self.shielded_to = 0
        plain: Size = 0
        unmasked = plain_end
        while not self.finished and (plain < plain_end or unmasked < count):
            start: Size = min(
                found[plain].start if plain < plain_end else text.size,
                found[unmasked].start if unmasked < count else text.size,
            )
            self.batch.clear()
            plain = self._recall(plain, plain_end, start)
            middle = self.batch.count()
            unmasked = self._recall(unmasked, count, start)
            if self.batch.count() and first <= start < last:
                self.batch.merge(middle)
                first = max(first, self.report_batch(start))

    @nogil
    def _collect(self, start: Size) -> None:
        if self.shielded_to > start:
            self.batch.add(self.shielded_to, SHIELD, BY_FORM)
        self.candidates.add(start, self.batch)
        self.check_room(self.candidates.count())

    @nogil
    def _recall(self, index: Size, end: Size, start: Size) -> Size:
        """Add the candidates at `start` to the batch, and return where the next ones are."""
        found = self.candidates.nth(0)
        while index < end and found[index].start == start:
            if found[index].term == SHIELD:
                self.shielded_to = max(self.shielded_to, found[index].end)
            else:
                self.batch.add(found[index].end, found[index].term, found[index].how)
            index += 1
        return index

    @nogil
    def _scan(self, text: Folded, first: Size, last: Size) -> None:
        self.loose_hits.clear()
        self.root_hits.clear()
        tokens = self._run_phrases(text) if self.terms.phrases.states.depth else 0
        if self.terms.roots.depth and self.roots is not None:
            self.roots.find(text, self.root_hits)
        self.letter_outputs.size = 0
        if self.terms.has_spaces:
            self.squeezed.squeeze(text)
            size = self.squeezed.size
            self.terms.run_letters(self.squeezed.units, size, self.letter_outputs, self.places)
            self._choose(text, self.squeezed, tokens, first, last)
        else:
            if self.terms.letters.states.depth:
                self.terms.run_letters(text.units, text.size, self.letter_outputs, self.places)
            if tokens or self.letter_outputs.size or self.root_hits.store.size:
                self._choose(text, text, tokens, first, last)

    @nogil
    def _run_phrases(self, text: Folded) -> Size:
        """Returns the number of tokens, or 0 if none of them is in any term."""
        count = self.tokens.look_up(text)
        if count:
            classes = self.tokens.classes.data
            self.terms.phrases.run(classes, _ANY_BITS, count, True, self.phrase_outputs)
        if self.loose is not None:
            self.loose.find(text, count, self.loose_hits)
        return count

    @nogil
    def _choose(self, text: Folded, letters: Folded, tokens: Size, first: Size, last: Size) -> None:
        """Go through the places where a term may start. `letters` is what that automaton read."""
        bounds = bounds_in(self.tokens.bounds)
        phrase_outputs = self.phrase_outputs.data
        letter_outputs = self.letter_outputs.data
        units = self.letter_outputs.size
        squeezed: bool = self.terms.has_spaces
        self.shielded_to = 0
        outputs = self.terms.phrases.outputs
        ahead = 0 if self.terms.records_size > 1 << 18 else tokens
        token: Size = 0
        unit: Size = 0
        led: Size = -1  # the last token whose quote or dash has been tried as a start
        while True:
            token = _next_filled(phrase_outputs, token, tokens)
            unit = _next_filled(letter_outputs, unit, units)
            while ahead < min(token + 24, tokens):  # the records of many terms are far apart
                prefetch(outputs, Output.WIDTH * phrase_outputs[ahead])
                output = phrase_outputs[max(0, ahead - 12)]
                prefetch(self.terms.records, self.terms.phrases.output(output).value)
                ahead += 1
            token_start: Size = bounds[token].start if token < tokens else last + 1
            lead: u32 = NO_EDGE
            if self.terms.has_leads and led < token < tokens and token_start:
                lead = edge_of(text.units[token_start - 1])
                token_start -= lead != NO_EDGE
            unit_start = last if unit == units else letters.start_of(unit) if squeezed else unit
            listed_start = min(self.loose_hits.next_start(), self.root_hits.next_start())
            start = min(token_start, unit_start, listed_start)
            if start >= last:
                break
            # An allowed term shields what follows even if it starts where no match may.
            wanted: bool = start >= first
            self.batch.clear()
            if token_start == start:
                if wanted or self.terms.has_allowed:
                    self._gather_phrases(text, token, tokens, wanted, lead)
                led = token
                token += lead == NO_EDGE
            if listed_start == start:
                self._gather_listed(text, self.loose_hits, start, wanted)
                self._gather_listed(text, self.root_hits, start, wanted)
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
                first = max(first, self.report_batch(start))
                if self.finished:
                    break

    @noexcept
    def _is_sought(self, record: TermRecord, unit: u32, wanted: bool) -> bool:
        if self.selection is not None and not record.is_allowed:
            wanted = (
                wanted
                and record.term < self.selection.size
                and self.selection.data[record.term] != 0
            )
        has_its_capital: bool = unit & CAPITAL != 0 or not record.is_capitalised
        return (wanted or record.is_allowed != 0) and has_its_capital

    @noexcept
    def _opens_right(self, text: Folded, record: TermRecord, start: Size, lead: u32) -> bool:
        """Whether a term may start with the `lead` before the unit `start`, or without one."""
        if not record.has_edge_rules or self.terms.is_first_version:
            return lead == NO_EDGE
        facts = self.terms.facts_of(record)
        if lead != NO_EDGE or facts.opens_with != QUOTE_EDGE:
            return facts.opens_with == lead
        is_quoted: bool = start > 0 and edge_of(text.units[start - 1]) == QUOTE_EDGE
        return not is_quoted and (text.units[start] & CAPITAL != 0 or not facts.is_a_name)

    @nogil
    def _note(self, record: TermRecord, end: Size, how: u32) -> None:
        if record.is_allowed:
            self.shielded_to = max(self.shielded_to, end)
        else:
            self.batch.add(end, record.term, how)

    @nogil
    def _gather_phrases(
        self, text: Folded, token: Size, tokens: Size, wanted: bool, lead: u32
    ) -> None:
        start = self.tokens.start(token)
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
                is_sought: bool = position <= size and self._is_sought(
                    record, text.units[start], wanted
                )
                if is_sought and self._opens_right(text, record, start, lead):
                    end = self.verifier.end_of_hit(text, record, token, length)
                    if end != NO_HIT:
                        self._note(record, end, self.verifier.how)
                        if self.batch.count() > 1:
                            self.batch.settle_last()
                if record.is_last:
                    break
            if self.batch.count() and self.mode != OVERLAPPING:
                break
            output = self.terms.phrases.shorter(output)

    @nogil
    def _gather_listed(self, text: Folded, hits: HitList, start: Size, wanted: bool) -> None:
        while hits.next_start() == start:
            hit = hits.take()
            record = TermRecord.at(hit.record, 0)
            if self._is_sought(record, text.units[start], wanted):
                self._note(record, hit.end, hit.how)
                if self.batch.count() > 1:
                    self.batch.settle_last()

    @nogil
    def _gather_letters(self, letters: Folded, unit: Size, wanted: bool) -> None:
        output = self.letter_outputs.data[unit]
        is_plain: bool = not (self.terms.has_allowed or self.terms.has_capitalised)
        is_plain = is_plain and self.selection is None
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
                    self._note(
                        record, letters.end_of(end) if self.terms.has_spaces else end, BY_FORM
                    )
                if record.is_last:
                    break
                position += TermRecord.WIDTH
            if self.batch.count() > before and self.mode != OVERLAPPING:
                break
            output = self.terms.letters.shorter(output)


@inline
@noexcept
def _next_filled(items: Array, index: Size, count: Size) -> Size:
    return index if index >= count or items[index] else next_with(items, index, count, _ANY_BITS)
