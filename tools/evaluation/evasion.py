"""Lists the hits that evasion adds in ordinary texts, to be read.

Usage: python -m tools.evaluation.evasion FOLDER [--terms LIST]

Without a list, the terms are 2,000 random nouns of the texts.
"""

import argparse
import random
from pathlib import Path

import morph


def random_nouns(ru: morph.Dictionary, texts: list[str], seed: int) -> list[str]:
    words = (word.parse for text in texts for word in ru.scan(text))
    nouns = sorted({parse.lemma for parse in words if "NOUN" in parse.tag})
    return random.Random(seed).sample(nouns, min(2000, len(nouns)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="UTF-8 .txt files")
    parser.add_argument("--terms", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    ru = morph.Dictionary()
    texts = [path.read_text("utf-8-sig") for path in sorted(arguments.folder.glob("*.txt"))]
    if arguments.terms:
        terms: list[str] = list(morph.Matcher.from_file(arguments.terms).terms)
    else:
        terms = random_nouns(ru, texts, arguments.seed)
    plain, wary = morph.Matcher(terms), morph.Matcher(terms, evasion=True)
    added = 0
    for text in texts:
        for match in sorted(set(wary.find(text)) - set(plain.find(text))):
            print(f"{match.term}: {text[max(0, match.start - 20) : match.end + 20]!r}")
            added += 1
    words = sum(len(ru.lemmatize(text, context=False)) for text in texts)
    print(f"{added} hits added in {words:,} words")


if __name__ == "__main__":
    main()
