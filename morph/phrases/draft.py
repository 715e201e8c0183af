"""A phrase that has been read, and whose words are being replaced."""

from __future__ import annotations

from typing import Any, final

from morph import limits
from morph.errors import InflectionError, LimitError
from morph.native.markers import cfunc, native
from morph.native.pool import Pool, Scratch
from morph.native.primitives import Size, substring
from morph.native.vector import Vector
from morph.phrases.members import Member
from morph.phrases.respelling import respelt
from morph.phrases.search import Wish
from morph.phrases.senses import Sense
from morph.phrases.structure import Phrase
from morph.tagger.morphology import Morphology
from morph.text.folded import Folded, checked_length
from morph.text.words import bounds_in, join_words, split_tokens

MOST_MEMBERS = 1 << 13  # that are kept between calls


@final
@native
class Draft(Scratch):
    morphology: Morphology
    phrase: Phrase
    known_members: dict[str, Member]
    folded: Folded
    bounds: Vector  # of the tokens, in the text
    text: str
    members: list[Member]
    words: list[str]  # as they will be written
    is_numbered: bool  # an ordinal will stand before it
    numerals: dict[Any, Sense]  # see `spelling`

    def __init__(self, morphology: Morphology) -> None:
        self.morphology = morphology
        self.phrase = Phrase()
        self.known_members = {}
        self.folded = Folded()
        self.bounds = Vector()
        self.numerals = {}

    @cfunc
    def member_for(self, word: str) -> Member:
        member: Member | None = self.known_members.get(word)
        if member is None:
            if len(self.known_members) >= MOST_MEMBERS:
                self.known_members.clear()
            member = Member(self.morphology, word, self.phrase.offerer.table.text)
            if len(word) <= limits.FORM_LENGTH:
                self.known_members[word] = member
        return member

    @cfunc
    def split(self, text: Any) -> None:
        length = checked_length(text)
        if length > 1000 and length > limits.TERM_LENGTH:
            raise LimitError(f"a phrase may have {limits.TERM_LENGTH:,} characters")
        self.text = text if type(text) is str else substring(text, 0, length)
        self.folded.read_str(text)
        split_tokens(self.folded, self.bounds)
        count = join_words(self.folded.units, self.bounds)
        bounds = bounds_in(self.bounds)
        self.is_numbered = False
        self.words = []
        self.members = []
        for index in range(count):
            bounds[index].start = self.folded.start_of(bounds[index].start)
            bounds[index].end = self.folded.end_of(bounds[index].end)
            word = substring(self.text, bounds[index].start, bounds[index].end)
            self.words.append(word)
            self.members.append(self.member_for(word))

    @cfunc
    def read(self, text: Any, wish: Wish) -> None:
        self.split(text)
        self.phrase.read(self.members, wish, None)

    @cfunc
    def spans(self) -> list[Any]:
        bounds = bounds_in(self.bounds)
        return [(bounds[index].start, bounds[index].end) for index in range(len(self.words))]

    @cfunc
    def put(self, index: Size, sense: Sense, new: str) -> None:
        self.words[index] = respelt(self.words[index], sense.word, new, sense.traits)

    @cfunc
    def result(self) -> str:
        bounds = bounds_in(self.bounds)
        pieces = []
        done: Size = 0
        for index in range(len(self.words)):
            pieces.append(substring(self.text, done, bounds[index].start))
            pieces.append(self.words[index])
            done = bounds[index].end
        pieces.append(substring(self.text, done, len(self.text)))
        return "".join(pieces)

    @cfunc
    def no_form(self, asked: str) -> Exception:
        cause = "" if self.phrase.understood else ": its structure can't be read"
        return InflectionError(f"{self.text!r} has no form {asked}{cause}")


@native
class DraftPool(Pool):
    morphology: Morphology

    def __init__(self, morphology: Morphology) -> None:
        Pool.__init__(self)
        self.morphology = morphology

    @cfunc
    def make(self) -> Scratch:
        return Draft(self.morphology)

    @cfunc
    def take(self) -> Draft:
        """Borrow one, to be given back."""
        draft: Draft = self.borrow()  # type: ignore[assignment]
        return draft
