"""The loose options against brute force and case by case."""

import pickle
import random
import re
from itertools import combinations, permutations, product

import pytest

import morph
from morph import Matcher, Term
from morph.matcher.scan.scanner import Scanner
from morph.matcher.sections import TermTables
from morph.storage.container import Container
from tests import oracles
from tests.matcher.checks import assert_matches
from tests.matcher.test_matcher import triples
from tests.samples import cut_at_random

# Every way for a term's words to agree, written out: the oracle knows no grammar.
GIVE = ["дать", "дал", "дали"]
TAKE = ["давать", "давал"]
RED_CAT = [("рыжий", "кот"), ("рыжего", "кота"), ("рыжему", "коту"), ("рыжие", "коты")]
BRIBE = ["взятку", "взятки"]
AGREEING = {
    "рыжий кот": RED_CAT,
    "дать взятку": list(product(GIVE, BRIBE)),
    "рыжий кот соседа": [(*pair, "соседа") for pair in RED_CAT],
    "дать коту соседа взятку": [
        (verb, "коту", "соседа", bribe) for verb, bribe in product(GIVE, BRIBE)
    ],
}
DERIVED = dict.fromkeys(TAKE, GIVE[0])
MISSPELT = {"саседа": "соседа", "рыжево": "рыжего"}
DISGUISED = {"к0ту": "коту"}
WORDS = sorted({word for forms in AGREEING.values() for form in forms for word in form})
OTHERS = ["вчера", "там", "кто-то"]


def spans_of(term, text, evasion):
    """The shortest spans in which a term's words agree."""
    meant = (DERIVED if term.derived else {}) | (MISSPELT if term.typos else {})
    meant |= DISGUISED if evasion else {}
    tokens = list(re.finditer(r"[\w-]+", text))
    forms = AGREEING[term.text]
    size = len(forms[0])
    orders = list(permutations(range(size))) if term.any_order else [tuple(range(size))]
    wanted = {tuple(form[index] for index in order) for form in forms for order in orders}
    found = set()
    for first in range(len(tokens)):
        reach = range(first + 1, min(len(tokens), first + size * (term.gap + 1)))
        for rest in combinations(reach, size - 1):
            places = (first, *rest)
            words = tuple(meant.get(tokens[place][0], tokens[place][0]) for place in places)
            between = text[tokens[first].start() : tokens[rest[-1]].end()]
            is_close = all(
                two - one <= term.gap + 1 for one, two in zip(places, rest, strict=False)
            )
            marks = "!" if term.gap else "!,"
            if words in wanted and is_close and not any(mark in between for mark in marks):
                found.add((tokens[first].start(), tokens[rest[-1]].end()))
    return [
        (start, end)
        for start, end in found
        if not any(start <= one and two <= end for one, two in found - {(start, end)})
    ]


@pytest.mark.parametrize("seed", range(60))
def test_every_call_equals_brute_force(seed):
    rng = random.Random(seed)
    terms = [
        Term(
            text,
            gap=rng.choice([0, 1, 3]),
            any_order=rng.random() < 0.5,
            derived=rng.random() < 0.3,
            typos=rng.random() < 0.3,
        )
        for text in rng.sample(list(AGREEING), rng.randint(1, 4))
    ]
    evasion = seed % 4 == 0
    pieces = [*WORDS, *OTHERS, *DERIVED, *MISSPELT, *DISGUISED, *AGREEING]
    if evasion:  # a hit that a disguise would shorten is still a hit in the text as it stands
        terms = [Term(term.text, derived=term.derived, typos=term.typos, gap=0) for term in terms]
    text = "".join(
        rng.choice(pieces) + rng.choice([" "] * 12 + [", ", "! ", "\n"]) for _ in range(70)
    )
    everything = oracles.in_order(
        (*span, number)
        for number, term in enumerate(terms)
        for span in spans_of(term, text, evasion)
    )
    matcher = pickle.loads(pickle.dumps(Matcher(terms, evasion=evasion)))
    for overlapping, expected in (True, everything), (False, oracles.leftmost_longest(everything)):
        found = matcher.find(text, overlapping)
        assert triples(found) == expected
        assert matcher.count(text, overlapping) == len(expected)
        streamed = list(matcher.stream(cut_at_random(text, seed, 30), overlapping))
        assert streamed == found == matcher.find_many([text], overlapping)
        assert [match.how for match in streamed] == found.hows
    assert "".join(matcher.mask_stream(cut_at_random(text, seed, 30))) == matcher.mask(text)


# A mention, the latest fuller name that it makes, and whether it is Иван Петрович Сидоров.
MENTIONS = [
    ("Иван Сидоров", "ours"),
    ("Сидорову Ивану Петровичу", "ours"),
    ("И. П. Сидорова", "ours"),
    ("Сидоровым И.П.", "ours"),
    ("Пётр Сидоров", "other"),
    ("Иваном Ильичом Сидоровым", "other"),
    ("А. И. Сидорову", "other"),
    ("Сидоров И.С.", "other"),
    ("Сидорову", "alone"),
    ("Сидоровой", None),
    ("дождь", None),
]


