"""`morph tag` and `morph sentences`: a text's tokens with their tags, and its sentences."""

from itertools import repeat

import click

import morph
from morph.cli import options
from morph.cli.console import Output
from morph.cli.documents import Document, Documents, Reading
from morph.cli.formats import TABLES

_FIELDS = ("file", "start", "end", "text", "lemma", "upos", "feats", "sentence")


@click.command(
    short_help="Give each token its lemma, part of speech and features.",
    epilog=options.examples(
        "echo 'В г. Москве выпал снег.' | morph tag",
        "morph tag --format jsonl news/",
    ),
)
@options.dictionary
@options.formats("conllu", default="conllu")
@options.reading
def tag(
    paths: tuple[str, ...],
    encoding: str | None,
    any_bytes: bool,
    dictionary: str | None,
    format: str,
) -> int:
    """Print every token with its tags in Universal Dependencies. A sentence may span lines.

    Offsets count characters from the start of the file.
    A PATH is a file, a .gz file, a folder or - for standard input, which is the default.
    """
    known = morph.Dictionary(dictionary)
    output = Output()
    documents = Documents(paths, Reading(encoding, any_bytes), output)
    if format == "conllu":
        _write_conllu(known, documents, output)
    else:
        _write_rows(known, documents, output, format)
    return documents.status


def _write_conllu(known: morph.Dictionary, documents: Documents, output: Output) -> None:
    from morph.dictionary.conllu import Writer
    from morph.streams.words import tokens_in_windows

    writer = Writer()

    def report(document: Document) -> None:
        if documents.are_named(None):
            writer.start(document.name)
        text, base = "", 0
        try:
            for (text, base, _, _), tokens in tokens_in_windows(known, document.chunks):
                output.write(writer.add(text, base, tokens._lists()))
        except BaseException:
            text = ""  # what follows the last token was not read
            raise
        finally:
            output.write(writer.finish(text, base))

    documents.each(report)


def _write_rows(known: morph.Dictionary, documents: Documents, output: Output, format: str) -> None:
    from morph.streams.words import tokens_in_windows

    table = TABLES[format](output, _FIELDS, ["file"] * (not documents.are_named(None)))

    def report(document: Document) -> None:
        for window, tokens in tokens_in_windows(known, document.chunks):
            starts, ends, *others = tokens._lists()
            offsets = (map(window.base.__add__, each) for each in (starts, ends))
            table.rows(zip(repeat(document.name), *offsets, *others))

    documents.each(report)


@click.command(
    short_help="Print a sentence a line.",
    epilog=options.examples("echo 'Цена 5 руб. за шт. Дорого!' | morph sentences"),
)
@options.dictionary
@options.formats()
@options.reading
def sentences(
    paths: tuple[str, ...],
    encoding: str | None,
    any_bytes: bool,
    dictionary: str | None,
    format: str,
) -> int:
    """Print each sentence of the text. In plain text, its line ends become spaces.

    A PATH is a file, a .gz file, a folder or - for standard input, which is the default.
    """
    from morph.streams.words import stream_sentences

    known = morph.Dictionary(dictionary)
    output = Output()
    documents = Documents(paths, Reading(encoding, any_bytes), output)
    table = TABLES[format](output, _FIELDS[:4], hidden=_FIELDS[:3])

    def report(document: Document) -> None:
        for found in stream_sentences(known, document.chunks):
            table.rows(
                (document.name, start, end, " ".join(text.split()) if format == "text" else text)
                for start, end, text in found
            )

    documents.each(report)
    return documents.status
