"""Reading an unknown word as the known one that it is a common slip for."""

from __future__ import annotations

from morph.grammar.traits import MARKED, PROPER
from morph.lexicon.readings import NAT, Readings
from morph.native.markers import noexcept, nogil
from morph.native.primitives import Array, Size, u32
from morph.tagger.typos import LONGEST_TYPO, TypoSearch
from morph.text.letters import CAPITAL, LETTER, RUSSIAN

_SHORTEST = 7  # a shorter unknown word is too often another word
_BY_EAR = 9 * NAT // 2  # dearer slips are rarer than new words that look like them
_ENDING = 2  # letters, which the guesser reads better


@nogil
def mend(search: TypoSearch, found: Readings, units: Array, size: Size) -> Size:
    """The number of the correction to read, or -1. `search` is of the dictionary's words."""
    stretches = _count_stretches(units, size)
    if size > LONGEST_TYPO or (not stretches and (size < _SHORTEST or units[0] & CAPITAL)):
        return -1
    budget: u32 = min(stretches, 2) * search.slips.stretched if stretches else _BY_EAR
    best: Size = -1
    for number in range(search.find(units, size, budget, size)):
        key = search.key(number)
        length: Size = search.correction(number).size
        if (
            (best < 0 or search.correction(number).cost < search.correction(best).cost)
            and found.look_up(key, 0, length)
            and (stretches or _is_plain_slip(found, units, size, key, length))
        ):
            best = number
    return best


@noexcept
def _count_stretches(units: Array, size: Size) -> Size:
    """Runs of three letters or more, unless they are capitals: дааа, but not СССР."""
    count: Size = 0
    run: Size = 1
    for index in range(1, size):
        run = 1 if (units[index] ^ units[index - 1]) & LETTER else run + 1
        count += run == 3 and units[index] & (RUSSIAN | CAPITAL) == RUSSIAN
    return count


@noexcept
def _is_plain_slip(found: Readings, units: Array, size: Size, key: Array, length: Size) -> bool:
    difference: u32 = 0
    for back in range(1, _ENDING + 1):
        difference |= units[size - back] & LETTER ^ key[length - back]
    return not difference and not found.traits(0) & (PROPER | MARKED)
