"""Replacement templates, such as "[{label}]"."""

from collections.abc import Callable
from functools import lru_cache

from morph.errors import InputError
from morph.matcher.results import Match


@lru_cache(maxsize=64)
def template(text: str) -> Callable[[Match], str]:
    if not isinstance(text, str):
        raise TypeError(f"a replacement is a str or a function, got {type(text).__name__}")

    def fill(match: Match) -> str:
        return text.format(
            start=match.start, end=match.end, text=match.text, term=match.term, label=match.label
        )

    try:  # so that a mistake shows on the first call, not on the first hit
        fill(Match(0, 100, "x" * 100, "x" * 100, "x" * 100))
    except (KeyError, IndexError, AttributeError, ValueError) as error:
        fields = ", ".join(Match._fields)
        raise InputError(f"bad template {text!r} ({error}); its fields are {fields}") from None
    return fill
