"""Labelled sentences from CoNLL-U files, and the parts that they are split into."""

import gzip
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

Part = Literal["training", "development", "test"]

BLOCK = 20  # neighbouring sentences share rare words, so they stay together
NO_LEMMA = ""
CONTENT = {"NOUN", "PROPN", "VERB", "ADJ"}
_CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)
_UNIMORPH = {
    "Case": {
        "NOM": "Nom",
        "GEN": "Gen",
        "DAT": "Dat",
        "ACC": "Acc",
        "INS": "Ins",
        "ESS": "Loc",
        "PRT": "Par",
    },
    "Number": {"SG": "Sing", "PL": "Plur"},
    "Gender": {"MASC": "Masc", "FEM": "Fem", "NEUT": "Neut"},
}


class Token(NamedTuple):
    text: str
    lemma: str
    pos: str  # "_" where a corpus has none
    features: dict[str, str]
    head: str
    relation: str
    space_after: bool
    universal: bool  # its lemma follows Universal Dependencies, not OpenCorpora

    @property
    def has_syntax(self) -> bool:
        """Whether it is from a treebank."""
        return self.head != "_"

    @property
    def is_cyrillic(self) -> bool:
        return _CYRILLIC.search(self.text) is not None

    @property
    def is_scored(self) -> bool:
        return self.pos in CONTENT and self.is_cyrillic


class Sentence(NamedTuple):
    tokens: list[Token]
    corpus: str
    part: Part

    @property
    def universal(self) -> bool:
        return self.tokens[0].has_syntax

    @property
    def words(self) -> list[str]:
        return [token.text for token in self.tokens]

    @property
    def text(self) -> str:
        return "".join(token.text + " " * token.space_after for token in self.tokens).rstrip()


def plain(word: str) -> str:
    return word.lower().replace("ё", "е").replace("\u0301", "")


def squeezed(text: str) -> str:
    """What two spellings of one sentence share."""
    return "".join(text.split())


def open_text(path: Path) -> str:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        text: str = file.read()
    return text


def read_sentences(paths: Iterable[Path]) -> Iterator[Sentence]:
    """Of every ten blocks of a treebank, two are for testing and one for development.

    Releases of a treebank overlap, so a sentence is given only the first time it is met.
    """
    met = set()
    for path in sorted(paths, key=lambda path: ("conllu" not in path.name, path)):
        for number, paragraph in enumerate(open_text(path).strip().split("\n\n")):
            rows = [line.split("\t") for line in paragraph.splitlines() if line[:1].isdigit()]
            tokens = [_token(row) for row in rows if row[0].isdigit()]
            text = squeezed("".join(token.text for token in tokens))
            if tokens and text not in met:
                met.add(text)
                part = _part(number // BLOCK) if tokens[0].universal else "training"
                yield Sentence(tokens, path.name.split(".")[0], part)


def _part(block: int) -> Part:
    return "test" if block % 5 == 4 else "development" if block % 10 == 2 else "training"


def _token(row: list[str]) -> Token:
    _, text, lemma, pos, _, written, head, relation, _, notes = row
    features = dict(pair.split("=", 1) for pair in written.split("|") if "=" in pair)
    for name, values in _UNIMORPH.items():
        for tag in values.keys() & written.split(";"):
            features[name] = values[tag]
    space_after = "SpaceAfter=No" not in notes
    return Token(text, lemma, pos, features, head, relation, space_after, head != "_")
