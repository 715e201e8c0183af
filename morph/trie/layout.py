"""How a trie lies in its array. docs/format.md has the picture.

A node is a mask, then a link for each of its 31 low bits that is set. The top bit stands for
all other letters, and adds a small hash table. A link is a node's position times two, plus one
if the u32 before the node holds a value. Link 0 leads to a node without children.
"""

from __future__ import annotations

from typing import Annotated

from morph.native.markers import Record, cfunc, inline, noexcept
from morph.native.primitives import (
    Array,
    Size,
    after,
    allocate,
    bit64,
    low32,
    mix,
    place_among,
    popcount,
    u32,
    u64,
)

TABLED = 0x500  # the letters below this have codes of their own
RARE = 31  # the code of a letter that has no bit in the mask
ABSENT = 32  # the code of a letter that no key has
CODED_BITS = (1 << RARE) - 1
PADDING = 34  # zeros at the end, so that no mask can point past the section
LARGEST = (1 << 30) - (1 << 27)  # where the last node may start


class Header(Record):
    empty_node: u32
    root: u32
    depth: Annotated[u32, 31]  # the length of the longest key
    is_small: Annotated[u32, 1]  # it has the standard codes, and no table of them
    nodes: u32  # how many there would be, at most, if none were shared
    dense: u32  # in an automaton, links below this lead to nodes that have every child
    codes: Array  # of each letter below TABLED, then one for all the others


class Edge(Record):
    """Also a slot of a node's hash table."""

    letter: u32
    link: u32


class RareTable(Record):
    slots: u32
    edges: Array


@inline
@noexcept
def first_node(is_small: u32) -> Size:
    return Header.WIDTH + (0 if is_small else TABLED + 1)


@cfunc
def _standard_codes() -> Array:
    """The Russian letters but ъ."""
    codes = allocate(TABLED + 1)
    for letter in range(TABLED + 1):
        is_coded: bool = ord("а") <= letter <= ord("я") and letter != ord("ъ")
        codes[letter] = letter - ord("а") - (letter > ord("ъ")) if is_coded else RARE
    return codes


STANDARD_CODES: Array = _standard_codes()


@inline
@noexcept
def codes_of(header: Header) -> Array:
    return STANDARD_CODES if header.is_small else after(header.codes, 0)


@inline
@noexcept
def link_to(position: Size, has_value: bool) -> u32:
    return position << 1 | has_value


@inline
@noexcept
def position_of(link: u32) -> Size:
    return link >> 1


@inline
@noexcept
def has_value(link: u32) -> u32:
    return link & 1


@inline
@noexcept
def child_by_code(data: Array, position: Size, mask: u64, code: u32) -> u32:
    """The link for a code whose bit is set. The mask has 64 bits so that ABSENT can be asked."""
    # In range: links are below a limit, and PADDING follows the last position that it allows.
    return data[position + 1 + popcount(low32(mask & (bit64(code) - 1)))]


@inline
@noexcept
def lowest_code(mask: u32) -> Size:
    return popcount((mask - 1) & ~mask)


@inline
@noexcept
def home_slot(letter: u32, slots: Size) -> Size:
    """Where the search for a rare letter starts in a node's hash table."""
    return place_among(mix(0, letter), slots)
