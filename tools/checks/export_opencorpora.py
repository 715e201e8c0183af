"""Write pymorphy3-dicts-ru out as a full-size OpenCorpora export, or check one against it.

python -m tools.checks.export_opencorpora write dict.opcorpora.xml
python -m tools.checks.export_opencorpora check dict.opcorpora.xml

A name that ends in .txt is written as the text export.
"""

import argparse
import time
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import quoteattr

from morph.compiler.lexemes import Lexicon
from morph.compiler.sources import read_source
from morph.compiler.sources.lemmas import grammemes

Lexeme = tuple[tuple[str, str], ...]

LINK_TYPES = {
    "ADJF-ADJS": 1,
    "ADJF-COMP": 2,
    "INFN-VERB": 3,
    "INFN-PRTF": 4,
    "INFN-GRND": 5,
    "PRTF-PRTS": 6,
    "NAME-PATR": 7,
    "PATR_MASC-PATR_FEMN": 8,
    "SURN_MASC-SURN_FEMN": 9,
    "SURN_MASC-SURN_PLUR": 10,
    "PERF-IMPF": 11,
    "ADJF-SUPR_ejsh": 12,
    "NORM-ORPHOVAR": 22,
}
# The first entry whose grammemes a derived lemma has names its link.
LINK_BY_GRAMMEMES = {
    "ADJS": "ADJF-ADJS",
    "COMP": "ADJF-COMP",
    "VERB": "INFN-VERB",
    "PRTF": "INFN-PRTF",
    "GRND": "INFN-GRND",
    "PRTS": "PRTF-PRTS",
    "INFN": "PERF-IMPF",
    "Supr": "ADJF-SUPR_ejsh",
    "Patr,femn": "PATR_MASC-PATR_FEMN",
    "Surn,femn": "SURN_MASC-SURN_FEMN",
    "Surn,Pltm": "SURN_MASC-SURN_PLUR",
}


class Lemma(NamedTuple):
    tag: str
    forms: Lexeme

    def has(self, names: str) -> bool:
        return set(grammemes(names)) <= set(grammemes(self.tag))


def spelt_out(lexicon: Lexicon) -> Iterator[Lexeme]:
    """Each lexeme as its words and tags."""
    for stem, index in lexicon.lexemes:
        yield tuple(
            (prefix + stem + suffix, tag) for prefix, suffix, tag in lexicon.paradigms[index]
        )


def _lemmas(lexeme: Lexeme) -> list[Lemma]:
    return [
        Lemma(tag, tuple((word, full_tag.partition(" ")[2]) for word, full_tag in forms))
        for tag, forms in groupby(lexeme, lambda form: form[1].partition(" ")[0])
    ]


def _base(lemmas: list[Lemma], place: int) -> int:
    """A short participle is linked to the full one, and all else to the first lemma."""
    if lemmas[place].has("PRTS"):
        full_tag = lemmas[place].tag.replace("PRTS", "PRTF")
        return next((i for i in range(place) if lemmas[i].has(full_tag)), 0)
    return 0


def _file_order(lemmas: list[Lemma]) -> list[int]:
    """Finite forms come before the infinitive, and a short participle after the full one."""

    def position(place: int) -> tuple[bool, int]:
        return not lemmas[place].has("VERB"), _base(lemmas, place) or place

    return sorted(range(len(lemmas)), key=position)


def _numbered(lexicon: Lexicon, links: list[tuple[int, int, str]]) -> Iterator[tuple[int, Lemma]]:
    """The lemmas in file order. Their links are added to `links`."""
    count = 0
    last_name = None
    for lexeme in spelt_out(lexicon):
        lemmas = _lemmas(lexeme)
        numbers = {place: count + i for i, place in enumerate(_file_order(lemmas), 1)}
        count += len(lemmas)
        if lemmas[0].has("Name"):
            last_name = numbers[0]
        elif lemmas[0].has("Patr") and last_name:
            links.append((last_name, numbers[0], "NAME-PATR"))
        for place, lemma in enumerate(lemmas[1:], 1):
            kinds = (kind for names, kind in LINK_BY_GRAMMEMES.items() if lemma.has(names))
            base = numbers[_base(lemmas, place)]
            links.append((base, numbers[place], next(kinds, "NORM-ORPHOVAR")))
        yield from ((number, lemmas[place]) for place, number in numbers.items())


