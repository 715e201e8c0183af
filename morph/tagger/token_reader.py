"""The readings of a token of running text, and the choice among them that a result keeps."""

from __future__ import annotations

from typing import Annotated, final

from morph.lexicon.readings import Readings
from morph.native.markers import Record, cfunc, native, noexcept, nogil
from morph.native.primitives import Array, Size, after, on_stack, u32, whole
from morph.native.vector import Vector
from morph.tagger.guess_ranking import as_guess
from morph.tagger.mending import mend
from morph.tagger.single_words import INITIAL, analyse, casing_of
from morph.tagger.typos import TypoSearch
from morph.tagger.word_analyzer import WordAnalyzer
from morph.text.letters import CAPITAL, LETTER, MARK, POINT, RUSSIAN, WORD, unit_of

NO_CHOICE = 0
CERTAIN = 0x7FFF  # as a choice's score
# A token's manner is its casing, and a flag for an abbreviation whose point is another token.
CASING = 7
POINT_FOLLOWS = 8


class Choice(Record):
    """What context decided about a token. Results keep it as one u32."""

    index: Annotated[u32, 8]  # of the reading
    manner: Annotated[u32, 4]
    part: Annotated[u32, 5]  # of speech, in Universal Dependencies
    score: Annotated[u32, 15]


@noexcept
def choice_of(index: Size, manner: u32, part: Size, share: float) -> u32:
    packed = on_stack(Choice.WIDTH)
    choice = Choice.at(packed, 0)
    choice.index = index
    choice.manner = manner
    choice.part = part
    choice.score = max(1, whole(share * CERTAIN))
    return packed[0]


@noexcept
def part_of(choice: u32) -> Size:
    packed = on_stack(Choice.WIDTH)
    packed[0] = choice
    return Choice.at(packed, 0).part


@final
@native
class TokenReader:
    """The readings in `found` are of `units[:size]`, which may differ from the token."""

    found: Readings
    typos: TypoSearch
    store: Vector
    units: Array
    size: Size
    is_respelt: bool
    chosen: Size  # set by `restored`

    def __init__(self, found: Readings) -> None:
        self.found = found
        self.typos = TypoSearch(found.tables.words)
        self.store = Vector()

    @nogil
    def read(self, token: Array, size: Size, manner: u32) -> None:
        casing = manner & CASING
        skipped: Size = size > 1 and token[0] & LETTER == ord("#") and token[1] & WORD != 0
        self.size = min(1, size) if casing == INITIAL else size - skipped
        self.store.size = 0
        self.store.extend(after(token, skipped), self.size)
        if manner & POINT_FOLLOWS and casing != INITIAL:
            self.store.push(ord(".") | MARK | POINT)
            self.size += 1
        self.store.push(0)
        self.units = self.store.data
        if self.size == 2 and self.units[0] & RUSSIAN and self.units[1] & POINT:
            self.units[0] &= ~CAPITAL  # as in Т.е.: an initial would have lost its point above
        self.is_respelt = self.size != size or skipped > 0
        # An initial is no preposition, whatever its letter.
        value = 0 if casing == INITIAL else self.found.tables.words.find(self.units, 0, self.size)
        if value or not self.units[0] & RUSSIAN or not self._load_mended(casing):
            analyse(self.found, self.units, self.size, value, casing)

    @nogil
    def _load_mended(self, casing: u32) -> bool:
        if self.found.tables.prefixes.find(self.units, 0, self.size):
            return False
        number = mend(self.typos, self.found, self.units, self.size)
        if number < 0:
            return False
        capital: u32 = self.units[0] & CAPITAL
        self.size = self.typos.correction(number).size
        self.units = self.store.zeros(self.size + 1)
        for index in range(self.size):
            self.units[index] = unit_of(self.typos.key(number)[index])
        self.units[0] |= capital
        self.is_respelt = True
        analyse(self.found, self.units, self.size, self.typos.correction(number).value, casing)
        for index in range(self.found.count):
            self.found.items[index] = as_guess(self.found.items[index])
        return True


@cfunc
def restored(analyzer: WordAnalyzer, token: object, number: u32) -> TokenReader:
    """Read a token as it was for a choice, or alone for NO_CHOICE. Sets `chosen` and its share."""
    analyzer.token_reader = analyzer.token_reader or TokenReader(analyzer.found)
    word: TokenReader = analyzer.token_reader
    found: Readings = analyzer.found
    value = analyzer.look_up(token)
    word.units, word.size, word.is_respelt = analyzer.text.units, analyzer.text.size, False
    if number == NO_CHOICE:
        analyse(found, word.units, word.size, value, casing_of(word.units, word.size))
        found.group(word.units, word.size)
        word.chosen = found.choose()
        return word
    packed = on_stack(Choice.WIDTH)
    packed[0] = number
    choice = Choice.at(packed, 0)
    word.read(word.units, word.size, choice.manner)
    word.chosen = min(choice.index, found.count - 1)
    found.shares[word.chosen] = choice.score / (1.0 * CERTAIN)
    return word
