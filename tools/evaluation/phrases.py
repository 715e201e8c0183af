"""Normal forms and inflection of real names and noun phrases, beside Natasha.

Usage: python -m tools.evaluation.phrases --names names/*.jsonl.gz --gold gold/ru_*.conllu.gz
"""

import argparse
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import morph
from tools.evaluation.names import Document, is_phrase_form, normal_form, read_documents
from tools.evaluation.tally import Tally
from tools.training.treebanks import Sentence, plain, read_sentences

CASES = {"Gen": "gent", "Dat": "datv", "Acc": "accs", "Ins": "ablt", "Loc": "loct"}
# Relations that tie a word to the sentence around its noun phrase, not to the phrase.
OUTSIDE = ("case", "cc", "punct", "mark", "advmod", "discourse", "parataxis", "cop", "nsubj")


def natasha_normaliser() -> Callable[[Document, list[tuple[int, int, str]]], list[str]]:
    """Natasha's normal form of each labelled span, with its own tagger and parser."""
    import natasha

    embedding = natasha.NewsEmbedding()
    segmenter, vocabulary = natasha.Segmenter(), natasha.MorphVocab()
    tagger, parser = natasha.NewsMorphTagger(embedding), natasha.NewsSyntaxParser(embedding)
    types = {"person": natasha.PER, "place": natasha.LOC, "organisation": natasha.ORG}

    def normalise(document: Document, spans: list[tuple[int, int, str]]) -> list[str]:
        parsed = natasha.Doc(document.text)
        parsed.segment(segmenter)
        parsed.tag_morph(tagger)
        parsed.parse_syntax(parser)
        found = []
        for start, end, kind in spans:
            tokens = [each for each in parsed.tokens if start <= each.start and each.stop <= end]
            text = document.text[start:end]
            span: Any = natasha.doc.DocSpan(start, end, types[kind], text, tokens)
            if tokens:
                span.normalize(vocabulary)
            found.append(span.normal or text)
        return found

    return normalise


def judge_names(ru: morph.Dictionary, documents: list[Document], tally: Tally, peer: bool) -> None:
    normalise = natasha_normaliser() if peer else None
    for document in documents:
        text = document.text
        wanted = {
            (start, end, entity.kind): normal
            for entity in document.entities
            for start, end in entity.mentions
            if (normal := normal_form(text[start:end], entity))
        }
        theirs = normalise(document, list(wanted)) if normalise else []
        for number, ((start, end, _), normal) in enumerate(wanted.items()):
            mention = text[start:end]
            around = f"{text[max(0, start - 25) : start]}[{mention}]{text[end : end + 15]}"
            answers = {"in context": ru.normalize(text, start, end), "alone": ru.normalize(mention)}
            answers |= {"Natasha, in context": theirs[number]} if theirs else {}
            for way, answer in answers.items():
                shown = f"{around!r} → {answer}, not {normal}" if "Natasha" not in way else ""
                tally.add(f"{document.corpus}, names {way}", plain(answer) == plain(normal), shown)


def judge_mentions(documents: list[Document], tally: Tally) -> None:
    for document in documents:
        for entity in document.entities:
            mentions = [document.text[start:end] for start, end in entity.mentions]
            oblique = [
                mention
                for mention in mentions
                if is_phrase_form(mention, entity.name) and plain(mention) != plain(entity.name)
            ]
            matcher = morph.Matcher([entity.name]) if oblique else None
            for mention in oblique:
                is_found = matcher is not None and mention in matcher.find(mention).texts
                measure = f"{document.corpus}, oblique mentions found"
                tally.add(measure, is_found, f"{entity.name} misses {mention}")


def noun_phrases(sentence: Sentence) -> Iterator[tuple[int, int, int]]:
    """The first token, the head and the end of each noun's subtree that has 2 to 7 words."""
    tokens = sentence.tokens
    children = defaultdict(list)
    for number, token in enumerate(tokens):
        children[int(token.head) - 1].append(number)

    def subtree(number: int) -> list[int]:
        return [number, *(each for child in children[number] for each in subtree(child))]

    for head, token in enumerate(tokens):
        is_oblique = token.features.get("Case") in CASES and token.pos in ("NOUN", "PROPN")
        kept = [each for each in children[head] if not tokens[each].relation.startswith(OUTSIDE)]
        span = sorted([head, *(each for child in kept for each in subtree(child))])
        is_whole = span == list(range(span[0], span[-1] + 1))
        is_plain = all(tokens[each].is_cyrillic and tokens[each].pos != "NUM" for each in span)
        is_a_part = token.relation.startswith("flat")
        if is_oblique and 2 <= len(span) <= 7 and is_whole and is_plain and not is_a_part:
            yield span[0], head, span[-1] + 1


def _usual(phrase: str) -> str:
    """With -ой for the poets' -ою, which no normal form can record."""
    return re.sub(r"(?<=\w\w[ое])ю\b", "й", plain(phrase))


def judge_phrases(ru: morph.Dictionary, sentences: list[Sentence], tally: Tally) -> None:
    for sentence in sentences:
        words = sentence.words
        for first, head, end in noun_phrases(sentence):
            token = sentence.tokens[head]
            phrase = " ".join(words[first:end])
            start = sum(len(word) + 1 for word in words[:first])
            for way, normal in (
                ("in context", ru.normalize(" ".join(words), start, start + len(phrase))),
                ("alone", ru.normalize(phrase)),
            ):
                new_head = normal.split(" ")[head - first]
                lemmas = {plain(new_head)}
                if token.features.get("Number") == "Plur":  # the number is kept
                    lemmas |= {plain(p.lemma) for p in ru.parse(new_head) if "nomn" in p.tag}
                cases = [CASES[token.features["Case"]]]
                back = []
                for case in cases + ["loc2"] * (cases == ["loct"]):
                    with suppress(morph.InflectionError):
                        back.append(ru.inflect(normal, case))
                is_right = plain(token.lemma) in lemmas and _usual(phrase) in map(_usual, back)
                error = f"{phrase} ({token.lemma}, {cases[0]}) → {normal} → {back[:1]}"
                tally.add(f"noun phrases {way}, there and back", is_right, error)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--names", nargs="*", type=Path, default=[])
    parser.add_argument("--gold", nargs="*", type=Path, default=[])
    parser.add_argument("--part", choices=["development", "test"], default="test")
    parser.add_argument("--errors", action="store_true")
    parser.add_argument("--natasha", action="store_true", help="measure it too; takes minutes")
    arguments = parser.parse_args()
    ru = morph.Dictionary()
    tally = Tally(arguments.errors)
    documents = list(read_documents(arguments.names, arguments.part))
    judge_names(ru, documents, tally, arguments.natasha)
    judge_mentions(documents, tally)
    is_test = arguments.part == "test"
    sentences = [
        each for each in read_sentences(arguments.gold) if (each.part == "test") == is_test
    ]
    judge_phrases(ru, sentences, tally)
    tally.report()


if __name__ == "__main__":
    main()
