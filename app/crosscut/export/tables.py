"""Tables as files, and for the clipboard."""

import html
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import CrosscutError, unknown
from ..files import as_plain_text, csv_encoding, replacing
from ..report import Report
from .formats import TABLE_FORMATS
from .latex import latex_table
from .presenting import Presented, presented

if TYPE_CHECKING:
    import pandas as pd

# Rows and columns. Word's and Excel's columns, and Excel's rows, are their own limits.
_LIMITS = {"docx": (20_000, 63), "tex": (20_000, 63), "xlsx": (1_048_000, 16_384), "clipboard": (100_000, 1000)}


def fits(frame: "pd.DataFrame", form: str) -> bool:
    return form not in _LIMITS or all(size <= most for size, most in zip(frame.shape, _LIMITS[form], strict=True))


def save_table(report: Report, name: str, path: Path) -> None:
    """CSV keeps the names and the digits that scripts rely on; the other formats are for readers."""
    form = path.suffix.lower().removeprefix(".")
    if form not in TABLE_FORMATS:
        raise unknown("table format", form, TABLE_FORMATS)
    if form == "csv":
        save_csv(report.tables[name], path)
        return
    table = _presented_for(report, name, form)
    with replacing(path) as scratch:
        if form == "tex":
            scratch.write_text(latex_table(table), "utf-8")
        elif form == "xlsx":
            _save_workbook(table, scratch)
        else:
            from .word import WordDocument

            document = WordDocument()
            document.table(table)
            document.save(scratch)


def save_csv(table: "pd.DataFrame", path: Path) -> None:
    def guarded(column: "pd.Series") -> "pd.Series":
        changed = {text: safe for text in column.unique() if (safe := as_plain_text(text)) is not text}
        return column.replace(changed) if changed else column

    texts = {name: guarded(column) for name, column in table.items() if column.dtype.kind == "O"}
    text = table.assign(**texts).rename(columns=as_plain_text).to_csv(index=False, lineterminator="\n")
    with replacing(path) as scratch:
        scratch.write_text(text, csv_encoding(text), newline="")


def for_clipboard(report: Report, name: str) -> tuple[str, str]:
    """As HTML, which word processors and spreadsheets paste as a table, and as text with tabs."""
    table = _presented_for(report, name, "clipboard")

    def cell(text: str, is_number: bool) -> str:
        return text.replace("−", "-").replace(",", "") if is_number else str(as_plain_text(re.sub(r"\s", " ", text)))

    numeric = [column.decimals is not None for column in table.columns]
    rows = [
        [cell(column.heading, False) for column in table.columns],
        *(list(map(cell, row, numeric)) for row in table.rows),
    ]
    return html_table(table, rows), "".join("\t".join(row) + "\n" for row in rows)


def html_table(table: Presented, rows: Sequence[Sequence[str]] = ()) -> str:
    """`rows`, with the headings first, stand in for the table's own texts."""
    head, *body = rows or [tuple(column.heading for column in table.columns), *table.rows]
    sides = ["left" if column.decimals is None else "right" for column in table.columns]

    def line(texts: Sequence[str], tag: str) -> str:
        cells = (f'<{tag} align="{side}">{html.escape(text)}</{tag}>' for text, side in zip(texts, sides, strict=True))
        return f"<tr>{''.join(cells)}</tr>"

    lines = "\n".join(line(row, "td") for row in body)
    return f"<table><thead>{line(head, 'th')}</thead><tbody>\n{lines}</tbody></table>\n<p>{html.escape(table.note)}</p>"


def _presented_for(report: Report, name: str, form: str) -> Presented:
    if not fits(report.tables[name], form):
        rows, columns = _LIMITS[form]
        raise CrosscutError(f"This takes tables of up to {rows:,} rows and {columns:,} columns. Export it as CSV.")
    return presented(report, name)


def _save_workbook(table: Presented, path: Path) -> None:
    import xlsxwriter

    with (
        path.open("wb") as file,
        xlsxwriter.Workbook(file, {"constant_memory": True, "nan_inf_to_errors": True}) as book,
    ):
        sheet, styles = book.add_worksheet("Table"), []
        for place, column in enumerate(table.columns):
            digits = "General" if column.decimals is None else f"0.{'0' * column.decimals}".rstrip(".")
            styles.append(book.add_format({"num_format": digits}))
            sheet.set_column(
                place, place, min(max(map(len, [column.heading, *map(column.text, column.values[:200])])) + 2, 60)
            )
            side = "left" if column.decimals is None else "right"
            sheet.write_string(0, place, column.heading, book.add_format({"bold": True, "bottom": 1, "align": side}))
        sheet.freeze_panes(1, 0)
        row = 0
        for row, values in enumerate(zip(*(column.values for column in table.columns), strict=True), 1):
            for place, (value, column) in enumerate(zip(values, table.columns, strict=True)):
                if column.decimals is None:
                    sheet.write_string(row, place, column.text(value))
                elif value == value:
                    sheet.write_number(row, place, value, styles[place])
        sheet.write_string(row + 2, 0, table.note)
