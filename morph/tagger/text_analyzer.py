"""A dictionary's passes over text."""

from __future__ import annotations

from typing import Any

import cython

from morph.errors import LimitError
from morph.lexicon.readings import Readings, digest_of, spell_lemma
from morph.lexicon.sections import Tables
from morph.native.markers import cfunc, native, noexcept, nogil
from morph.native.pool import Pool, Scratch
from morph.native.primitives import (
    Size,
    after,
    char_at,
    chars_of,
    check_signals,
    length_of,
    string_of,
    u32,
    width_of,
)
from morph.native.vector import Vector
from morph.tagger.context import REACH, Context
from morph.tagger.morphology import Morphology
from morph.tagger.single_words import choose_alone
from morph.tagger.word_analyzer import NO_CHOICE, choice_of
from morph.text.folded import Folded
from morph.text.letters import LETTER, VARIANT, WORD
from morph.text.reader import Reader, report_in_room
from morph.text.words import bounds_in, join_words, split_words
from morph.trie.automaton import Automaton

LEMMATIZE, SCAN, SCAN_INSIDE = range(3)

STRINGS = 1 << 13


@native
class TextAnalyzer(Reader):
    tables: Tables
    found: Readings
    context: Context
    automaton: Automaton | None
    bounds: Vector  # of the text's words
    values: Vector  # and their values in the trie
    chars: Vector  # the lemmas, back to back
    lemma_ends: Vector
    outputs: Vector  # of the automaton, for each unit
    token: Folded
    strings: list[str] | None  # recent lemmas, by their hash
    job: u32
    use_context: bool
    min_length: Size

    def __init__(self, tables: Tables) -> None:
        # A mark is a token too, and a sketch looks at the word before its own.
        Reader.__init__(self, 8 * (REACH + 1))
        self.tables = tables
        self.found = Readings(tables)
        self.context = Context(self.found)
        self.automaton = None
        self.bounds = Vector()
        self.values = Vector()
        self.chars = Vector()
        self.lemma_ends = Vector()
        self.outputs = Vector()
        self.token = Folded()
        self.strings = None
        self.job = LEMMATIZE
        self.use_context = False
        self.min_length = 1

    @cfunc
    def is_small(self) -> bool:
        return Reader.is_small(self) and self.chars.capacity < 1 << 22

    @nogil
    def reset(self) -> None:
        Reader.reset(self)
        self.chars.size = self.lemma_ends.size = 0

    @nogil
    def process(self) -> None:
        first = self.starts.size
        if self.job == LEMMATIZE:
            self._lemmatize()
        elif self.job == SCAN:
            self._scan()
        else:
            self._scan_inside()
        self.place(first, self.text, self.base)

    @cfunc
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

    @nogil
    def find_words(self) -> Size:
        """Look up the words in `bounds`, and return their number."""
        self.tables.words.find_all(self.text.units, self.bounds, self.values)
        self.context.start(self.text.units, self.bounds, self.values)
        return self.values.size

    @cfunc
    def read_tokens(self, tokens: list[Any]) -> list[bool]:
        """Make a text of a sentence's tokens. Returns which of them are words, not just marks."""
        self.text.clear(0)
        self.bounds.size = 0
        are_words = []
        for token in tokens:
            self.token.read_word(token)
            are_words.append(self.token.seen & WORD != 0)
            if self.token.seen & WORD:
                self.bounds.push_pair(self.text.size, self.text.size + self.token.size)
            self.text.append(self.token)
        self.find_words()
        return are_words

    @nogil
    def _lemmatize(self) -> None:
        split_words(self.text.units, 0, self.text.size, self.bounds)
        join_words(self.text.units, self.bounds)
        for word in range(self.find_words()):
            start: Size = bounds_in(self.bounds)[word].start
            if self.first <= start < self.last:
                units = after(self.text.units, start)
                size: Size = bounds_in(self.bounds)[word].end - start
                if self.use_context:
                    index = self.context.choose(word, True)
                else:
                    value = self.values.data[word]
                    index = choose_alone(self.found, units, size, value, self.text.seen)
                spell_lemma(self.tables, units, size, self.found.items[index], self.chars)
                self.lemma_ends.push(self.chars.size)
        if self.chars.size >> 32:
            raise LimitError("the lemmas of one text may have 4,294,967,295 letters in all")

    @noexcept
    def _next_variant(self, start: Size) -> Size:
        """Where the next ё stands, or the size of the text."""
        if not self.text.seen & VARIANT:
            return self.text.size
        units = self.text.units
        while start < self.text.size and not units[start] & VARIANT:
            start += 1
        return start

    @nogil
    def _scan(self) -> None:
        split_words(self.text.units, 0, self.text.size, self.bounds)
        join_words(self.text.units, self.bounds)
        first: Size = 0
        last = self.find_words()
        bounds = bounds_in(self.bounds)
        while first < last and bounds[first].start < self.first:
            first += 1
        while first < last and bounds[last - 1].start >= self.last:
            last -= 1
        self.make_room(self.starts.size + last - first)
        variant: Size = -1
        for word in range(first, last):
            start: Size = bounds[word].start
            end: Size = bounds[word].end
            value = self.values.data[word]
            if variant < start:
                variant = self._next_variant(start)
            if not value or (
                variant < end and not self.found.load_known(value, self.text.units, start, end)
            ):
                self._scan_parts(start, end)
                self.make_room(self.starts.size + last - word)
            elif end - start >= self.min_length:
                report_in_room(
                    self, start, end, self.choice(word) if self.use_context else NO_CHOICE
                )

    @nogil
    def _scan_parts(self, start: Size, end: Size) -> None:
        part = start
        for index in range(start, end + 1):
            if index == end or not self.text.units[index] & WORD:
                is_wanted: bool = self.min_length <= index - part < end - start
                if is_wanted and self.found.look_up(self.text.units, part, index):
                    self.report(part, index, NO_CHOICE)
                part = index + 1

    @nogil
    def _scan_inside(self) -> None:
        """A hit belongs to the window that owns its last letter, which keeps them in order."""
        assert self.automaton is not None
        units = self.text.units
        self.automaton.run(units, LETTER, self.text.size, False, self.outputs)
        records = self.automaton.output(0)
        outputs = self.outputs.data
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
                length: Size = records[output].length
                if length < shortest or length > index + 1:
                    break
                start = index + 1 - length
                if count >= room:
                    room = count + 4096
                    starts = self.starts.reserve(room)
                    ends = self.ends.reserve(room)
                starts[count] = start
                ends[count] = index + 1
                count += start > variant or self.found.look_up(units, start, index + 1) > 0
                following = records[output].shorter
                output = following if following < output else 0
        self.starts.size = self.ends.size = count

    @nogil
    def choice(self, word: Size) -> u32:
        return choice_of(self.found, self.context.choose(word, False), self.context.casing(word))


