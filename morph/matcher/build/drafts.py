"""Reading each term into a draft of its record: which tokens it has, and what may replace them."""

from __future__ import annotations

from typing import Annotated, Any, final

from morph.errors import InputError
from morph.grammar.tag_text import PARTS_OF_SPEECH
from morph.matcher.build.term_reader import Part, TermReader
from morph.matcher.build.term_readings import ANY_NAME, are_headwords, lack_yo
from morph.matcher.build.vocabulary import Family, Vocabulary
from morph.matcher.joints import joint_of
from morph.matcher.records import (
    DASH_EDGE,
    NO_EDGE,
    Slot,
    SlotLexeme,
    TermRecord,
    TermToken,
    edge_of,
    slots_of,
    tokens_of,
)
from morph.native.markers import Record, cfunc, inline, native, noexcept
from morph.native.primitives import Array, Size, after, bit64, popcount, prefetch, substring, u32
from morph.native.vector import Interner, Vector, digest_of_run
from morph.phrases.members import Member
from morph.phrases.notions import FREE, FROZEN, NUMERAL, PREDICATE
from morph.tagger.morphology import Morphology
from morph.text.folded import Folded
from morph.text.letters import LETTER, MARK, POINT, SPACE, WORD
from morph.text.words import Bounds, bounds_in, count_bounds, join_words
from morph.trie.keys import Keys

_MOST_TOKENS = 32  # of a word that inflects
_SKETCHED = 1 << 31


class _Word(Record):
    """A distinct word or mark. It follows its length and units, by which it is found."""

    number: u32
    sketch: u32  # with _SKETCHED, once its Member has been made
    loose_use: u32  # the position of its _Use in a term that is read word by word, or 0
    last_use: u32  # and that of its latest other one
    marks: u32  # a bit for each token that is a mark
    token_count: Annotated[u32, 31]  # quotes and dashes are no tokens
    lacks_yo: Annotated[u32, 1]
    tokens: Array  # of TermToken


class _Use(Record):
    """What was worked out for a word in one role. Most words have the same few in every term."""

    previous: u32
    cells: u32  # these two are those of its Part
    manner: u32
    lacks_yo: Annotated[u32, 1]
    is_headword: Annotated[u32, 31]
    slots: Array  # for each token


