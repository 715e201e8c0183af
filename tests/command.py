"""Running the command as its users do: in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import morph

COMMAND = [sys.executable, "-m", "morph"]
# The package under test, wherever the process starts; and none of the developer's settings.
ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if name != "NO_COLOR"},
    "PYTHONPATH": str(Path(morph.__file__).parent.parent),
    "PYTHONUNBUFFERED": "",
    "TERM": "xterm",
}


class Result(NamedTuple):
    status: int
    out: str
    err: str


def run(*arguments, stdin=b"", **environment):
    done = subprocess.run(
        [*COMMAND, *arguments],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        env=ENVIRONMENT | environment,
        timeout=120,
    )
    return Result(done.returncode, done.stdout.decode(), done.stderr.decode())


def output(*arguments, **options):
    """What a command that must succeed prints."""
    status, out, err = run(*arguments, **options)
    assert (status, err) == (0, "")
    return out


def error(*arguments, **options):
    """The one line with which a command must fail."""
    status, _, err = run(*arguments, **options)
    assert (status, err.count("\n")) == (2, 1), err
    assert err.startswith("morph: ")
    return err.removeprefix("morph: ").rstrip()
