"""The cost of each reading of each form."""

from __future__ import annotations

from typing import Annotated

from morph.compiler.frequencies import Statistics, lexeme_counts, reading_counts
from morph.compiler.paradigms import ParadigmTable
from morph.grammar.traits import PROPER
from morph.lexicon.indexing import FormIndex, KeyOrigin
from morph.lexicon.readings import LOWER_CASE_NAME, MOST, NAT, Readings
from morph.lexicon.sections import Tables
from morph.native.markers import cfunc, native
from morph.native.primitives import Array, Reals, Size, log, sqrt, string_of, u32, whole

PRIOR_WEIGHT = 2.5  # in labelled occurrences
LEAST_OBSERVED = 10  # fewer say too little of a word's case to be worth a set of its own


@native
class RankedIndex(FormIndex):
    """A reading's prior is its lexeme's count times its form's share. Where labelled text has
    the word itself, its counts there soon outweigh the prior."""

    shares: list[float]
    counts: list[float]
    normal_forms: list[str]
    observed: dict[str, dict[tuple[str, int], float]]
    form_shares: Annotated[Reals, MOST]  # of the readings being weighed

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

    @cfunc
    def _lexeme(self, key_number: u32) -> u32:
        return KeyOrigin.nth(self.origins.data, key_number).lexeme

    @cfunc
    def _set_priors(self, numbers: Array) -> float:
        """Put them into the shares of `found`, and return their sum."""
        found: Readings = self.found
        form_shares = self.form_shares
        for index in range(found.count):
            form_shares[index] = self.shares[found.items[index].form]
        total = 0.0
        for index in range(found.count):
            lexeme = self._lexeme(numbers[index])
            together = 0.0
            for other in range(found.count):
                if self._lexeme(numbers[other]) == lexeme:
                    together += form_shares[other]
            # Lexemes differ in the forms they favour, so a low share is only partly believed.
            count: float = self.counts[lexeme]
            found.shares[index] = count * form_shares[index] / sqrt(sqrt(together))
            total += found.shares[index]
        return total

    @cfunc
    def weigh(self, key: Array, size: Size, numbers: Array) -> None:
        found: Readings = self.found
        total = self._set_priors(numbers)
        observed = self.observed.get(string_of(key, 0, size)) if found.count > 1 else None
        is_one_lexeme: bool = self._lexeme(numbers[0]) == self._lexeme(numbers[found.count - 1])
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
            # Half nats are fine enough, and let more words share a set.
            halves: u32 = whole(min(2 * log(best / found.shares[index]) + 0.5, 20))
            found.costs[index] = halves * (NAT >> 1)
            if found.traits(index) & PROPER:
                found.costs[index] += LOWER_CASE_NAME
