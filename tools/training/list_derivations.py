"""Writes dicts/derivations.tsv.gz: pairs of aspects, and the adjectives of nouns, from Wiktionary.

Usage: python -m tools.training.list_derivations wiktionary-forms.tsv.gz wordfreq.tsv.gz
"""

import sys
import textwrap
from os.path import commonprefix
from pathlib import Path

import morph
from tools.training.saving import save_table
from tools.training.treebanks import open_text, plain

LEAST_ZIPF = 2.0  # of the more frequent word of a pair
HEADING = """\
# Pairs of a word and one derived from it: "ре|шать/шить" is решать and решить, "на+писать" is
# писать and написать. Made by tools/training/list_derivations.py; see LICENSE.md.
"""


def written(word: str, other: str) -> str:
    if other.endswith(word):
        return f"{other.removesuffix(word)}+{word}"
    start = commonprefix([word, other])
    return f"{start}{'|' * bool(start)}{word.removeprefix(start)}/{other.removeprefix(start)}"


def main() -> None:
    ru = morph.Dictionary()
    rows = [line.split("\t") for line in open_text(Path(sys.argv[2])).splitlines()[1:]]
    frequent = {plain(word) for word, zipf, *_ in rows if float(zipf) >= LEAST_ZIPF}

    def tags(word: str) -> set[str]:
        headwords = [each for each in ru.parse(word) if each.lemma == each.word]
        return {str(name) for each in headwords for name in each.tag.grammemes if word in ru}

    pairs: dict[str, set[tuple[str, str]]] = {"aspect": set(), "adjective": set()}
    for line in open_text(Path(sys.argv[1])).splitlines():
        form, headword, kind, *_ = line.split("\t")
        form, headword = plain(form), plain(headword)
        if form == headword or frequent.isdisjoint([form, headword]):
            continue
        if kind in ("perfective", "imperfective"):
            verbs = (headword, form) if kind == "perfective" else (form, headword)
            if {"INFN", "impf"} <= tags(verbs[0]) and {"INFN", "perf"} <= tags(verbs[1]):
                pairs["aspect"].add(verbs)
        elif kind == "adjective" and "NOUN" in tags(headword) and "ADJF" in tags(form):
            pairs["adjective"].add((headword, form))
    # A pair with -ся follows from the one without.
    pairs["aspect"] -= {(word + "ся", other + "ся") for word, other in pairs["aspect"]}
    lines = [
        f"{kind}\t{line}\n"
        for kind, found in pairs.items()
        for line in textwrap.wrap(
            " ".join(written(*pair) for pair in sorted(found)), 100, break_on_hyphens=False
        )
    ]
    save_table("derivations.tsv.gz", HEADING + "".join(lines))


if __name__ == "__main__":
    main()
