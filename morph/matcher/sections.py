"""The sections of a matcher file, read in place. docs/format.md describes them.

A token of the text leads, through the vocabulary, to an entry: its class, and the lexemes that
it is a form of. An automaton over classes proposes terms, and a term's record says how to check.
"""

from __future__ import annotations

from typing import Annotated, final

from morph import limits
from morph.errors import damaged
from morph.native.markers import Record, Visible, inline, native, noexcept, nogil
from morph.native.primitives import Array, Size, after, array_of, low64, u32, u64
from morph.native.vector import Vector
from morph.storage.container import Container
from morph.text.letters import LETTER
from morph.text.words import Bounds, bounds_in, count_bounds
from morph.trie.automaton import Automaton
from morph.trie.nodes import Trie

TEXT_RULES = 2
_SPREAD = 0x9E3779B97F4A7C15


class PhraseKey(Record):
    """The terms under one key of the phrase automaton."""

    length: u32  # of each, in tokens
    records: Array


class TermRecord(Record):
    """A TermToken follows for each token; then, if it inflects, the position of a Slot for each,
    which is 0 for a frozen token. An `inside` term has neither."""

    is_last: Annotated[u32, 1]  # under its key
    is_allowed: Annotated[u32, 1]
    is_capitalised: Annotated[u32, 1]
    inflects: Annotated[u32, 1]
    term: Annotated[u32, 28]  # its number
    rest: Array


class TermToken(Record):
    is_glued: Annotated[u32, 1]  # no space may stand before it
    lacks_yo: Annotated[u32, 1]  # its е is not ё
    may_stay: Annotated[u32, 1]  # as written, it need not agree
    opens_group: Annotated[u32, 1]  # it shares only its case with the words before
    is_unlinked: Annotated[u32, 1]  # it shares nothing with them
    entry: Annotated[u32, 27]  # of the token as written


class Entry(Record):
    token_class: u32
    size: u32  # of its EntryReadings, in u32s


class EntryReading(Record):
    """A lexeme that a token is a form of."""

    lexeme: u32
    cells: Annotated[u32, 30]
    has_yo: Annotated[u32, 1]  # if so, one more u32 says where this form has ё
    takes_any_yo: Annotated[u32, 1]
    yo: Array


class Slot(Record):
    """What may stand for one word of a term."""

    cells: u32
    count: u32
    lexemes: Array  # of SlotLexeme


class SlotLexeme(Record):
    lexeme: u32
    lemma: u32  # its hash


@inline
@noexcept
def tokens_of(record: TermRecord) -> TermToken:
    return TermToken.at(record.rest, 0)


@inline
@noexcept
def slots_of(record: TermRecord, length: Size) -> Array:
    return after(record.rest, length * TermToken.WIDTH)


@inline
@noexcept
def record_size(record: TermRecord, length: Size) -> Size:
    return TermRecord.WIDTH + length * (TermToken.WIDTH + record.inflects)


@inline
@noexcept
def signature(units: Array, start: Size, end: Size) -> u32:
    """A hash of a token's length and ends, which takes no loop."""
    first: u64 = units[start] & LETTER
    second: u64 = units[min(start + 1, end - 1)] & LETTER
    middle: u64 = units[(start + end) >> 1] & LETTER
    last: u64 = units[end - 1] & LETTER
    length: u64 = (end - start) & LETTER
    return low64((first << 42 ^ second << 31 ^ last << 21 ^ middle << 10 ^ length) * _SPREAD) >> 32


@final
@native
class TermTables:
    container: Visible[Container]  # it keeps every array below alive
    vocabulary: Trie  # from each token to its Entry
    fragments: Trie  # with evasion, the words of the `inside` terms
    phrases: Automaton  # from classes of tokens to a PhraseKey
    letters: Automaton  # from letters to the records of `inside` terms
    filter: Array
    filter_size: Size
    entries: Array
    entries_size: Size
    records: Array
    records_size: Size
    slots: Array
    slots_size: Size
    longest: Size  # no term has more tokens
    has_marks: bool
    has_edge_marks: bool  # at the start or end of a term
    has_spaces: bool  # in an `inside` term
    has_allowed: bool
    has_capitalised: bool
    has_latin: bool
    evasion: bool
    context: bool
    by_first_rules: bool

    def __init__(self, container: Container) -> None:
        self.container = container
        origin = container.origin
        self.vocabulary = Trie(container["vocabulary"], origin)
        self.fragments = Trie(container["fragments"], origin)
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
        if facts.get("longest") not in range(limits.TERM_LENGTH + 1):
            raise damaged(origin, "it states no possible length for its longest term")
        self.longest = max(int(facts["longest"]), self.letters.states.depth)
        self.has_marks = bool(facts.get("has_marks"))
        self.has_edge_marks = bool(facts.get("has_edge_marks"))
        self.has_spaces = bool(facts.get("has_spaces"))
        self.has_allowed = bool(facts.get("allowed_terms"))
        self.has_capitalised = bool(facts.get("has_capitalised"))
        self.has_latin = bool(facts.get("has_latin"))
        self.evasion = bool(facts.get("evasion"))
        self.context = bool(facts.get("context"))
        self.by_first_rules = "text_rules" not in facts

    @property
    def has_inside_terms(self) -> bool:
        return self.letters.states.depth > 0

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
        previous: Size = -1
        for token in range(found.size):
            start = tokens[token].start
            end = tokens[token].end
            digest = signature(units, start, end)
            if bits[digest >> 5 & mask] >> (digest & 31) & 1:
                if kept and token > previous + 1:
                    entries[kept] = 0
                    tokens[kept] = tokens[token - 1]
                    kept += 1
                entries[kept] = self.vocabulary.find(units, start, end)
                tokens[kept] = tokens[token]
                kept += 1
                previous = token
        found.size = kept
        bounds.size = kept * Bounds.WIDTH

    @inline
    @noexcept
    def token_class(self, entry: u32) -> u32:
        return Entry.at(self.entries, entry if entry < self.entries_size else 0).token_class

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


def _automaton(container: Container, name: str) -> Automaton:
    states = Trie(container[f"{name}.states"], container.origin)
    return Automaton(states, container[f"{name}.outputs"])
