"""The hits of the terms that the automaton can't find: people, and words apart or reordered.

A trie proposes them: a person by the surname, and the others by the first two words of a hit.
"""

from __future__ import annotations

from typing import final

from morph.matcher.hit_list import HitList
from morph.matcher.records import LOOSE_WORD_SIZE, MOST_TOKENS, LooseTerm
from morph.matcher.scan.people import PersonFinder
from morph.matcher.scan.spread import SpreadFinder, next_within
from morph.matcher.scan.tokens import Tokens
from morph.matcher.scan.verifier import NO_HIT, Verifier
from morph.matcher.sections import TermTables
from morph.native.markers import Visible, native, nogil
from morph.native.primitives import Size, u32
from morph.native.vector import Vector
from morph.tagger.morphology import Morphology
from morph.text.folded import Folded
from morph.trie.nodes import Trie


@final
@native
class LooseFinder:
    terms: TermTables
    pairs: Trie
    tokens: Tokens
    verifier: Verifier
    spread: Visible[SpreadFinder]
    people: PersonFinder
    tried: Vector  # the lists of terms that the current token has been tried with

    def __init__(self, terms: TermTables, verifier: Verifier, morphology: Morphology) -> None:
        assert terms.pairs is not None
        self.terms = terms
        self.pairs = terms.pairs
        self.tokens = verifier.tokens
        self.verifier = verifier
        self.spread = SpreadFinder(terms, verifier)
        self.people = PersonFinder(terms, verifier, morphology)
        self.tried = Vector()

    @nogil
    def find(self, text: Folded, tokens: Size, hits: HitList) -> None:
        self.people.start_scan()
        entries = self.tokens.entries.data
        classes = self.tokens.classes.data
        for token in range(tokens):
            link = self.pairs.step(self.pairs.root, classes[token]) if entries[token] else 0
            if not link:
                continue
            self._try(text, self.pairs.value(link), token, hits)
            self.tried.size = 0
            following = next_within(self.tokens, text, token, token, self.terms.widest_gap)
            while following:
                position = self.pairs.value(self.pairs.step(link, classes[following]))
                if position and self._is_untried(position):
                    self._try(text, position, token, hits)
                following = next_within(self.tokens, text, token, following, self.terms.widest_gap)

    @nogil
    def _is_untried(self, position: u32) -> bool:
        for index in range(self.tried.size):
            if self.tried.data[index] == position:
                return False
        self.tried.push(position)
        return True

    @nogil
    def _try(self, text: Folded, position: Size, token: Size, hits: HitList) -> None:
        """A list is a count, then the position of each of its LooseTerms."""
        size = self.terms.loose_size
        count: Size = self.terms.loose[position] if 0 < position < size else 0
        for index in range(position + 1, min(position + 1 + count, size)):
            place: Size = self.terms.loose[index]
            if place + LooseTerm.WIDTH >= size:
                continue
            term = LooseTerm.at(self.terms.loose, place)
            if (
                not 0
                < term.count
                <= min(MOST_TOKENS, (size - place - LooseTerm.WIDTH - 1) // LOOSE_WORD_SIZE)
            ):
                continue
            if not term.is_person:
                end = (
                    self.spread.end_of_hit(text, term, token)
                    if term.gap <= self.terms.widest_gap
                    else NO_HIT
                )
                if end != NO_HIT:
                    hits.add(self.tokens.start(token), end, term.rest[0], self.spread.how)
            elif self.people.is_hit(text, term, token):
                hits.add(self.people.start, self.people.end, term.rest[0], self.verifier.how)
