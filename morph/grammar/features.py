"""A reading's features, as the Russian treebanks of Universal Dependencies write them."""

from functools import cache, lru_cache
from typing import NamedTuple

from morph.grammar.tag import Tag
from morph.storage.bundled import data_rows

_BY_GRAMMEME = {
    "Animacy": {"anim": "Anim", "inan": "Inan"},
    "Aspect": {"perf": "Perf", "impf": "Imp"},
    "Case": {
        **{"nomn": "Nom", "gent": "Gen", "datv": "Dat", "accs": "Acc", "ablt": "Ins"},
        **{"loct": "Loc", "gen2": "Par", "acc2": "Acc", "loc2": "Loc", "voct": "Voc"},
    },
    "Gender": {"masc": "Masc", "femn": "Fem", "neut": "Neut"},
    "Mood": {"indc": "Ind", "impr": "Imp"},
    "Number": {"sing": "Sing", "plur": "Plur"},
    "Person": {"1per": "1", "2per": "2", "3per": "3", "incl": "1", "excl": "2"},
    "Tense": {"past": "Past", "pres": "Pres", "futr": "Fut"},
    "VerbForm": {"VERB": "Fin", "INFN": "Inf", "PRTF": "Part", "PRTS": "Part", "GRND": "Conv"},
    "Voice": {"pssv": "Pass"},
    "Variant": {"ADJS": "Short", "PRTS": "Short"},
    "Degree": {"COMP": "Cmp", "Supr": "Sup"},
    "Abbr": {"Abbr": "Yes"},
    "Foreign": {"LATN": "Yes"},
    "NumType": {"Anum": "Ord", "Coll": "Sets"},
    "Poss": {"Poss": "Yes"},
}
_NOMINAL = {"Animacy", "Case", "Gender", "Number"}
_VERBAL = _NOMINAL | {"Aspect", "Mood", "Person", "Tense", "VerbForm", "Voice", "Variant"}
_WRITTEN = {
    "NOUN": _NOMINAL,
    "PROPN": _NOMINAL | {"Foreign"},
    "PRON": _NOMINAL | {"Person", "PronType", "Reflex"},
    "DET": _NOMINAL | {"Poss", "PronType", "Reflex"},
    "NUM": _NOMINAL | {"NumType"},
    "ADJ": _NOMINAL | {"Degree", "NumType", "Poss", "Variant"},
    "ADV": {"Degree", "PronType"},
    "VERB": _VERBAL | {"Polarity"},
    "AUX": _VERBAL,
    "PART": {"Polarity"},
    "CCONJ": {"Polarity"},
    "SCONJ": {"Mood"},
    "X": {"Foreign"},
}


class ClosedWord(NamedTuple):
    upos: str | None
    features: dict[str, str]


@cache
def closed_words() -> dict[tuple[str, str], ClosedWord]:
    """By OpenCorpora's part of speech and lemma."""
    return {
        (pos, lemma): ClosedWord(
            None if upos == "_" else upos,
            dict(pair.split("=") for pair in features.split("|") if "=" in pair),
        )
        for parts, upos, features, lemmas in data_rows("closed-classes.tsv")
        for pos in parts.split()
        for lemma in lemmas.split()
    }


def features_of(tag: Tag, lemma: str, upos: str) -> str:
    """The FEATS column of CoNLL-U."""
    is_closed = (tag.POS, lemma) in closed_words()
    return _features(tag, lemma if is_closed else "", upos, lemma.endswith(("ся", "сь")))


@lru_cache(1 << 14)
def _features(tag: Tag, closed_lemma: str, upos: str, is_reflexive: bool) -> str:
    features = {
        name: value
        for name, values in _BY_GRAMMEME.items()
        for grammeme, value in values.items()
        if grammeme in tag.grammemes
    }
    if "VerbForm" in features:
        features.setdefault("Voice", "Mid" if is_reflexive else "Act")
    if upos == "NUM" and features.get("NumType") != "Sets":
        features["NumType"] = "Card"
    if upos == "ADJ" and {"NUMB", "ROMN"} & tag.grammemes:
        features["NumType"] = "Ord"
    elif "NumType" not in features:
        features.setdefault("Degree", "Pos")
    if upos == "DET" and "Fixd" in tag.grammemes:  # его, её and их agree with nothing
        features.clear()
    if closed_lemma:
        features |= closed_words()[str(tag.POS), closed_lemma].features
    written = _WRITTEN.get(upos, set()) | {"Abbr"}
    pairs = [
        f"{name}={features[name]}" for name in sorted(written & features.keys(), key=str.lower)
    ]
    return "|".join(pairs) or "_"
