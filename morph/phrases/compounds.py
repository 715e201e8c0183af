"""Hyphenated words in which more than the last part declines."""

from __future__ import annotations

from typing import Any

import cython

from morph.grammar.traits import (
    ABBREVIATION,
    ANIMATE,
    CASE,
    FEMININE_CELLS,
    FIXED,
    GENDER,
    MASCULINE_CELLS,
    NOMINATIVE_CELLS,
    NOUN,
    NUMBER,
    PLACE,
    PLURAL,
    POS,
    PROPER,
    same_cases,
    same_numbers,
)
from morph.lexicon.readings import NAT
from morph.native.markers import cfunc, native, noexcept
from morph.native.primitives import Size, u32
from morph.phrases.members import Member
from morph.phrases.notions import (
    ADJECTIVE,
    FAMILY_NAME,
    FIXED_HALF,
    GIVEN_NAME,
    NOMINAL,
    PARTICLE,
    PERSONAL,
    POINTED,
    RANK,
    classes_of_word,
)
from morph.phrases.senses import (
    CASES,
    GENDERS,
    Sense,
    Spelt,
    case_beside,
    case_index,
    column_of,
    fill,
    in_first_cell,
    spelt_as,
    unchanging,
)
from morph.text.folded import lower

MOST_PARTS = 4


@cython.no_gc
@native
class Compound(Sense):
    """It has the traits of its head, the first part that declines."""

    parts: list[Sense]
    head: Sense

    @cfunc
    def lemma(self) -> str:
        form = self.inflected(self.cells, ("nomn",), ())
        return self.word if form is None else form.word

    @cfunc
    def traits_in(self, cells: u32) -> u32:
        return self.head.traits_in(cells & self.cells or self.cells)

    @cfunc
    def inflected(
        self, cells: u32, required: tuple[Any, ...], preferred: tuple[Any, ...]
    ) -> Spelt | None:
        cells = cells & self.cells or self.cells
        head = self.head.inflected(cells, required, preferred)
        if head is None or not head.traits & CASE:
            return None
        words = []
        part: Sense
        for part in self.parts:
            form = head if part is self.head else agreeing(part, cells, head.traits)
            if form is None:
                return None
            words.append(form.word)
        return spelt_as("-".join(words), head.traits)


@cfunc
def agreeing(sense: Sense, cells: u32, head: u32) -> Spelt | None:
    """The form of an adjective, a name or a noun that goes with a head's new traits."""
    head &= POS | CASE | NUMBER | GENDER | ANIMATE
    if sense.agreed is None or sense.agreed_cells != cells or sense.agreed_head != head:
        sense.agreed = _agreeing(sense, cells, head)
        sense.agreed_cells = cells
        sense.agreed_head = head
    return sense.agreed


@cfunc
def _agreeing(sense: Sense, cells: u32, head: u32) -> Spelt | None:
    case = CASES[case_index(head)]
    number = "plur" if head & NUMBER == PLURAL else "sing"
    if sense.kind != ADJECTIVE:
        own = sense.traits_in(same_cases(cells))
        wanted = case_beside(case, head, own, sense.lemma() if case == "accs" else case)
        if sense.kind == NOMINAL:
            form = sense.inflected(own_cells(sense, cells), (wanted, number), ())
            return form or sense.inflected(own_cells(sense, cells), (wanted,), ())
        keeps_gender: bool = (
            number == "plur" or sense.cells & MASCULINE_CELLS << column_of(head) != 0
        )
        gender = () if keeps_gender else (GENDERS[column_of(head)],)
        return sense.inflected(cells, (wanted, number, *gender), ())
    animacy = ("anim",) if head & ANIMATE else ("inan",)
    if number == "plur":
        return sense.inflected(cells, (case, number), animacy)
    # The gender as written, since врач or сирота may take either.
    written = in_first_cell(0, cells & sense.cells or sense.cells)
    takes_heads: bool = written & NUMBER == PLURAL or head & POS != NOUN
    column = column_of(head if takes_heads else written)
    return sense.inflected(cells, (case, number, GENDERS[column]), animacy)


