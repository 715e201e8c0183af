"""The forms that people use, where a lexeme offers several."""

from functools import cache
from os.path import commonprefix

from morph.storage.bundled import data_rows

_PLURAL_ENDINGS = ("ами", "ями", "ов", "ев", "ей", "ам", "ям", "ах", "ях", "а", "я", "ы", "и")


@cache
def usual_starts() -> dict[str, tuple[str, ...]]:
    """By lemma, how its usual variants start."""
    return {lemma: tuple(starts.split()) for lemma, starts in data_rows("usual-forms.tsv")}


@cache
def counted_forms() -> dict[str, list[str]]:
    """For a few lemmas, the plural forms that follow a number: пять лет, пять вольт."""
    rows = {first: rest.split() for first, rest in data_rows("counted.tsv")}
    prefixes = ["", *rows.pop("prefix")]
    units = [prefix + unit for unit in rows.pop("unit") for prefix in prefixes]
    return rows | {unit: [unit] for unit in units}


def is_usual(word: str, lemma: str) -> bool:
    return word.startswith(usual_starts().get(lemma, ()))


def choose_variant(variants: list[str], source: str, lemma: str, in_same_number: bool) -> int:
    """Which of a lexeme's `variants` of one form goes with its form `source`.

    Within a number the source's stem is kept (листья, листьев). Across numbers stems may differ
    anyway, so the usual form comes first (стул, стулья), and then the nearest (флэшка, флэшки).
    """

    def merit(place: int) -> tuple[bool, int, int]:
        word = variants[place]
        shared = len(commonprefix([word, source]))
        if in_same_number:
            return _stem(word) == _stem(source), shared, is_usual(word, lemma)
        return is_usual(word, lemma), shared, 0

    return max(range(len(variants)), key=merit)


def _stem(word: str) -> str:
    return next((word.removesuffix(end) for end in _PLURAL_ENDINGS if word.endswith(end)), word)
