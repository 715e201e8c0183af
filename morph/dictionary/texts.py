"""A Dictionary's calls on one text."""

from __future__ import annotations

from morph.dictionary.results import Words, words_of
from morph.native.primitives import Size
from morph.tagger.morphology import Morphology
from morph.tagger.text_analyzer import LEMMATIZE, text_analyzers
from morph.text.folded import checked_length


def lemmatize(morphology: Morphology, text: str, context: bool) -> list[str]:
    analyzers = text_analyzers(morphology)
    analyzer = analyzers.take(LEMMATIZE, context)
    analyzer.read_all(text)
    lemmas = analyzer.lemma_list(0, analyzer.lemma_ends.size)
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
