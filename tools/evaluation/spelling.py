"""How often the first suggestion for a real misspelling has the right lemma, beside SymSpell.

Usage: python -m tools.evaluation.spelling WORDFREQ [--part development] [--errors]

SymSpell gets the dictionary's words that are in WORDFREQ, with their frequencies.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

import morph
from tools.training.treebanks import open_text, plain

Speller = Callable[[str], list[str]]


def misspellings(part: str) -> list[tuple[str, str]]:
    """Each as it was written, and as it was meant."""
    lines = open_text(Path(__file__).with_name("misspellings.tsv")).splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    return [(written, meant) for written, meant, own in rows if own == part]


def symspell(ru: morph.Dictionary, frequencies: Path) -> Speller:
    from symspellpy import SymSpell, Verbosity

    peer = SymSpell()
    for word, zipf in map(str.split, open_text(frequencies).splitlines()[1:]):
        if word in ru:
            peer.create_dictionary_entry(plain(word), round(10 ** float(zipf)))
    return lambda word: [each.term for each in peer.lookup(plain(word), Verbosity.TOP)]


def lemmas_of(ru: morph.Dictionary, words: list[str]) -> set[str]:
    return {plain(parse.lemma) for word in words for parse in ru.parse(word)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("frequencies", type=Path, help="a header; word, Zipf")
    parser.add_argument("--part", default="test", choices=["development", "test"])
    parser.add_argument("--errors", action="store_true", help="list morph's errors")
    arguments = parser.parse_args()
    ru = morph.Dictionary()
    pairs = misspellings(arguments.part)
    spellers: dict[str, Speller] = {
        "SymSpell": symspell(ru, arguments.frequencies),
        "morph": ru.suggest,
    }
    for name, speller in spellers.items():
        wrong = [
            (written, meant)
            for written, meant in pairs
            if lemmas_of(ru, speller(written)[:1]).isdisjoint(lemmas_of(ru, [meant]))
        ]
        for written, meant in wrong if arguments.errors and name == "morph" else []:
            print(written, meant, " ".join(speller(written)[:3]), sep="\t")
        print(f"{name}: {1 - len(wrong) / len(pairs):.1%} of {len(pairs)}")


if __name__ == "__main__":
    main()
