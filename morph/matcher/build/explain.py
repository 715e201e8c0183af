"""How a term is read, in words."""

from __future__ import annotations

from typing import Any

from morph.dictionary.dictionary import dictionary_of
from morph.grammar.traits import NOUN
from morph.lexicon.readings import FROM_GUESS
from morph.matcher.build.derivation import adjectives_of, derived_from_verbs
from morph.matcher.build.loose_drafts import name_parts
from morph.matcher.build.root_spellings import is_headword, spellings_of
from morph.matcher.build.term_forms import anchor_of, in_family, stem_length
from morph.matcher.build.term_reader import TermReader
from morph.matcher.build.term_readings import ANY_NAME
from morph.matcher.records import NO_EDGE, edge_of
from morph.matcher.term import Options
from morph.native.primitives import Size, u32
from morph.native.vector import Vector
from morph.phrases.members import Member
from morph.phrases.notions import FREE, FROZEN, PREDICATE
from morph.phrases.senses import Sense, Spelt, cell_of
from morph.tagger.morphology import Morphology
from morph.tagger.word_form import WordForm
from morph.text.folded import Folded
from morph.text.letters import unit_of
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
    rooted = _root_lines(morphology, text) if options.root and text.strip().isalnum() else None
    if rooted is not None and not rooted[0]:
        return "\n".join([f"{text}: matches as written", *rooted[1]])
    folded: Folded = Folded()
    reader: TermReader = TermReader()
    member: Member
    members = [Member(morphology, text[start:end], folded) for start, end in token_spans(text)]
    sketches: Vector = Vector([member.sketch for member in members])
    pos = (
        ANY_NAME
        if options.capitalized and text != text.lower() and not options.pos
        else options.pos
    )
    if not reader.glance(sketches.data, sketches.size, pos):
        reader.read(members, pos, options.person)
    if options.exact:
        lines = [f"{text}: matches as written, as whole words"]
    else:
        how = "in any form" if reader.understood else "word by word, as its structure can't be read"
        lines = [f"{text}: matches {how}"]
        for index in range(len(members)):
            lines += _word_lines(reader, members[index], index, options.derived)
    parts = name_parts(reader) if options.person or not options.exact else None
    if parts is not None:
        words = [" ".join([members[index].text for index in part]) for part in parts[:3]]
        initials = [members[index].text for index in parts[3]]
        lines.append(f"  also as: {', '.join(_name_shapes(words, initials, options.person))}")
    elif sum([member.is_word for member in members]) > 1:
        lines += [f"  also with up to {options.gap} words between any two"] * (options.gap > 0)
        lines += ["  also with its words in any order"] * options.any_order
    if options.derived and not options.exact and options.pos in (0, NOUN):
        adjectives = adjectives_of(morphology, text, text != text.lower())
        lines += [f"  also any form of: {', '.join(adjectives)}"] * bool(adjectives)
    return "\n".join(lines + ["  also misspelt"] * options.typos + (rooted[1] if rooted else []))


def _root_lines(morphology: Morphology, text: str) -> tuple[bool, list[str]]:
    """Whether the term has forms of its own, and how its root is spelt."""
    dictionary = dictionary_of(morphology.source, morphology.own_words)
    spellings = spellings_of(text, dictionary)
    misspelt = [written for written, kind in spellings.items() if kind.is_misspelt]
    proper = [written for written in spellings if written not in misspelt]
    lines = [f"  also any word built on: {', '.join(proper)}"]
    lines += [f"  and, if the dictionary lacks it, on: {', '.join(misspelt)}"] * bool(misspelt)
    return is_headword(text, dictionary), lines


def _name_shapes(words: list[str], initials: list[str], alone: bool) -> list[str]:
    """An ellipsis stands for any patronymic, or its initial."""
    first, middle, surname = words
    letters = [f"{word[0]}." for word in (first, middle, *initials) if word] + ["…"]
    names = [letters[0], f"{letters[0]} {letters[1]}"]
    if first:
        names = [first, f"{first} {middle or '…'}", f"{first} {letters[1]}", *names]
    shapes = [
        shape
        for name in dict.fromkeys(names)
        for shape in (f"{name} {surname}", f"{surname} {name}")
    ]
    return shapes + [surname] * alone


def _word_lines(reader: TermReader, member: Member, index: Size, derived: bool) -> list[str]:
    part = reader.part(index)
    if not member.is_word and edge_of(unit_of(ord(member.text[0]))) != NO_EDGE:
        return [f"  {member.text} may be left out"]
    role = "keeps its case, in either number" if part.is_dependent else _ROLES[part.role]
    role += ", or is genitive after не" * part.is_object
    role += ", or stays as written" * (part.may_stay and part.role != FROZEN)
    lines = [f"  {member.text} {role}"]
    if part.role == FROZEN:
        return lines
    readings = reader.readings(member, part)
    allowed = reader.allowed_cells(readings, part)
    described: dict[str, str] = {}
    for reading in readings:
        title, forms = _described(member.morphology, reading, allowed)
        described.setdefault(" ".join(dict.fromkeys(forms)), title)
    for forms_line, title in described.items():
        lines += [f"    {title}", f"      {forms_line}"]
    if derived and (part.role == PREDICATE or (part.role == FREE and part.is_understood)):
        form: WordForm
        lemmas = dict.fromkeys([form.lemma() for form in derived_from_verbs(readings)])
        lines += [f"    also any form of: {', '.join(lemmas)}"] * bool(lemmas)
    return lines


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
