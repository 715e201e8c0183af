"""What the network is told of a word, and what it is asked about each reading.

Clues are hashes of spellings and traits, never of a dictionary's own numbers, so one network
serves every dictionary. Changing any means retraining: see docs/training.md.
"""

from __future__ import annotations

from morph.grammar.parts_of_speech import UNIVERSAL_PARTS
from morph.grammar.traits import (
    ABBREVIATION,
    ANIMATE,
    CASE,
    CASE_SHIFT,
    FIRST_NAME,
    FIXED,
    GENDER,
    GENDER_SHIFT,
    MARKED,
    NUMBER,
    NUMBER_SHIFT,
    PASSIVE,
    PATRONYMIC,
    PERSON,
    PERSON_SHIFT,
    PLACE,
    POS,
    PRONOMINAL,
    PROPER,
    RARE_CASE,
    SURNAME,
    TENSE,
    TENSE_SHIFT,
    TRANSITIVE,
    is_modifier,
)
from morph.lexicon.readings import FROM_GUESS, FROM_USER, NAT, Readings
from morph.native.markers import noexcept, nogil
from morph.native.primitives import Array, Size, low32, mix, u32
from morph.native.vector import Vector
from morph.segments.abbreviations import spelling_of
from morph.segments.tokens import ADDRESS, HANDLE, PUNCTUATION, SMILEY, is_pictograph
from morph.tagger.guess_ranking import edit_of
from morph.tagger.single_words import LOWER
from morph.text.letters import DIGIT, LETTER, RUSSIAN, plain_mark

# The network's outputs. A reading's score is the sum of one from each group after the first.
_POS = UNIVERSAL_PARTS
_CELL = _POS + 22
_GENDER = _CELL + 21
_TENSE = _GENDER + 8
_PERSON = _TENSE + 5
_NAME = _PERSON + 4
_ORIGIN = _NAME + 6
_STYLE = _ORIGIN + 8
_LEMMA = _STYLE + 8
OUTPUTS = 128
ASPECTS = 9  # outputs of a reading
BIASES = 6  # hashes of a reading, whose weights need no context
MOST_CLUES = 64
_KIND = POS | PROPER | PRONOMINAL | ABBREVIATION


@nogil
def _note(clues: Vector, sort: u32, value: u32) -> None:
    clue = mix(mix(sort, 1), value)
    for index in range(clues.size):
        if clues.data[index] == clue:
            return
    if clues.size < MOST_CLUES:
        clues.push(clue)


