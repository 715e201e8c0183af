"""The flags that describe a matcher, and the matcher that they describe."""

from __future__ import annotations

import os
from typing import NamedTuple

import click

import morph
from morph.cli import options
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
            help="A word or phrase, or several on lines of their own.",
        ),
        click.option(
            "-f",
            "--terms",
            "--file",
            "lists",
            type=PATH,
            multiple=True,
            metavar="LIST",
            help="Terms in a text file, a CSV file or a workbook.",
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
            help="The lists' encoding, if it is not recognised.",
        ),
        click.option(
            "--delimiter",
            type=options.text,
            metavar="C",
            help="What parts their columns: a character, tab or none.",
        ),
        click.option(
            "--header/--no-header", default=None, help="Whether their top row holds headings."
        ),
        click.option("--sheet", type=options.text, metavar="NAME", help="A workbook's sheet."),
        flag("--exact", help="Match whole words, not inflected."),
        flag("--inside", help="Match inside words too, not inflected."),
        flag("--capitalized", help="Match only where a hit starts with a capital."),
        flag("--person", help="Match a full name's surname alone too."),
        click.option(
            "--gap",
            type=click.IntRange(0),
            default=0,
            metavar="N",
            help="Let up to N other words stand between two of a term's.",
        ),
        flag("--any-order", help="Match a term's words in any order."),
        flag("--derived", help="Match derived words too: увольнение, российский."),
        flag("--typos", help="Match likely misspellings too."),
        flag("--root", help="Match every word that is built on a term: придурок."),
        flag("--profanity", help="Add the bundled obscene words. Implies --evasion."),
        flag("--insults", help="Add the bundled insults and coarse words. Implies --profanity."),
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


labels = click.option(
    "--label",
    "labels",
    type=options.text,
    multiple=True,
    callback=lambda context, option, names: frozenset(names) or None,
    metavar="NAME",
    help="Heed only the terms with this label.",
)


def reads_across_lines(matcher: morph.Matcher, multiline: bool) -> bool:
    """Whose a surname is may have been said on an earlier line."""
    return multiline or matcher._scanners.terms.has_lone_surnames


class TermFlags(NamedTuple):
    terms: tuple[str, ...]
    lists: tuple[str, ...]
    column: str | None
    label_column: str | None
    list_encoding: str | None
    delimiter: str | None
    header: bool | None
    sheet: str | None
    exact: bool
    inside: bool
    capitalized: bool
    person: bool
    gap: int
    any_order: bool
    derived: bool
    typos: bool
    root: bool
    profanity: bool
    insults: bool
    evasion: bool
    allow: tuple[str, ...]
    allow_file: tuple[str, ...]
    no_context: bool
    dictionary: str | None

    def matcher(self, saved: str | None = None, whole_words: bool = False) -> morph.Matcher:
        others = self._asdict()
        if saved is None and (saved := next(filter(is_compiled, self.lists), None)):
            others["lists"] = len(self.lists) > 1
        if saved is None:
            return self._build()
        options.refuse_together(f"{saved} has its own terms and options, so it", **others)
        matcher = morph.Matcher.load(saved)
        if whole_words and matcher._scanners.terms.has_inside_terms:
            raise click.UsageError(f"{saved} matches inside words, so it can't be used with -w")
        return matcher

    def has_terms(self) -> bool:
        return bool(self.terms or self.lists or self.profanity or self.insults)

    def _build(self) -> morph.Matcher:
        if not self.has_terms():
            raise click.UsageError("give terms with -e TERM, -f LIST or --profanity")
        terms, allowed = _one_a_line(self.terms), _one_a_line(self.allow)
        if not self.lists and (self.column or self.label_column):
            raise click.UsageError("a column needs a list: -f LIST")
        for path in self.lists:
            terms += self._read(path, are_allowed=False)
        for path in self.allow_file:
            allowed += self._read(path, are_allowed=True)
        if self.profanity or self.insults:
            bundled = morph.Matcher.profanity(insults=self.insults)
            if not any(self._replace(profanity=False, insults=False, evasion=False)):
                return bundled
            options.refuse_together("--profanity", capitalized=self.capitalized)
            terms = [*map(_pinned, bundled.terms), *terms]
            allowed = [*map(_pinned, bundled.allow), *allowed]
        return morph.Matcher(
            terms,
            exact=self.exact,
            inside=self.inside,
            capitalized=self.capitalized,
            person=self.person,
            gap=self.gap,
            any_order=self.any_order,
            derived=self.derived,
            typos=self.typos,
            root=self.root,
            evasion=self.evasion or self.profanity or self.insults,
            context=not self.no_context,
            allow=allowed,
            dictionary=None if self.dictionary is None else morph.Dictionary(self.dictionary),
        )

    def _read(self, path: str, are_allowed: bool) -> list[str]:
        from morph.lists.files import ListOptions, read_terms
        from morph.matcher.term import terms_of_rows

        given = ListOptions(encoding=self.list_encoding)
        if not are_allowed:
            given = given._replace(column=self.column, label_column=self.label_column)
            given = given._replace(delimiter=self.delimiter, header=self.header, sheet=self.sheet)
        return terms_of_rows(read_terms(None if path == "-" else path, given, are_allowed))


def _pinned(term: morph.Term) -> morph.Term:
    """With the options that it has in its own list. The flags are for the user's terms."""
    exact, root = bool(term.exact), bool(term.root)
    return morph.Term(term, term.label, exact, False, derived=False, typos=False, root=root)


def _one_a_line(arguments: tuple[str, ...]) -> list[str]:
    from morph.text.folded import is_blank

    if any(map(is_blank, arguments)):
        raise click.UsageError("a term is empty")
    return [line for each in arguments for line in each.splitlines() if not is_blank(line)]


def is_compiled(path: str) -> bool:
    from morph.storage.container import MAGIC

    if not os.path.isfile(path):  # a pipe can be read only once
        return False
    with open(path, "rb") as file:
        return file.read(len(MAGIC)) == MAGIC
