"""Labelled sentences from CoNLL-U files, and which readings agree with their labels."""

import gzip
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from morph import Parse

BLOCK = 20  # neighbouring sentences share rare words, so they stay together
CONTENT = {"NOUN", "PROPN", "VERB", "ADJ"}
_CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)
_VERBS = {"VERB", "INFN", "PRTF", "PRTS", "GRND"}
_PARTS_OF_SPEECH = {
    "NOUN": {"NOUN"},
    "PROPN": {"NOUN"},
    "ADJ": {"ADJF", "ADJS", "COMP"},
    "VERB": _VERBS,
    "AUX": _VERBS,
    "ADV": {"ADVB", "COMP", "PRED"},
    "ADP": {"PREP"},
    "CONJ": {"CONJ"},
    "CCONJ": {"CONJ"},
    "SCONJ": {"CONJ"},
    "PART": {"PRCL"},
    "PRON": {"NPRO"},
    "DET": {"ADJF"},
    "NUM": {"NUMR", "NUMB"},
    "INTJ": {"INTJ"},
}
_FEATURES = {
    "Case": {
        "Nom": {"nomn"},
        "Gen": {"gent", "gen2"},
        "Par": {"gen2"},
        "Dat": {"datv"},
        "Acc": {"accs", "acc2"},
        "Ins": {"ablt"},
        "Loc": {"loct", "loc2"},
        "Voc": {"voct"},
    },
    "Number": {"Sing": {"sing"}, "Plur": {"plur"}},
    "Gender": {"Masc": {"masc", "ms-f"}, "Fem": {"femn", "ms-f"}, "Neut": {"neut"}},
    "Mood": {"Ind": {"indc"}, "Imp": {"impr"}},
    "Aspect": {"Perf": {"perf"}, "Imp": {"impf"}},
    "Animacy": {"Anim": {"anim"}, "Inan": {"inan"}},
}
_DISPUTED = [("ADVB", {"ADJS", "neut"}), ("ADVB", {"NOUN", "ablt"}), ("Prnt", {"VERB"})]
PROPER = {"Name", "Surn", "Patr", "Geox", "Orgn", "Trad"}


class Token(NamedTuple):
    text: str
    lemma: str
    pos: str
    features: dict[str, str]
    head: str
    relation: str
    universal: bool  # its lemma follows Universal Dependencies, not OpenCorpora

    @property
    def is_scored(self) -> bool:
        return self.pos in CONTENT and _CYRILLIC.search(self.text) is not None


class Sentence(NamedTuple):
    tokens: list[Token]
    corpus: str
    universal: bool  # from a treebank
    held_out: bool


def plain(word: str) -> str:
    return word.lower().replace("ё", "е").replace("\u0301", "")


def read_sentences(paths: Iterable[Path]) -> Iterator[Sentence]:
    """Every fifth block of each treebank is held out of all training.

    Releases of a treebank overlap, so a sentence is given only the first time it is met.
    """
    met = set()
    for path in sorted(paths):
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
            paragraphs = file.read().strip().split("\n\n")
        for number, paragraph in enumerate(paragraphs):
            rows = [line.split("\t") for line in paragraph.splitlines() if line[:1].isdigit()]
            tokens = [_token(row) for row in rows if row[0].isdigit()]
            text = "".join(token.text for token in tokens)
            if tokens and text not in met:
                met.add(text)
                universal = any(token.universal for token in tokens)
                held_out = universal and number // BLOCK % 5 == 4
                yield Sentence(tokens, path.name.split(".")[0], universal, held_out)


def _token(row: list[str]) -> Token:
    features = dict(pair.split("=", 1) for pair in row[5].split("|") if "=" in pair)
    return Token(row[1], row[2], row[3], features, row[6], row[7], row[6] != "_")


def agreeing(token: Token, parses: list[Parse]) -> list[int]:
    """The indices of the readings that fit a label best; none if none has its lemma.

    OpenCorpora gives a participle or a comparative a lemma of its own and calls it an
    adjective, so its label can't tell such a reading from the adjective that is spelt alike.
    """
    if token.head == "_" and _is_disputed(parses):
        return []
    fitting = [at for at, parse in enumerate(parses) if _has_lemma(token, parse)]
    if not fitting and token.pos not in CONTENT and token.pos in _PARTS_OF_SPEECH:
        fitting = list(range(len(parses)))  # corpora differ on the lemmas of function words
    wishes = [_PARTS_OF_SPEECH.get(token.pos, set())]
    if token.head == "_" and token.pos == "ADJ":
        wishes[0] = wishes[0] | {"PRTF", "PRTS"}
    wishes += [names.get(token.features.get(key, ""), set()) for key, names in _FEATURES.items()]
    for wish in wishes:
        if wish and len(fitting) > 1:
            fitting = [at for at in fitting if wish & parses[at].tag.grammemes] or fitting
    if token.pos in ("NOUN", "PROPN"):
        is_name = token.pos == "PROPN"
        alike = [at for at in fitting if is_name == bool(PROPER & parses[at].tag.grammemes)]
        fitting = alike or fitting
    return fitting


def has_case_and_number(token: Token, parse: Parse) -> bool:
    return all(
        _FEATURES[key].get(token.features[key], set()) & parse.tag.grammemes
        for key in ("Case", "Number")
    )


def _is_disputed(parses: list[Parse]) -> bool:
    """Whether OpenCorpora sees a word of its own where the treebanks see a form of another:
    мне страшно, утром, кажется."""
    tags = [parse.tag for parse in parses if parse.source == "dictionary"]
    return any(
        any(own in tag for tag in tags) and any(form in tag for tag in tags)
        for own, form in _DISPUTED
    )


def _has_lemma(token: Token, parse: Parse) -> bool:
    lemma = plain(token.lemma)
    if plain(parse.lemma) == lemma:
        return True
    if token.universal:
        return False
    if parse.tag.POS in ("PRTF", "PRTS"):
        participle = parse.inflect({"PRTF", "masc", "sing", "nomn"})
        if participle is not None and plain(participle.word) == lemma:
            return True
    return plain(parse.normal_form) == lemma
