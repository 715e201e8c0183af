"""Whole classes of words: the dictionary's own forms, and real surnames beside Petrovich."""

import random
import re
from functools import partial

import pytest
from petrovich.enums import Case, Gender
from petrovich.main import Petrovich

from morph.phrases.constructions import CONSTRUCTIONS
from morph.storage.bundled import data_rows

CASES = {
    "gent": Case.GENITIVE,
    "datv": Case.DATIVE,
    "accs": Case.ACCUSATIVE,
    "ablt": Case.INSTRUMENTAL,
    "loct": Case.PREPOSITIONAL,
}


@pytest.fixture(scope="module")
def sample(ru):
    rng = random.Random(1)
    return [form for form in ru if rng.random() < 0.004]


@pytest.mark.heavy
def test_a_reading_inflected_to_its_own_form_is_itself(ru, sample):
    for parse in (parse for form in sample for parse in ru.parse(form) if parse.tag.case):
        own = {parse.tag.case, parse.tag.number} - {None}
        assert parse.inflect(own) == parse


@pytest.mark.heavy
def test_a_word_inflected_to_its_own_form_is_unchanged(ru, sample):
    changed = {}
    for form in sample:
        parse, *others = ru.parse(form)
        is_plain = parse.tag.POS in ("NOUN", "ADJF", "PRTF") and parse.tag.case != "voct"
        is_name = parse.tag.grammemes & {"Name", "Surn", "Patr"}  # it may be another's nominative
        if is_plain and not is_name and all(other.lemma == parse.lemma for other in others):
            is_nominative = [other for other in others if other.tag.case == "nomn"]
            source = (is_nominative or [parse])[0].tag
            own = {source.case, source.number, source.animacy} - {None}
            inflected = ru.inflect(form, *own)
            if inflected != form:
                changed[form] = inflected
    assert not changed


def surnames():
    return [
        name
        for kind, names in data_rows("names.tsv.gz")
        if kind == "surname"
        for name in names.split()
    ]


@pytest.mark.heavy
@pytest.mark.parametrize("case", CASES)
def test_real_surnames_decline_as_petrovich_has_it(ru, case, monkeypatch):
    """These are the surnames that are spelt like other words."""
    # It would read its rules in the locale's encoding.
    monkeypatch.setattr("petrovich.main.open", partial(open, encoding="utf-8"), raising=False)
    peer = Petrovich()
    differing = {}
    for surname in map(str.capitalize, surnames()):
        for first, gender in ("Иван", Gender.MALE), ("Анна", Gender.FEMALE):
            if not is_beyond_dispute(surname, gender):
                continue
            ours = ru.inflect(f"{first} {surname}", case).split()[1]
            theirs = peer.lastname(surname, CASES[case], gender)
            if ours.replace("ё", "е") != theirs:
                differing[first, surname] = ours, theirs
    assert not differing


def is_beyond_dispute(surname, gender):
    """Whether people of this gender bear it, and Petrovich can be trusted with it. It is wrong in
    leaving Акула and Доля as they are, in Седыха, Долгия, Рыжой and Сосной, and it knows no stress
    (Борщем, Донцем). Whether a vowel is fleeting is the bearer's choice (Желтка, Желтока)."""
    if gender == Gender.FEMALE:
        return re.search("[оеё]ва$|[иы]на$|[цс]кая$|[^аяйвн]$", surname) is not None
    is_regular = re.search("...[оеё]в$|...[иы]н$|[цс]кий$|[бгдзлмпрстфоь]$|[уюаи]к$", surname)
    return is_regular is not None


def test_every_construction_has_its_own_name_and_a_reason():
    assert len({each.name for each in CONSTRUCTIONS}) == len(CONSTRUCTIONS)
    assert all(each.reason for each in CONSTRUCTIONS)
