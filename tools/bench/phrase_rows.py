"""Rows P1 to P3: inflecting names, normalising phrases and spelling numbers."""

import random
import re
from collections.abc import Iterator
from typing import Any

import morph
from tools.bench.corpus import Corpus
from tools.bench.harness import Row, best, check_mostly_equal, rate


def full_names(corpus: Corpus, count: int) -> list[tuple[str, str, str]]:
    """Men's names of the dictionary: no surname twice, as in a list of staff."""
    parts: dict[str, list[str]] = {"Surn": [], "Name": [], "Patr": []}
    for form in corpus.forms:
        if form.endswith(("ов", "ин", "ий", "ук", "ич", "ей", "ан")):
            best_reading = corpus.ru.parse(form.capitalize())[0]
            for kind, found in parts.items():
                if {kind, "masc", "nomn"} in best_reading.tag:
                    found.append(form.capitalize())
    chance = random.Random(5)
    surnames, names, patronymics = (chance.sample(each, len(each)) for each in parts.values())
    return [
        (surname, chance.choice(names[:200]), chance.choice(patronymics[:200]))
        for surname in surnames[:count]
    ]


def p1(corpus: Corpus) -> Iterator[Row]:
    from petrovich.enums import Case, Gender
    from petrovich.main import Petrovich

    names = full_names(corpus, 5000)
    phrases = list(map(" ".join, names))
    peer = Petrovich()

    def by_petrovich() -> list[str]:
        return [
            f"{peer.lastname(surname, Case.DATIVE, Gender.MALE)} "
            f"{peer.firstname(name, Case.DATIVE, Gender.MALE)} "
            f"{peer.middlename(patronymic, Case.DATIVE, Gender.MALE)}"
            for surname, name, patronymic in names
        ]

    def by_morph() -> list[str]:
        ru = morph.Dictionary()  # a new one remembers no word
        return [ru.inflect(phrase, "datv") for phrase in phrases]

    ours, found = best(by_morph)
    theirs, expected = best(by_petrovich)
    check_mostly_equal(found, expected, 0.9, "the inflected names")
    yield Row(
        "P1", "`ru.inflect` of a full name", ours, theirs, "Petrovich", rate(len(names), "names")
    )


def p2(corpus: Corpus) -> Iterator[Row]:
    import natasha

    triples = re.compile(r"\b[а-я]{3,}(?:ого|ому|ыми|ых) [а-я]{4,} [а-я]{4,}(?:ов|ия|ии)\b")
    phrases = sorted({phrase for text in corpus.texts for phrase in triples.findall(text)})[:1000]
    embedding = natasha.NewsEmbedding()
    segmenter, vocabulary = natasha.Segmenter(), natasha.MorphVocab()
    tagger, parser = natasha.NewsMorphTagger(embedding), natasha.NewsSyntaxParser(embedding)

    def by_natasha() -> list[Any]:
        found = []
        for phrase in phrases:
            parsed = natasha.Doc(phrase)
            parsed.segment(segmenter)
            parsed.tag_morph(tagger)
            parsed.parse_syntax(parser)
            span = natasha.doc.DocSpan(0, len(phrase), natasha.ORG, phrase, parsed.tokens)
            span.normalize(vocabulary)
            found.append(span.normal)
        return found

    def by_morph() -> list[str]:
        ru = morph.Dictionary()
        return [ru.normalize(phrase) for phrase in phrases]

    ours, found = best(by_morph)
    theirs, expected = best(by_natasha, 1)
    check_mostly_equal(found, expected, 0.3, "the normal forms")
    work = "`ru.normalize` of three words"
    yield Row("P2", work, ours, theirs, "Natasha", rate(len(phrases), "phrases"))


def p3(corpus: Corpus) -> Iterator[Row]:
    from num2words import num2words

    chance = random.Random(6)
    for digits in 2, 9:
        numbers = [chance.randrange(1, 10**digits) for _ in range(5000)]
        ours, found = best(lambda: [corpus.ru.spell(each, None, "gent") for each in numbers])  # noqa: B023
        theirs, expected = best(lambda: [num2words(each, lang="ru", case="g") for each in numbers])  # noqa: B023
        check_mostly_equal(found, expected, 0.99, "the spelt numbers")
        work = f"`ru.spell`, {digits} digits"
        yield Row("P3", work, ours, theirs, "num2words", rate(len(numbers), "numbers"))
