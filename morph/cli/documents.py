"""The paths of a command line as documents: folders walked, gzip unpacked, bytes decoded."""

import contextlib
import io
import os
import re
import stat
import sys
import zlib
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from morph.cli.console import TROUBLE, Output, from_system
from morph.cli.passages import LONE_CR
from morph.errors import LimitError
from morph.storage.decoding import StreamDecoder

BOM = "\ufeff"
STANDARD_INPUT = "-"
HERE = "\0"  # as a path: the current folder, with no ./ before its files' names
_CHUNK = 1 << 16
_GZIP = b"\x1f\x8b"
_BAD_BYTE = re.compile("[\udc80-\udcff]")
_ADVICE = "name its encoding with --encoding"
_TRICKLE = 1 << 12  # a pipe that gives less at a time is `tail -f`, not long work
_MOST_REPORTS = 20  # of damaged lines in one file; a pipe has no such limit


class Reading(NamedTuple):
    """How to read the documents."""

    encoding: str | None
    any_bytes: bool  # neither skip binary files nor report NULs
    keep_bytes: bool = False  # leave bad bytes as surrogates, for the output to write back
    verbatim: bool = False  # leave the BOM and lone CRs too
    quietly: bool = False  # report nothing about files


class Document(NamedTuple):
    name: str
    chunks: Iterator[str]


class _Unreadable(Exception):
    """The cause alone: `Documents` adds the file's name."""


class Documents:
    """Hands each document to a function. One that can't be read is reported; the rest go on."""

    def __init__(self, paths: Sequence[str], reading: Reading, output: Output) -> None:
        self._paths = [found for path in paths for found in _expanded(path)] or [STANDARD_INPUT]
        self._reading = reading
        self._output = output
        if reading.keep_bytes:
            output.pass_bad_bytes()
        self._done = 0
        self._total = cache(lambda: _total_size(self._paths))
        self.status = 0

    def are_named(self, with_filename: bool | None) -> bool:
        """Whether text output starts with file names, by grep's rule."""
        several = len(self._paths) > 1 or _is_folder(self._paths[0])
        return several if with_filename is None else with_filename

    def each(self, handle: Callable[[Document], object], until_true: bool = False) -> bool:
        """Returns whether `handle` returned a true value for any document."""
        found = False
        try:
            for path in _files(self._paths, self._fail):
                try:
                    with contextlib.closing(self._chunks(path)) as chunks:
                        found |= bool(handle(Document(_name(path), chunks)))
                except (_Unreadable, LimitError) as error:
                    self._fail(path, str(error))
                if found and until_true:
                    break
        finally:
            self._output.progress.give_way()
        return found

    def _fail(self, path: str, cause: str) -> None:
        if not self._reading.quietly:
            self._output.complain(f"{_name(path)}: {cause}")
        self.status = TROUBLE

    def _chunks(self, path: str) -> Generator[str, None, None]:
        texts = self._texts(path)
        for text in texts if self._reading.verbatim else _tidied(texts):
            yield text
            self._output.flush()  # the next read may wait for ever

    def _texts(self, path: str) -> Iterator[str]:
        """The decoded pieces. A damaged line is reported, and stays in the text."""
        decoder = StreamDecoder(self._reading.encoding)
        is_file = path != STANDARD_INPUT and os.path.isfile(path)
        lines = _LineCounter()
        reports = last_reported = 0
        for number, data in enumerate(chain(self._bytes(path), [b""])):
            try:
                text, damage = decoder.decode(data, final=not data)
            except UnicodeError as error:
                raise _Unreadable(f"can't be decoded as {decoder.encoding}: {error}") from error
            if number == 0 and not self._reading.any_bytes:
                _refuse_binary(text, damage if is_file else [])
            done = 0
            for offset in damage if reports <= _MOST_REPORTS else ():
                line = lines.after(text[done:offset])
                done = offset
                is_nul = text[offset] == "\0"
                if line > last_reported and not (is_nul and self._reading.any_bytes):
                    cause = "has a NUL" if is_nul else f"not valid {decoder.encoding}"
                    if reports < _MOST_REPORTS:
                        self._fail(path, f"line {line}: {cause}")
                    elif reports == _MOST_REPORTS:
                        self._fail(path, f"more lines are damaged; if all are, {_ADVICE}")
                    reports += is_file
                    last_reported = line
            lines.after(text[done:])
            yield _BAD_BYTE.sub("\ufffd", text) if damage and not self._reading.keep_bytes else text

    def _bytes(self, path: str) -> Iterator[bytes]:
        is_file = os.path.isfile(path)
        for data, size in _read(path):
            self._done += size
            if is_file or len(data) >= _TRICKLE:
                self._output.progress.show_bytes(self._done, self._total)
            yield data


