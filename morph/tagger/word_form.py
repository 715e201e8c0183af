"""One reading of a word, and the other forms of its lexeme. `Parse` is its public face."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import Any, final

import cython

from morph.grammar.numerals import category_of
from morph.grammar.tag import Tag, grammemes_after
from morph.grammar.traits import NUMBER
from morph.lexicon.readings import FROM_GUESS, MOST, Reading, Readings
from morph.lexicon.tagset import Tagset
from morph.lexicon.usual_forms import choose_variant, counted_forms, usual_starts
from morph.native.markers import cfunc, inline, native, noexcept
from morph.native.primitives import Array, Size, on_stack, u32
from morph.tagger.guesser import by_ending
from morph.tagger.misspellings import load_twin
from morph.tagger.morphology import Morphology
from morph.tagger.participles import headword_as
from morph.tagger.single_words import analyse, casing_of
from morph.tagger.token_reader import TokenReader
from morph.text.letters import CAPITAL, COMPOSED, VARIANT, spelt

_MOST_VARIANTS = 1 << 12
_LONGEST_KEPT = 64


@cython.no_gc
@cython.freelist(64)
@final
@native
class WordForm:
    """It keeps the caller's `text` and how that was read; strings are spelt when asked for."""

    morphology: Morphology
    text: Any
    reading: Reading
    form: u32  # the row that it has been put into
    second: u32  # and that of a compound's second half, or 0
    score: float
    part: Size  # the number of the universal part of speech that context chose, or -1

    @cfunc
    def _spelling(self, form: u32, second: u32) -> str:
        analyzer = self.morphology.analyzer()
        analyzer.text.read_word(self.text)
        if self.reading.source == FROM_GUESS:
            analyzer.found.count = 0
            load_twin(analyzer.found, analyzer.text.units, analyzer.text.size)
        spelling = analyzer.spelling(self.reading, form, second)
        self.morphology.give_back(analyzer)
        return spelling

    @inline
    @noexcept
    def traits(self) -> u32:
        return self.morphology.tables.traits(self.form)

    @inline
    @noexcept
    def cells(self) -> u32:
        return self.morphology.tables.cells(self.form)

    @noexcept
    def is_headword(self) -> bool:
        return self.morphology.tables.headword(self.form) == self.form

    @inline
    @cfunc
    def word(self) -> str:
        return self._spelling(self.form, self.second)

    @inline
    @cfunc
    def tag(self) -> Tag:
        tagset: Tagset = self.morphology.lazy_tagset
        if tagset is None:
            tagset = self.morphology.tagset()
        return tagset.of(self.form)

    @inline
    @cfunc
    def normal_form(self) -> str:
        tables = self.morphology.tables
        return self._spelling(tables.first(self.form), tables.first(self.second))

    @inline
    @cfunc
    def lemma(self) -> str:
        tables = self.morphology.tables
        second = headword_as(tables, self.second, self.part)
        return self._spelling(headword_as(tables, self.form, self.part), second)

    @cfunc
    def identity(self) -> tuple[str, Tag, str]:
        """What two equal forms share, even across releases of a dictionary."""
        return self.word(), self.tag(), self.normal_form()

    @cfunc
    def at(self, form: u32) -> WordForm | None:
        """Another form of the lexeme. None if the other half of a compound lacks it."""
        other = new_form(self.morphology, self.text, self.reading, 1.0)
        other.form = form
        if self.second and form != self.reading.form:
            other.second = self.morphology.tables.counterpart(self.second, form)
            if not other.second:
                return None
        return other

    @cfunc
    def first(self) -> WordForm:
        first = new_form(self.morphology, self.text, self.reading, 1.0)
        first.form = self.morphology.tables.first(self.form)
        first.second = self.morphology.tables.first(self.second)
        return first

    @cfunc
    def lexeme(self) -> list[WordForm]:
        tables = self.morphology.tables
        forms = [self.at(form) for form in range(tables.first(self.form), tables.end(self.form))]
        return [form for form in forms if form is not None]

    @cfunc
    def forms_tagged(self, tag: Tag) -> list[WordForm]:
        tables = self.morphology.tables
        tagset: Tagset = self.morphology.tagset()
        text = str(tag)
        rows = range(tables.first(self.form), tables.end(self.form))
        forms = [self.at(row) for row in rows if tagset.lines[tables.tag(row)] == text]
        return [form for form in forms if form is not None]

    @cfunc
    def nearest(self, required: Iterable[Any], preferred: tuple[Any, ...]) -> WordForm | None:
        """The form that has the `required` grammemes, the `preferred` ones if it can, and
        otherwise differs least. Of its variants, the one that keeps this form's stem."""
        tagset: Tagset = self.morphology.tagset()
        found = tagset.nearest(self.form, required, preferred)
        if found.form < 0:
            return None
        return self.at(self._variant(found.form) if found.has_variants else found.form)

    @cfunc
    def _variant(self, first: u32) -> u32:
        tables = self.morphology.tables
        if tables.tag(first) == tables.tag(self.form):
            return self.form
        tagset: Tagset = self.morphology.tagset()
        read = self.reading
        key = (
            self.text,
            read.form,
            read.start,
            read.end,
            read.variants,
            self.form,
            self.second,
            first,
        )
        chosen = tagset.variants.get(key)
        if chosen is None:
            if len(tagset.variants) >= _MOST_VARIANTS:
                tagset.variants.clear()
            chosen = self._choose_variant(first)
            if len(self.text) <= _LONGEST_KEPT:
                tagset.variants[key] = chosen
        return chosen

    @cfunc
    def _choose_variant(self, first: u32) -> u32:
        tables = self.morphology.tables
        forms = [
            form
            for form in range(first, tables.end(first))
            if tables.tag(form) == tables.tag(first)
        ]
        words = [self._spelling(form, self.second) for form in forms]
        in_same_number: bool = not (tables.traits(first) ^ self.traits()) & NUMBER
        return forms[choose_variant(words, self.word(), self.lemma(), in_same_number)]

    @cfunc
    def inflect(self, required: Collection[str]) -> WordForm | None:
        """The nearest form that has these grammemes. A rare case falls back to its common one."""
        return self.inflect_preferring(required, ())

    @cfunc
    def inflect_preferring(
        self, required: Collection[str], preferred: tuple[Any, ...]
    ) -> WordForm | None:
        found = self.nearest(required, preferred)
        return found if found is not None else self.nearest(Tag.fix_rare_cases(required), preferred)

    @cfunc
    def counted(self, required: tuple[Any, ...]) -> WordForm | None:
        """The form with this number and case that follows a number: пять лет, пять вольт."""
        form: WordForm
        if "plur" not in required or self.lemma() not in counted_forms():
            return self.nearest(required, ())
        headword = new_form(self.morphology, self.text, self.reading, 1.0)
        headword.form = self.morphology.tables.headword(self.form)
        for spelling in counted_forms()[self.lemma()]:
            for form in self.lexeme():
                if form.word() == spelling and form.tag().grammemes.issuperset(required):
                    return form
            if spelling == self.lemma() and "gent" in required:  # the paradigm lacks its row
                return headword
        return headword.nearest(required, ())

    @cfunc
    def after_number(self, number: Any) -> WordForm | None:
        """The form that follows a `reduced` number."""
        # For a plain word, its row decides.
        lemma = self.lemma()
        is_plain: bool = not (self.second or lemma in counted_forms() or lemma in usual_starts())
        tagset: Tagset = self.morphology.tagset()
        key = self.form * 8 + category_of(number) * 2 + (number < 5)
        form = tagset.after_numbers.get(key) if is_plain else None
        if form is not None:
            return self.at(form)
        required = grammemes_after(number, self.tag(), self.is_adjectival())
        found = self.counted(required) if required else self
        if found is not None and is_plain:
            tagset.after_numbers[key] = found.form
        return found

    @cfunc
    def is_adjectival(self) -> bool:
        """Whether it declines as an adjective does: столовая, рабочий, насекомое."""
        tables = self.morphology.tables
        headword = tables.headword(self.form)
        suffix = tables.suffix(headword)
        return (
            tables.suffix_length(headword) == 2
            and suffix[0] in (ord("а"), ord("я"), ord("ы"), ord("и"), ord("о"), ord("е"))
            and suffix[1] in (ord("я"), ord("й"), ord("е"))
            and tables.suffix_length(tables.end(headword) - 1) == 2
            and tables.suffix(tables.end(headword) - 1)[0] in (ord("ы"), ord("и"))
        )


