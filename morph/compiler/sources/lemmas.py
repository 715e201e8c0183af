"""OpenCorpora's lemmas, and how links join them into lexemes.

A lemma is narrower than a lexeme: an infinitive, its finite forms and each participle are apart.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from morph import limits
from morph.compiler.lexemes import Lexicon
from morph.compiler.sources.stems import Column, split_lexemes

_GRAMMEME = re.compile(r"[A-Za-z0-9_-]{1,32}")
_PLAIN_CASES = {"gen1": "gent", "acc1": "accs", "loc1": "loct"}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class MalformedLine(Exception):
    """A fault in a source. `read_source` adds the file's name."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(line, cause)
        self.line = line
        self.cause = cause


class Lemma(NamedTuple):
    """The words share one string, since five million strings would take half a gigabyte."""

    packed_words: str
    tags: Column
    line: int

    @property
    def words(self) -> list[str]:
        return self.packed_words.split("\n") if self.tags else []


class Link(NamedTuple):
    base: int
    derived: int


def normal_word(text: str, line: int) -> str:
    """A form as dictionaries hold it: lower case and composed."""
    if _CONTROL.search(text):
        raise MalformedLine(line, f"the form {text[:80]!r} holds a control character")
    # Normalising is quadratic in a run of marks, and no letter is composed of over four.
    word = unicodedata.normalize("NFC", text.strip()[: 4 * limits.FORM_LENGTH + 1].lower())
    if not word:
        raise MalformedLine(line, "a form is empty")
    if len(word) > limits.FORM_LENGTH:
        raise MalformedLine(
            line, f"the form {word[:20]!r}... is longer than {limits.FORM_LENGTH} characters"
        )
    return word


def lemma_id(text: str, line: int) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 19):
        raise MalformedLine(line, f"expected the number of a lemma, found {text[:80]!r}")
    return int(text)


def grammemes(tag: str) -> list[str]:
    return tag.replace(" ", ",").split(",")


def _check_form_count(count: int, line: int) -> None:
    if count > limits.LEXEME_FORMS:
        raise MalformedLine(line, f"a lexeme has more than {limits.LEXEME_FORMS} forms")


class LemmaTable:
    """Collects lemmas: `begin`, `add_form` for each form, `end`."""

    def __init__(self) -> None:
        self.lemmas: dict[int, Lemma] = {}
        self._checked_tags: dict[str, str] = {"": ""}
        self._shared_columns: dict[Column, Column] = {}
        self._readings = 0
        self._id = self._line = 0
        self._words: list[str] = []
        self._tags: list[str] = []

    def begin(self, number: str, line: int) -> None:
        self._id, self._line = lemma_id(number, line), line
        self._words, self._tags = [], []
        if self._id in self.lemmas:
            raise MalformedLine(line, f"lemma {self._id} is given twice")

    def add_form(self, text: str, tag: str, line: int) -> None:
        """`tag` is the lemma's grammemes, a space, and the form's grammemes."""
        checked = self._checked_tags.get(tag)
        if checked is None:
            checked = self._checked_tags[tag] = _normal_tag(tag, line)
        self._words.append(normal_word(text, line))
        self._tags.append(checked)
        _check_form_count(len(self._tags), line)

    def end(self) -> None:
        # As in pymorphy3, one untagged form discards its lemma. Links to it still count.
        tags = () if "" in self._tags else tuple(self._tags)
        tags = self._shared_columns.setdefault(tags, tags)
        self.lemmas[self._id] = Lemma("\n".join(self._words), tags, self._line)
        self._readings += len(tags) or 1
        if self._readings > limits.READINGS:
            raise MalformedLine(self._line, f"more than {limits.READINGS:,} readings")

    def lexicon(self, links: Iterable[Link], provenance: dict[str, str]) -> Lexicon:
        return split_lexemes(self._lexemes(links), provenance)

    def _lexemes(self, links: Iterable[Link]) -> Iterable[tuple[list[str], Column]]:
        spellings = _usual_spellings(self.lemmas.values())
        # Initials are recognised by their shape, not looked up.
        kept = {tag: usual for tag, usual in spellings.items() if "Init" not in grammemes(tag)}
        for _, members in sorted(_join(self.lemmas, links).items()):
            forms = [
                (word, kept[tag])
                for lemma in members
                for word, tag in zip(lemma.words, lemma.tags, strict=True)
                if tag in kept
            ]
            if forms:
                _check_form_count(len(forms), members[0].line)
                yield [word for word, _ in forms], tuple([tag for _, tag in forms])


def _normal_tag(tag: str, line: int) -> str:
    parts = [part.split(",") for part in tag.split()]
    if len(parts) > 2 or not all(_GRAMMEME.fullmatch(name) for part in parts for name in part):
        raise MalformedLine(line, f"{tag[:80]!r} is not a list of grammemes")
    return " ".join(",".join(_PLAIN_CASES.get(name, name) for name in part) for part in parts)


def _usual_spellings(lemmas: Iterable[Lemma]) -> dict[str, str]:
    """Map each tag to the commonest order of the same grammemes."""
    counts: Counter[str] = Counter()
    for lemma in lemmas:
        counts.update(lemma.tags)
    rivals = defaultdict(list)
    for tag, _ in counts.most_common():
        rivals[frozenset(grammemes(tag))].append(tag)
    usual = {}
    for tags in rivals.values():
        # Tags that divide differently between lemma and form are not misspellings of each other.
        distinct = len({tag.find(" ") for tag in tags}) == len(tags)
        usual.update({tag: tag if distinct else tags[0] for tag in tags})
    return usual


def _join(lemmas: dict[int, Lemma], links: Iterable[Link]) -> dict[int, list[Lemma]]:
    """A lemma goes to its first link's base; what is linked to it later follows its last link."""
    members = {number: [lemma] for number, lemma in lemmas.items()}
    moved_to: dict[int, int] = {}
    for base, derived in links:
        if base not in lemmas or derived not in lemmas:
            continue
        steps = 0
        while base in moved_to:
            base, steps = moved_to[base], steps + 1
        if base != derived:
            members[base] += members.pop(derived, [])
            moved_to[derived] = base
        if max(steps, len(members[base])) > limits.LEXEME_FORMS:
            raise MalformedLine(
                lemmas[base].line, f"links join more than {limits.LEXEME_FORMS} lemmas"
            )
    return members
