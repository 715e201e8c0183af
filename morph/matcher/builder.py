"""From terms to the sections of a matcher file.

Both automata hold their keys reversed and run from the end of the text. Their outputs then list
the terms that start at a place, longest first, which is the order that results need.
"""

from __future__ import annotations

import cython

from morph.dictionary.traits import PARTS_OF_SPEECH
from morph.errors import InputError
from morph.matcher.term import Term, identity_of
from morph.trie.links import build_automaton

if not cython.compiled:
    from typing import Any

    from morph.dictionary.core import Core
    from morph.dictionary.parse import Parse
    from morph.dictionary.phrase import Phrase
    from morph.dictionary.token import *
    from morph.dictionary.traits import *
    from morph.machine import *
    from morph.matcher.family import allowed_cells, term_readings
    from morph.matcher.tables import *
    from morph.matcher.vocabulary import Vocabulary
    from morph.text.folded import Folded
    from morph.text.letters import *
    from morph.text.words import *
    from morph.trie.builder import build_trie
    from morph.trie.keys import Keys
    from morph.vector import Interner, Vector

DENSE_STATES = 1 << 16
SHORTEST_KEY = 3  # tokens; fewer would propose too many terms in vain
LONGEST_CUT = 32


def part_of_speech(name: str | None) -> int:
    """A finite verb and its infinitive are one word, whose headword is the infinitive."""
    return 0 if name is None else PARTS_OF_SPEECH.index("INFN" if name == "VERB" else name)


