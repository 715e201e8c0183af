"""Trains dicts/guesser.bin, the model that ranks the guesses at an unknown word.

Usage: python -m tools.training.train_guesser FILE...

Give it the CoNLL-U files that tools/training/count_frequencies.py counted.
"""

import argparse
from pathlib import Path

from morph.storage.bundled import DATA
from tools.training.guess_examples import guess_examples, make_folds
from tools.training.regression import Settings, fit
from tools.training.treebanks import read_sentences

SIZE = 1 << 16
SETTINGS = Settings(epochs=8, rate=0.1, decay=6.0, batch=128, lemma_weight=1.0, noise=0.0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    sentences = read_sentences(parser.parse_args().files)
    folds = make_folds([each for each in sentences if each.part == "training"])
    examples = [example for fold in folds for example in guess_examples(fold, SIZE)]
    Path(DATA, "guesser.bin").write_bytes(fit(examples, SIZE, SETTINGS).tobytes())


if __name__ == "__main__":
    main()
