"""Every token that can stand in a term, and what it can stand for.

A symbol is a token as some term has it, or one hyphen-separated part of a family of forms.
Symbols that share a spelling, or a place in a term, get one class. So a token of the text has a
single class however ambiguous it is, and the automaton over classes is deterministic.
"""

from __future__ import annotations

from typing import Any, final

from morph.errors import LimitError
from morph.lexicon.readings import (
    FROM_USER,
    Readings,
    digest_of,
    lemma_digest,
    spell,
    spell_lemma,
    variants_of,
)
from morph.lexicon.sections import Tables
from morph.matcher.build.term_forms import anchor_of, in_family, stem_length
from morph.matcher.records import ENTRY_BITS, Entry, EntryReading, TermToken, signature
from morph.native.markers import Record, cfunc, native, noexcept
from morph.native.primitives import Array, Size, after, bit64, low32, u32
from morph.native.vector import Interner, Vector
from morph.phrases.senses import Sense, Spelt, cell_of
from morph.tagger.misspellings import load_twin
from morph.tagger.word_form import WordForm
from morph.text.folded import Folded
from morph.text.letters import LETTER, UNITS, WORD, unit_of
from morph.trie.builder import build_lean_trie
from morph.trie.keys import Keys
from morph.trie.nodes import FIRST_RARE_LETTER, Trie

MOST_FILTERED = 1 << 16
LARGEST_ENTRY = 1 << ENTRY_BITS  # what a TermToken has room for
_TOO_MANY = "the terms have too many distinct forms for one matcher"


class _KeyOrigin(Record):
    """What a key of the vocabulary stands for."""

    symbol: u32
    cells: u32  # 0 for a token as written
    is_guessed: u32
    variants: u32  # where it has ё


class _Spelling(Record):
    """Forms of a family that are spelt alike."""

    form: u32
    second: u32
    cells: u32  # of them all


class Family(Record):
    symbol: u32  # the first: each part of a hyphenated word has one
    lemma: u32  # its hash


class _FamilyKey(Record):
    """What a lexeme's Family is found by. The Family follows it."""

    size: u32  # of the lemma
    anchor: u32
    second: u32
    start: u32
    parts: u32
    lemma: Array


