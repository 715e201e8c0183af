"""Makes dicts/stress.tsv: the forms whose stress tells which word they belong to.

Usage: python -m tools.training.list_stress WIKTIONARY_FORMS.tsv.gz
"""

import argparse
import csv
import gzip
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import morph
from morph.storage.bundled import data_rows
from tools.training.saving import save_table
from tools.training.treebanks import plain

_HEADER = (
    "# A form, the place of its stress from 0, and the one lemma that is stressed so.\n"
    "# Made by tools/training/list_stress.py from Wiktionary; see LICENSE.md.\n"
)


def telling_stresses(path: Path) -> Iterator[tuple[str, str, str]]:
    ru = morph.Dictionary()
    frequent = {word for word, _ in data_rows("word-counts.tsv.gz")}
    lemmas: defaultdict[str, defaultdict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            if row["form"] in frequent and row["stress_index"].isdigit():
                lemmas[row["form"]][row["stress_index"]].add(row["lemma"])
    for form, by_place in sorted(lemmas.items()):
        known = {plain(parse.lemma): parse.lemma for parse in ru.parse(form)}
        fitting = {place: known.keys() & map(plain, each) for place, each in by_place.items()}
        for place, found in sorted(fitting.items()):
            if len(found) == 1 and set().union(*fitting.values()) != found:
                yield form, place, known[min(found)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("forms", type=Path)
    rows = "".join("\t".join(row) + "\n" for row in telling_stresses(parser.parse_args().forms))
    save_table("stress.tsv", _HEADER + rows)


if __name__ == "__main__":
    main()
