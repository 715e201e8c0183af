"""How a matcher's terms, entries and slots lie in its sections. docs/format.md has the bits."""

from __future__ import annotations

from typing import Annotated

from morph.native.markers import Record, inline, noexcept
from morph.native.primitives import Array, Size, after, low64, u32, u64
from morph.text.letters import LETTER, plain_mark

FORMAT_VERSION = 2
LOOSE_WORD_SIZE = 3  # u32s
ROOT_RECORD_SIZE = 2  # a TermRecord's head and a RootSpelling
MOST_TOKENS = 64  # of a LooseTerm: a u64 has a bit for each
ENTRY_BITS = 26  # of a TermToken
TEXT_RULES = 2
# How a hit was found. Of the ways in which its words were, it has the highest.
BY_FORM, BY_GUESS, BY_DERIVATION, BY_ROOT, BY_TYPO, BY_DISGUISE = range(6)
HOWS = ("form", "guess", "derived", "root", "typo", "disguise")
# A mark that is no token of a term, though it may be at its edge.
NO_EDGE, QUOTE_EDGE, DASH_EDGE = range(3)
_SPREAD = 0x9E3779B97F4A7C15


class PhraseKey(Record):
    """The terms under one key of the phrase automaton."""

    length: u32  # of each, in tokens
    records: Array


class TermRecord(Record):
    """A TermToken follows for each token; then, if it inflects, the position of a Slot for each,
    which is 0 for a frozen token. An `inside` term has neither."""

    is_last: Annotated[u32, 1]  # under its key
    is_allowed: Annotated[u32, 1]
    is_capitalised: Annotated[u32, 1]
    inflects: Annotated[u32, 1]
    term: Annotated[u32, 25]  # its number
    takes_typos: Annotated[u32, 1]
    has_edge_rules: Annotated[u32, 1]  # in its TermFacts
    is_judged: Annotated[u32, 1]  # even as written, it may be another word
    rest: Array


class TermToken(Record):
    is_glued: Annotated[u32, 1]  # no space may stand before it
    lacks_yo: Annotated[u32, 1]  # its е is not ё
    may_stay: Annotated[u32, 1]  # as written, it need not agree
    opens_group: Annotated[u32, 1]  # it shares only its case with the words before
    is_unlinked: Annotated[u32, 1]  # it shares nothing with them
    entry: Annotated[u32, 26]  # of the token as written
    after_dash: Annotated[u32, 1]  # in version 1, this is the top bit of `entry`


class RootSpelling(Record):
    """How a key of the trie of roots differs from the term's own root."""

    is_misspelt: Annotated[u32, 1]
    is_alternated: Annotated[u32, 1]  # its last consonant is softened
    ends_in_vowel: Annotated[u32, 1]  # which is also the start of what follows
    # Few words have these letters by chance, so any others may stand before them, or after.
    takes_odd_start: Annotated[u32, 1]
    takes_odd_end: Annotated[u32, 28]


class TermFacts(Record):
    """What is seldom needed of a term. The allowed ones follow the others."""

    label: Annotated[u32, 25]  # the number of the first term that has its label
    has_quotes: Annotated[u32, 1]
    is_in_capitals: Annotated[u32, 1]  # and so must a hit be
    is_a_name: Annotated[u32, 1]  # a hit must have its quotes or its capital
    opens_with: Annotated[u32, 2]
    closes_with: Annotated[u32, 2]


class LooseTerm(Record):
    """A term whose words need not stand as they were written: a `count` of LooseWords follows.
    Those of a person are the first name, then the middle name, then the surname."""

    count: Annotated[u32, 8]
    gap: Annotated[u32, 8]
    given_count: Annotated[u32, 4]
    middle_count: Annotated[u32, 4]
    any_order: Annotated[u32, 1]
    is_person: Annotated[u32, 1]
    matches_alone: Annotated[u32, 1]  # the surname
    has_rare_name: Annotated[u32, 1]  # the first name, which may then be spelt in several ways
    has_particle: Annotated[u32, 1]  # in place of a middle name
    has_long_middle: Annotated[u32, 1]  # of which only the last word is here
    unused: Annotated[u32, 2]
    first_initial: u32
    middle_initial: u32  # or 0
    person: u32  # its number among those that match alone
    rest: Array  # the head of a TermRecord, then the words


class LooseWord(Record):
    slot: u32
    group: Annotated[u32, 8]  # the first word that it agrees with
    governor: Annotated[u32, 8]  # its preposition, plus 1
    governs: Annotated[u32, 1]
    is_tied: Annotated[u32, 1]  # it must follow the word before
    shares_case: Annotated[u32, 1]  # with the head
    unused: Annotated[u32, 13]
    token: Array  # a TermToken


class Entry(Record):
    token_class: u32
    size: u32  # of its EntryReadings, in u32s


class EntryReading(Record):
    """A lexeme that a token is a form of."""

    lexeme: u32
    cells: Annotated[u32, 30]
    has_yo: Annotated[u32, 1]  # if so, one more u32 says where this form has ё
    takes_any_yo: Annotated[u32, 1]
    yo: Array


class Slot(Record):
    """What may stand for one word of a term."""

    cells: Annotated[u32, 30]
    is_dependent: Annotated[u32, 1]  # it agrees within its group, and not with the head
    is_object: Annotated[u32, 1]  # it may be genitive only if negated, or after a verbal noun
    count: u32
    lexemes: Array  # of SlotLexeme


class SlotLexeme(Record):
    lexeme: Annotated[u32, 31]
    is_derived: Annotated[u32, 1]
    lemma: u32  # its hash


@inline
@noexcept
def tokens_of(record: TermRecord) -> TermToken:
    return TermToken.at(record.rest, 0)


@inline
@noexcept
def token_of(word: LooseWord) -> TermToken:
    return TermToken.at(word.token, 0)


@inline
@noexcept
def head_of_term(term: LooseTerm) -> TermRecord:
    return TermRecord.at(term.rest, 0)


@inline
@noexcept
def word_of_term(term: LooseTerm, index: Size) -> LooseWord:
    return LooseWord.at(term.rest, TermRecord.WIDTH + index * LOOSE_WORD_SIZE)


@inline
@noexcept
def slots_of(record: TermRecord, length: Size) -> Array:
    return after(record.rest, length * TermToken.WIDTH)


@inline
@noexcept
def record_size(record: TermRecord, length: Size) -> Size:
    return TermRecord.WIDTH + length * (TermToken.WIDTH + record.inflects)


@inline
@noexcept
def signature(units: Array, start: Size, end: Size) -> u32:
    """A hash of a token's length and ends, which takes no loop."""
    first: u64 = units[start] & LETTER
    second: u64 = units[min(start + 1, end - 1)] & LETTER
    middle: u64 = units[(start + end) >> 1] & LETTER
    last: u64 = units[end - 1] & LETTER
    length: u64 = (end - start) & LETTER
    return low64((first << 42 ^ second << 31 ^ last << 21 ^ middle << 10 ^ length) * _SPREAD) >> 32


@noexcept
def edge_of(unit: u32) -> u32:
    """Whether a unit is a quote or a dash."""
    mark = plain_mark(unit & LETTER)
    return QUOTE_EDGE if mark == ord('"') else DASH_EDGE if mark == ord("-") else NO_EDGE
