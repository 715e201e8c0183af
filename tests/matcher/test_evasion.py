"""Disguised words are found whole, and innocent ones are left alone."""

import random

import pytest

from morph import Dictionary, Matcher, Term
from morph.matcher.scan.scanner import Scanner
from morph.matcher.sections import TermTables
from morph.storage.container import Container
from tests.conftest import COMPILED
from tests.oracles import in_order, leftmost_longest
from tests.samples import TEXT, cut_at_random

TERMS = [
    "дурак",
    "казино",
    "идиот",
    "ставки на спорт",
    "заткнуться",
    "хуеплёт",
    "сволочь",
    "casino",
]
FORMS = [
    "дураками",
    "казино",
    "идиоту",
    "ставками на спорт",
    "заткнись",
    "хуеплётов",
    "сволочи",
    "casino",
]
ALIKE = {
    **{
        "а": "aα@𝐚ａ",
        "о": "o0οｏ𝗼",
        "е": "eε3",
        "р": "pρ",
        "у": "yγ",
        "к": "kκ",
        "с": "c$",
        "з": "3",
    },
    **{
        "т": "tτ",
        "и": "u1",
        "х": "xχ",
        "м": "m",
        "ч": "4",
        "c": "с",
        "a": "а@",
        "o": "о0",
        "i": "1і",
    },
}
SEPARATORS = [".", "-", "_", " ", "*", "\u200b", ". ", "/", "~", "😀", " - "]


def disguise(word, rng):
    alike, stretch, marks, capitals = (rng.choice([0, 0.4]) for _ in range(4))
    letters = []
    for letter in word:
        written = ""
        for _ in range(rng.randint(2, 5) if rng.random() < stretch else 1):
            char = rng.choice(ALIKE[letter]) if letter in ALIKE and rng.random() < alike else letter
            written += char.upper() if rng.random() < capitals else char
            if rng.random() < marks:
                written += "".join(chr(rng.randint(0x300, 0x36F)) for _ in range(4))
        letters.append(written)
    return (rng.choice(SEPARATORS) if rng.random() < 0.5 else "").join(letters)


@pytest.fixture(scope="module")
def matcher():
    return Matcher(TERMS, evasion=True)


@pytest.mark.parametrize("seed", range(10))
def test_any_mix_of_tricks_is_found(matcher, seed):
    rng = random.Random(seed)
    texts = []
    for _ in range(60):
        number = rng.randrange(len(TERMS))
        hidden = " ".join(disguise(word, rng) for word in FORMS[number].split())
        texts.append(f"Вот тебе {hidden} снова, понял?")
        assert [(m.text, m.term) for m in matcher.find(texts[-1])] == [(hidden, TERMS[number])]
    text = " ".join(texts)
    assert list(matcher.stream(cut_at_random(text, seed, 50))) == matcher.find(text)
    assert matcher.count(text) == len(texts)


