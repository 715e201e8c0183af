"""The compiler's own data files in dicts/."""

from collections.abc import Iterator
from pathlib import Path

from morph.dictionary.files import DATA
from morph.errors import FileError


def data_bytes(name: str) -> bytes:
    path = Path(DATA, name)
    try:
        return path.read_bytes()
    except OSError as error:
        raise FileError(f"{path}: {error.strerror}") from error


def data_rows(name: str) -> Iterator[list[str]]:
    """The tab-separated fields of each line that is no comment."""
    lines = data_bytes(name).decode().splitlines()
    return (line.split("\t") for line in lines if line and not line.startswith("#"))
