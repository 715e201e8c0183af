"""The readings of one word: loading them, choosing one, and spelling their other forms.

A cost is a negative logarithm of probability, NAT to a nat.
"""

from __future__ import annotations

from typing import Annotated, NamedTuple, final

from morph.grammar.traits import CASE, NUMBER, POS
from morph.lexicon.sections import FormRow, Tables
from morph.native.markers import Record, cfunc, inline, native, noexcept, nogil, struct
from morph.native.primitives import (
    Array,
    Reals,
    Size,
    after,
    allocate,
    as_reals,
    mix,
    prefetch,
    u32,
    u64,
)
from morph.native.vector import Vector
from morph.text.letters import LETTER, VARIANT, spelt


@struct
class Reading(NamedTuple):
    """Letters `start:end` of a word are in `form`. The rest never changes, unless `second` gives
    the form of the word's last part, after the hyphen at `end` (диван-кровать). Any parts between
    the two are nouns that agree with it (врач-акушер-гинеколог)."""

    form: u32
    source: u32
    start: u32
    end: u32
    variants: u64  # bit i is set if the letter i places before the part's last one is ё
    second: u32
    second_variants: u64


class StoredReading(Record):
    """A set of readings is a run of these, likeliest first."""

    is_last: Annotated[u32, 1]
    has_variants: Annotated[u32, 1]  # if so, StoredVariants follow
    is_own: Annotated[u32, 1]
    # On the first reading: it is the choice for the word in lower case, or with a capital.
    is_sure: Annotated[u32, 1]
    is_sure_capitalised: Annotated[u32, 1]
    cost: Annotated[u32, 6]  # in steps of COST_STEP
    form: Annotated[u32, 21]


class StoredVariants(Record):
    low: u32
    high: u32


NAT = 32
COST_STEP = NAT // 4
HIGHEST_STORED_COST = 63 * COST_STEP
LOWER_CASE_NAME = 4 * NAT  # stored costs are for lower case, so a name's cost includes this
MOST = 256  # readings of a word
FROM_DICTIONARY, FROM_USER, FROM_GUESS, FROM_SHAPE = range(4)


@cfunc
def _odds_by_cost() -> Reals:
    """By multiplying, since C libraries round some values of exp differently."""
    odds = as_reals(allocate(2 * (LONGEST_ODDS + 1)))
    odds[0] = 1.0
    for cost in range(LONGEST_ODDS):
        odds[cost + 1] = odds[cost] * 0.9692332344763441  # exp(-1 / NAT)
    return odds


LONGEST_ODDS = 1023
ODDS: Reals = _odds_by_cost()  # by the difference in cost


@inline
@noexcept
def plain(form: u32, source: u32, start: Size, end: Size) -> Reading:
    return Reading(form, source, start, end, 0, 0, 0)


@inline
@noexcept
def variants_of(units: Array, start: Size, end: Size) -> u64:
    variants: u64 = 0
    for index in range(max(start, end - 64), end):
        variants = variants << 1 | (units[index] & VARIANT != 0)
    return variants


@noexcept
def _decoded(tables: Tables, position: Size, start: Size, end: Size, source: u32) -> Reading:
    stored = StoredReading.at(tables.reading_sets, position)
    variants: u64 = 0
    if stored.has_variants:
        halves = StoredVariants.at(tables.reading_sets, position + StoredReading.WIDTH)
        variants = halves.high
        variants = variants << 32 | halves.low
    if stored.is_own and source == FROM_DICTIONARY:
        source = FROM_USER
    form: u32 = stored.form if stored.form < tables.form_count else 0
    return Reading(form, source, start, end, variants, 0, 0)


@inline
@noexcept
def _is_stored(tables: Tables, position: Size) -> bool:
    """Whether a reading and its variants fit in the section."""
    return 0 < position < tables.reading_sets_size - StoredVariants.WIDTH


@inline
@noexcept
def _following(tables: Tables, position: Size) -> Size:
    """The position of the set's next reading, or 0."""
    stored = StoredReading.at(tables.reading_sets, position)
    size: Size = StoredReading.WIDTH + stored.has_variants * StoredVariants.WIDTH
    return 0 if stored.is_last else position + size


