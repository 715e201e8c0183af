"""The bundled profanity filters, compiled from the lists in dicts/ so that they open at once."""

import gzip
import os

from morph.matcher.files import FILTERS
from morph.matcher.matcher import Matcher
from morph.storage.atomic import write_atomically
from morph.storage.bundled import DATA


def build_filter(insults: bool) -> Matcher:
    """Made only of what users have too."""
    terms = Matcher.from_file(os.path.join(DATA, "profanity.tsv")).terms
    allow = Matcher.from_file(os.path.join(DATA, "profanity-allowed.txt")).terms
    wanted = [term for term in terms if insults or term.label == "obscene"]
    return Matcher(wanted, evasion=True, allow=allow)


def save_filters(folder: str) -> None:
    for insults, name in enumerate(FILTERS):
        matcher = build_filter(bool(insults))
        data = b"".join(matcher._file().chunks())
        write_atomically(os.path.join(folder, name), [gzip.compress(data, mtime=0)])
