"""What the builder writes, the reader finds."""

import random

import pytest

from morph.trie.builder import trie_of
from morph.trie.linker import build_automaton
from morph.trie.nodes import Trie

RUSSIAN = "абвгдежзийклмнопрстуфхцчшщъыьэюя"


@pytest.mark.parametrize("count", [0, 1, 30, 31, 32, 33, 200])
def test_a_node_keeps_each_of_its_children(count):
    letters = (RUSSIAN + "".join(map(chr, range(0x4E00, 0x4F00))))[:count]
    values = {letter: number + 1 for number, letter in enumerate(letters)}
    trie = Trie(trie_of(values).section())
    assert {letter: trie.get(letter) for letter in letters} == values
    assert trie.get("z") == trie.get("") == trie.get("аа") == 0


@pytest.mark.parametrize("seed", range(5))
def test_a_trie_is_a_dict(seed):
    chance = random.Random(seed)
    alphabet = chance.sample(RUSSIAN + "xyz-😀", chance.choice([2, 5, 37]))
    words = ["".join(chance.choices(alphabet, k=chance.randint(1, 6))) for _ in range(300)]
    values = {word: chance.choice([1, 2, 0xFFFFFFFF]) for word in words[:200]}
    trie = Trie(trie_of(values).section())
    assert [trie.get(word) for word in words] == [values.get(word, 0) for word in words]
    assert trie.depth == max(map(len, values))
    backwards = dict(reversed(values.items()))
    assert bytes(trie_of(backwards).section()) == bytes(trie.section())


def test_an_automaton_has_an_output_wherever_a_key_ends():
    states = build_automaton(trie_of({"он": 1, "ворона": 1}), 0).states
    assert [bool(states.get(text)) for text in ("во", "ворон", "ворона", "он")] == [0, 1, 1, 1]
