"""The rules for text, which hold in every call."""

import pickle
import random
import unicodedata

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import morph
from morph.streams.words import scan_in_windows, stream_lemmas
from morph.text import windows as windows_module
from morph.text.folded import lower
from tests import oracles
from tests.conftest import COMPILED
from tests.samples import TEXT, cut_at_random, forms_of, shuffled_text, tiny_lexicon
from tools.checks.fuzz_text import fuzz_text

FORMS = forms_of(tiny_lexicon())
PIECES = [
    *("кот", "КОТ", "ворон", "а", "ами", "он", "ёж", "еж", "и", "нёб", "неб", "о", "кто", "то"),
    *("съезд", "юнкер", "2", "е\u0308", "\u0301", "\u00ad", "\u200b", "-", "\u2011", "’", "_"),
    *(" ", " ", " ", ".", ",", "\n", "İ", "😀", "\0", "\ud800", "x"),
]
ODD_TEXTS = ["", " ", "\0", "\ud800", "😀", "İ", "-", "а-", "-а", "\u0301", "'", "1-", "-то", "ь"]


def random_texts(count):
    rng = random.Random(1)
    return ["".join(rng.choices(PIECES, k=rng.randint(0, 25))) for _ in range(count)]


def spans(found):
    return [(word.start, word.end) for word in found]


def test_scan_equals_brute_force(tiny):
    for text in random_texts(400):
        for context in False, True:
            assert spans(tiny.scan(text, context=context)) == oracles.scan(text, FORMS), text
        assert len(tiny.lemmatize(text)) == len(oracles.words(text)), text


def test_scan_inside_equals_brute_force(tiny, tiny_path):
    built = morph.Dictionary(tiny_path, words={"x": None})  # has no stored automaton
    texts = random_texts(150)
    for text in *texts, "".join(texts[:60]):
        assert spans(tiny.scan(text, inside=True)) == oracles.scan_inside(text, FORMS), text
        assert spans(built.scan(text, inside=True)) == oracles.scan_inside(text, FORMS | {"x"})


@pytest.mark.parametrize(
    ("word", "lemma"),
    [
        ("ЕЖАМИ", "ёж"),
        ("нёбо", "нёбо"),
        ("небо", "небо"),
        ("не\u0308бо", "нёбо"),
        ("мои\u0306ками", "мойка"),
        ("бан\u00adками", "банк"),
        ("ду\u200bраки", "дурак"),
        ("кого\u2011то", "кто-то"),
        ("о’кей", "о'кей"),
        ("сѐла", "село"),
    ],
)
def test_spellings_of_a_word(ru, word, lemma):
    assert word in ru
    assert lemma in {parse.lemma for parse in ru.parse(word)}


@pytest.mark.parametrize("word", ["хлёб", "маика", "ежамй", "еж ", "e\u0436", "", "\u0301"])
def test_near_misses_are_unknown(ru, word):
    assert word not in ru


@pytest.mark.parametrize("text", ODD_TEXTS, ids=ascii)
def test_no_str_raises(ru, text):
    parse = ru.parse(text)[0]
    assert ru.lemma(text) == parse.lemma == ru.lemmas([text])[0]
    assert ru.parse_sentence([text])[0].word == parse.word
    assert parse in parse.lexeme
    assert pickle.loads(pickle.dumps(parse)) == parse
    assert len(ru.lemmatize(text)) == len(oracles.words(text))
    assert len(ru.suggest(text, 1, 3)) <= 3
    matcher = morph.Matcher(["банк", morph.Term("бук", inside=True)], evasion=True)
    assert matcher.mask(text) == matcher.replace(text, "x") == text


@pytest.mark.heavy
@pytest.mark.parametrize("unit", ["а", "а-", "не", "1,", "а\u0301", "x", "д.", "\u0301", " "])
def test_a_huge_token_hides_nothing(ru, unit):
    text = unit * 1_000_000 + " ежами"
    assert ru.lemmatize(text)[-1] == ru.scan(text)[-1].lemma == "ёж"
    assert ru.lemma(text[:-6]) == ru.parse(text[:-6])[0].lemma
    assert ru.suggest(text + "ъъъ") == ru.complete(text) == []
    assert morph.Matcher(["ёж", "дурак"], evasion=True).find(text).texts == ["ежами"]


def test_subclasses_of_str_work(ru):
    word = np.str_("Ежами")
    assert word in ru
    assert [ru.lemma(word)] == ru.lemmas([word]) == ru.lemmatize(word) == ru.scan(word).lemmas
    assert ru.parse(word)[0].normal_form == "ёж"
    assert ru.inflect(word, np.str_("datv")) == "Ежам"
    matcher = morph.Matcher([np.str_("ёж")])
    assert matcher.mask(word) == "*****"
    assert type(matcher.search(word).term) is type(matcher.search(word).text) is str