@nogil
def word_clues(
    found: Readings, units: Array, size: Size, casing: u32, kind: u32, clues: Vector
) -> None:
    """Of a word whose readings are grouped, likeliest first."""
    clues.size = 0
    source = _source(found, 0)
    _note(clues, 1, casing | kind << 4 | source << 8)
    if kind in (ADDRESS, HANDLE) or not size:
        return
    if kind >= PUNCTUATION:
        is_picture: bool = kind == SMILEY and is_pictograph(units[0])
        _note(clues, 2, 0 if is_picture else plain_mark(units[0] & LETTER) | (size > 1) << 24)
        _note(clues, 3, spelling_of(units, 0, min(size, 3)))
        return
    _note(clues, 3, spelling_of(units, 0, size))
    _spelling_clues(units, size, casing != LOWER and source != 0, clues)
    _note(clues, 4, found.lemmas[found.groups[0]])
    top = found.traits(0)
    _note(clues, 5, mix(top & _KIND, casing))
    _note(clues, 6, top & (POS | GENDER | ANIMATE | FIXED | TRANSITIVE | PASSIVE))
    for index in range(found.count):
        doubt = found.costs[index] - found.costs[0]
        traits = found.traits(index)
        nearness: u32 = (doubt > NAT) + (doubt > 5 * NAT // 2) + (doubt > 5 * NAT)
        role: u32 = 1 if is_modifier(traits) else 0
        _note(clues, 7 + nearness, traits & _KIND)
        if traits & CASE:
            _note(clues, 11 + nearness, traits & (CASE | NUMBER | RARE_CASE) | role)
            if nearness < 3:
                _note(clues, 15, traits & (CASE | NUMBER | GENDER) | role)
        elif nearness < 3:
            _note(clues, 16, traits & (POS | NUMBER | GENDER | TENSE | PERSON))
        if nearness < 2 and found.groups[index] != found.groups[0]:
            _note(clues, 17, found.lemmas[found.groups[index]])


@nogil
def _spelling_clues(units: Array, size: Size, is_new_name: bool, clues: Vector) -> None:
    last = units[size - 1]
    if last & DIGIT:  # a noun after a number heeds its last digits
        is_teen: bool = size > 1 and units[size - 2] & LETTER == ord("1")
        _note(clues, 18, 0 if is_teen else last & LETTER)
        shape: u32 = 0
        for index in range(min(size, 6)):
            shape = mix(shape, 1 if units[index] & DIGIT else 2 if units[index] & RUSSIAN else 3)
        _note(clues, 19, mix(shape, units[0] & LETTER if size in (2, 4) else 0))
    elif last & RUSSIAN:
        for length in range(1, min(size, 5)):
            _note(clues, 20, spelling_of(units, size - length, size))
        if is_new_name and size > 2:
            _note(clues, 21, spelling_of(units, size - 2, size))
        if size > 5:
            _note(clues, 22, spelling_of(units, 0, 2))
    else:
        _note(clues, 23, low32(min(size, 5)) | (last & LETTER == ord(".")) << 8)


@noexcept
def _source(found: Readings, index: Size) -> u32:
    """A user's own word counts as the dictionary's."""
    source = found.items[index].source
    return 0 if source <= FROM_USER else source


@noexcept
def _origin(found: Readings, index: Size) -> u32:
    form = found.items[index].form
    return (
        (found.items[index].source == FROM_GUESS)
        | (found.traits(index) & FIXED != 0) << 1
        | (found.tables.headword(form) == form) << 2
    )


@noexcept
def reading_aspects(found: Readings, index: Size, outputs: Array) -> None:
    """Set the numbers of the ASPECTS outputs that score a reading."""
    traits = found.traits(index)
    case: u32 = min((traits & CASE) >> CASE_SHIFT, 6)
    name: u32 = 0
    if traits & PROPER:
        name = 1 if traits & FIRST_NAME else 2 if traits & SURNAME else 3 if traits & PLACE else 4
    outputs[0] = _POS + min(traits & POS, 21)
    outputs[1] = _CELL + 3 * case + min((traits & NUMBER) >> NUMBER_SHIFT, 2)
    outputs[2] = _GENDER + ((traits & GENDER) >> GENDER_SHIFT) + 4 * (traits & ANIMATE != 0)
    outputs[3] = _TENSE + min((traits & TENSE) >> TENSE_SHIFT, 4)
    outputs[4] = _PERSON + ((traits & PERSON) >> PERSON_SHIFT)
    outputs[5] = _NAME + (5 if traits & PATRONYMIC else name)
    outputs[6] = _ORIGIN + _origin(found, index)
    outputs[7] = _STYLE + (
        (traits & PRONOMINAL != 0)
        | (traits & RARE_CASE != 0) << 1
        | (traits & TRANSITIVE != 0) << 2
    )
    outputs[8] = _LEMMA + found.lemmas[found.groups[index]] % (OUTPUTS - _LEMMA)


@noexcept
def reading_biases(found: Readings, index: Size, spelling: u32, casing: u32, hashes: Array) -> None:
    """Set the BIASES hashes of a reading."""
    traits = found.traits(index)
    origin: u32 = _origin(found, index) | (_source(found, 0) != 0) << 3
    doubt: u32 = min(found.costs[index] - found.costs[0], 12 * NAT) // (NAT // 2)
    is_capital: u32 = casing != LOWER
    lemma = found.lemmas[found.groups[index]]
    kind = traits & (_KIND | MARKED | PASSIVE)
    edit: u32 = edit_of(found.tables, found.items[index].form) if origin & 1 else 0
    hashes[0] = mix(mix(lemma, 1), traits & (POS | PROPER))
    hashes[1] = mix(mix(mix(spelling, 2), lemma), traits & (POS | CASE | NUMBER))
    hashes[2] = mix(mix(3, kind), origin | casing << 4)
    hashes[3] = mix(
        4, (doubt | (origin & 9) << 8 | (found.groups[index] == found.groups[0]) << 12) << 4
    )
    hashes[4] = mix(mix(mix(5, edit), is_capital), traits & (POS | PROPER | FIXED))
    hashes[5] = mix(mix(mix(6, kind), is_capital), found.traits(0) & _KIND)
