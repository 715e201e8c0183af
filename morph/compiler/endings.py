"""Learning from the dictionary which forms a word with a given ending tends to be.

The result is a trie of reversed endings. An ending is kept only where it says something that
the shorter ones don't.
"""

from __future__ import annotations

from os.path import commonprefix
from typing import Any, final

from morph.compiler.paradigms import Lexeme
from morph.grammar.traits import (
    CASE,
    FIXED,
    NOMINATIVE,
    ORGANISATION,
    PATRONYMIC,
    PROPER,
    SINGULAR,
    SURNAME,
    TRANSITIVE,
    is_productive,
)
from morph.lexicon.indexing import close_sets, reopen_sets, spell_form, write_reading_set
from morph.lexicon.readings import FROM_GUESS, NAT, Readings, plain
from morph.lexicon.sections import Tables
from morph.native.markers import cfunc, native
from morph.native.primitives import (
    Array,
    Reals,
    Size,
    as_reals,
    check_signals,
    log,
    string_of,
    u32,
    whole,
)
from morph.native.vector import Interner, Vector
from morph.text.folded import Folded
from morph.trie.builder import build_trie
from morph.trie.keys import Keys
from morph.trie.nodes import Trie

STEM_LETTERS = 5  # how far into the stem an ending may reach
KEPT = 8  # likely readings for an ending
LEMMAS = 5  # unlikely ones are kept too, until the readings give this many lemmas
SMOOTHING = 3.0  # the weight of the shorter ending's estimate, in forms
MOST_TRUST = 0.9  # new words are less regular than the dictionary's
_FAMILY_SUFFIXES = ("ов", "ев", "ёв", "ин", "ын")


def ending_sections(
    tables: Tables, lexemes: list[Lexeme], shares: list[float]
) -> dict[str, memoryview]:
    """The tries for common words and for names, and the sets of readings with theirs added."""
    sets = reopen_sets(tables)
    rules = _rules(tables)
    stem: Folded = Folded()
    chars: Vector = Vector()
    common: _Learner = _Learner(tables, sets, rules, shares, 1.2)
    names: _Learner = _Learner(tables, sets, rules, shares, 1.0)
    for lexeme in lexemes:
        traits = tables.traits(lexeme.first)
        stem.read_str(lexeme.stem)
        # Иванов and Иванович say nothing of a name without the suffix: Будва is no Будв's wife.
        is_derived = traits & (SURNAME | PATRONYMIC) and lexeme.stem.endswith(_FAMILY_SUFFIXES)
        marker = 2 if is_derived else 0
        if is_productive(traits) and stem.size > 1 and not traits & PATRONYMIC:
            learner: _Learner = names if traits & PROPER else common
            learner.add(stem, lexeme.first, chars, marker)
        elif traits & PATRONYMIC and lexeme.stem < "в":  # a sample: they outnumber other names
            names.add(stem, lexeme.first, chars, marker)
    sections = {"endings": common.section(), "name-endings": names.section()}
    return sections | {"readings": close_sets(sets)}


@cfunc
def _suffix(tables: Tables, form: u32) -> str:
    return string_of(tables.suffix(form), 0, tables.suffix_length(form))


@cfunc
def _edit(tables: Tables, form: u32) -> tuple[int, str]:
    """How many letters the form loses on its way to the headword, and which it gains."""
    ending = _suffix(tables, form)
    head_ending = _suffix(tables, tables.headword(form))
    same = len(commonprefix([ending, head_ending]))
    return len(ending) - same, head_ending[same:]


def _rules(tables: Tables) -> Vector:
    """For each row, the first row that is as good for a guess: same endings, same grammar."""
    first_rows: dict[tuple[str, str, int], int] = {}
    rules: Vector = Vector()
    for form in range(tables.form_count):
        ending = _suffix(tables, form)
        head_ending = _suffix(tables, tables.headword(form))
        traits = tables.traits(form) & ~(TRANSITIVE | ORGANISATION)
        rules.push(first_rows.setdefault((ending, head_ending, traits), form))
    return rules


@final
@native
class _Estimate:
    """What an ending says of one rule."""

    probability: float
    form: u32  # the row that shows the rule best
    weight: float  # that row's

    def __init__(self, probability: float, form: u32) -> None:
        self.probability = probability
        self.form = form
        self.weight = 0.0


