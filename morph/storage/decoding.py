"""Bytes to text, for the files that people save from Notepad and Excel, and for dirty logs."""

import codecs
import re

from morph import limits
from morph.errors import FileError

UTF8 = "utf-8"
_CODE_PAGES = ("cp1251", "koi8-r", "cp866")
_LEAST_CONFIDENCE = 0.02
_LEAST_LEAD = 1.6
_SAMPLE = 2000  # words
_HIGH_BYTES = re.compile(rb"[\x80-\xff]{3,}")
# In text that was decoded as UTF-8 with its bad bytes escaped.
_RUSSIAN_WORD = re.compile("[А-яЁё]{2,}")
_UNDECODED_WORD = re.compile("[\udc80-\udcff]{2,}")
_DAMAGE = re.compile("[\0\udc80-\udcff]")


def detect_encoding(data: bytes) -> str:
    """The encoding of the start of a file. In doubt it is UTF-8, perhaps damaged."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    text = data.decode(UTF8, "surrogateescape")
    if _RUSSIAN_WORD.search(text):
        return UTF8
    words = b" ".join(_HIGH_BYTES.findall(data)[:_SAMPLE])
    if len(words) < 4 or not _UNDECODED_WORD.search(text):
        return UTF8
    *_, (rival, _), (best, page) = sorted((_likeness(words, page), page) for page in _CODE_PAGES)
    return page if best >= max(_LEAST_CONFIDENCE, _LEAST_LEAD * rival) else UTF8


def _likeness(words: bytes, page: str) -> float:
    """Each page is judged in lower case: left to itself, chardet takes a list in capitals of
    windows-1251 for small letters of KOI8-R, and the reverse."""
    import chardet

    small = words.decode(page, "replace").lower().encode(page, "replace")
    found = chardet.detect(small, include_encodings=[page], no_match_encoding=None)
    return found["confidence"] if found["encoding"] else 0.0


def check_list_size(name: str, size: int) -> None:
    if size > limits.LIST_SIZE:
        raise FileError(f"{name}: holds more than the limit of {limits.LIST_SIZE:,} bytes")


def decode_list(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text of the list file `name`, without its BOM and with LF for every line end."""
    chosen = encoding or detect_encoding(data)
    try:
        text = data.decode(chosen)
    except UnicodeDecodeError as error:
        raise _damaged(name, data[: error.start].decode(chosen, "replace"), chosen) from error
    except (LookupError, ValueError) as error:
        raise FileError(f"{name}: can't be decoded as {chosen!r}: {error}") from error
    text = text.removeprefix("\ufeff").rstrip("\0\x1a")  # padding, and the end of a DOS file
    for control in "\0\x04":  # what UTF-16 without a BOM is full of
        if control in text:
            raise _damaged(name, text.partition(control)[0], f"text: it has {control!r}")
    return _with_line_feeds(text)


def _with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _damaged(name: str, before: str, kind: str) -> FileError:
    line = _with_line_feeds(before).count("\n") + 1
    return FileError(
        f"{name}: line {line}: not valid {kind}; mend that line, or name the encoding with "
        "encoding= (--list-encoding)"
    )


class StreamDecoder:
    """Decodes a text piece by piece, and never fails. A bad byte of UTF-8 becomes a lone
    surrogate, which "surrogateescape" writes back; one of another encoding becomes U+FFFD."""

    def __init__(self, encoding: str | None) -> None:
        self._is_settled = encoding is not None
        self._is_started = False
        self._use(encoding or UTF8)

    def _use(self, encoding: str) -> None:
        self.encoding = encoding
        self._decoder = codecs.getincrementaldecoder(encoding)()

    def decode(self, data: bytes, final: bool = False) -> tuple[str, list[int]]:
        """The text, and the offsets of its NULs and bad bytes."""
        if not (self._is_settled or data.isascii()):
            data = self._reconsider(data)
        state = self._decoder.getstate()
        try:
            text = self._decoder.decode(data, final)
            damage = _DAMAGE if "\0" in text else None
        except UnicodeDecodeError:
            is_utf8 = codecs.lookup(self.encoding).name.startswith(UTF8)
            self._decoder.setstate(state)
            self._decoder.errors = "surrogateescape" if is_utf8 else "replace"
            text = self._decoder.decode(data, final)
            self._decoder.errors = "strict"
            damage = _DAMAGE if is_utf8 else re.compile("[\0\ufffd]")
        self._is_started |= bool(text)
        return text, [found.start() for found in damage.finditer(text)] if damage else []

    def _reconsider(self, data: bytes) -> bytes:
        """Russian in UTF-8 settles the matter. Until there is some, a code page may be chosen."""
        whole = self._decoder.getstate()[0] + data
        text = whole.decode(UTF8, "surrogateescape")
        if self.encoding == UTF8:
            found = detect_encoding(b" " * self._is_started + whole)  # a BOM counts only at first
            self._is_settled = found == "utf-16" or _RUSSIAN_WORD.search(text) is not None
        else:
            self._is_settled = len(_RUSSIAN_WORD.findall(text)) > len(_UNDECODED_WORD.findall(text))
            found = UTF8 if self._is_settled else self.encoding
        self._use(found)
        return whole