@noexcept
def digest_of(chars: Array, start: Size, end: Size) -> u32:
    """A lemma's hash. Saved matchers and the context model both hold these."""
    digest: u32 = 0
    for index in range(start, end):
        digest = mix(digest, chars[index])
    return digest


@cfunc
def lemma_digest(lemma: str) -> u32:
    letters: Vector = Vector(map(ord, lemma))
    return digest_of(letters.data, 0, letters.size)


@nogil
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
        start = end + 1
        for hyphen in range(start, size):
            if units[hyphen] & LETTER == ord("-"):
                _copy(units, start - 1, start, out)
                _respell_middle(tables, after(units, start), hyphen - start, reading, second, out)
                start = hyphen + 1
        _copy(units, start - 1, start, out)
        rest = after(units, start)
        _respell(tables, rest, size - start, reading.second_variants, reading.second, second, out)
    elif end < size:
        _copy(units, end, size, out)


@noexcept
def agreeing_noun(tables: Tables, units: Array, size: Size, model: u32) -> Reading:
    """A known word as a noun in the case and number of the form `model`. Form 0 if it is none."""
    position: Size = tables.words.find(units, 0, size)
    while _is_stored(tables, position):
        reading = _decoded(tables, position, 0, size, FROM_DICTIONARY)
        if not (tables.traits(reading.form) ^ tables.traits(model)) & (POS | CASE | NUMBER):
            return reading
        position = _following(tables, position)
    return plain(0, FROM_DICTIONARY, 0, size)


@nogil
def _respell_middle(
    tables: Tables, units: Array, size: Size, whole: Reading, second: u32, out: Vector
) -> None:
    own = agreeing_noun(tables, units, size, whole.second)
    target = tables.counterpart(own.form, second) if own.form else 0
    _respell(tables, units, size, own.variants, own.form, target or own.form, out)


@nogil
def spell_lemma(tables: Tables, units: Array, size: Size, reading: Reading, out: Vector) -> None:
    second = tables.headword(reading.second) if reading.second else 0
    spell(tables, units, size, reading, tables.headword(reading.form), second, out)


@nogil
def _copy(units: Array, start: Size, end: Size, out: Vector) -> None:
    chars = out.grow(end - start)
    for index in range(end - start):
        chars[index] = spelt(units[start + index])


@nogil
def _respell(
    tables: Tables, units: Array, size: Size, variants: u64, form: u32, target: u32, out: Vector
) -> None:
    skipped = tables.prefix_length(form)
    stem = max(0, size - skipped - tables.suffix_length(form))
    prefix = tables.prefix_length(target)
    affixes = prefix + tables.suffix_length(target)
    source = tables.prefix_and_suffix(target)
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


