"""`morph compile`: a dictionary file or a matcher file."""

import contextlib
import os
import stat
from collections.abc import Iterable
from typing import Any

import click

from morph.cli import options
from morph.cli.commands.info import print_sizes
from morph.cli.console import Output
from morph.cli.terms import TermFlags, is_compiled, term_options


@click.command(
    "compile",
    short_help="Make a dictionary file or a matcher file.",
    epilog=options.examples(
        "morph compile dict.opcorpora.xml.bz2 -o new.morph",
        "morph compile --terms list.txt --evasion -o list.morph",
    ),
)
@click.argument("source", required=False, type=options.PATH)
@click.option("-o", "--output", "target", type=options.PATH, metavar="FILE", help="Where to write.")
@options.flag("--automaton", help="Also store the automaton that `scan --inside` needs.")
@term_options("--encoding")
@options.formats()
@click.pass_obj
def compile_file(
    dictionary_output: str | None,
    /,
    source: str | None,
    target: str | None,
    automaton: bool,
    format: str,
    **terms: Any,
) -> None:
    """Compile a dictionary from SOURCE or, given terms, a matcher. Print each section's size.

    SOURCE is OpenCorpora's XML or text export, or a list of words. The default is the installed
    pymorphy3-dicts-ru. The options from -e to --dictionary describe a matcher.
    """
    from morph.storage.container import Container

    flags = TermFlags(**terms)
    output = Output()
    if flags.has_terms():
        options.refuse_together("--terms", source=source, automaton=automaton)
        target = _checked(target, [*flags.lists, *flags.allow_file, flags.dictionary])
        flags.matcher().save(target)
    else:
        from morph.compiler.build import compile_dictionary

        options.refuse_together("without --terms, compile makes a dictionary and", **terms)
        target = _checked(target or dictionary_output, [source])
        try:
            compile_dictionary(source, automaton, output.progress.show_step).save(target)
        finally:
            output.progress.give_way()
    print_sizes(output, Container.open(target), format)


def _checked(target: str | None, inputs: Iterable[str | None]) -> str:
    """Refuse a hopeless or harmful output before the work, not after it."""
    if not target or target == "-":
        raise click.UsageError("name the file to write with -o FILE")
    if not os.path.isdir(folder := os.path.dirname(target) or os.curdir):
        raise click.UsageError(f"{target}: can't write: there is no folder {folder}")
    for path in filter(None, inputs):
        with contextlib.suppress(OSError):  # a missing file can't be lost
            source, old = os.stat(0 if path == "-" else path), os.stat(target)
            if os.path.samestat(source, old):
                raise click.UsageError(f"{target}: the output would replace an input")
            if stat.S_ISFIFO(source.st_mode) and old.st_size and not is_compiled(target):
                raise click.UsageError(
                    f"{target}: it is no compiled file, and may be what the pipe is reading; "
                    "name another output"
                )
    return target
