"""The structure of a phrase: its head, what agrees with it, and what is frozen.

Inflection and the matcher both go by this reading.
"""

from __future__ import annotations

from typing import final

from morph.grammar.traits import (
    ABBREVIATION,
    ACCUSATIVE_CELLS,
    ADVB,
    CASE_CELLS,
    FEMININE_CELLS,
    FIRST_NAME,
    FIXED,
    GENITIVE_CELLS,
    INFN,
    MASCULINE_CELLS,
    NOMINATIVE_CELLS,
    NOUN,
    PATRONYMIC,
    PERSON_NAME,
    PLACE,
    POS,
    PREP,
    PRONOMINAL,
    VERB,
    is_modifier,
    is_nominal,
    same_cases,
)
from morph.native.markers import cfunc, native
from morph.native.primitives import Array, Size, bit64, u32
from morph.native.vector import Vector
from morph.phrases.members import (
    FREE,
    FROZEN,
    HEAD,
    LOOSE,
    MODIFIER,
    NAME,
    NEW_GROUP,
    PREDICATE,
    Member,
)
from morph.tagger.word_form import WordForm


@final
@native
class Phrase:
    """After `read`, each token has a role, and the cells in which it was found to agree."""

    tokens: list[Member]
    count: Size
    role_store: Vector
    cell_store: Vector
    roles: Array
    cells: Array
    understood: bool

    def __init__(self) -> None:
        self.role_store = Vector()
        self.cell_store = Vector()
        self.tokens = []
        self.count = 0
        self.understood = False

    @cfunc
    def token(self, index: Size) -> Member:
        return self.tokens[index]

    @cfunc
    def _assign(self, index: Size, role: u32, cells: u32) -> None:
        self.roles[index] = role
        self.cells[index] = cells

    @cfunc
    def read(self, tokens: list[Member], pos: u32) -> None:
        """`pos` is the part of speech that the head must be, or 0."""
        self.tokens = tokens
        self.count = len(tokens)
        self.roles = self.role_store.zeros(self.count)
        self.cells = self.cell_store.zeros(self.count)
        words: Size = 0
        first: Size = -1
        for index in range(self.count):
            words += self.token(index).is_russian
            if first < 0 and self.token(index).is_word:
                first = index
        alone: bool = words == 0 or (words == 1 and self.token(self.count - 1).is_russian)
        self.understood = (alone and first == self.count - 1) or words == 0
        if self.understood or not self._read_words(first, pos):
            self.understood = words <= 1
            for index in range(self.count):
                self._assign(index, FREE if self.token(index).is_russian else FROZEN, 0)
        else:
            self.understood = True

    @cfunc
    def _read_words(self, first: Size, pos: u32) -> bool:
        if self._full_name(first, NOMINATIVE_CELLS, 2):
            return True
        if self._is_clause(first):
            return False
        lead = first
        while lead + 1 < self.count and self.token(lead).is_transparent:
            lead += 1
        token = self.token(lead)
        if pos != NOUN and token.can_be(INFN):
            self._verb(lead, lead + 1, 0)
            if pos != INFN and token.noun_cells & NOMINATIVE_CELLS:  # печь пироги, печь для бани
                self._assign(lead, FREE, 0)
            return True
        end = self._noun_phrase(first, NOMINATIVE_CELLS) if pos != INFN else 0
        if end:
            self._verb(end, min(end + 1, self.count), LOOSE)  # груши околачивать, право выбирать
            return True
        if self._verb(first, self.count, 0) or token.top & POS == PREP:
            return True
        if token.modifier_cells & NOMINATIVE_CELLS and lead + 1 < self.count:
            following = self.token(lead + 1)
            if not token.modifier_cells & following.noun_cells:
                return False
        return self._noun_phrase(first, CASE_CELLS) > 0

    @cfunc
    def _is_clause(self, first: Size) -> bool:
        """Whether a word before the first comma can only be a finite verb."""
        for index in range(first, self.count):
            token = self.token(index)
            if token.ends_clause:
                break
            if token.top & POS == VERB and token.is_known and not token.noun_cells:
                return not token.modifier_cells
        return False

    @cfunc
    def _verb(self, first: Size, end: Size, flags: u32) -> bool:
        for index in range(first, end):
            if self.token(index).can_be(INFN):
                self._assign(index, PREDICATE | flags, 0)
                return True
        return False

    @cfunc
    def _noun_phrase(self, first: Size, wanted: u32) -> Size:
        """Read groups that share a case: joined by "и", or in apposition. Returns their end."""
        end = self._full_name(first, wanted, 2) or self._noun_group(first, wanted)
        if not end:
            return 0
        cells = self.cells[end - 1]
        while end < self.count:
            token = self.token(end)
            following: Size = 0
            if token.is_joint and wanted == NOMINATIVE_CELLS:
                following = self._noun_group(end + 1, wanted)
            elif token.capitalised and token.is_russian:
                following = self._full_name(end, same_cases(cells), 1)
                agreeing = token.noun_cells & same_cases(cells)
                if not following and agreeing and not token.top & ABBREVIATION:
                    following = end + 1
                    self._assign(end, HEAD | LOOSE, agreeing)
            if not following:
                break
            self.roles[end] |= NEW_GROUP
            end = following
            cells = self.cells[end - 1]
        if wanted == NOMINATIVE_CELLS:
            for index in range(end + 1, self.count):  # новообразование губы, неуточнённое
                before = self.token(index - 1)
                late: bool = before.ends_clause or index == self.count - 1
                if late and not before.noun_cells & self.token(index).modifier_cells:
                    for agreeing_word in range(index, self._postposed(index, cells)):
                        self.roles[agreeing_word] |= LOOSE if self.roles[agreeing_word] else 0
        return end

    @cfunc
    def _noun_group(self, first: Size, wanted: u32) -> Size:
        """Read a noun with the adjectives on both sides of it. Returns the end, or 0."""
        cells = wanted
        head: Size = -1
        head_cells: u32 = 0
        last_modifier: Size = -1
        index = first
        while index < self.count:
            token = self.token(index)
            if token.noun_cells & cells:
                head = index
                head_cells = token.noun_cells & cells
            if token.modifier_cells & cells:
                cells &= token.modifier_cells
                last_modifier = index
            elif head == index or not (token.is_transparent or (token.is_joint and index > first)):
                break
            index += 1
        if head < 0:  # утомлённые солнцем, новый iPhone; but not новый книга
            if last_modifier < 0 or (index < self.count and self._opens_group(index)):
                return 0
            head = last_modifier
            self._assign(head, MODIFIER, cells)
        else:
            cells = head_cells
            self._assign(head, HEAD, cells)
        for index in range(first, head):
            if self.token(index).modifier_cells & cells:
                self._assign(index, MODIFIER, cells)
        return self._postposed(head + 1, cells)

    @cfunc
    def _opens_group(self, index: Size) -> bool:
        """Whether a word is more likely a subject than a dependent."""
        token = self.token(index)
        return is_nominal(token.top) and token.noun_cells & NOMINATIVE_CELLS != 0

    @cfunc
    def _postposed(self, first: Size, cells: u32) -> Size:
        """Read the adjectives that follow their noun: холера неуточнённая. Returns their end."""
        end = first
        for index in range(first, self.count):
            token = self.token(index)
            if token.modifier_cells & cells:
                if index + 1 < self.count:  # отдел деловой переписки
                    following = self.token(index + 1)
                    other_cells = token.modifier_cells & ~(cells | ACCUSATIVE_CELLS)
                    if other_cells & (following.noun_cells | following.modifier_cells):
                        break
                    if token.modifier_cells & following.noun_cells and index > first:
                        break  # it opens the next group: кашель и сильный жар
                if token.noun_cells & GENITIVE_CELLS and is_nominal(token.top):
                    break  # директор столовой
                if token.top & FIXED or (token.top & PRONOMINAL and self.token(index - 1).is_joint):
                    break  # его, который
                self._assign(index, MODIFIER, cells)
                end = index + 1
            elif not (token.is_joint or token.top & POS == ADVB or token.text == "не"):
                break
        return end

    @cfunc
    def _full_name(self, first: Size, wanted: u32, least: Size) -> Size:
        """Read a person's name of at least `least` words. Returns its end, or 0."""
        end = self._name_end(first, least)
        cell = self._name_cell(first, end) if end else 0
        if not cell or (least == 1 and not cell & wanted):
            return 0
        for index in range(first, end):
            token = self.token(index)
            inflects = token.is_russian and not token.is_initial and token.select(NAME, cell, 0)
            # After a noun it may be a dependent all the same: музей Александра Пушкина.
            role = NAME | (LOOSE if least == 1 else 0)
            self._assign(index, role if inflects else FROZEN, cell)
        return end

    @cfunc
    def _name_end(self, first: Size, least: Size) -> Size:
        if first + 1 < self.count:  # Великие Луки, Сергиев Посад
            token = self.token(first)
            following = self.token(first + 1)
            is_place: bool = is_modifier(token.top) or following.top & PLACE != 0
            if is_place and token.modifier_cells & following.noun_cells:
                return 0
        end = first
        words: Size = 0
        anchored: bool = False
        while end < self.count and words < 4:
            token = self.token(end)
            if token.is_initial and end + 1 < self.count and self.token(end + 1).text == ".":
                end += 1
                anchored = True
            elif token.top & PERSON_NAME and token.is_known:
                anchored |= token.name_kinds & (FIRST_NAME | PATRONYMIC) != 0 or least == 1
            elif token.capitalised and token.is_russian and not token.top & ABBREVIATION:
                anchored |= token.name_kinds & (FIRST_NAME | PATRONYMIC) != 0
            else:
                break
            words += 1
            end += 1
        return end if words >= least and anchored else 0

    @cfunc
    def _name_cell(self, first: Size, end: Size) -> u32:
        """The case and gender that fit a name's words best, or 0 if none fits any."""
        candidate: WordForm
        best: u32 = 0
        best_fit = 0.0
        for place in range(28):  # an oblique cell is tried too, to know a misfit from a case
            cell: u32 = bit64(place) & (MASCULINE_CELLS | FEMININE_CELLS)
            fit = 1.0
            words: Size = 0
            found: Size = 0
            named: Size = 0
            for index in range(first, end if cell else first):
                token = self.token(index)
                if token.is_russian and not token.is_initial:
                    words += 1
                    chosen = token.select(NAME, cell, 0)
                    if chosen:
                        candidate = chosen[0]
                        is_name: bool = candidate.traits() & PERSON_NAME != 0 and token.has(
                            candidate
                        )
                        found += 1
                        named += is_name
                        fit *= max(candidate.score, 0.01) if is_name else 0.003
                    else:
                        fit *= 0 if index == first and token.name_kinds & FIRST_NAME else 0.001
            if cell & NOMINATIVE_CELLS:  # Александра Пушкина is a woman, if she is a term
                fit *= 10_000 if named == words else 30
            if found and fit > best_fit:
                best = cell
                best_fit = fit
        return best
