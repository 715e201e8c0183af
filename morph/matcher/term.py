"""A term with options of its own."""

from __future__ import annotations

import operator
from typing import Any, NamedTuple

from morph import limits
from morph.errors import InputError, LimitError
from morph.grammar.tag_text import PARTS_OF_SPEECH

LOOSE_OPTIONS = ("person", "gap", "any_order", "derived", "typos", "root")
_FIELDS = ("text", "label", "exact", "inside", "capitalized", "pos", *LOOSE_OPTIONS)


class Term(str):
    """A word or phrase to find, with options of its own. It is a str, and equals its text.

    Its matches carry `label`. `capitalized` wants a hit to start with a capital. `pos` is an
    OpenCorpora part of speech that picks the reading. The other options are those of `Matcher`,
    and override its settings unless None. Each of these, and `text`, is also an attribute.
    """

    __slots__ = _FIELDS

    text: str
    label: str | None
    exact: bool | None
    inside: bool | None
    capitalized: bool
    pos: str | None
    person: bool | None
    gap: int | None
    any_order: bool | None
    derived: bool | None
    typos: bool | None
    root: bool | None

    def __new__(
        cls,
        text: str,
        label: str | None = None,
        exact: bool | None = None,
        inside: bool | None = None,
        capitalized: bool = False,
        pos: str | None = None,
        person: bool | None = None,
        gap: int | None = None,
        any_order: bool | None = None,
        derived: bool | None = None,
        typos: bool | None = None,
        root: bool | None = None,
    ) -> Term:
        if not isinstance(text, str):
            raise TypeError(f"a term is a str, got {type(text).__name__}")
        if not (label is None or isinstance(label, str)):
            raise TypeError(f"the label of {text!r} must be a str, got {type(label).__name__}")
        if pos is not None and str(pos) not in PARTS_OF_SPEECH:
            raise InputError(f"unknown part of speech {pos!r}; try NOUN, ADJF or INFN")
        term = super().__new__(cls, text)
        values = (
            str(text),
            None if label is None else str(label),
            _choice(exact),
            _choice(inside),
            bool(capitalized),
            None if pos is None else str(pos),
            _choice(person),
            None if gap is None else checked_gap(gap),
            _choice(any_order),
            _choice(derived),
            _choice(typos),
            _choice(root),
        )
        for name, value in zip(_FIELDS, values, strict=True):
            object.__setattr__(term, name, value)
        return term

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Term is immutable")

    def _values(self) -> tuple[Any, ...]:
        values: tuple[Any, ...] = _all_fields(self)
        return values

    def __eq__(self, other: object) -> bool:
        return self._values() == other._values() if isinstance(other, Term) else self.text == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__

    def __reduce__(self) -> tuple[object, ...]:
        return Term, self._values()

    def __repr__(self) -> str:
        options = [
            f", {name}={value!r}"
            for name, value in zip(_FIELDS[1:], self._values()[1:], strict=True)
            if value is not None and (value or name != "capitalized")
        ]
        return f"Term({self.text!r}{''.join(options)})"


def _choice(value: object) -> bool | None:
    return None if value is None else bool(value)


def checked_gap(gap: int) -> int:
    words = operator.index(gap)
    if words < 0:
        raise InputError(f"gap can't be negative, got {words}")
    if words > limits.GAP:
        raise LimitError(f"gap is {words}; the limit is {limits.GAP}")
    return words


_all_fields = operator.attrgetter(*_FIELDS)
_NO_OPTIONS = Term("")._values()[1:]


def identity_of(term: str) -> tuple[object, ...]:
    """What two terms share if one repeats the other. A Term's own hash is only that of its text."""
    return term._values() if isinstance(term, Term) else (term, *_NO_OPTIONS)


def terms_of_rows(rows: list[tuple[str, dict[str, Any]]]) -> list[str]:
    """The rows of a list file, as a Matcher takes them."""
    return [Term(text, **options) if options else text for text, options in rows]


class Options(NamedTuple):
    """How a term is sought."""

    exact: bool
    inside: bool
    capitalized: bool
    pos: int = 0  # as in a tag's traits
    person: bool = False
    gap: int = 0
    any_order: bool = False
    derived: bool = False
    typos: bool = False
    root: bool = False


def options_of(term: Term, defaults: Options) -> Options:
    """A term's own options override its matcher's. An exact term stays a whole word."""
    # A finite verb and its infinitive are one word, whose headword is the infinitive.
    pos = "INFN" if term.pos == "VERB" else term.pos
    return Options(
        defaults.exact if term.exact is None else term.exact,
        defaults.inside and not term.exact if term.inside is None else term.inside,
        defaults.capitalized or term.capitalized,
        0 if pos is None else PARTS_OF_SPEECH.index(pos),
        defaults.person if term.person is None else term.person,
        defaults.gap if term.gap is None else term.gap,
        defaults.any_order if term.any_order is None else term.any_order,
        defaults.derived if term.derived is None else term.derived,
        defaults.typos if term.typos is None else term.typos,
        defaults.root and not term.exact if term.root is None else term.root,
    )
