"""The one path from a text to its sentences, tokens and lemmas."""

from __future__ import annotations

from typing import Any

from morph.columns.strings import Strings
from morph.grammar.parts_of_speech import EVERY_WORD, U_PUNCT, U_SYM
from morph.lexicon.readings import Readings, digest_of, spell_lemma
from morph.lexicon.sections import Tables
from morph.native.markers import cfunc, native, noexcept, nogil
from morph.native.primitives import Size, after, u32
from morph.native.vector import Vector
from morph.segments.sentences import Segmenter
from morph.segments.stretches import REACH, cut_stretches, spaced_starts
from morph.segments.tokens import HANDLE, PLAIN_WORD, PUNCTUATION
from morph.tagger.candidates import Candidates, manner_of
from morph.tagger.context import Context
from morph.tagger.plain_parts import PlainParts, plain_parts
from morph.tagger.single_words import choose_alone
from morph.text.folded import Folded
from morph.text.reader import Reader

LEMMATIZE, TOKENS, SENTENCES = range(3)


@native
class TokenPass(Reader):
    """Tokens are reported with their choices as ids."""

    tables: Tables
    found: Readings
    segmenter: Segmenter
    candidates: Candidates
    context: Context  # both are set by `prepare`, when they are first needed
    plain_parts: PlainParts
    job: u32
    use_context: bool
    parts: u32  # of speech: the lemmas that are wanted
    lemmas: Strings
    forms: Vector  # of the tokens
    sentences: Vector  # the number of each token's
    sentence_count: Size
    token: Folded

    def __init__(self, tables: Tables) -> None:
        Reader.__init__(self, REACH)
        self.token_starts = spaced_starts
        self.tables = tables
        self.found = Readings(tables)
        self.segmenter = Segmenter(tables)
        self.candidates = Candidates(tables)
        self.context = self.plain_parts = None  # type: ignore[assignment]
        self.lemmas = Strings()
        self.forms = Vector()
        self.sentences = Vector()
        self.token = Folded()

    @cfunc
    def prepare(self, job: u32, context: bool, parts: u32) -> None:
        self.job = job
        self.use_context = context
        self.parts = parts
        self.sentence_count = 0
        self.reset()
        if context and self.context is None:
            self.context = Context(self.tables, self.segmenter)
        if not context and parts != EVERY_WORD and self.plain_parts is None:
            self.plain_parts = plain_parts()

    @cfunc
    def is_small(self) -> bool:
        return Reader.is_small(self) and self.lemmas.chars.capacity < 1 << 22

    @nogil
    def reset(self) -> None:
        Reader.reset(self)
        self.lemmas.chars.size = self.lemmas.ends.size = self.forms.size = self.sentences.size = 0

    @noexcept
    def start_row(self) -> None:
        self.sentence_count = 0

    @cfunc
    def read_sentence(self, tokens: list[Any]) -> None:
        """Take a caller's tokens."""
        self.segmenter.read_tokens(tokens, self.text, self.token)
        cut_stretches(self.text.units, self.segmenter.tokens, self.segmenter.count)

    @nogil
    def segment(self) -> None:
        self.segmenter.read(self.text, 0, self.text.size, self.job == SENTENCES)
        if self.use_context:
            cut_stretches(self.text.units, self.segmenter.tokens, self.segmenter.count)

    @noexcept
    def token_from(self, unit: Size) -> Size:
        """The first token that starts at this unit or later."""
        low: Size = 0
        high = self.segmenter.count
        while low < high:
            middle = (low + high) >> 1
            if self.segmenter.tokens[middle].start < unit:
                low = middle + 1
            else:
                high = middle
        return low

    @nogil
    def load_stretch(self, token: Size) -> Size:
        """Give the context the stretch that has this token, and return its end."""
        tokens = self.segmenter.tokens
        end = token + 1
        while not tokens[token].opens_stretch:
            token -= 1
        while end < self.segmenter.count and not tokens[end].opens_stretch:
            end += 1
        self.context.load(token, end)
        return end

    @nogil
    def process(self) -> None:
        before = self.starts.size
        self.segment()
        token = self.token_from(self.first)
        last = self.token_from(self.last)
        if self.job == SENTENCES:
            self._report_sentences(token, last)
            return
        while token < last:
            end = min(last, self.load_stretch(token)) if self.use_context else last
            if not self.use_context:
                self._lemmatize_alone(token, end)
            elif self.job == LEMMATIZE and self.parts == EVERY_WORD:
                self._lemmatize(token, end)
            else:
                self._tag(token, end)
            token = end
        self.place(before, self.text, self.base)

    @nogil
    def _report_sentences(self, first: Size, last: Size) -> None:
        """A sentence may go on in the next window, so its end is placed at once."""
        tokens = self.segmenter.tokens
        for token in range(first, last):
            if tokens[token].opens_sentence or not self.starts.size:
                self.report(self.base + self.text.start_of(tokens[token].start), 0, 0)
            if token + 1 == last or tokens[token + 1].opens_sentence:
                self.ends.data[self.ends.size - 1] = self.base + self.text.end_of(tokens[token].end)

    @nogil
    def _tag(self, first: Size, last: Size) -> None:
        self.context.read(first, last)
        tokens = self.segmenter.tokens
        for token in range(first, last):
            index = self.context.choose(token)
            if self.job == TOKENS:
                self.sentence_count += tokens[token].opens_sentence != 0 or not self.sentence_count
                self.report(
                    tokens[token].start, tokens[token].end, self.context.choice(token, index, 0)
                )
                self.forms.push(self.context.candidate(token, index).form)
                self.sentences.push(self.sentence_count - 1)
            if self.job == TOKENS or self.parts >> self.context.part & 1:
                self.context.spell_lemma(token, index, self.lemmas.chars)
                self.lemmas.finish_one()

    @nogil
    def _lemmatize(self, first: Size, last: Size) -> None:
        """The network runs only as far as some lemma is in doubt."""
        low = last
        high = first
        for token in range(first, last):
            if not self.context.entry(token).is_sure:
                low = min(low, token)
                high = token + 1
        if low < high:
            self.context.read(low, high)
        for token in range(first, last):
            if self.segmenter.tokens[token].kind <= HANDLE:
                index: Size = 0 if self.context.entry(token).is_sure else self.context.choose(token)
                self.context.spell_lemma(token, index, self.lemmas.chars)
                self.lemmas.finish_one()

    @nogil
    def _lemmatize_alone(self, first: Size, last: Size) -> None:
        tokens = self.segmenter.tokens
        for token in range(first, last):
            if tokens[token].kind > HANDLE and not self._wants_mark(tokens[token].kind):
                continue
            units = after(self.text.units, tokens[token].start)
            size: Size = tokens[token].end - tokens[token].start
            if tokens[token].kind == PLAIN_WORD and not tokens[token].is_abbreviated:
                value = self.tables.words.find(units, 0, size)
                reading = self.found.items[
                    choose_alone(self.found, units, size, value, self.text.seen)
                ]
            else:
                self.candidates.read(
                    units, size, manner_of(self.segmenter, token), tokens[token].sense
                )
                units, size = self.candidates.word.units, self.candidates.word.size
                reading = self.candidates.kept.items[0]
            start = self.lemmas.chars.size
            spell_lemma(self.tables, units, size, reading, self.lemmas.chars)
            if (
                self.parts == EVERY_WORD
                or tokens[token].kind > HANDLE
                or self._is_wanted(reading.form, start)
            ):
                self.lemmas.finish_one()
            else:
                self.lemmas.chars.size = start

    @noexcept
    def _wants_mark(self, kind: u32) -> bool:
        return self.parts & (U_PUNCT if kind == PUNCTUATION else U_SYM) != 0

    @noexcept
    def _is_wanted(self, form: u32, lemma_start: Size) -> bool:
        lemma = digest_of(self.lemmas.chars.data, lemma_start, self.lemmas.chars.size)
        return self.parts >> self.plain_parts.of(self.tables.traits(form), lemma) & 1 != 0
