"""The group of commands, and the one place where errors become messages."""

import os
import signal
import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module

import click

import morph
from morph.cli import options
from morph.cli.console import TROUBLE, ReaderGone, complain, flush, silence, use_utf8

# The module of morph.cli.commands that has each command, and its name there.
_COMMANDS = {
    "check": ("check", "check"),
    "compile": ("compile", "compile_file"),
    "find": ("find", "find"),
    "inflect": ("phrases", "inflect"),
    "info": ("info", "info"),
    "lemmatize": ("lemmatize", "lemmatize"),
    "lookup": ("words", "lookup"),
    "mask": ("mask", "mask"),
    "normalize": ("phrases", "normalize"),
    "scan": ("scan", "scan"),
    "sentences": ("tag", "sentences"),
    "spell": ("phrases", "spell"),
    "tag": ("tag", "tag"),
}


class _Commands(Mapping[str, click.Command]):
    """Only the command that runs is imported: all of them would take a third of its start."""

    def __getitem__(self, name: str) -> click.Command:
        module, attribute = _COMMANDS[name]
        command: click.Command = getattr(import_module(f"morph.cli.commands.{module}"), attribute)
        return command

    def __iter__(self) -> Iterator[str]:
        return iter(_COMMANDS)

    def __len__(self) -> int:
        return len(_COMMANDS)


@click.group(
    commands=_Commands(),
    context_settings={"max_content_width": 100},
    epilog=options.examples(
        "morph lookup стали",
        "morph find -e 'Центральный банк' news/",
        "tail -f chat.log | morph mask -f list.txt",
        'eval "$(_MORPH_COMPLETE=bash_source morph)"    # completion; or zsh_source',
    ),
)
@options.dictionary
@click.version_option(morph.__version__, "-V", "--version", message="%(prog)s %(version)s")
@click.help_option("-h", "--help")
@click.pass_context
def commands(context: click.Context, dictionary: str | None) -> None:
    """Russian morphology, and a grep that finds words in any grammatical form."""
    context.default_map = {str(context.invoked_subcommand): {"dictionary": dictionary}}


def run(arguments: Sequence[str] | None, dictionary_output: str | None) -> int:
    """Run a command, and return its exit status."""
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115 - open until the process ends
    if sys.stdout is None:
        complain("standard output is closed")
        return TROUBLE
    use_utf8()
    warnings.simplefilter("default", UserWarning)
    warnings.showwarning = lambda message, *_, **__: complain(str(message))
    try:
        try:
            status = commands.main(
                arguments,
                "morph",
                standalone_mode=False,
                windows_expand_args=False,  # a * in a term or a mask is no wildcard
                obj=dictionary_output,
            )
        finally:
            flush()
    except ReaderGone:
        silence(sys.stdout)
        if hasattr(signal, "SIGPIPE"):
            signal.signal(signal.SIGPIPE, signal.SIG_DFL)
            signal.raise_signal(signal.SIGPIPE)
        return 0
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "morph"
        complain(f"{' '.join(error.format_message().split())} (see `{command} --help`)")
    except morph.MorphError as error:
        complain(str(error))
    except MemoryError:
        complain("out of memory")
    except OSError as error:
        complain(f"{error.filename or 'write error'}: {error.strerror or error}")
        silence(sys.stdout)
    else:
        return status or 0
    return TROUBLE
