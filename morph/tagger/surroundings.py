"""Having the tagger read just the neighbourhood of one word."""

from __future__ import annotations

from morph.native.markers import noexcept, nogil
from morph.native.primitives import Size
from morph.segments.tokens import PLAIN_WORD
from morph.tagger.text_analyzer import TextAnalyzer
from morph.text.folded import Folded
from morph.text.letters import MARK, SPACE, WORD

UNITS_A_WORD = 25  # neighbours are sought no further than this many units for each


@nogil
def read_around(tagger: TextAnalyzer, text: Folded, start: Size, end: Size, reach: Size) -> Size:
    """Read the sentence of `text.units[start:end]`, as far as `reach` words each way, which is
    under 16. Returns its token, or -1 if it is only a part of one, or has no word beside it."""
    segment_around(tagger, text, start, end, reach)
    tokens = tagger.segmenter.tokens
    count = tagger.segmenter.count
    token = tagger.token_from(start)
    if token == count or tokens[token].start != start or tokens[token].end != end:
        return -1
    first = token
    last = token + 1
    while first > token - 2 * reach and not tokens[first].opens_sentence:
        first -= 1
    while last < min(count, token + 2 * reach) and not tokens[last].opens_sentence:
        last += 1
    words: Size = 0
    for other in range(first, last):
        words += tokens[other].kind == PLAIN_WORD
    if words < 2:
        return -1
    tagger.context.load(first, last)
    tagger.context.read(token, token + 1)
    return token


@nogil
def segment_around(tagger: TextAnalyzer, text: Folded, start: Size, end: Size, reach: Size) -> None:
    first = _far_edge(text, start, -1, reach)
    tagger.segmenter.read(text, first, _far_edge(text, end, 1, reach), False)


@noexcept
def _far_edge(text: Folded, unit: Size, side: Size, reach: Size) -> Size:
    """The space that lies `reach` words to the left (-1) or the right (1)."""
    words: Size = 0
    for _ in range(UNITS_A_WORD * reach):
        if not 0 <= unit + side <= text.size:
            break
        unit += side
        if unit and text.units[unit] & SPACE and text.units[unit - 1] & (WORD | MARK):
            words += 1
            if words > reach - (side > 0):
                break
    return unit
