"""The working memory of the calls that take words one at a time."""

from __future__ import annotations

from typing import Any

from morph.lexicon.readings import Reading, Readings, spell, spell_lemma
from morph.lexicon.sections import Tables
from morph.native.markers import Record, cfunc, native
from morph.native.pool import Scratch
from morph.native.primitives import (
    Array,
    Size,
    after,
    check_signals,
    string_of,
    u32,
)
from morph.native.vector import Vector
from morph.tagger.memo import Memo
from morph.tagger.single_words import choose_alone
from morph.text.folded import Folded
from morph.text.letters import VARIANT, WORD
from morph.text.words import bounds_in, count_bounds

_BLOCK = 128  # words that `replace_with_lemmas` looks up together


class _Waiting(Record):
    """A word of a list that waits for its block to fill."""

    place: u32
    is_remembered: u32


@native
class WordAnalyzer(Scratch):
    tables: Tables
    text: Folded
    found: Readings
    token_reader: Any  # see `restored`
    chars: Vector  # what was spelt last
    memo: Memo
    block: Folded  # several words side by side
    bounds: Vector
    values: Vector
    waiting: Vector  # of _Waiting

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.text = Folded()
        self.found = Readings(tables)
        self.token_reader = None
        self.chars = Vector()
        self.memo = Memo(True)
        self.block = Folded()
        self.bounds = Vector()
        self.values = Vector()
        self.waiting = Vector()

    @cfunc
    def is_small(self) -> bool:
        return self.text.store.capacity + self.block.store.capacity < 1 << 20

    @cfunc
    def look_up(self, word: object) -> u32:
        """Make `word` the text, and return its value in the trie."""
        self.text.read_word(word)
        return self.tables.words.find(self.text.units, 0, self.text.size)

    @cfunc
    def has(self, word: object) -> bool:
        self.text.read_str(word)
        value = self.tables.words.find(self.text.units, 0, self.text.size)
        if value and self.text.seen & VARIANT:
            return self.found.load_known(value, self.text.units, 0, self.text.size) > 0
        return value != 0

    @cfunc
    def lemma(self, word: object) -> str:
        value = self.look_up(word)
        return self._lemma_alone(self.text.units, self.text.size, value, self.text.seen)

    @cfunc
    def _lemma_alone(self, units: Array, size: Size, value: u32, seen: u32) -> str:
        index = choose_alone(self.found, units, size, value, seen)
        self.chars.size = 0
        spell_lemma(self.tables, units, size, self.found.items[index], self.chars)
        return string_of(self.chars.data, 0, self.chars.size)

    @cfunc
    def recall_lemma(self, word: object) -> str:
        slot = self.memo.slot(word)
        if slot < 0:
            return self.lemma(word)
        lemma: str | None = self.memo.objects[slot]
        if lemma is None:
            lemma = self.memo.objects[slot] = self.lemma(word)
        return lemma

    @cfunc
    def replace_with_lemmas(self, words: list[Any]) -> None:
        """The words that the memo lacks are looked up a block at a time, which is faster."""
        self._start_block()
        for index in range(len(words)):
            word = words[index]
            slot = self.memo.slot(word)
            lemma = self.memo.objects[slot] if slot >= 0 else None
            if lemma is not None:
                words[index] = lemma
            else:
                self.text.read_word(word)
                if self.text.seen & WORD:
                    self.bounds.push_pair(self.block.size, self.block.size + self.text.size)
                    self.block.append(self.text)
                    self.waiting.push_pair(index, slot >= 0)
                else:
                    words[index] = self.lemma(word)
            if count_bounds(self.bounds) == _BLOCK or index == len(words) - 1:
                self._replace_block(words)
            if index & 0xFFF == 0:
                check_signals()

    @cfunc
    def _start_block(self) -> None:
        self.block.clear(0)
        self.bounds.size = self.waiting.size = 0

    @cfunc
    def _replace_block(self, words: list[Any]) -> None:
        self.tables.words.find_all(self.block.units, self.bounds, self.values)
        values = self.values.data
        bounds = bounds_in(self.bounds)
        self.found.prefetch_rows(values, self.values.size)
        for word in range(self.values.size):
            units = after(self.block.units, bounds[word].start)
            size: Size = bounds[word].end - bounds[word].start
            lemma = self._lemma_alone(units, size, values[word], self.block.seen)
            waiting = _Waiting.nth(self.waiting.data, word)
            if waiting.is_remembered:
                self.memo.keep(words[waiting.place], lemma)
            words[waiting.place] = lemma
        self._start_block()

    @cfunc
    def spelling(self, reading: Reading, form: u32, second: u32) -> str:
        """The text, read as `reading`, in another form."""
        self.chars.size = 0
        spell(self.tables, self.text.units, self.text.size, reading, form, second, self.chars)
        return string_of(self.chars.data, 0, self.chars.size)
