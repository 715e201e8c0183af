"""Lemma accuracy beside the peers, on the held-out part of CoNLL-U files.

Usage: python -m tools.evaluate FILE... [--errors]
"""

import argparse
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import morph
from tools.gold import Sentence, plain, read_sentences

Lemmatiser = Callable[[list[str]], list[str]]


def lemmatisers(ru: morph.Dictionary) -> dict[str, Lemmatiser]:
    import pymorphy3
    import rumorph

    pymorphy = pymorphy3.MorphAnalyzer()
    peer = rumorph.Analyzer()
    return {
        "pymorphy3": lambda words: [pymorphy.parse(word)[0].normal_form for word in words],
        "rumorph, no context": peer.lemmatize,
        "morph, no context": ru.lemmas,
        "rumorph, context": lambda words: [each[0].lemma for each in peer.analyze_sentence(words)],
        "morph, context": lambda words: [parse.lemma for parse in ru.parse_sentence(words)],
    }


def accuracy(
    sentences: list[Sentence], lemmatise: Lemmatiser, ru: morph.Dictionary, errors: bool = False
) -> dict[str, tuple[int, int]]:
    """Right and scored tokens: in all, among words that the dictionary lacks, and by corpus."""
    right: Counter[str] = Counter()
    scored: Counter[str] = Counter({"all": 0, "unknown": 0})
    for sentence in sentences:
        lemmas = lemmatise([token.text for token in sentence.tokens])
        for token, lemma in zip(sentence.tokens, lemmas, strict=True):
            if token.is_scored:
                groups = ["all", sentence.corpus] + ([] if token.text in ru else ["unknown"])
                scored.update(groups)
                if plain(lemma) == plain(token.lemma):
                    right.update(groups)
                elif errors:
                    print(f"{token.text}: {lemma}, not {token.lemma} ({token.pos})")
    return {group: (right[group], count) for group, count in scored.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--errors", action="store_true", help="list morph's errors with context")
    arguments = parser.parse_args()
    sentences = [each for each in read_sentences(arguments.files) if each.held_out]
    ru = morph.Dictionary()
    results = {
        name: accuracy(sentences, lemmatise, ru, arguments.errors and name == "morph, context")
        for name, lemmatise in lemmatisers(ru).items()
    }
    groups = results["pymorphy3"]
    print("| |", " | ".join(f"{group} ({count:,})" for group, (_, count) in groups.items()), "|")
    print("|---" * (len(groups) + 1) + "|")
    for name, scores in results.items():
        shares = (f"{right / max(count, 1):.2%}" for right, count in scores.values())
        print(f"| {name} |", " | ".join(shares), "|")


if __name__ == "__main__":
    main()
