"""The model-written labels of homographs.tsv, as labelled text."""

from collections.abc import Iterator
from pathlib import Path

import morph
from tools.training.treebanks import Sentence, Token, open_text, plain


def _rows() -> list[list[str]]:
    lines = open_text(Path(__file__).with_name("homographs.tsv")).splitlines()
    return [[*line.split("\t"), ""][:3] for line in lines if not line.startswith("#")]


def _token(text: str, lemma: str) -> Token:
    return Token(text, lemma, "_", {}, "_", "_", True, True)


def homograph_uses() -> Iterator[tuple[Token, int]]:
    """A shared form with one of its lemmas, and how many of ten uses that has."""
    for lemma, forms, _ in _rows():
        for form, _, uses in (each.partition(":") for each in forms.split()):
            yield _token(form, lemma), int(uses)


def homograph_phrases(ru: morph.Dictionary) -> Iterator[Sentence]:
    """Each as it is, and as a sentence. Only the homograph has a label."""
    for lemma, _, phrases in _rows():
        for phrase in filter(None, phrases.split("|")):
            for text in phrase, phrase[0].upper() + phrase[1:] + ".":
                words = ru.tokens(text).texts
                tokens = [_token(word, plain(lemma)) for word in words]
                yield Sentence(tokens, "homographs", "training")
