"""One item inside pyqtgraph's axes that paints a whole panel. The stock scatter item is twenty times slower."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QImage, QPainter, QPen, QPolygonF, QTransform
from PySide6.QtWidgets import QApplication

from crosscut.report import Line, Panel, Points, Rectangles
from crosscut.report.labels import place_labels
from crosscut.report.palette import CELL_TEXT, MUTED
from crosscut_analysis.types import Flags, Floats, Ints

from .. import theme
from .painting import PIXELS_PER_POINT, ink, paint_points

_REACH = 9  # pixels within which the pointer is on a point


class Marks(pg.GraphicsObject):
    def __init__(self, panel: Panel) -> None:
        super().__init__()
        self.panel = panel
        self.lit: Flags | None = None  # by row number, whether a respondent is selected; the last is False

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
        on_top = []
        for mark in panel.marks:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, isinstance(mark, Line))
            if isinstance(mark, Points):
                x, y = _pixels(transform, mark.x, mark.y)
                if self.lit is None or mark.rows is None:
                    paint_points(painter, mark, x, y, frame)
                else:
                    lit = np.flatnonzero(self.lit.take(mark.rows, mode="clip"))
                    paint_points(painter, replace(mark, opacity=mark.opacity * 0.22), x, y, frame)
                    on_top.append((replace(mark, opacity=1, size=mark.size * 1.2), x[lit], y[lit]))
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
        for selected in on_top:
            paint_points(painter, *selected, frame)
        self._paint_labels(painter, transform, frame)

    def describe(self, place: QPointF) -> str:
        """The hover text for a place in the scene."""
        mark, index = self._at(place)
        return mark.describe(index) if mark and mark.describe else ""

    def choice(self, place: QPointF) -> Mapping[str, Any]:
        """The settings that a click there would choose."""
        if self.panel.settings:
            return self.panel.settings
        if not any(isinstance(mark, Points | Rectangles) and mark.choose for mark in self.panel.marks):
            return {}
        mark, index = self._at(place)
        return mark.choose(index) if mark and mark.choose else {}

    def members(self, place: QPointF) -> Ints | None:
        """The row numbers of those whom the point there stands for."""
        mark, index = self._at(place)
        if not isinstance(mark, Points):
            return None
        return mark.members(index) if mark.members else None if mark.rows is None else mark.rows[[index]]

    def enclosed(self, outline: QPolygonF) -> Ints:
        """The row numbers of the respondents inside an outline in the scene. A painted mask is quick for any number."""
        box = outline.boundingRect().toAlignedRect().adjusted(-2, -2, 2, 2)
        mask = QImage(box.size(), QImage.Format.Format_Grayscale8)
        mask.fill(0)
        with QPainter(mask) as painter:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(Qt.GlobalColor.white)
            painter.drawPolygon(outline.translated(-box.x(), -box.y()), Qt.FillRule.WindingFill)
        pixels, found = np.frombuffer(mask.constBits(), np.uint8).reshape(box.height(), -1), [np.empty(0, int)]
        for mark in self.panel.marks:
            if isinstance(mark, Points) and mark.rows is not None:
                x, y = _pixels(self.sceneTransform(), mark.x, mark.y)
                across, down = np.clip(x - box.x(), 0, box.width() - 1), np.clip(y - box.y(), 0, box.height() - 1)
                cells = down.astype(np.int32) * pixels.shape[1] + across.astype(np.int32)
                found.append(mark.rows.compress(pixels.take(cells) > 0))
        return np.concatenate(found)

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
