"""The matcher against brute force, and its interface."""

import pickle
import random
import tracemalloc
from itertools import islice, repeat

import ahocorasick_rs
import pytest

import morph
from morph import Matcher, Term
from tests import oracles
from tests.matcher.checks import assert_matches
from tests.samples import cut_at_random, shuffled_text

# Every pair that agrees, written out: the oracle knows no grammar.
CAT = ["кот", "кота", "коту", "котом", "коте", "коты", "котов", "котам", "котами", "котах"]
RED_CAT = """рыжий кот, рыжего кота, рыжему коту, рыжим котом, рыжем коте, рыжие коты, рыжих котов,
рыжим котам, рыжими котами, рыжих котах, рыжих кота"""
SPELLINGS = {
    "кот": [[form] for form in CAT],
    "коты": [[form] for form in CAT[5:]],
    "рыжий кот": [pair.split() for pair in RED_CAT.split(",")],
    "кот соседа": [[form, "соседа"] for form in CAT],
    "рыжий кот соседа": [[*pair.split(), "соседа"] for pair in RED_CAT.split(",")],
}
WORDS = [*CAT, *RED_CAT.replace(",", "").split(), "соседа", "соседа", "соседу", "КОТ", "ко\u0301т"]
GAPS = [" "] * 10 + ["  ", "\n", " \n ", "\n\n", ", ", "\u00a0", "_", "", "😀"]


def triples(found):
    return list(zip(found.starts.tolist(), found.ends.tolist(), found.ids.tolist(), strict=True))


def brute_force(terms, text):
    found = []
    for number, term in enumerate(terms):
        if terms.index(term) == number:
            spellings = [term.split()] if term.exact or term.inside else SPELLINGS[term.text]
            for start, end in oracles.occurrences(text, spellings, not term.inside):
                if text[start].isupper() or not term.capitalized:
                    found.append((start, end, number))
    return oracles.in_order(found)


def random_term(rng):
    capitalized = rng.random() < 0.1
    kind = rng.choice(["inflected", "exact", "inside"])
    if kind == "inflected":
        return Term(rng.choice(list(SPELLINGS)), capitalized=capitalized)
    text = " ".join(rng.choices(WORDS[:14], k=rng.choice([1, 1, 2, 3, 5])))
    if kind == "inside":
        text = text[rng.randint(0, 2) :][: rng.randint(1, 12)].strip()
    return Term(text, exact=kind == "exact", inside=kind == "inside", capitalized=capitalized)


@pytest.mark.parametrize("seed", range(60))
def test_every_call_equals_brute_force(seed):
    rng = random.Random(seed)
    terms = [random_term(rng) for _ in range(rng.randint(1, 12))]
    allowed = [Term(rng.choice(list(SPELLINGS)))] if seed % 3 == 0 else []
    pieces = [*WORDS, *RED_CAT.replace("\n", " ").split(", "), *terms]
    text = "".join(rng.choice(pieces) + rng.choice(GAPS) for _ in range(150))
    shields = brute_force(allowed, text)
    everything = [
        match
        for match in brute_force(terms, text)
        if not any(start <= match[0] and match[1] <= end for start, end, _ in shields)
    ]
    matcher = Matcher(terms, allow=allowed)
    firsts = {}
    for match in oracles.leftmost_longest(everything):  # a span has one match for each label
        firsts.setdefault((match[0], terms[match[2]].text), match)
    for overlapping, expected in (True, everything), (False, list(firsts.values())):
        found = matcher.find(text, overlapping)
        assert triples(found) == expected
        assert matcher.count(text, overlapping) == len(expected)
        assert list(matcher.stream(cut_at_random(text, seed, 30), overlapping)) == found
    assert matcher.search(text) == (found[0] if found else None)
    covered = {index for start, end, _ in everything for index in range(start, end)}
    masked = "".join("#" if index in covered else char for index, char in enumerate(text))
    assert matcher.mask(text, "#") == masked
    assert "".join(matcher.mask_stream(cut_at_random(text, seed, 30), "#")) == masked


@pytest.mark.parametrize("alphabet", ["аб", "abcабв12+", "".join(map(chr, range(0x4E00, 0x4E30)))])
def test_inside_terms_equal_ahocorasick_rs(alphabet):
    rng = random.Random(len(alphabet))
    alphabet *= 30 // len(alphabet) + 1
    alphabet += "гдежзиклмнопрстуфхцчшщъыьэюяdefghijklmnopq😀"  # more than the mask has bits for
    terms = sorted({"".join(rng.choices(alphabet, k=rng.randint(1, 5))) for _ in range(300)})
    text = "".join(rng.choices([*alphabet, *terms, " "], k=1500))
    matcher = Matcher(terms, inside=True)
    everything = ahocorasick_rs.AhoCorasick(terms).find_matches_as_indexes(text, overlapping=True)
    longest = ahocorasick_rs.AhoCorasick(terms, ahocorasick_rs.MatchKind.LeftmostLongest)
    assert triples(matcher.find(text, True)) == oracles.in_order(
        (s, e, n) for n, s, e in everything
    )
    assert triples(matcher.find(text)) == [
        (s, e, n) for n, s, e in longest.find_matches_as_indexes(text)
    ]
    assert matcher.count(text, overlapping=True) == len(everything)


