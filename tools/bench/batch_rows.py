"""Rows X1 to X4: the command, threads, data frames and worker processes."""

import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from typing import Any

import pandas
import polars
import pyarrow
import rumorph

import morph
from tools.bench.corpus import Corpus
from tools.bench.harness import Row, alone, best, check, duration, megabytes, run_python


def _rows(corpus: Corpus, count: int) -> list[str]:
    return list(islice(cycle(re.findall(r"\S.{54,}?(?= )", " ".join(corpus.text.split()))), count))


def x1(corpus: Corpus) -> Iterator[Row]:
    def lines(*command: str) -> int:
        arguments = [sys.executable, "-m", *command, str(corpus.path)]
        return subprocess.run(arguments, check=True, capture_output=True).stdout.count(b"\n")

    ours, count = best(lambda: lines("morph", "lemmatize"))
    theirs, expected = best(lambda: lines("rumorph"), 1)
    check(count >= expected > 0, "the number of lines")
    work = f"`morph lemmatize`, {megabytes(corpus.path.stat().st_size)}, whole process"
    yield Row("X1", work, ours, theirs, "`rumorph`", duration)


def x2(corpus: Corpus) -> Iterator[Row]:
    column = pyarrow.array(_rows(corpus, 400_000))
    calls: dict[str, Callable[..., Any]] = {
        "find_many": morph.Matcher(corpus.nouns[:2000]).find_many,
        "lemmatize_many": corpus.ru.lemmatize_many,
        "tokens_many": corpus.ru.tokens_many,
    }
    for name, call in calls.items():
        (one, expected), (two, found) = (best(lambda: call(column, threads=n)) for n in (1, 2))  # noqa: B023
        check(found[::97] == expected[::97], "the results of two threads")
        yield Row("X2", f"`{name}`, Arrow, two threads", two, one, "one thread", duration)


def x3(corpus: Corpus) -> Iterator[Row]:
    """The peer has no call for a column, so each row is split and passed to its list call."""
    rows, peer, pattern = _rows(corpus, 1_000_000), rumorph.Analyzer(), re.compile(r"\w+(?:-\w+)*")

    def lemmas(text: str) -> Any:
        return peer.lemmatize(pattern.findall(text))

    jobs: dict[str, tuple[Any, Callable[[Any], Any]]] = {
        "pandas": (pandas.Series(rows), lambda column: column.map(lemmas)),
        "Polars": (
            polars.Series(rows),
            lambda c: c.map_elements(lemmas, polars.List(polars.String)),
        ),
    }
    for library, (column, peer_job) in jobs.items():
        theirs, first = best(lambda: list(peer_job(column)[0]), 1)  # noqa: B023
        for context in False, True:
            ours, found = best(lambda: corpus.ru.lemmatize_many(column, context, 1), 2)  # noqa: B023
            check(len(found) == len(rows) and len(found[0]) == len(first), "the lemmas")
            del found
            work = f"a million rows, {library}, {'with' if context else 'no'} context"
            yield Row("X3", work, ours, theirs, "rumorph, no context", duration)


_WORKER = """
import sys
def own_memory():
    with open("/proc/self/status") as status:
        return next(int(line.split()[1]) * 1024 for line in status if line.startswith("RssAnon"))
with open(sys.argv[1], encoding="utf-8") as file:
    before = own_memory()
    import morph
    ru = morph.Dictionary()
    for line in file:
        ru.lemmatize(line)
print(own_memory() - before)
"""


def x4(corpus: Corpus) -> Iterator[Row]:
    size = int(run_python(_WORKER, corpus.path))
    yield alone("X4", "memory of its own that a worker adds", size, megabytes)
