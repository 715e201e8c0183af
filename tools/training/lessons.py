"""Labelled and teacher-labelled sentences as arrays that the student learns from."""

from collections.abc import Iterable
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

import numpy

import morph
from morph.compiler import examples
from morph.grammar.parts_of_speech import NAMES
from morph.lexicon.readings import NAT
from tools.training.categories import COLUMNS, NONE, UNLABELLED, VALUES, labels_of
from tools.training.gold import agreeing
from tools.training.labelling import Shard, word_starts
from tools.training.treebanks import Sentence, Token

# The columns of a candidate's row; see morph/compiler/examples.py.
COST, LEMMA, USUAL, ALLOWED, ASPECTS = range(5)
# The teacher can't tell lemmas of one part of speech apart (спать, спасть), so there frequency
# has nearly its full say. Between parts of speech it has a little.
PRIOR_TRUST, RIVAL_TRUST = 0.2, 0.5
_TRUST = {"Gender": 0.5, "Animacy": 0.9, "VerbForm": 1.4, "Aspect": 0.25, "Mood": 1.0}
# OpenCorpora calls every participle an adjective, and the teacher has learnt some of that.
_PARTICIPLE_ODDS = {"ADJ": 0.3, "NOUN": 3.0}
_GRAMMEMES = {
    "Case": {
        "Nom": "nomn voct",
        "Gen": "gent gen2",
        "Dat": "datv",
        "Acc": "accs acc2",
        "Ins": "ablt",
        "Loc": "loct loc2",
    },
    "Number": {"Sing": "sing", "Plur": "plur"},
    "Gender": {"Masc": "masc", "Fem": "femn", "Neut": "neut"},
    "Animacy": {"Anim": "anim", "Inan": "inan"},
    "VerbForm": {"Fin": "VERB", "Inf": "INFN", "Part": "PRTF PRTS", "Conv": "GRND"},
    "Aspect": {"Imp": "impf", "Perf": "perf"},
    "Mood": {"Ind": "indc", "Imp": "impr"},
}
_STOPS = dict.fromkeys(map(ord, ",.;:!?…—–«»"), " ")
_AS_USUAL = {"SCONJ": "CCONJ", "VERB": "AUX"}  # these share a class of OpenCorpora


class Lesson(NamedTuple):
    """Sentences. A token's candidates that its label can't tell apart form a group."""

    lengths: Any  # of each sentence
    types: Any  # of each token
    parts: Any  # 255ths for each of a token's parts of speech; all 0 if it has no label
    groups: Any  # of each candidate of each token, numbered within the token
    shares: Any  # 255ths for each of those candidates: what its whole group should get


class Types:
    """All the word types met so far."""

    def __init__(self, dictionary: morph.Dictionary) -> None:
        self.examples = examples.Examples(dictionary)
        self.clues: list[Any] = []
        self.parses: list[list[morph.Parse]] = []
        self.rows = numpy.zeros((0, examples.ROW), numpy.uint32)
        self.values = numpy.zeros((0, len(_GRAMMEMES)), numpy.uint8)
        self.counts = numpy.zeros(0, numpy.int64)

    def update(self) -> None:
        new = self.examples.take_types()
        rows = numpy.frombuffer(b"".join(each.rows for each in new), numpy.uint32)
        values = [_values_of(parse.tag) for each in new for parse in each.parses]
        self.clues += [numpy.array(each.clues, numpy.uint32) for each in new]
        self.parses += [each.parses for each in new]
        self.rows = numpy.concatenate([self.rows, rows.reshape(-1, examples.ROW)])
        self.values = numpy.concatenate(
            [self.values, numpy.array(values, numpy.uint8).reshape(-1, len(_GRAMMEMES))]
        )
        self.counts = numpy.append(self.counts, [len(each.parses) for each in new]).astype(int)


@cache
def _values_of(tag: morph.Tag) -> tuple[int, ...]:
    return tuple(
        VALUES[name].index(
            next((value for value, own in values.items() if tag.grammemes & {*own.split()}), NONE)
        )
        for name, values in _GRAMMEMES.items()
    )


def starts_of(counts: Any) -> Any:
    return numpy.cumsum(counts) - counts


def spread(starts: Any, counts: Any) -> tuple[Any, Any]:
    """The items of many runs: the run of each, and its index."""
    owners = numpy.repeat(numpy.arange(len(counts)), counts)
    return owners, numpy.arange(len(owners)) + (starts - starts_of(counts))[owners]