@pytest.mark.parametrize("shortest", [3, 4, 7])
@pytest.mark.parametrize("noise", [1, 300])
def test_filtered_inside_terms_equal_brute_force(shortest, noise):
    chance = random.Random(shortest)
    terms = list(
        {"".join(chance.choices("абвz", k=chance.randint(shortest, 9))) for _ in range(40)}
    )
    pieces = [
        chance.choice(terms)[chance.randint(0, 1) :]
        + "".join(chance.choices("абвгдежз ", k=chance.randint(0, noise)))
        for _ in range(9000 // (noise + 4) + 30)
    ]
    text = "".join(pieces)
    found = Matcher(terms, inside=True).find(text, overlapping=True)
    assert {(hit.start, hit.term) for hit in found} == {
        (start, term)
        for term in terms
        for start in range(len(text))
        if text.startswith(term, start)
    }


@pytest.mark.heavy
def test_repetitive_input():
    text = "а " * 500_000
    assert Matcher(["а " * count + "б" for count in range(1, 1001)]).count(text + "б") == 1
    assert Matcher(["а " * count + "б" + " а" * count for count in range(1, 500)]).count(text) == 0
    assert Matcher(["а " * count for count in range(1, 1001)]).count(text) == 500
    nested = Matcher(["а" * count for count in range(1, 5001)], inside=True)
    assert (
        nested.count("а" * 1_000_000, overlapping=True) == sum(range(995_001, 1_000_001)) > 1 << 32
    )


@pytest.mark.heavy
def test_a_large_vocabulary_and_automaton():
    words = sorted({f"w{number * 7919 % 1_000_003}" for number in range(70_000)})
    text = " ".join(words[::-1])
    assert Matcher(words).find(text).ids.tolist() == list(range(len(words)))[::-1]
    assert Matcher(words, inside=True).find(text).texts == words[::-1]


@pytest.mark.heavy
@pytest.mark.parametrize("chunk", [shuffled_text(1, 5000), "а" * 40_000, " " * 40_000], ids=len)
def test_a_stream_does_not_grow(chunk):
    matcher = Matcher(["Центральный банк"])
    tracemalloc.start()
    count = sum(1 for _ in matcher.stream(islice(repeat(chunk), 600)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count >= 600 * matcher.count(chunk)
    assert peak < 20e6


@pytest.mark.parametrize(
    ("term", "hits", "misses"),
    [
        ("человек", "люди; людьми", "человечный"),
        ("права человека", "правами человека; права людей", "право человека; права человеку"),
        ("сделать", "сделанный; сделана; сделав", "делать"),
        ("тупой", "туп; тупее", "тупица"),
        ("плохой", "плохого", "хуже; худший"),
        ("обнажённый", "обнаженную", "обнажить"),
        ("Иванов", "Иванову; Ивановы", "Ивановой"),
        ("Иванова", "Ивановой", "Ивановым"),
        ("небо", "неба", "нёбо; нёба"),
        ("нёбо", "небо; нёбом", "нёбё"),
        ("Нижний Новгород", "Нижнем Новгороде", "Нижняя Новгороде"),
        ("город Москва", "городе Москве; городе Москва", "городе Москвой"),
        ("улица Ленина", "улице Ленина", "улице Ленину"),
        ("Гусь-Хрустальный", "Гусе-Хрустальном; Гусь-Хрустальном", "Гусю-Хрустальном"),
        ("тиф и паратиф", "тифом и паратифом", "тифом и паратифа"),
        ("холера неуточненная", "холерой неуточненной", "холерой неуточненная"),
        ("дать взятку", "дали взятку", "дали взяткой"),
        ("на фиг", "На фиг", "на фигах"),
        ("мама мыла раму", "маме мыла раму", "мама раму"),
        ("новый книга", "новой книгой", "новой"),
        ("А.С. Пушкин", "А. С. Пушкина", "А С Пушкин"),
        ("ООО «Ромашка»", 'ООО "Ромашка"; ООО Ромашка', "ООО (Ромашка)"),
        ("3,5", "3,5", "3, 5"),
        ("диван-кровать", "дивану\u2011кровати; диван кровать", "диван, кровать"),
        (Term("печь", pos="NOUN"), "печью", "пекли"),
        (Term("печь", pos="INFN"), "пекли", "печью"),
        (Term("Орёл", capitalized=True), "Орле", "орле"),
        (Term("все", exact=True), "Всё", "всех"),
        ("猫 😀", "猫  😀", "猫"),
    ],
)
def test_what_a_term_matches(term, hits, misses):
    assert_matches(term, hits, misses)


def test_context_can_be_turned_off():
    assert Matcher(["сталь"]).count("Они стали друзьями. Нож из стали.") == 1
    assert Matcher(["сталь"], context=False).count("Они стали друзьями. Нож из стали.") == 2
    assert Matcher(["длить"], context=False).count("Для мамы") == 0


def test_labels_and_ids():
    matcher = Matcher({"cb": ["Центральный банк", Term("ЦБ", exact=True)], "other": "цб"})
    found = matcher.find("ЦБ и Центрального банка")
    assert found[0] == morph.Match(0, 2, "ЦБ", "ЦБ", "cb")
    assert found.labels == ["cb", "other", "cb"]
    assert [matcher.terms[number] for number in found.ids] == found.terms
    assert matcher.terms[1] == Term("ЦБ", label="cb", exact=True)
    assert list(found.to_dict()) == ["start", "end", "text", "term", "label"]
    assert pickle.loads(pickle.dumps(found)) == found
    assert matcher.replace("ЦБ: {да}", "[{label}]") == "[cb]: {да}"
    assert matcher.replace("у ЦБ", lambda match: match.text.lower()) == "у цб"


def test_duplicates_are_harmless():
    assert Matcher(["кот", "пёс", "кот"]).find("коты").ids.tolist() == [0]
    assert Matcher(["кот", "кот"], inside=True).count("коты", overlapping=True) == 1
    assert Matcher([]).find("кот") == []


def test_an_allowed_word_shields_inside_terms_in_its_forms():
    assert Matcher(["бля"], inside=True, allow=["рубль"]).find("три рубля, бля").starts == [11]


def test_explain():
    matcher = Matcher([Term("ЦБ", exact=True)])
    assert "анна анны анне" in matcher.explain("Анна Иванова")
    assert "guessed" in matcher.explain("зашеймить")
    assert "России stays as written" in matcher.explain("Банк России")
    assert matcher.explain("ЦБ") == "ЦБ: matches as written, as whole words"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Matcher(["кот", " \u200b"]), "term 1 .* is empty"),
        (lambda: Matcher(["я" * 10_001]), "10,000 characters"),
        (lambda: Matcher([Term("кот", pos="INFN")]), "no reading as INFN"),
        (lambda: Term("кот", pos="noun"), "part of speech"),
        (lambda: Matcher([]).mask("кот", "**"), "one character"),
        (lambda: Matcher([]).replace("кот", "{lable}"), "lable"),
    ],
)
def test_bad_arguments(call, cause):
    with pytest.raises(morph.InputError, match=cause):
        call()


