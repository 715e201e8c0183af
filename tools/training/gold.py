"""Which of a word's readings agree with its label."""

from morph import Parse
from tools.training.treebanks import CONTENT, NO_LEMMA, Token, plain

_VERBS = {"VERB", "INFN", "PRTF", "PRTS", "GRND"}
_PARTS_OF_SPEECH = {
    "NOUN": {"NOUN"},
    "PROPN": {"NOUN"},
    "ADJ": {"ADJF", "ADJS", "COMP"},
    "VERB": _VERBS,
    "AUX": _VERBS,
    "ADV": {"ADVB", "COMP", "PRED"},
    "ADP": {"PREP"},
    "CONJ": {"CONJ"},
    "CCONJ": {"CONJ"},
    "SCONJ": {"CONJ"},
    "PART": {"PRCL"},
    "PRON": {"NPRO"},
    "DET": {"ADJF"},
    "NUM": {"NUMR", "NUMB"},
    "INTJ": {"INTJ"},
}
_FEATURES = {
    "Case": {
        "Nom": {"nomn"},
        "Gen": {"gent", "gen2"},
        "Par": {"gen2"},
        "Dat": {"datv"},
        "Acc": {"accs", "acc2"},
        "Ins": {"ablt"},
        "Loc": {"loct", "loc2"},
        "Voc": {"voct"},
    },
    "Number": {"Sing": {"sing"}, "Plur": {"plur"}},
    "Gender": {"Masc": {"masc", "ms-f"}, "Fem": {"femn", "ms-f"}, "Neut": {"neut"}},
    "Mood": {"Ind": {"indc"}, "Imp": {"impr"}},
    "Aspect": {"Perf": {"perf"}, "Imp": {"impf"}},
    "Animacy": {"Anim": {"anim"}, "Inan": {"inan"}},
}
_DISPUTED = [("ADVB", {"ADJS", "neut"}), ("ADVB", {"NOUN", "ablt"}), ("Prnt", {"VERB"})]
PROPER = {"Name", "Surn", "Patr", "Geox", "Orgn", "Trad"}


def agreeing(token: Token, parses: list[Parse]) -> list[int]:
    """The indices of the readings that fit a label best; none if none has its lemma.

    OpenCorpora gives a participle or a comparative a lemma of its own and calls it an
    adjective, so its label can't tell such a reading from the adjective that is spelt alike.
    """
    if not token.has_syntax and _is_disputed(parses):
        return []
    fitting = [at for at, parse in enumerate(parses) if _has_lemma(token, parse)]
    # The teacher gives no lemmas, and corpora differ on those of function words.
    is_function_word = token.pos not in CONTENT and token.pos in _PARTS_OF_SPEECH
    if not fitting and (token.lemma == NO_LEMMA or is_function_word):
        fitting = list(range(len(parses)))
    wishes = [_PARTS_OF_SPEECH.get(token.pos, set())]
    if not token.has_syntax and token.pos == "ADJ":
        wishes[0] = wishes[0] | {"PRTF", "PRTS"}
    wishes += [names.get(token.features.get(key, ""), set()) for key, names in _FEATURES.items()]
    for wish in wishes:
        if wish and len(fitting) > 1:
            fitting = [at for at in fitting if wish & parses[at].tag.grammemes] or fitting
    if token.pos in ("NOUN", "PROPN"):
        is_name = token.pos == "PROPN"
        alike = [at for at in fitting if is_name == bool(PROPER & parses[at].tag.grammemes)]
        fitting = alike or fitting
    return fitting


def of_part(pos: str, parses: list[Parse]) -> list[int]:
    """The indices of the readings that are usually this universal part of speech."""
    return [at for at, each in enumerate(parses) if each.tag.POS in _PARTS_OF_SPEECH.get(pos, ())]


def _is_disputed(parses: list[Parse]) -> bool:
    """Whether OpenCorpora sees a word of its own where the treebanks see a form of another:
    мне страшно, утром, кажется."""
    tags = [parse.tag for parse in parses if parse.source == "dictionary"]
    return any(
        any(own in tag for tag in tags) and any(form in tag for tag in tags)
        for own, form in _DISPUTED
    )


def _has_lemma(token: Token, parse: Parse) -> bool:
    lemma = plain(token.lemma)
    if plain(parse.lemma) == lemma:
        return True
    if token.universal:
        return False
    if parse.tag.POS in ("PRTF", "PRTS"):
        participle = parse.inflect({"PRTF", "masc", "sing", "nomn"})
        if participle is not None and plain(participle.word) == lemma:
            return True
    return plain(parse.normal_form) == lemma
