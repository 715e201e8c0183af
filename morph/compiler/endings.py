"""Learning from the dictionary which forms a word with a given ending tends to be.

The result is a trie of reversed endings. An ending is kept only where it says something that
the shorter ones don't.
"""

from __future__ import annotations

from os.path import commonprefix

import cython

if not cython.compiled:
    from typing import Any

    from morph.compiler.paradigms import Lexeme
    from morph.dictionary.forms import spell_form, write_class
    from morph.dictionary.readings import *
    from morph.dictionary.tables import Tables
    from morph.dictionary.traits import *
    from morph.machine import *
    from morph.text.folded import Folded
    from morph.trie.builder import build_trie
    from morph.trie.keys import Keys
    from morph.trie.nodes import Trie
    from morph.vector import Interner, Vector

STEM_LETTERS = 5  # how far into the stem an ending may reach
KEPT = 8  # likely readings for an ending
LEMMAS = 5  # unlikely ones are kept too, until the readings give this many lemmas
SMOOTHING = 3.0  # the weight of the shorter ending's estimate, in forms
MOST_TRUST = 0.9  # new words are less regular than the dictionary's
_FAMILY_SUFFIXES = ("ов", "ев", "ёв", "ин", "ын")


def ending_sections(
    tables: Tables, lexemes: list[Lexeme], shares: list[float]
) -> dict[str, memoryview]:
    """The tries for common words and for names, and the classes with theirs added."""
    pool: Vector = Vector()
    pool.extend(tables.classes, tables.class_words - 2)
    classes = Interner(pool)
    rules = _rules(tables)
    stem: Folded = Folded()
    chars: Vector = Vector()
    common: _Learner = _Learner(tables, classes, rules, shares, 1.2)
    names: _Learner = _Learner(tables, classes, rules, shares, 1.0)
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
    pool.push_pair(0, 0)
    return sections | {"readings": pool.view()}


def _suffix(tables: Tables, form: u32) -> str:
    return string_of(tables.suffix(form), 0, tables.suffix_length(form))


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


class _Learner:
    def __init__(
        self, tables: Tables, classes: Interner, rules: Vector, shares: list[float], gain: float
    ) -> None:
        self.tables = tables
        self.classes = classes
        self.rules = rules
        self.least_gain = gain
        self.found = Readings(tables)
        self.keys = Keys()  # reversed forms
        self.forms = Vector()  # the row of each key
        self.reaches = Vector()  # and how many of its letters show that form
        self.endings = Keys()
        self.values = Vector()
        self.touched = Vector()
        self.store = Vector()
        self.shares = as_reals(self.store.zeros(4 * tables.form_count))
        self.tally = as_reals(after(self.store.data, 2 * tables.form_count))
        for form in range(tables.form_count):
            self.shares[form] = shares[form]
            if tables.traits(form) & FIXED:
                self.shares[form] = 1.0 if tables.traits(form) & SINGULAR else 0.1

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

    def _letter(self, place: Size, depth: Size) -> Size:
        number = self.keys.order.data[place]
        return self.keys.key(number)[depth] + 1 if depth < self.keys.length(number) else 0

    def learn(self, first: Size, last: Size, depth: Size, inherited: dict[int, Any]) -> None:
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

    def _estimate(
        self, first: Size, last: Size, depth: Size, inherited: dict[int, Any]
    ) -> dict[int, Any]:
        """For each likely rule: its probability and its best row. `inherited` if no better."""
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
        by_rule: dict[int, Any] = {}
        for index in range(self.touched.size):
            form = self.touched.data[index]
            weight = self.tally[form]
            self.tally[form] = 0
            if 4 * support > self.least_gain:
                entry = by_rule.setdefault(self.rules.data[form], [0.0, form, 0.0])
                entry[0] += weight / total
                if weight > entry[2]:
                    entry[1], entry[2] = form, weight
        gain = 0.0
        trust = min(count / (count + SMOOTHING), MOST_TRUST) if inherited else 1.0
        for rule, entry in by_rule.items():
            share: float = entry[0]
            before: float = inherited[rule][0] if rule in inherited else 0.0
            entry[0] = trust * share + (1 - trust) * before
            now: float = entry[0]
            gain += support * share * log((now + 0.02) / (before + 0.02))
        if gain < self.least_gain and (inherited or not by_rule):
            return inherited
        for rule, entry in inherited.items():
            by_rule.setdefault(rule, [(1 - trust) * entry[0], entry[1], 0.0])
        return {rule: entry for rule, entry in by_rule.items() if entry[0] > 0.0005}

    def _store(self, key: Array, depth: Size, estimate: dict[int, Any]) -> None:
        found: Readings = self.found
        found.count = 0
        has_headword: Flag = False
        edits: set[Any] = set()
        for rarity, row in sorted([(-entry[0], entry[1]) for entry in estimate.values()]):
            form: u32 = row
            share: float = -rarity
            # A term is guessed as a headword, so the best one is kept however unlikely.
            is_headword: Flag = self.tables.headword(form) == form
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
            self.values.push(write_class(found, key, 0, self.classes))
