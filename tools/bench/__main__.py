"""Runs the benchmarks beside the peers, checks the answers, and prints a Markdown table.

`--rows` picks benchmarks by the names of their functions in this package.
"""

import argparse
from pathlib import Path

from tools.bench import analysis_rows as a
from tools.bench import batch_rows as x
from tools.bench import context_rows as c
from tools.bench import dictionary_rows as d
from tools.bench import matcher_rows as m
from tools.bench import phrase_rows as p
from tools.bench.chart import chart
from tools.bench.corpus import Corpus
from tools.bench.harness import HEADER

BENCHMARKS = {
    benchmark.__name__.upper(): benchmark
    for benchmark in (
        *(d.d1, d.d2, d.d3, d.d4, d.d5, d.d6, d.d7, d.d8, d.d9),
        *(a.a1, a.a2, a.a3, a.a4, m.m1, m.m2, m.m3, m.m5, m.m6, m.m7, m.m8, m.m9),
        *(p.p1, p.p2, p.p3, c.c1, c.c3, c.c4, x.x1, x.x2, x.x3, x.x4),
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder of UTF-8 .txt files in Russian")
    parser.add_argument("--text", help="the file of it to measure on (default: the largest)")
    parser.add_argument("--comments", type=Path, help="RUSSE Detox's TSV file, for M9")
    parser.add_argument("--rows", nargs="+", choices=BENCHMARKS, help="M3 runs M4 too; C1, C2")
    parser.add_argument("--chart", type=Path, help="draw the headline ratios into this SVG file")
    arguments = parser.parse_args()
    corpus = Corpus(arguments.corpus, arguments.text, arguments.comments)
    rows = []
    print(HEADER)
    for name in arguments.rows or BENCHMARKS:
        for row in BENCHMARKS[name](corpus):
            print(row.markdown(), flush=True)
            rows.append(row)
    if arguments.chart:
        arguments.chart.write_text(chart(rows), encoding="utf-8")


if __name__ == "__main__":
    main()
