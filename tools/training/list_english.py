"""Makes dicts/english.tsv.gz: the English words that evasion leaves alone.

Usage: python -m tools.training.list_english WORD_LIST
"""

import argparse
from itertools import groupby
from pathlib import Path

from morph.matcher.evasion.english import is_regular_form
from tools.training.saving import save_table

_HEADER = (
    "# English words without their regular forms: three letters, then how each word goes on.\n"
    "# Made by tools/training/list_english.py from SCOWL's small American list; see LICENSE.md.\n"
)
_LONGEST = 10  # letters. Longer words seldom read as Russian ones, and the company they keep tells
_START = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word_list", type=Path)
    text = parser.parse_args().word_list.read_text(encoding="utf-8")
    words = {word.lower() for word in text.split() if word.isascii() and word.isalpha()}
    kept = [word for word in words if len(word) <= _LONGEST]
    listed: set[str] = set()
    for word in sorted(kept, key=len):
        if not is_regular_form(word, listed):
            listed.add(word)
    rows = [
        f"{start}\t{' '.join(word[_START:] for word in group)}\n"
        for start, group in groupby(sorted(listed), lambda word: word[:_START])
    ]
    save_table("english.tsv.gz", _HEADER + "".join(rows))


if __name__ == "__main__":
    main()
