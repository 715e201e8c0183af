"""The passes that take more than one call of a scanner: streams, columns and masking."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from morph import limits
from morph.columns.rows import Rows
from morph.matcher.records import BY_FORM
from morph.matcher.results import Match, Matches, RowMatches, matches_of
from morph.matcher.scan.reporter import COVERING, LONGEST
from morph.matcher.scan.scanner import Scanner
from morph.matcher.scan.scanners import Scanners
from morph.native.markers import cfunc
from morph.native.primitives import Size, substring, u32
from morph.native.vector import Vector
from morph.text.reader import check_results
from morph.text.windows import Window, windows

if TYPE_CHECKING:
    from morph.columns.column import Block


@cfunc
def masked(text: str, start: Size, end: Size, covered_to: Size, scanner: Scanner, char: str) -> str:
    """`text[start:end]` with the scanner's matches, and all before `covered_to`, masked."""
    if not scanner.starts.size and covered_to <= start:
        return substring(text, start, end)
    done = max(start, min(covered_to, end))
    pieces = [char * (done - start)]
    for index in range(scanner.starts.size):
        match_start: Size = max(done, scanner.starts.data[index])
        match_end: Size = min(end, scanner.ends.data[index])
        if match_end > done:
            pieces.append(substring(text, done, match_start))
            pieces.append(char * (match_end - match_start))
            done = match_end
    pieces.append(substring(text, done, end))
    return "".join(pieces)


def find_in_windows(
    scanners: Scanners, catalog: Any, chunks: Iterable[str], mode: u32, selection: Any
) -> Iterator[tuple[Window, Matches]]:
    scanner = scanners.take(mode, False, selection)
    taken_to: Size = 0
    for window in windows(chunks, scanner.reach, scanner.token_starts, limits.STREAM_CONTEXT):
        scanner.next_window()
        scanner.read_window(window.text, 0, max(window.start, taken_to - window.base), window.end)
        matches = matches_of(window.text, catalog, scanner, scanner.take_hows())
        if matches and mode == LONGEST:
            taken_to = window.base + matches[-1].end
        yield window, matches


def detached(found: Iterable[tuple[Window, Matches]]) -> Iterator[Match]:
    """Copies, so that a kept match does not keep its whole window alive."""
    for window, matches in found:
        for match in matches:
            start, end = match.start + window.base, match.end + window.base
            yield Match(start, end, match.text, match.term, match.label, match.how)


def mask_stream(
    scanners: Scanners, chunks: Iterable[str], char: str, selection: Any
) -> Iterator[str]:
    scanner = scanners.take(COVERING, False, selection)
    covered_to: Size = 0
    for window in windows(chunks, scanner.reach, scanner.token_starts, limits.STREAM_CONTEXT):
        text, base, start, end = window
        scanner.next_window()
        scanner.read_window(text, 0, start, end)
        yield masked(text, start, end, covered_to - base, scanner, char)
        covered_to = max(covered_to, base + max(scanner.ends.tolist(), default=0))


def find_many(
    scanners: Scanners, catalog: Any, texts: Any, mode: u32, threads: Any, selection: Any
) -> RowMatches:
    from morph.columns.column import Column

    column = Column(texts)
    starts: Vector = Vector()
    ends: Vector = Vector()
    ids: Vector = Vector()
    rows: Vector = Vector()
    hows: Vector = Vector()
    characters = 0
    part: RowMatches
    for size, part in column.map(
        lambda block: _find_block(scanners, block, mode, selection), threads
    ):
        characters += size
        count = len(part)
        check_results(starts.size + count, characters)
        if part._how_column is not None:
            while hows.size < starts.size:
                hows.push(BY_FORM)
            hows.extend(part._how_column.data, part._how_column.size)
        starts.extend(part._start_column.data, count)
        ends.extend(part._end_column.data, count)
        ids.extend(part._id_column.data, count)
        rows.extend(part._row_column.data, count)
    return RowMatches(column, starts, ends, ids, catalog, rows, hows)


def _find_block(
    scanners: Scanners, block: Block, mode: u32, selection: Any
) -> tuple[int, RowMatches]:
    """How many characters the block has, and its matches."""
    scanner = scanners.take(mode, False, selection)
    rows: Rows = block.rows
    numbers = rows.read_numbered(block.first, block.last, block.base, scanner)
    found: RowMatches = RowMatches.__new__(RowMatches)
    found._how_column = scanner.take_hows()
    found._take(scanner)
    found._row_column = numbers
    characters = scanner.characters
    scanners.give_back(scanner)
    return characters, found