@pytest.mark.parametrize("seed", range(20))
def test_a_surname_belongs_to_the_latest_fuller_name(seed):
    rng = random.Random(seed)
    text, latest, expected = "", "ours", []
    for mention, kind in rng.choices(MENTIONS, k=60):
        latest = kind if kind in ("ours", "other") else latest
        if kind == "ours" or (kind == "alone" and latest == "ours"):
            expected.append(mention)
        text += f"и {mention} , " + "вот " * rng.choice([0, 0, 90]) + "д0м " * rng.choice([0, 1])
    matcher = Matcher(["Иван Петрович Сидоров", "дом"], person=True, evasion=seed % 2)
    labels = {"Иван Петрович Сидоров"}
    assert matcher.find(text, labels=labels).texts == expected
    chunks = cut_at_random(text, seed, 40)
    assert [match.text for match in matcher.stream(chunks, labels=labels)] == expected
    assert matcher.find_many(["Пётр Сидоров", text], labels=labels).texts == expected


@pytest.mark.parametrize(
    ("term", "hits", "misses"),
    [
        (
            "Иван Сидоров",
            "Сидорова Ивана; Иваном Ильичом Сидоровым; Иван П. Сидоров; И.Сидорову; Сидоров И. И.",
            "Сидоров; Ивану Сидорова; П. И. Сидоров; Сидоров П.; Иван и Сидоров; Иван\n\nСидоров",
        ),
        (
            "Сидоров Иван Петрович",
            "Ивану Сидорову; И. Сидоров",
            "Сидоров Иван Ильич; Иван И. Сидоров",
        ),
        ("Сидоров, Иван", "Ивана Сидорова", "Сидорова"),
        ("А. С. Пушкин", "Пушкину А.С.; Александра Сергеевича Пушкина", "В. Л. Пушкин"),
        ("Анна Петрова-Водкина", "Петровой-Водкиной А.", "А. Петрова; А. Петров-Водкин"),
        (Term("Шарль де Голль", person=True), "де Голлю; Ш. де Голль", "де голль; Филипп де Голль"),
        (Term("Людвиг ван Бетховен", person=True), "Бетховена", "Иоганна ван Бетховена"),
        (Term("Стив Ирвин", person=True), "Ирвину", "Стиву"),
        (Term("Раймон Паулс", person=True), "Паулсу", "Иваром Паулсом"),
        (Term("Республика Алтай", derived=True), "алтайских", "республиканский"),
        ("ждать ответ", "ждали ответа", "ждали ответу"),
        (Term("Иван Сидоров", person=True, exact=True), "Сидоров; Сидоров Иван", "Сидорова"),
        (Term("Иван Сидоров", person=True, typos=True), "Сидаров; Ивану Сидарову", "Сидоркин"),
        ("ООО Ромашка", 'ООО «Ромашка»; ооо "Ромашка"', "ООО, Ромашка"),
        ("«Мир»", "«мира»; Мира", "мира"),
        ("красный шар", "красный-шар; крас-\nного шара", "красный — шар; красный «шар»"),
        ("-5", "-5", "5"),
        ("«»", "«»", '""'),
        ("школа № 5", "школе №5", "школе 5"),
        ("город Нижний Новгород", "городе Нижнем Новгороде", "городе Нижнем Новгород"),
        ("цена новой книги", "цены новых книг", "цена новой книг; цена новую книгу"),
        ("служба в армии", "службу в армиях", "служба армии"),
        ("получить ответ", "получили ответы", "получил ответа; не знаю, получил ответа"),
        (Term("ставки на спорт", any_order=True), "на спорт ставками", "спорт на ставки"),
        (Term("знать C++", gap=1, any_order=True), "C++ он знал", "C он знал"),
        (Term("купить книгу", gap=2), "купил пять книг", "купил. Книгу"),
        (Term("продать дом", gap=3), "продал в г. Туле дом", "продал всё\n\nдом; продал всё? дом"),
        (
            Term("расторгнуть договор", derived=True),
            "расторжении договора",
            "расторгнуть договора́м",
        ),
        (Term("банк", derived=True), "банковского", "банный; баночный; банкет"),
        (Term("месть", derived=True), "местью", "местный"),
        (Term("Южная Корея", derived=True), "южнокорейской", "южной"),
        (Term("Ростов-на-Дону", derived=True, capitalized=True), "ростовские", "донской"),
        (Term("Урюпинск", derived=True), "урюпинских", "урюк"),
        (Term("кокаин", typos=True), "какаина", "кокарда; кофеин"),
        (Term("кот", typos=True), "коту", "кат; кит"),
        (Term("МИД", capitalized=True), "МИДа", "Мид; мид"),
        (Term("зашеймить", pos="INFN"), "зашеймил", "зашей"),
        (Term("кварг", pos="NOUN"), "кваргом", "кварц"),
    ],
    ids=str,
)
def test_what_a_term_matches(term, hits, misses):
    assert_matches(term, hits, misses)


