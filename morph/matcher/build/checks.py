"""Refusing a bad list of terms before any work is done on it."""

from __future__ import annotations

from typing import Any

from morph import limits
from morph.errors import LimitError
from morph.native.primitives import Size, length_of


def check_terms(terms: list[Any]) -> None:
    longest: Size = limits.TERM_LENGTH
    total: Size = 0
    for place in range(len(terms)):
        term = terms[place]
        if not isinstance(term, str):
            raise TypeError(f"term {place} is a {type(term).__name__}, not a str or Term")
        if length_of(term) > longest:
            raise LimitError(f"term {place} is over the limit of {longest:,} characters")
        total += length_of(term)
    if total > limits.TERMS_TOTAL_LENGTH:
        raise LimitError(f"the terms have over {limits.TERMS_TOTAL_LENGTH:,} characters in all")
