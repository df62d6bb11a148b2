"""A small table whose last columns can be typed in, and the answers that dialogs list in it."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem

from crosscut.data.codebook import frequencies
from crosscut.data.variable import Code, Variable
from crosscut.words import listed

from .. import theme

_Trigger = QAbstractItemView.EditTrigger


def answers_of(variables: Sequence[Variable], missing: bool = False) -> list[tuple[Code, str, int]]:
    """(code, labels, count) over all these variables; with `missing`, the declared non-answers too."""
    counts: Counter[Code] = Counter()
    for variable in variables:
        given = frequencies(variable)
        counts.update({code: n for code, n, absent in given if code not in variable.gaps and (missing or not absent)})
    return [
        (
            code,
            listed(dict.fromkeys(one.labels[code] for one in variables if code in one.labels), 3, "or"),
            counts[code],
        )
        for code in sorted(counts, key=lambda code: (isinstance(code, str), code))
    ]


class Sheet(QTableWidget):
    dropped = Signal(object, int)  # the rows that were dragged, and the row that they were let go on

    def __init__(
        self, name: str, titles: Sequence[str], rows: Sequence[Sequence[str]], typed: int, stretch: Sequence[int]
    ) -> None:
        """The last `typed` columns can be edited."""
        super().__init__(len(rows), len(titles))
        self.drags = False
        self._grabbed: QPoint | None = None
        self._fixed = len(titles) - typed
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setHorizontalHeaderLabels(list(titles))
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setDefaultSectionSize(80)
        for field in stretch:
            self.horizontalHeader().setSectionResizeMode(field, QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setEditTriggers(_Trigger.AnyKeyPressed | _Trigger.EditKeyPressed | _Trigger.DoubleClicked)
        self.clicked.connect(lambda index: index.column() >= self._fixed and self.edit(index))
        for place, texts in enumerate(rows):
            for field, text in enumerate(texts):
                item = QTableWidgetItem(text)
                if field < self._fixed:
                    item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
                else:
                    item.setBackground(theme.colour("note"))
                self.setItem(place, field, item)

    def texts(self, field: int) -> list[str]:
        return [item.text().strip() for place in range(self.rowCount()) if (item := self.item(place, field))]

    def set_texts(self, field: int, texts: Sequence[str]) -> None:
        """Without announcing each change."""
        self.blockSignals(True)
        for place, text in enumerate(texts):
            if item := self.item(place, field):
                item.setText(text)
        self.blockSignals(False)

    def chosen_rows(self) -> list[int]:
        return sorted(index.row() for index in self.selectionModel().selectedRows())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isalnum() and self.currentColumn() < self._fixed < self.columnCount():
            self.setCurrentCell(self.currentRow(), self._fixed)
        super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        grabs = self.drags and 0 <= index.column() < self._fixed and not event.modifiers()
        self._grabbed = event.position().toPoint() if grabs else None
        if not (grabs and index.row() in self.chosen_rows()):  # taking hold of a selection keeps it
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grabbed is None:
            super().mouseMoveEvent(event)
        elif (over := self.indexAt(event.position().toPoint())).isValid():
            self.viewport().setCursor(Qt.CursorShape.DragMoveCursor)
            selection = self.selectionModel()
            selection.setCurrentIndex(over, selection.SelectionFlag.NoUpdate)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        grabbed, self._grabbed = self._grabbed, None
        self.viewport().unsetCursor()
        onto = self.rowAt(event.position().toPoint().y())
        if grabbed is None:
            super().mouseReleaseEvent(event)
        elif onto >= 0 and onto not in self.chosen_rows():
            self.dropped.emit(self.chosen_rows(), onto)
        elif onto >= 0:
            self.selectRow(onto)
