"""A matcher's working memory."""

from __future__ import annotations

from collections import deque
from typing import Any
from weakref import ref

import cython

from morph.matcher.scan.scanner import Scanner
from morph.matcher.sections import TermTables
from morph.native.markers import Visible, cfunc, native
from morph.native.pool import Pool, Scratch
from morph.native.primitives import u32
from morph.native.vector import Vector
from morph.tagger.morphology import Morphology

# A scanner is many times the size of a small matcher, so only so many matchers keep theirs.
_MOST_OWNERS = 16
_owners: deque[Any] = deque()  # weak references to the latest that have got one


@native
class Scanners(Pool):
    terms: Visible[TermTables]
    morphology: Visible[Morphology]
    __weakref__: object

    def __init__(self, terms: TermTables, morphology: Morphology) -> None:
        Pool.__init__(self)
        self.terms = terms
        self.morphology = morphology

    @cfunc
    def make(self) -> Scratch:
        scanner: Scanner | None = None
        _owners.append(ref(self))
        owner: Scanners | None = _owners.popleft()() if len(_owners) > _MOST_OWNERS else None
        if owner is not None and owner is not self:
            with cython.critical_section(owner):
                scanner = owner.spare  # type: ignore[assignment]
                owner.spare = None
                owner.others = []
        if scanner is None or scanner.morphology is not self.morphology:
            scanner = Scanner(self.morphology)
        scanner.use(self.terms)
        return scanner

    @cfunc
    def take(self, mode: u32, counting: bool, selection: Vector | None) -> Scanner:
        """Borrow a scanner, to be given back."""
        scanner: Scanner = self.borrow()  # type: ignore[assignment]
        scanner.mode = mode
        scanner.counting = counting
        scanner.selection = selection
        scanner.reset()
        return scanner
