"""The teacher: a large multilingual encoder, fine-tuned on the labelled text."""

import random
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy
import torch
import transformers

from tools.training.categories import COLUMNS, UNLABELLED, WIDTH, labels_of
from tools.training.treebanks import Sentence

ENCODER = "FacebookAI/xlm-roberta-base"
LAYERS = 9  # of its 12: the last ones cost as much as the others, and serve meaning more than form
PASSES = 4  # over the treebanks. Each takes its own share of the other corpora
PIECES_A_STEP = 900
LONGEST = 400  # pieces
# Corpora that follow other conventions than today's treebanks. Each gets a correction of its own.
DIALECTS = {"opencorpora-unambiguous": 1, "ru_taiga-ud-train": 2}


class Teacher:
    def __init__(self) -> None:
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(ENCODER)
        self.encoder = transformers.AutoModel.from_pretrained(
            ENCODER, add_pooling_layer=False, num_hidden_layers=LAYERS
        )
        self.encoder.embeddings.requires_grad_(False)
        self.heads = torch.nn.Linear(2 * self.encoder.config.hidden_size, 3 * WIDTH)
        torch.nn.init.zeros_(self.heads.weight)
        self.learnt = torch.nn.ModuleList([self.encoder.encoder, self.heads])
        self.encoder.to(self.device)
        self.heads.to(self.device)

    def batches(self, sentences: Sequence[list[str]], pieces: int) -> Iterator[list[int]]:
        """The sentences' numbers, in groups of like length."""
        encoded = self.tokenizer(sentences, is_split_into_words=True)["input_ids"]
        batch: list[int] = []
        for number in sorted(range(len(sentences)), key=lambda each: len(encoded[each])):
            if batch and (len(batch) + 1) * len(encoded[number]) > pieces:
                yield batch
                batch = []
            batch.append(number)
        yield batch

    def logits(self, sentences: list[list[str]], dialects: Any = None) -> Any:
        """A row for each word, from its first piece and its last, which has the ending."""
        encoded = self.tokenizer(
            sentences,
            is_split_into_words=True,
            padding=True,
            truncation=True,
            max_length=LONGEST,
            return_tensors="pt",
        )
        width = encoded["input_ids"].shape[1]
        places = []
        for row, words in enumerate(sentences):
            ends = [[row * width] * 2 for _ in words]
            for piece, word in enumerate(encoded.word_ids(row), row * width):
                if word is not None:
                    ends[word] = [piece if ends[word][0] == row * width else ends[word][0], piece]
            places += ends
        with torch.autocast(self.device, torch.bfloat16):
            states = self.encoder(**encoded.to(self.device)).last_hidden_state.flatten(0, 1)
            scores = self.heads(states[torch.tensor(places)].flatten(1)).float().view(-1, 3, WIDTH)
        if dialects is None:
            return scores[:, 0]
        return scores[:, 0] + scores[torch.arange(len(scores)), dialects] * (dialects > 0)[:, None]

    def fit(self, sentences: list[Sentence]) -> None:
        chance = random.Random(1)
        torch.manual_seed(1)
        treebanks = [each for each in sentences if each.corpus != "opencorpora-unambiguous"]
        others = [each for each in sentences if each.corpus == "opencorpora-unambiguous"]
        chance.shuffle(others)
        steps: list[list[Sentence]] = []
        for number in range(PASSES):
            chosen = chance.sample(treebanks, len(treebanks)) + others[number::PASSES]
            chance.shuffle(chosen)
            batches = list(self.batches([each.words for each in chosen], PIECES_A_STEP))
            steps += [
                [chosen[at] for at in batch] for batch in chance.sample(batches, len(batches))
            ]
        rates = [8e-5, 8e-4]
        groups = [{"params": part.parameters()} for part in self.learnt]
        optimiser = torch.optim.AdamW(groups, fused=True)
        self.encoder.train()
        for module in self.encoder.modules():  # on a CPU, dropout would take a third of the time
            if isinstance(module, torch.nn.Dropout):
                module.p = 0.0
        started = time.monotonic()
        for step, batch in enumerate(steps):
            for group, rate in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = rate * min((step + 1) / 60, 1 - step / len(steps))
            loss = self._loss(batch)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(self.learnt.parameters(), 3.0, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
            if step % 20 == 0:
                seconds = time.monotonic() - started
                print(f"step {step} of {len(steps)}: {loss:.3f}, {seconds:.0f} s", flush=True)

    def _loss(self, batch: list[Sentence]) -> Any:
        labels = [labels_of(token) for each in batch for token in each.tokens]
        dialects = [DIALECTS.get(each.corpus, 0) for each in batch for _ in each.tokens]
        wanted = torch.tensor(labels, device=self.device)
        logits = self.logits(
            [each.words for each in batch], torch.tensor(dialects, device=self.device)
        )
        losses = [
            torch.nn.functional.cross_entropy(
                logits[:, columns], wanted[:, number], ignore_index=UNLABELLED, reduction="sum"
            )
            * (1.0 if name in ("UPOS", "Case", "Number") else 0.4)
            for number, (name, columns) in enumerate(COLUMNS.items())
        ]
        return sum(losses) / len(labels)

    def label(self, sentences: list[list[str]]) -> Any:
        """A row of probabilities, in 255ths, for each word of the sentences."""
        self.encoder.eval()
        found: list[Any] = [None] * len(sentences)
        for batch in self.batches(sentences, 2 * PIECES_A_STEP):
            with torch.inference_mode():
                logits = self.logits([sentences[at] for at in batch])
                odds = torch.cat([logits[:, part].softmax(1) for part in COLUMNS.values()], 1)
            rows = (odds * 255).round().byte().cpu().split([len(sentences[at]) for at in batch])
            for at, row in zip(batch, rows, strict=True):
                found[at] = row.numpy()
        return numpy.concatenate(found)

    def save(self, path: Path) -> None:
        torch.save(self.learnt.state_dict(), path)

    def load(self, path: Path) -> None:
        """For labelling only."""
        self.learnt.load_state_dict(torch.load(path, self.device))
        self.encoder.to(torch.bfloat16)
