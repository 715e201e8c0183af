"""Writing the files of dicts/ that are made from other data."""

import gzip
from pathlib import Path

from morph.storage.bundled import DATA


def save_table(name: str, text: str) -> None:
    data = text.encode()
    Path(DATA, name).write_bytes(gzip.compress(data, mtime=0) if name.endswith(".gz") else data)
