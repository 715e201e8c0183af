"""Rewriting a text with its disguised terms spelt plainly, so that the usual scan finds them."""

from __future__ import annotations

import cython

from morph.matcher.lookalikes import lookalikes

if not cython.compiled:
    from morph.dictionary.tables import Tables
    from morph.machine import *
    from morph.matcher.decoder import *
    from morph.matcher.innocence import Innocence, is_one_letter_word
    from morph.matcher.tables import TermTables
    from morph.text.folded import Folded
    from morph.text.letters import *
    from morph.trie.nodes import Trie
    from morph.vector import Vector

LONGEST_REREAD = 100  # after a failed attempt, so that а.а.а.а... is not tried from every letter

# What a quick look at a token tells.
CLEAR, SUSPECT, PLAIN_HIT = range(3)


def _breaks(span: Array, start: Size, end: Size) -> Flag:
    """Whether rewriting a span would break a hit. One that is only a piece of it may go."""
    is_piece: Flag = span[0] <= start and end <= span[1] and end - start < span[1] - span[0]
    return start < span[1] and span[0] < end and not is_piece


class Unmasker:
    def __init__(self, terms: TermTables, tables: Tables) -> None:
        table = lookalikes()
        self.terms = terms
        self.words = tables.words
        self.stand_ins = table.stand_ins
        self.decoder = Decoder(table.stand_ins, table.readings)
        self.rival = Decoder(table.stand_ins, table.readings)  # reads innocent words
        self.innocence = Innocence(tables, terms.vocabulary, table.words)
        self.clean = Folded()
        self.replaced = Vector()  # the spans that were rewritten
        self.guards = Vector()  # and those that must not be
        self.next_guard = 0
        self.size = self.copied = self.quiet_to = 0

    def rewrite(self, text: Folded, tokens: Vector, guarded: Size) -> Flag:
        """Whether anything is disguised. If so, `clean` is the text without the disguises.

        `guarded` is 0, or what `guard` has returned for this text.
        """
        self.guards.size = 2 * guarded
        self.replaced.size = self.next_guard = 0
        self.units = text.units
        self.size = text.size
        self.copied = self.quiet_to = 0
        bounds = tokens.data
        count = tokens.size >> 1
        odd: Size = -1
        for token in range(count):
            start: Size = bounds[2 * token]
            end: Size = bounds[2 * token + 1]
            if odd < start:
                odd = self._next_odd(start)
            if not (odd < end or self.terms.has_latin or self._is_set_apart(start, end)):
                continue
            if start >= max(self.copied, self.quiet_to):
                suspicion = self._suspicion(self.terms.vocabulary, start)
                if suspicion != CLEAR and self._decode(self.terms.vocabulary, start, start, False):
                    continue
                if suspicion == PLAIN_HIT:
                    self._absorb(start, end)
            for index in range(start, end if self.terms.fragments.depth else start):
                if (
                    index >= max(self.copied, self.quiet_to)
                    and self._suspicion(self.terms.fragments, index) != CLEAR
                ):
                    self._decode(self.terms.fragments, index, start, True)
        if self.copied:
            self._copy_to(text.size)
        return self.copied > 0

    def guard(self, starts: Array, ends: Array, first: Size, last: Size) -> Size:
        """Keep the plain hits that the last rewriting broke, and return how many."""
        replaced = self.replaced.data
        self.guards.size = 0
        near: Size = 0
        for hit in range(first, last):
            while near < self.replaced.size and replaced[near + 1] <= starts[hit]:
                near += 2
            if near < self.replaced.size and _breaks(after(replaced, near), starts[hit], ends[hit]):
                self.guards.push_pair(starts[hit], ends[hit])
        return self.guards.size >> 1

    def _is_guarded(self, span: Array) -> Flag:
        guards = self.guards.data
        while self.next_guard < self.guards.size and guards[self.next_guard + 1] <= span[0]:
            self.next_guard += 2
        index = self.next_guard
        while index < self.guards.size and guards[index] < span[1]:
            if _breaks(span, guards[index], guards[index + 1]):
                return True
            index += 2
        return False

    def _next_odd(self, index: Size) -> Size:
        """Where the next doubled letter stands, or anything but plain Russian and its commas."""
        units = self.units
        usual = RUSSIAN | SPACE | POINT
        composed_letter = RUSSIAN | COMPOSED
        letter = LETTER
        russian = RUSSIAN
        while True:
            unit = units[index]
            doubled: Flag = ((unit ^ units[index + (unit != 0)]) & letter == 0) & (
                unit & russian != 0
            )
            if (unit & usual == 0) | (unit & composed_letter == composed_letter) | doubled:
                return index
            index += 1

    def _is_set_apart(self, start: Size, end: Size) -> Flag:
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
            is_stretched: Flag = not (units[following] ^ units[following + 1]) & LETTER
            return is_stretched or not is_one_letter_word(units[start])
        return True

    def _suspicion(self, trie: Trie, start: Size) -> u32:
        """Follow the text while it is plain Russian, which spares the decoder most tokens."""
        units = self.units
        if not units[start] & WORD:
            has_stand_in = self.stand_ins.step(self.stand_ins.root, units[start] & LETTER)
            return SUSPECT if has_stand_in else CLEAR
        link = trie.root
        index = start
        previous: u32 = 0
        while True:
            unit = units[index]
            if not unit & WORD:
                break
            letter = unit & LETTER
            if unit & (RUSSIAN | COMPOSED) != RUSSIAN or letter == previous:
                return SUSPECT
            if index == start and self.terms.has_latin:
                readings = after(
                    self.decoder.readings.data, self.stand_ins.find(units, index, index + 1)
                )
                for reading in range(1, readings[0] + 1):
                    if trie.step(link, readings[reading] & LETTER):
                        return SUSPECT
            link = trie.step(link, letter)
            index += 1
            if not link:
                is_half: Flag = letter == ord("ь") and units[index] & (RUSSIAN | SPACE) == 0  # ьl
                return SUSPECT if is_half else CLEAR
            previous = letter
        if trie.value(link) and (unit & MARK or (start and units[start - 1] & MARK)):
            return PLAIN_HIT
        if unit & SPACE and units[index + 1] & RUSSIAN:
            letter = units[index + 1] & LETTER
            goes_on: Flag = letter == previous or letter == ord("ь") or trie.step(link, letter) != 0
            return SUSPECT if goes_on or units[index + 1] & COMPOSED else CLEAR
        return SUSPECT if unit else CLEAR

    def _decode(self, trie: Trie, start: Size, token_start: Size, inside: Flag) -> Flag:
        """Replace the longest disguise that starts here, if there is one."""
        count = self.decoder.run(trie, self.units, start, inside)
        # A reading that stays within one run of non-spaces goes first: дypaк и is not дураки.
        for spaced in range(2):
            for index in range(count - 1, -1, -1):
                result = self.decoder.result(index)
                space = start
                while space < result[END] and not self.units[space] & SPACE:
                    space += 1
                if (space < result[END]) == spaced and self._is_disguise(
                    token_start, result, inside
                ):
                    return self._replace(self.decoder, result)
        self.quiet_to = max(self.quiet_to, self.decoder.furthest - LONGEST_REREAD)
        return False

    def _is_disguise(self, start: Size, result: Array, inside: Flag) -> Flag:
        units = self.units
        letters = self.decoder.spell(result)
        first: Size = self.decoder.letters.data[1]
        end: Size = result[END]
        flags: u32 = 0
        if inside:  # look at the whole words around it, if they are of a word's size
            start = max(start, first - 64)
            while end < result[END] + 64 and units[end] & units[end - 1] & WORD:
                end += 1
        elif units[end] & WORD or (first and units[first - 1] & WORD):
            return False  # the @ of творог@zerofat is no а
        for index in range(start, end):
            flags |= units[index]
        if not result[COST] and not flags & COMPOSED:
            return False
        is_alone: Flag = inside or letters > 2 or self._is_whole_term(result)
        if self.innocence.excuses(units, start, end, result, self.decoder.letters, is_alone):
            return False
        if inside:  # cooking has no сок
            whole: Flag = start == first and end == result[END]
            is_latin_term: Flag = is_latin(unit_of(self.decoder.letters.data[0]))
            return whole or flags & RUSSIAN != 0 or is_latin_term
        if result[TRICKS] & STARRED or not is_alone:
            return True
        for index in range(self.rival.run(self.words, units, start, False)):
            rival = self.rival.result(index)
            if rival[END] == end and rival[COST] < result[COST] and not self._is_term(rival):
                return False
        if result[TRICKS] & SET_APART:
            return self._longer_word(start, end, letters, self.innocence.spaces > 0) < 0
        return True

    def _absorb(self, start: Size, end: Size) -> None:
        """If a plain hit is a piece of an innocent word, as in п-лох-о, spell that word whole."""
        longer = self._longer_word(start, end, end - start, False)
        word = self.rival.result(max(longer, 0))
        if longer >= 0 and not (start and self.units[start] & CAPITAL):  # Б.Ельцин
            letters = self.rival.spell(word)
            first: Size = self.rival.letters.data[1]
            is_simple: Flag = word[END] - first - letters == word[COST]  # only set apart
            if is_simple and not self.innocence.excuses(
                self.units, first, word[END], word, self.rival.letters, True
            ):
                self._replace(self.rival, word)

    def _is_whole_term(self, result: Array) -> Flag:
        """A short word that only stands in phrases needs no caution: the rest must match too."""
        entry = self.terms.vocabulary.value(result[LINK])
        word_class = self.terms.entries[entry if entry < self.terms.entry_words else 0]
        return self.terms.phrases.states.step(self.terms.phrases.states.root, word_class) & 1 != 0

    def _is_term(self, rival: Array) -> Flag:
        link = self.terms.vocabulary.root
        for index in range(self.rival.spell(rival)):
            link = self.terms.vocabulary.step(link, self.rival.letters.data[2 * index])
        return self.terms.vocabulary.value(link) != 0

    def _longer_word(self, start: Size, end: Size, letters: Size, spaced: Flag) -> Size:
        """The rival's result for a word, set apart as this span is, that the span is only a part
        of: б.р.и.г.а.д.а. Otherwise -1."""
        units = self.units
        for outer in range(start, max(self.copied, start - 48) - 1, -1):
            if units[outer] & SPACE and not spaced:
                break
            if units[outer] & SPACE or (outer and units[outer - 1] & units[outer] & WORD):
                continue
            for index in range(self.rival.run(self.words, units, outer, False) - 1, -1, -1):
                rival = self.rival.result(index)
                if (
                    rival[END] >= end
                    and rival[TRICKS] & (SET_APART | STARRED) == SET_APART
                    and self.rival.spell(rival) > letters
                    and self._may_extend(start, end, outer, rival[END], spaced)
                ):
                    return index
        return -1

    def _may_extend(
        self, start: Size, end: Size, outer_start: Size, outer_end: Size, spaced: Flag
    ) -> Flag:
        units = self.units
        for index in range(outer_start, outer_end):
            if index < start or index >= end:
                if units[index] & SPACE and not spaced:
                    return False
                is_pair: Flag = units[index] & units[index + 1] & RUSSIAN != 0
                if spaced and is_pair and (units[index] ^ units[index + 1]) & LETTER:
                    return False  # an ordinary word, not one more letter
        # г а д и лох: the и joins two words
        is_conjunction: Flag = units[outer_end - 1] & LETTER in (ord("и"), ord("а"))
        return not (
            spaced
            and is_conjunction
            and (outer_start == start and outer_end == end + 2)
            and units[outer_end] & SPACE != 0
            and units[outer_end + 1] & WORD != 0
        )

    def _copy_to(self, end: Size) -> None:
        if not self.copied:
            self.clean.clear(self.size)
        for index in range(self.copied, end):
            self.clean.keep(self.units[index])

    def _replace(self, decoder: Decoder, result: Array) -> Flag:
        count = decoder.spell(result)
        letters = decoder.letters.data
        self.replaced.push_pair(letters[1], result[END])
        if self._is_guarded(after(self.replaced.data, self.replaced.size - 2)):
            return False
        self._copy_to(letters[1])
        for index in range(count):
            start: Size = letters[2 * index + 1]
            is_last: Flag = index == count - 1
            self.clean.keep(unit_of(letters[2 * index]) | self.units[start] & CAPITAL)
            for position in range(start + 1, result[END] if is_last else letters[2 * index + 3]):
                self.clean.skip(is_last or self.units[position] & WORD != 0)
        self.copied = result[END]
        return True
