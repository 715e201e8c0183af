"""Rows M1 to M9: building matchers and finding terms."""

import compileall
import pickle
import re
import tempfile
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from typing import Any

import ahocorasick
import daachorse
import flashtext2
import hyperscan

import morph
from morph.matcher.build.root_spellings import spellings_of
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

PHRASES = 280_000


def m1(corpus: Corpus) -> Iterator[Row]:
    text = re.sub("[\u0301à-ÿÀ-Ý]", "", corpus.text)  # stresses, which the peers take for letters
    lowered = folded(text)
    encoded = lowered.encode()
    for source, count in product(("dictionary", "texts"), (2_000, 50_000)):
        drawn = corpus.distinct if source == "texts" else map(folded, corpus.uniform)
        words = [word for word in dict.fromkeys(drawn) if len(word) > 3 and word.isalpha()][:count]
        matcher = morph.Matcher(words, inside=True)
        automaton = daachorse.CharwiseDoubleArrayAhoCorasick(words)
        database = hyperscan.Database()
        database.compile([word.encode() for word in words], list(range(len(words))), literal=True)

        def scan() -> list[int]:
            ends: list[int] = []
            database.scan(encoded, lambda _id, _start, end, *_: ends.append(end))  # noqa: B023
            return ends

        ours, found = best(lambda: matcher.find(text, overlapping=True))  # noqa: B023
        peers = {
            "Hyperscan": best(scan),
            "daachorse": best(lambda: automaton.find_overlapping(lowered)),  # noqa: B023
        }
        check(all(len(hits) == len(found) for _, hits in peers.values()), "the number of hits")
        peer = min(peers, key=lambda name: peers[name][0])
        work = f"`inside=True`, {len(words):,} words of the {source}"
        yield Row("M1", work, ours, peers[peer][0], peer, rate(len(text), "chars"))


_BUILD = f"""{MEMORY}
import sys, morph
with open(sys.argv[1], encoding="utf-8") as file:
    morph.Matcher(file.read().splitlines())
print(memory("VmHWM"))
"""


def m2(corpus: Corpus) -> Iterator[Row]:
    phrases = corpus.phrases(PHRASES)
    lowered = list(map(folded, phrases))

    def build_peer() -> flashtext2.KeywordProcessor:
        processor = flashtext2.KeywordProcessor(case_sensitive=True)
        processor.add_keywords_from_iter(lowered)
        return processor

    theirs, peer = best(build_peer, 3)
    check(len(peer) == len(phrases), "the number of phrases")
    for kind, exact in ("exact", True), ("inflected", False):
        ours, matcher = best(lambda: morph.Matcher(phrases, exact=exact), 3)  # noqa: B023
        check(all(map(matcher.search, phrases[::100])), "a phrase does not find itself")
        work = f"building from {len(phrases):,} phrases, {kind}"
        yield Row("M2", work, ours, theirs, "flashtext2", duration)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "terms").write_text("\n".join(phrases), encoding="utf-8")
        peak = int(run_python(_BUILD, Path(folder, "terms")))
    yield alone("M2", "its memory, inflected", peak, megabytes)


_LOAD = """
import sys, time, morph
text, Matcher = sys.argv[2], morph.Matcher
start = time.perf_counter()
found = list(Matcher.load(sys.argv[1]).find(text))
print(time.perf_counter() - start, len(found))
"""


def m3(corpus: Corpus) -> Iterator[Row]:
    """And M4, which needs the same long builds."""
    phrases = corpus.phrases(PHRASES)
    patterns = list(map(folded, phrases))
    text = " ".join(corpus.text.split()).encode()[:1_500_000].decode(errors="ignore")
    lowered = folded(text)
    longest = daachorse.MATCH_KIND_LEFTMOST_LONGEST
    build, peer = best(lambda: daachorse.CharwiseDoubleArrayAhoCorasick(patterns, longest), 1)
    theirs, expected = best(lambda: peer.find(lowered))
    for kind, exact in ("exact", True), ("inflected", False):
        matcher = morph.Matcher(phrases, exact=exact)
        ours, found = best(lambda: matcher.find(text))  # noqa: B023
        check(abs(len(found) - len(expected)) < len(expected) / 20, "the number of hits")
        yield Row("M3", f"finding them in 1.5 MB, {kind}", ours, theirs, "daachorse", duration)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "phrases.morph")
        matcher.save(path)
        runs = [run_python(_LOAD, path, phrases[0]).split() for _ in range(5)]
    check(runs[0][1] != "0", "the loaded matcher finds nothing")
    ours = min(float(run[0]) for run in runs)
    yield Row("M4", "`Matcher.load` and a first `find`", ours, build, "daachorse's build", duration)


def _afresh(matcher: morph.Matcher, work: Callable[[morph.Matcher], Any]) -> tuple[float, Any]:
    """Each run has a new copy of the matcher, so that it remembers no word of the text."""
    copies = [pickle.loads(pickle.dumps(matcher)) for _ in range(7)]
    for copy in copies:
        copy.count("")
    return best(lambda: work(copies.pop()), len(copies))


