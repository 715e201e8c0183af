"""`morph lemmatize`: a line of lemmas for each line of text."""

from itertools import count, repeat

import click

import morph
from morph.cli import options
from morph.cli.console import Output
from morph.cli.documents import Document, Documents, Reading
from morph.cli.passages import blocks, lines_of
from morph.cli.tables import TABLES


@click.command(
    short_help="Turn each line into a line of lemmas.",
    epilog=options.examples(
        "echo 'Нож сделан из стали.' | morph lemmatize",
        "morph lemmatize --format jsonl reviews.txt.gz",
    ),
)
@options.no_context
@options.dictionary
@options.formats()
@options.reading
def lemmatize(
    paths: tuple[str, ...],
    encoding: str | None,
    any_bytes: bool,
    no_context: bool,
    dictionary: str | None,
    format: str,
) -> int:
    """Print a line of lemmas for each line of text. Punctuation is left out.

    A PATH is a file, a .gz file, a folder or - for standard input, which is the default.
    """
    from morph.dictionary.streams import stream_lemmas

    known = morph.Dictionary(dictionary)
    output = Output()
    documents = Documents(paths, Reading(encoding, any_bytes), output)
    table = TABLES[format](output, ["file", "line", "lemmas"], hidden=["file", "line"])

    def report(document: Document) -> None:
        line = 1
        for block in blocks(document.chunks):
            if isinstance(block, str):
                lemmas = known.lemmatize_many(lines_of(block), not no_context, threads=1)
                table.rows(zip(repeat(document.name), count(line), lemmas))
                line += len(lemmas)
            else:
                parts = stream_lemmas(known, block, not no_context)
                table.long_row((document.name, line), parts, is_list=True)
                line += 1

    documents.each(report)
    return documents.status
