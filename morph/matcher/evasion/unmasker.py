"""Rewriting a text with its disguised terms spelt plainly, so that the usual scan finds them."""

from __future__ import annotations

from typing import final

from morph.lexicon.sections import Tables
from morph.matcher.evasion.decoder import LONGEST_GAP, SET_APART, STARRED, Decoder, State
from morph.matcher.evasion.lookalikes import lookalikes
from morph.matcher.evasion.ordinary_text import OrdinaryText, is_one_letter_word
from morph.matcher.sections import TermTables
from morph.native.markers import native, noexcept, nogil
from morph.native.primitives import Array, Size, u32
from morph.native.vector import Vector
from morph.text.folded import Folded
from morph.text.letters import (
    CAPITAL,
    COMPOSED,
    FILLER,
    LETTER,
    MARK,
    POINT,
    RUSSIAN,
    SPACE,
    WORD,
    is_latin,
    unit_of,
)
from morph.text.words import bounds_in, count_bounds
from morph.trie.nodes import Trie

# These keep the time linear on а.а.а.а..., which can be read to its end from every letter.
LONGEST_REREAD = 100  # units that an earlier attempt has been over
GLANCE = 16  # how far an attempt goes that would have to reread more
LONGEST_AFFIX = 48  # by how much an innocent word may outreach the term inside it, on each side


