"""Working memory that calls borrow, so that the objects that users hold can be immutable."""

from __future__ import annotations

import cython

from morph.native.markers import cfunc, native

_MOST_OTHERS = 7


@native
class Scratch:
    """The working memory of one call at a time."""

    @cfunc
    def is_small(self) -> bool:
        """One huge call must not pin its buffers."""
        return True

    @cfunc
    def finish(self) -> None:
        """Give back whatever it has borrowed itself."""


@native
class Pool:
    """Keeps Scratches between calls: one, or more if threads have met."""

    spare: Scratch | None
    others: list[Scratch]

    def __init__(self) -> None:
        self.spare = None
        self.others = []

    @cfunc
    def make(self) -> Scratch:
        raise NotImplementedError

    @cfunc
    def borrow(self) -> Scratch:
        with cython.critical_section(self):
            scratch = self.spare
            self.spare = self.others.pop() if self.others else None
        return scratch if scratch is not None else self.make()

    @cfunc
    def give_back(self, scratch: Scratch) -> None:
        scratch.finish()
        if scratch.is_small():
            with cython.critical_section(self):
                if self.spare is not None and len(self.others) < _MOST_OTHERS:
                    self.others.append(self.spare)
                self.spare = scratch