@noexcept
def own_cells(sense: Sense, cells: u32) -> u32:
    return sense.cells & cells or sense.cells & same_cases(cells)


@cfunc
def _cheapest(senses: list[Sense], kind: Size, cells: u32) -> Sense | None:
    best: Sense | None = None
    sense: Sense
    for sense in senses:
        fits: bool = sense.kind == kind and sense.cells & cells != 0
        if fits and not sense.classes & POINTED and (best is None or sense.cost < best.cost):
            best = sense
    return best


@cfunc
def _following_kind(member: Member, first: Member, head: Sense, rest: list[Sense]) -> Size:
    """What the parts after a head must be if it is to decline with them, or -1."""
    if head.traits & (FIXED | ABBREVIATION) or not head.traits & NUMBER:
        return -1
    classes: u32 = classes_of_word(lower(first.text))
    if classes & (FIXED_HALF | PARTICLE) and head.word == head.lemma():
        # Of two words for one person both decline, unless they make a rank: мастеру-приёмщику.
        other = _cheapest(rest, NOMINAL, NOMINATIVE_CELLS)
        if other is None or classes & RANK or not head.classes & other.classes & PERSONAL:
            return -1
    if head.kind == FAMILY_NAME:  # Петров-Водкин, but Жолио-Кюри: each half must be a surname
        return FAMILY_NAME if head.cost <= 7 * NAT // 2 and first.size > 3 else -1
    if head.kind == GIVEN_NAME:  # Анне-Марии, but Жан-Полю
        return GIVEN_NAME if head.cells & FEMININE_CELLS and not head.is_guessed else -1
    if head.kind != NOMINAL or not first.is_known:
        return -1
    if member.capitalised and _cheapest(rest, ADJECTIVE, head.cells) is not None:
        is_noun: bool = member.is_known and member.top & POS == NOUN
        is_place: bool = is_noun or (head.traits & PLACE != 0 and not member.is_known)
        return ADJECTIVE if is_place and head.word[-1] != "о" else -1  # Каменск-Уральский
    if head.is_guessed or head.traits & PROPER or (member.capitalised and member.top & PROPER):
        return -1
    if member.is_known:  # the dictionary leaves the first half of инженер-программист as it is
        other = _cheapest(rest, NOMINAL, same_numbers(head.cells))
        return NOMINAL if other is not None and head.classes & other.classes & PERSONAL else -1
    return NOMINAL


@cfunc
def compound_senses(member: Member, parts: list[Member], senses: list[Any]) -> list[Sense]:
    """`senses` are those of each part."""
    found: list[Sense] = []
    start: Size = 0
    first: Member = parts[0]
    while start < len(parts) - 2 and classes_of_word(lower(first.text)) & FIXED_HALF:
        start += 1
        first = parts[start]
    head: Sense
    part: Member
    for head in senses[start]:
        kind = _following_kind(member, first, head, senses[start + 1])
        if kind < 0 or head.cost > 4 * NAT:
            continue
        chosen = [unchanging(NOMINAL, lower(part.text), 0, 0) for part in parts[:start]] + [head]
        cells = head.cells
        for index in range(start + 1, len(parts)):
            part = parts[index]
            other = _cheapest(
                senses[index], kind, same_numbers(cells) if kind == NOMINAL else cells
            )
            if other is None and not part.is_russian:
                other = unchanging(NOMINAL, lower(part.text), 0, 0)
            if other is None:
                break
            cells &= same_numbers(other.cells) if kind == NOMINAL else other.cells
            chosen.append(other)
        else:
            found.append(_compound(chosen, head, cells))
    return found


@cfunc
def _compound(parts: list[Sense], head: Sense, cells: u32) -> Compound:
    part: Sense
    compound: Compound = Compound.__new__(Compound)
    word = "-".join([part.word for part in parts])
    cost: Size = sum([part.cost for part in parts]) // len(parts)
    fill(compound, head.kind, word, cells, head.traits, cost)
    compound.classes = head.classes & ~FIXED_HALF
    compound.is_guessed = head.is_guessed
    compound.parts = parts
    compound.head = head
    return compound
