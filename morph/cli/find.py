"""`morph find`: grep, in any grammatical form."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import click

from morph.cli import options
from morph.cli.console import HIT, NO_HIT, NUMBER, SEPARATOR, Output
from morph.cli.documents import Document, Documents
from morph.cli.lines import Part, by_line, selected_lines
from morph.cli.options import flag
from morph.cli.passages import Passage, Search, counting, term_search
from morph.cli.tables import TABLES
from morph.cli.terms import TermFlags, saved_matcher, term_options

_FIELDS = ("text", "term", "label")
_LINE_BREAK = re.compile(r"[ \t\r]*\n[ \t]*")


@click.command(
    short_help="Find words and phrases in any form, as grep does.",
    epilog=options.examples(
        "morph find -n -e 'Центральный банк' -e рубль news/",
        "morph find -f cities.csv --column city --summary --format csv archive/",
        "morph find -f terms.xlsx --multiline --format html report.txt > hits.html",
    ),
)
@term_options()
@saved_matcher
@flag("--overlapping", help="Report every hit, not only the leftmost-longest.")
@options.multiline
@flag("-v", "--invert-match", "invert", help="Select the lines with no hit.")
@flag("-o", "--only-matching", help="Print each hit on a line of its own.")
@flag("-c", "--count", help="Print the number of selected lines in each file.")
@flag("-l", "--files-with-matches", "names_only", help="Print the files with a selected line.")
@flag("-q", "--quiet", help="Print nothing; stop at the first selected line.")
@flag("--summary", help="Print document, term and count.")
@options.places
@options.formats("html")
@options.color
@options.reading
# What these ask of grep is always so here.
@click.option("-r", "-i", "-F", "habit", is_flag=True, hidden=True, expose_value=False)
def find(
    paths: tuple[str, ...],
    encoding: str,
    any_bytes: bool,
    saved: str | None,
    overlapping: bool,
    multiline: bool,
    invert: bool,
    only_matching: bool,
    count: bool,
    names_only: bool,
    quiet: bool,
    summary: bool,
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
            report, count=count, names_only=names_only, only_matching=only_matching
        )
    if invert:
        options.refuse_together("--invert-match", summary=summary, only_matching=only_matching)
    search = term_search(TermFlags(**terms).matcher(saved), overlapping, multiline)
    output = Output(color if format == "text" else "never")
    documents = Documents(paths, encoding, any_bytes, output)
    named = documents.are_named(with_filename)
    reports = _Reports(documents, search, output, format, invert, named, line_number)
    if quiet:
        found = documents.each(reports.has_line, until_true=True)
        return 0 if found else documents.status or NO_HIT
    if format == "html":
        found = reports.page(with_lines=not summary)
    elif summary:
        found = reports.summary()
    elif names_only:
        found = reports.names()
    elif count:
        found = reports.counts()
    elif format != "text":
        found = reports.line_rows() if invert else reports.hit_rows()
    else:
        found = documents.each(reports.print_hits if only_matching else reports.print_lines)
    return documents.status or (0 if found else NO_HIT)


class _Reports(NamedTuple):
    """The things that `find` can print. Each returns whether anything was selected."""

    documents: Documents
    search: Search
    output: Output
    format: str
    invert: bool
    with_filename: bool
    line_number: bool

    def _passages(self, document: Document) -> Iterator[Passage]:
        return self.search.passages(document.chunks)

    def _lines(self, document: Document, whole: bool = True) -> Iterator[Part]:
        return selected_lines(self._passages(document), self.invert, whole)

    def _hits(self, document: Document) -> Iterator[Iterator[tuple[Any, ...]]]:
        """A passage's rows at a time, so that none waits for more input."""
        return (passage.rows(document.name, _FIELDS) for passage in self._passages(document))

    def _print_place(self, name: str, line: int | None = None) -> None:
        if self.with_filename:
            self.output.file_name(name)
            self.output.paint(":", SEPARATOR)
        if self.line_number and line is not None:
            self.output.paint(str(line), NUMBER)
            self.output.paint(":", SEPARATOR)

    def has_line(self, document: Document) -> bool:
        return next(self._lines(document, whole=False), None) is not None

    def print_lines(self, document: Document) -> bool:
        found = False
        for first, line in by_line(self._lines(document)):
            found = True
            self._print_place(document.name, first.number)
            for part in line:
                if self.output.colored:
                    for text, hits in part.pieces():
                        self.output.paint(text, HIT) if hits else self.output.write(text)
                    self.output.write("\n" * part.is_last)
                else:
                    self.output.write(part.text + "\n" * part.is_last)
        return found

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

    def hit_rows(self) -> bool:
        table = TABLES[self.format](self.output, ["file", "line", "start", "end", *_FIELDS])
        return self.documents.each(lambda document: sum(map(table.rows, self._hits(document))))

    def line_rows(self) -> bool:
        table = TABLES[self.format](self.output, ["file", "line", "text"])
        return self.documents.each(lambda each: table.lines(each.name, self._lines(each)))

    def names(self) -> bool:
        table = TABLES[self.format](self.output, ["file"])

        def report(document: Document) -> bool:
            found = self.has_line(document)
            if found and self.format == "text":
                self.output.file_name(document.name)
                self.output.write("\n")
            elif found:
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

    def _count_terms(self, document: Document) -> Counter[str]:
        passages = self._passages(document)
        return Counter(match.term for passage in passages for _, _, match in passage.hits)

    def summary(self) -> bool:
        table = TABLES[self.format](self.output, ["document", "term", "count"])

        def report(document: Document) -> bool:
            counts = self._count_terms(document).most_common()
            return table.rows((document.name, term, count) for term, count in counts)

        return self.documents.each(report)

    def page(self, with_lines: bool) -> bool:
        from morph.cli.page import Page

        page = Page(self.output, "morph find", "term")

        def report(document: Document) -> bool:
            if not with_lines:
                page.counts.update(self._count_terms(document))
                return bool(page.counts)
            passages = counting(self._passages(document), "term", page.counts)
            return page.lines(document.name, selected_lines(passages, self.invert))

        found = self.documents.each(report)
        page.finish()
        return found
