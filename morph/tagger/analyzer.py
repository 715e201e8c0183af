"""A dictionary's passes over text, and the working memory of its other calls."""

from __future__ import annotations

from typing import Annotated, Any

from morph.errors import LimitError
from morph.lexicon.readings import Reading, Readings, digest_of, spell, spell_lemma
from morph.lexicon.sections import Tables
from morph.native.markers import Record, cfunc, native, noexcept, nogil
from morph.native.primitives import (
    Array,
    Size,
    after,
    char_at,
    chars_of,
    check_signals,
    length_of,
    on_stack,
    string_of,
    u32,
    whole,
    width_of,
)
from morph.native.vector import Vector
from morph.tagger.context import REACH, Context
from morph.tagger.memo import Memo
from morph.tagger.single_words import analyse, casing_of, choose_alone
from morph.text.letters import LETTER, SPACE, VARIANT, WORD
from morph.text.reader import Reader
from morph.text.words import bounds_in, join_words, split_words
from morph.trie.automaton import Automaton

LEMMATIZE, SCAN, SCAN_INSIDE = range(3)

NO_CHOICE = 0
_CERTAIN = 0xFFFF  # as a choice's score
STRINGS = 1 << 13
_BLOCK = 128  # words that `replace_with_lemmas` looks up together


class _Choice(Record):
    """What context decided about a word. Results keep it as one u32."""

    index: Annotated[u32, 8]  # of the reading
    casing: Annotated[u32, 8]
    score: Annotated[u32, 16]


class _Waiting(Record):
    """A word of a list that waits for its block to fill."""

    place: u32
    is_remembered: u32


@native
class Analyzer(Reader):
    tables: Tables
    found: Readings
    context: Context
    automaton: Automaton | None
    bounds: Vector  # of the text's words
    values: Vector  # and their values in the trie
    chars: Vector  # the lemmas, back to back
    lemma_ends: Vector
    outputs: Vector  # of the automaton, for each unit
    waiting: Vector  # of _Waiting
    joined: Vector  # separate strings, on their way to becoming the text
    memo: Memo
    joined_flags: u32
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
        self.waiting = Vector()
        self.joined = Vector()
        self.joined_flags = 0
        self.memo = Memo(True)
        self.strings = None
        self.job = LEMMATIZE
        self.use_context = False
        self.min_length = 1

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
        return self._lemma_alone(self.text.units, self.text.size, value)

    @cfunc
    def _lemma_alone(self, units: Array, size: Size, value: u32) -> str:
        index = choose_alone(self.found, units, size, value, self.text.seen)
        self.chars.size = 0
        spell_lemma(self.tables, units, size, self.found.items[index], self.chars)
        return string_of(self.chars.data, 0, self.chars.size)

    @cfunc
    def recall_lemma(self, word: object) -> str:
        slot = self.memo.slot(word)
        if slot < 0:
            return self.lemma(word)
        lemma: str | None = self.memo.lemmas[slot]
        if lemma is None:
            lemma = self.memo.lemmas[slot] = self.lemma(word)
        return lemma

    @cfunc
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
                self.waiting.push_pair(index, slot >= 0)
            else:
                words[index] = self.lemma(word)
            if self.waiting.size == _BLOCK * _Waiting.WIDTH or index == len(words) - 1:
                self._replace_block(words)
            if index & 0xFFF == 0:
                check_signals()

    @cfunc
    def _replace_block(self, words: list[Any]) -> None:
        count = self._end_words()
        values = self.values.data
        self.found.prefetch_rows(values, count)
        for word in range(count):
            start: Size = bounds_in(self.bounds)[word].start
            size: Size = bounds_in(self.bounds)[word].end - start
            lemma = self._lemma_alone(after(self.text.units, start), size, values[word])
            waiting = _Waiting.nth(self.waiting.data, word)
            if waiting.is_remembered:
                self.memo.keep(words[waiting.place], lemma)
            words[waiting.place] = lemma
        self._start_words()

    @cfunc
    def lemma_as(self, reading: Reading) -> str:
        self.chars.size = 0
        spell_lemma(self.tables, self.text.units, self.text.size, reading, self.chars)
        return string_of(self.chars.data, 0, self.chars.size)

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

    @cfunc
    def spelling(self, reading: Reading, form: u32, second: u32) -> str:
        """The text, read as `reading`, in another form."""
        self.chars.size = 0
        spell(self.tables, self.text.units, self.text.size, reading, form, second, self.chars)
        return string_of(self.chars.data, 0, self.chars.size)

    @nogil
    def find_words(self) -> Size:
        """Look up the words in `bounds`, and return their number."""
        self.tables.words.find_all(self.text.units, self.bounds, self.values)
        self.context.start(self.text.units, self.bounds, self.values)
        return self.values.size

    @cfunc
    def _start_words(self) -> None:
        """Start making a text of separate strings, in `joined`."""
        self.bounds.size = self.joined.size = self.waiting.size = 0
        self.joined_flags = 0

    @cfunc
    def _add_word(self, token: object) -> bool:
        """Returns whether the token is a word, not just marks."""
        self.text.read_word(token)
        if self.text.seen & WORD:
            self.bounds.push_pair(self.joined.size, self.joined.size + self.text.size)
        self.joined_flags |= self.text.seen
        self.text.units[self.text.size] = SPACE | ord(" ")
        self.joined.extend(self.text.units, self.text.size + 1)
        return self.text.seen & WORD != 0

    @cfunc
    def _end_words(self) -> Size:
        self.text.size = self.joined.size
        self.text.seen = self.joined_flags
        self.joined.push(0)
        self.text.store, self.joined = self.joined, self.text.store
        self.text.units = self.text.store.data
        return self.find_words()

    @cfunc
    def read_tokens(self, tokens: list[Any]) -> list[Any]:
        """Make a text of a sentence's tokens. Returns which of them are its words."""
        self._start_words()
        are_words = [self._add_word(token) for token in tokens]
        self._end_words()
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
            elif end - start >= self.min_length:
                self.report(start, end, self.choice(word) if self.use_context else NO_CHOICE)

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
        packed = on_stack(_Choice.WIDTH)
        choice = _Choice.at(packed, 0)
        choice.index = self.context.choose(word, False)
        choice.casing = self.context.casing(word)
        choice.score = max(1, whole(self.found.shares[choice.index] * _CERTAIN))
        return packed[0]

    @cfunc
    def restore(self, word: object, number: u32) -> Size:
        """Load the readings of `word` as they were for a `choice`, and return the chosen index."""
        packed = on_stack(_Choice.WIDTH)
        packed[0] = number
        choice = _Choice.at(packed, 0)
        value = self.look_up(word)
        units = self.text.units
        size = self.text.size
        analyse(self.found, units, size, value, choice.casing if number else casing_of(units, size))
        if number:
            index: Size = min(choice.index, self.found.count - 1)
            self.found.shares[index] = choice.score / (1.0 * _CERTAIN)
            return index
        self.found.group(units, size)
        return self.found.choose()
