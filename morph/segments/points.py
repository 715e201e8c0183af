"""Whether a word before a point is an abbreviation, and of what."""

from __future__ import annotations

from morph.grammar.traits import ABBREVIATION, ANIMATE, CASE, GENITIVE, NOUN, NPRO, PLACE, POS
from morph.native.markers import noexcept
from morph.native.primitives import Size, u32
from morph.segments.abbreviations import (
    AFTER_NUMBER,
    AFTER_WORD,
    BEFORE_ANY,
    BEFORE_COUNT,
    BEFORE_LATIN,
    BEFORE_NAME,
    BEFORE_NAME_OF,
    BEFORE_NUMBER,
    BEFORE_PERSON,
    BEFORE_WORD,
    USUAL,
    spelling_of,
)
from morph.segments.row import (
    TokenRow,
    first_unit,
    has_own_point,
    is_initial,
    is_point,
    look_up,
    mark_of,
    size_of,
)
from morph.text.letters import CAPITAL, DIGIT, LETTER, RUSSIAN, WORD, is_latin, is_vowel

LONGEST_ABBREVIATION = 7


@noexcept
def read_point(row: TokenRow, word: Size, point: Size, following: Size) -> bool:
    """Note whether a word before a point is an abbreviation, and its sense. Returns whether
    the point may end a sentence: it can't after one that needs what follows, such as ул."""
    start: Size = row.tokens[word].start
    unit = row.units[start]
    if not 0 < point - start <= LONGEST_ABBREVIATION or unit & DIGIT:
        return True
    spelling = spelling_of(row.units, start, point)
    is_listed: bool = row.senses.has(spelling)
    is_capital: bool = point - start == 1 and unit & CAPITAL != 0
    slot: Size = -1
    if is_listed:
        settings = _settings(row, word, following)
        if is_capital:
            settings &= _settings_of_a_capital(row, word, following)
        before = _spelling(row, word - 1 - is_point(row, word - 1))
        after = _spelling(row, following + (settings & BEFORE_COUNT != 0))
        slot = row.senses.find(spelling, settings, before, after)
    if is_capital and slot < 0:
        row.tokens[word].is_abbreviated = True
        return True
    if slot < 0 and is_listed:
        slot = row.senses.find(spelling, USUAL, 0, 0)
    is_unsure: bool = slot < 0 or row.senses.table[slot].setting == USUAL
    goes_on: bool = slot >= 0 and first_unit(row, following) & (WORD | CAPITAL) == WORD
    if is_unsure and not goes_on and _is_whole_word(row, start, point, is_listed, following):
        return True
    row.tokens[word].is_abbreviated = True
    if slot < 0:
        return True
    row.tokens[word].sense = row.senses.table[slot].lemma
    return row.senses.table[slot].setting & (AFTER_NUMBER | AFTER_WORD | USUAL) != 0


@noexcept
def _settings(row: TokenRow, word: Size, following: Size) -> u32:
    settings: u32 = AFTER_WORD | BEFORE_WORD
    before = first_unit(row, word - 1)
    unit = first_unit(row, following)
    is_numeral: bool = is_latin(before) and before & CAPITAL != 0
    if before & DIGIT or is_numeral:
        settings |= AFTER_NUMBER
    if unit & DIGIT or unit & LETTER == ord("№"):
        settings |= BEFORE_NUMBER
    if unit & DIGIT:
        settings ^= BEFORE_WORD | BEFORE_COUNT
    if unit & WORD or mark_of(row, following) == ord('"'):
        settings |= BEFORE_ANY | (BEFORE_LATIN if is_latin(unit) else 0)
    if unit & CAPITAL or mark_of(row, following) == ord('"'):
        settings |= BEFORE_NAME | (BEFORE_NAME_OF if _may_be_genitive(row, following) else 0)
    if unit & (RUSSIAN | CAPITAL) == RUSSIAN and _is_a_person(row, following):
        settings |= BEFORE_PERSON
    return settings


@noexcept
def _is_a_person(row: TokenRow, token: Size) -> bool:
    if not look_up(row, token):
        return False
    return row.found.traits(0) & (POS | ANIMATE | ABBREVIATION) == NOUN | ANIMATE


@noexcept
def _may_be_genitive(row: TokenRow, token: Size) -> bool:
    if is_initial(row, token) or not look_up(row, token):
        return True
    for index in range(row.found.count):
        if row.found.traits(index) & CASE == GENITIVE:
            return True
    return False


@noexcept
def _settings_of_a_capital(row: TokenRow, word: Size, following: Size) -> u32:
    """A capital letter is an initial, unless it opens the likes of Т. е., С. 15 or Г. Москва."""
    after_initial: bool = first_unit(row, word - 2) & CAPITAL != 0 and is_initial(row, word - 2)
    if after_initial or first_unit(row, word - 1) & (WORD | DIGIT) == WORD:
        return 0
    if first_unit(row, following) & CAPITAL:
        stands_alone: bool = not first_unit(row, following + 1) & WORD  # as in an address
        return BEFORE_NAME if stands_alone and _is_only_a_place(row, following) else 0
    is_pointed: bool = is_point(row, following + 1) or has_own_point(row, following)
    return BEFORE_NUMBER | (BEFORE_WORD if is_pointed else 0)


@noexcept
def _is_only_a_place(row: TokenRow, token: Size) -> bool:
    count = look_up(row, token)
    for index in range(count):
        if not row.found.traits(index) & PLACE:
            return False
    return count > 0


@noexcept
def _spelling(row: TokenRow, token: Size) -> u32:
    """A hash of a short word, without any point."""
    if not 0 <= token < row.count or not 0 < size_of(row, token) <= LONGEST_ABBREVIATION:
        return 0
    end: Size = row.tokens[token].end - has_own_point(row, token)
    return spelling_of(row.units, row.tokens[token].start, end)


@noexcept
def _is_whole_word(row: TokenRow, start: Size, end: Size, is_listed: bool, following: Size) -> bool:
    """Whether letters before a point are more likely a word than a part of one."""
    unit = first_unit(row, following)
    goes_on: bool = unit & (WORD | CAPITAL) == WORD or unit & LETTER in (0x2C, 0x3B, 0x3A)
    if unit & CAPITAL and _is_long_initial(row, start, end):
        return False
    if not (is_listed or goes_on):
        return True
    if end - start == 1 and not is_listed:
        return row.found.look_up(row.units, start, end) > 0 and row.found.traits(0) & POS == NPRO
    if end - start == 1:
        return False
    if not row.units[start] & RUSSIAN:
        return True
    if row.found.look_up(row.units, start, end):
        is_short: bool = row.found.traits(0) & ABBREVIATION != 0
        return not is_short or row.units[end - 1] & CAPITAL != 0
    return not is_listed and (is_vowel(row.units[end - 1]) or end - start > 5)


@noexcept
def _is_long_initial(row: TokenRow, start: Size, end: Size) -> bool:
    """Two consonants of a name, as in Дж. and Вл."""
    first, last = row.units[start], row.units[end - 1]
    is_pair: bool = end - start == 2 and first & last & RUSSIAN != 0
    return is_pair and first & ~last & CAPITAL != 0 and not (is_vowel(first) or is_vowel(last))
