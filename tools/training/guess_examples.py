"""Examples for the ranking of guesses, read by dictionaries that never saw their sentences."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import morph
from morph.compiler.build import compile_lexicon
from morph.compiler.frequencies import Statistics, bundled_statistics
from morph.compiler.guess_examples import guess_rows
from morph.compiler.sources import read_source
from morph.compiler.supplement import with_supplement
from morph.dictionary.dictionary import dictionary_of
from morph.storage.container import Container
from tools.training.count_frequencies import Lexeme, Lexicon, without
from tools.training.gold import agreeing
from tools.training.labelling import taught_tokens
from tools.training.regression import Example, Label
from tools.training.treebanks import BLOCK, Sentence, Token, plain

FOLDS = 4
RARE_WORD, RARE_NAME = 5.0, 40.0  # lexemes counted fewer times may be hidden
UNIVERSAL_WEIGHT, TAUGHT_WEIGHT = 3.0, 1.0
_UNLABELLED = {"X", "SYM", "PUNCT"}


class Fold(NamedTuple):
    """Sentences, and a dictionary whose frequencies come from the other folds.

    It also lacks the rare words of the fold's OpenCorpora sentences, which thereby become
    labelled unknown words in real contexts.
    """

    sentences: list[Sentence]
    container: Container

    def dictionary(self, weights: bytes) -> morph.Dictionary:
        sections = self.container.sections() | {"guesser": memoryview(weights)}
        return dictionary_of(Container(self.container.origin, self.container.kind, sections), {})


def make_folds(sentences: list[Sentence]) -> Iterator[Fold]:
    source = with_supplement(read_source(None, lambda done, total: None))
    statistics = bundled_statistics()
    lexicon = Lexicon()
    for number in range(FOLDS):
        own = [each for at, each in enumerate(sentences) if at // BLOCK % FOLDS == number]
        hidden = _rare_lexemes(lexicon, statistics, own)
        heads = [paradigm[0] for paradigm in source.paradigms]
        kept = [
            (stem, at)
            for stem, at in source.lexemes
            if (heads[at].prefix + stem + heads[at].suffix, heads[at].tag) not in hidden
        ]
        unseen = without(statistics, lexicon, own)
        container = compile_lexicon(replace(source, lexemes=kept), statistics=unseen)
        yield Fold([_in_our_convention(lexicon, each) for each in own], container)


def _is_open_class(token: Token) -> bool:
    return token.is_scored or token.pos == "ADV"


def _rare_lexemes(lexicon: Lexicon, statistics: Statistics, own: list[Sentence]) -> set[Lexeme]:
    rare: set[Lexeme] = set()
    needed: set[Lexeme] = set()  # the treebanks keep their words, so that they can measure
    for sentence in own:
        for token in sentence.tokens:
            readings = lexicon.readings(plain(token.text))[1]
            if sentence.universal:
                needed.update(reading.lexeme for reading in readings)
            elif _is_open_class(token) and all(
                statistics.lexemes.get(each.lexeme, 0) < (RARE_NAME if each.is_name else RARE_WORD)
                for each in readings
            ):
                rare.update(reading.lexeme for reading in readings)
    return rare - needed


def _in_our_convention(lexicon: Lexicon, sentence: Sentence) -> Sentence:
    """Give OpenCorpora's tokens our lemma, where the full dictionary leaves no doubt of it."""
    if sentence.universal:
        return sentence
    tokens = []
    for token in sentence.tokens:
        parses = lexicon.readings(plain(token.text))[0]
        lemmas = {parses[at].lemma for at in agreeing(token, parses)}
        tokens.append(
            token._replace(lemma=min(lemmas), universal=True) if len(lemmas) == 1 else token
        )
    return sentence._replace(tokens=tokens)


def _label(token: Token, parses: list[morph.Parse]) -> Label | None:
    """None if there is nothing to learn: no reading is right, or all are."""
    if len(parses) < 2 or token.pos in _UNLABELLED:
        return None
    fitting = agreeing(token, parses)
    if not 0 < len(fitting) < len(parses):
        return None
    lemmas = [parse.lemma for parse in parses]
    right = {plain(lemmas[at]) for at in fitting}
    numbers = [0 if plain(lemma) in right else 1 + lemmas.index(lemma) for lemma in lemmas]
    return Label(bytes(at in fitting for at in range(len(parses))), bytes(numbers))


def _example(ru: morph.Dictionary, token: Token, weight: float) -> Iterator[Example]:
    parses, rows = guess_rows(ru, token.text)
    if label := _label(token, parses):
        yield Example(rows, label, weight)


def guess_examples(fold: Fold, size: int) -> Iterator[Example]:
    """One for each distinct unknown word and lemma: the next one met will be another."""
    ru = fold.dictionary(bytes(size))
    met = set()
    for sentence in fold.sentences:
        for token in sentence.tokens:
            if token.text not in ru and (token.text, token.lemma) not in met:
                met.add((token.text, token.lemma))
                yield from _example(ru, token, UNIVERSAL_WEIGHT if sentence.universal else 1)


def taught_examples(fold: Fold, folder: Path, size: int) -> Iterator[Example]:
    """The words that even the full dictionary lacks are more foreign than its rare ones."""
    full, ru = morph.Dictionary(), fold.dictionary(bytes(size))
    unknown: dict[str, list[tuple[Token, int]]] = {}
    for token, count in taught_tokens(folder):
        if _is_open_class(token) and token.is_cyrillic and token.text not in full:
            unknown.setdefault(token.text, []).append((token, count))
    for uses in unknown.values():
        total = sum(count for _, count in uses)
        for token, count in uses:
            yield from _example(ru, token, TAUGHT_WEIGHT * count / total)
