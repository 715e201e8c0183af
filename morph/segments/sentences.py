"""Where sentences start.

Every decision rests on a few tokens to each side, so it is the same in any window of a text.
"""

from __future__ import annotations

from typing import Any, final

from morph.grammar.traits import ABBREVIATION, ADJF, CONJ, POS, PREP, PROPER
from morph.lexicon.readings import LOWER_CASE_NAME, NAT
from morph.native.markers import cfunc, inline, native, noexcept, nogil
from morph.native.primitives import Size
from morph.segments.points import read_point
from morph.segments.row import (
    TokenRow,
    breaks_before,
    first_unit,
    has_own_point,
    is_initial,
    is_point,
    look_up,
    mark_of,
    size_of,
    touches,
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
from morph.text.folded import Folded
from morph.text.letters import BREAK, CAPITAL, DIGIT, LETTER, MARK, RUSSIAN

_LONGEST_REMARK = 200  # units in brackets
_LOOK_AHEAD = 4  # marks between a sentence's start and its first word


@final
@native
class Segmenter(TokenRow):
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
            if has_own_point(self, token):
                read_point(self, token, end - 1, token + 1)
            elif is_point(self, token + 1):
                read_point(self, token, end, token + 2)

    @noexcept
    def _take(self, text: Folded) -> None:
        self.units = text.units
        self.tokens = segments_in(self.segments)
        self.count = count_segments(self.segments)
        if self.count:
            self.tokens[0].opens_sentence = True

    @inline
    @noexcept
    def _starts_line(self, token: Size) -> bool:
        gap: Size = self.tokens[token].start - self.tokens[token - 1].end
        return (gap > 1 or self.units[self.tokens[token].start - 1] & BREAK != 0) and (
            breaks_before(self, token) > 0
        )

    @noexcept
    def _is_common_word(self, token: Size) -> bool:
        """Whether only the start of a sentence would explain a capital on this word."""
        if not first_unit(self, token) & RUSSIAN or is_initial(self, token):
            return False
        if not look_up(self, token):
            return False
        for index in range(self.found.count):
            is_likely: bool = self.found.costs[index] <= self.found.costs[0] + LOWER_CASE_NAME + NAT
            if is_likely and self.found.traits(index) & (PROPER | ABBREVIATION):
                return False
        return True

    @noexcept
    def _may_end_sentence(self, token: Size) -> bool:
        if self.tokens[token].kind == SMILEY:
            return True
        if self.tokens[token].kind != PUNCTUATION:
            return False
        if mark_of(self, token) == ord(":"):  # before a line of dialogue
            return mark_of(self, token + 1) == ord("-") and not touches(self, token + 1)
        if mark_of(self, token) == ord(")"):  # a smiley of one bracket
            return touches(self, token) and not self._closes_bracket(token)
        if not is_terminal(first_unit(self, token)):
            return False
        if not (is_point(self, token) and touches(self, token)):
            return True
        word = token - 1
        if self.tokens[word].kind != PLAIN_WORD:
            return True
        if self.tokens[word].opens_sentence and self._is_enumerator(word):
            return False
        return read_point(self, word, self.tokens[word].end, token + 1)

    @noexcept
    def _closes_bracket(self, token: Size) -> bool:
        if size_of(self, token - 1) <= 2:  # an item of a list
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
        return size_of(self, token) <= 8

    @noexcept
    def _past_closers(self, token: Size) -> Size:
        """The token after a sentence's last marks: quotes, brackets and smileys."""
        following = token + 1
        while following < min(self.count, token + 2 * _LOOK_AHEAD):
            letter = first_unit(self, following) & LETTER
            is_closer: bool = letter in (ord("»"), ord("”"), ord(")"), ord("]")) or (
                letter in (ord('"'), ord("“"), ord("'"), ord("`"), ord("&"))
                and (touches(self, following) or not touches(self, following + 1))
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
        is_apart: bool = not touches(self, token) and touches(self, token + 1)
        return is_apart and first_unit(self, token + 1) & CAPITAL != 0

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
        mark = mark_of(self, token)
        if mark in (ord(","), ord(";"), ord(":")) or is_terminal(mark):
            return False
        if self.tokens[token].kind == SMILEY:
            return self._is_bullet(token) or self._starts_line(token)
        if mark == ord("-") and touches(self, token):
            return False
        word = self._first_word(token)
        unit = first_unit(self, word)
        is_full_stop: bool = is_point(self, ending)
        if is_full_stop and ending and self.tokens[ending - 1].is_abbreviated:
            if not unit & CAPITAL or mark == ord("("):
                return False
            is_closed: bool = token > ending + 1 or self._starts_line(token)
            if size_of(self, ending - 1) > 1 or not first_unit(self, ending - 1) & CAPITAL:
                return is_closed or self._is_common_word(word)
            # Many a surname is a common noun or adjective too.
            return self._is_common_word(word) and self.found.traits(0) & POS > ADJF
        if not is_terminal(first_unit(self, ending)):
            return unit & CAPITAL != 0 or self.tokens[token].kind == HANDLE
        if unit & CAPITAL:
            return not (touches(self, token) and is_full_stop and not unit & RUSSIAN)
        if self.tokens[word].kind in (HASHTAG, HANDLE, ADDRESS):
            return self.tokens[word].kind == HANDLE
        # Chats do without capitals. But a quotation, or an ellipsis, lets its sentence go on.
        is_quoted: bool = token > ending + 1 and mark_of(self, ending + 1) in (ord('"'), ord(")"))
        is_pause: bool = not (is_full_stop or unit & DIGIT) and mark_of(self, ending) in (
            ord("."),
            ord("…"),
        )
        return not (word > token or is_quoted or is_pause or touches(self, token))

    @noexcept
    def _follows_heading(self, token: Size) -> bool:
        """Whether a capitalised word starts a sentence after a hashtag or a title in capitals."""
        last: Size = self.tokens[token - 1].end - 1
        is_title: bool = self.units[last] & CAPITAL != 0 and size_of(self, token - 1) > 3
        if not (is_title or self.tokens[token - 1].kind == HASHTAG):
            return False
        if self.units[self.tokens[token].end - 1] & CAPITAL:
            return False
        return self._is_common_word(token) and (not is_title or self._is_common_word(token - 1))

    @noexcept
    def _is_start_of_line(self, token: Size) -> bool:
        """Whether a line's end is a sentence's too, with no mark to say so. It may instead be
        where a paragraph was wrapped, or a line of verse."""
        if breaks_before(self, token) > 1:
            return True
        last = token - 1
        if mark_of(self, last) in (ord(","), ord("-"), ord("("), ord(";")):
            return False
        if look_up(self, last) and self.found.traits(0) & POS in (PREP, CONJ):
            return False
        if is_point(self, last) and last and self.tokens[last - 1].is_abbreviated:
            return False
        if self._is_enumerator(token) and mark_of(self, token + 1) in (ord("."), ord(")")):
            return first_unit(self, self._first_word(token + 1)) & CAPITAL != 0
        word = self._first_word(token)
        return first_unit(self, word) & CAPITAL != 0 and self._is_common_word(word)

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
