"""The cost of each reading of each form."""

from __future__ import annotations

import cython

from morph.compiler.frequencies import lexeme_counts, reading_counts

if not cython.compiled:
    from morph.compiler.frequencies import Statistics
    from morph.compiler.paradigms import ParadigmTable
    from morph.dictionary.analysis import LOWER_CASE_NAME
    from morph.dictionary.forms import FormIndex
    from morph.dictionary.readings import *
    from morph.dictionary.tables import Tables
    from morph.dictionary.traits import *
    from morph.machine import *

PRIOR_WEIGHT = 2.0  # in labelled occurrences


class RankedIndex(FormIndex):
    """A reading's prior is its lexeme's count times its form's share. Where labelled text has
    the word itself, its counts there soon outweigh the prior."""

    def __init__(
        self, tables: Tables, table: ParadigmTable, shares: list[float], statistics: Statistics
    ) -> None:
        FormIndex.__init__(self, tables)
        self.shares = shares
        self.counts = lexeme_counts(table, statistics)
        self.observed = reading_counts(table, statistics)
        self.normal_forms = [lexeme.normal_form for lexeme in table.lexemes]
        for lexeme in table.lexemes:
            self.add(lexeme.stem, lexeme.first)

    def weigh(self, key: Array, size: Size, numbers: Array) -> None:
        found: Readings = self.found
        total = 0.0
        for index in range(found.count):
            share: float = self.shares[found.items[index].form]
            count: float = self.counts[self.rows.data[4 * numbers[index] + 1]]
            found.shares[index] = share * count
            total += share * count
        observed = self.observed.get(string_of(key, 0, size)) if found.count > 1 else None
        best = 0.0
        for index in range(found.count):
            found.shares[index] *= PRIOR_WEIGHT / total
            if observed is not None:
                normal_form = self.normal_forms[self.rows.data[4 * numbers[index] + 1]]
                seen: float = observed.get(
                    (normal_form, self.tables.tag(found.items[index].form)), 0
                )
                found.shares[index] += seen
            best = max(best, found.shares[index])
        for index in range(found.count):
            # Half nats are fine enough, and let more words share a class.
            halves: u32 = whole(min(2 * log(best / found.shares[index]) + 0.5, 20))
            found.costs[index] = halves * (NAT >> 1)
            if found.traits(index) & PROPER:
                found.costs[index] += LOWER_CASE_NAME
