"""How well the letters on each side of a root can be read as the rest of a word.

A cost counts roughly the parts that it takes. A word of the dictionary is spelt properly, so only
an unknown one may have misspelt prefixes, or other words glued to it.
"""

from __future__ import annotations

from typing import Annotated, final

from morph.matcher.roots.morphemes import (
    ENDING,
    MISSPELT_PREFIX,
    POSTFIX,
    PREFIX,
    ROOT,
    SUFFIX,
    morphemes,
)
from morph.native.markers import inline, native, noexcept
from morph.native.primitives import Array, Size, u32
from morph.text.letters import DIGIT, LETTER, is_vowel
from morph.trie.nodes import Trie

AFFIX, MISSPELT_AFFIX, STEM, GLUED_WORD, UNKNOWN_STEM = 1, 2, 3, 4, 7
UNEXPLAINED = 100
REACH = 32  # letters on one side; more are unexplained
_PLACES = 33
_SHORTEST_STEM = 3


@final
@native
class Formation:
    words: Trie
    frequent: Trie
    morphemes: Trie
    units: Array  # the word
    size: Size
    is_known: bool
    # The cost of the letters so far, by how many they are.
    before: Annotated[Array, _PLACES]  # from the word's start
    in_stem: Annotated[Array, _PLACES]  # from the root's end, if more suffixes may follow
    finished: Annotated[Array, _PLACES]  # the same, if the word may end

    def __init__(self, words: Trie, frequent: Trie) -> None:
        self.words = words
        self.frequent = frequent
        self.morphemes = morphemes()
        self.size = 0
        self.is_known = False

    @inline
    @noexcept
    def take(self, units: Array, size: Size, is_known: bool) -> None:
        self.units = units
        self.size = size
        self.is_known = is_known

    @inline
    @noexcept
    def _letter(self, at: Size) -> u32:
        return self.units[at] & LETTER

    @inline
    @noexcept
    def _repeats(self, at: Size) -> bool:
        return not self.is_known and at > 0 and self._letter(at) == self._letter(at - 1)

    @noexcept
    def _step(self, trie: Trie, link: u32, at: Size) -> u32:
        if self.is_known:
            return trie.step(link, self._letter(at))
        return step_or_stay(trie, link, self.units, at)

    @noexcept
    def cost_before(self, start: Size) -> u32:
        """Of the letters before a root. It fills `before` up to there."""
        if start > REACH:
            return UNEXPLAINED
        for place in range(start + 1):
            self.before[place] = UNEXPLAINED if place else 0
        for place in range(start):
            if self.before[place] < UNEXPLAINED:
                self._read_opening(place, start)
        # After a consonant, е ю я start a root only with a sign between: съел, but себе.
        # People do leave it out after a longer prefix.
        is_iotated: bool = self._letter(start) in (ord("е"), ord("ю"), ord("я"))
        if start and is_iotated and _is_consonant(self.units[start - 1]):
            is_prefix: bool = start > 1 and self.before[start] == AFFIX
            return STEM + AFFIX if is_prefix and not self.is_known else UNEXPLAINED
        return self.before[start]

    @noexcept
    def _read_opening(self, place: Size, stop: Size) -> None:
        cost = self.before[place]
        if (
            self.units[place] & DIGIT
            or self._repeats(place)
            or (place and _is_sign(self.units[place]))
        ):
            _offer(self.before, place + 1, cost)
        affix = self.morphemes.root
        stem = self.words.root
        word = 0 if self.is_known else self.frequent.root
        for at in range(place, stop):
            if at - place >= _SHORTEST_STEM and self._links(at) and self._is_stem(stem):
                _offer(self.before, at + 1, cost + STEM)
            affix = self._step(self.morphemes, affix, at)
            stem = self.words.step(stem, self._letter(at))
            word = self._step(self.frequent, word, at)
            kinds = self.morphemes.value(affix)
            if kinds & PREFIX:
                _offer(self.before, at + 1, cost + AFFIX + (place > 0 and at == place))
            if kinds & MISSPELT_PREFIX and not self.is_known:
                _offer(self.before, at + 1, cost + MISSPELT_AFFIX)
            if self.frequent.value(word) and (at > place or is_vowel(self.units[at])):
                _offer(self.before, at + 1, cost + GLUED_WORD)
            if not (affix | stem | word):
                break

    @noexcept
    def _links(self, at: Size) -> bool:
        """Whether a letter can join two stems. Unstressed, о and е sound as а and и."""
        letter = self._letter(at)
        is_misspelt: bool = letter in (ord("а"), ord("и")) and not self.is_known
        return letter in (ord("о"), ord("е")) or is_misspelt

    @noexcept
    def _is_stem(self, link: u32) -> bool:
        """Whether these letters make words with several endings, as no abbreviation does."""
        endings: Size = self._is_word(link, ord("а")) + self._is_word(link, ord("у"))
        endings += self._is_word(link, ord("я")) + self._is_word(link, ord("и"))
        endings += self._is_word(self.words.step(link, ord("о")), ord("й"))
        return endings + self._is_word(self.words.step(link, ord("о")), ord("м")) > 1

    @noexcept
    def _is_word(self, link: u32, last_letter: u32) -> Size:
        return self.words.value(self.words.step(link, last_letter)) != 0

    @noexcept
    def cost_after(self, end: Size) -> u32:
        """Of the letters after a root."""
        count = self.size - end
        if count > REACH:
            return UNEXPLAINED
        for place in range(count + 1):
            self.in_stem[place] = self.finished[place] = UNEXPLAINED if place else 0
        for place in range(count):
            if self.in_stem[place] < UNEXPLAINED:
                self._read_suffixes(end, place)
            if self.finished[place] < UNEXPLAINED:
                self._read_past_ending(end, place)
        return self.finished[count]

    @noexcept
    def _read_suffixes(self, end: Size, place: Size) -> None:
        cost = self.in_stem[place]
        if self._repeats(end + place):
            _offer(self.in_stem, place + 1, cost)
        affix = self.morphemes.root
        for at in range(place, self.size - end):
            affix = self._step(self.morphemes, affix, end + at)
            if not affix:
                break
            if self.morphemes.value(affix) & SUFFIX:
                _offer(self.in_stem, at + 1, cost + AFFIX)
            if self.morphemes.value(affix) & (SUFFIX | ENDING):
                is_ending: bool = self.morphemes.value(affix) & ENDING != 0
                _offer(self.finished, at + 1, cost + (0 if is_ending else AFFIX))
        second = end + place + 1
        is_compound: bool = self._links(second - 1) and self.size - second >= _SHORTEST_STEM
        if is_compound and self.words.find(self.units, second, self.size):
            _offer(self.finished, self.size - end, cost + STEM)
        elif is_compound and not self.is_known and self._letter(second - 1) == ord("о"):
            _offer(self.finished, self.size - end, cost + UNKNOWN_STEM)

    @noexcept
    def _read_past_ending(self, end: Size, place: Size) -> None:
        cost = self.finished[place]
        if self.units[end + place] & DIGIT or self._repeats(end + place):
            _offer(self.finished, place + 1, cost)
        affix = self.morphemes.root
        word = 0 if self.is_known else self.frequent.root
        for at in range(place, self.size - end):
            affix = self._step(self.morphemes, affix, end + at)
            word = self._step(self.frequent, word, end + at)
            if self.morphemes.value(affix) & POSTFIX and place:
                _offer(self.finished, at + 1, cost)
            if self.frequent.value(word) and at > place:
                _offer(self.finished, at + 1, cost + GLUED_WORD)
            if not (affix | word):
                break

    @noexcept
    def has_other_root(self, start: Size, end: Size) -> bool:
        """After `cost_before`: whether a listed root takes in the first of these letters and more:
        полох in переполох, ворот in ворота."""
        for place in range(max(0, start - REACH), start + 1):
            if start <= REACH and self.before[place] > STEM:
                continue
            link = self.morphemes.root
            for at in range(place, self.size):
                link = self.morphemes.step(link, self._letter(at))
                if not link:
                    break
                is_wider: bool = at >= (start if place < start else end)
                if is_wider and self.morphemes.value(link) & ROOT:
                    return True
        return False

    @noexcept
    def is_two_words(self, start: Size, end: Size) -> bool:
        """Whether a space was left out among these letters: хорошиебыли."""
        for cut in range(start + 1, end if self.size <= 2 * REACH else 0):
            has_first: bool = self.frequent.find(self.units, 0, cut) != 0
            if has_first and self.frequent.find(self.units, cut, self.size):
                return True
        return False

    @noexcept
    def known_letters(self, start: Size) -> Size:
        """For how many letters from here some word of the dictionary is spelt the same."""
        link = self.words.root
        for at in range(start, self.size):
            link = self._step(self.words, link, at)
            if not link:
                return at - start
        return self.size - start


@inline
@noexcept
def step_or_stay(trie: Trie, link: u32, units: Array, at: Size) -> u32:
    """A stretched letter leads nowhere new."""
    child = trie.step(link, units[at] & LETTER)
    is_stretched: bool = (
        not child and link != trie.root and not (units[at] ^ units[at - 1]) & LETTER
    )
    return link if is_stretched else child


@inline
@noexcept
def _offer(costs: Array, place: Size, cost: u32) -> None:
    costs[place] = min(costs[place], cost)


@noexcept
def _is_sign(unit: u32) -> bool:
    return unit & LETTER in (ord("ъ"), ord("ь"))


@noexcept
def _is_consonant(unit: u32) -> bool:
    return not (is_vowel(unit) or _is_sign(unit) or unit & DIGIT or unit & LETTER == ord("й"))
