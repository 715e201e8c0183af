"""What a stretch of text costs if it is just what it seems. costs.py has the figures."""

from __future__ import annotations

from typing import final

from morph.grammar.traits import ABBREVIATION, FIXED, PROPER
from morph.lexicon.readings import Readings
from morph.matcher.evasion.costs import (
    ABBREVIATED,
    COMMONEST_WORD,
    DIGITS_TOUCH_LETTERS,
    ENGLISH_WORD,
    EXPECTED_LETTER,
    FOREIGN_LETTER,
    GLUED_PUNCTUATION,
    INITIAL,
    LONE_LETTER,
    MARKED_LETTER,
    MEASURE,
    MIXED_LETTER,
    MIXED_SCRIPTS,
    NAME_RELIEF,
    NUMBER,
    ONE_LETTER_WORD,
    PREFIXED_WORD,
    PUNCTUATION,
    REPEATED_MARK,
    SYMBOL,
    TERM,
    UNKNOWN_LETTER,
    UNKNOWN_WORD,
    WORD_AFTER_LETTER,
)
from morph.matcher.evasion.latin_words import LatinWords
from morph.matcher.joints import has_flag
from morph.native.markers import native, noexcept, nogil
from morph.native.primitives import Array, Size, after, on_stack, u32
from morph.tagger.guesser import PREFIX
from morph.tagger.morphology import Morphology
from morph.tagger.rarity import rarity
from morph.text.letters import (
    CAPITAL,
    COMPOSED,
    DIGIT,
    JOINER,
    LETTER,
    MARK,
    POINT,
    RUSSIAN,
    SPACE,
    WORD,
    is_latin,
    is_punctuation,
)
from morph.trie.nodes import Trie

# Bits of a value in the trie of listed words.
UNIT, LETTER_PAIR, LETTER_WORD = 1, 2, 4
SHORT_WORD = 3  # letters: the dictionary has most strings so short as some name or abbreviation
_RARITY_IN_A_NAT = 26
_FIRST_BOXED_LETTER = 0x24B6  # circled and boxed letters are symbols to Unicode


