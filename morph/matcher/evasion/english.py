"""Whether a word in Latin letters is English."""

from collections.abc import Container, Iterator
from functools import cache

from morph.storage.bundled import data_rows

# A regular ending, and what the word that it was added to ends in.
_ENDINGS = (
    *(("s", ""), ("es", ""), ("ies", "y"), ("ly", ""), ("ness", "")),
    *((ending, last) for ending in ("ed", "er", "ers", "est", "ing") for last in ("", "e")),
    ("ied", "y"),
)
_SHORTEST_BASE = 3


def is_english(word: str) -> bool:
    return word in _listed() or is_regular_form(word, _listed())


def is_regular_form(word: str, listed: Container[str]) -> bool:
    return any(base in listed or is_regular_form(base, listed) for base in _bases(word))


def _bases(word: str) -> Iterator[str]:
    for ending, last in _ENDINGS:
        if word.endswith(ending) and len(base := word[: -len(ending)] + last) >= _SHORTEST_BASE:
            yield base


@cache
def _listed() -> frozenset[str]:
    """A row is the start of some words, then how each goes on."""
    rows = data_rows("english.tsv.gz")
    return frozenset(start + rest for start, rests in rows for rest in rests.split(" "))