class Builder:
    def __init__(self, core: Core, evasion: Flag) -> None:
        self.core = core
        self.evasion = evasion
        self.terms: list[Any] = []
        self.longest = 0
        self.vocabulary = Vocabulary(core.tables)
        self.phrase = Phrase()
        self.text = Folded()
        self.other = Folded()
        self.bounds = Vector()
        # Each distinct word: its length and units; its number, its count of tokens, their symbols,
        # and its last note.
        self.words = Vector()
        self.distinct_words = Interner(self.words)
        self.tokens: list[Any] = []  # by the word's number, made when first needed
        self.places = Vector()  # where the numbers of the current term's words lie
        self.drafts = Vector()  # records, with symbols where the entries will be
        self.draft_starts = Vector([0])
        self.inside_records = Vector()
        self.records = Vector([0])
        self.slots = Vector([0, 0])
        self.distinct_slots = Interner(self.slots)
        # For each use that a word is put to: its note before, that use, and what `_slots` gave.
        self.notes = Vector([0])
        self.letter_keys = Keys()
        self.fragment_keys = Keys()
        self.has_edge_marks = self.has_spaces = self.has_capitalised = self.has_latin = False

    def add_all(
        self, terms: list[Any], exact: Flag, inside: Flag, capitalised: Flag, allowed: Flag
    ) -> None:
        """Add terms under the matcher's settings. Of equal terms, only the first counts."""
        if not allowed:
            self.terms = terms
        flags: u32 = (ALLOWED if allowed else 0) | (CAPITALISED if capitalised else 0)
        self.has_capitalised |= capitalised
        for number in range(len(terms)):
            if number & 0xFFF == 0:
                check_signals()
            term = terms[number]
            if type(term) is str or not isinstance(term, Term):
                self.add(term, number, flags, exact, inside, 0)
                continue
            self.has_capitalised |= term.capitalized
            self.add(
                term.text,
                number,
                flags | (CAPITALISED if term.capitalized else 0),
                exact if term.exact is None else term.exact,
                inside and not term.exact if term.inside is None else term.inside,
                part_of_speech(term.pos),
            )

    def add(self, text: Any, number: Size, flags: u32, exact: Flag, inside: Flag, pos: u32) -> None:
        self.text.read_str(text)
        if not split_tokens(self.text, self.bounds):
            kind = "allowed term" if flags & ALLOWED else "term"
            raise InputError(f"{kind} {number} (counting from 0) is empty: {text!r}")
        head: u32 = number << 4 | flags
        if inside:
            self._add_inside(head)
        # An allowed word shields its forms too: рубль, рубля.
        if not inside or flags & ALLOWED:
            self._add_words(text, head, exact, pos)

    def _add_inside(self, head: u32) -> None:
        self.other.squeeze(self.text)
        units = self.other.units
        # A space at an edge is part of the term; the line end of a file's line is not.
        start: Size = self.text.units[0] & BREAK != 0
        end: Size = self.other.size - (self.text.units[self.text.size - 1] & BREAK != 0)
        for index in range(start, end):
            if not units[index] & (WORD | MARK):
                units[index] = ord(" ")
                self.has_spaces = True
        self.letter_keys.add_reversed(units, start, end)
        self.inside_records.push(head)
        if self.evasion:
            for word in range(split_words(units, start, end, self.places)):
                bounds = after(self.places.data, 2 * word)
                self.fragment_keys.add(units, bounds[0], bounds[1])
                self.has_latin |= is_latin(units[bounds[0]])

    def _word(self, start: Size, end: Size) -> Size:
        """Where the number of a word of the term lies in `words`."""
        units = self.text.units
        position = self.words.size
        run = self.words.grow(end - start + 1)
        run[0] = end - start
        for index in range(end - start):
            run[1 + index] = units[start + index]
        place = self.distinct_words.intern(position) + end - start + 1
        if place > position:
            self.words.push_pair(len(self.tokens), 0)
            self.tokens.append(None)
            while start < end:
                stop = start + 1
                while stop < end and units[start] & units[stop] & WORD:
                    stop += 1
                self.words.push(self.vocabulary.written(units, start, stop))
                self.words.data[place + 1] += 1
                start = stop
            self.words.push(0)
        return place

    def _add_words(self, text: Any, head: u32, exact: Flag, pos: u32) -> None:
        units = self.text.units
        count = join_words(units, self.bounds)
        bounds = self.bounds.data
        self.has_edge_marks |= (units[bounds[0]] | units[bounds[2 * count - 1] - 1]) & MARK != 0
        places = self.places.resize(count)
        record = self.drafts.size
        self.drafts.push(head)
        for index in range(count):
            start: Size = bounds[2 * index]
            places[index] = self._word(start, bounds[2 * index + 1])
            word = after(self.words.data, places[index])
            # People put a space after a point or comma, or don't: А.С. Пушкин, ст.159.
            glued: Flag = index > 0 and bounds[2 * index - 1] == start
            glued = glued and not (units[start - 1] & POINT and start > bounds[0] + 1)
            tokens = self.drafts.grow(word[1])
            for part in range(word[1]):
                tokens[part] = word[2 + part] << 5 | (GLUED if part or glued else 0)
        if not exact and self.text.seen & RUSSIAN:
            self._inflect(text, record, count, pos)
        self.draft_starts.push(self.drafts.size)

    def _token(self, text: Any, index: Size) -> Token:
        number = self.words.data[self.places.data[index]]
        token: Token = self.tokens[number]
        if token is None:
            start = self.text.start_of(self.bounds.data[2 * index])
            end = self.text.end_of(self.bounds.data[2 * index + 1])
            token = self.tokens[number] = Token(self.core, substring(text, start, end), self.other)
        return token

    def _inflect(self, text: Any, record: Size, count: Size, pos: u32) -> None:
        """Give the record of a term of `count` words its slots, and its tokens their flags."""
        self.phrase.read([self._token(text, index) for index in range(count)], pos)
        length = self.drafts.size - record - 1
        slots = self.drafts.grow(length)
        tokens = after(self.drafts.data, record + 1)
        self.drafts.data[record] |= INFLECTS
        at: Size = 0
        for index in range(count):
            token = self.phrase.token(index)
            word = after(self.words.data, self.places.data[index])
            role = self.phrase.roles[index]
            flags: u32 = NO_YO if token.lacks_yo else 0
            for part in range(word[1]):
                slots[at + part] = 0
            if role & ROLE != FROZEN:
                found = self._slots(token, word, role & ROLE, self.phrase.cells[index], pos)
                flags = found[0] | (MAY_STAY if role & LOOSE else 0)
                for part in range(0, word[1], 2):
                    slots[at + part] = found[1 + (part >> 1)]
            for part in range(word[1]):
                tokens[at + part] |= flags
            if role & NEW_GROUP:
                tokens[at] |= OWN_GROUP
            if role & ROLE == FREE or role & ROLE == PREDICATE:
                tokens[at] |= UNLINKED
            at += word[1]

    def _slots(self, token: Token, word: Array, role: u32, cells: u32, pos: u32) -> Array:
        """The flags of an inflecting word, then a slot for each of its parts."""
        if not self.phrase.understood or role != FREE:
            pos = 0
        use: u32 = (cells if role != FREE else pos) << 4 | role << 1 | self.phrase.understood
        note = word[2 + word[1]]
        while note and self.notes.data[note + 1] != use:
            note = self.notes.data[note]
        if note:
            return after(self.notes.data, note + 2)
        readings = term_readings(token, role, cells, pos)
        if pos and not readings:
            raise InputError(f"{token.text!r} has no reading as {PARTS_OF_SPEECH[pos]}")
        allowed = allowed_cells(readings, role, cells, self.phrase.understood)
        parts: Size = (word[1] + 1) // 2
        parse: Parse
        families = sorted({self.vocabulary.family(parse, parts) for parse in readings})
        has_yo = [parse for parse in readings if parse.reading.variants]
        note = self.notes.size
        made = self.notes.grow(3 + parts)
        made[0] = word[2 + word[1]]
        made[1] = use
        made[2] = NO_YO if token.is_known and readings and not has_yo else 0
        word[2 + word[1]] = note
        for part in range(parts):
            start = self.slots.size
            self.slots.push_pair(allowed, len(families))
            for symbol, lemma in families:
                self.slots.push_pair(symbol + part, lemma)
                self.vocabulary.join(word[2 + 2 * part], symbol + part)
            made[3 + part] = self.distinct_slots.intern(start) if families else 0
        return after(made, 2)

    def _write_records(self, keys: Keys, group: Size, drafts: Vector, starts: Array) -> Size:
        """Write the records of one key, each of equal terms once. Returns how many are sought."""
        first = keys.groups.data[group]
        last = keys.groups.data[group + 1]
        seen: set[Any] | None = set() if last - first > 1 else None
        sought: Size = 0
        head = self.records.size
        for place in range(first, last):
            number = keys.order.data[place]
            draft = after(drafts.data, starts[number])
            if seen is not None and not draft[0] & ALLOWED:
                identity = identity_of(self.terms[draft[0] >> 4])
                if identity in seen:
                    continue
                seen.add(identity)
            head = self.records.size
            self.records.extend(draft, starts[number + 1] - starts[number])
            sought += not draft[0] & ALLOWED
        self.records.data[head] |= FINAL
        return sought

    def _letter_automaton(self) -> Any:
        keys = self.letter_keys
        starts: Vector = Vector(range(self.inside_records.size + 1))
        values: Vector = Vector()
        weights: Vector = Vector()
        weights.zeros(self.inside_records.size + 1)
        for group in range(keys.sort()):
            value = self.records.size
            values.push(value)
            weights.data[value] = self._write_records(keys, group, self.inside_records, starts.data)
        return build_automaton(build_trie(keys, values.data, False, None), DENSE_STATES, weights)

    def _class_keys(self) -> Keys:
        """Each term as the classes of its tokens. Its draft gets entries in place of symbols."""
        keys: Keys = Keys()
        entries = self.vocabulary.entries.data
        entry_of = self.vocabulary.entry_of.data
        for number in range(self.draft_starts.size - 1):
            draft = after(self.drafts.data, self.draft_starts.data[number])
            length: Size = self.draft_starts.data[number + 1] - self.draft_starts.data[number] - 1
            length >>= draft[0] & INFLECTS != 0
            classes = keys.letters.grow(length)
            for index in range(length):
                entry = entry_of[draft[1 + index] >> 5]
                draft[1 + index] = entry << 5 | draft[1 + index] & 31
                classes[index] = entries[entry]
            keys.close()
        return keys

    def _phrase_automaton(self) -> Any:
        """A short term's key stops where no other term shares it: the automaton
        shrinks several times, and the time stays linear. Longer keys still mean longer terms."""
        whole: Keys = self._class_keys()
        keys: Keys = Keys()
        positions: Vector = Vector()
        groups = whole.sort()
        shared_before: Size = 0
        for group in range(groups):
            if group + 8 < groups:  # sorted order is random order in memory
                prefetch(whole.ends.data, whole.first_of(group + 8))
                prefetch(self.draft_starts.data, whole.first_of(group + 8))
                prefetch(whole.key(whole.first_of(group + 4)), 0)
                prefetch(self.drafts.data, self.draft_starts.data[whole.first_of(group + 4)])
            length = whole.length(whole.first_of(group))
            classes = whole.key(whole.first_of(group))
            shared_after = whole.shared(group, group + 1) if group + 1 < groups else 0
            kept = min(length, max(shared_before + 1, shared_after + 1, SHORTEST_KEY))
            if length > LONGEST_CUT:
                kept = length
            key = keys.letters.grow(kept)
            for index in range(kept):
                key[index] = classes[kept - 1 - index]
            keys.close()
            positions.push(self.records.size)
            self.records.push(length)
            self._write_records(whole, group, self.drafts, self.draft_starts.data)
            self.longest = max(self.longest, length)
            shared_before = shared_after
        values: Vector = Vector()
        for group in range(keys.sort()):
            values.push(positions.data[keys.first_of(group)])
        return build_automaton(build_trie(keys, values.data, False, None), 0, Vector())

    def finish(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The sections, and the facts that the scanner needs."""
        self.tokens.clear()
        ones: Vector = Vector([1] * self.fragment_keys.sort())
        sections = {
            "vocabulary": self.vocabulary.finish().section(),
            "filter": self.vocabulary.filter().view(),
            "entries": self.vocabulary.entries.view(),
            "slots": self.slots.view(),
            "fragments": build_trie(self.fragment_keys, ones.data, True, None).section(),
        }
        sections |= self._letter_automaton().sections("letters")
        sections |= self._phrase_automaton().sections("phrases")
        sections["records"] = self.records.view()
        return sections, {
            "text_rules": 2,
            "longest": self.longest,
            "has_marks": self.vocabulary.has_marks,
            "has_edge_marks": self.has_edge_marks,
            "has_spaces": self.has_spaces,
            "has_capitalised": self.has_capitalised,
            "has_latin": self.has_latin or self.vocabulary.has_latin,
        }
