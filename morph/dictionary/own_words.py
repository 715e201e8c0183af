"""A user's own words, added to a copy of the trie so that every call sees them."""

from __future__ import annotations

from morph import limits
from morph.errors import InputError, LimitError
from morph.grammar.traits import FIXED
from morph.lexicon.indexing import FormIndex
from morph.lexicon.readings import FROM_USER
from morph.lexicon.sections import INDECLINABLE, Tables
from morph.native.markers import ccall
from morph.storage.container import Container, meta_section
from morph.tagger.morphology import Morphology
from morph.tagger.word_form import WordForm, forms_of
from morph.text.folded import lower
from morph.text.words import token_spans

_KINDS_OF_LETTER = ("аеёиоуыэюя", "й", "ь")


@ccall
def with_own_words(morphology: Morphology, words: dict[str, str | None]) -> Morphology:
    index: FormIndex = FormIndex(morphology.tables)
    for word, model in words.items():
        spelling = lower(word).strip()
        if len(spelling) > limits.FORM_LENGTH:
            raise LimitError(f"an own word may have {limits.FORM_LENGTH} letters: {word[:80]!r}")
        # A footnote's number parts words in a text, but may be part of one's own: м².
        plain = "".join(["a" if char.isnumeric() > char.isdecimal() else char for char in spelling])
        if len(token_spans(plain)) != 1 or not spelling[0].isalnum():
            raise InputError(f"own word {word!r} is not one word")
        if model is None:
            index.add(spelling, morphology.tables.shape(INDECLINABLE))
        else:
            index.add(*fit(morphology, spelling, model))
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
    candidate: WordForm
    known = [
        candidate
        for candidate in forms_of(morphology, model, False)
        if candidate.reading.source <= FROM_USER
    ]
    if not known:
        raise InputError(f"own word {word!r}: its model {model!r} is not in the dictionary")
    headwords = [candidate for candidate in known if candidate.is_headword()]
    for candidate in headwords or known:
        spelling = candidate.word()
        length = morphology.tables.suffix_length(candidate.form)
        stem = word[: max(0, len(word) - length)]
        model_stem = spelling[: len(spelling) - length]
        ends_alike = word[len(stem) :].replace("ё", "е") == spelling[len(model_stem) :].replace(
            "ё", "е"
        )
        if (
            stem
            and ends_alike
            and not morphology.tables.prefix_length(candidate.form)
            and (candidate.traits() & FIXED or not model_stem or _kind(stem) == _kind(model_stem))
        ):
            return stem, morphology.tables.first(candidate.form)
    raise InputError(f"own word {word!r} does not fit its model {model!r}: they must end alike")


def _kind(stem: str) -> list[bool]:
    return [stem[-1] in letters for letters in _KINDS_OF_LETTER]
