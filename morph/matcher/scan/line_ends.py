"""Joining the words that are hyphenated at the end of a line."""

from __future__ import annotations

from typing import final

from morph.native.markers import native, noexcept, nogil
from morph.native.primitives import Array, Size
from morph.text.folded import Folded, line_breaks
from morph.text.letters import BREAK, CAPITAL, JOINER, LETTER, SPACE, WORD
from morph.text.words import next_with
from morph.trie.nodes import Trie

_LONGEST_HALF = 64


@final
@native
class Rejoiner:
    words: Trie
    vocabulary: Trie
    joined: Folded
    copied: Size

    def __init__(self, words: Trie) -> None:
        self.words = self.vocabulary = words
        self.joined = Folded()
        self.copied = 0

    @nogil
    def rejoin(self, text: Folded) -> bool:
        """Whether any word is cut so. If so, `joined` is the text with those words whole."""
        units = text.units
        self.copied = 0
        index = next_with(units, 0, text.size, JOINER)
        while index < text.size:
            if units[index] & LETTER == ord("-") and units[index + 1] & BREAK:
                self._join(text, index)
            index = next_with(units, index + 1, text.size, JOINER)
        for index in range(self.copied, text.size if self.copied else 0):
            self.joined.keep(units[index])
        return self.copied > 0

    @nogil
    def _join(self, text: Folded, hyphen: Size) -> None:
        units = text.units
        start = hyphen
        while start > max(self.copied, hyphen - _LONGEST_HALF) and units[start - 1] & WORD:
            start -= 1
        second = hyphen + 1
        while units[second] & SPACE and second < hyphen + _LONGEST_HALF:
            second += 1
        end = second
        while units[end] & WORD and end < second + _LONGEST_HALF:
            end += 1
        if start == hyphen or second == end or line_breaks(units, hyphen, second) > 1:
            return
        is_a_name: bool = units[second] & ~units[hyphen - 1] & CAPITAL != 0  # Санкт-Петербург
        if is_a_name or not (
            _has_both(self.words, units, start, hyphen, second, end)
            or _has_both(self.vocabulary, units, start, hyphen, second, end)
        ):
            return
        if not self.copied:
            self.joined.clear(text.size)
        for index in range(self.copied, hyphen):
            self.joined.keep(units[index])
        for _ in range(hyphen, second):
            self.joined.skip(True)
        self.copied = second


@noexcept
def _has_both(trie: Trie, units: Array, start: Size, cut: Size, second: Size, end: Size) -> bool:
    return trie.value(trie.walk(trie.walk(trie.root, units, start, cut), units, second, end)) != 0
