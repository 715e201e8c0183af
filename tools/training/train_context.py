"""Trains dicts/context.bin: the model that ranks guesses, then the one that reads context.

Usage: python -m tools.training.train_context FILE... [--validate]

Give it the CoNLL-U files that tools/training/count_frequencies.py counted.
"""

import argparse
from itertools import chain
from pathlib import Path

from morph.storage.bundled import DATA
from tools.evaluation.lemmas import accuracy, own_lemmatisers
from tools.training.examples import (
    Fold,
    context_examples,
    guess_examples,
    make_folds,
    place_examples,
)
from tools.training.regression import Example, Settings, fit
from tools.training.treebanks import read_sentences

SIZE = 1 << 18
GUESS_SIZE = SIZE // 4
GUESSING = Settings(epochs=8, rate=0.1, decay=6.0, batch=128, lemma_weight=1.0, noise=0.0)
CONTEXT = Settings(epochs=4, rate=0.08, decay=15.0, batch=1024, lemma_weight=1.0, noise=0.08)


def _others(parts: list[list[Example]], left_out: int | None) -> list[Example]:
    return list(chain(*(part for at, part in enumerate(parts) if at != left_out)))


def guess_weights(parts: list[list[Example]], left_out: int | None = None) -> bytes:
    return fit(_others(parts, left_out), GUESS_SIZE, GUESSING).tobytes().ljust(SIZE, b"\0")


def all_weights(guessing: bytes, parts: list[list[Example]], left_out: int | None = None) -> bytes:
    context = fit(_others(parts, left_out), SIZE, CONTEXT)
    return guessing[:GUESS_SIZE] + context[GUESS_SIZE:].tobytes()


def report(fold: Fold, weights: bytes) -> None:
    ru = fold.dictionary(weights)
    sentences = [each for each in fold.sentences if each.universal]
    for name, lemmatise in own_lemmatisers(ru).items():
        right, scored = accuracy(sentences, lemmatise, ru)["all"]
        print(f"{name}: {right:,} of {scored:,}, {right / max(scored, 1):.2%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--validate", action="store_true", help="cross-validate; write nothing")
    arguments = parser.parse_args()
    folds = list(
        make_folds([each for each in read_sentences(arguments.files) if each.part == "training"])
    )
    guesses = [list(guess_examples(fold, SIZE)) for fold in folds]
    # The context model learns how far to trust a guesser that never saw the word.
    blind = [guess_weights(guesses, at) for at in range(len(folds))]
    contexts = [
        [*context_examples(*pair), *place_examples(*pair)]
        for pair in zip(folds, blind, strict=True)
    ]
    if arguments.validate:
        for at, fold in enumerate(folds):
            report(fold, all_weights(blind[at], contexts, at))
    else:
        Path(DATA, "context.bin").write_bytes(all_weights(guess_weights(guesses), contexts))


if __name__ == "__main__":
    main()
