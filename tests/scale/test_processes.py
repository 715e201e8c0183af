"""Dictionaries, matchers and their results travel between processes."""

import multiprocessing
import pickle
import shutil
from concurrent.futures import ProcessPoolExecutor

import cloudpickle
import pytest

import morph

TEXT = "Зумеры у Центрального банка"


@pytest.fixture(scope="module", params=["fork", "spawn"])
def pool(request):
    if request.param not in multiprocessing.get_all_start_methods():
        pytest.skip(f"this system can't {request.param}")
    with ProcessPoolExecutor(2, multiprocessing.get_context(request.param)) as pool:
        yield pool


def test_the_bundled_dictionary(pool, ru):
    assert list(pool.map(ru.lemma, ["люди", "шли", "ежами"])) == ["человек", "идти", "ёж"]
    words = pool.submit(ru.scan, "😀 ежами").result()
    assert words == [(2, 7, "ежами", "ёж")]
    assert words[0].parse.tag.case == "ablt"
    assert pool.submit(ru.parse, "стали").result() == ru.parse("стали")


def test_the_bundled_dictionary_travels_as_a_reference(ru):
    data = pickle.dumps(ru)
    assert len(data) < 200
    assert pickle.loads(data) is pickle.loads(data)


def test_own_words_travel(pool):
    own = morph.Dictionary(words={"кварг": "стол"})
    assert pool.submit(own.word_is_known, "кваргами").result()
    assert len(pickle.dumps(own)) < 200


def test_another_dictionary_travels_whole(pool, tiny_path, tmp_path):
    other = morph.Dictionary(shutil.copy(tiny_path, tmp_path))
    assert pool.submit(sorted, other).result() == sorted(other)
    assert len(pickle.dumps(other)) > tiny_path.stat().st_size


def test_a_matcher(pool):
    matcher = morph.Matcher({"cb": "Центральный банк"})
    hit = (9, 27, "Центрального банка", "Центральный банк", "cb")
    assert pool.submit(matcher.find, TEXT).result() == [hit]
    hits = pool.submit(matcher.find_many, [None, TEXT], threads=2).result()
    assert (hits.rows.tolist(), list(hits)) == ([1], [hit])


def mask_from_file(path, text):
    return morph.Matcher.load(path).mask(text)


def test_a_saved_matcher(pool, tmp_path):
    path = tmp_path / "terms.morph"
    morph.Matcher(["банк"]).save(path)
    masked = "Зумеры у Центрального *****"
    assert pool.submit(mask_from_file, path, TEXT).result() == masked
    assert pool.submit(morph.Matcher.load(path).mask, TEXT).result() == masked


def test_an_error_comes_back(pool, tmp_path):
    with pytest.raises(morph.FileError, match=r"absent\.morph"):
        pool.submit(morph.Matcher.load, tmp_path / "absent.morph").result()


def test_cloudpickle_as_the_engines_use_it(ru, tiny):
    def sent(value):
        return pickle.loads(cloudpickle.dumps(value))

    matcher = morph.Matcher([morph.Term("банк", label="cb")])
    assert sent(lambda text: matcher.replace(text, "{label}"))("в банках") == "в cb"
    assert sent(ru).lemma("люди") == "человек"
    assert sorted(sent(tiny)) == sorted(tiny)
    results = [ru.scan(TEXT), ru.parse("стали"), matcher.find(TEXT), matcher.find_many([TEXT])]
    assert sent(results) == results
