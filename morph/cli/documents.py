"""The paths of a command line as documents, with their errors and the progress bar."""

import contextlib
import os
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from morph.cli.console import TROUBLE, Output, from_system
from morph.errors import LimitError
from morph.streams.files import (
    HERE,
    STANDARD_INPUT,
    Unreadable,
    expanded,
    is_folder,
    read_pieces,
    total_size,
    walk,
)
from morph.streams.texts import decoded, tidied

_TRICKLE = 1 << 12  # a pipe that gives less at a time is `tail -f`, not long work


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


class Documents:
    """Hands each document to a function. One that can't be read is reported; the rest go on."""

    def __init__(self, paths: Sequence[str], reading: Reading, output: Output) -> None:
        self._paths = [found for path in paths for found in expanded(path)] or [STANDARD_INPUT]
        self._reading = reading
        self._output = output
        if reading.keep_bytes:
            output.pass_bad_bytes()
        self._done = 0
        self._total = cache(lambda: total_size(self._paths))
        self.status = 0

    def are_named(self, with_filename: bool | None) -> bool:
        """Whether text output starts with file names, by grep's rule."""
        several = len(self._paths) > 1 or is_folder(self._paths[0])
        return several if with_filename is None else with_filename

    def each(self, handle: Callable[[Document], object], until_true: bool = False) -> bool:
        """Returns whether `handle` returned a true value for any document."""
        found = False
        try:
            for path in walk(self._paths, self._fail):
                try:
                    with contextlib.closing(self._chunks(path)) as chunks:
                        found |= bool(handle(Document(_name(path), chunks)))
                except (Unreadable, LimitError) as error:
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
        encoding, any_bytes, keep_bytes, verbatim, _ = self._reading
        is_file = path != STANDARD_INPUT and os.path.isfile(path)
        report = partial(self._fail, path)
        texts = decoded(
            self._bytes(path, is_file), encoding, is_file, any_bytes, keep_bytes, report
        )
        for text in texts if verbatim else tidied(texts):
            yield text
            self._output.flush()  # the next read may wait for ever

    def _bytes(self, path: str, is_file: bool) -> Iterator[bytes]:
        for data, size in read_pieces(path, sys.stdout.fileno()):
            self._done += size
            if is_file or len(data) >= _TRICKLE:
                self._output.progress.show_bytes(self._done, self._total)
            yield data


def _name(path: str) -> str:
    return {STANDARD_INPUT: "(standard input)", HERE: os.curdir}.get(path) or from_system(path)
