"""A user's own words, added to a copy of the trie so that every call sees them."""

from __future__ import annotations

from typing import NamedTuple

from morph import limits
from morph.errors import InputError, LimitError
from morph.grammar.traits import FIXED
from morph.lexicon.indexing import FormIndex
from morph.lexicon.readings import FROM_USER
from morph.lexicon.sections import INDECLINABLE, Tables
from morph.native.markers import ccall, cfunc
from morph.storage.container import Container, meta_section
from morph.tagger.morphology import Morphology
from morph.tagger.word_form import WordForm, forms_of
from morph.text.folded import lower
from morph.text.words import token_spans

_KINDS_OF_LETTER = ("аеёиоуыэюя", "й", "ь")


class Model(NamedTuple):
    """A reading of the word that an own word inflects like."""

    ending: str  # with ё as е
    kind: list[bool] | None  # of its stem's last letter, if that matters
    paradigm: int


def _is_one_word(spelling: str) -> bool:
    if spelling.isalpha():
        return True
    # A footnote's number parts words in a text, but may be part of one's own: м².
    plain = "".join(["a" if char.isnumeric() > char.isdecimal() else char for char in spelling])
    return len(token_spans(plain)) == 1 and spelling[0].isalnum()


@ccall
def with_own_words(morphology: Morphology, words: dict[str, str | None]) -> Morphology:
    index: FormIndex = FormIndex(morphology.tables)
    models: dict[str, list[Model]] = {}  # many words share a few
    for word, model in words.items():
        spelling = lower(word).strip()
        if len(spelling) > limits.FORM_LENGTH:
            raise LimitError(f"an own word may have {limits.FORM_LENGTH} letters: {word[:80]!r}")
        if not _is_one_word(spelling):
            raise InputError(f"own word {word!r} is not one word")
        if model is None:
            index.add(spelling, morphology.tables.shape(INDECLINABLE))
        else:
            if model not in models:
                models[model] = _readings_of_model(morphology, spelling, model)
            index.add(*_fitted(spelling, model, models[model]))
    container = morphology.tables.container
    sections = container.sections("automaton.") | index.sections(FROM_USER)
    facts = container.facts() | {
        "forms": morphology.form_count() + index.spellings,
        "own_words": len(words),
    }
    extended = Container(container.origin, container.kind, sections | {"meta": meta_section(facts)})
    return Morphology(Tables(extended), morphology.source, words)


@ccall
def fit(morphology: Morphology, word: str, model: str) -> tuple[str, int]:
    """The stem and paradigm that make `word` inflect as `model` does."""
    return _fitted(word, model, _readings_of_model(morphology, word, model))


@cfunc
def _readings_of_model(morphology: Morphology, word: str, model: str) -> list[Model]:
    candidate: WordForm
    known = [
        candidate
        for candidate in forms_of(morphology, model, False)
        if candidate.reading.source <= FROM_USER
    ]
    if not known:
        raise InputError(f"own word {word!r}: its model {model!r} is not in the dictionary")
    headwords = [candidate for candidate in known if candidate.is_headword()]
    models = []
    for candidate in headwords or known:
        spelling = candidate.word()
        stem = spelling[: len(spelling) - morphology.tables.suffix_length(candidate.form)]
        kind = None if candidate.traits() & FIXED or not stem else _kind(stem)
        if not morphology.tables.prefix_length(candidate.form):
            ending = spelling[len(stem) :].replace("ё", "е")
            models.append(Model(ending, kind, morphology.tables.first(candidate.form)))
    return models


@cfunc
def _fitted(word: str, model: str, readings: list[Model]) -> tuple[str, int]:
    for ending, kind, paradigm in readings:
        stem = word[: max(0, len(word) - len(ending))]
        if stem and word[len(stem) :].replace("ё", "е") == ending and kind in (None, _kind(stem)):
            return stem, paradigm
    raise InputError(f"own word {word!r} does not fit its model {model!r}: they must end alike")


def _kind(stem: str) -> list[bool]:
    return [stem[-1] in letters for letters in _KINDS_OF_LETTER]