@final
@native
class Vocabulary:
    tables: Tables
    keys: Keys
    origins: Vector  # a _KeyOrigin for each key
    parents: Vector  # a union-find forest of the symbols
    entry_of: Vector  # after `finish`: the entry of each written symbol
    entries: Vector
    chars: Vector
    word: Folded
    found: Readings
    families: Vector
    distinct_families: Interner
    made_families: dict[tuple[object, ...], int]  # the position of each Sense's
    spellings: dict[int, Vector]
    marks: dict[int, int]  # the symbol of each
    has_marks: bool

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.keys = Keys()
        self.origins = Vector()
        self.parents = Vector()
        self.entry_of = Vector()
        self.entries = Vector([0] * Entry.WIDTH)
        self.chars = Vector()
        self.word = Folded()
        self.found = Readings(tables)
        self.families = Vector()
        self.distinct_families = Interner(self.families)
        self.made_families = {}
        self.spellings = {}
        self.marks = {}
        self.has_marks = False

    @cfunc
    def _new_symbols(self, count: Size) -> u32:
        if self.parents.size + count >= LARGEST_ENTRY:
            raise LimitError(_TOO_MANY)
        for _ in range(count):
            self.parents.push(self.parents.size)
        return self.parents.size - count

    @cfunc
    def _root(self, symbol: u32) -> u32:
        parents = self.parents.data
        while parents[symbol] != symbol:
            parents[symbol] = parents[parents[symbol]]
            symbol = parents[symbol]
        return symbol

    @cfunc
    def join(self, first: u32, second: u32) -> None:
        first = self._root(first)
        second = self._root(second)
        self.parents.data[max(first, second)] = min(first, second)

    @cfunc
    def _add(self, units: Array, start: Size, end: Size, symbol: u32) -> _KeyOrigin:
        """Add a key as written. The caller may say more of it."""
        self.keys.add(units, start, end)
        origin = _KeyOrigin.at(self.origins.grow(_KeyOrigin.WIDTH), 0)
        origin.symbol = symbol
        origin.cells = origin.is_guessed = origin.variants = 0
        return origin

    @cfunc
    def written(self, units: Array, start: Size, end: Size) -> u32:
        """The symbol of a token as it is written."""
        if units[start] & WORD:
            symbol = self._new_symbols(1)
            self._add(units, start, end, symbol)
            return symbol
        self.has_marks = True
        mark: u32 = units[start] & LETTER
        if mark not in self.marks:
            self.marks[mark] = self._new_symbols(1)
            self._add(units, start, end, self.marks[mark])
        return self.marks[mark]

    @cfunc
    def list_families(self, reading: Any, parts: Size, is_guessed: bool, listed: Vector) -> None:
        """Add the Family of a WordForm or a Sense to `listed`, unless it is there."""
        if not isinstance(reading, WordForm):
            self._list(self._family_of_sense(reading, parts, is_guessed), listed)
            return
        form: WordForm = reading
        self.word.read_str(form.text)
        self._list(self._family_of_form(form, parts), listed)
        self.found.count = 0
        if is_guessed and load_twin(self.found, self.word.units, self.word.size):
            self._list(self._family_of_form(form, parts), listed)  # without its Latin letters

    @cfunc
    def _list(self, position: Size, listed: Vector) -> None:
        family = Family.at(self.families.data, position)
        for index in range(listed.size // Family.WIDTH):
            if Family.nth(listed.data, index).symbol == family.symbol:
                return
        listed.push_pair(family.symbol, family.lemma)

    @cfunc
    def _family_of_sense(self, sense: Sense, parts: Size, is_guessed: bool) -> Size:
        key = sense.identity(), parts
        position = self.made_families.get(key)
        if position is None:
            symbol = self._new_symbols(parts)
            form: Spelt
            for form in sense.spellings():
                chars = self.chars.resize(len(form.word))
                for index in range(self.chars.size):
                    chars[index] = ord(form.word[index])
                self._add_form(symbol, parts, cell_of(form.traits), is_guessed)
            position = self.made_families[key] = self.families.size
            self.families.push_pair(symbol, lemma_digest(sense.lemma()))
        return position

    @noexcept
    def settle(self, token: TermToken) -> u32:
        """After `finish`: give a token its entry in place of its symbol, and return its class."""
        token.entry = self.entry_of.data[token.entry]
        return Entry.at(self.entries.data, token.entry).token_class

    @cfunc
    def _family_of_form(self, candidate: WordForm, parts: Size) -> Size:
        """Where the Family lies that `word` has, if it is read so."""
        tables = self.tables
        reading = candidate.reading
        anchor = anchor_of(tables, candidate.form)
        units = self.word.units
        start = self.families.size
        self.families.grow(_FamilyKey.WIDTH)
        spell_lemma(tables, units, self.word.size, reading, self.families)
        length = self.families.size - start
        key = _FamilyKey.at(self.families.data, start)
        key.size = length - _FamilyKey.WIDTH
        key.anchor = anchor
        key.second = tables.first(candidate.second)
        key.start = reading.start
        key.parts = parts
        lemma = digest_of(key.lemma, 0, key.size)
        position = self.distinct_families.intern(start) + length
        if position < start + length:
            return position
        symbol = self._new_symbols(parts)
        self.families.push_pair(symbol, lemma)
        stem = min(2, stem_length(tables, candidate))
        forms = self._distinct_forms(anchor, stem, candidate.second)
        for index in range(forms.size // _Spelling.WIDTH):
            self.chars.size = 0
            each = _Spelling.nth(forms.data, index)
            spell(tables, units, self.word.size, reading, each.form, each.second, self.chars)
            self._add_form(symbol, parts, each.cells, reading.source > FROM_USER)
        return position

    @cfunc
    def _distinct_forms(self, anchor: u32, stem: Size, second: u32) -> Vector:
        """The _Spellings of a family."""
        tables = self.tables
        key = (bit64(23) * tables.first(second) + anchor) * 3 + stem
        forms: Vector | None = self.spellings.get(key)
        if forms is not None:
            return forms
        forms = self.spellings[key] = Vector()
        for form in range(tables.first(anchor), tables.end(anchor)):
            other = tables.counterpart(second, form) if second else 0
            if (other or not second) and in_family(tables, anchor, form, stem):
                count = forms.size // _Spelling.WIDTH
                spellings = _Spelling.at(forms.reserve(forms.size + _Spelling.WIDTH), 0)
                index: Size = 0
                while index < count and not (
                    tables.same_affixes(spellings[index].form, form)
                    and spellings[index].second == other
                ):
                    index += 1
                if index == count:
                    forms.size += _Spelling.WIDTH
                    spellings[index].form = form
                    spellings[index].second = other
                    spellings[index].cells = 0
                spellings[index].cells |= tables.cells(form)
        return forms

    @cfunc
    def _add_form(self, symbol: u32, parts: Size, cells: u32, guessed: bool) -> None:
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
                if start < index:
                    origin = self._add(units, start, index, symbol)
                    origin.cells = cells
                    origin.is_guessed = guessed
                    origin.variants = low32(variants_of(units, start, index))
                symbol += 1
                start = index + 1

    @cfunc
    def finish(self) -> Trie:
        groups = self.keys.sort()
        order = self.keys.order.data
        starts = self.keys.groups.data
        origins = _KeyOrigin.at(self.origins.data, 0)
        for group in range(groups):
            for place in range(starts[group] + 1, starts[group + 1]):
                self.join(origins[order[place - 1]].symbol, origins[order[place]].symbol)
        self.entry_of.zeros(self.parents.size)
        values: Vector = Vector()
        for group in range(groups):
            count: Size = starts[group + 1] - starts[group]
            values.push(self._write_entry(after(order, starts[group]), count))
        self.entries.push_pair(0, 0)  # a reader takes any reading to have ё
        if self.entries.size >= LARGEST_ENTRY:
            raise LimitError(_TOO_MANY)
        return build_lean_trie(self.keys, values.data, False)

    @cfunc
    def filter(self) -> Vector:
        """After `finish`: a bit for each token's signature. Empty if most would be set."""
        bits: Vector = Vector()
        groups = self.keys.groups.size - 1
        if groups <= MOST_FILTERED:
            size: Size = 1
            while size < groups:
                size *= 2
            filled = bits.zeros(size)
            for group in range(groups):
                number = self.keys.first_of(group)
                digest = signature(self.keys.key(number), 0, self.keys.length(number))
                filled[digest >> 5 & (size - 1)] |= bit64(digest & 31)
        return bits

    @cfunc
    def _write_entry(self, numbers: Array, count: Size) -> Size:
        """The entry of the equal keys with these numbers."""
        first = _KeyOrigin.nth(self.origins.data, numbers[0])
        start = self.entries.size
        Entry.at(self.entries.grow(Entry.WIDTH), 0).token_class = FIRST_RARE_LETTER + self._root(
            first.symbol
        )
        previous = first
        last: Size = 0  # where the latest reading starts
        for index in range(count):
            origin = _KeyOrigin.nth(self.origins.data, numbers[index])
            if not origin.cells:
                self.entry_of.data[origin.symbol] = start
                continue
            if not (
                last and origin.symbol == previous.symbol and origin.variants == previous.variants
            ):
                last = self.entries.size
                reading = EntryReading.at(self.entries.grow(EntryReading.WIDTH), 0)
                reading.lexeme = origin.symbol
                reading.cells = reading.takes_any_yo = 0
                reading.has_yo = origin.variants != 0
                if origin.variants:
                    self.entries.push(origin.variants)
            reading = EntryReading.at(self.entries.data, last)
            reading.cells |= origin.cells
            reading.takes_any_yo |= origin.is_guessed
            previous = origin
        Entry.at(self.entries.data, start).size = self.entries.size - start - Entry.WIDTH
        return start
