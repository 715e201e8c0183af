"""The passes that find a dictionary's words in a text, and the pool of all its passes."""

from __future__ import annotations

import cython

from morph.grammar.parts_of_speech import EVERY_WORD
from morph.lexicon.sections import Tables
from morph.native.markers import cfunc, native, noexcept, nogil
from morph.native.pool import Pool, Scratch
from morph.native.primitives import (
    Size,
    u32,
)
from morph.native.vector import Vector
from morph.segments.stretches import REACH
from morph.segments.tokens import HASHTAG
from morph.tagger.morphology import Morphology
from morph.tagger.token_pass import TokenPass
from morph.tagger.token_reader import NO_CHOICE, POINT_FOLLOWS
from morph.text.letters import LETTER, VARIANT, WORD
from morph.text.reader import report_in_room
from morph.text.words import bounds_in, join_words, next_with, split_words
from morph.trie.automaton import Automaton

SCAN, SCAN_INSIDE = range(3, 5)  # the jobs after those of TokenPass


@native
class TextAnalyzer(TokenPass):
    automaton: Automaton | None
    bounds: Vector  # of the text's words
    values: Vector  # and their values in the trie
    outputs: Vector  # of the automaton, for each unit
    min_length: Size

    def __init__(self, tables: Tables) -> None:
        TokenPass.__init__(self, tables)
        self.automaton = None
        self.bounds = Vector()
        self.values = Vector()
        self.outputs = Vector()
        self.min_length = 1

    @nogil
    def process(self) -> None:
        if self.job < SCAN:
            TokenPass.process(self)
            return
        first = self.starts.size
        if self.job == SCAN:
            self._scan()
        else:
            self._scan_inside()
        if self.use_context:
            self._choose(first)
        self.place(first, self.text, self.base)

    @nogil
    def _choose(self, first: Size) -> None:
        """Give each word that is a token, but for a point or a #, the token's reading."""
        self.segment()
        tokens = self.segmenter.tokens
        token: Size = 0
        read_to: Size = 0
        for word in range(first, self.starts.size):
            while tokens[token].end <= self.starts.data[word]:
                token += 1
            start: Size = tokens[token].start + (tokens[token].kind == HASHTAG)
            end: Size = self.ends.data[word]
            has_point: bool = tokens[token].is_abbreviated != 0 and tokens[token].end == end + 1
            if start == self.starts.data[word] and (has_point or tokens[token].end == end):
                if token >= read_to:
                    read_to = self.load_stretch(token)
                    self.context.read(token, read_to)
                index = self.context.choose(token)
                self.ids.data[word] = self.context.choice(token, index, POINT_FOLLOWS * has_point)

    @noexcept
    def _next_variant(self, start: Size) -> Size:
        """Where the next ё stands, or the size of the text."""
        if not self.text.seen & VARIANT:
            return self.text.size
        return next_with(self.text.units, start, self.text.size, VARIANT)

    @nogil
    def _scan(self) -> None:
        split_words(self.text.units, 0, self.text.size, self.bounds)
        join_words(self.text.units, self.bounds)
        first: Size = 0
        self.tables.words.find_all(self.text.units, self.bounds, self.values)
        last = self.values.size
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
                report_in_room(self, start, end, NO_CHOICE)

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
    def take(self, job: u32, context: bool, parts: u32) -> TextAnalyzer:
        """Borrow one, to be given back."""
        analyzer: TextAnalyzer = self.borrow()  # type: ignore[assignment]
        analyzer.prepare(job, context, parts)
        analyzer.reach = 1 if job >= SCAN and not context else REACH  # no word goes past a space
        return analyzer

    @cfunc
    def scanner(self, inside: bool, min_length: Size, context: bool) -> TextAnalyzer:
        analyzer = self.take(SCAN_INSIDE if inside else SCAN, context and not inside, EVERY_WORD)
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
