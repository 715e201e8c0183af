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

# These keep the time linear on а.а.а.а..., which can be read to its end from every letter.
LONGEST_REREAD = 100  # units that an earlier attempt has been over
GLANCE = 16  # how far an attempt goes that would have to reread more
LONGEST_AFFIX = 48  # by how much an innocent word may outreach the term inside it, on each side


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
        self.without_fillers = Vector()
        self.size = self.copied = self.quiet_to = self.explored = 0

    def rewrite(self, text: Folded, tokens: Vector) -> Flag:
        """Whether anything is disguised. If so, `clean` is the text without the disguises."""
        self.original = text.units
        self.units = self._fillers_as_marks(text) if text.seen & COMPOSED else text.units
        self.size = text.size
        self.copied = self.quiet_to = self.explored = 0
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

    def _fillers_as_marks(self, text: Folded) -> Array:
        """No one types a filler between ordinary words, so it earns no trust as a space."""
        units = self.without_fillers.resize(text.size + 1)
        source = text.units
        filler = FILLER
        mark: u32 = MARK | ord("_")
        for index in range(text.size + 1):
            units[index] = mark if source[index] == filler else source[index]
        return units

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

    def _is_suspect(self, trie: Trie, start: Size) -> Flag:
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
                readings = after(
                    self.decoder.readings.data, self.stand_ins.find(units, index, index + 1)
                )
                for reading in range(1, readings[0] + 1):
                    if trie.step(link, readings[reading] & LETTER):
                        return True
            link = trie.step(link, letter)
            index += 1
            if not link:
                return letter == ord("ь") and units[index] & (RUSSIAN | SPACE) == 0  # ьl
            previous = letter
        if unit & SPACE and units[index + 1] & RUSSIAN:
            letter = units[index + 1] & LETTER
            goes_on: Flag = letter == previous or letter == ord("ь") or trie.step(link, letter) != 0
            return goes_on or units[index + 1] & COMPOSED != 0
        return unit != 0

    def _decode(self, trie: Trie, start: Size, token_start: Size, inside: Flag) -> Flag:
        """Replace the longest disguise that starts here, if there is one."""
        stop = start + GLANCE if self.explored > start + LONGEST_REREAD else self.size
        count = self.decoder.run(trie, self.units, start, stop, inside)
        self.explored = max(self.explored, self.decoder.furthest)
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
                    self._replace(result)
                    return True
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
        for index in range(self.rival.run(self.words, units, start, end, False)):
            rival = self.rival.result(index)
            if rival[END] == end and rival[COST] < result[COST] and not self._is_term(rival):
                return False
        if result[TRICKS] & SET_APART:
            return not self._is_in_longer_word(start, end, letters, self.innocence.spaces > 0)
        return True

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

    def _is_in_longer_word(self, start: Size, end: Size, letters: Size, spaced: Flag) -> Flag:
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
                    rival[END] >= end
                    and rival[TRICKS] & (SET_APART | STARRED) == SET_APART
                    and self.rival.spell(rival) > letters
                    and self._may_extend(start, end, outer, rival[END], spaced)
                ):
                    return True
        return False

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
            self.clean.keep(self.original[index])

    def _replace(self, result: Array) -> None:
        count = self.decoder.spell(result)
        letters = self.decoder.letters.data
        self._copy_to(letters[1])
        for index in range(count):
            start: Size = letters[2 * index + 1]
            is_last: Flag = index == count - 1
            self.clean.keep(unit_of(letters[2 * index]) | self.units[start] & CAPITAL)
            for position in range(start + 1, result[END] if is_last else letters[2 * index + 3]):
                self.clean.skip(is_last or self.units[position] & WORD != 0)
        self.copied = result[END]
