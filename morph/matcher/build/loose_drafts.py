"""The records of the terms that match in other shapes: people, and words apart or reordered."""

from __future__ import annotations

from typing import Any, final

from morph import limits
from morph.errors import LimitError
from morph.grammar.traits import POS, PREP
from morph.matcher.build.drafts import Drafts
from morph.matcher.build.term_reader import TermReader
from morph.matcher.joints import MOST_MARKS
from morph.matcher.records import (
    LOOSE_WORD_SIZE,
    MOST_TOKENS,
    QUOTE_EDGE,
    LooseTerm,
    LooseWord,
    edge_of,
    slots_of,
    token_of,
    word_of_term,
)
from morph.native.markers import cfunc, native, noexcept
from morph.native.primitives import Array, Size, on_stack, u32
from morph.native.vector import Vector
from morph.phrases.notions import (
    EASTERN,
    FAMILY_NAME,
    FATHERS_NAME,
    GIVEN_NAME,
    HEAD,
    HUMAN_NAME,
    INITIAL,
    NAME,
    NAME_PARTICLE,
    NUMERAL,
    PATRONYMIC_PARTICLE,
)
from morph.text.letters import LETTER, MARK
from morph.text.words import Bounds, bounds_in, count_bounds
from morph.trie.builder import build_lean_trie
from morph.trie.keys import Keys
from morph.trie.nodes import Trie

_MOST_IN_A_PART = 15  # tokens of a first or middle name


