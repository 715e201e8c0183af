"""How a term is read, in words."""

from __future__ import annotations

import cython

from morph.text.words import token_spans

if not cython.compiled:
    from morph.dictionary.core import Core
    from morph.dictionary.parse import Parse
    from morph.dictionary.phrase import Phrase
    from morph.dictionary.token import *
    from morph.machine import *
    from morph.matcher.family import *
    from morph.text.folded import Folded

_ROLES = (
    "stays as written",
    "inflects",
    "is the head",
    "agrees with the head",
    "is part of a name",
    "is the verb",
)


def explain(core: Core, text: str, pos: u32) -> str:
    folded: Folded = Folded()
    phrase: Phrase = Phrase()
    phrase.read([Token(core, text[start:end], folded) for start, end in token_spans(text)], pos)
    how = "in any form" if phrase.understood else "word by word, as its structure can't be read"
    lines = [f"{text}: matches {how}"]
    parse: Parse
    for index in range(phrase.count):
        token = phrase.token(index)
        role = phrase.roles[index] & ROLE
        cells = phrase.cells[index]
        loose = ", or stays as written" if phrase.roles[index] & LOOSE else ""
        lines.append(f"  {token.text} {_ROLES[role]}{loose}")
        if role != FROZEN:
            readings = term_readings(token, role, cells, pos if phrase.understood else 0)
            allowed = allowed_cells(readings, role, cells, phrase.understood)
            for parse in readings:
                guessed = ", guessed" if parse.source == "guess" else ""
                forms = " ".join(dict.fromkeys(_forms(core, parse, allowed)))
                lines += [f"    {parse.lemma} ({parse.tag}{guessed})", f"      {forms}"]
    return "\n".join(lines)


def _forms(core: Core, parse: Parse, allowed: u32) -> list[str]:
    anchor = anchor_of(core.tables, parse.form)
    stem = stem_length(core.tables, parse)
    form: Parse
    return [
        form.word
        for form in parse.lexeme
        if form.cells() & allowed and in_family(core.tables, anchor, form.form, stem)
    ]
