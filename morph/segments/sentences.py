"""Which points belong to abbreviations, and where sentences start.

Every decision rests on a few tokens to each side, so it is the same in any window of a text.
"""

from __future__ import annotations

from typing import Any, final

from morph.grammar.traits import ABBREVIATION, ADJF, CASE, CONJ, GENITIVE, NPRO, POS, PREP, PROPER
from morph.lexicon.readings import LOWER_CASE_NAME, NAT, Readings
from morph.lexicon.sections import Tables
from morph.native.markers import cfunc, inline, native, noexcept, nogil
from morph.native.primitives import Array, Size, u32
from morph.native.vector import Vector
from morph.segments.abbreviations import (
    AFTER_NUMBER,
    AFTER_WORD,
    BEFORE_ANY,
    BEFORE_LATIN,
    BEFORE_NAME,
    BEFORE_NAME_OF,
    BEFORE_NUMBER,
    BEFORE_WORD,
    USUAL,
    Senses,
    bundled_senses,
    spelling_of,
)
from morph.segments.tokens import (
    ADDRESS,
    HANDLE,
    HASHTAG,
    PLAIN_WORD,
    PUNCTUATION,
    SMILEY,
    Segment,
    add_whole,
    count_segments,
    is_terminal,
    segments_in,
    split,
)
from morph.text.folded import Folded, line_breaks
from morph.text.letters import (
    BREAK,
    CAPITAL,
    DIGIT,
    LETTER,
    MARK,
    RUSSIAN,
    WORD,
    is_latin,
    is_vowel,
    plain_mark,
)

LONGEST_ABBREVIATION = 7
_LONGEST_REMARK = 200  # units in brackets
_LOOK_AHEAD = 4  # marks between a sentence's start and its first word


