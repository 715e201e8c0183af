"""The `morph` command: arguments and output formats over the library."""

import gc
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn


def main(arguments: Sequence[str] | None = None, dictionary_output: str | None = None) -> NoReturn:
    """Run a command and exit. `dictionary_output` is where `compile` writes without `-o`."""
    # Dying of the signal is quiet and immediate, and tells the shell what happened.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    gc.set_threshold(100_000)  # imports and results make many objects, and few cycles

    from morph.cli.app import run  # after the signal, since importing click takes a while

    status = run(arguments, dictionary_output)
    gc.freeze()  # or Python would search them all for cycles as it exits
    sys.exit(status)
