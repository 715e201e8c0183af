"""How often the dictionary's words have a root's letters inside them."""

from __future__ import annotations

from morph.matcher.roots.morphemes import MISSPELT_PREFIX, PREFIX, morphemes
from morph.native.markers import cfunc
from morph.native.primitives import Size, u32
from morph.native.vector import Vector
from morph.text.folded import Folded
from morph.trie.nodes import Trie

_LONGEST_START = 3  # letters
_FEW_STARTS = 3


@cfunc
def is_rare_inside(words: Trie, root: Folded) -> bool:
    """Whether few of the ways in which words start, prefixes aside, go on with these letters."""
    parts: Trie = morphemes()
    affixes: Vector = Vector([parts.root])
    links: Vector = Vector([words.root])
    letters: Vector = Vector()
    done: Size = 0
    starts: Size = 0
    for _ in range(_LONGEST_START):
        first = done
        done = links.size
        for index in range(first, done):
            words.next_letters(links.data[index], letters)
            for place in range(letters.size):
                child: u32 = words.step(links.data[index], letters.data[place])
                links.push(child)
                affixes.push(parts.step(affixes.data[index], letters.data[place]))
                if not parts.value(affixes.data[affixes.size - 1]) & (PREFIX | MISSPELT_PREFIX):
                    starts += words.walk(child, root.units, 0, root.size) != 0
    return starts <= _FEW_STARTS