def taught(types: Types, shard: Shard, is_bare: bool) -> Lesson:
    """Each token takes the labels of the teacher's word that starts where it does. If `is_bare`,
    the student gets the text as chats and free verse have it: with no capitals or stops."""
    lengths, numbers, places = [], [], []
    first = 0
    for passage in shard.passages:
        words = {start: place for place, start in enumerate(word_starts(passage), first)}
        first += len(words)
        tokens = types.examples.of_text(passage.lower().translate(_STOPS) if is_bare else passage)
        lengths.append(len(tokens))
        numbers += [number for _, number in tokens]
        places += [words.get(start, first - 1) for start, _ in tokens]
    types.update()
    odds = shard.odds[places]
    counts = types.counts[numbers]
    tokens, rows = spread(starts_of(types.counts)[numbers], counts)
    values = _told_apart(types.values[rows], types.rows[rows], tokens)
    fit = _fit(odds.astype(numpy.float32) / 255, tokens, types.rows[rows], values)
    likelihood = numpy.exp(types.rows[rows, COST] / -NAT)
    lemmas = starts_of(counts)[tokens] + types.rows[rows, LEMMA]
    part = numpy.log2(types.rows[rows, USUAL]).astype(int)
    within_part = _sums(lemmas * 32 + part, likelihood) / _sums(tokens * 32 + part, likelihood)
    prior = _sums(lemmas, likelihood) ** PRIOR_TRUST * within_part**RIVAL_TRUST
    signatures = values.astype(int) @ 9 ** numpy.arange(len(_GRAMMEMES))
    signatures = signatures * 32 + part
    _, leaders, groups = numpy.unique(tokens << 32 | signatures, True, True)
    weights = fit[leaders] * prior[leaders]
    shares = weights / numpy.bincount(tokens[leaders], weights)[tokens[leaders]]
    return Lesson(
        numpy.array(lengths),
        numpy.array(numbers, numpy.int32),
        _parts(odds, values[starts_of(counts)]),
        (leaders[groups] - starts_of(counts)[tokens]).astype(numpy.uint8),
        (shares[groups] * 255).round().astype(numpy.uint8),
    )


def _parts(odds: Any, first_values: Any) -> Any:
    """The teacher's parts of speech, less its bias on participles, whose lemmas follow them."""
    parts = odds[:, COLUMNS["UPOS"]].astype(numpy.float32)
    forms = first_values[:, list(_GRAMMEMES).index("VerbForm")]
    is_participle = forms == VALUES["VerbForm"].index("Part")
    for name, factor in _PARTICIPLE_ODDS.items():
        parts[is_participle, NAMES.index(name)] *= factor
    return (255 * parts / parts.sum(1, keepdims=True).clip(1)).round().astype(numpy.uint8)


def _told_apart(values: Any, rows: Any, tokens: Any) -> Any:
    """A plural-only noun has no gender, but the teacher gives it one. So where a word may be
    such a noun (часы), gender is left out, and the teacher has no say between its lemmas."""
    number, gender = (list(_GRAMMEMES).index(name) for name in ("Number", "Gender"))
    is_plural_noun = (rows[:, USUAL] == 1 << NAMES.index("NOUN")) & (
        values[:, number] == VALUES["Number"].index("Plur")
    )
    has_rival = _sums(tokens, is_plural_noun & (values[:, gender] == 0)) >= 1
    values[is_plural_noun & has_rival, gender] = 0
    return values


def _sums(keys: Any, values: Any) -> Any:
    """For each value, the sum of all that have its key."""
    places = numpy.unique(keys, return_inverse=True)[1]
    return numpy.bincount(places, values)[places] + 1e-30


def _fit(odds: Any, tokens: Any, rows: Any, values: Any) -> Any:
    """How well each candidate suits the teacher's opinion of its token."""
    parts = odds[:, COLUMNS["UPOS"]][tokens]
    bits = numpy.arange(len(NAMES))
    usual = rows[:, USUAL, None] >> bits & 1
    for name, other in _AS_USUAL.items():
        usual[:, NAMES.index(other)] |= usual[:, NAMES.index(name)]
    fit = (parts * (usual + 0.1 * (rows[:, ALLOWED, None] >> bits & 1))).sum(1) + 0.002
    for column, name in enumerate(_GRAMMEMES):
        value = values[:, column]
        own = odds[tokens, COLUMNS[name].start + value]
        none = odds[tokens, COLUMNS[name].start]
        if name == "Case":
            partitive = odds[tokens, COLUMNS[name].start + VALUES[name].index("Par")]
            own = own + partitive * (value == VALUES[name].index("Gen"))
            fit *= numpy.where(value, own + 0.15 * none + 0.001, none + 0.03)
        elif name == "Number":
            fit *= numpy.where(value, own + none + 0.002, 1)
        else:
            fit *= numpy.where(value, own + none + 0.03, 1) ** _TRUST[name]
    return fit


def labelled(types: Types, sentences: Iterable[Sentence], with_parts: bool) -> Lesson:
    """The candidates that agree with a label are one group."""
    sentences = list(sentences)
    numbers = list(chain(*(types.examples.of_tokens(each.words) for each in sentences)))
    types.update()
    tokens: list[Token] = [token for each in sentences for token in each.tokens]
    parts = numpy.zeros((len(tokens), len(NAMES)), numpy.uint8)
    known: dict[object, list[int]] = {}
    fitting = []
    for place, (token, number) in enumerate(zip(tokens, numbers, strict=True)):
        key = number, token.lemma, token.pos, *token.features.values()
        if key not in known:
            right = agreeing(token, types.parses[number])
            known[key] = [at in right for at in range(len(types.parses[number]))]
        fitting += known[key]
        if with_parts and (part := labels_of(token)[0]) != UNLABELLED:
            parts[place, part] = 255
    is_right = numpy.array(fitting, numpy.uint8)
    counts = types.counts[numbers]
    groups = is_right * numpy.repeat(counts > 1, counts)
    lengths = numpy.array([len(each.tokens) for each in sentences])
    return Lesson(lengths, numpy.array(numbers, numpy.int32), parts, groups, 255 * is_right)


def joined(lessons: Iterable[Lesson]) -> Lesson:
    return Lesson(*map(numpy.concatenate, zip(*lessons, strict=True)))
