"""A dictionary's passes over text, and the working memory of its other calls."""

from __future__ import annotations

import cython

from morph.errors import LimitError

if not cython.compiled:
    from typing import Any

    from morph.dictionary.analysis import *
    from morph.dictionary.context import REACH, Context
    from morph.dictionary.memo import Memo
    from morph.dictionary.readings import *
    from morph.dictionary.tables import Tables
    from morph.machine import *
    from morph.text.letters import *
    from morph.text.reader import Reader
    from morph.text.words import *
    from morph.trie.automaton import Automaton
    from morph.vector import Vector

LEMMATIZE, SCAN, SCAN_INSIDE = range(3)

# A choice records what context decided: a reading's index, the word's casing from bit 8, and
# the reading's probability from bit 16.
NO_CHOICE = 0
STRINGS = 1 << 13


class Analyzer(Reader):
    def __init__(self, tables: Tables) -> None:
        # A mark is a token too, and a sketch looks at the word before its own.
        Reader.__init__(self, 8 * (REACH + 1))
        self.tables = tables
        self.found = Readings(tables)
        self.context = Context(self.found)
        self.automaton: Automaton | None = None
        self.bounds = Vector()
        self.values = Vector()
        self.chars = Vector()  # the lemmas, back to back
        self.lemma_ends = Vector()
        self.joined = Vector()
        self.joined_flags = 0
        self.memo = Memo(True)
        self.strings: list[str] | None = None
        self.job = LEMMATIZE
        self.use_context = False
        self.min_length = 1

    def reset(self) -> None:
        Reader.reset(self)
        self.chars.size = self.lemma_ends.size = 0

    def process(self) -> None:
        first = self.starts.size
        if self.job == LEMMATIZE:
            self._lemmatize()
        elif self.job == SCAN:
            self._scan()
        else:
            self._scan_inside()
        self.place(first, self.text, self.base)

    def look_up(self, word: object) -> u32:
        """Make `word` the text, and return its value in the trie."""
        self.text.read_word(word)
        return self.tables.words.find(self.text.units, 0, self.text.size)

    def is_known(self, value: u32, start: Size, end: Size) -> Flag:
        """Whether the ё of a word that the trie has fits one of its readings."""
        self.found.count = 0
        return self.found.load(value, self.text.units, start, end, FROM_DICTIONARY, 0) > 0

    def has(self, word: object) -> Flag:
        self.text.read_str(word)
        value = self.tables.words.find(self.text.units, 0, self.text.size)
        if value and self.text.seen & VARIANT:
            return self.is_known(value, 0, self.text.size)
        return value != 0

    def lemma(self, word: object) -> str:
        value = self.look_up(word)
        return self._lemma_alone(self.text.units, self.text.size, value)

    def _lemma_alone(self, units: Array, size: Size, value: u32) -> str:
        index = choose_alone(self.found, units, size, value, self.text.seen)
        self.chars.size = 0
        spell_lemma(self.tables, units, size, self.found.items[index], self.chars)
        return string_of(self.chars.data, 0, self.chars.size)

    def recall_lemma(self, word: object) -> str:
        slot = self.memo.slot(word)
        if slot < 0:
            return self.lemma(word)
        lemma: str | None = self.memo.lemmas[slot]
        if lemma is None:
            lemma = self.memo.lemmas[slot] = self.lemma(word)
        return lemma

    def replace_with_lemmas(self, words: list[Any]) -> None:
        """The words that the memo lacks are looked up a block at a time, which is faster."""
        self._start_words()
        for index in range(len(words)):
            word = words[index]
            slot = self.memo.slot(word)
            lemma = self.memo.lemmas[slot] if slot >= 0 else None
            if lemma is not None:
                words[index] = lemma
            elif self._add_word(word):
                self.starts.push(index)
                self.ends.push(slot >= 0)
            else:
                words[index] = self.lemma(word)
            if self.starts.size == 128 or index == len(words) - 1:
                self._replace_block(words)
            if index & 0xFFF == 0:
                check_signals()

    def _replace_block(self, words: list[Any]) -> None:
        count = self._end_words()
        values = self.values.data
        classes = self.tables.classes
        for word in range(count):
            prefetch(classes, values[word])
        for word in range(count):
            if values[word] < self.tables.class_words:
                prefetch(self.tables.forms, 2 * (classes[values[word]] >> 11))
        for word in range(count):
            start: Size = self.bounds.data[2 * word]
            size: Size = self.bounds.data[2 * word + 1] - start
            lemma = self._lemma_alone(after(self.text.units, start), size, values[word])
            place = self.starts.data[word]
            if self.ends.data[word]:
                self.memo.keep(words[place], lemma)
            words[place] = lemma
        self._start_words()

    def lemma_as(self, reading: Reading) -> str:
        self.chars.size = 0
        spell_lemma(self.tables, self.text.units, self.text.size, reading, self.chars)
        return string_of(self.chars.data, 0, self.chars.size)

    def lemma_list(self, first: Size, last: Size) -> list[str]:
        """Lemmas of the last pass. Frequent ones share one str, which saves time and memory."""
        ends = self.lemma_ends.data
        chars = self.chars.data
        if self.strings is None:
            self.strings = [""] * STRINGS
        lemmas = []
        for index in range(first, last):
            if index & 0xFFFFF == 0xFFFFF:
                check_signals()
            start: Size = ends[index - 1] if index else 0
            size = ends[index] - start
            slot = digest_of(chars, start, start + size) & (STRINGS - 1)
            lemma = self.strings[slot]
            same: Size = 0
            if length_of(lemma) == size:
                width: Size = width_of(lemma)
                kept = chars_of(lemma)
                while same < size and char_at(width, kept, same) == chars[start + same]:
                    same += 1
            if same < size:
                lemma = string_of(chars, start, start + size)
                if size < 64:
                    self.strings[slot] = lemma
            lemmas.append(lemma)
        return lemmas

    def spelling(self, reading: Reading, form: u32, second: u32) -> str:
        """The text, read as `reading`, in another form."""
        self.chars.size = 0
        spell(self.tables, self.text.units, self.text.size, reading, form, second, self.chars)
        return string_of(self.chars.data, 0, self.chars.size)

    def find_words(self) -> Size:
        """Look up the words in `bounds`, and return their number."""
        self.tables.words.find_all(self.text.units, self.bounds, self.values)
        self.context.start(self.text.units, self.bounds, self.values)
        return self.values.size

    def _start_words(self) -> None:
        """Start making a text of separate strings, in `joined`."""
        self.bounds.size = self.joined.size = self.starts.size = self.ends.size = 0
        self.joined_flags = 0

    def _add_word(self, token: object) -> Flag:
        """Returns whether the token is a word, not just marks."""
        self.text.read_word(token)
        if self.text.seen & WORD:
            self.bounds.push_pair(self.joined.size, self.joined.size + self.text.size)
        self.joined_flags |= self.text.seen
        self.text.units[self.text.size] = SPACE | ord(" ")
        self.joined.extend(self.text.units, self.text.size + 1)
        return self.text.seen & WORD != 0

    def _end_words(self) -> Size:
        self.text.size = self.joined.size
        self.text.seen = self.joined_flags
        self.joined.push(0)
        self.text.store, self.joined = self.joined, self.text.store
        self.text.units = self.text.store.data
        return self.find_words()

    def read_tokens(self, tokens: list[Any]) -> list[Any]:
        """Make a text of a sentence's tokens. Returns which of them are its words."""
        self._start_words()
        are_words = [self._add_word(token) for token in tokens]
        self._end_words()
        return are_words

    def _lemmatize(self) -> None:
        split_words(self.text.units, 0, self.text.size, self.bounds)
        join_words(self.text.units, self.bounds)
        for word in range(self.find_words()):
            start: Size = self.bounds.data[2 * word]
            if self.first <= start < self.last:
                units = after(self.text.units, start)
                size: Size = self.bounds.data[2 * word + 1] - start
                if self.use_context:
                    index = self.context.choose(word, True)
                else:
                    value = self.values.data[word]
                    index = choose_alone(self.found, units, size, value, self.text.seen)
                spell_lemma(self.tables, units, size, self.found.items[index], self.chars)
                self.lemma_ends.push(self.chars.size)
        if self.chars.size >> 32:
            raise LimitError("the lemmas of one text may have 4,294,967,295 letters in all")

    def _next_variant(self, start: Size) -> Size:
        """Where the next ё stands, or the size of the text."""
        if not self.text.seen & VARIANT:
            return self.text.size
        units = self.text.units
        wanted = VARIANT
        while start < self.text.size and not units[start] & wanted:
            start += 1
        return start

    def _scan(self) -> None:
        split_words(self.text.units, 0, self.text.size, self.bounds)
        join_words(self.text.units, self.bounds)
        first: Size = 0
        last = self.find_words()
        bounds = self.bounds.data
        while first < last and bounds[2 * first] < self.first:
            first += 1
        while first < last and bounds[2 * last - 2] >= self.last:
            last -= 1
        variant: Size = -1
        for word in range(first, last):
            start: Size = bounds[2 * word]
            end: Size = bounds[2 * word + 1]
            value = self.values.data[word]
            if variant < start:
                variant = self._next_variant(start)
            if not value or (variant < end and not self.is_known(value, start, end)):
                self._scan_parts(start, end)
            elif end - start >= self.min_length:
                self.report(start, end, self.choice(word) if self.use_context else NO_CHOICE)

    def _scan_parts(self, start: Size, end: Size) -> None:
        part = start
        for index in range(start, end + 1):
            if index == end or not self.text.units[index] & WORD:
                if index - part >= self.min_length and index - part < end - start:
                    value = self.tables.words.find(self.text.units, part, index)
                    if self.is_known(value, part, index):
                        self.report(part, index, NO_CHOICE)
                part = index + 1

    def _scan_inside(self) -> None:
        """A hit belongs to the window that owns its last letter, which keeps them in order."""
        assert self.automaton is not None
        units = self.text.units
        self.automaton.run(units, LETTER, self.text.size, False, self.values)
        records: Array = self.automaton.outputs
        outputs = self.values.data
        count: Size = self.starts.size
        starts = self.starts.data
        ends = self.ends.data
        room: Size = 0
        variant: Size = -1  # the last ё so far
        shortest = self.min_length
        for index in range(self.last):
            if units[index] & VARIANT:
                variant = index
            if index < self.first:
                continue
            output = outputs[index]
            while output:
                length: Size = records[4 * output]
                if length < shortest or length > index + 1:
                    break
                start = index + 1 - length
                if count >= room:
                    room = count + 4096
                    starts = self.starts.reserve(room)
                    ends = self.ends.reserve(room)
                starts[count] = start
                ends[count] = index + 1
                count += start > variant or self.is_known(
                    self.tables.words.find(units, start, index + 1), start, index + 1
                )
                following = records[4 * output + 2]
                output = following if following < output else 0
        self.starts.size = self.ends.size = count

    def choice(self, word: Size) -> u32:
        index = self.context.choose(word, False)
        score: u32 = max(1, whole(self.found.shares[index] * 0xFFFF))
        return index | self.context.casing(word) << 8 | score << 16

    def restore(self, word: object, choice: u32) -> Size:
        """Load the readings of `word` as they were when `choice` was made; return its index."""
        value = self.look_up(word)
        units = self.text.units
        size = self.text.size
        casing = choice >> 8 & 255 if choice else casing_of(units, size)
        analyse(self.found, units, size, value, casing)
        if choice:
            index: Size = min(choice & 255, self.found.count - 1)
            self.found.shares[index] = (choice >> 16) / 65535.0
            return index
        self.found.group(units, size)
        return self.found.choose()
