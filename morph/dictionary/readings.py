"""The readings of one word: loading them, choosing one, and spelling their other forms.

A cost is a negative logarithm of probability, NAT to a nat.
"""

from __future__ import annotations

import cython

if not cython.compiled:
    from typing import NamedTuple

    from morph.dictionary.tables import *
    from morph.dictionary.traits import *
    from morph.machine import *
    from morph.text.letters import *
    from morph.vector import Vector

    # Letters `start:end` of a word are in `form`. The rest never changes, unless `second` gives
    # the form of all that follows the hyphen at `end` (диван-кровать). Bit i of `variants` is set
    # if the letter i places before the part's last one is ё.
    Reading = NamedTuple(  # noqa: UP014 - a class statement would clash with the .pxd's struct
        "Reading",
        [
            ("form", int),
            ("source", int),
            ("start", int),
            ("end", int),
            ("variants", int),
            ("second", int),
            ("second_variants", int),
        ],
    )


# A class is a run of words: 21 bits of form, 6 of cost in quarter nats, and these flags.
LAST = 1
HAS_VARIANTS = 2  # two words follow
OWN = 4
SURE = 8  # on the first reading: it is the choice for the word in lower case
SURE_CAPITALISED = 16

NAT = 32
MOST = 256
FROM_DICTIONARY, FROM_USER, FROM_GUESS, FROM_SHAPE = range(4)

ODDS = as_reals(allocate(2 * 1024))  # by the difference in cost
for _cost in range(1024):
    ODDS[_cost] = exp(_cost / (-1.0 * NAT))


def plain(form: u32, source: u32, start: Size, end: Size) -> Reading:
    return Reading(form, source, start, end, 0, 0, 0)


def variants_of(units: Array, start: Size, end: Size) -> u64:
    variants: u64 = 0
    for index in range(max(start, end - 64), end):
        variants = variants << 1 | (units[index] & VARIANT != 0)
    return variants


def digest_of(chars: Array, start: Size, end: Size) -> u32:
    """A lemma's hash. Saved matchers and the context model both hold these."""
    digest: u32 = 0
    for index in range(start, end):
        digest = mix(digest, chars[index])
    return digest


def write_reading(classes: Vector, form: u32, cost: u32, flags: u32, variants: u64) -> None:
    classes.push(form << 11 | min(cost >> 3, 63) << 5 | flags | (HAS_VARIANTS if variants else 0))
    if variants:
        classes.push_pair(low32(variants), variants >> 32)


def spell(
    tables: Tables, units: Array, size: Size, reading: Reading, form: u32, second: u32, out: Vector
) -> None:
    """Append the characters of the word, put into `form` (and `second`)."""
    start: Size = reading.start
    end: Size = reading.end
    if start:
        _copy(units, 0, start, out)
    _respell(tables, after(units, start), end - start, reading.variants, reading.form, form, out)
    if reading.second:
        _copy(units, end, end + 1, out)
        rest = after(units, end + 1)
        _respell(tables, rest, size - end - 1, reading.second_variants, reading.second, second, out)
    elif end < size:
        _copy(units, end, size, out)


def spell_lemma(tables: Tables, units: Array, size: Size, reading: Reading, out: Vector) -> None:
    second = tables.headword(reading.second) if reading.second else 0
    spell(tables, units, size, reading, tables.headword(reading.form), second, out)


def _copy(units: Array, start: Size, end: Size, out: Vector) -> None:
    chars = out.grow(end - start)
    for index in range(end - start):
        chars[index] = spelt(units[start + index])


def _respell(
    tables: Tables, units: Array, size: Size, variants: u64, form: u32, target: u32, out: Vector
) -> None:
    skipped = tables.prefix_length(form)
    stem = max(0, size - skipped - tables.suffix_length(form))
    prefix = tables.prefix_length(target)
    affixes = prefix + tables.suffix_length(target)
    source = after(tables.affixes, (tables.forms[2 * target] >> 8) - prefix)
    chars = out.grow(stem + affixes)
    for index in range(prefix):
        chars[index] = source[index]
    flags: u32 = 0
    for index in range(stem):
        flags |= units[skipped + index]
        chars[prefix + index] = units[skipped + index] & LETTER
    if variants or flags & VARIANT:
        for index in range(stem):
            place = size - 1 - skipped - index
            variant = VARIANT if place < 64 and variants >> place & 1 else 0
            chars[prefix + index] = spelt(units[skipped + index] | variant)
    for index in range(prefix, affixes):
        chars[stem + index] = source[index]


