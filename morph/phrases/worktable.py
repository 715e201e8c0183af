"""The working memory in which a member's offers are made."""

from __future__ import annotations

from typing import Annotated, Any, final

from morph.grammar.traits import ANIMATE, CASE, CASE_CELLS, FIXED, GENDER, MARKED, NUMBER
from morph.lexicon.readings import FROM_USER, NAT, digest_of, spell_lemma
from morph.lexicon.sections import Tables
from morph.native.markers import cfunc, inline, native, noexcept
from morph.native.primitives import Array, Size, bit64, log, mix, u32, u64, whole
from morph.native.vector import Vector
from morph.phrases.members import MOST_READINGS, Member, Offer
from morph.phrases.notions import ADJECTIVE, CARDINAL, UNCHANGING, listed_classes
from morph.tagger.misspellings import load_twin
from morph.tagger.word_form import WordForm
from morph.text.folded import Folded
from morph.text.letters import spelt

LETTERS = 64  # a longer word is no name
WITHDRAWN = 1 << 16  # as an offer's cost


@cfunc
def cost_of(share: float) -> Size:
    """No reading is so rare that a construction can't call for it."""
    return 0 if share > 0.97 else whole(-NAT * log(max(share, 0.007)))


@final
@native
class Worktable:
    member: Member
    text: Folded
    chars: Vector
    offers: Vector  # of Offer
    lemmas: Annotated[Array, MOST_READINGS]  # the hash of each reading's
    spelling: u32  # the hash of the word in lower case
    classes: dict[Any, Any]  # by such a hash

    def __init__(self) -> None:
        self.text = Folded()
        self.chars = Vector()
        self.offers = Vector()
        self.classes = listed_classes()

    @cfunc
    def begin(self, member: Member) -> None:
        self.member = member
        self.offers.size = 0
        self.text.read_str(member.text)
        self.spelling = 0
        for index in range(self.text.size):
            self.spelling = mix(self.spelling, spelt(self.text.units[index]))
        tables = member.morphology.tables
        if member.is_russian and not member.is_known:
            analyzer = member.morphology.analyzer()
            analyzer.found.count = 0
            load_twin(analyzer.found, self.text.units, self.text.size)
            member.morphology.give_back(analyzer)
        form: WordForm
        before: WordForm | None = None
        for index in range(len(member.readings)):
            form = member.readings[index]
            if before is not None and _share_a_lemma(tables, form, before):
                self.lemmas[index] = self.lemmas[index - 1]
            else:
                self.chars.size = 0
                spell_lemma(tables, self.text.units, self.text.size, form.reading, self.chars)
                self.lemmas[index] = digest_of(self.chars.data, 0, self.chars.size)
            before = form

    @inline
    @noexcept
    def count(self) -> Size:
        return self.offers.size // Offer.WIDTH

    @inline
    @noexcept
    def offer(self, number: Size) -> Offer:
        return Offer.nth(self.offers.data, number)

    @cfunc
    def classes_of(self, digest: u32) -> u32:
        classes: u32 = self.classes.get(digest, 0)
        return classes

    @cfunc
    def add(self, kind: Size, cells: u32, traits: u32, classes: u32, cost: Size) -> Offer:
        """A new offer, which lasts until the next is added."""
        data = self.offers.grow(Offer.WIDTH)
        for index in range(Offer.WIDTH):
            data[index] = 0
        offer = Offer.at(data, 0)
        offer.kind = kind
        offer.cells = cells
        offer.traits = traits
        offer.classes = classes | (UNCHANGING if traits & FIXED else 0)
        offer.cost = max(0, cost)
        offer.lemma = self.spelling
        return offer

    @cfunc
    def add_unchanging(self, kind: Size, classes: u32, cost: Size) -> Offer:
        """An offer that agrees with everything."""
        return self.add(kind, CASE_CELLS, FIXED, classes, cost)

    @cfunc
    def add_reading(self, kind: Size, index: Size, classes: u32) -> Offer:
        """Add a reading to the offer that it belongs to, or as a new one. A noun has an offer for
        each case; the cases of an adjective or an indeclinable word say nothing, and share one."""
        form: WordForm = self.member.readings[index]
        traits = form.traits()
        is_merged: bool = kind in (ADJECTIVE, CARDINAL) or traits & FIXED != 0
        ignored: u32 = CASE | NUMBER | GENDER | ANIMATE | MARKED if is_merged else 0
        for number in range(self.count()):
            offer = self.offer(number)
            is_same: bool = offer.kind == kind and offer.lemma == self.lemmas[index]
            if is_same and offer.readings and not (offer.traits ^ traits) & ~ignored:
                break
        else:
            offer = self.add(kind, 0, traits, classes, 0)
            offer.lemma = self.lemmas[index]
            offer.is_guessed = form.reading.source > FROM_USER
        offer.readings |= bit64(index)
        offer.cells |= form.cells() & CASE_CELLS
        offer.share = min(1000, offer.share + whole(1000 * form.score))
        offer.cost = cost_of(0.001 * offer.share)
        return offer

    @cfunc
    def first_form(self, offer: Offer) -> WordForm:
        index: Size = 0
        readings: u64 = offer.readings
        while not readings >> index & 1:
            index += 1
        return self.member.readings[index]


@cfunc
def _share_a_lemma(tables: Tables, form: WordForm, other: WordForm) -> bool:
    return (
        tables.headword(form.form) == tables.headword(other.form)
        and tables.same_affixes(form.form, other.form)
        and (form.reading.start == other.reading.start and form.reading.end == other.reading.end)
        and form.reading.variants == other.reading.variants
        and not form.second | other.second
    )
