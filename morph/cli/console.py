"""Standard output and error: UTF-8, colour, and no control characters on a terminal."""

import contextlib
import errno
import io
import os
import re
import sys
from typing import TextIO

from morph.cli.progress import Progress

NO_HIT = 1
TROUBLE = 2

# grep's colours.
HIT, FILE, NUMBER, SEPARATOR = "01;31", "35", "32", "36"
BOLD, FAINT = "1", "2"

# For a character class: what moves a cursor, breaks a line or reverses the text after it.
CONTROLS = r"\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069"
_CONTROL = re.compile(f"[{CONTROLS}]")
_CONTROL_BUT_LAYOUT = re.compile(rf"[{CONTROLS}\udc80-\udcff](?<![\t\n])(?<!\r(?=\n))")


class ReaderGone(Exception):
    """Whoever read the output has closed the pipe, as `head` does."""


def escaped(match: re.Match[str]) -> str:
    is_bad_byte = "\udc80" <= match[0] <= "\udcff"
    return (
        f"\\x{ord(match[0]) & 255:x}" if is_bad_byte else match[0].encode("unicode_escape").decode()
    )


def one_line(text: str) -> str:
    r"""The text with its control characters spelt out: \n, \x1b."""
    return _CONTROL.sub(escaped, text)


def visible(text: str) -> str:
    """As `one_line`, but tabs and line ends stay."""
    return _CONTROL_BUT_LAYOUT.sub(escaped, text)


def from_system(text: str, errors: str = "backslashreplace") -> str:
    """An argument or file name, with the bytes that the locale couldn't decode read as UTF-8."""
    return text.encode("utf-8", "surrogateescape").decode("utf-8", errors)


def use_utf8() -> None:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(
                encoding="utf-8",
                errors="backslashreplace",
                newline="\n",
                write_through=False,
                line_buffering=stream.isatty(),
            )


def complain(message: str) -> None:
    try:
        print(f"morph: {one_line(from_system(message))}", file=sys.stderr, flush=True)
    except OSError:  # with no one to tell, the work goes on
        silence(sys.stderr)


def silence(stream: TextIO) -> None:
    """Or Python would try to flush the stream again as it exits."""
    with contextlib.suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def flush() -> None:
    try:
        sys.stdout.flush()
    except OSError as error:
        raise _write_error(error) from None


def _write_error(error: OSError) -> Exception:
    closed = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)
    return ReaderGone() if error.errno in closed else error


class Output:
    """Standard output. Only `paint` can send an escape sequence to a terminal."""

    def __init__(self, color: str = "auto") -> None:
        self._on_terminal = sys.stdout.isatty()
        wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        if sys.platform == "win32" and self._on_terminal:
            from morph.cli.windows_console import enable_escapes

            wanted &= enable_escapes(sys.stdout.fileno())
        self.colored = color == "always" or (color == "auto" and self._on_terminal and wanted)
        self._for_eyes = self._on_terminal or self.colored
        self.progress = Progress()

    def write(self, text: str) -> None:
        self._send(visible(text) if self._for_eyes else text)

    def paint(self, text: str, style: str) -> None:
        if self.colored and text:
            self._send(f"\x1b[{style}m{visible(text)}\x1b[m")
        else:
            self.write(text)

    def file_name(self, name: str) -> None:
        self.paint(one_line(name) if self._for_eyes else name, FILE)

    def _send(self, text: str) -> None:
        if self._on_terminal and text:
            self.progress.give_way(line_is_open=not text.endswith("\n"))
        try:
            sys.stdout.write(text)
        except OSError as error:
            raise _write_error(error) from None

    def flush(self) -> None:
        flush()

    def pass_bad_bytes(self) -> None:
        """Write the surrogates that stand for bad bytes as those bytes."""
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="surrogateescape")

    def complain(self, message: str) -> None:
        self.flush()
        self.progress.give_way()
        complain(message)