@final
@native
class Unmasker:
    terms: TermTables
    words: Trie
    stand_ins: Trie
    decoder: Decoder
    rival: Decoder  # reads innocent words
    ordinary: OrdinaryText
    clean: Folded
    rewritten: Vector  # the Bounds of each disguise
    without_fillers: Vector
    original: Array  # the text's units
    units: Array  # the same, with fillers as marks
    size: Size
    copied: Size  # the units before this are in `clean`
    quiet_to: Size  # no attempt starts before this
    explored: Size  # the furthest that any attempt has read

    def __init__(self, terms: TermTables, tables: Tables) -> None:
        table = lookalikes()
        self.terms = terms
        self.words = tables.words
        self.stand_ins = table.stand_ins
        self.decoder = Decoder(table.stand_ins, table.readings)
        self.rival = Decoder(table.stand_ins, table.readings)
        self.ordinary = OrdinaryText(tables, terms.vocabulary, table.words)
        self.clean = Folded()
        self.rewritten = Vector()
        self.without_fillers = Vector()
        self.size = self.copied = self.quiet_to = self.explored = 0

    @nogil
    def rewrite(self, text: Folded, tokens: Vector) -> bool:
        """Whether anything is disguised. If so, `clean` is the text without the disguises."""
        self.rewritten.size = 0
        self.original = text.units
        self.units = self._fillers_as_marks(text) if text.seen & COMPOSED else text.units
        self.size = text.size
        self.copied = self.quiet_to = self.explored = 0
        bounds = bounds_in(tokens)
        count = count_bounds(tokens)
        odd: Size = -1
        for token in range(count):
            start: Size = bounds[token].start
            end: Size = bounds[token].end
            if odd < start:
                odd = self._next_odd(start)
            if not (odd < end or self.terms.has_latin or self._is_set_apart(start, end)):
                continue
            if (
                start >= max(self.copied, self.quiet_to)
                and self._is_suspect(self.terms.vocabulary, start)
                and self._decode(self.terms.vocabulary, start, start, False)
            ):
                continue
            for index in range(start, end if self.terms.fragments.depth else start):
                if index >= max(self.copied, self.quiet_to) and self._is_suspect(
                    self.terms.fragments, index
                ):
                    self._decode(self.terms.fragments, index, start, True)
        if self.copied:
            self._copy_to(text.size)
        return self.copied > 0

    @nogil
    def _fillers_as_marks(self, text: Folded) -> Array:
        """No one types a filler between ordinary words, so it earns no trust as a space."""
        units = self.without_fillers.resize(text.size + 1)
        source = text.units
        mark: u32 = MARK | ord("_")
        for index in range(text.size + 1):
            units[index] = mark if source[index] == FILLER else source[index]
        return units

    @noexcept
    def _next_odd(self, index: Size) -> Size:
        """Where the next doubled letter stands, or anything but plain Russian and its commas."""
        units = self.units
        while True:
            unit = units[index]
            is_repeated: bool = (unit ^ units[index + (unit != 0)]) & LETTER == 0
            is_unusual: bool = unit & (RUSSIAN | SPACE | POINT) == 0
            if is_unusual | ((unit & RUSSIAN != 0) & (is_repeated | (unit & COMPOSED != 0))):
                return index
            index += 1

    @noexcept
    def _is_set_apart(self, start: Size, end: Size) -> bool:
        """Whether a plain word may be a piece of one: it is glued to the next, or a lone letter
        follows it. Two ordinary words, or an ordinary word and a preposition, are neither."""
        units = self.units
        if units[end] & SPACE and units[end + 1] & RUSSIAN and end > start + 1:
            if start > 1 and units[start - 1] & MARK:
                return True
            return not units[end + 2] & WORD and not is_one_letter_word(units[end + 1])
        if not units[start] & WORD:
            return False
        following = end
        spaces: u32 = 0
        while following < end + LONGEST_GAP and units[following] & (SPACE | POINT):
            spaces |= units[following] & SPACE
            following += 1
        if not spaces:
            return units[following] != 0 or (start > 0 and units[start - 1] & MARK != 0)
        if end > start + 1:
            return start > 1 and units[start - 1] & MARK != 0 and units[start - 2] & WORD != 0
        if units[following] & units[following + (units[following] != 0)] & RUSSIAN:
            is_stretched: bool = not (units[following] ^ units[following + 1]) & LETTER
            return is_stretched or not is_one_letter_word(units[start])
        return True

    @noexcept
    def _is_suspect(self, trie: Trie, start: Size) -> bool:
        """Follow the text while it is plain Russian, which spares the decoder most tokens."""
        units = self.units
        if not units[start] & WORD:
            return self.stand_ins.step(self.stand_ins.root, units[start] & LETTER) != 0
        link = trie.root
        index = start
        previous: u32 = 0
        while True:
            unit = units[index]
            if not unit & WORD:
                break
            letter = unit & LETTER
            if unit & (RUSSIAN | COMPOSED) != RUSSIAN or letter == previous:
                return True
            if index == start and self.terms.has_latin:
                stand_in = self.decoder.stand_in(self.stand_ins.find(units, index, index + 1))
                for reading in range(stand_in.count):
                    if trie.step(link, stand_in.readings[reading] & LETTER):
                        return True
            link = trie.step(link, letter)
            index += 1
            if not link:
                return letter == ord("ь") and units[index] & (RUSSIAN | SPACE) == 0  # ьl
            previous = letter
        if unit & SPACE and units[index + 1] & RUSSIAN:
            letter = units[index + 1] & LETTER
            goes_on: bool = letter == previous or letter == ord("ь") or trie.step(link, letter) != 0
            return goes_on or units[index + 1] & COMPOSED != 0
        return unit != 0

    @nogil
    def _decode(self, trie: Trie, start: Size, token_start: Size, inside: bool) -> bool:
        """Replace the longest disguise that starts here, if there is one."""
        stop = start + GLANCE if self.explored > start + LONGEST_REREAD else self.size
        count = self.decoder.run(trie, self.units, start, stop, inside)
        self.explored = max(self.explored, self.decoder.furthest)
        # A reading that stays within one run of non-spaces goes first: дypaк и is not дураки.
        for spaced in range(2):
            for index in range(count - 1, -1, -1):
                result = self.decoder.result(index)
                space = start
                while space < result.end and not self.units[space] & SPACE:
                    space += 1
                if (space < result.end) == spaced and self._is_disguise(
                    token_start, result, inside
                ):
                    self._replace(result)
                    return True
        self.quiet_to = max(self.quiet_to, self.decoder.furthest - LONGEST_REREAD)
        return False

    @nogil
    def _is_disguise(self, start: Size, result: State, inside: bool) -> bool:
        units = self.units
        letters = self.decoder.spell(result)
        first: Size = self.decoder.letter(0).position
        end: Size = result.end
        flags: u32 = 0
        if inside:  # look at the whole words around it, if they are of a word's size
            start = max(start, first - 64)
            while end < result.end + 64 and units[end] & units[end - 1] & WORD:
                end += 1
        elif units[end] & WORD or (first and units[first - 1] & WORD):
            return False  # the @ of творог@zerofat is no а
        for index in range(start, end):
            flags |= units[index]
        if not result.cost and not flags & COMPOSED:
            return False
        is_alone: bool = inside or letters > 2 or self._is_whole_term(result)
        if self.ordinary.excuses(units, start, end, result, self.decoder.letters, is_alone):
            return False
        if inside:  # cooking has no сок
            whole: bool = start == first and end == result.end
            is_latin_term: bool = is_latin(unit_of(self.decoder.letter(0).letter))
            return whole or flags & RUSSIAN != 0 or is_latin_term
        if result.tricks & STARRED or not is_alone:
            return True
        for index in range(self.rival.run(self.words, units, start, end, False)):
            rival = self.rival.result(index)
            if rival.end == end and rival.cost < result.cost and not self._is_term(rival):
                return False
        if result.tricks & SET_APART:
            return not self._is_in_longer_word(start, end, letters, self.ordinary.spaces > 0)
        return True

    @noexcept
    def _is_whole_term(self, result: State) -> bool:
        """A short word that only stands in phrases needs no caution: the rest must match too."""
        entry = self.terms.vocabulary.value(result.link)
        return self.terms.phrases.is_key(self.terms.token_class(entry))

    @nogil
    def _is_term(self, rival: State) -> bool:
        link = self.terms.vocabulary.root
        for index in range(self.rival.spell(rival)):
            link = self.terms.vocabulary.step(link, self.rival.letter(index).letter)
        return self.terms.vocabulary.value(link) != 0

    @nogil
    def _is_in_longer_word(self, start: Size, end: Size, letters: Size, spaced: bool) -> bool:
        """Whether the span is only a part of a word that is set apart as it is: б.р.и.г.а.д.а."""
        units = self.units
        stop = end + LONGEST_AFFIX
        for outer in range(start, max(self.copied, start - LONGEST_AFFIX) - 1, -1):
            if units[outer] & SPACE and not spaced:
                break
            if units[outer] & SPACE or (outer and units[outer - 1] & units[outer] & WORD):
                continue
            for index in range(self.rival.run(self.words, units, outer, stop, False) - 1, -1, -1):
                rival = self.rival.result(index)
                if (
                    rival.end >= end
                    and rival.tricks & (SET_APART | STARRED) == SET_APART
                    and self.rival.spell(rival) > letters
                    and self._may_extend(start, end, outer, rival.end, spaced)
                ):
                    return True
        return False

    @noexcept
    def _may_extend(
        self, start: Size, end: Size, outer_start: Size, outer_end: Size, spaced: bool
    ) -> bool:
        units = self.units
        for index in range(outer_start, outer_end):
            if index < start or index >= end:
                if units[index] & SPACE and not spaced:
                    return False
                is_pair: bool = units[index] & units[index + 1] & RUSSIAN != 0
                if spaced and is_pair and (units[index] ^ units[index + 1]) & LETTER:
                    return False  # an ordinary word, not one more letter
        # г а д и лох: the и joins two words
        is_conjunction: bool = units[outer_end - 1] & LETTER in (ord("и"), ord("а"))
        return not (
            spaced
            and is_conjunction
            and (outer_start == start and outer_end == end + 2)
            and units[outer_end] & SPACE != 0
            and units[outer_end + 1] & WORD != 0
        )

    @nogil
    def _copy_to(self, end: Size) -> None:
        if not self.copied:
            self.clean.clear(self.size)
        for index in range(self.copied, end):
            self.clean.keep(self.original[index])

    @nogil
    def _replace(self, result: State) -> None:
        count = self.decoder.spell(result)
        letters = self.decoder.letter(0)
        self._copy_to(letters.position)
        for index in range(count):
            start: Size = letters[index].position
            is_last: bool = index == count - 1
            self.clean.keep(unit_of(letters[index].letter) | self.units[start] & CAPITAL)
            for position in range(
                start + 1, result.end if is_last else letters[index + 1].position
            ):
                self.clean.skip(is_last or self.units[position] & WORD != 0)
        self.rewritten.push_pair(letters.position, result.end)
        self.copied = result.end
