# cython: nonecheck=True
"""The public face of a dictionary file.

What a lemma doesn't need is imported on first use, to keep start-up short.
"""

from __future__ import annotations

import os

import cython

from morph.errors import FileError, InputError, LimitError
from morph.storage.bundled import BUNDLED
from morph.storage.container import DICTIONARY, Container
from morph.text.folded import checked_list, lower

if not cython.compiled:
    from collections.abc import Iterable, Iterator, Mapping
    from typing import TYPE_CHECKING, Any, SupportsIndex

    from morph.dictionary.analyzer import *
    from morph.dictionary.core import Core
    from morph.dictionary.memo import *
    from morph.dictionary.tables import Tables
    from morph.machine import *
    from morph.text.folded import checked_length
    from morph.trie.automaton import Automaton
    from morph.trie.nodes import Trie

    if TYPE_CHECKING:
        from morph.dictionary.parse import Parse
        from morph.dictionary.results import Words
        from morph.dictionary.tag import Tag

DENSE_STATES = 1 << 13
_loaded = {}  # type: dict[str, Any]


class Dictionary(Core):
    """Russian words: their readings, lemmas and forms.

    `path` is a compiled dictionary, by default the bundled one. `words` maps each word of your
    own to a known word that inflects the same way, or to None if it never inflects. `lang` is there
    for scripts written for pymorphy3.
    """

    def __init__(
        self,
        path: str | os.PathLike[str] | Container | None = None,
        words: Mapping[str, str | None] | None = None,
        lang: Text | None = "ru",
    ) -> None:
        if lang not in ("ru", None):
            raise InputError(f"the only language is 'ru', not {lang!r}")
        if self._is_open():
            raise TypeError("a Dictionary is immutable")
        if path is None:
            Core.__init__(self, _bundled_tables())
        else:
            opened = path if isinstance(path, Container) else Container.open(path, DICTIONARY)
            Core.__init__(self, Tables(opened))
        if words is not None and not hasattr(words, "items"):
            raise TypeError(f"words maps each word to its model, got {type(words).__name__}")
        self._recipe = None if path is None else self.tables.container, dict(words or {})
        self.lazy_automaton: Automaton | None = None
        self.lazy_frequent: Trie | None = None
        self.lazy_reference: object = None
        self.memo = Memo(False)
        if words:
            from morph.dictionary.own import with_own_words

            Core.__init__(self, Tables(with_own_words(self, self._recipe[1])))
        if (words or path is not None) and type(self) is Dictionary:
            from morph.dictionary.sharing import remember

            remember(self, *self._recipe)

    def _reference(self) -> object:
        """What the pickle of a result holds in place of the dictionary."""
        from morph.dictionary.sharing import Reference

        container, words = self._recipe
        if container is not None and self.lazy_reference is None:
            self.lazy_reference = Reference(Dictionary, container, words)
        return self.lazy_reference or self

    def _is_open(self) -> bool:
        return getattr(self, "_recipe", None) is not None

    def __contains__(self, word: object) -> bool:
        with cython.critical_section(self):
            answer = self.memo.knows(word, self.tables.words)
        if answer >= 0:
            return answer > 0
        analyzer: Analyzer = self.analyzer()
        known = analyzer.has(word)
        self.give_back(analyzer)
        with cython.critical_section(self):
            self.memo.note_known(word, known)
        return known

    def __iter__(self) -> Iterator[str]:
        from morph.dictionary.spelling import Forms

        return Forms(self)

    def __repr__(self) -> str:
        return f"<Dictionary of {len(self):,} forms from {self.tables.container.origin!r}>"

    def __reduce__(self) -> tuple[object, ...]:
        return _reopen, self._recipe

    @property
    def info(self) -> dict[str, Any]:
        """The source, its revision and licence, and counts."""
        return self.tables.container.facts()

    def lemma(self, word: Text) -> str:
        """The headword of a word. An unknown word's is guessed."""
        analyzer: Analyzer = self.analyzer()
        lemma = analyzer.recall_lemma(word)
        self.give_back(analyzer)
        return lemma

    def lemmas(self, words: Iterable[str]) -> list[str]:
        """The lemma of each word, taken alone."""
        lemmas: list[Any] = checked_list(words, "words")
        analyzer: Analyzer = self.analyzer()
        analyzer.replace_with_lemmas(lemmas)
        self.give_back(analyzer)
        return lemmas

    def lemmatize(self, text: Text, context: Flag = True) -> list[str]:
        """A lemma for each word and number of a text, chosen by its neighbours if `context`."""
        analyzer: Analyzer = self.analyzer()
        analyzer.job = LEMMATIZE
        analyzer.use_context = context
        analyzer.reset()
        analyzer.read_all(text)
        lemmas = analyzer.lemma_list(0, analyzer.lemma_ends.size)
        if analyzer.chars.capacity < 1 << 22:
            self.give_back(analyzer)
        return lemmas

    def lemmatize_many(
        self, texts: Any, context: Flag = True, threads: SupportsIndex | None = None
    ) -> Any:
        """`lemmatize` for each text of a list or column, in the same kind of container."""
        from morph.dictionary.batch import lemmatize_many

        return lemmatize_many(self, texts, context, threads)

    def scan(
        self, text: Text, inside: Flag = False, min_length: SupportsIndex = 1, context: Flag = True
    ) -> Words:
        """The known words of a text. With `inside`, also every one within other words."""
        checked_length(text)
        analyzer = self.scanner(inside, _count(min_length, "min_length"), context)
        analyzer.read_all(text)
        words: Words = _module("results").words_of(self, text, analyzer)
        self.give_back(analyzer)
        return words

    def scanner(self, inside: Flag, min_length: Size, context: Flag) -> Analyzer:
        analyzer: Analyzer = self.analyzer()
        analyzer.job = SCAN_INSIDE if inside else SCAN
        analyzer.use_context = context
        analyzer.min_length = max(1, min_length)
        if inside:
            analyzer.automaton = self.automaton()
        analyzer.reset()
        return analyzer

    def automaton(self) -> Automaton:
        if self.lazy_automaton is None:
            container = self.tables.container
            if "automaton.states" in container:
                states = Trie(container["automaton.states"], container.origin)
                made = Automaton(states, container["automaton.outputs"])
            else:
                made = _automaton_of(self.tables)
            with cython.critical_section(self):
                self.lazy_automaton = self.lazy_automaton or made
        return self.lazy_automaton

    def parse(self, word: Text) -> list[Parse]:
        """Every reading of a word, likeliest first."""
        parses: list[Parse] = _module("parse").parses_of(self, word, False)
        return parses

    def parse_sentence(self, tokens: Iterable[str]) -> list[Parse]:
        """One reading for each token, chosen by its neighbours."""
        parses: list[Parse] = _module("parse").parse_sentence(self, checked_list(tokens, "tokens"))
        return parses

    def tag(self, word: Text) -> list[Tag]:
        return [parse.tag for parse in self.parse(word)]

    def normal_forms(self, word: Text) -> list[str]:
        return list({parse.normal_form: None for parse in self.parse(word)})

    def word_is_known(self, word: Text, strict: Flag = False) -> bool:
        """Whether the dictionary has the word. If `strict`, е does not stand for ё."""
        if not strict or word not in self:
            return word in self
        spellings = [parse.word.replace("’", "'") for parse in self.parse(word)]
        return lower(word) in spellings

    def iter_known_word_parses(self, prefix: Text = "") -> Iterator[Parse]:
        """Every reading of every form that starts with `prefix`."""
        from morph.dictionary.spelling import Forms

        start = lower(prefix)
        for form in Forms(self, prefix):
            if form.startswith(start):
                yield from [parse for parse in self.parse(form) if parse.word == form]

    def get_lexeme(self, form: Parse) -> list[Parse]:
        return form.lexeme

    @property
    def TagClass(self) -> type[Tag]:
        from morph.dictionary.tag import Tag

        self.tagset()
        return Tag

    def lat2cyr(self, tag_or_grammeme: Tag | str) -> str:
        return self.TagClass.lat2cyr(tag_or_grammeme)

    def cyr2lat(self, tag_or_grammeme: Tag | str) -> str:
        return self.TagClass.cyr2lat(tag_or_grammeme)

    def inflect(self, phrase: Text, *grammemes: Text) -> str:
        """A word, phrase or full name in the form with these grammemes, its capitals kept."""
        inflected: str = _module("inflection").inflect(self, phrase, grammemes)
        return inflected

    def agree(self, phrase: Text, number: Any) -> str:
        """A word or phrase as it follows a number: 5 полных лет."""
        counted: str = _module("inflection").agree(self, phrase, number)
        return counted

    def frequent(self) -> Trie:
        if self.lazy_frequent is None:
            made = Trie(self.tables.container["frequent"], self.tables.container.origin)
            with cython.critical_section(self):
                self.lazy_frequent = self.lazy_frequent or made
        return self.lazy_frequent

    def complete(self, prefix: Text, limit: SupportsIndex = 10) -> list[str]:
        """Forms that start with `prefix`, frequent ones first."""
        from morph.dictionary.spelling import complete

        return complete(self, self.frequent(), prefix, _count(limit, "limit"))

    def suggest(
        self, word: Text, distance: SupportsIndex = 2, limit: SupportsIndex = 10
    ) -> list[str]:
        """Forms within `distance` edits of a word, nearest and frequent first."""
        from morph import limits
        from morph.dictionary.spelling import suggest

        edits = _count(distance, "distance")
        if edits > limits.EDITS:
            raise LimitError(f"distance is {edits}; the limit is {limits.EDITS}")
        return suggest(self, self.frequent(), word, edits, _count(limit, "limit"))


