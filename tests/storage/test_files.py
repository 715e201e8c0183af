"""Dictionary and matcher files: damage, old versions, and safe writing."""

import gc
import os
import pickle
import random
import shutil
import signal
import struct
import subprocess
import sys

import psutil
import pytest

import morph
from morph import limits
from morph.compiler.build import compile_lexicon
from morph.compiler.lexemes import Lexicon
from morph.dictionary.dictionary import dictionary_of
from morph.storage import container
from morph.storage.container import Container
from tests import format_reader
from tests.conftest import COMPILED
from tests.samples import forms_of, tiny_lexicon
from tools.checks.fuzz_files import FIXTURES, fuzz

DICTIONARY = FIXTURES / "dictionary-1.morph"
MATCHER = FIXTURES / "matcher-1.morph"
unix = pytest.mark.skipif(os.name == "nt", reason="needs Unix's permissions and links")


def test_a_version_1_dictionary_opens_whole():
    ru = morph.Dictionary(DICTIONARY)
    assert set(ru) == forms_of(tiny_lexicon())
    assert ru.lemmatize("Котами, ежей и нейрокотами") == ["кот", "ёж", "и", "нейрокот"]
    assert ru.scan("ворону", inside=True).texts == ["ворон", "рон", "он", "ворону", "рону"]
    assert ru.inflect("ёж", "plur", "ablt") == "ежами"
    assert sorted(ru.complete("кото")) == ["котов", "котом"]


def test_version_1_matchers_open_whole():
    matcher = morph.Matcher.load(MATCHER)
    text = "Рыжего к0та, ежей, C++ и котом-вороном; Вороне и вороне, но не воронами. Слон  кот"
    assert [(match.text, match.label) for match in matcher.find(text)] == [
        ("Рыжего к0та", "cat"),
        ("ежей", "ёж"),
        ("C++", "C++"),
        ("котом-вороном", "кот-ворон"),
        ("Вороне", "Ворона"),
        ("рон", "рон"),
        ("он  кот", "он кот"),
    ]
    assert matcher.terms[3] == morph.Term("C++", exact=True)
    embedded = morph.Matcher.load(FIXTURES / "matcher-with-dictionary-1.morph")
    assert embedded.find("котам кита и китов").texts == ["котам кита", "китов"]


def test_a_version_1_matcher_keeps_its_rules_for_text():
    matcher = morph.Matcher.load(FIXTURES / "matcher-odd-letters-1.morph")
    words = ["м²", "cafe\u0301", "कमी", "стóит", "1️⃣", "коты"]
    assert matcher.find(" ".join([*words, "кот²"])).texts == words


def test_a_version_2_matcher_with_roots_opens_whole():
    matcher = morph.Matcher.load(FIXTURES / "matcher-with-roots-2.morph")
    hits = matcher.find("Придурок и л0хушка недурно проворонили дурнушку и рыжих🔥котов")
    assert hits.texts == ["Придурок", "л0хушка", "ворон", "рыжих🔥котов"]
    assert matcher.terms[0] == morph.Term("дур", "брань", root=True)
    assert matcher.allow == ("недурно", morph.Term("дурнуш", root=True))


def test_a_version_2_matcher_opens_whole():
    matcher = morph.Matcher.load(FIXTURES / "matcher-2.morph")
    text = (
        "Сидоров И. П. из ООО «Ромашка» взятку ему дал. Сидорова уволят в тульском суде, "
        "а мифедрон и к0т ждут Нельсона Манделу. Петр Сидоров рад бизнес плану."
    )
    assert [(hit.text, hit.label, hit.how) for hit in matcher.find(text)] == [
        ("Сидоров И. П.", "человек", "form"),
        ("ООО «Ромашка»", "фирма", "form"),
        ("взятку ему дал", "дело", "form"),
        ("Сидорова", "человек", "form"),
        ("уволят", "дело", "form"),
        ("тульском", "место", "derived"),
        ("мифедрон", "мефедрон", "typo"),
        ("к0т", "кот", "disguise"),
        ("Нельсона Манделу", "человек", "form"),
        ("бизнес плану", "бизнес-план", "form"),
    ]
    assert matcher.find(text, labels={"место"}).terms == ["Тула"]
    assert matcher.terms[2] == morph.Term("дать взятку", label="дело", gap=1, any_order=True)


