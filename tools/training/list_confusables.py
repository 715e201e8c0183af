"""Makes dicts/confusables.tsv.gz: the characters that look like plain letters and digits.

Usage: python -m tools.training.list_confusables confusables.txt
"""

import argparse
import re
import string
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from morph.text.folded import lower
from tools.training.saving import save_table

_HEADER = (
    "# Plain letters or digits, then the characters that look like them.\n"
    "# Made by tools/training/list_confusables.py from Unicode's data; see LICENSE.md.\n"
)
_PLAIN = {*string.ascii_lowercase, *string.digits, *"абвгдежзийклмнопрстуфхцчшщъыьэюя"}
# Small capitals, letters with hooks and strokes, and letters in boxes have no decomposition.
_NAMED = re.compile(
    r"(?:LATIN LETTER SMALL CAPITAL|MODIFIER LETTER SMALL CAPITAL|REGIONAL INDICATOR SYMBOL LETTER"
    r"|(?:NEGATIVE (?:CIRCLED|SQUARED) |PARENTHESIZED )?LATIN (?:SMALL|CAPITAL) LETTER)"
    r" ([A-Z])(?: WITH .*)?"
)


def unicode_twins(text: str) -> Iterator[tuple[str, str]]:
    """Unicode maps each character to a prototype, which several plain letters may share."""
    alike = defaultdict(list)
    for source, prototype in re.findall(r"^(\w+) ;\t([\w ]+) ;", text, re.MULTILINE):
        alike["".join(chr(int(code, 16)) for code in prototype.split())].append(
            chr(int(source, 16))
        )
    for prototype, chars in alike.items():
        group = [prototype, *chars]
        plain = [char for char in group if char.lower() in _PLAIN]
        yield from ((char, base.lower()) for char in group for base in plain if len(char) == 1)


def styled_twins() -> Iterator[tuple[str, str]]:
    for char in map(chr, range(0x80, sys.maxunicode + 1)):
        if named := _NAMED.fullmatch(unicodedata.name(char, "")):
            yield char, named[1].lower()
        parts = unicodedata.normalize("NFKD", char)
        base = "".join(part for part in parts if not unicodedata.combining(part)).lower()
        if base in _PLAIN:
            yield char, base


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("confusables", type=Path, help="from Unicode Technical Standard 39")
    text = parser.parse_args().confusables.read_text(encoding="utf-8-sig")
    bases = defaultdict(set)
    for char, base in (*unicode_twins(text), *styled_twins()):
        key = lower(char)
        if len(key) == 1 and not key.isascii() and key not in _PLAIN | {"ё"}:
            bases[key].add(base)
    twins = defaultdict(list)
    for key, found in sorted(bases.items()):
        twins["".join(sorted(found))].append(key)
    rows = [f"{plain}\t{''.join(keys)}\n" for plain, keys in sorted(twins.items())]
    save_table("confusables.tsv.gz", _HEADER + "".join(rows))


if __name__ == "__main__":
    main()
