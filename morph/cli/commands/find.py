"""`morph find`: grep, in any grammatical form."""

import re
import sys
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import click

import morph
from morph.cli import options
from morph.cli.console import HIT, NO_HIT, NUMBER, SEPARATOR, Output
from morph.cli.documents import Document, Documents, Reading
from morph.cli.formats import TABLES
from morph.cli.options import flag
from morph.cli.terms import TermFlags, labels, reads_across_lines, saved_matcher, term_options
from morph.streams.files import HERE
from morph.streams.lines import Part, by_line, first_lines, lines_in_context, selected_lines
from morph.streams.passages import (
    Passage,
    Search,
    counting,
    first_lines_with_hits,
    term_search,
    totals_of,
)

_FIELDS = ("text", "term", "label")
_LINE_BREAK = re.compile(r"[ \t\r]*\n[ \t]*")


def _number(*names: str, help: str) -> options.Decorator:
    return click.option(*names, type=click.IntRange(0, sys.maxsize), metavar="N", help=help)


@click.command(
    cls=options.ColoredCommand,
    short_help="Find words and phrases in any form, as grep does.",
    epilog=options.examples(
        "morph find -n -e 'Центральный банк' -e рубль news/",
        "morph find -f cities.csv --column city --summary --format csv archive/",
        "morph find -f terms.xlsx --multiline --format html report.txt > hits.html",
    ),
)
@term_options()
@saved_matcher
@labels
@flag("--overlapping", help="Report every hit, not only the leftmost-longest.")
@options.multiline
@flag("-v", "--invert-match", "invert", help="Select the lines with no hit.")
@flag("-o", "--only-matching", help="Print each hit on a line of its own.")
@flag("-c", "--count", help="Print the number of selected lines in each file.")
@flag("-l", "--files-with-matches", "names_only", help="Print the files with a selected line.")
@flag("-L", "--files-without-match", "other_names", help="Print the files with no selected line.")
@_number("-m", "--max-count", "most", help="Stop a file after N selected lines.")
@_number("-A", "--after-context", "after", help="Also print N lines after each selected one.")
@_number("-B", "--before-context", "before", help="Also print N lines before it.")
@_number("-C", "--context", "around", help="Also print N lines on both sides.")
@flag("-r", "-R", "--recursive", help="With no PATH, search the current folder.")
@flag("-s", "--no-messages", help="Don't report unreadable files and damaged lines.")
@flag("-w", "--word-regexp", "whole_words", help="Match whole words, as without --inside.")
@flag("-q", "--quiet", "--silent", help="Print nothing; stop at the first selected line.")
@flag("--summary", help="Print document, term and count, and the counts by label.")
@click.option(
    "--by",
    type=click.Choice(["term", "label"]),
    help="Make --summary or the page count only by that.",
)
@flag("--how", help="Add a column that says how each hit was found.")
@options.places
@options.formats("html")
@options.color
@options.reading
# What these ask of grep is always so here.
@click.option("-i", "--ignore-case", is_flag=True, hidden=True, expose_value=False)
@click.option("-F", "--fixed-strings", is_flag=True, hidden=True, expose_value=False)
def find(
    paths: tuple[str, ...],
    encoding: str | None,
    any_bytes: bool,
    saved: str | None,
    labels: frozenset[str] | None,
    overlapping: bool,
    multiline: bool,
    invert: bool,
    only_matching: bool,
    count: bool,
    names_only: bool,
    other_names: bool,
    most: int | None,
    after: int | None,
    before: int | None,
    around: int | None,
    recursive: bool,
    no_messages: bool,
    whole_words: bool,
    quiet: bool,
    summary: bool,
    by: str | None,
    how: bool,
    line_number: bool,
    with_filename: bool | None,
    format: str,
    color: str,
    **terms: Any,
) -> int:
    """Print the lines that hold a term, in any grammatical form.

    A PATH is a file, a .gz file, a folder or - for standard input, which is the default.
    The exit status is 0 if a line is selected, 1 if none is, and 2 after an error.
    """
    if summary or format == "html":
        report = "--summary" if summary else "--format html"
        options.refuse_together(
            report,
            count=count,
            names_only=names_only,
            other_names=other_names,
            only_matching=only_matching,
        )
    if summary or format != "text":
        report = "--summary" if summary else f"--format {format}"
        options.refuse_together(report, after=after, before=before, around=around)
    if by and not (summary or format == "html"):
        raise click.UsageError("--by needs --summary or --format html")
    if whole_words:
        options.refuse_together("-w", inside=terms["inside"])
    if invert:
        options.refuse_together("--invert-match", summary=summary, only_matching=only_matching)
    if how and format not in ("tsv", "csv", "jsonl"):
        raise click.UsageError("--how needs --format tsv, csv or jsonl")
    matcher = TermFlags(**terms).matcher(saved, whole_words)
    matcher.count("", labels=labels)  # a wrong label is refused even if there is no text
    search = term_search(matcher, overlapping, reads_across_lines(matcher, multiline), labels)
    output = Output(color if format == "text" else "never")
    prints_lines = format == "text" and not summary
    reading = Reading(encoding, any_bytes, keep_bytes=prints_lines, quietly=no_messages)
    documents = Documents(paths or [HERE] * recursive, reading, output)
    named = documents.are_named(with_filename)
    most = sys.maxsize if most is None else most
    reports = _Reports(documents, search, output, format, invert, most, named, line_number)
    if quiet:
        found = documents.each(reports.has_line, until_true=True)
        return 0 if found else documents.status or NO_HIT
    if summary or format == "html":
        fields = [by] if by else ["term", "label"] if _has_labels(matcher) else ["term"]
        found = reports.page(fields, not summary) if format == "html" else reports.summary(fields)
    elif names_only or other_names:
        found = reports.names(with_line=not other_names)
    elif count:
        found = reports.counts()
    elif format != "text":
        found = (
            reports.line_rows()
            if invert
            else reports.hit_rows((*_FIELDS, "how") if how else _FIELDS)
        )
    elif only_matching:
        found = documents.each(reports.print_hits)
    elif (before, after, around) != (None, None, None):
        sides = [(around or 0) if side is None else side for side in (before, after)]
        found = reports.lines_in_context(*sides)
    else:
        found = documents.each(reports.print_lines)
    return documents.status or (0 if found else NO_HIT)


