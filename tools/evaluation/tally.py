"""Counting right and wrong answers, measure by measure."""

from collections import Counter, defaultdict


class Tally:
    def __init__(self, shows_errors: bool) -> None:
        self.counts: dict[str, Counter[bool]] = defaultdict(Counter)
        self.shows_errors = shows_errors

    def add(self, measure: str, is_right: bool, error: str = "") -> None:
        self.counts[measure][is_right] += 1
        if self.shows_errors and error and not is_right:
            print(f"{measure}: {error}")

    def report(self) -> None:
        for measure, counts in self.counts.items():
            print(f"{measure}: {counts[True] / counts.total():.2%} of {counts.total():,}")
