"""Reading each term into a draft of its record: which tokens it has, and what may replace them."""

from __future__ import annotations

from typing import Any, final

from morph.errors import InputError
from morph.grammar.tag_text import PARTS_OF_SPEECH
from morph.matcher.build.term_reader import Part, TermReader
from morph.matcher.build.term_readings import allowed_cells, lack_yo
from morph.matcher.build.vocabulary import Vocabulary
from morph.matcher.sections import (
    Entry,
    Slot,
    SlotLexeme,
    TermRecord,
    TermToken,
    slots_of,
    tokens_of,
)
from morph.native.markers import Record, cfunc, native, noexcept
from morph.native.primitives import Array, Size, after, substring, u32
from morph.native.vector import Interner, Vector
from morph.phrases.members import Member
from morph.phrases.notions import FREE, FROZEN, NUMERAL, PREDICATE
from morph.tagger.morphology import Morphology
from morph.text.folded import Folded
from morph.text.letters import MARK, POINT, WORD
from morph.text.words import Bounds, bounds_in, count_bounds, join_words
from morph.trie.keys import Keys


class _Word(Record):
    """A distinct word of the terms. It follows its length and units, by which it is found."""

    number: u32
    last_use: u32  # the position of its latest _Use, or 0
    token_count: u32
    symbols: Array  # of its tokens


