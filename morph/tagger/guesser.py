"""Readings for a word that the dictionary lacks: by its shape, its parts and its ending."""

from __future__ import annotations

from morph.grammar.traits import (
    ABBREVIATION,
    CASE,
    FIXED,
    INFLECTION,
    INFN,
    NOUN,
    NUMBER,
    POS,
    PROPER,
    VERB,
    is_productive,
)
from morph.lexicon.readings import (
    FROM_DICTIONARY,
    FROM_GUESS,
    FROM_SHAPE,
    NAT,
    Reading,
    Readings,
    agreeing_noun,
    plain,
    variants_of,
)
from morph.lexicon.sections import (
    ABBREVIATED,
    ADVERB,
    CARDINAL,
    INTEGER,
    LATIN,
    ORDINAL,
    PUNCTUATION,
    REAL,
    ROMAN,
    UNKNOWN,
)
from morph.native.markers import noexcept
from morph.native.primitives import Array, Size, after, bit64, u32, u64
from morph.tagger.guess_ranking import rerank
from morph.tagger.misspellings import load_twin
from morph.text.letters import (
    CAPITAL,
    DIGIT,
    LETTER,
    MARK,
    POINT,
    RUSSIAN,
    WORD,
    is_latin,
    is_punctuation,
    is_vowel,
)
from morph.trie.nodes import Trie

# The `prefixes` trie has the kinds of dicts/word-parts.tsv, and below them the readings of the
# words that only the guesser knows: dicts/abbreviations.tsv and dicts/slang.tsv.
PREFIX = 1 << 30  # нейро
FIXED_PART = PREFIX + 1  # бизнес-
PARTICLE = PREFIX + 2  # -таки
LINK = PREFIX + 3  # -на-


def word_part_kinds() -> dict[str, int]:
    return {"prefix": PREFIX, "fixed": FIXED_PART, "particle": PARTICLE, "link": LINK}


@noexcept
def guess(found: Readings, units: Array, size: Size) -> None:
    """Give an empty `found` at least one reading. Latin look-alikes in `units` are replaced."""
    if not load_twin(found, units, size):
        propose(found, units, size)
        rerank(found, units, size)


@noexcept
def propose(found: Readings, units: Array, size: Size) -> None:
    """The guesses with their first costs. One that a known word suggests has its source."""
    if not (
        _by_shape(found, units, size)
        or _number_with_ending(found, units, size)
        or _with_point(found, units, size)
    ):
        end = size
        while not units[end - 1] & WORD:  # stops: the shape would be known if there were no letter
            end -= 1
        _compound(found, units, size, end)
    if not found.count:
        found.add(plain(found.tables.shape(UNKNOWN), FROM_SHAPE, 0, size), 0)


@noexcept
def _by_shape(found: Readings, units: Array, size: Size) -> bool:
    """Read a token that has no Russian letter, or an address."""
    latin: Size = 0
    letters: Size = 0
    digits: Size = 0
    points: Size = 0
    marks: Size = 0
    is_address: bool = size > 1 and units[0] & LETTER == ord("@")
    for index in range(size):
        unit = units[index]
        is_address = is_address or (unit & LETTER in (ord("/"), ord("@")) and 0 < latin == letters)
        if unit & RUSSIAN and not is_address:
            return False
        latin += is_latin(unit)
        letters += unit & (WORD | DIGIT) == WORD
        digits += unit & DIGIT != 0
        points += unit & POINT != 0
        marks += unit & MARK != 0 and is_punctuation(unit)
    kind = UNKNOWN
    if letters:
        if _is_roman(units, size):
            found.add(plain(found.tables.shape(ROMAN), FROM_SHAPE, 0, size), 0)
        kind = LATIN if latin == letters else UNKNOWN
    elif digits:
        signed: Size = units[0] & LETTER in (ord("-"), ord("+"), 0x2212)
        if signed + digits + points == size and points <= 1:
            kind = REAL if points else INTEGER
    elif marks and marks == size:
        kind = PUNCTUATION
    found.add(plain(found.tables.shape(kind), FROM_SHAPE, 0, size), 0)
    if found.count == 2:  # di and mix are more often words, DI and MIX numerals
        found.costs[1 if units[size - 1] & CAPITAL else 0] = NAT
    return True


