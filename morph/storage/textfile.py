"""Bytes to text, for lists that people save from Notepad and Excel."""

from morph.errors import FileError

_LIST_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "windows-1251"]


def detect_encoding(data: bytes, name: str) -> str:
    """The encoding of a list. Not for running text, where a stray byte would mislead it."""
    import chardet

    # All of the data counts: in a sorted list, Cyrillic may begin far from the start.
    encoding = chardet.detect(
        data,
        include_encodings=_LIST_ENCODINGS,
        max_bytes=len(data) + 1,
        no_match_encoding="utf-8",
    )["encoding"]
    if encoding is None:
        raise FileError(f"{name}: line 1: not text in UTF-8, UTF-16 with a BOM or windows-1251")
    return encoding


def decode_list(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text of the list file `name`, without its BOM."""
    encoding = encoding or detect_encoding(data, name)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(f"{name}: line {line}: not valid {encoding}") from error
    except (LookupError, ValueError) as error:
        raise FileError(f"{name}: can't be decoded as {encoding!r}: {error}") from error
