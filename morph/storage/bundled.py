"""The bundled dictionary and the data files beside it."""

import os

from morph.errors import FileError

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
_INSTALLED = os.path.join(_PACKAGE, "data")
DATA = _INSTALLED if os.path.isdir(_INSTALLED) else os.path.join(os.path.dirname(_PACKAGE), "dicts")
BUNDLED = os.path.join(DATA, "ru.morph")


def data_bytes(name: str) -> bytes:
    path = os.path.join(DATA, name)
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        raise FileError(f"{path}: {error.strerror}") from error


def data_rows(name: str) -> list[list[str]]:
    """The tab-separated fields of each line that is no comment."""
    data = data_bytes(name)
    if name.endswith(".gz"):  # the large tables, which programs write
        import gzip

        data = gzip.decompress(data)
    lines = data.decode().splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]
