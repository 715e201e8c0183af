"""Lemmas, case and number, and parts of speech beside the peers, on the same tokens.

Usage: python -m tools.evaluation.tags FILE... [--part development] [--errors]
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import morph
from tools.training.treebanks import Sentence, Token, plain, read_sentences

_COMMON_CASE = {"Par": "Gen"}  # the treebanks differ on the partitive


class Answer(NamedTuple):
    lemma: str
    upos: str | None = None
    feats: str | None = None


Tagger = Callable[[list[str]], list[Answer]]


def own_taggers(ru: morph.Dictionary) -> dict[str, Tagger]:
    def alone(words: list[str]) -> list[Answer]:
        parses = [ru.parse(word)[0] for word in words]
        pairs = zip(ru.lemmas(words), parses, strict=True)
        return [Answer(lemma, parse.upos, parse.feats) for lemma, parse in pairs]

    def in_context(words: list[str]) -> list[Answer]:
        return [Answer(each.lemma, each.upos, each.feats) for each in ru.parse_sentence(words)]

    return {"morph, no context": alone, "morph": in_context}


def peer_taggers() -> dict[str, Tagger]:
    import pymorphy3
    import rumorph

    pymorphy = pymorphy3.MorphAnalyzer()
    peer = rumorph.Analyzer()

    def in_context(words: list[str]) -> list[Answer]:
        best = [each[0] for each in peer.analyze_sentence(words)]
        return [
            Answer(each.lemma, each.pos, "|".join(map("=".join, each.feats.items())))
            for each in best
        ]

    return {
        "pymorphy3": lambda words: [Answer(pymorphy.parse(word)[0].normal_form) for word in words],
        "rumorph, no context": lambda words: list(map(Answer, peer.lemmatize(words))),
        "rumorph": in_context,
    }


def _cell(features: dict[str, str]) -> str:
    case = features.get("Case", "_")
    return f"{_COMMON_CASE.get(case, case)} {features.get('Number')}"


def comparisons(token: Token, answer: Answer, is_known: bool) -> Iterator[tuple[str, str, str]]:
    """Each measure that a token counts in, with the answer and the label."""
    if token.is_scored:
        yield "Lemmas", plain(answer.lemma), plain(token.lemma)
        if not is_known:
            yield "Unknown words' lemmas", plain(answer.lemma), plain(token.lemma)
    if answer.feats and token.is_cyrillic and {"Case", "Number"} <= token.features.keys():
        features = dict(pair.split("=") for pair in answer.feats.split("|") if "=" in pair)
        yield "Case and number", _cell(features), _cell(token.features)
    if answer.upos:
        yield "UPOS", answer.upos, token.pos


def measure(sentences: list[Sentence], tagger: Tagger, errors: bool) -> dict[str, tuple[int, int]]:
    """Right and scored tokens, by measure."""
    ru = morph.Dictionary()
    right: Counter[str] = Counter()
    scored: Counter[str] = Counter()
    for sentence in sentences:
        words = sentence.words
        for at, (token, answer) in enumerate(zip(sentence.tokens, tagger(words), strict=True)):
            for name, given, wanted in comparisons(token, answer, token.text in ru):
                scored[name] += 1
                right[name] += given == wanted
                if errors and given != wanted:
                    around = " ".join(
                        [*words[max(0, at - 3) : at], f"[{words[at]}]", *words[at + 1 : at + 3]]
                    )
                    print(f"{name}\t{given}\t{wanted}\t{around}")
    return {name: (right[name], count) for name, count in sorted(scored.items())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--part", default="test", choices=["training", "development", "test"])
    parser.add_argument("--errors", action="store_true", help="list morph's errors")
    arguments = parser.parse_args()
    sentences = [
        each
        for each in read_sentences(arguments.files)
        if each.universal and each.part == arguments.part
    ]
    results = {
        name: measure(sentences, tagger, arguments.errors and name == "morph")
        for name, tagger in (peer_taggers() | own_taggers(morph.Dictionary())).items()
    }
    measures = results["morph"]
    print("| |", " | ".join(f"{name} ({count:,})" for name, (_, count) in measures.items()), "|")
    print("|---" * (len(measures) + 1) + "|")
    for name, scores in results.items():
        cells = (
            f"{scores[key][0] / scores[key][1]:.2%}" if key in scores else "" for key in measures
        )
        print(f"| {name} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