@pytest.mark.parametrize(
    ("term", "text", "masked"),
    [
        ("дурак", "@дурак, дypaк!", "@*****, *****!"),
        ("дурак", "Ты дypaк и лжец", "Ты ***** и лжец"),
        ("дурак", "Ты д.у.р.а.к и лжец", "Ты ********* и лжец"),
        ("дурак", "ду-рак, dурак, д*рак", "******, *****, *****"),
        ("сука", "$ука, сук@, с у к а, cyka", "****, ****, *******, ****"),
        ("хам", "}{ам, ⓧⓐⓜ, х@м", "****, ***, ***"),
        ("сука", "с*ка", "****"),
        ("вор", "Ты BOP, а не bop", "Ты ***, а не bop"),
        ("мир", "м!р!", "***!"),
        ("быдло", "бьlдло", "******"),
        ("кредит", "kredit, KREDIT, rhtlbn", "******, ******, ******"),
        ("щука", "schuka, shchuku, oerf", "******, *******, ****"),
        ("чушь", "chush, chush', xeim", "*****, ******, ****"),
        ("жулик", "zhulik ;ekbr", "****** *****"),
        ("идиот", "ty idiot", "ty *****"),
        ("кредит", "кре дит, к ре дит, кр.дит, кр**ит", "*******, ********, ******, ******"),
        ("кредит", "кредит24, 24кредит, кр3дит24", "******24, 24******, ******24"),
        ("кредит", "#быстрыйкредит, кредитонлайн", "#быстрый******, ******онлайн"),
        ("кредит", "ᴋᴘᴇдит, 𝐤𝐩𝐞дит, ꓗꓑꓰдит", "******, ******, ******"),
        ("вор", "в, о, р; в/о/р", "*******; *****"),
        ("реклама", "ᴩᴇᴋᴧᴀʍᴀ", "*******"),
        (
            "работа на дому",
            "hf,jnf yf ljve; работа:) на… дому",
            "**************; *****************",
        ),
        ("быстрый доход", "быстрый🔥доход", "*************"),
        ("быстрый доход", "быстрый))) доход", "****************"),
        ("быстрый доход", "6ыстрый → dohod", "***************"),
        ("гад", "Ты г а д и лжец", "Ты ***** и лжец"),
        (Term("дурак", inside=True), "придypaaaки", "при*******и"),
        (Term("казино", exact=True), "к@зин0", "******"),
        (Term("Орёл", capitalized=True), "Opёл, opёл", "****, opёл"),
    ],
)
def test_disguises(term, text, masked):
    assert Matcher([term], evasion=True).mask(text) == masked


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("лох", "п л о х о, п-л-о-х-о, пл0хо"),
        ("гад", "б-р-и-г-а-д-а, 6риг@да"),
        ("снег", "Mon cher, ты прав"),
        ("топ", "Нет, mon ami"),
        ("пик", "и к SS"),
        ("сом", "сайт example.com открыт"),
        ("ива", "и в ее доме"),
        ("ася", "а с 1 мая"),
        ("иго", "1-го числа"),
        ("кепка", "Кёпке"),
        ("сор", "сссора, cc0ра"),
        ("бой", "6ой раз"),
        ("зол", "30л воды"),
        ("зоб", "306"),
        ("сок", "I cook; купил cook"),
        ("небо", "нёбо"),
        ("порог", "по рогам"),
        ("столица", "сто-лица, сто лица"),
        ("где", "пункты г, д, е"),
        ("тесак", "т. е. с ним"),
        ("god", "so good"),
        ("идиот", "he is an idiot"),
        ("мост", "most of them; купил most"),
        ("дело", "le chemin de la gloire"),
        ("пот", "постановления № 8-П, от 18 июля"),
        ("жесть", "к тому ж есть"),
        ("подработка", "под работку"),
        ("пол", "полуосвещённый, полусерьёзно"),
        ("рот", "оборот1"),
        ("быстрый доход", "Он быстрый. Доход мал; быстрый, доход; быстрый! Доход"),
        ("быстрый доход", "«быстрый», — доход"),
        (Term("резидент", inside=True), "two presidents"),
        (Term("хам", inside=True), "Муха,медведь; муха медведь"),
        (Term("сок", inside=True), "cooking"),
    ],
)
def test_innocent_text(term, text):
    assert Matcher([term], evasion=True).find(text) == []


def test_evasion_adds_nothing_to_plain_text(ru):
    terms = ["урод", "ежа", "лес", "сталь", "банк", "три", "мыло", "ворон", "нож", "низ"]
    assert Matcher(terms, evasion=True).find(TEXT) == Matcher(terms).find(TEXT)


def test_evasion_loses_no_part_of_a_compound():
    matcher = Matcher(["квартира", "Ельцин", "рог"], evasion=True)
    assert matcher.count("штаб-квартира, Б.Ельцин, рога-то") == 3


def test_evasion_breaks_no_term_that_looks_like_a_disguise():
    matcher = Matcher(["А.А. Блок", "дурак"], evasion=True)
    assert matcher.find("А.А. Блока читал дypaк").texts == ["А.А. Блока", "дypaк"]


def test_a_disguised_allowed_word_still_shields():
    matcher = Matcher(["бля"], inside=True, evasion=True, allow=["рубль"])
    assert matcher.mask("три pубля, 6ля") == "три pубля, ***"


