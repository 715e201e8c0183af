"""Makes dicts/english.txt: the English words that look like Russian ones.

Usage: python -m tools.training.list_english WORD_LIST
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

from morph.matcher.evasion.lookalikes import stand_ins
from tools.training.saving import save_table

_HEADER = (
    "# English words whose letters all look like Russian ones.\n"
    "# Made by tools/training/list_english.py from SCOWL's small American list; see LICENSE.md.\n"
)


def looks_russian(words: set[str]) -> Iterator[str]:
    """Whether the reading is a Russian word is not asked: a user's term may be any word."""
    letters = range(ord("а"), ord("я") + 1)
    alike = [key for key, readings in stand_ins().items() if any(r in letters for r in readings)]
    pattern = re.compile(f"(?:{'|'.join(map(re.escape, alike))})+")
    return filter(pattern.fullmatch, sorted(words))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word_list", type=Path)
    text = parser.parse_args().word_list.read_text(encoding="utf-8")
    words = {word.lower() for word in text.split() if word.isascii() and 2 < len(word) < 9}
    lines = "".join(f"{word}\n" for word in looks_russian(words))
    save_table("english.txt", _HEADER + lines)


if __name__ == "__main__":
    main()
