"""`root=True`, and the bundled filter that is made of it."""

import pickle
import random

import pytest

from morph import InputError, LimitError, Matcher, Term
from morph.compiler.filters import build_filter
from tests.samples import TEXT, cut_at_random

# A root, the words that are built on it, and those that only have its letters.
FAMILIES = [
    (
        "дур",
        "дура придурками одурел самодурство полудурье дурашливый дурындища придурошный тыдурак",
        "процедура бандура Гондурас дуршлаг трубадур междуречье Дуров процедурочка",
    ),
    (
        "лох",
        "лохи лохушка лохотрон лошара облошился лоооховской лохопедрия",
        "плохой блоха переполох лохматый лохань лошадь теплоход оглох лохматенький плохенько",
    ),
    ("хам", "хамство нахамили охамевший хамьё хамло", "мухам стихам хамелеон хамса Бахам"),
    (
        "вор",
        "воришка обворовали ворюга наворовамшись",
        "ворона ворота двор разговор творог поворот",
    ),
    ("козёл", "козла козлиный козлёнок казлина", "коза казна"),
    ("козл", "козёл козлы козлина", "коза"),
    ("бой", "боевой бойцы перебои", "обойти боярин собой"),
]
OBSCENE = """
    хуй нахуя охуенно ахуеть похуист хуесосы нихуясе хуйнютолько пиздец спиздили пездатый писдец
    пиздабол распиздяйство заебал отъебись отьебись долбоёбы далбаеб уёбище злоебучий йобаный ибаный
    блядь бляяяя выблядок сукаблять пидарасы пидорье мудила отмудохали залупа гондон нах пздц
    xyй пи3да 6ля е6ать п.и.з.д.е.ц хууууйня х*й ху*ня бл*ть пи**ец у*бок х@й п!здец
    pizdec blyat nahui zaebal mudak gbpltw ,kznm [eq
"""
INNOCENT = """
    рубля сабля употреблять оскорбляют оскарбляют страхуй психует сухую заштрихуй мандарин команда
    мудрый Бермуды хлебать колебания небо тебе себя ребёнок Глеб вебинар дебет учёба гребля стебель
    скипидар бляха бляшка хулиган Хуан Huawei eBay блииин спасииибо небыло тебяжизнь хорошиебыли
    Viber during ebony 2*2 т.е. ЕБРР
"""


@pytest.fixture(scope="module")
def profanity():
    return Matcher.profanity()


@pytest.mark.parametrize(("root", "family", "others"), FAMILIES)
def test_a_root_takes_its_family_whole(root, family, others):
    matcher = Matcher([Term(root, root=True)])
    assert matcher.find(family).texts == family.split()
    assert matcher.find(others) == []


def test_options_and_how():
    matcher = Matcher(["дура", Term("хам", root=False), "старый лох"], root=True, evasion=True)
    hits = matcher.find("Дуры, придурок, пpидypoк, хамство, хам, старых лохов")
    assert hits.texts == ["Дуры", "придурок", "пpидypoк", "хам", "старых лохов"]
    assert hits.hows == ["form", "root", "disguise", "form", "form"]
    assert "built on: дур" in matcher.explain("дура")
    copy = pickle.loads(pickle.dumps(matcher))
    assert copy.terms == matcher.terms
    assert copy.find("придурок").hows == ["root"]


def test_an_allowed_word_or_root_shields():
    matcher = Matcher(["дур"], root=True, allow=["недурно", Term("дурнуш", root=True)])
    assert matcher.mask("недурно, дурнушечка, дурень") == "недурно, дурнушечка, ******"


@pytest.mark.parametrize(("root", "error"), [("д", InputError), ("ду" * 40, LimitError)])
def test_impossible_roots(root, error):
    with pytest.raises(error, match="a root has"):
        Matcher([root], root=True)


@pytest.mark.parametrize("word", OBSCENE.split())
def test_obscene_words(profanity, word):
    assert profanity.mask(f"вот {word} опять", "_") == f"вот {'_' * len(word)} опять"


@pytest.mark.parametrize("word", INNOCENT.split())
def test_innocent_words(profanity, word):
    assert profanity.find(f"вот {word} опять") == []


def test_a_hit_takes_no_neighbour(profanity):
    text = "моей ебучей,а пиздец...как бля, я заебали((9"
    assert profanity.find(text).texts == ["ебучей", "пиздец", "бля", "заебали"]
    assert profanity.find(TEXT) == []


def test_insults_more_terms_and_allow():
    matcher = Matcher.profanity({"spam": "казино"}, allow=["мудак"], insults=True)
    hits = matcher.find("сука, хуйня, мудак, kazino")
    assert hits.labels == ["insult", "obscene", "spam"]
    assert matcher.allow[-1] == "мудак"
    assert Matcher.profanity().count("сука") == 0


@pytest.mark.parametrize("insults", [False, True])
def test_the_filter_is_what_its_lists_say(insults):
    assert pickle.dumps(Matcher.profanity(insults=insults).terms) == pickle.dumps(
        build_filter(insults).terms
    )


@pytest.mark.heavy
def test_the_dictionarys_common_words_that_the_filter_takes(ru, profanity):
    forms = list(ru)
    parses = [ru.parse(forms[row])[0] for row in profanity.find_many(forms).rows]
    lemmas = {p.lemma for p in parses if not {"Name", "Surn", "Patr", "Geox"} & p.tag.grammemes}
    plainly_obscene = (
        "пизд",
        "бляд",
        "пидор",
        "пидарас",
        "хуй",
        "хуё",
        "охуе",
        "еб",
        "ёб",
        "залуп",
    )
    rest = {lemma for lemma in lemmas if not any(part in lemma for part in plainly_obscene)}
    assert rest == {"бля", "мля", "гандон", "мудак", "мудила", "хула", "хулить"}


@pytest.mark.parametrize("seed", range(3))
def test_streams_and_columns_agree(profanity, seed):
    chance = random.Random(seed)
    words = chance.choices((OBSCENE + INNOCENT + TEXT).split(), k=600)
    lines = [" ".join(words[at : at + 6]) for at in range(0, len(words), 6)]
    text = "\n".join(lines)
    assert list(profanity.stream(cut_at_random(text, seed, 50))) == profanity.find(text)
    assert profanity.find_many(lines).texts == [
        t for line in lines for t in profanity.find(line).texts
    ]