@pytest.mark.heavy
@pytest.mark.parametrize("unit", ["у", "уy", "у.", "у ", "3", "}{", "д у р ", "*", "ьl"])
@pytest.mark.parametrize("inside", [False, True])
def test_ambiguous_input_stays_linear(unit, inside):
    matcher = Matcher(["дурак", "ухо", "зелень", "ехать"], evasion=True, inside=inside)
    assert matcher.find("д" + unit * 200_000 + " и вот дypaк").texts[-1] == "дypaк"


@pytest.mark.heavy
def test_a_very_long_stretch(matcher):
    text = "д" + "у" * 700_000 + "рак"
    assert matcher.mask(f"ну {text}!") == f"ну {'*' * len(text)}!"


TRICKY = [
    "dolboy'eb",
    "она",
    "борьба с коррупцией",
    "А.А. Блок",
    "лох",
    "с",
    "ухо",
    "и т.д.",
    "зоб",
]
PIECES = [
    *TRICKY,
    *[
        "ее",
        "её",
        "с",
        "c",
        "cc",
        "а",
        "А.",
        "п",
        "о",
        "3",
        "6",
        "y",
        "у",
        "х0",
        "л",
        "e",
        "ей",
        "блока",
        "борьбы",
        "коррупцией",
    ],
]


@pytest.mark.parametrize("inside", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_evasion_finds_all_that_is_found_without_it(seed, inside):
    chance = random.Random(seed)
    terms = chance.sample(TRICKY, 5)
    plain, evasive = (Matcher(terms, inside=inside, evasion=each) for each in (False, True))
    for _ in range(400 if COMPILED else 20):
        pieces = chance.choices(PIECES, k=chance.randint(1, 12))
        text = "".join(piece + chance.choice([" ", " ", "", ".", "-", ", "]) for piece in pieces)
        every = evasive.find(text, overlapping=True)
        assert set(plain.find(text, overlapping=True)) <= set(every), text
        spans = [(hit.start, hit.end, terms.index(hit.term)) for hit in every]
        assert spans == in_order(spans)
        assert [hit[:2] for hit in evasive.find(text)] == [s[:2] for s in leftmost_longest(spans)]
        assert evasive.count(text, overlapping=True) == len(every)
        masked = zip(plain.mask(text), evasive.mask(text), strict=True)
        assert all(second == "*" for first, second in masked if first == "*"), text


def test_a_reading_that_cuts_into_a_plain_hit_is_no_disguise():
    matcher = Matcher(["нет", "только"], inside=True, evasion=True)
    assert matcher.find("он не только", overlapping=True).texts == ["только"]


def test_a_latin_term_hides_no_russian_one():
    assert Matcher(["dolboy'eb", "она"], evasion=True).find("вижу ее").texts == ["ее"]


@pytest.mark.heavy
@pytest.mark.parametrize("inside", [False, True])
def test_steps_grow_as_the_text_does(inside, tmp_path):
    Matcher(TRICKY, inside=inside, evasion=True).save(tmp_path / "terms")
    tables = TermTables(Container.open(tmp_path / "terms"))

    def steps(text):
        scanner = Scanner(Dictionary()._morphology)
        scanner.use(tables)
        scanner.read_all(text)
        return scanner.evasion_steps

    chance = random.Random(1)
    letters = [*{*"".join(TRICKY)}, *"c3y0x*-"]
    units = ["".join(chance.choices(sorted(letters), k=chance.randint(1, 3))) for _ in range(80)]
    for unit in "c", "с", "o", "у", *units:
        for gap in "", " ", ".":
            lead = chance.choice(["", "л ", "б.", "ух"])
            short, long = (steps(lead + (unit + gap) * count) for count in (300, 3000))
            assert long <= 12 * short + 3000, (lead, unit, gap)
            assert long <= 500 * 3000, (lead, unit, gap)


@pytest.mark.parametrize("line", ["да\n", "+\n", "ок ", " a\r\n"])
def test_a_stream_holds_back_only_a_few_short_lines(matcher, line):
    source = iter([line] * 5000)
    assert next(filter(None, matcher.mask_stream(source)))
    assert len(list(source)) > 4700
