"""One reading of a word, and the other forms of its lexeme."""

from __future__ import annotations

import cython

from morph.dictionary.numerals import category_of, grammemes_after, reduced
from morph.dictionary.tag import Tag
from morph.errors import InputError
from morph.text.folded import checked_list

if not cython.compiled:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from morph.dictionary.analysis import *
    from morph.dictionary.analyzer import Analyzer
    from morph.dictionary.core import Core
    from morph.dictionary.guess import by_ending
    from morph.dictionary.readings import *
    from morph.dictionary.tagset import Tagset
    from morph.dictionary.traits import *
    from morph.machine import *
    from morph.text.letters import *

SOURCES = ("dictionary", "user", "guess", "shape")


@cython.no_gc
@cython.freelist(64)
@cython.cclass
class Parse:
    """A word as one form of one lexeme. `Dictionary.parse` makes these.

    It keeps the caller's `text` and how that was read; strings are spelt when asked for.
    """

    if not cython.compiled:
        core: Core
        text: Any
        reading: Reading
        form: u32
        second: u32
        score: float
        digest: Size
        replaced: dict[str, Any] | None

    _fields = ("word", "tag", "normal_form", "score")

    def __init__(self) -> None:
        raise TypeError("a Parse is made by Dictionary.parse")

    def _spelling(self, form: u32, second: u32) -> str:
        analyzer: Analyzer = self.core.analyzer()
        analyzer.text.read_word(self.text)
        spelling = analyzer.spelling(self.reading, form, second)
        self.core.give_back(analyzer)
        return spelling

    def traits(self) -> u32:
        return self.core.tables.traits(self.form)

    def cells(self) -> u32:
        return self.core.tables.cells(self.form)

    def spelt_alike(self, other: Parse) -> Flag:
        """Whether two forms of one lexeme have the same affixes."""
        forms = self.core.tables.forms
        same: Flag = forms[2 * self.form] == forms[2 * other.form]
        return same and forms[2 * self.second] == forms[2 * other.second]

    def is_headword(self) -> Flag:
        return self.core.tables.headword(self.form) == self.form

    @property
    def word(self) -> str:
        """The form in lower case, with its ё."""
        if self.replaced is not None:
            return str(self.replaced["word"])
        return self._spelling(self.form, self.second)

    @property
    def tag(self) -> Tag:
        if self.replaced is not None:
            tag: Tag = self.replaced["tag"]
            return tag
        tagset: Tagset = self.core.tagset()
        return tagset.of(self.form)

    @property
    def normal_form(self) -> str:
        """The first form of the OpenCorpora lexeme, as in pymorphy3."""
        if self.replaced is not None:
            return str(self.replaced["normal_form"])
        tables = self.core.tables
        return self._spelling(tables.first(self.form), tables.first(self.second))

    @property
    def lemma(self) -> str:
        """The headword that a person would look up."""
        tables = self.core.tables
        return self._spelling(tables.headword(self.form), tables.headword(self.second))

    @property
    def source(self) -> str:
        return SOURCES[self.reading.source]

    @property
    def is_known(self) -> bool:
        if self.reading.source <= FROM_USER:
            return True
        analyzer: Analyzer = self.core.analyzer()
        known = analyzer.has(self.word)
        self.core.give_back(analyzer)
        return known

    def at(self, form: u32) -> Parse | None:
        """Another form of the lexeme. None if the other half of a compound lacks it."""
        other: Parse = new_parse(self.core, self.text, self.reading, 1.0)
        other.form = form
        if self.second and form != self.reading.form:
            other.second = self.core.tables.counterpart(self.second, form)
            if not other.second:
                return None
        return other

    @property
    def normalized(self) -> Parse:
        first: Parse = new_parse(self.core, self.text, self.reading, 1.0)
        first.form = self.core.tables.first(self.form)
        first.second = self.core.tables.first(self.second)
        return first

    @property
    def lexeme(self) -> list[Parse]:
        """Every form of the word."""
        tables = self.core.tables
        forms = [self.at(form) for form in range(tables.first(self.form), tables.end(self.form))]
        return Lexeme([form for form in forms if form is not None])

    def _nearest(self, required: Iterable[str]) -> Parse | None:
        tagset: Tagset = self.core.tagset()
        analyzer: Analyzer = self.core.analyzer()
        form = tagset.nearest(self.form, required, analyzer.chars)
        self.core.give_back(analyzer)
        return self.at(form) if form >= 0 else None

    def inflect(self, required_grammemes: Iterable[str]) -> Parse | None:
        """The nearest form that has these grammemes, or None. A rare case falls back to its
        common one."""
        required: Any = required_grammemes
        if not isinstance(required, (set, frozenset, tuple)):
            required = checked_list(required, "grammemes")
        found = self._nearest(required)
        return found if found is not None else self._nearest(Tag.fix_rare_cases(required))

    def make_agree_with_number(self, num: Any) -> Parse | None:
        """The form that follows the number: 1 год, 2 года, 5 лет."""
        return self.after_number(reduced(num), None)

    def after_number(self, number: Any, noun: Parse | None) -> Parse | None:
        """An adjective may name its `noun`. For a plain word, the answer depends on its row."""
        tables = self.core.tables
        size: Size = tables.end(self.form) - tables.first(self.form)
        is_special: Flag = size > 12 and self.lemma in self.core.counted_forms()
        if is_special or self.second or noun is not None:
            return self._after_number(number, noun, is_special)
        tagset: Tagset = self.core.tagset()
        key = self.form * 8 + category_of(number) * 2 + (number < 5)
        form = tagset.after_numbers.get(key)
        if form is not None:
            return self.at(form)
        found = self._after_number(number, None, False)
        if found is not None:
            tagset.after_numbers[key] = found.form
        return found

    def _after_number(self, number: Any, noun: Parse | None, is_special: Flag) -> Parse | None:
        tables = self.core.tables
        headword = tables.headword(self.form)
        suffix = tables.suffix(headword)
        adjectival: Flag = (  # столовая, рабочий, насекомое
            tables.suffix_length(headword) == 2
            and suffix[0] in (ord("а"), ord("я"), ord("ы"), ord("и"), ord("о"), ord("е"))
            and suffix[1] in (ord("я"), ord("й"), ord("е"))
            and tables.suffix_length(tables.end(headword) - 1) == 2
            and tables.suffix(tables.end(headword) - 1)[0] in (ord("ы"), ord("и"))
        )
        required = grammemes_after(number, self.tag, None if noun is None else noun.tag, adjectival)
        if not required:
            return self
        if is_special and "plur" in required:
            for spelling in self.core.counted_forms()[self.lemma]:
                for form in self.lexeme:
                    if form.word == spelling and form.tag.grammemes.issuperset(required):
                        return form
        return self._nearest(required)

    def _key(self) -> tuple[str, Tag, str]:
        return self.word, self.tag, self.normal_form

    def _asdict(self) -> dict[str, Any]:
        """The four fields by name."""
        return dict(zip(self._fields, self, strict=True))

    def _replace(self, **fields: Any) -> Parse:
        """A copy with other values in these fields. Its forms are still those of this reading."""
        if unknown := fields.keys() - self._fields:
            raise InputError(f"a Parse has no field {min(unknown)!r}")
        copy = new_parse(self.core, self.text, self.reading, fields.pop("score", self.score))
        copy.form = self.form
        copy.second = self.second
        copy.replaced = self._asdict() | fields if fields else self.replaced
        return copy

    def __getitem__(self, index: Any) -> Any:
        return (*self._key(), self.score)[index]

    def __iter__(self) -> Iterator[Any]:
        return iter((*self._key(), self.score))

    def __len__(self) -> int:
        return 4

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Parse):
            return NotImplemented
        parse: Parse = other
        return self._key() == parse._key()

    def __lt__(self, other: Any) -> bool:
        return self._key() < other[:3] if isinstance(other, Parse) else NotImplemented

    def __le__(self, other: Any) -> bool:
        return self._key() <= other[:3] if isinstance(other, Parse) else NotImplemented

    def __hash__(self) -> int:
        if not self.digest:
            self.digest = hash(self._key())
        return self.digest

    def __repr__(self) -> str:
        word, tag, normal_form = self._key()
        return f"Parse({word=}, {tag=}, {normal_form=}, score={self.score:.3g})"

    def __reduce__(self) -> tuple[object, ...]:
        if self.replaced is not None:
            original: Parse = self._replace()
            original.replaced = None
            return _replace_again, (original, self._asdict())
        # Row numbers would not outlive an upgrade of the dictionary; these do.
        tables = self.core.tables
        shape = tables.end(self.form) - tables.first(self.form), self.second != 0, self.source
        return _find_again, (self.core._reference(), str(self.text), self._key(), shape, self.score)


