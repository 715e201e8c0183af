"""How a term is read, in words."""

from __future__ import annotations

from typing import Any

from morph.lexicon.readings import FROM_GUESS
from morph.matcher.build.term_forms import anchor_of, in_family, stem_length
from morph.matcher.build.term_reader import TermReader
from morph.matcher.build.term_readings import allowed_cells
from morph.matcher.term import Options
from morph.native.primitives import u32
from morph.phrases.members import Member
from morph.phrases.notions import FROZEN
from morph.phrases.senses import Sense, Spelt, cell_of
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
    "is a number, or is counted",
    "is the verb",
)


def explain(morphology: Morphology, text: str, options: Options) -> str:
    if options.inside:
        return f"{text}: matches as written, also inside words"
    if options.exact:
        return f"{text}: matches as written, as whole words"
    folded: Folded = Folded()
    reader: TermReader = TermReader()
    members = [Member(morphology, text[start:end], folded) for start, end in token_spans(text)]
    reader.read(members, options.pos)
    how = "in any form" if reader.understood else "word by word, as its structure can't be read"
    lines = [f"{text}: matches {how}"]
    member: Member
    for index in range(len(members)):
        member = members[index]
        part = reader.part(index)
        loose = ", or stays as written" if part.may_stay else ""
        lines.append(f"  {member.text} {_ROLES[part.role]}{loose}")
        if part.role != FROZEN:
            readings = reader.readings(member, part)
            allowed = allowed_cells(readings, part.role, part.cells, reader.understood)
            described: dict[str, str] = {}
            for reading in readings:
                title, forms = _described(morphology, reading, allowed)
                described.setdefault(" ".join(dict.fromkeys(forms)), title)
            for forms_line, title in described.items():
                lines += [f"    {title}", f"      {forms_line}"]
    return "\n".join(lines)


def _described(morphology: Morphology, reading: Any, allowed: u32) -> tuple[str, list[str]]:
    """What a reading is, and its forms."""
    if not isinstance(reading, WordForm):
        sense: Sense = reading
        spelt: Spelt
        forms = [spelt.word for spelt in sense.spellings() if cell_of(spelt.traits) & allowed]
        return f"{sense.lemma()} (declined by rule)", forms
    candidate: WordForm = reading
    anchor = anchor_of(morphology.tables, candidate.form)
    stem = stem_length(morphology.tables, candidate)
    guessed = ", guessed" if candidate.reading.source == FROM_GUESS else ""
    form: WordForm
    return f"{candidate.lemma()} ({candidate.tag()}{guessed})", [
        form.word()
        for form in candidate.lexeme()
        if form.cells() & allowed and in_family(morphology.tables, anchor, form.form, stem)
    ]
