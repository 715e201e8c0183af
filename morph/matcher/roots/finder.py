"""The words of a text that are built on a term's root."""

from __future__ import annotations

from typing import final

from morph.grammar.traits import PROPER
from morph.lexicon.readings import Readings, spell_lemma
from morph.matcher.hit_list import HitList
from morph.matcher.joints import is_a_stop
from morph.matcher.records import BY_ROOT, ROOT_RECORD_SIZE, RootSpelling, TermRecord
from morph.matcher.roots.formation import (
    AFFIX,
    GLUED_WORD,
    REACH,
    STEM,
    UNEXPLAINED,
    Formation,
    step_or_stay,
)
from morph.matcher.sections import TermTables
from morph.native.markers import native, noexcept, nogil
from morph.native.primitives import Array, Size, after, u32
from morph.native.vector import Vector
from morph.tagger.morphology import Morphology
from morph.text.folded import Folded
from morph.text.letters import BREAK, CAPITAL, WORD, unit_of

# What a reading of a word may cost. See formation.py.
PLAINLY_BUILT = 4  # for a known word, and wherever there is other doubt
ANY_COST = 20
_ODD_START, _ODD_END = 10, 7  # letters that nothing explains
_CAPITAL, _NAME, _ACRONYM = 4, 11, 12  # less, for what capitals may mean
_LONGEST_ACRONYM = 3
_PLAINEST = 2  # what a name may cost
_TWO_GLUED_WORDS = 2 * GLUED_WORD + 2
_CHANCE_LETTERS = 2  # fewer beside a root's own are often those of some word
_LONGEST_STRETCHED = 128  # letters of a root
_SHORTEST_MISSPELT = 5  # letters of a word


