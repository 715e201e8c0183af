"""Rows A1 to A4: readings, inflection, guesses and spelling."""

import random
from collections.abc import Iterator

import rumorph

import morph
from tools.bench.corpus import Corpus
from tools.bench.harness import Row, alone, best, check, check_mostly_equal, duration, rate


def _normal_forms(ru: morph.Dictionary, words: list[str]) -> list[str]:
    return [ru.parse(word)[0].normal_form for word in words]


def a1(corpus: Corpus) -> Iterator[Row]:
    peer, words = rumorph.Analyzer(), corpus.running
    ours, forms = best(lambda: _normal_forms(morph.Dictionary(), words))
    theirs, expected = best(lambda: [peer.analyze(word)[0].lemma for word in words])
    check_mostly_equal(forms, expected, 0.9, "normal forms")
    work = "`ru.parse(word)[0].normal_form`"
    yield Row("A1", work, ours, theirs, "rumorph", rate(len(words), "words"))


def a2(corpus: Corpus) -> Iterator[Row]:
    peer = rumorph.Analyzer()
    pairs = [(corpus.ru.parse(word)[0], peer.analyze(word)[0]) for word in corpus.running]
    pairs = [
        (own, other)
        for own, other in pairs
        if own.tag.POS == "NOUN" and other.pos == "NOUN" and own.inflect({"gent", "plur"})
        if any(
            f.feats.get("Case") == "Gen" and f.feats.get("Number") == "Plur" for f in other.forms()
        )
    ]
    parses, analyses = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    ours, forms = best(lambda: [p.inflect({"gent", "plur"}).word for p in parses])  # type: ignore[union-attr]
    theirs, expected = best(lambda: [a.inflect(Case="Gen", Number="Plur") for a in analyses])
    check_mostly_equal(forms, expected, 0.9, "genitive plurals")
    work = '`p.inflect({"gent", "plur"}).word`'
    yield Row("A2", work, ours, theirs, "rumorph", rate(len(pairs), "words"))
    ours, parts = best(lambda: [p.tag.POS for p in parses])
    theirs, expected_parts = best(lambda: [a.pos for a in analyses])
    check_mostly_equal(parts, expected_parts, 1, "parts of speech")
    yield Row("A2", "`p.tag.POS`", ours, theirs, "rumorph", rate(len(pairs), "words"))


def a3(corpus: Corpus) -> Iterator[Row]:
    ru, peer = corpus.ru, rumorph.Analyzer()
    words = [word for word in corpus.distinct if word not in ru and not peer.is_known(word)]
    ours, lemmas = best(lambda: morph.Dictionary().lemmas(words))
    theirs, expected = best(lambda: peer.lemmatize(words))
    check_mostly_equal(lemmas, expected, 0.5, "guessed lemmas")
    yield Row("A3", "`ru.lemmas`, unknown", ours, theirs, "rumorph", rate(len(words), "words"))


def a4(corpus: Corpus) -> Iterator[Row]:
    rng = random.Random(5)
    words = [word for word in corpus.distinct[:1500] if word in corpus.ru and len(word) > 4]
    places = [rng.randrange(len(word)) for word in words]
    typos = [
        w[:at] + rng.choice("аеиосн") + w[at + 1 :] for w, at in zip(words, places, strict=True)
    ]
    for distance in 1, 2:
        seconds, found = best(lambda: [corpus.ru.suggest(typo, distance) for typo in typos])  # noqa: B023
        check(all(found), "a typo has no suggestion")
        work = f"`ru.suggest(word, {distance})`"
        yield alone("A4", work, seconds / len(typos), duration)
