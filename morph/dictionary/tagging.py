"""A Dictionary's calls that give tokens and sentences."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from morph.columns.rows import Rows
from morph.dictionary.tokens import RowTokens, Sentences, Tokens
from morph.grammar.parts_of_speech import EVERY_WORD
from morph.native.markers import ccall
from morph.native.vector import Vector
from morph.tagger.morphology import Morphology
from morph.tagger.text_analyzer import text_analyzers
from morph.tagger.token_pass import SENTENCES, TOKENS

if TYPE_CHECKING:
    from morph.columns.column import Block


def tokens(morphology: Morphology, text: str) -> Tokens:
    analyzers = text_analyzers(morphology)
    analyzer = analyzers.take(TOKENS, True, EVERY_WORD)
    analyzer.read_all(text)
    found: Tokens = Tokens(text, morphology)
    found._take_tokens(analyzer)
    analyzers.give_back(analyzer)
    return found


def sentences(morphology: Morphology, text: str) -> Sentences:
    analyzers = text_analyzers(morphology)
    analyzer = analyzers.take(SENTENCES, False, EVERY_WORD)
    analyzer.read_all(text)
    found: Sentences = Sentences.__new__(Sentences)
    found._source = text
    found._take(analyzer)
    analyzers.give_back(analyzer)
    return found


def tokens_many(morphology: Morphology, texts: Any, threads: Any) -> RowTokens:
    from morph.columns.column import Column

    column = Column(texts)
    found: RowTokens = RowTokens(column, morphology, Vector())
    for part in column.map(lambda block: _tag_block(morphology, block), threads):
        found._extend(part)
    return found


@ccall
def _tag_block(morphology: Morphology, block: Block) -> RowTokens:
    analyzers = text_analyzers(morphology)
    analyzer = analyzers.take(TOKENS, True, EVERY_WORD)
    rows: Rows = block.rows
    numbers = rows.read_numbered(block.first, block.last, block.base, analyzer)
    found: RowTokens = RowTokens(None, morphology, numbers)
    found._take_tokens(analyzer)
    analyzers.give_back(analyzer)
    return found
