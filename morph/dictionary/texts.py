"""A Dictionary's calls on one text."""

from __future__ import annotations

from collections.abc import Iterable

from morph.dictionary.results import Words, words_of
from morph.grammar.parts_of_speech import parts_named
from morph.native.primitives import Size
from morph.tagger.morphology import Morphology
from morph.tagger.text_analyzer import text_analyzers
from morph.tagger.token_pass import LEMMATIZE
from morph.text.folded import checked_length


def lemmatize(
    morphology: Morphology, text: str, context: bool, upos: Iterable[str] | None
) -> list[str]:
    analyzers = text_analyzers(morphology)
    analyzer = analyzers.take(LEMMATIZE, context, parts_named(upos))
    analyzer.read_all(text)
    lemmas = analyzer.lemmas.between(0, analyzer.lemmas.ends.size)
    analyzers.give_back(analyzer)
    return lemmas


def scan(morphology: Morphology, text: str, inside: bool, min_length: Size, context: bool) -> Words:
    checked_length(text)
    analyzers = text_analyzers(morphology)
    analyzer = analyzers.scanner(inside, min_length, context)
    analyzer.read_all(text)
    words = words_of(morphology, text, analyzer)
    analyzers.give_back(analyzer)
    return words
