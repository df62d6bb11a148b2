"""CSV and its relatives."""

import csv
import io
import re
from collections import Counter
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from crosscut_analysis.work import Progress

from ...errors import CrosscutError, Notice
from ...words import counted
from ..dataset import Dataset
from ..source import Source
from .cells import decimal_mark, unique_names, variable_of_texts
from .encoding import decode
from .reading import Reading

_SEPARATORS = "\t;,|"  # in a tie the first wins, since a comma is the likeliest to be part of an answer
_ROWS_TO_JUDGE_BY = 200
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[;,]*\r?\n', re.IGNORECASE)


def read(path: Path, source: Source, progress: Progress, most_rows: int | None) -> Reading:
    text, encoding = decode(path.read_bytes(), source.encoding)
    if not text.strip():
        raise CrosscutError("The file is empty. Export the answers again.")
    hint = _EXCEL_HINT.match(text)
    text = text[hint.end() :] if hint else text
    separator = source.separator or (hint[1] if hint else max(_SEPARATORS, key=lambda one: _evenness(text, one)))
    start = _first_rows(text, separator, (source.header_row or 0) + _ROWS_TO_JUDGE_BY)
    header_row = source.header_row or _header_row(start)
    if header_row > len(start):
        raise CrosscutError(f"The names cannot be in row {header_row}: the file has {counted(len(start), 'row')}.")
    header = [name.strip() for name in start[header_row - 1]]
    width = max(map(len, start[header_row - 1 :]))
    progress.check()
    try:
        frame = pd.read_csv(
            io.StringIO(text, newline=None),
            sep=separator,
            header=None,
            names=range(width),
            skiprows=header_row,
            nrows=most_rows,
            dtype=object,
            na_filter=False,  # NA is Namibia until the rest of its column says otherwise
            skip_blank_lines=False,
        )
    except pd.errors.ParserError as error:
        detail = str(error).rpartition("error: ")[2].strip()
        raise CrosscutError(f"The rows do not line up ({detail}). Check the separator and the quotes.") from None

    # Each distinct text is interpreted only once.
    coded = (pd.factorize(frame[index].to_numpy()) for index in frame)
    columns = [(cells, [text.strip() for text in texts]) for cells, texts in coded]
    filled = [np.array([bool(level) for level in levels] + [False])[cells] for cells, levels in columns]
    for index in range(len(header), width):
        if filled[index].any():
            raise CrosscutError(
                f"Row {header_row + 1 + filled[index].argmax()} has more cells than there are names in row "
                f"{header_row}. Put quotes around answers that contain “{separator}”, or choose another separator."
            )
    used = [index for index, name in enumerate(header) if name or filled[index].any()]
    if not used:
        raise CrosscutError("The file is empty. Export the answers again.")
    rows = np.flatnonzero(np.logical_or.reduce(filled))
    decimal = source.decimal or decimal_mark([levels for _, levels in columns], separator)
    names, notices = unique_names([header[index] for index in used])
    if header_row > 1:
        notices.append(Notice(f"The names are in row {header_row}; the rows above it were skipped."))
    if empty := (int(rows[-1]) + 1 - len(rows) if len(rows) else 0):
        notices.append(Notice(f"Skipped {counted(empty, 'empty row')}."))
    variables = [
        variable_of_texts(name, columns[index][0][rows], columns[index][1], decimal)
        for name, index in zip(names, used, strict=True)
    ]
    choices = {"encoding": encoding, "separator": separator, "decimal": decimal, "header_row": header_row}
    return Reading(Dataset.of(variables, notices=notices), choices)


def _first_rows(text: str, separator: str, count: int) -> list[list[str]]:
    try:
        return list(islice(csv.reader(io.StringIO(text[:20_000_000], newline=None), delimiter=separator), count))
    except (csv.Error, ValueError) as error:
        raise CrosscutError(f"The rows cannot be told apart ({error}). Check the separator and the quotes.") from None


def _evenness(text: str, separator: str) -> float:
    """The share of rows that the separator cuts into the same number of cells, if that is more than one."""
    widths = Counter(len(row) for row in _first_rows(text, separator, _ROWS_TO_JUDGE_BY) if row)
    width = max(widths, key=lambda width: (widths[width], width))
    return widths[width] / widths.total() if width > 1 else 0.01 * (separator == ",")


def _header_row(rows: list[list[str]]) -> int:
    """The first row that is neither empty nor a title, which fills only the first cell or few of many."""
    filled = [[bool(cell.strip()) for cell in row] for row in rows]
    width = max(map(sum, filled))
    for number, row in enumerate(filled, 1):
        title = width > 1 and row[:1] == [True] and not any(row[max(1, width // 3) :])
        if any(row) and not title:
            return number
    return 1
