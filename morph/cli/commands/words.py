"""`morph lookup`: the readings of the words on the command line."""

from __future__ import annotations

import click

import morph
from morph.cli import options
from morph.cli.console import BOLD, FAINT, Output, one_line
from morph.cli.formats import TABLES

_FIELDS = ("query", "word", "lemma", "normal_form", "tag", "score", "source", "suggestions")
_NO_WORDS = ("LATN", "NUMB", "PNCT", "ROMN")
_SUGGESTIONS = 5
_GUESSES = 3


@click.command(
    cls=options.ColoredCommand,
    short_help="Show each word's readings, or near spellings.",
    epilog=options.examples("morph lookup стали малако", "morph lookup --forms ёж"),
)
@click.argument("words", nargs=-1, required=True, type=options.text, metavar="WORD...")
@options.flag("--forms", help="Show every form of each word.")
@options.dictionary
@options.formats()
@options.color
def lookup(
    words: tuple[str, ...], forms: bool, dictionary: str | None, format: str, color: str
) -> None:
    """Print the lemma, tag and score of each reading of each WORD, likeliest first.

    An unknown word gets the likeliest guesses and near spellings.
    """
    known = morph.Dictionary(dictionary)
    output = Output(color if format == "text" else "never")
    table = TABLES[format](output, _FIELDS)
    for word in words:
        readings = known.parse(word)
        is_misspelt = word not in known and not any(
            str(reading.tag).startswith(_NO_WORDS) for reading in readings
        )
        near = known.suggest(word, limit=_SUGGESTIONS) if is_misspelt and word else []
        if format == "text":
            _print_word(output, word, readings, near, forms)
            continue
        if forms:
            readings = [form for lexeme in _lexemes(readings) for form in lexeme]
        table.rows(
            (word, p.word, p.lemma, p.normal_form, str(p.tag), round(p.score, 4), p.source, near)
            for p in readings
        )


def _lexemes(readings: list[morph.Parse]) -> list[tuple[morph.Parse, ...]]:
    return list(dict.fromkeys(tuple(reading.lexeme) for reading in readings))


def _print_word(
    output: Output, word: str, readings: list[morph.Parse], near: list[str], forms: bool
) -> None:
    output.paint(one_line(word), BOLD)
    is_guessed = any(reading.source == "guess" for reading in readings)
    output.paint(" (not in the dictionary; guessed)" * is_guessed, FAINT)
    output.write("\n")
    if forms:
        for place, lexeme in enumerate(_lexemes(readings[:1] if is_guessed else readings)):
            output.write("\n" * (place > 0))
            _print_aligned(output, [(form.word, str(form.tag)) for form in lexeme])
    else:
        shown = readings[:_GUESSES] if is_guessed else readings
        _print_aligned(output, [(p.lemma, f"{p.score:.3f}  {p.tag}") for p in shown])
    if near:
        output.write(f"  near spellings: {one_line(', '.join(near))}\n")


def _print_aligned(output: Output, rows: list[tuple[str, str]]) -> None:
    width = max((len(one_line(word)) for word, _ in rows), default=0)
    for word, rest in rows:
        output.write(f"  {one_line(word):<{width}}  {rest}\n")
