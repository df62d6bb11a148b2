"""CSV files."""

import csv
from pathlib import Path

import numpy as np

from crosscut_analysis.work import Progress

from ...errors import Notice
from ...files import as_plain_text, csv_encoding
from ...words import plain_code
from ..dataset import Dataset

_CELLS_A_CHUNK = 100_000


def write(data: Dataset, path: Path, progress: Progress) -> list[Notice]:
    variables = list(data.variables.values())
    header = [as_plain_text(variable.name) for variable in variables]
    texts = []
    for variable in variables:
        progress.check()
        levels = np.array([str(as_plain_text(plain_code(level))) for level in variable.levels], object)
        texts.append(np.where(variable.is_answer, levels, ""))
    encoding = csv_encoding("".join(map(str, header)) + "".join("".join(levels) for levels in texts))
    size = _CELLS_A_CHUNK // len(variables) + 1
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(header)
        for start in range(0, len(data), size):
            progress.report("Writing rows", start / len(data))
            columns = [own[one.cells[start : start + size]] for own, one in zip(texts, variables, strict=True)]
            writer.writerows(zip(*columns, strict=True))
    if any(variable.labels or variable.missing or len(variable.gaps) > 1 for variable in variables):
        return [Notice("CSV has no labels or missing codes: answers are written as codes, and missing ones as blanks.")]
    return []
