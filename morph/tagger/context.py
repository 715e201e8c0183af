"""Choosing among a token's readings by the stretch of text that it stands in."""

from __future__ import annotations

from typing import Annotated, final

from morph.grammar.parts_of_speech import UNIVERSAL_PARTS
from morph.lexicon.readings import Readings
from morph.lexicon.sections import Tables
from morph.native.markers import inline, native, noexcept, nogil
from morph.native.primitives import Array, Size, after, aligned, byte_of, on_stack, prefetch, u32
from morph.native.vector import Vector
from morph.segments.sentences import Segmenter
from morph.segments.stretches import LONGEST_STRETCH
from morph.tagger.candidates import manner_of
from morph.tagger.clues import ASPECTS, OUTPUTS
from morph.tagger.network import (
    GATES,
    LINE,
    MEMORY_SIZE,
    STATE_SIZE,
    VECTOR_SIZE,
    ZERO_SIGNALS,
    Network,
    bundled_network,
)
from morph.tagger.participles import spell_lemma_as
from morph.tagger.token_reader import choice_of
from morph.tagger.word_cache import (
    Candidate,
    Entry,
    WordCache,
    candidate_of,
    first_lemma_of,
    reading_of,
    word_of,
)

_BOTH = 2 * STATE_SIZE
_CEILING = 1 << 30  # above any score, so that what is left of it is a cost


@final
@native
class Context:
    """Work on a stretch goes: `load`, then `read` for the tokens in doubt, then `choose` each."""

    network: Network
    cache: WordCache
    segmenter: Segmenter
    ranked: Readings  # after `choose`, the shares of the token's candidates
    first: Size  # token of the stretch
    positions: Annotated[Array, LONGEST_STRETCH]  # of its tokens' entries
    count: Size
    store: Vector
    outputs: Array
    states: Array  # of each token, with a blank pair before them and after
    part: Size  # after `choose`, the token's part of speech

    def __init__(self, tables: Tables, segmenter: Segmenter) -> None:
        self.network = bundled_network()
        self.cache = WordCache(tables, self.network)
        self.segmenter = segmenter
        self.ranked = Readings(tables)
        self.store = Vector()
        self.outputs = aligned(self.store.zeros(LINE + OUTPUTS + _BOTH * (LONGEST_STRETCH + 2)))
        self.states = after(self.outputs, OUTPUTS)

    @nogil
    def load(self, first: Size, last: Size) -> None:
        """Take the segmenter's tokens `first:last`, which are at most LONGEST_STRETCH."""
        self.cache.make_room()
        self.first = first
        self.count = last - first
        tokens = self.segmenter.tokens
        for token in range(first, last):  # apart, so that the waits for memory overlap
            units = after(self.segmenter.units, tokens[token].start)
            size: Size = tokens[token].end - tokens[token].start
            self.positions[token - first] = self.cache.home(units, size)
        for token in range(first, last):
            self.positions[token - first] = self.cache.find(
                self.positions[token - first],
                after(self.segmenter.units, tokens[token].start),
                tokens[token].end - tokens[token].start,
                manner_of(self.segmenter, token),
                tokens[token].kind,
                tokens[token].sense,
            )

    @inline
    @noexcept
    def entry(self, token: Size) -> Entry:
        return self.cache.entry(self.positions[token - self.first])

    @inline
    @noexcept
    def candidate(self, token: Size, index: Size) -> Candidate:
        return candidate_of(self.entry(token), index)

    @nogil
    def read(self, first: Size, last: Size) -> None:
        """Run the network far enough each way to choose for the tokens `first:last`."""
        forward: Size = last - self.first
        backward: Size = self.first + self.count - first
        for place in range(self.count):
            self.cache.prepare_vector(self.positions[place])
            for line in range(0, VECTOR_SIZE, 16):
                prefetch(self.cache.vector(self.positions[place]), line)
        sums = aligned(on_stack(LINE + 2 * GATES + 2 * MEMORY_SIZE))
        back_sums = after(sums, GATES)
        memory = after(back_sums, GATES)
        for index in range(2 * MEMORY_SIZE):
            memory[index] = 0
        for index in range(_BOTH):
            self.states[index] = self.states[(self.count + 1) * _BOTH + index] = ZERO_SIGNALS
        # The two directions take turns, so that each works while the other waits for its sums.
        for step in range(max(forward, backward)):
            place = self.count - 1 - step
            state = after(self.states, (place + 1) * _BOTH + STATE_SIZE)
            if step < forward:
                vector = self.cache.vector(self.positions[step])
                self.network.sum_gates(False, vector, after(self.states, step * _BOTH), sums)
            if step < backward:
                vector = self.cache.vector(self.positions[place])
                self.network.sum_gates(True, vector, after(state, _BOTH), back_sums)
            if step < forward:
                self.network.step(sums, memory, after(self.states, (step + 1) * _BOTH))
            if step < backward:
                self.network.step(back_sums, after(memory, MEMORY_SIZE), state)

    @noexcept
    def choose(self, token: Size) -> Size:
        """The index of the token's best candidate."""
        entry = self.entry(token)
        parts = candidate_of(entry, 0).parts
        if entry.count > 1 or parts & (parts - 1):
            place = token - self.first
            vector = self.cache.vector(self.positions[place])
            self.network.judge(vector, after(self.states, (place + 1) * _BOTH), self.outputs)
        best: Size = 0
        self.ranked.count = entry.count
        self.ranked.shares[0] = 1
        if entry.count > 1:
            self.ranked.lemma_count = entry.lemma_count
            for index in range(entry.count):
                candidate = candidate_of(entry, index)
                total: u32 = 0
                for aspect in range(ASPECTS):
                    total += self.outputs[byte_of(candidate.aspects, aspect)]
                self.ranked.costs[index] = _CEILING - candidate.gain - (total >> 6)
                self.ranked.groups[index] = candidate.group
            best = self.ranked.share_out() if entry.lemma_count == 1 else self.ranked.choose()
        self.part = self._best_part(candidate_of(entry, best).parts)
        return best

    @noexcept
    def _best_part(self, parts: u32) -> Size:
        best: u32 = 0
        for part in range(UNIVERSAL_PARTS):
            ranked: u32 = (self.outputs[part] & 0xFFFFFF) << 6 | 32 | part
            best = max(best, ranked if parts >> part & 1 else 0)
        return best & 31

    @noexcept
    def choice(self, token: Size, index: Size, manner: u32) -> u32:
        """After `choose`: what a result keeps. `manner` has any flags to add."""
        manner |= self.entry(token).key & 0xFF
        place: Size = self.candidate(token, index).place
        return choice_of(place, manner, self.part, self.ranked.shares[index])

    @nogil
    def spell_lemma(self, token: Size, index: Size, out: Vector) -> None:
        """After `choose`, unless the token's entry `is_sure`."""
        entry = self.entry(token)
        if entry.is_sure:
            out.extend(first_lemma_of(entry), entry.lemma_size)
        else:
            reading = reading_of(candidate_of(entry, index))
            word = word_of(entry)
            spell_lemma_as(self.ranked.tables, word, entry.word_size, reading, self.part, out)
