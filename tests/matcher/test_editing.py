"""Matchers made of other matchers, and many of them at once."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from morph import Dictionary, FileError, InputError, Matcher, Term

FIXTURES = Path(__file__).parent.parent / "fixtures"


@pytest.mark.parametrize("saved", [False, True])
def test_with_terms_keeps_options_and_the_allow_list(saved):
    own = Dictionary(words={"кринжик": "кот"})
    terms = ["Козёл", Term("хам", "а"), Term("хам", "б"), "кринжик"]
    old = Matcher(terms, evasion=True, gap=1, allow=["горный осёл"], dictionary=own)
    old = pickle.loads(pickle.dumps(old)) if saved else old
    new = old.with_terms(add={"в": ["осёл", "дать взятку"]}, remove=["козел", Term("хам", "а")])
    assert new.terms == (Term("хам", "б"), "кринжик", Term("осёл", "в"), Term("дать взятку", "в"))
    assert new.allow == old.allow == ("горный осёл",)
    text = "козёл, xам, горного осла, осла, дал ему взятку, вижу кринжика"
    assert new.find(text).texts == ["xам", "осла", "дал ему взятку", "кринжика"]
    assert old.find(text).texts[0] == "козёл"


def test_removing_what_is_not_there_is_an_error():
    with pytest.raises(InputError, match="can't remove 'кто'"):
        Matcher(["кот"]).with_terms(remove=["кто"])


def test_a_first_version_file_lacks_its_allow_list():
    matcher = Matcher.load(FIXTURES / "matcher-1.morph")
    with pytest.raises(FileError, match="without the text of its allow list"):
        matcher.with_terms(["кот"])


def test_many_matchers_share_their_working_memory():
    kinds = [
        (["сталь"], {}, ["стали"]),
        (["дур"], {"root": True}, ["придурок"]),
        (["казино"], {"evasion": True}, ["kazino"]),
        (["дать взятку"], {"gap": 1}, ["дал ему взятку"]),
        (["молоко"], {"typos": True}, ["малоко"]),
        (["рок"], {"inside": True}, ["рок"]),
        (["нож"], {"dictionary": Dictionary(words={"кринжик": "кот"})}, ["Нож"]),
    ]
    text = "Нож из стали: придурок из kazino дал ему взятку за малоко"
    matchers = [(Matcher(terms, **options), hits) for terms, options, hits in kinds * 6]

    def are_right(_):
        return all(matcher.find(text).texts == hits for matcher, hits in matchers * 3)

    with ThreadPoolExecutor(3) as threads:
        assert all(threads.map(are_right, range(3)))
