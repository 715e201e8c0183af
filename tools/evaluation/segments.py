"""Wrong and missed ends of tokens and sentences beside razdel, in the treebanks' raw text.

Usage: python -m tools.evaluation.segments FILE... [--part development] [--errors]

The sentences of a treebank are joined by spaces, so nothing but their words shows where they end.
"""

import argparse
from collections.abc import Callable, Iterable
from itertools import groupby
from pathlib import Path

import razdel

import morph
from tools.training.treebanks import Sentence, read_sentences

Splitter = Callable[[str], Iterable[int]]


def labelled_ends(sentences: Iterable[Sentence]) -> tuple[str, dict[str, set[int]]]:
    text = ""
    ends: dict[str, set[int]] = {"tokens": set(), "sentences": set()}
    for sentence in sentences:
        for token in sentence.tokens:
            text += token.text
            ends["tokens"].add(len(text))
            text += " " * token.space_after
        text = text.rstrip()
        ends["sentences"].add(len(text))
        text += " "
    return text, ends


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--part", default="test", choices=["training", "development", "test"])
    parser.add_argument("--errors", action="store_true", help="list morph's errors")
    arguments = parser.parse_args()
    ru = morph.Dictionary()
    splitters: dict[str, dict[str, Splitter]] = {
        "tokens": {
            "razdel": lambda text: [each.stop for each in razdel.tokenize(text)],
            "morph": lambda text: ru.tokens(text).ends.tolist(),
        },
        "sentences": {
            "razdel": lambda text: [each.stop for each in razdel.sentenize(text)],
            "morph": lambda text: ru.sentences(text).ends.tolist(),
        },
    }
    chosen = [
        s for s in read_sentences(arguments.files) if s.universal and s.part == arguments.part
    ]
    print("| | Ends | razdel: wrong + missed | morph: wrong + missed |\n|---|---|---|---|")
    for corpus, sentences in groupby(chosen, lambda sentence: sentence.corpus):
        text, labelled = labelled_ends(sentences)
        for kind, wanted in labelled.items():
            found = {name: set(split(text)) for name, split in splitters[kind].items()}
            cells = [f"{len(ends - wanted)} + {len(wanted - ends)}" for ends in found.values()]
            print(f"| {corpus}, {kind} | {len(wanted):,} |", " | ".join(cells), "|")
            for end in sorted(found["morph"] ^ wanted) if arguments.errors else ():
                verdict = "missed" if end in wanted else "wrong"
                print(f"{kind}\t{verdict}\t{text[max(0, end - 16) : end]}¦{text[end : end + 14]}")


if __name__ == "__main__":
    main()
