"""The results of `tokens`, `tokens_many` and `sentences`, and the tags of a Parse."""

import pickle
import re
from concurrent.futures import ThreadPoolExecutor

import conllu
import pandas
import polars
import pyarrow
import pytest

import morph
from tests.samples import shuffled_text

TEXT = " В г. Москве купили\tiPhone 15.\r\nДорого!\u2028\n"
TEXTS = ["Нож из стали. Да!", None, "", "Мы стали ждать"]


def test_a_token_and_its_columns(ru):
    tokens = ru.tokens(TEXT)
    feats = "Animacy=Inan|Case=Loc|Gender=Fem|Number=Sing"
    assert tokens[2] == (6, 12, "Москве", "москва", "PROPN", feats, 0)
    assert isinstance(tokens[2], morph.Token)
    assert (tokens[2].parse.tag.case, tokens[-1].sentence, tokens[-1].feats) == ("loct", 1, "_")
    columns = tokens.starts, tokens.ends, tokens.texts, tokens.lemmas, tokens.upos, tokens.feats
    assert list(zip(*columns, tokens.sentences, strict=True)) == tokens
    assert tokens.to_arrow().to_pylist() == [token._asdict() for token in tokens]


def test_an_empty_result_has_the_same_types(ru):
    for call in ru.tokens, ru.sentences, lambda text: ru.tokens_many([text]):
        assert call("").to_arrow().schema == call(TEXT).to_arrow().schema


def test_results_survive_pickling(ru):
    tokens = ru.tokens(TEXT)
    for result in (
        tokens,
        tokens[1],
        ru.tokens_many(TEXTS),
        ru.sentences(TEXT),
        ru.sentences(TEXT)[1],
    ):
        assert pickle.loads(pickle.dumps(result)) == result
    for token in pickle.loads(pickle.dumps(tokens)):
        assert pickle.loads(pickle.dumps(token.parse)).upos == token.upos


def rebuilt(document):
    def spaces(written):
        named = {"s": " ", "t": "\t", "r": "\r", "n": "\n"}
        return re.sub(r"\\(u....|.)", lambda m: named.get(m[1]) or chr(int(m[1][1:], 16)), written)

    text = ""
    for sentence in conllu.parse(document):
        for token in sentence:
            notes = token["misc"] or {}
            after = "" if notes.get("SpaceAfter") == "No" else notes.get("SpacesAfter", r"\s")
            text += spaces(notes.get("SpacesBefore", "")) + token["form"] + spaces(after)
    return text


@pytest.mark.parametrize("text", [TEXT, "# _ | a=b\u200b c\x0b", shuffled_text(1, 60)])
def test_conllu_loads_and_gives_the_text_back(ru, text):
    assert rebuilt(ru.tokens(text).to_conllu()) == text


def test_conllu_has_the_tags_and_the_sentences(ru):
    first, second = conllu.parse(ru.tokens(TEXT).to_conllu())
    assert (first.metadata["text"], second.metadata["sent_id"]) == (
        "В г. Москве купили iPhone 15.",
        "2",
    )
    assert (first[1]["lemma"], first[2]["upos"], first[2]["feats"]["Case"]) == (
        "город",
        "PROPN",
        "Loc",
    )
    documents = [
        each.metadata.get("newdoc id") for each in conllu.parse(ru.tokens_many(TEXTS).to_conllu())
    ]
    assert documents == ["0", None, "3"]


@pytest.mark.parametrize("container", [list, pandas.Series, polars.Series, pyarrow.array])
def test_many_texts(ru, container):
    found = ru.tokens_many(container(TEXTS))
    expected = [(row, token) for row, text in enumerate(TEXTS) for token in ru.tokens(text or "")]
    assert list(zip(found.rows, found, strict=True)) == expected
    assert list(found.to_dict())[:2] == ["row", "start"]
    joined = ru.lemmatize_many(container(TEXTS), upos={"NOUN", "VERB"}, join=" ")
    assert type(joined) is type(container(TEXTS)) or container is pyarrow.array
    assert pyarrow.array(joined, from_pandas=True).to_pylist() == [
        "нож сталь",
        None,
        "",
        "стать ждать",
    ]


