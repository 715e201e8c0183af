"""The bundled dictionary and the data files beside it."""

import os

from morph.errors import FileError

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
_INSTALLED = os.path.join(_PACKAGE, "data")
DATA = _INSTALLED if os.path.isdir(_INSTALLED) else os.path.join(os.path.dirname(_PACKAGE), "dicts")
BUNDLED = os.path.join(DATA, "ru.morph")
_GZIP = 31  # to zlib, which is quicker to import than gzip


def data_bytes(name: str) -> bytes:
    path = os.path.join(DATA, name)
    try:
        with open(path, "rb") as file:
            data = file.read()
    except OSError as error:
        raise FileError(f"{path}: {error.strerror}") from error
    if not name.endswith(".gz"):
        return data
    import zlib

    return zlib.decompress(data, _GZIP)


def data_rows(name: str) -> list[list[str]]:
    """The tab-separated fields of each line that is no comment."""
    lines = data_bytes(name).decode().splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]
