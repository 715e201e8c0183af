"""Tokens as CoNLL-U, a part of a text at a time."""

import re
from typing import Any

_LONGEST = 10_000  # tokens of a sentence that are held back; then it is written as a whole one
_ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n", "|": r"\p", "\\": r"\\"}
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def _escaped(gap: str) -> str:
    return "".join(_ESCAPES.get(char) or f"\\u{ord(char):04x}" for char in gap)


def _note_after(gap: str) -> str:
    return "_" if gap == " " else f"SpacesAfter={_escaped(gap)}" if gap else "SpaceAfter=No"


class Writer:
    """Sentences are numbered on from one document to the next."""

    def __init__(self) -> None:
        self._written = 0
        self._heading = ""
        self._rows: list[tuple[str, str, str, str]] = []  # of the sentence so far
        self._gaps: list[str] = []  # after each of them but the last
        self._lead = ""
        self._sentence = self._end = 0

    def start(self, name: str) -> None:
        self._heading = f"# newdoc id = {_UNPRINTABLE.sub(' ', name)}\n"

    def add(self, text: str, base: int, columns: list[list[Any]]) -> str:
        """Take the next tokens, with offsets into a `text` that stands at `base`. Returns the
        sentences that are complete."""
        done = []
        last_end = max(0, self._end - base)
        for start, end, form, lemma, upos, feats, sentence in zip(*columns, strict=True):
            if not self._rows:
                self._lead = text[last_end:start]
            else:
                self._gaps.append(text[last_end:start])
                if sentence != self._sentence or len(self._rows) == _LONGEST:
                    done.append(self._flush())
            self._rows.append((form, lemma, upos, feats))
            self._sentence, last_end = sentence, end
        self._end = base + last_end
        return "".join(done)

    def finish(self, text: str, base: int) -> str:
        """The last sentence, given the end of the text."""
        self._gaps.append(text[max(0, self._end - base) :])
        self._end = 0
        return self._flush()

    def _flush(self) -> str:
        rows, gaps, self._rows, self._gaps = self._rows, self._gaps, [], []
        if not rows:
            return ""
        notes = list(map(_note_after, gaps))
        if self._lead:
            notes[0] = f"SpacesBefore={_escaped(self._lead)}|{notes[0]}".removesuffix("|_")
        text = "".join([row[0] + " " * bool(gap) for row, gap in zip(rows, gaps, strict=True)])
        self._written += 1
        lines = [f"{self._heading}# sent_id = {self._written}\n# text = {text.rstrip(' ')}\n"]
        lines += [
            f"{number}\t{form}\t{lemma}\t{upos}\t_\t{feats}\t_\t_\t_\t{note}\n"
            for number, ((form, lemma, upos, feats), note) in enumerate(
                zip(rows, notes, strict=True), 1
            )
        ]
        self._heading = self._lead = ""
        return "".join(lines) + "\n"
