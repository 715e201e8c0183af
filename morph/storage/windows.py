"""Replacing a file that is in use. Windows allows it only if both reader and writer take care."""

import contextlib
import ctypes
import os
import stat
import sys

if sys.platform == "win32":
    import msvcrt
    from ctypes import wintypes

    _GENERIC_READ = 0x80000000
    _SHARE_READ_WRITE_DELETE = 7
    _OPEN_EXISTING = 3
    _create_file = ctypes.WinDLL("kernel32", use_last_error=True).CreateFileW
    _create_file.restype = ctypes.c_ssize_t
    _create_file.argtypes = (
        *(wintypes.LPCWSTR, wintypes.DWORD, wintypes.DWORD, wintypes.LPVOID),
        *(wintypes.DWORD, wintypes.DWORD, wintypes.HANDLE),
    )

    def open_replaceable(path: str, flags: int) -> int:
        """An opener for reading. Unlike Python's own, it lets others rename and delete the file."""
        handle = _create_file(
            path, _GENERIC_READ, _SHARE_READ_WRITE_DELETE, None, _OPEN_EXISTING, 0, None
        )
        if handle == -1:
            number = ctypes.WinError(ctypes.get_last_error()).errno or 0
            raise OSError(number, os.strerror(number), path)
        return msvcrt.open_osfhandle(handle, flags)

    def replace(draft: str, target: str) -> None:
        """A file that is open or read-only can't be replaced, but it can be moved aside."""
        with contextlib.suppress(PermissionError):
            os.replace(draft, target)
            return
        aside = f"{draft}.old"
        os.rename(target, aside)
        try:
            os.rename(draft, target)
        except OSError:
            os.rename(aside, target)
            raise
        with contextlib.suppress(OSError):
            os.chmod(aside, stat.S_IWRITE)
            # Unlike unlink, this works on a mapped file, which goes when its last reader lets go.
            os.close(os.open(aside, os.O_RDONLY | os.O_TEMPORARY))