def test_version_1_pickles_open_whole():
    saved = pickle.loads((FIXTURES / "objects-1.pickle").read_bytes())
    assert saved["bundled"].lemma("ежами") == saved["tiny"].lemma("ежами") == "ёж"
    assert set(saved["tiny"]) == forms_of(tiny_lexicon())
    assert "кваргами" in saved["own"]
    assert "м²" in saved["own"]
    assert saved["matcher"].find("рыжего к0та и кваргов").labels == ["зверь", "зверь"]


@pytest.mark.parametrize("words", [None, {"кит": "кот"}])
def test_unpickled_results_share_one_dictionary(tmp_path, words):
    shutil.copy(DICTIONARY, tmp_path / "own.morph")
    ru = morph.Dictionary(tmp_path / "own.morph", words)
    results = [ru.parse("котами")[0], ru.scan("котами")[0], ru.scan("котами")]
    assert max(len(pickle.dumps(result)) for result in results) < 1000
    code = """if 1:
        import gc, pickle, sys, morph
        saved = [data for data in pickle.load(sys.stdin.buffer) for _ in range(5)]
        results = list(map(pickle.loads, saved))
        assert results[0].inflect({"sing"}).word == results[5].parse.inflect({"sing"}).word
        print(sum(type(each).__name__ == "Morphology" for each in gc.get_objects()))
    """
    saved = pickle.dumps([*map(pickle.dumps, [*results, ru])])
    assert subprocess.check_output([sys.executable, "-c", code], input=saved).strip() == b"1"


def test_a_result_carries_its_dictionary_if_the_file_is_gone(tmp_path):
    shutil.copy(DICTIONARY, tmp_path / "own.morph")
    parse = morph.Dictionary(tmp_path / "own.morph").parse("котами")[0]
    naming = pickle.dumps(parse)
    (tmp_path / "own.morph").rename(tmp_path / "moved.morph")
    command = [sys.executable, "-c", "import pickle, sys; pickle.load(sys.stdin.buffer).lexeme"]
    assert subprocess.run(command, input=pickle.dumps(parse)).returncode == 0
    done = subprocess.run(command, input=naming, capture_output=True)
    assert b"own.morph: a pickled result needs this dictionary" in done.stderr


def test_own_words_are_added_once():
    own = morph.Dictionary(words={"кварг": "утюг"})
    assert pickle.loads(pickle.dumps(own)) is pickle.loads(pickle.dumps(own))


def test_a_loaded_matcher_lets_go_of_its_file(tmp_path):
    path = shutil.copy(MATCHER, tmp_path / "terms.morph")
    morph.Matcher.load(path)
    count_open = getattr(psutil.Process(), "num_handles" if os.name == "nt" else "num_fds")
    before = count_open()
    loaded = [morph.Matcher.load(path) for _ in range(5)]
    assert count_open() <= before
    path.write_bytes(b"")
    assert loaded[0].mask("ежей") == "****"


@unix
def test_files_that_get_mapped_are_saved_read_only(tmp_path, tiny_path, monkeypatch):
    assert not tiny_path.stat().st_mode & 0o222
    for limit, is_writable in (16 << 20, True), (1000, False), (1000, False):
        monkeypatch.setattr(container, "_LARGEST_READ", limit)
        morph.Matcher(["кот"]).save(tmp_path / "terms")
        assert bool((tmp_path / "terms").stat().st_mode & 0o222) == is_writable
        assert morph.Matcher.load(tmp_path / "terms").count("коты") == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: b"", "empty"),
        (lambda data: data[:5], "truncated"),
        (lambda data: data[:100], "truncated"),
        (lambda data: data[:-1], "truncated"),
        (lambda data: data + b"\n", "follow the last section"),
        (lambda data: b"PK\3\4" + data, "not a morph file"),
        (lambda data: data[:8] + struct.pack("<I", 3) + data[12:], "version, 3, is newer"),
        (lambda data: data.replace(b"tests", b"texts"), "checksum of section 'meta'"),
        (lambda data: MATCHER.read_bytes(), "holds a matcher, not a dictionary"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, change, cause):
    path = tmp_path / "плохой.morph"
    path.write_bytes(change(DICTIONARY.read_bytes()))
    with pytest.raises(morph.FileError, match=f"плохой.morph: .*{cause}"):
        morph.Dictionary(path)


def test_what_is_no_file(tmp_path):
    for path in tmp_path / "missing.morph", tmp_path:
        with pytest.raises(morph.FileError, match=path.name):
            morph.Matcher.load(path)


