"""The universal part of speech of a reading, where there is no context to choose it."""

from __future__ import annotations

from functools import cache
from typing import Any, final

from morph.grammar.parts_of_speech import NAMES, usual_parts
from morph.grammar.traits import POS
from morph.lexicon.readings import lemma_digest
from morph.native.markers import Record, native, noexcept
from morph.native.primitives import Size, popcount, u32
from morph.native.vector import Vector


class _Exception(Record):
    lemma: u32
    pos: u32
    part: u32


@final
@native
class PlainParts:
    exceptions: Vector

    def __init__(self) -> None:
        from morph.grammar.features import closed_words
        from morph.grammar.tag_text import PARTS_OF_SPEECH

        self.exceptions = Vector()
        for (pos, lemma), word in closed_words().items():
            if word.upos is not None:
                exception = _Exception.at(self.exceptions.grow(_Exception.WIDTH), 0)
                exception.lemma = lemma_digest(lemma)
                exception.pos = PARTS_OF_SPEECH.index(pos)
                exception.part = NAMES.index(word.upos)

    @noexcept
    def of(self, traits: u32, lemma: u32) -> Size:
        exceptions = _Exception.at(self.exceptions.data, 0)
        for index in range(self.exceptions.size // _Exception.WIDTH):
            if exceptions[index].lemma == lemma and exceptions[index].pos == traits & POS:
                return exceptions[index].part
        return popcount(usual_parts(traits) - 1)


@cache
def plain_parts() -> Any:
    return PlainParts()
