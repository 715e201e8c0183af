# cython: nonecheck=True
"""The public face of a set of terms."""

from __future__ import annotations

import os

import cython

from morph import limits
from morph.errors import InputError
from morph.matcher import files
from morph.matcher.catalog import Catalog, listed
from morph.matcher.template import template
from morph.matcher.term import Term, with_labels
from morph.storage.container import MATCHER, Container
from morph.text.folded import checked_iterable
from morph.text.reader import check_results
from morph.text.windows import windows

if not cython.compiled:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

    from morph.dictionary.dictionary import Dictionary
    from morph.machine import *
    from morph.matcher.catalog import Terms
    from morph.matcher.results import *
    from morph.matcher.scanner import *
    from morph.matcher.tables import TermTables
    from morph.text.columns import Block
    from morph.text.folded import checked_length
    from morph.text.reader import Pool, Reader
    from morph.text.rows import Rows
    from morph.text.windows import Window
    from morph.vector import Vector


class Matcher(Pool):
    """Finds words and phrases in any grammatical form.

    `terms` is a list of strs and Terms, or a mapping from labels to them. `exact` terms are not
    inflected; `inside` terms are not inflected and match within words too. `evasion` sees through
    disguised spellings. `context` drops a hit that its neighbours show to be another word.
    Occurrences of the terms in `allow` shield the hits inside them. `capitalized` wants
    every hit to start with a capital, as a list of names does.
    """

    def __init__(
        self,
        terms: Terms,
        exact: Flag = False,
        inside: Flag = False,
        evasion: Flag = False,
        context: Flag = True,
        allow: Iterable[str] = (),
        dictionary: Dictionary | None = None,
        capitalized: Flag = False,
    ) -> None:
        from morph.matcher.builder import Builder

        if self._is_open():
            raise TypeError("a Matcher is immutable")
        wanted = listed(terms)
        allowed = listed(allow)
        if dictionary is None:
            dictionary = Dictionary()
        builder = Builder(dictionary, evasion)
        builder.add_all(wanted, exact, inside, capitalized, False)
        builder.add_all(allowed, exact, inside, False, True)
        sections, facts = builder.finish()
        facts |= {"terms": len(wanted), "allowed_terms": len(allowed), "exact": exact}
        facts |= {"inside": inside, "evasion": evasion, "context": context}
        self._open(files.assemble(sections, facts, dictionary), Catalog(wanted), dictionary)

    def _is_open(self) -> bool:
        return (cython.compiled or hasattr(self, "tables")) and self.tables is not None

    def _open(self, container: Container, catalog: Catalog, dictionary: Dictionary) -> None:
        Pool.__init__(self)
        self.tables = TermTables(container)
        self.catalog = catalog
        self.dictionary = dictionary

    @classmethod
    def from_file(
        cls,
        path: str | os.PathLike[str],
        column: Any = None,
        label_column: Any = None,
        encoding: Text | None = None,
        *,
        delimiter: Text | None = None,
        header: Any = None,
        sheet: Text | None = None,
        **options: Any,
    ) -> Matcher:
        """A matcher of the terms in a text, CSV, TSV or XLSX file.

        A column is a heading or a number from 1. The next four are needed only where a file is
        ambiguous, and the error then says so: `delimiter` is a character, "tab" or "none";
        `header` says whether the top row holds headings; `sheet` is a sheet's title. `options`
        are those of `Matcher`.
        """
        from morph.lists.files import ListOptions, read_terms

        given = ListOptions(column, label_column, encoding, delimiter, header, sheet)
        return cls(with_labels(read_terms(os.fspath(path), given)), **options)

    @classmethod
    def load(cls, path: str | os.PathLike[str] | Container) -> Matcher:
        """Open a file that `save` wrote. One of over 16 MiB is mapped, so processes share it."""
        return _restore(cls, path if isinstance(path, Container) else Container.open(path, MATCHER))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one self-contained file, replacing any old one in a single step."""
        files.complete(self.tables.container, self.catalog).save(path)

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (type(self), files.complete(self.tables.container, self.catalog))

    def __repr__(self) -> str:
        return f"<Matcher of {self.tables.container.facts().get('terms')} terms>"

    @property
    def terms(self) -> tuple[Term, ...]:
        """The terms in the order given. The `ids` of results index this."""
        return self.catalog.terms()

    def make_reader(self) -> Reader:
        return Scanner(self.tables, self.dictionary.tables)

    def scanner(self, mode: u32, counting: Flag) -> Scanner:
        scanner: Scanner = self.borrow()  # type: ignore[assignment]
        scanner.mode = mode
        scanner.counting = counting
        scanner.reset()
        return scanner

    def _results(self, text: Text, scanner: Scanner) -> Matches:
        matches: Matches = Matches.__new__(Matches)
        matches.source = text
        matches.catalog = self.catalog
        matches.take(scanner)
        return matches

    def find(self, text: Text, overlapping: Flag = False) -> Matches:
        """The leftmost-longest matches, or with `overlapping` all of them."""
        scanner = self.scanner(OVERLAPPING if overlapping else LONGEST, False)
        scanner.read_all(text)
        matches = self._results(text, scanner)
        self.give_back(scanner)
        return matches

    def search(self, text: Text) -> Match | None:
        """The first match, or None."""
        scanner = self.scanner(FIRST, False)
        scanner.read_all(text)
        match = None
        if scanner.starts.size:
            names = self.catalog[scanner.ids.data[0]]
            match = new_match(text, scanner.starts.data[0], scanner.ends.data[0], names)
        self.give_back(scanner)
        return match

    def count(self, text: Text, overlapping: Flag = False) -> int:
        """How many matches `find` would give."""
        scanner = self.scanner(OVERLAPPING if overlapping else LONGEST, True)
        scanner.read_all(text)
        count = scanner.count
        self.give_back(scanner)
        return count

    def mask(self, text: Text, char: Text = "*") -> str:
        """The text, of the same length, with every hit overwritten by `char`."""
        _check_mask(char)
        scanner = self.scanner(COVERING, False)
        scanner.read_all(text)
        masked = _masked(text, 0, length_of(text), 0, scanner, char)
        self.give_back(scanner)
        return masked

    def replace(self, text: Text, replacement: Text | Callable[[Match], str]) -> str:
        """The text with each match replaced: by a template over a Match's fields, such as
        "[{label}]", or by what a function of the Match returns."""
        substitute = replacement if callable(replacement) else template(replacement)
        pieces = []
        done: Size = 0
        match: Match
        for match in self.find(text):
            if match.start >= done:
                pieces.append(substring(text, done, match.start))
                pieces.append(substitute(match))
                done = match.end
        pieces.append(substring(text, done, length_of(text)))
        return "".join(pieces)

    def stream(self, chunks: Iterable[str], overlapping: Flag = False) -> Iterator[Match]:
        """The matches of `"".join(chunks)`, in memory that does not grow with the stream."""
        return _detached(self.find_in_windows(_checked_chunks(chunks), overlapping))

    def find_in_windows(
        self, chunks: Iterable[str], overlapping: Flag = False
    ) -> Iterator[tuple[Window, Matches]]:
        """`stream` with the text that it passes. Offsets are into each window's own text."""
        scanner = self.scanner(OVERLAPPING if overlapping else LONGEST, False)
        taken_to: Size = 0
        for window in windows(chunks, scanner.reach, scanner.token_starts, limits.STREAM_CONTEXT):
            scanner.reset()
            scanner.read_window(
                window.text, 0, max(window.start, taken_to - window.base), window.end
            )
            matches = self._results(window.text, scanner)
            if matches and not overlapping:
                taken_to = window.base + matches[-1].end
            yield window, matches

    def mask_stream(self, chunks: Iterable[str], char: Text = "*") -> Iterator[str]:
        """`mask("".join(chunks))` in pieces, in memory that does not grow with the stream."""
        _check_mask(char)
        return self._mask_stream(_checked_chunks(chunks), char)

    def _mask_stream(self, chunks: Iterator[str], char: Text) -> Iterator[str]:
        scanner = self.scanner(COVERING, False)
        covered_to: Size = 0
        for window in windows(chunks, scanner.reach, scanner.token_starts, limits.STREAM_CONTEXT):
            text, base, start, end = window
            scanner.reset()
            scanner.read_window(text, 0, start, end)
            yield _masked(text, start, end, covered_to - base, scanner, char)
            covered_to = max(covered_to, base + max(scanner.ends.tolist(), default=0))

    def find_many(self, texts: Any, overlapping: Flag = False, threads: Any = None) -> RowMatches:
        """`find` for each text of a list or column, as one result with a column of `rows`."""
        from morph.text.columns import Column

        column = Column(texts)
        mode = OVERLAPPING if overlapping else LONGEST
        joined = [Vector(), Vector(), Vector(), Vector()]
        whole: Vector
        part: Vector
        characters = 0
        for size, *parts in column.map(lambda block: self._find_block(block, mode), threads):
            characters += size
            part = parts[0]
            whole = joined[0]
            check_results(whole.size + part.size, characters)
            for whole, part in zip(joined, parts, strict=True):
                whole.extend(part.data, part.size)
        return RowMatches(column, joined[0], joined[1], joined[2], self.catalog, joined[3])

    def _find_block(self, block: Block, mode: u32) -> tuple[Any, ...]:
        scanner = self.scanner(mode, False)
        rows: Rows = block.rows
        first: Size = block.first
        last: Size = block.last
        base: Size = block.base
        numbers: Vector = Vector()
        with cython.nogil:
            for row in range(first, last):
                scanner.taken_to = 0
                rows.read(row, scanner)
                while numbers.size < scanner.starts.size:
                    numbers.push(base + row)
        found = self._results("", scanner)
        size = scanner.characters
        self.give_back(scanner)
        return size, found.start_column, found.end_column, found.id_column, numbers

    def explain(self, term: Text) -> str:
        """How a term is read under this matcher's settings, its forms, and what was guessed."""
        from morph.matcher.builder import part_of_speech
        from morph.matcher.explain import explain

        (given,) = listed([term])
        if not isinstance(given, Term):
            given = next(iter([each for each in self.terms if each == given]), Term(given))
        if not given.strip():
            raise InputError("the term is empty")
        facts = self.tables.container.facts()
        if (facts.get("inside") and not given.exact) if given.inside is None else given.inside:
            return f"{given}: matches as written, also inside words"
        if facts.get("exact") if given.exact is None else given.exact:
            return f"{given}: matches as written, as whole words"
        return explain(self.dictionary, given.text, part_of_speech(given.pos))


