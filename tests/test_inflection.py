"""Words, phrases and names in other forms."""

from decimal import Decimal

import pytest

import morph

INFLECTED = """
кошка | plur gent | кошек
книги | datv | книгам
идти | past femn | шла
НОВЫЙ ЗАКАЗ | gent | НОВОГО ЗАКАЗА
МИД | gent | МИДа
«Красная площадь» | loct | «Красной площади»
белая  кошка | plur accs | белых  кошек
очень важное письмо | ablt | очень важным письмом
тёмный лес | loc2 | тёмном лесу
права и свободы человека | datv | правам и свободам человека
холера неуточнённая | gent | холеры неуточнённой
отдел деловой переписки | datv | отделу деловой переписки
директор столовой | datv | директору столовой
рабочая группа | ablt | рабочей группой
заведующий кафедрой | datv | заведующему кафедрой
Нижний Новгород | loct | Нижнем Новгороде
Набережные Челны | gent | Набережных Челнов
город Москва | loct | городе Москве
президент Борис Ельцин | datv | президенту Борису Ельцину
Лев Толстой | ablt | Львом Толстым
Пётр Первый | gent | Петра Первого
А. С. Пушкин | datv | А. С. Пушкину
Мария Ивановна Петрова | accs | Марию Ивановну Петрову
Анне Ивановой | ablt | Анной Ивановой
Анна Заяц | datv | Анне Заяц
Тарас Шевченко | datv | Тарасу Шевченко
Любовь Орлова | gent | Любови Орловой
новый iPhone | gent | нового iPhone
iPhone | gent | iPhone
ООО «Ромашка» | datv | ООО «Ромашка»
новое кафе | loct | новом кафе
диван-кровать | ablt | диваном-кроватью
фитнес-центр | ablt | фитнес-центром
делиться с друзьями | past plur | делились с друзьями
пять рублей | datv | пяти рублям
три новых дома | ablt | тремя новыми домами
2-й этаж | loct | 2-м этаже
молодой судья | datv | молодому судье
круглая сирота | datv | круглой сироте
новые ножницы | gent | новых ножниц
"""
AGREED = [
    ("год", 21, "год"),
    ("год", 111, "лет"),
    ("день", 0, "дней"),
    ("ребёнок", 5, "детей"),
    ("человек", 2, "человека"),
    ("раз", 5, "раз"),
    ("рубль", 5.0, "рублей"),
    ("рубль", Decimal("0.5"), "рубля"),
    ("рубль", 10**30 + 2, "рубля"),
    ("сутки", 2, "суток"),
    ("рабочий", 2, "рабочих"),
    ("столовая", 3, "столовые"),
    ("Новое сообщение", 3, "Новых сообщения"),
    ("новая книга", 1, "новая книга"),
    ("новой книгой", 5, "новыми книгами"),
    ("квадратный метр", 2.5, "квадратного метра"),
    ("чашка кофе", 5, "чашек кофе"),
    ("кг", 5, "кг"),
]


@pytest.mark.parametrize("row", INFLECTED.strip().splitlines())
def test_inflect(ru, row):
    phrase, grammemes, expected = row.split(" | ")
    assert ru.inflect(phrase, *grammemes.split()) == expected


@pytest.mark.parametrize(("phrase", "number", "expected"), AGREED)
def test_agree(ru, phrase, number, expected):
    assert ru.agree(phrase, number) == expected


def test_a_parse_agrees_by_the_same_rules(ru):
    parse = ru.parse("год")[0]
    assert [parse.make_agree_with_number(n).word for n in (1, 2, 5)] == ["год", "года", "лет"]


@pytest.mark.parametrize(
    ("phrase", "grammeme"),
    [("ножницы", "sing"), ("кошка", "past"), ("быстро", "datv"), ("", "datv"), ("он ушёл", "datv")],
)
def test_no_such_form(ru, phrase, grammeme):
    with pytest.raises(morph.InflectionError, match=grammeme):
        ru.inflect(phrase, grammeme)


def test_bad_numbers(ru):
    with pytest.raises(morph.InflectionError):
        ru.agree("быстро", 5)
    with pytest.raises(ValueError, match="nan"):
        ru.agree("год", float("nan"))
    with pytest.raises(TypeError):
        ru.agree("год", "5")
