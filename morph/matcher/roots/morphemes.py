"""The parts that words are built of, from dicts/morphemes.tsv."""

from __future__ import annotations

from morph.native.markers import cfunc
from morph.storage.bundled import data_rows
from morph.trie.nodes import Trie

# A value of the trie has a bit for each thing that its key can be.
PREFIX, MISSPELT_PREFIX, SUFFIX, ENDING, POSTFIX, ROOT = 1, 2, 4, 8, 16, 32

_loaded: list[Trie] = []


@cfunc
def morphemes() -> Trie:
    if not _loaded:
        from morph.trie.builder import trie_of

        bits = {"prefix": PREFIX, "misspelt": MISSPELT_PREFIX, "suffix": SUFFIX}
        bits |= {"ending": ENDING, "postfix": POSTFIX, "root": ROOT}
        kinds: dict[str, int] = {}
        for kind, members in data_rows("morphemes.tsv"):
            for member in members.split():
                kinds[member] = kinds.get(member, 0) | bits[kind]
        _loaded.append(trie_of(kinds))
    return _loaded[0]
