"""Replacement templates, such as "[{label}]"."""

from collections.abc import Callable
from functools import lru_cache

from morph.errors import InputError
from morph.matcher.results import Match

_FIELDS = (*Match._fields, "how")


@lru_cache(maxsize=64)
def template(text: str) -> Callable[[Match], str]:
    if not isinstance(text, str):
        raise TypeError(f"a replacement is a str or a function, got {type(text).__name__}")

    def fill(match: Match) -> str:
        return text.format(**dict(zip(_FIELDS, (*match, match.how), strict=True)))

    try:  # so that a mistake shows on the first call, not on the first hit
        fill(Match(0, 100, "x" * 100, "x" * 100, "x" * 100))
    except (KeyError, IndexError, AttributeError, ValueError) as error:
        fields = ", ".join(_FIELDS)
        raise InputError(f"bad template {text!r} ({error}); its fields are {fields}") from None
    return fill