@native
class TextAnalyzers(Pool):
    tables: Tables

    def __init__(self, tables: Tables) -> None:
        Pool.__init__(self)
        self.tables = tables

    @cfunc
    def make(self) -> Scratch:
        return TextAnalyzer(self.tables)

    @cfunc
    def take(self, job: u32, context: bool) -> TextAnalyzer:
        """Borrow one, to be given back."""
        analyzer: TextAnalyzer = self.borrow()  # type: ignore[assignment]
        analyzer.job = job
        analyzer.use_context = context
        analyzer.reset()
        return analyzer

    @cfunc
    def scanner(self, inside: bool, min_length: Size, context: bool) -> TextAnalyzer:
        analyzer = self.take(SCAN_INSIDE if inside else SCAN, context)
        analyzer.min_length = max(1, min_length)
        if inside:
            analyzer.automaton = self.tables.automaton()
        return analyzer


@cfunc
def text_analyzers(morphology: Morphology) -> TextAnalyzers:
    """Made on first use, so that a program that only reads words never imports this module."""
    if morphology.text_analyzers is None:
        with cython.critical_section(morphology):
            morphology.text_analyzers = morphology.text_analyzers or TextAnalyzers(
                morphology.tables
            )
    analyzers: TextAnalyzers = morphology.text_analyzers
    return analyzers