@final
@native
class _Learner:
    tables: Tables
    sets: Interner
    found: Readings
    keys: Keys  # reversed forms
    endings: Keys
    forms: Vector  # the row of each key
    reaches: Vector  # and how many of its letters show that form
    rules: Vector
    values: Vector
    touched: Vector
    share_store: Vector
    tally_store: Vector
    shares: Reals
    tally: Reals
    least_gain: float

    def __init__(
        self, tables: Tables, sets: Interner, rules: Vector, shares: list[float], gain: float
    ) -> None:
        self.tables = tables
        self.sets = sets
        self.rules = rules
        self.least_gain = gain
        self.found = Readings(tables)
        self.keys = Keys()
        self.forms = Vector()
        self.reaches = Vector()
        self.endings = Keys()
        self.values = Vector()
        self.touched = Vector()
        self.share_store = Vector()
        self.tally_store = Vector()
        self.shares = as_reals(self.share_store.zeros(2 * tables.form_count))
        self.tally = as_reals(self.tally_store.zeros(2 * tables.form_count))
        for form in range(tables.form_count):
            self.shares[form] = shares[form]
            if tables.traits(form) & FIXED:
                self.shares[form] = 1.0 if tables.traits(form) & SINGULAR else 0.1

    @cfunc
    def add(self, stem: Folded, first: u32, chars: Vector, marker: Size) -> None:
        """The last `marker` letters of the stem belong with the lexeme's endings."""
        for form in range(first, self.tables.end(first)):
            traits = self.tables.traits(form)
            if traits & FIXED and traits & CASE != NOMINATIVE:
                continue  # the guesser adds the other cases
            if is_productive(traits) and not self.tables.prefix_length(form):
                size = spell_form(self.tables, stem, form, chars)
                self.keys.add_reversed(chars.data, max(0, stem.size - STEM_LETTERS), size)
                self.forms.push(form)
                self.reaches.push(marker + self.tables.suffix_length(form))

    def section(self) -> memoryview:
        self.keys.sort()
        self.learn(0, self.forms.size, 0, {})
        self.endings.sort()  # already in order, and distinct
        trie: Trie = build_trie(self.endings, self.values.data, True, None)
        return trie.section()

    @cfunc
    def _letter(self, place: Size, depth: Size) -> Size:
        number = self.keys.order.data[place]
        return self.keys.key(number)[depth] + 1 if depth < self.keys.length(number) else 0

    @cfunc
    def learn(self, first: Size, last: Size, depth: Size, inherited: dict[int, _Estimate]) -> None:
        """Go through the sorted keys `first:last`, which share `depth` letters."""
        if depth:
            estimate = self._estimate(first, last, depth, inherited)
            if estimate is not inherited:
                self._store(self.keys.key(self.keys.order.data[first]), depth, estimate)
                inherited = estimate
        else:
            check_signals()
        while first < last:
            letter = self._letter(first, depth)
            end = first + 1
            while end < last and self._letter(end, depth) == letter:
                end += 1
            if letter and end - first > 1:
                self.learn(first, end, depth + 1, inherited)
            first = end

    @cfunc
    def _estimate(
        self, first: Size, last: Size, depth: Size, inherited: dict[int, _Estimate]
    ) -> dict[int, _Estimate]:
        """An estimate for each likely rule, or `inherited` if that is no worse."""
        entry: _Estimate
        self.touched.size = 0
        total = 0.0
        support = 0.0  # flatter than the total, or rare participles would never be worth a rule
        count: Size = 0
        for place in range(first, last):
            number = self.keys.order.data[place]
            form = self.forms.data[number]
            if self.reaches.data[number] <= depth:
                if self.tally[form] == 0:
                    self.touched.push(form)
                self.tally[form] += self.shares[form]
                total += self.shares[form]
                support += self.shares[form] + 0.03
                count += 1
        by_rule: dict[int, _Estimate] = {}
        for index in range(self.touched.size):
            form = self.touched.data[index]
            weight = self.tally[form]
            self.tally[form] = 0
            if 4 * support > self.least_gain:
                entry = by_rule.setdefault(self.rules.data[form], _Estimate(0.0, form))
                entry.probability += weight / total
                if weight > entry.weight:
                    entry.form, entry.weight = form, weight
        gain = 0.0
        trust = min(count / (count + SMOOTHING), MOST_TRUST) if inherited else 1.0
        for rule, entry in by_rule.items():
            share = entry.probability
            earlier: _Estimate | None = inherited.get(rule)
            before = 0.0 if earlier is None else earlier.probability
            entry.probability = trust * share + (1 - trust) * before
            gain += support * share * log((entry.probability + 0.02) / (before + 0.02))
        if gain < self.least_gain and (inherited or not by_rule):
            return inherited
        for rule, entry in inherited.items():
            by_rule.setdefault(rule, _Estimate((1 - trust) * entry.probability, entry.form))
        return {rule: entry for rule, entry in by_rule.items() if entry.probability > 0.0005}

    @cfunc
    def _store(self, key: Array, depth: Size, estimate: dict[int, _Estimate]) -> None:
        found: Readings = self.found
        found.count = 0
        entry: _Estimate
        has_headword: bool = False
        edits: set[Any] = set()
        for rarity, row in sorted(
            [(-entry.probability, entry.form) for entry in estimate.values()]
        ):
            form: u32 = row
            share: float = -rarity
            # A term is guessed as a headword, so the best one is kept however unlikely.
            is_headword: bool = self.tables.headword(form) == form
            edit = _edit(self.tables, form)
            if (
                (found.count < KEPT and share > 0.02)
                or (is_headword and not has_headword)
                or (edit not in edits and len(edits) < LEMMAS and share > 0.002)
            ):
                edits.add(edit)
                halves: u32 = whole(0.5 - 2 * log(share))
                found.add(plain(form, FROM_GUESS, 0, 0), halves * (NAT >> 1))
                has_headword |= is_headword
        if found.count:
            self.endings.add(key, 0, depth)
            self.values.push(write_reading_set(found, key, 0, self.sets))
