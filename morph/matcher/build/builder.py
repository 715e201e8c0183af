"""From terms to the sections of a matcher file.

Both automata hold their keys reversed and run from the end of the text. Their outputs then list
the terms that start at a place, longest first, which is the order that results need.
"""

from __future__ import annotations

from typing import Any, final

from morph.errors import InputError
from morph.grammar.traits import ADJF, NOUN
from morph.matcher.build.chance import is_rare_inside
from morph.matcher.build.drafts import Drafts
from morph.matcher.build.loose_drafts import LooseDrafts
from morph.matcher.build.term_readings import ANY_NAME
from morph.matcher.joints import quotes_in
from morph.matcher.openings import build_filter, opening_length
from morph.matcher.records import (
    NO_EDGE,
    ROOT_RECORD_SIZE,
    TEXT_RULES,
    PhraseKey,
    RootSpelling,
    TermFacts,
    TermRecord,
    edge_of,
)
from morph.matcher.term import Options, Term, identity_of, options_of
from morph.native.markers import cfunc, native, noexcept
from morph.native.primitives import Array, Size, after, check_signals, on_stack, prefetch, u32
from morph.native.vector import Vector
from morph.tagger.morphology import Morphology
from morph.text.folded import Folded
from morph.text.letters import BREAK, CAPITAL, DIGIT, MARK, RUSSIAN, WORD
from morph.text.words import Bounds, bounds_in, count_bounds, split_tokens, split_words
from morph.trie.builder import build_lean_trie, build_trie
from morph.trie.keys import Keys
from morph.trie.linker import build_automaton
from morph.trie.nodes import Trie

DENSE_LETTER_STATES = 1 << 16
SHORTEST_KEY = 3  # tokens; fewer would propose too many terms in vain
LONGEST_CUT = 32


