"""The terms as the user wrote them, and their two sections of a matcher file."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, islice

from morph import limits
from morph.errors import FileError, InputError, LimitError, checked_iterable, damaged
from morph.grammar.tag_text import PARTS_OF_SPEECH
from morph.matcher.build.checks import check_terms
from morph.matcher.term import Term
from morph.native.vector import Vector
from morph.storage.container import Container

Terms = Iterable[str] | Mapping[str, str | Iterable[str]]

# A term with options is stored as 0xFF, a byte for each option, its text, and perhaps 0xFF and
# its label. One with loose options starts with 0xFE, and has five more bytes. UTF-8 has neither.
_ESCAPE = b"\xff"
_LOOSE_ESCAPE = b"\xfe"
_MOST_SELECTIONS = 32
_CHOICES = (None, False, True)


def listed(terms: Terms) -> list[str]:
    """The terms in order. Those of a mapping get its keys as their labels."""
    flat = checked_iterable(terms, "terms")
    if isinstance(terms, Mapping):
        flat = (
            _labelled(term, label)
            for label, group in terms.items()
            for term in ([group] if isinstance(group, str) else checked_iterable(group, "terms"))
        )
    found = list(islice(flat, limits.TERMS + 1))
    if len(found) > limits.TERMS:
        raise LimitError(f"there are over {limits.TERMS:,} terms, which is the limit")
    check_terms(found)
    return found


def _labelled(term: str, label: str) -> Term:
    if not isinstance(term, Term):
        return Term(term, label)
    own = label if term.label is None else term.label
    return Term(term, own, *term._values()[2:])


def _encode(term: str) -> bytes:
    text = str.encode(term, "utf-8", "surrogatepass")
    if not isinstance(term, Term):
        return text
    pos = 0 if term.pos is None else PARTS_OF_SPEECH.index(term.pos) + 1
    options = bytes(
        [_CHOICES.index(term.exact), _CHOICES.index(term.inside), term.capitalized, pos]
    )
    label = b"" if term.label is None else _ESCAPE + term.label.encode("utf-8", "surrogatepass")
    switches = [term.person, term.any_order, term.derived, term.typos]
    loose = bytes([0 if term.gap is None else term.gap + 1, *map(_CHOICES.index, switches)])
    head = _LOOSE_ESCAPE + options + loose if any(loose) else _ESCAPE + options
    return head + text + label


def _decode(data: bytes) -> Term:
    if not data.startswith((_ESCAPE, _LOOSE_ESCAPE)):
        return Term(data.decode("utf-8", "surrogatepass"))
    exact, inside, capitalized, pos = data[1:5]
    is_loose = data.startswith(_LOOSE_ESCAPE)
    gap, person, any_order, derived, typos = data[5:10] if is_loose else bytes(5)
    parts = data[10 if is_loose else 5 :].split(_ESCAPE)
    text, *label = [part.decode("utf-8", "surrogatepass") for part in parts]
    return Term(
        text,
        label[0] if label else None,
        _CHOICES[exact],
        _CHOICES[inside],
        bool(capitalized),
        PARTS_OF_SPEECH[pos - 1] if pos else None,
        _CHOICES[person],
        gap - 1 if gap else None,
        _CHOICES[any_order],
        _CHOICES[derived],
        _CHOICES[typos],
    )


class Catalog(dict[int, tuple[str, str]]):
    """A term's text and label by its number, from a list or, on demand, from a file."""

    def __init__(self, source: Sequence[str] | Container) -> None:
        self._source = source
        self._terms: tuple[Term, ...] | None = None
        self._selections: dict[frozenset[str], Vector] = {}

    def __missing__(self, number: int) -> tuple[str, str]:
        source = self._source
        term = self._read(source, number) if isinstance(source, Container) else source[number]
        label = term.label if isinstance(term, Term) else None
        text = str(term)
        return self.setdefault(number, (text, text if label is None else label))

    @staticmethod
    def _read(container: Container, number: int) -> Term:
        try:
            ends = container["term-ends"].cast("Q")
            return _decode(bytes(container["terms"][ends[number] : ends[number + 1]]))
        except (IndexError, TypeError, ValueError) as error:
            if isinstance(error, FileError):
                raise
            raise damaged(container.origin, f"term {number} can't be read") from None

    def terms(self) -> tuple[Term, ...]:
        if self._terms is None:
            source = self._source
            if isinstance(source, Container):
                count = source["term-ends"].nbytes // 8 - 1
                source = [self._read(source, number) for number in range(count)]
            self._terms = tuple(each if isinstance(each, Term) else Term(each) for each in source)
        return self._terms

    def selection(self, labels: Iterable[str]) -> Vector:
        """For each term, whether it has one of these labels."""
        wanted = frozenset(checked_iterable(labels, "labels"))
        selection = self._selections.get(wanted)
        if selection is None:
            own = [term.text if term.label is None else term.label for term in self.terms()]
            for label in wanted.difference(own):  # a misspelt one would silently let all through
                raise InputError(f"no term has the label {label!r}")
            if len(self._selections) >= _MOST_SELECTIONS:
                self._selections.clear()
            selection = self._selections[wanted] = Vector(map(wanted.__contains__, own))
        return selection

    def sections(self) -> dict[str, bytes | memoryview]:
        if isinstance(self._source, Container):
            return {name: self._source[name] for name in ("terms", "term-ends")}
        encoded = list(map(_encode, self._source))
        ends = array("Q", accumulate(map(len, encoded), initial=0))
        return {"terms": b"".join(encoded), "term-ends": ends.tobytes()}
