"""How likely lexemes, forms and readings are, from the tables of counts in dicts/."""

import math
from functools import cache
from typing import NamedTuple

from morph.compiler.paradigms import ParadigmTable
from morph.grammar.tag_text import grammemes_of
from morph.storage.bundled import data_bytes, data_rows

UNSEEN_LEXEME = 0.25  # the count of one that the corpus lacks
UNSEEN_KIND = 1e-4
CHOICE_SMOOTHING = 0.5  # in occurrences
# What tells lexemes apart without bearing on how often each of their forms is used.
_IRRELEVANT = {"Qual", "Subx", "Anph", "Poss", "Sgtm", "Pltm", "Orgn", "Trad", "Ms-f", "Inmx"}


class Statistics(NamedTuple):
    """All that the compiler takes from corpora."""

    rates: dict[str, float]  # by kind of form
    lexemes: dict[tuple[str, str], float]  # by normal form and its tag
    readings: dict[tuple[str, str, str], float]  # by word, normal form and tag
    weights: bytes
    # By lexeme: how often the treebanks choose it for a homograph, and how often `lexemes` would.
    choices: dict[tuple[str, str], tuple[float, float]]


def bundled_statistics() -> Statistics:
    return Statistics(
        {kind: float(rate) for kind, rate in data_rows("form-rates.tsv.gz")},
        {(word, tag): float(count) for word, tag, count in data_rows("lexeme-counts.tsv.gz")},
        {(row[0], row[1], row[2]): float(row[3]) for row in data_rows("reading-counts.tsv.gz")},
        data_bytes("guesser.bin"),
        {
            (row[0], row[1]): (float(row[2]), float(row[3]))
            for row in data_rows("choice-counts.tsv.gz")
        },
    )


@cache
def kind_of(tag: str) -> str:
    """A tag, reduced to what bears on the share of its form within a lexeme."""
    grammemes = [name for name in grammemes_of(tag) if name not in _IRRELEVANT]
    if grammemes[0] == "NOUN" and not {"Surn", "Patr"} & set(grammemes):
        grammemes = [name for name in grammemes if name not in ("masc", "femn", "neut", "ms-f")]
    return ",".join(grammemes[:1] + sorted(grammemes[1:]))


def form_shares(table: ParadigmTable, statistics: Statistics) -> list[float]:
    """For each row, the share of its form among the uses of a lexeme."""
    shares = []
    for paradigm in table.paradigms.values():
        weights = [statistics.rates.get(kind_of(form.tag), UNSEEN_KIND) for form in paradigm]
        total = math.fsum(weights)
        shares += [weight / total for weight in weights]
    return shares


def lexeme_counts(table: ParadigmTable, statistics: Statistics) -> list[float]:
    """Plain text can't tell homographs apart, so the treebanks' choices correct its counts. What
    they say of one form (закрытой) thus holds for the others too."""
    counts = []
    for lexeme in table.lexemes:
        count = UNSEEN_LEXEME + statistics.lexemes.get(lexeme[2:], 0.0)
        chosen, expected = statistics.choices.get(lexeme[2:], (0.0, 0.0))
        counts.append(_rounded(count * (chosen + CHOICE_SMOOTHING) / (expected + CHOICE_SMOOTHING)))
    return counts


def _rounded(count: float) -> float:
    """A small count, as the nearest power of two: its digits would only split sets of readings."""
    return math.ldexp(1.0, math.frexp(count * 0.707)[1]) if count < 8 else count


def reading_counts(
    table: ParadigmTable, statistics: Statistics
) -> dict[str, dict[tuple[str, int], float]]:
    """For each ambiguous word of the labelled corpora: its counts by normal form and tag."""
    counts: dict[str, dict[tuple[str, int], float]] = {}
    for (word, normal_form, tag), count in statistics.readings.items():
        if tag in table.tags:
            counts.setdefault(word, {})[normal_form, table.tags[tag]] = count
    return counts


def frequency_ranks() -> dict[str, int]:
    """For each common word, a number that grows by two as its count doubles."""
    return {word: (int(count) ** 2).bit_length() for word, count in data_rows("word-counts.tsv.gz")}
