"""The categories that the teacher predicts, laid side by side in one row of probabilities."""

from itertools import accumulate

from morph.grammar.parts_of_speech import NAMES
from tools.training.treebanks import Token

NONE = "_"
VALUES = {
    "UPOS": list(NAMES),
    "Case": [NONE, "Nom", "Gen", "Dat", "Acc", "Ins", "Loc", "Par", "Voc"],
    "Number": [NONE, "Sing", "Plur"],
    "Gender": [NONE, "Masc", "Fem", "Neut"],
    "Animacy": [NONE, "Anim", "Inan"],
    "VerbForm": [NONE, "Fin", "Inf", "Part", "Conv"],
    "Aspect": [NONE, "Imp", "Perf"],
    "Mood": [NONE, "Ind", "Imp", "Cnd"],
    "Degree": [NONE, "Pos", "Cmp", "Sup"],
    "Variant": [NONE, "Short"],
}
*_STARTS, WIDTH = accumulate(map(len, VALUES.values()), initial=0)
COLUMNS = {
    name: slice(start, start + len(values))
    for (name, values), start in zip(VALUES.items(), _STARTS, strict=True)
}
UNLABELLED = -100


def labels_of(token: Token) -> list[int]:
    """For each category, the number of the token's value."""
    given = {"UPOS": token.pos.replace("CONJ", "CCONJ", token.pos == "CONJ"), **token.features}
    known = VALUES.keys() if token.pos != NONE else {"Case", "Number", "Gender"}
    return [
        values.index(value)
        if name in known and (value := given.get(name, NONE)) in values
        else UNLABELLED
        for name, values in VALUES.items()
    ]
