"""A word or mark of a phrase, and which of its readings a role in the phrase picks."""

from __future__ import annotations

import cython

if not cython.compiled:
    from morph.dictionary.core import Core
    from morph.dictionary.parse import Parse, new_parse, parses_of
    from morph.dictionary.readings import *
    from morph.dictionary.traits import *
    from morph.machine import *
    from morph.text.folded import Folded
    from morph.text.letters import *

# Roles. A FREE word inflects by itself; heads, modifiers and names agree within their group.
FROZEN, FREE, HEAD, MODIFIER, NAME, PREDICATE = range(6)
ROLE = 7
NEW_GROUP = 8  # from here on, words share only their case with those before
LOOSE = 16  # it may also stay as written: в городе Москве, в городе Москва

_JOINTS = ("и", "или", "либо", ",")
_ADJECTIVE_ENDINGS = ("ий", "ый", "ой", "ое", "ая")
_QUOTES = "\"'«»„“”"


@cython.no_gc
@cython.cclass
class Token:
    def __init__(self, core: Core, text: str, folded: Folded) -> None:
        folded.read_str(text)
        self.core = core
        self.text = text
        self.is_word = folded.seen & WORD != 0
        self.is_russian = folded.seen & RUSSIAN != 0
        self.capitalised = folded.units[0] & CAPITAL != 0
        self.is_initial = self.capitalised and folded.size == 1
        short = text.lower() if folded.size < 5 else ""
        self.is_joint = short in _JOINTS
        self.ends_clause = text in (",", "(")
        self.is_known = self.lacks_yo = False
        self.parses: list[Parse] = []
        self.name_guesses: list[Parse] | None = None
        self.top = self.kinds = self.noun_cells = self.modifier_cells = self.name_kinds = 0
        if self.is_russian:
            self._read()
        # These may stand among the words of a group without breaking it.
        self.is_transparent = (
            (not self.is_word and text in _QUOTES)
            or (self.is_word and not self.is_russian)
            or self.top & POS == ADVB
            or short == "не"
        )

    def _read(self) -> None:
        parse: Parse
        parses = parses_of(self.core, self.text, False)
        if (
            self.capitalised
            and self.text.endswith(_ADJECTIVE_ENDINGS)
            and self.text.count("-") == 1
        ):
            parses = self._with_both_halves(parses)
        parse = parses[0]
        self.top = parse.traits()
        self.is_known = self.lacks_yo = parse.reading.source <= FROM_USER
        unlikely: u32 = 0 if self.capitalised else PROPER | ABBREVIATION
        for parse in parses:
            traits = parse.traits()
            if traits & unlikely and not self.top & unlikely and parse.score < 0.05:
                continue
            self.parses.append(parse)
            if parse.score > 0.02:
                self.lacks_yo &= not parse.reading.variants
                self.kinds |= bit64(traits & POS)
                self.name_kinds |= traits & PERSON_NAME
            if not PREP <= self.top & POS <= PRCL or traits & PRONOMINAL or parse.score > 0.1:
                if is_nominal(traits):
                    self.noun_cells |= parse.cells() & CASE_CELLS
                elif is_modifier(traits):
                    self.modifier_cells |= parse.cells() & CASE_CELLS

    def _with_both_halves(self, parses: list[Parse]) -> list[Parse]:
        """The dictionary mostly has в Каменск-Уральском; the norm is в Каменске-Уральском."""
        left, right = self.text.split("-")
        usual: Parse = parses[0]
        is_known_noun: Flag = usual.traits() & POS == NOUN and usual.reading.source <= FROM_USER
        if not (is_known_noun or left.endswith("ск")):  # Санкт-Петербургский
            return parses
        noun: Parse
        adjective: Parse
        for adjective in parses_of(self.core, right, False):
            for noun in parses_of(self.core, left, False) if left[-1] not in "оО" else []:
                one = noun.reading
                two = adjective.reading
                if (
                    noun.traits() & (POS | FIXED) == NOUN
                    and is_modifier(adjective.traits())
                    and not one.second | two.second
                    and noun.cells() & adjective.cells() & NOMINATIVE_CELLS
                ):
                    both = Reading(
                        one.form,
                        one.source,
                        one.start,
                        one.end,
                        one.variants,
                        two.form,
                        two.variants,
                    )
                    return [new_parse(self.core, self.text, both, usual.score), *parses]
        return parses

    def can_be(self, pos: u32) -> Flag:
        return self.kinds >> pos & 1 != 0

    def select(self, role: u32, cells: u32, pos: u32) -> list[Parse]:
        """The readings that the word has in this role, likeliest first."""
        if role == NAME:
            return self._narrow(self._as_name(cells))
        parse: Parse
        fitting: list[Parse] = []
        for parse in self.parses:
            traits = parse.traits()
            if role == FREE:
                fits: Flag = not pos or traits & POS == pos
            elif role == PREDICATE:
                fits = traits & POS == INFN
            else:
                fits = parse.cells() & cells != 0 and (
                    is_nominal(traits) if role == HEAD else is_modifier(traits)
                )
            if fits:
                fitting.append(parse)
        return self._narrow(fitting)

    def _as_name(self, cells: u32) -> list[Parse]:
        """A name, else an adjective or noun used as one (Пётр Первый, Олег Заяц), else a guess."""
        parse: Parse
        fitting = [
            parse
            for parse in self.parses
            if parse.cells() & cells and not parse.traits() & RARE_CASE
        ]
        names = [parse for parse in fitting if parse.traits() & PERSON_NAME]
        if names:
            return names
        for parse in self.parses:
            if parse.traits() & (PERSON_NAME | FIXED) == SURNAME and self.is_known:
                return []  # a surname of the other gender or in another case: роман Пушкина
        if self.is_known:
            feminine: Flag = cells & FEMININE_CELLS != 0
            for parse in fitting:
                if is_modifier(parse.traits()):
                    return [parse]
            if feminine and self.text[-1] not in "аяАЯ":
                return []
            for parse in fitting:
                if parse.is_headword() and not parse.traits() & FIXED:
                    return [parse]
        return [parse for parse in self.guesses_as_name() if parse.cells() & cells][:1]

    def guesses_as_name(self) -> list[Parse]:
        if self.name_guesses is None:
            self.name_guesses = parses_of(self.core, self.text, True)
        return self.name_guesses

    def _narrow(self, parses: list[Parse]) -> list[Parse]:
        """Headwords, else nominatives, else all; and of those, the ones spelt as written."""
        if len(parses) < 2:
            return parses
        parse: Parse
        headwords = [parse for parse in parses if parse.is_headword()]
        nominatives = [
            parse for parse in parses if parse.traits() & (CASE | RARE_CASE) == NOMINATIVE
        ]
        chosen = headwords or nominatives or parses
        if not self.is_known:
            # Guesses are many and most are wrong, but a likely plural is worth keeping.
            if self.capitalised:
                chosen = [parse for parse in chosen if parse.traits() & CASE] or chosen
            parse = chosen[0]
            best = parse.score
            likelier = [parse for parse in nominatives if parse.score > 3 * best]
            return likelier + [parse for parse in chosen if parse.score > best / 20]
        surnames = [parse for parse in chosen if parse.traits() & (SURNAME | PLACE)]
        if surnames and self.capitalised:  # Иванов is not the possessive of Иван
            chosen = [parse for parse in chosen if "Poss" not in parse.tag.grammemes]
        parse = chosen[0]
        if parse.traits() & PLURAL_ONLY:  # коты are cats far more often than boots
            usual = 10 * parse.score
            chosen = [
                parse
                for parse in nominatives
                if parse.score > usual and parse.traits() & POS == NOUN
            ] + chosen
        without_yo = [parse for parse in chosen if not parse.reading.variants]
        return without_yo or chosen
