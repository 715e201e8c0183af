"""What a construction is written in: the states of a reading, and the moves between them.

A phrase is a run of groups. A `Step` takes one token into the current group. A `Turn` takes none:
it opens the next group, and says which cells that may have and what it does when the phrase is
inflected. Costs are in nats, and the cheapest way through all the tokens is the reading.
"""

from __future__ import annotations

from enum import IntFlag, auto
from typing import NamedTuple

from morph.grammar.traits import CASE_CELLS
from morph.phrases.notions import FROZEN, SAME_MODE, UNPRICED, UNTIED


class At(IntFlag):
    """What has just been read."""

    START = auto()
    OPEN = auto()  # a turn, so the group is still empty
    ADVERB = auto()
    MODIFIERS = auto()
    MODIFIERS_JOINT = auto()
    JOINED_MODIFIERS = auto()
    INSERT = auto()  # words that depend on a participle whose noun is still to come
    NOUN = auto()
    NOUN_JOINT = auto()
    BARE_ADJECTIVE = auto()
    CLOSED = auto()  # something that nothing more can join
    GIVEN = auto()
    GIVEN_JOINT = auto()
    PARTNER_DUE = auto()
    PARTNER = auto()  # the second of two first names that are joined
    SURNAME_DUE = auto()
    SURNAME = auto()  # with no first name yet
    SURNAME_COMMA = auto()
    SURNAME_GIVEN = auto()
    FULL_NAME = auto()
    ALIAS_DUE = auto()
    ALIAS = auto()
    EASTERN_SURNAME = auto()
    EASTERN_SYLLABLE = auto()
    CARDINALS = auto()
    HALF_DUE = auto()
    COUNTED = auto()
    ORDINAL_DUE = auto()
    VERB_DUE = auto()
    VERB = auto()
    LINKING_VERB = auto()
    JOINT = auto()
    COMMA = auto()
    DASH = auto()
    BRACKET = auto()
    PREPOSITION = auto()
    ENCLOSED = auto()  # inside quotes, brackets or a subordinate clause
    SENTENCE = auto()


NAMED = At.GIVEN | At.SURNAME | At.SURNAME_GIVEN | At.FULL_NAME
NOUNS = At.NOUN | At.CLOSED | At.CARDINALS
NOUN_GROUP = NOUNS | At.BARE_ADJECTIVE | NAMED
VERBS = At.VERB | At.LINKING_VERB
ENDED = NOUN_GROUP | VERBS
LINKED = At.JOINT | At.COMMA | At.DASH | At.BRACKET
HEAD_DUE = At.OPEN | At.MODIFIERS | At.JOINED_MODIFIERS
HEADLESS = HEAD_DUE | At.CARDINALS | At.ORDINAL_DUE
FINAL = ENDED | LINKED | At.ENCLOSED | At.SENTENCE | At.PREPOSITION


class When(NamedTuple):
    """Classes of which a word must have one, if any are given, and those that it must lack."""

    has: int = 0
    lacks: int = 0


ALWAYS = When()


class Step(NamedTuple):
    name: str
    reason: str
    after: At
    kind: int
    then: At
    role: int = FROZEN
    link: int = UNTIED
    cost: float = 0
    cells: int = CASE_CELLS
    word: When = ALWAYS
    last: When = ALWAYS  # the latest head; or the latest word, in a group that has none yet
    main: When = ALWAYS  # the latest head that declines
    mode: int = SAME_MODE
    opening: int = UNPRICED


class Turn(NamedTuple):
    name: str
    reason: str
    after: At
    mode: int
    link: int = UNTIED
    cost: float = 0
    cells: int = CASE_CELLS
    word: When = ALWAYS  # the first word of the new group
    last: When = ALWAYS
    main: When = ALWAYS
    opening: int = UNPRICED
    then: At = At.OPEN
