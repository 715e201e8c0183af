"""The rules of dicts/name-endings.tsv: how a name declines, by the end of its nominative."""

from __future__ import annotations

from functools import cache
from typing import Any, final

from morph.lexicon.readings import NAT
from morph.native.markers import cfunc, inline, native, noexcept
from morph.native.primitives import Size, bit64, u32
from morph.phrases.declensions import Declension, declensions
from morph.phrases.notions import FAMILY_NAME, FATHERS_NAME, GIVEN_NAME, NOMINAL
from morph.storage.bundled import data_rows
from morph.text.letters import is_vowel

LONGEST_ENDING = 4
_KINDS = {"given": GIVEN_NAME, "patronymic": FATHERS_NAME, "surname": FAMILY_NAME, "place": NOMINAL}
_COLUMNS = ("masc", "femn", "neut", "plur")


@inline
@noexcept
def use_of(kind: Size, column: Size) -> u32:
    """A bit for each kind of name in each gender."""
    return bit64(4 * kind + column)


@final
@native
class Option:
    declension: Declension
    cost: Size

    def __init__(self, written: str) -> None:
        name, _, cost = written.partition(":")
        self.declension = declensions()[name]
        self.cost = round(NAT * float(cost))


@final
@native
class Rule:
    uses: u32
    ending: str
    is_whole_word: bool
    is_one_syllable: bool
    options: list[Option]
    allows_fixed: bool

    def __init__(self, uses: u32, ending: str, options: list[Option]) -> None:
        option: Option
        self.uses = uses
        self.ending = ending.lstrip("=^")
        self.is_whole_word = ending.startswith("=")
        self.is_one_syllable = ending.startswith("^")
        self.options = options
        self.allows_fixed = False
        for option in options:
            self.allows_fixed |= option.declension.is_fixed

    @cfunc
    def fits(self, word: str) -> bool:
        before: Size = len(word) - len(self.ending)
        if before < 0 or (before == 0) != self.is_whole_word:
            return False
        for place in range(len(self.ending) - 1, -1, -1):
            wanted: u32 = ord(self.ending[place])
            if not _letter_fits(wanted, ord(word[before + place])):
                return False
        for place in range(before if self.is_one_syllable else 0):
            if _letter_fits(ord("V"), ord(word[place])):
                return False
        return True


@noexcept
def _letter_fits(wanted: u32, letter: u32) -> bool:
    if letter == ord("ё") and wanted != letter:
        letter = ord("е")
    if wanted == ord("V"):
        return is_vowel(letter)
    if wanted == ord("C"):
        return not is_vowel(letter) and letter != ord("ь") and letter != ord("й")
    return wanted == letter


@final
@native
class NameRules:
    by_last_letter: dict[str, list[Rule]]
    nominatives: dict[str, list[str]]  # for an ending of any case, the endings of its nominatives

    def __init__(self) -> None:
        self.by_last_letter = {letter: [] for letter in "абвгдеёжзийклмнопрстуфхцчшщыьэюя"}
        for kinds, columns, endings, written, _ in data_rows("name-endings.tsv"):
            uses: u32 = 0
            for kind in kinds.split():
                for column in columns.split():
                    uses |= use_of(_KINDS[kind], _COLUMNS.index(column))
            options = list(map(Option, written.split()))
            for ending in endings.split():
                rule = Rule(uses, ending, options)
                for letter, rules in self.by_last_letter.items():
                    if _letter_fits(ord(ending[-1]), ord(letter)):
                        rules.append(rule)
        found: dict[str, set[str]] = {}
        declension: Declension
        for declension in declensions().values():
            for cases in filter(None, declension.columns):
                for ending in cases:
                    found.setdefault(ending, set()).add(cases[0])
        self.nominatives = {ending: sorted(firsts) for ending, firsts in found.items()}

    @cfunc
    def rules_for(self, nominative: str) -> list[Rule]:
        """Those that may fit, in their order."""
        return self.by_last_letter.get(nominative[-1]) or []

    @cfunc
    def find(self, kind: Size, column: Size, nominative: str) -> Rule | None:
        rule: Rule
        for rule in self.rules_for(nominative):
            if rule.uses & use_of(kind, column) and rule.fits(nominative):
                return rule
        return None

    @cfunc
    def nominatives_of(self, word: str) -> list[Any]:
        """Every nominative that some declension would turn into this word."""
        found = [word]
        for length in range(min(LONGEST_ENDING, len(word) - 2) + 1):
            cut = len(word) - length
            for ending in self.nominatives.get(word[cut:], ()) if length else ():
                nominative = word[:cut] + ending
                if nominative not in found:
                    found.append(nominative)
        return found


@cache
def name_rules() -> NameRules:
    return NameRules()
