"""The paths of a command line as documents: folders walked, gzip unpacked, bytes decoded."""

import codecs
import contextlib
import io
import os
import re
import stat
import sys
import zlib
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from morph.cli.console import TROUBLE, Output, from_system
from morph.errors import LimitError

BOM = "\ufeff"
STANDARD_INPUT = "-"
_CHUNK = 1 << 16
_GZIP = b"\x1f\x8b"
# Without a BOM, Russian UTF-16 is valid UTF-8 in which every other character is U+0004.
_BINARY = re.compile(r"\0|\x04.\x04.\x04")
_ADVICE = "name its encoding with --encoding"
_TRICKLE = 1 << 12  # a pipe that gives less at a time is `tail -f`, not long work


class Document(NamedTuple):
    name: str
    chunks: Iterator[str]


class _Unreadable(Exception):
    """The cause alone: `Documents` adds the file's name."""


class Documents:
    """Hands each document to a function. One that can't be read is reported; the rest go on."""

    def __init__(
        self,
        paths: Sequence[str],
        encoding: str,
        any_bytes: bool,
        output: Output,
        keep_bom: bool = False,
    ) -> None:
        self._paths = paths or [STANDARD_INPUT]
        self._encoding = encoding
        self._any_bytes = any_bytes
        self._output = output
        self._keep_bom = keep_bom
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
        self._output.complain(f"{_name(path)}: {cause}")
        self.status = TROUBLE

    def _chunks(self, path: str) -> Generator[str, None, None]:
        is_first = True
        for text in _decoded(self._bytes(path), self._encoding):
            if is_first and text:
                is_first = False
                if not self._any_bytes and _BINARY.search(text):
                    raise _Unreadable(f"a binary file; if it is UTF-16, {_ADVICE}, or pass --text")
                text = text if self._keep_bom else text.removeprefix(BOM)
            yield text
            self._output.flush()  # the next read may wait for ever

    def _bytes(self, path: str) -> Iterator[bytes]:
        is_file = os.path.isfile(path)
        for data, size in _read(path):
            self._done += size
            if is_file or len(data) >= _TRICKLE:
                self._output.progress.show_bytes(self._done, self._total)
            yield data


def _name(path: str) -> str:
    return "(standard input)" if path == STANDARD_INPUT else from_system(path)


def _is_folder(path: str) -> bool:
    return path != STANDARD_INPUT and os.path.isdir(path)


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
            with os.scandir(path) as entries:
                waiting += sorted((each.path for each in entries if _is_walked(each)), reverse=True)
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


def _decoded(pieces: Iterable[bytes], encoding: str) -> Iterator[str]:
    decoder = codecs.getincrementaldecoder(encoding)()
    line = 1
    try:
        for data in pieces:
            text = decoder.decode(data)
            line += text.count("\n")
            yield text
        yield decoder.decode(b"", final=True)
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object.count(b"\n", 0, error.start)
        cause = f"line {line}: not valid {encoding}; unless the file is binary, {_ADVICE}"
        raise _Unreadable(cause) from error
