"""How plausible each guess is, judged by the word alone: a linear model over hashed features.

Changing a feature means retraining: see tools/training/train_guesser.py.
"""

from __future__ import annotations

from typing import NamedTuple

from morph.grammar.traits import (
    ABBREVIATION,
    ANIMATE,
    CASE,
    FIXED,
    GENDER,
    INFLECTION,
    MARKED,
    NOUN,
    PERSON_NAME,
    PLURAL_ONLY,
    POS,
    PROPER,
    RARE_CASE,
)
from morph.lexicon.readings import FROM_GUESS, FROM_USER, NAT, Reading, Readings
from morph.lexicon.sections import Tables
from morph.native.markers import noexcept, struct
from morph.native.primitives import (
    Array,
    Size,
    low32,
    mix,
    on_stack,
    place_among,
    signed_byte_at,
    u32,
)
from morph.text.letters import CAPITAL, LETTER, WORD, is_vowel

GUESS_FEATURES = 14
_UNPAIRED = 5 * NAT
_HEADROOM = 1 << 13  # more than any gain, so that costs stay positive


@struct
class WordClues(NamedTuple):
    """Hashes of what all the guesses at a word share."""

    last_letter: u32
    last_two: u32
    last_three: u32
    last_four: u32
    casing: u32
    casing_and_length: u32
    last_letter_and_marks: u32
    casing_and_marks: u32
    capital_and_hyphen: u32


@noexcept
def _add_gain(found: Readings, index: Size, places: Array, count: Size) -> None:
    gain: Size = 0
    for feature in range(count):
        gain += signed_byte_at(found.tables.weights, places[feature])
    found.costs[index] += _HEADROOM - gain


@noexcept
def rerank(found: Readings, units: Array, size: Size) -> None:
    """Correct the costs of the guesses, and make the least of them 0."""
    if found.count > 1 and found.tables.weight_count:
        clues = word_clues(units, size)
        features = on_stack(GUESS_FEATURES)
        for index in range(found.count):
            if index and _is_next_case(found, index):
                found.costs[index] = found.costs[index - 1]
            else:
                guess_features(found, units, index, clues, features)
                _add_gain(found, index, features, GUESS_FEATURES)
        _prefer_pairs(found, units)
    least = found.costs[found.cheapest()]
    for index in range(found.count):
        found.costs[index] -= least
        if found.items[index].source <= FROM_USER:
            found.items[index] = as_guess(found.items[index])


@noexcept
def _prefer_pairs(found: Readings, units: Array) -> None:
    """In the headword диван-кровать, nothing shows the model whether the first half inflects.
    It does, unless it is listed as fixed, and then there is no such pair. Nor is it a matter of
    chance that both halves of банка-эмитента have the ending of one case."""
    best: Size = -1
    for pair in range(found.count):
        form = found.items[pair].form
        if found.items[pair].second and found.tables.headword(form) == form:
            for other in range(found.count):
                is_half: bool = found.items[other].form == found.items[pair].second
                if is_half and not found.items[other].second:
                    found.costs[pair] = min(found.costs[pair], found.costs[other] - 1)
        elif _has_case_endings(found, units, pair):
            best = pair if best < 0 or found.costs[pair] < found.costs[best] else best
    for other in range(found.count if best >= 0 else 0):
        if not found.items[other].second:
            found.costs[other] = max(found.costs[other], found.costs[best] + _UNPAIRED)


@noexcept
def _has_case_endings(found: Readings, units: Array, index: Size) -> bool:
    """Whether a pair is of common nouns, the first of which is no bare stem and no linking form:
    not яхт-клубов or золото-серебряного."""
    reading = found.items[index]
    if not reading.second or found.traits(index) & (POS | PROPER) != NOUN:
        return False
    last = units[reading.end - 1]
    has_ending: bool = found.tables.suffix_length(reading.form) > 1 or (
        is_vowel(last) and last & LETTER != ord("о")
    )
    return has_ending and not units[reading.end + 1] & CAPITAL


@noexcept
def _is_next_case(found: Readings, index: Size) -> bool:
    """Whether a guess only repeats the indeclinable one before it, in another case."""
    return (
        found.items[index].source == FROM_GUESS
        and found.items[index].form == found.items[index - 1].form + 1
        and found.traits(index) & FIXED != 0
        and (found.traits(index) ^ found.traits(index - 1)) & ~CASE == 0
    )


@noexcept
def as_guess(reading: Reading) -> Reading:
    return Reading(
        reading.form,
        FROM_GUESS,
        reading.start,
        reading.end,
        reading.variants,
        reading.second,
        reading.second_variants,
    )


