"""The data folder of pymorphy3-dicts-ru, read without pymorphy3."""

import json
import struct
from binascii import a2b_base64
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from types import ModuleType

from morph.compiler.lexemes import PREFIXES, Form, Lexicon, Paradigm
from morph.compiler.sources.progress import Progress
from morph.compiler.sources.provenance import opencorpora_provenance
from morph.errors import FileError, MorphError

# A key is the word, \x01, and the base64 of two 16-bit numbers: the paradigm and the form.
# This ending means form 0, so the other 96% of the keys need no decoding.
_FIRST_FORM_ENDING = "AAA==\n"
_LEXEMES_PER_REPORT = 4096


def installed_folder() -> Path:
    """Where the installed pymorphy3-dicts-ru keeps its data."""
    return Path(_import_extra("pymorphy3_dicts_ru").get_path())


def read_pymorphy(folder: Path, progress: Progress) -> Lexicon:
    """Read the lexemes, which the folder holds already joined and split."""
    with _reading(folder / "meta.json") as path:
        meta = dict(json.loads(path.read_bytes()))
        provenance = opencorpora_provenance(str(meta["source_revision"]))
        readings = int(meta["words_dawg_length"])
    with _reading(folder / "suffixes.json") as path:
        suffixes = json.loads(path.read_bytes())
    with _reading(folder / "gramtab-opencorpora-int.json") as path:
        tags = json.loads(path.read_bytes())
    with _reading(folder / "paradigms.array") as path:
        paradigms = list(_unpack_paradigms(path.read_bytes(), suffixes, tags))
    with _reading(folder / "words.dawg") as path:
        lexemes = _read_lexemes(path, paradigms, readings, progress)
    return Lexicon(paradigms, lexemes, provenance)


def _import_extra(name: str) -> ModuleType:
    try:
        return import_module(name)
    except ImportError as error:
        raise MorphError(
            f"this source needs the module {name}: pip install 'morph-ru[compile]'"
        ) from error


@contextmanager
def _reading(path: Path) -> Iterator[Path]:
    try:
        yield path
    except (OSError, ValueError, LookupError, TypeError, struct.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise FileError(f"{path}: can't be read as pymorphy3 data: {cause}") from error


def _unpack_paradigms(data: bytes, suffixes: list[str], tags: list[str]) -> Iterator[Paradigm]:
    numbers = struct.unpack(f"<{len(data) // 2}H", data)
    position = 1
    for _ in range(numbers[0]):
        start, size = position + 1, numbers[position] // 3
        position = start + 3 * size
        yield tuple(
            Form(PREFIXES[numbers[i + 2 * size]], suffixes[numbers[i]], tags[numbers[i + size]])
            for i in range(start, start + size)
        )


def _read_lexemes(
    path: Path, paradigms: list[Paradigm], readings: int, progress: Progress
) -> list[tuple[str, int]]:
    # On Windows, its own `load` can't open a path with a Cyrillic letter.
    words = _import_extra("dawg").CompletionDAWG().frombytes(path.read_bytes())
    lexemes = []
    done = 0
    for key in words.iterkeys():
        if key.endswith(_FIRST_FORM_ENDING):
            word, _, payload = key.partition("\x01")
            index = int.from_bytes(a2b_base64(payload)[:2], "big")
            prefix, suffix, _ = paradigms[index][0]
            lexemes.append((word[len(prefix) : len(word) - len(suffix)], index))
            done += len(paradigms[index])
            if len(lexemes) % _LEXEMES_PER_REPORT == 0:
                progress(min(done, readings), readings)
    progress(readings, readings)
    return lexemes
