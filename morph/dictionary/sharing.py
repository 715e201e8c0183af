"""One copy of each dictionary in a process, however many pickles and matcher files bring it."""

import contextlib
import os
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any
from weakref import WeakValueDictionary

from morph.errors import FileError
from morph.storage.container import DICTIONARY, Container

OwnWords = Mapping[str, str | None]

_in_use: WeakValueDictionary[object, Any] = WeakValueDictionary()
_last_made: deque[object] = deque(maxlen=1)  # results that come one by one must not each rebuild it


def _key(file: Container | int | None, words: OwnWords) -> object:
    return file.fingerprint() if isinstance(file, Container) else file, tuple(words.items())


def remember(dictionary: object, container: Container | None, words: OwnWords) -> None:
    _in_use.setdefault(_key(container, words), dictionary)


def shared(make: Callable[..., Any], container: Container | None, words: OwnWords) -> Any:
    """The dictionary of this file, or of the bundled one, with these words."""
    dictionary = _in_use.get(_key(container, words))
    if dictionary is None:
        dictionary = make(container, words)
        remember(dictionary, container, words)
        _last_made.append(dictionary)
    return dictionary


class Reference:
    """Stands for a dictionary in the pickle of a result. It names the file, if that is in place."""

    def __init__(self, make: Callable[..., Any], container: Container, words: OwnWords) -> None:
        self._make = make
        self._container = container
        self._words = words

    def __reduce__(self) -> tuple[object, ...]:
        path, fingerprint = self._container.path, self._container.fingerprint()
        with contextlib.suppress(FileError):
            if path and Container.open(path, DICTIONARY).fingerprint() == fingerprint:
                return _follow, (self._make, path, fingerprint, self._words)
        return shared, (self._make, self._container, self._words)


def _follow(make: Callable[..., Any], path: str, fingerprint: int, words: OwnWords) -> Any:
    dictionary = _in_use.get(_key(fingerprint, words))
    if dictionary is not None:
        return dictionary
    if not os.path.exists(path):
        raise FileError(
            f"{path}: a pickled result needs this dictionary; if it has moved, open it with "
            "Dictionary(path) first"
        )
    return shared(make, Container.open(path, DICTIONARY), words)
