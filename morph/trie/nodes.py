"""The node layout and the step from a node to its child. docs/format.md has the picture.

A node is a mask, then a link for each of its 31 low bits that is set. The top bit stands for
all other letters, and adds a small hash table. A link is a node's position times two, plus one
if the word before the node holds a value. Link 0 leads to a node without children.
"""

from __future__ import annotations

import cython

from morph import limits
from morph.errors import damaged

if not cython.compiled:
    from morph.machine import *
    from morph.text.letters import *
    from morph.vector import Vector

# The loops below spell out TABLED and RARE, which lets the C compiler fold them.

# Positions in the header.
ROOT = 1
DEPTH = 2  # the length of the longest key
NODES = 3  # how many nodes there would be, at most, if none were shared
DENSE = 4  # in an automaton, links below this lead to nodes that have every child
CODES = 5  # the code of each letter below TABLED, then one code for all the others

TABLED = 0x500
RARE = 31  # the code of a letter that has no bit of its own
ABSENT = 32  # the code of a letter that no key has
HEADER = CODES + TABLED + 1
PADDING = 34  # zeros at the end, so that no mask can point past the section
BLOCK = 256


def _child(words: Array, position: Size, mask: u64, code: u32) -> u32:
    """The link for a code whose bit is set. The mask has 64 bits so that ABSENT can be asked."""
    # In range: links are below a limit, and PADDING words follow the last position it allows.
    return words[position + 1 + popcount(mask & (bit64(code) - 1))]


def _step(words: Array, limit: u32, link: u32, code: u32) -> u32:
    """A step without a branch, for walks that go side by side."""
    mask: u64 = words[link >> 1]
    child = _child(words, link >> 1, mask, code)
    return child * (mask >> code & (child < limit))


def home_slot(letter: u32, slots: Size) -> Size:
    """Where the search for a rare letter starts in a node's hash table."""
    digest: u64 = mix(0, letter)
    return digest * slots >> 32


