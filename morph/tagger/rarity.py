"""How seldom a known word is written: what a correction's slips are weighed against."""

from __future__ import annotations

from morph.grammar.traits import COMP, GRND, MARKED, POS, PROPER, PRTF, PRTS
from morph.lexicon.readings import NAT, Readings, spell_lemma
from morph.native.markers import nogil
from morph.native.primitives import Array, Size, u32
from morph.text.letters import LETTER, unit_of
from morph.trie.nodes import Trie

# The trie of frequent words has ranks, and two of those double a count. Only so much of that is
# believed: a frequent word is also better known, and so less often misspelt.
_RANK = 9
_TOP_RANK = 40
_LEAST_LISTED = 7
_UNLISTED = _RANK * (_TOP_RANK + 5)
_OTHER_FORM = 2 * NAT  # against its lemma
_UNUSUAL = 3 * NAT // 2


@nogil
def rarity(found: Readings, frequent: Trie, key: Array, size: Size, is_capitalised: bool) -> u32:
    """A cost. A form that is not among the frequent is judged by its lemma. Overwrites `found`."""
    if not found.look_up(key, 0, size):
        return _UNLISTED
    traits = found.traits(0)
    doubts: u32 = (traits & MARKED != 0) + (traits & PROPER != 0 and not is_capitalised)
    rank = frequent.find(key, 0, size)
    if rank:
        return _RANK * (_TOP_RANK - min(rank, _TOP_RANK)) + doubts * _UNUSUAL
    doubts += traits & POS in (PRTF, PRTS, GRND, COMP)
    found.spelling.size = 0
    spell_lemma(found.tables, key, size, found.items[0], found.spelling)
    link = frequent.root
    for index in range(found.spelling.size):
        link = frequent.step(link, unit_of(found.spelling.data[index]) & LETTER)
    rank = min(frequent.value(link), _TOP_RANK)
    cost: u32 = _RANK * (_TOP_RANK - rank) + _OTHER_FORM if rank else _UNLISTED
    return max(cost, _RANK * (_TOP_RANK - _LEAST_LISTED + 1)) + doubts * _UNUSUAL
