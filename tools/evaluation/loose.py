"""Precision and recall of the matcher's loose options, on labelled text.

Usage: python -m tools.evaluation.loose --names names/*.jsonl.gz --gold gold/ru_*.conllu.gz
           --text text/*.txt
"""

import argparse
import random
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

import pymorphy3

import morph
from morph import Matcher
from tools.evaluation.names import WORD, Document, Entity, is_form_of, read_documents
from tools.evaluation.spelling import misspellings
from tools.evaluation.tally import Tally
from tools.training.treebanks import Sentence, Token, open_text, plain, read_sentences

_PLACE_ADJECTIVE = re.compile(r"[\w-]+[сц]к(?:ий|ой|ая|ое|ие|ого|ому|ом|им|ую|их|ими)")
NOUNS = 2000


def _overlaps(span: tuple[int, int], others: list[tuple[int, int]]) -> bool:
    return any(span[0] < end and start < span[1] for start, end in others)


def _around(text: str, start: int, end: int) -> str:
    return repr(f"{text[max(0, start - 30) : start]}[{text[start:end]}]{text[end : end + 20]}")


def _surname_of(person: Entity) -> str:
    """Wikipedia's titles put it first, before a comma."""
    return person.name.partition(",")[0].split()[-1]


def judge_people(documents: list[Document], tally: Tally) -> None:
    for document in documents:
        text = document.text
        for person in document.entities:
            if person.kind != "person" or not re.fullmatch(
                r"[А-ЯЁ][^\s(]+( [^\s(]+)+", person.name
            ):
                continue
            surname = _surname_of(person)
            named = [
                (start, end)
                for start, end in person.mentions
                if any(is_form_of(word, surname) for word in text[start:end].split())
            ]
            for way, alone in ("by default", False), ("with person", True):
                found = Matcher([person.name], person=alone).find(text)
                hits = [(match.start, match.end) for match in found]
                measure = f"{document.corpus}, people {way}"
                for span in named:
                    error = f"{person.name} misses {_around(text, *span)}" if alone else ""
                    tally.add(f"{measure}, mentions found", _overlaps(span, hits), error)
                for span in hits:
                    error = f"{person.name} takes {_around(text, *span)}" if alone else ""
                    tally.add(f"{measure}, hits right", _overlaps(span, person.mentions), error)


def judge_places(documents: list[Document], tally: Tally) -> None:
    """A hit is right if it lies in a mention of any place, or in a name of something else."""
    for document in documents:
        text = document.text
        spans = [span for entity in document.entities for span in entity.mentions]
        for place in document.entities:
            adjectives = [
                (start, end)
                for start, end in place.mentions
                if place.kind == "place" and _PLACE_ADJECTIVE.fullmatch(text[start:end])
                if not any(is_form_of(text[start:end], word) for word in WORD.findall(place.name))
                or " " not in place.name
            ]
            if adjectives:
                found = Matcher([place.name], derived=True).find(text)
                hits = [(match.start, match.end) for match in found]
                for start, end in adjectives:
                    error = f"{place.name} misses {text[start:end]}"
                    tally.add("adjectives of places found", (start, end) in hits, error)
                for match in found:
                    if match.how == "derived":
                        is_labelled = _overlaps((match.start, match.end), spans)
                        error = f"{place.name} takes {match.text}"
                        tally.add("derived hits that are labelled", is_labelled, error)


def _object_term(peer: Any, verb: Token, noun: Token) -> str | None:
    """The infinitive and the accusative, made by the peer so that our forms have no part in it."""
    parses = [each for each in peer.parse(noun.lemma) if {"NOUN", "nomn"} in each.tag]
    accusative = parses[0].inflect({"accs"}) if parses else None
    return accusative and f"{verb.lemma.lower()} {accusative.word}"


