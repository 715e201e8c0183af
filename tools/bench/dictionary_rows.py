"""Rows D1 to D9: lookups, scans, start-up and the file."""

import compileall
import hashlib
import re
import tempfile
from collections.abc import Container, Iterator
from pathlib import Path

import daachorse
import dawg
import rumorph

import morph
from morph.storage.bundled import BUNDLED, DATA
from tools.bench.corpus import Corpus, folded
from tools.bench.harness import (
    MEMORY,
    Row,
    alone,
    best,
    check,
    check_mostly_equal,
    duration,
    megabytes,
    rate,
    run_python,
)

# A Dictionary remembers the words it has met, so each run gets a new one.


def _known(dictionary: Container[str], words: list[str]) -> list[bool]:
    return [word in dictionary for word in words]


def _lemmas(ru: morph.Dictionary, words: list[str]) -> list[str]:
    return [ru.lemma(word) for word in words]


def d1(corpus: Corpus) -> Iterator[Row]:
    peer = dawg.DAWG(corpus.forms)
    for kind, words in ("running", corpus.running), ("uniform", corpus.uniform):
        ours, known = best(lambda: _known(morph.Dictionary(), words))  # noqa: B023
        theirs, expected = best(lambda: _known(peer, words))  # noqa: B023
        check_mostly_equal(known, expected, 0.96, "membership")  # only we read е as ё
        yield Row("D1", f"`word in ru`, {kind}", ours, theirs, "DAWG2", rate(len(words), "words"))


def d2(corpus: Corpus) -> Iterator[Row]:
    peer, words = rumorph.Analyzer(), corpus.running
    ours, lemmas = best(lambda: _lemmas(morph.Dictionary(), words))
    theirs, expected = best(lambda: [peer.analyze(word)[0].lemma for word in words])
    check_mostly_equal(lemmas, expected, 0.9, "lemmas")
    yield Row("D2", "`ru.lemma(word)`, running", ours, theirs, "rumorph", rate(len(words), "words"))


def d3(corpus: Corpus) -> Iterator[Row]:
    peer = rumorph.Analyzer()
    for kind, words in ("running", corpus.running), ("uniform", corpus.uniform):
        ours, lemmas = best(lambda: morph.Dictionary().lemmas(words))  # noqa: B023
        theirs, expected = best(lambda: peer.lemmatize(words))  # noqa: B023
        check_mostly_equal(lemmas, expected, 0.9, "lemmas")
        yield Row("D3", f"`ru.lemmas`, {kind}", ours, theirs, "rumorph", rate(len(words), "words"))


def d4(corpus: Corpus) -> Iterator[Row]:
    text, lowered, pattern = corpus.text, corpus.text.lower(), re.compile("[а-яё]+")
    ours, found = best(lambda: corpus.ru.scan(text, context=False))
    theirs, expected = best(lambda: pattern.findall(lowered))
    check(0.9 * len(expected) < len(found) <= 1.01 * len(expected), "the number of words")
    work = "`ru.scan(text, context=False)`"
    yield Row("D4", work, ours, theirs, "`re.findall`", rate(len(text), "chars"))


def d5(corpus: Corpus) -> Iterator[Row]:
    text = corpus.text.replace("ё", "е").replace("Ё", "Е")
    text = re.sub("[\u0300-\u036f\u00ad’à-ÿÀ-Ý]", "", text)
    lowered = text.lower()
    peer = daachorse.CharwiseDoubleArrayAhoCorasick(sorted(set(map(folded, corpus.forms))))
    theirs, expected = best(lambda: peer.find_overlapping(lowered))
    count = len(expected)
    del expected
    corpus.ru.scan("", inside=True)
    show = rate(len(text), "chars")
    ours, ends = best(lambda: corpus.ru.scan(text, inside=True).ends)
    check(len(ends) == count, f"{len(ends)} hits, not {count}")
    yield Row("D5", "`ru.scan(text, inside=True)`, columns", ours, theirs, "daachorse", show)
    ours, _ = best(lambda: list(corpus.ru.scan(text, inside=True)))
    yield Row("D5", "the same, every item made", ours, theirs, "daachorse", show)


_BUILD = f"""{MEMORY}
import sys, time, numpy, morph, ahocorasick
ru = morph.Dictionary()
forms = sorted({{form.replace("ё", "е") for form in ru}}) if sys.argv[1] == "peer" else []
with open("/proc/self/clear_refs", "w") as file:
    file.write("5")  # forget the peak so far
before, start = memory("VmRSS"), time.perf_counter()
if forms:
    automaton = ahocorasick.Automaton(ahocorasick.STORE_LENGTH)
    for form in forms:
        automaton.add_word(form)
    automaton.make_automaton()
    size = automaton.get_stats()["total_size"]
else:
    ru.scan("", inside=True)
    size = memory("VmHWM") - before
print(time.perf_counter() - start, size)
"""


def d6(corpus: Corpus) -> Iterator[Row]:
    ours, theirs = ([*map(float, run_python(_BUILD, who).split())] for who in ("morph", "peer"))
    yield Row("D6", "building that automaton", ours[0], theirs[0], "pyahocorasick", duration)
    yield Row("D6", "its memory at the peak", ours[1], theirs[1], "pyahocorasick", megabytes)


def d7(corpus: Corpus) -> Iterator[Row]:
    compileall.compile_dir(morph.__path__[0], quiet=1)  # as pip has done for the peer
    own = "import morph; print(morph.Dictionary().lemma('людьми') == 'человек')"
    peer = "import rumorph; print(rumorph.Analyzer().analyze('людьми')[0].lemma == 'человек')"
    (ours, answer), (theirs, expected) = (best(lambda: run_python(c), 60) for c in (own, peer))  # noqa: B023
    check(answer == expected == "True\n", "the lemma")
    yield Row("D7", "new process: import, open, one lemma", ours, theirs, "rumorph", duration)


_COMPILER_INPUTS = (
    *(f"{kind}-counts.tsv.gz" for kind in ("choice", "lexeme", "reading", "word")),
    *("form-rates.tsv.gz", "guesser.bin", "headwords.tsv", "slang.tsv", "stress.tsv"),
    *("supplement.tsv", "profanity.tsv", "profanity-allowed.txt", "LICENSE.md"),
)


def d8(corpus: Corpus) -> Iterator[Row]:
    sizes = {path.name: path.stat().st_size for path in Path(DATA).iterdir()}
    compiled = sum(sizes.pop(name) for name in _COMPILER_INPUTS)
    yield alone("D8", "all data that a program reads", sum(sizes.values()), megabytes)
    total = sum(sizes.values()) + compiled
    yield alone("D8", "with the compiler's inputs", total, megabytes)


_COMPILE = f"""{MEMORY}
import sys
from morph.compiler.build import compile_dictionary
compile_dictionary(None).save(sys.argv[1])
print(memory("VmHWM"))
"""


def d9(corpus: Corpus) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "ru.morph")
        seconds, peak = best(lambda: run_python(_COMPILE, path), 1)
        digests = {hashlib.sha256(each.read_bytes()).digest() for each in (path, Path(BUNDLED))}
    check(len(digests) == 1, "the compiler's output differs from the bundled file")
    yield alone("D9", "a full compile, same bytes", seconds, duration)
    yield alone("D9", "its memory", int(peak), megabytes)