@final
@native
class Builder:
    evasion: bool
    terms: list[Any]  # those that are sought
    drafts: Drafts
    loose: LooseDrafts
    facts: Vector  # of TermFacts
    labels: dict[str, int]  # the first term with each
    loose_identities: set[object]
    inside_records: Vector
    letter_keys: Keys
    fragment_keys: Keys
    root_records: Vector
    root_keys: Keys
    true_root_keys: Keys
    records: Vector  # as the file will have them
    longest: Size
    has_spaces: bool
    has_capitalised: bool
    has_leads: bool
    has_typos: bool
    has_derived: bool
    # The current term.
    text: Folded
    squeezed: Folded
    bounds: Vector
    fragment_bounds: Vector

    def __init__(self, morphology: Morphology, evasion: bool) -> None:
        self.evasion = evasion
        self.terms = []
        self.drafts = Drafts(morphology)
        self.loose = LooseDrafts(self.drafts)
        self.facts = Vector()
        self.labels = {}
        self.loose_identities = set()
        self.has_leads = self.has_typos = self.has_derived = False
        self.inside_records = Vector()
        self.letter_keys = Keys()
        self.fragment_keys = Keys()
        self.root_records = Vector()
        self.root_keys = Keys()
        self.true_root_keys = Keys()
        self.records = Vector([0])
        self.longest = 0
        self.has_spaces = self.has_capitalised = False
        self.text = Folded()
        self.squeezed = Folded()
        self.bounds = Vector()
        self.fragment_bounds = Vector()

    def add_all(self, terms: list[Any], options: Options, allowed: bool) -> None:
        """Add terms under the matcher's options. Of equal terms, only the first counts."""
        if not allowed:
            self.terms = terms
        self.has_capitalised |= options.capitalized
        has_options: bool = False
        for term in terms:
            has_options = has_options or (type(term) is not str and isinstance(term, Term))
        for number in range(len(terms)):
            if number & 0xFFF == 0:
                check_signals()
            term = terms[number]
            is_plain: bool = type(term) is str or not isinstance(term, Term)
            self._add(term, number, options if is_plain else options_of(term, options), allowed)
            if has_options and not allowed:
                label = str(term) if is_plain or term.label is None else term.label
                self._facts().label = self.labels.setdefault(label, number)

    @cfunc
    def _add(self, term: Any, number: Size, options: Options, allowed: bool) -> None:
        exact: bool
        inside: bool
        capitalised: bool
        pos: u32
        person: bool
        gap: Size
        any_order: bool
        derived: bool
        typos: bool
        root: bool
        exact, inside, capitalised, pos, person, gap, any_order, derived, typos, root = options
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
        record.takes_typos = typos
        self.has_typos |= typos and not inside
        record.has_edge_rules = self._add_facts(number, capitalised)
        if inside:
            self._add_inside(head[0])
            if not allowed:  # an allowed word shields its forms too: рубль, рубля
                return
        elif root and count_bounds(self.bounds) == 1 and self.text.seen & WORD:
            exact = not self._add_root(head[0], term) or exact
        if not self.drafts.add(head[0], term, self.text, self.bounds):
            if not inside:
                self._add_inside(head[0])
            return
        is_read: bool = self.text.seen & RUSSIAN != 0 and (person or not exact)
        if is_read:
            is_a_name: bool = capitalised and self.text.seen & CAPITAL != 0 and not pos
            self.drafts.read(ANY_NAME if is_a_name else pos, person)
            if not exact:
                self.drafts.inflect(derived, False)
        may_be_person: bool = is_read and self.drafts.reader.may_be_person()
        if (may_be_person or gap or any_order or derived) and self._is_new(term, allowed):
            if not (may_be_person and self.loose.add_person(person)) and (gap or any_order):
                self.loose.add_spread(gap, any_order, is_read)
            if derived and is_read and not exact:
                self.has_derived = True
                record.is_capitalised = record.has_edge_rules = False
                self._add_adjectives(head[0], term, pos)

    @cfunc
    def _add_root(self, head: u32, term: Any) -> bool:
        """Returns whether the term is a headword. A bare root has no forms of its own."""
        from morph.dictionary.dictionary import dictionary_of
        from morph.matcher.build.root_spellings import is_headword, is_rare_at_start, spellings_of

        dictionary = dictionary_of(self.drafts.morphology.source, self.drafts.morphology.own_words)
        for written, kind in spellings_of(term, dictionary).items():
            self.squeezed.read_str(written)
            self.root_keys.add(self.squeezed.units, 0, self.squeezed.size)
            if self.evasion and not kind.is_misspelt:
                self.true_root_keys.add(self.squeezed.units, 0, self.squeezed.size)
            self.root_records.push_pair(head, 0)
            spelling = RootSpelling.at(self.root_records.data, self.root_records.size - 1)
            spelling.is_misspelt, spelling.is_alternated, spelling.ends_in_vowel = kind
            words: Trie = self.drafts.morphology.tables.words
            is_sure: bool = self.squeezed.size > 2 and not kind.is_misspelt
            spelling.takes_odd_start = is_sure and is_rare_inside(words, self.squeezed)
            spelling.takes_odd_end = is_rare_at_start(written, kind, dictionary)
        return is_headword(term, dictionary)

    @cfunc
    def _is_new(self, term: Any, allowed: bool) -> bool:
        count = len(self.loose_identities)
        self.loose_identities.add((identity_of(term), allowed))
        return len(self.loose_identities) > count

    @cfunc
    def _add_adjectives(self, head: u32, term: Any, pos: u32) -> None:
        """Each is a draft of its own under the term's number."""
        from morph.matcher.build.derivation import adjectives_of

        is_capitalised: bool = self.text.seen & CAPITAL != 0
        if pos in (0, NOUN):
            for adjective in adjectives_of(self.drafts.morphology, term, is_capitalised):
                self.text.read_str(adjective)
                split_tokens(self.text, self.bounds)
                self.drafts.add(head, adjective, self.text, self.bounds)
                self.drafts.read(ADJF, False)
                self.drafts.inflect(False, True)

    @noexcept
    def _facts(self) -> TermFacts:
        """Of the latest term."""
        return TermFacts.at(self.facts.data, self.facts.size - TermFacts.WIDTH)

    @cfunc
    def _add_facts(self, number: Size, capitalised: bool) -> bool:
        """Returns whether they have rules for the edges of a hit, or for its capitals."""
        self.facts.push(0)
        facts = self._facts()
        facts.label = number
        units = self.text.units
        bounds = bounds_in(self.bounds)
        first: Size = 0
        last = count_bounds(self.bounds) - 1
        if capitalised and self.text.size > 1 and self.text.seen & CAPITAL:
            facts.is_in_capitals = not _has_small_letter(units, self.text.size)
        if self.text.seen & MARK:
            while first < last and edge_of(units[bounds[first].start]) != NO_EDGE:
                first += 1
            while first < last and edge_of(units[bounds[last].start]) != NO_EDGE:
                last -= 1
            facts.has_quotes = quotes_in(units, 0, self.text.size) > 0
            facts.opens_with = edge_of(units[bounds[first].start - 1]) if first else NO_EDGE
            facts.closes_with = edge_of(units[bounds[last].end])
            facts.is_a_name = units[bounds[first].start] & CAPITAL != 0
            self.has_leads |= facts.opens_with != NO_EDGE
        return facts.is_in_capitals | facts.opens_with | facts.closes_with != 0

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

    @cfunc
    def _write_records(self, keys: Keys, group: Size, drafts: Vector, starts: Array) -> Size:
        """Write the records of one key, each of equal terms once. Returns how many are sought."""
        first = keys.groups.data[group]
        last = keys.groups.data[group + 1]
        seen: dict[object, int] | None = {} if last - first > 1 else None
        sought: Size = 0
        latest = self.records.size
        for place in range(first, last):
            number = keys.order.data[place]
            draft = TermRecord.at(drafts.data, starts[number])
            if seen is not None and not draft.is_allowed:
                earliest = seen.setdefault(identity_of(self.terms[draft.term]), draft.term)
                if earliest != draft.term:
                    continue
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
    def _root_trie(self) -> Any:
        starts: Vector = Vector(range(0, self.root_records.size + 1, ROOT_RECORD_SIZE))
        values: Vector = Vector()
        for group in range(self.root_keys.sort()):
            values.push(self.records.size)
            self._write_records(self.root_keys, group, self.root_records, starts.data)
        return build_lean_trie(self.root_keys, values.data, False)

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
        return build_automaton(build_lean_trie(keys, values.data, False), 0, Vector())

    def finish(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The sections, and the facts that the scanner needs."""
        self.drafts.members.clear()
        vocabulary = self.drafts.vocabulary
        sections = {
            "vocabulary": vocabulary.finish().section(),
            "filter": vocabulary.filter().view(),
            "entries": vocabulary.entries.view(),
            "slots": self.drafts.slots.view(),
        }
        sections |= _set_of("fragments", self.fragment_keys)
        sections |= _set_of("true-roots", self.true_root_keys)
        if self.inside_records.size:  # first, since its weights go by positions in `records`
            sections |= self._letter_automaton().sections("letters")
        opening: Size = opening_length(self.letter_keys) if self.inside_records.size else 0
        if opening:
            sections["openings"] = build_filter(self.letter_keys, opening).view()
        if self.root_records.size:
            sections["roots"] = self._root_trie().section()
        sections |= self._phrase_automaton().sections("phrases")
        sections["records"] = self.records.view()
        sections["facts"] = self.facts.view()
        sections |= self.loose.sections()
        return sections, {
            "text_rules": TEXT_RULES,
            "longest": max(self.longest, self.loose.longest),
            "people": self.loose.people,
            "opening_length": opening,
            "widest_gap": self.loose.widest_gap,
            "has_labels": len(self.labels) not in (0, len(self.terms)),
            "has_leads": self.has_leads,
            "has_typos": self.has_typos,
            "has_derived": self.has_derived,
            "has_guesses": self.drafts.has_guesses,
            "has_marks": vocabulary.has_marks,
            "has_edge_marks": self.drafts.has_edge_marks,
            "has_spaces": self.has_spaces,
            "has_capitalised": self.has_capitalised,
        }


@cfunc
def _set_of(name: str, keys: Keys) -> dict[str, Any]:
    """The section of a trie that only says which keys it has, unless it has none."""
    ones: Vector = Vector([1] * keys.sort())
    return {name: build_lean_trie(keys, ones.data, True).section()} if ones.size else {}


@noexcept
def _has_small_letter(units: Array, size: Size) -> bool:
    for index in range(size):
        if units[index] & (WORD | DIGIT | CAPITAL) == WORD:
            return True
    return False
