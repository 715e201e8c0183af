"""Rows C1 to C4: the tagger, and sentences."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator

import razdel
import rumorph

import morph
from morph.storage.bundled import BUNDLED
from morph.tagger.network import usable_kernels
from tools.bench.corpus import Corpus
from tools.bench.harness import Row, best, check, rate

_PEER_SENTENCES = 3000  # the peer is timed on these, and its speed taken for the whole text
_KERNEL = """
import sys, morph
from tools.bench.harness import best
ru, text = morph.Dictionary(), open(sys.argv[1], encoding="utf-8").read()
seconds, tokens = best(lambda: ru.tokens(text))
print(seconds / len(tokens))
"""


def _tokens(corpus: Corpus) -> list[list[str]]:
    return [re.findall(r"\w+(?:-\w+)*|\S", sentence) for sentence in corpus.sentences]


def _peer_seconds_a_token(sentences: list[list[str]]) -> float:
    peer, first = rumorph.Analyzer(), sentences[:_PEER_SENTENCES]
    seconds, _ = best(lambda: [[each[0].lemma for each in peer.analyze_sentence(t)] for t in first])
    return seconds / sum(map(len, first))


def c1(corpus: Corpus) -> Iterator[Row]:
    """C2 too. Each run gets a dictionary of its own, whose tagger has seen no word yet."""
    sentences = _tokens(corpus)
    text, count = " ".join(corpus.sentences), sum(map(len, sentences))
    theirs, show = count * _peer_seconds_a_token(sentences), rate(count, "tokens")

    def parses(ru: morph.Dictionary) -> int:
        return sum(len(ru.parse_sentence(tokens)) for tokens in sentences)

    ours, lemmas = best(lambda: morph.Dictionary(BUNDLED).lemmatize(text))
    words = sum(token[0].isalnum() for tokens in sentences for token in tokens)
    check(abs(len(lemmas) - words) < words / 50, "the number of lemmas")
    yield Row("C1", "`ru.lemmatize(text)`, with context", ours, theirs, "rumorph", show)
    ours, tags = best(lambda: morph.Dictionary(BUNDLED).tokens(text).upos)
    check(abs(len(tags) - count) < count / 20, "the number of tokens")
    yield Row("C2", "`ru.tokens(text).upos`", ours, theirs, "rumorph", show)
    ours, _ = best(lambda: parses(morph.Dictionary(BUNDLED)))
    yield Row("C2", "`ru.parse_sentence`, a call a sentence", ours, theirs, "rumorph", show)


def c3(corpus: Corpus) -> Iterator[Row]:
    ours, found = best(lambda: corpus.ru.sentences(corpus.text))
    theirs, expected = best(lambda: list(razdel.sentenize(corpus.text)))
    check(abs(len(found) - len(expected)) < len(expected) / 5, "the number of sentences")
    yield Row("C3", "`ru.sentences(text)`", ours, theirs, "razdel", rate(len(corpus.text), "chars"))


def c4(corpus: Corpus) -> Iterator[Row]:
    theirs = _peer_seconds_a_token(_tokens(corpus))
    for kernel in usable_kernels():
        command = [sys.executable, "-c", _KERNEL, str(corpus.path)]
        ours = float(subprocess.check_output(command, env=os.environ | {"MORPH_KERNEL": kernel}))
        yield Row("C4", f"`ru.tokens`, {kernel} kernel", ours, theirs, "rumorph", rate(1, "tokens"))
