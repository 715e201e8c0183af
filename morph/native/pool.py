"""Working memory that calls borrow, so that the objects that users hold can be immutable."""

from __future__ import annotations

import cython

from morph.native.markers import cfunc, native


@native
class Scratch:
    """The working memory of one call at a time."""

    @cfunc
    def is_small(self) -> bool:
        """One huge call must not pin its buffers."""
        return True


@native
class Pool:
    """Keeps one Scratch between calls. Threads that meet make more."""

    spare: Scratch | None

    def __init__(self) -> None:
        self.spare = None

    @cfunc
    def make(self) -> Scratch:
        raise NotImplementedError

    @cfunc
    def borrow(self) -> Scratch:
        with cython.critical_section(self):
            scratch = self.spare
            self.spare = None
        return scratch if scratch is not None else self.make()

    @cfunc
    def give_back(self, scratch: Scratch) -> None:
        if scratch.is_small():
            with cython.critical_section(self):
                self.spare = scratch
