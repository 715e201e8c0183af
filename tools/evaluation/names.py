"""News with its names labelled, as the evaluations of phrases and of the matcher read it."""

import json
import re
from collections.abc import Iterable, Iterator
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple

from tools.training.treebanks import open_text, plain

WORD = re.compile(r"\w+")


class Entity(NamedTuple):
    kind: str  # person, place or organisation
    name: str
    mentions: list[tuple[int, int]]


class Document(NamedTuple):
    text: str
    entities: list[Entity]
    corpus: str


def read_documents(paths: Iterable[Path], part: str) -> Iterator[Document]:
    """Every third document is in the test part, and the others in the development part."""
    for path in paths:
        for number, line in enumerate(open_text(path).splitlines()):
            if (number % 3 == 2) == (part == "test"):
                record = json.loads(line)
                entities = [
                    Entity(each["kind"], each["name"], sorted(map(tuple, each["mentions"])))
                    for each in record["entities"]
                ]
                yield Document(record["text"], entities, path.name.split(".")[0])


def is_form_of(word: str, headword: str) -> bool:
    """Whether two words differ in no more than an ending. It asks no analyser."""
    word, headword = plain(word), plain(headword)
    shared = len(commonprefix([word, headword]))
    ending = headword[shared:]
    is_plausible = shared >= 2 and len(ending) <= 2 and len(word) - shared <= 3
    return word == headword or (is_plausible and _ENDINGS.fullmatch(word[shared:]) is not None)


_ENDINGS = re.compile(
    "[клцн]?(?:|[аяуюеыи]|[оеыи][мй]|[ое]го|[ое]му|[гм][оу]|[мйх]|[аяыи]?(?:ми|м|х)|ью)"
)


def is_phrase_form(mention: str, name: str) -> bool:
    """Whether a mention is the whole name, in some case, and not a synonym or a part."""
    words, headwords = WORD.findall(mention), WORD.findall(name)
    same_marks = WORD.sub("", mention) == WORD.sub("", name)
    return same_marks and len(words) == len(headwords) and all(map(is_form_of, words, headwords))


def normal_form(mention: str, entity: Entity) -> str | None:
    """The labelled name, or for a person the words of it that the mention has."""
    if is_phrase_form(mention, entity.name):
        return entity.name
    parts = entity.name.replace(",", "").split()
    found = [
        next((part for part in parts if is_phrase_form(word, part)), None)
        for word in mention.split()
    ]
    return " ".join(filter(None, found)) if entity.kind == "person" and all(found) else None
