"""One copy of each dictionary in a process, however many pickles and matcher files bring it."""

import contextlib
import os
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any, TypeVar
from weakref import WeakValueDictionary, ref

from morph.errors import FileError
from morph.lexicon.sections import Tables, bundled_tables
from morph.storage.container import DICTIONARY, Container
from morph.tagger.morphology import Morphology

OwnWords = Mapping[str, str | None]
Shared = TypeVar("Shared")

_in_use: WeakValueDictionary[object, Any] = WeakValueDictionary()
_last_made: deque[object] = deque(maxlen=2)  # results that come one by one must not each rebuild it
_latest_reference: list[tuple[ref[Morphology], object] | None] = [None]  # each item asks for it


def _key(source: Container | int | None, words: OwnWords) -> object:
    return source.fingerprint() if isinstance(source, Container) else source, tuple(words.items())


def once(key: object, make: Callable[[], Shared]) -> Shared:
    """What was made under this key, if it is still in use."""
    found: Shared | None = _in_use.get(key)
    if found is None:
        found = _in_use[key] = make()
        _last_made.append(found)
    return found


def new_morphology(source: Container | None, words: OwnWords) -> Morphology:
    """Of this file, or of the bundled one, with these words."""
    made = Morphology(bundled_tables() if source is None else Tables(source), source, {})
    if words:
        from morph.dictionary.own_words import with_own_words

        made = with_own_words(made, dict(words))
    _in_use.setdefault(_key(source, words), made)
    return made


def shared_morphology(source: Container | None, words: OwnWords) -> Morphology:
    return once(_key(source, words), lambda: new_morphology(source, words))


def reference_to(morphology: Morphology) -> object:
    """What stands for a dictionary in the pickle of a result. One pickle has it once."""
    latest = _latest_reference[0]
    if latest is None or latest[0]() is not morphology:
        made = once((_Reference, morphology), lambda: _Reference(morphology))
        latest = _latest_reference[0] = ref(morphology), made
    return latest[1]


class _Reference:
    """It names the dictionary's file, if that is in place, and else carries it."""

    def __init__(self, morphology: Morphology) -> None:
        self._source = morphology.source
        self._words = morphology.own_words

    def __reduce__(self) -> tuple[object, ...]:
        if self._source is not None and self._source.path:
            path, fingerprint = self._source.path, self._source.fingerprint()
            with contextlib.suppress(FileError):
                if Container.open(path, DICTIONARY).fingerprint() == fingerprint:
                    return _follow, (path, fingerprint, self._words)
        return shared_morphology, (self._source, self._words)


def _follow(path: str, fingerprint: int, words: OwnWords) -> Morphology:
    found: Morphology | None = _in_use.get(_key(fingerprint, words))
    if found is not None:
        return found
    if not os.path.exists(path):
        raise FileError(
            f"{path}: a pickled result needs this dictionary; if it has moved, open it with "
            "Dictionary(path) first"
        )
    return shared_morphology(Container.open(path, DICTIONARY), words)
