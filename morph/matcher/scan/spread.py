"""Finding a term whose words may stand apart, or in another order.

A hit is a shortest span: one that has no other hit of the term inside it.
"""

from __future__ import annotations

from typing import Annotated, final

from morph.grammar.traits import (
    ACCUSATIVE_CELLS,
    ALL_CELLS,
    GENITIVE_CELLS,
    PAUCAL_CELL,
    PLURAL_CELLS,
    same_cases,
)
from morph.matcher.joints import MOST_MARKS, UNITS_A_WORD, is_negated, joint_fits, joint_of
from morph.matcher.records import (
    BY_FORM,
    MOST_TOKENS,
    LooseTerm,
    LooseWord,
    TermToken,
    head_of_term,
    token_of,
    word_of_term,
)
from morph.matcher.scan.tokens import Tokens
from morph.matcher.scan.verifier import NO_HIT, Verifier
from morph.matcher.sections import TermTables
from morph.native.markers import Visible, inline, native, noexcept, nogil
from morph.native.primitives import Array, Size, as_longs, bit64, low64, on_stack, u32, u64
from morph.native.vector import Vector
from morph.tagger.memo import SPREAD
from morph.text.folded import Folded
from morph.text.letters import SPACE, WORD
from morph.text.words import joins

_VISITED = 1 << 12
_SMALL = 3  # words; so few have too few arrangements to be worth remembering
NO_WORD = -1


