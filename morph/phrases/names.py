"""What a word offers as the name of a person or a place.

Rules make offers for any word. The dictionary and the lists of names say how likely each is, and
the dictionary chooses where the rules leave a choice.
"""

from __future__ import annotations

from functools import cache
from typing import Annotated, Any, final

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
from morph.lexicon.readings import FROM_USER, NAT, digest_of, spell_lemma
from morph.native.markers import cfunc, native, noexcept
from morph.native.primitives import Array, Reals, Size, bit64, mix, on_stack, u32
from morph.native.vector import Vector
from morph.phrases.declensions import Declension
from morph.phrases.members import MOST_READINGS
from morph.phrases.name_rules import (
    BY_ANIMACY,
    LONGEST_ENDING,
    NO_ENDING,
    Change,
    NameRules,
    Rule,
    code_of,
    length_of_ending,
    name_rules,
    packed,
    unpack,
    use_of,
)
from morph.phrases.notions import FAMILY_NAME, FATHERS_NAME, GIVEN_NAME, HUMAN_NAME, NOMINAL
from morph.phrases.senses import PLURAL_COLUMN, cell_of, column_of, is_vocative
from morph.phrases.words import LONGEST_ACRONYM
from morph.phrases.worktable import LETTERS, WITHDRAWN, Worktable, cost_of
from morph.storage.bundled import data_rows
from morph.tagger.word_form import WordForm
from morph.text.letters import VARIANT, spelt
from morph.trie.nodes import Trie

MOST_COST = 8 * NAT
MOST_NOMINATIVES = 32
ROOM = LETTERS + LONGEST_ENDING
NAME_KINDS = FAMILY_NAME + 1
FIRST_OR_LAST_NAME = 15 << 4 * GIVEN_NAME | 15 << 4 * FAMILY_NAME  # as uses


@cache
def listed_names() -> dict[int, int]:
    """By the hash of each listed name, the kinds and genders in which it is borne."""
    uses = {
        "given masc": use_of(GIVEN_NAME, 0),
        "given femn": use_of(GIVEN_NAME, 1),
        "surname": use_of(FAMILY_NAME, 0) | use_of(FAMILY_NAME, 1),
    }
    names: dict[int, int] = {}
    letters: Vector = Vector()
    for kind, listed in data_rows("names.tsv.gz"):
        name: str
        for name in listed.split():
            for index in range(len(name)):
                letters.resize(len(name))[index] = ord(name[index])
            digest = _folded_digest(letters.data, len(name))
            names[digest] = names.get(digest, 0) | uses[kind]
    return names


@noexcept
def _folded_digest(letters: Array, size: Size) -> u32:
    digest: u32 = 0
    for index in range(size):
        digest = mix(digest, ord("е") if letters[index] == ord("ё") else letters[index])
    return digest


