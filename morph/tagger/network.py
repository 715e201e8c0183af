"""The tagger's network: a vector for each word, an LSTM each way, and two layers on top.

Its weights are a file of their own, which serves every dictionary. See docs/format.md.
"""

from __future__ import annotations

import os
from functools import cache
from typing import Any, final

from morph.errors import FileError, InputError, damaged
from morph.native.cpu import best_kernel, is_arm
from morph.native.kernels import arrange, lstm_step, multiply, narrow, sum_rows
from morph.native.markers import Visible, cfunc, inline, native, noexcept
from morph.native.primitives import (
    Array,
    Size,
    after,
    aligned,
    array_of,
    on_stack,
    signed_byte_at,
    u32,
)
from morph.native.vector import Vector
from morph.storage.bundled import DATA
from morph.storage.container import TAGGER, Container
from morph.tagger.clues import MOST_CLUES, OUTPUTS

KERNELS = ("portable", "neon", "dotprod") if is_arm() else ("portable", "avx2", "avx512")
VERSION = 1  # of the clues and the layers
WIDTH = 96  # of a word's embedding
STATE = 64
GATES = 4 * STATE
HIDDEN = 128
VOCABULARY = 1 << 14
BIAS_SLOTS = 1 << 17
# In u32s. A word's vector is its share of the forward gates, the backward ones and the hidden
# layer; a token's states are the forward and the backward one.
VECTOR_SIZE = (2 * GATES + HIDDEN) // 4
STATE_SIZE = STATE // 4
MEMORY_SIZE = STATE // 2
ZERO_SIGNALS = 0x40404040
_CLUE_SLOTS = 2 * VOCABULARY
LINE = 16  # u32s of a cache line
_LAYERS_SIZE = 66_000  # u32s, with room to spare


@final
@native
class Network:
    container: Container  # it keeps the tables alive
    kernel: Visible[Size]
    clues: Array
    embeddings: Array
    biases: Array
    store: Vector  # of the layers, which are copied so that each starts a cache line
    word: Array
    forward: Array
    backward: Array
    hidden: Array
    output: Array
    zeros: Array
    free: Array  # the rest of the store

    def __init__(self, container: Container, kernel: Size) -> None:
        if f"network-{VERSION}" not in container:
            raise FileError(f"{container.origin}: it is for another release; reinstall morph-ru")
        self.container = container
        self.kernel = kernel
        self.clues = array_of(self._section("clues", 4 * _CLUE_SLOTS))
        self.embeddings = array_of(self._section("embeddings", VOCABULARY * WIDTH))
        self.biases = array_of(self._section("biases", BIAS_SLOTS))
        self.store = Vector()
        self.zeros = aligned(self.store.zeros(_LAYERS_SIZE))
        self.free = after(self.zeros, VECTOR_SIZE)
        self.word = self._layer("word", WIDTH, 4 * VECTOR_SIZE)
        self.forward = self._layer("forward", STATE, GATES)
        self.backward = self._layer("backward", STATE, GATES)
        self.hidden = self._layer("hidden", 2 * STATE, HIDDEN)
        self.output = self._layer("output", HIDDEN, OUTPUTS)

    @cfunc
    def _section(self, name: str, size: Size) -> Any:
        if self.container[name].nbytes != size:
            raise damaged(self.container.origin, f"section {name!r} has the wrong size")
        return self.container[name]

    @cfunc
    def _layer(self, name: str, inputs: Size, outputs: Size) -> Array:
        layer = self.free
        stored = array_of(self._section(name, 4 * outputs + inputs * outputs))
        arrange(self.kernel, stored, inputs, outputs, layer)
        self.free = after(layer, outputs + inputs * outputs // 2)
        return layer

    @inline
    @noexcept
    def bias(self, digest: u32) -> Size:
        return signed_byte_at(self.biases, digest & (BIAS_SLOTS - 1))

    @noexcept
    def embed(self, clues: Array, count: Size, vector: Array) -> None:
        """Set a word's vector. A clue that was too rare to learn says nothing."""
        rows = on_stack(MOST_CLUES)
        signals = on_stack(WIDTH // 4)
        sums = aligned(on_stack(4 * VECTOR_SIZE + LINE))
        known: Size = 0
        for index in range(count):
            for probe in range(_CLUE_SLOTS):
                slot = self.clues[(clues[index] + probe) & (_CLUE_SLOTS - 1)]
                if not slot or slot ^ clues[index] < _CLUE_SLOTS:
                    rows[known] = (slot - 1) & (VOCABULARY - 1)
                    known += slot != 0
                    break
        sum_rows(self.kernel, self.embeddings, rows, known, WIDTH, signals)
        multiply(self.kernel, self.word, signals, WIDTH, 4 * VECTOR_SIZE, self.zeros, sums)
        narrow(self.kernel, sums, 4 * VECTOR_SIZE, 9, -127, vector)

    @noexcept
    def sum_gates(self, is_backward: bool, vector: Array, previous: Array, sums: Array) -> None:
        layer = self.backward if is_backward else self.forward
        share = after(vector, is_backward * (GATES // 4))
        multiply(self.kernel, layer, previous, STATE, GATES, share, sums)

    @noexcept
    def step(self, sums: Array, memory: Array, state: Array) -> None:
        lstm_step(self.kernel, sums, memory, state)

    @noexcept
    def judge(self, vector: Array, states: Array, outputs: Array) -> None:
        """Set a token's OUTPUTS, in 64ths of a cost."""
        signals = on_stack(HIDDEN // 4)
        share = after(vector, 2 * GATES // 4)
        multiply(self.kernel, self.hidden, states, 2 * STATE, HIDDEN, share, outputs)
        narrow(self.kernel, outputs, HIDDEN, 8, 0, signals)
        multiply(self.kernel, self.output, signals, HIDDEN, OUTPUTS, self.zeros, outputs)


def usable_kernels() -> tuple[str, ...]:
    return KERNELS[: best_kernel() + 1]


@cache
def bundled_network() -> Any:
    """With the best kernel that the CPU has, or the one that MORPH_KERNEL names."""
    name = os.environ.get("MORPH_KERNEL") or usable_kernels()[-1]
    if name not in usable_kernels():
        raise InputError(f"MORPH_KERNEL is {name!r}; here it may be {', '.join(usable_kernels())}")
    return Network(Container.open(os.path.join(DATA, "tagger.bin"), TAGGER), KERNELS.index(name))
