"""The README's chart: the headline ratios of speed, and the accuracy that the manual states."""

import math
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path

from tools.bench.harness import Row

_ACCURACY = Path(__file__).parents[2] / "docs" / "accuracy.md"
_HEADLINES = {
    ("C1", 0): "Lemmas of a text, in context",
    ("C3", 0): "Sentences",
    ("D3", 0): "Lemmas of a list of words",
    ("M9", 0): "Masking obscene words",
    ("A1", 0): "Full analysis of a word",
    ("P1", 0): "Declining a full name",
    ("M1", 0): "2,000 substrings",
    ("D1", 0): "Is the word known?",
    ("M3", 1): "Finding 280,000 phrases",
    ("M5", 0): "2,000 terms in a message",
    ("M5", 1): "The same, in disguise",
    ("M2", 1): "Compiling 280,000 phrases",
}
# The start of a row of the manual's table, and its name here.
_TOOLS = {"morph (": "morph", "rumorph 0.4.0 |": "rumorph", "pymorphy3": "pymorphy3"}
_TASKS = {1: "Lemmas", 3: "Case and number", 4: "Part of speech"}  # by column
_OURS, _THEIRS, _BEHIND = "#2b6cb0", "#a0aec0", "#c05621"
_WIDTH, _TOP, _STEP = 920, 58, 24
_TITLES_END, _LEVEL, _PER_TENFOLD = 200, 260, 100  # in the left panel
_TOOLS_END, _PER_POINT = 690, 24  # and in the right one


def _text(x: float, y: float, text: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y + 14:.0f}" {style}>{escape(text)}</text>'


def _bar(x: float, y: float, length: float, colour: str) -> str:
    return (
        f'<rect x="{x:.0f}" y="{y:.0f}" width="{max(length, 1):.0f}" height="18" fill="{colour}"/>'
    )


def _speed(rows: list[Row]) -> Iterator[str]:
    yield _text(12, 8, "Speed: times the fastest peer's", 'font-weight="bold"')
    yield _text(12, 28, "Logarithmic scale. The peers that find terms match exact spellings only.")
    by_name: dict[str, list[Row]] = {}
    for row in rows:
        by_name.setdefault(row.name, []).append(row)
    shown = [
        (by_name[name][at], title) for (name, at), title in _HEADLINES.items() if name in by_name
    ]
    for place, (row, title) in enumerate(sorted(shown, key=lambda each: -each[0].ratio)):
        y = _TOP + _STEP * place
        length = _PER_TENFOLD * math.log10(row.ratio)
        yield _text(_TITLES_END, y, title, 'text-anchor="end"')
        yield _bar(_LEVEL + min(length, 0), y, abs(length), _OURS if length > 0 else _BEHIND)
        yield _text(_LEVEL + max(length, 0) + 6, y, f"{row.ratio:.2g}× {row.peer.strip('`')}")


def _errors() -> Iterator[str]:
    yield _text(600, 8, "Errors on held-out text", 'font-weight="bold"')
    yield _text(600, 28, "Per cent of words. Shorter is better.")
    lines = _ACCURACY.read_text(encoding="utf-8").splitlines()
    y = _TOP
    for column, task in _TASKS.items():
        yield _text(600, y, task, 'font-style="italic"')
        for start, tool in _TOOLS.items():
            cells = next(line for line in lines if line.startswith(f"| {start}")).split("|")[1:]
            if right := re.search(r"[\d.]+", cells[column]):
                y += _STEP
                errors = 100 - float(right[0])
                yield _text(_TOOLS_END - 6, y, tool, 'text-anchor="end"')
                yield _bar(
                    _TOOLS_END, y, _PER_POINT * errors, _OURS if tool == "morph" else _THEIRS
                )
                yield _text(_TOOLS_END + _PER_POINT * errors + 6, y, f"{errors:.1f}%")
        y += _STEP * 3 // 2


def chart(rows: list[Row]) -> str:
    height = _TOP + _STEP * len(_HEADLINES) + 10
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" width="{_WIDTH}" '
        f'font-family="sans-serif" font-size="13" fill="#222">\n'
        f'<rect width="{_WIDTH}" height="{height}" fill="#fff"/>'
    )
    return "\n".join([head, *_speed(rows), *_errors(), "</svg>\n"])
