"""The tables that evasion goes by: dicts/lookalikes.tsv, and the files that are derived."""

from functools import cache
from typing import NamedTuple

from morph.matcher.evasion.costs import HIDDEN, LAYOUT, LOOK, SOUND
from morph.matcher.evasion.ordinary_text import LETTER_PAIR, LETTER_WORD, UNIT
from morph.matcher.evasion.stand_ins import FAINT, FAINT_IF_SMALL, INNER, StandIns
from morph.native.vector import Vector
from morph.storage.bundled import data_rows
from morph.trie.builder import trie_of
from morph.trie.nodes import Trie

_READINGS = {
    **{"look": LOOK, "faint": LOOK | FAINT, "capital": LOOK | FAINT_IF_SMALL},
    **{"inner": LOOK | INNER, "sound": SOUND, "rare": SOUND | FAINT},
    **{"layout": LAYOUT, "blank": HIDDEN},
}
_WORDS = {"unit": UNIT, "pair": LETTER_PAIR, "word": LETTER_WORD}


class Lookalikes(NamedTuple):
    stand_ins: StandIns
    words: Trie


@cache
def lookalikes() -> Lookalikes:
    readings: dict[str, list[int]] = {}
    words: dict[str, int] = {}
    for kind, letter, written in data_rows("lookalikes.tsv"):
        for each in written.split():
            if kind in _WORDS:
                words[each] = words.get(each, 0) | _WORDS[kind]
            else:
                readings.setdefault(each, []).append(ord(letter or "\0") | _READINGS[kind])
    pool = [0]
    positions: dict[str, int] = {}
    for bases, twins in data_rows("confusables.tsv.gz"):
        own = [ord(base) | LOOK for base in bases]
        # It looks like its base, so it also stands for whatever that looks or sounds like.
        further = [each for base in bases for each in readings.get(base, ()) if not each & LAYOUT]
        letters = dict.fromkeys(own + [each & ~FAINT_IF_SMALL for each in further])
        positions |= dict.fromkeys(twins, len(pool))
        pool += [len(letters), *letters]
    for written, listed in readings.items():
        if position := positions.get(written):
            listed = [*listed, *pool[position + 1 : position + 1 + pool[position]]]
        positions[written] = len(pool)
        pool += [len(listed), *listed]
    return Lookalikes(StandIns(trie_of(positions, are_folded=True), Vector(pool)), trie_of(words))
