"""Running the teacher over unlabelled text. Each shard is written as soon as it is done."""

import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy

from tools.training.treebanks import open_text, squeezed

SHARD = 3000  # passages
# The teacher's own rough tokens. Its labels reach the tagger's tokens by their offsets.
_WORD = re.compile(r"[\w\u0301]+(?:(?:[-'’]|(?<=\d)[.,:](?=\d))[\w\u0301]+)*|[.!?]+|--|\S")
_BETWEEN_SENTENCES = re.compile(r"(?:(?<=\w{4}[.!?…])|(?<=[»\")][.!?]))\s+(?=[А-ЯЁ«\"—–-])")
_RUSSIAN = re.compile("[а-яё]{2}", re.IGNORECASE)
# What part of a source is used. Old prose and textbook sentences are plentiful and teach less.
_SHARES = {"prose": 0.35, "tatoeba": 0.4, "tolstoy": 0.1, "gogol": 0.2, "law": 0.2}


class Shard(NamedTuple):
    passages: list[str]
    odds: Any  # a row for each of their words; see categories.py


def word_starts(passage: str) -> list[int]:
    return [word.start() for word in _WORD.finditer(passage)]


def passages_of(paths: list[Path], set_aside: set[str]) -> list[str]:
    """About a sentence each, shuffled. `set_aside` holds sentences, squeezed, to leave out."""
    chance = random.Random(1)
    found: dict[str, None] = {}
    for path in sorted(paths):
        share = _SHARES.get(re.split(r"\W", path.name)[0], 1.0)
        lines = open_text(path).splitlines()
        if path.name.startswith("poems"):
            lines = [" ".join(lines[at : at + 4]) for at in range(0, len(lines), 4)]
        for line in lines:
            parts = _BETWEEN_SENTENCES.split(" ".join(line.split()))
            if chance.random() < share and set_aside.isdisjoint(map(squeezed, [line, *parts])):
                found |= {part: None for part in parts if len(part) < 700 and _RUSSIAN.search(part)}
    return chance.sample(list(found), len(found))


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


def read_shards(folder: Path) -> Iterator[Shard]:
    for path in sorted(folder.glob("shard-*.npz")):
        with numpy.load(path) as arrays:
            yield Shard(arrays["text"].tobytes().decode().split("\n"), arrays["odds"])