@final
@native
class Drafts:
    """A draft is a TermRecord with symbols where the entries will be."""

    morphology: Morphology
    vocabulary: Vocabulary
    records: Vector
    starts: Vector  # of each draft, and then the end of the last
    slots: Vector
    has_edge_marks: bool
    has_guesses: bool
    distinct_slots: Interner
    words: Vector
    distinct_words: Interner
    uses: Vector
    members: list[Member | None]  # by a word's number, made when first needed
    # For the current term.
    reader: TermReader
    written: Any
    text: Folded
    bounds: Vector  # of its words and marks
    word_places: Vector
    first_tokens: Vector  # of each word, and then their count
    sketches: Vector
    families: Vector  # of a word
    member_text: Folded

    def __init__(self, morphology: Morphology) -> None:
        self.morphology = morphology
        self.vocabulary = Vocabulary(morphology.tables)
        self.records = Vector()
        self.starts = Vector([0])
        self.slots = Vector([0] * Slot.WIDTH)
        self.has_edge_marks = self.has_guesses = False
        self.distinct_slots = Interner(self.slots)
        self.words = Vector()
        self.distinct_words = Interner(self.words)
        self.uses = Vector([0])
        self.members = []
        self.reader = TermReader()
        self.word_places = Vector()
        self.first_tokens = Vector()
        self.sketches = Vector()
        self.families = Vector()
        self.member_text = Folded()

    @inline
    @noexcept
    def record(self) -> TermRecord:
        """The latest draft."""
        return TermRecord.at(self.records.data, self.starts.data[self.starts.size - 2])

    @inline
    @noexcept
    def length(self) -> Size:
        return self.first_tokens.data[self.first_tokens.size - 1]

    @cfunc
    def add(self, head: u32, written: Any, text: Folded, tokens: Vector) -> bool:
        """Start the draft of a term as written, unless it has only quotes and dashes. `tokens`
        become the bounds of its words."""
        self.written = written
        self.text = text
        self.bounds = tokens
        units = text.units
        count = join_words(units, tokens)
        bounds = bounds_in(tokens)
        places = self.word_places.resize(count)
        firsts = self.first_tokens.resize(count + 1)
        start: Size = self.records.size
        self.records.push(head)
        before: Size = -1  # the latest word that has a token
        for index in range(count):  # apart, so that the waits for memory overlap
            places[index] = digest_of_run(units, bounds[index].start, bounds[index].end)
            self.distinct_words.expect(places[index])
        for index in range(count):
            self.distinct_words.expect_run(places[index])
        for index in range(count):
            places[index] = self._place_of(
                units, bounds[index].start, bounds[index].end, places[index]
            )
            word = self._word(index)
            firsts[index] = self.records.size - start - TermRecord.WIDTH
            if word.token_count:
                self.records.extend(word.tokens, word.token_count)
                if before >= 0:
                    token = TermToken.at(self.records.data, self.records.size - word.token_count)
                    _set_joint(
                        token, units, bounds[0].start, bounds[before].end, bounds[index].start
                    )
                else:
                    self.has_edge_marks |= units[bounds[index].start] & MARK != 0
                before = index
        firsts[count] = self.records.size - start - TermRecord.WIDTH
        if before < 0:
            self.records.size = start
            return False
        self.has_edge_marks |= units[bounds[before].end - 1] & MARK != 0
        self.starts.push(self.records.size)
        return True

    @cfunc
    def read(self, pos: u32, is_person: bool) -> None:
        """Find the structure of the term that was just added."""
        count = count_bounds(self.bounds)
        sketches = self.sketches.resize(count)
        for index in range(count):
            if not self._word(index).sketch:
                self.member(index)
            sketches[index] = self._word(index).sketch
            prefetch(self.uses.data, self._word(index).loose_use)
            prefetch(self.uses.data, self._word(index).last_use)
        if not self.reader.glance(sketches, count, pos):
            self.reader.read([self.member(index) for index in range(count)], pos, is_person)

    @cfunc
    def inflect(self, derives: bool, is_derived: bool) -> None:
        """After `read`: give the draft its slots, and its tokens their flags."""
        length = self.length()
        self.records.grow(length)
        self.starts.data[self.starts.size - 1] = self.records.size
        record = self.record()
        record.inflects = True
        tokens = tokens_of(record)
        slots = slots_of(record, length)
        for index in range(count_bounds(self.bounds)):
            word = self._word(index)
            part = self.reader.part(index)
            first: Size = self.first_tokens.data[index]
            if not word.token_count:
                continue
            part.derives = derives and (
                part.role == PREDICATE or (part.role == FREE and part.is_understood)
            )
            part.is_derived = is_derived
            inflects: bool = part.role != FROZEN and word.token_count <= _MOST_TOKENS
            use = self._use(index, word, part) if inflects else _Use.at(self.uses.data, 0)
            for place in range(word.token_count):
                slots[first + place] = use.slots[place] if inflects else 0
                tokens[first + place].lacks_yo = use.lacks_yo if inflects else word.lacks_yo
                tokens[first + place].may_stay = part.may_stay
            tokens[first].opens_group = part.opens_group
            tokens[first].is_unlinked = part.role in (FREE, PREDICATE, NUMERAL)
            record.is_judged = inflects and length == 1 and use.is_headword != 0

    @noexcept
    def _word(self, index: Size) -> _Word:
        """A word of the current term."""
        return _Word.at(self.words.data, self.word_places.data[index])

    @noexcept
    def is_mark(self, index: Size, place: Size) -> bool:
        """Of one of a word's tokens."""
        return place < _MOST_TOKENS and self._word(index).marks >> place & 1 != 0

    @cfunc
    def _place_of(self, units: Array, start: Size, end: Size, digest: u32) -> Size:
        """Where the _Word with these units lies. It is added if it is new."""
        position = self.words.size
        self.words.push(end - start)
        self.words.extend(after(units, start), end - start)
        length = self.words.size - position
        place = self.distinct_words.intern_digested(position, digest) + length
        if place < position + length:
            return place
        self.words.grow(_Word.WIDTH)
        count: Size = 0
        marks: u32 = 0
        after_dash: bool = False
        while start < end:
            stop = start + 1
            while stop < end and units[start] & units[stop] & WORD:
                stop += 1
            if edge_of(units[start]) == NO_EDGE:
                symbol = self.vocabulary.written(units, start, stop)
                self.words.push(0)
                token = TermToken.at(self.words.data, self.words.size - TermToken.WIDTH)
                token.entry = symbol
                token.after_dash = after_dash
                token.is_glued = count > 0 and not after_dash
                marks |= bit64(count) if count < _MOST_TOKENS and units[start] & MARK else 0
                count += 1
            after_dash = edge_of(units[start]) == DASH_EDGE
            start = stop
        word = _Word.at(self.words.data, place)
        word.number = len(self.members)
        word.sketch = word.loose_use = word.last_use = word.lacks_yo = 0
        word.marks = marks
        word.token_count = count
        self.members.append(None)
        return place

    @cfunc
    def member(self, index: Size) -> Member:
        word = self._word(index)
        member: Member | None = self.members[word.number]
        if member is None:
            bounds = Bounds.nth(self.bounds.data, index)
            spelling = substring(
                self.written, self.text.start_of(bounds.start), self.text.end_of(bounds.end)
            )
            member = self.members[word.number] = Member(self.morphology, spelling, self.member_text)
            word.sketch = member.sketch | _SKETCHED
            word.lacks_yo = member.lacks_yo
        return member

    @cfunc
    def _use(self, index: Size, word: _Word, part: Part) -> _Use:
        manner = self.reader.parts.data[index * Part.WIDTH + 1]
        is_loose: bool = not (part.is_understood or part.is_derived)
        place = word.loose_use if is_loose else word.last_use
        while place:
            use = _Use.at(self.uses.data, place)
            if use.manner == manner and use.cells == part.cells:
                return use
            place = use.previous
        member = self.member(index)
        readings = self.reader.readings(member, part)
        if (
            part.role == FREE
            and part.kind not in (0, ANY_NAME)
            and not (readings or part.is_derived)
        ):
            raise InputError(f"{member.text!r} has no reading as {PARTS_OF_SPEECH[part.kind]}")
        place = self.uses.size
        use = _Use.at(self.uses.grow(_Use.WIDTH + word.token_count), 0)
        use.previous = word.loose_use if is_loose else word.last_use
        use.manner = manner
        use.cells = part.cells
        use.lacks_yo = member.is_known and lack_yo(readings)
        use.is_headword = member.is_known and are_headwords(readings)
        if is_loose:
            word.loose_use = place
        else:
            word.last_use = place
        self.has_guesses |= not member.is_known
        self._write_slots(word, use, part, readings, not member.is_known)
        return use

    @cfunc
    def _write_slots(
        self, word: _Word, use: _Use, part: Part, readings: list[Any], is_guessed: bool
    ) -> None:
        """Each token of a hyphenated word has its own symbol of every family."""
        parts: Size = word.token_count - popcount(word.marks)
        self.families.size = 0
        own = count = self._list_families(readings, parts, is_guessed)
        if part.derives:
            from morph.matcher.build.derivation import derived_from_verbs

            count = self._list_families(derived_from_verbs(readings), parts, False)
        families = Family.at(self.families.data, 0)
        allowed = self.reader.allowed_cells(readings, part)
        number: Size = 0
        for place in range(word.token_count):
            use.slots[place] = 0
            if word.marks >> place & 1 or not count:
                continue
            start = self.slots.size
            slot = Slot.at(self.slots.grow(Slot.WIDTH), 0)
            slot.cells = allowed
            slot.is_dependent = part.is_dependent
            slot.is_object = part.is_object
            slot.count = count
            for family in range(count):
                symbol = families[family].symbol
                lexeme = SlotLexeme.at(self.slots.grow(SlotLexeme.WIDTH), 0)
                lexeme.lexeme = symbol + number
                lexeme.is_derived = part.is_derived or family >= own
                lexeme.lemma = families[family].lemma
                self.vocabulary.join(TermToken.nth(word.tokens, place).entry, symbol + number)
            use.slots[place] = self.distinct_slots.intern(start)
            number += 1

    @cfunc
    def _list_families(self, readings: list[Any], parts: Size, is_guessed: bool) -> Size:
        """Add those of the readings to `families`, and return how many it has."""
        for reading in readings:
            self.vocabulary.list_families(reading, parts, is_guessed, self.families)
        return self.families.size // Family.WIDTH

    @cfunc
    def class_keys(self) -> Keys:
        """Once the vocabulary is finished: each term as the classes of its tokens. Its draft gets
        entries in place of symbols."""
        keys: Keys = Keys()
        for number in range(self.starts.size - 1):
            record = TermRecord.at(self.records.data, self.starts.data[number])
            size: Size = self.starts.data[number + 1] - self.starts.data[number] - TermRecord.WIDTH
            length = size // (TermToken.WIDTH + record.inflects)
            classes = keys.letters.grow(length)
            for index in range(length):
                classes[index] = self.vocabulary.settle(TermToken.nth(record.rest, index))
            keys.close()
        return keys


@noexcept
def _set_joint(token: TermToken, units: Array, first: Size, start: Size, end: Size) -> None:
    """Note what stands before a token. `first` is where its term starts."""
    if end == start + 1 and units[start] & SPACE:
        return
    joint = joint_of(units, start, end, 0)
    # People put a space after a point or comma and beside № or %, or don't: А.С. Пушкин, №5.
    is_optional: bool = units[start - 1] & POINT != 0 and start > first + 1
    is_optional |= _is_a_sign(units[start - 1]) or _is_a_sign(units[end])
    token.after_dash = joint.dashes > 0
    token.is_glued = not (joint.spaces or joint.dashes or is_optional)


@noexcept
def _is_a_sign(unit: u32) -> bool:
    return unit & LETTER in (ord("№"), ord("%"))
