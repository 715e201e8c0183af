"""dict.opcorpora.xml, read as a stream."""

import re
from collections.abc import Iterable
from typing import NoReturn
from xml.parsers import expat

from morph.compiler.lexemes import Lexicon
from morph.compiler.sources.lemmas import LemmaTable, Link, MalformedLine, lemma_id
from morph.compiler.sources.provenance import UNKNOWN, opencorpora_provenance
from morph.compiler.sources.unpack import CHUNK_SIZE

# These tie separate words: name and patronymic, word and abbreviation, два and второй, второй
# and 2-й.
_SEPARATE_WORD_LINKS = {"7", "21", "23", "27"}
_PARENTS = {"lemma": "lemmata", "l": "lemma", "f": "lemma", "link": "links"}
# Old exports declare a name of UTF-8 that expat doesn't know.
_DECLARES_UTF8 = re.compile(rb"""[^>]*?encoding=["']utf8["']""", re.IGNORECASE)
_DEEPEST_NESTING = 32
_MOST_GRAMMEMES = 64


def read_xml_export(chunks: Iterable[bytes]) -> Lexicon:
    chunks = iter(chunks)
    head = next(chunks)
    reader = _Reader("utf-8" if _DECLARES_UTF8.match(head) else None)
    reader.feed(head)
    for chunk in chunks:
        reader.feed(chunk)
    reader.feed(b"")
    return reader.table.lexicon(reader.links, opencorpora_provenance(reader.revision))


class _Reader:
    def __init__(self, encoding: str | None) -> None:
        self.table = LemmaTable()
        self.links: list[Link] = []
        self.revision = UNKNOWN
        self._parser = expat.ParserCreate(encoding)
        self._parser.StartElementHandler = self._start_root
        self._parser.EndElementHandler = self._end
        self._parser.EntityDeclHandler = lambda *_: self._refuse("entities are not allowed")
        self._bytes_fed = 0
        self._open: list[str] = []
        self._form = ""
        self._grammemes: list[str] = []
        self._lemma_grammemes: str | None = None

    def feed(self, chunk: bytes) -> None:
        """An empty chunk ends the document."""
        try:
            self._parser.Parse(chunk, not chunk)
        except expat.ExpatError as error:
            self._refuse(f"bad XML: {expat.ErrorString(error.code)}")
        except KeyError as error:
            self._refuse(f"an element lacks the attribute {error}")
        except (LookupError, ValueError) as error:
            self._refuse(f"bad XML encoding: {error}")
        # expat holds an unfinished tag or comment in memory, and scans it anew with each chunk.
        self._bytes_fed += len(chunk)
        if (self._bytes_fed - self._parser.CurrentByteIndex) % (1 << 32) > 4 * CHUNK_SIZE:
            self._refuse("a tag or comment has no end")

    def _refuse(self, cause: str) -> NoReturn:
        raise MalformedLine(self._parser.CurrentLineNumber, cause)

    def _start_root(self, name: str, attributes: dict[str, str]) -> None:
        if name != "dictionary":
            self._refuse(f"expected OpenCorpora's <dictionary>, found <{name[:80]}>")
        self.revision = attributes.get("revision", UNKNOWN)
        self._open.append(name)
        self._parser.StartElementHandler = self._start

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        parent = self._open[-1]
        self._open.append(name)
        if name == "g":
            if parent != "f" and parent != "l":
                self._refuse(f"<g> can't stand in <{parent[:80]}>")
            self._grammemes.append(attributes["v"])
            if len(self._grammemes) > _MOST_GRAMMEMES:
                self._refuse(f"more than {_MOST_GRAMMEMES} grammemes in a tag")
        elif _PARENTS.get(name, parent) != parent:
            self._refuse(f"<{name}> can't stand in <{parent[:80]}>")
        elif name == "f":
            self._form, self._grammemes = attributes["t"], []
        elif name == "l":
            self._grammemes = []
        elif name == "lemma":
            if "lemma" in self._open[:-1]:
                self._refuse("<lemma> can't stand in <lemma>")
            self.table.begin(attributes["id"].strip(), self._parser.CurrentLineNumber)
            self._lemma_grammemes = None
        elif name == "link":
            self._add_link(attributes)
        elif len(self._open) > _DEEPEST_NESTING:
            self._refuse("elements are nested too deeply")

    def _end(self, name: str) -> None:
        self._open.pop()
        if name == "f":
            if self._lemma_grammemes is None:
                self._refuse("<f> comes before its lemma's <l>")
            tag = f"{self._lemma_grammemes} {','.join(self._grammemes)}"
            self.table.add_form(self._form, tag, self._parser.CurrentLineNumber)
        elif name == "l":
            if self._lemma_grammemes is not None:
                self._refuse("a lemma has a second <l>")
            self._lemma_grammemes = ",".join(self._grammemes)
        elif name == "lemma":
            self.table.end()

    def _add_link(self, attributes: dict[str, str]) -> None:
        line = self._parser.CurrentLineNumber
        base, derived = (lemma_id(attributes[end].strip(), line) for end in ("from", "to"))
        if attributes["type"].strip() not in _SEPARATE_WORD_LINKS:
            self.links.append(Link(base, derived))
