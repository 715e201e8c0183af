"""Lookups, readings, own words and spelling."""

import pickle
import random
import shutil
import subprocess
import sys

import ahocorasick
import pymorphy3
import pytest

import morph
from tests import oracles
from tests.samples import TEXT, forms_of, shuffled_text, tiny_lexicon
from tools.checks.compare_pymorphy import differences


@pytest.fixture(scope="module")
def forms(ru):
    return list(ru)


def test_a_small_dictionary_has_its_forms_and_no_others(tiny):
    expected = forms_of(tiny_lexicon())
    assert sorted(tiny) == sorted(expected)
    assert len(tiny) == len(expected)
    assert tiny.info["source"] == "tests"
    for form in expected:
        for near in form[:-1], form + "ъ", form[1:], form.replace("ё", "е"), form.replace("е", "ё"):
            assert (near in tiny) == oracles.is_known(near, expected)


@pytest.mark.heavy
def test_the_bundled_dictionary_has_every_form_once(ru, forms):
    assert len(ru) == len(forms) == len(set(forms)) == 3_104_347
    assert all(map(ru.__contains__, forms))


@pytest.mark.heavy
def test_readings_are_pymorphys_and_the_supplements(ru, forms):
    sample = [*random.Random(1).sample(forms, 15_000), "кот-д’ивуаре", "лента.ру", "1950-е", "все"]
    assert list(differences(ru, pymorphy3.MorphAnalyzer(), sample)) == []


@pytest.mark.heavy
def test_scan_inside_equals_pyahocorasick(ru, forms):
    text = shuffled_text(2, 3000).lower()
    text = "".join(char for char in text.replace("ё", "е") if char.isalnum() or char in " -.")
    oracle = ahocorasick.Automaton(ahocorasick.STORE_LENGTH)
    for form in {form.replace("ё", "е") for form in forms if len(form) < 16}:
        oracle.add_word(form)
    oracle.make_automaton()
    expected = sorted((end + 1, end + 1 - length) for end, length in oracle.iter(text))
    found = ru.scan(text, inside=True)
    assert list(zip(found.ends.tolist(), found.starts.tolist(), strict=True)) == expected
    long = ru.scan(text, inside=True, min_length=4)
    assert long == [word for word in found if len(word.text) >= 4]


@pytest.mark.heavy
def test_remembered_answers_equal_fresh_ones(forms):
    rng = random.Random(2)
    words = rng.sample(forms, 60_000)
    words += [rng.choice(("Ѐ", "ѐ", "а", "-", "x")) + word for word in words[:20_000]]
    words = [words[rng.randrange(8 * 10 ** rng.randint(0, 4))] for _ in range(200_000)]
    ru = morph.Dictionary()
    parses = {word: ru.parse(word)[0] for word in set(words)}
    expected = [parses[word].lemma for word in words]
    assert ru.lemmas(words) == [ru.lemma(word) for word in words] == expected
    assert [word in ru for word in words] == [parses[w].source == "dictionary" for w in words]
    assert [ru.parse(word)[0] for word in words] == [parses[word] for word in words]


def test_changing_a_list_of_readings_changes_no_later_one():
    ru = morph.Dictionary()
    expected = tuple(ru.parse("стали"))
    for _ in range(300):  # long enough for the word to be remembered
        parses = ru.parse("стали")
        assert tuple(parses) == expected
        parses.clear()