def _count(number: SupportsIndex, name: str) -> Size:
    count = index_of(number)
    if count < 0:
        raise InputError(f"{name} can't be negative, got {count}")
    return min(count, 0x7FFFFFFF)


def _module(name: str) -> Any:
    """A module of this package. An import statement in a method would cost as much as its work."""
    module = _loaded.get(name)
    if module is None:
        module = _loaded[name] = __import__(f"morph.dictionary.{name}", fromlist=["_"])
    return module


def _bundled_tables() -> Tables:
    if "tables" not in _loaded:
        if not os.path.exists(BUNDLED):
            raise FileError(
                f"{BUNDLED}: the bundled dictionary is missing; "
                "in a checkout, `python tools/compile_dict.py` builds it"
            )
        _loaded.setdefault("tables", Tables(Container.open(BUNDLED, DICTIONARY)))
    tables: Tables = _loaded["tables"]
    return tables


def _automaton_of(tables: Tables) -> Automaton:
    """Built on first use; the bundled dictionary's, once a process."""
    from morph.trie.links import build_automaton

    if tables is not _loaded.get("tables"):
        return build_automaton(tables.words, DENSE_STATES)
    if "automaton" not in _loaded:
        _loaded.setdefault("automaton", build_automaton(tables.words, DENSE_STATES))
    automaton: Automaton = _loaded["automaton"]
    return automaton


def _reopen(container: Container | None, words: Mapping[str, str | None]) -> Dictionary:
    if container is None and not words:
        if "dictionary" not in _loaded:
            _loaded.setdefault("dictionary", Dictionary())
        plain: Dictionary = _loaded["dictionary"]
        return plain
    from morph.dictionary.sharing import shared

    dictionary: Dictionary = shared(Dictionary, container, words)
    return dictionary