def verbs_and_objects(sentence: Sentence, peer: Any) -> Iterator[tuple[str, int, int]]:
    """A term, and the tokens of a verb and its object with at most two words between them."""
    tokens = sentence.tokens
    for place, noun in enumerate(tokens):
        head = int(noun.head) - 1
        if noun.relation == "obj" and noun.pos == "NOUN" and tokens[head].pos == "VERB":
            first, last = sorted([place, head])
            between = [each for each in tokens[first + 1 : last] if each.pos != "PUNCT"]
            is_direct = noun.features.get("Case") in ("Acc", "Gen", "Par")
            term = _object_term(peer, tokens[head], noun) if is_direct else None
            if term and len(between) <= 2 and re.fullmatch("[а-яё -]+", term):
                yield term, first, last


def judge_objects(sentences: list[Sentence], tally: Tally) -> None:
    """Precision is that of all the terms over all the sentences: a hit is right if one of its two
    words depends on the other."""
    peer = pymorphy3.MorphAnalyzer()
    pairs = [list(verbs_and_objects(sentence, peer)) for sentence in sentences]
    terms = sorted({term for found in pairs for term, _, _ in found})
    for way, options in (
        ("by default", {}),
        ("with gap=2, any_order", {"gap": 2, "any_order": True}),
    ):
        matcher = Matcher(terms, **options)  # type: ignore[arg-type]
        for sentence, wanted in zip(sentences, pairs, strict=True):
            text, tokens = sentence.text, sentence.tokens
            starts = list(accumulate((len(t.text) + t.space_after for t in tokens), initial=0))
            hits = {
                (m.term, _token_at(starts, m.start), _token_at(starts, m.end - 1))
                for m in matcher.find(text, overlapping=True)
            }
            for pair in wanted:
                error = f"{pair[0]} misses {_around(text, starts[pair[1]], starts[pair[2] + 1])}"
                tally.add(f"verb and object {way}, found", pair in hits, error * bool(options))
            for term, first, last in hits:
                heads = {(int(tokens[at].head) - 1, at) for at in (first, last)}
                is_pair = not heads.isdisjoint({(first, last), (last, first)})
                error = f"{term} takes {_around(text, starts[first], starts[last + 1])}"
                tally.add(f"verb and object {way}, hits right", is_pair, error * bool(options))


def _token_at(starts: list[int], offset: int) -> int:
    return sum(start <= offset for start in starts) - 1


def judge_typos(part: str, paths: list[Path], tally: Tally) -> None:
    ru = morph.Dictionary()
    for written, meant in misspellings(part):
        is_found = Matcher([ru.lemma(meant)], typos=True).count(written) > 0
        tally.add("misspellings found", is_found, f"{meant} misses {written}")
    text = "\n\n".join(map(open_text, paths))
    lemmas = Counter(map(plain, ru.lemmatize(text, upos={"NOUN"})))
    nouns = [lemma for lemma, _ in lemmas.most_common() if lemma in ru and lemma.isalpha()]
    words = len(WORD.findall(text))
    chosen = {"most frequent": nouns[:NOUNS], "random": random.Random(1).sample(nouns, NOUNS)}
    for kind, terms in chosen.items():
        added = [each for each in Matcher(terms, typos=True).find(text) if each.how == "typo"]
        print(f"{NOUNS:,} {kind} nouns add {2000 * len(added) / words:.2f} hits in 2,000 words")
        if tally.shows_errors:
            print(
                *random.Random(1).sample([f"{m.text}:{m.term}" for m in added], min(60, len(added)))
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--names", nargs="*", type=Path, default=[])
    parser.add_argument("--gold", nargs="*", type=Path, default=[])
    parser.add_argument("--text", nargs="*", type=Path, default=[], help="edited text")
    parser.add_argument("--part", choices=["development", "test"], default="test")
    parser.add_argument("--errors", action="store_true")
    arguments = parser.parse_args()
    tally = Tally(arguments.errors)
    documents = list(read_documents(arguments.names, arguments.part))
    judge_people(documents, tally)
    judge_places(documents, tally)
    is_test = arguments.part == "test"
    sentences = [
        each for each in read_sentences(arguments.gold) if (each.part == "test") == is_test
    ]
    judge_objects(sentences, tally)
    if arguments.text:
        judge_typos(arguments.part, arguments.text, tally)
    tally.report()


if __name__ == "__main__":
    main()
