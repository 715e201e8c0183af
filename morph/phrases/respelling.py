"""Writing a new form as the user wrote the old one."""

from __future__ import annotations

import unicodedata

from morph.grammar.traits import ABBREVIATION, ORGANISATION
from morph.native.markers import cfunc, inline
from morph.native.primitives import Size, char_at, chars_of, substring, u32, width_of
from morph.text.folded import lower

_HYPHENS = "-\u2010\u2011\u2012\u2043\ufe63\uff0d"
_ONE_HYPHEN = str.maketrans(dict.fromkeys(_HYPHENS, "-"))


@cfunc
def hyphen_parts(text: str) -> list[str]:
    return text.translate(_ONE_HYPHEN).split("-")


@cfunc
def respelt(written: str, old: str, new: str, traits: u32) -> str:
    """`old` is how the dictionary spells what is `written`. Whatever `new` shares with it stays as
    written: capitals, е for ё, the kind of apostrophe or hyphen. МИД gives МИДа."""
    if new == old:
        return written
    if written == old:
        return new
    is_abbreviation: bool = traits & ABBREVIATION != 0 or (
        traits & ORGANISATION != 0 and len(old) < 5
    )
    if len(written) != len(old):  # a stress mark may not suit the new form
        written = "".join([char for char in unicodedata.normalize("NFC", written) if lower(char)])
    if len(written) != len(old):
        return new.capitalize() if written[0].isupper() else new
    if "-" not in old or old.count("-") != new.count("-"):
        return _respelt_part(written, old, new, is_abbreviation)
    pieces = []
    start: Size = 0
    for old_part, new_part in zip(old.split("-"), new.split("-"), strict=True):
        end: Size = start + len(old_part)
        pieces.append(_respelt_part(written[start:end], old_part, new_part, is_abbreviation))
        pieces.append(written[end : end + 1])
        start = end + 1
    return "".join(pieces)


@inline
@cfunc
def _letter(text: str, index: Size) -> u32:
    return char_at(width_of(text), chars_of(text), index)


@cfunc
def _respelt_part(written: str, old: str, new: str, is_abbreviation: bool) -> str:
    shared: Size = 0
    while shared < min(len(old), len(new)) and _letter(old, shared) == _letter(new, shared):
        shared += 1
    rest = substring(new, shared, len(new))
    if "ё" in rest and "ё" in old and "ё" not in written and "Ё" not in written:
        rest = rest.replace("ё", "е")
    if len(written) > 1 and written.isupper():
        rest = rest if is_abbreviation else rest.upper()
    elif not shared and written[:1].isupper():
        rest = rest.capitalize()
    return substring(written, 0, shared) + rest
