# cython: nonecheck=True
"""The public face of a dictionary file.

What a lemma doesn't need is imported on first use, to keep start-up short.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, SupportsFloat, SupportsIndex

import cython

from morph import limits
from morph.errors import InputError, LimitError, checked_list
from morph.lexicon.sections import bundled_tables
from morph.native.markers import Visible, cfunc, public
from morph.native.primitives import Size, index_of
from morph.storage.container import DICTIONARY, Container
from morph.tagger.memo import Memo
from morph.tagger.morphology import Morphology
from morph.text.folded import lower

if TYPE_CHECKING:
    from morph.dictionary.parse import Parse
    from morph.dictionary.results import Words
    from morph.dictionary.tokens import RowTokens, Sentences, Tokens
    from morph.grammar.tag import Tag


@public
class Dictionary:
    """Russian words: their readings, lemmas and forms.

    `path` is a compiled dictionary, by default the bundled one. `words` maps each word of your
    own to a known word that inflects the same way, or to None if it never inflects. `lang` is
    there for scripts written for pymorphy3.

    `word in ru` says whether it has a form; `len` counts the forms, and iterating gives them.
    """

    _morphology: Visible[Morphology]
    _memo: Memo
    _parses: Memo  # here, since a Parse refers to the Morphology and the collector can't see that
    # Modules that are imported on first use. An import in each call would cost as much as its work.
    _parsing: Any
    _parse_word: Any
    _texts: Any
    _tagging: Any
    _inflection: Any
    __weakref__: object

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        words: Mapping[str, str | None] | None = None,
        lang: str | None = "ru",
    ) -> None:
        if getattr(self, "_morphology", None) is not None:
            raise TypeError("a Dictionary is immutable")
        if lang is not None and lang != "ru":
            raise InputError(f"the only language is 'ru', not {lang!r}")
        if words is not None and not hasattr(words, "items"):
            raise TypeError(f"words maps each word to its model, got {type(words).__name__}")
        if path is None and not words:
            self._open(Morphology(bundled_tables(), None, {}))
        else:
            from morph.dictionary.sharing import new_morphology

            source = None if path is None else Container.open(path, DICTIONARY)
            self._open(new_morphology(source, words or {}))

    @cfunc
    def _open(self, morphology: Morphology) -> None:
        self._morphology = morphology
        self._memo = Memo(False)
        self._parses = Memo(True)
        self._parsing = self._parse_word = self._texts = self._tagging = self._inflection = None

    def __contains__(self, word: object) -> bool:
        with cython.critical_section(self):
            answer = self._memo.knows(word, self._morphology.tables.words)
        if answer >= 0:
            return answer > 0
        analyzer = self._morphology.analyzer()
        known = analyzer.has(word)
        self._morphology.give_back(analyzer)
        with cython.critical_section(self):
            self._memo.note_known(word, known)
        return known

    def __len__(self) -> int:
        return self._morphology.form_count()

    def __iter__(self) -> Iterator[str]:
        from morph.dictionary.spelling import Forms

        return Forms(self._morphology)

    def __repr__(self) -> str:
        origin = self._morphology.tables.container.origin
        return f"<Dictionary of {len(self):,} forms from {origin!r}>"

    def __reduce__(self) -> tuple[object, ...]:
        return _reopen, (self._morphology.source, self._morphology.own_words)

    @property
    def info(self) -> dict[str, Any]:
        """The source, its revision and licence, and counts."""
        return self._morphology.tables.container.facts()

    def lemma(self, word: str) -> str:
        """The headword of a word. An unknown word's is guessed."""
        analyzer = self._morphology.analyzer()
        lemma = analyzer.recall_lemma(word)
        self._morphology.give_back(analyzer)
        return lemma

    def lemmas(self, words: Iterable[str]) -> list[str]:
        """The lemma of each word, taken alone."""
        lemmas = checked_list(words, "words")
        analyzer = self._morphology.analyzer()
        analyzer.replace_with_lemmas(lemmas)
        self._morphology.give_back(analyzer)
        return lemmas

    def lemmatize(
        self, text: str, context: bool = True, upos: Iterable[str] | None = None
    ) -> list[str]:
        """The lemma of each token that is no mark or symbol, chosen by its sentence if `context`.
        `upos` names the parts of speech to keep instead."""
        lemmas: list[str] = self._text_calls().lemmatize(self._morphology, text, context, upos)
        return lemmas

    def lemmatize_many(
        self,
        texts: Iterable[Any],
        context: bool = True,
        threads: SupportsIndex | None = None,
        upos: Iterable[str] | None = None,
        join: str | None = None,
    ) -> Any:
        """`lemmatize` for each text of a list or column, in the same kind of container.
        With `join`, each text gives one string, with that between its lemmas."""
        from morph.dictionary.batch import lemmatize_many

        return lemmatize_many(self._morphology, texts, context, threads, upos, join)

    def tokens(self, text: str) -> Tokens:
        """Every word, number and mark of a text, with its lemma, part of speech and features."""
        tokens: Tokens = self._tagger().tokens(self._morphology, text)
        return tokens

    def tokens_many(self, texts: Iterable[Any], threads: SupportsIndex | None = None) -> RowTokens:
        """The tokens of each text of a list or column, as one result with `rows`."""
        tokens: RowTokens = self._tagger().tokens_many(self._morphology, texts, threads)
        return tokens

    def sentences(self, text: str) -> Sentences:
        """The sentences of a text. Nothing is tagged."""
        sentences: Sentences = self._tagger().sentences(self._morphology, text)
        return sentences

    @cfunc
    def _tagger(self) -> Any:
        if self._tagging is None:
            from morph.dictionary import tagging

            self._tagging = tagging
        return self._tagging

    def scan(
        self, text: str, inside: bool = False, min_length: SupportsIndex = 1, context: bool = True
    ) -> Words:
        """The known words of a text. With `inside`, also every one within other words."""
        shortest = _count(min_length, "min_length")
        words: Words = self._text_calls().scan(self._morphology, text, inside, shortest, context)
        return words

    @cfunc
    def _text_calls(self) -> Any:
        if self._texts is None:
            from morph.dictionary import texts

            self._texts = texts
        return self._texts

    @cfunc
    def _parser(self) -> Any:
        if self._parsing is None:
            from morph.dictionary import parse

            self._parsing = parse
        return self._parsing

    def parse(self, word: str) -> list[Parse]:
        """Every reading of a word, likeliest first."""
        with cython.critical_section(self):
            slot = self._parses.slot(word)
            parses: list[Any] | None = self._parses.objects[slot] if slot >= 0 else None
        if parses is not None:
            return parses[:]
        if self._parse_word is None:
            self._parse_word = self._parser().parse_word
        made: list[Parse] = self._parse_word(self._morphology, word)
        if slot >= 0:
            with cython.critical_section(self):
                self._parses.keep(word, made[:])
        return made

    def parse_sentence(self, tokens: Iterable[str]) -> list[Parse]:
        """One reading for each token, chosen by its neighbours."""
        listed = checked_list(tokens, "tokens")
        parses: list[Parse] = self._parser().parse_sentence(self._morphology, listed)
        return parses

    def tag(self, word: str) -> list[Tag]:
        """The tag of each reading of a word."""
        return [parse.tag for parse in self.parse(word)]

    def normal_forms(self, word: str) -> list[str]:
        """The distinct normal forms of a word's readings, likeliest first."""
        return list({parse.normal_form: None for parse in self.parse(word)})

    def word_is_known(self, word: str, strict: bool = False) -> bool:
        """Whether the dictionary has the word. If `strict`, е does not stand for ё."""
        if not strict or word not in self:
            return word in self
        spellings = [parse.word.replace("’", "'") for parse in self.parse(word)]
        return lower(word) in spellings

    def iter_known_word_parses(self, prefix: str = "") -> Iterator[Parse]:
        """Every reading of every form that starts with `prefix`."""
        from morph.dictionary.spelling import Forms

        start = lower(prefix)
        for form in Forms(self._morphology, prefix):
            if form.startswith(start):
                yield from [parse for parse in self.parse(form) if parse.word == form]

    def get_lexeme(self, form: Parse) -> list[Parse]:
        """`form.lexeme`, under pymorphy3's name."""
        return form.lexeme

    @property
    def TagClass(self) -> type[Tag]:
        """The class of this dictionary's tags."""
        tag_class: type[Tag] = self._morphology.tagset().tag_class
        return tag_class

    def lat2cyr(self, tag_or_grammeme: Tag | str) -> str:
        """A tag or grammeme in OpenCorpora's Russian abbreviations."""
        return self.TagClass.lat2cyr(tag_or_grammeme)

    def cyr2lat(self, tag_or_grammeme: Tag | str) -> str:
        """The reverse of `lat2cyr`."""
        return self.TagClass.cyr2lat(tag_or_grammeme)

    @cfunc
    def _inflector(self) -> Any:
        if self._inflection is None:
            from morph.phrases.inflection import Inflector

            self._inflection = Inflector(self._morphology)
        return self._inflection

    def inflect(self, phrase: str, *grammemes: str) -> str:
        """A word, phrase or full name in the form with these grammemes. Only endings change.

        For a name, a gender says whose it is. "anim" or "inan" picks a person or a place.
        """
        inflected: str = self._inflector().inflect(phrase, grammemes)
        return inflected

    def agree(self, phrase: str, number: SupportsFloat) -> str:
        """A word or phrase as it follows a number: 5 полных лет."""
        counted: str = self._inflector().agree(phrase, number)
        return counted

    def normalize(
        self, text: str, start: SupportsIndex = 0, end: SupportsIndex | None = None
    ) -> str:
        """The phrase `text[start:end]` in the nominative, with its number and capitals kept.

        The sentence around it helps to read it. What can't be read is given back as written.
        """
        normal: str = self._inflector().normalize(text, start, end)
        return normal

    def spell(
        self,
        number: SupportsFloat,
        phrase: str | None = None,
        *grammemes: str,
        ordinal: bool = False,
    ) -> str:
        """A number in words, then the phrase that it counts, in the case that `grammemes` name."""
        words: str = self._inflector().spell(number, phrase, grammemes, ordinal)
        return words

    def complete(self, prefix: str, limit: SupportsIndex = 10) -> list[str]:
        """Forms that start with `prefix`, frequent ones first."""
        from morph.dictionary.spelling import complete

        return complete(self._morphology, prefix, _count(limit, "limit"))

    def suggest(
        self, word: str, distance: SupportsIndex = 2, limit: SupportsIndex = 10
    ) -> list[str]:
        """Forms within `distance` edits of a word, the likeliest to be meant first."""
        from morph.dictionary.spelling import suggest

        edits = _count(distance, "distance")
        if edits > limits.EDITS:
            raise LimitError(f"distance is {edits}; the limit is {limits.EDITS}")
        return suggest(self._morphology, word, edits, _count(limit, "limit"))


@cfunc
def _count(number: SupportsIndex, name: str) -> Size:
    count = index_of(number)
    if count < 0:
        raise InputError(f"{name} can't be negative, got {count}")
    return min(count, 0x7FFFFFFF)


def dictionary_of(source: Container | None, words: Mapping[str, str | None]) -> Dictionary:
    """The process's one Dictionary of these sections, or of the bundled ones, and these words."""
    from morph.dictionary.sharing import once, shared_morphology

    morphology: Morphology = shared_morphology(source, words)
    dictionary: Dictionary = Dictionary.__new__(Dictionary)
    dictionary._open(morphology)
    return once((Dictionary, morphology), lambda: dictionary)


def _reopen(source: Container | None, words: Mapping[str, str | None]) -> Dictionary:
    """Pickles name this function."""
    return dictionary_of(source, words)
