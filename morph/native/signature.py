"""The signature of a compiled class, which `inspect` and `help` can't find by themselves."""


class Signature:
    """As a class's `__signature__`. It is made on demand, since `inspect` is slow to import."""

    def __init__(self, parameters: str) -> None:
        self._parameters = parameters

    def __get__(self, instance: object, owner: type) -> object:
        import inspect

        if "__signature__" not in vars(owner) and hasattr(vars(owner).get("__init__"), "__code__"):
            return None  # a subclass in Python speaks for itself
        names: dict[str, type] = {}
        exec(f"from __future__ import annotations\ndef make({self._parameters}): ...", names)
        return inspect.signature(names["make"])
