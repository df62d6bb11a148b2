"""Excel workbooks: the codes on one sheet, and the codebook on another."""

from pathlib import Path

import numpy as np
import xlsxwriter

from crosscut_analysis.work import Progress

from ...errors import CrosscutError, Notice
from ...words import plain_code
from ..dataset import Dataset

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_TEXT = 1_048_575, 16_384, 32_767


def write(data: Dataset, path: Path, progress: Progress) -> list[Notice]:
    variables = list(data.variables.values())
    longest = max((max(map(len, one.answers), default=0) for one in variables if one.holds_text), default=0)
    if len(data) > _MOST_ROWS or len(variables) > _MOST_COLUMNS or longest > _LONGEST_TEXT:
        raise CrosscutError(
            f"Excel holds {_MOST_ROWS:,} rows, {_MOST_COLUMNS:,} columns and {_LONGEST_TEXT:,} characters a cell, "
            "and these data have more. Choose another format."
        )
    options = {
        "constant_memory": True,
        "strings_to_formulas": False,
        "strings_to_urls": False,
        "nan_inf_to_errors": True,
    }
    with path.open("wb") as file, xlsxwriter.Workbook(file, options) as book:
        bold, sheet = book.add_format({"bold": True}), book.add_worksheet("Data")
        sheet.add_write_handler(str, lambda own, row, column, text, *style: own.write_string(row, column, text, *style))
        sheet.write_row(0, 0, list(data.variables), bold)
        sheet.freeze_panes(1, 0)
        levels = [np.where(one.is_answer, np.array(one.levels, object), np.array(None)) for one in variables]
        for start in range(0, len(data), 500):
            progress.report("Writing rows", start / len(data))
            columns = [own[one.cells[start : start + 500]] for own, one in zip(levels, variables, strict=True)]
            for row, cells in enumerate(zip(*columns, strict=True), start + 1):
                sheet.write_row(row, 0, cells)

        sheet = book.add_worksheet("Codebook")
        sheet.write_row(0, 0, ["variable", "question", "kind", "answers"], bold)
        sheet.set_column(0, 3, 30)
        for row, one in enumerate(variables, 1):
            answers = "; ".join(f"{plain_code(code)} = {one.labels[code]}" for code in one.labels if code in one.scale)
            for column, text in enumerate((one.name, one.label, one.kind, answers)):
                sheet.write_string(row, column, text)
    if any(variable.missing or len(variable.gaps) > 1 for variable in variables):
        return [Notice("Excel has no missing codes: missing answers are blank. Labels are on the sheet Codebook.")]
    return []