@final
@native
class OrdinaryText:
    found: Readings
    frequent: Trie
    words: Trie
    prefixes: Trie
    vocabulary: Trie
    listed: Trie
    latin: LatinWords
    units: Array
    previous_letter: u32  # if the last piece was a single one
    is_a_list: bool  # all pieces so far are letters in the order of the alphabet
    # Of the latest stretch. A piece is a run of letters and digits.
    pieces: Size
    real_pieces: Size  # those that are words, names or numbers
    has_long_piece: bool
    has_letter: bool
    has_clause_end: bool  # a mark and a space between two pieces

    def __init__(self, morphology: Morphology, listed: Trie, latin: LatinWords) -> None:
        self.found = Readings(morphology.tables)
        self.frequent = self.vocabulary = morphology.frequent()
        self.words = morphology.tables.words
        self.prefixes = morphology.tables.prefixes
        self.listed = listed
        self.latin = latin

    @nogil
    def cost(self, units: Array, start: Size, end: Size) -> Size:
        self.units = units
        self.previous_letter = 0
        self.is_a_list = True
        self.pieces = self.real_pieces = 0
        self.has_long_piece = self.has_letter = self.has_clause_end = False
        total: Size = 0
        while start < end:
            stop = start + 1
            while stop < end and not (units[start] ^ units[stop]) & WORD:
                stop += 1
            if units[start] & WORD:
                total += self._piece(start, stop)
                self.pieces += 1
            else:
                total += self._joint(start, stop)
            start = stop
        return total

    @noexcept
    def is_all_words(self) -> bool:
        """After `cost`. Words are never glued, however well they would spell a term: сто лица."""
        return self.real_pieces == self.pieces and (self.has_long_piece or self.pieces == 1)

    @nogil
    def word_cost(self, units: Array, size: Size) -> Size:
        """Of a word of the dictionary."""
        rare: Size = rarity(self.found, self.frequent, units, size, units[0] & CAPITAL != 0)
        return COMMONEST_WORD + rare // _RARITY_IN_A_NAT

    @noexcept
    def is_letter_word(self, units: Array, position: Size) -> bool:
        return self.listed.find(units, position, position + 1) & LETTER_WORD != 0

    @noexcept
    def _joint(self, start: Size, end: Size) -> Size:
        units = self.units
        flags: u32 = units[end]
        for index in range(start, end):
            flags |= units[index]
        self.has_clause_end |= flags & SPACE != 0 and flags & MARK != 0 and self.pieces > 0
        total: Size = 0
        for index in range(start, end):
            unit = units[index]
            self.has_letter |= unit & LETTER >= _FIRST_BOXED_LETTER
            if unit & SPACE:
                continue
            if index > start and unit == units[index - 1]:
                total += REPEATED_MARK
            elif not parts_words(unit):
                total += SYMBOL
            elif not (flags & SPACE or unit & JOINER or not units[end]):
                total += GLUED_PUNCTUATION * (not self._shortens(index) or self._is_word_at(end))
            elif not self._shortens(index):
                total += PUNCTUATION
        return total

    @noexcept
    def _shortens(self, index: Size) -> bool:
        """Whether a mark belongs to the single letter before it: г., б), "а"."""
        is_closing: bool = self.units[index] & LETTER in (ord("."), ord(")"), ord('"'), ord("»"))
        is_single: bool = index > 0 and not (index > 1 and self.units[index - 2] & WORD)
        return is_closing and is_single and self.units[index - 1] & (WORD | DIGIT) == WORD

    @noexcept
    def _is_word_at(self, index: Size) -> bool:
        """Of several letters, and no name."""
        return self.units[index] & (WORD | CAPITAL) == WORD and self.units[index + 1] & WORD != 0

    @nogil
    def _piece(self, start: Size, end: Size) -> Size:
        units = self.units
        if end == start + 1 and not units[start] & DIGIT:
            return self._single_letter(start)
        self.previous_letter = 0
        self.has_long_piece |= end > start + 1
        total: Size = -DIGITS_TOUCH_LETTERS
        real_before = self.real_pieces
        runs: Size = 0
        while start < end:
            stop = start + 1
            while stop < end and not (units[start] ^ units[stop]) & DIGIT:
                stop += 1
            total += DIGITS_TOUCH_LETTERS + self._run(start, stop)
            runs += 1
            start = stop
        if runs > 1:
            self.real_pieces = real_before
        return total

    @nogil
    def _run(self, start: Size, end: Size) -> Size:
        """Of digits alone, or of letters alone."""
        units = self.units
        if units[start] & DIGIT:
            self.real_pieces += 1
            return NUMBER + end - start
        self.has_letter = True
        if self._follows_number(start) and self.listed.find(units, start, end) & UNIT:
            self.real_pieces += 1
            return MEASURE
        if end == start + 1:
            return ONE_LETTER_WORD
        russian: Size = 0
        latin: Size = 0
        marked: Size = 0
        for index in range(start, end):
            russian += units[index] & RUSSIAN != 0
            latin += is_latin(units[index])
            marked += units[index] & COMPOSED != 0
        if russian == end - start:
            return self._russian_word(start, end) + marked * MARKED_LETTER
        if latin == end - start:
            cost = self.latin.cost(units, start, end)
            self.real_pieces += cost <= ENGLISH_WORD
            return cost
        return MIXED_SCRIPTS + MIXED_LETTER * (end - start)

    @noexcept
    def _follows_number(self, start: Size) -> bool:
        place: Size = start - 2 if start > 1 and not self.units[start - 1] & WORD else start - 1
        return place >= 0 and self.units[place] & DIGIT != 0

    @nogil
    def _russian_word(self, start: Size, end: Size) -> Size:
        units = self.units
        if self.vocabulary.find(units, start, end) and not has_flag(units, start, end, COMPOSED):
            self.real_pieces += 1
            return TERM
        is_capitalised: bool = units[start] & CAPITAL != 0
        unknown: Size = UNKNOWN_WORD + UNKNOWN_LETTER * (end - start)
        if self.found.look_up(units, start, end):
            is_odd: bool = self.found.traits(0) & (PROPER | ABBREVIATION | FIXED) != 0
            is_odd &= end - start <= SHORT_WORD and not is_capitalised
            self.real_pieces += not is_odd or self.frequent.find(units, start, end) != 0
            return min(unknown, self.word_cost(after(units, start), end - start))
        if self._has_living_prefix(start, end):
            return PREFIXED_WORD
        capitals: Size = 0
        for index in range(start, end):
            capitals += units[index] & CAPITAL != 0
        is_name: bool = is_capitalised and capitals == 1
        self.real_pieces += is_name and self.pieces > 0
        return unknown - is_name * NAME_RELIEF

    @noexcept
    def _has_living_prefix(self, start: Size, end: Size) -> bool:
        """Whether the word is a known one after a prefix that goes with any: полу-, медиа-."""
        link = self.prefixes.root
        for index in range(start, end - SHORT_WORD):
            link = self.prefixes.step(link, self.units[index] & LETTER)
            if not link:
                break
            if self.prefixes.value(link) == PREFIX and self.words.find(self.units, index + 1, end):
                return True
        return False

    @noexcept
    def _single_letter(self, position: Size) -> Size:
        unit = self.units[position]
        pair = on_stack(2)
        pair[0] = self.previous_letter
        pair[1] = self.previous_letter = unit & LETTER
        self.has_letter = True
        is_word: bool = self.is_letter_word(self.units, position)
        is_short: bool = self._shortens(position + 1)
        self.real_pieces += is_word or (is_short and unit & CAPITAL != 0)
        self.is_a_list &= not self.pieces or pair[1] == pair[0] + 1
        is_pair: bool = self.pieces == 1 and self.listed.find(pair, 0, 2) & LETTER_PAIR != 0
        if pair[0] and (self.is_a_list or (is_short and is_pair)):
            return EXPECTED_LETTER
        is_numeral: bool = unit & (LETTER | CAPITAL) == ord("i") | CAPITAL
        if is_numeral:
            self.previous_letter = 0
            return INITIAL
        if pair[0] and is_latin(unit) != is_latin(pair[0] | WORD):
            return LONE_LETTER + MARKED_LETTER
        foreign: Size = 0 if unit & RUSSIAN else FOREIGN_LETTER
        if is_short:
            is_initial: bool = unit & CAPITAL != 0 or not self.units[position + 1] & POINT
            return foreign + (INITIAL if is_initial else ABBREVIATED)
        if is_word:
            return WORD_AFTER_LETTER if pair[0] else ONE_LETTER_WORD
        return foreign + LONE_LETTER


@noexcept
def parts_words(unit: u32) -> bool:
    """Whether a mark is one that prose has between its words."""
    is_sign: bool = unit & LETTER in (ord("@"), ord("*"), ord("#"), ord("_"), ord("{"), ord("}"))
    return is_punctuation(unit) and not is_sign
