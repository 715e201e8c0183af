"""The spaCy component."""

import subprocess
import sys

import pytest
import spacy

pytestmark = pytest.mark.heavy


def test_it_sets_lemmas_and_tags():
    nlp = spacy.blank("ru")
    nlp.add_pipe("morph_ru")
    doc = nlp("Нож  из стали.\nОни стали друзьями")
    assert [token.lemma_ for token in doc if not token.is_space][2::3] == ["сталь", "стать"]
    assert [token.pos_ for token in doc][:5] == ["NOUN", "SPACE", "ADP", "NOUN", "PUNCT"]
    assert (doc[3].morph.get("Case"), doc[3].tag_) == (["Gen"], "NOUN,inan,femn sing,gent")
    assert (str(doc[4].morph), len(nlp(""))) == ("", 0)


def test_a_saved_pipeline_loads_without_importing_morph(tmp_path):
    nlp = spacy.blank("ru")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("morph_ru", config={"words": {"кварга": "книга"}})
    nlp.to_disk(tmp_path)
    code = f"import spacy, sys; print(ascii(spacy.load(sys.argv[1])({'кварг'!a})[0].lemma_))"
    printed = subprocess.check_output([sys.executable, "-c", code, tmp_path])
    assert printed.decode().strip() == ascii("кварга")
