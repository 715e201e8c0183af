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

PRIOR_WEIGHT = 2.5  # in labelled occurrences
LEAST_OBSERVED = 10  # fewer say too little of a word's case to be worth a class of its own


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

    def _lexeme(self, key_number: u32) -> u32:
        return self.rows.data[4 * key_number + 1]

    def _set_priors(self, numbers: Array) -> float:
        """Put them into the shares of `found`, and return their sum."""
        found: Readings = self.found
        for index in range(found.count):
            found.totals[index] = self.shares[found.items[index].form]
        total = 0.0
        for index in range(found.count):
            lexeme = self._lexeme(numbers[index])
            together = 0.0
            for other in range(found.count):
                if self._lexeme(numbers[other]) == lexeme:
                    together += found.totals[other]
            # Lexemes differ in the forms they favour, so a low share is only partly believed.
            count: float = self.counts[lexeme]
            found.shares[index] = count * found.totals[index] / sqrt(sqrt(together))
            total += found.shares[index]
        return total

    def weigh(self, key: Array, size: Size, numbers: Array) -> None:
        found: Readings = self.found
        total = self._set_priors(numbers)
        observed = self.observed.get(string_of(key, 0, size)) if found.count > 1 else None
        is_one_lexeme: Flag = self._lexeme(numbers[0]) == self._lexeme(numbers[found.count - 1])
        if observed is not None and is_one_lexeme and sum(observed.values()) < LEAST_OBSERVED:
            observed = None
        best = 0.0
        for index in range(found.count):
            found.shares[index] *= PRIOR_WEIGHT / total
            if observed is not None:
                normal_form = self.normal_forms[self._lexeme(numbers[index])]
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
