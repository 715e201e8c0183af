"""Putting a word, a phrase or a full name into another form."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, final

from morph import limits
from morph.errors import InflectionError, LimitError
from morph.grammar.numerals import reduced
from morph.grammar.tag import Tag
from morph.grammar.traits import (
    ABBREVIATION,
    ANIMATE,
    CASE,
    GENDER,
    GENITIVE,
    GENITIVE_CELLS,
    NOMINATIVE_CELLS,
    NOUN,
    NUMR,
    PLACE,
    PLURAL_CELLS,
    PLURAL_ONLY,
    POS,
    PROPER,
    is_modifier,
)
from morph.lexicon.readings import Readings
from morph.native.markers import cfunc, native
from morph.native.primitives import Size, substring
from morph.phrases.members import (
    FREE,
    FROZEN,
    HEAD,
    LOOSE,
    MODIFIER,
    NAME,
    NEW_GROUP,
    PREDICATE,
    ROLE,
    Member,
)
from morph.phrases.structure import Phrase
from morph.tagger.morphology import Morphology
from morph.tagger.word_analyzer import WordAnalyzer
from morph.tagger.word_form import WordForm, new_form
from morph.text.folded import Folded, checked_length, lower
from morph.text.letters import CAPITAL, SPACE, VARIANT
from morph.text.words import token_spans

_NOMINAL = Tag.CASES | Tag.NUMBERS
_COUNTED_CELLS = GENITIVE_CELLS | NOMINATIVE_CELLS & PLURAL_CELLS
_DIRECT = frozenset({"nomn", "accs"})


def inflect(morphology: Morphology, text: str, grammemes: tuple[str, ...]) -> str:
    only = _plain_headword(morphology, text)
    changed = only.inflect(grammemes) if only is not None else None
    if changed is not None and only is not None:
        return _like(changed, only, text)
    morphology.tagset().tag_class.check(grammemes)
    required = frozenset(map(str, grammemes))
    draft: _Draft = _Draft(morphology, text)
    asked = " ".join(grammemes)
    if draft.skip_numerals() and required <= _NOMINAL:
        if required & Tag.CASES <= _DIRECT:
            return draft.result()
        for index in range(draft.skipped):
            draft.change([index], partial(_inflected, required & Tag.CASES), None, asked)
        if draft.skipped == len(draft.tokens):
            return draft.result()
        required |= {"plur"}
    groups = draft.groups()
    if not groups and not (required <= _NOMINAL and draft.is_indeclinable()):
        raise draft.no_form(asked)
    for place, group in enumerate(groups):
        wanted = required & _NOMINAL if place else required
        draft.change(group, partial(_inflected, wanted), _agreeing, asked)
    return draft.result()


def agree(morphology: Morphology, text: str, number: Any) -> str:
    number = reduced(number)
    only = _plain_headword(morphology, text)
    changed = only.after_number(number, None) if only is not None and only.traits() & CASE else None
    if changed is not None and only is not None:
        return _like(changed, only, text)
    draft: _Draft = _Draft(morphology, text)
    groups = draft.groups()
    if not groups and not draft.is_indeclinable():
        raise draft.no_form("after this number")

    def head_after(head: WordForm) -> WordForm | None:
        return head.after_number(number, None) if head.traits() & CASE else None

    def modifier_after(modifier: WordForm, old_head: WordForm, head: WordForm) -> WordForm | None:
        counted = modifier.after_number(number, old_head)
        return (
            _agreeing(modifier, old_head, head)
            if "sing" in head.tag() and (counted is None or "sing" in counted.tag())
            else counted
        )

    if groups:
        draft.change(groups[0], head_after, modifier_after, "after this number")
    return draft.result()


@cfunc
def _plain_headword(morphology: Morphology, text: str) -> WordForm | None:
    """The usual case, which needs no phrase: one word that is most likely a headword."""
    analyzer: WordAnalyzer = morphology.analyzer()
    value = analyzer.look_up(text)
    candidate: WordForm | None = None
    if value and not analyzer.text.seen & (CAPITAL | VARIANT | SPACE):
        found: Readings = analyzer.found
        for index in range(found.load_known(value, analyzer.text.units, 0, analyzer.text.size)):
            reading = found.items[index]
            if morphology.tables.headword(reading.form) == reading.form:
                if not reading.variants and not found.traits(index) & (
                    PROPER | ABBREVIATION | PLURAL_ONLY
                ):
                    candidate = new_form(morphology, text, reading, 1.0)
                break
    morphology.give_back(analyzer)
    return candidate


@cfunc
def _like(new: WordForm, old: WordForm, written: str) -> str:
    """A new form with the capitals of the old one, or the old one as written if it is the same."""
    word = new.word()
    if not str.islower(written):
        word = with_capitals(word, written, old.traits() & ABBREVIATION != 0)
    return substring(written, 0, len(written)) if new.spelt_alike(old) else word


def _inflected(grammemes: frozenset[str], form: WordForm) -> WordForm | None:
    return form.inflect(grammemes)


def _agreeing(word: WordForm, old_head: WordForm, head: WordForm) -> WordForm | None:
    """The form of an adjective or a name that goes with the head's new form."""
    grammemes = Tag.fix_rare_cases(head.tag().grammemes)
    required = grammemes & _NOMINAL
    if not is_modifier(word.traits()):
        return word.inflect(required)
    if "sing" in required:
        # The gender as written, since врач or сирота may take either.
        required |= word.tag().grammemes & Tag.GENDERS or grammemes & Tag.GENDERS
        if head.traits() & POS != NOUN:
            required = required - Tag.GENDERS | grammemes & Tag.GENDERS
    if "accs" in required:
        animate = word.inflect(required | {"anim" if "anim" in grammemes else "inan"})
        if animate is not None:
            return animate
    return word.inflect(required)


