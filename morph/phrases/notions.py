"""The terms in which constructions are written: kinds of word, their classes, roles and modes."""

from __future__ import annotations

from functools import cache

from morph.lexicon.readings import lemma_digest
from morph.native.markers import cfunc, inline, noexcept
from morph.native.primitives import Size, u32
from morph.storage.bundled import data_rows

# Kinds: what a token may be taken for. Every token may be ANYTHING.
NOMINAL, ADJECTIVE, GIVEN_NAME, FATHERS_NAME, FAMILY_NAME, INITIAL, NAME_PARTICLE = range(7)
CARDINAL, INFINITIVE, FINITE, SHORT_FORM, ADVERB, PREPOSITION, CONJUNCTION, JOINT = range(7, 15)
FOREIGN, COMMA, DASH, OTHER_MARK, ANYTHING = range(15, 20)
OPEN_QUOTE, CLOSE_QUOTE, OPEN_BRACKET, CLOSE_BRACKET, KINDS = range(20, 25)

# Classes that come from a word's shape and tag.
CAPITALISED = 1
SELF_SUFFICIENT = 1 << 1  # a proper noun or a pronoun, which seldom has dependents
POINTED = 1 << 2  # an abbreviation or initial, so its point must follow
UNCHANGING = 1 << 3
PERSONAL = 1 << 4  # a noun for a person or an animal
HUMAN_NAME = 1 << 5
PARTICIPLE = 1 << 6
ORDINAL = 1 << 7
DIGITS = 1 << 8
ROUND = 1 << 9  # a cardinal that an ordinal may follow: двадцать, сто, тысяча
SCALE = 1 << 10  # a cardinal that is a noun: тысяча, ноль
TAKES_OBJECT = 1 << 11
INFINITIVAL = 1 << 12
PREDICATIVE = 1 << 13
NEEDS_A_ROLE = 1 << 14  # surely a finite verb or a nominative, so it can't be passed over
SYLLABLE = DIGITS  # of a token taken for ANYTHING: it is capitalised and short
UNITY = TAKES_OBJECT  # of an adjective: it is один, which is a cardinal too
TAKES_GENITIVE = PARTICIPLE  # of a verb
# Classes that dicts/phrase-words.tsv lists.
JOINING = 1 << 15
RELATIVE = 1 << 16
MONTH = 1 << 17
NUMBERED = 1 << 18
COUNTED_GENITIVE = 1 << 19
WHOLE = 1 << 20
HALF = 1 << 21
PAUCAL = 1 << 22
SETTLEMENT = 1 << 23
RELATION = 1 << 24
LINKING = 1 << 25
SHORTENED_ADJECTIVE = 1 << 26
PARTICLE = 1 << 27
EASTERN = 1 << 28
FIXED_HALF = 1 << 29
RANK = 1 << 30
PATRONYMIC_PARTICLE = 1 << 31

# Roles. A FREE word inflects by itself; heads, modifiers and names agree within their group.
FROZEN, FREE, HEAD, MODIFIER, NAME, NUMERAL, PREDICATE = range(7)

# Modes: what a group does when its phrase is inflected.
MAIN = 0  # it declines
APPOSED = 1  # it declines, though it may also stay as written: в городе Москве
LABEL = 2  # it stays, though it may also decline: на озере Байкал
DEPENDENT = 3  # it stays: директору школы
RESUMED = 4  # adjectives that go back to the latest main head: вирусом, поражающим нервы
SAME_MODE = 5  # in a construction: that of the group before

# Links: how a construction ties a word's cells to those of its group...
UNTIED, AGREES, IN_PLURAL, SAME_CASE, IS_COUNTED = range(5)
# ...or a new group's to the latest main head's, or to the group before.
MAIN_CASE, MAIN_NUMBER, MAIN_CELLS, LAST_CASE = range(5, 9)

# Openings: the ways in which a phrase may start. Each use of the reader prices them.
AS_SINGULAR, AS_PLURAL, AS_OBLIQUE, AS_INFINITIVE, AS_PREDICATE, UNPRICED = range(6)


@inline
@noexcept
def is_name_kind(kind: Size) -> bool:
    return GIVEN_NAME <= kind <= FAMILY_NAME


@cache
def listed_classes() -> dict[int, int]:
    """The classes of each lemma that has any, by its hash."""
    bits = {
        "joint": JOINING,
        "relative": RELATIVE,
        "month": MONTH,
        "numbered": NUMBERED,
        "counted-genitive": COUNTED_GENITIVE,
        "whole": WHOLE,
        "half": HALF,
        "few": PAUCAL,
        "settlement": SETTLEMENT,
        "title": PERSONAL,
        "relation": RELATION,
        "linking": LINKING,
        "takes-genitive": TAKES_GENITIVE,
        "abbreviated-adjective": SHORTENED_ADJECTIVE,
        "particle": PARTICLE,
        "patronymic-particle": PATRONYMIC_PARTICLE,
        "eastern": EASTERN,
        "fixed-half": FIXED_HALF,
        "rank": RANK | FIXED_HALF,
    }
    rows = [(bits[name], words) for name, words in data_rows("phrase-words.tsv")]
    rows += [(FIXED_HALF, words) for kind, words in data_rows("word-parts.tsv") if kind == "fixed"]
    for number, cardinal, *_ in data_rows("numerals.tsv"):
        is_noun = not 0 < int(number) < 1000
        rows.append(
            (SCALE * is_noun | ROUND * (int(number) >= 20) | UNITY * (number == "1"), cardinal)
        )
    classes: dict[int, int] = {}
    for bit, words in rows:
        for word in words.split():
            lemma = lemma_digest(word.removesuffix("-"))
            classes[lemma] = classes.get(lemma, 0) | bit
    return classes


@cfunc
def classes_of_word(word: str) -> u32:
    classes: u32 = listed_classes().get(lemma_digest(word), 0)
    return classes
