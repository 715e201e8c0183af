"""The model-labelled acceptance cases in tests/cases."""

import ast
import csv
import json
import pickle

import pytest

import morph
from tests.conftest import CASES

with open(CASES / "words.tsv", encoding="utf-8", newline="") as file:
    WORDS = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
with open(CASES / "matching.jsonl", encoding="utf-8") as file:
    MATCHING = list(map(json.loads, file))
with open(CASES / "calls.jsonl", encoding="utf-8") as file:
    CALLS = list(map(json.loads, file))


@pytest.mark.parametrize("case", CALLS, ids=lambda case: case["call"])
def test_calls(ru, case):
    names = {"ru": ru, "Matcher": morph.Matcher, "Term": morph.Term}
    assert eval(case["call"], names) == case["want"]


@pytest.mark.parametrize("case", WORDS, ids=lambda case: f"{case['call']}-{case['input']}")
def test_words(ru, case):
    text, argument = case["input"], case["argument"]
    calls = {
        "lemma": lambda: ru.lemma(text),
        "lemmatize": lambda: " ".join(ru.lemmatize(text)),
        "inflect": lambda: ru.inflect(text, *argument.split()),
        "agree": lambda: ru.agree(text, ast.literal_eval(argument)),
    }
    assert calls[case["call"]]() == case["expected"]


@pytest.mark.parametrize("case", MATCHING, ids=lambda case: f"{case['group']}-{case['terms'][0]}")
def test_matching(case):
    text, overlapping = case["text"], case.get("overlapping", False)
    built = morph.Matcher(
        case["terms"], evasion=case["mode"] == "evasion", allow=case.get("allow", ())
    )
    for matcher in built, pickle.loads(pickle.dumps(built)):
        found = matcher.find(text, overlapping=overlapping)
        assert [[match.text, match.term] for match in found] == case["expect"]
        assert all(text[match.start : match.end] == match.text for match in found)
        assert matcher.count(text, overlapping=overlapping) == len(found)
        assert matcher.search(text) == (found[0] if found else None)
        assert list(matcher.stream(iter(text), overlapping=overlapping)) == found
        assert matcher.find_many([text], overlapping=overlapping) == found
