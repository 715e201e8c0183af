"""The errors that the package raises."""

TYPE_CHECKING = False  # importing typing would slow every start
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


class MorphError(Exception):
    """The base of every error of this package."""


class FileError(MorphError):
    """A file can't be read or written. The message names the file and the cause."""


class InflectionError(MorphError, ValueError):
    """A word or phrase has no such form."""


class InputError(MorphError, ValueError):
    """An argument has the right type but can't be used: an empty term, a misspelt grammeme."""


class LimitError(InputError):
    """Input is too large. The message gives the limit."""


def damaged(origin: str, cause: str) -> FileError:
    """The error for a file whose content makes no sense."""
    return FileError(f"{origin}: the file is damaged: {cause}")


def checked_iterable(items: "Iterable[Any]", what: str) -> "Iterable[Any]":
    """A list argument. A bare str would be taken letter by letter, and a table by its headings."""
    if type(items) is list:
        return items
    if isinstance(items, (str, bytes)):
        raise TypeError(f"expected a list of {what}, got a single {type(items).__name__}")
    if hasattr(type(items), "columns") or getattr(items, "ndim", 1) > 1:
        raise TypeError(f"expected one column of {what}, got a whole {type(items).__name__}")
    return items


def checked_list(items: "Iterable[Any]", what: str) -> "list[Any]":
    return list(checked_iterable(items, what))
