"""Fitting a log-linear choice among readings, when several of them may be right."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morph.lexicon.readings import NAT

Floats = NDArray[np.float64]


class Label(NamedTuple):
    """For each reading: whether it fits the whole label, and its lemma's number, 0 if right."""

    fits: bytes
    lemmas: bytes


class Example(NamedTuple):
    rows: bytes  # from morph.compiler.guess_examples
    label: Label
    weight: float


class Settings(NamedTuple):
    epochs: int
    rate: float
    decay: float  # the L2 penalty, for all the examples together
    batch: int
    lemma_weight: float  # of the lemma's likelihood, beside that of the whole label
    noise: float  # a label that the model finds less likely than this is probably a slip


class Batch:
    """Examples as arrays with an item for each reading."""

    def __init__(self, examples: list[Example]) -> None:
        self.sizes = np.array([len(each.label.fits) for each in examples])
        self.starts = np.cumsum(self.sizes) - self.sizes
        rows = np.frombuffer(b"".join(each.rows for each in examples), np.uint32)
        rows = rows.reshape(self.sizes.sum(), -1)
        self.priors = rows[:, 0] / -NAT
        self.places = rows[:, 1:]
        self.fits = np.frombuffer(b"".join(each.label.fits for each in examples), np.bool_)
        lemmas = np.frombuffer(b"".join(each.label.lemmas for each in examples), np.uint8)
        self.has_lemma = lemmas == 0
        self.weights = np.repeat([each.weight for each in examples], self.sizes)

    def _shares(self, odds: Floats) -> Floats:
        shares: Floats = odds / np.repeat(np.add.reduceat(odds, self.starts), self.sizes)
        return shares

    def probabilities(self, weights: Floats) -> Floats:
        scores = self.priors + weights[self.places].sum(axis=1)
        scores -= np.repeat(np.maximum.reduceat(scores, self.starts), self.sizes)
        return self._shares(np.exp(scores) + 1e-30)

    def _errors(self, shares: Floats, right: NDArray[np.bool_], noise: float) -> Floats:
        """The gradient of -log(noise + the share of the right readings)."""
        total = np.repeat(np.add.reduceat(shares * right, self.starts), self.sizes)
        errors: Floats = shares * (total - right) / (total + noise)
        return errors

    def gradient(self, weights: Floats, settings: Settings) -> Floats:
        shares = self.probabilities(weights)
        errors = self._errors(shares, self.fits, settings.noise)
        errors += settings.lemma_weight * self._errors(shares, self.has_lemma, settings.noise)
        spread = np.repeat(errors * self.weights, self.places.shape[1])
        return np.bincount(self.places.ravel(), spread, len(weights)).astype(float, copy=False)


def fit(examples: list[Example], size: int, settings: Settings) -> NDArray[np.int8]:
    """AdaGrad, averaged over the second half of the steps."""
    order = np.random.RandomState(0).permutation(len(examples))  # its stream never changes
    batches = [
        Batch([examples[at] for at in order[start : start + settings.batch]])
        for start in range(0, len(order), settings.batch)
    ]
    weights, total, squares = np.zeros(size), np.zeros(size), np.full(size, 1.0)
    steps = batches * settings.epochs
    averaged = range(len(steps) // 2, len(steps), 1 + len(steps) // 200)
    for step, batch in enumerate(steps):
        gradient = batch.gradient(weights, settings)
        gradient += settings.decay / len(batches) * weights
        squares += gradient * gradient
        weights -= settings.rate * gradient / np.sqrt(squares)
        if step in averaged:
            total += weights
    return np.clip(np.rint(total * NAT / max(len(averaged), 1)), -127, 127).astype(np.int8)
