"""All that the tagger needs of a word, worked out once and kept while there is room."""

from __future__ import annotations

from typing import Annotated, final

from morph.grammar.parts_of_speech import U_PUNCT
from morph.lexicon.readings import Reading, spell_lemma
from morph.lexicon.sections import Tables
from morph.native.markers import Record, inline, native, noexcept, nogil
from morph.native.primitives import Array, Size, after, mix, on_stack, prefetch, set_byte, u32, u64
from morph.native.vector import Vector
from morph.segments.abbreviations import spelling_of
from morph.segments.tokens import PUNCTUATION, is_terminal
from morph.tagger.candidates import Candidates, allowed_parts
from morph.tagger.clues import ASPECTS, BIASES, reading_aspects, reading_biases, word_clues
from morph.tagger.network import LINE, VECTOR_SIZE, Network
from morph.tagger.participles import may_convert
from morph.tagger.token_reader import CASING
from morph.text.letters import LETTER, plain_mark

_MOST_WORDS = 1 << 15
_MANY_WORDS = 1 << 11
_MOST_SIZE = 1 << 22  # u32s of entries
_SLOTS = 2 * _MOST_WORDS
_PROBES = 16  # a word that finds no slot so near is not kept
_HEADROOM = 1 << 20  # keeps a gain positive


class Entry(Record):
    """Followed by the token's units, the candidates, the word's units, the clues and the
    likeliest candidate's lemma."""

    size: u32  # of the token
    key: u32  # its manner and kind
    sense: u32
    word_size: u32
    lemma_size: u32
    count: Annotated[u32, 16]  # of candidates
    lemma_count: Annotated[u32, 16]
    clue_count: Annotated[u32, 16]
    is_respelt: Annotated[u32, 8]  # the word is not just the token
    is_sure: Annotated[u32, 8]  # its lemma needs no context
    vector: u32  # where it lies among the vectors, or 0 if it has not been needed yet
    rest: Array


class Candidate(Record):
    variants: u64
    second_variants: u64
    form: u32
    second: u32
    start: u32
    end: u32
    source: Annotated[u32, 16]
    place: Annotated[u32, 16]  # its index among all the token's readings
    group: u32
    lemma: u32
    parts: u32  # the parts of speech that it may be
    gain: u32  # its score before the network has its say
    aspects: Array  # a byte each


CANDIDATE_SIZE = 16  # with its aspects


@inline
@noexcept
def rounded_to_even(size: Size) -> Size:
    """A candidate starts with u64s."""
    return size + (size & 1)


@inline
@noexcept
def candidate_of(entry: Entry, index: Size) -> Candidate:
    return Candidate.at(entry.rest, rounded_to_even(entry.size) + index * CANDIDATE_SIZE)


@inline
@noexcept
def word_of(entry: Entry) -> Array:
    """The units that its readings are of."""
    return after(entry.rest, rounded_to_even(entry.size) + entry.count * CANDIDATE_SIZE)


@inline
@noexcept
def first_lemma_of(entry: Entry) -> Array:
    return after(word_of(entry), entry.word_size + entry.clue_count)


@inline
@noexcept
def reading_of(candidate: Candidate) -> Reading:
    return Reading(
        candidate.form,
        candidate.source,
        candidate.start,
        candidate.end,
        candidate.variants,
        candidate.second,
        candidate.second_variants,
    )


