"""Writes the files that must be the same on every platform, beside those of the build.

Usage: python -m tools.platforms.results FOLDER
"""

import random
import sys
from pathlib import Path

import morph

_PROSE = ("README.ru.md", "tests/cases/calls.jsonl", "tests/cases/matching.jsonl")


def _words(ru: morph.Dictionary) -> list[str]:
    """Words from all over the dictionary, and unknown ones made of their halves."""
    rng = random.Random(1)
    starts = [first + second for first in "бвгдкмнпрст" for second in "аеиоу"]
    known = [word for start in starts for word in ru.complete(start, 300)]
    made_up = [rng.choice(known)[:4] + rng.choice(known)[-4:] for _ in range(3000)]
    words = known + made_up + [word.capitalize() for word in made_up[:1000]]
    rng.shuffle(words)
    return words


def _matcher(words: list[str]) -> morph.Matcher:
    phrases = [f"{words[number]} {words[number + 1]}" for number in range(0, 600, 2)]
    terms = [
        *words[1000:2000],
        *phrases,
        *[morph.Term(phrase, "loose", gap=2, any_order=True) for phrase in phrases[:50]],
        *[morph.Term(word, "near", derived=True, typos=True) for word in words[2000:2100]],
        morph.Term("Иван Сидоров", person=True),
        morph.Term("рон", inside=True),
    ]
    return morph.Matcher(terms, evasion=True)


def write_results(folder: Path) -> None:
    ru = morph.Dictionary()
    words = _words(ru)
    text = "\n".join([*(Path(name).read_text("utf-8") for name in _PROSE), " ".join(words)])
    tokens = ru.tokens(text)
    parses = [parse for token in tokens for parse in (token.parse, *ru.parse(token.text))]
    matcher = _matcher(words)
    texts = {
        "tags.conllu": tokens.to_conllu(),
        "scores.txt": "".join(f"{parse.score!r}\n" for parse in parses),
        "hits.txt": "".join(f"{hit.start} {hit.end} {hit.label}\n" for hit in matcher.find(text)),
    }
    folder.mkdir(parents=True, exist_ok=True)
    matcher.save(folder / "matcher.morph")
    for name, content in texts.items():
        (folder / name).write_bytes(content.encode())


if __name__ == "__main__":
    write_results(Path(sys.argv[1]))
