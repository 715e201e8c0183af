"""`morph info`: what a dictionary or matcher file holds."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

import click

import morph
from morph.cli import options
from morph.cli.console import Output, from_system, one_line
from morph.cli.formats import TABLES

if TYPE_CHECKING:
    from morph.storage.container import Container


@click.command(
    short_help="Show what a dictionary or matcher file holds.",
    epilog=options.examples("morph info", "morph info --verify terms.morph"),
)
@click.argument("file", required=False, type=options.PATH)
@options.flag("--verify", help="Check the checksum of every section.")
@options.dictionary
@options.formats()
def info(file: str | None, verify: bool, dictionary: str | None, format: str) -> None:
    """Print a file's source, licence and counts, and the size of each section.

    FILE is the bundled dictionary by default.
    """
    from morph.storage.container import Container

    path = next((given for given in (file, dictionary) if given is not None), None)
    container = Container.open(_bundled() if path is None else path)
    if verify:
        container.sections()
    output = Output()
    about = {"file": from_system(container.origin), "kind": container.kind}
    if format == "jsonl":
        row = {**about, "facts": container.facts(), "sections": container.sizes()}
        TABLES[format](output, list(row)).rows([list(row.values())])
        return
    if format == "text":
        facts = [*about.items(), *container.facts().items()]
        width = max(len(name) for name, _ in facts)
        for name, value in facts:
            output.write(one_line(f"{name.replace('_', ' '):<{width}}  {_shown(value)}") + "\n")
        output.write("\n")
    print_sizes(output, container, format)
    if verify and format == "text":
        output.write("\nEvery checksum is right.\n")


def _bundled() -> str:
    from morph.storage.bundled import BUNDLED

    if not os.path.exists(BUNDLED):
        morph.Dictionary()  # its error says how to build the file
    return BUNDLED


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        value = len(value)
    return f"{value:,}" if isinstance(value, int) else str(value)


def print_sizes(output: Output, container: Container, format: str) -> None:
    """The sections of a container that was opened from a file."""
    sizes = list(container.sizes().items())
    if format != "text":
        TABLES[format](output, ["section", "bytes"]).rows(sizes)
        return
    sizes.append(("whole file", os.path.getsize(container.origin)))
    width = max(len(name) for name, _ in sizes)
    output.write(f"{'section':<{width}}  {'bytes':>13}\n")
    for name, size in sizes:
        output.write(f"{one_line(name):<{width}}  {size:>13,}\n")
