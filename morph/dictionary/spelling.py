"""Listing forms: all of them, those with a prefix, and those near a misspelt word."""

from __future__ import annotations

from typing import final

import cython

from morph.lexicon.readings import Readings
from morph.native.markers import cfunc, native
from morph.native.primitives import Array, Size, string_of, u32
from morph.tagger.morphology import Morphology
from morph.tagger.rarity import rarity
from morph.tagger.typos import ANY_COST, TypoSearch
from morph.tagger.word_analyzer import WordAnalyzer
from morph.text.folded import lower
from morph.text.letters import CAPITAL, VARIANT, spelt
from morph.trie.search import Cursor


@final
@native
class Forms:
    """An iterator over the distinct forms whose letters start as `prefix` does, ё aside."""

    analyzer: WordAnalyzer
    cursor: Cursor
    waiting: list[str]

    def __init__(self, morphology: Morphology, prefix: str = "") -> None:
        self.analyzer = WordAnalyzer(morphology.tables)
        self.cursor = Cursor(morphology.tables.words, prefix)
        self.waiting = []

    def __iter__(self) -> Forms:
        return self

    def __next__(self) -> str:
        with cython.critical_section(self):
            while not self.waiting:
                value = self.cursor.next_value()
                if not value:
                    raise StopIteration
                key = self.cursor.key
                self.waiting = _spellings(self.analyzer, key.data, key.size, value)
            return self.waiting.pop(0)


@cfunc
def _spellings(analyzer: WordAnalyzer, key: Array, size: Size, value: u32) -> list[str]:
    """The ways that a key of the trie is really spelt, likeliest first."""
    found: Readings = analyzer.found
    spellings: list[str] = []
    for index in range(found.load_known(value, key, 0, size)):
        variants = found.items[index].variants
        if index == 0 or variants != found.items[index - 1].variants:
            chars = analyzer.chars.resize(size)
            for place in range(size):
                is_variant = size - place <= 64 and variants >> (size - 1 - place) & 1
                chars[place] = spelt(key[place] | (VARIANT if is_variant else 0))
            spelling = string_of(chars, 0, size)
            if spelling not in spellings:
                spellings.append(spelling)
    return spellings


@cfunc
def _spellings_of(analyzer: WordAnalyzer, key: str) -> list[str]:
    value = analyzer.look_up(key)
    return _spellings(analyzer, analyzer.text.units, analyzer.text.size, value)


def frequent_words(morphology: Morphology, prefix: str = "") -> list[str]:
    """The commonest first, with ё as е."""
    frequent = morphology.frequent()
    cursor: Cursor = Cursor(frequent, prefix)
    by_frequency: dict[int, list[str]] = {}
    while cursor.next_value():
        key = string_of(cursor.key.data, 0, cursor.key.size)
        by_frequency.setdefault(frequent.value(cursor.link), []).append(key)
    return [key for rank in sorted(by_frequency, reverse=True) for key in by_frequency[rank]]


def complete(morphology: Morphology, prefix: str, limit: Size) -> list[str]:
    written = [place for place, letter in enumerate(lower(prefix)) if letter == "ё"]
    analyzer: WordAnalyzer = WordAnalyzer(morphology.tables)
    found: dict[str, bool] = {}
    for key in frequent_words(morphology, prefix):
        if len(found) < limit:
            _keep_fitting(found, _spellings_of(analyzer, key), written)
    for form in Forms(morphology, prefix):
        if len(found) >= limit:
            break
        _keep_fitting(found, [form], written)
    return list(found)[:limit]


def _keep_fitting(found: dict[str, bool], forms: list[str], written: list[int]) -> None:
    for form in forms:
        if not [place for place in written if form[place] != "ё"]:
            found[form] = True


def suggest(morphology: Morphology, word: str, distance: Size, limit: Size) -> list[str]:
    frequent = morphology.frequent()
    search: TypoSearch = TypoSearch(morphology.tables.words)
    analyzer: WordAnalyzer = morphology.analyzer()
    analyzer.text.read_word(word)
    is_capitalised: bool = analyzer.text.units[0] & CAPITAL != 0
    ranked = []
    for number in range(search.find(analyzer.text.units, analyzer.text.size, ANY_COST, distance)):
        cost = search.correction(number).cost
        size: Size = search.correction(number).size
        if cost:  # the word itself comes first
            cost += rarity(analyzer.found, frequent, search.key(number), size, is_capitalised)
        ranked.append((cost, string_of(search.key(number), 0, size)))
    ranked.sort()
    found = [form for _, key in ranked[:limit] for form in _spellings_of(analyzer, key)]
    morphology.give_back(analyzer)
    return found[:limit]
