"""A plain list, a word a line. Its words are known but have no grammar."""

import re
from collections.abc import Iterable

from morph import limits
from morph.compiler.lexemes import Form, Lexicon
from morph.compiler.sources.lemmas import MalformedLine, normal_word
from morph.compiler.sources.provenance import word_list_provenance
from morph.storage.decoding import check_list_size, decode_list
from morph.text.folded import is_blank

_SEPARATOR = re.compile(r"[\s;]|(?<!\d),|,(?!\d)")


def read_word_list(chunks: Iterable[bytes], name: str) -> Lexicon:
    data = bytearray()
    for chunk in chunks:
        data += chunk
        check_list_size(name, len(data))
    words = set()
    for number, line in enumerate(decode_list(bytes(data), name).splitlines(), 1):
        if not is_blank(word := line.strip()):
            if _SEPARATOR.search(word):
                raise MalformedLine(number, f"expected one word, found {word[:80]!r}")
            words.add(normal_word(word, number))
            if len(words) > limits.READINGS:
                raise MalformedLine(number, f"more than {limits.READINGS:,} words")
    lexemes = [(word, 0) for word in sorted(words)]
    return Lexicon([(Form("", "", "UNKN"),)], lexemes, word_list_provenance())
