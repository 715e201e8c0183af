"""Bytes as text, however dirty they are."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from morph.storage.decoding import StreamDecoder
from morph.streams.files import Unreadable

LONE_CR = re.compile(r"\r(?!\n)")
BOM = "\ufeff"
_BAD_BYTE = re.compile("[\udc80-\udcff]")
_ADVICE = "name its encoding with --encoding"
_MOST_REPORTS = 20  # of damaged lines in one file; a pipe has no such limit


def decoded(
    pieces: Iterable[bytes],
    encoding: str | None,
    is_file: bool,
    any_bytes: bool,
    keep_bytes: bool,
    report: Callable[[str], None],
) -> Iterator[str]:
    """The text of each piece. A damaged line is reported, and stays in the text.

    With `any_bytes`, a binary file is read too, and NULs are not reported. With `keep_bytes`, a bad
    byte is left as a surrogate, for the output to write back.
    """
    decoder = StreamDecoder(encoding)
    lines = _LineCounter()
    reports = last_reported = 0
    for number, data in enumerate(chain(pieces, [b""])):
        try:
            text, damage = decoder.decode(data, final=not data)
        except UnicodeError as error:
            raise Unreadable(f"can't be decoded as {decoder.encoding}: {error}") from error
        if number == 0 and not any_bytes:
            _refuse_binary(text, damage if is_file else [])
        done = 0
        for offset in damage if reports <= _MOST_REPORTS else ():
            line = lines.after(text[done:offset])
            done = offset
            is_nul = text[offset] == "\0"
            if line > last_reported and not (is_nul and any_bytes):
                cause = "has a NUL" if is_nul else f"not valid {decoder.encoding}"
                if reports < _MOST_REPORTS:
                    report(f"line {line}: {cause}")
                elif reports == _MOST_REPORTS:
                    report(f"more lines are damaged; if all are, {_ADVICE}")
                reports += is_file
                last_reported = line
        lines.after(text[done:])
        yield _BAD_BYTE.sub("\ufffd", text) if damage and not keep_bytes else text


class _LineCounter:
    def __init__(self) -> None:
        self._line = 1
        self._after_cr = False

    def after(self, text: str) -> int:
        """Pass over a text, and return the number of the line that follows it."""
        if text:
            self._line += text.count("\n") - (self._after_cr and text[0] == "\n")
            self._line += len(LONE_CR.findall(text)) if "\r" in text else 0
            self._after_cr = text[-1] == "\r"
        return self._line


def _refuse_binary(start: str, damage: list[int]) -> None:
    # Without a BOM, Russian UTF-16 is valid UTF-8 in which every other character is U+0004.
    if "\x04" in start and 4 * start.count("\x04") > len(start) + 4:
        raise Unreadable(f"a binary file; if it is UTF-16, {_ADVICE}, or pass --text")
    nuls = start.count("\0") if damage else 0
    if nuls and len(damage) - nuls > 100 + len(start) // 10:
        raise Unreadable("a binary file; pass --text to read it all the same")


def tidied(texts: Iterable[str]) -> Iterator[str]:
    """Without the BOM, and with LF for a lone CR. A last CR waits for what follows it."""
    held = ""
    is_first = True
    for text in filter(None, texts):
        text = held + (text.removeprefix(BOM) if is_first else text)
        is_first = False
        held = "\r" * text.endswith("\r")
        yield LONE_CR.sub("\n", text.removesuffix(held)) if "\r" in text else text
    if held:
        yield "\n"
