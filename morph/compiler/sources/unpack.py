"""The bytes of a source file, plain or packed, a chunk at a time."""

import bz2
import gzip
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import BufferedIOBase, BufferedReader
from pathlib import Path
from typing import IO

from morph import limits
from morph.compiler.sources.progress import Progress
from morph.errors import FileError

CHUNK_SIZE = 1 << 20

# Dictionaries shrink a few dozen times. The ratio exposes a bomb long before SOURCE_SIZE does.
_LARGEST_RATIO = 200
_SIZE_FREE_OF_RATIO = 16 << 20
# zipfile raises RuntimeError for a password, and ValueError for a bad offset or name.
_READ_ERRORS = (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError, ValueError)


@contextmanager
def unpacked_chunks(path: Path, progress: Progress) -> Iterator[Iterator[bytes]]:
    """Open `path`, whatever its name says. Progress is counted in the bytes on disk."""
    with ExitStack() as stack:
        with _reading(path):
            file = stack.enter_context(path.open("rb"))
            size = path.stat().st_size
            _check_size(path, size)
            stream = _unpacked(path, file)
            stack.callback(stream.close)

        def chunks() -> Iterator[bytes]:
            unpacked = 0
            while True:
                with _reading(path):
                    chunk, packed = stream.read(CHUNK_SIZE), file.tell()
                if not chunk:
                    break
                unpacked += len(chunk)
                _check_size(path, unpacked)
                if unpacked > max(_SIZE_FREE_OF_RATIO, packed * _LARGEST_RATIO):
                    raise FileError(f"{path}: unpacks to over {_LARGEST_RATIO} times its size")
                progress(packed, size)
                yield chunk
            progress(size, size)

        yield chunks()


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except _READ_ERRORS as error:
        cause = getattr(error, "strerror", None) or error
        raise FileError(f"{path}: can't be read: {cause}") from error


def _check_size(path: Path, size: int) -> None:
    if size > limits.SOURCE_SIZE:
        raise FileError(f"{path}: holds more than the limit of {limits.SOURCE_SIZE:,} bytes")


def _unpacked(path: Path, file: BufferedReader) -> IO[bytes] | BufferedIOBase:
    magic = file.peek()
    if magic.startswith(b"\x1f\x8b"):
        return gzip.GzipFile(fileobj=file)
    if magic.startswith(b"BZh"):
        return bz2.BZ2File(file)
    if magic.startswith((b"PK\3\4", b"PK\5\6")):
        return _only_member(path, zipfile.ZipFile(file))
    return file


def _only_member(path: Path, archive: zipfile.ZipFile) -> IO[bytes]:
    members = [
        member
        for member in archive.infolist()
        if not member.filename.endswith(("/", ".DS_Store"))
        and not member.filename.startswith("__MACOSX/")
    ]
    if len(members) != 1:
        raise FileError(f"{path}: the archive must hold one file, but holds {len(members)}")
    # With other methods, zipfile puts no bound on what one read unpacks.
    if members[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FileError(f"{path}: packed by a method other than deflate; unpack it first")
    _check_size(path, members[0].file_size)
    return archive.open(members[0])
