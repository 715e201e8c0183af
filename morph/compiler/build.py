"""The compiler's steps, from a source to the sections of a dictionary file."""

import os
from collections.abc import Callable

from morph import limits
from morph.compiler.endings import ending_sections
from morph.compiler.frequencies import Statistics, bundled_statistics, form_shares, frequency_ranks
from morph.compiler.lexemes import Lexicon
from morph.compiler.paradigms import ParadigmTable
from morph.compiler.ranking import RankedIndex
from morph.compiler.sources import read_source
from morph.compiler.supplement import with_supplement
from morph.compiler.word_parts import word_part_sections
from morph.dictionary.dictionary import dictionary_of
from morph.errors import LimitError
from morph.lexicon.sections import Tables
from morph.storage.bundled import data_rows
from morph.storage.container import DICTIONARY, Container, meta_section
from morph.tagger.single_words import stress_key
from morph.trie.builder import trie_of

Progress = Callable[[str, float], None]
"""Gets the name of the current step and the part of all the work that is done."""

_DERIVED_LICENCE = (
    "CC BY-SA 4.0 (frequencies and the ranking of guesses, from OpenCorpora and UD Russian)"
)


def _quietly(step: str, done: float) -> None:
    """Show no progress."""


def compile_dictionary(
    source: str | os.PathLike[str] | None, automaton: bool = False, progress: Progress = _quietly
) -> Container:
    """Compile a source; None is the installed pymorphy3-dicts-ru, with the supplement."""
    lexicon = read_source(source, lambda done, total: progress("reading", done / max(total, 1) / 2))
    if source is None:
        lexicon = with_supplement(lexicon)
    return compile_lexicon(lexicon, automaton, progress)


def compile_lexicon(
    lexicon: Lexicon,
    automaton: bool = False,
    progress: Progress = _quietly,
    statistics: Statistics | None = None,
) -> Container:
    statistics = statistics or bundled_statistics()
    readings = sum(len(lexicon.paradigms[number]) for _, number in lexicon.lexemes)
    if readings > limits.READINGS:
        raise LimitError(f"the source has {readings:,} readings; the limit is {limits.READINGS:,}")
    progress("paradigms", 0.5)
    table = ParadigmTable(lexicon)
    shares = form_shares(table, statistics)
    empty = trie_of({}).section()
    sections: dict[str, bytes | memoryview] = {
        "meta": b"",
        "words": empty,
        "readings": b"",
        **table.sections(),
        "endings": empty,
        "name-endings": empty,
        "prefixes": empty,
        "guesser": statistics.weights,
    }

    def so_far() -> Container:
        return Container("the new dictionary", DICTIONARY, sections)

    progress("forms", 0.55)
    index = RankedIndex(Tables(so_far()), table, shares, statistics)
    sections |= index.sections()
    forms = index.spellings
    del index
    progress("endings", 0.8)
    sections |= ending_sections(Tables(so_far()), table.lexemes, shares)
    sections |= word_part_sections(so_far(), table)
    dictionary = dictionary_of(so_far(), {})
    ranks = {word: rank for word, rank in frequency_ranks().items() if word in dictionary}
    sections["frequent"] = trie_of(ranks).section()
    stresses = (
        stress_key(form, int(place), lemma) for form, place, lemma in data_rows("stress.tsv")
    )
    sections["stressed"] = trie_of(
        {key: lemma for key, lemma in stresses if key[:-1] in dictionary}
    ).section()
    if automaton:
        progress("automaton", 0.95)
        sections |= Tables(so_far()).automaton().sections("automaton")
    counts = {"forms": forms, "readings": readings, "lexemes": len(lexicon.lexemes)}
    counts |= {"paradigms": len(lexicon.paradigms), "tags": len(table.tags)}
    facts = {**lexicon.provenance, **counts, "statistics_licence": _DERIVED_LICENCE}
    sections["meta"] = meta_section(facts)
    progress("done", 1.0)
    return so_far()
