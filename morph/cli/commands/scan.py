"""`morph scan`: the dictionary's words in a text."""

import click

import morph
from morph.cli import options
from morph.cli.console import Output
from morph.cli.documents import Documents, Reading
from morph.cli.formats import TABLES, Table
from morph.streams.lines import all_lines
from morph.streams.passages import Search, counting, word_search

_FIELDS = ("text", "lemma")


@click.command(
    short_help="List the known words, with offsets and lemmas.",
    epilog=options.examples(
        "echo 'Ежики шли по кваргу' | morph scan",
        "echo вороненок | morph scan --inside --min-length 3",
        "morph scan --format html story.txt > story.html",
    ),
)
@options.flag("--inside", help="Also find words inside other words.")
@click.option(
    "--min-length",
    type=click.IntRange(0, 10**9, clamp=False),
    default=1,
    metavar="N",
    help="Leave out words of fewer letters.",
)
@options.no_context
@options.multiline
@options.dictionary
@options.places
@options.formats("html")
@options.reading
def scan(
    paths: tuple[str, ...],
    encoding: str | None,
    any_bytes: bool,
    inside: bool,
    min_length: int,
    no_context: bool,
    multiline: bool,
    dictionary: str | None,
    line_number: bool,
    with_filename: bool | None,
    format: str,
) -> int:
    """Print the start, end, text and lemma of each word that the dictionary knows.

    Offsets count characters from the start of the file.
    A PATH is a file, a .gz file, a folder or - for standard input, which is the default.
    """
    known = morph.Dictionary(dictionary)
    search = word_search(known, inside, min_length, not no_context, multiline)
    output = Output()
    documents = Documents(paths, Reading(encoding, any_bytes), output)
    if format == "html":
        _write_page(documents, search, output)
    else:
        hidden = ["file"] * (not documents.are_named(with_filename)) + ["line"] * (not line_number)
        table = TABLES[format](output, ["file", "line", "start", "end", *_FIELDS], hidden)
        _write_rows(documents, search, table)
    return documents.status


def _write_rows(documents: Documents, search: Search, table: Table) -> None:
    documents.each(
        lambda document: sum(
            table.rows(passage.rows(document.name, _FIELDS))
            for passage in search.passages(document.chunks)
        )
    )


def _write_page(documents: Documents, search: Search, output: Output) -> None:
    from morph.cli.page import Page

    page = Page(output, "morph scan", ["lemma"])
    documents.each(
        lambda document: page.lines(
            document.name,
            all_lines(counting(search.passages(document.chunks), ["lemma"], page.counts)),
        )
    )
    page.finish()