@noexcept
def _is_roman(units: Array, size: Size) -> bool:
    at: Size = 0
    while at < min(size, 4) and units[at] & LETTER == ord("m"):
        at += 1
    for power in range(3):
        one: u32 = ord("c") if power == 0 else ord("x") if power == 1 else ord("i")
        five: u32 = ord("d") if power == 0 else ord("l") if power == 1 else ord("v")
        ten: u32 = ord("m") if power == 0 else ord("c") if power == 1 else ord("x")
        if at + 1 < size and units[at] & LETTER == one and units[at + 1] & LETTER in (five, ten):
            at += 2
            continue
        at += at < size and units[at] & LETTER == five
        for _ in range(3):
            at += at < size and units[at] & LETTER == one
    return at == size


@noexcept
def _number_with_ending(found: Readings, units: Array, size: Size) -> bool:
    """2021-го, 125-ти, 7й."""
    digits = size
    while digits and size - digits < 5 and not units[digits - 1] & DIGIT:
        digits -= 1
    if not (digits and units[0] & units[digits - 1] & DIGIT):
        return False
    for form in range(found.tables.shape(ORDINAL), found.tables.end(found.tables.shape(CARDINAL))):
        if found.tables.suffix_length(form) == size - digits:
            suffix = found.tables.suffix(form)
            same: Size = 0
            while digits + same < size and suffix[same] == units[digits + same] & LETTER:
                same += 1
            if digits + same == size:
                found.add(plain(form, FROM_SHAPE, 0, size), 0)
    return found.count > 0


@noexcept
def _with_point(found: Readings, units: Array, size: Size) -> bool:
    """An abbreviation or an initial, as a tokeniser leaves it: стр., А."""
    if units[size - 1] & LETTER != ord(".") or not units[size - 2] & RUSSIAN:
        return False
    is_initial: bool = size == 2 and units[0] & CAPITAL != 0
    value = 0 if is_initial else found.tables.prefixes.find(units, 0, size)
    if not value and size <= 5:
        value = found.tables.prefixes.find(units, size - 1, size)
    return found.load(value, units, 0, size, FROM_GUESS, 0) > 0


@noexcept
def _load_known(found: Readings, units: Array, start: Size, end: Size, cost: u32) -> Size:
    value = found.tables.words.find(units, start, end)
    if not value and not (start and units[start - 1] & WORD):  # slang is listed with its prefixes
        value = found.tables.prefixes.find(units, start, end)
    return found.load(value, units, start, end, FROM_DICTIONARY, cost) if value else 0


@noexcept
def _run_start(units: Array, end: Size) -> Size:
    while end and units[end - 1] & WORD:
        end -= 1
    return end


@noexcept
def _run_end(units: Array, start: Size) -> Size:
    """Of a run of letters that some mark follows."""
    while units[start] & WORD:
        start += 1
    return start


@noexcept
def _compound(found: Readings, units: Array, size: Size, end: Size) -> None:
    """Read `units[:end]`, which may have hyphens."""
    start = _run_start(units, end)
    if start > 1 and found.tables.prefixes.find(units, start - 1, end) == PARTICLE:
        end = start - 1
        start = _run_start(units, end)
    if end < size and _load_known(found, units, 0, end, 0):
        return
    if start == 0:  # the caller has tried the dictionary
        value = found.tables.prefixes.find(units, 0, end)
        if not (value and found.load(value, units, 0, end, FROM_DICTIONARY, 0)):
            _new_word(found, units, 0, end, 0)
        return
    if start < 2 or units[start - 1] & LETTER != ord("-"):
        _part(found, units, start, end, 0)
        return
    before = _run_start(units, start - 1)
    if before > 1 and found.tables.prefixes.find(units, before - 1, start) == LINK:
        _part(found, units, _run_start(units, before - 1), before - 1, 0)
    elif not units[end - 1] & RUSSIAN:  # уловка-22, Ретро-FM
        if is_latin(units[end - 1]):
            found.add(plain(found.tables.shape(LATIN), FROM_SHAPE, 0, size), 0)
        _part(found, units, before, start - 1, NAT)
    else:
        last = units[end - 1] & LETTER
        after_po: bool = units[0] & LETTER == ord("п") and units[1] & LETTER == ord("о")
        if start == 3 and after_po and last in (ord("у"), ord("и")):
            variants: u64 = 0
            if end == size and _load_known(found, units, start, end, 0):  # по-весёлому
                variants = found.items[0].variants
                found.count = 0
            found.add(Reading(found.tables.shape(ADVERB), FROM_GUESS, 0, size, variants, 0, 0), 0)
            return
        _part(found, units, start, end, NAT)
        hyphen = _run_end(units, 0)
        if end == size and found.tables.prefixes.find(units, 0, hyphen + 1) != FIXED_PART:
            _pair_up(found, units, hyphen, start, size)