@pytest.mark.parametrize("wrong", [None, b"abc", 5, ["ёж"]], ids=repr)
def test_anything_else_is_a_type_error(ru, wrong):
    matcher = morph.Matcher(["ёж"])
    for call in (
        *(ru.__contains__, ru.lemma, ru.lemmatize, ru.scan, ru.parse, ru.complete, ru.suggest),
        *(ru.inflect, ru.word_is_known, matcher.find, matcher.search, matcher.count, matcher.mask),
        matcher.explain,
        lambda item: ru.agree(item, 2),
        lambda item: ru.lemmas([item]),
        lambda item: ru.parse_sentence([item]),
        lambda item: list(matcher.stream([item])),
        lambda item: morph.Matcher([item]),
    ):
        with pytest.raises(TypeError):
            call(wrong)


def test_a_bare_str_is_no_list(ru):
    matcher = morph.Matcher(["ёж"])
    for call in (
        *(ru.lemmas, ru.parse_sentence, ru.lemmatize_many, ru.parse("ёж")[0].inflect),
        *(morph.Matcher, matcher.find_many, matcher.stream, matcher.mask_stream),
        lambda text: morph.Matcher([], allow=text),
    ):
        with pytest.raises(TypeError, match="single str"):
            call("ежи")


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pl.LazyFrame, pa.table])
def test_a_data_frame_is_no_list(ru, make):
    frame = make({"слово": ["ежи"]})
    for call in (
        *(ru.lemmas, ru.parse_sentence, ru.lemmatize_many, morph.Matcher),
        *(morph.Matcher(["ёж"]).find_many, morph.Matcher(["ёж"]).stream),
        lambda terms: morph.Matcher({"label": terms}),
        lambda terms: morph.Matcher([], allow=terms),
    ):
        with pytest.raises(TypeError, match="one column"):
            call(frame)
    assert ru.lemmas(pd.Series(["ежи"])) == ["ёж"]


@pytest.mark.parametrize(
    "written",
    [
        *(
            "дорогу⁴",
            "①дорогу",
            "ℹ\ufe0fдорогу",
            "дорогу0\u20e3",
            "ты\u3164дорогу",
            "дорогу\u0e47\u0e47",
        ),
        *(
            "дорóгу",
            "ДОРÓГУ",
            "дорo\u0301гу",
            "дорόгу",
            "дорòгу",
            "доро´гу",
            "до\u17b4рогу",
            "\x1b[1;32mдорогу\x1b[0m",
        ),
    ],
)
def test_no_ordinary_character_hides_a_word(ru, written):
    assert "дорога" in ru.lemmatize(written)
    assert morph.Matcher(["дорога"]).count(written) == 1


def test_stress_tells_homographs_apart(ru):
    words = ["сто\u0301ит", "стои\u0301т", "стóит", "стоúт", "пла\u0301чу", "плачу´"]
    lemmas = ["стоить", "стоять", "стоить", "стоять", "плакать", "платить"]
    assert ru.lemmas(words) == [ru.parse(word)[0].lemma for word in words] == lemmas
    assert ru.lemmatize("Он стои\u0301т, а это сто\u0301ит")[1::3] == ["стоять", "стоить"]


def test_such_characters_keep_their_own_meaning(ru):
    assert ru.lemmatize("ëлки café H₂O ½") == ["ёлка", "café", "h₂o", "½"]
    matcher = morph.Matcher(["м²", "1️⃣", "cafe", "ставки на спорт"])
    text = "5 м, 6 м², 1, 1️⃣, cafe\u0301, ставки\u3164на\u2800спорт"
    assert matcher.find(text).terms == ["м²", "1️⃣", "ставки на спорт"]


@pytest.mark.heavy
def test_every_character_reads_as_its_decomposition():
    for char in map(chr, range(0x30000)):
        if (parts := unicodedata.normalize("NFD", char)) != char:
            for lead in "", "к", "क":
                assert lower(lead + parts) == lower(lead + char), ascii(lead + char)


def test_canonically_equivalent_texts_match():
    chance = random.Random(1)
    letters = "aoeuиеуіѐёйậǻΩ\u212bάकक़ডেকো한각かがשּׁ"
    marks = "\u0301\u0300\u0306\u0308\u0323\u0302\u093c\u0940\u09be\u11a8\u3099\u05bc\u05b8"
    for _ in range(2000 if COMPILED else 50):
        word = chance.choice(letters) + "".join(chance.choices(letters + marks, k=5))
        forms = [word, *(unicodedata.normalize(form, word) for form in ("NFC", "NFD"))]
        assert len(set(map(lower, forms))) == 1, ascii(word)
    matcher = morph.Matcher(forms[1:2], exact=True)
    assert matcher.find(" ".join(forms)).texts == matcher.find_many(pa.array(forms)).texts == forms


