from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TypeVar

_Class = TypeVar("_Class")

compiled: bool
nogil: AbstractContextManager[None]
gil: AbstractContextManager[None]

def critical_section(owner: object) -> AbstractContextManager[None]: ...
def no_gc(cls: _Class) -> _Class: ...
def freelist(size: int) -> Callable[[_Class], _Class]: ...
def cclass(cls: _Class) -> _Class: ...
