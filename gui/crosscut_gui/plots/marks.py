"""One item inside pyqtgraph's axes that paints a whole panel. The stock scatter item is twenty times slower."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen, QTransform
from PySide6.QtWidgets import QApplication

from crosscut.report import Line, Panel, Points, Rectangles
from crosscut.report.labels import place_labels
from crosscut.report.palette import CELL_TEXT, MUTED
from crosscut_analysis.types import Floats

from .. import theme
from .painting import PIXELS_PER_POINT, ink, paint_points

_REACH = 9  # pixels within which the pointer is on a point


class Marks(pg.GraphicsObject):
    def __init__(self, panel: Panel) -> None:
        super().__init__()
        self.panel = panel

    def boundingRect(self) -> QRectF:
        return self.viewRect() or QRectF()

    def viewTransformChanged(self) -> None:
        super().viewTransformChanged()
        self.prepareGeometryChange()

    def paint(self, painter: QPainter, *_: Any) -> None:
        transform, panel = painter.worldTransform(), self.panel
        frame = transform.mapRect(self.boundingRect())
        painter.setWorldTransform(QTransform())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if not panel.bare:
            painter.setPen(QPen(ink(MUTED, 0.55), 1))
            origin = transform.map(QPointF(panel.x.guide or 0, panel.y.guide or 0))
            if panel.x.guide is not None:
                painter.drawLine(QLineF(origin.x(), frame.top(), origin.x(), frame.bottom()))
            if panel.y.guide is not None:
                painter.drawLine(QLineF(frame.left(), origin.y(), frame.right(), origin.y()))
        for mark in panel.marks:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, isinstance(mark, Line))
            if isinstance(mark, Points):
                paint_points(painter, mark, *_pixels(transform, mark.x, mark.y), frame)
            elif isinstance(mark, Line):
                style = Qt.PenStyle.DashLine if mark.dashed else Qt.PenStyle.SolidLine
                pen = QPen(ink(mark.colour, mark.opacity), mark.width * PIXELS_PER_POINT, style, Qt.PenCapStyle.FlatCap)
                painter.strokePath(pg.arrayToQPath(*_pixels(transform, mark.x, mark.y), connect="finite"), pen)
            elif isinstance(mark, Rectangles):
                corners = *_pixels(transform, mark.left, mark.top), *_pixels(transform, mark.right, mark.bottom)
                boxes = [
                    QRectF(QPointF(*one[:2]), QPointF(*one[2:])).normalized() for one in zip(*corners, strict=True)
                ]
                for box, colour in zip(boxes, mark.colours, strict=True):
                    painter.fillRect(box, ink(colour))
                painter.setPen(ink(CELL_TEXT))
                for box, text in zip(boxes, mark.texts, strict=False):
                    if box.height() > 0.8 * painter.fontMetrics().height():
                        painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
        self._paint_labels(painter, transform, frame)

    def describe(self, place: QPointF) -> str:
        """The hover text for a place in the scene."""
        mark, index = self._at(place)
        return mark.describe(index) if mark and mark.describe else ""

    def choice(self, place: QPointF) -> Mapping[str, Any]:
        """The settings that a click there would choose."""
        if self.panel.settings:
            return self.panel.settings
        if not any(isinstance(mark, Points) and mark.choose for mark in self.panel.marks):
            return {}
        mark, index = self._at(place)
        return mark.choose(index) if isinstance(mark, Points) and mark.choose else {}

    def _at(self, place: QPointF) -> tuple[Points | Rectangles | None, int]:
        transform, at = self.sceneTransform(), self.mapFromScene(place)
        nearest = float(_REACH)
        found: tuple[Points | Rectangles | None, int] = None, 0
        for mark in self.panel.marks:
            if isinstance(mark, Points) and mark.describe and len(mark.x):
                across, down = _pixels(transform, mark.x, mark.y)
                distances = np.nan_to_num((across - place.x()) ** 2 + (down - place.y()) ** 2, nan=np.inf)
                index = int(distances.argmin())
                if distances[index] <= (nearest + 1) ** 2:  # a mark painted later wins a near tie
                    nearest, found = float(np.sqrt(distances[index])), (mark, index)
            elif isinstance(mark, Rectangles) and mark.describe:
                within = (mark.left - at.x()) * (mark.right - at.x()) <= 0
                within &= (mark.bottom - at.y()) * (mark.top - at.y()) <= 0
                found = (mark, int(within.argmax())) if within.any() else found
        return found

    def _paint_labels(self, painter: QPainter, transform: QTransform, frame: QRectF) -> None:
        font = QApplication.font()
        font.setPointSizeF(font.pointSizeF() * 0.9)
        painter.setFont(font)
        metrics = QFontMetricsF(font)

        def measure(text: str) -> tuple[float, float]:
            return metrics.horizontalAdvance(text), metrics.height()

        backing = theme.colour("base")
        backing.setAlphaF(0.72)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        bounds = frame.x(), frame.y(), frame.width(), frame.height()
        for label in place_labels(self.panel, lambda x, y: np.column_stack(_pixels(transform, x, y)), measure, bounds):
            box = QRectF(0, 0, *measure(label.text))
            box.moveCenter(QPointF(*label.centre))
            painter.setPen(QPen(ink(label.colour, text=True), 0.7))
            if label.leader:
                painter.drawLine(QLineF(*label.leader))
            painter.fillRect(box, backing)
            painter.drawText(QPointF(box.left(), box.top() + metrics.ascent()), label.text)


def _pixels(transform: QTransform, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    return x * transform.m11() + transform.dx(), y * transform.m22() + transform.dy()
