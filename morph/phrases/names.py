"""The senses of a word as the name of a person or a place.

Rules offer them for any word. The dictionary and the lists of names say how likely each is, and
the dictionary chooses where the rules leave a choice.
"""

from __future__ import annotations

from functools import cache
from typing import Any, final

from morph.grammar.traits import (
    ABBREVIATION,
    ANIMATE,
    CASE_CELLS,
    CASE_SHIFT,
    FIRST_NAME,
    FIXED,
    GENDER_SHIFT,
    MASCULINE_CELLS,
    NOMINATIVE_CELLS,
    NOUN,
    NUMBER,
    PATRONYMIC,
    PERSON_NAME,
    PLACE,
    PLURAL,
    PLURAL_CELLS,
    SINGULAR,
    SURNAME,
)
from morph.lexicon.readings import FROM_USER, NAT
from morph.native.markers import cfunc, native, noexcept
from morph.native.primitives import Size, u32
from morph.phrases.declensions import Declension, declined
from morph.phrases.members import Member
from morph.phrases.name_rules import NameRules, Option, Rule, name_rules, use_of
from morph.phrases.notions import (
    EASTERN,
    FAMILY_NAME,
    FATHERS_NAME,
    GIVEN_NAME,
    HUMAN_NAME,
    NAME_PARTICLE,
    NOMINAL,
    UNCHANGING,
    listed_classes,
)
from morph.phrases.senses import (
    PLURAL_COLUMN,
    Sense,
    add_reading,
    cell_of,
    column_of,
    cost_of,
    is_vocative,
    unchanging,
)
from morph.phrases.words import LONGEST_ACRONYM
from morph.storage.bundled import data_rows
from morph.tagger.word_form import WordForm

MOST_COST = 9 * NAT


@cache
def listed_names() -> dict[str, int]:
    """For each name of dicts/names.tsv, the kinds and genders in which people bear it."""
    uses = {
        "given masc": use_of(GIVEN_NAME, 0),
        "given femn": use_of(GIVEN_NAME, 1),
        "surname": use_of(FAMILY_NAME, 0) | use_of(FAMILY_NAME, 1),
    }
    names: dict[str, int] = {}
    for kind, listed in data_rows("names.tsv"):
        for name in listed.split():
            names[name] = names.get(name, 0) | uses[kind]
    return names