def _restore(kind: Any, container: Container) -> Matcher:
    matcher: Matcher = kind.__new__(kind)
    matcher._open(container, Catalog(container), files.dictionary_of(container))
    return matcher


def _detached(found: Iterable[tuple[Window, Matches]]) -> Iterator[Match]:
    """Copies, so that a kept match does not keep its whole window alive."""
    match: Match
    for window, matches in found:
        base = window.base
        for match in matches:
            yield Match(match.start + base, match.end + base, match.text, match.term, match.label)


def _checked_chunks(chunks: Iterable[str]) -> Iterator[str]:
    return iter(checked_iterable(chunks, "chunks"))


def _check_mask(char: Text) -> None:
    if checked_length(char) != 1:
        raise InputError(f"a mask is one character, got {char!r}")


def _masked(
    text: Text, start: Size, end: Size, covered_to: Size, scanner: Scanner, char: Text
) -> str:
    """`text[start:end]` with the scanner's matches, and all before `covered_to`, masked."""
    if not scanner.starts.size and covered_to <= start:
        return substring(text, start, end)
    done = max(start, min(covered_to, end))
    pieces = [char * (done - start)]
    for index in range(scanner.starts.size):
        match_start: Size = max(done, scanner.starts.data[index])
        match_end: Size = min(end, scanner.ends.data[index])
        if match_end > done:
            pieces.append(substring(text, done, match_start))
            pieces.append(char * (match_end - match_start))
            done = match_end
    pieces.append(substring(text, done, end))
    return "".join(pieces)
