"""A matcher's pass over text: run the automata, then choose among what they propose."""

from __future__ import annotations

import cython

if not cython.compiled:
    from morph.dictionary.context import REACH
    from morph.dictionary.tables import Tables
    from morph.machine import *
    from morph.matcher.evasion import Unmasker
    from morph.matcher.tables import *
    from morph.matcher.verifier import Verifier
    from morph.text.folded import Folded
    from morph.text.letters import *
    from morph.text.reader import Reader
    from morph.text.words import *
    from morph.trie.automaton import *
    from morph.vector import Vector

# What to report. COVERING is the longest match at every start: enough to mask them all.
LONGEST, FIRST, OVERLAPPING, COVERING = range(4)
SHIELD = 1 << 30  # as a term's number: any allowed term


class Scanner(Reader):
    def __init__(self, terms: TermTables, tables: Tables) -> None:
        Reader.__init__(self, terms.longest + 8 * (REACH + 2))
        self.terms = terms
        self.text.by_first_rules = terms.by_first_rules
        self.verifier = Verifier(terms, tables)
        self.unmasker: Unmasker | None = None
        if terms.evasion:
            from morph.matcher.lookalikes import solid_starts

            self.unmasker = Unmasker(terms, tables)
            self.token_starts = solid_starts
            self.reach += 8 * terms.longest
        self.marks_can_wait = not (terms.has_edge_marks or terms.evasion)
        self.marks_wait = False
        self.squeezed = Folded()
        self.classes = Vector()
        self.phrase_outputs = Vector()
        self.letter_outputs = Vector()
        self.batch = Vector()  # the matches at one start: an end and a term's number for each
        self.merged = Vector()
        # With evasion, what is found as written and unmasked: a start, an end and a number each.
        self.candidates = Vector()
        self.collecting = False
        self.mode = LONGEST
        self.counting = False
        self.count = 0
        self.taken_to = 0  # the caller's offset where the last match ended
        self.last_end = 0  # the same as a unit of this window
        self.shielded_to = 0

    def reset(self) -> None:
        Reader.reset(self)
        self.count = self.taken_to = 0
        self.collecting = False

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

    def _scan_both(self, clean: Folded, first: Size) -> None:
        """Choose among the hits in the text and in its clean copy. The copy alone won't do, since
        a plain hit may look like a disguise: А.А. Блок has a stretched а."""
        self.candidates.size = 0
        self.collecting = True
        self._scan(self.text, first, self.last)
        plain_end = self.candidates.size
        self._split(clean)
        self._scan(clean, clean.unit_at(first), clean.unit_at(self.last))
        self.collecting = False
        found = self.candidates.data
        for index in range(plain_end, self.candidates.size, 3):
            found[index] = clean.start_of(found[index])
            found[index + 1] = clean.end_of(found[index + 1])
        self.shielded_to = 0
        plain: Size = 0
        unmasked = plain_end
        while not self.finished and (plain < plain_end or unmasked < self.candidates.size):
            start: Size = min(
                found[plain] if plain < plain_end else self.text.size,
                found[unmasked] if unmasked < self.candidates.size else self.text.size,
            )
            self.batch.size = 0
            plain = self._recall(plain, plain_end, start)
            middle = self.batch.size
            unmasked = self._recall(unmasked, self.candidates.size, start)
            if self.batch.size and start >= first:
                self._merge_batch(middle)
                first = max(first, self._report_batch(start))

    def _collect(self, start: Size) -> None:
        if self.shielded_to > start:
            self.batch.push_pair(self.shielded_to, SHIELD)
        for index in range(0, self.batch.size, 2):
            self.candidates.push(start)
            self.candidates.extend(after(self.batch.data, index), 2)
        self.check_room(self.candidates.size // 3)

    def _recall(self, index: Size, end: Size, start: Size) -> Size:
        """Add the candidates at `start` to the batch, and return where the next ones are."""
        found = self.candidates.data
        while index < end and found[index] == start:
            if found[index + 2] == SHIELD:
                self.shielded_to = max(self.shielded_to, found[index + 1])
            else:
                self.batch.extend(after(found, index + 1), 2)
            index += 3
        return index

    def _split(self, text: Folded) -> None:
        """Marks are tokens if any term has one. In a short text, those that stand only between
        words of terms can wait until two such words turn up."""
        self.marks_wait = self.terms.has_marks and self.marks_can_wait and text.size < 1000
        if self.terms.evasion or (self.terms.has_marks and not self.marks_wait):
            split_tokens(text, self.verifier.bounds)
        elif self.terms.phrases.states.depth:
            split_words(text.units, 0, text.size, self.verifier.bounds)

    def _has_mark_between_words(self, text: Folded) -> Flag:
        bounds = self.verifier.bounds.data
        entries = self.verifier.entries.data
        for token in range(1, self.verifier.entries.size):
            if entries[token - 1] and entries[token]:
                for index in range(bounds[2 * token - 1], bounds[2 * token]):
                    if text.units[index] & MARK:
                        return True
        return False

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

    def _run_phrases(self, text: Folded) -> Size:
        """Returns the number of tokens, or 0 if none of them is in any term."""
        self.terms.look_up(text.units, self.verifier.bounds, self.verifier.entries)
        if self.marks_wait and self._has_mark_between_words(text):
            split_tokens(text, self.verifier.bounds)
            self.terms.look_up(text.units, self.verifier.bounds, self.verifier.entries)
        count = self.verifier.entries.size
        entries = self.verifier.entries.data
        classes = self.classes.resize(count)
        table = self.terms.entries
        limit = self.terms.entry_words
        found: u32 = 0
        for token in range(count):
            classes[token] = table[entries[token] if entries[token] < limit else 0]
            found |= entries[token]
        if not found:
            return 0
        self.terms.phrases.run(classes, low32(bit64(32) - 1), count, True, self.phrase_outputs)
        return count

    def _choose(self, text: Folded, letters: Folded, tokens: Size, first: Size, last: Size) -> None:
        """Go through the places where a term may start. `letters` is what that automaton read."""
        bounds = self.verifier.bounds.data
        phrase_outputs = self.phrase_outputs.data
        letter_outputs = self.letter_outputs.data
        units = self.letter_outputs.size
        squeezed: Flag = self.terms.has_spaces
        self.shielded_to = 0
        outputs = self.terms.phrases.outputs
        ahead = 0 if self.terms.record_words > 1 << 18 else tokens
        token: Size = 0
        unit: Size = 0
        while True:
            while token < tokens and not phrase_outputs[token]:
                token += 1
            while unit < units and not letter_outputs[unit]:
                unit += 1
            while ahead < min(token + 24, tokens):  # the records of many terms are far apart
                prefetch(outputs, RECORD * phrase_outputs[ahead])
                output = phrase_outputs[max(0, ahead - 12)]
                prefetch(self.terms.records, outputs[RECORD * output + VALUE])
                ahead += 1
            token_start: Size = bounds[2 * token] if token < tokens else last
            unit_start = last if unit == units else letters.start_of(unit) if squeezed else unit
            start = min(token_start, unit_start)
            if start >= last:
                break
            # An allowed term shields what follows even if it starts where no match may.
            wanted: Flag = start >= first
            self.batch.size = 0
            if token_start == start:
                if wanted or self.terms.has_allowed:
                    self._gather_phrases(text, token, tokens, wanted)
                token += 1
            middle = self.batch.size
            if unit_start == start:
                if wanted or self.terms.has_allowed:
                    self._gather_letters(letters, unit, wanted)
                unit += 1
            if 0 < middle < self.batch.size:
                self._merge_batch(middle)
            if self.collecting:
                self._collect(start)
            elif self.batch.size:
                first = max(first, self._report_batch(start))
                if self.finished:
                    break

    def _is_sought(self, head: u32, unit: u32, wanted: Flag) -> Flag:
        return (wanted or head & ALLOWED != 0) and (unit & CAPITAL != 0 or not head & CAPITALISED)

    def _note(self, head: u32, end: Size) -> None:
        if head & ALLOWED:
            self.shielded_to = max(self.shielded_to, end)
        else:
            self.batch.push_pair(end, head >> 4)

    def _gather_phrases(self, text: Folded, token: Size, tokens: Size, wanted: Flag) -> None:
        bounds = after(self.verifier.bounds.data, 2 * token)
        output = self.phrase_outputs.data[token]
        while output:
            position: Size = self.terms.phrases.record(output)[VALUE]
            length: Size = self.terms.records[position] if position < self.terms.record_words else 0
            position += 1
            while 0 < length <= tokens - token and position < self.terms.record_words:
                record = after(self.terms.records, position)
                position += 1 + (2 * length if record[0] & INFLECTS else length)
                if (
                    position <= self.terms.record_words
                    and self._is_sought(record[0], text.units[bounds[0]], wanted)
                    and self.verifier.matches(text, record, token, length)
                ):
                    self._note(record[0], bounds[2 * length - 1])
                if record[0] & FINAL:
                    break
            if self.batch.size and self.mode != OVERLAPPING:
                break
            output = self.terms.phrases.shorter(output)

    def _gather_letters(self, letters: Folded, unit: Size, wanted: Flag) -> None:
        output = self.letter_outputs.data[unit]
        is_plain: Flag = not (self.terms.has_allowed or self.terms.has_capitalised)
        if self.counting and self.mode == OVERLAPPING and is_plain and not self.collecting:
            self.count += self.terms.letters.record(output)[TOTAL]
            output = 0
        before = self.batch.size
        while output:
            end: Size = unit + self.terms.letters.record(output)[LENGTH]
            position: Size = self.terms.letters.record(output)[VALUE]
            while position < self.terms.record_words and unit < end <= letters.size:
                head = self.terms.records[position]
                if self._is_sought(head, letters.units[unit], wanted):
                    self._note(head, letters.end_of(end) if self.terms.has_spaces else end)
                if head & FINAL:
                    break
                position += 1
            if self.batch.size > before and self.mode != OVERLAPPING:
                break
            output = self.terms.letters.shorter(output)

    def _merge_batch(self, middle: Size) -> None:
        """Order the batch, longest first and then as the terms are. Its two parts are in order."""
        size = self.batch.size
        batch = self.batch.data
        self.merged.size = 0
        left: Size = 0
        right: Size = middle
        while left < middle and right < size:
            lead: Size = batch[left]
            lead -= batch[right]
            if not lead:
                lead = batch[right + 1]
                lead -= batch[left + 1]
            self.merged.extend(after(batch, left if lead >= 0 else right), 2)
            left += 2 * (lead >= 0)
            right += 2 * (lead <= 0)
        self.merged.extend(after(batch, left), middle - left)
        self.merged.extend(after(batch, right), size - right)
        self.batch.size = 0
        self.batch.extend(self.merged.data, self.merged.size)

    def _report_batch(self, start: Size) -> Size:
        """Report the matches that the mode wants. Returns where the next ones may start."""
        batch = self.batch.data
        longest: Size = batch[0]
        for index in range(0, self.batch.size, 2):
            end = batch[index]
            if end <= self.shielded_to or (end < longest and self.mode != OVERLAPPING):
                break
            self.count += 1
            if not self.counting:
                self.report(start, end, batch[index + 1])
            if self.mode == FIRST or self.mode == COVERING:
                self.finished = self.mode == FIRST
                break
        if longest > self.shielded_to and self.mode == LONGEST:
            self.last_end = longest
            return longest
        return start