@pytest.mark.heavy
def test_threads_change_nothing(ru):
    texts = [shuffled_text(seed, 2000) for seed in range(4)] * 20
    alone = ru.tokens_many(texts, threads=1).to_arrow()
    assert ru.tokens_many(texts, threads=3).to_arrow() == alone
    with ThreadPoolExecutor(3) as pool:
        feats = [each for tokens in pool.map(ru.tokens, texts) for each in tokens.feats]
    assert feats == alone["feats"].to_pylist()


@pytest.mark.parametrize("context", [True, False])
def test_lemmatize_keeps_the_parts_of_speech_asked_for(ru, context):
    text = "Старый пёс и кошка спали, если было тихо."
    assert ru.lemmatize(text, context, upos=["NOUN", "ADJ"])[:3] == ["старый", "пёс", "кошка"]
    assert ru.lemmatize(text, context, upos={"CCONJ"}) == ["и"]
    assert ru.lemmatize(text, context, upos={"PUNCT"}) == [",", "."]
    assert ru.lemmatize(text, context, upos=()) == []


def test_wrong_arguments_are_named(ru):
    with pytest.raises(morph.InputError, match=r"'ADJF'.*ADJ, ADP"):
        ru.lemmatize("да", upos={"ADJF"})
    with pytest.raises(TypeError, match="upos"):
        ru.lemmatize("да", upos="NOUN")
    with pytest.raises(TypeError, match="join"):
        ru.lemmatize_many(["да"], join=True)
    with pytest.raises(TypeError, match="bytes"):
        ru.tokens(b"da")


@pytest.mark.parametrize(
    ("word", "upos", "feats"),
    [
        ("кошкой", "NOUN", "Animacy=Anim|Case=Ins|Gender=Fem|Number=Sing"),
        (
            "умывалась",
            "VERB",
            "Aspect=Imp|Gender=Fem|Mood=Ind|Number=Sing|Tense=Past|VerbForm=Fin|Voice=Mid",
        ),
        ("прочитав", "VERB", "Aspect=Perf|Tense=Past|VerbForm=Conv|Voice=Act"),
        ("красива", "ADJ", "Degree=Pos|Gender=Fem|Number=Sing|Variant=Short"),
        ("своими", "DET", "Case=Ins|Number=Plur|Poss=Yes|PronType=Prs|Reflex=Yes"),
        ("ты", "PRON", "Case=Nom|Number=Sing|Person=2|PronType=Prs"),
        ("пятью", "NUM", "Case=Ins|NumType=Card"),
        ("никогда", "ADV", "Degree=Pos|PronType=Neg"),
        ("не", "PART", "Polarity=Neg"),
        ("но", "CCONJ", "_"),
        ("если", "SCONJ", "_"),
        ("hello", "X", "Foreign=Yes"),
        (",", "PUNCT", "_"),
        ("+", "SYM", "_"),
    ],
)
def test_a_parse_has_universal_tags(ru, word, upos, feats):
    assert (ru.parse(word)[0].upos, ru.parse(word)[0].feats) == (upos, feats)


@pytest.mark.parametrize(
    ("written", "lemma"),
    [
        ("стекляными", "стеклянный"),
        ("сьедает", "съедать"),
        ("поздравляяяем", "поздравлять"),
        ("справяться", "справиться"),
        ("сабаками", "собака"),
        ("учавствовали", "участвовать"),
        ("чуствовать", "чувствовать"),
        ("Moсквы", "москва"),
        ("#кошки", "кошка"),
    ],
)
def test_a_common_slip_is_read_as_its_word(ru, written, lemma):
    (token,) = ru.tokens(written)
    assert token.lemma == token.parse.lemma == ru.parse_sentence([written])[0].lemma == lemma
    assert (token.text, written in ru) == (written, False)
