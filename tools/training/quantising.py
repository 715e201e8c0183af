"""The student's weights as the integers of a tagger file. docs/format.md has the layout."""

from typing import Any

import numpy

from morph.storage.container import TAGGER, Container, meta_section
from morph.tagger.network import HIDDEN, VERSION, VOCABULARY
from tools.training.student import Student

LICENCE = "CC BY-SA 4.0; see LICENSE.md"
# How many steps make 1.0. They follow from the shifts in morph/native/kernels.py.
SIGNAL = 64  # of a word's vector and of a state; a byte has them plus ZERO
WEIGHT = 93
HIDDEN_SIGNAL = SIGNAL * WEIGHT / 256
OUTPUT_WEIGHT = 32 * 64 / HIDDEN_SIGNAL
ZERO = 64
BLOCK = 128


def _bytes(values: Any, scale: float) -> Any:
    return (values * scale).round().clip(-127, 127).astype(numpy.int8)


def _layer(weights: Any, biases: Any, scale: float, zero: int) -> bytes:
    """The biases, then the weights of BLOCK outputs at a time, by fours of inputs."""
    steps = _bytes(weights, scale)
    offsets = numpy.round(biases).astype(numpy.int64) - zero * steps.sum(1, dtype=numpy.int64)
    blocks = steps.reshape(len(steps) // BLOCK, BLOCK, -1, 4).transpose(0, 2, 1, 3)
    return bytes(offsets.astype("<i4").tobytes() + blocks.tobytes())


def _clue_table(vocabulary: Any) -> bytes:
    slots = [0] * (2 * VOCABULARY)
    for row, clue in enumerate(vocabulary.tolist(), 1):
        slot = clue % len(slots)
        while slots[slot]:
            slot = (slot + 1) % len(slots)
        slots[slot] = clue // len(slots) * len(slots) + row
    return numpy.array(slots, "<u4").tobytes()


def tagger_file(student: Student) -> Container:
    lstm = {name: each.detach().numpy() for name, each in student.recurrent.named_parameters()}
    hidden, output = (
        [each.detach().numpy() for each in layer.parameters()]
        for layer in (student.hidden, student.output)
    )
    inputs = [lstm["weight_ih_l0"], lstm["weight_ih_l0_reverse"], student.own.weight.detach()]
    word = numpy.concatenate(inputs)
    unit = SIGNAL * WEIGHT
    sections = {
        "meta": meta_section({"licence": LICENCE}),
        f"network-{VERSION}": b"",
        "clues": _clue_table(student.vocabulary),
        "embeddings": _bytes(student.embeddings.weight.detach().numpy(), 2 * SIGNAL).tobytes(),
        "biases": _bytes(student.biases.weight.detach().numpy(), 32).tobytes(),
        # Half a step is added wherever a shift would round down.
        "word": _layer(word, numpy.full(len(word), 256), WEIGHT, ZERO),
        "hidden": _layer(hidden[0], hidden[1] * unit + numpy.full(HIDDEN, 128), WEIGHT, ZERO),
        # The same lift for every output keeps them positive, and changes no choice.
        "output": _layer(output[0], output[1] * 2048 + (1 << 22), OUTPUT_WEIGHT, 0),
    }
    for name, side in (("forward", "l0"), ("backward", "l0_reverse")):
        biases = (lstm[f"bias_ih_{side}"] + lstm[f"bias_hh_{side}"]) * unit
        sections[name] = _layer(lstm[f"weight_hh_{side}"], biases, WEIGHT, ZERO)
    return Container("the new tagger", TAGGER, sections)
