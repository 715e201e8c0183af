"""Lemma accuracy beside the peers, on the held-out part of CoNLL-U files.

Usage: python -m tools.evaluation.lemmas FILE... [--errors]
"""

import argparse
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import morph
from tools.training.gold import has_case_and_number
from tools.training.treebanks import Sentence, plain, read_sentences

Lemmatiser = Callable[[list[str]], list[str]]


def own_lemmatisers(ru: morph.Dictionary) -> dict[str, Lemmatiser]:
    return {
        "morph, no context": ru.lemmas,
        "morph, context": lambda words: [parse.lemma for parse in ru.parse_sentence(words)],
    }


def peer_lemmatisers() -> dict[str, Lemmatiser]:
    import pymorphy3
    import rumorph

    pymorphy = pymorphy3.MorphAnalyzer()
    peer = rumorph.Analyzer()
    return {
        "pymorphy3": lambda words: [pymorphy.parse(word)[0].normal_form for word in words],
        "rumorph, no context": peer.lemmatize,
        "rumorph, context": lambda words: [each[0].lemma for each in peer.analyze_sentence(words)],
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


def inflection_accuracy(sentences: list[Sentence], ru: morph.Dictionary) -> dict[str, float]:
    """The share of tokens with a case that get both it and their number right."""
    right: Counter[str] = Counter()
    scored = 0
    for sentence in sentences:
        parses = ru.parse_sentence([token.text for token in sentence.tokens])
        for token, parse in zip(sentence.tokens, parses, strict=True):
            if token.is_scored and {"Case", "Number"} <= token.features.keys():
                scored += 1
                right["no context"] += has_case_and_number(token, ru.parse(token.text)[0])
                right["context"] += has_case_and_number(token, parse)
    return {name: count / scored for name, count in right.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--errors", action="store_true", help="list morph's errors with context")
    arguments = parser.parse_args()
    sentences = [each for each in read_sentences(arguments.files) if each.part == "test"]
    ru = morph.Dictionary()
    results = {
        name: accuracy(sentences, lemmatise, ru, arguments.errors and name == "morph, context")
        for name, lemmatise in (peer_lemmatisers() | own_lemmatisers(ru)).items()
    }
    groups = results["pymorphy3"]
    print("| |", " | ".join(f"{group} ({count:,})" for group, (_, count) in groups.items()), "|")
    print("|---" * (len(groups) + 1) + "|")
    for name, scores in results.items():
        shares = (f"{right / max(count, 1):.2%}" for right, count in scores.values())
        print(f"| {name} |", " | ".join(shares), "|")
    for name, share in inflection_accuracy(sentences, ru).items():
        print(f"Case and number, {name}: {share:.2%}")


if __name__ == "__main__":
    main()
