"""Reading a trie: the step from a node to its child, and the lookups made of it."""

from __future__ import annotations

from typing import Any, final

from morph import limits
from morph.errors import damaged
from morph.native.markers import Visible, cfunc, inline, native, noexcept, nogil
from morph.native.primitives import (
    Array,
    Size,
    after,
    array_of,
    char_at,
    chars_of,
    low32,
    on_stack,
    popcount,
    prefetch,
    u32,
    u64,
    wide_length,
)
from morph.native.vector import Vector
from morph.text.letters import CODE_POINTS, COMBINING, LETTER, UNITS, VARIANT, unit_of
from morph.text.words import Bounds, count_bounds
from morph.trie.layout import (
    ABSENT,
    CODED_BITS,
    PADDING,
    RARE,
    TABLED,
    Edge,
    Header,
    RareTable,
    child_by_code,
    codes_of,
    first_node,
    has_value,
    home_slot,
    link_to,
    lowest_code,
    position_of,
)

FIRST_RARE_LETTER = TABLED  # no letter from here on has a bit in a mask
_BLOCK = 256  # words that are looked up side by side
_ROW = 64  # of the shortcuts
_LEAST_WITH_SHORTCUTS = 1 << 13  # u32s. They would double the size of a small trie


@inline
@noexcept
def _step(data: Array, limit: u32, link: u32, code: u32) -> u32:
    """A step without a branch, for walks that go side by side."""
    mask: u64 = data[position_of(link)]
    child = child_by_code(data, position_of(link), mask, code)
    return child * (mask >> code & (child < limit))


