"""From lexemes to the trie of their forms and the sets of readings that it points to."""

from __future__ import annotations

from morph.errors import LimitError
from morph.grammar.traits import PROPER
from morph.lexicon.readings import (
    COST_STEP,
    FROM_DICTIONARY,
    FROM_USER,
    HIGHEST_STORED_COST,
    MOST,
    NAT,
    Reading,
    Readings,
    StoredReading,
    StoredVariants,
    variants_of,
)
from morph.lexicon.sections import Tables
from morph.native.markers import Record, Visible, cfunc, native
from morph.native.primitives import Array, Size, after, check_signals, low32, string_of, u32, u64
from morph.native.vector import Interner, Vector
from morph.text.folded import Folded
from morph.text.letters import VARIANT, unit_of
from morph.trie.builder import build_trie
from morph.trie.keys import Keys


class KeyOrigin(Record):
    """Where a key of the index comes from."""

    form: u32
    lexeme: u32
    variants: u64


@native
class FormIndex:
    """Adds lexemes to the words that `tables` already has. The new readings come first."""

    tables: Tables
    keys: Keys
    origins: Vector  # a KeyOrigin for each key
    chars: Vector
    stem: Folded
    found: Readings
    lexemes: Size
    spellings: Visible[Size]  # how many distinct forms are new

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.keys = Keys()
        self.origins = Vector()
        self.chars = Vector()
        self.stem = Folded()
        self.found = Readings(tables)
        self.lexemes = 0
        self.spellings = 0

    def add(self, stem: str, first: u32) -> None:
        """Add the lexeme whose paradigm starts at row `first`."""
        self.stem.read_str(stem)
        if "’" in stem and self.stem.size == len(stem):
            self.stem.units[stem.index("’")] |= VARIANT
        for form in range(first, self.tables.end(first)):
            size = spell_form(self.tables, self.stem, form, self.chars)
            if size:
                self.keys.add(self.chars.data, 0, size)
                origin = KeyOrigin.at(self.origins.grow(KeyOrigin.WIDTH), 0)
                origin.form = form
                origin.lexeme = self.lexemes
                origin.variants = variants_of(self.chars.data, 0, size)
        self.lexemes += 1

    @cfunc
    def weigh(self, key: Array, size: Size, numbers: Array) -> None:
        """Set the costs of the readings in `found`, which are those of the keys `numbers`."""

    def sections(self, source: u32 = 0) -> dict[str, memoryview]:
        found: Readings = self.found
        base = self.tables.words
        sets = reopen_sets(self.tables)
        values: Vector = Vector()
        for group in range(self.keys.sort()):
            if group & 0xFFFF == 0:
                check_signals()
            numbers = after(self.keys.order.data, self.keys.groups.data[group])
            count = self.keys.groups.data[group + 1] - self.keys.groups.data[group]
            key = self.keys.key(numbers[0])
            size = self.keys.length(numbers[0])
            old = base.find(key, 0, size)
            found.load_known(old, key, 0, size)
            self.spellings -= count_spellings(found)
            if count + found.count > MOST - 50:  # room for initials and guessed names
                raise LimitError(f"{string_of(key, 0, size)!r} has over {MOST - 50} readings")
            found.count = 0
            for index in range(count):
                origin = KeyOrigin.nth(self.origins.data, numbers[index])
                found.add(Reading(origin.form, source, 0, size, origin.variants, 0, 0), 0)
            self.weigh(key, size, numbers)
            found.load(old, key, 0, size, FROM_DICTIONARY, 10 * NAT)
            self.spellings += count_spellings(found)
            values.push(write_reading_set(found, key, size, sets))
        trie = build_trie(self.keys, values.data, True, base if base.depth else None)
        return {"words": trie.section(), "readings": close_sets(sets)}


@cfunc
def spell_form(tables: Tables, stem: Folded, form: u32, units: Vector) -> Size:
    """Set `units` to a form of a stem, and return its length."""
    prefix = tables.prefix_length(form)
    affixes = tables.prefix_and_suffix(form)
    size = prefix + stem.size + tables.suffix_length(form)
    spelling = units.resize(size)
    for index in range(size - stem.size):
        spelling[index if index < prefix else index + stem.size] = unit_of(affixes[index])
    for index in range(stem.size):
        spelling[prefix + index] = stem.units[index]
    return size


@cfunc
def count_spellings(found: Readings) -> Size:
    """How many of the readings differ in their ё."""
    distinct: Size = 0
    for index in range(found.count):
        earlier: Size = 0
        while found.items[earlier].variants != found.items[index].variants:
            earlier += 1
        distinct += earlier == index
    return distinct


@cfunc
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


@cfunc
def reopen_sets(tables: Tables) -> Interner:
    """A copy of the sets of readings that more can be added to."""
    pool: Vector = Vector()
    pool.extend(tables.reading_sets, max(tables.reading_sets_size - StoredVariants.WIDTH, 0))
    if not pool.size:  # position 0 stands for no set
        StoredReading.at(pool.zeros(StoredReading.WIDTH), 0).is_last = True
    return Interner(pool)


@cfunc
def close_sets(sets: Interner) -> memoryview:
    sets.pool.push_pair(0, 0)  # a reader takes any reading to have variants
    return sets.pool.view()


@cfunc
def write_reading_set(found: Readings, units: Array, size: Size, sets: Interner) -> Size:
    """Store the readings, cheapest first, and return their position. With no word, `size` is 0."""
    sort_by_cost(found)
    names: Size = 0
    for index in range(found.count):
        cost = min(found.costs[index], HIGHEST_STORED_COST)
        found.costs[index] = cost - cost % COST_STEP  # as the file will have it
        names += found.traits(index) & PROPER != 0
    is_sure: bool = False
    if size:
        found.group(units, size)
        is_sure = found.choose() == 0
    start = sets.pool.size
    for index in range(found.count):
        reading = found.items[index]
        stored = StoredReading.at(sets.pool.grow(StoredReading.WIDTH), 0)
        stored.is_last = index == found.count - 1
        stored.has_variants = reading.variants != 0
        stored.is_own = reading.source == FROM_USER
        stored.is_sure = is_sure and index == 0
        stored.is_sure_capitalised = is_sure and index == 0 and names in (0, found.count)
        stored.cost = found.costs[index] // COST_STEP
        stored.form = reading.form
        if reading.variants:
            halves = StoredVariants.at(sets.pool.grow(StoredVariants.WIDTH), 0)
            halves.low = low32(reading.variants)
            halves.high = reading.variants >> 32
    return sets.intern(start)
