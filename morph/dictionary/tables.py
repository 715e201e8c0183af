"""The sections of a dictionary file, checked and ready to be read in place.

A form is a row of the paradigm table: a prefix, a suffix and a tag. A paradigm is a run of rows.
"""

from __future__ import annotations

import cython

from morph.errors import damaged

if not cython.compiled:
    from morph.dictionary.traits import *
    from morph.machine import *
    from morph.storage.container import Container
    from morph.trie.nodes import Trie
    from morph.vector import Vector

TAG_RECORD = 6  # traits, cells, and 128 bits for the grammemes

# The first paradigms of every file are for tokens that are known by their shape.
UNKNOWN, LATIN, PUNCTUATION, INTEGER, REAL, ROMAN, ADVERB, NAME_INITIAL = range(8)
PATRONYMIC_INITIAL, INDECLINABLE, ABBREVIATED, ORDINAL, CARDINAL, SHAPES = range(8, 14)


class Tables:
    def __init__(self, container: Container) -> None:
        self.container = container  # it keeps every array below alive
        section = container.sections("automaton.")
        origin = container.origin
        try:
            self.words = Trie(section["words"], origin)
            self.endings = Trie(section["endings"], origin)
            self.name_endings = Trie(section["name-endings"], origin)
            self.prefixes = Trie(section["prefixes"], origin)
            self.stressed = Trie(section["stressed"], origin) if "stressed" in section else None
            self.classes = array_of(section["readings"])
            self.class_words = section["readings"].nbytes // 4
            self.forms = array_of(section["paradigms"])
            self.form_count = section["paradigms"].nbytes // 8
            self.affixes = array_of(section["affixes"])
            self.affix_count = section["affixes"].nbytes // 4
            self.tags = array_of(section["traits"])
            self.tag_count = section["traits"].nbytes // (4 * TAG_RECORD)
            self.weights = array_of(section["context"])
            self.weight_mask = max(section["context"].nbytes, 1) - 1
        except KeyError as error:
            raise damaged(origin, f"it has no section {error}") from None
        self.shapes = Vector()
        if not self._is_sound():
            raise damaged(origin, "the paradigm table points outside its sections")
        form: u32 = 0
        for _ in range(SHAPES):
            if form >= self.form_count:
                raise damaged(origin, "the paradigm table is too short")
            self.shapes.push(form)
            form = self.end(form)

    def _is_sound(self) -> Flag:
        """What lets the methods below go unchecked, given a form below `form_count`."""
        sound: Flag = True
        previous: u32 = 0
        for form in range(self.form_count):
            offset: Size = self.forms[2 * form] >> 8
            index = self.forms[2 * form + 1] >> 9 & 511
            sound &= (
                (offset >= self.prefix_length(form))
                & (offset + self.suffix_length(form) <= self.affix_count)
                & (self.tag(form) < self.tag_count)
                & ((index == 0) | (index == previous))
                & (self.headword(form) < self.form_count)
            )
            previous = index + 1
        for offset in range(self.affix_count):
            sound &= self.affixes[offset] <= 0x10FFFF
        return sound

    def shape(self, kind: Size) -> u32:
        return self.shapes.data[kind]

    def tag(self, form: u32) -> u32:
        return self.forms[2 * form + 1] >> 18

    def traits(self, form: u32) -> u32:
        return self.tags[TAG_RECORD * self.tag(form)]

    def cells(self, form: u32) -> u32:
        return self.tags[TAG_RECORD * self.tag(form) + 1] & ALL_CELLS

    def first(self, form: u32) -> u32:
        return form - (self.forms[2 * form + 1] >> 9 & 511)

    def end(self, form: u32) -> u32:
        """The row after the paradigm's last."""
        form += 1
        while form < self.form_count and self.first(form) != form:
            form += 1
        return form

    def headword(self, form: u32) -> u32:
        return self.first(form) + (self.forms[2 * form + 1] & 511)

    def prefix_length(self, form: u32) -> Size:
        return self.forms[2 * form] >> 6 & 3

    def suffix_length(self, form: u32) -> Size:
        return self.forms[2 * form] & 63

    def suffix(self, form: u32) -> Array:
        return after(self.affixes, self.forms[2 * form] >> 8)

    def counterpart(self, form: u32, model: u32) -> u32:
        """The row of `form`'s paradigm that is inflected as `model` is, or 0 if there is none."""
        wanted = self.traits(model)
        essential = RARE_CASE | (CASE | NUMBER if wanted & CASE else POS | INFLECTION)
        best: u32 = 0
        fewest = 33
        for candidate in range(self.first(form), self.end(form)):
            difference = self.traits(candidate) ^ wanted
            if not difference & essential and popcount(difference) < fewest:
                best = candidate
                fewest = popcount(difference)
        return best
