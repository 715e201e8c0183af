"""Where tokens and sentences start and end."""

import itertools
import random

import pytest

from morph.streams.words import stream_lemmas, stream_sentences, tokens_in_windows
from morph.text import windows
from tests.samples import shuffled_text

PIECES = [
    *[
        "мама",
        "мыла",
        "стали",
        "г",
        "т",
        "е",
        "д",
        "им",
        "см",
        "Иван",
        "Москве",
        "Он",
        "А",
        "ВЕТЕР",
        "5",
        "2020",
        "iPhone",
        "ru",
        "ещё",
    ],
    *[
        ".",
        ".",
        ".",
        ",",
        ",",
        "!",
        "?",
        "...",
        ":",
        "-",
        "—",
        "(",
        ")",
        ")",
        ":)",
        ")))",
        "«",
        "»",
        '"',
        "#",
        "@",
        "/",
        "😀",
        "🇷🇺",
        "&quot;",
        ";",
        "́",
        "\u200b",
    ],
    *[" "] * 40,
    *["\n", "\n\n", "\r\n", "https://a.ru/b?c=1", "долгое время шли по лесу, не зная дороги "],
]


def mixed_text(seed, size):
    return "".join(random.Random(seed).choices(PIECES, k=size))


@pytest.mark.parametrize(
    "marked",
    [
        "Кто-то| купил| 2,5| кг| в| 11:30| 29.10.2016|,| счёт| 3:0|.",
        "В| 1941|-|1945| звоните| 8-800-555| 14-го",
        "См.| https://ru.wikipedia.org/wiki/Мир_(значения)|,| ok",
        "(|http://a.ru/b?c=1&d=2|)|.",
        "Пишите| на| ivan.petrov+x@mail.ru|.",
        "сайт| www.example.com|,| файл| index.html",
        "@ivan_99|,| привет| #добрый_день|#утро",
        "Да| :)| нет| ;-(| ну|)))| ладно| :D",
        "(|один| (|два|)|)",
        "Что|?!| Ну|...| да| --| нет",
        "Ура|🎉|🎉| 👍🏽| 👩\u200d💻| 🇷🇺|🇰🇿| ❤\ufe0f",
        "он| сказал| &quot;|да|&quot;",
        "т.|е.| А.|С.| Пушкин| и| т.|д|.",
        "за| 5| руб.| в| день",
        "Я| люблю| рис|.| Он| вкусный",
        "5|%| и| №|7| +| $",
    ],
)
def test_tokens(ru, marked):
    assert ru.tokens(marked.replace("|", "")).texts == [each.strip() for each in marked.split("|")]


@pytest.mark.parametrize(
    "marked",
    [
        "Он жил на ул. Ленина, д. 5.| Потом уехал.",
        "Это было в 1990 г.| Тогда он учился.",
        "В 1990 г. Иванов учился в МГУ им. Ломоносова.",
        "Выступили Дж. Байден и Вл. Соловьёв.| Хм.| Это всё.",
        "Я доволен им.| Иван тоже.",
        "Пришёл А. С. Пушкин.| Это витамин С.| Он полезен.",
        "«Куда ты?» — спросил он.| «Домой!»| Дверь хлопнула.",
        "— Стой! — крикнул он.| — Куда?",
        "ну и ладно.| пойду спать!| завтра рано... а может, нет",
        "Отличный день :)| Пойдём гулять 😀| Жду",
        "1. Общие положения.| 2. Права сторон.",
        "Мы приехали в\nМоскву и долго\nгуляли с Анной\nИвановой.",
        "Заголовок|\n\nтекст идёт дальше",
        "Привет|\nКак дела",
        "Буря мглою небо кроет,\nВихри снежные крутя.",
        "Цена 3.5 доллара (т. е. недорого).| Берём.",
    ],
)
def test_sentences(ru, marked):
    found = ru.sentences(marked.replace("|", ""))
    assert found.texts == [each.strip() for each in marked.split("|")]


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("т.е. в г. Москве", "то есть в город москва"),
        ("в 2020 г. Москва росла", "в 2020 год москва расти"),
        ("и т.д., и т.п.", "и так далее и тот подобный"),
        ("ч. 2 ст. 15 на ст. Клин", "часть 2 статья 15 на станция клин"),
        ("ст. 15 ч. 2", "статья 15 часть 2"),
        ("в 5 ч. 30 мин. утра", "в 5 час 30 минута утро"),
        ("2 ст. л. мёда и 1 ч. л. соли", "2 столовый ложка мёд и 1 чайный ложка соль"),
        ("в д. Ивановке, д. 5, кв. 7", "в деревня ивановка дом 5 квартира 7"),
        ("20 кв. м. у м. Сокол", "20 квадратный метр у метро сокол"),
        ("Т.е. поздно. Т.к. ночь", "то есть поздно так как ночь"),
        ("И.о. директора", "исполняющий обязанность директор"),
        ("1990. Т. 2. С. 15", "1990 том 2 страница 15"),
        ("Г. Москва, ул. Ленина, Д. 5", "город москва улица ленин дом 5"),
        ("Д. Лондон писал", "д лондон писать"),
        ("Иванов А.С. 1985 года", "иванов а с 1985 год"),
        ("Иванов И. о нас знал", "иванов и о мы знать"),
        ("гл. врач и зам. директора", "главный врач и заместитель директор"),
        ("ст. лейтенант, 1990 г.р.", "старший лейтенант 1990 год рождение"),
        ("это ген. Врач знает", "это ген врач знать"),
        ("в ед. ч. и мн. ч.", "в единственный число и множественный число"),
        ("буквы к. и т.", "буква к и т"),
        ("см. 5 см. ниже", "смотреть 5 сантиметр ниже"),
    ],
)
def test_an_abbreviation_is_read_by_its_neighbours(ru, text, lemmas):
    assert ru.lemmatize(text) == lemmas.split()
    assert [parse.lemma for parse in ru.parse_sentence(ru.tokens(text).texts)][:2] == (
        ru.tokens(text).lemmas[:2]
    )