@final
@native
class LooseDrafts:
    """Each is made from the latest of the `drafts`."""

    drafts: Drafts
    records: Vector  # a zero, then the LooseTerms
    places: Vector  # of each
    people: Size  # whose surnames match alone
    widest_gap: Size
    longest: Size  # in tokens, with those of the gaps

    def __init__(self, drafts: Drafts) -> None:
        self.drafts = drafts
        self.records = Vector([0])
        self.places = Vector()
        self.people = self.widest_gap = self.longest = 0

    @cfunc
    def _open(self) -> None:
        self.places.push(self.records.size)
        for _ in range(LooseTerm.WIDTH):
            self.records.push(0)
        self.records.push(
            self.drafts.records.data[self.drafts.starts.data[self.drafts.starts.size - 2]]
        )

    @noexcept
    def _term(self) -> LooseTerm:
        return LooseTerm.at(self.records.data, self.places.data[self.places.size - 1])

    @cfunc
    def _abandon(self) -> None:
        self.places.size -= 1
        self.records.size = self.places.data[self.places.size]

    @cfunc
    def _add_token(self, number: Size) -> LooseWord:
        """One of the draft's tokens, which lasts until the next is added."""
        record = self.drafts.record()
        self.records.push(slots_of(record, self.drafts.length())[number] if record.inflects else 0)
        self.records.push(0)
        self.records.push(record.rest[number])
        self._term().count += 1
        return LooseWord.at(self.records.data, self.records.size - LOOSE_WORD_SIZE)

    @cfunc
    def add_spread(self, gap: Size, any_order: bool, has_been_read: bool) -> None:
        drafts = self.drafts
        count = count_bounds(drafts.bounds)
        if drafts.length() > limits.SPREAD_TOKENS:
            raise LimitError(
                f"{str(drafts.written)[:80]!r}: with gap or any_order, a term may have "
                f"{limits.SPREAD_TOKENS} words and marks"
            )
        self._open()
        firsts = on_stack(MOST_TOKENS)  # for each of the record's words, the term's word
        pieces: Size = 0
        governor: Size = 0
        governed: Size = -1
        for index in range(count):
            first: Size = drafts.first_tokens.data[index]
            size: Size = drafts.first_tokens.data[index + 1] - first
            start: Size = Bounds.nth(drafts.bounds.data, index).start
            if not size or _parts_words(drafts.text.units, start):
                continue
            is_tied: bool = pieces > 0 and self._is_tied(index)
            pieces += not is_tied
            group: Size = drafts.reader.part(index).group if has_been_read else index
            if governed < 0 and governor:
                governed = group
            if governed != group and not is_tied:
                governor = 0
            for place in range(size):
                number: Size = self._term().count
                firsts[number] = group
                word = self._add_token(first + place)
                word.is_tied = is_tied or place > 0
                word.governor = governor
                word.group = number
                for earlier in range(number - 1, -1, -1):
                    word.group = earlier if firsts[earlier] == group else word.group
                if has_been_read:
                    part = drafts.reader.part(index)
                    word.shares_case = HEAD <= part.role <= NAME and not part.is_dependent
                    word.group = number if part.role == NUMERAL else word.group
            if has_been_read and drafts.member(index).top & POS == PREP and index + 1 < count:
                word_of_term(self._term(), self._term().count - 1).governs = True
                governor = self._term().count
                governed = -1
        if any_order and pieces > limits.ANY_ORDER_WORDS:
            raise LimitError(
                f"{str(drafts.written)[:80]!r}: with any_order, a term may have "
                f"{limits.ANY_ORDER_WORDS} words"
            )
        if pieces < 2:
            self._abandon()
            return
        term = self._term()
        term.gap = gap
        term.any_order = any_order
        self.widest_gap = max(self.widest_gap, gap)
        self.longest = max(self.longest, drafts.length() + pieces * (2 * gap + MOST_MARKS // 2))

    @noexcept
    def _is_tied(self, index: Size) -> bool:
        """Whether no space stands before a word, or it follows a mark: C++, ст. 159."""
        bounds = bounds_in(self.drafts.bounds)
        units = self.drafts.text.units
        before = units[bounds[index - 1].end - 1]
        is_glued: bool = bounds[index - 1].end == bounds[index].start
        follows_mark: bool = before & MARK != 0 and not _parts_words(
            units, bounds[index - 1].end - 1
        )
        is_bound: bool = (is_glued or follows_mark) and edge_of(before) != QUOTE_EDGE
        return is_bound or units[bounds[index].start] & MARK != 0

    @cfunc
    def add_person(self, matches_alone: bool) -> bool:
        """Returns whether the term is a full name, and no more."""
        parts = name_parts(self.drafts.reader)
        if parts is None:
            return False
        self._open()
        given, middle, surname, initials = parts
        first: Size = surname[0]
        has_particle: bool = (
            not middle and len(surname) == 2 and not self.drafts.member(first).capitalised
        )
        if has_particle and self.drafts.reader.phrase.offer(first).kind == NAME_PARTICLE:
            runs = [given, surname[:1], surname[1:]]  # Бетховен is often without his ван
        else:
            runs = [given, middle[-1:], surname]
        counts = [self._add_words(words) for words in runs]
        if max(counts) > _MOST_IN_A_PART:
            self._abandon()
            return False
        term = self._term()
        term.given_count, term.middle_count, _ = counts
        term.first_initial = self._initial(given or initials)
        term.middle_initial = self._initial(middle or initials[0 if given else 1 :])
        term.has_particle = len(runs[2]) < len(surname)
        term.has_long_middle = len(middle) > 1
        frequent: Trie = self.drafts.morphology.frequent()
        term.has_rare_name = bool(given) and not frequent.get(self.drafts.member(given[0]).text)
        term.is_person = True
        term.matches_alone = matches_alone
        term.person = self.people
        self.people += matches_alone
        self.longest = max(self.longest, term.count + 6)
        return True

    @cfunc
    def _add_words(self, words: list[Any]) -> Size:
        """Without their apostrophes. Returns the number of tokens."""
        count: Size = 0
        index: Size
        for index in words:
            first: Size = self.drafts.first_tokens.data[index]
            for place in range(self.drafts.first_tokens.data[index + 1] - first):
                if not self.drafts.is_mark(index, place) and count <= _MOST_IN_A_PART:
                    self._add_token(first + place)
                    count += 1
        return count

    @cfunc
    def _initial(self, words: list[Any]) -> u32:
        if not words:
            return 0
        return self.drafts.text.units[Bounds.nth(self.drafts.bounds.data, words[0]).start] & LETTER

    @cfunc
    def sections(self) -> dict[str, Any]:
        """Once the vocabulary is finished. There are none if no term is loose."""
        if not self.places.size:
            return {}
        keys: Keys = Keys()
        owners: Vector = Vector()
        classes = on_stack(MOST_TOKENS)
        for number in range(self.places.size):
            term = LooseTerm.at(self.records.data, self.places.data[number])
            for index in range(term.count):
                classes[index] = self.drafts.vocabulary.settle(token_of(word_of_term(term, index)))
            if term.is_person:
                keys.letters.push(classes[term.given_count + term.middle_count])
                keys.close()
            else:
                _add_pairs(keys, term, classes)
            while owners.size < keys.ends.size - 1:
                owners.push(self.places.data[number])
        values: Vector = Vector()
        for group in range(keys.sort()):
            start = self.records.size
            values.push(start)
            self.records.push(0)
            for place in range(keys.groups.data[group], keys.groups.data[group + 1]):
                owner = owners.data[keys.order.data[place]]
                if (
                    self.records.size == start + 1
                    or self.records.data[self.records.size - 1] != owner
                ):
                    self.records.push(owner)
            self.records.data[start] = self.records.size - start - 1
        pairs = build_lean_trie(keys, values.data, False)
        return {"pairs": pairs.section(), "loose": self.records.view()}


@noexcept
def _parts_words(units: Array, index: Size) -> bool:
    """Whether a mark only parts a term's words, and has no place once they move."""
    return units[index] & LETTER in (ord(","), ord(";"), ord(":"), ord("("), ord(")"))


@cfunc
def _add_pairs(keys: Keys, term: LooseTerm, classes: Array) -> None:
    """The classes of every two tokens that a hit may start with."""
    for first in range(term.count if term.any_order else 1):
        if word_of_term(term, first).is_tied:
            continue
        has_follower: bool = first + 1 < term.count and word_of_term(term, first + 1).is_tied != 0
        for second in range(term.count):
            is_free: bool = term.any_order != 0 and not (
                has_follower or word_of_term(term, second).is_tied
            )
            if second != first and (
                is_free or (second == first + 1 and (has_follower or not term.any_order))
            ):
                keys.letters.push_pair(classes[first], classes[second])
                keys.close()


@cfunc
def name_parts(reader: TermReader) -> list[Any] | None:
    """The words of the first name, the middle name, the surname and the initials, if the term is
    a full name and no more."""
    phrase = reader.phrase
    if not reader.may_be_person():
        return None
    given: list[int] = []
    middle: list[int] = []
    surname: list[int] = []
    initials: list[int] = []
    for index in range(phrase.end):
        if not phrase.member(index).is_word:
            continue
        offer = phrase.offer(index)
        if phrase.place(index).group or not offer.classes & HUMAN_NAME or offer.classes & EASTERN:
            return None
        if offer.kind == INITIAL:
            initials.append(index)
        elif offer.kind == GIVEN_NAME and not given:
            given.append(index)
        elif offer.kind in (GIVEN_NAME, FATHERS_NAME) or offer.classes & PATRONYMIC_PARTICLE:
            middle.append(index)
        else:
            surname.append(index)
    if not surname and middle and phrase.offer(middle[-1]).kind == GIVEN_NAME:  # Стив Ирвин
        surname.append(middle.pop())
    while (
        given
        and len(surname) > 1
        and phrase.offer(surname[0]).kind == FAMILY_NAME
        and given[0] < surname[0]
    ):
        middle.append(surname.pop(0))  # Джордж Уокер Буш
    is_whole: bool = bool(surname) and surname[-1] - surname[0] == len(surname) - 1
    return [given, middle, surname, initials] if is_whole and (given or initials) else None
