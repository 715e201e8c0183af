"""How each word of a term is matched, given the structure of its phrase."""

from __future__ import annotations

from typing import Annotated, Any, final

from morph.grammar.traits import (
    ACCUSATIVE_CELLS,
    ALL_CELLS,
    CASE_CELLS,
    FIXED,
    GENITIVE_CELLS,
    INFN,
    MASCULINE_CELLS,
    NOMINATIVE_CELLS,
    NOUN,
    PAUCAL_CELL,
    PLURAL_CELLS,
    POS,
    PROPER,
    same_cases,
)
from morph.lexicon.readings import NAT
from morph.matcher.build.term_readings import (
    ANY_NAME,
    agreeing_readings,
    cells_of_reading,
    free_readings,
)
from morph.native.markers import Record, cfunc, inline, native, noexcept
from morph.native.primitives import Array, Size, u32
from morph.native.vector import Vector
from morph.phrases.members import A_NOUN_OR_INFINITIVE, A_RUSSIAN_WORD, A_WORD, Member, Offer
from morph.phrases.notions import (
    DEPENDENT,
    FREE,
    FROZEN,
    HEAD,
    HUMAN_NAME,
    IN_PLURAL,
    MAIN,
    MODIFIER,
    NAME,
    NOMINAL,
    NUMERAL,
    PREDICATE,
    PREPOSITION,
    TAKES_GENITIVE,
    TAKES_OBJECT,
    is_name_kind,
)
from morph.phrases.requests import dictionary_form_wish
from morph.phrases.search import Wish
from morph.phrases.structure import Phrase, has_main_verb


class Part(Record):
    """What a word of a term is to the matcher. Its forms depend on the first two u32s alone."""

    cells: u32
    role: Annotated[u32, 8]  # a word that agrees with nothing is FREE
    kind: Annotated[u32, 8]  # or, for a FREE word, the part of speech that it must be
    is_understood: Annotated[u32, 1]
    is_alone: Annotated[u32, 1]
    is_dependent: Annotated[u32, 1]
    is_object: Annotated[u32, 1]
    is_derived: Annotated[u32, 1]  # it is itself a derived word
    derives: Annotated[u32, 1]  # the words that derive from it match too
    unused: Annotated[u32, 10]
    group: u32  # its first word
    may_stay: Annotated[u32, 1]
    opens_group: Annotated[u32, 1]