@noexcept
def _foreign_marks(units: Array, size: Size) -> u32:
    """Bits for letters before the ending that tell borrowed words from native ones."""
    marks: u32 = 0
    previous: u32 = 0
    for index in range(min(size - 2, 16)):
        letter = units[index] & LETTER
        if letter == previous or letter in (ord("э"), ord("ф"), ord("й")):
            marks |= 1
        elif letter in (ord("ы"), ord("щ"), ord("я"), ord("ч")):
            marks |= 2
        elif letter == ord("-"):
            marks |= 4
        previous = letter
    return marks


@noexcept
def word_clues(units: Array, size: Size) -> WordClues:
    named: u32 = units[0] & CAPITAL != 0
    casing: u32 = named + (units[0] & units[size - 1] & CAPITAL != 0)
    one = mix(named + 1, _from_end(units, size, 1))
    two = mix(one, _from_end(units, size, 2))
    three = mix(two, _from_end(units, size, 3))
    marks = _foreign_marks(units, size)
    return WordClues(
        last_letter=one,
        last_two=two,
        last_three=three,
        last_four=mix(three, _from_end(units, size, 4)),
        casing=mix(4, casing << 8),
        casing_and_length=mix(5, casing << 8 | low32(min(size, 10)) << 16),
        last_letter_and_marks=mix(one, marks),
        casing_and_marks=mix(7, casing << 8 | marks << 16),
        capital_and_hyphen=mix(9, named << 8 | (marks & 4) << 16),
    )


@noexcept
def _from_end(units: Array, size: Size, place: Size) -> u32:
    return units[size - place] & LETTER if place <= size else 0


@noexcept
def guess_features(
    found: Readings, units: Array, index: Size, clues: WordClues, features: Array
) -> None:
    """Set `features` to the places of one guess's weights."""
    reading = found.items[index]
    traits = found.tables.traits(reading.form)
    if traits & FIXED:
        traits &= ~CASE
    edit: u32 = edit_of(found.tables, reading.form) ^ (reading.second != 0)
    is_known: bool = reading.source <= FROM_USER
    is_tail: bool = reading.start > 0 and units[reading.start - 1] & WORD != 0
    origin: u32 = is_known | is_tail << 1 | (reading.second != 0) << 2
    lexical = POS | GENDER | PROPER | FIXED | ABBREVIATION | ANIMATE | PLURAL_ONLY | MARKED
    kind = mix(origin << 5, traits & lexical)
    features[0] = mix(clues.last_letter, edit)
    features[1] = mix(clues.last_two, edit)
    features[2] = mix(clues.last_three, edit)
    features[3] = mix(clues.last_four, edit)
    features[4] = mix(clues.casing, edit)
    features[5] = mix(clues.casing_and_length, edit)
    features[6] = mix(clues.last_letter_and_marks, edit)
    features[7] = mix(clues.casing_and_marks, kind)
    features[8] = mix(mix(clues.last_two, 8), kind)
    features[9] = mix(
        clues.capital_and_hyphen ^ edit, traits & (POS | INFLECTION | FIXED | PERSON_NAME)
    )
    features[10] = mix(
        clues.casing_and_marks, traits & (POS | INFLECTION | FIXED | RARE_CASE | ANIMATE) | 1 << 30
    )
    route = mix(clues.capital_and_hyphen, origin)
    features[11] = mix(route, min(found.costs[index], 10 * NAT) >> 5)
    features[12] = mix(route, 256 + min(reading.end - reading.start, 9) * 32 + (traits & POS))
    before = units[reading.start - 1] & LETTER if reading.start else 0
    features[13] = mix(route, before << 11 | 1024 | min(reading.start, 6))
    count = found.tables.weight_count
    for feature in range(GUESS_FEATURES):
        features[feature] = place_among(features[feature], count)


@noexcept
def edit_of(tables: Tables, form: u32) -> u32:
    """A hash of how the form becomes its headword, wherever its paradigm cuts the stem."""
    head = tables.headword(form)
    if head == form:
        return 1 << 30
    suffix = tables.suffix(form)
    head_suffix = tables.suffix(head)
    length = tables.suffix_length(form)
    head_length = tables.suffix_length(head)
    same: Size = 0
    while same < min(length, head_length) and suffix[same] == head_suffix[same]:
        same += 1
    edit: u32 = 1 << 30 | low32(length - same) << 24
    for place in range(same, head_length):
        edit = mix(edit, head_suffix[place])
    return edit
