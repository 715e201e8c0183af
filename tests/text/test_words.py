import random
import re
import subprocess
import sys

import pytest

from morph import Matcher
from morph.text.words import token_spans
from tests.command import ENVIRONMENT

# A text of each has characters of one, two and four bytes.
ALPHABETS = ["abZé07", "аяЁЖbé07", "аяЁЖ𐐨07"]
WORD = re.compile(r"\w+")
TOKEN = re.compile(r"\w+(?:(?:-|(?<=\d)[.,](?=\d))\w+)*|\S")


@pytest.mark.parametrize(
    "marked",
    [
        "Кто-то| |шёл|,| |а| |он| |-| |нет|!|!",
        "3,5|,| |1|.| |а|.|б",
        "о'кей|-| |из-за|_|угла",
        "за\u0301мок|¹| |😀|1\ufe0f\u20e3|раз",
        "бан\u00adков|\u200b |x2",
    ],
)
def test_tokens(marked):
    text = marked.replace("|", "")
    expected = [piece for piece in marked.split("|") if piece.strip(" \u200b")]
    assert [text[start:end] for start, end in token_spans(text)] == expected


def random_text(rng, letters, length):
    """Runs of letters and of other characters, some longer than a vector."""
    text = ""
    while len(text) < length:
        run = rng.choice([1, 1, 1, 2, 5, 17, 70])
        text += "".join(rng.choices(rng.choice([letters, letters, " ", " \n-.,!", "-.,"]), k=run))
    return text[:length]


def check_every_length():
    """Words start, end and join at every place in the vectors of 16 and 64 units."""
    rng = random.Random(0)
    for letters in ALPHABETS:
        for length in range(200):
            text = random_text(rng, letters, length)
            assert token_spans(text) == [token.span() for token in TOKEN.finditer(text)], text
            words = [word for word in WORD.finditer(text) if len(word[0]) < 60]
            found = Matcher([word[0].lower() for word in words], exact=True).find(text)
            assert [(hit.start, hit.end) for hit in found] == [word.span() for word in words], text


def test_words_and_tokens_equal_brute_force():
    check_every_length()


@pytest.mark.heavy
def test_the_portable_code_does_too():
    code = f"import {__name__} as tests; tests.check_every_length(); print('passed')"
    environment = ENVIRONMENT | {"MORPH_KERNEL": "portable"}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment).startswith(
        b"passed"
    )
