import pytest

from morph.tagger.slip_list import SlipList
from tests import oracles


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("малако", "молоко"),  # by ear
        ("харашо", "хорошо"),
        ("карова", "корова"),
        ("сонце", "солнце"),
        ("лесница", "лестница"),
        ("учавствовать", "участвовать"),
        ("жызнь", "жизнь"),
        ("клас", "класс"),  # a double letter
        ("галлерея", "галерея"),
        ("челвоек", "человек"),  # by the fingers
        ("рабрта", "работа"),
        ("правителство", "правительство"),
        ("спасибооо", "спасибо"),
        ("ктото", "кто-то"),
        ("Масква", "москва"),
    ],
)
def test_the_likeliest_slip_comes_first(ru, written, meant):
    assert ru.suggest(written)[0] == meant


def test_a_known_word_is_its_own_first_suggestion(ru):
    assert ru.suggest("кампания")[:2] == ["кампания", "компания"]


def test_a_form_is_as_likely_as_its_lemma_suggests(ru):
    assert ru.suggest("сабаками")[0] == "собаками"


def test_no_listed_slip_counts_for_fewer_edits_than_it_makes():
    for slip in SlipList().slips:
        assert slip.edits >= oracles.edit_distance(slip.written, slip.meant) > 0
        assert max(len(slip.written), len(slip.meant)) <= 4


def test_keys_are_neighbours_along_and_across_rows():
    pairs = SlipList().neighbours
    assert {key for pair in pairs if "п" in pair for key in pair} == {*"пенарми"}
