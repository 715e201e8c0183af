"""A progress bar on a terminal's standard error, for work that turns out to be long."""

import sys
import time
from collections.abc import Callable
from typing import Any

DELAY = 1.0  # seconds without output before the bar appears


class Progress:
    def __init__(self) -> None:
        self._enabled = sys.stderr.isatty()
        self._bar: Any = None
        self._due = time.monotonic() + DELAY

    def show_bytes(self, done: int, total: Callable[[], int | None]) -> None:
        """`total` is called only if the bar appears."""
        if self._is_due():
            if self._bar is None:
                self._bar = _bar(done, total(), unit="B", unit_scale=True)
            self._bar.update(done - self._bar.n)

    def show_step(self, step: str, share: float) -> None:
        if self._is_due():
            if self._bar is None:
                self._bar = _bar(
                    share, 1, desc=step, bar_format="{desc:<10}{percentage:3.0f}%|{bar}|"
                )
            self._bar.set_description_str(step, refresh=False)
            self._bar.update(share - self._bar.n)

    def _is_due(self) -> bool:
        return self._enabled and time.monotonic() >= self._due

    def give_way(self, line_is_open: bool = False) -> None:
        """Leave the terminal to other output. The bar never overwrites an unfinished line."""
        if self._bar is not None:
            self._bar.close()
            sys.stderr.flush()
            self._bar = None
        self._due = float("inf") if line_is_open else time.monotonic() + DELAY


def _bar(done: float, total: int | None, **layout: Any) -> Any:
    from tqdm import tqdm

    return tqdm(initial=done, total=total, leave=False, miniters=0, dynamic_ncols=True, **layout)
