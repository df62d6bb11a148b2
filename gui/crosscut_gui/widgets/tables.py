"""Read-only tables that ask for a cell only when it is on screen, and so scroll any number of rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from crosscut.data.dataset import Dataset
from crosscut.data.variable import Variable
from crosscut.export.presenting import presented_column
from crosscut.words import code_text
from crosscut_analysis.types import Flags

from .. import theme
from .basics import tip

if TYPE_CHECKING:
    import pandas as pd

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()
# Looking up a Qt enum is slow, and a view asks for each cell in many roles.
_DISPLAY, _TIP, _ALIGN, _COLOUR, _FILL = (
    int(role)
    for role in (Role.DisplayRole, Role.ToolTipRole, Role.TextAlignmentRole, Role.ForegroundRole, Role.BackgroundRole)
)
_LEFT, _RIGHT = (
    Qt.AlignmentFlag.AlignVCenter | side for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
)


@dataclass(frozen=True)
class Column:
    title: str
    text: Callable[[int], str]
    numeric: bool = False
    about: str = ""
    faint: Callable[[int], bool] | None = None


class Cells(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.rows = 0
        self.columns: Sequence[Column] = ()
        self.row_title: Callable[[int], str] = str
        self.lit: Flags | None = None  # rows that are selected elsewhere

    def set(self, rows: int, columns: Sequence[Column]) -> None:
        self.beginResetModel()
        self.rows, self.columns = rows, columns
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return self.rows

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _FILL and self.lit is not None:
            return theme.colour("chosen") if self.lit[index.row()] else None
        if role not in (_DISPLAY, _TIP, _ALIGN, _COLOUR):
            return None
        column = self.columns[index.column()]
        if role == _ALIGN:
            return _RIGHT if column.numeric else _LEFT
        if role == _COLOUR:
            return theme.colour("faint") if column.faint and column.faint(index.row()) else None
        text = column.text(index.row())
        return text if role == _DISPLAY else tip(text) if len(text) > 12 else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return self.row_title(section) if role == _DISPLAY and section < self.rows else None
        if section >= len(self.columns):
            return None
        column = self.columns[section]
        return {_DISPLAY: column.title, _TIP: tip(column.about), _ALIGN: _RIGHT if column.numeric else _LEFT}.get(role)


class _Header(QHeaderView):
    def sizeHint(self) -> QSize:
        """Qt's own would measure a thousand titles."""
        return QSize(0, self.fontMetrics().height() + 9)


class Table(QTableView):
    def __init__(self, name: str, cells: Cells | None = None) -> None:
        super().__init__()
        self.cells = cells or Cells()
        self.setHorizontalHeader(_Header(Qt.Orientation.Horizontal))
        self.setModel(self.cells)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setHighlightSections(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.verticalHeader().hide()

    def show_columns(self, rows: int, columns: Sequence[Column], stretch: int | None = None) -> None:
        """Columns are as wide as their first rows need, and the one numbered `stretch` takes the rest."""
        self.cells.set(rows, columns)
        metrics = self.fontMetrics()
        for place, column in enumerate(columns[:60]):
            longest = max([column.title, *map(column.text, range(min(rows, 60)))], key=len)
            self.setColumnWidth(place, min(metrics.horizontalAdvance(longest) + 24, 420))
        if stretch is not None:
            self.horizontalHeader().setSectionResizeMode(stretch, QHeaderView.ResizeMode.Stretch)

    def show_frame(self, frame: "pd.DataFrame") -> None:
        self.show_columns(len(frame), [_frame_column(str(name), values) for name, values in frame.items()])

    def show_data(self, data: Dataset, labels: bool = True) -> None:
        self.cells.row_title = lambda row: str(data.row_numbers[row])
        self.cells.set(len(data), [_data_column(variable, labels) for variable in data.variables.values()])
        self.horizontalHeader().setDefaultSectionSize(self.fontMetrics().averageCharWidth() * 18)
        self.verticalHeader().show()
        self.setShowGrid(True)

    def chosen_rows(self) -> list[int]:
        selection = self.selectionModel().selection()
        spans = (selection.at(place) for place in range(selection.count()))
        return sorted({row for span in spans for row in range(span.top(), span.bottom() + 1)})


def _frame_column(name: str, series: "pd.Series") -> Column:
    shown = presented_column(name, series)
    return Column(shown.heading, lambda row: shown.text(shown.values[row]), shown.decimals is not None, about=name)


def _data_column(variable: Variable, labels: bool) -> Column:
    def text(row: int) -> str:
        code = variable.level(variable.cells[row])
        return (labels and variable.labels.get(code)) or code_text(code)

    def is_missing(row: int) -> bool:
        return not variable.is_answer[variable.cells[row]]

    return Column(variable.name, text, about=variable.label, faint=is_missing)
