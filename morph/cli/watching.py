"""A matcher that follows its files, for a command that runs for days."""

import os
from collections.abc import Iterator

import click

import morph
from morph.cli.console import Output
from morph.cli.terms import TermFlags


class WatchedMatcher:
    def __init__(
        self, flags: TermFlags, saved: str | None, labels: frozenset[str] | None, output: Output
    ) -> None:
        self._flags, self._saved, self._labels, self._output = flags, saved, labels, output
        paths = [*flags.lists, *flags.allow_file, *filter(None, [saved])]
        # A pipe can be read only once, so the matcher could not be built again.
        self._paths = paths if all(map(os.path.isfile, paths)) else []
        self._versions = self._current_versions()
        self.matcher = self._open()

    def _open(self) -> morph.Matcher:
        matcher = self._flags.matcher(self._saved)
        matcher.count("", labels=self._labels)  # a wrong label is refused even if there is no text
        return matcher

    def _current_versions(self) -> list[object]:
        return list(map(_version, self._paths))

    def _refresh(self) -> bool:
        """Whether there is a new matcher. A list that can't be used leaves the old one in force."""
        versions = self._current_versions()
        if versions == self._versions:
            return False
        self._versions = versions
        try:
            self.matcher = self._open()
        except (morph.MorphError, click.UsageError, OSError) as error:
            self._output.complain(f"{error}; going on with the terms as they were")
            return False
        return True

    def runs(self, chunks: Iterator[str]) -> Iterator[Iterator[str]]:
        """The text in runs of whole lines, during each of which `matcher` stays the same. A run
        must be used up before the next is asked for."""
        pieces = _cut_at_first_line_ends(chunks)
        waiting = next(pieces, None)
        self._refresh()

        def run() -> Iterator[str]:
            nonlocal waiting
            while (piece := waiting) is not None:
                yield piece
                waiting = next(pieces, None)
                if piece.endswith("\n") and self._refresh():
                    return

        while waiting is not None:
            yield run()


def _cut_at_first_line_ends(chunks: Iterator[str]) -> Iterator[str]:
    """A busy pipe may never pause at the end of a line."""
    is_in_line = False
    for chunk in filter(None, chunks):
        end = chunk.find("\n") + 1 if is_in_line else 0
        yield from filter(None, [chunk[:end], chunk[end:]])
        is_in_line = not chunk.endswith("\n")


def _version(path: str) -> object:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
