"""The value of a tag's category, such as `tag.POS`."""

from __future__ import annotations

from typing import final

from morph.errors import InputError
from morph.native.markers import native
from morph.native.primitives import same_text


@final
@native
class Grammeme(str):
    """Comparing it with a name from outside its category is a typo, and raises."""

    _category: str
    _values: frozenset[str]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, str):
            return False
        name = other if type(other) is str else str(other)
        if name not in self._values:
            names = ", ".join(sorted(self._values))
            raise InputError(f"{name!r} is not a value of {self._category}; these are: {names}")
        return same_text(self, name)

    def __ne__(self, other: object) -> bool:
        return not self.__eq__(other)

    def __hash__(self) -> int:
        return str.__hash__(self)

    def __reduce__(self) -> tuple[object, ...]:
        return str, (str(self),)


def value_of(name: str, category: str, values: frozenset[str]) -> Grammeme:
    made: Grammeme = Grammeme(name)
    made._category = category
    made._values = values
    return made
