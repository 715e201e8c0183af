import pytest

from morph.text.words import token_spans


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
