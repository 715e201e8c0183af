"""The value of a tag's category, such as `tag.POS`."""

from __future__ import annotations

import cython

from morph.errors import InputError

if not cython.compiled:
    from morph.machine import same_text


class Grammeme(str):
    """Comparing it with a name from outside its category is a typo, and raises."""

    if not cython.compiled:
        category: str
        values: frozenset[str]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, str):
            return False
        name = other if type(other) is str else str(other)
        if name not in self.values:
            names = ", ".join(sorted(self.values))
            raise InputError(f"{name!r} is not a value of {self.category}; these are: {names}")
        return same_text(self, name)

    def __ne__(self, other: object) -> bool:
        return not self.__eq__(other)

    def __hash__(self) -> int:
        return str.__hash__(self)

    def __reduce__(self) -> tuple[object, ...]:
        return str, (str(self),)


def value_of(name: str, category: str, values: frozenset[str]) -> Grammeme:
    made: Grammeme = Grammeme(name)
    made.category = category
    made.values = values
    return made
