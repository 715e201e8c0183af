"""From the tables of counts to each lexeme's count."""

import pytest

from morph.compiler.frequencies import Statistics, lexeme_counts
from morph.compiler.paradigms import ParadigmTable
from tests.samples import tiny_lexicon


@pytest.mark.parametrize(("chosen", "expected", "factor"), [(2, 2, 1), (1, 0, 3), (0, 2, 0.2)])
def test_the_treebanks_choices_correct_a_count(chosen, expected, factor):
    table = ParadigmTable(tiny_lexicon())
    lexeme = table.lexemes[0][2:]
    statistics = Statistics({}, {lexeme: 1000.0}, {}, b"", {})
    before = lexeme_counts(table, statistics)
    after = lexeme_counts(table, statistics._replace(choices={lexeme: (chosen, expected)}))
    assert after[0] == pytest.approx(before[0] * factor)
    assert after[-1] == before[-1]
