"""Trains dicts/context.bin: the model that ranks guesses, then the one that reads context.

Usage: python -m tools.train_context FILE...

Give it the CoNLL-U files that tools/count_frequencies.py counted.
"""

import argparse
from itertools import chain
from pathlib import Path

from morph.dictionary.files import DATA
from tools.examples import context_examples, guess_examples, make_folds
from tools.gold import read_sentences
from tools.regression import Example, Settings, fit

SIZE = 1 << 18
GUESS_SIZE = SIZE // 4
GUESSING = Settings(epochs=8, rate=0.1, decay=3.0, batch=128, lemma_weight=1.0)
CONTEXT = Settings(epochs=4, rate=0.1, decay=5.0, batch=1024, lemma_weight=1.0)


def _others(parts: list[list[Example]], left_out: int | None) -> list[Example]:
    return list(chain(*(part for at, part in enumerate(parts) if at != left_out)))


def guess_weights(parts: list[list[Example]], left_out: int | None = None) -> bytes:
    return fit(_others(parts, left_out), GUESS_SIZE, GUESSING).tobytes().ljust(SIZE, b"\0")


def all_weights(guessing: bytes, parts: list[list[Example]], left_out: int | None = None) -> bytes:
    context = fit(_others(parts, left_out), SIZE, CONTEXT)
    return guessing[:GUESS_SIZE] + context[GUESS_SIZE:].tobytes()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    arguments = parser.parse_args()
    folds = list(
        make_folds([each for each in read_sentences(arguments.files) if not each.held_out])
    )
    guesses = [list(guess_examples(fold, SIZE)) for fold in folds]
    # The context model learns how far to trust a guesser that never saw the word.
    blind = [guess_weights(guesses, at) for at in range(len(folds))]
    contexts = [list(context_examples(*pair)) for pair in zip(folds, blind, strict=True)]
    Path(DATA, "context.bin").write_bytes(all_weights(guess_weights(guesses), contexts))


if __name__ == "__main__":
    main()
