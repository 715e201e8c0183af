"""What every source is read into: stems, and the paradigms that make their forms."""

from dataclasses import dataclass
from typing import NamedTuple

PREFIXES = ("", "по", "наи")


class Form(NamedTuple):
    """One cell of a paradigm. Its word is prefix + stem + suffix."""

    prefix: str
    suffix: str
    tag: str


Paradigm = tuple[Form, ...]


@dataclass(frozen=True)
class Lexicon:
    """The words of a source. A lexeme is a stem and an index into `paradigms`."""

    paradigms: list[Paradigm]
    lexemes: list[tuple[str, int]]
    provenance: dict[str, str]
