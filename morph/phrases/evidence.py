"""What the tagger says of a phrase's tokens, having read the sentence around them."""

from __future__ import annotations

from typing import Any, final

from morph import limits
from morph.grammar.parts_of_speech import EVERY_WORD
from morph.grammar.traits import (
    FEMININE,
    FEMININE_CELLS,
    GENDER,
    NOMINATIVE_CELLS,
    POS,
    TRANSITIVE,
    VERB,
    same_numbers,
)
from morph.lexicon.readings import NAT
from morph.native.markers import Record, cfunc, native
from morph.native.primitives import Size, length_of, substring, u32, whole
from morph.native.vector import Vector
from morph.phrases.members import Member, Offer
from morph.phrases.notions import FAMILY_NAME, POINTED
from morph.phrases.offers import sense_of
from morph.phrases.senses import Spelt
from morph.phrases.worktable import cost_of
from morph.tagger.morphology import Morphology
from morph.tagger.surroundings import read_around
from morph.tagger.text_analyzer import text_analyzers
from morph.tagger.token_pass import TOKENS
from morph.tagger.word_cache import reading_of
from morph.tagger.word_form import WordForm, forms_of
from morph.text.folded import Folded, lower

REACH = 12  # words to each side
MARGIN = 400  # characters in which they are sought
NAMESAKE_MARGIN = 2000  # the same for other forms of a name
_MOST_NAMESAKES = 20
_OTHER_LEMMA = 0.6  # how far a reading vouches for the case of another lemma


class _Vote(Record):
    cells: u32
    lemma: u32
    thousandths: u32


@final
@native
class Evidence:
    votes: Vector  # of _Vote
    namesakes: set[str]  # other words nearby that start as this name does
    is_feminine_subject: bool

    def __init__(self) -> None:
        self.votes = Vector()
        self.namesakes = set()
        self.is_feminine_subject = False

    @cfunc
    def cost_of(self, member: Member, number: Size) -> Size:
        """Of one of a member's offers."""
        offer = member.offer(number)
        cost = 3 * self._cost_of_case(offer) // 4
        if self.is_feminine_subject:  # the tagger hardly heeds gender: пришла Александра Калинина
            return 0 if offer.cells & NOMINATIVE_CELLS & FEMININE_CELLS else cost + 5 * NAT // 2
        if self.namesakes:  # Загитова is a woman's nominative if the text also has Загитовой
            form: Spelt
            forms = sense_of(member, number).spellings() if offer.kind <= FAMILY_NAME else []
            explained = self.namesakes.intersection([form.word.replace("ё", "е") for form in forms])
            cost += 2 * NAT * (2 - min(2, len(explained)))
        return cost

    @cfunc
    def _cost_of_case(self, offer: Offer) -> Size:
        if not self.votes.size:
            return 0
        if offer.kind > FAMILY_NAME or offer.classes & POINTED:
            return NAT
        lemma = offer.lemma
        cells = same_numbers(offer.cells)
        share = 0.0
        for index in range(self.votes.size // _Vote.WIDTH):
            vote = _Vote.nth(self.votes.data, index)
            if vote.cells & cells:
                share += vote.thousandths * (0.001 if vote.lemma == lemma else 0.001 * _OTHER_LEMMA)
        return cost_of(share + 0.02)


@cfunc
def evidence_for(
    morphology: Morphology, text: str, start: Size, spans: list[Any]
) -> list[Evidence]:
    """`spans` are those of the phrase's tokens, counted from `start`."""
    base: Size = max(0, start - MARGIN)
    folded: Folded = Folded()
    folded.read_str(substring(text, base, min(length_of(text), start + spans[-1][1] + MARGIN)))
    tagger = text_analyzers(morphology).take(TOKENS, True, EVERY_WORD)
    found: list[Evidence] = []
    is_feminine_subject = _follows_its_verb(morphology, substring(text, base, start))
    for first, last in spans:
        evidence: Evidence = Evidence()
        found.append(evidence)
        evidence.is_feminine_subject = is_feminine_subject and text[start + first].isupper()
        if text[start + first].isupper():
            evidence.namesakes = _namesakes(text, start + first, start + last)
        unit = folded.unit_at(start - base + first)
        token = read_around(tagger, folded, unit, folded.unit_at(start - base + last), REACH)
        if token >= 0:
            tagger.context.choose(token)
            for index in range(tagger.context.ranked.count):
                candidate = tagger.context.candidate(token, index)
                vote = _Vote.at(evidence.votes.grow(_Vote.WIDTH), 0)
                vote.cells = morphology.tables.cells(reading_of(candidate).form)
                vote.lemma = candidate.lemma
                vote.thousandths = whole(1000 * tagger.context.ranked.shares[index])
    text_analyzers(morphology).give_back(tagger)
    return found


@cfunc
def _namesakes(text: str, start: Size, end: Size) -> set[str]:
    word = text[start:end]
    stem = word[: max(3, len(word) - 3)]
    found: set[str] = set()
    limit = min(len(text), end + NAMESAKE_MARGIN)
    place: Size = text.find(stem, max(0, start - NAMESAKE_MARGIN), limit)
    for _ in range(_MOST_NAMESAKES):
        if place < 0:
            break
        stop = place + len(stem)
        while stop < limit and text[stop].isalpha():
            stop += 1
        if text[place:stop] != word:
            found.add(lower(text[place:stop]).replace("ё", "е"))
        place = text.find(stem, stop, limit)
    return found


@cfunc
def _follows_its_verb(morphology: Morphology, before: str) -> bool:
    """Whether the last word is a feminine verb in the past that can have no object."""
    words = before[-limits.FORM_LENGTH :].split()
    if not words or not words[-1].isalpha() or words[-1].endswith("сь"):  # боялась Калинина
        return False
    verb: WordForm = forms_of(morphology, words[-1], False)[0]
    return verb.traits() & (POS | GENDER | TRANSITIVE) == VERB | FEMININE
