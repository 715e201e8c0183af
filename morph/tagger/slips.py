"""What each way to misspell a word costs, packed for the search."""

from __future__ import annotations

from functools import cache
from typing import Annotated, Any, final

from morph.lexicon.readings import NAT
from morph.native.markers import Record, cfunc, inline, native, noexcept
from morph.native.primitives import Array, Size, u32
from morph.native.vector import Vector

ALPHABET = 32  # а to я; ё is folded to е
OTHER, NO_LETTER = ALPHABET, ALPHABET + 1
_GROUP_BOUNDS = NO_LETTER + 2
LONGEST_SIDE = 4


class Slip(Record):
    """Followed by LONGEST_SIDE letters as they are written, and as many as they are meant."""

    cost: u32
    edits: u32
    is_final: u32  # it must end the word
    written_size: u32
    meant_size: u32
    letters: Array


SLIP_SIZE = 5 + 2 * LONGEST_SIDE


@inline
@noexcept
def place_in_alphabet(letter: u32) -> Size:
    return letter - ord("а") if ord("а") <= letter <= ord("я") else OTHER


@final
@native
class Slips:
    """The listed slips are grouped by their first written letter, the cheapest first."""

    listed: Vector
    starts: Annotated[Array, _GROUP_BOUNDS]  # of each group
    neighbours: Annotated[Array, NO_LETTER]  # of each key, as bits
    budgets: Vector  # by a word's length
    wrong: u32
    wrong_key: u32
    extra: u32
    extra_key: u32
    missing: u32
    swapped: u32
    repeated: u32
    stretched: u32
    at_start: u32  # added to a slip that is not listed
    least_general: u32  # of the above, but for a stretched letter
    least: u32

    def __init__(self) -> None:
        from morph.tagger.slip_list import SlipList

        model = SlipList()
        costs = {name: round(cost * NAT) for name, cost in model.general.items()}
        self.at_start, self.stretched = costs.pop("at the start"), costs.pop("stretched")
        self.wrong, self.wrong_key = costs["wrong"], costs["wrong key"]
        self.extra, self.extra_key = costs["extra"], costs["extra key"]
        self.missing, self.swapped = costs["missing"], costs["swapped"]
        self.repeated = costs["repeated"]
        self.least_general = min(costs.values())
        self.least = min(self.stretched, round(min(model.slips).cost * NAT))
        self.budgets = Vector([round(cost * NAT) for cost in model.bearable])
        self._pack_keyboard(model.neighbours)
        self._pack(model.slips)

    @cfunc
    def _pack_keyboard(self, pairs: list[tuple[str, str]]) -> None:
        masks = [0] * (OTHER + 1)
        for pair in pairs:
            one, other = [place_in_alphabet(ord(key)) for key in pair]
            masks[one] |= 2**other
            masks[other] |= 2**one
        for key in range(OTHER + 1):
            self.neighbours[key] = masks[key]

    @cfunc
    def _pack(self, slips: list[Any]) -> None:
        groups: list[list[int]] = [[] for _ in range(NO_LETTER + 1)]
        for cost, written, meant, is_final, edits in sorted(slips):
            letters = written.ljust(LONGEST_SIDE) + meant.ljust(LONGEST_SIDE)
            group = groups[place_in_alphabet(ord(written[0])) if written else NO_LETTER]
            group += round(cost * NAT), edits, is_final, len(written), len(meant)
            group += map(ord, letters)
        packed: list[int] = []
        for number in range(NO_LETTER + 1):
            self.starts[number] = len(packed) // SLIP_SIZE
            packed += groups[number]
        self.starts[NO_LETTER + 1] = len(packed) // SLIP_SIZE
        self.listed = Vector(packed)

    @inline
    @noexcept
    def are_neighbours(self, one: u32, other: u32) -> bool:
        place = place_in_alphabet(other)
        return place < ALPHABET and self.neighbours[place_in_alphabet(one)] >> place & 1 != 0

    @inline
    @noexcept
    def bearable(self, size: Size) -> u32:
        """The most that the slips of a word of this length may cost, for it to be recognised."""
        return self.budgets.data[min(size, self.budgets.size - 1)]


@cache
def bundled_slips() -> Any:
    return Slips()
