"""The sections of a dictionary file, checked and ready to be read in place.

A form is a row of the paradigm table: a prefix, a suffix and a tag. A paradigm is a run of rows.
"""

from __future__ import annotations

import os
from typing import Annotated, Any, final

import cython

from morph.errors import FileError, damaged
from morph.grammar.traits import ALL_CELLS, CASE, INFLECTION, NUMBER, POS, RARE_CASE
from morph.native.markers import Record, Visible, inline, native, noexcept
from morph.native.primitives import Array, Size, after, array_of, popcount, u32, u64
from morph.native.vector import Vector
from morph.storage.bundled import BUNDLED
from morph.storage.container import DICTIONARY, Container
from morph.text.letters import CODE_POINTS
from morph.trie.nodes import Trie

# The first paradigms of every file are for tokens that are known by their shape.
UNKNOWN, LATIN, PUNCTUATION, INTEGER, REAL, ROMAN, ADVERB, NAME_INITIAL = range(8)
PATRONYMIC_INITIAL, INDECLINABLE, ABBREVIATED, ORDINAL, CARDINAL, SHAPES = range(8, 14)

DENSE_WORD_STATES = 1 << 13
_bundled: list[Any] = []  # its Tables, once they have been opened


class FormRow(Record):
    suffix_length: Annotated[u32, 6]
    prefix_length: Annotated[u32, 2]
    suffix_start: Annotated[u32, 24]  # in the affixes; the prefix stands right before it
    headword: Annotated[u32, 9]  # the index of its lemma's row, which may be past the paradigm
    index: Annotated[u32, 9]  # within its paradigm
    tag: Annotated[u32, 14]


class TagRow(Record):
    traits: u32
    cells: u32
    low_grammemes: u64  # a bit for each of the first 64 grammemes of the file
    high_grammemes: u64


