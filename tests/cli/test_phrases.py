"""`morph inflect`, `morph normalize` and `morph spell`."""

import json

from tests.command import error, output, run


def test_one_phrase():
    assert (
        output("normalize", "Центрального банка", "новых книг") == "Центральный банк\nновые книги\n"
    )
    assert output("spell", "21", "копейка") == "двадцать одна копейка\n"
    assert output("spell", "-2,5", "gent") == "минус двух целых пяти десятых\n"
    assert output("spell", "--ordinal", "3", "этаж", "loct") == "третьем этаже\n"


def test_a_phrase_a_line():
    names = "Анна Шевчук\r\n\r\nОлег Шевчук"
    expected = "Анне Шевчук\n\nОлегу Шевчуку\n"
    assert output("inflect", "-", "datv", stdin=names.encode("utf-16")) == expected
    assert output("normalize", stdin=expected) == "Анна Шевчук\n\nОлег Шевчук\n"
    sums = "1 000 000\n2 копейка\n"
    assert output("spell", "-", "рубль", stdin=sums) == "один миллион рублей\nдве копейки\n"


def test_a_line_that_fails_keeps_its_place():
    status, out, err = run("inflect", "-", "datv", stdin="кот\nон ушёл\nпёс\n")
    assert (status, out) == (2, "коту\n\nпсу\n")
    assert err.startswith("morph: line 2: 'он ушёл' has no form datv")


def test_formats():
    row = json.loads(output("spell", "--format", "jsonl", "2", "femn"))
    assert row == {"phrase": "2", "grammemes": ["femn"], "text": "две"}


def test_bad_arguments():
    assert "number" in error("spell", "пять")
    assert "dativ" in error("inflect", "-", "dativ", stdin="кот\n")
