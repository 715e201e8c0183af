"""Arguments that several commands share."""

from collections.abc import Callable
from typing import Any

import click

from morph.cli.console import from_system

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

# Whoever opens a path reports its errors, so click only completes it.
PATH = click.Path(readable=False, allow_dash=True)
_WHEN = ("auto", "always", "never")


class ColoredCommand(click.Command):
    """Takes a bare --color, as grep does. click would take the next argument for its value."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        end = args.index("--") if "--" in args else len(args)
        for place, (argument, following) in enumerate(
            zip(args[:end], [*args[1:], ""], strict=False)
        ):
            is_term = place > 0 and args[place - 1] in ("-e", "--term")
            if argument in ("--color", "--colour") and following not in _WHEN and not is_term:
                args[place] = "--color=auto"
        return super().parse_args(ctx, args)


def text(argument: str) -> str:
    try:
        return from_system(argument, "strict")
    except UnicodeError:
        raise click.BadParameter("it is not valid UTF-8") from None


def encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise click.BadParameter(f"unknown encoding {name!r}; try cp1251 or utf-16") from None
    return name


def examples(*lines: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  {line}" for line in lines)


def together(*decorators: Decorator) -> Decorator:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def flag(*names: str, help: str) -> Decorator:
    return click.option(*names, is_flag=True, help=help)


def formats(*more: str, default: str = "text") -> Decorator:
    choice = click.Choice(["text", "tsv", "csv", "jsonl", *more])
    return click.option("--format", type=choice, default=default, help="How to write the results.")


def refuse_together(first: str, **others: object) -> None:
    """Raise if any of `others`, parameters of the running command, has been given."""
    for parameter in click.get_current_context().command.params:
        if others.get(str(parameter.name)):
            name = max(parameter.opts, key=len) if isinstance(parameter, click.Option) else "a file"
            raise click.UsageError(f"{first} can't be used with {name}")


dictionary = click.option(
    "--dictionary", type=PATH, metavar="FILE", help="Use this dictionary, not the bundled one."
)
no_context = click.option(
    "--no-context", is_flag=True, help="Read each word alone, without its neighbours."
)
multiline = click.option("--multiline", is_flag=True, help="Read across line ends.")
color = click.option(
    "--color",
    "--colour",
    type=click.Choice(_WHEN),
    default="auto",
    help="When to colour. auto: on a terminal, unless NO_COLOR is set.",
)
text_encoding = click.option(
    "--encoding",
    type=encoding,
    metavar="NAME",
    help="The encoding of the text, if it is not recognised.",
)
reading: Decorator = together(
    click.argument("paths", nargs=-1, type=PATH, metavar="[PATH]..."),
    text_encoding,
    flag("-a", "--text", "any_bytes", help="Read a file even if it looks binary."),
)
places: Decorator = together(
    flag("-n", "--line-number", help="Show line numbers."),
    click.option(
        "--with-filename/--no-filename",
        "-H/-h",
        default=None,
        help="Show file names. The default for a folder or several files.",
    ),
)
