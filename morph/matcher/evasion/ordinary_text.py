"""Telling a disguise from ordinary text that merely could be read as one."""

from __future__ import annotations

from typing import final

from morph.grammar.traits import ABBREVIATION, PROPER
from morph.lexicon.readings import Readings
from morph.lexicon.sections import Tables
from morph.matcher.evasion.decoder import (
    REPEAT_COST,
    SET_APART,
    SOUND,
    STARRED,
    SYMBOL,
    Letter,
    State,
)
from morph.native.markers import native, noexcept
from morph.native.primitives import Array, Size, u32
from morph.native.vector import Vector
from morph.text.letters import (
    CAPITAL,
    DIGIT,
    LETTER,
    MARK,
    POINT,
    RUSSIAN,
    SPACE,
    WORD,
    is_latin,
    is_vowel,
    unit_of,
)
from morph.trie.nodes import Trie

# Values in the trie of listed words.
ENGLISH = 1
UNIT = 2

FOREIGN = 1


@noexcept
def is_one_letter_word(unit: u32) -> bool:
    return unit & LETTER in (
        ord("а"),
        ord("в"),
        ord("и"),
        ord("к"),
        ord("о"),
        ord("с"),
        ord("у"),
        ord("я"),
    )


@noexcept
def _is_unlike_russian(small: u32) -> bool:
    """Latin letters that pass for Russian only as capitals or among Russian ones: h, t, r, é."""
    return small in (ord("h"), ord("t"), ord("r")) or ord("à") <= small <= ord("ÿ")


