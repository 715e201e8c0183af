"""Replacing a file in one step: readers see the old one or the new one, whole."""

import contextlib
import os
import secrets
import stat
import sys
from collections.abc import Iterable

from morph.errors import FileError

if sys.platform == "win32":
    from morph.storage.windows import replace
else:
    from os import replace


def write_atomically(
    path: str | os.PathLike[str], chunks: Iterable[bytes | memoryview], read_only: bool = False
) -> None:
    """`read_only` is ignored on Windows, which guards a mapped file by itself."""
    target = os.path.realpath(path)
    folder = os.path.dirname(target)
    draft = os.path.join(folder, f".morph-{secrets.token_hex(8)}.tmp")
    try:
        mode = os.stat(target).st_mode if os.path.exists(target) else None
        if mode is not None and not stat.S_ISREG(mode):
            raise FileError(f"{os.fsdecode(path)}: can't write: it is not a regular file")
        unnamed = _open_unnamed(folder)
        with open(draft, "xb") if unnamed is None else open(unnamed, "wb") as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
            if unnamed is not None:
                # Any src_dir_fd makes Python call linkat, which follows the link to the file.
                os.link(f"/proc/self/fd/{unnamed}", draft, src_dir_fd=unnamed)
        if os.name == "posix":
            if read_only:
                mode = (os.stat(draft).st_mode if mode is None else mode) & ~0o222
            if mode is not None:
                os.chmod(draft, stat.S_IMODE(mode))
        replace(draft, target)
    except OSError as error:
        raise FileError(f"{os.fsdecode(path)}: can't write: {error.strerror or error}") from error
    finally:
        with contextlib.suppress(OSError):
            os.unlink(draft)


def _open_unnamed(folder: str) -> int | None:
    """A file that vanishes if the process is killed, where the system has such files."""
    if hasattr(os, "O_TMPFILE") and os.path.isdir("/proc/self/fd"):
        with contextlib.suppress(OSError):
            return os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666)
    return None
