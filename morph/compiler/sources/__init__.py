"""The sources that a dictionary is compiled from."""

import os
import re
from itertools import chain
from pathlib import Path

from morph.compiler.lexemes import Lexicon
from morph.compiler.sources.lemmas import MalformedLine
from morph.compiler.sources.opencorpora_text import read_text_export
from morph.compiler.sources.opencorpora_xml import read_xml_export
from morph.compiler.sources.progress import Progress, ignore_progress
from morph.compiler.sources.pymorphy import installed_folder, read_pymorphy
from morph.compiler.sources.unpack import unpacked_chunks
from morph.compiler.sources.wordlist import read_word_list
from morph.errors import FileError
from morph.storage.decoding import detect_encoding

# Both allow for a BOM and for the zero bytes of UTF-16.
_LEAD = rb"[\xef\xbb\xbf\xfe\xff\0\s]*+"
_XML_START = re.compile(_LEAD + rb"<")
_TEXT_EXPORT_START = re.compile(_LEAD + rb"[\d\0]++[\0\s]++[^\t\r\n]++\t\0?[A-Z]")


def read_source(
    path: str | os.PathLike[str] | None, progress: Progress = ignore_progress
) -> Lexicon:
    """Read a source; None is the installed pymorphy3-dicts-ru. `progress` gets done and total."""
    source = installed_folder() if path is None else Path(path)
    if os.path.isdir(source):
        return read_pymorphy(source, progress)
    try:
        lexicon = _read_file(source, progress)
    except MalformedLine as error:
        raise FileError(f"{source}: line {error.line}: {error.cause}") from error
    if not lexicon.lexemes:
        raise FileError(f"{source}: holds no words")
    return lexicon


def _read_file(path: Path, progress: Progress) -> Lexicon:
    with unpacked_chunks(path, progress) as rest:
        head = next(rest, b"")
        chunks = chain([head], rest)
        if _XML_START.match(head):
            return read_xml_export(chunks)
        if _TEXT_EXPORT_START.match(head):
            return read_text_export(chunks, detect_encoding(head))
        return read_word_list(chunks, str(path))
