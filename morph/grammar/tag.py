"""Tags and grammemes, with pymorphy3's names."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from collections.abc import Set as AbstractSet
from typing import Any, ClassVar

from morph.errors import InputError
from morph.grammar.grammeme import value_of
from morph.grammar.numerals import form_after, reduced
from morph.grammar.tag_text import PARTS_OF_SPEECH, RARE_CASES, grammemes_of

# OpenCorpora's grammemes with their Russian abbreviations, then those of non-words.
_INVENTORY = """
POST:ЧР NOUN:СУЩ ADJF:ПРИЛ ADJS:КР_ПРИЛ COMP:КОМП VERB:ГЛ INFN:ИНФ PRTF:ПРИЧ PRTS:КР_ПРИЧ
GRND:ДЕЕПР NUMR:ЧИСЛ ADVB:Н NPRO:МС PRED:ПРЕДК PREP:ПР CONJ:СОЮЗ PRCL:ЧАСТ INTJ:МЕЖД
ANim:Од-неод anim:од inan:неод GNdr:хр masc:мр femn:жр neut:ср ms-f:мж NMbr:Число sing:ед plur:мн
Sgtm:sg Pltm:pl Fixd:0 CAse:Падеж nomn:им gent:рд datv:дт accs:вн ablt:тв loct:пр voct:зв gen1:рд1
gen2:рд2 acc2:вн2 loc1:пр1 loc2:пр2 Abbr:аббр Name:имя Surn:фам Patr:отч Geox:гео Orgn:орг Trad:tm
Subx:субст? Supr:превосх Qual:кач Apro:мест-п Anum:числ-п Poss:притяж V-ey:*ею V-oy:*ою Cmp2:сравн2
V-ej:*ей ASpc:Вид perf:сов impf:несов TRns:Перех tran:перех intr:неперех Impe:безл Impx:безл?
Mult:мног Refl:возвр PErs:Лицо 1per:1л 2per:2л 3per:3л TEns:Время pres:наст past:прош futr:буд
MOod:Накл indc:изъяв impr:повел INvl:Совм incl:вкл excl:выкл VOic:Залог actv:действ pssv:страд
Infr:разг Slng:жарг Arch:арх Litr:лит Erro:опеч Dist:искаж Ques:вопр Dmns:указ Prnt:вводн V-be:*ье
V-en:*енен V-ie:*ие V-bi:*ьи Fimp:*несов Prdx:предк? Coun:счетн Coll:собир V-sh:*ши Af-p:*предл
Inmx:не/одуш? Vpre:в_предл Anph:анаф Init:иниц Adjx:прил? Ms-f:ор Hypo:гипот
LATN:ЛАТ PNCT:ЗПР NUMB:ЧИСЛО intg:цел real:вещ ROMN:РИМ UNKN:НЕИЗВ
"""
_RUSSIAN = dict(pair.split(":") for pair in _INVENTORY.split())
_LATIN = {russian: latin for latin, russian in _RUSSIAN.items()}
_CATEGORIES = {
    "POS": frozenset(PARTS_OF_SPEECH[1 : PARTS_OF_SPEECH.index("LATN")]),
    "animacy": frozenset({"anim", "inan"}),
    "aspect": frozenset({"perf", "impf"}),
    "case": frozenset({"nomn", "gent", "datv", "accs", "ablt", "loct", *RARE_CASES}) - {"acc1"},
    "gender": frozenset({"masc", "femn", "neut"}),
    "involvement": frozenset({"incl", "excl"}),
    "mood": frozenset({"indc", "impr"}),
    "number": frozenset({"sing", "plur"}),
    "person": frozenset({"1per", "2per", "3per"}),
    "tense": frozenset({"pres", "past", "futr"}),
    "transitivity": frozenset({"tran", "intr"}),
    "voice": frozenset({"actv", "pssv"}),
}
_CATEGORY_OF = {name: category for category, names in _CATEGORIES.items() for name in names}
_VALUES = {name: value_of(name, kind, _CATEGORIES[kind]) for name, kind in _CATEGORY_OF.items()}


@functools.total_ordering
class Tag:
    """An OpenCorpora tag, such as `NOUN,inan,femn sing,nomn`.

    `grammemes` is the set of its parts. `POS`, `case`, `number` and the other categories each hold
    one of them, or None. `CASES`, `NUMBERS` and so on are the values that a category may have.
    """

    __slots__ = ("_names", "_text", "grammemes", *_CATEGORIES)

    KNOWN_GRAMMEMES: ClassVar[frozenset[str]] = frozenset(_RUSSIAN)  # see `tag_class`
    PARTS_OF_SPEECH = _CATEGORIES["POS"]
    ANIMACY = _CATEGORIES["animacy"]
    ASPECTS = _CATEGORIES["aspect"]
    CASES = _CATEGORIES["case"]
    GENDERS = _CATEGORIES["gender"]
    INVOLVEMENT = _CATEGORIES["involvement"]
    MOODS = _CATEGORIES["mood"]
    NUMBERS = _CATEGORIES["number"]
    PERSONS = _CATEGORIES["person"]
    TENSES = _CATEGORIES["tense"]
    TRANSITIVITY = _CATEGORIES["transitivity"]
    VOICES = _CATEGORIES["voice"]
    RARE_CASES = RARE_CASES

    _text: str
    _names: tuple[str, ...]
    grammemes: frozenset[str]
    POS: str | None
    animacy: str | None
    aspect: str | None
    case: str | None
    gender: str | None
    involvement: str | None
    mood: str | None
    number: str | None
    person: str | None
    tense: str | None
    transitivity: str | None
    voice: str | None

    def __init__(self, tag: str) -> None:
        if not isinstance(tag, str):
            raise TypeError(f"expected a str, got {type(tag).__name__}")
        names = tuple(grammemes_of(str(tag)))
        self.check(names)
        values = {_CATEGORY_OF[name]: _VALUES[name] for name in names if name in _CATEGORY_OF}
        own = {"_text": str(tag), "_names": names, "grammemes": frozenset(names)}
        for name, value in (dict.fromkeys(_CATEGORIES) | values | own).items():
            object.__setattr__(self, name, value)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Tag is immutable")

    @classmethod
    def check(cls, grammemes: Iterable[str]) -> None:
        """Raise InputError if a grammeme is misspelt."""
        for name in grammemes:
            if not isinstance(name, str):
                raise TypeError(f"a grammeme is a str, got {type(name).__name__}")
            if name not in cls.KNOWN_GRAMMEMES:
                raise InputError(f"unknown grammeme {name!r}")

    @classmethod
    def grammeme_is_known(cls, grammeme: str) -> bool:
        """Whether there is such a grammeme."""
        return grammeme in cls.KNOWN_GRAMMEMES

    @staticmethod
    def fix_rare_cases(grammemes: Iterable[str]) -> frozenset[str]:
        """The grammemes with a common case for each rare one: gent for gen2."""
        return frozenset(RARE_CASES.get(name, name) for name in grammemes)

    @staticmethod
    def lat2cyr(tag_or_grammeme: Tag | str) -> str:
        """A tag or grammeme in OpenCorpora's Russian abbreviations."""
        return _translate(str(tag_or_grammeme), _RUSSIAN)

    @staticmethod
    def cyr2lat(tag_or_grammeme: Tag | str) -> str:
        """The reverse of `lat2cyr`."""
        return _translate(str(tag_or_grammeme), _LATIN)

    @property
    def cyr_repr(self) -> str:
        """The tag in Russian abbreviations."""
        return self.lat2cyr(self)

    @property
    def grammemes_cyr(self) -> frozenset[str]:
        """Its grammemes in Russian abbreviations."""
        return frozenset(grammemes_of(self.cyr_repr))

    def is_productive(self) -> bool:
        """Whether new words with such a tag are coined."""
        closed = {"NUMR", "NPRO", "PRED", "PREP", "CONJ", "PRCL", "INTJ", "Apro"}
        return self.grammemes.isdisjoint(closed)

    def updated_grammemes(self, required: AbstractSet[str]) -> frozenset[str]:
        """This tag's grammemes with `required` in place of those that they exclude."""
        self.check(required)
        return self.grammemes.difference(*map(excluded_by, required)) | required

    def numeral_agreement_grammemes(self, num: float) -> set[str]:
        """The number and case that such a word has after `num`."""
        return set(grammemes_after(num, self))

    def __contains__(self, grammemes: str | AbstractSet[str]) -> bool:
        if isinstance(grammemes, str):
            if grammemes in self.grammemes:
                return True
            if grammemes in self.KNOWN_GRAMMEMES:
                return False
            grammemes = {grammemes}
        if self.grammemes.issuperset(grammemes):
            return True
        self.check(grammemes)
        return False

    def __len__(self) -> int:
        return len(self._names)

    def __eq__(self, other: object) -> bool:
        return self._names == other._names if isinstance(other, Tag) else NotImplemented

    def __lt__(self, other: Tag) -> bool:
        return self._names < other._names

    def __hash__(self) -> int:
        return hash(self._names)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Tag({self._text!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return declared_tag, (self._text,)


@functools.cache
def tag_class(own: frozenset[str]) -> type[Tag]:
    """Tag, or for a dictionary with grammemes of its `own`, a subclass that knows those too."""
    if own <= Tag.KNOWN_GRAMMEMES:
        return Tag
    return type("Tag", (Tag,), {"__slots__": (), "KNOWN_GRAMMEMES": Tag.KNOWN_GRAMMEMES | own})


def declared_tag(tag: str) -> Tag:
    """A tag that comes from a file, and so is right even if its grammemes are new."""
    return tag_class(frozenset(grammemes_of(tag)) - Tag.KNOWN_GRAMMEMES)(tag)


def excluded_by(grammeme: str) -> frozenset[str]:
    """The grammemes that can't stand beside this one."""
    excluded = _CATEGORIES.get(_CATEGORY_OF.get(grammeme, ""), frozenset()) - {grammeme}
    return excluded | Tag.GENDERS | {"ms-f"} if grammeme == "plur" else excluded


def _translate(tag: str, names: dict[str, str]) -> str:
    parts = ([names.get(name, name) for name in part.split(",")] for part in tag.split())
    return " ".join(map(",".join, parts))


def grammemes_after(number: Any, tag: Tag, adjectival: bool = False) -> tuple[str, ...]:
    """The number and case of a word with `tag`. An `adjectival` noun, such as столовая, behaves
    as the adjective that it was."""
    number = reduced(number)
    own = tag.grammemes
    if not ("NOUN" in own or "ADJF" in own or "PRTF" in own) or tag.case is None:
        return ()
    case = str(RARE_CASES.get(str(tag.case), tag.case))
    is_noun = "NOUN" in own and not adjectival
    return form_after(number, case, is_noun, "Pltm" in own, "anim" in own, "femn" in own)