@final
@native
class Readings:
    """`items[:count]` with their `costs`, in the order of loading."""

    tables: Tables
    items: Annotated[list[Reading], MOST]
    costs: Annotated[Array, MOST]
    count: Size
    # Set by `group`.
    groups: Annotated[Array, MOST]  # for each reading, the number of its lemma
    lemmas: Annotated[Array, MOST]  # a hash of each lemma
    lemma_count: Size
    spelling: Vector
    # Set by `choose`.
    shares: Annotated[Reals, MOST]  # the probability of each reading
    totals: Annotated[Reals, MOST]  # and of each lemma

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.count = self.lemma_count = 0
        self.spelling = Vector()

    @inline
    @noexcept
    def add(self, reading: Reading, cost: u32) -> None:
        if self.count < MOST:
            self.items[self.count] = reading
            self.costs[self.count] = cost
            self.count += 1

    @noexcept
    def add_paradigm(self, form: u32, source: u32, size: Size, cost: u32) -> None:
        """Read the whole word as each form of a paradigm whose forms are spelt alike."""
        for each in range(form, self.tables.end(form)):
            self.add(plain(each, source, 0, size), cost)

    @noexcept
    def remove(self, index: Size) -> None:
        self.count -= 1
        for later in range(index, self.count):
            self.items[later] = self.items[later + 1]
            self.costs[later] = self.costs[later + 1]

    @noexcept
    def load(
        self, value: u32, units: Array, start: Size, end: Size, source: u32, cost: u32
    ) -> Size:
        """Add the readings of set `value` that an explicit ё allows, and return how many."""
        first = self.count
        written = variants_of(units, start, end) if value else 0
        position: Size = value
        while _is_stored(self.tables, position) and self.count < MOST:
            stored = StoredReading.at(self.tables.reading_sets, position)
            reading = _decoded(self.tables, position, start, end, source)
            if not written & ~reading.variants:
                self.add(reading, cost + stored.cost * COST_STEP)
            position = _following(self.tables, position)
        return self.count - first

    @noexcept
    def load_known(self, value: u32, units: Array, start: Size, end: Size) -> Size:
        """Hold just the readings of a word whose value in the trie is `value`, and count them."""
        self.count = 0
        return self.load(value, units, start, end, FROM_DICTIONARY, 0)

    @noexcept
    def look_up(self, units: Array, start: Size, end: Size) -> Size:
        """The same for any word. It is known if the count is not 0."""
        return self.load_known(self.tables.words.find(units, start, end), units, start, end)

    @inline
    @noexcept
    def is_sure(self, value: u32, capitalised: bool) -> bool:
        """Whether the compiler has found the first reading of a set certain to be chosen."""
        if not _is_stored(self.tables, value):
            return False
        stored = StoredReading.at(self.tables.reading_sets, value)
        return (stored.is_sure_capitalised if capitalised else stored.is_sure) != 0

    @noexcept
    def load_sure(self, value: u32, size: Size, capitalised: bool) -> bool:
        """Load just the first reading, if it `is_sure`."""
        if not self.is_sure(value, capitalised):
            return False
        self.items[0] = _decoded(self.tables, value, 0, size, FROM_DICTIONARY)
        self.count = 1
        return True

    @noexcept
    def prefetch_rows(self, values: Array, count: Size) -> None:
        """Ask the cache for the sets of many words, and then for their first rows."""
        for index in range(count):
            prefetch(self.tables.reading_sets, values[index])
        for index in range(count):
            if _is_stored(self.tables, values[index]):
                form: Size = StoredReading.at(self.tables.reading_sets, values[index]).form
                prefetch(self.tables.row_data, FormRow.WIDTH * form)

    @inline
    @noexcept
    def traits(self, index: Size) -> u32:
        return self.tables.traits(self.items[index].form)

    @inline
    @noexcept
    def cheapest(self) -> Size:
        best: Size = 0
        least = self.costs[0]
        for index in range(1, self.count):
            best = index if self.costs[index] < least else best
            least = min(least, self.costs[index])
        return best

    @noexcept
    def plainly_alike(self, index: Size, other: Size) -> bool:
        """Whether two readings surely have one lemma."""
        one = self.items[index]
        two = self.items[other]
        return (
            self.tables.same_affixes(one.form, two.form)
            and (one.start == two.start and one.end == two.end)
            and (one.variants == two.variants and not one.second | two.second)
            and self.tables.same_affixes(
                self.tables.headword(one.form), self.tables.headword(two.form)
            )
        )

    @nogil
    def group(self, units: Array, size: Size) -> None:
        """Number the lemmas."""
        self.lemma_count = 0
        for index in range(self.count):
            reading = self.items[index]
            if index and self.plainly_alike(index, index - 1):
                self.groups[index] = self.groups[index - 1]
                continue
            self.spelling.size = 0
            spell_lemma(self.tables, units, size, reading, self.spelling)
            self.set_lemma(index, digest_of(self.spelling.data, 0, self.spelling.size))

    @inline
    @noexcept
    def set_lemma(self, index: Size, digest: u32) -> None:
        number: Size = 0
        while number < self.lemma_count and self.lemmas[number] != digest:
            number += 1
        self.lemmas[number] = digest
        self.lemma_count = max(self.lemma_count, number + 1)
        self.groups[index] = number

    @noexcept
    def share_out(self) -> Size:
        """Set `shares`, and return the likeliest reading."""
        best = self.cheapest()
        total = 0.0
        for index in range(self.count):
            self.shares[index] = ODDS[min(self.costs[index] - self.costs[best], LONGEST_ODDS)]
            total += self.shares[index]
        total = 1 / total if self.count else 0.0
        for index in range(self.count):
            self.shares[index] *= total
        return best

    @noexcept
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
