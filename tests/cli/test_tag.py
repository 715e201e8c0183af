"""`morph tag`, `morph sentences` and `morph lemmatize --upos`."""

import json

import conllu

from tests.command import error, output

TEXT = "Мы приехали в\nг. Москву. Ура!\n"


def test_tag_reads_across_lines_and_writes_conllu(ru):
    assert output("tag", stdin=TEXT) == ru.tokens(TEXT).to_conllu()


def test_tag_writes_rows(ru):
    rows = map(json.loads, output("tag", "--format", "jsonl", stdin=TEXT).splitlines())
    assert list(rows) == [{"file": "(standard input)", **t._asdict()} for t in ru.tokens(TEXT)]


def test_each_file_is_a_document(tmp_path):
    for name in "ab":
        (tmp_path / name).write_text(TEXT, "cp1251")
    found = [each.metadata for each in conllu.parse(output("tag", str(tmp_path)))]
    assert [each["sent_id"] for each in found] == ["1", "2", "3", "4"]
    assert [each.get("newdoc id", "-")[-1] for each in found] == ["a", "-", "b", "-"]


def test_sentences_are_lines():
    assert output("sentences", stdin=TEXT) == "Мы приехали в г. Москву.\nУра!\n"


def test_lemmatize_takes_parts_of_speech():
    assert output("lemmatize", "--upos", "verb,PROPN", stdin=TEXT) == "приехать\nмосква\n"
    assert "'NOUNS'" in error("lemmatize", "--upos", "NOUNS")
