"""What the context model sees of the words around one: a sketch of each, made on demand.

A sketch needs no context itself, so a choice never depends on an earlier choice.
"""

from __future__ import annotations

from typing import final

from morph.grammar.traits import (
    INFLECTION,
    NUMB,
    POS,
    PRONOMINAL,
    PROPER,
    TRANSITIVE,
    is_modifier,
    is_nominal,
)
from morph.lexicon.readings import NAT, Readings
from morph.lexicon.sections import Tables
from morph.native.markers import native, noexcept
from morph.native.primitives import Array, Size, after, mix, u32
from morph.native.vector import Vector
from morph.tagger.single_words import (
    CAPITALISED,
    INITIAL,
    LOWER,
    MID_SENTENCE,
    OPENING,
    analyse,
    casing_of,
)
from morph.text.folded import line_breaks
from morph.text.letters import BREAK, CAPITAL, LETTER, MARK, SPACE, plain_mark

# The words of a sketch. OWNER is the word's number plus one.
SPELLING, ENDING, TOP, KINDS, NOUN_CELLS, MODIFIER_CELLS, GAP, CASING, OWNER, SKETCH = range(10)
BOUNDARY = 1  # as a gap: a sentence ends here. Otherwise 0, or the gap's first mark
_RING = 16


@final
@native
class Neighbours:
    found: Readings
    sketches: Vector
    blank: Vector
    units: Array
    bounds: Array
    values: Array
    count: Size

    def __init__(self, tables: Tables) -> None:
        self.found = Readings(tables)
        self.sketches = Vector([0] * (_RING * SKETCH))
        self.blank = Vector([0] * SKETCH)
        self.blank.data[GAP] = BOUNDARY

    @noexcept
    def start(self, units: Array, bounds: Vector, values: Vector) -> None:
        self.units = units
        self.bounds = bounds.data
        self.values = values.data
        self.count = bounds.size >> 1
        for slot in range(_RING):
            self.sketches.data[slot * SKETCH + OWNER] = 0

    @noexcept
    def gap(self, word: Size) -> u32:
        """What stands before a word."""
        if word <= 0 or word >= self.count:
            return BOUNDARY
        units = self.units
        start: Size = self.bounds[2 * word - 1]
        end: Size = self.bounds[2 * word]
        if end == start + 1 and units[start] & (SPACE | BREAK) == SPACE:
            return ord(".") if units[start - 1] & LETTER == ord(".") else 0
        first: u32 = 0
        closing: bool = False
        for index in range(start, end):
            if units[index] & MARK:
                mark = plain_mark(units[index] & LETTER)
                closing = closing or mark in (ord("."), ord("!"), ord("?"), ord("…"))
                if mark in (ord("`"), ord("'")):
                    mark = ord('"')
                first = first or mark
        breaks = line_breaks(units, start, end)
        abbreviated: bool = first == ord(".") and start - self.bounds[2 * word - 2] == 1
        if breaks > 1 or (units[end] & CAPITAL and (breaks or (closing and not abbreviated))):
            return BOUNDARY
        return first

    @noexcept
    def casing(self, word: Size) -> u32:
        start: Size = self.bounds[2 * word]
        if not self.units[start] & CAPITAL:
            return LOWER
        end: Size = self.bounds[2 * word + 1]
        casing = casing_of(after(self.units, start), end - start)
        if casing == INITIAL:
            point: Size = end + (self.units[end] & SPACE != 0)
            if self.units[point] & LETTER != ord("."):
                return OPENING
        if casing == CAPITALISED:
            gap = self.gap(word)
            if gap == BOUNDARY:
                return OPENING
            return MID_SENTENCE if gap in (0, ord(","), ord("."), ord("(")) else CAPITALISED
        return casing

    @noexcept
    def load(self, found: Readings, word: Size) -> None:
        start: Size = self.bounds[2 * word]
        size: Size = self.bounds[2 * word + 1] - start
        analyse(found, after(self.units, start), size, self.values[word], self.casing(word))

    @noexcept
    def sketch(self, word: Size) -> Array:
        sketch = after(self.sketches.data, (word & (_RING - 1)) * SKETCH)
        if sketch[OWNER] != word + 1:
            self.load(self.found, word)
            self.draw(self.found, word)
        return sketch

    @noexcept
    def beside(self, word: Size, side: Size) -> Array:
        """The sketch of the next word to the left (-1) or right (1), blank past a sentence."""
        if self.gap(word + (side > 0)) == BOUNDARY:
            return self.blank.data
        return self.sketch(word + side)

    @noexcept
    def draw(self, found: Readings, word: Size) -> Array:
        """Sketch a word whose readings are in `found`."""
        sketch = after(self.sketches.data, (word & (_RING - 1)) * SKETCH)
        if sketch[OWNER] == word + 1:
            return sketch
        best = found.cheapest()
        top = found.traits(best)
        start: Size = self.bounds[2 * word]
        end: Size = self.bounds[2 * word + 1]
        last = self.units[end - 1] & LETTER
        if top & POS == NUMB:  # only the last digit matters to a noun
            spelling: u32 = 2 if last == ord("1") else 3 if ord("2") <= last <= ord("4") else 4
            spelling += 4 * (end - start == 4)  # or that it is a year
            sketch[ENDING] = spelling
        else:
            spelling = 1
            for index in range(start, end):
                spelling = spelling * 31 + (self.units[index] & LETTER) & 0x3FFFFFF
            sketch[ENDING] = mix(last << 11, self.units[max(start, end - 2)] & LETTER)
        kinds: u32 = 0
        noun_cells: u32 = 0
        modifier_cells: u32 = 0
        one: u32 = 1
        for index in range(found.count):
            extra = found.costs[index] - found.costs[best]
            if extra <= 5 * NAT:
                traits = found.traits(index)
                if extra <= 3 * NAT:
                    kinds |= one << (traits & POS)
                if is_modifier(traits):
                    modifier_cells |= found.tables.cells(found.items[index].form)
                elif is_nominal(traits):
                    noun_cells |= found.tables.cells(found.items[index].form)
        sketch[SPELLING] = mix(spelling, 0) | 1
        sketch[TOP] = top & (POS | INFLECTION | PROPER | PRONOMINAL | TRANSITIVE)
        sketch[KINDS] = kinds
        sketch[NOUN_CELLS] = noun_cells
        sketch[MODIFIER_CELLS] = modifier_cells
        sketch[GAP] = self.gap(word)
        sketch[CASING] = self.casing(word)
        sketch[OWNER] = word + 1
        return sketch
