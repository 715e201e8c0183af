# cython: nonecheck=True
"""The public face of a set of terms."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, SupportsIndex

from morph.dictionary.dictionary import Dictionary
from morph.dictionary.sharing import shared_morphology
from morph.errors import InputError, checked_iterable
from morph.matcher import files
from morph.matcher.catalog import Catalog, listed, without
from morph.matcher.records import BY_FORM
from morph.matcher.results import Match, Matches, RowMatches, matches_of, new_match
from morph.matcher.scan.passes import detached, find_in_windows, find_many, mask_stream, masked
from morph.matcher.scan.reporter import COVERING, FIRST, LONGEST, OVERLAPPING
from morph.matcher.scan.scanners import Scanners
from morph.matcher.sections import TermTables
from morph.matcher.template import template
from morph.matcher.term import Options, Term, checked_gap, options_of, terms_of_rows
from morph.native.markers import Visible, cfunc, public
from morph.native.primitives import Size, length_of, substring
from morph.storage.container import MATCHER, Container
from morph.tagger.morphology import Morphology
from morph.text.folded import checked_length
from morph.text.windows import Window


@public
class Matcher:
    """Finds words and phrases in any grammatical form.

    `terms` is a list of strs and Terms, or a mapping from labels to them. `exact` terms are not
    inflected; `inside` terms are not inflected and match within words too. `evasion` sees through
    disguised spellings. `context` drops a hit that its neighbours show to be another word.
    Occurrences of the terms in `allow` shield the hits inside them. `capitalized` wants
    every hit to start with a capital, as a list of names does.
    `dictionary` replaces the bundled one.

    The rest make matching looser. `person` finds a full name's surname alone. `gap` lets so many
    other words stand between two of a term's, and `any_order` lets them change places. `derived`
    finds a verb's other aspect and its noun, and a noun's adjective. `typos` finds misspellings.
    `root` finds every word that is built on a one-word term.

    Every call that searches takes `labels`, and then heeds only the terms that have one of them.
    """

    _scanners: Visible[Scanners]
    _catalog: Catalog
    __weakref__: object

    def __init__(
        self,
        terms: Iterable[str] | Mapping[str, str | Iterable[str]],
        exact: bool = False,
        inside: bool = False,
        evasion: bool = False,
        context: bool = True,
        allow: Iterable[str] = (),
        dictionary: Dictionary | None = None,
        capitalized: bool = False,
        *,
        person: bool = False,
        gap: int = 0,
        any_order: bool = False,
        derived: bool = False,
        typos: bool = False,
        root: bool = False,
    ) -> None:
        if getattr(self, "_scanners", None) is not None:
            raise TypeError("a Matcher is immutable")
        loose = bool(person), checked_gap(gap), bool(any_order), bool(derived), bool(typos)
        options = Options(bool(exact), bool(inside), bool(capitalized), 0, *loose, bool(root))
        morphology = shared_morphology(None, {}) if dictionary is None else dictionary._morphology
        self._build(listed(terms), listed(allow), options, evasion, context, morphology)

    @cfunc
    def _build(
        self,
        wanted: list[Any],
        allowed: list[Any],
        options: Options,
        evasion: bool,
        context: bool,
        morphology: Morphology,
    ) -> None:
        from morph.matcher.build.builder import Builder

        builder = Builder(morphology, evasion)
        builder.add_all(wanted, options, False)
        builder.add_all(allowed, Options(options.exact, options.inside, False), True)
        sections, facts = builder.finish()
        facts |= {"terms": len(wanted), "allowed_terms": len(allowed), **options._asdict()}
        facts |= {"evasion": bool(evasion), "context": bool(context)}
        del facts["pos"]
        container = files.assemble(sections, facts, morphology)
        self._open(container, Catalog(wanted, allowed), morphology)

    @cfunc
    def _open(self, container: Container, catalog: Catalog, morphology: Morphology) -> None:
        self._scanners = Scanners(TermTables(container), morphology)
        self._catalog = catalog

    @classmethod
    def from_file(
        cls,
        path: str | os.PathLike[str],
        column: str | int | None = None,
        label_column: str | int | None = None,
        encoding: str | None = None,
        *,
        delimiter: str | None = None,
        header: bool | None = None,
        sheet: str | None = None,
        **options: Any,
    ) -> Matcher:
        """A matcher of the terms in a text, CSV, TSV, XLSX, XLS or ODS file.

        A column is a heading or a number from 1. `encoding`, `delimiter`, `header` and `sheet`
        are needed only where an error asks for them: `delimiter` is a character, "tab" or "none";
        `header` says whether the top row holds headings; `sheet` is a sheet's title. `options`
        are those of `Matcher`.
        """
        from morph.lists.files import ListOptions, read_terms

        given = ListOptions(column, label_column, encoding, delimiter, header, sheet)
        return cls(terms_of_rows(read_terms(os.fspath(path), given)), **options)

    @classmethod
    def profanity(
        cls,
        terms: Iterable[str] | Mapping[str, str | Iterable[str]] = (),
        allow: Iterable[str] = (),
        insults: bool = False,
    ) -> Matcher:
        """The bundled filter of obscene words, with evasion. Its hits have the label "obscene".

        `insults` adds abusive and coarse words, with the label "insult". `terms` are more words
        to find, and `allow` more to spare.
        """
        matcher: Matcher = _restore(cls, files.bundled_filter(insults))
        more, spared = listed(terms), listed(allow)
        return matcher._with([*matcher.terms, *more], spared) if more or spared else matcher

    def with_terms(
        self,
        add: Iterable[str] | Mapping[str, str | Iterable[str]] = (),
        remove: Iterable[str] = (),
    ) -> Matcher:
        """A new matcher with the same options and allow list, and other terms.

        A str in `remove` takes away every term that is spelt so, in any letter case; a Term, only
        its equal. One that the matcher lacks is an error.
        """
        return self._with([*without(self.terms, listed(remove)), *listed(add)], [])

    @cfunc
    def _with(self, terms: list[Any], more_allowed: list[Any]) -> Matcher:
        tables: TermTables = self._scanners.terms
        kind: Any = type(self)
        matcher: Matcher = kind.__new__(kind)
        allowed = listed([*self.allow, *more_allowed])
        morphology = self._scanners.morphology
        matcher._build(
            listed(terms), allowed, self._options(), tables.evasion, tables.context, morphology
        )
        return matcher

    def _options(self) -> Options:
        facts = self._scanners.terms.container.facts()
        return Options(*[facts.get(name, 0) for name in Options._fields])

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Matcher:
        """Open a file that `save` wrote. One of over 16 MiB is mapped, so processes share it."""
        return _restore(cls, Container.open(path, MATCHER))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one self-contained file, replacing any old one in a single step."""
        self._file().save(path)

    def _file(self) -> Container:
        return files.complete(self._scanners.terms.container, self._catalog)

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (type(self), self._file())

    def __repr__(self) -> str:
        return f"<Matcher of {self._scanners.terms.container.facts().get('terms')} terms>"

    @property
    def terms(self) -> tuple[Term, ...]:
        """The terms in the order given. The `ids` of results index this."""
        return self._catalog.terms()

    @property
    def allow(self) -> tuple[Term, ...]:
        """The allow list, as given."""
        return self._catalog.allowed()

    @cfunc
    def _selection(self, labels: Iterable[str] | None) -> Any:
        return None if labels is None else self._catalog.selection(labels)

    def find(
        self, text: str, overlapping: bool = False, labels: Iterable[str] | None = None
    ) -> Matches:
        """The matches in a text. Of those that overlap, the first and then the longest wins,
        unless `overlapping`."""
        scanner = self._scanners.take(
            OVERLAPPING if overlapping else LONGEST, False, self._selection(labels)
        )
        scanner.read_all(text)
        matches = matches_of(text, self._catalog, scanner, scanner.take_hows())
        self._scanners.give_back(scanner)
        return matches

    def search(self, text: str, labels: Iterable[str] | None = None) -> Match | None:
        """The first match, or None."""
        scanner = self._scanners.take(FIRST, False, self._selection(labels))
        scanner.read_all(text)
        match = None
        if scanner.starts.size:
            names = self._catalog[scanner.ids.data[0]]
            how = scanner.hows.data[0] if scanner.hows.size else BY_FORM
            match = new_match(text, scanner.starts.data[0], scanner.ends.data[0], names, how)
        self._scanners.give_back(scanner)
        return match

    def count(
        self, text: str, overlapping: bool = False, labels: Iterable[str] | None = None
    ) -> int:
        """How many matches `find` would give."""
        scanner = self._scanners.take(
            OVERLAPPING if overlapping else LONGEST, True, self._selection(labels)
        )
        scanner.read_all(text)
        count = scanner.count
        self._scanners.give_back(scanner)
        return count

    def mask(self, text: str, char: str = "*", labels: Iterable[str] | None = None) -> str:
        """The text, of the same length, with every hit overwritten by `char`."""
        _check_mask(char)
        scanner = self._scanners.take(COVERING, False, self._selection(labels))
        scanner.read_all(text)
        covered = masked(text, 0, length_of(text), 0, scanner, char)
        self._scanners.give_back(scanner)
        return covered

    def replace(
        self,
        text: str,
        replacement: str | Callable[[Match], str],
        labels: Iterable[str] | None = None,
    ) -> str:
        """The text with each match replaced: by a template over a Match's fields, such as
        "[{label}]", or by what a function of the Match returns."""
        substitute = replacement if callable(replacement) else template(replacement)
        pieces = []
        done: Size = 0
        match: Match
        for match in self.find(text, False, labels):
            if match._start >= done:
                pieces.append(substring(text, done, match._start))
                pieces.append(substitute(match))
                done = match._end
        pieces.append(substring(text, done, length_of(text)))
        return "".join(pieces)

    def stream(
        self, chunks: Iterable[str], overlapping: bool = False, labels: Iterable[str] | None = None
    ) -> Iterator[Match]:
        """The matches of `"".join(chunks)`, in memory that does not grow with the stream."""
        return detached(self.find_in_windows(chunks, overlapping, labels))

    def find_in_windows(
        self, chunks: Iterable[str], overlapping: bool = False, labels: Iterable[str] | None = None
    ) -> Iterator[tuple[Window, Matches]]:
        """Like `stream`, but yields each piece of the text with its matches. Their offsets are
        into that window's `text`."""
        mode = OVERLAPPING if overlapping else LONGEST
        return find_in_windows(
            self._scanners,
            self._catalog,
            iter(checked_iterable(chunks, "chunks")),
            mode,
            self._selection(labels),
        )

    def mask_stream(
        self, chunks: Iterable[str], char: str = "*", labels: Iterable[str] | None = None
    ) -> Iterator[str]:
        """`mask("".join(chunks))` in pieces, in memory that does not grow with the stream."""
        _check_mask(char)
        return mask_stream(
            self._scanners, iter(checked_iterable(chunks, "chunks")), char, self._selection(labels)
        )

    def find_many(
        self,
        texts: Iterable[Any],
        overlapping: bool = False,
        threads: SupportsIndex | None = None,
        labels: Iterable[str] | None = None,
    ) -> RowMatches:
        """`find` for each text of a list or column, as one result with a column of `rows`."""
        mode = OVERLAPPING if overlapping else LONGEST
        return find_many(
            self._scanners, self._catalog, texts, mode, threads, self._selection(labels)
        )

    def explain(self, term: str) -> str:
        """How a term is read under this matcher's settings, its forms, and what was guessed."""
        from morph.matcher.build.explain import explain

        (given,) = listed([term])
        if not isinstance(given, Term):
            given = next(iter([each for each in self.terms if each == given]), Term(given))
        if not given.strip():
            raise InputError("the term is empty")
        return explain(self._scanners.morphology, given.text, options_of(given, self._options()))


def _restore(kind: Any, container: Container) -> Matcher:
    """Pickles name this function."""
    matcher: Matcher = kind.__new__(kind)
    matcher._open(container, Catalog(container), files.morphology_of(container))
    return matcher


def _check_mask(char: str) -> None:
    if checked_length(char) != 1:
        raise InputError(f"a mask is one character, got {char!r}")
