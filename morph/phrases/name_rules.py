"""The rules of dicts/name-endings.tsv: how a name declines, by the end of its nominative.

Words are arrays of lower-case letters here, and an ending is packed into a u32.
"""

from __future__ import annotations

from functools import cache
from typing import Annotated, final

from morph.errors import FileError
from morph.lexicon.readings import NAT
from morph.native.markers import Record, cfunc, inline, native, noexcept
from morph.native.primitives import Array, Size, after, bit64, u32
from morph.native.vector import Vector
from morph.phrases.declensions import Declension, declensions
from morph.phrases.notions import FAMILY_NAME, FATHERS_NAME, GIVEN_NAME, NOMINAL
from morph.storage.bundled import data_rows
from morph.text.letters import is_vowel

NO_ENDING = 0xFFFFFFFF  # the declension lacks this column
BY_ANIMACY = 0xFFFFFFFE
LONGEST_ENDING = 5
_CODES = 33  # see `code_of`
_KINDS = {"given": GIVEN_NAME, "patronymic": FATHERS_NAME, "surname": FAMILY_NAME, "place": NOMINAL}
_COLUMNS = ("masc", "femn", "neut", "plur")


class Rule(Record):
    uses: u32  # see `use_of`
    start: u32  # of its pattern, among the letters
    size: u32
    first_option: u32
    options: Annotated[u32, 8]
    is_whole_word: Annotated[u32, 1]
    is_one_syllable: Annotated[u32, 1]
    allows_fixed: Annotated[u32, 1]


class Option(Record):
    declension: u32
    cost: u32


class Change(Record):
    """An ending that some declension has, and that of its nominative."""

    ending: u32
    nominative: u32


@inline
@noexcept
def use_of(kind: Size, column: Size) -> u32:
    """A bit for each kind of name in each gender."""
    return bit64(4 * kind + column)


@inline
@noexcept
def code_of(letter: u32) -> u32:
    """From 1, with ё as е. 0 is for anything but a Russian letter."""
    if letter == ord("ё"):
        letter = ord("е")
    return letter - ord("а") + 1 if ord("а") <= letter <= ord("я") else 0


@inline
@noexcept
def packed(letters: Array, start: Size, end: Size) -> u32:
    """At most LONGEST_ENDING letters, and their count."""
    codes: u32 = 0
    for index in range(start, end):
        codes = codes * _CODES + code_of(letters[index])
    return codes << 3 | end - start


@inline
@noexcept
def length_of_ending(ending: u32) -> Size:
    return ending & 7


@noexcept
def unpack(ending: u32, letters: Array, start: Size) -> Size:
    """Write an ending from `start` on, and return where it ends."""
    size = length_of_ending(ending)
    codes: u32 = ending >> 3
    for index in range(size):
        letters[start + size - 1 - index] = codes % _CODES + ord("а") - 1
        codes //= _CODES
    return start + size


@noexcept
def _letter_fits(wanted: u32, letter: u32) -> bool:
    if letter == ord("ё") and wanted != letter:
        letter = ord("е")
    if wanted == ord("V"):
        return is_vowel(letter)
    if wanted == ord("C"):
        return code_of(letter) != 0 and not is_vowel(letter) and letter not in (ord("ь"), ord("й"))
    return wanted == letter


@cfunc
def _pack(ending: str) -> u32:
    if len(ending) > LONGEST_ENDING:
        raise FileError(f"declensions.tsv: {ending!r} has more than {LONGEST_ENDING} letters")
    letters: Vector = Vector(map(ord, ending))
    return BY_ANIMACY if ending == "=" else packed(letters.data, 0, letters.size)


@final
@native
class NameRules:
    declensions: list[Declension]
    endings: Vector  # for each declension, column and case
    changes: Vector  # of Change
    letters: Vector
    options: Vector  # of Option
    rules: Vector  # of Rule: for each last letter, those that may fit
    firsts: Vector  # the number of each letter's first rule

    def __init__(self) -> None:
        self.declensions = list(declensions().values())
        self.endings = Vector()
        self.changes = Vector()
        self._pack_declensions()
        self.letters = Vector()
        self.options = Vector()
        self.rules = Vector()
        self.firsts = Vector([0, 0])
        read: Vector = Vector()
        for kinds, columns, endings, options, _ in data_rows("name-endings.tsv"):
            uses: u32 = 0
            for kind in kinds.split():
                for column in columns.split():
                    uses |= use_of(_KINDS[kind], _COLUMNS.index(column))
            for ending in endings.split():
                self._read_rule(Rule.at(read.grow(Rule.WIDTH), 0), uses, ending, options.split())
        for letter in range(ord("а"), ord("я") + 1):
            for number in range(read.size // Rule.WIDTH):
                rule = Rule.nth(read.data, number)
                if _letter_fits(self.letters.data[rule.start + rule.size - 1], letter):
                    Rule.at(self.rules.grow(Rule.WIDTH), 0)[0] = rule[0]
            self.firsts.push(self.rules.size // Rule.WIDTH)

    @cfunc
    def _pack_declensions(self) -> None:
        changes = set()
        declension: Declension
        for declension in self.declensions:
            for cases in declension.columns:
                for case in range(6):
                    self.endings.push(NO_ENDING if cases is None else _pack(cases[case]))
                    if cases is not None and cases[case] not in ("", "=", cases[0]):
                        changes.add((_pack(cases[case]), _pack(cases[0])))
        for ending, nominative in sorted(changes):
            self.changes.push_pair(ending, nominative)

    @cfunc
    def _read_rule(self, rule: Rule, uses: u32, ending: str, options: list[str]) -> None:
        rule.uses = uses
        rule.start = self.letters.size
        for letter in ending.lstrip("=^"):
            self.letters.push(ord(letter))
        rule.size = self.letters.size - rule.start
        rule.is_whole_word = ending.startswith("=")
        rule.is_one_syllable = ending.startswith("^")
        rule.first_option = self.options.size // Option.WIDTH
        rule.options = len(options)
        rule.allows_fixed = False
        for option in options:
            name, cost = option.split(":")
            declension: Declension = declensions()[name]
            self.options.push_pair(self.declensions.index(declension), round(NAT * float(cost)))
            rule.allows_fixed |= declension.is_fixed

    @inline
    @noexcept
    def rule(self, number: Size) -> Rule:
        return Rule.nth(self.rules.data, number)

    @inline
    @noexcept
    def option(self, rule: Rule, number: Size) -> Option:
        return Option.nth(self.options.data, rule.first_option + number)

    @inline
    @noexcept
    def cases(self, declension: Size, column: Size) -> Array:
        """The six endings."""
        return after(self.endings.data, 6 * (4 * declension + column))

    @noexcept
    def fits(self, rule: Rule, letters: Array, size: Size) -> bool:
        before: Size = size - rule.size
        if before < 0 or (before == 0) != (rule.is_whole_word != 0):
            return False
        for place in range(size - 2, before - 1, -1):
            if not _letter_fits(self.letters.data[rule.start + place - before], letters[place]):
                return False
        for place in range(before if rule.is_one_syllable else 0):
            if _letter_fits(ord("V"), letters[place]):
                return False
        return True

    @noexcept
    def find(self, kind: Size, column: Size, letters: Array, size: Size) -> Size:
        """The number of the rule for a nominative, or -1."""
        last = code_of(letters[size - 1])
        for number in range(self.firsts.data[last], self.firsts.data[last + 1]):
            rule = self.rule(number)
            if rule.uses & use_of(kind, column) and self.fits(rule, letters, size):
                return number
        return -1


@cache
def name_rules() -> NameRules:
    return NameRules()
