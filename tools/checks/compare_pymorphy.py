"""Checks that every form has exactly pymorphy3's readings and the supplement's, and that near
misses are unknown.

Usage: python -m tools.checks.compare_pymorphy
"""

import sys
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import pymorphy3

import morph
from morph.compiler.sources import read_source
from morph.compiler.supplement import supplement_lexemes
from morph.storage.bundled import data_rows


@cache
def added_readings() -> frozenset[tuple[str, str, str]]:
    """The word, tag and normal form of each reading that the supplement gives."""
    lexicon = read_source(None)
    return frozenset(
        (prefix + stem + suffix, tag, stem + lexicon.paradigms[number][0].suffix)
        for stem, number in supplement_lexemes(lexicon, data_rows("supplement.tsv"))
        for prefix, suffix, tag in lexicon.paradigms[number]
    )


def _readings(analyser: Any, word: str) -> set[tuple[str, str, str]]:
    parses = analyser.parse(word) if analyser.word_is_known(word) else []
    return {(parse.word, str(parse.tag), parse.normal_form) for parse in parses}


def differences(ru: morph.Dictionary, peer: Any, words: Iterable[str]) -> Iterator[str]:
    added = added_readings()
    for word in words:
        ours, theirs = _readings(ru, word), _readings(peer, word)
        if wrong := (theirs - ours) | (ours - theirs - added):
            yield f"{word}: {wrong}"
        for near in word[:-1], word + "ь", word.replace("е", "ё", 1):
            is_disputed = near and (near in ru) != peer.word_is_known(near)
            if is_disputed and (near not in ru or _readings(ru, near) - added):
                yield f"{near}: known to only one"


def main() -> None:
    peer = pymorphy3.MorphAnalyzer()
    forms = dict.fromkeys(peer.dictionary.words.iterkeys())
    forms |= dict.fromkeys(sorted(word for word, _, _ in added_readings()))
    ru = morph.Dictionary()
    found = [
        *differences(ru, peer, forms),
        *(f"{form}: listed by one" for form in forms.keys() ^ ru),
    ]
    print(*found, f"{len(forms):,} forms, {len(found):,} differences", sep="\n")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