@final
@native
class Namer:
    table: Worktable
    rules: NameRules
    listed: dict[Any, Any]
    # The word.
    letters: Annotated[Array, ROOM]  # with the ё that the dictionary gives it
    size: Size
    is_known: bool  # as more than a name's plural or vocative, which any new name may look like
    is_frequent: bool
    is_surely_a_name: bool  # of Russian make, so its nominative is the dictionary's
    lemmas: Annotated[Array, MOST_READINGS]  # of each reading as a name, with ё as е; or 0
    first_listed: Size  # the dictionary's offers as a name
    last_listed: Size
    # A nominative that it may have.
    nominative: Annotated[Array, ROOM]
    nominative_size: Size
    digest: u32
    listed_uses: u32
    known_uses: u32  # in which the dictionary has it
    shares: Annotated[Reals, NAME_KINDS]  # and the share of its readings or guesses, by kind

    def __init__(self, table: Worktable) -> None:
        self.table = table
        self.rules = name_rules()
        self.listed = listed_names()

    @cfunc
    def offer(self) -> None:
        text = self.table.text
        self.size = text.size
        self.is_frequent = True
        if 1 < self.size <= LETTERS:
            for index in range(self.size):
                self.letters[index] = spelt(text.units[index])
            self._withdraw_misdeclined()
            self._offer_dictionary()
            if not self.is_surely_a_name:
                frequent: Trie = self.table.member.morphology.frequent()
                self.is_frequent = self.is_known and frequent.find(text.units, 0, self.size) != 0
            self._offer_by_rules()

    @cfunc
    def _rule_for_lemma(self, kind: Size, form: WordForm) -> Size:
        table = self.table
        table.chars.size = 0
        tables = table.member.morphology.tables
        spell_lemma(tables, table.text.units, table.text.size, form.reading, table.chars)
        return self.rules.find(kind, column_of(form.traits()), table.chars.data, table.chars.size)

    @cfunc
    def _withdraw_misdeclined(self) -> None:
        """A rule for this very word overrules the dictionary's readings of it as a place."""
        table = self.table
        for number in range(table.count() if table.member.capitalised else 0):
            offer = table.offer(number)
            if offer.kind == NOMINAL and offer.readings and not offer.is_guessed:
                rule = self._rule_for_lemma(NOMINAL, table.first_form(offer))
                if offer.cells & NOMINATIVE_CELLS == NOMINATIVE_CELLS & PLURAL_CELLS:
                    rule = self.rules.find(NOMINAL, PLURAL_COLUMN, self.letters, self.size)
                if rule >= 0 and self.rules.rule(rule).is_whole_word:
                    offer.cost = WITHDRAWN

    @cfunc
    def _offer_dictionary(self) -> None:
        """Offer the dictionary's readings that no rule overrules."""
        table = self.table
        self.is_known = False
        self.first_listed = table.count()
        surnames = russian = 0.0
        form: WordForm
        for index in range(len(table.member.readings)):
            form = table.member.readings[index]
            traits = form.traits()
            is_odd: bool = is_vocative(traits) or traits & NUMBER == PLURAL
            self.is_known |= table.member.is_known and not (traits & PERSON_NAME and is_odd)
            self.lemmas[index] = 0
            if not traits & (PERSON_NAME | PLACE) or traits & ABBREVIATION or is_vocative(traits):
                continue
            kind = _kind_of(traits)
            rule = self._rule_for_lemma(kind, form)
            self.lemmas[index] = _folded_digest(table.chars.data, table.chars.size)
            surnames += form.score if kind == FAMILY_NAME else 0
            if form.reading.source > FROM_USER:
                continue
            is_typical: bool = rule >= 0 and self.rules.option(self.rules.rule(rule), 0).cost == 0
            russian += form.score if is_typical and kind != NOMINAL else 0
            for place in range(self.size if form.reading.variants else 0):
                if form.reading.variants >> (self.size - 1 - place) & 1:
                    self.letters[place] = spelt(self.letters[place] | VARIANT)
            if kind != NOMINAL and not self._is_overruled(rule, form):
                table.add_reading(kind, index, HUMAN_NAME)
        self.last_listed = table.count()
        self.is_surely_a_name = self.is_known and russian > 0.9
        for number in range(self.first_listed, self.last_listed):
            offer = table.offer(number)
            if offer.traits & NUMBER == PLURAL:
                offer.cost += 2 * NAT if offer.kind == FAMILY_NAME else 4 * NAT
            elif offer.kind == FAMILY_NAME:  # the corpus has few women, and not every surname
                offer.cost = min(offer.cost, cost_of(surnames) + 3 * NAT // 2, 5 * NAT // 2)
            elif offer.cells & NOMINATIVE_CELLS and table.member.capitalised:
                offer.cost = 2 * offer.cost // 3

    @cfunc
    def _is_overruled(self, number: Size, form: WordForm) -> bool:
        traits = form.traits()
        if number < 0 or form.reading.source == FROM_USER or traits & NUMBER == PLURAL:
            return False
        rule = self.rules.rule(number)
        is_wrong: bool = rule.options == 1 or (traits & FIXED != 0 and not rule.allows_fixed)
        return is_wrong and not self.table.member.is_compound

    @cfunc
    def _offer_by_rules(self) -> None:
        """Try every nominative that some declension would turn into this word."""
        tried = on_stack(MOST_NOMINATIVES)
        ends = on_stack(LONGEST_ENDING + 1)
        for length in range(LONGEST_ENDING + 1):
            fits: bool = length <= self.size - 2
            ends[length] = (
                packed(self.letters, self.size - length, self.size) if fits else NO_ENDING
            )
        for index in range(self.size):
            self.nominative[index] = self.letters[index]
        self._try(self.size)
        tried[0] = self.digest
        count: Size = 1
        for number in range(self.rules.changes.size // Change.WIDTH):
            change = Change.nth(self.rules.changes.data, number)
            length = length_of_ending(change.ending)
            if change.ending == ends[length] and count < MOST_NOMINATIVES:
                for index in range(max(0, self.size - LONGEST_ENDING), self.size):
                    self.nominative[index] = self.letters[index]
                size = unpack(change.nominative, self.nominative, self.size - length)
                tried[count] = _folded_digest(self.nominative, size)
                earlier: Size = 0
                while tried[earlier] != tried[count]:
                    earlier += 1
                if earlier == count:
                    count += 1
                    self._try(size)

    @cfunc
    def _try(self, size: Size) -> None:
        self.nominative_size = size
        self.digest = _folded_digest(self.nominative, size)
        last = code_of(self.nominative[size - 1])
        done: u32 = 0
        for number in range(self.rules.firsts.data[last], self.rules.firsts.data[last + 1]):
            rule = self.rules.rule(number)
            uses: u32 = rule.uses & ~done
            if uses and self.rules.fits(rule, self.nominative, size):
                if not done:
                    self._gather_evidence()
                if self.is_surely_a_name and not (
                    self.known_uses or self.listed_uses or size == self.size
                ):
                    return
                done |= uses
                for use in range(4 * NAME_KINDS):
                    if uses >> use & 1:
                        self._apply(rule, use >> 2, use & 3)

    @cfunc
    def _gather_evidence(self) -> None:
        self.listed_uses = self.listed.get(self.digest, 0)
        self.known_uses = 0
        for kind in range(NAME_KINDS):
            self.shares[kind] = 0
        form: WordForm
        for index in range(len(self.table.member.readings)):
            if self.lemmas[index] == self.digest:
                form = self.table.member.readings[index]
                self.shares[_kind_of(form.traits())] += form.score
                self.known_uses |= use_of(_kind_of(form.traits()), column_of(form.traits()))

    @cfunc
    def _apply(self, rule: Rule, kind: Size, column: Size) -> None:
        least: Size = -MOST_COST
        for number in range(rule.options):
            option = self.rules.option(rule, number)
            endings = self.rules.cases(option.declension, column)
            stem: Size = self.nominative_size - length_of_ending(endings[0])
            if endings[0] == NO_ENDING or not 0 < stem <= self.size <= stem + LONGEST_ENDING:
                continue
            if packed(self.nominative, stem, self.nominative_size) != endings[0]:
                continue
            cases = self._cases_of(endings, stem, kind != NOMINAL)
            if not cases:
                continue
            if least == -MOST_COST:
                least = self._cost(rule, kind, column)
            cost: Size = least + option.cost
            if cost < MOST_COST and self.is_known and self._depends_on_stress(rule, column):
                cost += self._attestation(stem, endings[4])
            if cost < (MOST_COST >> 1 if self.is_surely_a_name else MOST_COST):
                self._add(kind, column, stem, option.declension, cases, cost)

    @noexcept
    def _depends_on_stress(self, rule: Rule, column: Size) -> bool:
        """Пушкиным and Чаплином differ in their origin instead."""
        instrumental = self.rules.cases(self.rules.option(rule, 0).declension, column)[4]
        if instrumental == NO_ENDING or not length_of_ending(instrumental):
            return False
        letters = on_stack(LONGEST_ENDING)
        unpack(instrumental, letters, 0)
        return rule.options > 1 and letters[0] != ord("ы")

    @noexcept
    def _cases_of(self, endings: Array, stem: Size, is_animate: bool) -> u32:
        """A bit for each case in which this stem and these endings make the word."""
        for index in range(max(0, stem - LONGEST_ENDING), stem):
            if code_of(self.letters[index]) != code_of(self.nominative[index]):
                return 0
        ending = packed(self.letters, stem, self.size)
        cases: u32 = 0
        for case in range(6):
            own = endings[1 if is_animate else 0] if endings[case] == BY_ANIMACY else endings[case]
            if own == ending:
                cases |= bit64(case)
        return cases

    @cfunc
    def _attestation(self, stem: Size, instrumental: u32) -> Size:
        """A name that is spelt like a noun is stressed like it, which -ом or -ем shows."""
        letters = on_stack(ROOM)
        for index in range(stem):
            letters[index] = self.table.text.units[index]
        size = unpack(instrumental, letters, stem)
        if size < stem + 2 or letters[size - 1] != ord("м"):
            return 0
        words = self.table.member.morphology.tables.words
        return 0 if words.find(letters, 0, size) else 3 * NAT // 2

    @cfunc
    def _cost(self, rule: Rule, kind: Size, column: Size) -> Size:
        """How unlikely the word is to be this name, before the rule's own cost is added."""
        if rule.is_whole_word:
            return 0
        for number in range(self.first_listed, self.last_listed):
            offer = self.table.offer(number)
            is_same: bool = offer.kind == kind and offer.cells & MASCULINE_CELLS << column != 0
            if is_same and self.shares[kind] > 0:
                return offer.cost + 2 * NAT  # the dictionary has chosen among the options
        usual: Size = min(self.rules.option(rule, 0).cost, NAT)
        share = self.shares[kind]
        if self.listed_uses & use_of(kind, column):
            return NAT - usual
        if not self.is_known:
            guessed = 0.05
            for other in range(NAME_KINDS):
                guessed += self.shares[other]
            return cost_of(guessed) // 2 + (NAT if kind == GIVEN_NAME else 0)
        if share > 0 and kind > GIVEN_NAME:
            return min(cost_of(share), 2 * NAT) - usual
        if kind == GIVEN_NAME and self.known_uses & use_of(kind, column):
            return cost_of(share) - usual
        if kind == NOMINAL and self.known_uses:  # a town may be named after a person
            return 2 * NAT
        is_a_swap: bool = kind != FATHERS_NAME and self.known_uses & FIRST_OR_LAST_NAME != 0
        if is_a_swap and not self.is_frequent:  # abroad, Ирвин and Ричардс may be either
            return (5 * NAT // 2 if kind == FAMILY_NAME else 3 * NAT) - usual
        cost: Size = (4 if kind == FAMILY_NAME else 2 if kind == FATHERS_NAME else 5) * NAT
        is_another_name: bool = self.table.member.top & PERSON_NAME != 0
        return cost if self.is_frequent or is_another_name else cost - 3 * NAT // 2

    @cfunc
    def _add(
        self, kind: Size, column: Size, stem: Size, number: Size, cases: u32, cost: Size
    ) -> None:
        member = self.table.member
        declension: Declension = self.rules.declensions[number]
        traits: u32 = NOUN | _traits_of(kind) | (FIXED if declension.is_fixed else 0)
        traits |= PLURAL if column == PLURAL_COLUMN else SINGULAR | (column + 1) << GENDER_SHIFT
        cells: u32 = 0
        for case in range(6):
            if cases >> case & 1:
                cells |= cell_of(traits | (case + 1) << CASE_SHIFT) & CASE_CELLS
        # Texts have more men than women, few men in -а, and names mostly in two cases.
        cost += NAT >> 1 if column == 1 and kind != NOMINAL else 0
        cost += NAT >> 1 if column == 0 and declension.is_feminine_too else 0
        cost += 0 if cases & 1 else NAT >> 2 if cases & 2 else NAT >> 1
        cost += 0 if member.capitalised else NAT
        cost += NAT if member.in_capitals and self.size <= LONGEST_ACRONYM else 0
        offer = self.table.add(kind, cells, traits, 0 if kind == NOMINAL else HUMAN_NAME, cost)
        offer.lemma = digest_of(self.nominative, 0, self.nominative_size)
        offer.declension = number + 1
        offer.stem = stem
        offer.is_guessed = True


@noexcept
def _kind_of(traits: u32) -> Size:
    if traits & PLACE:
        return NOMINAL
    return GIVEN_NAME if traits & FIRST_NAME else FAMILY_NAME if traits & SURNAME else FATHERS_NAME


@noexcept
def _traits_of(kind: Size) -> u32:
    if kind == NOMINAL:
        return PLACE
    own: u32 = FIRST_NAME if kind == GIVEN_NAME else SURNAME if kind == FAMILY_NAME else PATRONYMIC
    return own | ANIMATE
