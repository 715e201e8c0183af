"""`morph mask`: the text with its hits starred out."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import click

from morph.cli import options
from morph.cli.console import Output
from morph.cli.documents import Document, Documents, Reading
from morph.cli.formats import TABLES
from morph.cli.terms import TermFlags, labels, reads_across_lines, saved_matcher, term_options
from morph.cli.watching import WatchedMatcher
from morph.streams.lines import all_lines
from morph.streams.passages import numbered
from morph.streams.rewriting import masked_lines


def _character(argument: str) -> str:
    char = options.text(argument)
    if len(char) != 1:
        raise click.BadParameter("a mask is one character")
    return char


@click.command(
    short_help="Star out words and phrases in any form.",
    epilog=options.examples(
        "morph mask --profanity comments.txt",
        "morph mask -e дурак --evasion comments.txt",
        "tail -f chat.log | morph mask -f list.txt --allow-file innocent.txt",
    ),
)
@term_options()
@saved_matcher
@labels
@options.multiline
@click.option("--char", type=_character, default="*", metavar="C", help="Use C in place of *.")
@options.formats()
@options.reading
def mask(
    paths: tuple[str, ...],
    encoding: str | None,
    any_bytes: bool,
    saved: str | None,
    labels: frozenset[str] | None,
    multiline: bool,
    char: str,
    format: str,
    **terms: Any,
) -> int:
    """Copy the text, with each character of every hit replaced by a star.

    A PATH is a file, a .gz file, a folder or - for standard input, which is the default.
    If a list is replaced while the command runs, it takes effect from the next line.
    """
    output = Output()
    watched = WatchedMatcher(TermFlags(**terms), saved, labels, output)
    as_text = format == "text"
    reading = Reading(encoding, any_bytes, keep_bytes=as_text, verbatim=as_text)
    documents = Documents(paths, reading, output)
    table = TABLES[format](output, ["file", "line", "text"])

    def mask_run(chunks: Iterator[str]) -> Iterator[str]:
        matcher = watched.matcher
        return masked_lines(matcher, chunks, char, reads_across_lines(matcher, multiline), labels)

    def report(document: Document) -> None:
        masked = chain.from_iterable(map(mask_run, watched.runs(document.chunks)))
        if as_text:
            for text in masked:
                output.write(text)
        else:
            passages = numbered((text, ()) for text in masked)
            table.lines(document.name, all_lines(passages))

    documents.each(report)
    return documents.status
