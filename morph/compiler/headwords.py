"""Which form of its paradigm is a form's headword: the word that a person would look up."""

from functools import cache
from os.path import commonprefix

from morph.compiler.lexemes import Form, Paradigm
from morph.grammar.tag_text import MARKS, grammemes_of

_VERBAL = {"INFN", "VERB", "PRTF", "PRTS", "GRND"}
_NEVER = {"Erro", "Dist"}


@cache
def _grammemes(tag: str) -> frozenset[str]:
    return frozenset(grammemes_of(tag))


@cache
def _marks(tag: str) -> frozenset[str]:
    """What sets a form apart from the standard series. The ending -ьи goes with -ье."""
    grammemes = _grammemes(tag)
    marks = grammemes & {*MARKS, "Abbr", "V-be", "V-ie"}
    return marks | {"V-be"} if "V-bi" in grammemes else marks


@cache
def _wanted(tag: str) -> tuple[tuple[frozenset[str], frozenset[str]], ...]:
    """The grammemes that a headword must have and must lack, best kind of headword first."""
    grammemes = _grammemes(tag)
    kinds: list[tuple[set[str] | frozenset[str], set[str]]] = []
    if grammemes & _VERBAL:
        kinds = [({"INFN"} | grammemes & {"perf", "impf"}, set())]
    elif grammemes & {"ADJF", "ADJS", "COMP"}:
        superlative = grammemes & {"Supr"}
        kinds = [({"ADJF", "masc", "nomn"} | superlative, {"Supr"} - superlative)]
    elif "NOUN" in grammemes:
        # A woman's surname or patronymic keeps its gender.
        gender = grammemes & {"masc", "femn", "neut"}
        kinds = [({"NOUN", "nomn", number} | gender, set()) for number in ("sing", "plur")]
    return tuple((frozenset(has), frozenset(lacks | _NEVER)) for has, lacks in kinds)


def headwords(paradigm: Paradigm) -> list[int]:
    """For each form, the index of its headword."""
    heads = [
        index for index, form in enumerate(paradigm) if _grammemes(form.tag) & {"nomn", "INFN"}
    ]
    candidates: dict[object, list[int]] = {}
    chosen = []
    for index, form in enumerate(paradigm):
        key = _wanted(form.tag), _marks(form.tag)
        if key not in candidates:
            candidates[key] = _candidates(paradigm, heads, form.tag)
        chosen.append(_closest(paradigm, index, candidates[key]))
    return chosen


def _candidates(paradigm: Paradigm, heads: list[int], tag: str) -> list[int]:
    """A standard form never has an informal or variant headword if it can have another: so
    счастье stands before счастие, and the plural деньги before деньга."""
    fitting = [
        [
            index
            for index in heads
            if has <= _grammemes(paradigm[index].tag)
            and not lacks & _grammemes(paradigm[index].tag)
        ]
        for has, lacks in _wanted(tag)
    ]
    for indices in fitting:
        if standard := [each for each in indices if _marks(paradigm[each].tag) <= _marks(tag)]:
            return standard
    return next(filter(None, fitting), [0])


def _closest(paradigm: Paradigm, index: int, candidates: list[int]) -> int:
    """A lexeme may hold several spellings (риелтор, риэлтор); each keeps its own headword."""
    first = candidates[0]
    if len(candidates) == 1:
        return first
    if index in candidates:
        return index
    form = paradigm[index]
    if "NOUN" in form.tag and not _has_own_series(paradigm, first):
        return first  # огня goes with огонь, though it is nearer to огнь
    return max(candidates, key=lambda each: _shared_length(paradigm[each], form))


def _has_own_series(paradigm: Paradigm, index: int) -> bool:
    stem = paradigm[index].suffix.rstrip("аеёийоьыя")
    return sum(form.suffix.startswith(stem) for form in paradigm) > 3


def _shared_length(first: Form, second: Form) -> int:
    shared = commonprefix([first.suffix, second.suffix])
    return len(shared) if first.prefix == second.prefix else -1
