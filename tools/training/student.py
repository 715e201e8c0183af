"""The tagger's network in floating point, and its training."""

import random
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy
import torch

from morph.grammar.parts_of_speech import UNIVERSAL_PARTS
from morph.lexicon.readings import NAT
from morph.tagger.clues import ASPECTS as ASPECT_COUNT
from morph.tagger.clues import OUTPUTS
from morph.tagger.network import BIAS_SLOTS, HIDDEN, STATE, VOCABULARY, WIDTH
from tools.training.lessons import ASPECTS, COST, LEMMA, Lesson, spread, starts_of

COST_SLOPE = 0.75  # as in morph/tagger/word_cache.py
LARGEST_WEIGHT, LARGEST_HIDDEN = 1.36, 5.46  # what a byte can hold

TOKENS_A_STEP = 2000
RATE, FURTHER_RATE = 6e-3, 3e-3  # from nothing, and from trained weights
DROPOUT = 0.1  # of a word's clues, and then of its vector
LEMMA_WEIGHT = 1.0


class Words(NamedTuple):
    """The word types, each as a run of `clues` and a run of `rows`."""

    clue_counts: Any
    clues: Any  # hashes
    row_counts: Any
    rows: Any


class Batches:
    """Sentences of one length at a time, so that none needs padding."""

    def __init__(self, words: Words, vocabulary: Any, lesson: Lesson) -> None:
        self.words, self.lesson = words, lesson
        self.clue_rows = numpy.searchsorted(vocabulary, words.clues).clip(0, len(vocabulary) - 1)
        self.is_listed = (vocabulary[self.clue_rows] == words.clues).astype(numpy.float32)
        self.clue_starts = starts_of(words.clue_counts)
        self.row_starts = starts_of(words.row_counts)
        self.token_starts = starts_of(lesson.lengths)
        self.label_starts = starts_of(words.row_counts[lesson.types])

    def shuffled(self, chance: random.Random) -> Iterator[Any]:
        """Each batch as a matrix of token numbers."""
        batches = []
        for length in numpy.unique(self.lesson.lengths[self.lesson.lengths > 0]):
            starts = self.token_starts[self.lesson.lengths == length].tolist()
            chance.shuffle(starts)
            count = -(-len(starts) * length // (TOKENS_A_STEP // 2))
            batches += [(part, length) for part in numpy.array_split(starts, count) if len(part)]
        chance.shuffle(batches)
        return (starts[:, None] + numpy.arange(length) for starts, length in batches)


class Student:
    def __init__(self, vocabulary: Any) -> None:
        torch.manual_seed(1)
        self.vocabulary = vocabulary
        self.embeddings = torch.nn.EmbeddingBag(len(vocabulary), WIDTH, mode="sum")
        self.biases = torch.nn.Embedding(BIAS_SLOTS, 1)
        self.recurrent = torch.nn.LSTM(WIDTH, STATE, bidirectional=True, batch_first=True)
        self.own = torch.nn.Linear(WIDTH, HIDDEN, bias=False)
        self.hidden = torch.nn.Linear(2 * STATE, HIDDEN)
        self.output = torch.nn.Linear(HIDDEN, OUTPUTS)
        self.layers = torch.nn.ModuleList([self.recurrent, self.own, self.hidden, self.output])
        self.whole = torch.nn.ModuleList([self.embeddings, self.biases, self.layers])
        torch.nn.init.normal_(self.embeddings.weight, std=0.04)
        torch.nn.init.zeros_(self.biases.weight)

    def outputs(self, data: Batches, blocks: list[Any], dropout: float) -> Any:
        types = data.lesson.types[numpy.concatenate([block.ravel() for block in blocks])]
        distinct, places = numpy.unique(types, return_inverse=True)
        counts = data.words.clue_counts[distinct]
        _, clues = spread(data.clue_starts[distinct], counts)
        kept = torch.from_numpy(data.is_listed[clues])
        vectors = self.embeddings(
            torch.from_numpy(data.clue_rows[clues]),
            torch.from_numpy(starts_of(counts)),
            torch.nn.functional.dropout(kept, dropout),
        ).clamp(-1, 1)
        vectors = torch.nn.functional.dropout(vectors, dropout)
        vectors = vectors.index_select(0, torch.from_numpy(places))
        with torch.autocast("cpu", torch.bfloat16):
            parts = zip(vectors.split([block.size for block in blocks]), blocks, strict=True)
            states = torch.cat(
                [
                    self.recurrent(part.view(*block.shape, -1))[0].flatten(0, 1)
                    for part, block in parts
                ]
            )
            hidden = self.hidden(states) + self.own(vectors)
            return self.output(torch.nn.functional.hardtanh(hidden, 0, LARGEST_HIDDEN)).float()

    def loss(self, data: Batches, blocks: list[Any], dropout: float) -> Any:
        """Of the groups of readings, of their lemmas, and of the parts of speech."""
        outputs = self.outputs(data, blocks, dropout)
        tokens = numpy.concatenate([block.ravel() for block in blocks])
        types = data.lesson.types[tokens]
        counts = data.words.row_counts[types]
        doubtful = numpy.flatnonzero(counts > 1)
        counts = counts[doubtful]
        owners, places = spread(data.row_starts[types[doubtful]], counts)
        labels = spread(data.label_starts[tokens[doubtful]], counts)[1]
        rows = data.words.rows[places].astype(numpy.int64)
        aspects = doubtful[owners, None] * OUTPUTS + rows[:, ASPECTS : ASPECTS + ASPECT_COUNT]
        slots = rows[:, ASPECTS + ASPECT_COUNT :] % BIAS_SLOTS
        scores = (
            _picked(outputs.flatten(), aspects)
            + _picked(self.biases.weight.flatten(), slots)
            - torch.from_numpy(rows[:, COST] * (COST_SLOPE / NAT)).float()
        )
        firsts = starts_of(counts)[owners]
        odds = (scores - scores.detach()[firsts]).clamp(-40, 40).exp()
        shares = odds / _totals(odds, firsts)
        group = _totals(shares, firsts + data.lesson.groups[labels])
        # A group's target is shared out as the student shares out the group.
        wanted = torch.from_numpy(data.lesson.shares[labels] / numpy.float32(255))
        wanted = wanted * (shares / group).detach()
        lemma = _totals(shares, firsts + rows[:, LEMMA])
        loss = -(wanted * ((group + 1e-9).log() + LEMMA_WEIGHT * (lemma + 1e-9).log())).sum()
        parts = torch.from_numpy(data.lesson.parts[tokens] / numpy.float32(255))
        return (loss - (parts * outputs[:, :UNIVERSAL_PARTS].log_softmax(1)).sum()) / TOKENS_A_STEP

    def fit(self, passes: list[Batches], rate: float) -> None:
        chance = random.Random(1)
        groups = [
            {"params": self.embeddings.parameters(), "weight_decay": 0.1, "share": 0.5},
            {"params": self.biases.parameters(), "weight_decay": 0.1, "share": 0.5, "eps": 3e-5},
            {"params": self.layers.parameters(), "weight_decay": 0.02, "share": 1.0},
        ]
        optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), eps=1e-6, fused=True)
        total = sum(len(data.lesson.types) for data in passes)
        done = 0
        started = time.monotonic()
        for number, data in enumerate(passes, 1):
            losses = []
            blocks = data.shuffled(chance)
            for pair in zip(blocks, blocks, strict=False):  # two lengths make a steadier step
                done += pair[0].size + pair[1].size
                for group in optimiser.param_groups:
                    ramp = min(done / 200_000, 1, 1.3 * (1 - done / total))
                    group["lr"] = rate * group["share"] * ramp
                loss = self.loss(data, list(pair), DROPOUT)
                loss.backward()
                torch.nn.utils.clip_grad_norm_(self.layers.parameters(), 1.0, foreach=True)
                optimiser.step()
                optimiser.zero_grad()
                losses.append(loss.item())
                with torch.no_grad():
                    for weights in self.layers.parameters():
                        weights.clamp_(-LARGEST_WEIGHT, LARGEST_WEIGHT)
            seconds = time.monotonic() - started
            print(f"pass {number}: {numpy.mean(losses):.4f}, {seconds:.0f} s", flush=True)


def _picked(values: Any, places: Any) -> Any:
    """The sum of the values at each row of places."""
    return values.index_select(0, torch.from_numpy(places.ravel())).view(places.shape).sum(1)


def _totals(values: Any, owners: Any) -> Any:
    """For each value, the sum of all that have its owner."""
    index = torch.from_numpy(owners)
    return torch.zeros_like(values).index_add(0, index, values).index_select(0, index)


def vocabulary_of(words: Words, lesson: Lesson) -> Any:
    """The most frequent clues, sorted."""
    uses = numpy.bincount(lesson.types, minlength=len(words.clue_counts))
    clues, places = numpy.unique(words.clues, return_inverse=True)
    counts = numpy.bincount(places, numpy.repeat(uses, words.clue_counts))
    return numpy.sort(clues[numpy.argsort(-counts, kind="stable")[:VOCABULARY]])
