"""Choosing readings by their neighbours."""

import itertools
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import morph
from morph.storage.bundled import DATA
from morph.storage.container import TAGGER, Container
from morph.tagger.network import Network, usable_kernels
from tests.command import ENVIRONMENT, error
from tests.conftest import CASES
from tests.samples import shuffled_text
from tools.training.regression import NAT, Example, Label, Settings, fit
from tools.training.treebanks import BLOCK, read_sentences

SAMPLE = "Стали белки мыла кусок, и три души знать не могли, что пила была в лесу у Жаира."
DIGEST = 532269785  # changes with the weights, and with the dictionary's frequencies


def chosen(ru, sentence, word):
    tokens = sentence.split()
    return ru.parse_sentence(tokens)[tokens.index(word)]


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
        ("Кошки спали", "спали", "спать"),
        ("Это стоит сто рублей", "стоит", "стоить"),
        ("Он тихо вышел", "тихо", "тихо"),
        ("Она испекла булочки из теста", "теста", "тесто"),
        ("Он ждёт результатов теста", "теста", "тест"),
        ("Отец подарил мне новые часы", "часы", "часы"),
        ("Прошло несколько часов", "часов", "час"),
        ("Она любит эти духи", "духи", "духи"),
        ("Он потерял очки", "очки", "очки"),
        ("Команда набрала шесть очков", "очков", "очко"),
        ("Об этом рассказал Сергей Гладунов", "Гладунов", "гладунов"),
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


def test_scores_tell_a_clear_case_from_a_doubtful_one(ru):
    assert chosen(ru, "Они стали друзьями", "стали").score > 0.95
    assert chosen(ru, "кенгуру", "кенгуру").score < 0.9


def test_accuracy_has_a_floor(ru):
    right = {"upos": [], "cell": []}
    for line in (CASES / "tagged.txt").read_text("utf-8").splitlines()[1:]:
        words, labels = zip(*(token.rsplit("/", 1) for token in line.split()), strict=True)
        for parse, label in zip(ru.parse_sentence(words), labels, strict=True):
            upos, *cell = label.split(".")
            right["upos"].append(parse.upos == upos)
            if cell:
                right["cell"].append(
                    {f"Case={cell[0]}", f"Number={cell[1]}"} <= {*parse.feats.split("|")}
                )
    assert np.mean(right["upos"]) > 0.98
    assert np.mean(right["cell"]) > 0.96


def test_every_kernel_gives_the_same_scores():
    """The digest is fixed, so the plain Python kernel and every platform must give it too."""
    scores = f"[(t.upos, t.parse.score) for t in morph.Dictionary().tokens({SAMPLE!a})]"
    code = f"import morph, zlib; print(zlib.crc32(repr({scores}).encode()))"
    for kernel in usable_kernels():
        environment = ENVIRONMENT | {"MORPH_KERNEL": kernel}
        assert int(subprocess.check_output([sys.executable, "-c", code], env=environment)) == DIGEST


def test_scores_differ_by_whole_costs(ru):
    best, *others = ru.parse("стали")
    costs = [NAT * np.log(best.score / each.score) for each in others]
    assert costs == pytest.approx(np.round(costs), abs=1e-9)
    assert max(costs) > NAT


def test_an_unknown_kernel_is_refused():
    assert "portable" in error("tag", stdin="да", MORPH_KERNEL="abacus")


@pytest.mark.parametrize("damage", ["network-1", "hidden"])
def test_a_wrong_tagger_file_is_refused(damage):
    sections = Container.open(Path(DATA, "tagger.bin")).sections(damage)
    with pytest.raises(morph.FileError, match=r"another release|wrong size"):
        Network(Container("x", TAGGER, sections | {"hidden": b"1234"}), 0)


@pytest.mark.heavy
def test_a_full_cache_changes_nothing(ru):
    before = [token.parse.score for token in ru.tokens(SAMPLE)]
    ru.tokens(" ".join(itertools.islice(ru, 70_000)))
    assert [token.parse.score for token in ru.tokens(SAMPLE)] == before


def test_a_choice_stops_at_the_end_of_a_sentence(ru):
    alone = ru.tokens("Стали ждать")[0].parse
    after = ru.tokens("Нож из. Стали ждать")[3].parse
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


def test_a_dictionary_of_the_first_release_gets_the_tagger():
    old = morph.Dictionary(Path(__file__).parents[1] / "fixtures" / "dictionary-1.morph")
    assert [old.tokens(f"{word} вороне")[1].parse.tag.case for word in "ко"] == ["datv", "loct"]


@pytest.mark.parametrize(
    ("sentence", "word", "lemma"),
    [
        ("Спасатели ищут выживших", "выживших", "выживший"),
        ("Деньги выдали пострадавшим", "пострадавшим", "пострадавший"),
        ("Спасатели нашли людей , выживших в горах", "выживших", "выжить"),
    ],
)
def test_a_participle_used_as_a_noun_is_its_own_lemma(ru, sentence, word, lemma):
    place = sentence.split().index(word)
    assert chosen(ru, sentence, word).lemma == ru.tokens(sentence).lemmas[place] == lemma
    assert lemma in ru.lemmatize(sentence)
    assert lemma in ru.scan(sentence).lemmas


def test_a_symbol_may_serve_as_punctuation_but_a_smiley_never_does(ru):
    tags = [each.upos for each in ru.parse_sentence(["фильм", "``", "Мать", "''", ":)"])]
    assert tags[1::3] == ["PUNCT", "SYM"]
