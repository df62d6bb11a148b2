"""Rows of text, from a CSV file or a sheet, as a Dataset."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, count, islice

import numpy as np

from crosscut_analysis.types import Ints

from ...errors import CrosscutError, Notice
from ...words import counted
from ..dataset import Dataset
from ..source import Source
from .cells import Column, interpret
from .headers import count_header_rows, first_header_row, names_and_labels, unique_names
from .limits import require_size
from .numbers import is_number
from .reading import NO_ROWS, Reading

ROWS_TO_JUDGE_BY = 200
_CELLS_AT_ONCE = 500_000


class _Coder:
    """Keeps each distinct text of a column once, and a small number for each row."""

    def __init__(self) -> None:
        self._places: dict[str, int] = defaultdict(count().__next__)
        self._parts: list[Ints] = []

    def add(self, texts: Sequence[str]) -> None:
        cells = np.fromiter(map(self._places.__getitem__, texts), np.uint32, len(texts))
        self._parts.append(cells.astype(np.min_scalar_type(len(self._places))))

    def column(self, name: str, label: str) -> Column:
        return Column(name, label, np.concatenate(self._parts), list(map(_trimmed, self._places)))

    @property
    def is_empty(self) -> bool:
        return not any(map(_trimmed, self._places))


def read_table(rows: Iterator[list[str]], source: Source, most_rows: int | None, decimal: str | None) -> Reading:
    start = list(islice(rows, (source.header_row or 0) + ROWS_TO_JUDGE_BY))
    trimmed = [list(map(_trimmed, row)) or [""] for row in start]
    if not any(map(any, trimmed)):
        raise CrosscutError("The file is empty. Export the answers again.")
    first = source.header_row or first_header_row(trimmed)
    if first > len(start):
        raise CrosscutError(f"The names cannot be in row {first}: the file has {counted(len(start), 'row')}.")
    depth = source.header_rows or count_header_rows(trimmed[first - 1 :])
    above = first - 1 + depth
    header = trimmed[first - 1 : above]
    width = max(map(len, header))
    require_size(0, width)
    coders, notices = _code(islice(chain(start[above:], rows), most_rows), start[first - 1], width, above)
    described = zip(names_and_labels(header, width), coders, strict=True)
    used = [(name, label, coder) for (name, label), coder in described if name or not coder.is_empty]
    names, renamed = unique_names([name for name, _, _ in used])
    if first > 1:
        notices.append(Notice(f"The names are in row {first}; the rows above it were skipped."))
    if depth > 1:
        notices.append(Notice(f"Rows {first} to {above} hold names and questions; the answers begin below them."))
    columns = [coder.column(name, label) for name, (_, label, coder) in zip(names, used, strict=True)]
    variables, choices, remarks = interpret(columns, source, decimal)
    data = Dataset.of(variables, notices=[*renamed, *notices, *remarks])
    return Reading(data, {"header_row": first, "header_rows": depth, **choices})


def _code(rows: Iterator[list[str]], names: list[str], width: int, above: int) -> tuple[list[_Coder], list[Notice]]:
    coders = [_Coder() for _ in range(width)]
    chunk: list[list[str]] = []
    kept = repeats = short = last = 0
    remarks = []
    at_once = max(_CELLS_AT_ONCE // width, 100)

    def flush() -> None:
        require_size(kept, width)
        for coder, texts in zip(coders, zip(*chunk, strict=True), strict=False):
            coder.add(texts)
        chunk.clear()

    for number, row in enumerate(rows, 1):
        if not any(map(str.strip, row)):
            continue
        last = number
        if width > 1 and row == names:
            repeats += 1
            continue
        if len(row) != width:
            if any(map(str.strip, row[width:])):
                raise CrosscutError(
                    f"Row {above + number} has more cells than there are names. Put quotes around answers that "
                    "contain the separator, or choose another separator."
                )
            short += any(names[len(row) :])
            row = row[:width] + [""] * (width - len(row))
        if len(chunk) == at_once:
            flush()
        chunk.append(row)
        kept += 1
    if not kept:
        raise CrosscutError(NO_ROWS)
    if kept > 1 and _is_total(chunk[-1], chunk[-2:-1]):
        remarks.append(Notice(f"Skipped row {above + last}, which holds totals."))
        chunk.pop()
    flush()
    counts = {
        f"Skipped {counted(last - kept - repeats, 'empty row')}.": last - kept - repeats,
        f"Skipped {counted(repeats, 'repeat')} of the row of names.": repeats,
        f"In {counted(short, 'row')} the last cells are absent, and were read as blank.": short,
    }
    return coders, [*remarks, *(Notice(text) for text, number in counts.items() if number)]


def _is_total(row: list[str], before: list[list[str]]) -> bool:
    """Whether a table's last row is one that a spreadsheet added: "Total" and then nothing but numbers."""
    first, *rest = filter(None, map(_trimmed, row))
    named = first.lower().rstrip(":") in ("total", "totals", "grand total", "sum", "summe", "gesamt")
    return named and all(map(is_number, rest)) and not any(first in other for other in before)


def _trimmed(text: str) -> str:
    return text.strip().strip("\ufeff\u200b\x1a\0")
