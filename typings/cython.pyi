from contextlib import AbstractContextManager

compiled: bool
nogil: AbstractContextManager[None]

def critical_section(owner: object) -> AbstractContextManager[None]: ...