@final
@native
class OrdinaryText:
    found: Readings
    vocabulary: Trie
    listed: Trie
    units: Array
    letters: Letter
    start: Size
    end: Size
    letter_count: Size
    spaces: Size

    def __init__(self, tables: Tables, vocabulary: Trie, listed: Trie) -> None:
        self.found = Readings(tables)
        self.vocabulary = vocabulary
        self.listed = listed
        self.spaces = 0

    @noexcept
    def excuses(
        self, units: Array, start: Size, end: Size, result: State, letters: Vector, is_alone: bool
    ) -> bool:
        """Whether the whole tokens `units[start:end]`, in which the decoder has found `result`
        with these `letters`, should stay as they are. `is_alone` says that the word could be a
        hit by itself. Sets `spaces`."""
        self.units = units
        self.start = start
        self.end = end
        self.letters = Letter.at(letters.data, 0)
        self.letter_count = letters.size // Letter.WIDTH
        self.spaces = 0
        russian: Size = 0
        latin: Size = 0
        alphabetic: Size = 0
        for index in range(start, end):
            russian += units[index] & RUSSIAN != 0
            latin += is_latin(units[index])
            # The circled and boxed letters are symbols to Unicode.
            alphabetic += units[index] & (WORD | DIGIT) == WORD or units[index] & LETTER >= 0x24B6
            self.spaces += units[index] & SPACE != 0
        tricks = result.tricks
        if not is_alone:
            return (
                not alphabetic or self.found.look_up(units, start, end) > 0 or self._are_two_words()
            )
        if not alphabetic or self.letter_count < (3 if tricks & (SET_APART | STARRED) else 2):
            return True
        is_item: bool = end == start + 2 and units[end - 1] & DIGIT != 0  # пункт е5
        if is_item or self.found.look_up(units, start, end) > 0 or self._is_number():
            return True
        if not russian and unit_of(self.letters[0].letter) & RUSSIAN:
            if tricks & SOUND or self.letter_count < 3:
                return True
            if latin == alphabetic and self._is_foreign(tricks):
                return True
        if alphabetic == end - start and self._is_plain_doubling(result):
            return True
        if tricks & SET_APART and alphabetic < 2:
            return True
        return self._are_ordinary_pieces(tricks)

    @noexcept
    def _are_two_words(self) -> bool:
        """«и в», «с и»: these may well be two words of the same phrase."""
        first = self.units[self.start]
        last = self.units[self.end - 1]
        return self.spaces > 0 and is_one_letter_word(first) and is_one_letter_word(last)

    @noexcept
    def _is_number(self) -> bool:
        """30л, 3-го, 6ой; but not 6ля."""
        suffix = self.start
        while self.units[suffix] & DIGIT:
            suffix += 1
        digits = suffix - self.start
        apart: Size = not self.units[suffix] & WORD
        suffix += apart
        for index in range(suffix, self.end):
            if self.units[index] & (WORD | DIGIT) != WORD:
                return False
        if not digits or self.end - suffix > 3:
            return False
        is_unit: bool = self.listed.find(self.units, suffix, self.end) == UNIT
        return digits > 1 or apart > 0 or self.end - suffix < 2 or is_unit

    @noexcept
    def _is_foreign(self, tricks: u32) -> bool:
        """Whether a word in Latin letters is what it seems: English, French, a Roman numeral."""
        units = self.units
        numerals: Size = 0
        unlike: bool = False
        for index in range(self.start, self.end):
            numerals += units[index] & LETTER in (ord("i"), ord("v"), ord("x"))
            small = units[index] & (LETTER | CAPITAL)
            unlike = unlike or _is_unlike_russian(small)
        for index in range(self.letter_count):  # m is т only in handwriting: mon is not топ
            written = units[self.letters[index].position] & LETTER
            unlike = unlike or (written == ord("m") and self.letters[index].letter == ord("т"))
        neighbours = self._neighbour(-1) | self._neighbour(1)
        if numerals == self.end - self.start or neighbours == FOREIGN:
            return True
        # Among Russian words, BOP in capitals is no English word.
        is_shouted: bool = units[self.start] & units[self.end - 1] & CAPITAL != 0
        if self.listed.find(units, self.start, self.end) and not (
            is_shouted and neighbours == RUSSIAN
        ):
            return True
        if (
            unlike
            and not tricks & (SET_APART | SYMBOL)
            and self.end - self.start < self.letter_count + 3
        ):
            return True
        start = self.start  # example.com
        return start > 1 and units[start - 1] & MARK != 0 and is_latin(units[start - 2])

    @noexcept
    def _neighbour(self, step: Size) -> u32:
        """RUSSIAN, FOREIGN, or 0 if the next word in one direction could be either."""
        index = self.end if step > 0 else self.start - 1
        limit = index + 24 * step
        while index >= 0 and index != limit and self.units[index] & (SPACE | MARK):
            index += step
        near = index
        foreign: u32 = 0
        while index >= 0 and index != limit and self.units[index] & WORD:
            if self.units[index] & RUSSIAN:
                return RUSSIAN
            small = self.units[index] & (LETTER | CAPITAL)
            if small & LETTER in (
                ord("d"),
                ord("f"),
                ord("s"),
                ord("v"),
                ord("z"),
            ) or _is_unlike_russian(small):
                foreign = FOREIGN
            index += step
        if index == near:
            return 0
        listed = self.listed.find(self.units, min(near, index + 1), max(near + 1, index))
        return FOREIGN if listed == ENGLISH else foreign

    @noexcept
    def _is_plain_doubling(self, result: State) -> bool:
        """Names and English words double letters without meaning harm: Аллен, good."""
        doubled = self.start
        while doubled + 1 < self.end and (self.units[doubled] ^ self.units[doubled + 1]) & LETTER:
            doubled += 1
        if result.cost != REPEAT_COST or doubled + 1 == self.end:
            return False
        if not self.units[doubled] & RUSSIAN:
            return True
        is_name: bool = self.units[self.start] & ~self.units[self.end - 1] & CAPITAL != 0
        return is_name and doubled > self.start and not is_vowel(self.units[doubled])

    @noexcept
    def _is_ordinary(self, start: Size, end: Size) -> bool:
        if end - start == 1:
            return is_one_letter_word(self.units[start])
        if self.vocabulary.find(self.units, start, end):
            return True
        if self.found.look_up(self.units, start, end) > 0:
            for index in range(self.found.count):
                # The dictionary has most pairs of letters as some name or abbreviation.
                odd: bool = self.found.traits(index) & (PROPER | ABBREVIATION) != 0
                if not odd or self.spaces or self.units[start] & CAPITAL:
                    return True
        russian: Size = 0
        for index in range(start, end):
            russian += self.units[index] & RUSSIAN != 0
        return self.spaces > 0 and not russian

    @noexcept
    def _are_ordinary_pieces(self, tricks: u32) -> bool:
        """Whether this would glue words together. A piece is a run of letters and digits."""
        units = self.units
        pieces: Size = 0
        long_pieces: Size = 0
        ordinary: Size = 0
        numbers: Size = 0  # pieces that are 1, 3, 4, 6, I or a lone Latin capital
        letter: Size = 0
        start = self.start
        while start < self.end:
            end = start
            while units[end] & WORD:
                end += 1
            while letter < self.letter_count and self.letters[letter].position < start:
                letter += 1
            if end > start:
                is_long: bool = (
                    letter + 1 < self.letter_count and self.letters[letter + 1].position < end
                )
                is_ordinary: bool = self._is_ordinary(start, end)
                is_name: bool = pieces > 0 and units[start] & ~units[end - 1] & CAPITAL != 0
                pieces += 1
                long_pieces += is_long
                ordinary += is_ordinary and (is_long or end == start + 1)
                if self.spaces and is_long and (is_ordinary or is_name):
                    return True
                is_her: bool = units[start] & LETTER == units[end - 1] & LETTER == ord("е")
                if self.spaces and is_her and end == start + 2 and ordinary == pieces - 1:
                    return True  # и в её is not ива with a stretched е
                if pieces > 1 and units[start] & units[end - 1] & DIGIT and is_long:
                    return True  # a footnote: орошении[119]
                numbers += (
                    is_latin(units[start]) and units[start] & ~units[self.start] & CAPITAL != 0
                )
                numbers += not is_long and units[start] & LETTER in (
                    ord("1"),
                    ord("3"),
                    ord("4"),
                    ord("6"),
                    ord("i"),
                )
            start = end + 1
        if pieces < 2 or (tricks & (SYMBOL | STARRED) and not self.spaces):
            return False
        if not long_pieces:
            return self._is_ordinary_run(ordinary, numbers)
        if self.spaces:  # words that the dictionary lacks are glued across bare spaces only
            for index in range(self.start, self.end):
                if units[index] & MARK and (units[index - 1] | units[index + 1]) & SPACE:
                    return True
        return ordinary == pieces

    @noexcept
    def _is_ordinary_run(self, ordinary: Size, numbers: Size) -> bool:
        """Single letters that stand together by chance: «а я в», «т. е. с», «г), д), е)»."""
        letters = self.letters
        if not self.spaces:
            return False
        in_order: bool = True
        for index in range(1, self.letter_count):
            in_order = in_order and letters[index].letter > letters[index - 1].letter
        for index in range(self.start, self.end):
            if in_order and self.units[index] & LETTER == ord(","):
                return True
        if self.letter_count > 3:
            return False
        if numbers and (ordinary + numbers >= 3 or self.units[letters[0].position + 1] & POINT):
            return True  # а с 1 мая; т. I. М., 1951
        first_marked: bool = False
        second_marked: bool = False
        for index in range(letters[0].position, letters[2].position):
            if (
                self.units[index] & MARK
                and index != letters[0].position
                and index != letters[1].position
            ):
                first_marked = first_marked or index < letters[1].position
                second_marked = second_marked or index > letters[1].position
        if first_marked != second_marked or self.spaces < 2:
            return self.units[letters[0].position + 1] & POINT != 0 or ordinary > 1
        return ordinary == 3 and letters[0].letter in (ord("а"), ord("и"), ord("я"))
