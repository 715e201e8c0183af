"""Writes dicts/names.tsv.gz: real first names and surnames that the dictionary would misread.

Usage: python -m tools.training.list_names personal-names.tsv.gz
"""

import sys
import textwrap
from collections import Counter
from pathlib import Path

import morph
from tools.training.saving import save_table
from tools.training.treebanks import open_text

LEAST_SURNAMES = 25  # people who bear it; rarer ones are often typing errors
LEAST_FIRST_NAMES = 15
HEADING = """\
# Names that the dictionary lacks or takes for other words. Made by tools/training/list_names.py.
"""


def main() -> None:
    ru = morph.Dictionary()
    counts: Counter[tuple[str, str]] = Counter()
    for line in open_text(Path(sys.argv[1])).splitlines()[1:]:
        part, name, gender, bearers = line.split("\t")
        if part == "surname":
            counts["surname", name.lower()] += int(bearers)
        elif part == "first" and gender in ("m", "f"):
            counts["given masc" if gender == "m" else "given femn", name.lower()] += int(bearers)
    kept: dict[str, list[str]] = {"given masc": [], "given femn": [], "surname": []}
    for (kind, name), count in sorted(counts.items()):
        tag = {"Surn", "nomn"} if kind == "surname" else {"Name", "nomn", kind.split()[1]}
        readings = [each for each in ru.parse(name.capitalize()) if each.source == "dictionary"]
        share = sum(each.score for each in readings if tag in each.tag)
        if kind == "surname":
            is_needed = count >= LEAST_SURNAMES and bool(readings) and not share
        else:
            is_needed = count >= LEAST_FIRST_NAMES and share < 0.2
        if is_needed and name.isalpha() and len(name) > 2:
            kept[kind].append(name)
    lines = [
        f"{kind}\t{line}\n"
        for kind, names in kept.items()
        for line in textwrap.wrap(" ".join(names), 100)
    ]
    save_table("names.tsv.gz", HEADING + "".join(lines))


if __name__ == "__main__":
    main()
