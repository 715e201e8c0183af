"""Tag answers as pymorphy3's does."""

import pickle

import pymorphy3
import pytest

import morph
from morph.compiler.build import compile_lexicon
from morph.compiler.lexemes import Form, Lexicon
from morph.dictionary.dictionary import dictionary_of

PEER = pymorphy3.MorphAnalyzer()
CATEGORIES = {
    "POS": "PARTS_OF_SPEECH",
    "animacy": "ANIMACY",
    "aspect": "ASPECTS",
    "case": "CASES",
    "gender": "GENDERS",
    "involvement": "INVOLVEMENT",
    "mood": "MOODS",
    "number": "NUMBERS",
    "person": "PERSONS",
    "tense": "TENSES",
    "transitivity": "TRANSITIVITY",
    "voice": "VOICES",
}


@pytest.mark.parametrize("word", ["стали", "пойдём", "сделанную", "он", "лесу", "лучше"])
def test_a_tag_is_like_the_peers(ru, word):
    for theirs in PEER.tag(word):
        ours = ru.TagClass(str(theirs))
        for name in *CATEGORIES, "grammemes", "grammemes_cyr", "cyr_repr":
            assert getattr(ours, name) == getattr(theirs, name)
        assert ours.is_productive() == theirs.is_productive()
        assert ours.updated_grammemes({"plur", "datv"}) == theirs.updated_grammemes(
            {"plur", "datv"}
        )
        assert ru.cyr2lat(ru.lat2cyr(ours)) == str(ours)


def test_the_class_is_like_the_peers():
    for name in *CATEGORIES.values(), "RARE_CASES":
        assert getattr(morph.Tag, name) == getattr(PEER.TagClass, name)
    assert morph.Tag.fix_rare_cases({"loc2", "sing"}) == {"loct", "sing"}
    assert morph.Tag("NOUN,inan,masc sing,nomn").numeral_agreement_grammemes(5) == {"plur", "gent"}
    assert morph.Tag.grammeme_is_known("datv") > morph.Tag.grammeme_is_known("dativ")
    with pytest.raises(morph.InputError, match="dativ"):
        morph.Tag.check(["dativ"])


def test_a_dictionary_keeps_its_own_grammemes_to_itself(ru):
    before = set(morph.Tag.KNOWN_GRAMMEMES)
    lexicon = Lexicon([(Form("", "", "NOUN,Mine sing,nomn"),)], [("кварг", 0)], {})
    own = dictionary_of(compile_lexicon(lexicon), {})
    tag = own.tag("кварг")[0]
    assert "Mine" in pickle.loads(pickle.dumps(tag))
    assert own.inflect("кварг", "Mine") == "кварг"
    assert morph.Tag.KNOWN_GRAMMEMES == ru.TagClass.KNOWN_GRAMMEMES == before
    with pytest.raises(morph.InputError, match="Mine"):
        ru.parse("кот")[0].inflect({"Mine"})