class _Use(Record):
    """What was worked out for a word in one role. Most words have the same few in every term."""

    previous: u32
    role: u32
    kind: u32
    cells: u32
    is_understood: u32
    is_alone: u32
    lacks_yo: u32
    slots: Array  # for each of its hyphen-separated parts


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
    distinct_slots: Interner
    words: Vector
    distinct_words: Interner
    uses: Vector
    members: list[Member | None]  # by a word's number, made when first needed
    # For the current term.
    reader: TermReader
    word_places: Vector
    member_text: Folded

    def __init__(self, morphology: Morphology) -> None:
        self.morphology = morphology
        self.vocabulary = Vocabulary(morphology.tables)
        self.records = Vector()
        self.starts = Vector([0])
        self.slots = Vector([0] * Slot.WIDTH)
        self.has_edge_marks = False
        self.distinct_slots = Interner(self.slots)
        self.words = Vector()
        self.distinct_words = Interner(self.words)
        self.uses = Vector([0])
        self.members = []
        self.reader = TermReader()
        self.word_places = Vector()
        self.member_text = Folded()

    @cfunc
    def add(self, head: u32, text: Folded, tokens: Vector) -> None:
        """Start the draft of a term as written. `tokens` become the bounds of its words."""
        units = text.units
        count = join_words(units, tokens)
        bounds = bounds_in(tokens)
        self.has_edge_marks |= (
            units[bounds[0].start] | units[bounds[count - 1].end - 1]
        ) & MARK != 0
        self.word_places.resize(count)
        self.records.push(head)
        for index in range(count):
            start: Size = bounds[index].start
            self.word_places.data[index] = self._place_of(units, start, bounds[index].end)
            word = self._word(index)
            # People put a space after a point or comma, or don't: А.С. Пушкин, ст.159.
            glued: bool = index > 0 and bounds[index - 1].end == start
            glued = glued and not (units[start - 1] & POINT and start > bounds[0].start + 1)
            for part in range(word.token_count):
                self.records.push(0)
                token = TermToken.at(self.records.data, self.records.size - TermToken.WIDTH)
                token.entry = word.symbols[part]
                token.is_glued = part > 0 or glued
        self.starts.push(self.records.size)

    @cfunc
    def inflect(self, written: Any, text: Folded, words: Vector, pos: u32) -> None:
        """Give the draft that was just added its slots, and its tokens their flags."""
        count = count_bounds(words)
        members = [self._member(written, text, words, index) for index in range(count)]
        self.reader.read(members, pos)
        start: Size = self.starts.data[self.starts.size - 2]
        length = (self.records.size - start - TermRecord.WIDTH) // TermToken.WIDTH
        self.records.grow(length)
        self.starts.data[self.starts.size - 1] = self.records.size
        record = TermRecord.at(self.records.data, start)
        record.inflects = True
        tokens = tokens_of(record)
        slots = slots_of(record, length)
        first: Size = 0
        for index in range(count):
            member: Member = members[index]
            word = self._word(index)
            use = self.reader.part(index)
            lacks_yo = member.lacks_yo
            for part in range(word.token_count):
                slots[first + part] = 0
            if use.role != FROZEN:
                known = self._use(member, word, use)
                lacks_yo = known.lacks_yo != 0
                for part in range(0, word.token_count, 2):  # hyphens lie between the parts
                    slots[first + part] = known.slots[part // 2]
            for part in range(word.token_count):
                tokens[first + part].lacks_yo = lacks_yo
                tokens[first + part].may_stay = use.may_stay
            tokens[first].opens_group = use.opens_group
            tokens[first].is_unlinked = use.role in (FREE, PREDICATE, NUMERAL)
            first += word.token_count

    @noexcept
    def _word(self, index: Size) -> _Word:
        """A word of the current term."""
        return _Word.at(self.words.data, self.word_places.data[index])

    @cfunc
    def _place_of(self, units: Array, start: Size, end: Size) -> Size:
        """Where the _Word with these units lies. It is added if it is new."""
        position = self.words.size
        self.words.push(end - start)
        self.words.extend(after(units, start), end - start)
        length = self.words.size - position
        place = self.distinct_words.intern(position) + length
        if place > position:
            self.words.grow(_Word.WIDTH)
            while start < end:
                stop = start + 1
                while stop < end and units[start] & units[stop] & WORD:
                    stop += 1
                self.words.push(self.vocabulary.written(units, start, stop))
                start = stop
            word = _Word.at(self.words.data, place)
            word.number = len(self.members)
            word.last_use = 0
            word.token_count = self.words.size - place - _Word.WIDTH
            self.members.append(None)
        return place

    @cfunc
    def _member(self, written: Any, text: Folded, words: Vector, index: Size) -> Member:
        number = self._word(index).number
        member: Member | None = self.members[number]
        if member is None:
            bounds = Bounds.nth(words.data, index)
            spelling = substring(written, text.start_of(bounds.start), text.end_of(bounds.end))
            member = self.members[number] = Member(self.morphology, spelling, self.member_text)
        return member

    @cfunc
    def _use(self, member: Member, word: _Word, wanted: Part) -> _Use:
        understood = self.reader.understood
        place = word.last_use
        while place:
            use = _Use.at(self.uses.data, place)
            if (
                (use.role == wanted.role and use.kind == wanted.kind and use.cells == wanted.cells)
                and (use.is_understood != 0) == understood
                and (use.is_alone != 0) == self.reader.is_alone
            ):
                return use
            place = use.previous
        readings = self.reader.readings(member, wanted)
        if wanted.role == FREE and wanted.kind and not readings:
            raise InputError(f"{member.text!r} has no reading as {PARTS_OF_SPEECH[wanted.kind]}")
        allowed = allowed_cells(readings, wanted.role, wanted.cells, understood)
        parts: Size = (word.token_count + 1) // 2
        families = sorted({self.vocabulary.family(reading, parts) for reading in readings})
        place = self.uses.size
        use = _Use.at(self.uses.grow(_Use.WIDTH + parts), 0)
        use.previous = word.last_use
        use.role = wanted.role
        use.kind = wanted.kind
        use.cells = wanted.cells
        use.is_understood = understood
        use.is_alone = self.reader.is_alone
        use.lacks_yo = member.is_known and lack_yo(readings)
        word.last_use = place
        for part in range(parts):
            start = self.slots.size
            slot = Slot.at(self.slots.grow(Slot.WIDTH), 0)
            slot.cells = allowed
            slot.count = len(families)
            for symbol, lemma in families:
                lexeme = SlotLexeme.at(self.slots.grow(SlotLexeme.WIDTH), 0)
                lexeme.lexeme = symbol + part
                lexeme.lemma = lemma
                self.vocabulary.join(word.symbols[2 * part], symbol + part)
            use.slots[part] = self.distinct_slots.intern(start) if families else 0
        return use

    @cfunc
    def class_keys(self) -> Keys:
        """Once the vocabulary is finished: each term as the classes of its tokens. Its draft gets
        entries in place of symbols."""
        keys: Keys = Keys()
        entry_of = self.vocabulary.entry_of.data
        for number in range(self.starts.size - 1):
            record = TermRecord.at(self.records.data, self.starts.data[number])
            size: Size = self.starts.data[number + 1] - self.starts.data[number] - TermRecord.WIDTH
            length = size // (TermToken.WIDTH + record.inflects)
            tokens = tokens_of(record)
            classes = keys.letters.grow(length)
            for index in range(length):
                entry = entry_of[tokens[index].entry]
                tokens[index].entry = entry
                classes[index] = Entry.at(self.vocabulary.entries.data, entry).token_class
            keys.close()
        return keys
