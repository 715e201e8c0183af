"""Timing, and the rows of the table."""

import gc
import math
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

Answer = TypeVar("Answer")
_BUDGET = 1.0  # seconds of repeats for one figure


class Row(NamedTuple):
    """`ours` and `theirs` are costs (seconds or bytes), so `ratio` is above 1 when we lead."""

    name: str
    work: str
    ours: float
    theirs: float
    peer: str
    show: Callable[[float], str]

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours

    def markdown(self) -> str:
        """A row without a peer has only our figure."""
        ratio = f"{self.ratio:,.0f}" if self.ratio >= 100 else f"{self.ratio:.3g}"
        beside = [f"{self.peer}: {self.show(self.theirs)}", f"{ratio}×"] if self.peer else ["", ""]
        return f"| {' | '.join([self.work, self.show(self.ours), *beside])} |"


HEADER = "| Work | morph | Peer | Ratio |\n|---|---|---|---|"


def alone(name: str, work: str, cost: float, show: Callable[[float], str]) -> Row:
    return Row(name, work, cost, cost, "", show)


def rate(count: int, unit: str) -> Callable[[float], str]:
    def show(seconds: float) -> str:
        speed = count / seconds
        return f"{speed / 1e6:.3g} M {unit}/s" if speed >= 1e5 else f"{speed:,.0f} {unit}/s"

    return show


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def megabytes(size: float) -> str:
    return f"{size / 1e6:,.1f} MB"


def best(work: Callable[[], Answer], most: int = 15) -> tuple[float, Answer]:
    """The shortest of several runs, and the answer."""
    shortest = math.inf
    gc.collect()
    gc.freeze()  # or the collector's visits to the benchmark's own data would be timed
    deadline = time.perf_counter() + _BUDGET
    for run in range(1, most + 1):
        start = time.perf_counter()
        answer = work()
        end = time.perf_counter()
        shortest = min(shortest, end - start)
        if run == most or (end > deadline and run > 2):
            break
        del answer
    gc.unfreeze()
    return shortest, answer  # noqa: F821 - the last run breaks before `del`


def check(holds: bool, what: str) -> None:
    if not holds:
        raise SystemExit(f"wrong answer: {what}")


def check_mostly_equal(ours: Iterable[Any], theirs: Iterable[Any], share: float, what: str) -> None:
    same = [mine == other for mine, other in zip(ours, theirs, strict=True)]
    check(sum(same) >= share * len(same), f"{what}: only {sum(same)} of {len(same)} agree")


def run_python(code: str, *arguments: object) -> str:
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


# For a child process on Linux. Its peak is its own, where ru_maxrss would inherit ours.
MEMORY = """
def memory(field):
    with open("/proc/self/status") as status:
        return next(int(line.split()[1]) * 1024 for line in status if line.startswith(field))
"""
