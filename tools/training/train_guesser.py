"""Trains dicts/guesser.bin, the model that ranks the guesses at an unknown word.

Usage: python -m tools.training.train_guesser FILE... --taught FOLDER

Give it the CoNLL-U files that tools/training/count_frequencies.py counted.
"""

import argparse
from pathlib import Path

from morph.storage.bundled import DATA
from tools.training.guess_examples import guess_examples, make_folds, taught_examples
from tools.training.regression import Example, Settings, fit
from tools.training.treebanks import read_sentences

SIZE = 1 << 16
SETTINGS = Settings(epochs=8, rate=0.1, decay=6.0, batch=128, lemma_weight=1.0, noise=0.0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--taught", type=Path, help="the folder of train_tagger's labels")
    arguments = parser.parse_args()
    examples: list[Example] = []
    sentences = [each for each in read_sentences(arguments.files) if each.part == "training"]
    for number, fold in enumerate(make_folds(sentences)):
        examples += guess_examples(fold, SIZE)
        if arguments.taught and number == 0:
            examples += taught_examples(fold, arguments.taught, SIZE)
    Path(DATA, "guesser.bin").write_bytes(fit(examples, SIZE, SETTINGS).tobytes())


if __name__ == "__main__":
    main()
