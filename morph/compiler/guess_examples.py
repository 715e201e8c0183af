"""The features of guesses, handed to the tool that trains their ranking."""

from __future__ import annotations

from typing import Any

from morph.dictionary.dictionary import Dictionary
from morph.dictionary.parse import Parse, parse_of
from morph.lexicon.readings import Readings
from morph.native.markers import cfunc
from morph.native.vector import Vector
from morph.tagger.guess_ranking import (
    GUESS_FEATURES,
    guess_features,
    rerank,
    word_clues,
)
from morph.tagger.guesser import propose
from morph.tagger.morphology import Morphology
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


@cfunc
def _parses(morphology: Morphology, word: Any, found: Readings) -> list[Parse]:
    return [
        parse_of(new_form(morphology, word, found.items[index], 1.0))
        for index in range(found.count)
    ]
