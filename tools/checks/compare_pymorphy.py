"""Checks that every form has exactly pymorphy3's readings, and that near misses are unknown.

Usage: python -m tools.checks.compare_pymorphy
"""

import sys
from collections.abc import Iterable, Iterator
from typing import Any

import pymorphy3

import morph


def differences(ru: morph.Dictionary, peer: Any, words: Iterable[str]) -> Iterator[str]:
    for word in words:
        ours, theirs = (
            {(parse.word, str(parse.tag), parse.normal_form) for parse in analyser.parse(word)}
            for analyser in (ru, peer)
        )
        if ours != theirs:
            yield f"{word}: {ours ^ theirs}"
        for near in word[:-1], word + "ь", word.replace("е", "ё", 1):
            if near and (near in ru) != peer.word_is_known(near):
                yield f"{near}: known to only one"


def main() -> None:
    peer = pymorphy3.MorphAnalyzer()
    forms = dict.fromkeys(peer.dictionary.words.iterkeys())
    ru = morph.Dictionary()
    found = [
        *differences(ru, peer, forms),
        *(f"{form}: listed by one" for form in forms.keys() ^ ru),
    ]
    print(*found, f"{len(forms):,} forms, {len(found):,} differences", sep="\n")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
