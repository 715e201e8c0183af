"""From lexemes to the trie of their forms and the classes of readings that it points to."""

from __future__ import annotations

import cython

from morph.errors import LimitError

if not cython.compiled:
    from morph.dictionary.readings import *
    from morph.dictionary.tables import Tables
    from morph.dictionary.traits import *
    from morph.machine import *
    from morph.text.folded import Folded
    from morph.text.letters import *
    from morph.trie.builder import build_trie
    from morph.trie.keys import Keys
    from morph.vector import Interner, Vector


class FormIndex:
    """Adds lexemes to the words that `tables` already has. The new readings come first."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.keys = Keys()
        self.rows = Vector()  # for each key: its form, its lexeme and its two words of variants
        self.chars = Vector()
        self.stem = Folded()
        self.found = Readings(tables)
        self.lexemes = 0
        self.spellings = 0  # how many distinct forms are new

    def add(self, stem: str, first: u32) -> None:
        """Add the lexeme whose paradigm starts at row `first`."""
        self.stem.read_str(stem)
        if "’" in stem and self.stem.size == len(stem):
            self.stem.units[stem.index("’")] |= VARIANT
        for form in range(first, self.tables.end(first)):
            size = spell_form(self.tables, self.stem, form, self.chars)
            if size:
                self.keys.add(self.chars.data, 0, size)
                variants = variants_of(self.chars.data, 0, size)
                self.rows.push_pair(form, self.lexemes)
                self.rows.push_pair(low32(variants), variants >> 32)
        self.lexemes += 1

    def weigh(self, key: Array, size: Size, numbers: Array) -> None:
        """Set the costs of the readings in `found`, which are those of the keys `numbers`."""

    def sections(self, source: u32 = 0) -> dict[str, memoryview]:
        found: Readings = self.found
        base = self.tables.words
        pool: Vector = Vector()
        pool.extend(self.tables.classes, max(self.tables.class_words - 2, 0))
        if not pool.size:
            pool.push(LAST)
        classes: Interner = Interner(pool)
        values: Vector = Vector()
        for group in range(self.keys.sort()):
            if group & 0xFFFF == 0:
                check_signals()
            numbers = after(self.keys.order.data, self.keys.groups.data[group])
            count = self.keys.groups.data[group + 1] - self.keys.groups.data[group]
            key = self.keys.key(numbers[0])
            size = self.keys.length(numbers[0])
            old = base.find(key, 0, size)
            found.count = 0
            found.load(old, key, 0, size, FROM_DICTIONARY, 0)
            self.spellings -= count_spellings(found)
            if count + found.count > MOST - 50:  # room for initials and guessed names
                raise LimitError(f"{string_of(key, 0, size)!r} has over {MOST - 50} readings")
            found.count = 0
            for index in range(count):
                row = after(self.rows.data, 4 * numbers[index])
                variants: u64 = row[3]
                found.add(Reading(row[0], source, 0, size, variants << 32 | row[2], 0, 0), 0)
            self.weigh(key, size, numbers)
            found.load(old, key, 0, size, FROM_DICTIONARY, 10 * NAT)
            self.spellings += count_spellings(found)
            values.push(write_class(found, key, size, classes))
        pool.push_pair(0, 0)  # a reader looks two words ahead
        trie = build_trie(self.keys, values.data, True, base if base.depth else None)
        return {"words": trie.section(), "readings": pool.view()}


def spell_form(tables: Tables, stem: Folded, form: u32, units: Vector) -> Size:
    """Set `units` to a form of a stem, and return its length."""
    prefix = tables.prefix_length(form)
    affixes = after(tables.affixes, (tables.forms[2 * form] >> 8) - prefix)
    size = prefix + stem.size + tables.suffix_length(form)
    spelling = units.resize(size)
    for index in range(size - stem.size):
        spelling[index if index < prefix else index + stem.size] = unit_of(affixes[index])
    for index in range(stem.size):
        spelling[prefix + index] = stem.units[index]
    return size


def count_spellings(found: Readings) -> Size:
    """How many of the readings differ in their ё."""
    distinct: Size = 0
    for index in range(found.count):
        earlier: Size = 0
        while found.items[earlier].variants != found.items[index].variants:
            earlier += 1
        distinct += earlier == index
    return distinct


def sort_by_cost(found: Readings) -> None:
    for index in range(1, found.count):
        reading = found.items[index]
        cost = found.costs[index]
        place = index
        while place and found.costs[place - 1] > cost:
            found.items[place] = found.items[place - 1]
            found.costs[place] = found.costs[place - 1]
            place -= 1
        found.items[place] = reading
        found.costs[place] = cost


def write_class(found: Readings, units: Array, size: Size, classes: Interner) -> Size:
    """Store the readings, cheapest first, and return their class. With no word, `size` is 0."""
    sort_by_cost(found)
    names: Size = 0
    for index in range(found.count):
        found.costs[index] = min(found.costs[index], 63 * 8) & ~7  # as the file will have it
        names += found.traits(index) & PROPER != 0
    flags: u32 = 0
    if size:
        found.group(units, size)
        if found.choose() == 0:
            flags = SURE | (SURE_CAPITALISED if names == 0 or names == found.count else 0)
    start = classes.pool.size
    for index in range(found.count):
        reading = found.items[index]
        flags |= (OWN if reading.source == FROM_USER else 0) | (index == found.count - 1) * LAST
        write_reading(classes.pool, reading.form, found.costs[index], flags, reading.variants)
        flags = 0
    return classes.intern(start)
