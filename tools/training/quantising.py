"""The student's weights as the integers of a tagger file, and back. See docs/format.md."""

from typing import Any

import numpy
import torch

from morph.storage.container import TAGGER, Container, meta_section
from morph.tagger.network import GATES, HIDDEN, STATE, VERSION, VOCABULARY, WIDTH
from tools.training.student import Student

LICENCE = "CC BY-SA 4.0; see LICENSE.md"
# How many steps make 1.0. They follow from the shifts in morph/native/kernels.py.
SIGNAL = 64  # of a word's vector and of a state; a byte has them plus ZERO
WEIGHT = 93
HIDDEN_SIGNAL = SIGNAL * WEIGHT / 256
OUTPUT_WEIGHT = 32 * 64 / HIDDEN_SIGNAL
ZERO = 64
BLOCK = 128
UNIT = SIGNAL * WEIGHT  # of a sum
BIAS, OUTPUT = 32, 2048
LIFT = 1 << 22  # the same for every output: it keeps them positive, and changes no choice
_SIDES = ("forward", "l0"), ("backward", "l0_reverse")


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
    sections = {
        "meta": meta_section({"licence": LICENCE}),
        f"network-{VERSION}": b"",
        "clues": _clue_table(student.vocabulary),
        "embeddings": _bytes(student.embeddings.weight.detach().numpy(), 2 * SIGNAL).tobytes(),
        "biases": _bytes(student.biases.weight.detach().numpy(), BIAS).tobytes(),
        # Half a step is added wherever a shift would round down.
        "word": _layer(word, numpy.full(len(word), 256), WEIGHT, ZERO),
        "hidden": _layer(hidden[0], hidden[1] * UNIT + numpy.full(HIDDEN, 128), WEIGHT, ZERO),
        "output": _layer(output[0], output[1] * OUTPUT + LIFT, OUTPUT_WEIGHT, 0),
    }
    for name, side in _SIDES:
        biases = (lstm[f"bias_ih_{side}"] + lstm[f"bias_hh_{side}"]) * UNIT
        sections[name] = _layer(lstm[f"weight_hh_{side}"], biases, WEIGHT, ZERO)
    return Container("the new tagger", TAGGER, sections)


def _read_layer(section: memoryview, inputs: int, scale: float, zero: int) -> tuple[Any, Any]:
    """The weights and the biases that `_layer` was given."""
    outputs = section.nbytes // (4 + inputs)
    blocks = numpy.frombuffer(section, numpy.int8, offset=4 * outputs)
    steps = blocks.reshape(outputs // BLOCK, -1, BLOCK, 4).transpose(0, 2, 1, 3).reshape(-1, inputs)
    offsets = numpy.frombuffer(section, "<i4", outputs)
    return steps / scale, offsets + zero * steps.sum(1, dtype=numpy.int64)


def start_from(file: Container, student: Student) -> None:
    """Give a new student a tagger file's weights. A clue that the file lacks starts at nought."""
    slots = numpy.frombuffer(file["clues"], "<u4").tolist()
    table = numpy.frombuffer(file["embeddings"], numpy.int8).reshape(-1, WIDTH) / (2 * SIGNAL)
    embeddings = numpy.zeros((len(student.vocabulary), WIDTH))
    for row, clue in enumerate(student.vocabulary.tolist()):
        slot = clue % len(slots)
        while slots[slot] and slots[slot] ^ clue >= len(slots):
            slot = (slot + 1) % len(slots)
        if slots[slot]:
            embeddings[row] = table[slots[slot] % len(slots) - 1]
    word = numpy.split(_read_layer(file["word"], WIDTH, WEIGHT, ZERO)[0], [GATES, 2 * GATES])
    hidden = _read_layer(file["hidden"], 2 * STATE, WEIGHT, ZERO)
    output = _read_layer(file["output"], HIDDEN, OUTPUT_WEIGHT, 0)
    weights = {
        student.embeddings.weight: embeddings,
        student.biases.weight: numpy.frombuffer(file["biases"], numpy.int8)[:, None] / BIAS,
        student.own.weight: word[2],
        student.hidden.weight: hidden[0],
        student.hidden.bias: (hidden[1] - 128) / UNIT,
        student.output.weight: output[0],
        student.output.bias: (output[1] - LIFT) / OUTPUT,
    }
    lstm = dict(student.recurrent.named_parameters())
    for (name, side), inputs in zip(_SIDES, word, strict=False):
        recurrent, biases = _read_layer(file[name], STATE, WEIGHT, ZERO)
        weights[lstm[f"weight_ih_{side}"]] = inputs
        weights[lstm[f"weight_hh_{side}"]] = recurrent
        weights[lstm[f"bias_ih_{side}"]] = weights[lstm[f"bias_hh_{side}"]] = biases / UNIT / 2
    with torch.no_grad():
        for parameter, values in weights.items():
            parameter.copy_(torch.from_numpy(values))
