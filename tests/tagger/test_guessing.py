"""Words that the dictionary lacks. The expectations are model-labelled."""

import math

import pytest

from morph.storage.bundled import data_rows
from tests.samples import TEXT


def headword_forms(ru, word):
    """The forms of the likeliest reading in which a word is its own lemma."""
    parse = next(parse for parse in ru.parse(word) if parse.lemma == parse.word)
    return {form.word for form in parse.lexeme}


@pytest.mark.parametrize(
    ("word", "lemma"),
    [
        ("зашеймили", "зашеймить"),
        ("флексового", "флексовый"),
        ("фудшерингом", "фудшеринг"),
        ("криптосетями", "криптосеть"),
        ("лжекотам", "лжекот"),
        ("бизнес-ланча", "бизнес-ланч"),
        ("поездов-экспрессов", "поезд-экспресс"),
        ("скажи-ка", "сказать-ка"),
        ("по-воробьиному", "по-воробьиному"),
        ("2021-го", "2021-й"),
        ("Мостлехтом", "мостлехт"),
        ("Шмыгалевой", "шмыгалева"),
        ("Шмыгалевым", "шмыгалев"),
        ("Ламодо", "ламодо"),
        ("ЦСКВ", "цскв"),
        ("хотелося", "хотеться"),
        ("жизнию", "жизнь"),
        ("стр.", "страница"),
        ("гг.", "год"),
        ("реф.", "реф"),
        ("Г.", "г"),
    ],
)
def test_lemma_of_an_unknown_word(ru, word, lemma):
    assert word not in ru
    assert ru.lemma(word) == lemma
    assert ru.parse(word)[0].source in ("guess", "shape")


@pytest.mark.parametrize(
    ("word", "forms"),
    [
        ("Будва", "будвы будве будву будвой"),
        ("Блэкберриз", "блэкберриза блэкберризом"),
        ("зашеймить", "зашеймил зашеймлю зашеймят"),
        ("мудозвон", "мудозвона мудозвонами"),
        ("наебать", "наебал наебу наебут"),
        ("отъебаться", "отъебись"),
        ("спиздить", "спиздил спизжу"),
    ],
)
def test_an_unknown_headword_inflects(ru, word, forms):
    assert set(forms.split()) <= headword_forms(ru, word)


def test_an_indeclinable_guess_has_every_case(ru):
    cases = {parse.tag.case for parse in ru.parse("Ламодо") if parse.lemma == "ламодо"}
    assert cases >= {"nomn", "gent", "datv", "accs", "ablt", "loct"}


def test_a_capital_suggests_a_name(ru):
    assert ru.parse("Бурдели")[0].tag.POS == "NOUN"
    assert ru.parse("забурдели")[0].tag.POS == "VERB"


def test_listed_slang_is_read_as_its_model_is(ru):
    for model, words in data_rows("slang.tsv"):
        for word in words.replace("-", "за").split():
            assert {parse.lemma for parse in ru.parse(word)} >= {word}
            assert {parse.tag for parse in ru.parse(word)} & set(ru.tag(model))


@pytest.mark.parametrize(
    ("word", "lemma"),
    [("заслуженного", "заслуженный"), ("заслужили", "заслужить"), ("уверена", "уверенный")],
)
def test_a_participle_that_became_a_word_is_its_own_headword(ru, word, lemma):
    assert ru.lemma(word) == lemma


def test_lemma_is_that_of_the_first_parse(ru):
    known = TEXT.split()
    for word in [*known, *(f"бр{word}" for word in known), *(word[::-1] for word in known)]:
        for written in (word, word.title(), word.upper()):
            parses = ru.parse(written)
            scores = [parse.score for parse in parses]
            assert ru.lemma(written) == parses[0].lemma
            assert scores == sorted(scores, reverse=True)
            assert math.isclose(sum(scores), 1)


@pytest.mark.parametrize("word", ["", ".", "а.", "-", "-а", "а-", "ъ", "ся", "Ю" * 300, "ы-" * 99])
def test_any_token_has_a_reading(ru, tiny, word):
    for dictionary in ru, tiny:
        assert dictionary.lemma(word) == dictionary.parse(word)[0].lemma


@pytest.mark.parametrize(
    ("word", "lemma"),
    [
        ("банка-эмитента", "банк-эмитент"),
        ("компании-производителя", "компания-производитель"),
        ("юристу-консультанту", "юрист-консультант"),
        ("врачу-акушеру-гинекологу", "врач-акушер-гинеколог"),
        ("кафе-клуба", "кафе-клуб"),
        ("сине-бело-голубого", "сине-бело-голубой"),
    ],
)
def test_nouns_in_one_case_all_lose_their_endings(ru, word, lemma):
    assert [ru.lemma(word)] == ru.lemmatize(word) == [lemma]


def test_each_part_of_a_compound_has_its_own_endings(ru):
    plural = ru.parse("врачу-акушеру-гинекологу")[0].inflect({"plur", "nomn"})
    assert plural.word == "врачи-акушеры-гинекологи"


@pytest.mark.parametrize("word", ["копирайтер", "мерчандайзер", "коуч", "ютубер", "тимлид"])
def test_a_new_word_for_a_person_is_animate(ru, word):
    assert {parse.tag.animacy for parse in ru.parse(word)} == {"anim"}
