"""The words of dicts/supplement.tsv, which OpenCorpora lacks, as lexemes of its paradigms."""

from collections.abc import Iterator
from dataclasses import replace

from morph.compiler.lexemes import Lexicon
from morph.errors import FileError
from morph.storage.bundled import data_rows

_FILE = "supplement.tsv"


def with_supplement(lexicon: Lexicon) -> Lexicon:
    added = sorted(set(supplement_lexemes(lexicon, data_rows(_FILE))) - set(lexicon.lexemes))
    return replace(lexicon, lexemes=lexicon.lexemes + added)


def supplement_lexemes(lexicon: Lexicon, rows: list[list[str]]) -> Iterator[tuple[str, int]]:
    """A stem and a paradigm for each word. A row has a model, the model's tag and the words."""
    paradigms: dict[tuple[str, str], set[int]] = {(model, tag): set() for model, tag, _ in rows}
    for stem, number in lexicon.lexemes:
        prefix, suffix, tag = lexicon.paradigms[number][0]
        if (model := prefix + stem + suffix, tag) in paradigms:
            paradigms[model, tag].add(number)
    for model, tag, words in rows:
        if (count := len(paradigms[model, tag])) != 1:
            raise FileError(f"{_FILE}: the model {model!r} ({tag}) names {count} lexemes, not one")
        (number,) = paradigms[model, tag]
        suffix = lexicon.paradigms[number][0].suffix
        for word in words.split():
            if word == suffix or not word.endswith(suffix):
                raise FileError(f"{_FILE}: {word!r} must end in -{suffix}, as {model!r} does")
            yield word.removesuffix(suffix), number
