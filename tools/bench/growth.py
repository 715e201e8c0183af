"""Times each of a matcher's options on repetitive text, and on ten times as much.

Usage: python -m tools.bench.growth [--size CHARACTERS]

The texts repeat pieces of the terms' own words. For each option, the slowest is printed.
"""

import argparse
from functools import partial
from typing import Any

import morph
from tools.bench.harness import best, duration

TERMS = ["дать взятку", "Иван Петрович Сидоров", "дур", "казино", "да да да нет", "Россия"]
UNITS = [
    *("дать ", "дать взятку ", "взятку дал ему ", "да ", "Сидоров ", "Иван Сидоров И. П. "),
    *("дур", "дур ", "придур", "д у р ", "у", "у.", "д.у.", "ду ", "д*", "y", "dur", "dur ", "3"),
    *("казин ", "казино", "казинодать ", "ка зи ", "росийскай ", "дать🔥", "!!! ", "е б ", "x.y."),
]
OPTIONS: list[dict[str, Any]] = [
    {"person": True},
    {"gap": 10},
    {"gap": 10, "any_order": True},
    {"derived": True},
    {"typos": True},
    {"root": True},
    {"inside": True},
    {"evasion": True},
    {"evasion": True, "inside": True},
    {"evasion": True, "root": True},
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=20_000)
    size = parser.parse_args().size
    matchers = {
        ", ".join(f"{name}={value}" for name, value in options.items()): morph.Matcher(
            TERMS, **options
        )
        for options in OPTIONS
    }
    matchers["Matcher.profanity()"] = morph.Matcher.profanity()
    print(f"| Options | Slowest text | {size:,} characters | {10 * size:,} | Steepest growth |")
    print("|---|---|---|---|---|")
    for name, matcher in matchers.items():
        times = {
            unit: [
                best(partial(matcher.count, unit * (length // len(unit))), 2)[0]
                for length in (size, 10 * size)
            ]
            for unit in UNITS
        }
        slowest = max(times, key=lambda unit: times[unit][1])
        steepest = max(long / short for short, long in times.values())
        cells = [f"`{name}`", f"`{slowest}`", *map(duration, times[slowest]), f"{steepest:.0f}×"]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
