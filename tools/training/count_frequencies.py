"""Makes the frequency tables in dicts/ from labelled and plain text.

Usage: python -m tools.training.count_frequencies --gold FILE... --text FILE... --counts FILE...
    --zipf FILE... --taught FOLDER

It uses only which readings the compiled dictionary has, never how it ranks them, so its output
does not depend on the tables that were there before.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import morph
from morph.compiler.frequencies import UNSEEN_LEXEME, Statistics, kind_of
from morph.text.words import token_spans
from tools.training.gold import PROPER, agreeing, of_part
from tools.training.homographs import homograph_uses
from tools.training.labelling import taught_tokens
from tools.training.saving import save_table
from tools.training.treebanks import Sentence, open_text, plain, read_sentences

Lexeme = tuple[str, str]  # the normal form and its tag
Counts = defaultdict[Lexeme, float]
ROUNDS = 6
LEAST_READING_COUNT = 0.2
LEAST_WORD_COUNT = 8.5
ZIPF_TEXT = 1e6  # a list of Zipf frequencies counts as a text of so many words
# An indeclinable name fits every case, so unchecked it takes the uses of a common one: Анне.
FIXED_NAME_ODDS = 0.05
# An adjective spelt as a participle (закрытый), or a noun as an adjective (целое), has no forms
# of its own, so unchecked it takes every use that the other's usual rates leave unexplained.
CONVERTED_ODDS = 0.5
# Treebanks follow our conventions for lemmas. OpenCorpora does not, and omits hard cases.
UNIVERSAL_WEIGHT, OPENCORPORA_WEIGHT = 3.0, 0.4
HOMOGRAPH_WEIGHT = 2.0
# The teacher repeats its mistakes, so many of its labels of one word say little more than a few.
TAUGHT_WEIGHT, MOST_TAUGHT, LEAST_TAUGHT = 1.0, 12.0, 3


class Reading(NamedTuple):
    lexeme: Lexeme
    tag: str
    is_name: bool
    odds: float  # against the word's other readings, whatever the counts


class Evidence(NamedTuple):
    """So many occurrences of a word were one of these readings."""

    word: str
    readings: tuple[Reading, ...]
    name_odds: float  # what its capital, or lack of one, says


class Lexicon:
    def __init__(self) -> None:
        self.ru = morph.Dictionary()
        self.kinds: dict[Lexeme, tuple[str, ...]] = {}
        self._readings: dict[str, tuple[list[morph.Parse], list[Reading]]] = {}

    def readings(self, word: str) -> tuple[list[morph.Parse], list[Reading]]:
        if word not in self._readings:
            parses = self.ru.parse(word) if word in self.ru else []
            parses.sort(key=lambda parse: (parse.normal_form, str(parse.tag), parse.word))
            self._readings[word] = parses, [self._reading(parse, parses) for parse in parses]
        return self._readings[word]

    def _reading(self, parse: morph.Parse, rivals: list[morph.Parse]) -> Reading:
        lexeme = parse.normal_form, str(parse.normalized.tag)
        if lexeme not in self.kinds:
            self.kinds[lexeme] = tuple(kind_of(str(form.tag)) for form in parse.lexeme)
        is_name = bool(PROPER & parse.tag.grammemes)
        odds = FIXED_NAME_ODDS if is_name and "Fixd" in parse.tag else 1.0
        odds *= CONVERTED_ODDS if _is_converted(parse.tag, rivals) else 1.0
        return Reading(lexeme, str(parse.tag), is_name, odds)


def _is_converted(tag: morph.Tag, rivals: list[morph.Parse]) -> bool:
    alike = {
        rival.tag.POS
        for rival in rivals
        if (rival.tag.case, rival.tag.number) == (tag.case, tag.number)
    }
    if tag.POS == "NOUN":
        return bool(alike & {"ADJF", "PRTF"})
    return tag.POS in ("ADJF", "ADJS") and bool(alike & {"PRTF", "PRTS"})


def labelled_evidence(lexicon: Lexicon, sentences: Iterable[Sentence]) -> dict[Evidence, float]:
    evidence: dict[Evidence, float] = defaultdict(float)
    for sentence in sentences:
        for token in sentence.tokens:
            word = plain(token.text)
            parses, readings = lexicon.readings(word)
            if fitting := agreeing(token, parses):
                key = Evidence(word, tuple(readings[at] for at in fitting), 1.0)
                evidence[key] += UNIVERSAL_WEIGHT if sentence.universal else OPENCORPORA_WEIGHT
    return evidence


def homograph_evidence(lexicon: Lexicon) -> dict[Evidence, float]:
    evidence = {}
    for token, uses in homograph_uses():
        parses, readings = lexicon.readings(plain(token.text))
        fitting = tuple(readings[at] for at in agreeing(token, parses))
        if fitting:
            evidence[Evidence(plain(token.text), fitting, 1.0)] = uses * HOMOGRAPH_WEIGHT
    return evidence


def taught_evidence(lexicon: Lexicon, folder: Path) -> dict[Evidence, float]:
    """For the common words whose lemma follows from their part of speech: жарко, закрытой."""
    by_word: dict[str, Counter[str]] = defaultdict(Counter)
    for token, count in taught_tokens(folder):
        by_word[plain(token.text)][token.pos] += count
    evidence: dict[Evidence, float] = defaultdict(float)
    for word, counts in by_word.items():
        parses, readings = lexicon.readings(word)
        total = sum(counts.values())
        fitting = {pos: of_part(pos, parses) for pos in counts}
        is_settled = all(len({parses[at].lemma for at in own}) < 2 for own in fitting.values())
        is_doubtful = len({parse.lemma for parse in parses}) > 1 and total >= LEAST_TAUGHT
        if is_doubtful and is_settled and not any(each.is_name for each in readings):
            for pos in filter(fitting.get, counts):
                key = Evidence(word, tuple(readings[at] for at in fitting[pos]), 1.0)
                evidence[key] += counts[pos] * min(TAUGHT_WEIGHT, MOST_TAUGHT / total)
    return evidence


def listed_counts(lists: list[Path], zipf_lists: list[Path]) -> Iterator[tuple[str, float]]:
    for path in sorted(lists):
        for word, count, *_ in map(str.split, open_text(path).splitlines()):
            yield word, int(count)
    for path in sorted(zipf_lists):
        for line in open_text(path).splitlines()[1:]:
            word, zipf = line.split("\t")
            yield word, 10 ** (float(zipf) - 9) * ZIPF_TEXT  # Zipf is log10 of uses in a billion


def plain_evidence(
    lexicon: Lexicon, texts: list[Path], listed: Iterable[tuple[str, float]]
) -> dict[Evidence, float]:
    counts: dict[tuple[str, float], float] = defaultdict(float)
    for path in sorted(texts):
        own: Counter[tuple[str, float]] = Counter()
        text = path.read_text(encoding="utf-8-sig")
        previous = "."
        for start, end in token_spans(text):
            word = text[start:end]
            inside = previous[0].isalnum() or previous == ","
            own[plain(word), 0.002 if word.islower() else 30.0 if inside else 1.0] += 1
            previous = word
        for key, count in own.items():
            counts[key] += count**0.75  # one book's favourite words are not the language's
    for word, uses in listed:
        counts[plain(word), 1.0] += uses
    return {
        Evidence(word, tuple(readings), odds): count
        for (word, odds), count in counts.items()
        if (readings := lexicon.readings(word)[1])
    }


class Model:
    """A lexeme has a count, and spreads it over its forms by the rates of their kinds."""

    def __init__(self, lexicon: Lexicon, start: Statistics | None = None) -> None:
        self.kinds = lexicon.kinds
        self.counts: Counts = defaultdict(float, start.lexemes if start else {})
        self.rates = {kind: 0.1 for kinds in self.kinds.values() for kind in kinds}
        self.rates |= start.rates if start else {}
        self._sums = self._rate_sums()

    def _rate_sums(self) -> dict[Lexeme, float]:
        sums = {kinds: sum(map(self.rates.__getitem__, kinds)) for kinds in {*self.kinds.values()}}
        return {lexeme: sums[kinds] for lexeme, kinds in self.kinds.items()}

    def split(self, evidence: Evidence, count: float) -> list[tuple[Reading, float]]:
        weights = [
            (self.counts[reading.lexeme] + UNSEEN_LEXEME)
            * self.rates.get(kind_of(reading.tag), 1e-4)
            / self._sums[reading.lexeme]
            * (evidence.name_odds if reading.is_name else 1.0)
            * reading.odds
            for reading in evidence.readings
        ]
        scale = count / sum(weights)
        return [(each, w * scale) for each, w in zip(evidence.readings, weights, strict=True)]

    def fit_counts(self, *sources: dict[Evidence, float]) -> None:
        counts: Counts = defaultdict(float)
        for source in sources:
            for evidence, count in source.items():
                for reading, share in self.split(evidence, count):
                    counts[reading.lexeme] += share
        self.counts = counts

    def fit_rates(self, labelled: dict[Evidence, float]) -> None:
        """Rates matter for rare words, so a frequent word counts for little more than they do."""
        seen: dict[str, float] = defaultdict(float)
        uses: Counts = defaultdict(float)
        for evidence, count in labelled.items():
            for reading, share in self.split(evidence, count):
                damped = share / (1 + self.counts[reading.lexeme] / 30)
                seen[kind_of(reading.tag)] += damped
                uses[reading.lexeme] += damped
        chances: dict[str, float] = defaultdict(float)
        for lexeme, count in uses.items():
            for kind in self.kinds[lexeme]:
                chances[kind] += count / self._sums[lexeme]
        self.rates = {kind: (seen[kind] + 0.1) / (chances[kind] + 20) for kind in self.rates}
        self._sums = self._rate_sums()


def choice_counts(
    lexicon: Lexicon, model: Model, sentences: list[Sentence]
) -> dict[Lexeme, tuple[float, float]]:
    """How often the treebanks choose each lexeme for a homograph, and how often the model would."""
    chosen: Counts = defaultdict(float)
    expected: Counts = defaultdict(float)
    labelled = labelled_evidence(lexicon, (each for each in sentences if each.universal))
    for evidence, weight in labelled.items():
        readings = lexicon.readings(evidence.word)[1]
        if len({each.lexeme[0] for each in readings}) == 1 or any(
            each.is_name for each in readings
        ):
            continue  # a name is told by its capital
        count = weight / UNIVERSAL_WEIGHT
        for reading, share in model.split(evidence, count):
            chosen[reading.lexeme] += share
        rivals = tuple(each._replace(odds=1.0) for each in readings)  # as the compiler sees them
        for reading, share in model.split(evidence._replace(readings=rivals), count):
            expected[reading.lexeme] += share
    return {lexeme: (chosen[lexeme], count) for lexeme, count in expected.items()}


def without(statistics: Statistics, lexicon: Lexicon, sentences: list[Sentence]) -> Statistics:
    """The statistics as they would be if these labelled sentences had not been counted."""
    labelled = labelled_evidence(lexicon, sentences)
    model = Model(lexicon, statistics)
    lexemes, readings = dict(statistics.lexemes), dict(statistics.readings)
    for evidence, count in labelled.items():
        for reading, share in model.split(evidence, count):
            key = evidence.word, reading.lexeme[0], reading.tag
            lexemes[reading.lexeme] = max(0.0, lexemes.get(reading.lexeme, 0.0) - share)
            readings[key] = readings.get(key, 0.0) - share
    kept = {key: count for key, count in readings.items() if count >= LEAST_READING_COUNT}
    choices = dict(statistics.choices)
    for lexeme, own in choice_counts(lexicon, model, sentences).items():
        if lexeme in choices:
            chosen, expected = choices[lexeme]
            choices[lexeme] = max(0.0, chosen - own[0]), max(0.0, expected - own[1])
    return statistics._replace(lexemes=lexemes, readings=kept, choices=choices)


def write_table(name: str, about: str, rows: Iterable[tuple[object, ...]]) -> None:
    lines = [f"# {about} Made by tools/training/count_frequencies.py; see LICENSE.md."]
    lines += sorted("\t".join(map(str, row)) for row in rows)
    save_table(name, "\n".join(lines) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gold", nargs="+", type=Path, required=True, help="CoNLL-U files")
    parser.add_argument("--text", nargs="+", type=Path, default=[], help="plain UTF-8 texts")
    parser.add_argument("--counts", nargs="+", type=Path, default=[], help="word, count (.gz)")
    parser.add_argument("--zipf", nargs="+", type=Path, default=[], help="a header; word, Zipf")
    parser.add_argument("--taught", type=Path, help="the folder of train_tagger's labels")
    arguments = parser.parse_args()
    lexicon = Lexicon()
    sentences = [each for each in read_sentences(arguments.gold) if each.part == "training"]
    labelled = labelled_evidence(lexicon, sentences)
    listed = listed_counts(arguments.counts, arguments.zipf)
    unlabelled = plain_evidence(lexicon, arguments.text, listed)
    homographs = homograph_evidence(lexicon)
    taught = taught_evidence(lexicon, arguments.taught) if arguments.taught else {}
    model = Model(lexicon)
    for _ in range(ROUNDS):
        model.fit_counts(labelled, homographs, taught, unlabelled)
        model.fit_rates(labelled)

    readings: dict[tuple[str, str, str], float] = defaultdict(float)
    words: dict[str, float] = defaultdict(float)
    for evidence, count in [*labelled.items(), *homographs.items(), *taught.items()]:
        if len(lexicon.readings(evidence.word)[1]) > 1:
            for reading, share in model.split(evidence, count):
                readings[evidence.word, reading.lexeme[0], reading.tag] += share
    for evidence, count in unlabelled.items():
        words[evidence.word] += count
    write_table(
        "form-rates.tsv.gz",
        "A kind of form, and its relative rate within a lexeme.",
        ((kind, f"{rate:.3g}") for kind, rate in model.rates.items()),
    )
    write_table(
        "lexeme-counts.tsv.gz",
        "A normal form, its tag, and the lexeme's estimated count.",
        ((*lexeme, f"{count:.3g}") for lexeme, count in model.counts.items() if count >= 0.1),
    )
    write_table(
        "reading-counts.tsv.gz",
        "An ambiguous word, a normal form, a tag, and their count in labelled text.",
        ((*key, f"{count:.3g}") for key, count in readings.items() if count >= LEAST_READING_COUNT),
    )
    write_table(
        "choice-counts.tsv.gz",
        "A normal form, its tag, and how often it is chosen and expected for a homograph.",
        (
            (*lexeme, f"{chosen:.2f}", f"{expected:.2f}")
            for lexeme, (chosen, expected) in choice_counts(lexicon, model, sentences).items()
            if max(chosen, expected) >= LEAST_READING_COUNT
        ),
    )
    write_table(
        "word-counts.tsv.gz",
        "A word and its count.",
        ((word, round(count)) for word, count in words.items() if count >= LEAST_WORD_COUNT),
    )


if __name__ == "__main__":
    main()