def _element(name: str, word: str, tag: str) -> str:
    children = "".join(f'<g v="{grammeme}"/>' for grammeme in tag.split(",") if grammeme)
    return f"<{name} t={quoteattr(word)}>{children}</{name}>"


def xml_lines(lexicon: Lexicon) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="utf-8" standalone="yes"?>'
    yield f'<dictionary version="0.92" revision="{lexicon.provenance["revision"]}">'
    yield "<grammemes>"
    tags = {form.tag for paradigm in lexicon.paradigms for form in paradigm}
    for name in sorted({name for tag in tags for name in grammemes(tag)}):
        yield f'    <grammeme parent=""><name>{name}</name><alias/><description/></grammeme>'
    yield "</grammemes>\n<restrictions>\n</restrictions>\n<lemmata>"
    links: list[tuple[int, int, str]] = []
    for number, lemma in _numbered(lexicon, links):
        head = _element("l", lemma.forms[0][0], lemma.tag)
        forms = "".join(_element("f", word, tag) for word, tag in lemma.forms)
        yield f'    <lemma id="{number}" rev="{number}">{head}{forms}</lemma>'
    yield "</lemmata>\n<link_types>"
    yield from (f'<type id="{number}">{kind}</type>' for kind, number in LINK_TYPES.items())
    yield "</link_types>\n<links>"
    for number, (base, derived, kind) in enumerate(links, 1):
        yield f'    <link id="{number}" from="{base}" to="{derived}" type="{LINK_TYPES[kind]}"/>'
    yield "</links>\n</dictionary>"


def text_lines(lexicon: Lexicon) -> Iterator[str]:
    for number, lemma in _numbered(lexicon, []):
        yield str(number)
        yield from (f"{word.upper()}\t{lemma.tag} {tag}" for word, tag in lemma.forms)
        yield ""


def write(lexicon: Lexicon, path: Path) -> None:
    lines = text_lines(lexicon) if path.suffix == ".txt" else xml_lines(lexicon)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{line}\n" for line in lines)


def _reading_hashes(lexemes: Iterable[Lexeme]) -> set[int]:
    # Hashes, since two sets of five million readings would take gigabytes.
    return {hash((word, tag, lexeme[0][0])) for lexeme in lexemes for word, tag in lexeme}


def check(path: Path) -> None:
    import resource  # Windows lacks it, and the tests need the rest of this module

    started = time.perf_counter()
    found = read_source(path)
    seconds = time.perf_counter() - started
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    print(f"read {path.stat().st_size:,} bytes in {seconds:.1f} s, peak {megabytes} MiB")
    expected = read_source(None)
    ours, theirs = (_reading_hashes(spelt_out(lexicon)) for lexicon in (found, expected))
    print(f"(word, tag, normal form): {len(ours & theirs):,} of {len(theirs):,} the same,", end=" ")
    print(f"{len(ours - theirs):,} others")
    indices = {paradigm: index for index, paradigm in enumerate(expected.paradigms)}
    renumbered = [indices.get(paradigm) for paradigm in found.paradigms]
    same = {(stem, renumbered[index]) for stem, index in found.lexemes} & {*expected.lexemes}
    print(f"(stem, paradigm): {len(same):,} of {len({*expected.lexemes}):,} the same")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("action", choices=["write", "check"])
    parser.add_argument("file", type=Path)
    arguments = parser.parse_args()
    if arguments.action == "write":
        write(read_source(None), arguments.file)
    else:
        check(arguments.file)


if __name__ == "__main__":
    main()
