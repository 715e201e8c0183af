"""How well terms are found, on the held-out part of CoNLL-U files.

Usage: python -m tools.evaluation.matcher FILE... [--part development] [--errors]
"""

import argparse
import re
from collections.abc import Iterator
from itertools import accumulate
from os.path import commonprefix
from pathlib import Path
from typing import Any

import pymorphy3

import morph
from tools.training.treebanks import Sentence, Token, plain, read_sentences

_GENDERS = {"Masc": "masc", "Fem": "femn", "Neut": "neut"}
Hit = tuple[int, int, str]  # a sentence, a token and a term


def _is_russian(word: str) -> bool:
    return re.fullmatch("[а-яё]+", word, re.IGNORECASE) is not None


def _dictionary_form(peer: Any, adjective: Token, noun: Token) -> str:
    """The pair in the nominative, made by the peer so that our inflection has no part in it."""
    plural = "plur" in peer.parse(noun.lemma)[0].tag and noun.features.get("Number") == "Plur"
    wanted = {"nomn", "plur"} if plural else {"nomn", _GENDERS.get(noun.features.get("Gender", ""))}
    forms = [
        form.word
        for parse in peer.parse(adjective.lemma)
        for form in parse.lexeme
        if None not in wanted and wanted in form.tag and form.tag.POS in ("ADJF", "PRTF")
    ]
    # The peer's lexeme of лучший has хороший too.
    nearest = max(
        forms,
        key=lambda form: len(commonprefix([plain(form), plain(adjective.lemma)])),
        default=adjective.lemma,
    )
    return f"{nearest} {noun.lemma}"


def pairs(sentences: list[Sentence], peer: Any) -> Iterator[tuple[str, str]]:
    """Each adjective that stands right before its noun: the pair's term, and its text."""
    for sentence in sentences:
        tokens = sentence.tokens
        for place, (adjective, noun) in enumerate(zip(tokens, tokens[1:], strict=False)):  # noqa: RUF007
            modifies = adjective.relation == "amod" and adjective.head == str(place + 2)
            is_pair = modifies and (adjective.pos, noun.pos) == ("ADJ", "NOUN")
            if is_pair and _is_russian(adjective.text + noun.text + adjective.lemma + noun.lemma):
                yield _dictionary_form(peer, adjective, noun), f"{adjective.text} {noun.text}"


def report_pairs(sentences: list[Sentence], peer: Any, errors: bool) -> None:
    """The baseline is yargy's rule: each word shares a normal form with the term's."""

    def by_lemmas(term: str, text: str) -> bool:
        words = zip(term.split(), text.split(), strict=True)
        return all({*peer.normal_forms(one)} & {*peer.normal_forms(two)} for one, two in words)

    cases = list(pairs(sentences, peer))
    missed = [(term, text) for term, text in cases if not morph.Matcher([term]).count(text)]
    reachable = {case for case in cases if by_lemmas(*case)}
    baseline = sum(case in reachable for case in cases)
    lost = sum(case in reachable for case in missed)
    print(f"| {len(cases):,} adjective and noun pairs | Found |\n|---|---|")
    print(f"| pymorphy3's normal forms, no agreement | {baseline / len(cases):.2%} |")
    print(f"| morph | {1 - len(missed) / len(cases):.2%} |")
    print(f"morph finds {1 - lost / baseline:.2%} of the first row's pairs\n")
    missed = [case for case in missed if case in reachable]
    if errors:
        print(*(f"  {term}: missed in {text}" for term, text in missed), sep="\n")


def own_hits(sentences: list[Sentence], terms: list[str], context: bool) -> set[Hit]:
    matcher = morph.Matcher(terms, context=context)
    hits = set()
    for number, sentence in enumerate(sentences):
        words = [token.text for token in sentence.tokens]
        starts = accumulate((len(word) + 1 for word in words), initial=0)
        places = {start: place for place, start in enumerate(starts)}
        for match in matcher.find(" ".join(words), overlapping=True):
            if match.start in places and match.text == words[places[match.start]]:
                hits.add((number, places[match.start], plain(match.term)))
    return hits


def report_words(
    everything: list[Sentence], sentences: list[Sentence], peer: Any, errors: bool
) -> None:
    """The terms are the lemmas of all content words; a hit is true if it is the token's lemma."""
    lemmas = {t.lemma.lower() for s in everything if s.universal for t in s.tokens if t.is_scored}
    terms = sorted({plain(lemma): lemma for lemma in sorted(lemmas) if _is_russian(lemma)}.values())
    wanted = set(map(plain, terms))
    methods = {
        "all of pymorphy3's readings": {
            (number, place, form)
            for number, sentence in enumerate(sentences)
            for place, token in enumerate(sentence.tokens)
            for form in map(plain, peer.normal_forms(token.text))
            if form in wanted
        },
        "morph, context=False": own_hits(sentences, terms, False),
        "morph": own_hits(sentences, terms, True),
    }
    print(f"| {len(terms):,} one-word terms | True hits | False hits |\n|---|---|---|")
    true = {}
    for name, hits in methods.items():
        true[name] = {h for h in hits if plain(sentences[h[0]].tokens[h[1]].lemma) == h[2]}
        print(f"| {name} | {len(true[name]):,} | {len(hits - true[name]):,} |")
    theirs = true["all of pymorphy3's readings"]
    print(f"morph has {len(theirs & true['morph']) / len(theirs):.2%} of the first row's true hits")
    if errors:
        for kind, hits in (
            ("lost", theirs - true["morph"]),
            ("false", methods["morph"] - true["morph"]),
        ):
            print(kind, *sorted(f"{sentences[n].tokens[at].text}:{term}" for n, at, term in hits))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--part", default="test", choices=["training", "development", "test"])
    parser.add_argument("--errors", action="store_true", help="list the misses and false hits")
    arguments = parser.parse_args()
    everything = [each for each in read_sentences(arguments.files) if each.universal]
    sentences = [each for each in everything if each.part == arguments.part]
    peer = pymorphy3.MorphAnalyzer()
    report_pairs(sentences, peer, arguments.errors)
    report_words(everything, sentences, peer, arguments.errors)


if __name__ == "__main__":
    main()