def test_every_altered_byte_is_noticed():
    rng = random.Random(1)
    for path in DICTIONARY, MATCHER:
        data = path.read_bytes()
        for place in [*range(900), *rng.sample(range(len(data)), 1000), len(data) - 1]:
            altered = data[:place] + bytes([data[place] ^ 1 << place % 8]) + data[place + 1 :]
            with pytest.raises(morph.FileError):
                Container.read(altered, "altered").sections()


def test_damage_behind_good_checksums_is_survived():
    outcomes = fuzz(0, 2000 if COMPILED else 30)
    assert outcomes["read"] > 0
    assert outcomes["refused"] > 0


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    if os.name == "nt":  # where the zeros would really be written
        monkeypatch.setattr(limits, "FILE_SIZE", 1000)
    path = tmp_path / "huge.morph"
    path.touch()
    os.truncate(path, limits.FILE_SIZE + 1)
    with pytest.raises(morph.FileError, match="limit"):
        morph.Dictionary(path)


def test_the_order_of_lexemes_does_not_change_the_words():
    lexicon = tiny_lexicon()
    first, again = (b"".join(compile_lexicon(lexicon).chunks()) for _ in range(2))
    assert first == again
    backwards = Lexicon(lexicon.paradigms, lexicon.lexemes[::-1], lexicon.provenance)
    assert list(dictionary_of(compile_lexicon(backwards), {})) == list(
        dictionary_of(Container.read(first, "first"), {})
    )


def test_the_format_page_is_enough_to_write_a_reader(ru):
    from morph.storage.bundled import BUNDLED

    reader = format_reader.Reader(BUNDLED)
    for word in "стали", "ежами", "кто-то", "объем", "наилучший", "четырехсотлетию", "кваргу":
        expected = {(p.word, str(p.tag), p.normal_form, p.lemma) for p in ru.parse(word)}
        assert reader.readings(word) == (expected if word in ru else set())


@pytest.mark.parametrize("is_mapped", [False, True])
def test_a_file_in_use_can_be_replaced(tmp_path, monkeypatch, is_mapped):
    if is_mapped:
        monkeypatch.setattr(container, "_LARGEST_READ", 0)
    path, terms, loaded = tmp_path / "список.morph", ["кот", "пёс", "ёж"], []
    for term in terms:
        morph.Matcher([term]).save(path)
        loaded.append(morph.Matcher.load(path))
    assert [each.search("коты, псы и ежи").term for each in loaded] == terms
    loaded.clear()
    gc.collect()
    assert list(tmp_path.iterdir()) == [path]


def test_a_read_only_file_can_be_replaced(tmp_path):
    path = shutil.copy(MATCHER, tmp_path / "terms.morph")
    path.chmod(0o444)
    morph.Matcher(["пёс"]).save(path)
    assert morph.Matcher.load(path).terms == ("пёс",)
    assert list(tmp_path.iterdir()) == [path]


@unix
def test_replacing_a_file_under_a_reader_is_safe(tmp_path):
    path = tmp_path / "terms.morph"
    morph.Matcher(["кот"]).save(path)
    path.chmod(0o640)
    (tmp_path / "link").symlink_to(path)
    old = morph.Matcher.load(path)
    morph.Matcher(["пёс"]).save(tmp_path / "link")
    assert old.find("коты и псы").terms == ["кот"]
    assert morph.Matcher.load(path).find("коты и псы").terms == ["пёс"]
    assert path.stat().st_mode & 0o777 == 0o640


_KILLED = """
import os, signal, sys
from morph.storage.atomic import write_atomically
def chunks():
    yield bytes(100_000)
    os.kill(os.getpid(), signal.SIGKILL)
write_atomically(sys.argv[1], chunks())
"""
_NO_ROOM = """
import resource, sys, morph
matcher = morph.Matcher(["кот"])
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
try:
    matcher.save(sys.argv[1])
except morph.FileError as error:
    sys.exit(3 if "can't write" in str(error) else 1)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs files without a name")
@pytest.mark.parametrize("code", [_KILLED, _NO_ROOM], ids=["killed", "no room"])
def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, code):
    path = tmp_path / "old.morph"
    path.write_bytes(b"old")
    status = subprocess.run([sys.executable, "-c", code, path], check=False).returncode
    assert status == (-signal.SIGKILL if code == _KILLED else 3)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == b"old"
