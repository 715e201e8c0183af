"""The public face of one reading of a word."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, SupportsFloat, final

import cython

from morph.dictionary.sharing import reference_to
from morph.errors import InputError, checked_list
from morph.grammar.features import features_of
from morph.grammar.numerals import reduced
from morph.grammar.parts_of_speech import EVERY_WORD, NAMES
from morph.grammar.tag import Tag
from morph.grammar.traits import POS
from morph.lexicon.readings import FROM_USER, lemma_digest
from morph.native.markers import cfunc, public
from morph.native.primitives import Size, check_signals, u32
from morph.tagger.morphology import Morphology
from morph.tagger.plain_parts import PlainParts, plain_parts
from morph.tagger.text_analyzer import text_analyzers
from morph.tagger.token_pass import TOKENS
from morph.tagger.token_reader import part_of, restored
from morph.tagger.word_cache import reading_of, word_of
from morph.tagger.word_form import WordForm, forms_of, new_form, token_form, word_text

_SOURCES = ("dictionary", "user", "guess", "shape")


@cython.no_gc
@cython.freelist(64)
@final
@public
class Parse:
    """A word as one form of one lexeme. `Dictionary.parse` makes these.

    It behaves as a named tuple of `word`, `tag`, `normal_form` and `score`, but comparisons
    ignore the score.
    """

    _form: WordForm
    _replaced: dict[str, Any] | None  # all its fields, if `_replace` has set any
    _digest: Size
    # Once they have been asked for.
    _tag: Tag | None
    _normal_form: str | None

    _fields = ("word", "tag", "normal_form", "score")

    def __init__(self) -> None:
        raise TypeError("a Parse is made by Dictionary.parse")

    @property
    def word(self) -> str:
        """The form in lower case, with its ё."""
        return self._form.word() if self._replaced is None else self._replaced["word"]

    @property
    def tag(self) -> Tag:
        """Its OpenCorpora tag."""
        with cython.critical_section(self):  # threads share the readings of frequent words
            if self._tag is None:
                self._tag = self._form.tag() if self._replaced is None else self._replaced["tag"]
            return self._tag

    @property
    def normal_form(self) -> str:
        """The first form of the OpenCorpora lexeme, as in pymorphy3."""
        with cython.critical_section(self):
            if self._normal_form is None:
                self._normal_form = (
                    self._form.normal_form()
                    if self._replaced is None
                    else self._replaced["normal_form"]
                )
            return self._normal_form

    @property
    def score(self) -> float:
        """An estimate of the probability that this reading is the right one."""
        return self._form.score if self._replaced is None else self._replaced["score"]

    @property
    def lemma(self) -> str:
        """The headword that a person would look up."""
        return self._form.lemma()

    @property
    def upos(self) -> str:
        """Its part of speech in Universal Dependencies: as context chose it, or else the usual."""
        if self._form.part >= 0:
            return NAMES[self._form.part]
        if self._form.traits() & POS == 0 and not any(map(str.isalnum, self.word)):
            return "SYM"
        parts: PlainParts = plain_parts()
        return NAMES[parts.of(self._form.traits(), lemma_digest(self._form.lemma()))]

    @property
    def feats(self) -> str:
        """Its features in Universal Dependencies, as CoNLL-U writes them: "_" if it has none."""
        return features_of(self._form.tag(), self._form.lemma(), self.upos)

    @property
    def source(self) -> str:
        """Where the reading comes from: "dictionary", "user", "guess" or "shape"."""
        return _SOURCES[self._form.reading.source]

    @property
    def is_known(self) -> bool:
        """Whether the dictionary has the word."""
        if self._form.reading.source <= FROM_USER:
            return True
        analyzer = self._form.morphology.analyzer()
        known = analyzer.has(self.word)
        self._form.morphology.give_back(analyzer)
        return known

    @property
    def normalized(self) -> Parse:
        """The reading of `normal_form`."""
        return parse_of(self._form.first())

    @property
    def lexeme(self) -> list[Parse]:
        """Every form of the word."""
        return Lexeme([parse_of(form) for form in self._form.lexeme()])

    def inflect(self, required_grammemes: Iterable[str]) -> Parse | None:
        """The nearest form that has these grammemes, or None. A rare case falls back to its
        common one."""
        required: Any = required_grammemes
        if not isinstance(required, (set, frozenset, tuple)):
            required = checked_list(required, "grammemes")
        form = self._form.inflect(required)
        return None if form is None else parse_of(form)

    def make_agree_with_number(self, num: SupportsFloat) -> Parse | None:
        """The form that follows the number: 1 год, 2 года, 5 лет."""
        form = self._form.after_number(reduced(num))
        return None if form is None else parse_of(form)

    @cfunc
    def _key(self) -> tuple[str, Tag, str]:
        return (
            self._form.identity()
            if self._replaced is None
            else (self.word, self.tag, self.normal_form)
        )

    def _asdict(self) -> dict[str, Any]:
        """The four fields by name."""
        return dict(zip(self._fields, self, strict=True))

    def _replace(self, **fields: Any) -> Parse:
        """A copy with other values in these fields. Its forms are still those of this reading."""
        if unknown := fields.keys() - self._fields:
            raise InputError(f"a Parse has no field {min(unknown)!r}")
        copy = parse_of(self._form)
        copy._replaced = self._asdict() | fields
        return copy

    def __getitem__(self, index: Any) -> Any:
        return (*self._key(), self.score)[index]

    def __iter__(self) -> Iterator[Any]:
        return iter((*self._key(), self.score))

    def __len__(self) -> int:
        return len(self._fields)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Parse):
            return NotImplemented
        parse: Parse = other
        return self._key() == parse._key()

    def __lt__(self, other: Parse) -> bool:
        return self._key() < other._key()

    def __le__(self, other: Parse) -> bool:
        return self._key() <= other._key()

    def __hash__(self) -> int:
        if not self._digest:
            self._digest = hash(self._key())
        return self._digest

    def __repr__(self) -> str:
        word, tag, normal_form = self._key()
        return f"Parse({word=}, {tag=}, {normal_form=}, score={self.score:.3g})"

    def __reduce__(self) -> tuple[object, ...]:
        form = self._form
        source = reference_to(form.morphology)
        return _find_again, (
            source,
            str(form.text),
            form.identity(),
            _shape(form),
            form.score,
            self._replaced,
            form.part,
        )


class Lexeme(list):  # type: ignore[type-arg]  # Cython can't derive from list[Parse]
    """A list of forms that a notebook shows as a table."""

    def _repr_html_(self) -> str:
        from morph.columns.html import table

        return table([{"word": form.word, "tag": form.tag} for form in self], len(self))


@cfunc
def parse_of(form: WordForm) -> Parse:
    parse: Parse = Parse.__new__(Parse)
    parse._form = form
    parse._replaced = parse._tag = parse._normal_form = None
    parse._digest = 0
    return parse


def parse_word(morphology: Morphology, word: Any) -> list[Parse]:
    parses: list[Any] = forms_of(morphology, word, False)
    for index in range(len(parses)):  # in place: a second list would take a tenth of the time
        parses[index] = parse_of(parses[index])
    return parses


def parse_sentence(morphology: Morphology, tokens: list[Any]) -> list[Parse]:
    analyzers = text_analyzers(morphology)
    analyzer = analyzers.take(TOKENS, True, EVERY_WORD)
    analyzer.read_sentence(tokens)
    context = analyzer.context
    parses: list[Parse] = []
    read_to: Size = 0
    for token in range(len(tokens)):
        if token == read_to:
            read_to = analyzer.load_stretch(token)
            context.read(token, read_to)
            check_signals()
        index = context.choose(token)
        entry = context.entry(token)
        text = word_text(word_of(entry), entry.word_size) if entry.is_respelt else tokens[token]
        reading = reading_of(context.candidate(token, index))
        form = new_form(morphology, text, reading, context.ranked.shares[index])
        form.part = context.part
        parses.append(parse_of(form))
    analyzers.give_back(analyzer)
    return parses


def chosen_parse(morphology: Morphology, word: Any, choice: u32) -> Parse:
    """The reading that a pass over text chose. See `choice_of`."""
    analyzer = morphology.analyzer()
    reader = restored(analyzer, word, choice)
    form = token_form(morphology, word, reader, reader.chosen)
    form.part = part_of(choice) if choice else -1
    morphology.give_back(analyzer)
    return parse_of(form)


@cfunc
def _shape(form: WordForm) -> tuple[int, bool, int]:
    """What tells equal readings apart. Row numbers would not outlive an upgrade."""
    tables = form.morphology.tables
    return tables.end(form.form) - tables.first(form.form), form.second != 0, form.reading.source


def _find_again(
    morphology: Morphology,
    text: str,
    identity: tuple[str, Tag, str],
    shape: tuple[int, bool, int],
    score: float,
    replaced: dict[str, Any] | None,
    part: Size,
) -> Parse:
    word, tag, normal_form = identity
    reading: WordForm
    form: WordForm
    equal: list[WordForm] = []
    for as_name in False, True:
        for reading in forms_of(morphology, text, as_name):
            if reading.normal_form() == normal_form:
                equal += [form for form in reading.forms_tagged(tag) if form.word() == word]
        alike = [form for form in equal if _shape(form) == shape]
        if alike:
            break
    if not equal:
        raise InputError(f"the dictionary no longer reads {word!r} as {tag}")
    form = (alike or equal)[0]
    form.score = score
    form.part = part
    parse = parse_of(form)
    parse._replaced = replaced
    return parse
