"""The trie of what only the guesser knows: parts of words, abbreviations and slang."""

from collections.abc import Iterator
from contextlib import suppress

from morph.compiler.paradigms import ParadigmTable
from morph.dictionary.own_words import fit
from morph.errors import InputError
from morph.lexicon.indexing import FormIndex
from morph.lexicon.sections import Tables
from morph.storage.bundled import data_rows
from morph.storage.container import Container
from morph.tagger.guesser import word_part_kinds
from morph.tagger.morphology import Morphology
from morph.trie.builder import trie_of

_VERB_PREFIXES = (
    "в",
    "вы",
    "до",
    "за",
    "из",
    "на",
    "о",
    "об",
    "от",
    "пере",
    "по",
    "под",
    "при",
    "про",
    "раз",
    "с",
    "у",
)


def word_part_sections(container: Container, table: ParadigmTable) -> dict[str, memoryview]:
    kinds = word_part_kinds()
    rows = data_rows("word-parts.tsv")
    parts = trie_of({part: kinds[kind] for kind, members in rows for part in members.split()})
    sections = container.sections() | {"words": parts.section()}
    index = FormIndex(Tables(Container(container.origin, container.kind, sections)))
    for first in table.abbreviations:
        index.add("", first)
    morphology = Morphology(Tables(container), container, {})
    for word, model in _slang():
        with suppress(InputError):  # a small source lacks the model
            index.add(*fit(morphology, word, model))
    made = index.sections()
    return {"prefixes": made["words"], "readings": made["readings"]}


def _slang() -> Iterator[tuple[str, str]]:
    for model, words in data_rows("slang.tsv"):
        for word in words.split():
            if word.startswith("-"):
                yield from ((_prefixed(each, word[1:]), model) for each in _VERB_PREFIXES)
            else:
                yield word, model


def _prefixed(prefix: str, verb: str) -> str:
    if prefix[-1] in "аеиоуы":
        return prefix + verb
    if verb[0] in "её":
        return prefix + "ъ" + verb
    if verb[:2] in ("ср", "бз"):  # обосрать
        return prefix + "о" + verb
    return (prefix.replace("з", "с") if verb[0] in "псх" else prefix) + verb