@pytest.mark.heavy
def test_a_lemma_and_a_scan_import_nothing_heavy():
    code = (
        "import sys; before = set(sys.modules); import morph; ru = morph.Dictionary();"
        "ru.lemma('ежи'); list(ru.scan('ежи')); print(*set(sys.modules) - before)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert not {b"numpy", b"click", b"tqdm", b"chardet"} & set(loaded.split())


def test_an_unbuilt_checkout_says_what_to_do(tmp_path):
    leave_out = shutil.ignore_patterns("*.so", "*.pyd", "data")
    shutil.copytree(morph.__path__[0], tmp_path / "morph", ignore=leave_out)
    command = [sys.executable, "-S", "-c", "import morph; morph.Dictionary()"]
    assert b"make build" in subprocess.run(command, cwd=tmp_path, capture_output=True).stderr


def test_a_parse(ru):
    parses = ru.parse("стали")
    parse = parses[0]
    assert (parse.word, str(parse.tag)) == ("стали", "VERB,perf,intr plur,past,indc")
    assert tuple(parse) == parse[:] == ("стали", parse.tag, "стать", parse.score)
    assert [each.score for each in parses] == sorted((each.score for each in parses), reverse=True)
    assert sum(each.score for each in parses) == pytest.approx(1)
    assert (parse.is_known, parse.source, parse.normalized.word) == (True, "dictionary", "стать")
    assert parse.inflect({"femn", "sing"}).word == "стала"
    assert parse.inflect({"NOUN"}) is None
    assert ru.normal_forms("стали") == ["стать", "сталь"]
    assert ru.tag("стали") == [each.tag for each in parses]


@pytest.mark.parametrize("word", ["стали", "Шевчуку", "нейросетями", "дивана-кровати", "3-го", "И"])
def test_parses_hash_compare_and_pickle(ru, word):
    for parse in ru.parse(word):
        twin = next(form for form in parse.lexeme if form == parse)
        assert hash(twin) == hash(parse)
        for form in parse, parse.lexeme[-1]:
            copy = pickle.loads(pickle.dumps(form))
            assert (copy, copy.score, copy.source) == (form, form.score, form.source)


def test_a_tag(ru):
    tag = ru.parse("кошками")[0].tag
    assert (tag.POS, tag.case, tag.number, tag.tense) == ("NOUN", "ablt", "plur", None)
    assert {"NOUN", "plur"} in tag
    assert "sing" not in tag
    assert tag == ru.TagClass(str(tag)) == pickle.loads(pickle.dumps(tag))
    assert ru.TagClass("NOUN,anim,femn plur,ablt").cyr_repr == "СУЩ,од,жр мн,тв"
    assert ru.cyr2lat("СУЩ,од мн") == "NOUN,anim plur"
    assert pickle.loads(pickle.dumps(tag.case)) == "ablt"


def test_a_misspelt_grammeme_is_an_error(ru):
    parse = ru.parse("кошка")[0]
    for call in (
        lambda: "nomm" in parse.tag,
        lambda: {"NOUN", "nomm"} in parse.tag,
        lambda: parse.tag.case == "nomm",
        lambda: parse.inflect({"nomm"}),
        lambda: ru.inflect("кошка", "nomm"),
        lambda: ru.TagClass("NOUN nomm"),
    ):
        with pytest.raises(ValueError, match="nomm"):
            call()


def test_strict_membership(ru):
    assert ru.word_is_known("Ежик")
    assert ru.word_is_known("Ёжик", strict=True)
    assert not ru.word_is_known("ежик", strict=True)
    assert {parse.normal_form for parse in ru.iter_known_word_parses("ёжика")} == {"ёжик"}


def test_own_words_are_seen_by_every_call(ru):
    own = morph.Dictionary(words={"кварг": "утюг", "Авито": None, "зашеймить": "кормить"})
    own = pickle.loads(pickle.dumps(own))
    assert "кваргами" in own
    assert "кваргами" not in ru
    assert own.lemmatize("Кваргов зашеймят на Авито") == ["кварг", "зашеймить", "на", "авито"]
    assert own.scan("о кварге").texts == ["о", "кварге"]
    assert own.parse("кваргу")[0].source == "user"
    assert own.inflect("новый кварг", "plur", "gent") == "новых кваргов"
    assert own.inflect("Авито", "datv") == "Авито"
    assert "кваргом" in own.complete("кварго")
    assert "кваргами" in own.suggest("кваграми", 1)
    assert own.parse("ежами") == ru.parse("ежами")
    assert morph.Matcher(["Авито"], dictionary=own).count("Авито, Авита") == 1


def test_own_words_add_to_known_ones(tiny_path):
    own = morph.Dictionary(tiny_path, words={"кита": "ворона", "кот": None, "iphone": None})
    assert len(own) == len(set(own)) == len(forms_of(tiny_lexicon())) + 9 + 1
    assert {parse.source for parse in own.parse("кот")} == {"user", "dictionary"}
    assert own.scan("скитой", inside=True, min_length=5).texts == ["китой"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ({"зумер": "кваргер"}, "not in the dictionary"),
        ({"зумер": "книга"}, "does not fit"),
        ({"зумера": "геймер"}, "does not fit"),
        ({"два слова": None}, "not one word"),
        ({"": None}, "not one word"),
        ({"я" * 64: None}, "63 letters"),
    ],
)
def test_bad_own_words(words, cause):
    with pytest.raises(morph.MorphError, match=cause):
        morph.Dictionary(words=words)


