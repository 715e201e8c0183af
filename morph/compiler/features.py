"""The features that the two models compute, handed to the tool that trains them."""

from __future__ import annotations

from typing import Any

from morph.dictionary.dictionary import Dictionary
from morph.dictionary.parse import Parse, parse_of
from morph.lexicon.readings import Readings
from morph.native.markers import cfunc
from morph.native.primitives import Size
from morph.native.vector import Vector
from morph.tagger import context
from morph.tagger.context import FEATURES
from morph.tagger.guess_ranking import (
    GUESS_FEATURES,
    guess_features,
    rerank,
    word_clues,
)
from morph.tagger.guesser import propose
from morph.tagger.morphology import Morphology
from morph.tagger.text_analyzer import SCAN, text_analyzers
from morph.tagger.word_form import new_form


def guess_rows(dictionary: Dictionary, word: str) -> tuple[list[Parse], bytes]:
    """The guesses at a word, and for each a row of u32s: its cost, then its features."""
    morphology = dictionary._morphology
    analyzer = morphology.analyzer()
    found: Readings = analyzer.found
    rows: Vector = Vector()
    analyzer.look_up(word)
    found.count = 0
    propose(found, analyzer.text.units, analyzer.text.size)
    clues = word_clues(analyzer.text.units, analyzer.text.size)
    for index in range(found.count):
        rows.push(found.costs[index])
        guess_features(found, analyzer.text.units, index, clues, rows.grow(GUESS_FEATURES))
    rerank(found, analyzer.text.units, analyzer.text.size)  # which marks them all as guesses
    parses = _parses(morphology, word, found)
    morphology.give_back(analyzer)
    return parses, rows.tobytes()


def context_rows(dictionary: Dictionary, tokens: list[Any]) -> list[tuple[list[Parse], bytes]]:
    """As `guess_rows`, for each token of a sentence. A mark has no readings."""
    morphology = dictionary._morphology
    analyzer = text_analyzers(morphology).take(SCAN, True)
    found: Readings = analyzer.found
    rows: Vector = Vector()
    results = []
    word: Size = 0
    for token, is_word in zip(tokens, analyzer.read_tokens(tokens), strict=True):
        found.count = rows.size = 0
        if is_word:
            analyzer.context.prepare(word)
            word += 1
        for index in range(found.count):
            rows.push(found.costs[index])
            rows.extend(analyzer.context.features_of(index), FEATURES)
        results.append((_parses(morphology, token, found), rows.tobytes()))
    return results


def place_rows(dictionary: Dictionary, tokens: list[Any], rivals: list[list[Parse]]) -> list[bytes]:
    """For each token, the rows of any readings put in its place. Their costs are 0, and so are
    the features that depend on the word."""
    morphology = dictionary._morphology
    analyzer = text_analyzers(morphology).take(SCAN, True)
    rows: Vector = Vector()
    kept: Vector = Vector(context.OF_PLACE)
    results = []
    word: Size = 0
    parse: Parse
    for parses, is_word in zip(rivals, analyzer.read_tokens(tokens), strict=True):
        rows.zeros(len(parses) * (1 + FEATURES))
        if parses:
            analyzer.context.prepare(word)
        row: Size = 0
        for parse in parses:
            analyzer.found.items[0] = parse._form.reading
            features = analyzer.context.features_of(0)
            for index in range(kept.size):
                rows.data[row + 1 + kept.data[index]] = features[kept.data[index]]
            row += 1 + FEATURES
        results.append(rows.tobytes())
        word += is_word
    return results


@cfunc
def _parses(morphology: Morphology, word: Any, found: Readings) -> list[Parse]:
    return [
        parse_of(new_form(morphology, word, found.items[index], 1.0))
        for index in range(found.count)
    ]
