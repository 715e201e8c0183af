"""What a call's grammemes ask for, and what they say of how to read its phrase."""

from __future__ import annotations

from math import inf
from typing import Any, final

from morph.errors import InflectionError
from morph.grammar.tag import Tag
from morph.grammar.tag_text import RARE_CASES
from morph.grammar.traits import FEMININE_CELLS, MASCULINE_CELLS
from morph.native.markers import cfunc, native
from morph.phrases.notions import HUMAN_NAME, PERSONAL
from morph.phrases.search import Wish
from morph.tagger.morphology import Morphology

_VERBAL = Tag.TENSES | Tag.PERSONS | Tag.MOODS | Tag.VOICES | Tag.INVOLVEMENT
_VERBAL |= {"VERB", "INFN", "PRTF", "PRTS", "GRND"}
_GENDER_CELLS = {"masc": MASCULINE_CELLS, "femn": FEMININE_CELLS, "neut": FEMININE_CELLS << 1}


def dictionary_form_wish(as_noun: bool, as_infinitive: bool, as_predicate: bool) -> Wish:
    """For a phrase that is probably given in its dictionary form."""
    nominal = [0.0, 1.0, 7.0] if as_noun else [inf] * 3
    return Wish([*nominal, 0.5 if as_infinitive else inf, 1.5 if as_predicate else inf])


@final
@native
class Request:
    asked: str
    grammemes: tuple[Any, ...]  # all but animacy, which no word changes
    case: tuple[Any, ...]  # each of these four has one grammeme or none
    number: tuple[Any, ...]
    gender: tuple[Any, ...]
    animacy: tuple[Any, ...]
    nominal: tuple[Any, ...]  # the case and the number
    common_case: str  # or ""
    is_nominal: bool  # it asks for no more than a case, number, gender and animacy
    wish: Wish

    def __init__(self, grammemes: tuple[Any, ...]) -> None:
        self.asked = " ".join(grammemes)
        given = tuple(dict.fromkeys(map(str, grammemes)))
        self.case = self._one_of(given, Tag.CASES)
        self.number = self._one_of(given, Tag.NUMBERS)
        self.gender = self._one_of(given, Tag.GENDERS)
        self.animacy = self._one_of(given, Tag.ANIMACY)
        self.grammemes = tuple([name for name in given if name not in self.animacy])
        self.nominal = self.case + self.number
        self.common_case = RARE_CASES.get(self.case[0], self.case[0]) if self.case else ""
        self.is_nominal = len(self.grammemes) == len(self.nominal) + len(self.gender)
        is_verbal: bool = not _VERBAL.isdisjoint(given)
        may_be_verb: bool = is_verbal or not self.case
        self.wish = dictionary_form_wish(not is_verbal or bool(self.case), is_verbal, may_be_verb)
        if self.gender:
            self.wish.gender_cells = _GENDER_CELLS[self.gender[0]]
        if "anim" in given:
            self.wish.wanted = PERSONAL | HUMAN_NAME
        elif "inan" in given or "loc2" in given or "gen2" in given:  # only things have those cases
            self.wish.shunned = PERSONAL | HUMAN_NAME

    def _one_of(self, given: tuple[str, ...], category: frozenset[str]) -> tuple[str, ...]:
        found = tuple([name for name in given if name in category])
        if len(found) > 1:
            raise InflectionError(f"no word has the form {self.asked}")
        return found


_requests: dict[tuple[Any, ...], Request] = {}


@cfunc
def request_for(morphology: Morphology, grammemes: tuple[Any, ...]) -> Request:
    for name in grammemes:
        if type(name) is not str:
            morphology.tagset().tag_class.check(grammemes)
    request: Request | None = _requests.get(grammemes)
    if request is None:
        morphology.tagset().tag_class.check(grammemes)
        request = Request(grammemes)
        if len(_requests) < 1000 and Tag.KNOWN_GRAMMEMES.issuperset(grammemes):
            _requests[grammemes] = request
    return request