@final
@native
class Trie:
    """A trie over a section of a file, or over a Vector. No content makes it read outside."""

    owner: Any
    origin: Visible[str]
    data: Array
    size: Size
    codes: Array
    root: u32
    limit: u32  # every link is below this
    depth: Visible[Size]
    alphabet: Vector  # the letter of each code
    # The links after one or two letters, by their codes. Column RARE is for a key of one letter.
    shortcuts: Array
    shortcut_store: Vector
    has_shortcuts: bool

    def __init__(self, data: memoryview | Vector, origin: str = "") -> None:
        self.owner = data
        self.origin = origin
        if isinstance(data, Vector):
            vector: Vector = data
            self.data = vector.data
            self.size = vector.size
        else:
            self.data = array_of(data)
            self.size = data.nbytes // 4
        self._read_header()

    @inline
    @noexcept
    def header(self) -> Header:
        return Header.at(self.data, 0)

    @noexcept
    def attach(self, data: Array, end: Size) -> None:
        """Use an array whose nodes stop at `end`, and whose padding follows."""
        self.data = data
        self.size = end + PADDING
        self.codes = codes_of(self.header())
        self.limit = low32(2 * end)

    @cfunc
    def _read_header(self) -> None:
        is_small: bool = self.size <= Header.WIDTH or self.header().is_small != 0
        if not first_node(is_small) + PADDING < self.size < 1 << 30:
            raise damaged(self.origin, "a trie has an impossible size")
        self.attach(self.data, self.size - PADDING)
        self.root = self.header().root
        self.depth = self.header().depth
        deepest = limits.TERM_LENGTH + limits.FORM_LENGTH  # an ending may lengthen a term
        has_root: bool = link_to(first_node(is_small), False) <= self.root < self.limit
        if self.header().empty_node or not has_root or self.depth > deepest:
            raise damaged(self.origin, "a trie has an impossible header")
        self.alphabet = Vector()
        letters = self.alphabet.zeros(RARE)
        for letter in range(TABLED + 1):
            if self.codes[letter] > ABSENT:
                raise damaged(self.origin, "a trie has an impossible alphabet")
            if self.codes[letter] < RARE:
                letters[self.codes[letter]] = letter
        self.has_shortcuts = self.size >= _LEAST_WITH_SHORTCUTS
        if self.has_shortcuts:
            self._make_shortcuts()

    @cfunc
    def _make_shortcuts(self) -> None:
        self.shortcut_store = Vector()
        self.shortcuts = self.shortcut_store.zeros(_ROW * (ABSENT + 1))
        for first in range(RARE):
            link = _step(self.data, self.limit, self.root, first)
            self.shortcuts[_ROW * first + RARE] = link
            for second in range(RARE if link else 0):
                self.shortcuts[_ROW * first + second] = _step(self.data, self.limit, link, second)

    @inline
    @noexcept
    def step(self, link: u32, letter: u32) -> u32:
        """The link to the child by `letter`, or 0."""
        code = self.codes[min(letter, TABLED)]
        if code == RARE:
            return self._step_rare(link, letter)
        mask: u64 = self.data[position_of(link)]
        if not mask >> code & 1:
            return 0
        child = child_by_code(self.data, position_of(link), mask, code)
        return child if child < self.limit else 0

    @inline
    @noexcept
    def rare_table(self, link: u32) -> RareTable:
        """A node's hash table. Without one, the empty node serves as a table of no slots."""
        mask = self.data[position_of(link)]
        position = position_of(link) + popcount(mask) if mask >> RARE else 0
        slots: Size = RareTable.at(self.data, position).slots
        return RareTable.at(self.data, position if position + Edge.WIDTH * slots < self.size else 0)

    @noexcept
    def _step_rare(self, link: u32, letter: u32) -> u32:
        table = self.rare_table(link)
        edges = Edge.at(table.edges, 0)
        slots: Size = table.slots
        slot = home_slot(letter, slots)
        for _ in range(slots):
            child = edges[slot].link
            if edges[slot].letter == letter or not child:
                return child if child < self.limit else 0
            slot = slot + 1 if slot + 1 < slots else 0
        return 0

    @inline
    @noexcept
    def value(self, link: u32) -> u32:
        """The value of the key that ends at this node, or 0."""
        return self.data[(position_of(link) - 1) * (has_value(link) & (link > 1))]

    @inline
    @noexcept
    def walk(self, link: u32, units: Array, start: Size, end: Size) -> u32:
        while link and start < end:
            link = self.step(link, units[start] & LETTER)
            start += 1
        return link

    @inline
    @noexcept
    def _first_two(self, first: u32, second: u32) -> u32:
        """The link after a key's first two letters."""
        code = self.codes[min(first, TABLED)]
        following = self.codes[min(second, TABLED)]
        if (code == RARE) | (following == RARE) | (not self.has_shortcuts):
            return self.step(self.step(self.root, first), second)
        return self.shortcuts[_ROW * code + following]

    @noexcept
    def find(self, units: Array, start: Size, end: Size) -> u32:
        link = self.root
        if end - start > 1:
            link = self._first_two(units[start] & LETTER, units[start + 1] & LETTER)
            start += 2
        return self.value(self.walk(link, units, start, end))

    @cfunc
    def find_plain(self, text: object) -> Size:
        """`find` straight from a Cyrillic str. -1 if it has ё, or a table can't fold it."""
        length = wide_length(text)
        if not 1 < length <= self.depth:
            return -1
        chars = chars_of(text)
        table = UNITS
        first = table[char_at(2, chars, 0)]
        second = table[char_at(2, chars, 1)]
        flags = first | second
        least = min(first, second)
        link = self._first_two(first & LETTER, second & LETTER)
        for index in range(2, length):
            unit = table[char_at(2, chars, index)]
            flags |= unit
            least = min(least, unit)
            link = self.step(link, unit & LETTER)
        return -1 if least <= COMBINING or flags & VARIANT else self.value(link)

    @nogil
    def find_all(self, units: Array, bounds: Vector, values: Vector) -> None:
        """Set `values` to the value of each word in `bounds`, none of which is empty."""
        count = count_bounds(bounds)
        links = values.resize(count)
        for block in range((count + _BLOCK - 1) // _BLOCK):
            first = block * _BLOCK
            words = Bounds.nth(bounds.data, first)
            self._find_block(units, words, min(_BLOCK, count - first), after(links, first))

    @noexcept
    def _find_block(self, units: Array, words: Bounds, count: Size, links: Array) -> None:
        """The words advance a letter at a time. Their cache misses overlap, and no branch depends
        on where a word ends."""
        active = on_stack(_BLOCK)  # the words that are under way
        data = self.data
        codes = self.codes
        limit = self.limit
        alive: Size = 0
        for word in range(count):
            at: Size = words[word].start
            size = words[word].end - at
            code = codes[min(units[at] & LETTER, TABLED)]
            second = codes[min(units[at + 1] & LETTER, TABLED)]  # a zero ends every text
            second = second if size > 1 else RARE
            if (code == RARE) | ((second == RARE) & (size > 1)) | (not self.has_shortcuts):
                link = self.walk(self.root, units, at, at + min(size, 2))
            else:
                link = self.shortcuts[_ROW * code + second]
            links[word] = link
            active[alive] = word
            alive += (link != 0) & (size > 2)
        depth: Size = 2
        while alive:
            kept: Size = 0
            for index in range(alive):
                word = active[index]
                at = words[word].start + depth
                letter: u32 = units[at] & LETTER
                code = codes[min(letter, TABLED)]
                if code == RARE:
                    link = self._step_rare(links[word], letter)
                else:
                    link = _step(data, limit, links[word], code)
                links[word] = link
                prefetch(data, position_of(link))
                active[kept] = word
                kept += (link != 0) & (at + 1 < words[word].end)
            alive = kept
            depth += 1
        for word in range(count):
            links[word] = self.value(links[word])

    @nogil
    def children(self, link: u32, edges: Vector) -> None:
        """Append an Edge for each child."""
        position = position_of(link)
        mask: u32 = self.data[position] & CODED_BITS
        while mask:
            position += 1
            if 0 < self.data[position] < self.limit:
                edges.push_pair(self.alphabet.data[lowest_code(mask)], self.data[position])
            mask &= mask - 1
        table = self.rare_table(link)
        for slot in range(table.slots):
            edge = Edge.nth(table.edges, slot)
            if 0 < edge.link < self.limit and edge.letter < CODE_POINTS:
                edges.push_pair(edge.letter, edge.link)

    @nogil
    def next_letters(self, link: u32, letters: Vector) -> None:
        """Set `letters` to those that lead on from a node."""
        letters.size = 0
        self.children(link, letters)
        letters.size //= Edge.WIDTH
        for index in range(letters.size):
            letters.data[index] = Edge.nth(letters.data, index).letter

    def get(self, key: str) -> int:
        """`find` for Python: the value of a key, or 0."""
        units: Vector = Vector([unit_of(ord(char)) for char in key])
        return self.find(units.data, 0, units.size)

    def section(self) -> memoryview:
        section: memoryview = self.owner.view() if isinstance(self.owner, Vector) else self.owner
        return section


@cfunc
def empty_trie() -> Trie:
    data: Vector = Vector()
    header = Header.at(data.zeros(first_node(True) + 1 + PADDING), 0)
    header.is_small = True
    header.root = link_to(first_node(True), False)
    return Trie(data)
