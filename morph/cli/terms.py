"""The flags that describe a matcher, and the matcher that they describe."""

from __future__ import annotations

import os
from typing import NamedTuple

import click

import morph
from morph.cli import options
from morph.cli.console import complain
from morph.cli.options import PATH, flag


def term_options(*list_encoding_aliases: str) -> options.Decorator:
    """A command passes what these collect to `TermFlags`."""
    return options.together(
        click.option(
            "-e",
            "--term",
            "terms",
            type=options.text,
            multiple=True,
            metavar="TERM",
            help="A word or phrase.",
        ),
        click.option(
            "-f",
            "--terms",
            "--file",
            "lists",
            type=PATH,
            multiple=True,
            metavar="LIST",
            help="Terms in a text, CSV, TSV or XLSX file.",
        ),
        click.option(
            "--column",
            type=options.text,
            metavar="NAME",
            help="The lists' column of terms, by heading or by number from 1.",
        ),
        click.option(
            "--label-column", type=options.text, metavar="NAME", help="Their column of labels."
        ),
        click.option(
            "--list-encoding",
            *list_encoding_aliases,
            type=options.encoding,
            metavar="NAME",
            help="The lists' encoding, if not UTF-8, UTF-16 or windows-1251.",
        ),
        flag("--exact", help="Match whole words, not inflected."),
        flag("--inside", help="Match inside words too, not inflected."),
        flag("--capitalized", help="Match only where a hit starts with a capital."),
        flag("--evasion", help="See through disguises: дypaк, д.у.р.а.к."),
        click.option(
            "--allow",
            type=options.text,
            multiple=True,
            metavar="TERM",
            help="A term that shields the hits inside it.",
        ),
        click.option(
            "--allow-file", type=PATH, multiple=True, metavar="LIST", help="A list of such terms."
        ),
        options.no_context,
        options.dictionary,
    )


saved_matcher = click.option(
    "--matcher", "saved", type=PATH, metavar="FILE", help="A matcher from `morph compile --terms`."
)


class TermFlags(NamedTuple):
    terms: tuple[str, ...]
    lists: tuple[str, ...]
    column: str | None
    label_column: str | None
    list_encoding: str | None
    exact: bool
    inside: bool
    capitalized: bool
    evasion: bool
    allow: tuple[str, ...]
    allow_file: tuple[str, ...]
    no_context: bool
    dictionary: str | None

    def matcher(self, saved: str | None = None) -> morph.Matcher:
        others = self._asdict()
        if saved is None and (saved := next(filter(_is_compiled, self.lists), None)):
            others["lists"] = len(self.lists) > 1
        if saved is None:
            return self._build()
        options.refuse_together(f"{saved} has its own terms and options, so it", **others)
        return morph.Matcher.load(saved)

    def _build(self) -> morph.Matcher:
        if not self.terms and not self.lists:
            raise click.UsageError("give terms with -e TERM or -f LIST")
        if not all(map(str.strip, self.terms + self.allow)):
            raise click.UsageError("a term is empty")
        if not self.lists and (self.column or self.label_column):
            raise click.UsageError("a column needs a list: -f LIST")
        terms = list(self.terms)
        for path in self.lists:
            terms += self._read(path, self.column, self.label_column)
        allowed = [term for path in self.allow_file for term in self._read(path)]
        return morph.Matcher(
            terms,
            exact=self.exact,
            inside=self.inside,
            capitalized=self.capitalized,
            evasion=self.evasion,
            context=not self.no_context,
            allow=[*self.allow, *allowed],
            dictionary=morph.Dictionary(self.dictionary),
        )

    def _read(self, path: str, column: str | None = None, labels: str | None = None) -> list[str]:
        from morph.matcher.termlist import read_terms, with_labels

        rows = read_terms("/dev/stdin" if path == "-" else path, column, labels, self.list_encoding)
        if not rows:
            complain(f"{path}: holds no terms")
        return with_labels(rows)


def _is_compiled(path: str) -> bool:
    from morph.storage.container import MAGIC

    if not os.path.isfile(path):  # a pipe can be read only once
        return False
    with open(path, "rb") as file:
        return file.read(len(MAGIC)) == MAGIC