@final
@native
class TermReader:
    phrase: Phrase
    wishes: dict[int, Wish]  # by the part of speech that the head must be
    as_person: Wish
    parts: Vector  # of Part
    count: Size
    understood: bool
    has_structure: bool  # if so, `phrase` is this term's

    def __init__(self) -> None:
        self.phrase = Phrase()
        self.wishes = {
            0: dictionary_form_wish(True, True, False),
            NOUN: dictionary_form_wish(True, False, False),
            ANY_NAME: dictionary_form_wish(True, False, False),
            INFN: dictionary_form_wish(False, True, False),
        }
        self.as_person = dictionary_form_wish(True, True, False)
        self.as_person.wanted = HUMAN_NAME
        self.as_person.reluctance = 2 * NAT
        self.parts = Vector()
        self.count = 0
        self.understood = self.has_structure = False

    @inline
    @noexcept
    def part(self, index: Size) -> Part:
        return Part.nth(self.parts.data, index)

    @cfunc
    def glance(self, sketches: Array, count: Size, pos: u32) -> bool:
        """Read a term word by word. Returns whether that will do; if not, `read` it.
        `pos` is the part of speech that the head must be, or 0."""
        self.parts.zeros(count * Part.WIDTH)
        self.count = count
        words: Size = 0
        russian: Size = 0
        for index in range(count):
            words += sketches[index] & A_WORD != 0
            russian += sketches[index] & A_RUSSIAN_WORD != 0
        self.understood = russian <= 1
        self.has_structure = False
        for index in range(count):
            part = self.part(index)
            part.role = FREE if sketches[index] & A_RUSSIAN_WORD else FROZEN
            part.kind = pos if self.understood else 0
            part.group = index
            part.is_understood = self.understood
            part.is_alone = words == 1
        return words == 1 or has_main_verb(sketches, count)

    @cfunc
    def read(self, members: list[Member], pos: u32, is_person: bool) -> None:
        wish: Wish = self.wishes.get(pos) or self.wishes[0]
        self.phrase.read(members, self.as_person if is_person and not pos else wish, None)
        if self.phrase.understood:
            self.understood = self.has_structure = True
            self.parts.zeros(self.count * Part.WIDTH)
            self._take_structure(pos)

    @cfunc
    def _take_structure(self, pos: u32) -> None:
        phrase = self.phrase
        counted: Size = -1
        latest: Size = -1  # the group of the latest word that is no dependent
        verb: u32 = 0  # the classes of that word, if it is a verb
        for index in range(phrase.count):
            place = phrase.place(index)
            part = self.part(index)
            part.is_understood = True
            part.group = place.group if place.role != FROZEN else index
            if place.role == NUMERAL:
                counted = place.group
            if place.role == FROZEN or not phrase.member(index).is_russian:
                part.may_stay = (
                    index > 0 and self.part(index - 1).may_stay and place.mode != DEPENDENT
                )
            elif place.mode != DEPENDENT:
                self._take_word(index, place.group == counted)
                part.opens_group = place.link == IN_PLURAL or (
                    latest >= 0 and latest != place.group
                )
                latest = place.group
                verb = phrase.offer(index).classes if place.role == PREDICATE else 0
            elif place.role == HEAD and place.group != counted and latest >= 0:
                self._take_dependent(index, verb)
        is_either: bool = phrase.member(0).sketch & A_NOUN_OR_INFINITIVE != 0
        if is_either and not pos and self.part(0).role in (HEAD, PREDICATE):
            self.part(0).role = FREE  # печь пироги, печь для бани
            self.part(0).kind = self.part(0).cells = 0

    @cfunc
    def _take_word(self, index: Size, is_counted: bool) -> None:
        place = self.phrase.place(index)
        part = self.part(index)
        part.role = NUMERAL if is_counted else place.role
        part.kind = self.phrase.offer(index).kind
        part.cells = ALL_CELLS if is_counted or place.role == PREDICATE else place.cells
        part.may_stay = place.mode != MAIN
        if place.role == NAME and place.group == 0:
            part.cells |= self.phrase.rival_cells & same_cases(place.cells)

    @cfunc
    def _take_dependent(self, head: Size, verb: u32) -> None:
        """A common noun keeps its case but may change its number, and so may its adjectives."""
        phrase = self.phrase
        member = phrase.member(head)
        offer = phrase.offer(head)
        group: Size = phrase.place(head).group
        is_common: bool = offer.kind == NOMINAL and offer.traits & (POS | PROPER | FIXED) == NOUN
        if not is_common or member.capitalised:
            return
        cells = phrase.place(head).cells
        is_governed: bool = group > 0 and phrase.offer(group - 1).kind == PREPOSITION
        if is_governed and group == head:  # the reader knows no preposition's case: в армии
            cells = _oblique_cells(member, offer)
        is_object: bool = not is_governed and cells & ACCUSATIVE_CELLS != 0
        if is_object and verb & TAKES_GENITIVE:  # ждать ответ, ждать ответа
            cells |= GENITIVE_CELLS
        is_object &= verb & (TAKES_OBJECT | TAKES_GENITIVE) == TAKES_OBJECT
        end = head + 1
        while (
            end < phrase.end
            and phrase.place(end).group == group
            and phrase.place(end).role == MODIFIER
        ):
            end += 1
        opens_group: bool = True
        for index in range(group, end):
            if phrase.place(index).role != FROZEN:
                part = self.part(index)
                part.role = phrase.place(index).role
                part.kind = phrase.offer(index).kind
                part.cells = cells | phrase.place(index).cells
                part.is_dependent = True
                part.is_object = is_object
                part.opens_group = opens_group
                opens_group = False

    @cfunc
    def may_be_person(self) -> bool:
        return self.has_structure and self.phrase.offer(0).classes & HUMAN_NAME != 0

    @cfunc
    def readings(self, member: Member, part: Part) -> list[Any]:
        if part.role == FREE:
            return free_readings(member, part.kind, part.is_alone != 0, self.phrase.offerer)
        if is_name_kind(part.kind):
            member = self.phrase.offerer.as_name(member)
        self.phrase.offerer.prepare(member)
        return agreeing_readings(member, part.kind, part.cells)

    @cfunc
    def allowed_cells(self, readings: list[Any], part: Part) -> u32:
        """A term in the plural matches plurals only, and a full name keeps its gender."""
        if part.is_dependent:
            cases = same_cases(part.cells) | (GENITIVE_CELLS if part.is_object else 0)
            return cases & CASE_CELLS
        if part.role == NAME:
            columns: u32 = 0
            for column in range(4):
                columns |= (
                    MASCULINE_CELLS << column if part.cells & MASCULINE_CELLS << column else 0
                )
            return columns
        if part.role in (HEAD, MODIFIER):
            return CASE_CELLS | PAUCAL_CELL if part.cells & ~PLURAL_CELLS else PLURAL_CELLS
        for reading in readings:
            if cells_of_reading(reading) & ~(PLURAL_CELLS | PAUCAL_CELL) or not part.is_understood:
                return ALL_CELLS
        return PLURAL_CELLS


@cfunc
def _oblique_cells(member: Member, noun: Offer) -> u32:
    """Those of a noun's readings, in the singular if it can be one."""
    cells: u32 = 0
    for number in range(member.offer_count()):
        offer = member.offer(number)
        if offer.kind == NOMINAL and offer.lemma == noun.lemma:
            cells |= offer.cells & ~NOMINATIVE_CELLS
    if noun.cells & ACCUSATIVE_CELLS or not cells & ~PLURAL_CELLS:
        return cells
    return cells & ~PLURAL_CELLS
