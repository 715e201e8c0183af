"""Feeds odd texts and terms to every call, and checks that the calls agree with one another.

Usage: python -m tools.checks.fuzz_text [--seed N] [--rounds N]
"""

import argparse
import contextlib
import pickle
import random
from typing import Any

import morph
from morph.streams.words import stream_lemmas

_WORDS = """кот хам бля сор гад стали Анна Иванова новый дом дома по на не то два 5 3,5 1-го ёж нёбо
XAM cop casino the И. кто-то диван-кровать Ростов-на-Дону нейросетями зашеймить МИД который
Иван Сидорову П. Петровичу дал взятку Россия российский кашка пять рублей ООО
дур придурок пизд еб за ал kot hamy rjn zh sh ya I'm кот777 котдом"""
_PHRASES = [
    "Иван Петрович Сидоров",
    "Анна Иванова",
    "дать взятку",
    "новый дом",
    "ООО «Кот»",
    "«дом»",
]
_PIECES = [
    *_WORDS.split(),
    *"кхамотблясргдиуеёйьКХAaxcopkm03416I",
    *"   \n..--,*@$!|}{()'«_/\\İß😀\0\r\t",
    *("\u0301", "\u0306", "\u0308", "\u00ad", "\u200b", "\ud800", "ⓐ", "𝐚", "٣", "²", "ς"),
]


def _text(rng: random.Random, most: int) -> str:
    glue = rng.choice(["", "", " ", " ", ".", "-"])
    return glue.join(rng.choices(_PIECES, k=rng.randint(0, most)))


def _chunks(text: str, rng: random.Random) -> list[str]:
    size = rng.choice([1, 7, 90])
    return [text[start : start + size] for start in range(0, len(text), size)]


def check_dictionary(rng: random.Random) -> None:
    ru, text = morph.Dictionary(), _text(rng, rng.choice([4, 30, 300]))
    lemmas = ru.lemmatize(text)
    assert lemmas == [lemma for part in stream_lemmas(ru, _chunks(text, rng)) for lemma in part]
    assert ru.lemmatize_many([text, "", text]) == [lemmas, [], lemmas]
    tagged = ru.tokens(text)
    assert lemmas == [each.lemma for each in tagged if each.upos not in ("PUNCT", "SYM")]
    assert [each.parse.lemma for each in tagged] == tagged.lemmas
    assert len(ru.sentences(text)) == len(set(tagged.sentences.tolist()))
    for word in ru.scan(text):
        assert word.text in ru
        assert word.lemma == word.parse.lemma
    tokens = [_text(rng, 4) for _ in range(4)]
    assert len(ru.parse_sentence(tokens)) == len(tokens)
    for token, lemma in zip(tokens, ru.lemmas(tokens), strict=True):
        parse = ru.parse(token)[0]
        assert lemma == parse.lemma == ru.lemma(token)
        assert pickle.loads(pickle.dumps(parse)) == parse
        assert parse.normalized.word == parse.normal_form
        parse.make_agree_with_number(2)
        ru.complete(token)
        with contextlib.suppress(morph.InflectionError):
            ru.inflect(token, rng.choice(["datv", "accs", "plur", "past"]))
        with contextlib.suppress(morph.InflectionError):
            ru.agree(token, rng.choice([1, 2, 5, 0.5]))
    check_phrases(ru, rng)


def check_phrases(ru: morph.Dictionary, rng: random.Random) -> None:
    phrase = " ".join(rng.choices([*_WORDS.split(), *",.«»()-"], k=rng.randint(1, 6)))
    for text in phrase, _text(rng, 6):
        assert ru.normalize(text).count(" ") == text.count(" ")
        ru.normalize(text, *sorted(rng.randint(0, len(text)) for _ in range(2)))
        with contextlib.suppress(morph.InflectionError):
            grammemes = rng.sample(["ablt", "plur", "femn", "anim", "past"], rng.randint(1, 2))
            assert ru.inflect(text, *grammemes).count(" ") == text.count(" ")
        with contextlib.suppress(morph.InflectionError):
            ru.spell(rng.choice([1, 22, 1000, 0.5]), text, "accs")


def _term(text: str, rng: random.Random) -> morph.Term:
    switches = ("exact", "inside", "person", "derived", "typos")
    options: dict[str, Any] = {name: rng.random() < 0.2 for name in switches}
    is_short = len(text) < 16 or text in _PHRASES
    any_order = is_short and rng.random() < 0.4
    options["root"] = len(text) > 2 and text.isalpha() and rng.random() < 0.3
    return morph.Term(text, gap=rng.choice([0, 0, 2]), any_order=any_order, **options)


def check_matcher(rng: random.Random) -> None:
    terms = [
        _term(text, rng)
        for text in [
            *rng.sample(_WORDS.split(), 8),
            *rng.sample(_PHRASES, 3),
            *(_text(rng, 5).strip() for _ in range(4)),
        ]
        if any(map(str.isalnum, text)) and len(text.splitlines()) < 3
    ]
    evasion = rng.random() < 0.7
    matcher = morph.Matcher(terms[2:], evasion=evasion, allow=terms[: rng.choice([0, 2])])
    if rng.random() < 0.2:
        matcher = morph.Matcher.profanity(insults=True)
    elif rng.random() < 0.1:  # these are long enough for the filter of openings
        matcher = morph.Matcher(
            rng.sample([*_PHRASES, "кот", "дома"], 4), inside=True, evasion=evasion
        )
    text = _text(rng, rng.choice([6, 30, 600]))
    for overlapping in False, True:
        found = matcher.find(text, overlapping)
        assert list(matcher.stream(_chunks(text, rng), overlapping)) == found
        assert matcher.count(text, overlapping) == len(found)
    covered = {index for match in found for index in range(match.start, match.end)}
    masked = "".join("#" if index in covered else char for index, char in enumerate(text))
    assert (
        matcher.mask(text, "#") == "".join(matcher.mask_stream(_chunks(text, rng), "#")) == masked
    )
    for term in terms[-3:]:
        assert morph.Matcher([term], evasion=evasion).count(term), ascii(term)
        matcher.explain(term)


def fuzz_text(seed: int, rounds: int) -> None:
    for number in range(seed, seed + rounds):
        try:
            check_dictionary(random.Random(number))
            check_matcher(random.Random(number))
        except Exception as error:
            error.add_note(
                f"to repeat: python -m tools.checks.fuzz_text --seed {number} --rounds 1"
            )
            raise


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rounds", type=int, default=10_000)
    arguments = parser.parse_args()
    fuzz_text(arguments.seed, arguments.rounds)
    print(f"{arguments.rounds:,} rounds passed")


if __name__ == "__main__":
    main()
