"""Numbers in words, against num2words."""

import random
from decimal import Decimal
from fractions import Fraction

import pytest
from num2words import num2words

import morph

CASES = {"nomn": "n", "gent": "g", "datv": "d", "accs": "a", "ablt": "i", "loct": "p"}
GENDERS = {"masc": "m", "femn": "f", "neut": "n"}


def large_numbers(count):
    rng = random.Random(1)
    numbers = [rng.randrange(10 ** rng.randint(5, 32)) for _ in range(count)]
    return numbers + [number // 10**4 * 10 ** rng.randint(0, 4) for number in numbers]


def gender_for(number):
    """num2words would give the gender to the millions too."""
    return list(GENDERS)[number % 3] if number < 10**6 else "masc"


def expected(number, case, gender="masc", **options):
    return num2words(
        number, lang="ru", case=CASES[case], gender=GENDERS[gender], animate=False, **options
    )


@pytest.mark.heavy
@pytest.mark.parametrize("case", CASES)
def test_every_cardinal_to_10_000_and_large_ones(ru, case):
    for number in [*range(10_001), *large_numbers(500)]:
        gender = gender_for(number)
        assert ru.spell(number, None, case, gender) == expected(number, case, gender)


@pytest.mark.heavy
@pytest.mark.parametrize("case", CASES)
def test_every_ordinal_to_10_000_and_large_ones(ru, case):
    """num2words makes an ordinal of a round word in the middle too, and drops одна."""
    rng = random.Random(2)
    large = [
        *range(11_000, 1_000_001, 1000),
        *(rng.randrange(2, 10) * 1001 for _ in range(200)),
    ]
    for number in [
        *range(10_001),
        *large,
        *(rng.randrange(2, 10) * 10**power for power in range(3, 33)),
    ]:
        gender = gender_for(number)
        wanted = expected(number, case, gender, to="ordinal").split()
        spelt = ru.spell(number, None, case, gender, ordinal=True).split()
        assert [word for word in spelt if word != "одна"] == [
            word for word in wanted if word != "одна"
        ]


@pytest.mark.heavy
@pytest.mark.parametrize("noun", ["рубль", "новая книга", "студент", "год"])
def test_inflect_and_normalize_agree_with_spell(ru, noun):
    for number in [*range(1, 130), 1000, 2001, 22_000, *large_numbers(40)]:
        plain = ru.spell(number, noun)
        for case in CASES:
            spelt = ru.spell(number, noun, case)
            assert ru.inflect(plain, case) == spelt
            assert ru.normalize(spelt) == plain


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((0, "рубль"), "ноль рублей"),
        ((-5, "градус", "datv"), "минус пяти градусам"),
        ((2.5, "квадратный метр"), "две целых пять десятых квадратного метра"),
        ((1.01, None, "ablt"), "одной целой одной сотой"),
        ((Decimal("3.140"),), "три целых сто сорок тысячных"),
        ((Decimal("0.00001"),), "ноль целых одна стотысячная"),
        ((5.0, "год"), "пять лет"),
        ((5, "год", "datv"), "пяти годам"),
        ((1, "сутки"), "одни сутки"),
        ((2, "ножницы", "gent"), "двух ножниц"),
        ((21, "студент", "accs"), "двадцать одного студента"),
        ((22, "студент", "accs"), "двадцать два студента"),
        ((2, None, "accs", "anim"), "двух"),
        ((3, "столовая"), "три столовые"),
        ((2_500_000, "рубль", "gent"), "двух миллионов пятисот тысяч рублей"),
        ((10**36,), "один ундециллион"),
    ],
    ids=str,
)
def test_cardinals(ru, arguments, words):
    assert ru.spell(*arguments) == words


def test_ordinals(ru):
    assert ru.spell(2025, "год", "loc2", ordinal=True) == "две тысячи двадцать пятом году"
    assert ru.spell(90, "год", "plur", "gent", ordinal=True) == "девяностых годов"
    assert ru.spell(3, "новый сотрудник", "accs", ordinal=True) == "третьего нового сотрудника"
    assert ru.spell(2, "сутки", ordinal=True) == "вторые сутки"


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda ru: ru.spell(10**36 + 1), morph.LimitError, "largest"),
        (lambda ru: ru.spell(Decimal("1E+999999999")), morph.LimitError, "largest"),
        (lambda ru: ru.spell(1e-40), morph.LimitError, "digits"),
        (lambda ru: ru.spell(float("inf")), morph.InputError, "can't be spelt"),
        (lambda ru: ru.spell(1.5, ordinal=True), morph.InputError, "whole"),
        (lambda ru: ru.spell("5"), TypeError, "number"),
        (lambda ru: ru.spell(5, "быстро"), morph.InflectionError, "быстро"),
        (lambda ru: ru.spell(5, None, "past"), morph.InflectionError, "past"),
        (lambda ru: ru.spell(5, None, "gen"), morph.InputError, "gen"),
    ],
)
def test_bad_arguments(ru, call, error, cause):
    with pytest.raises(error, match=cause):
        call(ru)


def test_a_fraction_keeps_its_denominator(ru):
    assert ru.spell(Fraction(2, 3), "голос") == "две третьих голоса"
    assert ru.spell(Fraction(-1, 21), None, "ablt") == "минус одной двадцать первой"
    assert ru.spell(Fraction(4, 2), "голос") == "два голоса"
    with pytest.raises(morph.InputError, match="whole number"):
        ru.spell(Fraction(1, 2), ordinal=True)


def test_a_noun_of_either_gender_yields_to_its_feminine_homonym(ru):
    assert ru.spell(3, "глава", ordinal=True) == "третья глава"
    assert ru.spell(1, "новый глава") == "один новый глава"
    assert ru.spell(1, "глава", "masc") == "один глава"
