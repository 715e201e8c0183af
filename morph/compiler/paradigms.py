"""The paradigm table, with the affixes and tags that its rows point to."""

from collections.abc import Iterator
from os.path import commonprefix
from typing import NamedTuple

from morph import limits
from morph.compiler.headwords import headwords
from morph.compiler.lexemes import Form, Lexicon, Paradigm
from morph.compiler.shapes import SHAPES, unchanging
from morph.errors import LimitError
from morph.grammar.tag_text import cells_of, grammemes_of, traits_of
from morph.lexicon.sections import write_form, write_tag
from morph.lexicon.tagset import MOST_GRAMMEMES, bit_set
from morph.native.vector import Vector
from morph.segments.abbreviations import listed_senses
from morph.storage.bundled import data_rows

_MOST_ROWS = 1 << 21
_MOST_TAGS = 1 << 14
_MOST_AFFIX_LETTERS = 1 << 24


class Lexeme(NamedTuple):
    stem: str
    first: int  # the first row of its paradigm
    normal_form: str
    tag: str  # of the normal form


class ParadigmTable:
    def __init__(self, lexicon: Lexicon) -> None:
        self.rows: list[Form] = []
        self.paradigms: dict[int, Paradigm] = {}  # by first row
        self._places: list[tuple[int, int]] = []  # each row's index and its headword's
        for paradigm in SHAPES:
            self._add(paradigm, [0] * len(paradigm))
        firsts = [self._add(paradigm, headwords(paradigm)) for paradigm in lexicon.paradigms]
        self.lexemes = list(self._lexemes(lexicon, firsts))
        self.abbreviations = list(self._abbreviations())
        self.tags = {tag: number for number, tag in enumerate(sorted({f.tag for f in self.rows}))}

    def _add(self, paradigm: Paradigm, heads: list[int]) -> int:
        first = len(self.rows)
        self.paradigms[first] = paradigm
        self.rows += paradigm
        self._places += enumerate(heads)
        return first

    def _abbreviations(self) -> Iterator[int]:
        """A paradigm for each sense of an abbreviation, the usual ones first. Its stem is empty."""
        senses = sorted(listed_senses(), key=lambda sense: sense[3] != "usual")
        for short, lemma, tag in dict.fromkeys(sense[:3] for sense in senses):
            is_noun = tag.startswith("NOUN") and bool(lemma)
            tags = [form.tag for form in unchanging(f"{tag} sing", f"{tag} plur")]
            forms = tuple(Form("", short + ".", each) for each in (tags if is_noun else [tag]))
            first = self._add(forms, [len(forms)] * len(forms))
            self._add((Form("", lemma, tag),), [0])
            yield first

    def _lexemes(self, lexicon: Lexicon, firsts: list[int]) -> Iterator[Lexeme]:
        irregular: dict[str, list[tuple[set[str], str]]] = {}
        for normal_form, grammemes, lemma in data_rows("headwords.tsv"):
            irregular.setdefault(normal_form, []).append((set(grammemes.split()), lemma))
        for stem, number in lexicon.lexemes:
            paradigm = lexicon.paradigms[number]
            word = paradigm[0].prefix + stem + paradigm[0].suffix
            lexeme = Lexeme(stem, firsts[number], word, paradigm[0].tag)
            for wanted, lemma in irregular.get(word, ()):
                chosen = [wanted <= set(grammemes_of(form.tag)) for form in paradigm]
                if any(chosen) and len(paradigm) < limits.LEXEME_FORMS:
                    own_stem, first = self._copy(stem, paradigm, chosen, lemma)
                    lexeme = lexeme._replace(stem=own_stem, first=first)
                    break
            yield lexeme

    def _copy(
        self, stem: str, paradigm: Paradigm, chosen: list[bool], lemma: str
    ) -> tuple[str, int]:
        """A stem and a paradigm for one lexeme, in which the `chosen` forms have `lemma`."""
        kept = commonprefix([stem, lemma])
        lemma = lemma[len(kept) :]
        whole = tuple(form._replace(suffix=stem[len(kept) :] + form.suffix) for form in paradigm)
        spellings = [
            form.suffix if mine else None for form, mine in zip(whole, chosen, strict=True)
        ]
        head = spellings.index(lemma) if lemma in spellings else len(whole)
        usual = headwords(paradigm)
        first = self._add(whole, [head if chosen[at] else usual[at] for at in range(len(whole))])
        if head == len(whole):  # the headword is no form of the lexeme: a row right after it
            self._add((Form("", lemma, paradigm[0].tag),), [0])
        return kept, first

    def sections(self) -> dict[str, bytes]:
        letters, offsets = _pack({form.prefix + form.suffix for form in self.rows})
        grammemes = sorted({name for tag in self.tags for name in grammemes_of(tag)})
        for count, most, what in (
            (len(self.rows), _MOST_ROWS, "forms in its paradigms"),
            (len(self.tags), _MOST_TAGS, "tags"),
            (len(grammemes), MOST_GRAMMEMES, "grammemes"),
            (len(letters), _MOST_AFFIX_LETTERS - 1, "letters in its endings"),
        ):
            if count > most:
                raise LimitError(f"the source has {count:,} {what}; the limit is {most:,}")
        rows = Vector()
        for form, (index, head) in zip(self.rows, self._places, strict=True):
            suffix = offsets[form.prefix + form.suffix] + len(form.prefix)
            write_form(
                rows, len(form.prefix), suffix, len(form.suffix), self.tags[form.tag], index, head
            )
        bits = {name: bit for bit, name in enumerate(grammemes)}
        traits = Vector()
        for tag in self.tags:
            write_tag(traits, traits_of(tag), cells_of(tag), bit_set(grammemes_of(tag), bits))
        return {
            "paradigms": rows.tobytes(),
            "affixes": letters.encode("utf-32-le"),
            "traits": traits.tobytes(),
            "tags": "\n".join([",".join(grammemes), *self.tags]).encode(),
        }


def _pack(affixes: set[str]) -> tuple[str, dict[str, int]]:
    """One string that has them all, and where each starts. One that ends another takes no room."""
    pieces = [""]
    size = 0
    offsets = {}
    for affix in sorted(affixes, key=lambda each: each[::-1], reverse=True):
        if not pieces[-1].endswith(affix):
            pieces.append(affix)
            size += len(affix)
        offsets[affix] = size - len(affix)
    return "".join(pieces), offsets
