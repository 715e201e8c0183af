"""A user's own words, added to a copy of the trie so that every call sees them."""

from __future__ import annotations

import cython

from morph import limits
from morph.errors import InputError, LimitError
from morph.storage.container import Container, meta_section
from morph.text.folded import lower
from morph.text.words import token_spans

if not cython.compiled:
    from collections.abc import Mapping

    from morph.dictionary.core import Core
    from morph.dictionary.forms import FormIndex
    from morph.dictionary.parse import Parse, parses_of
    from morph.dictionary.readings import *
    from morph.dictionary.tables import *
    from morph.dictionary.traits import *
    from morph.machine import *

_KINDS_OF_LETTER = ("аеёиоуыэюя", "й", "ь")


def with_own_words(core: Core, words: Mapping[str, str | None]) -> Container:
    index: FormIndex = FormIndex(core.tables)
    for word, model in words.items():
        spelling = lower(word).strip()
        if len(spelling) > limits.FORM_LENGTH:
            raise LimitError(f"an own word may have {limits.FORM_LENGTH} letters: {word[:80]!r}")
        # A footnote's number parts words in a text, but may be part of one's own: м².
        plain = "".join(["a" if char.isnumeric() > char.isdecimal() else char for char in spelling])
        if len(token_spans(plain)) != 1 or not spelling[0].isalnum():
            raise InputError(f"own word {word!r} is not one word")
        if model is None:
            index.add(spelling, core.tables.shape(INDECLINABLE))
        else:
            index.add(*fit(core, spelling, model))
    container = core.tables.container
    sections = container.sections("automaton.") | index.sections(FROM_USER)
    facts = container.facts() | {"forms": len(core) + index.spellings, "own_words": len(words)}
    return Container(container.origin, container.kind, sections | {"meta": meta_section(facts)})


def fit(core: Core, word: str, model: Text) -> tuple[str, int]:
    """The stem and paradigm that make `word` inflect as `model` does."""
    parse: Parse
    known = [parse for parse in parses_of(core, model, False) if parse.reading.source <= FROM_USER]
    if not known:
        raise InputError(f"own word {word!r}: its model {model!r} is not in the dictionary")
    headwords = [parse for parse in known if parse.is_headword()]
    for parse in headwords or known:
        spelling = parse.word
        length = core.tables.suffix_length(parse.form)
        stem = word[: max(0, len(word) - length)]
        model_stem = spelling[: len(spelling) - length]
        ends_alike = word[len(stem) :].replace("ё", "е") == spelling[len(model_stem) :].replace(
            "ё", "е"
        )
        if (
            stem
            and ends_alike
            and not core.tables.prefix_length(parse.form)
            and (parse.traits() & FIXED or not model_stem or _kind(stem) == _kind(model_stem))
        ):
            return stem, core.tables.first(parse.form)
    raise InputError(f"own word {word!r} does not fit its model {model!r}: they must end alike")


def _kind(stem: str) -> list[bool]:
    return [stem[-1] in letters for letters in _KINDS_OF_LETTER]
