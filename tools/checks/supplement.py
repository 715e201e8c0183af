"""Checks the forms of dicts/supplement.tsv against Wiktionary's, where it has the word.

Usage: python -m tools.checks.supplement wiktionary-forms.tsv.gz

The file's columns are a form, its lemma and its tags. They are noisy: read the differences.
"""

import argparse
from collections import defaultdict
from pathlib import Path

from morph.compiler.sources import read_source
from morph.compiler.supplement import supplement_lexemes
from morph.grammar.tag_text import grammemes_of
from morph.storage.bundled import data_rows
from tools.training.treebanks import open_text, plain

_GRAMMEMES = {
    "nominative": "nomn",
    "genitive": "gent",
    "dative": "datv",
    "accusative": "accs",
    "instrumental": "ablt",
    "prepositional": "loct",
    "singular": "sing",
    "plural": "plur",
    "first-person": "1per",
    "second-person": "2per",
    "third-person": "3per",
    "imperative": "impr",
}


def supplement_forms() -> dict[str, dict[str, list[set[str]]]]:
    """For each normal form: the grammemes of each reading of each of its forms."""
    lexicon = read_source(None)
    words: dict[str, dict[str, list[set[str]]]] = defaultdict(lambda: defaultdict(list))
    for stem, number in supplement_lexemes(lexicon, data_rows("supplement.tsv")):
        paradigm = lexicon.paradigms[number]
        forms = words[plain(stem + paradigm[0].suffix)]
        for prefix, suffix, tag in paradigm:
            forms[plain(prefix + stem + suffix)].append(set(grammemes_of(tag)))
    return words


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    words = supplement_forms()
    agrees: dict[tuple[str, str, str], bool] = {}
    for line in open_text(parser.parse_args().file).splitlines():
        form, lemma, tags = map(plain, line.split("\t")[:3])
        names = tags.split()
        wanted = {_GRAMMEMES[name] for name in names if name in _GRAMMEMES}
        if "impr" in wanted:
            wanted.discard("2per")  # OpenCorpora gives an imperative no person
        if lemma in words and wanted and "dated" not in names:
            readings = words[lemma].get(form, [])
            agrees[lemma, form, " ".join(sorted(wanted))] = any(wanted <= each for each in readings)
    for (lemma, form, grammemes), agreed in sorted(agrees.items()):
        if not agreed:
            print(f"{lemma}: {form} is not its {grammemes}")
    right, shared = sum(agrees.values()), len({lemma for lemma, _, _ in agrees})
    print(f"Wiktionary inflects {shared:,} of {len(words):,} words")
    print(f"{right:,} of its {len(agrees):,} forms agree: {right / max(len(agrees), 1):.1%}")


if __name__ == "__main__":
    main()
