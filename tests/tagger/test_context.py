"""Choosing readings by their neighbours, and training the model that does it."""

import numpy as np
import pytest

import morph
from morph.compiler.features import context_rows
from morph.storage.bundled import data_bytes
from tests.samples import shuffled_text
from tools.training.regression import NAT, Example, Label, Settings, fit
from tools.training.treebanks import BLOCK, read_sentences


def chosen(ru, sentence, word):
    tokens = sentence.split()
    return ru.parse_sentence(tokens)[tokens.index(word)]


def lemma_share(ru, sentence, word, lemma):
    """The probability of a lemma, worked out from the features as the trainer does it."""
    tokens = sentence.split()
    parses, rows = context_rows(ru, tokens)[tokens.index(word)]
    rows = np.frombuffer(rows, np.uint32).reshape(len(parses), -1)
    weights = np.frombuffer(data_bytes("context.bin"), np.int8)
    odds = np.exp((weights[rows[:, 1:]].sum(axis=1) - rows[:, 0]) / NAT)
    return odds[[parse.lemma == lemma for parse in parses]].sum() / odds.sum()


@pytest.mark.parametrize(
    ("sentence", "word", "lemma"),
    [
        ("Нож сделан из стали", "стали", "сталь"),
        ("Они стали друзьями", "стали", "стать"),
        ("Она мыла окна весь день", "мыла", "мыть"),
        ("Дай мне кусок мыла", "мыла", "мыло"),
        ("Она села на стул", "села", "сесть"),
        ("Мы уехали из села", "села", "село"),
        ("Ему было трудно дышать", "трудно", "трудный"),
        ("Он тихо вышел", "тихо", "тихо"),
        ("Это книга Андрея Петрова", "Петрова", "петров"),
        ("Так сказала Мария Петрова", "Петрова", "петрова"),
    ],
)
def test_neighbours_choose_the_lemma(ru, sentence, word, lemma):
    assert chosen(ru, sentence, word).lemma == lemma
    assert ru.lemmatize(sentence)[sentence.split().index(word)] == lemma


@pytest.mark.parametrize(
    ("sentence", "word", "grammemes"),
    [
        ("Он подошёл к двери", "двери", "sing datv"),
        ("Открылись все двери", "двери", "plur nomn"),
        ("Он стоял у двери", "двери", "sing gent"),
        ("Мы говорили о новой книге", "новой", "sing loct"),
        ("Она купила новый стол", "стол", "sing accs"),
    ],
)
def test_neighbours_choose_case_and_number(ru, sentence, word, grammemes):
    assert set(grammemes.split()) in chosen(ru, sentence, word).tag


def test_shares_tell_a_clear_case_from_a_doubtful_one(ru):
    assert lemma_share(ru, "Она мыла окна весь день", "мыла", "мыло") < 0.03
    assert lemma_share(ru, "Мама мыла раму", "мыла", "мыть") > 0.1


def test_the_trainer_sees_what_the_model_computes(ru):
    parse = chosen(ru, "Они стали друзьями", "стали")
    assert parse.score == pytest.approx(lemma_share(ru, "Они стали друзьями", "стали", "стать"))


def test_a_choice_stops_at_the_end_of_a_sentence(ru):
    alone = ru.parse_sentence(["Стали", "ждать"])[0]
    after = ru.parse_sentence(["Нож", "из", ".", "Стали", "ждать"])[3]
    assert (after, after.score) == (alone, alone.score)


@pytest.mark.parametrize("seed", range(3))
def test_lemmatize_agrees_with_scan(ru, seed):
    text = shuffled_text(seed, 150)
    lemmas = iter(ru.lemmatize(text))
    whole_words = [word for word in ru.scan(text) if "-" not in text[word.start - 1 : word.end + 1]]
    assert all(word.lemma in lemmas for word in whole_words)  # in order: each search consumes


def test_the_model_serves_other_dictionaries(tiny):
    assert chosen(tiny, "к вороне", "вороне").tag.case == "datv"
    own = morph.Dictionary(words={"зумерша": "кассирша"})
    assert chosen(own, "Он подошёл к зумерше", "зумерше").tag.case == "datv"
    assert chosen(own, "Он думал о зумерше", "зумерше").tag.case == "loct"


def test_fit_finds_the_odds_of_a_feature():
    rows = np.array([[0, 1], [0, 2]], np.uint32).tobytes()
    first = Example(rows, Label(b"\1\0", b"\0\1"), 1.0)
    second = Example(rows, Label(b"\0\1", b"\1\0"), 1.0)
    settings = Settings(epochs=20, rate=0.2, decay=0.0, batch=100, lemma_weight=1.0, noise=0.0)
    weights = fit([first] * 800 + [second] * 200, 4, settings)
    assert (weights[1] - weights[2]) / NAT == pytest.approx(np.log(4), abs=0.07)
    assert weights[0] == weights[3] == 0


def test_a_fifth_is_held_out_and_repeats_are_dropped(tmp_path):
    path = tmp_path / "bank.conllu"
    numbers = [*range(10 * BLOCK), 4 * BLOCK]
    path.write_text("".join(f"1\t{n}\t{n}\tNUM\t_\t_\t0\troot\t_\t_\n\n" for n in numbers))
    held_out = [sentence.part == "test" for sentence in read_sentences([path])]
    assert (len(held_out), sum(held_out)) == (10 * BLOCK, 2 * BLOCK)
