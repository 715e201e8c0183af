"""From terms to the sections of a matcher file.

Both automata hold their keys reversed and run from the end of the text. Their outputs then list
the terms that start at a place, longest first, which is the order that results need.
"""

from __future__ import annotations

from typing import Any, final

from morph.errors import InputError
from morph.matcher.build.drafts import Drafts
from morph.matcher.sections import TEXT_RULES, PhraseKey, TermRecord
from morph.matcher.term import Options, Term, identity_of, options_of
from morph.native.markers import cfunc, native
from morph.native.primitives import Array, Size, after, check_signals, on_stack, prefetch, u32
from morph.native.vector import Vector
from morph.tagger.morphology import Morphology
from morph.text.folded import Folded
from morph.text.letters import BREAK, MARK, RUSSIAN, WORD, is_latin
from morph.text.words import Bounds, split_tokens, split_words
from morph.trie.builder import build_trie
from morph.trie.keys import Keys
from morph.trie.linker import build_automaton

DENSE_LETTER_STATES = 1 << 16
SHORTEST_KEY = 3  # tokens; fewer would propose too many terms in vain
LONGEST_CUT = 32


@final
@native
class Builder:
    evasion: bool
    terms: list[Any]  # those that are sought
    drafts: Drafts
    inside_records: Vector
    letter_keys: Keys
    fragment_keys: Keys
    records: Vector  # as the file will have them
    longest: Size
    has_spaces: bool
    has_capitalised: bool
    has_latin: bool
    # The current term.
    text: Folded
    squeezed: Folded
    bounds: Vector
    fragment_bounds: Vector

    def __init__(self, morphology: Morphology, evasion: bool) -> None:
        self.evasion = evasion
        self.terms = []
        self.drafts = Drafts(morphology)
        self.inside_records = Vector()
        self.letter_keys = Keys()
        self.fragment_keys = Keys()
        self.records = Vector([0])
        self.longest = 0
        self.has_spaces = self.has_capitalised = self.has_latin = False
        self.text = Folded()
        self.squeezed = Folded()
        self.bounds = Vector()
        self.fragment_bounds = Vector()

    def add_all(self, terms: list[Any], options: Options, allowed: bool) -> None:
        """Add terms under the matcher's options. Of equal terms, only the first counts."""
        if not allowed:
            self.terms = terms
        self.has_capitalised |= options.capitalized
        for number in range(len(terms)):
            if number & 0xFFF == 0:
                check_signals()
            term = terms[number]
            is_plain: bool = type(term) is str or not isinstance(term, Term)
            self._add(term, number, options if is_plain else options_of(term, options), allowed)

    @cfunc
    def _add(self, term: Any, number: Size, options: Options, allowed: bool) -> None:
        exact: bool
        inside: bool
        capitalised: bool
        pos: u32
        exact, inside, capitalised, pos = options
        self.text.read_str(term)
        if not split_tokens(self.text, self.bounds):
            kind = "allowed term" if allowed else "term"
            raise InputError(f"{kind} {number} (counting from 0) is empty: {str(term)!r}")
        self.has_capitalised |= capitalised
        head = on_stack(TermRecord.WIDTH)
        head[0] = 0
        record = TermRecord.at(head, 0)
        record.term = number
        record.is_allowed = allowed
        record.is_capitalised = capitalised
        if inside:
            self._add_inside(head[0])
        # An allowed word shields its forms too: рубль, рубля.
        if not inside or allowed:
            self.drafts.add(head[0], self.text, self.bounds)
            if not exact and self.text.seen & RUSSIAN:
                self.drafts.inflect(term, self.text, self.bounds, pos)

    @cfunc
    def _add_inside(self, head: u32) -> None:
        self.squeezed.squeeze(self.text)
        units = self.squeezed.units
        # A space at an edge is part of the term; the line end of a file's line is not.
        start: Size = self.text.units[0] & BREAK != 0
        end: Size = self.squeezed.size - (self.text.units[self.text.size - 1] & BREAK != 0)
        for index in range(start, end):
            if not units[index] & (WORD | MARK):
                units[index] = ord(" ")
                self.has_spaces = True
        self.letter_keys.add_reversed(units, start, end)
        self.inside_records.push(head)
        if self.evasion:
            for index in range(split_words(units, start, end, self.fragment_bounds)):
                word = Bounds.nth(self.fragment_bounds.data, index)
                self.fragment_keys.add(units, word.start, word.end)
                self.has_latin |= is_latin(units[word.start])

    @cfunc
    def _write_records(self, keys: Keys, group: Size, drafts: Vector, starts: Array) -> Size:
        """Write the records of one key, each of equal terms once. Returns how many are sought."""
        first = keys.groups.data[group]
        last = keys.groups.data[group + 1]
        seen: set[object] | None = set() if last - first > 1 else None
        sought: Size = 0
        latest = self.records.size
        for place in range(first, last):
            number = keys.order.data[place]
            draft = TermRecord.at(drafts.data, starts[number])
            if seen is not None and not draft.is_allowed:
                identity = identity_of(self.terms[draft.term])
                if identity in seen:
                    continue
                seen.add(identity)
            latest = self.records.size
            self.records.extend(
                after(drafts.data, starts[number]), starts[number + 1] - starts[number]
            )
            sought += not draft.is_allowed
        TermRecord.at(self.records.data, latest).is_last = True
        return sought

    @cfunc
    def _letter_automaton(self) -> Any:
        keys = self.letter_keys
        starts: Vector = Vector(range(self.inside_records.size + 1))
        values: Vector = Vector()
        weights: Vector = Vector()
        weights.zeros(self.inside_records.size + 1)
        for group in range(keys.sort()):
            value = self.records.size
            values.push(value)
            weights.data[value] = self._write_records(keys, group, self.inside_records, starts.data)
        trie = build_trie(keys, values.data, False, None)
        return build_automaton(trie, DENSE_LETTER_STATES, weights)

    @cfunc
    def _phrase_automaton(self) -> Any:
        """A short term's key stops where no other term shares it: the automaton
        shrinks several times, and the time stays linear. Longer keys still mean longer terms."""
        full: Keys = self.drafts.class_keys()
        keys: Keys = Keys()
        positions: Vector = Vector()
        starts = self.drafts.starts.data
        groups = full.sort()
        shared_before: Size = 0
        for group in range(groups):
            if group + 8 < groups:  # sorted order is random order in memory
                prefetch(full.ends.data, full.first_of(group + 8))
                prefetch(starts, full.first_of(group + 8))
                prefetch(full.key(full.first_of(group + 4)), 0)
                prefetch(self.drafts.records.data, starts[full.first_of(group + 4)])
            length = full.length(full.first_of(group))
            classes = full.key(full.first_of(group))
            shared_after = full.shared(group, group + 1) if group + 1 < groups else 0
            kept = min(length, max(shared_before + 1, shared_after + 1, SHORTEST_KEY))
            if length > LONGEST_CUT:
                kept = length
            key = keys.letters.grow(kept)
            for index in range(kept):
                key[index] = classes[kept - 1 - index]
            keys.close()
            positions.push(self.records.size)
            PhraseKey.at(self.records.grow(PhraseKey.WIDTH), 0).length = length
            self._write_records(full, group, self.drafts.records, starts)
            self.longest = max(self.longest, length)
            shared_before = shared_after
        values: Vector = Vector()
        for group in range(keys.sort()):
            values.push(positions.data[keys.first_of(group)])
        return build_automaton(build_trie(keys, values.data, False, None), 0, Vector())

    def finish(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The sections, and the facts that the scanner needs."""
        self.drafts.members.clear()
        vocabulary = self.drafts.vocabulary
        ones: Vector = Vector([1] * self.fragment_keys.sort())
        sections = {
            "vocabulary": vocabulary.finish().section(),
            "filter": vocabulary.filter().view(),
            "entries": vocabulary.entries.view(),
            "slots": self.drafts.slots.view(),
            "fragments": build_trie(self.fragment_keys, ones.data, True, None).section(),
        }
        sections |= self._letter_automaton().sections("letters")
        sections |= self._phrase_automaton().sections("phrases")
        sections["records"] = self.records.view()
        return sections, {
            "text_rules": TEXT_RULES,
            "longest": self.longest,
            "has_marks": vocabulary.has_marks,
            "has_edge_marks": self.drafts.has_edge_marks,
            "has_spaces": self.has_spaces,
            "has_capitalised": self.has_capitalised,
            "has_latin": self.has_latin or vocabulary.has_latin,
        }