def m5(corpus: Corpus) -> Iterator[Row]:
    terms, messages = corpus.nouns[:2000], corpus.sentences
    lowered = list(map(folded, messages))
    peer = ahocorasick.Automaton()
    for term in terms:
        peer.add_word(folded(term), term)
    peer.make_automaton()
    theirs, expected = best(lambda: [next(peer.iter(message), None) for message in lowered])
    for evasion in False, True:
        matcher = morph.Matcher(terms, evasion=evasion)
        ours, found = _afresh(matcher, lambda copy: [copy.search(each) for each in messages])
        check(0.3 < sum(map(bool, found)) / sum(map(bool, expected)) < 3, "the number of hits")
        work = "`m.search(message)`, 2,000 terms" + (", evasion" if evasion else "")
        yield Row("M5", work, ours, theirs, "pyahocorasick", rate(len(messages), "messages"))


def m6(corpus: Corpus) -> Iterator[Row]:
    import yargy
    from yargy.pipelines import morph_pipeline

    # yargy's speed depends on how often a phrase's first word occurs, so there are two sets.
    text = corpus.text[:30_000]
    words = corpus.running
    runs = {" ".join(words[at : at + 3]): None for at in range(0, len(words), len(words) // 2200)}
    for kind, phrases in (
        ("adjective and noun", corpus.noun_phrases(2000)),
        ("any three words", list(runs)[:2000]),
    ):
        ours, matcher = best(lambda: morph.Matcher(phrases))  # noqa: B023
        theirs, peer = best(lambda: yargy.Parser(morph_pipeline(phrases)), 1)  # noqa: B023
        yield Row(
            "M6",
            f"building from {len(phrases):,} phrases: {kind}",
            ours,
            theirs,
            "yargy",
            duration,
        )
        ours, found = best(lambda: list(matcher.find(text)))  # noqa: B023
        theirs, expected = best(lambda: list(peer.findall(text)), 1)  # noqa: B023
        check(0.5 * len(expected) <= len(found) <= 1.2 * len(expected) + 2, "the number of hits")
        yield Row("M6", "finding them", ours, theirs, "yargy", rate(len(text), "chars"))


def m7(corpus: Corpus) -> Iterator[Row]:
    phrases = corpus.noun_phrases(2000)

    def seconds(**options: Any) -> tuple[float, int]:
        return _afresh(morph.Matcher(phrases, **options), lambda copy: copy.count(corpus.text))

    plain, least = seconds()
    loose: list[dict[str, Any]] = [
        {"gap": 2, "any_order": True},
        {"derived": True},
        {"typos": True},
    ]
    for options in loose:
        ours, count = seconds(**options)
        check(least <= count < 3 * least, "the number of hits")
        written = ", ".join(f"{name}={value}" for name, value in options.items())
        work = f"2,000 phrases with `{written}`"
        yield Row("M7", work, ours, plain, "without", rate(len(corpus.text), "chars"))


_MANY_MATCHERS = f"""{MEMORY}
import sys, morph
nouns, count = sys.argv[1].split(), 5000
def used(number):
    terms = [nouns[(37 * number + 11 * at) % len(nouns)] for at in range(20)]
    matcher = morph.Matcher(terms, evasion=True)
    matcher.mask("Он стал читать, и не сразу понял, что это за " + matcher.terms[0])
    return matcher
first, before = used(0), memory("VmRSS")
matchers = list(map(used, range(count)))
print((memory("VmRSS") - before) / count)
"""


def m8(corpus: Corpus) -> Iterator[Row]:
    size = float(run_python(_MANY_MATCHERS, " ".join(corpus.nouns[:2000])))
    work = "a used matcher of 20 terms, among 5,000"
    yield alone("M8", work, size, lambda size: f"{size / 1024:.1f} KiB")


_FIRST_MASK = """
import time, morph
start = time.perf_counter()
morph.Matcher
imported = time.perf_counter()
morph.Matcher.profanity().mask("привет")
print(time.perf_counter() - imported, imported - start)
"""


def m9(corpus: Corpus) -> Iterator[Row]:
    """The pattern has each root's proper spellings, and the other terms as whole words."""
    matcher, comments = morph.Matcher.profanity(), corpus.comments
    roots = [
        written
        for term in matcher.terms
        if term.root
        for written, kind in spellings_of(term, corpus.ru).items()
        if not kind.is_misspelt
    ]
    words = [folded(term) for term in matcher.terms if not term.root]
    either = "|".join([rf"\w*?(?:{'|'.join(roots)})\w*", *words]).replace("е", "[её]")
    pattern = re.compile(rf"\b(?:{either})\b", re.IGNORECASE)

    def stars(match: re.Match[str]) -> str:
        return "*" * len(match[0])

    ours, masked = _afresh(matcher, lambda copy: [copy.mask(comment) for comment in comments])
    theirs, expected = best(lambda: [pattern.sub(stars, comment) for comment in comments])
    check_mostly_equal(masked, expected, 0.7, "masks")  # the pattern masks тебя and рубля too
    work = "`Matcher.profanity().mask(comment)`"
    yield Row("M9", work, ours, theirs, "`re`", rate(len(comments), "messages"))
    compileall.compile_dir(morph.__path__[0], quiet=1)
    ready, imports = min([*map(float, run_python(_FIRST_MASK).split())] for _ in range(20))
    yield alone("M9", "opening it, and a first `mask`", ready, duration)
    yield alone("M9", "the same, with importing `Matcher`", ready + imports, duration)
