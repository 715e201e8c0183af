"""How a reader reports its progress."""

from collections.abc import Callable

Progress = Callable[[int, int], None]


def ignore_progress(done: int, total: int) -> None:
    """Report to nobody."""
