"""How plausible each guess is, judged by the word alone: a linear model over hashed features.

It has the first quarter of the weights, and the context model has the rest. Changing a feature
means retraining: see tools/train_context.py.
"""

from __future__ import annotations

import cython

if not cython.compiled:
    from morph.dictionary.readings import *
    from morph.dictionary.tables import *
    from morph.dictionary.traits import *
    from morph.machine import *
    from morph.text.letters import *

GUESS_FEATURES = 14
_HEADROOM = 1 << 13  # more than any gain, so that costs stay positive


def guess_weights(tables: Tables) -> u32:
    return (tables.weight_mask + 1) >> 2


def add_gain(found: Readings, index: Size, places: Array, count: Size) -> None:
    gain: Size = 0
    for feature in range(count):
        gain += signed_byte_at(found.tables.weights, places[feature])
    found.costs[index] += _HEADROOM - gain


def rerank(found: Readings, units: Array, size: Size) -> None:
    """Correct the costs of the guesses, and make the least of them 0."""
    if found.count > 1 and guess_weights(found.tables):
        gather_word_clues(found, units, size)
        for index in range(found.count):
            if index and _is_next_case(found, index):
                found.costs[index] = found.costs[index - 1]
            else:
                add_gain(found, index, guess_features(found, units, index), GUESS_FEATURES)
    least = found.costs[found.cheapest()]
    for index in range(found.count):
        found.costs[index] -= least
        if found.items[index].source <= FROM_USER:
            found.items[index] = _as_guess(found.items[index])


def _is_next_case(found: Readings, index: Size) -> Flag:
    """Whether a guess only repeats the indeclinable one before it, in another case."""
    return (
        found.items[index].source == FROM_GUESS
        and found.items[index].form == found.items[index - 1].form + 1
        and found.traits(index) & FIXED != 0
        and (found.traits(index) ^ found.traits(index - 1)) & ~CASE == 0
    )


def _as_guess(reading: Reading) -> Reading:
    return Reading(
        reading.form,
        FROM_GUESS,
        reading.start,
        reading.end,
        reading.variants,
        reading.second,
        reading.second_variants,
    )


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


def gather_word_clues(found: Readings, units: Array, size: Size) -> None:
    """Keep what all guesses share in `found.lemmas`, which is free until they are grouped."""
    clues = found.lemmas
    named: u32 = units[0] & CAPITAL != 0
    casing: u32 = named + (units[0] & units[size - 1] & CAPITAL != 0)
    ending: u32 = named + 1
    for length in range(4):
        ending = mix(ending, units[size - 1 - length] & LETTER if length < size else 0)
        clues[length] = ending
    marks = _foreign_marks(units, size)
    # Paired with the edit, as the four endings are.
    clues[4] = mix(4, casing << 8)
    clues[5] = mix(5, casing << 8 | low32(min(size, 10)) << 16)
    clues[6] = mix(clues[0], marks)
    # With the kind of lexeme.
    clues[7] = mix(7, casing << 8 | marks << 16)
    clues[8] = mix(clues[1], 8)
    # With the rest.
    clues[9] = mix(9, named << 8 | (marks & 4) << 16)


def guess_features(found: Readings, units: Array, index: Size) -> Array:
    """After `gather_word_clues`: the places of one guess's weights."""
    reading = found.items[index]
    traits = found.tables.traits(reading.form)
    if traits & FIXED:
        traits &= ~CASE
    edit: u32 = _edit(found.tables, reading.form) ^ (reading.second != 0)
    is_known: Flag = reading.source <= FROM_USER
    is_tail: Flag = reading.start > 0 and units[reading.start - 1] & WORD != 0
    origin: u32 = is_known | is_tail << 1 | (reading.second != 0) << 2
    lexical = POS | GENDER | PROPER | FIXED | ABBREVIATION | ANIMATE | PLURAL_ONLY | MARKED
    kind = mix(origin << 5, traits & lexical)
    clues = found.lemmas
    features = after(clues, 16)
    for feature in range(7):
        features[feature] = mix(clues[feature], edit)
    features[7] = mix(clues[7], kind)
    features[8] = mix(clues[8], kind)
    features[9] = mix(clues[9] ^ edit, traits & (POS | INFLECTION | FIXED | PERSON_NAME))
    features[10] = mix(
        clues[7], traits & (POS | INFLECTION | FIXED | RARE_CASE | ANIMATE) | 1 << 30
    )
    route = mix(clues[9], origin)
    features[11] = mix(route, min(found.costs[index], 10 * NAT) >> 5)
    features[12] = mix(route, 256 + min(reading.end - reading.start, 9) * 32 + (traits & POS))
    before = units[reading.start - 1] & LETTER if reading.start else 0
    features[13] = mix(route, before << 11 | 1024 | min(reading.start, 6))
    count = guess_weights(found.tables)
    for feature in range(GUESS_FEATURES):
        features[feature] = place_among(features[feature], count)
    return features


def _edit(tables: Tables, form: u32) -> u32:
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
