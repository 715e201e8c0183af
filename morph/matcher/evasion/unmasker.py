"""Rewriting a text with its disguised terms spelt plainly, so that the usual scan finds them."""

from __future__ import annotations

from typing import final

from morph.matcher.evasion.clean_copy import CleanCopy
from morph.matcher.evasion.decoder import (
    KEY_INSIDE,
    ROUND_LATIN,
    ROUND_RUSSIAN,
    WHOLE_KEY,
    Letter,
)
from morph.matcher.evasion.decorations import blank_out, next_decoration
from morph.matcher.evasion.glue import Glue
from morph.matcher.evasion.suspects import Suspects, may_hide_key
from morph.matcher.evasion.weigher import Weigher
from morph.matcher.roots.finder import RootFinder
from morph.matcher.sections import TermTables
from morph.native.markers import Visible, cfunc, native, noexcept, nogil
from morph.native.primitives import Array, Size, u32
from morph.native.vector import Vector
from morph.tagger.morphology import Morphology
from morph.text.folded import Folded
from morph.text.letters import (
    CAPITAL,
    COMPOSED,
    DIGIT,
    FILLER,
    MARK,
    RUSSIAN,
    SPACE,
    WORD,
    is_latin,
    unit_of,
)
from morph.text.words import Bounds, bounds_in
from morph.trie.nodes import Trie

_EARLIER_TOKENS = 6  # a disguise may start so far before its first suspect token
_MOST_PIECES = 12  # of a word, before the one that has a fragment or root