class _LineCounter:
    def __init__(self) -> None:
        self._line = 1
        self._after_cr = False

    def after(self, text: str) -> int:
        """Pass over a text, and return the number of the line that follows it."""
        if text:
            self._line += text.count("\n") - (self._after_cr and text[0] == "\n")
            self._line += len(LONE_CR.findall(text)) if "\r" in text else 0
            self._after_cr = text[-1] == "\r"
        return self._line


def _refuse_binary(start: str, damage: list[int]) -> None:
    # Without a BOM, Russian UTF-16 is valid UTF-8 in which every other character is U+0004.
    if "\x04" in start and 4 * start.count("\x04") > len(start) + 4:
        raise _Unreadable(f"a binary file; if it is UTF-16, {_ADVICE}, or pass --text")
    nuls = start.count("\0") if damage else 0
    if nuls and len(damage) - nuls > 100 + len(start) // 10:
        raise _Unreadable("a binary file; pass --text to read it all the same")


def _tidied(texts: Iterable[str]) -> Iterator[str]:
    """Without the BOM, and with LF for a lone CR. A last CR waits for what follows it."""
    held = ""
    is_first = True
    for text in filter(None, texts):
        text = held + (text.removeprefix(BOM) if is_first else text)
        is_first = False
        held = "\r" * text.endswith("\r")
        yield LONE_CR.sub("\n", text.removesuffix(held)) if "\r" in text else text
    if held:
        yield "\n"


def _expanded(path: str) -> list[str]:
    """Windows' shells leave wildcards to the program."""
    if os.name != "nt" or not {"*", "?"} & set(path):
        return [path]
    import glob

    return sorted(glob.glob(path)) or [path]


def _name(path: str) -> str:
    return {STANDARD_INPUT: "(standard input)", HERE: os.curdir}.get(path) or from_system(path)


def _is_folder(path: str) -> bool:
    return path != STANDARD_INPUT and (path == HERE or os.path.isdir(path))


def _files(paths: Iterable[str], fail: Callable[[str, str], None]) -> Iterator[str]:
    """Depth first, in sorted order. Inside a folder, links to folders are left out, so there are
    no loops, and so are pipes and devices, which may never end."""
    waiting = list(paths)[::-1]
    while waiting:
        path = waiting.pop()
        if not _is_folder(path):
            yield path
            continue
        try:
            with os.scandir(os.curdir if path == HERE else path) as entries:
                walked = [each for each in entries if _is_walked(each)]
            bare = path == HERE and all(each.name != STANDARD_INPUT for each in walked)
            waiting += sorted((each.name if bare else each.path for each in walked), reverse=True)
        except OSError as error:
            fail(path, str(error.strerror))


def _is_walked(entry: os.DirEntry[str]) -> bool:
    is_broken_link = entry.is_symlink() and not os.path.exists(entry)
    return is_broken_link or entry.is_dir(follow_symlinks=False) or entry.is_file()


def _total_size(paths: Sequence[str]) -> int | None:
    """None if there is a pipe among them."""
    total = 0
    for path in _files(paths, lambda path, cause: None):
        with contextlib.suppress(OSError):
            status = os.stat(0 if path == STANDARD_INPUT else path)
            if not stat.S_ISREG(status.st_mode):
                return None
            total += status.st_size
    return total


def _read(path: str) -> Iterator[tuple[bytes, int]]:
    """Data as soon as it comes, each piece with the number of the file's bytes that it took."""
    try:
        is_named = path != STANDARD_INPUT
        with open(path if is_named else 0, "rb", closefd=is_named) as file:
            status = os.fstat(file.fileno())
            is_regular = stat.S_ISREG(status.st_mode)
            if is_regular and os.path.samestat(status, os.fstat(sys.stdout.fileno())):
                raise _Unreadable("the input file is also the output")
            stream = _unpacked(file)
            done = 0
            while data := stream.read1(_CHUNK):
                size = file.tell() - done if is_regular else len(data)
                done += size
                yield data, size
    except (OSError, EOFError, zlib.error) as error:
        raise _Unreadable(getattr(error, "strerror", None) or f"damaged gzip: {error}") from error


def _unpacked(file: io.BufferedReader) -> io.BufferedIOBase:
    if not file.peek(len(_GZIP)).startswith(_GZIP):
        return file
    import gzip

    return gzip.GzipFile(fileobj=file)
