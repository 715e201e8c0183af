"""Small texts and a small lexicon of our own."""

import random
import re

from morph.compiler.lexemes import Form, Lexicon

TEXT = """Ёжик шёл по лесу и нёс три яблока. Кто-то из-за угла спросил: «Нож из стали?»
Они стали друзьями ещё в 1990-х, когда Центральный банк выдал 3,5 млн рублей онлайн-казино.

Глава Центрального
банка Анна Иванова сказала Анне Шевчук, что мама мыла раму, а вороненок и ворон сидели на нёбе.
За\u0301мки бан\u00adков, новыи\u0306 музеи\u0306, C++ и iPhone 15 🍏 не интересуют зумеров!
"""
CASES = ("nomn", "gent", "datv", "accs", "ablt", "loct")


def _noun(kind, singular, plural):
    return tuple(
        Form("", ending.strip("-"), f"NOUN,{kind} {number},{case}")
        for number, endings in (("sing", singular), ("plur", plural))
        for case, ending in zip(CASES, endings.split(), strict=True)
    )


def tiny_lexicon():
    paradigms = [
        _noun("anim,masc", "- а у а ом е", "ы ов ам ов ами ах"),
        _noun("anim,femn", "а ы е у ой е", "ы - ам - ами ах"),
        _noun("anim,masc", "ёж ежа ежу ежа ежом еже", "ежи ежей ежам ежей ежами ежах"),
        _noun("inan,neut", "о а у о ом е", "а - ам а ами ах"),
        (Form("", "", "NPRO sing,nomn"),),
    ]
    lexemes = [("кот", 0), ("ворон", 0), ("ворон", 1), ("", 2), ("нёб", 3), ("неб", 3)]
    lexemes += [("он", 4), ("кто-то", 4), ("съезд", 0), ("юнкер-2", 4), ("рон", 0)]
    return Lexicon(paradigms, lexemes, {"source": "tests", "revision": "1", "licence": "MIT"})


def forms_of(lexicon):
    return {
        form.prefix + stem + form.suffix
        for stem, number in lexicon.lexemes
        for form in lexicon.paradigms[number]
    }


def shuffled_text(seed, words):
    """The words and marks of TEXT in a random order."""
    pieces = re.findall(r"\S+\s*", TEXT)
    return "".join(random.Random(seed).choices(pieces, k=words))


def cut_at_random(text, seed, longest):
    rng = random.Random(seed)
    start = 0
    while start < len(text):
        end = start + rng.randint(0, longest)
        yield text[start:end]
        start = end