@final
@native
class Unmasker:
    terms: TermTables
    has_latin_word: bool
    has_latin_fragment: bool
    weigher: Visible[Weigher]
    suspects: Suspects
    glue: Glue
    clean: CleanCopy
    rewritten: Vector  # the Bounds of each disguise
    without_fillers: Vector
    units: Array  # the text's, with fillers as marks
    tokens: Bounds
    fragments_from: Size  # see `_try_inside`
    roots_from: Size

    def __init__(self, morphology: Morphology) -> None:
        self.weigher = Weigher(morphology)
        words = morphology.tables.words
        self.suspects = Suspects(words, self.weigher.ordinary, self.weigher.decoder.stand_ins)
        self.glue = Glue(words, self.weigher.ordinary)
        self.clean = CleanCopy()
        self.rewritten = Vector()
        self.without_fillers = Vector()

    @cfunc
    def use(self, terms: TermTables, roots: RootFinder | None) -> None:
        self.terms = self.weigher.terms = terms
        self.weigher.roots = roots if terms.roots.depth else None
        self.weigher.ordinary.vocabulary = terms.vocabulary
        self.has_latin_word = _has_latin_key(terms.vocabulary)
        self.has_latin_fragment = _has_latin_key(terms.fragments) or _has_latin_key(
            terms.true_roots
        )

    @nogil
    def rewrite(self, text: Folded, tokens: Vector) -> bool:
        """Whether anything is disguised. If so, `clean` is the text without the disguises."""
        self.rewritten.size = 0
        self.clean.forget()
        self.units = self._fillers_as_marks(text) if text.seen & COMPOSED else text.units
        self.tokens = bounds_in(tokens)
        self.weigher.start_text(self.units, text.size)
        self.fragments_from = self.roots_from = 0
        tried: Size = 0
        for index in range(self.suspects.find(self.units, tokens)):
            suspect: Size = self.suspects.numbers.data[index]
            for token in range(max(tried, suspect - _EARLIER_TOKENS), suspect + 1):
                if self.tokens[token].start >= self.clean.copied:
                    self._try_token(text, token, suspect)
            tried = suspect + 1
        if self.clean.is_begun:
            self.clean.copy_to(text, text.size)
        if text.seen & MARK and (self.terms.has_phrases or self.terms.has_spaces):
            self._blank_decorations(text)
        return self.clean.is_begun

    @nogil
    def _fillers_as_marks(self, text: Folded) -> Array:
        """No one types a filler between ordinary words, so it earns no trust as a space."""
        units = self.without_fillers.resize(text.size + 1)
        source = text.units
        mark: u32 = MARK | ord("_")
        for index in range(text.size + 1):
            units[index] = mark if source[index] == FILLER else source[index]
        return units

    @nogil
    def _try_token(self, text: Folded, token: Size, suspect: Size) -> None:
        start: Size = self.tokens[token].start
        end: Size = self.tokens[token].end
        self.weigher.forget_best(self.clean.copied)
        letters = start
        while self.units[letters] & DIGIT:
            letters += 1
        is_in_word: bool = start > 0 and self.units[start - 1] & WORD != 0  # the @ of имя@сайт
        if not is_in_word and self._may_hide(self.terms.vocabulary, start, suspect, False, False):
            self.weigher.weigh(self.terms.vocabulary, start, WHOLE_KEY)
            if start < letters < end:
                self.weigher.weigh(self.terms.vocabulary, letters, WHOLE_KEY)
        if self.terms.fragments.depth:
            self.fragments_from = self._try_inside(
                self.terms.fragments, token, suspect, self.fragments_from
            )
        if self.terms.true_roots.depth:
            self.roots_from = self._try_inside(
                self.terms.true_roots, token, suspect, self.roots_from
            )
        if self.weigher.has_disguise():
            self._replace(text)
        elif token == suspect:
            self._cut(text, self.glue.cut(self.terms, self.units, start, end), end)

    @noexcept
    def _may_hide(
        self, trie: Trie, start: Size, suspect: Size, is_inside: bool, is_odd: bool
    ) -> bool:
        if may_hide_key(trie, self.units, start, self.tokens[suspect].start, is_inside, is_odd):
            return True
        has_latin: bool = self.has_latin_fragment if is_inside else self.has_latin_word
        return has_latin and self.suspects.stand_ins.may_open_latin_key(trie, self.units, start)

    @nogil
    def _try_inside(self, trie: Trie, token: Size, suspect: Size, untried: Size) -> Size:
        """If a key starts in the token, weigh the whole word round it. No word is read twice:
        `untried` is the first token that has opened none, and the next such is returned."""
        start: Size = self.tokens[token].start
        end: Size = self.tokens[token].end
        is_odd: bool = self._is_odd(start, end)
        for index in range(start, end):
            is_likely: bool = self._may_hide(trie, index, suspect, True, is_odd)
            if is_likely and self.weigher.decode(trie, index, KEY_INSIDE):
                self.weigher.decoder.spell(self.weigher.decoder.result(0))
                is_foreign: bool = is_latin(unit_of(self.weigher.decoder.letter(0).letter))
                first = token
                while True:
                    goal: u32 = ROUND_LATIN if is_foreign else ROUND_RUSSIAN
                    self.weigher.weigh(trie, self.tokens[first].start, goal)
                    first = self._piece_before(first)
                    if first < max(untried, token - _MOST_PIECES):
                        return token + 1
        return untried

    @noexcept
    def _is_odd(self, start: Size, end: Size) -> bool:
        """Whether a word may be disguised apart from its key: зaебал, пизд*ц."""
        units = self.units
        for index in range(start, end):
            if units[index] & (RUSSIAN | COMPOSED) != RUSSIAN:
                return True
        is_glued: bool = start > 1 and units[start - 1] & MARK != 0 and not units[start - 2] & SPACE
        after = end
        while units[after] & MARK and after < end + _MOST_PIECES:
            after += 1
        return is_glued or units[after] & WORD != 0

    @noexcept
    def _piece_before(self, token: Size) -> Size:
        """The token before this one if it may be part of the same word, or -1."""
        if not token or self.tokens[token - 1].start < self.clean.copied:
            return -1
        end: Size = self.tokens[token - 1].end
        if end == self.tokens[token].start:
            return token - 1
        is_single: bool = self.tokens[token].end == self.tokens[token].start + 1
        return token - 1 if is_single and end == self.tokens[token - 1].start + 1 else -1

    @nogil
    def _replace(self, text: Folded) -> None:
        letters = Letter.at(self.weigher.best_letters.data, 0)
        count = self.weigher.best_letters.size // Letter.WIDTH
        end = self.weigher.best().end
        self.clean.copy_to(text, letters.position)
        self.clean.part_words(text)
        for index in range(count):
            start: Size = letters[index].position
            stop: Size = end if index == count - 1 else letters[index + 1].position
            covered = stop
            while index < count - 1 and covered > start + 1 and not self.units[covered - 1] & WORD:
                covered -= 1
            capital: u32 = self.units[min(start, end - 1)] & CAPITAL
            self.clean.put(unit_of(letters[index].letter) | capital, covered)
            self.clean.pass_over(stop)
        self.clean.part_words(text)
        self.rewritten.push_pair(letters.position, end)

    @nogil
    def _cut(self, text: Folded, pieces: Size, end: Size) -> None:
        for piece in range(pieces - 2, -1, -1):
            self.clean.copy_to(text, self.glue.cuts[piece])
            self.clean.part_words(text)
        if pieces:
            self.clean.copy_to(text, end)

    @nogil
    def _blank_decorations(self, text: Folded) -> None:
        if not self.clean.is_begun:
            if next_decoration(self.terms, text.units, 0, text.size) == text.size:
                return
            self.clean.copy_to(text, text.size)
        units = self.clean.text.units
        size = self.clean.text.size
        start = next_decoration(self.terms, units, 0, size)
        while start < size:
            start = next_decoration(self.terms, units, blank_out(units, start), size)


@noexcept
def _has_latin_key(trie: Trie) -> bool:
    for letter in range(ord("a"), ord("z") + 1):
        if trie.step(trie.root, letter):
            return True
    return False
