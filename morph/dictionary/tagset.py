"""One dictionary's tags: as Tag objects, and as bit sets for finding a form by its grammemes."""

from __future__ import annotations

import cython

from morph.dictionary.tag import Tag, declared_tag, excluded_by
from morph.errors import damaged

if not cython.compiled:
    from collections.abc import Iterable

    from morph.dictionary.tables import *
    from morph.machine import *
    from morph.vector import Vector

MOST_GRAMMEMES = 127  # the last bit stands for every grammeme that no tag has


def bit_words(grammemes: Iterable[str], bits: dict[str, int]) -> list[int]:
    number = sum([2 ** bits[name] for name in set(grammemes) if name in bits])
    return [number >> shift & 0xFFFFFFFF for shift in (0, 32, 64, 96)]


class Tagset:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.lines = tables.container.text("tags").split("\n")
        names = self.lines.pop(0).split(",")
        if len(self.lines) != tables.tag_count or len(names) > MOST_GRAMMEMES:
            raise damaged(tables.container.origin, "its tags and their traits differ in number")
        self.tags: list[Tag | None] = [None] * len(self.lines)
        Tag.KNOWN_GRAMMEMES.update(names)
        bits = {name: bit for bit, name in enumerate(names)}
        self.masks = Vector()  # for each grammeme: four words for it, four for what it excludes
        self.after_numbers: dict[int, int] = {}  # what Parse.after_number has worked out
        self.places: dict[str, int] = {}
        for name in list(Tag.KNOWN_GRAMMEMES):
            self.places[name] = self.masks.size
            own = bit_words([name], {name: bits.get(name, MOST_GRAMMEMES)})
            for word in own + bit_words(excluded_by(name), bits):
                self.masks.push(word)

    def of(self, form: u32) -> Tag:
        number = self.tables.tag(form)
        tag = self.tags[number]
        if tag is None:
            tag = self.tags[number] = declared_tag(self.lines[number])
        return tag

    def _place(self, grammeme: Text) -> Size:
        place = self.places.get(grammeme)
        if place is None:
            Tag.check([grammeme])
            return self._place("POST")  # another dictionary's grammeme: no tag has this one either
        return place

    def nearest(self, form: u32, required: Iterable[str], scratch: Vector) -> Size:
        """The form of the same paradigm that has `required` and differs least, or -1."""
        needed = scratch.zeros(8)
        target = after(needed, 4)
        for grammeme in required:
            masks = after(self.masks.data, self._place(grammeme))
            for word in range(8):
                needed[word] |= masks[word]
        tags = after(self.tables.tags, 2)
        for word in range(4):
            current = tags[TAG_RECORD * self.tables.tag(form) + word]
            target[word] = current & ~target[word] | needed[word]
        best: Size = -1
        best_likeness = -1000
        for candidate in range(self.tables.first(form), self.tables.end(form)):
            bits = after(tags, TAG_RECORD * (self.tables.forms[2 * candidate + 1] >> 18))
            missing: u32 = 0
            for word in range(4):
                missing |= needed[word] & ~bits[word]
            if not missing:
                likeness = 0
                for word in range(4):
                    likeness += 10 * popcount(bits[word] & target[word])
                    likeness -= popcount(bits[word] ^ target[word])
                if likeness > best_likeness:
                    best = candidate
                    best_likeness = likeness
        return best