@final
@native
class _Namer:
    """The work on one word."""

    member: Member
    rules: NameRules
    listed: dict[Any, Any]
    word: str
    is_known: bool  # as more than a name's plural or vocative, which any new name may look like
    is_frequent: bool
    senses: list[Sense]
    # For each nominative that the dictionary has or guesses: its share, as each kind of name.
    shares: dict[str, list[float]]

    def __init__(self, member: Member) -> None:
        self.member = member
        self.rules = name_rules()
        self.listed = listed_names()
        self.word = member.spelling
        self.is_known = False
        self.is_frequent = member.is_known and member.is_frequent()
        self.senses = []
        self.shares = {}

    @cfunc
    def read_dictionary(self) -> None:
        """Keep the dictionary's readings that no rule overrules."""
        form: WordForm
        sense: Sense
        for form in self.member.readings:
            traits = form.traits()
            is_odd: bool = traits & PERSON_NAME != 0 and (
                is_vocative(traits) or traits & NUMBER == PLURAL
            )
            self.is_known |= self.member.is_known and not is_odd
            if not traits & (PERSON_NAME | PLACE) or traits & ABBREVIATION or is_vocative(traits):
                continue
            kind = _kind_of(traits)
            lemma = form.lemma()
            is_known: bool = form.reading.source <= FROM_USER
            if is_known and form.reading.variants:
                self.word = form.word()
            shares = self.shares.get(lemma)
            if shares is None:
                shares = self.shares[lemma] = [0.0] * (FAMILY_NAME + 1)
            shares[kind] += form.score
            if is_known and kind != NOMINAL and not self._is_overruled(kind, form, lemma):
                sense = add_reading(self.senses, kind, form, lemma)
                sense.classes = UNCHANGING if traits & FIXED else 0
        surnames = sum([shares[FAMILY_NAME] for shares in self.shares.values()])
        for sense in self.senses:
            if sense.traits & NUMBER == PLURAL:
                sense.cost += 2 * NAT if sense.kind == FAMILY_NAME else 4 * NAT
            elif sense.kind == FAMILY_NAME:  # the corpus has few women, and not every surname
                sense.cost = min(sense.cost, cost_of(surnames) + 3 * NAT // 2, 5 * NAT // 2)
            elif sense.cells & NOMINATIVE_CELLS and self.member.capitalised:
                sense.cost = 2 * sense.cost // 3

    @cfunc
    def _is_overruled(self, kind: Size, form: WordForm, lemma: str) -> bool:
        traits = form.traits()
        if form.reading.source == FROM_USER or traits & NUMBER == PLURAL:
            return False
        rule = self.rules.find(kind, column_of(traits), lemma)
        if rule is None or self.member.is_compound:
            return False
        return len(rule.options) == 1 or (traits & FIXED != 0 and not rule.allows_fixed)

    @cfunc
    def apply_rules(self) -> None:
        known: Size = len(self.senses)
        rule: Rule
        for nominative in self.rules.nominatives_of(self.word):
            done: u32 = 0
            for rule in self.rules.rules_for(nominative):
                if rule.uses & ~done and rule.fits(nominative):
                    for use in range(4 * (FAMILY_NAME + 1)):
                        if (rule.uses & ~done) >> use & 1:
                            self._apply(rule, use >> 2, use & 3, nominative, known)
                    done |= rule.uses

    @cfunc
    def _apply(self, rule: Rule, kind: Size, column: Size, nominative: str, known: Size) -> None:
        option: Option
        least: Size = -1
        for option in rule.options:
            endings = option.declension.columns[column]
            if endings is None or not nominative.endswith(endings[0]):
                continue
            stem = nominative[: len(nominative) - len(endings[0])]
            if not self.word.startswith(stem):
                continue
            ending = self.word[len(stem) :]
            cases = option.declension.cases_of(column, ending, kind != NOMINAL)
            if not cases:
                continue
            if least < 0:
                least = self._cost(rule, kind, column, nominative, known)
            cost = least + option.cost
            if self.is_known and len(rule.options) > 1 and len(endings[4]) > 1:
                cost += self._attestation(stem + endings[4])
            if cost < MOST_COST:
                self._add(kind, column, stem, option.declension, cases, cost)

    @cfunc
    def _attestation(self, instrumental: str) -> Size:
        """A name that is spelt like a noun is stressed like it, which the instrumental shows."""
        analyzer = self.member.morphology.analyzer()
        is_attested = analyzer.has(instrumental)
        self.member.morphology.give_back(analyzer)
        return 0 if is_attested else NAT * 3 // 2 if instrumental[-1] == "м" else 0

    @cfunc
    def _cost(self, rule: Rule, kind: Size, column: Size, nominative: str, known: Size) -> Size:
        """How unlikely the word is to be this name, before the rule's own cost is added."""
        first: Option = rule.options[0]
        if rule.is_whole_word:
            return 0
        sense: Sense
        for index in range(known):
            sense = self.senses[index]
            is_same: bool = sense.kind == kind and sense.cells & MASCULINE_CELLS << column != 0
            if is_same and sense.lemma() == nominative:
                return sense.cost + 2 * NAT  # the dictionary has chosen among the options
        shares = self.shares.get(nominative)
        share: float = 0 if shares is None else shares[kind]
        uses: u32 = self.listed.get(nominative.replace("ё", "е"), 0)
        if uses & use_of(kind, column):
            return NAT - min(first.cost, NAT)
        if not self.is_known:
            guessed: float = 0 if shares is None else sum(shares)
            return cost_of(guessed + 0.05) // 2 + (NAT if kind == GIVEN_NAME else 0)
        if share and kind > GIVEN_NAME:
            return min(cost_of(share), 2 * NAT) - min(first.cost, NAT)
        if share and kind == GIVEN_NAME and self._has_given_name(nominative, column):
            return cost_of(share) - min(first.cost, NAT)
        if kind == NOMINAL and shares is not None:  # a town may be named after a person
            return 2 * NAT
        cost: Size = (4 if kind == FAMILY_NAME else 2 if kind == FATHERS_NAME else 5) * NAT
        return cost if self.is_frequent else cost - 3 * NAT // 2

    @cfunc
    def _has_given_name(self, nominative: str, column: Size) -> bool:
        form: WordForm
        for form in self.member.readings:
            is_given: bool = form.traits() & FIRST_NAME != 0 and column_of(form.traits()) == column
            if is_given and form.lemma() == nominative:
                return True
        return False

    @cfunc
    def _add(
        self, kind: Size, column: Size, stem: str, declension: Declension, cases: u32, cost: Size
    ) -> None:
        traits: u32 = NOUN | (PLACE if kind == NOMINAL else ANIMATE | _trait_of(kind))
        traits |= PLURAL if column == PLURAL_COLUMN else SINGULAR | (column + 1) << GENDER_SHIFT
        cells: u32 = 0
        for case in range(6):
            if cases >> case & 1:
                cells |= cell_of(traits | (case + 1) << CASE_SHIFT) & CASE_CELLS
        # Texts have more men than women, few men in -а, and names mostly in two cases.
        cost += NAT >> 1 if column == 1 and kind != NOMINAL else 0
        cost += NAT >> 1 if column == 0 and declension.is_feminine_too else 0
        cost += 0 if cases & 1 else NAT >> 2 if cases & 2 else NAT >> 1
        cost += 0 if self.member.capitalised else NAT
        if self.member.in_capitals and len(self.word) <= LONGEST_ACRONYM:
            cost += NAT
        self.senses.append(declined(kind, self.word, stem, declension, cells, traits, cost))


@noexcept
def _kind_of(traits: u32) -> Size:
    if traits & PLACE:
        return NOMINAL
    return GIVEN_NAME if traits & FIRST_NAME else FAMILY_NAME if traits & SURNAME else FATHERS_NAME


@noexcept
def _trait_of(kind: Size) -> u32:
    return FIRST_NAME if kind == GIVEN_NAME else SURNAME if kind == FAMILY_NAME else PATRONYMIC


@cfunc
def name_senses(member: Member) -> list[Sense]:
    if len(member.spelling) < 2:
        return []
    namer: _Namer = _Namer(member)
    namer.read_dictionary()
    namer.apply_rules()
    is_eastern: u32 = listed_classes().get(member.spelling, 0) & EASTERN
    sense: Sense
    for sense in namer.senses:
        if sense.kind != NOMINAL:
            sense.classes |= HUMAN_NAME
    if is_eastern:
        namer.senses.append(
            unchanging(NAME_PARTICLE, member.spelling, EASTERN | HUMAN_NAME, NAT >> 1)
        )
    return namer.senses


@cfunc
def is_misdeclined(member: Member, sense: Sense) -> bool:
    """Whether a rule for this very word overrules the dictionary's reading as a place."""
    rules: NameRules = name_rules()
    if sense.kind != NOMINAL or not member.capitalised:
        return False
    rule = rules.find(NOMINAL, column_of(sense.traits), sense.lemma())
    if rule is None and sense.cells & NOMINATIVE_CELLS & PLURAL_CELLS:
        rule = rules.find(NOMINAL, PLURAL_COLUMN, member.spelling)
    return rule is not None and rule.is_whole_word
