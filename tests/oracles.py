"""Slow, obvious versions of what the package does, written without its code."""

import re
import unicodedata

_INVISIBLE = "\u00ad\u200b\u200c\u200d\ufeff"
_SAME = str.maketrans("\u2010\u2011’", "--'")
_WORD = re.compile(r"[^\W_]+(?:(?:[-']|(?<=\d)[.,](?=\d))[^\W_]+)*")


def fold(text):
    """The text in lower case without what is passed over, and each character's original span."""
    chars, spans = [], []
    for index, char in enumerate(text):
        if "\u0300" <= char <= "\u036f":
            if chars:
                composed = unicodedata.normalize("NFC", chars[-1] + char)
                chars[-1] = composed if composed in ("й", "ё") else chars[-1]
                spans[-1] = spans[-1][0], index + 1
        elif char not in _INVISIBLE:
            chars.append(char.lower()[0].translate(_SAME))
            spans.append((index, index + 1))
    return "".join(chars), spans


def fits(written, form):
    """Whether a word of a text can be this form: е may stand for ё."""
    return len(written) == len(form) and all(
        mine == its or (mine, its) == ("е", "ё") for mine, its in zip(written, form, strict=True)
    )


def is_known(written, forms):
    return any(fits(written, form) for form in forms)


def words(text):
    folded, spans = fold(text)
    return [(spans[m.start()][0], spans[m.end() - 1][1]) for m in _WORD.finditer(folded)]


def scan(text, forms):
    folded, spans = fold(text)
    found = []
    for word in _WORD.finditer(folded):
        parts = re.finditer(r"[^\W_]+", word[0])
        pieces = [(0, len(word[0]))] if is_known(word[0], forms) else [m.span() for m in parts]
        found += [
            (spans[word.start() + start][0], spans[word.start() + end - 1][1])
            for start, end in pieces
            if is_known(word[0][start:end], forms)
        ]
    return found


def scan_inside(text, forms):
    folded, spans = fold(text)
    return [
        (spans[start][0], spans[end - 1][1])
        for end in range(1, len(folded) + 1)
        for start in range(max(0, end - 12), end)
        if is_known(folded[start:end], forms)
    ]


def leftmost_longest(matches):
    """From all (start, end, number), those that a plain `find` keeps."""
    kept = []
    for match in matches:
        if not kept or match[0] >= kept[-1][1] or match[:2] == kept[-1][:2]:
            kept.append(match)
    return kept


def in_order(matches):
    return sorted(set(matches), key=lambda match: (match[0], -match[1], match[2]))


GAP = r"(?:[^\S\n]+\n?|\n)[^\S\n]*"


def occurrences(text, spellings, whole_words):
    """Where any of a term's spellings, each a list of words, stands in a text."""
    folded, spans = fold(text)
    folded = folded.replace("ё", "е")
    before, after = (r"(?<![^\W_])", r"(?![^\W_])") if whole_words else ("", "")
    for spelling in spellings:
        body = GAP.join(re.escape(fold(word)[0].replace("ё", "е")) for word in spelling)
        for match in re.finditer(f"{before}(?=({body}){after})", folded):
            yield spans[match.start(1)][0], spans[match.end(1) - 1][1]


def edit_distance(one, two):
    rows = [list(range(len(two) + 1))]
    for i in range(1, len(one) + 1):
        rows.append([i])
        for j in range(1, len(two) + 1):
            changed = rows[i - 1][j - 1] + (one[i - 1] != two[j - 1])
            best = min(rows[i - 1][j] + 1, rows[i][j - 1] + 1, changed)
            if i > 1 and j > 1 and one[i - 2 : i] == two[j - 2 : j][::-1]:
                best = min(best, rows[i - 2][j - 2] + 1)
            rows[i].append(best)
    return rows[-1][-1]
