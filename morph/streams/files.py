"""Paths as bytes: folders walked, gzip unpacked, data passed on as soon as it comes."""

import contextlib
import io
import os
import stat
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence

STANDARD_INPUT = "-"
HERE = "\0"  # as a path: the current folder, with no ./ before its files' names
_CHUNK = 1 << 16
_GZIP = b"\x1f\x8b"


class Unreadable(Exception):
    """The cause alone, without the file's name."""


def expanded(path: str) -> list[str]:
    """Windows' shells leave wildcards to the program."""
    if os.name != "nt" or not {"*", "?"} & set(path):
        return [path]
    import glob

    return sorted(glob.glob(path)) or [path]


def is_folder(path: str) -> bool:
    return path != STANDARD_INPUT and (path == HERE or os.path.isdir(path))


def walk(paths: Iterable[str], fail: Callable[[str, str], None]) -> Iterator[str]:
    """Depth first, in sorted order. Inside a folder, links to folders are left out, so there are
    no loops, and so are pipes and devices, which may never end."""
    waiting = list(paths)[::-1]
    while waiting:
        path = waiting.pop()
        if not is_folder(path):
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


def total_size(paths: Sequence[str]) -> int | None:
    """None if there is a pipe among them."""
    total = 0
    for path in walk(paths, lambda path, cause: None):
        with contextlib.suppress(OSError):
            status = os.stat(0 if path == STANDARD_INPUT else path)
            if not stat.S_ISREG(status.st_mode):
                return None
            total += status.st_size
    return total


def read_pieces(path: str, output: int) -> Iterator[tuple[bytes, int]]:
    """Data as soon as it comes, each piece with the number of the file's bytes that it took.

    The file that is open as descriptor `output` is refused, since it would grow for ever.
    """
    try:
        is_named = path != STANDARD_INPUT
        with open(path if is_named else 0, "rb", closefd=is_named) as file:
            status = os.fstat(file.fileno())
            is_regular = stat.S_ISREG(status.st_mode)
            if is_regular and os.path.samestat(status, os.fstat(output)):
                raise Unreadable("the input file is also the output")
            stream = _unpacked(file)
            done = 0
            while data := stream.read1(_CHUNK):
                size = file.tell() - done if is_regular else len(data)
                done += size
                yield data, size
    except (OSError, EOFError, zlib.error) as error:
        raise Unreadable(getattr(error, "strerror", None) or f"damaged gzip: {error}") from error


def _unpacked(file: io.BufferedReader) -> io.BufferedIOBase:
    if not file.peek(len(_GZIP)).startswith(_GZIP):
        return file
    import gzip

    return gzip.GzipFile(fileobj=file)
