"""Scores the bundled profanity filter on labelled comments, and lists its hits in clean text.

Usage: python -m tools.evaluation.moderation russe-train.tsv.gz [CLEAN_TEXT...] [--show]

obscenities.tsv has the labels. They are a test part: --show lists only hits in clean text.
"""

import argparse
import csv
import io
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import morph
from tools.training.treebanks import open_text

LABELS = Path(__file__).with_name("obscenities.tsv")
_WORD = re.compile(r"[^\W_]+")


class Comment(NamedTuple):
    text: str
    rewrites: list[str]  # polite ones


def read_comments(path: Path) -> list[Comment]:
    _, *rows = csv.reader(io.StringIO(open_text(path), newline=""), delimiter="\t")
    return [Comment(text, [each for each in rewrites if each]) for _, text, *rewrites in rows]


def labelled_spans(kind: str) -> dict[int, list[range]]:
    """By row."""
    spans = {}
    for line in LABELS.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            row, obscene, insults = line.split("\t")
            written = obscene if kind == "obscene" else insults
            spans[int(row)] = [range(*map(int, span.split("-"))) for span in written.split()]
    return spans


def score(matcher: morph.Matcher, comments: list[Comment], kind: str) -> None:
    counts: Counter[str] = Counter()
    for row, spans in labelled_spans(kind).items():
        text = comments[row].text
        masked = matcher.mask(text, "\0", labels=[kind])
        for span in spans:
            counts["words"] += 1
            counts["masked"] += all(masked[at] == "\0" or not text[at].isalpha() for at in span)
        for hit in matcher.find(text, labels=[kind]):
            counts["hits"] += 1
            counts["right"] += any(hit.start < span.stop and span.start < hit.end for span in spans)
    print(
        f"{kind}: {counts['masked']} of {counts['words']} words wholly masked "
        f"({counts['masked'] / counts['words']:.1%}); {counts['right']} of {counts['hits']} hits "
        f"are on a labelled word ({counts['right'] / counts['hits']:.1%})"
    )


def list_hits(matcher: morph.Matcher, name: str, text: str, show: bool) -> None:
    hits = Counter(hit.text for hit in matcher.find(text))
    print(f"{name}: {hits.total()} hits in {len(_WORD.findall(text)):,} words")
    if show:
        print("   ", ", ".join(f"{word} {count}" for word, count in hits.most_common()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("comments", type=Path)
    parser.add_argument("clean", type=Path, nargs="*")
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    comments = read_comments(arguments.comments)
    matcher = morph.Matcher.profanity()
    score(matcher, comments, "obscene")
    score(morph.Matcher.profanity(insults=True), comments, "insult")
    rewrites = "\n\n".join(each for comment in comments for each in comment.rewrites)
    list_hits(matcher, "polite rewrites", rewrites, arguments.show)
    for path in arguments.clean:
        list_hits(matcher, path.name, open_text(path), arguments.show)


if __name__ == "__main__":
    main()