@final
@native
class Segmenter:
    found: Readings
    senses: Senses
    segments: Vector  # of Segment
    tokens: Segment  # the same, by field
    count: Size
    units: Array

    def __init__(self, tables: Tables) -> None:
        self.found = Readings(tables)
        self.senses = bundled_senses()
        self.segments = Vector()
        self.count = 0

    @nogil
    def read(self, text: Folded, start: Size, stop: Size, is_sparse: bool) -> None:
        """Find the tokens and sentences among these units. See `split` for `is_sparse`."""
        self.segments.size = 0
        split(text, start, stop, self.segments, is_sparse)
        self._take(text)
        has_lines: bool = text.seen & BREAK != 0
        for token in range(self.count):
            unit = self.units[self.tokens[token].start]
            if unit & MARK and unit & LETTER != ord(",") and self._may_end_sentence(token):
                following = self._past_closers(token)
                if following < self.count and self._is_start(token, following):
                    self.tokens[following].opens_sentence = True
            elif token and unit & CAPITAL and self._follows_heading(token):
                self.tokens[token].opens_sentence = True
            if has_lines and token and self._starts_line(token):
                self.tokens[token].opens_sentence |= self._is_start_of_line(token)
        self._join_points()

    @cfunc
    def read_tokens(self, tokens: list[Any], text: Folded, scratch: Folded) -> None:
        """Make `text` of the tokens of one sentence, whose points may stand apart or not."""
        text.clear(0)
        self.segments.size = 0
        for written in tokens:
            scratch.read_word(written)
            add_whole(scratch, text.size, self.segments)
            text.append(scratch)
        self._take(text)
        for token in range(self.count):
            end: Size = self.tokens[token].end
            if self.tokens[token].kind != PLAIN_WORD:
                continue
            if self.units[end - 1] & LETTER == ord("."):
                self._read_point(token, end - 1, token + 1)
            elif self._is_point(token + 1):
                self._read_point(token, end, token + 2)

    @noexcept
    def _take(self, text: Folded) -> None:
        self.units = text.units
        self.tokens = segments_in(self.segments)
        self.count = count_segments(self.segments)
        if self.count:
            self.tokens[0].opens_sentence = True

    @inline
    @noexcept
    def first_unit(self, token: Size) -> u32:
        return self.units[self.tokens[token].start] if 0 <= token < self.count else 0

    @inline
    @noexcept
    def mark(self, token: Size) -> u32:
        return plain_mark(self.first_unit(token) & LETTER)

    @inline
    @noexcept
    def _size(self, token: Size) -> Size:
        return self.tokens[token].end - self.tokens[token].start

    @inline
    @noexcept
    def _is_point(self, token: Size) -> bool:
        return self.mark(token) == ord(".") and self._size(token) == 1

    @noexcept
    def _touches(self, token: Size) -> bool:
        """Whether no space comes before a token."""
        return 0 < token < self.count and self.tokens[token].start == self.tokens[token - 1].end

    @inline
    @noexcept
    def breaks_before(self, token: Size) -> Size:
        return line_breaks(self.units, self.tokens[token - 1].end, self.tokens[token].start)

    @inline
    @noexcept
    def _starts_line(self, token: Size) -> bool:
        gap: Size = self.tokens[token].start - self.tokens[token - 1].end
        return (gap > 1 or self.units[self.tokens[token].start - 1] & BREAK != 0) and (
            self.breaks_before(token) > 0
        )

    @noexcept
    def _look_up(self, token: Size) -> Size:
        return self.found.look_up(self.units, self.tokens[token].start, self.tokens[token].end)

    @noexcept
    def _is_common_word(self, token: Size) -> bool:
        """Whether only the start of a sentence would explain a capital on this word."""
        if not self.first_unit(token) & RUSSIAN or self._is_initial(token):
            return False
        if not self._look_up(token):
            return False
        for index in range(self.found.count):
            is_likely: bool = self.found.costs[index] <= self.found.costs[0] + LOWER_CASE_NAME + NAT
            if is_likely and self.found.traits(index) & (PROPER | ABBREVIATION):
                return False
        return True

    @noexcept
    def _is_initial(self, token: Size) -> bool:
        return self._size(token) == 1 and self._is_point(token + 1)

    @noexcept
    def _may_be_genitive(self, token: Size) -> bool:
        if self._is_initial(token) or not self._look_up(token):
            return True
        for index in range(self.found.count):
            if self.found.traits(index) & CASE == GENITIVE:
                return True
        return False

    @noexcept
    def _spelling(self, token: Size) -> u32:
        """A hash of a short word, without any point."""
        if not 0 <= token < self.count or not 0 < self._size(token) <= LONGEST_ABBREVIATION:
            return 0
        end: Size = self.tokens[token].end
        start: Size = self.tokens[token].start
        return spelling_of(self.units, start, end - (self.units[end - 1] & LETTER == ord(".")))

    @noexcept
    def _settings(self, word: Size, following: Size) -> u32:
        settings: u32 = AFTER_WORD | BEFORE_WORD
        before = self.first_unit(word - 1)
        unit = self.first_unit(following)
        is_numeral: bool = is_latin(before) and before & CAPITAL != 0
        if before & DIGIT or is_numeral:
            settings |= AFTER_NUMBER
        if unit & DIGIT or unit & LETTER == ord("№"):
            settings |= BEFORE_NUMBER
        if unit & WORD or self.mark(following) == ord('"'):
            settings |= BEFORE_ANY | (BEFORE_LATIN if is_latin(unit) else 0)
        if unit & CAPITAL or self.mark(following) == ord('"'):
            settings |= BEFORE_NAME | (BEFORE_NAME_OF if self._may_be_genitive(following) else 0)
        return settings

    @noexcept
    def _read_point(self, word: Size, point: Size, following: Size) -> bool:
        """Note whether a word before a point is an abbreviation, and its sense. Returns whether
        the point may end a sentence: it can't after one that needs what follows, such as ул."""
        start: Size = self.tokens[word].start
        unit = self.units[start]
        if not 0 < point - start <= LONGEST_ABBREVIATION or unit & DIGIT:
            return True
        spelling = spelling_of(self.units, start, point)
        neighbour = self._spelling(word - 1 - self._is_point(word - 1))
        is_listed: bool = self.senses.has(spelling)
        is_capital: bool = point - start == 1 and unit & CAPITAL != 0
        slot: Size = -1
        if is_listed:
            settings = self._settings(word, following)
            if is_capital:  # Т. е. and Г. Москва are rarer than initials
                is_lower: bool = not self.first_unit(following) & CAPITAL
                settings &= BEFORE_WORD | BEFORE_NUMBER if is_lower else 0
            slot = self.senses.find(spelling, settings, neighbour, self._spelling(following))
        if is_capital and slot < 0:
            self.tokens[word].is_abbreviated = True
            return True
        if slot < 0 and is_listed:
            slot = self.senses.find(spelling, USUAL, 0, 0)
        is_unsure: bool = slot < 0 or self.senses.table[slot].setting == USUAL
        goes_on: bool = slot >= 0 and self.first_unit(following) & (WORD | CAPITAL) == WORD
        if is_unsure and not goes_on and self._is_whole_word(start, point, is_listed, following):
            return True
        self.tokens[word].is_abbreviated = True
        if slot < 0:
            return True
        self.tokens[word].sense = self.senses.table[slot].lemma
        return self.senses.table[slot].setting & (AFTER_NUMBER | AFTER_WORD | USUAL) != 0

    @noexcept
    def _is_whole_word(self, start: Size, end: Size, is_listed: bool, following: Size) -> bool:
        """Whether letters before a point are more likely a word than a part of one."""
        unit = self.first_unit(following)
        goes_on: bool = unit & (WORD | CAPITAL) == WORD or unit & LETTER in (0x2C, 0x3B, 0x3A)
        if unit & CAPITAL and self._is_long_initial(start, end):
            return False
        if not (is_listed or goes_on):
            return True
        if end - start == 1 and not is_listed:
            return (
                self.found.look_up(self.units, start, end) > 0
                and self.found.traits(0) & POS == NPRO
            )
        if end - start == 1:
            return False
        if not self.units[start] & RUSSIAN:
            return True
        if self.found.look_up(self.units, start, end):
            is_short: bool = self.found.traits(0) & ABBREVIATION != 0
            return not is_short or self.units[end - 1] & CAPITAL != 0
        return not is_listed and (is_vowel(self.units[end - 1]) or end - start > 5)

    @noexcept
    def _is_long_initial(self, start: Size, end: Size) -> bool:
        """Two consonants of a name, as in Дж. and Вл."""
        first, last = self.units[start], self.units[end - 1]
        is_pair: bool = end - start == 2 and first & last & RUSSIAN != 0
        return is_pair and first & ~last & CAPITAL != 0 and not (is_vowel(first) or is_vowel(last))

    @noexcept
    def _may_end_sentence(self, token: Size) -> bool:
        if self.tokens[token].kind == SMILEY:
            return True
        if self.tokens[token].kind != PUNCTUATION:
            return False
        if self.mark(token) == ord(":"):  # before a line of dialogue
            return self.mark(token + 1) == ord("-") and not self._touches(token + 1)
        if self.mark(token) == ord(")"):  # a smiley of one bracket
            return self._touches(token) and not self._closes_bracket(token)
        if not is_terminal(self.first_unit(token)):
            return False
        if not (self._is_point(token) and self._touches(token)):
            return True
        word = token - 1
        if self.tokens[word].kind != PLAIN_WORD:
            return True
        if self.tokens[word].opens_sentence and self._is_enumerator(word):
            return False
        return self._read_point(word, self.tokens[word].end, token + 1)

    @noexcept
    def _closes_bracket(self, token: Size) -> bool:
        if self._size(token - 1) <= 2:  # an item of a list
            return True
        start: Size = self.tokens[token].start
        for index in range(start - 1, max(-1, start - _LONGEST_REMARK), -1):
            if self.units[index] & LETTER == ord("("):
                return True
        return False

    @noexcept
    def _is_enumerator(self, token: Size) -> bool:
        for index in range(self.tokens[token].start, self.tokens[token].end):
            unit = self.units[index]
            if not (unit & DIGIT or unit & LETTER in (ord("."), ord("i"), ord("v"), ord("x"))):
                return False
        return self._size(token) <= 8

    @noexcept
    def _past_closers(self, token: Size) -> Size:
        """The token after a sentence's last marks: quotes, brackets and smileys."""
        following = token + 1
        while following < min(self.count, token + 2 * _LOOK_AHEAD):
            letter = self.first_unit(following) & LETTER
            is_closer: bool = letter in (ord("»"), ord("”"), ord(")"), ord("]")) or (
                letter in (ord('"'), ord("“"), ord("'"), ord("`"), ord("&"))
                and (self._touches(following) or not self._touches(following + 1))
            )
            is_smiley: bool = self.tokens[following].kind == SMILEY and not self._is_bullet(
                following
            )
            if not (is_closer or is_smiley) or self._starts_line(following):
                break
            following += 1
        return following

    @noexcept
    def _is_bullet(self, token: Size) -> bool:
        """Whether an emoji stands with the word after it."""
        is_apart: bool = not self._touches(token) and self._touches(token + 1)
        return is_apart and self.first_unit(token + 1) & CAPITAL != 0

    @noexcept
    def _first_word(self, token: Size) -> Size:
        """Past the quotes, dashes and bullets that a sentence may open with."""
        word = token
        while word < min(self.count - 1, token + _LOOK_AHEAD) and self.tokens[word].kind > HANDLE:
            word += 1
        return word

    @noexcept
    def _is_start(self, ending: Size, token: Size) -> bool:
        """Whether a sentence starts at `token`, after one that may have ended at `ending`."""
        mark = self.mark(token)
        if mark in (ord(","), ord(";"), ord(":")) or is_terminal(mark):
            return False
        if self.tokens[token].kind == SMILEY:
            return self._is_bullet(token) or self._starts_line(token)
        if mark == ord("-") and self._touches(token):
            return False
        word = self._first_word(token)
        unit = self.first_unit(word)
        is_point: bool = self._is_point(ending)
        if is_point and ending and self.tokens[ending - 1].is_abbreviated:
            if not unit & CAPITAL or mark == ord("("):
                return False
            is_closed: bool = token > ending + 1 or self._starts_line(token)
            if self._size(ending - 1) > 1 or not self.first_unit(ending - 1) & CAPITAL:
                return is_closed or self._is_common_word(word)
            # Many a surname is a common noun or adjective too.
            return self._is_common_word(word) and self.found.traits(0) & POS > ADJF
        if not is_terminal(self.first_unit(ending)):
            return unit & CAPITAL != 0 or self.tokens[token].kind == HANDLE
        if unit & CAPITAL:
            return not (self._touches(token) and is_point and not unit & RUSSIAN)
        if self.tokens[word].kind in (HASHTAG, HANDLE, ADDRESS):
            return self.tokens[word].kind == HANDLE
        # Chats do without capitals. But a quotation, or an ellipsis, lets its sentence go on.
        is_quoted: bool = token > ending + 1 and self.mark(ending + 1) in (ord('"'), ord(")"))
        is_pause: bool = not (is_point or unit & DIGIT) and self.mark(ending) in (
            ord("."),
            ord("…"),
        )
        return not (word > token or is_quoted or is_pause or self._touches(token))

    @noexcept
    def _follows_heading(self, token: Size) -> bool:
        """Whether a capitalised word starts a sentence after a hashtag or a title in capitals."""
        last: Size = self.tokens[token - 1].end - 1
        is_title: bool = self.units[last] & CAPITAL != 0 and self._size(token - 1) > 3
        if not (is_title or self.tokens[token - 1].kind == HASHTAG):
            return False
        if self.units[self.tokens[token].end - 1] & CAPITAL:
            return False
        return self._is_common_word(token) and (not is_title or self._is_common_word(token - 1))

    @noexcept
    def _is_start_of_line(self, token: Size) -> bool:
        """Whether a line's end is a sentence's too, with no mark to say so. It may instead be
        where a paragraph was wrapped, or a line of verse."""
        if self.breaks_before(token) > 1:
            return True
        last = token - 1
        if self.mark(last) in (ord(","), ord("-"), ord("("), ord(";")):
            return False
        if self._look_up(last) and self.found.traits(0) & POS in (PREP, CONJ):
            return False
        if self._is_point(last) and last and self.tokens[last - 1].is_abbreviated:
            return False
        if self._is_enumerator(token) and self.mark(token + 1) in (ord("."), ord(")")):
            return self.first_unit(self._first_word(token + 1)) & CAPITAL != 0
        word = self._first_word(token)
        return self.first_unit(word) & CAPITAL != 0 and self._is_common_word(word)

    @noexcept
    def _join_points(self) -> None:
        """Give each abbreviation its point, unless that ends the sentence too."""
        kept: Size = 0
        while kept < self.count and not self.tokens[kept].is_abbreviated:
            kept += 1
        token = kept
        while token < self.count:
            is_joined: bool = False
            if self.tokens[token].is_abbreviated:
                following = self._past_closers(token + 1)
                is_joined = following < self.count and not self.tokens[following].opens_sentence
            self.tokens[kept] = self.tokens[token]
            self.tokens[kept].end += is_joined
            kept += 1
            token += 1 + is_joined
        self.count = kept
        self.segments.size = kept * Segment.WIDTH