def test_a_word_cut_at_a_line_end_is_one_word():
    assert Matcher(["бор", "забор"]).find("за-\r\nбора, Санкт-\nбор").texts == [
        "за-\r\nбора",
        "бор",
    ]


def test_pos_guesses_a_reading_that_the_dictionary_lacks():
    assert Matcher([Term("кровать", pos="INFN")]).find("кровал, кроватью").texts == ["кровал"]


def test_how_a_hit_was_found():
    terms = ["кошка", "зашеймить", "Россия", "парацетамол", "казино"]
    matcher = Matcher(terms, derived=True, typos=True, evasion=True)
    text = "кошку зашеймили: российский парацитамол и кaзинo"
    hows = ["form", "guess", "derived", "typo", "disguise"]
    found = matcher.find(text)
    assert found.hows == [match.how for match in found] == hows
    assert pickle.loads(pickle.dumps(found)).hows == hows
    assert pickle.loads(pickle.dumps(found[2])).how == matcher.search(text[17:]).how == "derived"
    assert matcher.find_many(["кошка"] * 3000 + [text], threads=2).hows[3000:] == hows
    assert matcher.replace("российский", "{how}") == "derived"


def test_a_capital_in_mid_sentence_makes_a_surname():
    assert Matcher(["Дональд Трамп"], person=True).count("Советник Трампа получил срок.") == 1


def test_a_short_name_may_be_misspelt():
    assert Matcher(["Россия"], typos=True).find("Он из Росии, она из Осло.").texts == ["Росии"]


def test_labels_choose_the_terms_of_a_call():
    matcher = Matcher(
        {"длинный": "рыжий кот", "короткий": ["кот", "коты"], "внутри": Term("ыж", inside=True)}
    )
    text = "рыжие коты"
    assert matcher.find(text, labels={"короткий"}).texts == ["коты"]
    assert matcher.find(text, True, ["короткий"]).terms == ["кот", "коты"]
    assert matcher.search(text, labels=["внутри"]).text == "ыж"
    assert matcher.count(text, True, labels=[]) == 0
    assert matcher.mask(text, labels={"короткий"}) == "рыжие ****"
    assert matcher.replace(text, "_", labels={"внутри"}) == "р_ие коты"
    assert matcher.mask(text) == "*" * len(text)
    with pytest.raises(morph.InputError, match="короткие"):
        matcher.mask(text, labels={"короткие"})
    with pytest.raises(TypeError, match="labels"):
        matcher.mask(text, labels="короткий")


def test_a_term_overrides_its_matcher(tmp_path):
    terms = [
        "дать взятку",
        Term("рыжий кот", gap=0, any_order=False, typos=False, derived=False, person=False),
    ]
    Matcher(terms, gap=1, any_order=True, typos=True).save(tmp_path / "m.morph")
    matcher = Matcher.load(tmp_path / "m.morph")
    assert matcher.terms[1] == terms[1]
    assert (terms[1].person, terms[1].gap, terms[1].derived) == (False, 0, False)
    assert matcher.find("взятку он дал. кот рыжий, рыжий наш кот, рыжый кот").terms == [
        "дать взятку"
    ]


def test_explain_shows_every_shape():
    matcher = Matcher([], person=True, gap=2, derived=True, typos=True)
    assert "Сидоров И. П., Сидоров\n" in matcher.explain("Иван Петрович Сидоров")
    assert "российский" in matcher.explain("Россия")
    for line in "увольнять", "увольнение", "genitive after не", "up to 2 words", "misspelt":
        assert line in matcher.explain("уволить работника")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Matcher(["кот"], gap=11), "limit is 10"),
        (lambda: Term("кот", gap=-1), "negative"),
        (lambda: Matcher(["раз " * 9], any_order=True), "8 words"),
        (lambda: Matcher(["раз " * 65], gap=1), "64 words"),
    ],
)
def test_limits(call, cause):
    with pytest.raises(morph.InputError, match=cause):
        call()


@pytest.mark.heavy
@pytest.mark.parametrize("words", ["a b c d e f g", "a b c d e f g x x x x x x x x x x x h", "a"])
def test_the_work_is_linear_in_repetitive_text(tmp_path, words):
    Matcher(["a b c d e f g h", "a a a a b"], gap=10, any_order=True).save(tmp_path / "terms")
    tables = TermTables(Container.open(tmp_path / "terms"))

    def steps(repeats):
        scanner = Scanner(morph.Dictionary()._morphology)
        scanner.use(tables)
        scanner.read_all(f"{words} " * repeats)
        return scanner.spread_steps

    assert steps(5000) <= 12 * steps(500)
