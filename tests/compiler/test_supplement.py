"""The words that the bundled dictionary adds to OpenCorpora's. Expectations are model-labelled."""

import re

import pymorphy3
import pytest

from morph.compiler.build import compile_dictionary
from morph.compiler.lexemes import Form, Lexicon
from morph.compiler.supplement import supplement_lexemes
from morph.dictionary.dictionary import dictionary_of
from morph.errors import FileError
from morph.storage.bundled import data_rows
from tools.checks.compare_pymorphy import added_readings

ROWS = data_rows("supplement.tsv")
WORDS = [(word, tag) for _, tag, words in ROWS for word in words.split()]
LEXICON = Lexicon(
    [
        (Form("", "а", "NOUN,inan nomn"), Form("", "ы", "NOUN,inan gent")),
        (Form("", "а", "NOUN,anim nomn"), Form("", "ы", "NOUN,anim gent")),
        (Form("", "а", "NOUN,anim nomn"), Form("", "и", "NOUN,anim gent")),
    ],
    [("лам", 0), ("лам", 1), ("пум", 1), ("пум", 2)],
    {},
)


def test_a_tag_picks_one_lexeme_of_a_model():
    rows = [["лама", "NOUN,anim nomn", "импала доула"], ["лама", "NOUN,inan nomn", "дорама"]]
    assert list(supplement_lexemes(LEXICON, rows)) == [("импал", 1), ("доул", 1), ("дорам", 0)]


@pytest.mark.parametrize(
    ("model", "word", "message"),
    [
        ("зебра", "импала", "names 0 lexemes"),
        ("пума", "импала", "names 2 lexemes"),
        ("лама", "огр", "must end in -а"),
        ("лама", "а", "must end in -а"),
    ],
)
def test_a_faulty_row_is_refused(model, word, message):
    with pytest.raises(FileError, match=message):
        list(supplement_lexemes(LEXICON, [[model, "NOUN,anim nomn", word]]))


def test_a_named_source_gets_no_supplement(tmp_path):
    (tmp_path / "words.txt").write_text("кот\n", encoding="utf-8")
    assert list(dictionary_of(compile_dictionary(tmp_path / "words.txt"), {})) == ["кот"]


def test_words_are_cyrillic_and_listed_once():
    assert len(set(WORDS)) == len(WORDS) > 3000
    assert [word for word, _ in WORDS if not re.fullmatch("[а-яё]+(-[а-яё]+)*", word)] == []


@pytest.mark.heavy
def test_every_word_is_known_with_its_models_tag(ru):
    for word, tag in WORDS:
        readings = {(parse.normal_form, str(parse.tag), parse.source) for parse in ru.parse(word)}
        assert (word, tag, "dictionary") in readings


@pytest.mark.parametrize(
    "forms",
    [
        "нейросеть нейросети нейросетью нейросетей нейросетям нейросетями нейросетях",
        "дашборд дашборда дашбордом дашбордов",
        "маркетплейс маркетплейсе маркетплейсы",
        "тиктокер тиктокеру тиктокерами",
        "айтишник айтишники айтишников",
        "стример стримера стримерах",
        "вайб вайбом вайбы",
        "самозанятый самозанятая самозанятых самозанятыми",
        "загуглить загуглю загуглил загуглят",
        "стримить стримлю стримишь стримящий",
        "избраться изберусь избрался",
        "еврокубок еврокубка еврокубков",
    ],
)
def test_forms_are_known_and_have_their_lemma(ru, forms):
    words = forms.split()
    assert all(word in ru for word in words)
    assert set(ru.lemmas(words)) == {words[0]}


@pytest.mark.parametrize(
    ("word", "singular", "plural"),
    [
        ("тиктокер", "тиктокера", "тиктокеров"),
        ("стример", "стримера", "стримеров"),
        ("супергерой", "супергероя", "супергероев"),
        ("айтишница", "айтишницу", "айтишниц"),
        ("дашборд", "дашборд", "дашборды"),
        ("маркетплейс", "маркетплейс", "маркетплейсы"),
        ("криптовалюта", "криптовалюту", "криптовалюты"),
    ],
)
def test_the_accusative_follows_animacy(ru, word, singular, plural):
    parse = ru.parse(word)[0]
    assert parse.inflect({"accs", "sing"}).word == singular
    assert parse.inflect({"accs", "plur"}).word == plural


@pytest.mark.parametrize(
    ("word", "grammemes"),
    [
        ("Байденом", {"Surn", "ablt"}),
        ("Кличко", {"Surn", "Fixd"}),
        ("Мигелю", {"Name", "masc"}),
        ("Миннесоте", {"Geox", "femn"}),
        ("Росатома", {"Orgn"}),
        ("погуглить", {"perf"}),
        ("гуглить", {"impf"}),
        ("налысо", {"ADVB"}),
    ],
)
def test_tags(ru, word, grammemes):
    assert grammemes <= ru.parse(word)[0].tag.grammemes


@pytest.mark.heavy
def test_a_frequent_known_word_keeps_its_first_reading(ru):
    peer = pymorphy3.MorphAnalyzer()
    counts = {word: int(count) for word, count in data_rows("word-counts.tsv.gz")}
    frequent = {word for word, _, _ in added_readings() if counts.get(word, 0) >= 20}
    for word in filter(peer.word_is_known, frequent):
        assert ru.parse(word)[0].normal_form in peer.normal_forms(word), word