@final
@native
class SpreadFinder:
    """A depth-first search that gives each word of the term a token."""

    terms: TermTables
    verifier: Verifier
    tokens: Tokens
    term: LooseTerm
    first: Size  # token
    limit: Size  # a hit must end before this token
    places: Annotated[Array, MOST_TOKENS]  # the token of each word
    group_cells: Annotated[Array, MOST_TOKENS]
    shared_cases: u32
    visited: Vector  # a hash table of the states that this search has been in, as u64s
    searches: u64
    end: Size  # the unit where the shortest hit so far ends
    how: u32
    steps: Visible[u64]

    def __init__(self, terms: TermTables, verifier: Verifier) -> None:
        self.terms = terms
        self.verifier = verifier
        self.tokens = verifier.tokens
        self.visited = Vector()
        self.searches = self.steps = 0

    @nogil
    def end_of_hit(self, text: Folded, term: LooseTerm, first: Size) -> Size:
        """Where a hit that starts at this token ends, or NO_HIT. Sets `how`."""
        self.term = term
        last = self._last_token(text, first, self.tokens.entries.size)
        if last < 0:
            return NO_HIT
        end = self.end
        how = self.how
        for inner in range(first + 1, last):
            if self.tokens.entries.data[inner] and self._last_token(text, inner, last + 1) >= 0:
                return NO_HIT
        self.how = how
        return end

    @inline
    @noexcept
    def word(self, index: Size) -> LooseWord:
        return word_of_term(self.term, index)

    @nogil
    def _last_token(self, text: Folded, first: Size, limit: Size) -> Size:
        """Of the shortest hit from `first` that ends before `limit`, or -1."""
        self.first = first
        self.limit = limit
        self.end = NO_HIT
        if self.term.count > _SMALL:
            if not self._are_all_near(text):
                return -1
            if not self.visited.size:
                self.visited.zeros(2 * _VISITED)
            self.searches += 1
        self.shared_cases = ALL_CELLS
        for index in range(self.term.count):
            self.group_cells[index] = ALL_CELLS
        self._place_next(text, first, 0, NO_WORD)
        return -1 if self.end == NO_HIT else self.limit

    @noexcept
    def _are_all_near(self, text: Folded) -> bool:
        """Whether the tokens within reach have every word, which spares most long searches."""
        words_left: Size = self.term.count * (self.term.gap + 1)
        missing: u64 = low64((bit64(self.term.count - 1) << 1) - 1)
        for token in range(self.first, min(self.limit, self.first + MOST_MARKS * words_left)):
            words_left -= _starts_a_word(text, self.tokens.start(token))
            for index in range(self.term.count if self.tokens.entries.data[token] else 0):
                self.steps += 1
                if missing >> index & 1 and self._cells(text, index, token):
                    missing ^= bit64(index)
            if not missing or not words_left:
                break
        return not missing

    @noexcept
    def _cells(self, text: Folded, index: Size, token: Size) -> u32:
        """Those in which a token can be a word of the term. One that need not agree has all."""
        word = self.word(index)
        wanted = token_of(word)
        entry = self.tokens.entries.data[token]
        start = self.tokens.start(token)
        end = self.tokens.end(token)
        may_stay: bool = not word.slot or wanted.may_stay != 0
        if may_stay and self.verifier.is_as_written(text, wanted, entry, start, end):
            return ALL_CELLS
        return self.verifier.cells(text, word.slot, entry, start, end) if word.slot else 0

    @nogil
    def _place_next(self, text: Folded, token: Size, used: u64, before: Size) -> None:
        """Try a token as each word that may come after the word `before`."""
        for index in range(self.term.count):
            if not used >> index & 1:
                if self._may_follow(index, used, before):
                    self._place(text, index, token, used, before)
                if not self.term.any_order:
                    break

    @noexcept
    def _may_follow(self, index: Size, used: u64, before: Size) -> bool:
        """Tied words stay together, and a preposition comes right before what it governs."""
        word = self.word(index)
        if before != NO_WORD and before + 1 < self.term.count and self.word(before + 1).is_tied:
            return index == before + 1
        if word.is_tied or not self.term.any_order:
            return not word.is_tied
        if before != NO_WORD and self.word(before).governs:
            return word.governor == before + 1
        return not word.governor or used >> (word.governor - 1 & 63) & 1 != 0

    @nogil
    def _place(self, text: Folded, index: Size, token: Size, used: u64, before: Size) -> None:
        self.steps += 1
        word = self.word(index)
        cells = self._cells(text, index, token)
        group: Size = word.group % MOST_TOKENS
        group_cells = self.group_cells[group]
        shared_cases = self.shared_cases
        cases: u32 = ALL_CELLS
        if word.shares_case:
            cases = same_cases(cells | (GENITIVE_CELLS if cells & PAUCAL_CELL else 0))
        if not (cells & group_cells and cases & shared_cases):
            return
        if before != NO_WORD and not self._joins(text, self.places[before], token, word):
            return
        self.places[index] = token
        self.group_cells[group] = group_cells & cells
        self.shared_cases = shared_cases & cases
        used |= bit64(index)
        if used == low64((bit64(self.term.count - 1) << 1) - 1):
            self._finish(text, token)
        elif self.term.count <= _SMALL or self._is_new(token, used, index):
            following = next_within(self.tokens, text, token, token, self.term.gap)
            while 0 < following < self.limit:
                self._place_next(text, following, used, index)
                following = next_within(self.tokens, text, token, following, self.term.gap)
        self.group_cells[group] = group_cells
        self.shared_cases = shared_cases

    @nogil
    def _joins(self, text: Folded, before: Size, token: Size, word: LooseWord) -> bool:
        start = self.tokens.end(before)
        end = self.tokens.start(token)
        if word.is_tied:
            return joint_fits(text.units, start, end, token_of(word))
        if not self.term.gap:
            plain = TermToken.at(on_stack(TermToken.WIDTH), 0)
            plain.is_glued = plain.after_dash = False
            return joint_fits(text.units, start, end, plain)
        joint = joint_of(text.units, start, end, self.term.gap)
        marks = joint.quotes + joint.dashes + joint.others
        if joint.words > self.term.gap or joint.has_blank_line or marks > MOST_MARKS:
            return False
        return not (joint.has_stop and self.verifier.judge.ends_sentence(text, start, end))

    @noexcept
    def _is_new(self, token: Size, used: u64, index: Size) -> bool:
        """Whether the search has yet to be here. Other orders of the same words lead here too."""
        is_binding: bool = self.word(index).governs != 0 or (
            index + 1 < self.term.count and self.word(index + 1).is_tied != 0
        )
        digest: u64 = low64((self.searches << 32 ^ token) * SPREAD)
        digest = low64((digest ^ digest >> 29 ^ used) * SPREAD)
        digest = low64((digest ^ digest >> 29 ^ self.shared_cases) * SPREAD) + index * is_binding
        for group in range(self.term.count):
            digest = low64((digest ^ digest >> 29 ^ self.group_cells[group]) * SPREAD)
        visited = as_longs(self.visited.data)
        is_new: bool = visited[digest >> 40 & (_VISITED - 1)] != digest
        visited[digest >> 40 & (_VISITED - 1)] = digest
        return is_new

    @nogil
    def _finish(self, text: Folded, last: Size) -> None:
        """Every word has its token. Keep the hit, if it passes the checks of the whole."""
        start = self.tokens.start(self.first)
        end = self.tokens.end(last)
        needs_negation: bool = False
        is_verbal_noun: bool = False
        self.verifier.how = BY_FORM
        for index in range(self.term.count):
            word = self.word(index)
            token: Size = self.places[index]
            cells = self.group_cells[word.group % MOST_TOKENS]
            self.verifier.note_how(text, token_of(word), word.slot, token)
            if self.terms.slot(word.slot).is_object:  # a plural may be partitive: подкинуть идей
                needs_negation |= not (
                    cells & (ACCUSATIVE_CELLS | PLURAL_CELLS) or self._is_counted(text, token)
                )
            else:
                entry = self.tokens.entries.data[token]
                is_verbal_noun |= self.verifier.is_verbal_noun(entry, word.slot, cells)
        if needs_negation and not is_verbal_noun and not is_negated(text.units, start, end):
            return
        end = self.verifier.closed(text, head_of_term(self.term), start, end, not self.term.gap)
        if end != NO_HIT:
            self.end = end
            self.how = self.verifier.how
            self.limit = last

    @nogil
    def _is_counted(self, text: Folded, token: Size) -> bool:
        """Whether a number stands in the gap before an object: купил две книги, полтора литра."""
        end = self.tokens.start(token)
        for _ in range(self.term.gap if token > self.first else 0):
            while end and text.units[end - 1] & SPACE:
                end -= 1
            start = end
            while start and text.units[start - 1] & WORD and end - start < UNITS_A_WORD:
                start -= 1
            if start < end and self.verifier.judge.is_a_number(text, start, end):
                return True
            end = start
        return False


@noexcept
def next_within(tokens: Tokens, text: Folded, token: Size, latest: Size, gap: Size) -> Size:
    """The first token of the vocabulary after `latest` that may be within `gap` words of
    `token`, or 0. It looks at no more than their places."""
    furthest = tokens.end(token) + UNITS_A_WORD * (gap + 1)
    words: Size = 0
    for following in range(token + 1, tokens.entries.size):
        start = tokens.start(following)
        if start > furthest or words > gap:
            break
        if following > latest and tokens.entries.data[following]:
            return following
        words += _starts_a_word(text, start) or (
            following == token + 1 and text.units[start] & WORD != 0
        )
    return 0


@inline
@noexcept
def _starts_a_word(text: Folded, start: Size) -> bool:
    """Whether the token there is neither a mark nor a later part of a hyphenated word."""
    return text.units[start] & WORD != 0 and not (start and joins(text.units, start - 1))