@final
@native
class _Draft:
    """A phrase whose words are being replaced."""

    text: str
    spans: list[Any]
    tokens: list[Any]
    words: list[Any]
    phrase: Phrase
    skipped: Size

    def __init__(self, morphology: Morphology, text: str) -> None:
        if checked_length(text) > limits.TERM_LENGTH:
            raise LimitError(f"a phrase may have {limits.TERM_LENGTH:,} characters")
        self.text = substring(text, 0, len(text))
        self.spans = token_spans(text)
        folded: Folded = Folded()
        self.words = [self.text[start:end] for start, end in self.spans]
        self.tokens = [Member(morphology, word, folded) for word in self.words]
        self.skipped = 0
        self.phrase = Phrase()
        self.phrase.read(self.tokens, 0)

    def skip_numerals(self) -> bool:
        """Read пять рублей or 2 новых дома from after the numerals. Returns whether it is so."""
        token: Member
        count: Size = 0
        for token in self.tokens:
            is_one: bool = count > 0 and token.text.lower() in ("один", "одна", "одно")
            if not (token.top & POS == NUMR or token.text.isdecimal() or is_one):
                break
            count += 1
        if count == 0 or len(self.tokens) == 1:
            return False
        if count < len(self.tokens):
            token = self.tokens[count]
            counted = token.noun_cells & GENITIVE_CELLS or token.modifier_cells & _COUNTED_CELLS
            if not counted or self.words[count - 1].lower().startswith("од"):
                return False
        self.skipped = count
        for index in range(self.phrase.count):
            self.phrase.roles[index] = FREE if index < count else FROZEN
        for index in range(count, self.phrase.count):
            token = self.tokens[index]
            is_head: bool = not token.modifier_cells or (
                token.noun_cells != 0 and index == self.phrase.count - 1
            )
            self.phrase.roles[index] = HEAD if is_head else MODIFIER
            self.phrase.cells[index] = _COUNTED_CELLS
            if is_head:
                break
        self.phrase.understood = True
        return True

    def is_indeclinable(self) -> bool:
        token: Member
        return bool(self.tokens) and not [token for token in self.tokens if token.is_russian]

    @cfunc
    def groups(self) -> list[list[int]]:
        """The words that change, group by group, each with its head first."""
        groups: list[list[int]] = []
        for index in range(self.skipped, self.phrase.count if self.phrase.understood else 0):
            role = self.phrase.roles[index]
            if not groups or role & NEW_GROUP:
                groups.append([])
            if role & ROLE == FROZEN or (role & LOOSE and not self._goes_with(index, groups)):
                continue
            groups[-1].insert(0 if role & ROLE == HEAD else len(groups[-1]), index)
        return [group for group in groups if group]

    def _goes_with(self, index: Size, groups: list[list[int]]) -> bool:
        """Whether a word that may stay as written is better inflected with the first head:
        президенту Ельцину and городе Москве, but улице Ленина and Республике Татарстан."""
        token: Member = self.tokens[index]
        role = self.phrase.roles[index] & ROLE
        if role == MODIFIER or (role == NAME and groups[-1]):
            return True
        if role == PREDICATE or not groups[0]:
            return False
        head: Member = self.tokens[groups[0][0]]
        if role == NAME:
            return head.top & ANIMATE != 0 and token.top & CASE != GENITIVE
        same_gender: bool = not (token.top ^ head.top) & GENDER
        return token.top & PLACE != 0 and (same_gender or head.text.lower().startswith("город"))

    @cfunc
    def readings(self, index: Size) -> list[WordForm]:
        token: Member = self.tokens[index]
        role = self.phrase.roles[index] & ROLE
        chosen = token.select(role, self.phrase.cells[index], 0)
        candidate: WordForm
        tables = token.morphology.tables
        # Both halves of инженер-программист name one person, so both inflect.
        chosen = [
            candidate
            for candidate in chosen
            if candidate.second and candidate.traits() & tables.traits(candidate.second) & ANIMATE
        ] + chosen
        # A word alone may be any word at all, if the likelier ones lack the form.
        return chosen + [
            candidate for candidate in token.readings if role == FREE and candidate.score > 0.02
        ]

    def change(
        self,
        group: list[int],
        change_head: Callable[[WordForm], WordForm | None],
        change_other: Callable[[WordForm, WordForm, WordForm], WordForm | None] | None,
        asked: str,
    ) -> None:
        old_head: WordForm
        old: WordForm
        readings = self.readings(group[0])
        if not readings and not self.words[group[0]].isalpha():
            return
        for old_head in readings:
            head = change_head(old_head)
            if head is not None:
                self.put(group[0], old_head, head)
                break
        else:
            raise self.no_form(asked)
        for index in group[1:]:
            assert change_other is not None
            for old in self.readings(index):
                new = change_other(old, old_head, head)
                if new is not None:
                    self.put(index, old, new)
                    break
            else:
                raise self.no_form(asked)

    @cfunc
    def put(self, index: Size, old: WordForm, new: WordForm) -> None:
        self.words[index] = _like(new, old, self.words[index])

    def no_form(self, asked: str) -> InflectionError:
        cause = "" if self.phrase.understood else ": its structure can't be read"
        return InflectionError(f"{self.text!r} has no form {asked}{cause}")

    def result(self) -> str:
        pieces = []
        done = 0
        for (start, end), word in zip(self.spans, self.words, strict=True):
            pieces += [self.text[done:start], word]
            done = end
        return "".join(pieces) + self.text[done:]


def with_capitals(word: str, model: str, abbreviation: bool) -> str:
    """A lower-case word with the capitals of another form of it. МИД gives МИДа."""
    model = "".join([char for char in model if lower(char)])
    models = model.replace("\u2010", "-").replace("\u2011", "-").split("-")
    parts = word.split("-")
    if len(parts) != len(models):
        parts, models = [word], [model]
    for place, part in enumerate(parts):
        old = models[place]
        if old.isupper() and len(old) > 1 and not abbreviation:
            parts[place] = part.upper()
        else:
            parts[place] = "".join(
                [
                    char.upper() if old[at : at + 1].isupper() else char
                    for at, char in enumerate(part)
                ]
            )
    return "-".join(parts)
