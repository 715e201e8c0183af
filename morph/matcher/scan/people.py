"""Finding a person's name in its other shapes. The search starts from the surname."""

from __future__ import annotations

from typing import Annotated, final

from morph.grammar.traits import (
    ALL_CELLS,
    CASE_CELLS,
    FIRST_NAME,
    GENITIVE_CELLS,
    NOMINATIVE_CELLS,
    PATRONYMIC,
    PLURAL_CELLS,
    SURNAME,
)
from morph.lexicon.readings import LOWER_CASE_NAME, NAT, Readings
from morph.matcher.joints import is_a_stop
from morph.matcher.records import BY_FORM, BY_TYPO, LooseTerm, head_of_term, token_of, word_of_term
from morph.matcher.scan.homonyms import looks_like_a_name
from morph.matcher.scan.tokens import Tokens
from morph.matcher.scan.verifier import NO_HIT, Verifier
from morph.matcher.sections import TermTables
from morph.native.markers import Record, native, noexcept, nogil
from morph.native.primitives import Array, Size, u32
from morph.native.vector import Vector
from morph.tagger.morphology import Morphology
from morph.text.folded import Folded, line_breaks
from morph.text.letters import CAPITAL, JOINER, LETTER, POINT, RUSSIAN, SPACE, WORD
from morph.text.words import joins

LONGEST_PART = 64  # units of a word, or of the space beside it
# Whose a mention is. KIN is a namesake of the other gender, whose surname is spelt otherwise.
NOBODYS, OURS, OTHERS, KINS = range(4)


class _Neighbour(Record):
    """A word beside a surname. It has no size if there is none."""

    start: u32
    end: u32  # with an initial's point
    initial: u32  # its letter, if it is one
    given_cells: u32  # in which the dictionary has it as a first name
    patronymic_cells: u32
    is_unknown: u32  # with a capital in mid-sentence, so perhaps a foreign first name


class _Memory(Record):
    """The latest fuller name with a person's surname."""

    row: u32  # the text that this is about
    window: u32
    scan: u32
    before_window: u32  # what it was then. With evasion, a window is scanned twice
    whose: u32


NEIGHBOURS = 3 * 6  # u32s on each side


