"""Running the teacher over unlabelled text. Each shard is written as soon as it is done."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy

import morph
from tools.training.categories import COLUMNS, VALUES
from tools.training.treebanks import NO_LEMMA, Token, open_text, squeezed

SHARD = 3000  # passages
# The teacher's own rough tokens. Its labels reach the tagger's tokens by their offsets.
_WORD = re.compile(r"[\w\u0301]+(?:(?:[-'’]|(?<=\d)[.,:](?=\d))[\w\u0301]+)*|[.!?]+|--|\S")
_BETWEEN_SENTENCES = re.compile(r"(?:(?<=\w{4}[.!?…])|(?<=[»\")][.!?]))\s+(?=[А-ЯЁ«\"—–-])")
_RUSSIAN = re.compile("[а-яё]{2}", re.IGNORECASE)
# What part of a source is used, the most doubtful first. Old prose and textbook sentences are
# plentiful and teach less.
_SHARES = {"prose": 0.35, "tatoeba": 0.25, "tolstoy": 0.2, "gogol": 0.25, "law": 0.2}


class Shard(NamedTuple):
    passages: list[str]
    odds: Any  # a row for each of their words; see categories.py


def word_starts(passage: str) -> list[int]:
    return [word.start() for word in _WORD.finditer(passage)]


def passages_of(paths: list[Path], set_aside: set[str]) -> list[str]:
    """About a sentence each, shuffled. `set_aside` holds sentences, squeezed, to leave out."""
    ru = morph.Dictionary()
    found: dict[str, None] = {}
    for path in sorted(paths):
        own = list(dict.fromkeys(_passages(path, set_aside)))
        share = _SHARES.get(re.split(r"\W", path.name)[0], 1.0)
        if share < 1:
            own.sort(key=lambda passage: -_doubt(ru.tokens(passage)))
        found |= dict.fromkeys(own[: round(share * len(own))])
    return random.Random(1).sample(list(found), len(found))


def _passages(path: Path, set_aside: set[str]) -> Iterator[str]:
    lines = open_text(path).splitlines()
    if path.name.startswith("poems"):
        lines = [" ".join(lines[at : at + 4]) for at in range(0, len(lines), 4)]
    for line in lines:
        parts = _BETWEEN_SENTENCES.split(" ".join(line.split()))
        if set_aside.isdisjoint(map(squeezed, [line, *parts])):
            yield from (part for part in parts if len(part) < 700 and _RUSSIAN.search(part))


def _doubt(tokens: morph.Tokens) -> float:
    """The errors a token that the present tagger expects of itself. A short passage counts less."""
    return sum(1 - token.parse.score for token in tokens) / (len(tokens) + 5)


def label_shards(teacher: Any, passages: list[str], folder: Path) -> None:
    """Do the shards that are missing. Several processes may share the work."""
    for first in range(0, len(passages), SHARD):
        path = folder / f"shard-{first // SHARD:04}.npz"
        claim = path.with_suffix(".claimed")
        if not (path.exists() or claim.exists()):
            claim.touch()
            try:
                texts = passages[first : first + SHARD]
                odds = teacher.label([_WORD.findall(text) for text in texts])
                text = numpy.frombuffer("\n".join(texts).encode(), numpy.uint8)
                with claim.open("wb") as file:
                    numpy.savez_compressed(file, text=text, odds=odds)
                claim.rename(path)
            finally:
                claim.unlink(missing_ok=True)
            print(f"{path.name}: {len(odds):,} words", flush=True)


def taught_tokens(folder: Path) -> Iterator[tuple[Token, int]]:
    """Each word with each set of labels that the teacher liked best for it, and how often."""
    counts: Counter[tuple[str, bytes]] = Counter()
    for shard in read_shards(folder):
        best = numpy.stack([shard.odds[:, each].argmax(1) for each in COLUMNS.values()], 1)
        words = _WORD.findall("\n".join(shard.passages))
        counts.update(zip(words, map(bytes, best.astype(numpy.uint8)), strict=True))
    for (word, labels), count in counts.items():
        features = {name: VALUES[name][at] for name, at in zip(VALUES, labels, strict=True)}
        yield Token(word, NO_LEMMA, features.pop("UPOS"), features, "_", "_", True, True), count


def read_shards(folder: Path) -> Iterator[Shard]:
    for path in sorted(folder.glob("shard-*.npz")):
        with numpy.load(path) as arrays:
            yield Shard(arrays["text"].tobytes().decode().split("\n"), arrays["odds"])
