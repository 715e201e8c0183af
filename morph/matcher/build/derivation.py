"""The words that derive from a term: a verb's other aspect and its noun, and a noun's adjective.

Lists in dicts/ give what no rule can. A rule's word must be in the dictionary, except for the
adjective of a place, since most places are too small for it.
"""

from __future__ import annotations

from functools import cache
from typing import Any

from morph import limits
from morph.grammar.traits import ADJF, INFN, NOUN, PERSON_NAME, PLACE, POS, PROPER, VERB
from morph.lexicon.readings import FROM_USER
from morph.native.markers import cfunc
from morph.native.primitives import u32
from morph.storage.bundled import data_rows
from morph.tagger.morphology import Morphology
from morph.tagger.word_form import WordForm, forms_of
from morph.text.folded import lower
from morph.trie.nodes import Trie

SHORTEST_STEM = 4  # from a shorter one, a rule makes words that only start alike: пол, полный


@cache
def listed(kind: str) -> dict[str, list[str]]:
    """By headword, with ё as е. A pair shares a start, which ends at `|`; or `+` ends a prefix."""
    found: dict[str, list[str]] = {}
    for name in "derivations.tsv.gz", "derivations-irregular.tsv":
        for row_kind, pairs in data_rows(name):
            for pair in pairs.split() if row_kind == kind else ():
                word, other = _two_words(pair.replace("_", " "))
                found.setdefault(word.replace("ё", "е"), []).append(other)
                if kind == "aspect":
                    found.setdefault(other.replace("ё", "е"), []).append(word)
    return found


def _two_words(pair: str) -> tuple[str, str]:
    if "+" in pair:
        prefix, word = pair.split("+")
        return word, prefix + word
    start, _, ends = pair.rpartition("|")
    end, other = ends.split("/")
    return start + end, start + other


@cache
def suffixes(kind: str) -> list[tuple[str, list[str]]]:
    """The rules of dicts/suffixes.tsv: an ending, and what may replace it."""
    return [
        (ending.strip("-"), replacements.split())
        for row_kind, endings, replacements in data_rows("suffixes.tsv")
        for ending in endings.split()
        if row_kind == kind
    ]


def _by_rule(kind: str, word: str, shortest: int) -> list[str]:
    return [
        word[: len(word) - len(ending)] + replacement
        for ending, replacements in suffixes(kind)
        if word.endswith(ending)
        and len(word) >= shortest + len(ending) - (len(ending) > 1)
        and (ending or word[-1] not in "аеиоуыэюяьй")
        for replacement in replacements
    ]


@cfunc
def _headwords(morphology: Morphology, word: str, pos: u32, may_guess: bool) -> list[Any]:
    form: WordForm
    return [
        form
        for form in forms_of(morphology, word, False)
        if form.traits() & (POS | PERSON_NAME) == pos
        and form.is_headword()
        and (may_guess or form.reading.source <= FROM_USER)
    ]


@cfunc
def _is_known(morphology: Morphology, word: str) -> bool:
    analyzer = morphology.analyzer()
    is_known = analyzer.has(word)
    morphology.give_back(analyzer)
    return is_known


def derived_from_verbs(readings: list[Any]) -> list[Any]:
    """The readings of the other aspect and of the nouns, for those readings that are verbs."""
    found: list[Any] = []
    form: WordForm
    for reading in readings:
        if isinstance(reading, WordForm):
            form = reading
            if form.traits() & POS in (INFN, VERB):
                found += _derived_from_verb(form.morphology, form.lemma().replace("ё", "е"))
    return found


@cfunc
def _derived_from_verb(morphology: Morphology, verb: str) -> list[Any]:
    partners: list[str] = listed("aspect").get(verb, [])
    if not partners:  # the lists may have it only with -ся, or only without
        twin = (
            verb[:-2] if verb.endswith(("ся", "сь")) else verb + ("сь" if verb[-1] == "и" else "ся")
        )
        partners = [
            other[:-2] if len(twin) > len(verb) else other + ("сь" if other[-1] == "и" else "ся")
            for other in listed("aspect").get(twin, [])
        ]
    found: list[Any] = []
    for partner in partners:
        found += _headwords(morphology, partner, INFN, False)
    for each in verb, *partners:
        plain = each[:-2] if each.endswith(("ся", "сь")) else each
        plain = plain.replace("ё", "е")
        for noun in listed("noun").get(each, []) + _by_rule("noun", plain, 2):
            if _is_known(morphology, noun):
                found += _headwords(morphology, noun, NOUN, False)
    return found


def adjectives_of(morphology: Morphology, term: str, is_capitalised: bool) -> list[str]:
    """Those of a term that is a noun or the name of a place."""
    name = " ".join(lower(term).replace("ё", "е").split())
    found = list(listed("adjective").get(name, []))
    *modifiers, noun = name.split(" ")
    if len(modifiers) > 1 or len(noun) > limits.FORM_LENGTH or not noun.replace("-", "").isalpha():
        return found
    form: WordForm = forms_of(morphology, noun.capitalize(), False)[0]
    is_known: bool = form.reading.source <= FROM_USER
    is_common: bool = is_known and bool(_common_nouns(morphology, noun))
    if form.traits() & PLACE or (is_capitalised and not is_common) or _is_a_place(morphology, noun):
        candidates = _of_a_place(morphology, noun, not found)
    else:
        candidates = _of_a_thing(morphology, noun) if is_common and not modifiers else []
    for modifier in modifiers:  # Южная Корея, южнокорейский
        starts = _by_rule("start", modifier, 2) if is_capitalised else []
        if _common_nouns(morphology, modifier) and term.split()[-1].istitle():  # Республика Алтай
            starts = [""]
        nouns = listed("adjective").get(noun, []) + candidates
        candidates = [start + each for start in starts for each in nouns]
    return list(dict.fromkeys(found + candidates))


@cfunc
def _common_nouns(morphology: Morphology, word: str) -> list[Any]:
    form: WordForm
    return [
        form for form in _headwords(morphology, word, NOUN, False) if not form.traits() & PROPER
    ]


@cfunc
def _is_a_place(morphology: Morphology, word: str) -> bool:
    form: WordForm
    for form in _headwords(morphology, word.capitalize(), NOUN, False):
        if form.traits() & PLACE and form.score > 0.1:
            return True
    return False


@cfunc
def _of_a_place(morphology: Morphology, name: str, may_guess: bool) -> list[str]:
    """Those that the dictionary knows; failing these, all that the rules allow."""
    names = dict.fromkeys([name, name.partition("-на-")[0]])
    candidates = [adjective for each in names for adjective in _by_rule("place", each, 2)]
    known = [each for each in candidates if _headwords(morphology, each, ADJF, False)]
    if known or not may_guess:
        return known
    return candidates


@cfunc
def _of_a_thing(morphology: Morphology, noun: str) -> list[str]:
    """Of nouns with one stem, only the most frequent has the adjective: место, not месть."""
    stem = noun.rstrip("аеоьяй")
    frequent: Trie = morphology.frequent()
    for ending in "", "а", "о", "е", "ь", "я":
        sibling = stem + ending
        if frequent.get(sibling) > frequent.get(noun) and _common_nouns(morphology, sibling):
            return []
    candidates = _by_rule("thing", noun, SHORTEST_STEM)
    return [
        each
        for each in candidates
        if _is_known(morphology, each) and _headwords(morphology, each, ADJF, False)
    ]
