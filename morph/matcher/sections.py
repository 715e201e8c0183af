"""The sections of a matcher file, read in place. docs/format.md describes them.

A token of the text leads, through the vocabulary, to an entry: its class, and the lexemes that
it is a form of. An automaton over classes proposes terms, and a term's record says how to check.
"""

from __future__ import annotations

from typing import Annotated, Any, final

from morph import limits
from morph.errors import damaged
from morph.matcher.openings import LONG_OPENING, run_filtered
from morph.matcher.records import (
    BY_DERIVATION,
    BY_DISGUISE,
    BY_FORM,
    BY_GUESS,
    Entry,
    EntryReading,
    Slot,
    SlotLexeme,
    TermFacts,
    TermRecord,
    signature,
)
from morph.native.markers import Visible, cfunc, inline, native, noexcept, nogil
from morph.native.primitives import Array, Size, array_of, bit64, u32
from morph.native.vector import Vector
from morph.storage.container import Container
from morph.text.letters import LETTER
from morph.text.words import Bounds, bounds_in, count_bounds
from morph.trie.automaton import Automaton, empty_automaton
from morph.trie.nodes import Trie

_PAIR_BITS = 32


@final
@native
class TermTables:
    container: Visible[Container]  # it keeps every array below alive
    vocabulary: Trie  # from each token to its Entry
    fragments: Trie  # with evasion, the words of the `inside` terms
    roots: Trie  # from each spelling of a root to its records
    true_roots: Trie  # with evasion, the spellings that are not misspelt
    root_pairs: Annotated[Array, _PAIR_BITS]  # a bit for the first two letters of each
    phrases: Automaton  # from classes of tokens to a PhraseKey
    letters: Automaton  # from letters to the records of `inside` terms
    pairs: Trie | None  # from the classes of one or two tokens to a list of LooseTerms
    loose: Array
    loose_size: Size
    facts: Array  # of TermFacts
    fact_count: Size
    term_count: Size
    people: Size  # whose surnames match alone
    widest_gap: Size
    openings: Array  # the filter of the `inside` terms
    openings_half: Size
    opening_length: Size  # 0 if there is none
    filter: Array
    filter_size: Size
    entries: Array
    entries_size: Size
    records: Array
    records_size: Size
    slots: Array
    slots_size: Size
    longest: Size  # no term has more tokens
    has_phrases: bool
    has_marks: bool
    has_edge_marks: bool  # at the start or end of a term
    has_spaces: bool  # in an `inside` term
    has_allowed: bool
    has_capitalised: bool
    evasion: bool
    context: bool
    by_first_rules: bool
    is_first_version: bool  # if so, quotes and dashes are tokens, and nothing is loose
    has_labels: bool
    has_leads: bool  # a term opens with a quote or a dash
    has_typos: bool
    has_derived: bool
    has_guesses: bool

    def __init__(self, container: Container) -> None:
        self.container = container
        origin = container.origin
        self.vocabulary = _trie(container, "vocabulary")
        self.fragments = _trie(container, "fragments")
        self.roots = _trie(container, "roots")
        self.true_roots = _trie(container, "true-roots")
        if self.roots.depth:
            self._note_root_pairs()
        self.phrases = _automaton(container, "phrases")
        self.letters = _automaton(container, "letters")
        self.filter = array_of(container["filter"])
        self.filter_size = container["filter"].nbytes // 4
        self.entries = array_of(container["entries"])
        self.entries_size = container["entries"].nbytes // 4
        self.records = array_of(container["records"])
        self.records_size = container["records"].nbytes // 4
        self.slots = array_of(container["slots"])
        self.slots_size = container["slots"].nbytes // 4
        if min(self.entries_size, self.slots_size) < Slot.WIDTH or Slot.at(self.slots, 0).count:
            raise damaged(origin, "its entries or slots lack the empty first one")
        facts = container.facts()
        longest = _count(facts, "longest", limits.TERM_LENGTH, origin)
        self.longest = max(longest, self.letters.states.depth)
        self.has_phrases = longest > 1
        self.has_marks = bool(facts.get("has_marks"))
        self.has_edge_marks = bool(facts.get("has_edge_marks"))
        self.has_spaces = bool(facts.get("has_spaces"))
        self.has_allowed = bool(facts.get("allowed_terms"))
        self.has_capitalised = bool(facts.get("has_capitalised"))
        self.evasion = bool(facts.get("evasion"))
        self.context = bool(facts.get("context"))
        self.by_first_rules = "text_rules" not in facts
        self.is_first_version = container.version < 2
        self.has_labels = bool(facts.get("has_labels"))
        self.has_leads = bool(facts.get("has_leads"))
        self.has_typos = bool(facts.get("has_typos"))
        self.has_derived = bool(facts.get("has_derived"))
        self.has_guesses = bool(facts.get("has_guesses", True))
        self.term_count = _count(facts, "terms", limits.TERMS, origin)
        self.people = _count(facts, "people", limits.TERMS, origin)
        self.widest_gap = _count(facts, "widest_gap", limits.GAP, origin)
        self.opening_length = _count(facts, "opening_length", LONG_OPENING, origin)
        if self.opening_length:
            self.openings = array_of(container["openings"])
            self.openings_half = container["openings"].nbytes // 8
            if not self.openings_half:
                raise damaged(origin, "its filter of openings is empty")
        self.pairs = Trie(container["pairs"], origin) if "pairs" in container else None
        self.loose_size = self.fact_count = 0
        if self.pairs is not None:
            self.loose = array_of(container["loose"])
            self.loose_size = container["loose"].nbytes // 4
        if not self.is_first_version:
            self.facts = array_of(container["facts"])
            self.fact_count = container["facts"].nbytes // 4

    @cfunc
    def _note_root_pairs(self) -> None:
        firsts: Vector = Vector()
        seconds: Vector = Vector()
        self.roots.next_letters(self.roots.root, firsts)
        for index in range(firsts.size):
            first = firsts.data[index]
            self.roots.next_letters(self.roots.step(self.roots.root, first), seconds)
            for other in range(seconds.size):
                self.root_pairs[first % _PAIR_BITS] |= bit64(seconds.data[other] % _PAIR_BITS)

    @inline
    @noexcept
    def may_start_root(self, unit: u32, following: u32) -> bool:
        return self.root_pairs[unit % _PAIR_BITS] >> (following % _PAIR_BITS) & 1 != 0

    @property
    def has_inside_terms(self) -> bool:
        return self.letters.states.depth > 0

    @property
    def has_lone_surnames(self) -> bool:
        return self.people > 0

    @nogil
    def run_letters(self, units: Array, size: Size, found: Vector, scratch: Vector) -> None:
        """Set `found` to the output of the `inside` terms at each unit."""
        if not self.opening_length or not run_filtered(
            self.letters,
            self.openings,
            self.openings_half,
            self.opening_length,
            units,
            size,
            found,
            scratch,
        ):
            self.letters.run(units, LETTER, size, True, found)

    @nogil
    def look_up(self, units: Array, bounds: Vector, found: Vector) -> None:
        """Set `found` to the entry of each token in `bounds`."""
        if self.filter_size:
            self._sift(units, bounds, found)
        else:
            self.vocabulary.find_all(units, bounds, found)

    @nogil
    def _sift(self, units: Array, bounds: Vector, found: Vector) -> None:
        """The filter of a small vocabulary has a bit for each signature that occurs, and spares
        most tokens the walk. Of a run of tokens in no term, only one is kept, to part the rest."""
        tokens = bounds_in(bounds)
        entries = found.resize(count_bounds(bounds))
        bits = self.filter
        mask = self.filter_size - 1
        kept: Size = 0
        previous: u32 = 0
        for token in range(found.size):  # without a branch, which the CPU could not predict
            digest = signature(units, tokens[token].start, tokens[token].end)
            passes: u32 = bits[digest >> 5 & mask] >> (digest & 31) & 1
            entries[kept] = passes
            tokens[kept] = tokens[token]
            kept += passes | previous
            previous = passes
        for token in range(kept):
            if entries[token]:
                entries[token] = self.vocabulary.find(units, tokens[token].start, tokens[token].end)
        found.size = kept
        bounds.size = kept * Bounds.WIDTH

    @inline
    @noexcept
    def token_class(self, entry: u32) -> u32:
        return Entry.at(self.entries, entry if entry < self.entries_size else 0).token_class

    @noexcept
    def is_whole_term(self, entry: u32) -> bool:
        """Whether a token may be a hit by itself, and not only a word of a phrase."""
        return self.phrases.is_key(self.token_class(entry))

    @noexcept
    def slot(self, position: u32) -> Slot:
        """The empty first one, if this one does not fit in the section."""
        start: Size = position + Slot.WIDTH
        fits: bool = start <= self.slots_size
        count: Size = Slot.at(self.slots, position).count if fits else 0
        fits &= start + count * SlotLexeme.WIDTH <= self.slots_size
        return Slot.at(self.slots, position if fits else 0)

    @noexcept
    def cells(self, entry: u32, slot: Slot, written: u32) -> u32:
        """The cells in which an entry fills a slot, given where the text has `written` ё."""
        position: Size = entry + Entry.WIDTH
        if position > self.entries_size:
            return 0
        # In range: a reading that starts before this has room for its ё too.
        end = min(
            position + Entry.at(self.entries, entry).size, self.entries_size - EntryReading.WIDTH
        )
        found: u32 = 0
        while position < end:
            reading = EntryReading.at(self.entries, position)
            variants: u32 = reading.yo[0] if reading.has_yo else 0
            if reading.takes_any_yo or not written & ~variants:
                for index in range(slot.count):
                    if SlotLexeme.nth(slot.lexemes, index).lexeme == reading.lexeme:
                        found |= reading.cells
            position += EntryReading.WIDTH + reading.has_yo
        return found & slot.cells

    @noexcept
    def how(self, entry: u32, slot: Slot) -> u32:
        """The plainest way in which an entry fills a slot; BY_FORM if it does not."""
        position: Size = entry + Entry.WIDTH
        if position > self.entries_size:
            return BY_FORM
        end = min(
            position + Entry.at(self.entries, entry).size, self.entries_size - EntryReading.WIDTH
        )
        plainest: u32 = BY_DISGUISE
        while position < end:
            reading = EntryReading.at(self.entries, position)
            for index in range(slot.count):
                lexeme = SlotLexeme.nth(slot.lexemes, index)
                if lexeme.lexeme == reading.lexeme:
                    how: u32 = BY_GUESS if reading.takes_any_yo else BY_FORM
                    plainest = min(plainest, BY_DERIVATION if lexeme.is_derived else how)
            position += EntryReading.WIDTH + reading.has_yo
        return BY_FORM if plainest == BY_DISGUISE else plainest

    @noexcept
    def facts_of(self, record: TermRecord) -> TermFacts:
        """Blank ones, if the file has none for it."""
        number: Size = record.term + (self.term_count if record.is_allowed else 0)
        if number < self.fact_count:
            return TermFacts.nth(self.facts, number)
        return TermFacts.at(self.slots, Slot.WIDTH - 1)  # the count of the empty slot


def _count(facts: dict[str, Any], name: str, most: int, origin: str) -> int:
    count = facts.get(name, 0)
    if type(count) is not int or not 0 <= count <= most:
        raise damaged(origin, f"its {name!r} is no possible number")
    return count


def _trie(container: Container, name: str) -> Trie:
    """A file leaves out a trie that has no keys."""
    return Trie(container[name], container.origin) if name in container else _NO_KEYS.states


def _automaton(container: Container, name: str) -> Automaton:
    if f"{name}.states" not in container:
        return _NO_KEYS
    states = Trie(container[f"{name}.states"], container.origin)
    return Automaton(states, container[f"{name}.outputs"])


_NO_KEYS: Automaton = empty_automaton()
