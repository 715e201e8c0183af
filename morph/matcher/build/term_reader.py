"""How each word of a term is matched, given the structure of its phrase."""

from __future__ import annotations

from typing import Annotated, Any, final

from morph.grammar.traits import ALL_CELLS, INFN, NOUN, same_cases
from morph.matcher.build.term_readings import agreeing_readings, free_readings
from morph.native.markers import Record, cfunc, inline, native, noexcept
from morph.native.primitives import Size, u32
from morph.native.vector import Vector
from morph.phrases.members import A_NOUN_OR_INFINITIVE, Member
from morph.phrases.notions import (
    DEPENDENT,
    FREE,
    FROZEN,
    HEAD,
    IN_PLURAL,
    MAIN,
    NAME,
    NUMERAL,
    PREDICATE,
    is_name_kind,
)
from morph.phrases.requests import dictionary_form_wish
from morph.phrases.search import Wish
from morph.phrases.structure import Phrase


class Part(Record):
    """What a word of a term is to the matcher."""

    role: u32  # a word that agrees with nothing is FREE
    kind: u32  # or, for a FREE word, the part of speech that it must be
    cells: u32
    may_stay: Annotated[u32, 1]
    opens_group: Annotated[u32, 1]


@final
@native
class TermReader:
    phrase: Phrase
    wishes: dict[int, Wish]  # by the part of speech that the head must be
    parts: Vector  # of Part
    understood: bool
    is_alone: bool

    def __init__(self) -> None:
        self.phrase = Phrase()
        self.wishes = {
            0: dictionary_form_wish(True, True, False),
            NOUN: dictionary_form_wish(True, False, False),
            INFN: dictionary_form_wish(False, True, False),
        }
        self.parts = Vector()
        self.understood = self.is_alone = False

    @inline
    @noexcept
    def part(self, index: Size) -> Part:
        return Part.nth(self.parts.data, index)

    @cfunc
    def read(self, members: list[Member], pos: u32) -> None:
        """`pos` is the part of speech that the head must be, or 0."""
        self.parts.zeros(len(members) * Part.WIDTH)
        words: Size = 0
        russian: Size = 0
        member: Member
        for member in members:
            words += member.is_word
            russian += member.is_russian
        self.is_alone = words == 1
        if not self.is_alone:
            self.phrase.read(members, self.wishes.get(pos) or self.wishes[0], None)
            if self.phrase.understood:
                self.understood = True
                self._take_structure(pos)
                return
        self.understood = russian <= 1
        for index in range(len(members)):
            member = members[index]
            self.part(index).role = FREE if member.is_russian else FROZEN
            self.part(index).kind = pos if self.understood else 0

    @cfunc
    def _take_structure(self, pos: u32) -> None:
        phrase = self.phrase
        counted: Size = -1
        for index in range(phrase.count):
            place = phrase.place(index)
            part = self.part(index)
            if (
                place.role == FROZEN
                or place.mode == DEPENDENT
                or not phrase.member(index).is_russian
            ):
                continue
            part.role = place.role
            part.kind = phrase.offer(index).kind
            part.cells = place.cells
            part.may_stay = place.mode != MAIN
            part.opens_group = place.link == IN_PLURAL or self._is_first_of_group(index)
            if place.role == NUMERAL:
                counted = place.group
            if place.role == NAME and place.group == 0:
                part.cells |= phrase.rival_cells & same_cases(place.cells)
            if place.group == counted or place.role == PREDICATE:
                part.role = PREDICATE if place.role == PREDICATE else NUMERAL
                part.cells = ALL_CELLS
        is_either: bool = phrase.member(0).sketch & A_NOUN_OR_INFINITIVE != 0
        if (
            is_either and not pos and self.part(0).role in (HEAD, PREDICATE)
        ):  # печь пироги, печь для бани
            self.part(0).role = FREE
            self.part(0).kind = 0

    @cfunc
    def _is_first_of_group(self, index: Size) -> bool:
        place = self.phrase.place(index)
        for earlier in range(index - 1, -1, -1):
            if self.part(earlier).role != FROZEN:
                return self.phrase.place(earlier).group != place.group
        return False

    @cfunc
    def readings(self, member: Member, part: Part) -> list[Any]:
        if part.role == FREE:
            return free_readings(member, part.kind, self.is_alone, self.phrase.offerer)
        if is_name_kind(part.kind):
            member = self.phrase.offerer.as_name(member)
        self.phrase.offerer.prepare(member)
        return agreeing_readings(member, part.kind, part.cells)
