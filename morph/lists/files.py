"""From a list file of any kind to its terms."""

import os
import re
from typing import NamedTuple

from morph.errors import FileError
from morph.lists.cells import Choice, Row, tidy
from morph.lists.delimited import is_tabbed, read_rows
from morph.lists.table import NO_OPTIONS, Layout, Table, Terms, checked
from morph.storage.decoding import check_list_size, decode_list

_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
_COMMENT = re.compile(r"(?<!\S)#(?!\S).*")  # so C# and #тег are terms
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)  # round a list that was copied from a chat


class ListOptions(NamedTuple):
    """How to read a list. `Matcher.from_file` explains each field."""

    column: Choice = None
    label_column: Choice = None
    encoding: str | None = None
    delimiter: str | None = None
    header: bool | None = None
    sheet: str | None = None


def read_terms(
    path: str | os.PathLike[str] | None, options: ListOptions, may_be_empty: bool = False
) -> Terms:
    """The terms of a list in file order. A `path` of None is standard input."""
    name = "(standard input)" if path is None else os.fsdecode(path)
    terms = _terms(name, _read_bytes(name, is_named=path is not None), options)
    if not (terms or may_be_empty):
        raise FileError(f"{name}: holds no terms")
    return terms


def _terms(name: str, data: bytes, options: ListOptions) -> Terms:
    layout = Layout(options.column, options.label_column, options.header)
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        from morph.lists.workbook import read_sheets

        return _workbook_terms(name, read_sheets(name, data), layout, options.sheet)
    text = decode_list(data, name, options.encoding)
    if text.count("```") > 1:
        text = _FENCE.sub("", text)
    wanted: list[Choice] = [choice for choice in layout[:2] if choice is not None]
    is_table = name.lower().endswith(_TABLE_SUFFIXES) or options.delimiter is not None
    uncommented = _COMMENT.sub("", text) if "#" in text else text
    if is_table or wanted or is_tabbed(uncommented):
        return Table(name, *read_rows(name, text, options.delimiter, wanted)).terms(layout)
    lines = enumerate(map(tidy, uncommented.split("\n")), 1)
    terms: Terms = [(checked(line, name, number), NO_OPTIONS) for number, line in lines if line]
    return terms[1:] if options.header else terms


def _workbook_terms(
    name: str, sheets: dict[str, list[Row]], layout: Layout, sheet: str | None
) -> Terms:
    tables = {
        title: Table(f"{name}, sheet {title!r}" if len(sheets) > 1 else name, rows)
        for title, rows in sheets.items()
        if any(map(any, rows))
    }
    if sheet is not None:
        chosen = [title for title in tables if title.casefold() == sheet.casefold()]
    elif len(tables) > 1:
        chosen = [title for title in tables if tables[title].header_with(*layout[:2]) is not None]
    else:
        chosen = list(tables)
    if tables and not chosen:
        raise FileError(
            f"{name}: choose one of the sheets {', '.join(map(repr, tables))} with sheet= "
            "(--sheet), or name a column to read every sheet that has it"
        )
    return [term for title in chosen for term in tables[title].terms(layout)]


def _read_bytes(name: str, is_named: bool) -> bytes:
    data = bytearray()
    try:
        with open(name if is_named else 0, "rb", closefd=is_named) as file:
            check_list_size(name, os.fstat(file.fileno()).st_size)
            # A pipe has no size, so the bytes are counted too.
            while chunk := file.read(1 << 20):
                data += chunk
                check_list_size(name, len(data))
    except OSError as error:
        raise FileError(f"{name}: {error.strerror}") from error
    return bytes(data)
