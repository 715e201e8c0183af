"""Splitting lexemes into stems and shared paradigms, the way pymorphy3's data is split."""

from collections.abc import Iterable, Sequence
from os.path import commonprefix

from morph.compiler.lexemes import PREFIXES, Form, Lexicon

Column = tuple[str, ...]


def split_lexemes(
    lexemes: Iterable[tuple[Sequence[str], Column]], provenance: dict[str, str]
) -> Lexicon:
    """Make a lexicon of lexemes, each given as its words and their tags."""
    indices: dict[tuple[Column, Column, Column], int] = {}
    stems = []
    for words, tags in lexemes:
        stem, prefixes, suffixes = _split(words)
        stems.append((stem, indices.setdefault((prefixes, suffixes, tags), len(indices))))
    return Lexicon([tuple(map(Form, *columns)) for columns in indices], stems, provenance)


def _split(words: Sequence[str]) -> tuple[str, Column, Column]:
    if stem := _longest_shared_part(words):
        prefixes, _, suffixes = zip(*[word.partition(stem) for word in words], strict=True)
        if set(prefixes).issubset(PREFIXES):
            return stem, prefixes, suffixes
    return "", ("",) * len(words), tuple(words)


def _longest_shared_part(words: Sequence[str]) -> str:
    """Of equally long parts, the one that comes earliest in the first word."""
    first, best, start = words[0], commonprefix(words), 0
    while start + len(best) < len(first):
        longer = first[start : start + len(best) + 1]
        if all(longer in word for word in words):
            best = longer
        else:
            start += 1
    return best
