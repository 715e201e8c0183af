"""How a term is read, in words."""

from __future__ import annotations

from morph.lexicon.readings import FROM_GUESS
from morph.matcher.build.term_forms import (
    allowed_cells,
    anchor_of,
    in_family,
    stem_length,
    term_readings,
)
from morph.matcher.term import Options
from morph.native.primitives import u32
from morph.phrases.members import FROZEN, LOOSE, ROLE, Member
from morph.phrases.structure import Phrase
from morph.tagger.morphology import Morphology
from morph.tagger.word_form import WordForm
from morph.text.folded import Folded
from morph.text.words import token_spans

_ROLES = (
    "stays as written",
    "inflects",
    "is the head",
    "agrees with the head",
    "is part of a name",
    "is the verb",
)


def explain(morphology: Morphology, text: str, options: Options) -> str:
    if options.inside:
        return f"{text}: matches as written, also inside words"
    if options.exact:
        return f"{text}: matches as written, as whole words"
    pos: u32 = options.pos
    folded: Folded = Folded()
    phrase: Phrase = Phrase()
    phrase.read(
        [Member(morphology, text[start:end], folded) for start, end in token_spans(text)], pos
    )
    how = "in any form" if phrase.understood else "word by word, as its structure can't be read"
    lines = [f"{text}: matches {how}"]
    candidate: WordForm
    for index in range(phrase.count):
        token = phrase.token(index)
        role = phrase.roles[index] & ROLE
        cells = phrase.cells[index]
        loose = ", or stays as written" if phrase.roles[index] & LOOSE else ""
        lines.append(f"  {token.text} {_ROLES[role]}{loose}")
        if role != FROZEN:
            readings = term_readings(token, role, cells, pos if phrase.understood else 0)
            allowed = allowed_cells(readings, role, cells, phrase.understood)
            for candidate in readings:
                guessed = ", guessed" if candidate.reading.source == FROM_GUESS else ""
                forms = " ".join(dict.fromkeys(_forms(morphology, candidate, allowed)))
                lines += [f"    {candidate.lemma()} ({candidate.tag()}{guessed})", f"      {forms}"]
    return "\n".join(lines)


def _forms(morphology: Morphology, candidate: WordForm, allowed: u32) -> list[str]:
    anchor = anchor_of(morphology.tables, candidate.form)
    stem = stem_length(morphology.tables, candidate)
    form: WordForm
    return [
        form.word()
        for form in candidate.lexeme()
        if form.cells() & allowed and in_family(morphology.tables, anchor, form.form, stem)
    ]
