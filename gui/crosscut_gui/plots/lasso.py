"""The outline that the user draws around people."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsPolygonItem

from .. import theme
from .marks import Marks


class Lasso(QGraphicsPolygonItem):
    def __init__(self, marks: Marks, start: QPointF) -> None:
        super().__init__(QPolygonF([start]))
        self.marks = marks
        fill = QColor(theme.colour("accent"))
        fill.setAlphaF(0.1)
        self.setBrush(fill)
        self.setPen(QPen(theme.colour("accent"), 1.5, Qt.PenStyle.DashLine))
        self.setFillRule(Qt.FillRule.WindingFill)
        self.setZValue(1e6)

    def extend(self, place: QPointF) -> None:
        outline = self.polygon()
        outline.append(place)
        self.setPolygon(outline)

    @property
    def is_a_click(self) -> bool:
        box = self.polygon().boundingRect()
        return box.width() + box.height() < 8
