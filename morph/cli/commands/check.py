"""`morph check`: what in a list deserves a second look."""

from typing import Any

import click

from morph.cli import options
from morph.cli.console import Output
from morph.cli.formats import TABLES
from morph.cli.terms import TermFlags, saved_matcher, term_options


@click.command(
    short_help="Review a list of terms before using it.",
    epilog=options.examples(
        "morph check banned.txt",
        "morph check terms.xlsx --column Термин --inside --allow-file innocent.txt",
    ),
)
@click.argument("paths", nargs=-1, type=options.PATH, metavar="[LIST]...")
@term_options("--encoding")
@saved_matcher
@options.formats()
def check(paths: tuple[str, ...], saved: str | None, format: str, **terms: Any) -> int:
    """Print the terms that repeat others, whose forms are guessed, or that also find frequent
    words which are something else.

    Give the options that the list will be used with. The exit status is 0 if there is nothing
    to report, 1 if there is, and 2 after an error.
    """
    from morph.matcher.review import Remark, review

    flags = TermFlags(**terms)
    remarks = review(flags._replace(lists=flags.lists + paths).matcher(saved))
    TABLES[format](Output(), list(Remark._fields)).rows(remarks)
    return int(bool(remarks))
