"""Weighing the readings of a stretch of text as a disguise against what else it may be."""

from __future__ import annotations

from typing import Annotated, final

from morph.matcher.evasion.costs import (
    CUT_AS_PROSE,
    CUT_TRANSLITERATION,
    HIDDEN,
    LAYOUT,
    PHRASE_WORD,
    SET_APART,
    SHORT_AND_APART,
    SHOUTED,
    SOUND,
    TERM,
    UNEXPLAINED_LETTER,
    USE,
)
from morph.matcher.evasion.decoder import (
    AS_WRITTEN,
    GOALS,
    READ_SYMBOL,
    WHOLE_KEY,
    Decoder,
    State,
)
from morph.matcher.evasion.latin_words import LatinWords
from morph.matcher.evasion.ordinary_text import OrdinaryText
from morph.matcher.roots.finder import ANY_COST, PLAINLY_BUILT, RootFinder
from morph.matcher.roots.formation import STEM
from morph.matcher.sections import TermTables
from morph.native.markers import inline, native, noexcept, nogil
from morph.native.primitives import Array, Size, after, u32
from morph.native.vector import Vector
from morph.tagger.morphology import Morphology
from morph.text.letters import CAPITAL, LETTER, MARK, SPACE, WORD, unit_of
from morph.text.words import Bounds, split_words
from morph.trie.nodes import Trie

# These keep the time linear on а.а.а.а..., which can be read to its end from every letter.
_LONGEST_REREAD = 64  # units that an earlier attempt has been over
_GLANCE = 20  # how far an attempt goes that would have to reread more
_LONGEST_AFFIX = 24  # by how much an innocent word may outreach the term inside it, on each side
_LONGEST_ACRONYM = 4
_MOST_APART = 16  # letters
_NO_GAIN = -(1 << 30)