@noexcept
def _middles_agree(found: Readings, units: Array, start: Size, last: Size, form: u32) -> bool:
    """Whether the parts from `start` up to the last one are nouns that agree with `form`."""
    while start < last:
        end = _run_end(units, start)
        if found.tables.traits(form) & POS != NOUN or units[end] & LETTER != ord("-"):
            return False
        if not agreeing_noun(found.tables, after(units, start), end - start, form).form:
            return False
        start = end + 1
    return True


@noexcept
def _pair_up(found: Readings, units: Array, hyphen: Size, last: Size, size: Size) -> None:
    """Given the readings of the `last` part, add those in which all the parts inflect."""
    if units[hyphen] & LETTER != ord("-"):
        return
    right_count = found.count
    left_count = _load_known(found, units, 0, hyphen, 0)
    is_inflected: bool = False
    is_fixed: bool = left_count > 0 and found.traits(right_count) & FIXED != 0  # кафе-баре
    for index in range(right_count, right_count + (0 if is_fixed else left_count)):
        left = found.items[index]
        traits = found.traits(index)
        if traits & (FIXED | ABBREVIATION) or (traits & PROPER and not units[0] & CAPITAL):
            continue
        if not (traits & CASE or traits & POS == VERB or traits & POS == INFN):
            continue
        essential = POS | (CASE | NUMBER if traits & POS == NOUN else INFLECTION)
        for other in range(right_count):
            right = found.items[other]
            if not (found.traits(other) ^ traits) & essential and _middles_agree(
                found, units, hyphen + 1, last, right.form
            ):
                variants = right.variants | variants_of(units, last, size)
                both = Reading(
                    left.form, right.source, 0, hyphen, left.variants, right.form, variants
                )
                if right.start == last or not found.tables.prefix_length(right.form):
                    found.add(both, (found.costs[index] + found.costs[other] - NAT) >> 2)
                    is_inflected |= (
                        found.tables.suffix_length(left.form) > 1
                        and found.tables.headword(left.form) != left.form
                    )
                    break
    if is_inflected:  # a first half with a plain ending is no fixed one: поездов-экспрессов
        for index in range(right_count):
            found.costs[index] += 4 * NAT
    for _ in range(left_count):
        found.remove(right_count)


@noexcept
def _part(found: Readings, units: Array, start: Size, end: Size, cost: u32) -> None:
    """Read a run of letters."""
    if start == end:
        return
    if not _load_known(found, units, start, end, cost):
        _new_word(found, units, start, end, cost)
    elif start and units[start] & CAPITAL:  # in Сент-Поль, it only looks like a known word
        _new_word(found, units, start, end, cost + 3 * NAT)


@noexcept
def _new_word(found: Readings, units: Array, start: Size, end: Size, cost: u32) -> None:
    if not units[end - 1] & RUSSIAN:
        return
    if _by_old_ending(found, units, start, end, cost):
        cost += 4 * NAT
    shouted = all_capitals(units, start, end)
    vowels: Size = 0
    for index in range(max(start, end - 8), end):
        vowels += is_vowel(units[index])
    if not vowels or (shouted and end - start <= 8):
        _add_cases(found, found.tables.shape(ABBREVIATED), start, end, cost + NAT)
        cost += 2 * NAT
    if not vowels or end - start < 3:
        return
    cost += _by_tail(found, units, start, end, cost)
    if units[start] & CAPITAL:
        by_ending(
            found, found.tables.name_endings, units, start, end, cost + (NAT if shouted else 0)
        )
        cost += 0 if shouted else NAT
    by_ending(found, found.tables.endings, units, start, end, cost)