class Readings:
    """`items[:count]` with their `costs`, in the order of loading."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        if not cython.compiled:
            self.items = [plain(0, 0, 0, 0)] * MOST
        self.count = self.lemma_count = 0
        self.scratch = Vector()
        self.numbers = Vector()
        self.costs = self.numbers.zeros(7 * MOST)
        self.groups = after(self.costs, MOST)  # for each reading, the number of its lemma
        self.lemmas = after(self.costs, 2 * MOST)  # a hash of each lemma
        self.shares = as_reals(after(self.costs, 3 * MOST))  # the probability of each reading
        self.totals = as_reals(after(self.costs, 5 * MOST))  # and of each lemma

    def add(self, reading: Reading, cost: u32) -> None:
        if self.count < MOST:
            self.items[self.count] = reading
            self.costs[self.count] = cost
            self.count += 1

    def add_paradigm(self, form: u32, source: u32, size: Size, cost: u32) -> None:
        """Read the whole word as each form of a paradigm whose forms are spelt alike."""
        for each in range(form, self.tables.end(form)):
            self.add(plain(each, source, 0, size), cost)

    def remove(self, index: Size) -> None:
        self.count -= 1
        for later in range(index, self.count):
            self.items[later] = self.items[later + 1]
            self.costs[later] = self.costs[later + 1]

    def _decode(self, position: Size, start: Size, end: Size, source: u32) -> Reading:
        # In range: callers keep `position` two words short of the end.
        word = self.tables.classes[position]
        variants: u64 = 0
        if word & HAS_VARIANTS:
            variants = self.tables.classes[position + 2]
            variants = variants << 32 | self.tables.classes[position + 1]
        if word & OWN and source == FROM_DICTIONARY:
            source = FROM_USER
        form = word >> 11 if word >> 11 < self.tables.form_count else 0
        return Reading(form, source, start, end, variants, 0, 0)

    def load(
        self, value: u32, units: Array, start: Size, end: Size, source: u32, cost: u32
    ) -> Size:
        """Add the readings of class `value` that an explicit ё allows, and return how many."""
        first = self.count
        written = variants_of(units, start, end) if value else 0
        position: Size = value
        while value and position + 2 < self.tables.class_words and self.count < MOST:
            word = self.tables.classes[position]
            reading = self._decode(position, start, end, source)
            if not written & ~reading.variants:
                self.add(reading, cost + (word >> 5 & 63) * 8)
            if word & LAST:
                break
            position += 3 if word & HAS_VARIANTS else 1
        return self.count - first

    def is_sure(self, value: u32, sure: u32) -> Flag:
        return 0 < value < self.tables.class_words - 2 and self.tables.classes[value] & sure != 0

    def load_sure(self, value: u32, size: Size, sure: u32) -> Flag:
        """Load just the likeliest reading, if the compiler has found it certain to be chosen."""
        if not self.is_sure(value, sure):
            return False
        self.items[0] = self._decode(value, 0, size, FROM_DICTIONARY)
        self.count = 1
        return True

    def traits(self, index: Size) -> u32:
        return self.tables.traits(self.items[index].form)

    def cheapest(self) -> Size:
        best: Size = 0
        least = self.costs[0]
        for index in range(1, self.count):
            best = index if self.costs[index] < least else best
            least = min(least, self.costs[index])
        return best

    def plainly_alike(self, index: Size, other: Size) -> Flag:
        """Whether two readings surely have one lemma. Equal affixes are equal words of `forms`."""
        one = self.items[index]
        two = self.items[other]
        forms = self.tables.forms
        return (
            forms[2 * one.form] == forms[2 * two.form]
            and (one.start == two.start and one.end == two.end)
            and (one.variants == two.variants and not one.second | two.second)
            and forms[2 * self.tables.headword(one.form)]
            == forms[2 * self.tables.headword(two.form)]
        )

    def group(self, units: Array, size: Size) -> None:
        """Number the lemmas."""
        self.lemma_count = 0
        for index in range(self.count):
            reading = self.items[index]
            if index and self.plainly_alike(index, index - 1):
                self.groups[index] = self.groups[index - 1]
                continue
            self.scratch.size = 0
            spell_lemma(self.tables, units, size, reading, self.scratch)
            digest = digest_of(self.scratch.data, 0, self.scratch.size)
            number: Size = 0
            while number < self.lemma_count and self.lemmas[number] != digest:
                number += 1
            self.lemmas[number] = digest
            self.lemma_count = max(self.lemma_count, number + 1)
            self.groups[index] = number

    def share_out(self) -> Size:
        """Set `shares`, and return the likeliest reading."""
        best = self.cheapest()
        total = 0.0
        for index in range(self.count):
            self.shares[index] = ODDS[min(self.costs[index] - self.costs[best], 1023)]
            total += self.shares[index]
        total = 1 / total if self.count else 0.0
        for index in range(self.count):
            self.shares[index] *= total
        return best

    def choose(self) -> Size:
        """After `group`: set `shares`, and return the likeliest reading of the likeliest lemma."""
        best = self.share_out()
        for number in range(self.lemma_count):
            self.totals[number] = 0
        for index in range(self.count):
            self.totals[self.groups[index]] += self.shares[index]
        for index in range(self.count):
            lead = self.totals[self.groups[index]] - self.totals[self.groups[best]]
            if lead > 1e-9 or (lead > -1e-9 and self.costs[index] < self.costs[best]):
                best = index
        return best
