"""Links for the text export, which has none.

OpenCorpora numbers the lemmas of a word in a row. So a lemma is linked to a neighbour that can be
its base: one of the right kind, with the same aspect, the same -ся and the same beginning.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from morph.compiler.sources.lemmas import Lemma, Link, grammemes

# The base role of each role, in the order that a lexeme lists them.
_BASES = {
    "INFN": "INFN",
    "VERB": "INFN",
    "PRTF": "INFN",
    "GRND": "INFN",
    "PRTS": "INFN",
    "ADJF": "ADJF",
    "superlative": "ADJF",
    "ADJS": "ADJF",
    "COMP": "ADJF",
    "Surn": "Surn",
    "derived Surn": "Surn",
    "Patr": "Patr",
    "derived Patr": "Patr",
}
_ROLE_ORDER = {role: place for place, role in enumerate(_BASES)}
# The most letters that change at the end of a base: рис-овать, рис-ую.
_LONGEST_ENDING = 5


class _Entry(NamedTuple):
    number: int
    lemma: Lemma
    role: str
    perfective: bool
    reflexive: bool
    head: str


def infer_links(lemmas: dict[int, Lemma]) -> Iterator[Link]:
    entries = (_describe(number, lemma) for number, lemma in sorted(lemmas.items()) if lemma.tags)
    for base_role, run in groupby(entries, lambda entry: _BASES.get(entry.role)):
        if base_role:
            pairs = sorted(_pairs(list(run), base_role), key=lambda pair: _ROLE_ORDER[pair[1].role])
            yield from (Link(base.number, derived.number) for base, derived in pairs)


def _describe(number: int, lemma: Lemma) -> _Entry:
    names = grammemes(lemma.tags[0])
    role, head = names[0], lemma.words[0]
    if role == "ADJF" and "Supr" in names:
        role = "superlative"
    for kind in ("Surn", "Patr"):
        if role == "NOUN" and kind in names:
            derived = "femn" in names or "Pltm" in names or (kind == "Patr" and "Infr" in names)
            role = f"derived {kind}" if derived else kind
    reflexive = role in ("INFN", "VERB", "PRTF", "GRND") and _is_reflexive(role, head)
    return _Entry(number, lemma, role, "perf" in names, reflexive, head[:-2] if reflexive else head)


def _is_reflexive(role: str, head: str) -> bool:
    # A gerund in -ся is not reflexive: неся, but несясь.
    return head.endswith("сь" if role == "GRND" else ("ся", "сь"))


def _pairs(run: list[_Entry], base_role: str) -> Iterator[tuple[_Entry, _Entry]]:
    bases = [entry for entry in run if entry.role == base_role]
    # A base learns from what joins it, so that шёл leads шедший to идти.
    beginnings = {base.number: _beginnings(base, base) for base in bases}
    passed = 0
    for entry in run:
        if entry.role == base_role:
            if passed and _are_aspects_of_one_verb(bases[passed - 1], entry):
                yield bases[passed - 1], entry
            passed += 1
            continue
        # Finite forms come before their infinitive; a verb of two aspects has two infinitives.
        candidates = bases[max(passed - 2, 0) : passed][::-1]
        if entry.role == "VERB":
            candidates = bases[passed : passed + 2] + candidates[:1]
        for base in candidates:
            if (base.perfective, base.reflexive) == (entry.perfective, entry.reflexive):
                own = _beginnings(entry, base)
                if own & beginnings[base.number]:
                    beginnings[base.number] |= own
                    yield base, entry
                    break


def _beginnings(entry: _Entry, base: _Entry) -> set[str]:
    length = max(1, len(base.head) - _LONGEST_ENDING)
    return {word[:length].replace("ё", "е") for word in entry.lemma.words}


def _are_aspects_of_one_verb(first: _Entry, second: _Entry) -> bool:
    return first.perfective != second.perfective and first.lemma.words == second.lemma.words