@noexcept
def _by_old_ending(found: Readings, units: Array, start: Size, end: Size, cost: u32) -> bool:
    """Read хотелося, жизнию and русския as хотелось, жизнью and русские."""
    if end - start < 5:
        return False
    first = units[end - 2] & LETTER
    last = units[end - 1] & LETTER
    if first == ord("с") and last == ord("я"):
        last = ord("ь")
    elif first == ord("и") and last == ord("ю"):
        first = ord("ь")
    elif first in (ord("и"), ord("ы")) and last == ord("я") and not units[start] & CAPITAL:
        last = ord("е")
    else:
        return False
    link = found.tables.words.walk(found.tables.words.root, units, start, end - 2)
    link = found.tables.words.step(found.tables.words.step(link, first), last)
    before = found.count
    found.load(found.tables.words.value(link), units, start, end, FROM_DICTIONARY, cost)
    for index in range(found.count - 1, before - 1, -1):
        if found.tables.suffix_length(found.items[index].form) < 2:
            found.remove(index)
    return found.count > before


@noexcept
def _by_tail(found: Readings, units: Array, start: Size, end: Size, cost: u32) -> u32:
    """Read the word as a known one with something before it. Returns what that adds to the
    cost of other guesses."""
    named: u32 = 2 * NAT if units[start] & CAPITAL else 0
    boundaries: u64 = 1  # bit i: the first i letters are known prefixes
    for offset in range(min(end - start - 2, 32)):
        if not boundaries >> offset & 1:
            continue
        if offset and _load_tail(found, units, start + offset, end, cost + named):
            return 2 * NAT if offset > 2 and end - start - offset > 3 else 0
        link = found.tables.prefixes.root
        for length in range(offset, min(end - start, 32)):
            link = found.tables.prefixes.step(link, units[start + length] & LETTER)
            if not link:
                break
            if found.tables.prefixes.value(link) == PREFIX:
                boundaries |= bit64(length + 1)
    for tail in range(max(start + 1, end - 24), end - 2):
        length = end - tail
        linked: bool = tail > start + 2 and units[tail - 1] & LETTER in (ord("о"), ord("е"))
        doubt: u32 = max(0, 7 - length - linked) * NAT
        if named:
            is_worth: bool = linked and length > 4
        else:
            is_worth = linked or length > 5 or (length > 3 and tail < start + 5)
        if is_worth and _load_tail(found, units, tail, end, cost + named + doubt):
            break
    return 0


@noexcept
def _load_tail(found: Readings, units: Array, start: Size, end: Size, cost: u32) -> Size:
    first = found.count
    if not _load_known(found, units, start, end, cost):
        return 0
    for index in range(found.count - 1, first - 1, -1):
        traits = found.traits(index)
        if (
            not is_productive(traits)
            or traits & PROPER
            or found.tables.prefix_length(found.items[index].form)
        ):
            found.remove(index)
    return found.count - first


@noexcept
def by_ending(
    found: Readings, endings: Trie, units: Array, start: Size, end: Size, cost: u32
) -> None:
    """Add the forms that words with this ending tend to be. Two letters are left as the stem."""
    link = endings.root
    value: u32 = 0
    for index in range(end - 1, start + 1, -1):
        link = endings.step(link, units[index] & LETTER)
        if not link:
            break
        value = endings.value(link) or value
    first = found.count
    found.load(value, units, end, end, FROM_GUESS, cost)
    last = found.count
    for index in range(first, last):
        found.items[index] = plain(found.items[index].form, FROM_GUESS, start, end)
    for index in range(last - 1, first - 1, -1):
        if found.traits(index) & FIXED:  # the set has one row for all its cases
            form = found.items[index].form
            each = found.costs[index] + 7 * (NAT >> 2)
            found.remove(index)
            _add_cases(found, form, start, end, each)


@noexcept
def _add_cases(found: Readings, first: u32, start: Size, end: Size, cost: u32) -> None:
    """Add an indeclinable noun in each case."""
    for form in range(first, min(first + 6, found.tables.form_count)):
        if (
            found.tables.first(form) == found.tables.first(first)
            and not (found.tables.traits(form) ^ found.tables.traits(first)) & ~CASE
        ):
            found.add(plain(form, FROM_GUESS, start, end), cost)


@noexcept
def all_capitals(units: Array, start: Size, end: Size) -> bool:
    """Whether a word of several letters is in capitals, judging by its two ends."""
    return end - start > 1 and units[start] & units[end - 1] & CAPITAL != 0
