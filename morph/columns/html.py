"""Results as HTML tables, for notebooks."""

from collections.abc import Mapping, Sequence
from html import escape


def table(rows: Sequence[Mapping[str, object]], total: int) -> str:
    """The first `rows` of `total`."""
    head = "".join(f"<th>{escape(name)}</th>" for name in (rows[0] if rows else ()))
    body = "".join(
        "<tr>" + "".join(f"<td>{escape(str(cell))}</td>" for cell in row.values()) + "</tr>"
        for row in rows
    )
    count = f"{total:,} rows" if total == len(rows) else f"the first {len(rows)} of {total:,} rows"
    # The class keeps MathJax from reading a user's dollar signs as a formula.
    return (
        '<table class="tex2jax_ignore mathjax_ignore">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table><p>{count}</p>"
    )
