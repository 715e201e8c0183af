"""Every token that can stand in a term, and what it can stand for.

A symbol is a token as some term has it, or one hyphen-separated part of a family of forms.
Symbols that share a spelling, or a place in a term, get one class. So a token of the text has a
single class however ambiguous it is, and the automaton over classes is deterministic.
"""

from __future__ import annotations

import cython

from morph.errors import LimitError

if not cython.compiled:
    from typing import Any

    from morph.dictionary.parse import Parse
    from morph.dictionary.readings import *
    from morph.dictionary.tables import Tables
    from morph.machine import *
    from morph.matcher.family import anchor_of, in_family, stem_length
    from morph.matcher.tables import ANY_YO, WITH_YO, signature
    from morph.text.folded import Folded
    from morph.text.letters import *
    from morph.trie.builder import build_trie
    from morph.trie.keys import Keys
    from morph.trie.nodes import TABLED, Trie
    from morph.vector import Vector

MOST_FILTERED = 1 << 16
_EQUAL_MARKS = ('"«»„“”', "-–—−")


class Vocabulary:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.keys = Keys()
        self.rows = Vector()  # for each key: its symbol, its cells (0 as written), its variants
        self.parents = Vector()  # a union-find forest of the symbols
        self.entry_of = Vector()  # after `finish`: the entry of each written symbol
        self.entries = Vector([0, 0])
        self.chars = Vector()
        self.word = Folded()
        self.families: dict[Any, tuple[Any, ...]] = {}
        self.spellings: Any = {}
        self.marks: dict[str, int] = {}
        self.has_marks = self.has_latin = False

    def _new_symbols(self, count: Size) -> u32:
        for _ in range(count):
            self.parents.push(self.parents.size)
        return self.parents.size - count

    def _root(self, symbol: u32) -> u32:
        parents = self.parents.data
        while parents[symbol] != symbol:
            parents[symbol] = parents[parents[symbol]]
            symbol = parents[symbol]
        return symbol

    def join(self, first: u32, second: u32) -> None:
        first = self._root(first)
        second = self._root(second)
        self.parents.data[max(first, second)] = min(first, second)

    def _add(
        self, units: Array, start: Size, end: Size, symbol: u32, cells: u32, variants: u32
    ) -> None:
        self.keys.add(units, start, end)
        row = self.rows.grow(3)
        row[0] = symbol
        row[1] = cells
        row[2] = variants

    def written(self, units: Array, start: Size, end: Size) -> u32:
        """The symbol of a token as it is written."""
        self.has_latin |= is_latin(units[start])
        if units[start] & WORD:
            symbol = self._new_symbols(1)
            self._add(units, start, end, symbol, 0, 0)
            return symbol
        self.has_marks = True
        mark = chr(units[start] & LETTER)
        if mark not in self.marks:
            symbol = self._new_symbols(1)
            for equal in ([marks for marks in _EQUAL_MARKS if mark in marks] or [mark])[0]:
                self.marks[equal] = symbol
                self.chars.resize(1)[0] = ord(equal)
                self._add(self.chars.data, 0, 1, symbol, 0, 0)
        return self.marks[mark]

    def family(self, parse: Parse, parts: Size) -> tuple[Any, ...]:
        """The first of `parts` symbols for a reading's forms, and the hash of its lemma."""
        tables = self.tables
        reading = parse.reading
        anchor = anchor_of(tables, parse.form)
        lemma = parse.lemma
        guessed: Flag = reading.source > FROM_USER
        key = lemma, anchor, tables.first(parse.second), reading.start, parts
        known = self.families.get(key)
        if known is not None:
            return known
        symbol = self._new_symbols(parts)
        self.word.read_str(parse.text)
        units = self.word.units
        forms = self._distinct_forms(anchor, min(2, stem_length(tables, parse)), parse.second)
        for index in range(0, forms.size, 3):
            self.chars.size = 0
            form = after(forms.data, index)
            spell(tables, units, self.word.size, reading, form[0], form[1], self.chars)
            self._add_form(symbol, parts, form[2] | (ANY_YO if guessed else 0))
        self.chars.size = 0
        spell_lemma(tables, units, self.word.size, reading, self.chars)
        known = self.families[key] = symbol, digest_of(self.chars.data, 0, self.chars.size)
        return known

    def _distinct_forms(self, anchor: u32, stem: Size, second: u32) -> Vector:
        """For each spelling in a family: a form, its counterpart, and the cells of all such."""
        tables = self.tables
        key = (bit64(23) * tables.first(second) + anchor) * 3 + stem
        forms: Vector = self.spellings.get(key)
        if forms is not None:
            return forms
        forms = self.spellings[key] = Vector()
        for form in range(tables.first(anchor), tables.end(anchor)):
            other = tables.counterpart(second, form) if second else 0
            if (other or not second) and in_family(tables, anchor, form, stem):
                index: Size = 0
                while index < forms.size and (
                    tables.forms[2 * forms.data[index]] != tables.forms[2 * form]
                    or forms.data[index + 1] != other
                ):
                    index += 3
                if index == forms.size:
                    forms.push_pair(form, other)
                    forms.push(0)
                forms.data[index + 2] |= tables.cells(form)
        return forms

    def _add_form(self, symbol: u32, parts: Size, cells: u32) -> None:
        """Add the form in `chars`, part by part, if it has as many as the term's word."""
        size = self.chars.size
        units = self.chars.data
        count: Size = 1
        for index in range(size):
            char = units[index]
            units[index] = UNITS[char] or unit_of(char)
            count += not units[index] & WORD
        start: Size = 0
        for index in range(size + 1 if count == parts else 0):
            if index == size or not units[index] & WORD:
                variants = low32(variants_of(units, start, index))
                if start < index:
                    self._add(units, start, index, symbol, cells, variants)
                symbol += 1
                start = index + 1

    def finish(self) -> Trie:
        groups = self.keys.sort()
        order = self.keys.order.data
        starts = self.keys.groups.data
        rows = self.rows.data
        for group in range(groups):
            for place in range(starts[group] + 1, starts[group + 1]):
                self.join(rows[3 * order[place - 1]], rows[3 * order[place]])
        self.entry_of.zeros(self.parents.size)
        values: Vector = Vector()
        for group in range(groups):
            count: Size = starts[group + 1] - starts[group]
            values.push(self._write_entry(after(order, starts[group]), count))
        self.entries.push_pair(0, 0)  # a reader looks two words ahead
        if self.entries.size >= 1 << 27:
            raise LimitError("the terms have too many distinct forms for one matcher")
        return build_trie(self.keys, values.data, False, None)

    def filter(self) -> Vector:
        """After `finish`: a bit for each token's signature. Empty if most would be set."""
        bits: Vector = Vector()
        groups = self.keys.groups.size - 1
        if groups <= MOST_FILTERED:
            size: Size = 1
            while size < groups:
                size *= 2
            words = bits.zeros(size)
            for group in range(groups):
                number = self.keys.first_of(group)
                digest = signature(self.keys.key(number), 0, self.keys.length(number))
                words[digest >> 5 & (size - 1)] |= bit64(digest & 31)
        return bits

    def _write_entry(self, numbers: Array, count: Size) -> Size:
        first = after(self.rows.data, 3 * numbers[0])
        if not first[1] and self.entry_of.data[first[0]]:
            return self.entry_of.data[first[0]]  # marks that count as equal share their entry
        start = self.entries.size
        self.entries.push_pair(TABLED + self._root(first[0]), 0)  # no class has a mask bit
        previous = first
        cells_at: Size = 0
        for index in range(count):
            row = after(self.rows.data, 3 * numbers[index])
            if not row[1]:
                self.entry_of.data[row[0]] = start
                continue
            if cells_at and row[0] == previous[0] and row[2] == previous[2]:
                self.entries.data[cells_at] |= row[1]
            else:
                self.entries.push_pair(row[0], row[1] | (WITH_YO if row[2] else 0))
                cells_at = self.entries.size - 1
                if row[2]:
                    self.entries.push(row[2])
            previous = row
        self.entries.data[start + 1] = self.entries.size - start - 2
        return start