class Trie:
    """A trie over a section of a file, or over a Vector. No content makes it read outside."""

    def __init__(self, data: memoryview | Vector, origin: str = "") -> None:
        self.owner = data
        self.origin = origin
        if isinstance(data, Vector):
            vector: Vector = data
            self._attach(vector.data, vector.size)
        else:
            self._attach(array_of(data), data.nbytes // 4)

    def _attach(self, words: Array, size: Size) -> None:
        if not HEADER + PADDING < size < 1 << 30:
            raise damaged(self.origin, "a trie has an impossible size")
        self.words = words
        self.size = size
        self.codes = after(words, CODES)
        self.limit = 2 * (size - PADDING)
        self.root = words[ROOT]
        self.depth = words[DEPTH]
        deepest = limits.TERM_LENGTH + limits.FORM_LENGTH  # an ending may lengthen a term
        if words[0] or not 2 * HEADER <= self.root < self.limit or self.depth > deepest:
            raise damaged(self.origin, "a trie has an impossible header")
        self.alphabet = Vector()
        letters = self.alphabet.zeros(RARE)
        for letter in range(TABLED + 1):
            if self.codes[letter] > ABSENT:
                raise damaged(self.origin, "a trie has an impossible alphabet")
            if self.codes[letter] < RARE:
                letters[self.codes[letter]] = letter
        # The links after one or two letters, by their codes. Column RARE is for a word of one.
        self.shortcut_store = Vector()
        self.shortcuts = self.shortcut_store.zeros(64 * (ABSENT + 1))
        for first in range(RARE):
            link = self.shortcuts[64 * first + RARE] = _step(words, self.limit, self.root, first)
            for second in range(RARE if link else 0):
                self.shortcuts[64 * first + second] = _step(words, self.limit, link, second)

    def step(self, link: u32, letter: u32) -> u32:
        """The link to the child by `letter`, or 0."""
        code = self.codes[min(letter, 0x500)]
        if code == 31:
            return self._step_rare(link, letter)
        mask: u64 = self.words[link >> 1]
        if not mask >> code & 1:
            return 0
        child = _child(self.words, link >> 1, mask, code)
        return child if child < self.limit else 0

    def rare_table(self, link: u32) -> Size:
        """The position of a node's hash table (its slot count, then the slots), or 0."""
        mask = self.words[link >> 1]
        if not mask >> 31:
            return 0
        table: Size = (link >> 1) + popcount(mask)
        slots: Size = self.words[table]
        return table if table + 2 * slots < self.size else 0

    def _step_rare(self, link: u32, letter: u32) -> u32:
        table = self.rare_table(link)
        slots: Size = self.words[table]
        slot = home_slot(letter, slots)
        for _ in range(slots):
            child = self.words[table + 2 + 2 * slot]
            if self.words[table + 1 + 2 * slot] == letter or not child:
                return child if child < self.limit else 0
            slot = slot + 1 if slot + 1 < slots else 0
        return 0

    def value(self, link: u32) -> u32:
        """The value of the key that ends at this node, or 0."""
        return self.words[((link >> 1) - 1) * (link & (link > 1))]

    def walk(self, link: u32, units: Array, start: Size, end: Size) -> u32:
        letter_bits = LETTER
        while link and start < end:
            link = self.step(link, units[start] & letter_bits)
            start += 1
        return link

    def _first_two(self, first: u32, second: u32) -> u32:
        """The link after a key's first two letters."""
        code = self.codes[min(first, 0x500)]
        following = self.codes[min(second, 0x500)]
        if (code == 31) | (following == 31):
            return self.step(self.step(self.root, first), second)
        return self.shortcuts[64 * code + following]

    def find(self, units: Array, start: Size, end: Size) -> u32:
        link = self.root
        if end - start > 1:
            link = self._first_two(units[start] & LETTER, units[start + 1] & LETTER)
            start += 2
        return self.value(self.walk(link, units, start, end))

    def find_plain(self, text: object) -> Size:
        """`find` straight from a Cyrillic str. -1 if it has ё, or a table can't fold it."""
        length = wide_length(text)
        if not 1 < length <= self.depth:
            return -1
        chars = chars_of(text)
        table = UNITS
        letter_bits = LETTER
        first = table[char_at(2, chars, 0)]
        second = table[char_at(2, chars, 1)]
        flags = first | second
        least = min(first, second)
        link = self._first_two(first & letter_bits, second & letter_bits)
        for index in range(2, length):
            unit = table[char_at(2, chars, index)]
            flags |= unit
            least = min(least, unit)
            link = self.step(link, unit & letter_bits)
        return -1 if least <= 1 or flags & VARIANT else self.value(link)

    def find_all(self, units: Array, bounds: Vector, values: Vector) -> None:
        """Set `values` to the value of each word in `bounds`, none of which is empty.

        A block of words advances a letter at a time. Their cache misses overlap, and no branch
        depends on where a word ends.
        """
        count = bounds.size >> 1
        links = values.resize(count + BLOCK)
        active = after(links, count)
        values.size = count
        edges = bounds.data
        words = self.words
        codes = self.codes
        limit = self.limit
        shortcuts = self.shortcuts
        letter_bits = LETTER
        first: Size = 0
        while first < count:
            last = min(first + BLOCK, count)
            alive: Size = 0
            for word in range(first, last):
                at: Size = edges[2 * word]
                size = edges[2 * word + 1] - at
                code = codes[min(units[at] & letter_bits, 0x500)]
                second = codes[min(units[at + 1] & letter_bits, 0x500)]  # a zero ends every text
                second = second if size > 1 else 31
                if (code == 31) | ((second == 31) & (size > 1)):
                    link = self.walk(self.root, units, at, at + min(size, 2))
                else:
                    link = shortcuts[64 * code + second]
                links[word] = link
                active[alive] = word
                alive += (link != 0) & (size > 2)
            depth: Size = 2
            while alive:
                kept: Size = 0
                for index in range(alive):
                    word = active[index]
                    at = edges[2 * word] + depth
                    letter = units[at] & letter_bits
                    code = codes[min(letter, 0x500)]
                    if code == 31:
                        link = self._step_rare(links[word], letter)
                    else:
                        link = _step(words, limit, links[word], code)
                    links[word] = link
                    prefetch(words, link >> 1)
                    active[kept] = word
                    kept += (link != 0) & (at + 1 < edges[2 * word + 1])
                alive = kept
                depth += 1
            for word in range(first, last):
                links[word] = self.value(links[word])
            first = last

    def children(self, link: u32, pairs: Vector) -> None:
        """Append a letter and a link for each child."""
        position: Size = link >> 1
        mask: u32 = self.words[position] & 0x7FFFFFFF
        while mask:
            position += 1
            if 0 < self.words[position] < self.limit:
                code = popcount((mask - 1) & ~mask)
                pairs.push_pair(self.alphabet.data[code], self.words[position])
            mask &= mask - 1
        table = self.rare_table(link)
        for slot in range(self.words[table]):
            letter = self.words[table + 1 + 2 * slot]
            child = self.words[table + 2 + 2 * slot]
            if 0 < child < self.limit and letter <= 0x10FFFF:
                pairs.push_pair(letter, child)

    def section(self) -> memoryview:
        return self.owner.view() if isinstance(self.owner, Vector) else self.owner