@final
@native
class RootFinder:
    terms: TermTables
    formation: Formation
    found: Readings
    lemma: Vector
    heads: Vector  # of the records of the terms that the latest word is built on
    cost: u32  # of its cheapest reading

    def __init__(self, morphology: Morphology) -> None:
        self.formation = Formation(morphology.tables.words, morphology.frequent())
        self.found = Readings(morphology.tables)
        self.lemma = Vector()
        self.heads = Vector()
        self.cost = 0

    @nogil
    def find(self, text: Folded, hits: HitList) -> None:
        units = text.units
        index = self._next_root(units, 0, text.size)
        while index < text.size:
            start = end = index
            while start and units[start - 1] & WORD:
                start -= 1
            while units[end] & WORD:
                end += 1
            doubt: u32 = 0
            if units[start] & ~units[end - 1] & CAPITAL:
                doubt = _CAPITAL if _may_open_sentence(units, start) else _NAME
            elif end - start <= _LONGEST_ACRONYM and _is_shouted_alone(units, start, end):
                doubt = _ACRONYM
            for number in range(self.read(after(units, start), end - start, doubt, ANY_COST)):
                hits.add(start, end, self.heads.data[number], BY_ROOT)
            index = self._next_root(units, max(end, index + 1), text.size)

    @noexcept
    def _next_root(self, units: Array, start: Size, end: Size) -> Size:
        """Where the next spelling of any root starts, or `end`."""
        for index in range(start, end - 1):
            if self.terms.may_start_root(units[index], units[index + 1]):
                link = self.terms.roots.root
                at = index
                while link and at < min(end, index + _LONGEST_STRETCHED):
                    link = step_or_stay(self.terms.roots, link, units, at)
                    at += 1
                    if self.terms.roots.value(link):
                        return index
        return end

    @nogil
    def read(self, units: Array, size: Size, doubt: u32, most: u32) -> Size:
        """Set `heads` for one word, and count them. `doubt` is for a capital letter; no reading
        may cost over `most`."""
        self.heads.size = 0
        self.cost = UNEXPLAINED
        is_known: bool = self.found.look_up(units, 0, size) > 0
        if is_known and self.found.traits(0) & PROPER and units[0] & CAPITAL:
            return 0
        if is_known:  # an ending must not make the root: сухую
            self._spell_lemma(units, size)
            units = self.lemma.data
            size = self.lemma.size - 1
        start = self._next_root(units, 0, size)
        while start < size:
            link = self.terms.roots.root
            end = start
            while link and end < min(size, start + _LONGEST_STRETCHED):
                previous = link
                link = step_or_stay(self.terms.roots, link, units, end)
                end += 1
                if link == previous and is_known:
                    break
                position: Size = self.terms.roots.value(link) if link != previous else 0
                while 0 < position <= self.terms.records_size - ROOT_RECORD_SIZE:
                    self.formation.take(units, size, is_known)
                    self._try(position, start, end, doubt, most)
                    is_last: bool = TermRecord.at(self.terms.records, position).is_last != 0
                    position = 0 if is_last else position + ROOT_RECORD_SIZE
            start = self._next_root(units, start + 1, size)
        return self.heads.size

    @nogil
    def _spell_lemma(self, units: Array, size: Size) -> None:
        self.lemma.size = 0
        spell_lemma(self.found.tables, units, size, self.found.items[0], self.lemma)
        for index in range(self.lemma.size):
            self.lemma.data[index] = unit_of(self.lemma.data[index])
        self.lemma.push(0)

    @nogil
    def _try(self, position: Size, start: Size, end: Size, doubt: u32, most: u32) -> None:
        """Weigh the word for the term whose record is at `position`."""
        record = TermRecord.at(self.terms.records, position)
        for index in range(self.heads.size):
            earlier = TermRecord.nth(self.heads.data, index)
            if earlier.term == record.term and earlier.is_allowed == record.is_allowed:
                return
        spelling = RootSpelling.at(record.rest, 0)
        if spelling.is_misspelt and not self._may_be_misspelt(spelling, start, end, doubt):
            return
        bearable: Size = PLAINLY_BUILT
        if doubt == _ACRONYM and not (self.formation.is_known or spelling.takes_odd_start):
            return
        if not (self.formation.is_known or spelling.is_alternated):
            bearable = ANY_COST if spelling.takes_odd_start else _TWO_GLUED_WORDS
            bearable = max(_PLAINEST if doubt == _NAME else PLAINLY_BUILT, bearable - doubt)
        bearable = min(bearable, most)
        cost = self._cost(spelling, start, end, bearable)
        if cost <= bearable:
            self.cost = min(self.cost, cost)
            self.heads.push(self.terms.records[position])

    @noexcept
    def _may_be_misspelt(self, spelling: RootSpelling, start: Size, end: Size, doubt: u32) -> bool:
        """Not if the word is a name, is too short to tell, or goes on as known ones do."""
        if self.formation.is_known or doubt >= _NAME or self.formation.size < _SHORTEST_MISSPELT:
            return False
        if self.formation.known_letters(0) >= end + _CHANCE_LETTERS:
            return False
        if spelling.takes_odd_end:
            return True
        # Other words start so too: only the plainest build will do.
        is_plain: bool = start != 1 and self.formation.cost_before(start) <= AFFIX
        rest = self.formation.cost_after(end)
        return is_plain and not doubt and (start > 0 or rest > 0) and rest <= 2 * AFFIX

    @noexcept
    def _cost(self, spelling: RootSpelling, start: Size, end: Size, bearable: Size) -> Size:
        cost: Size = self.formation.cost_before(start)
        if spelling.takes_odd_start:
            cost = min(cost, _ODD_START)
        if cost > bearable or self.formation.has_other_root(start, end):
            return UNEXPLAINED
        if cost >= STEM and not self.formation.is_known and self._is_in_known_word(start, end):
            return UNEXPLAINED
        rest: Size = self.formation.cost_after(end - spelling.ends_in_vowel)
        cost += min(rest, _ODD_END) if spelling.takes_odd_end else rest
        if (
            STEM < cost <= bearable
            and not self.formation.is_known
            and self.formation.is_two_words(start, end)
        ):
            return UNEXPLAINED
        return cost

    @noexcept
    def _is_in_known_word(self, start: Size, end: Size) -> bool:
        """Whether these letters go on from earlier ones as in a known word: оскорбля-."""
        for place in range(max(0, start - REACH), max(1, start - _CHANCE_LETTERS)):
            if place + self.formation.known_letters(place) >= end:
                return True
        return False


@noexcept
def _is_shouted_alone(units: Array, start: Size, end: Size) -> bool:
    """Whether a word is in capitals between two that are not."""
    if start < 2 or not units[end] or not units[start] & units[end - 1] & CAPITAL:
        return False
    has_small: bool = units[start - 2] & (WORD | CAPITAL) == WORD
    return has_small and units[end + 1] & WORD != 0 and not units[end + 2] & CAPITAL


@noexcept
def _may_open_sentence(units: Array, start: Size) -> bool:
    for index in range(start - 1, max(-1, start - 4), -1):
        if units[index] & WORD:
            return False
        if is_a_stop(units[index]) or units[index] & BREAK:
            break
    return True
