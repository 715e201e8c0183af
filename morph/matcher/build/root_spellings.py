"""The ways in which a root is written."""

from collections.abc import Iterator
from typing import NamedTuple

from morph import limits
from morph.dictionary.dictionary import Dictionary
from morph.dictionary.parse import Parse
from morph.errors import InputError, LimitError
from morph.text.folded import lower

_VOWELS = "аеиоуыэюя"
_VOICED = f"{_VOWELS}влмнр"  # before these, a consonant keeps its own sound
_SOFTENED = {"к": "ч", "г": "ж", "х": "ш"}  # дурак, дурачок
_IOTATED = "еиюя"  # й and a vowel, as one letter: бой, боевой
# What sounds alike without stress, or before a voiceless consonant.
_MISHEARD = {
    **{"о": ["а"], "а": ["о"], "е": ["и", "йо", "йе"], "и": ["е", "ы"], "ы": ["и"]},
    **{"я": ["е", "и", "иа"], "б": ["п"], "в": ["ф"], "г": ["к"], "д": ["т"], "з": ["с"]},
}
_SHORTEST_STEM = 3
_FEW_FORMS = 100
_STRAY_FORMS = 4


class Spelling(NamedTuple):
    is_misspelt: bool = False
    is_alternated: bool = False  # its last consonant is softened
    ends_in_vowel: bool = False  # which is also the start of what follows


def spellings_of(term: str, dictionary: Dictionary) -> dict[str, Spelling]:
    """Each spelling of a one-word term's root."""
    found: dict[str, Spelling] = {}
    stems = _stems(_checked(term), dictionary)
    for is_misspelt in False, True:
        for stem in stems:
            for root in _misheard(stem, dictionary) if is_misspelt else [stem]:
                found.setdefault(root, Spelling(is_misspelt))
                for vowel in _IOTATED if root.endswith("й") else ():
                    found.setdefault(root[:-1] + vowel, Spelling(is_misspelt, ends_in_vowel=True))
                if root[-1] in _SOFTENED:
                    found.setdefault(root[:-1] + _SOFTENED[root[-1]], Spelling(is_misspelt, True))
    return found


def is_rare_at_start(written: str, kind: Spelling, dictionary: Dictionary) -> bool:
    """Whether few words start so. A root has some of its own, and a misspelling none."""
    few = _STRAY_FORMS if kind.is_misspelt else _FEW_FORMS
    return len(dictionary.complete(written, few)) < few


def is_headword(term: str, dictionary: Dictionary) -> bool:
    return bool(_as_headword(_checked(term), dictionary))


def _as_headword(word: str, dictionary: Dictionary) -> list[Parse]:
    parses = dictionary.parse(word) if word in dictionary else []
    return [parse for parse in parses if parse.lemma.replace("ё", "е") == word]


def _checked(term: str) -> str:
    root = lower(term).strip().replace("ё", "е")
    if len(root) < 2:
        raise InputError(f"a root has at least two letters, got {str(term)!r}")
    if len(root) > limits.FORM_LENGTH:
        raise LimitError(f"a root has {len(root):,} letters; the limit is {limits.FORM_LENGTH}")
    return root


def _stems(root: str, dictionary: Dictionary) -> list[str]:
    """A noun or adjective that is given whole stands for its stems: дура, козёл."""
    for parse in _as_headword(root, dictionary):
        if parse.tag.POS in ("NOUN", "ADJF") and "Fixd" not in parse.tag:
            ending = 2 if parse.tag.POS == "ADJF" else root[-1] in f"{_VOWELS}ь"
            stems = [root[: len(root) - ending]]
            if not ending and root[-1] != "й" and (genitive := parse.inflect({"gent"})):
                stems.append(genitive.word.replace("ё", "е").rstrip(_VOWELS))
            return [stem for stem in dict.fromkeys(stems) if len(stem) >= _SHORTEST_STEM] or [root]
    # A bare stem may have lost a vowel that its noun has: козл, козёл.
    nouns = [root[:-1] + vowel + root[-1] for vowel in "ео"] if root[-2] not in _VOWELS else []
    lemmas = {
        parse.lemma.replace("ё", "е") for parse in dictionary.parse(f"{root}а") if parse.is_known
    }
    return [root, *(noun for noun in nouns if noun in lemmas)]


def _misheard(root: str, dictionary: Dictionary) -> Iterator[str]:
    """With one letter changed, but no consonant that would make the start of other words."""
    for place, letter in enumerate(root):
        is_clear = letter not in _VOWELS and root[place + 1 :].startswith(tuple(_VOICED))
        is_last_vowel = letter in _VOWELS and place == len(root) - 1  # which bears the stress
        for other in () if is_clear or is_last_vowel else _MISHEARD.get(letter, ()):
            spelling = root[:place] + other + root[place + 1 :]
            if letter in _VOWELS or is_rare_at_start(spelling, Spelling(True), dictionary):
                yield spelling
