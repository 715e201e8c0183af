"""Feeds damaged files to the readers. Anything but a result or a FileError fails.

Usage: python -m tools.checks.fuzz_files [--seed N] [--rounds N]

Build with MORPH_SANITIZE=1 to have AddressSanitizer watch; CONTRIBUTING.md says how.
"""

import argparse
import contextlib
import faulthandler
import random
import struct
from collections import Counter
from itertools import islice
from pathlib import Path
from unittest.mock import patch

import morph
from morph.dictionary.dictionary import dictionary_of
from morph.matcher.matcher import _restore
from morph.storage.bundled import DATA
from morph.storage.container import DICTIONARY, TAGGER, Container
from morph.tagger.network import Network, bundled_network

FIXTURES = Path(__file__).parents[2] / "tests" / "fixtures"
_PIECES = [
    *("кот", "котами", "ЁЖ", "ежи", "нёбо", "вороны", "Вороной", "кто-то", "съезд", "он", "рон"),
    *("рыжего кота", "кoт", "к.о.т", "кооот", "нейрокотами", "кота-ворона", "3-го", "И.", "C++"),
    *("Иван", "Сидорову", "П.", "Петровичу", "«", "»", "дал", "взятку", "не", "на", "варону", "\n"),
    *("придурок", "л0хи", "durak", "д*р", "ду рак", "рыжийкот", "недурно", "п р и д у р"),
    *(
        " ",
        " ",
        " ",
        " ",
        "-",
        ",",
        "\n\n",
        "\u0301",
        "\u0306",
        "\u200b",
        "😀",
        "\0",
        "\ud800",
        "*",
    ),
]
_TRIE_HEADER = 1286  # words
_SMALLEST_TRIE = 39
_EXTREMES = [0, 1, 2, 31, 32, 33, 255, 0xFFFF, 0x110000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF]


def _damage(data: bytes, rng: random.Random, is_trie: bool) -> bytes:
    damaged = bytearray(data)
    words = len(damaged) // 4
    if rng.random() < 0.08 or not words:
        return data[: rng.randint(0, len(data))] + bytes(rng.choice([0, 0, 1, 40]))
    for _ in range(rng.choice([1, 1, 2, 5, 30])):
        # Most of a small trie is its alphabet, which would get nearly all of the blows.
        nodes = _TRIE_HEADER if words > _TRIE_HEADER else 0
        low, high = rng.choice([(0, 5), (nodes, words), (nodes, words), (0, words)])
        place = 4 * (rng.randrange(low, high) if is_trie else rng.randrange(words))
        (old,) = struct.unpack_from("<I", damaged, place)
        (other,) = struct.unpack_from("<I", damaged, 4 * rng.randrange(words))
        near = old + rng.randint(-8, 8), old ^ 1 << rng.randrange(32), place // 2, other
        new = rng.choice([*near, rng.choice(_EXTREMES), rng.getrandbits(32)])
        struct.pack_into("<I", damaged, place, new & 0xFFFFFFFF)
    return bytes(damaged)


def damaged_copy(original: Container, rng: random.Random) -> Container:
    """Damage that the checksums catch, damage behind good checksums, or that in sections that
    each have a block of memory to themselves, so that a sanitizer sees any read past one."""
    sections = {name: bytes(data) for name, data in original.sections().items()}
    style = rng.random()
    if style < 0.1:
        file = b"".join(original.chunks())
        return Container.read(_damage(file, rng, False), "damaged", original.kind)
    for name in rng.sample(sorted(sections), rng.choice([1, 1, 1, 2, 3])):
        is_trie = len(sections[name]) > 4 * _SMALLEST_TRIE and sections[name][:4] == bytes(4)
        sections[name] = _damage(sections[name], rng, is_trie)
    apart = Container("damaged", original.kind, sections, original.version)
    return apart if style > 0.3 else Container.read(b"".join(apart.chunks()), "damaged")


def use_dictionary(container: Container, text: str, rng: random.Random) -> None:
    own = {"кит": None} if rng.random() < 0.15 else {}
    ru = dictionary_of(container, own)
    words = text.split()[:12]
    ru.lemmas(words)
    ru.lemmatize(text)
    [(token.feats, token.parse.word) for token in ru.tokens(text)]
    [word.parse.word for word in ru.scan(text)]
    ru.scan(text, inside=True).to_dict()
    for parse in [parse for word in words[:4] for parse in ru.parse(word)[:3]]:
        [(form.word, form.lemma, form.tag) for form in parse.lexeme]
        parse.inflect({"plur", "datv"})
        parse.make_agree_with_number(5)
    with contextlib.suppress(morph.InflectionError):
        ru.normalize(text, 0, min(20, len(text)))
        ru.inflect(" ".join(words[:3]), "datv")
    ru.suggest("кат", 2)
    ru.complete("к")
    list(islice(ru, 200))
    len(ru)
    morph.Matcher(["рыжий кот", "Ворона", "кот-ворон"], evasion=True, dictionary=ru).find(text)


def use_matcher(container: Container, text: str) -> None:
    matcher = _restore(morph.Matcher, container)
    list(matcher.find(text, overlapping=True))
    matcher.count(text, overlapping=True)
    matcher.search(text)
    matcher.find(text).hows  # noqa: B018
    matcher.count(text, labels=matcher.find(text).labels[:1])
    matcher.mask(text)
    matcher.replace(text, "{label}")
    list(matcher.stream([text[:50], text[50:]]))
    len(matcher.terms) + len(matcher.allow)


def use_tagger(container: Container, text: str) -> None:
    network = Network(container, bundled_network().kernel)
    with patch("morph.tagger.context.bundled_network", lambda: network):
        ru = morph.Dictionary()
        ru.tokens(text).to_conllu()
        ru.lemmatize(text)
        [parse.feats for parse in ru.parse_sentence(text.split())]


def fuzz(seed: int, rounds: int) -> Counter[str]:
    """How many damaged files gave a result, and how many were refused."""
    originals = [Container.open(path) for path in sorted(FIXTURES.glob("*.morph"))]
    originals.append(Container.open(Path(DATA, "tagger.bin")))
    outcomes: Counter[str] = Counter()
    for number in range(seed, seed + rounds):
        rng = random.Random(number)
        text = "".join(rng.choices(_PIECES, k=rng.choice([30, 30, 400])))
        try:
            container = damaged_copy(rng.choice(originals), rng)
            if container.kind == DICTIONARY:
                use_dictionary(container, text, rng)
            elif container.kind == TAGGER:
                use_tagger(container, text)
            else:
                use_matcher(container, text)
        except morph.FileError:
            outcomes["refused"] += 1
        except Exception as error:
            error.add_note(
                f"to repeat: python -m tools.checks.fuzz_files --seed {number} --rounds 1"
            )
            raise
        else:
            outcomes["read"] += 1
    return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rounds", type=int, default=100_000)
    arguments = parser.parse_args()
    outcomes: Counter[str] = Counter()
    end = arguments.seed + arguments.rounds
    for seed in range(arguments.seed, end, 500):
        faulthandler.dump_traceback_later(120, exit=True)  # a hang
        outcomes += fuzz(seed, min(500, end - seed))
    print(dict(outcomes))


if __name__ == "__main__":
    main()
