"""The sections of a matcher file, read in place. docs/format.md describes them.

A token of the text leads, through the vocabulary, to an entry: its class, and the lexemes that
it is a form of. An automaton over classes proposes terms, and a term's record says how to check.
"""

from __future__ import annotations

import cython

from morph import limits
from morph.errors import damaged

if not cython.compiled:
    from morph.machine import *
    from morph.storage.container import Container
    from morph.text.letters import LETTER
    from morph.trie.automaton import Automaton
    from morph.trie.nodes import Trie
    from morph.vector import Vector

# The records of a phrase key follow one word, their number of tokens.
# A record: the term's number times 16 plus these flags, then a word for each token, then, if it
# INFLECTS, a slot for each token (0 for a frozen one).
FINAL = 1  # the last record of its automaton key
ALLOWED = 2
CAPITALISED = 4
INFLECTS = 8

# A token's word: its entry as written, times 32, plus these flags.
GLUED = 1  # no space may stand before it
NO_YO = 2  # its е is not ё
MAY_STAY = 4  # as written, it need not agree
OWN_GROUP = 8  # it shares only its case with the words before
UNLINKED = 16  # it shares nothing with them

# An entry: its class, its length, then a lexeme and its cells for each way to read it.
WITH_YO = 1 << 30  # in the cells: a word follows that says where this form has ё
ANY_YO = 2 * WITH_YO

SPREAD = 0x9E3779B97F4A7C15


def signature(units: Array, start: Size, end: Size) -> u32:
    """A hash of a token's length and ends, which takes no loop."""
    letter: u64 = LETTER
    ends: u64 = (
        (units[start] & letter) << 42 | (units[end - 1] & letter) << 21 | (end - start) & letter
    )
    inner: u64 = (units[(start + end) >> 1] & letter) << 10 ^ (
        units[min(start + 1, end - 1)] & letter
    ) << 31
    return low64((ends ^ inner) * SPREAD) >> 32


class TermTables:
    def __init__(self, container: Container) -> None:
        self.container = container
        origin = container.origin
        self.vocabulary = Trie(container["vocabulary"], origin)
        self.fragments = Trie(container["fragments"], origin)
        self.phrases = _automaton(container, "phrases")
        self.letters = _automaton(container, "letters")
        self.filter = array_of(container["filter"])
        self.filter_words = container["filter"].nbytes // 4
        self.entries = array_of(container["entries"])
        self.entry_words = container["entries"].nbytes // 4
        self.records = array_of(container["records"])
        self.record_words = container["records"].nbytes // 4
        self.slots = array_of(container["slots"])
        self.slot_words = container["slots"].nbytes // 4
        if min(self.entry_words, self.slot_words) < 2 or self.slots[1]:
            raise damaged(origin, "its entries or slots lack the empty first one")
        facts = container.facts()
        if facts.get("longest") not in range(limits.TERM_LENGTH + 1):
            raise damaged(origin, "it states no possible length for its longest term")
        self.longest = max(int(facts["longest"]), self.letters.states.depth)  # in tokens, at most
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

    def look_up(self, units: Array, bounds: Vector, found: Vector) -> None:
        """Set `found` to the entry of each token in `bounds`."""
        if self.filter_words:
            self._sift(units, bounds, found)
        else:
            self.vocabulary.find_all(units, bounds, found)

    def _sift(self, units: Array, bounds: Vector, found: Vector) -> None:
        """The filter of a small vocabulary has a bit for each signature that occurs, and spares
        most tokens the walk. Of a run of tokens in no term, only one is kept, to part the rest."""
        edges = bounds.data
        entries = found.resize(bounds.size >> 1)
        words = self.filter
        mask = self.filter_words - 1
        kept: Size = 0
        previous: Size = -1
        for token in range(found.size):
            start = edges[2 * token]
            end = edges[2 * token + 1]
            digest = signature(units, start, end)
            if words[digest >> 5 & mask] >> (digest & 31) & 1:
                if kept and token > previous + 1:
                    entries[kept] = 0
                    edges[2 * kept] = edges[2 * token - 2]
                    edges[2 * kept + 1] = edges[2 * token - 1]
                    kept += 1
                entries[kept] = self.vocabulary.find(units, start, end)
                edges[2 * kept] = start
                edges[2 * kept + 1] = end
                kept += 1
                previous = token
        found.size = kept
        bounds.size = 2 * kept

    def slot(self, position: u32) -> Array:
        """The cells that it allows, its number of lexemes, then each one and its lemma's hash."""
        end: Size = position
        if end + 2 > self.slot_words:
            return self.slots
        count: Size = self.slots[end + 1]
        return after(self.slots, position if end + 2 + 2 * count <= self.slot_words else 0)

    def cells(self, entry: u32, slot: Array, written: u32) -> u32:
        """The cells in which an entry fills a slot, given where the text has `written` ё."""
        position: Size = entry
        position += 2
        if position > self.entry_words:
            return 0
        end = min(position + self.entries[position - 1], self.entry_words - 2)
        found: u32 = 0
        while position < end:
            cells = self.entries[position + 1]
            variants: u32 = self.entries[position + 2] if cells & WITH_YO else 0
            if cells & ANY_YO or not written & ~variants:
                for index in range(slot[1]):
                    if slot[2 + 2 * index] == self.entries[position]:
                        found |= cells
            position += 3 if cells & WITH_YO else 2
        return found & slot[0]


def _automaton(container: Container, name: str) -> Automaton:
    states = Trie(container[f"{name}.states"], container.origin)
    return Automaton(states, container[f"{name}.outputs"])
