"""A figure's legend, as a list beside it."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from crosscut.report import Key

from ..widgets.basics import column, empty, framed, label, row
from .painting import ink, paint_marker


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.keys: list[Key] = []
        self._lines = column(spacing=3)
        self.setLayout(self._lines)

    def show_keys(self, keys: Sequence[Key]) -> None:
        if list(keys) == self.keys:
            return
        self.keys = list(keys)
        empty(self._lines)
        for key in keys:
            text = label(key.text, "" if key.colour else "heading", wrap=True)
            text.setAlignment(Qt.AlignmentFlag.AlignTop)
            text.setMinimumWidth(1)
            self._lines.addWidget(framed(row(_Swatch(key), (text, 1), spacing=4)) if key.colour else text)


class _Swatch(QWidget):
    def __init__(self, key: Key) -> None:
        super().__init__()
        self._key = key
        self.setFixedWidth(14)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            centre = QPointF(7, self.fontMetrics().height() / 2)
            paint_marker(painter, self._key.shape, centre, 4.5, ink(self._key.colour or ""))