def test_a_saved_matcher_needs_no_other_file(tiny_path, tmp_path):
    source = tmp_path / "dictionary.morph"
    source.write_bytes(tiny_path.read_bytes())
    own = morph.Dictionary(source, words={"кит": "кот"})
    terms = [Term("кит", "\ud800", capitalized=True, pos="NOUN"), "ёж", Term("рон", inside=True)]
    Matcher(terms, evasion=True, allow=["ворона"], dictionary=own).save(tmp_path / "m.morph")
    del own
    source.unlink()
    loaded = pickle.loads(pickle.dumps(Matcher.load(tmp_path / "m.morph")))
    assert loaded.terms == (terms[0], Term("ёж"), terms[2])
    assert loaded.find("Киту, киту, eжи, ворону, урон").texts == ["Киту", "eжи", "рон"]


def test_from_file(tmp_path):
    path = tmp_path / "terms.csv"
    path.write_bytes("Код;Термин\r\nb;банк\r\n;\r\nk;кошка\r\n".encode("cp1251"))
    matcher = Matcher.from_file(path, column="термин", label_column=1, exact=True)
    assert matcher.find("кошка, кошки, банк").labels == ["k", "b"]


def test_windows_tile_the_stream():
    text = "Ежи шли по лесу. " * 300
    found = list(
        morph.Matcher(["ёж"]).find_in_windows(text[at : at + 99] for at in range(0, len(text), 99))
    )
    assert "".join(window.text[window.start : window.end] for window, _ in found) == text
    starts = [window.base + match.start for window, matches in found for match in matches]
    assert starts == list(range(0, len(text), 17))


def test_a_term_shows_its_options():
    term = Term("печь", "дом", exact=False, inside=None, capitalized=True, pos="NOUN")
    assert (term.text, term.label, term.exact, term.inside) == ("печь", "дом", False, None)
    assert (term.capitalized, term.pos) == (True, "NOUN")


@pytest.mark.parametrize("terms", [["сoбака"], ["сoбака", "собака"], ["собака", "сoбака"]])
def test_a_stray_latin_letter_in_a_term_loses_no_form(terms):
    text = "сoбака, сoбаки, собака, собаки, собакой"
    found = Matcher(terms).find(text, overlapping=True)
    for term in terms:
        expected = text.split(", ")[0 if term == "сoбака" else 2 :]
        assert [hit.text for hit in found if hit.term == term] == expected
