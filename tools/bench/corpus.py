"""The inputs of the benchmarks, all drawn from a folder of texts with fixed seeds."""

import random
import re
from functools import cached_property
from pathlib import Path

import morph
from tools.evaluation.moderation import read_comments

WORD = re.compile(r"[а-яё]+(?:-[а-яё]+)*")


def folded(text: str) -> str:
    """A text as the exact matchers among the peers need it."""
    return text.lower().replace("ё", "е")


class Corpus:
    def __init__(self, folder: Path, name: str | None, comments: Path | None = None) -> None:
        self._comments = comments
        self.paths = sorted(folder.glob("*.txt"))
        if not self.paths:
            raise SystemExit(f"{folder} has no .txt files")
        self.path = folder / name if name else max(self.paths, key=lambda p: p.stat().st_size)
        self.ru = morph.Dictionary()
        self.text = self.path.read_text(encoding="utf-8-sig")

    @cached_property
    def texts(self) -> list[str]:
        return [path.read_text(encoding="utf-8-sig") for path in self.paths]

    @cached_property
    def running(self) -> list[str]:
        return WORD.findall(self.text.lower())

    @cached_property
    def forms(self) -> list[str]:
        return list(self.ru)

    @cached_property
    def uniform(self) -> list[str]:
        """Fresh copies, so that they lie together in memory as the running words do."""
        return " ".join(random.Random(1).sample(self.forms, 300_000)).split()

    @cached_property
    def distinct(self) -> list[str]:
        """The words of all the texts, in a random order."""
        words = sorted({word for text in self.texts for word in WORD.findall(folded(text))})
        random.Random(2).shuffle(words)
        return words

    @cached_property
    def nouns(self) -> list[str]:
        parses = (self.ru.parse(word)[0] for word in self.distinct if len(word) > 3)
        common = (p for p in parses if p.is_known and {"NOUN", "inan"} in p.tag)
        return list(dict.fromkeys(parse.lemma for parse in common))

    @cached_property
    def comments(self) -> list[str]:
        """Without a file of them, the text's sentences."""
        if self._comments is None:
            return self.sentences
        return [comment.text for comment in read_comments(self._comments)]

    @cached_property
    def sentences(self) -> list[str]:
        return re.split(r"(?<=[.!?…])\s+", " ".join(self.text.split()))

    def phrases(self, count: int) -> list[str]:
        """Distinct runs of 5 to 12 words, with the punctuation that stands among them."""
        words = [word for text in self.texts for word in text.split()]
        rng = random.Random(3)
        found: dict[str, str] = {}
        for _ in range(20 * count):
            start = rng.randrange(len(words) - 12)
            phrase = " ".join(words[start : start + rng.randint(5, 12)])
            phrase = re.sub(r"^[\W_]+|[\W_]+$", "", phrase)
            if phrase:
                found.setdefault(folded(phrase), phrase)
            if len(found) == count:
                break
        return list(found.values())

    def noun_phrases(self, count: int) -> list[str]:
        """Adjective and noun pairs of the texts, in their dictionary form."""
        found: dict[str, None] = {}
        for text in self.texts:
            for pair in re.findall(r"\b[а-я]{3,}(?:ый|ая|ое) [а-я]{4,}\b", text):
                adjective, noun = (self.ru.parse(word)[0] for word in pair.split())
                if adjective.tag.POS == "ADJF" and noun.word == noun.lemma and "NOUN" in noun.tag:
                    found[pair] = None
        return random.Random(4).sample(list(found), min(count, len(found)))