class Lexeme(list):  # type: ignore[type-arg]  # Cython can't derive from list[Parse]
    """A list of forms that a notebook shows as a table."""

    def _repr_html_(self) -> str:
        from morph.text.html import table

        return table([{"word": form.word, "tag": form.tag} for form in self], len(self))


def _replace_again(parse: Parse, fields: dict[str, Any]) -> Parse:
    return parse._replace(**fields)


def _find_again(
    core: Core, text: str, key: tuple[str, Tag, str], shape: tuple[int, bool, str], score: float
) -> Parse:
    best: Parse | None = None
    parse: Parse
    form: Parse
    for parse in parses_of(core, text, False) + parses_of(core, text, True):
        if parse.normal_form == key[2]:
            for form in parse.lexeme:
                if form.tag == key[1] and form.word == key[0]:
                    form.score = score
                    if form.__reduce__()[1][3] == shape:  # type: ignore[index]
                        return form
                    best = form if best is None else best
    if best is None:
        raise InputError(f"the dictionary no longer reads {key[0]!r} as {key[1]}")
    return best


def new_parse(core: Core, text: Any, reading: Reading, score: float) -> Parse:
    parse: Parse = Parse.__new__(Parse)
    parse.core = core
    parse.text = text
    parse.reading = reading
    parse.form = reading.form
    parse.second = reading.second
    parse.score = score
    parse.digest = 0
    parse.replaced = None
    return parse


