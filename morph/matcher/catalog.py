"""The terms as the user wrote them, and their two sections of a matcher file."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, islice

from morph import limits
from morph.errors import FileError, InputError, LimitError, checked_iterable, damaged
from morph.grammar.tag_text import PARTS_OF_SPEECH
from morph.matcher.build.checks import check_terms
from morph.matcher.term import Term, identity_of
from morph.native.vector import Vector
from morph.storage.container import Container
from morph.text.folded import lower

Terms = Iterable[str] | Mapping[str, str | Iterable[str]]

# A term with options is stored as 0xFF, a byte for each option, its text, and perhaps 0xFF and
# its label. One with loose options starts with 0xFE, and has five more bytes; one with `root`,
# with 0xFD, and six more. UTF-8 has none of these.
_ESCAPE = b"\xff"
_OPTION_BYTES = {0xFF: 4, 0xFE: 9, 0xFD: 10}
_ALLOWED = "allowed-"  # before the names of the sections of the allow list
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
    switches = [term.person, term.any_order, term.derived, term.typos, term.root]
    options += bytes([0 if term.gap is None else term.gap + 1, *map(_CHOICES.index, switches)])
    escape = next(first for first, count in _OPTION_BYTES.items() if not any(options[count:]))
    return bytes([escape]) + options[: _OPTION_BYTES[escape]] + text + label


def _decode(data: bytes) -> Term:
    count = _OPTION_BYTES.get(data[0]) if data else None
    if count is None:
        return Term(data.decode("utf-8", "surrogatepass"))
    options = data[1 : 1 + count] + bytes(max(_OPTION_BYTES.values()) - count)
    exact, inside, capitalized, pos, gap, person, any_order, derived, typos, root = options
    parts = data[1 + count :].split(_ESCAPE)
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
        _CHOICES[root],
    )


class Catalog(dict[int, tuple[str, str]]):
    """A term's text and label by its number, from a list or, on demand, from a file."""

    def __init__(self, source: Sequence[str] | Container, allowed: Sequence[str] = ()) -> None:
        self._source = source
        self._allowed = allowed
        self._terms: tuple[Term, ...] | None = None
        self._selections: dict[frozenset[str], Vector] = {}

    def __missing__(self, number: int) -> tuple[str, str]:
        source = self._source
        term = self._read(source, number) if isinstance(source, Container) else source[number]
        label = term.label if isinstance(term, Term) else None
        text = str(term)
        return self.setdefault(number, (text, text if label is None else label))

    @staticmethod
    def _read(container: Container, number: int, kind: str = "") -> Term:
        try:
            ends = container[f"{kind}term-ends"].cast("Q")
            return _decode(bytes(container[f"{kind}terms"][ends[number] : ends[number + 1]]))
        except (IndexError, TypeError, ValueError) as error:
            if isinstance(error, FileError):
                raise
            raise damaged(container.origin, f"term {number} can't be read") from None

    def _all(self, source: Sequence[str] | Container, kind: str) -> tuple[Term, ...]:
        if isinstance(source, Container):
            count = source[f"{kind}term-ends"].nbytes // 8 - 1
            source = [self._read(source, number, kind) for number in range(count)]
        return tuple(each if isinstance(each, Term) else Term(each) for each in source)

    def terms(self) -> tuple[Term, ...]:
        if self._terms is None:
            self._terms = self._all(self._source, "")
        return self._terms

    def allowed(self) -> tuple[Term, ...]:
        source = self._source
        if not isinstance(source, Container):
            return self._all(self._allowed, _ALLOWED)
        if f"{_ALLOWED}terms" in source:
            return self._all(source, _ALLOWED)
        if source.facts().get("allowed_terms"):
            raise FileError(
                f"{source.origin}: it was saved without the text of its allow list; "
                "build it again from the lists"
            )
        return ()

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

    def sections(self) -> dict[str, bytes]:
        """Those that the container lacks."""
        if isinstance(self._source, Container):
            return {}
        return _sections(self._source, "") | (
            _sections(self._allowed, _ALLOWED) if self._allowed else {}
        )


def _sections(terms: Sequence[str], kind: str) -> dict[str, bytes]:
    from array import array

    encoded = list(map(_encode, terms))
    ends = array("Q", accumulate(map(len, encoded), initial=0))
    return {f"{kind}terms": b"".join(encoded), f"{kind}term-ends": ends.tobytes()}


def without(terms: Sequence[Term], unwanted: Sequence[str]) -> list[Term]:
    """A plain str takes away every term that is spelt so, whatever its options."""
    spellings = {spelling_of(term) for term in unwanted if not isinstance(term, Term)}
    exact = {identity_of(term) for term in unwanted if isinstance(term, Term)}
    present = {*map(spelling_of, terms), *map(identity_of, terms)} if unwanted else set()
    for term in unwanted:  # a misspelt one would silently stay in force
        if (identity_of(term) if isinstance(term, Term) else spelling_of(term)) not in present:
            raise InputError(f"can't remove {term!r}: the matcher has no such term")
    return [
        term
        for term in terms
        if not unwanted or (spelling_of(term) not in spellings and identity_of(term) not in exact)
    ]


def spelling_of(term: str) -> str:
    return " ".join(lower(term).replace("ё", "е").split())