@final
@native
class WordCache:
    """An entry is known by its position. Finding a word may move the entries in memory."""

    network: Network
    candidates: Candidates
    slots: Vector  # positions
    entries: Vector
    vectors: Vector
    clues: Vector
    count: Size

    def __init__(self, tables: Tables, network: Network) -> None:
        self.network = network
        self.candidates = Candidates(tables)
        self.slots = Vector()
        self.entries = Vector()
        self.vectors = Vector()
        self.clues = Vector()
        self.count = _MOST_WORDS

    @nogil
    def make_room(self) -> None:
        """Start afresh if it is full. That outdates every position."""
        if self.count >= _MOST_WORDS or self.entries.size >= _MOST_SIZE:
            self.slots.zeros(_SLOTS)
            self.entries.shrink(min(self.entries.capacity, 2 * _MOST_SIZE))
            self.entries.resize(2)
            self.vectors.resize(1)
            self.count = 0

    @inline
    @noexcept
    def entry(self, position: u32) -> Entry:
        return Entry.at(self.entries.data, position)

    @inline
    @noexcept
    def home(self, token: Array, size: Size) -> u32:
        """The first slot to try for a token. Asks the CPU's cache for the entry that it names."""
        digest: u32 = 0
        for index in range(size):
            digest = digest * 31 + (token[index] & 0xFFFF) & 0xFFFFFF
        slot: u32 = mix(digest, token[0] if size else 0) >> 16
        prefetch(self.entries.data, self.slots.data[slot])
        prefetch(self.entries.data, self.slots.data[slot] + LINE)
        return slot

    @nogil
    def find(self, slot: u32, token: Array, size: Size, manner: u32, kind: u32, sense: u32) -> u32:
        key: u32 = manner | kind << 8
        slots = self.slots.data
        for _ in range(_PROBES):
            if not slots[slot]:
                break
            entry = self.entry(slots[slot])
            if entry.size == size and entry.key == key and entry.sense == sense:
                difference: u32 = 0
                for index in range(size):
                    difference |= entry.rest[index] ^ token[index]
                if not difference:
                    return slots[slot]
            slot = (slot + 1) & (_SLOTS - 1)
        slots[slot] = self._add(token, size, manner, kind, sense)
        return slots[slot]

    @nogil
    def _add(self, token: Array, size: Size, manner: u32, kind: u32, sense: u32) -> u32:
        self.candidates.read(token, size, manner, sense)
        units = self.candidates.word.units
        word_size = self.candidates.word.size
        count = self.candidates.kept.count
        word_clues(self.candidates.kept, units, word_size, manner & CASING, kind, self.clues)
        position = self.entries.size
        self.entries.grow(Entry.WIDTH)
        self.entries.extend(token, size)
        self.entries.grow((size & 1) + count * CANDIDATE_SIZE)
        self.entries.extend(units, word_size)
        self.entries.extend(self.clues.data, self.clues.size)
        lemma_start = self.entries.size
        kept = self.candidates.kept.items[0]
        spell_lemma(self.candidates.kept.tables, units, word_size, kept, self.entries)
        self.entry(position).lemma_size = self.entries.size - lemma_start
        self.entries.grow(self.entries.size & 1)
        entry = self.entry(position)
        entry.size = size
        entry.key = manner | kind << 8
        entry.sense = sense
        entry.word_size = word_size
        entry.count = count
        entry.lemma_count = self.candidates.kept.lemma_count
        entry.clue_count = self.clues.size
        entry.is_respelt = self.candidates.word.is_respelt
        entry.is_sure = entry.lemma_count == 1
        entry.vector = 0
        spelling = spelling_of(units, 0, word_size)
        for index in range(count):
            self._describe(candidate_of(entry, index), index, kind)
            if may_convert(self.candidates.kept.tables, candidate_of(entry, index).form):
                entry.is_sure = False
            if count > 1:
                self._weigh(candidate_of(entry, index), index, spelling, manner & CASING)
        if kind == PUNCTUATION and _is_never_symbol(token[0]):
            candidate_of(entry, 0).parts = U_PUNCT
        self.count += 1
        if self.count == _MANY_WORDS:  # address space only: it spares the copying as they grow
            self.entries.reserve(_MOST_SIZE)
            self.vectors.reserve(_MOST_WORDS * VECTOR_SIZE)
        return position

    @noexcept
    def _describe(self, candidate: Candidate, index: Size, kind: u32) -> None:
        reading = self.candidates.kept.items[index]
        candidate.variants = reading.variants
        candidate.second_variants = reading.second_variants
        candidate.form = reading.form
        candidate.second = reading.second
        candidate.start = reading.start
        candidate.end = reading.end
        candidate.source = reading.source
        candidate.place = self.candidates.places[index]
        candidate.group = self.candidates.kept.groups[index]
        candidate.lemma = self.candidates.kept.lemmas[candidate.group]
        candidate.parts = allowed_parts(self.candidates.kept.traits(index), kind)

    @noexcept
    def _weigh(self, candidate: Candidate, index: Size, spelling: u32, casing: u32) -> None:
        numbers = on_stack(ASPECTS + BIASES)
        reading_aspects(self.candidates.kept, index, numbers)
        for aspect in range(ASPECTS):
            set_byte(candidate.aspects, aspect, numbers[aspect])
        reading_biases(self.candidates.kept, index, spelling, casing, numbers)
        gain: Size = _HEADROOM - 3 * self.candidates.kept.costs[index] // 4
        for bias in range(BIASES):
            gain += self.network.bias(numbers[bias])
        candidate.gain = gain

    @inline
    @nogil
    def prepare_vector(self, position: u32) -> None:
        if not self.entry(position).vector:
            self._embed(self.entry(position))

    @nogil
    def _embed(self, entry: Entry) -> None:
        entry.vector = self.vectors.size
        clues = after(word_of(entry), entry.word_size)
        self.network.embed(clues, entry.clue_count, self.vectors.grow(VECTOR_SIZE))

    @inline
    @noexcept
    def vector(self, position: u32) -> Array:
        return after(self.vectors.data, self.entry(position).vector)


@noexcept
def _is_never_symbol(unit: u32) -> bool:
    return is_terminal(unit) or plain_mark(unit & LETTER) in (ord(","), ord('"'), ord(";"))
