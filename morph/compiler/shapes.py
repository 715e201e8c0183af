"""The paradigms of tokens that no source lists, in the order of `lexicon/sections.py`."""

from morph.compiler.lexemes import Form, Paradigm

_CASES = ("nomn", "gent", "datv", "accs", "ablt", "loct")
_ORDINAL_ENDINGS = {
    "masc,sing": "й:ый:ий го:ого му:ому й м:ым м:ом",
    "femn,sing": "я:ая й:ой й:ой ю:ую й:ой й:ой",
    "neut,sing": "е:ое го му е м м",
    "plur": "е:ые х:ых м е ми:ыми х",
}
_CARDINAL_ENDINGS = {"gent": ("ти", "ух", "ех"), "datv": ("ум",), "ablt": ("мя", "тью")}


def unchanging(*starts: str) -> Paradigm:
    return tuple(Form("", "", f"{start},{case}") for start in starts for case in _CASES)


def _initial(kind: str) -> Paradigm:
    genders = ("masc", "femn")
    return unchanging(*(f"NOUN,anim,{each},Sgtm,{kind},Fixd,Abbr,Init sing" for each in genders))


def _ordinal() -> Paradigm:
    usual, informal = [], []
    for column, endings in _ORDINAL_ENDINGS.items():
        for case, choices in zip(_CASES, endings.split(), strict=True):
            short, *long = choices.split(":")
            tag = f"ADJF,Anum {column},{case}"
            usual.append(Form("", f"-{short}", tag))
            informal += [Form("", f"-{ending}", f"{tag},Infr") for ending in long]
            informal += [Form("", ending, f"{tag},Dist") for ending in (short, *long)]
    return (*usual, *informal)


def _cardinal() -> Paradigm:
    oblique = (
        Form("", f"-{ending}", f"NUMR {case}")
        for case, endings in _CARDINAL_ENDINGS.items()
        for ending in endings
    )
    return (Form("", "", "NUMR nomn"), *oblique)


SHAPES: list[Paradigm] = [
    *(
        (Form("", "", tag),)
        for tag in ("UNKN", "LATN", "PNCT", "NUMB,intg", "NUMB,real", "ROMN", "ADVB")
    ),
    _initial("Name"),
    _initial("Patr"),
    unchanging("NOUN,inan,GNdr,Fixd sing", "NOUN,inan,GNdr,Fixd plur"),
    unchanging("NOUN,inan,GNdr,Sgtm,Fixd,Abbr sing"),
    _ordinal(),
    _cardinal(),
]
