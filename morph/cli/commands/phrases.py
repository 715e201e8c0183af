"""`morph inflect`, `morph normalize` and `morph spell`: one phrase, or one for each line."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Any

import click

import morph
from morph import limits
from morph.cli import options
from morph.cli.console import TROUBLE, Output
from morph.cli.documents import Document, Documents, Reading
from morph.cli.formats import TABLES
from morph.streams.files import STANDARD_INPUT

_NUMBER_AND_PHRASE = re.compile(r"\s*([-−+]?\d+(?:\s\d{3}\b)*(?:[.,]\d+)?)(?:\s+(.*?))?\s*")
_GRAMMEMES_HELP = """

    \b
    Case    nomn gent datv accs ablt loct
    Number  sing plur
    Gender  masc femn neut
"""


def _complete_grammeme(context: click.Context, _: click.Parameter, start: str) -> list[str]:
    grammemes = morph.Dictionary().TagClass.KNOWN_GRAMMEMES
    return sorted(grammeme for grammeme in grammemes if grammeme.startswith(start))


def _grammemes(known: morph.Dictionary, arguments: Iterable[str]) -> list[str]:
    wanted = " ".join(arguments).replace(",", " ").split()
    known.TagClass.check(wanted)
    return wanted


def _batches_of_lines(chunks: Iterable[str]) -> Iterator[list[str]]:
    rest = ""
    for chunk in chunks:
        *lines, rest = (rest + chunk).split("\n")
        rest = rest[: limits.TERM_LENGTH + 1]  # enough to be refused as too long
        yield lines
    if rest:
        yield [rest]


def _convert(
    phrases: Sequence[str],
    change: Callable[[str], str],
    more: dict[str, Any],
    format: str,
    encoding: str | None,
) -> int:
    """Print each phrase as changed. `more` has the other cells of each row.

    A line that fails is reported and gives an empty one, so that the rest stay in their places.
    """
    output = Output()
    table = TABLES[format](output, ["phrase", *more, "text"], ["phrase", *more])
    if list(phrases) not in ([], [STANDARD_INPUT]):
        table.rows([(phrase, *more.values(), change(phrase)) for phrase in phrases])
        return 0
    failures = number = 0

    def row(line: str) -> tuple[Any, ...]:
        nonlocal failures, number
        number += 1
        phrase = line.removesuffix("\r")
        try:
            return phrase, *more.values(), change(phrase) if phrase.strip() else ""
        except morph.MorphError as error:
            failures += 1
            output.complain(f"line {number}: {error}")
            return phrase, *more.values(), ""

    def report(document: Document) -> None:
        for lines in _batches_of_lines(document.chunks):
            table.rows(map(row, lines))

    documents = Documents([STANDARD_INPUT], Reading(encoding, False), output)
    documents.each(report)
    return TROUBLE if failures else documents.status


@click.command(
    short_help="Put a word or phrase into another form.",
    help="""Print PHRASE in the form that has these OpenCorpora grammemes. If PHRASE is -, do so
    for each line of standard input."""
    + _GRAMMEMES_HELP
    + """    Tense   past pres futr
    Person  1per 2per 3per
    """,
    epilog=options.examples(
        "morph inflect 'Анна Шевчук' datv",
        "morph inflect 'полный год' plur ablt",
        "morph inflect - datv < staff.txt",
    ),
)
@click.argument("phrase", type=options.text)
@click.argument(
    "grammemes",
    nargs=-1,
    required=True,
    type=options.text,
    metavar="GRAMMEME...",
    shell_complete=_complete_grammeme,
)
@options.dictionary
@options.formats()
@options.text_encoding
def inflect(
    phrase: str, grammemes: Sequence[str], dictionary: str | None, format: str, encoding: str | None
) -> int:
    known = morph.Dictionary(dictionary)
    wanted = _grammemes(known, grammemes)
    more = {"grammemes": wanted}
    return _convert([phrase], lambda text: known.inflect(text, *wanted), more, format, encoding)


@click.command(
    short_help="Put a phrase into its dictionary form.",
    epilog=options.examples(
        "morph normalize 'Центрального банка России'", "morph normalize < mentions.txt"
    ),
)
@click.argument("phrases", nargs=-1, type=options.text, metavar="[PHRASE]...")
@options.dictionary
@options.formats()
@options.text_encoding
def normalize(
    phrases: Sequence[str], dictionary: str | None, format: str, encoding: str | None
) -> int:
    """Print each PHRASE in the nominative. With none, or -, do so for each line of standard
    input."""
    return _convert(phrases, morph.Dictionary(dictionary).normalize, {}, format, encoding)


@click.command(
    short_help="Write a number in words.",
    help="""Print NUMBER in words, with the PHRASE that it counts, in the form that has these
    grammemes. With no NUMBER, or -, each line of standard input is a number, perhaps followed by
    a phrase of its own."""
    + _GRAMMEMES_HELP,
    context_settings={"ignore_unknown_options": True},  # -5 is a number
    epilog=options.examples(
        "morph spell 21 копейка",
        "morph spell 2500000 рубль gent",
        "morph spell --ordinal 2025 год loc2",
        "morph spell - рубль < sums.txt",
    ),
)
@click.argument(
    "arguments",
    nargs=-1,
    type=options.text,
    metavar="[NUMBER] [PHRASE] [GRAMMEME]...",
    shell_complete=_complete_grammeme,
)
@options.flag("--ordinal", help="Write первый, not один.")
@options.dictionary
@options.formats()
@options.text_encoding
def spell(
    arguments: Sequence[str],
    ordinal: bool,
    dictionary: str | None,
    format: str,
    encoding: str | None,
) -> int:
    known = morph.Dictionary(dictionary)
    number, *rest = arguments or [STANDARD_INPUT]
    has_phrase = bool(rest) and not known.TagClass.grammeme_is_known(re.split("[ ,]", rest[0])[0])
    phrase = rest.pop(0) if has_phrase else None
    wanted = _grammemes(known, rest)

    def spelt(line: str) -> str:
        found = _NUMBER_AND_PHRASE.fullmatch(line[: limits.TERM_LENGTH + 1])
        if found is None:
            raise morph.InputError(f"{line[:80]!r} does not start with a number")
        digits = "".join(found[1].split()).replace(",", ".").replace("−", "-")
        return known.spell(Decimal(digits), found[2] or phrase, *wanted, ordinal=ordinal)

    return _convert([number], spelt, {"grammemes": wanted}, format, encoding)
