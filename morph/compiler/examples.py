"""What the tagger sees of a text, handed to the tool that trains it."""

from __future__ import annotations

from typing import Any, NamedTuple, final

from morph.dictionary.dictionary import Dictionary
from morph.dictionary.parse import Parse, parse_of
from morph.grammar.parts_of_speech import usual_parts
from morph.native.markers import cfunc, public
from morph.native.primitives import Size, after, u32
from morph.native.vector import Vector
from morph.segments.abbreviations import spelling_of
from morph.segments.sentences import Segmenter
from morph.tagger.candidates import Candidates, allowed_parts, manner_of
from morph.tagger.clues import ASPECTS, BIASES, reading_aspects, reading_biases, word_clues
from morph.tagger.morphology import Morphology
from morph.tagger.token_reader import CASING
from morph.tagger.word_form import token_form
from morph.text.folded import Folded

ROW = 4 + ASPECTS + BIASES


class WordType(NamedTuple):
    """A spelling in one manner. `rows` has, as u32s for each candidate: its cost, the number of
    its lemma, its usual and its allowed parts of speech, its aspects and its biases."""

    clues: list[int]
    rows: bytes
    parses: list[Parse]


@final
@public
class Examples:
    """Gives each token the number of its word type. `take_types` hands over the new types."""

    morphology: Morphology
    segmenter: Segmenter
    candidates: Candidates
    text: Folded
    token: Folded
    numbers: dict[Any, int]
    types: list[Any]

    def __init__(self, dictionary: Dictionary) -> None:
        self.morphology = dictionary._morphology
        self.segmenter = Segmenter(self.morphology.tables)
        self.candidates = Candidates(self.morphology.tables)
        self.text = Folded()
        self.token = Folded()
        self.numbers = {}
        self.types = []

    def take_types(self) -> list[WordType]:
        taken, self.types = self.types, []
        return taken

    def of_text(self, text: str) -> list[tuple[int, int]]:
        """The offset and the type of each token."""
        self.text.read_str(text)
        self.segmenter.read(self.text, 0, self.text.size, False)
        found = []
        for token in range(self.segmenter.count):
            start = self.text.start_of(self.segmenter.tokens[token].start)
            end = self.text.end_of(self.segmenter.tokens[token].end)
            found.append((start, self._number(token, text[start:end])))
        return found

    def of_tokens(self, tokens: list[str]) -> list[int]:
        self.segmenter.read_tokens(tokens, self.text, self.token)
        return [self._number(token, tokens[token]) for token in range(self.segmenter.count)]

    @cfunc
    def _number(self, token: Size, written: str) -> Any:
        manner = manner_of(self.segmenter, token)
        kind: u32 = self.segmenter.tokens[token].kind
        sense: u32 = self.segmenter.tokens[token].sense
        key = written, manner, kind, sense
        if key not in self.numbers:
            self.numbers[key] = len(self.numbers)
            start: Size = self.segmenter.tokens[token].start
            size: Size = self.segmenter.tokens[token].end - start
            self.candidates.read(after(self.text.units, start), size, manner, sense)
            self.types.append(self._type(written, manner & CASING, kind))
        return self.numbers[key]

    @cfunc
    def _type(self, written: str, casing: u32, kind: u32) -> Any:
        word = self.candidates.word
        kept = self.candidates.kept
        clues: Vector = Vector()
        rows: Vector = Vector()
        word_clues(kept, word.units, word.size, casing, kind, clues)
        spelling = spelling_of(word.units, 0, word.size)
        parses = []
        for index in range(kept.count):
            rows.push_pair(kept.costs[index], kept.groups[index])
            rows.push_pair(usual_parts(kept.traits(index)), allowed_parts(kept.traits(index), kind))
            reading_aspects(kept, index, rows.grow(ASPECTS))
            reading_biases(kept, index, spelling, casing, rows.grow(BIASES))
            place: Size = self.candidates.places[index]
            parses.append(parse_of(token_form(self.morphology, written, word, place)))
        return WordType(clues.tolist(), rows.tobytes(), parses)