def _has_labels(matcher: morph.Matcher) -> bool:
    return any(term.label is not None for term in matcher.terms)


class _Reports(NamedTuple):
    """The things that `find` can print. Each returns whether anything was selected."""

    documents: Documents
    search: Search
    output: Output
    format: str
    invert: bool
    most: int  # selected lines in a document
    with_filename: bool
    line_number: bool

    def _passages(self, document: Document) -> Iterator[Passage]:
        passages = self.search.passages(document.chunks)
        has_limit = self.most < sys.maxsize and not self.invert
        return first_lines_with_hits(passages, self.most) if has_limit else passages

    def _selected(self, passages: Iterable[Passage], whole: bool = True) -> Iterator[Part]:
        return first_lines(selected_lines(passages, self.invert, whole), self.most)

    def _lines(self, document: Document, whole: bool = True) -> Iterator[Part]:
        return self._selected(self._passages(document), whole)

    def _hits(
        self, document: Document, fields: Sequence[str] = _FIELDS
    ) -> Iterator[Iterator[tuple[Any, ...]]]:
        """A passage's rows at a time, so that none waits for more input."""
        return (passage.rows(document.name, fields) for passage in self._passages(document))

    def _print_place(self, name: str, line: int | None = None, separator: str = ":") -> None:
        if self.with_filename:
            self.output.file_name(name)
            self.output.paint(separator, SEPARATOR)
        if self.line_number and line is not None:
            self.output.paint(str(line), NUMBER)
            self.output.paint(separator, SEPARATOR)

    def _print_parts(self, line: Iterable[Part]) -> None:
        for part in line:
            if self.output.colored:
                for text, hits in part.pieces():
                    self.output.paint(text, HIT) if hits else self.output.write(text)
                self.output.write("\n" * part.is_last)
            else:
                self.output.write(part.text + "\n" * part.is_last)

    def has_line(self, document: Document) -> bool:
        return next(self._lines(document, whole=False), None) is not None

    def print_lines(self, document: Document) -> bool:
        found = False
        for first, line in by_line(self._lines(document)):
            found = True
            self._print_place(document.name, first.number)
            self._print_parts(line)
        return found

    def lines_in_context(self, before: int, after: int) -> bool:
        any_printed = False

        def report(document: Document) -> bool:
            nonlocal any_printed
            passages = self.search.passages(document.chunks)
            last = -1
            for line, selected in lines_in_context(passages, self.invert, self.most, before, after):
                if any_printed and line.number > last + 1:
                    self.output.paint("--", SEPARATOR)
                    self.output.write("\n")
                self._print_place(document.name, line.number, ":" if selected else "-")
                self._print_parts(line.parts())
                any_printed, last = True, line.number
            return last > 0

        return self.documents.each(report)

    def print_hits(self, document: Document) -> bool:
        last = None
        for rows in self._hits(document):
            for name, line, start, end, text, _, _ in rows:
                if (start, end) != last:  # several terms may match one span
                    last = start, end
                    self._print_place(name, line)
                    self.output.paint(_LINE_BREAK.sub(" ", text) if "\n" in text else text, HIT)
                    self.output.write("\n")
        return last is not None

    def hit_rows(self, fields: Sequence[str]) -> bool:
        table = TABLES[self.format](self.output, ["file", "line", "start", "end", *fields])
        return self.documents.each(
            lambda document: sum(map(table.rows, self._hits(document, fields)))
        )

    def line_rows(self) -> bool:
        table = TABLES[self.format](self.output, ["file", "line", "text"])
        return self.documents.each(lambda each: table.lines(each.name, self._lines(each)))

    def names(self, with_line: bool) -> bool:
        table = TABLES[self.format](self.output, ["file"])

        def report(document: Document) -> bool:
            found = self.has_line(document)
            if found == with_line and self.format == "text":
                self.output.file_name(document.name)
                self.output.write("\n")
            elif found == with_line:
                table.rows([(document.name,)])
            return found

        return self.documents.each(report)

    def counts(self) -> bool:
        table = TABLES[self.format](self.output, ["file", "count"], hidden=["file"])

        def report(document: Document) -> int:
            count = sum(part.is_last for part in self._lines(document, whole=False))
            if self.format == "text":
                self._print_place(document.name)
            table.rows([(document.name, count)])
            return count

        return self.documents.each(report)

    def _count(self, document: Document, fields: list[str]) -> Counter[tuple[str, ...]]:
        counts: Counter[tuple[str, ...]] = Counter()
        for passage in counting(self._passages(document), fields, counts):
            deque(passage.hits, maxlen=0)
        return counts

    def summary(self, fields: list[str]) -> bool:
        """With both fields, a row without a term is a label's total."""
        table = TABLES[self.format](self.output, ["document", fields[0], "count", *fields[1:]])

        def report(document: Document) -> bool:
            counts = self._count(document, fields)
            rows = [(document.name, key[0], count, *key[1:]) for key, count in counts.most_common()]
            totals = totals_of(counts, 1).most_common() if fields[1:] else []
            return table.rows(rows + [(document.name, "", count, label) for label, count in totals])

        return self.documents.each(report)

    def page(self, fields: list[str], with_lines: bool) -> bool:
        from morph.cli.page import Page

        page = Page(self.output, "morph find", fields)

        def report(document: Document) -> bool:
            if not with_lines:
                page.counts.update(self._count(document, fields))
                return bool(page.counts)
            passages = counting(self._passages(document), fields, page.counts)
            return page.lines(document.name, self._selected(passages))

        found = self.documents.each(report)
        page.finish()
        return found
