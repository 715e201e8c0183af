"""dict.opcorpora.txt: for each lemma, a line with its number and then a line for each form."""

import codecs
import io
from collections.abc import Iterable, Iterator

from morph.compiler.lexemes import Lexicon
from morph.compiler.sources.lemmas import LemmaTable, MalformedLine
from morph.compiler.sources.neighbours import infer_links
from morph.compiler.sources.provenance import opencorpora_provenance

_LONGEST_LINE = 4096


def read_text_export(chunks: Iterable[bytes], encoding: str) -> Lexicon:
    table = LemmaTable()
    in_lemma = False
    for number, line in _numbered_lines(chunks, encoding):
        form, tab, tag = line.partition("\t")
        if tab and in_lemma:
            table.add_form(form, tag, number)
        elif line:
            if in_lemma:
                table.end()
            table.begin(line, number)
            in_lemma = True
    table.end()
    return table.lexicon(infer_links(table.lemmas), opencorpora_provenance())


def _numbered_lines(chunks: Iterable[bytes], encoding: str) -> Iterator[tuple[int, str]]:
    # Replacing bad bytes, then looking for the replacement, gives the error an exact line.
    characters = codecs.getincrementaldecoder(encoding)("replace")
    decoder = io.IncrementalNewlineDecoder(characters, translate=True)
    number, unfinished = 0, ""

    def texts() -> Iterator[str]:
        yield from map(decoder.decode, chunks)
        yield decoder.decode(b"", final=True) + "\n"

    for text in texts():
        *lines, unfinished = (unfinished + text).split("\n")
        for line in lines:
            number += 1
            if "\ufffd" in line:
                raise MalformedLine(number, f"not valid {encoding}")
            yield number, line.strip().removeprefix("\ufeff")
        if len(unfinished) > _LONGEST_LINE:
            raise MalformedLine(number + 1, f"longer than {_LONGEST_LINE} characters")