@pytest.mark.parametrize("word", ["столами\n", " столами", "\tстолами\r\n"])
def test_space_around_a_word_is_ignored(ru, word):
    assert [ru.lemma(word)] == ru.lemmas([word]) == ru.normal_forms(word) == ["стол"]
    assert ru.parse(word) == ru.parse("столами") == ru.parse_sentence([word])
    assert ru.suggest(word, 0) == ["столами"]
    assert ru.inflect(word.replace("ами", ""), "plur", "ablt") == word


@pytest.mark.parametrize("text", ["", "ежи"])
def test_arrow_tables_keep_their_types(ru, text):
    matcher = morph.Matcher(["ёж"])
    for result in ru.scan(text), matcher.find(text), matcher.find_many([text]):
        table = result.to_arrow()
        assert table.to_pydict() == {name: list(each) for name, each in result.to_dict().items()}
        for field in table.schema:
            is_number = field.name in ("row", "start", "end")
            assert field.type == (pa.int32() if is_number else pa.large_string())


@pytest.mark.parametrize(
    "data",
    [b"\xd0", b"\xd0a", b"\x80", b"\xc0\xaf", b"\xed\xa0\x80", b"\xf5\x80\x80\x80", b"a\xcc"],
    ids=ascii,
)
def test_invalid_utf8_in_a_column_is_refused(ru, data):
    chunks = [pa.array([b"a", row]).view(pa.string()) for row in (b"b", data)]
    for call in ru.lemmatize_many, morph.Matcher(["ёж"]).find_many:
        with pytest.raises(morph.InputError, match="row 3 of the column is not UTF-8"):
            call(pa.chunked_array(chunks))


def test_results_are_sequences_of_tuples(ru):
    words = ru.scan("Ежики шли по кваргу")
    assert words[0] == morph.Word(0, 5, "Ежики", "ёжик") == (0, 5, "Ежики", "ёжик")
    assert repr(words[0]) == "Word(start=0, end=5, text='Ежики', lemma='ёжик')"
    assert [word.text for word in reversed(words)] == ["по", "шли", "Ежики"]
    assert words[1:] == [words[1], words[-1]]
    assert words.starts.tolist() == [0, 6, 10]
    assert not words.ends.flags.writeable
    assert list(words.to_dict()) == ["start", "end", "text", "lemma"]
    assert words.lemmas == ["ёжик", "идти", "по"]
    assert words[1].parse.tag.POS == "VERB"
    assert pickle.loads(pickle.dumps(words)) == words
    assert pickle.loads(pickle.dumps(words[1])).parse == words[1].parse
    assert ru.scan("").starts.shape == (0,)
    with pytest.raises(IndexError):
        words[3]
    if COMPILED:  # the .pxd is what makes it read-only
        with pytest.raises(AttributeError):
            words[0].start = 1


def test_notebook_tables_escape_text(ru):
    page = morph.Matcher({"<b>": "<i>"}).find("<i>")._repr_html_()
    assert "<td>&lt;i&gt;</td><td>&lt;b&gt;</td>" in page
    assert "<td>ежами</td>" in ru.parse("ёж")[0].lexeme._repr_html_()


@pytest.mark.parametrize("seed", range(3))
def test_streams_do_not_depend_on_the_cuts(ru, tiny, seed):
    text = shuffled_text(seed, 300)
    chunks = list(cut_at_random(text, seed, 40))
    assert [lemma for part in stream_lemmas(ru, chunks) for lemma in part] == ru.lemmatize(text)
    for dictionary, inside in (ru, False), (tiny, True):
        assert dictionary.scan(text, inside=inside) == [
            (word.start + window.base, word.end + window.base, word.text, word.lemma)
            for window, words in scan_in_windows(dictionary, chunks, inside, 1, True)
            for word in words
        ]


@pytest.mark.heavy
def test_a_long_text_is_read_in_windows_like_a_short_one(ru, tiny, monkeypatch):
    monkeypatch.setattr(windows_module, "SIZE", 1009)
    part = shuffled_text(4, 50_000) + "\n\n"
    matcher = morph.Matcher(["Центральный банк", "сталь", "ёжик", "C++"], evasion=True)
    assert len(part) < 1 << 19 < 2 * len(part)
    assert ru.lemmatize(2 * part) == 2 * ru.lemmatize(part)
    assert matcher.mask(2 * part) == 2 * matcher.mask(part)
    assert matcher.count(2 * part) == 2 * matcher.count(part)
    for call in ru.scan, matcher.find, lambda text: tiny.scan(text, inside=True):
        once, twice = call(part), call(2 * part)
        assert twice.starts.tolist() == [*once.starts, *(once.starts + len(part))]
        assert twice.texts == 2 * once.texts


def test_without_context_each_word_is_taken_alone(ru):
    tokens = [TEXT[start:end] for start, end in oracles.words(TEXT)]
    assert ru.lemmatize(TEXT, context=False) == ru.lemmas(tokens) == list(map(ru.lemma, tokens))


def test_calls_agree_with_one_another_on_odd_text():
    fuzz_text(0, 300 if COMPILED else 2)  # it asserts as it goes