@pytest.mark.parametrize("text", ["", " \n", "\u200b"])
def test_a_blank_text_has_nothing(ru, text):
    assert (list(ru.tokens(text)), list(ru.sentences(text)), ru.tokens(text).to_conllu()) == (
        [],
        [],
        "",
    )


@pytest.mark.heavy
@pytest.mark.parametrize("seed", range(30))
def test_every_call_sees_the_same_tokens(ru, seed):
    text = mixed_text(seed, 400)
    tokens = ru.tokens(text)
    gaps = zip([0, *tokens.ends], [*tokens.starts, len(text)], strict=True)
    assert all(
        start <= end and not text[start:end].strip(" \r\n\u200b\u0301") for start, end in gaps
    )
    words = [token.lemma for token in tokens if token.upos not in ("PUNCT", "SYM")]
    assert ru.lemmatize(text) == words
    assert len(ru.lemmatize(text, context=False)) == len(words)
    sentences = [list(own) for _, own in itertools.groupby(tokens, lambda token: token.sentence)]
    spans = [(own[0].start, own[-1].end) for own in sentences]
    assert [sentence[:2] for sentence in ru.sentences(text)] == spans
    for token in tokens:
        assert (token.parse.lemma, token.parse.upos, token.parse.feats) == token[3:6]


@pytest.mark.heavy
@pytest.mark.parametrize(
    "text",
    [
        mixed_text(1, 20_000),
        " ".join(shuffled_text(2, 6000).lower().replace(".", " ").split()),
        "стали мыла " * 3000,
    ],
    ids=["mixed", "one sentence", "repetition"],
)
def test_windows_and_chunks_change_nothing(ru, text, monkeypatch):
    whole, sentences = ru.tokens(text), ru.sentences(text)
    monkeypatch.setattr(windows, "SIZE", 700)
    chunks = [text[start : start + 333] for start in range(0, len(text), 333)]
    streamed = [
        (token.start + window.base, *token[2:], token.parse.score)
        for window, tokens in tokens_in_windows(ru, chunks)
        for token in tokens
    ]
    assert streamed == [(token.start, *token[2:], token.parse.score) for token in whole]
    assert list(itertools.chain(*stream_lemmas(ru, chunks))) == ru.lemmatize(text)
    assert list(itertools.chain(*stream_sentences(ru, chunks))) == sentences


@pytest.mark.heavy
def test_a_long_text_is_read_as_its_parts_are(ru):
    part = mixed_text(3, 5000) + " конец.\n\n"
    copies = 2 + (1 << 19) // len(part)
    assert ru.tokens(part * copies).upos == ru.tokens(part).upos * copies
    assert ru.sentences(part * copies).texts == ru.sentences(part).texts * copies