def test_complete(ru, tiny):
    assert ru.complete("Челове", limit=2) == ["человек", "человека"]
    assert ru.complete("ъъ") == ru.complete("я", limit=0) == []
    for prefix in "", "не", "нё", "ворона", "кто-":
        expected = {f for f in tiny if oracles.fits(prefix, f[: len(prefix)])}
        assert sorted(tiny.complete(prefix, limit=1000)) == sorted(expected)


def test_suggest_equals_brute_force(tiny):
    rng = random.Random(3)
    known = sorted(tiny)
    for _ in range(150):
        letters = list(rng.choice(known).replace("ё", "е"))
        for _ in range(rng.randint(0, 3)):
            at = rng.randrange(len(letters) + 1)
            piece = letters[at : at + 2]
            letters[at : at + 2] = rng.choice([piece[::-1], piece[1:], ["о", *piece], ["н"]])
        word, distance = "".join(letters), rng.randint(0, 3)
        edits = {form: oracles.edit_distance(word, form.replace("ё", "е")) for form in known}
        found = tiny.suggest(word, distance, limit=1000)
        assert sorted(found) == [form for form in known if edits[form] <= distance]


def test_dictionaries_pickle(ru, tiny):
    assert len(pickle.dumps(ru)) < 200
    assert pickle.loads(pickle.dumps(ru)).lemmatize(TEXT) == ru.lemmatize(TEXT)
    assert list(pickle.loads(pickle.dumps(tiny))) == list(tiny)


def test_the_language_may_be_named():
    assert morph.Dictionary(lang="ru").lemma("ежами") == "ёж"
    with pytest.raises(morph.InputError, match="'uk'"):
        morph.Dictionary(lang="uk")


def test_a_parse_is_like_a_named_tuple(ru):
    parses = ru.parse("стали")
    assert sorted(parses) == sorted(parses, key=lambda parse: parse[:3])
    assert max(parses) > min(parses) >= min(parses)
    first = parses[0]
    assert first._asdict() == dict(zip(first._fields, first, strict=True))
    assert tuple(first._replace(score=0.5)) == (*first[:3], 0.5)
    changed = first._replace(word="Стали", score=0.25)._replace(normal_form="Стать")
    assert tuple(changed) == ("Стали", first.tag, "Стать", 0.25)
    assert tuple(pickle.loads(pickle.dumps(changed))) == tuple(changed)
    assert changed.inflect({"femn", "sing"}).word == "стала"
    with pytest.raises(ValueError, match="no field 'colour'"):
        first._replace(colour=1)


def test_the_rest_of_pymorphys_names(ru):
    parse = ru.parse("ежами")[0]
    assert ru.get_lexeme(parse) == parse.lexeme
    assert (parse.normalized.word, parse.is_known) == ("ёж", True)
    assert [each.word for each in ru.iter_known_word_parses("ежевикою")] == ["ежевикою"]


def test_results_can_be_searched(ru):
    words = ru.scan("ежи и ежи")
    assert (words.index(words[2]), words.count(words[0])) == (2, 1)