@final
@native
class Weigher:
    terms: TermTables
    roots: RootFinder | None
    words: Trie
    decoder: Decoder
    rival: Decoder  # reads innocent words
    ordinary: OrdinaryText
    word: Vector
    pieces: Vector
    units: Array
    size: Size
    floor: Size  # no word starts before this
    explored: Annotated[Array, GOALS]  # for each, the furthest that any attempt has read
    innocent_to: Size  # where the latest innocent word in disguise ends
    # The best reading so far.
    best_gain: Size  # by how much it is cheaper than the text as it stands
    best_start: Size
    best_state: Vector
    best_letters: Vector  # of Letter; empty if it has no trick

    def __init__(self, morphology: Morphology) -> None:
        from morph.matcher.evasion.lookalikes import lookalikes

        table = lookalikes()
        self.words = morphology.tables.words
        self.decoder = Decoder(table.stand_ins)
        self.rival = Decoder(table.stand_ins)
        latin = LatinWords(Decoder(table.stand_ins), self.words, morphology.frequent())
        self.ordinary = OrdinaryText(morphology, table.words, latin)
        self.word = Vector()
        self.best_state = Vector([0] * State.WIDTH)
        self.best_letters = Vector()
        self.pieces = Vector()

    @property
    def steps(self) -> int:
        """The work done so far. It must stay proportional to the text."""
        return self.decoder.steps + self.rival.steps + self.ordinary.latin.decoder.steps

    @inline
    @noexcept
    def start_text(self, units: Array, size: Size) -> None:
        self.units = units
        self.size = size
        self.innocent_to = 0
        for goal in range(GOALS):
            self.explored[goal] = 0

    @inline
    @noexcept
    def forget_best(self, floor: Size) -> None:
        self.floor = floor
        self.best_gain = 1
        self.best_letters.size = 0

    @inline
    @noexcept
    def best(self) -> State:
        return State.at(self.best_state.data, 0)

    @nogil
    def has_disguise(self) -> bool:
        if not self.best_letters.size or self.best_start < self.innocent_to:
            return False
        return not self._has_rival(self.best_start, self.best(), self.best_gain)

    @nogil
    def decode(self, trie: Trie, start: Size, goal: u32) -> Size:
        stop = start + _GLANCE if self.explored[goal] > start + _LONGEST_REREAD else self.size
        count = self.decoder.run(trie, self.units, start, stop, goal)
        self.explored[goal] = max(self.explored[goal], self.decoder.furthest)
        return count

    @nogil
    def weigh(self, trie: Trie, start: Size, goal: u32) -> None:
        """Keep the best of the readings that start here, if it beats the best so far."""
        # Only the fragment itself is a hit, but the whole of a word with a root.
        self.decoder.most_apart = _MOST_APART if trie is self.terms.true_roots else 0
        for index in range(self.decode(trie, start, goal)):
            result = self.decoder.result(index)
            is_tricked: bool = result.tricks & ~AS_WRITTEN != 0
            gain = self._gain(trie, start, result, goal)
            if gain >= self.best_gain:
                self.best_gain = gain
                self.best_start = start
                self.best()[0] = result[0]
                self.best_letters.size = 0
                if is_tricked:
                    self.best_letters.extend(self.decoder.letters.data, self.decoder.letters.size)

    @nogil
    def _gain(self, trie: Trie, start: Size, result: State, goal: u32) -> Size:
        end: Size = result.end
        ordinary = self.ordinary.cost(self.units, start, end)
        is_tricked: bool = result.tricks & ~AS_WRITTEN != 0
        is_plain: bool = self.ordinary.is_all_words() and not result.tricks & READ_SYMBOL
        if is_tricked and (is_plain or not self.ordinary.has_letter):
            return _NO_GAIN
        if result.tricks & (HIDDEN | READ_SYMBOL) == HIDDEN and self._parts_words(start, result):
            return _NO_GAIN
        letters = self.decoder.spell(result)
        cost: Size = result.cost + TERM
        is_alone: bool = goal != WHOLE_KEY or self.terms.is_whole_term(trie.value(result.link))
        if not is_alone:
            cost += PHRASE_WORD - TERM
        elif result.tricks & (SET_APART | HIDDEN) and letters < 3:
            cost += SHORT_AND_APART
        is_cut: bool = result.tricks & SET_APART != 0 and self.ordinary.has_long_piece
        if is_cut and result.tricks & (SOUND | AS_WRITTEN) == SOUND:
            cost += CUT_TRANSLITERATION
        if is_cut and is_alone and self.ordinary.has_clause_end:
            cost += CUT_AS_PROSE
        is_shouted: bool = self.units[start] & self.units[end - 1] & CAPITAL != 0
        if is_shouted and result.tricks & (SOUND | LAYOUT) and end - start <= _LONGEST_ACRONYM:
            cost += SHOUTED
        if cost >= ordinary:
            return _NO_GAIN
        is_explained: bool = False
        if trie is self.terms.true_roots and self.roots is not None:
            is_joined: bool = self.ordinary.pieces > 1 and not result.tricks & READ_SYMBOL
            if is_joined and self.ordinary.real_pieces and self._has_hit(start, end):
                return _NO_GAIN
            self._spell_word(self.decoder, letters)
            is_doubtful: bool = result.tricks & (SET_APART | AS_WRITTEN) != AS_WRITTEN
            most: u32 = STEM if is_doubtful else ANY_COST
            if not self.roots.read(self.word.data, letters, 0, most):
                return _NO_GAIN
            is_explained = self.roots.cost <= PLAINLY_BUILT
        return ordinary - cost - (0 if is_explained else UNEXPLAINED_LETTER * result.free)

    @noexcept
    def _parts_words(self, start: Size, result: State) -> bool:
        """Whether a point or an underscore is rather between words than in place of a letter."""
        units = self.units
        if start > 1 and units[start - 1] & MARK and units[start - 2] & WORD:
            return True
        return result.free > 0 and self.ordinary.real_pieces > 0 and self.ordinary.has_long_piece

    @nogil
    def _has_hit(self, start: Size, end: Size) -> bool:
        """Whether a piece is built on a root as it stands, and so needs no word glued to it."""
        assert self.roots is not None
        for piece in range(split_words(self.units, start, end, self.pieces)):
            bounds = Bounds.nth(self.pieces.data, piece)
            if self.roots.read(
                after(self.units, bounds.start), bounds.end - bounds.start, 0, ANY_COST
            ):
                return True
        return False

    @nogil
    def _spell_word(self, decoder: Decoder, letters: Size) -> None:
        word = self.word.resize(letters + 1)
        for index in range(letters):
            word[index] = unit_of(decoder.letter(index).letter)
        word[letters] = 0

    @nogil
    def _has_rival(self, start: Size, result: State, gain: Size) -> bool:
        """Whether it is rather the disguise of an innocent word: one that takes fewer tricks, as
        сссора does, or a longer one that is set apart as it is, as п л о х о."""
        units = self.units
        end: Size = result.end
        if result.tricks & HIDDEN:
            return False
        is_apart: bool = result.tricks & SET_APART != 0
        lowest = max(self.floor, start - _LONGEST_AFFIX) if is_apart else start
        stop = end + _LONGEST_AFFIX if is_apart else end
        for outer in range(start, lowest - 1, -1):
            if outer < start and (units[outer] & SPACE or (outer and units[outer - 1] & WORD)):
                continue
            for index in range(self.rival.run(self.words, units, outer, stop, WHOLE_KEY)):
                rival = self.rival.result(index)
                if rival.end < end or rival.tricks & HIDDEN or not rival.tricks & ~AS_WRITTEN:
                    continue
                letters = self.rival.spell(rival)
                self._spell_word(self.rival, letters)
                if outer == start and rival.end == end:
                    wins: bool = rival.cost < result.cost - result.free * USE
                    wins &= not rival.tricks & ~result.tricks & (SOUND | LAYOUT)
                else:
                    cost: Size = rival.cost + self.ordinary.word_cost(self.word.data, letters)
                    wins = self.ordinary.cost(units, outer, rival.end) - cost > gain
                if wins and not self._is_sought(letters):
                    self.innocent_to = rival.end
                    return True
        return False

    @nogil
    def _is_sought(self, letters: Size) -> bool:
        """Whether the word in `word` would be a hit too."""
        if self.terms.vocabulary.find(self.word.data, 0, letters):
            return True
        if self.roots is not None and self.roots.read(self.word.data, letters, 0, ANY_COST):
            return True
        for start in range(letters if self.terms.fragments.depth else 0):
            link = self.terms.fragments.root
            for index in range(start, letters):
                link = self.terms.fragments.step(link, self.word.data[index] & LETTER)
                if self.terms.fragments.value(link):
                    return True
        return False
