"""`--format html`: one self-contained page of highlighted lines and their counts."""

from collections import Counter
from collections.abc import Iterator
from html import escape

from morph.cli.console import Output, one_line, visible
from morph.streams.lines import Part, by_line
from morph.streams.passages import totals_of

# The counts are known last, so they come last, and the style puts them first.
_HEAD = """\
<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>%s</title>
<style>
:root { color-scheme: light dark; --rule: #8884; --faint: #808080 }
body { display: flex; gap: 0 2.5rem; max-width: 76rem; margin: 0 auto; padding: 0 1.25rem;
  font: 16px/1.55 system-ui, sans-serif; overflow-wrap: anywhere }
main { flex: 1; min-width: 0; padding-bottom: 2rem }
aside { order: -1; flex: 0 0 18rem; position: sticky; top: 0; max-height: 100vh; overflow: auto }
main:empty + aside { flex: 1; max-height: none }
h1, h2 { font-size: 1.05rem; margin: 1.25rem 0 .5rem; padding-bottom: .35rem;
  border-bottom: 2px solid var(--rule) }
p { margin: .3rem 0; padding-left: 4.5rem; min-height: 1.55em; white-space: pre-wrap }
p::before { content: attr(data-line); float: left; width: 5.5em; margin-left: -6.5em;
  color: var(--faint); font-size: .7rem; line-height: 2.4; text-align: right }
mark { background: #ffe27a; color: #111; border-radius: .2em }
table { width: 100%%; margin-bottom: 1.25rem; border-collapse: collapse }
th, td { padding: .2rem .4rem; border-bottom: 1px solid var(--rule); text-align: left }
tr > :last-child { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
@media (max-width: 46rem) {
  body { flex-direction: column }
  aside { flex: none; position: static; max-height: 40vh }
  p { padding-left: 3rem }
}
</style>
<main lang="ru">"""


class Page:
    """`counts` counts the hits by their `fields`, of which the first titles a mark."""

    def __init__(self, output: Output, title: str, fields: list[str]) -> None:
        self._output = output
        self._fields = fields
        self.counts: Counter[tuple[str, ...]] = Counter()
        output.write(_HEAD % title)

    def lines(self, name: str, parts: Iterator[Part]) -> bool:
        """Write a document's lines, and return whether there were any."""
        written = False
        for first, line in by_line(parts):
            heading = "" if written else f"<h2>{_cell(name)}</h2>\n"
            self._output.write(f'{heading}<p data-line="{first.number}">')
            for part in line:
                self._output.write("".join(self._marked(part)))
            self._output.write("</p>\n")
            written = True
        return written

    def _marked(self, part: Part) -> Iterator[str]:
        for text, items in part.pieces():
            text = escape(visible(text))
            if items:
                title = ", ".join({getattr(item, self._fields[0]): None for item in items})
                text = f'<mark title="{_cell(title)}">{text}</mark>'
            yield text

    def finish(self) -> None:
        hits = self.counts.total()
        self._output.write(f"</main>\n<aside>\n<h1>{hits:,} hit{'s' * (hits != 1)}</h1>\n")
        for place, field in reversed(list(enumerate(self._fields))):  # the short table first
            self._output.write(f"<table>\n<tr><th>{field.capitalize()}</th><th>Count</th></tr>\n")
            for name, count in totals_of(self.counts, place).most_common():
                self._output.write(f"<tr><td>{_cell(name)}</td><td>{count:,}</td></tr>\n")
            self._output.write("</table>\n")
        self._output.write("</aside>\n</html>\n")


def _cell(text: str) -> str:
    return escape(one_line(text))
