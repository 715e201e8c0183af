"""The errors that the package raises."""


class MorphError(Exception):
    """The base of every error of this package."""


class FileError(MorphError):
    """A file can't be read or written. The message names the file and the cause."""


class InflectionError(MorphError, ValueError):
    """A word or phrase has no such form."""


class InputError(MorphError, ValueError):
    """An argument has the right type but can't be used: an empty term, a misspelt grammeme."""


class LimitError(InputError):
    """Input is past one of the limits in `morph.limits`."""


def damaged(origin: str, cause: str) -> FileError:
    """The error for a file whose content makes no sense."""
    return FileError(f"{origin}: the file is damaged: {cause}")
