"""The features that the two models compute, handed to the tool that trains them."""

from __future__ import annotations

import cython

from morph.dictionary import context

if not cython.compiled:
    from typing import Any

    from morph.dictionary.analyzer import Analyzer
    from morph.dictionary.context import FEATURES
    from morph.dictionary.core import Core
    from morph.dictionary.guess import propose
    from morph.dictionary.parse import Parse, new_parse
    from morph.dictionary.plausibility import (
        GUESS_FEATURES,
        gather_word_clues,
        guess_features,
        rerank,
    )
    from morph.dictionary.readings import *
    from morph.machine import *
    from morph.vector import Vector


def guess_rows(core: Core, word: str) -> tuple[list[Parse], bytes]:
    """The guesses at a word, and for each a row of 32-bit words: its cost, then its features."""
    analyzer: Analyzer = core.analyzer()
    found: Readings = analyzer.found
    rows: Vector = Vector()
    analyzer.look_up(word)
    found.count = 0
    propose(found, analyzer.text.units, analyzer.text.size)
    gather_word_clues(found, analyzer.text.units, analyzer.text.size)
    for index in range(found.count):
        rows.push(found.costs[index])
        rows.extend(guess_features(found, analyzer.text.units, index), GUESS_FEATURES)
    rerank(found, analyzer.text.units, analyzer.text.size)  # which marks them all as guesses
    parses = _parses(core, word, found)
    core.give_back(analyzer)
    return parses, rows.tobytes()


def context_rows(core: Core, tokens: list[Any]) -> list[tuple[list[Parse], bytes]]:
    """As `guess_rows`, for each token of a sentence. A mark has no readings."""
    analyzer: Analyzer = core.analyzer()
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
        results.append((_parses(core, token, found), rows.tobytes()))
    core.give_back(analyzer)
    return results


def place_rows(core: Core, tokens: list[Any], rivals: list[list[Parse]]) -> list[bytes]:
    """For each token, the rows of any readings put in its place. Their costs are 0, and so are
    the features that depend on the word."""
    analyzer: Analyzer = core.analyzer()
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
            analyzer.found.items[0] = parse.reading
            features = analyzer.context.features_of(0)
            for index in range(kept.size):
                rows.data[row + 1 + kept.data[index]] = features[kept.data[index]]
            row += 1 + FEATURES
        results.append(rows.tobytes())
        word += is_word
    core.give_back(analyzer)
    return results


def _parses(core: Core, word: Any, found: Readings) -> list[Parse]:
    return [new_parse(core, word, found.items[index], 1.0) for index in range(found.count)]