def chosen_parse(core: Core, word: Any, choice: u32) -> Parse:
    """The reading that a scan chose. See `Analyzer.choice`."""
    analyzer: Analyzer = core.analyzer()
    index = analyzer.restore(word, choice)
    parse = new_parse(core, word, analyzer.found.items[index], analyzer.found.shares[index])
    core.give_back(analyzer)
    return parse


def parse_sentence(core: Core, tokens: list[Any]) -> list[Parse]:
    analyzer: Analyzer = core.analyzer()
    parses: list[Parse] = []
    word: Size = 0
    for token, is_word in zip(tokens, analyzer.read_tokens(tokens), strict=True):
        if is_word:
            index = analyzer.context.choose(word, False)
            score = analyzer.found.shares[index]
            parses.append(new_parse(core, token, analyzer.found.items[index], score))
            word += 1
            check_signals()
        else:
            parses.append(parses_of(core, token, False)[0])
    core.give_back(analyzer)
    return parses


def parses_of(core: Core, word: Any, as_name: Flag) -> list[Parse]:
    """The readings of a word alone, likeliest first; or its guesses `as_name`."""
    analyzer: Analyzer = core.analyzer()
    found: Readings = analyzer.found
    value = analyzer.look_up(word)
    units = analyzer.text.units
    size = analyzer.text.size
    if as_name:
        found.count = 0
        by_ending(found, core.tables.name_endings, units, 0, size, 0)
    else:
        analyse(found, units, size, value, casing_of(units, size))
    parses: list[Parse] = []
    if found.count == 1:
        parses.append(new_parse(core, word, found.items[0], 1.0))
    elif found.count:
        if (
            analyzer.text.seen & (CAPITAL | VARIANT | COMPOSED)
            or as_name
            or not found.is_sure(value, SURE)
        ):
            found.group(units, size)
            best = found.choose()
        else:
            best = found.share_out()
        if found.items[0].source == FROM_GUESS:
            _merge_repeats(found, best)
        # The likeliest lemma may owe its lead to several readings. Its best one goes first
        # all the same, and the scores are handed out in descending order.
        order = found.groups
        for index in range(found.count):
            place = index
            while place and found.shares[order[place - 1]] < found.shares[index]:
                order[place] = order[place - 1]
                place -= 1
            order[place] = index
        parses.append(new_parse(core, word, found.items[best], found.shares[order[0]]))
        for place in range(found.count):
            index = order[place]
            if index != best and found.shares[index] > 0:
                score = found.shares[order[len(parses)]]
                parses.append(new_parse(core, word, found.items[index], score))
    core.give_back(analyzer)
    return parses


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
