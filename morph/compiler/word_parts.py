"""The trie of what only the guesser knows: parts of words, abbreviations and slang."""

from contextlib import suppress

from morph.compiler.paradigms import ParadigmTable
from morph.dictionary.dictionary import Dictionary
from morph.dictionary.files import data_rows
from morph.dictionary.forms import FormIndex
from morph.dictionary.guess import word_part_kinds
from morph.dictionary.own import fit
from morph.dictionary.tables import Tables
from morph.errors import InputError
from morph.storage.container import Container
from morph.trie.builder import trie_of


def word_part_sections(container: Container, table: ParadigmTable) -> dict[str, memoryview]:
    kinds = word_part_kinds()
    rows = data_rows("word-parts.tsv")
    parts = trie_of({part: kinds[kind] for kind, members in rows for part in members.split()})
    sections = container.sections() | {"words": parts.section()}
    index = FormIndex(Tables(Container(container.origin, container.kind, sections)))
    for first in table.abbreviations:
        index.add("", first)
    dictionary = Dictionary(container)
    for model, words in data_rows("slang.tsv"):
        for word in words.split():
            with suppress(InputError):  # a small source lacks the model
                index.add(*fit(dictionary, word, model))
    made = index.sections()
    return {"prefixes": made["words"], "readings": made["readings"]}