@inline
@cfunc
def new_form(morphology: Morphology, text: Any, reading: Reading, score: float) -> WordForm:
    made: WordForm = WordForm.__new__(WordForm)
    made.morphology = morphology
    made.text = text
    made.reading = reading
    made.form = reading.form
    made.second = reading.second
    made.score = score
    made.part = -1
    return made


@cfunc
def word_text(units: Array, size: Size) -> str:
    """The text that would be read as these units."""
    text = "".join([chr(spelt(units[index])) for index in range(size)])
    return text.capitalize() if units[0] & CAPITAL else text


@cfunc
def token_form(morphology: Morphology, token: Any, word: TokenReader, index: Size) -> WordForm:
    """A reading of the token that `word` has just read."""
    text = word_text(word.units, word.size) if word.is_respelt else token
    return new_form(morphology, text, word.found.items[index], word.found.shares[index])


@cfunc
def forms_of(morphology: Morphology, word: Any, as_name: bool) -> list[WordForm]:
    """The readings of a word alone, likeliest first; or its guesses `as_name`."""
    analyzer = morphology.analyzer()
    found: Readings = analyzer.found
    value = analyzer.look_up(word)
    units = analyzer.text.units
    size = analyzer.text.size
    if as_name:
        found.count = 0
        by_ending(found, morphology.tables.name_endings, units, 0, size, 0)
    else:
        analyse(found, units, size, value, casing_of(units, size))
    forms: list[WordForm] = []
    if found.count == 1:
        forms.append(new_form(morphology, word, found.items[0], 1.0))
    elif found.count:
        is_plain: bool = not (as_name or analyzer.text.seen & (CAPITAL | VARIANT | COMPOSED))
        if is_plain and found.is_sure(value, False):
            best = found.share_out()
        else:
            found.group(units, size)
            best = found.choose()
        if found.items[0].source == FROM_GUESS:
            _merge_repeats(found, best)
        # The likeliest lemma may owe its lead to several readings. Its best one goes first
        # all the same, and the scores are handed out in descending order.
        order = on_stack(MOST)
        for index in range(found.count):
            place = index
            while place and found.shares[order[place - 1]] < found.shares[index]:
                order[place] = order[place - 1]
                place -= 1
            order[place] = index
        forms.append(new_form(morphology, word, found.items[best], found.shares[order[0]]))
        for place in range(found.count):
            index = order[place]
            if index != best and found.shares[index] > 0:
                score = found.shares[order[len(forms)]]
                forms.append(new_form(morphology, word, found.items[index], score))
    morphology.give_back(analyzer)
    return forms


@cfunc
def _merge_repeats(found: Readings, best: Size) -> None:
    """Where two guesses came to the same thing, give one of them the share of both."""
    for index in range(found.count):
        one = found.items[index]
        for earlier in range(index):
            other = found.items[earlier]
            if (
                found.shares[earlier] > 0
                and found.groups[index] == found.groups[earlier]
                and found.tables.tag(one.form) == found.tables.tag(other.form)
                and found.tables.suffix_length(one.form) == found.tables.suffix_length(other.form)
                and one.second == other.second
            ):
                found.shares[index if index == best else earlier] = (
                    found.shares[index] + found.shares[earlier]
                )
                found.shares[earlier if index == best else index] = 0
                break
