"""One spelling for all the sequences that Unicode calls canonically equivalent."""

import unicodedata
from functools import cache, lru_cache
from itertools import chain

_HANGUL_VOWELS_AND_FINALS = range(0x1161, 0x11C3)


def attaches(char: str) -> bool:
    """Whether a character is part of the one before it."""
    return unicodedata.category(char).startswith("M") or ord(char) in _HANGUL_VOWELS_AND_FINALS


@lru_cache(maxsize=4096)
def compose(cluster: str) -> str:
    """A character with its marks in NFC, and also joined where NFC splits: offsets rely on a
    text never growing."""
    normal = unicodedata.normalize("NFC", cluster)
    chars = [normal[0]]
    for mark in normal[1:]:
        for place in 0, -1:
            if joined := _split_by_nfc().get(chars[place] + mark):
                chars[place] = joined
                break
        else:
            chars.append(mark)
    return "".join(chars)[: len(cluster)]


@cache
def _split_by_nfc() -> dict[str, str]:
    """The Indic, Tibetan and Hebrew letters that NFC splits, by their two parts."""
    letters = map(chr, chain(range(0x900, 0x1000), range(0xFB1D, 0xFB4F)))
    return {
        "".join(chr(int(part, 16)) for part in unicodedata.decomposition(letter).split()): letter
        for letter in letters
        if not unicodedata.is_normalized("NFC", letter)
    }