@final
@native
class Tables:
    container: Visible[Container]  # it keeps every array below alive
    words: Visible[Trie]  # from each form to its set of readings
    endings: Trie
    name_endings: Trie
    prefixes: Trie
    stressed: Trie | None
    reading_sets: Array
    reading_sets_size: Size
    row_data: Array
    rows: FormRow  # the same, by field
    form_count: Size
    affixes: Array
    affix_count: Size
    tags: TagRow
    tag_count: Size
    weights: Array  # that rank guesses
    weight_count: u32
    shapes: Annotated[Array, SHAPES]  # the first row of each
    lazy_automaton: Any

    def __init__(self, container: Container) -> None:
        self.container = container
        self.lazy_automaton = None
        section = container.sections("automaton.")
        origin = container.origin
        try:
            self.words = Trie(section["words"], origin)
            self.endings = Trie(section["endings"], origin)
            self.name_endings = Trie(section["name-endings"], origin)
            self.prefixes = Trie(section["prefixes"], origin)
            self.stressed = Trie(section["stressed"], origin) if "stressed" in section else None
            self.reading_sets = array_of(section["readings"])
            self.reading_sets_size = section["readings"].nbytes // 4
            self.row_data = array_of(section["paradigms"])
            self.rows = FormRow.at(self.row_data, 0)
            self.form_count = section["paradigms"].nbytes // (4 * FormRow.WIDTH)
            self.affixes = array_of(section["affixes"])
            self.affix_count = section["affixes"].nbytes // 4
            self.tags = TagRow.at(array_of(section["traits"]), 0)
            self.tag_count = section["traits"].nbytes // (4 * TagRow.WIDTH)
            weights = section["guesser" if "guesser" in section else "context"]
            self.weights = array_of(weights)
            # In the older section, only the first quarter is the guesser's.
            self.weight_count = weights.nbytes >> (0 if "guesser" in section else 2)
        except KeyError as error:
            raise damaged(origin, f"it has no section {error}") from None
        if not self._is_sound():
            raise damaged(origin, "the paradigm table points outside its sections")
        form: u32 = 0
        for kind in range(SHAPES):
            if form >= self.form_count:
                raise damaged(origin, "the paradigm table is too short")
            self.shapes[kind] = form
            form = self.end(form)

    @noexcept
    def _is_sound(self) -> bool:
        """What lets the methods below go unchecked, given a form below `form_count`."""
        sound: bool = True
        following: u32 = 0
        for form in range(self.form_count):
            start: Size = self.rows[form].suffix_start
            index: u32 = self.rows[form].index
            sound &= (
                (start >= self.prefix_length(form))
                & (start + self.suffix_length(form) <= self.affix_count)
                & (self.tag(form) < self.tag_count)
                & ((index == 0) | (index == following))
                & (self.headword(form) < self.form_count)
            )
            following = index + 1
        for place in range(self.affix_count):
            sound &= self.affixes[place] < CODE_POINTS
        return sound

    @inline
    @noexcept
    def shape(self, kind: Size) -> u32:
        return self.shapes[kind]

    @inline
    @noexcept
    def tag(self, form: u32) -> u32:
        return self.rows[form].tag

    @inline
    @noexcept
    def traits(self, form: u32) -> u32:
        return self.tags[self.tag(form)].traits

    @inline
    @noexcept
    def cells(self, form: u32) -> u32:
        return self.tags[self.tag(form)].cells & ALL_CELLS

    @inline
    @noexcept
    def first(self, form: u32) -> u32:
        return form - self.rows[form].index

    @noexcept
    def end(self, form: u32) -> u32:
        """The row after the paradigm's last."""
        form += 1
        while form < self.form_count and self.rows[form].index:
            form += 1
        return form

    @inline
    @noexcept
    def headword(self, form: u32) -> u32:
        return self.first(form) + self.rows[form].headword

    @inline
    @noexcept
    def prefix_length(self, form: u32) -> Size:
        return self.rows[form].prefix_length

    @inline
    @noexcept
    def suffix_length(self, form: u32) -> Size:
        return self.rows[form].suffix_length

    @inline
    @noexcept
    def suffix(self, form: u32) -> Array:
        return after(self.affixes, self.rows[form].suffix_start)

    @inline
    @noexcept
    def prefix_and_suffix(self, form: u32) -> Array:
        return after(self.affixes, self.rows[form].suffix_start - self.prefix_length(form))

    @inline
    @noexcept
    def same_affixes(self, form: u32, other: u32) -> bool:
        return (
            self.rows[form].suffix_length == self.rows[other].suffix_length
            and self.rows[form].prefix_length == self.rows[other].prefix_length
            and self.rows[form].suffix_start == self.rows[other].suffix_start
        )

    @noexcept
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

    def automaton(self) -> Any:
        """The Automaton of `words`: the file's, or else one built on first use."""
        if self.lazy_automaton is None:
            from morph.trie.automaton import Automaton
            from morph.trie.linker import build_automaton

            if "automaton.states" in self.container:
                states = Trie(self.container["automaton.states"], self.container.origin)
                made = Automaton(states, self.container["automaton.outputs"])
            else:
                made = build_automaton(self.words, DENSE_WORD_STATES)
            with cython.critical_section(self):
                self.lazy_automaton = self.lazy_automaton or made
        return self.lazy_automaton


def bundled_tables() -> Tables:
    """Opened once a process."""
    if not _bundled:
        if not os.path.exists(BUNDLED):
            raise FileError(
                f"{BUNDLED}: the bundled dictionary is missing; "
                "in a checkout, `python tools/compile_dict.py` builds it"
            )
        _bundled.append(Tables(Container.open(BUNDLED, DICTIONARY)))
    tables: Tables = _bundled[0]
    return tables


def write_form(
    rows: Vector,
    prefix_length: Size,
    suffix_start: Size,
    suffix_length: Size,
    tag: Size,
    index: Size,
    headword: Size,
) -> None:
    row = FormRow.at(rows.grow(FormRow.WIDTH), 0)
    row.prefix_length = prefix_length
    row.suffix_start = suffix_start
    row.suffix_length = suffix_length
    row.tag = tag
    row.index = index
    row.headword = headword


def write_tag(rows: Vector, traits: u32, cells: u32, grammemes: int) -> None:
    row = TagRow.at(rows.grow(TagRow.WIDTH), 0)
    row.traits = traits
    row.cells = cells
    row.high_grammemes, row.low_grammemes = divmod(grammemes, 1 << 64)
