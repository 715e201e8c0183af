"""The README's chart of the headline ratios."""

import math
from html import escape

from tools.bench.harness import Row

_HEADLINES = {
    ("D1", 0): "Is the word known?",
    ("D3", 0): "Lemmas of a list of words",
    ("C1", 0): "Lemmas of a text, in context",
    ("A1", 0): "Full analysis of a word",
    ("D5", 0): "All words inside other words",
    ("M1", 1): "50,000 substrings",
    ("M3", 1): "280,000 inflected phrases",
    ("M5", 0): "2,000 terms in a chat message",
}
_LEFT, _WIDTH, _STEP = 230, 380, 28


def chart(rows: list[Row]) -> str:
    """Bars on a logarithmic scale, from a ratio of 1."""
    by_name: dict[str, list[Row]] = {}
    for row in rows:
        by_name.setdefault(row.name, []).append(row)
    shown = [
        (title, by_name[name][at]) for (name, at), title in _HEADLINES.items() if name in by_name
    ]
    scale = _WIDTH / math.log(max(10, *(row.ratio for _, row in shown)))
    height = _STEP * len(shown) + 50
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="780" height="{height}" '
        'font-family="sans-serif" font-size="14" fill="#222">',
        f'<rect width="780" height="{height}" fill="#fff"/>',
        '<text x="12" y="22" font-weight="bold">Times faster than the fastest peer '
        "(logarithmic scale)</text>",
    ]
    for place, (title, row) in enumerate(shown):
        top = 38 + _STEP * place
        length = max(1.0, scale * math.log(row.ratio))
        label = escape(f"{row.ratio:.3g}× {row.peer}")
        parts += [
            f'<text x="{_LEFT - 8}" y="{top + 15}" text-anchor="end">{escape(title)}</text>',
            f'<rect x="{_LEFT}" y="{top}" width="{length:.0f}" height="20" fill="#2b6cb0"/>',
            f'<text x="{_LEFT + length + 6:.0f}" y="{top + 15}">{label}</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])
