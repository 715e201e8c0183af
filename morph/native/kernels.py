"""The network's arithmetic as plain Python. Compiled modules take it from kernels.pxd instead.

All of it is in integers, so every kernel gives exactly these results. Sums are i32s; signals and
weights are bytes. A `kernel` is a number no higher than `best_kernel`.
"""

from typing import Any

import numpy

from morph.native.primitives import Array

_BLOCK = 128  # outputs whose weights lie together


def _view(data: Array, kind: str, count: int) -> Any:
    return numpy.frombuffer(data, kind, count)


def arrange(kernel: int, stored: Array, inputs: int, outputs: int, layer: Array) -> None:
    """Copy a file's layer into the kernel's own layout, which may take two bytes a weight."""
    size = outputs + inputs * outputs // 4
    layer[:size] = stored[:size]


def sum_rows(kernel: int, table: Array, rows: Array, count: int, width: int, out: Array) -> None:
    """Add up these rows of signed bytes, and make signals of half the sums: 64 stands for zero."""
    listed = _view(table, "i1", table.nbytes).reshape(-1, width)[_view(rows, "u4", count)]
    _view(out, "u1", width)[:] = 64 + ((listed.sum(0, "i4") + 1) >> 1).clip(-63, 63)


def multiply(
    kernel: int, layer: Array, signals: Array, inputs: int, outputs: int, lift: Array, sums: Array
) -> None:
    """A layer's biases, plus its weights times signals below 128, plus 512 times `lift`'s bytes."""
    weights = _view(layer[outputs:], "i1", inputs * outputs).reshape(-1, inputs // 4, _BLOCK, 4)
    fours = _view(signals, "u1", inputs).reshape(-1, 4).astype("i4")
    products = numpy.einsum("bgoi,gi->bo", weights, fours).ravel()
    lifted = _view(lift, "i1", outputs).astype("i4") << 9
    _view(sums, "i4", outputs)[:] = _view(layer, "i4", outputs) + products + lifted


def narrow(kernel: int, sums: Array, count: int, shift: int, least: int, out: Array) -> None:
    """Shift the sums down into bytes from `least` to 127."""
    _view(out, "i1", count)[:] = (_view(sums, "i4", count) >> shift).clip(least, 127)


def _squash(values: Any) -> Any:
    """Nearly 32767 tanh(2.75 x / 32767): a cubic that is flat from 32767 on."""
    rest = 2 * (32767 - abs(values).clip(0, 32767).astype("i8"))
    size = 32767 - ((rest * rest >> 16) * rest >> 17)
    return numpy.where(values < 0, -size, size)


def lstm_step(kernel: int, sums: Array, memory: Array, state: Array) -> None:
    """From the sums of 64 cells' four gates, update their memories and write their signals."""
    opening, keeping, news, showing = _view(sums, "i4", 256).reshape(4, 64)
    opening, keeping, showing = (_squash(gate) + 32767 >> 1 for gate in (opening, keeping, showing))
    cells = _view(memory, "i2", 64)
    added = (opening * _squash(2 * news) >> 16) * 5958 >> 16
    cells[:] = ((keeping * cells >> 14) + 1 >> 1).clip(-29780, 29780) + 2 * added
    shown = showing * _squash(4 * cells.clip(-8191, 8191)) >> 16
    _view(state, "u1", 64)[:] = 64 + (shown + 128 >> 8).clip(-63, 63)
