"""Putting a word, a phrase or a full name into another form."""

from __future__ import annotations

from typing import Any, final

from morph.errors import InflectionError, InputError
from morph.grammar.numerals import reduced
from morph.grammar.traits import ABBREVIATION, CASE, PLURAL_ONLY, PROPER
from morph.lexicon.readings import NAT, Readings
from morph.lexicon.usual_forms import usual_starts
from morph.native.markers import cfunc, native
from morph.native.primitives import index_of, length_of, substring
from morph.phrases.draft import Draft, DraftPool
from morph.phrases.evidence import evidence_for
from morph.phrases.groups import count_groups, inflect_groups
from morph.phrases.members import LIKELY, Member
from morph.phrases.requests import Request, dictionary_form_wish, request_for
from morph.phrases.respelling import respelt
from morph.phrases.search import Wish
from morph.phrases.spelling import spell_out
from morph.tagger.morphology import Morphology
from morph.tagger.word_analyzer import WordAnalyzer
from morph.tagger.word_form import WordForm, new_form
from morph.text.folded import checked_length
from morph.text.letters import CAPITAL, COMPOSED, MARK, SPACE, VARIANT

_NOMINATIVE = ("nomn",)
_ODD = 7 * NAT // 2  # a name costs this much if it is in no list and has no typical ending


@final
@native
class Inflector:
    """The calls of a Dictionary that read phrases."""

    morphology: Morphology
    drafts: DraftPool
    as_noun_phrase: Wish
    in_any_case: Wish

    def __init__(self, morphology: Morphology) -> None:
        self.morphology = morphology
        self.drafts = DraftPool(morphology)
        self.as_noun_phrase = dictionary_form_wish(True, False, False)
        self.in_any_case = Wish([0, 0.5, 0.3, 3, 3])

    def inflect(self, text: Any, grammemes: tuple[Any, ...]) -> str:
        request = request_for(self.morphology, grammemes)
        only: WordForm | None = None if request.animacy else _plain_headword(self.morphology, text)
        changed: WordForm | None = only.inflect(grammemes) if only is not None else None
        if changed is not None:
            return changed.word()
        draft = self.drafts.take()
        draft.read(text, request.wish)
        is_done: bool = _is_an_odd_name(draft) and _inflect_alone(draft, request)
        if not (is_done or inflect_groups(draft, request) or _inflect_alone(draft, request)):
            raise draft.no_form(request.asked)
        return self._finish(draft)

    def agree(self, text: Any, number: Any) -> str:
        number = reduced(number)
        only: WordForm | None = _plain_headword(self.morphology, text)
        changed: WordForm | None = (
            only.after_number(number) if only is not None and only.traits() & CASE else None
        )
        if changed is not None:
            return changed.word()
        draft = self.drafts.take()
        draft.read(text, self.as_noun_phrase)
        if not count_groups(draft, number, ""):
            raise draft.no_form("after this number")
        return self._finish(draft)

    def normalize(self, text: Any, start: Any, end: Any) -> str:
        length = checked_length(text)
        first, last = index_of(start), length if end is None else index_of(end)
        if not 0 <= first <= last <= length:
            raise InputError(f"{first}:{last} is no span of a text of {length:,} characters")
        draft = self.drafts.take()
        draft.split(text if last - first == length else substring(text, first, last))
        evidence = None
        if last - first < length and draft.words:
            evidence = evidence_for(self.morphology, text, first, draft.spans())
        draft.phrase.read(draft.members, self.in_any_case, evidence)
        if inflect_groups(draft, request_for(self.morphology, _NOMINATIVE)):
            return self._finish(draft)
        written = draft.text
        self.drafts.give_back(draft)
        return written

    def spell(self, number: Any, text: Any, grammemes: tuple[Any, ...], ordinal: bool) -> str:
        request = request_for(self.morphology, grammemes)
        if not request.is_nominal:
            raise InflectionError(f"a number has no form {request.asked}")
        draft = self.drafts.take()
        if text is not None:
            draft.read(text, self.as_noun_phrase)
        words = spell_out(draft, number, text is not None, request, ordinal)
        if text is not None:
            words.append(draft.result())
        self.drafts.give_back(draft)
        return " ".join(words)

    @cfunc
    def _finish(self, draft: Draft) -> str:
        result = draft.result()
        self.drafts.give_back(draft)
        return result


@cfunc
def _plain_headword(morphology: Morphology, text: Any) -> WordForm | None:
    """The usual case, which needs no phrase: one word in lower case that can be a headword."""
    analyzer: WordAnalyzer = morphology.analyzer()
    value = analyzer.look_up(text)
    candidate: WordForm | None = None
    is_plain: bool = not analyzer.text.seen & (CAPITAL | VARIANT | SPACE | MARK | COMPOSED)
    if value and is_plain and analyzer.text.size == length_of(text):
        found: Readings = analyzer.found
        for index in range(found.load_known(value, analyzer.text.units, 0, analyzer.text.size)):
            reading = found.items[index]
            if morphology.tables.headword(reading.form) == reading.form:
                is_special: bool = found.traits(index) & (PROPER | ABBREVIATION | PLURAL_ONLY) != 0
                if not (reading.variants or is_special or text in usual_starts()):
                    candidate = new_form(morphology, text, reading, 1.0)
                break
    morphology.give_back(analyzer)
    return candidate


@cfunc
def _is_an_odd_name(draft: Draft) -> bool:
    """Whether a common word alone was read as a name only for want of a nominative: Столом."""
    if len(draft.members) != 1 or not draft.phrase.understood:
        return False
    member: Member = draft.members[0]
    offer = draft.phrase.offer(0)
    if not (member.is_known and offer.declension and offer.cost >= _ODD) or member.top & PROPER:
        return False
    form: WordForm = member.readings[0]
    return member.morphology.tables.suffix_length(form.form) > 0  # names are often bare: Питт


@cfunc
def _inflect_alone(draft: Draft, request: Request) -> bool:
    """A word alone may be any word at all, if its best reading lacks the form."""
    if len(draft.members) != 1:
        return False
    member: Member = draft.members[0]
    form: WordForm
    for form in member.readings:
        found: WordForm | None = form.inflect(request.grammemes) if form.score > LIKELY else None
        if found is not None:
            draft.words[0] = respelt(member.text, form.word(), found.word(), form.traits())
            return True
    return False
