"""CSV and its relatives."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from crosscut_analysis.work import Progress

from ...errors import CrosscutError
from ..source import Source
from .encoding import detect, unreadable
from .isolation import in_own_process
from .reading import Reading
from .table import ROWS_TO_JUDGE_BY, read_table

_SEPARATORS = "\t;,|"  # in a tie the first wins, since a comma is the likeliest to be part of an answer
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[;,]*\n', re.IGNORECASE)
_BLOCK = 1 << 20  # a file within this is read sooner than a process starts


def read(path: Path, source: Source, progress: Progress, most_rows: int | None) -> Reading:
    if most_rows or path.stat().st_size < _BLOCK:
        return _read(path, source, most_rows)
    return in_own_process(progress, _read, path, source, most_rows)


def _read(path: Path, source: Source, most_rows: int | None) -> Reading:
    encoding = source.encoding or detect(_telling_bytes(path))
    try:
        with path.open(encoding=encoding) as file:
            first = file.readline().removeprefix("\ufeff")
            hint = _EXCEL_HINT.fullmatch(first)
            start = [*([] if hint else [first]), *islice(file, ROWS_TO_JUDGE_BY)]
            separator = source.separator or (hint[1] if hint else max(_SEPARATORS, key=lambda s: _evenness(start, s)))
            rows = _rows(chain(start, file), separator, strict=True)
            reading = read_table(rows, source, most_rows, "." if separator == "," else None)
    except (LookupError, UnicodeError) as error:
        raise unreadable(encoding, error) from None
    return Reading(reading.data, {"encoding": encoding, "separator": separator, **reading.choices})


def _telling_bytes(path: Path) -> bytes:
    """The first block that is more than ASCII, however late it comes, or else the start."""
    with path.open("rb") as file:
        blocks = iter(lambda: file.read(_BLOCK) + file.readline(_BLOCK), b"")
        first = next(blocks, b" ")
        return next((block for block in chain([first], blocks) if not block.isascii()), first)


def _rows(lines: Iterable[str], separator: str, strict: bool) -> Iterator[list[str]]:
    done = 0
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
            done += 1
            yield row
    except csv.Error as error:
        raise CrosscutError(
            f"Row {done + 1} cannot be split into cells ({error}). Check the separator and the quotes."
        ) from None


def _evenness(lines: list[str], separator: str) -> float:
    """The share of rows that the separator cuts into the same number of cells, if that is more than one."""
    try:
        widths = Counter(len(row) for row in _rows(lines, separator, strict=False) if row)
    except CrosscutError:
        return 0
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    return widths[width] / widths.total() if width > 1 else 0.01 * (separator == ",")
