"""What in a list of terms deserves a second look."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from morph.dictionary.dictionary import Dictionary, dictionary_of
from morph.dictionary.spelling import frequent_words
from morph.matcher.catalog import spelling_of
from morph.matcher.matcher import Matcher
from morph.matcher.term import Options, Term, options_of

_MOST_EXAMPLES = 12


class Remark(NamedTuple):
    term: str
    kind: str  # "duplicate", "guessed", "collision" or "root"
    detail: str


def review(matcher: Matcher) -> list[Remark]:
    """In the order of the terms."""
    morphology = matcher._scanners.morphology
    dictionary = dictionary_of(morphology.source, morphology.own_words)
    terms, defaults = matcher.terms, matcher._options()
    options = [options_of(term, defaults) for term in terms]
    remarks = [
        *_duplicates(matcher, options),
        *_guessed(dictionary, terms, options),
        *_collisions(matcher, dictionary, frequent_words(morphology), options),
    ]
    return [
        Remark(terms[number].text, kind, detail)
        for number, kind, detail in sorted(remarks, key=lambda remark: remark[0])
    ]


def _duplicates(matcher: Matcher, options: list[Options]) -> Iterator[tuple[int, str, str]]:
    """A term that repeats another, or that another with its label finds whole."""
    terms = matcher.terms
    firsts: dict[tuple[object, ...], int] = {}
    originals = [
        firsts.setdefault((spelling_of(term), term.label, options[number]), number)
        for number, term in enumerate(terms)
    ]
    hits = matcher.find_many(terms, overlapping=True)
    finders = defaultdict(set)
    for number, other, text in zip(hits.rows.tolist(), hits.ids.tolist(), hits.texts, strict=True):
        if originals[other] != originals[number] and len(text) == len(terms[number].strip()):
            finders[number].add(originals[other])
    for number, term in enumerate(terms):
        others = [
            other
            for other in sorted(finders.get(number, ()))
            if terms[other].label == term.label
            and (other < number or number not in finders.get(other, ()))
            and (options[number].exact or options[number] == options[other])
        ]
        if originals[number] != number:
            yield number, "duplicate", f"repeats {terms[originals[number]].text}"
        elif others:
            yield number, "duplicate", f"is found as {terms[others[0]].text} too"


def _guessed(
    dictionary: Dictionary, terms: tuple[Term, ...], options: list[Options]
) -> Iterator[tuple[int, str, str]]:
    for number, term in enumerate(terms):
        if options[number].exact or options[number].inside or options[number].root:
            continue
        for token in dictionary.tokens(term.text):
            is_russian = "а" <= token.text[0].lower() <= "ё"
            if is_russian and token.text.rstrip(".") not in dictionary:
                forms = list(dict.fromkeys(form.word for form in token.parse.lexeme))
                yield number, "guessed", f"{token.text} is unknown, and read as {_listed(forms)}"


def _collisions(
    matcher: Matcher, dictionary: Dictionary, words: list[str], options: list[Options]
) -> Iterator[tuple[int, str, str]]:
    """The frequent words that a term finds, though they are mostly some other word."""
    terms = matcher.terms
    words = [word.capitalize() for word in words]  # so that `capitalized` terms see them too
    hits = matcher.find_many(words, overlapping=True)
    found: dict[tuple[int, str], dict[str, str]] = defaultdict(dict)
    for row, number, how in zip(hits.rows.tolist(), hits.ids.tolist(), hits.hows, strict=True):
        word = words[row].lower()
        lemma = dictionary.lemma(word)
        own = {spelling_of(parse.lemma) for parse in dictionary.parse(terms[number].text)}
        is_whole = how == "root" or options[number].inside or "-" not in word
        if is_whole and how != "derived" and spelling_of(lemma) not in own:
            shown = word if spelling_of(lemma) == word else f"{word} ({lemma})"
            found[number, "root" if how == "root" else "collision"].setdefault(lemma, shown)
    for (number, kind), by_lemma in found.items():
        yield number, kind, f"also finds {_listed(list(by_lemma.values()))}"


def _listed(words: list[str]) -> str:
    rest = len(words) - _MOST_EXAMPLES
    return ", ".join(words[:_MOST_EXAMPLES]) + f" and {rest} more" * (rest > 0)
