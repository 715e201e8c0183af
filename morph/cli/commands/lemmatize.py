"""`morph lemmatize`: a line of lemmas for each line of text."""

from itertools import count, repeat

import click

import morph
from morph.cli import options
from morph.cli.console import Output
from morph.cli.documents import Document, Documents, Reading
from morph.cli.formats import TABLES
from morph.streams.rewriting import lemma_lines


@click.command(
    short_help="Turn each line into a line of lemmas.",
    epilog=options.examples(
        "echo 'Нож сделан из стали.' | morph lemmatize",
        "morph lemmatize --format jsonl reviews.txt.gz",
    ),
)
@click.option(
    "--upos",
    callback=lambda context, option, names: names and names.upper().replace(",", " ").split(),
    metavar="NOUN,ADJ",
    help="Keep only these parts of speech.",
)
@options.no_context
@options.dictionary
@options.formats()
@options.reading
def lemmatize(
    paths: tuple[str, ...],
    encoding: str | None,
    any_bytes: bool,
    upos: list[str] | None,
    no_context: bool,
    dictionary: str | None,
    format: str,
) -> int:
    """Print a line of lemmas for each line of text. Punctuation is left out.

    A PATH is a file, a .gz file, a folder or - for standard input, which is the default.
    """
    known = morph.Dictionary(dictionary)
    known.lemmatize("", False, upos)  # a wrong name is refused even if there is no text
    output = Output()
    documents = Documents(paths, Reading(encoding, any_bytes), output)
    table = TABLES[format](output, ["file", "line", "lemmas"], hidden=["file", "line"])
    join = None if format == "jsonl" else " "  # only JSON has lists

    def report(document: Document) -> None:
        line = 1
        for lemmas in lemma_lines(known, document.chunks, not no_context, upos, join):
            if isinstance(lemmas, list):
                table.rows(zip(repeat(document.name), count(line), lemmas))
                line += len(lemmas)
            else:
                table.long_row((document.name, line), lemmas, is_list=True)
                line += 1

    documents.each(report)
    return documents.status