@final
@native
class PersonFinder:
    terms: TermTables
    verifier: Verifier
    tokens: Tokens
    found: Readings
    memory: Vector  # of _Memory
    row: u32
    window: u32
    scan: u32
    first: Size  # the units that this window answers for. Only names there are remembered
    last: Size
    term: LooseTerm
    # The surname, and what stands around it, nearest first.
    surname_start: Size
    surname_end: Size
    left: Annotated[Array, NEIGHBOURS]
    right: Annotated[Array, NEIGHBOURS]
    cells: u32
    # The hit.
    start: Size
    end: Size

    def __init__(self, terms: TermTables, verifier: Verifier, morphology: Morphology) -> None:
        self.terms = terms
        self.verifier = verifier
        self.tokens = verifier.tokens
        self.found = Readings(morphology.tables)
        self.memory = Vector()
        self.memory.zeros(_Memory.WIDTH * terms.people)
        self.row = self.window = self.scan = 1
        self.surname_start = self.surname_end = -1

    @noexcept
    def start_scan(self) -> None:
        self.scan += 1
        self.surname_start = -1

    @nogil
    def is_hit(self, text: Folded, term: LooseTerm, token: Size) -> bool:
        """Whether the token starts the surname of a mention. If so, sets `start` and `end`."""
        self.term = term
        first: Size = term.given_count + term.middle_count
        start = self.tokens.start(token)
        self.cells = ALL_CELLS
        self.verifier.how = BY_FORM
        end = self._end_of_run(text, first, term.count, start) if first < term.count else 0
        if not end:
            return False
        if start != self.surname_start or end != self.surname_end:
            self._look_around(text, start, end)
        cells = self.cells
        how = self.verifier.how
        self.start = start
        self.end = end
        whose = self._read_left(text)
        if whose != OURS:
            self.cells = cells
            self.verifier.how = how
            on_the_right = self._read_right(text)
            whose = whose if on_the_right == NOBODYS else on_the_right
        if term.matches_alone and term.person < self.terms.people:
            memory = self._memory()
            if whose == NOBODYS:
                self.verifier.how = how
                whose = OURS if self._is_ours_alone(text, memory.whose) else NOBODYS
            elif self.first <= self.start < self.last:
                memory.whose = whose
        if whose == OURS:
            self.end = self.verifier.closed(text, head_of_term(term), self.start, self.end, False)
        return whose == OURS and self.end != NO_HIT

    @noexcept
    def _memory(self) -> _Memory:
        memory = _Memory.nth(self.memory.data, self.term.person)
        if memory.row != self.row:
            memory.row = self.row
            memory.whose = memory.before_window = NOBODYS
        elif memory.window != self.window:
            memory.before_window = memory.whose
        elif memory.scan != self.scan:
            memory.whose = memory.before_window
        memory.window = self.window
        memory.scan = self.scan
        return memory

    @nogil
    def _is_ours_alone(self, text: Folded, latest: u32) -> bool:
        start = self.surname_end - 1
        while start > self.surname_start and text.units[start - 1] & WORD:
            start -= 1
        if latest == OTHERS or not text.units[start] & CAPITAL:
            return False
        slot = self.terms.slot(word_of_term(self.term, self.term.count - 1).slot)
        if latest == KINS:  # after Анна Сидорова, Сидорова is no genitive
            for index in range(self.found.look_up(text.units, start, self.surname_end)):
                cells = self.found.tables.cells(self.found.items[index].form) & ~PLURAL_CELLS
                if self.found.traits(index) & SURNAME and cells & CASE_CELLS & ~slot.cells:
                    return False
        if latest == OURS or not slot.count or self.verifier.how == BY_TYPO:
            return True
        use_context: bool = self.terms.context and not looks_like_a_name(text, start)
        return not self.verifier.judge.is_other_word(
            text, start, self.surname_end, slot, use_context, False
        )

    @nogil
    def _end_of_run(self, text: Folded, first: Size, last: Size, start: Size) -> Size:
        """Where the name's words `first:last` end if they stand at `start`, or 0. They narrow
        `cells`, and raise the verifier's `how`."""
        cells = self.cells
        end: Size = 0
        for index in range(first, last):
            end = _end_of_word(text.units, start)
            word = word_of_term(self.term, index)
            entry = self.tokens.entry_of(text, start, end) if end > start else 0
            if word.slot:
                cells &= self.verifier.cells(text, word.slot, entry, start, end)
            elif not self.verifier.is_as_written(text, token_of(word), entry, start, end):
                cells = 0
            if not cells:
                return 0
            self.verifier.note_how_at(text, token_of(word), word.slot, entry, start, end)
            start = end + 1 if text.units[end] & JOINER else _after_space(text.units, end)
        self.cells = cells
        return end

    @nogil
    def _is_own(self, text: Folded, neighbour: _Neighbour, first: Size, count: Size) -> bool:
        """Whether a neighbour is these words of the name, in a form that agrees with the rest."""
        if not count or neighbour.initial or neighbour.start == neighbour.end:
            return False
        cells = self.cells
        if self._end_of_run(text, first, first + count, neighbour.start) == neighbour.end:
            return True
        self.cells = cells
        return False

    @nogil
    def _is_own_first(self, text: Folded, neighbour: _Neighbour) -> bool:
        if not self.term.given_count and neighbour.given_cells & self.cells:
            return text.units[neighbour.start] & LETTER == self.term.first_initial
        return self._is_own(text, neighbour, 0, self.term.given_count)

    @nogil
    def _middle(self, text: Folded, neighbour: _Neighbour) -> u32:
        """Whose middle name a neighbour is. If the term has none, any will do."""
        if neighbour.initial:
            fits: bool = (
                not self.term.middle_initial or neighbour.initial == self.term.middle_initial
            )
            return OURS if fits else OTHERS
        if self._is_own(text, neighbour, self.term.given_count, self.term.middle_count):
            return OURS
        if not neighbour.patronymic_cells & self.cells:
            return NOBODYS
        letter: u32 = text.units[neighbour.start] & LETTER
        fits = not self.term.middle_initial or letter == self.term.middle_initial
        return OURS if fits and not self.term.middle_count else OTHERS

    @nogil
    def _read_left(self, text: Folded) -> u32:
        """Иван Сидоров, Иван Петрович Сидоров, Иван П. Сидоров, И. П. Сидоров, И. Сидоров."""
        near = _Neighbour.nth(self.left, 0)
        far = _Neighbour.nth(self.left, 1)
        middle = self._middle(text, near)
        if middle == OURS and not near.initial and self.term.has_long_middle:
            return self._ours(near.start, self.end)
        if middle == OURS and not near.initial and self.term.has_particle:
            self.start = near.start
            return self._read_first(text, far)
        if (
            middle == NOBODYS
            and not self.term.middle_initial
            and (near.given_cells or near.is_unknown)
        ) and self._is_own_first(text, far):  # Барак Хусейн Обама
            return self._ours(far.start, self.end)
        if middle != NOBODYS and (
            far.initial or far.given_cells or far.is_unknown or not near.initial
        ):
            is_first: bool = far.initial == self.term.first_initial and near.initial != 0
            if middle == OURS and (is_first or self._is_own_first(text, far)):
                return self._ours(far.start, self.end)
            if far.initial or far.given_cells:
                return OTHERS
        if (
            near.patronymic_cells
            and far.given_cells & near.patronymic_cells
            and not self._is_own_first(text, near)
        ):
            return self._stranger(text, far, True)
        return self._read_first(text, near)

    @nogil
    def _read_first(self, text: Folded, neighbour: _Neighbour) -> u32:
        """Of the word where a first name or its initial would stand before the surname."""
        if neighbour.initial and neighbour.initial != self.term.first_initial:
            return OTHERS
        if neighbour.initial or self._is_own_first(text, neighbour):
            return self._ours(neighbour.start, self.end)
        return self._stranger(text, neighbour, True)

    @nogil
    def _read_right(self, text: Folded) -> u32:
        """Сидоров Иван, Сидоров Иван Петрович, Сидоров И. П."""
        near = _Neighbour.nth(self.right, 0)
        far = _Neighbour.nth(self.right, 1)
        if near.initial and near.initial != self.term.first_initial:
            return OTHERS
        if not (near.initial or self._is_own_first(text, near)):
            return self._stranger(text, near, False) if far.patronymic_cells else NOBODYS
        middle = self._middle(text, far) if far.initial or not near.initial else NOBODYS
        if middle == OTHERS:
            return OTHERS
        return self._ours(self.start, far.end if middle == OURS else near.end)

    @noexcept
    def _ours(self, start: Size, end: Size) -> u32:
        self.start = start
        self.end = end
        return OURS

    @noexcept
    def _stranger(self, text: Folded, neighbour: _Neighbour, may_be_foreign: bool) -> u32:
        """Whose first name a neighbour is, if it is not ours. One that starts as ours does may be
        another spelling of it, and one in another case is not of this name at all."""
        units = text.units
        if not units[neighbour.start] & CAPITAL or neighbour.start == neighbour.end:
            return NOBODYS
        own = self.terms.slot(word_of_term(self.term, self.term.count - 1).slot).cells
        singular = neighbour.given_cells & CASE_CELLS & ~PLURAL_CELLS
        if singular and own and not singular & own:
            return OTHERS if self.cells & NOMINATIVE_CELLS and self.cells & GENITIVE_CELLS else KINS
        is_another: bool = singular & self.cells != 0 or (
            neighbour.is_unknown != 0 and may_be_foreign
        )
        starts_alike: bool = units[neighbour.start] & LETTER == self.term.first_initial
        is_a_variant: bool = starts_alike and (neighbour.is_unknown | self.term.has_rare_name) != 0
        return OTHERS if is_another and not is_a_variant else NOBODYS

    @nogil
    def _look_around(self, text: Folded, start: Size, end: Size) -> None:
        units = text.units
        self.surname_start = start
        self.surname_end = end
        for index in range(NEIGHBOURS):
            self.left[index] = self.right[index] = 0
        for index in range(2):
            stop = _before_space(units, start)
            word_end = stop - 1 if stop and units[stop - 1] & LETTER == ord(".") else stop
            word_start = _start_of_compound(units, word_end)
            if word_start == word_end or (word_end < stop and word_end > word_start + 1):
                break
            if not self._describe(text, _Neighbour.nth(self.left, index), word_start, stop):
                break
            start = word_start
        for index in range(2):
            start = _after_space(units, end)
            end = _end_of_compound(units, start)
            end += end == start + 1 and units[end] & LETTER == ord(".")
            if start == end or not self._describe(
                text, _Neighbour.nth(self.right, index), start, end
            ):
                break

    @nogil
    def _describe(self, text: Folded, neighbour: _Neighbour, start: Size, end: Size) -> bool:
        """Returns whether it may be a part of a name."""
        units = text.units
        is_capitalised: bool = units[start] & CAPITAL != 0
        if not units[end - 1] & WORD:
            if not is_capitalised:
                return False
            neighbour.initial = units[start] & LETTER
        neighbour.start = start
        neighbour.end = end
        count = 0 if neighbour.initial else self.found.look_up(units, start, end)
        for index in range(count):
            cells = self.found.tables.cells(self.found.items[index].form)
            is_likely: bool = (
                self.found.costs[index] <= self.found.costs[0] + LOWER_CASE_NAME + 2 * NAT
            )
            if self.found.traits(index) & FIRST_NAME and is_likely:
                neighbour.given_cells |= cells
            if self.found.traits(index) & PATRONYMIC:
                neighbour.patronymic_cells |= cells
        follows_a_word: bool = (
            start > 1 and units[start - 2] & (WORD | POINT) != 0 and not is_a_stop(units[start - 2])
        )
        is_word: bool = (
            not (count or neighbour.initial) and units[start] & ~units[end - 1] & CAPITAL != 0
        )
        neighbour.is_unknown = is_word and follows_a_word and units[start] & RUSSIAN != 0
        return True


@noexcept
def _end_of_word(units: Array, start: Size) -> Size:
    end = start
    while units[end] & WORD and end < start + LONGEST_PART:
        end += 1
    return end


@noexcept
def _end_of_compound(units: Array, start: Size) -> Size:
    end = start
    while end < start + LONGEST_PART and (
        units[end] & WORD or (units[end] & JOINER and joins(units, end))
    ):
        end += 1
    return end


@noexcept
def _start_of_compound(units: Array, end: Size) -> Size:
    start = end
    while start > max(0, end - LONGEST_PART) and (
        units[start - 1] & WORD or (units[start - 1] & JOINER and joins(units, start - 1))
    ):
        start -= 1
    return start


@noexcept
def _after_space(units: Array, start: Size) -> Size:
    """The end of the white space at `start`, unless it has a blank line."""
    end = start
    while units[end] & SPACE and end < start + LONGEST_PART:
        end += 1
    return start if line_breaks(units, start, end) > 1 else end


@noexcept
def _before_space(units: Array, end: Size) -> Size:
    start = end
    while start > max(0, end - LONGEST_PART) and units[start - 1] & SPACE:
        start -= 1
    return end if line_breaks(units, start, end) > 1 else start
