"""The features that the two models compute, handed to the tool that trains them."""

from __future__ import annotations

import cython

if not cython.compiled:
    from typing import Any

    from morph.dictionary.analyzer import Analyzer
    from morph.dictionary.context import FEATURES
    from morph.dictionary.core import Core
    from morph.dictionary.guess import propose
    from morph.dictionary.parse import Parse, new_parse
    from morph.dictionary.plausibility import GUESS_FEATURES, gather_word_clues, guess_features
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


def _parses(core: Core, word: Any, found: Readings) -> list[Parse]:
    return [new_parse(core, word, found.items[index], 1.0) for index in range(found.count)]
