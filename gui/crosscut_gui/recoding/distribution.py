"""A variable's answers and their counts, as a table with bars."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from crosscut.data.codebook import frequencies
from crosscut.data.variable import Variable
from crosscut.words import code_text, rounded

from .. import theme
from ..widgets.tables import Column, Index, Table

_MOST_LINES = 100
Line = tuple[str, str, int, bool]  # code, label, count, is missing


class Distribution(Table):
    def __init__(self, name: str = "Answers") -> None:
        super().__init__(name)
        self.lines: list[Line] = []
        self.setItemDelegateForColumn(3, _Bars(self))

    def show_variable(self, variable: Variable | None) -> None:
        self.show_lines(lines_of(variable) if variable else [])

    def show_lines(self, lines: list[Line]) -> None:
        self.lines = lines

        def is_missing(row: int) -> bool:
            return lines[row][3]

        columns = [
            Column("Code", lambda row: lines[row][0], numeric=True, faint=lambda _: True),
            Column("Answer", lambda row: lines[row][1], faint=is_missing),
            Column("People", lambda row: f"{lines[row][2]:,}", numeric=True, faint=is_missing),
            Column("", lambda _: ""),
        ]
        self.show_columns(len(lines), columns, stretch=1)
        self.setColumnWidth(3, 70)


def lines_of(variable: Variable) -> list[Line]:
    if len(variable.answers) <= (20 if variable.kind == "numeric" else _MOST_LINES):
        return [
            (
                "" if variable.holds_text and code not in variable.labels else code_text(code),
                _answer(variable, code, missing),
                count,
                missing,
            )
            for code, count, missing in frequencies(variable)
            if count or len(variable.scale) <= 30
        ]
    given = np.flatnonzero(variable.is_answer & (variable.counts > 0))
    counts = variable.counts[given]
    if variable.kind in ("numeric", "ordinal") and np.isfinite(variable.answers).all():
        totals, edges = np.histogram(variable.answers, 12, weights=counts)
        lines = [
            ("", f"{rounded(edges[band])} to {rounded(edges[band + 1])}", int(total), False)
            for band, total in enumerate(totals)
        ]
    else:
        commonest = np.argsort(-counts, kind="stable")[:_MOST_LINES]
        lines = [("", variable.label_of(variable.level(given[one])), int(counts[one]), False) for one in commonest]
        lines.append(
            ("", f"{len(given) - len(commonest):,} other answers", variable.valid - int(counts[commonest].sum()), False)
        )
    for level in np.flatnonzero(~variable.is_answer & (variable.counts > 0)):
        code = variable.level(level)
        lines.append((code_text(code), _answer(variable, code, True), int(variable.counts[level]), True))
    return lines


def _answer(variable: Variable, code: float | str, missing: bool) -> str:
    return f"{variable.label_of(code)} · missing" if missing else variable.label_of(code)


class _Bars(QStyledItemDelegate):
    def __init__(self, table: Distribution) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        lines = self._table.lines
        _, _, count, missing = lines[index.row()]
        bar = QRectF(option.rect).adjusted(4, 6, -4, -6)
        bar.setWidth(bar.width() * count / max(1, *(line[2] for line in lines)))
        painter.fillRect(bar, theme.colour("edge" if missing else "fill"))
