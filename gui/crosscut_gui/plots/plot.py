"""One panel on screen."""

import html
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication, QGraphicsGridLayout

from crosscut.report import Axis, Panel

from .. import theme
from .marks import Marks


class Plot(pg.GraphicsWidget):
    """One panel: a view, two axes and a title. pyqtgraph's PlotItem takes five times as long to build."""

    def __init__(self, panel: Panel) -> None:
        super().__init__()
        self.vb, self.marks = pg.ViewBox(self, enableMenu=False), Marks(panel)
        self.vb.disableAutoRange()
        self.vb.addItem(self.marks, ignoreBounds=True)
        self._shown: dict[str, Any] = {}
        self._zoomed = False
        self.vb.sigRangeChangedManually.connect(self._note_zoom)
        self.vb.sigResized.connect(self._keep_whole)
        self._grid, self._axes = QGraphicsGridLayout(self), dict[str, Any]()
        self._grid.setSpacing(0)
        self._grid.addItem(self.vb, 0, 1)
        for side, place in () if panel.bare else (("left", (0, 0)), ("bottom", (1, 1))):
            axis = self._axes[side] = pg.AxisItem(
                side, theme.colour("edge"), theme.colour("text"), linkView=self.vb, parent=self
            )
            axis.enableAutoSIPrefix(False)
            axis.setStyle(maxTickLevel=0, maxTextLevel=0, tickLength=4, hideOverlappingLabels=side == "left" and 12)
            axis.setTickDensity(1.3)
            self._grid.addItem(axis, *place)

    @property
    def axis_width(self) -> float:
        return self._axes["left"].maximumWidth() if self._axes else 0

    def show_panel(self, panel: Panel) -> None:
        self.marks.panel = panel
        if self._differs("title room", room := (16 if panel.bare else 22) * bool(panel.title)):
            self._grid.setContentsMargins(0, room, 0, 0)
        self._show_axes()
        self.vb.setMouseEnabled(*[panel.equal_scales and not panel.bare] * 2)  # elsewhere the wheel scrolls the page
        self.vb.setAspectLocked(panel.equal_scales)
        self.show_whole()
        self.update()

    def paint(self, painter: QPainter, *_: Any) -> None:
        panel, font = self.marks.panel, QApplication.font()
        font.setBold(not panel.bare)
        font.setPointSizeF(font.pointSizeF() - panel.bare)
        painter.setFont(font)
        painter.setPen(theme.colour("faint" if panel.bare else "text"))
        view = self.vb.geometry()
        title = painter.fontMetrics().elidedText(panel.title, Qt.TextElideMode.ElideRight, int(self.width()))
        left = min(
            view.center().x() - (width := painter.fontMetrics().horizontalAdvance(title)) / 2, self.width() - width
        )
        painter.drawText(QPointF(left, view.top() - 5), title)

    def show_whole(self) -> None:
        self._zoomed = False
        panel = self.marks.panel
        self.vb.setRange(xRange=panel.x.limits, yRange=panel.y.limits, padding=0)
        self.vb.updateMatrix()  # or the change would cost a second paint

    def _show_axes(self) -> None:
        panel = self.marks.panel
        if not panel.bare and self.getViewWidget():
            self._show_axis("bottom", panel.x)
            self._show_axis("left", panel.y)

    def _show_axis(self, side: str, axis: Axis) -> None:
        drawn = self._axes[side]
        metrics, title = self.getViewWidget().fontMetrics(), axis.title
        room = int(self.vb.height() if side == "left" else self.vb.width()) + 10
        if metrics.horizontalAdvance(title) > room:
            title = metrics.elidedText(title.partition(" (")[0], Qt.TextElideMode.ElideRight, max(room, 80))
        if self._differs(f"{side} title", title):
            drawn.setLabel(html.escape(title), color=theme.colour("text").name())
            drawn.resizeEvent()  # which is where pyqtgraph centres it
        ticks = axis.ticks
        if ticks and side == "bottom":
            slot = max(room // len(ticks) - 6, 24)
            ticks = [(place, metrics.elidedText(text, Qt.TextElideMode.ElideRight, slot)) for place, text in ticks]
        if self._differs(f"{side} ticks", ticks):
            drawn.setTicks(None if ticks is None else [list(ticks)])
            if side == "left":
                texts = (
                    ["−0.00"]
                    if axis.ticks is None
                    else [line for _, text in axis.ticks for line in text.split("\n")] or [""]
                )
                drawn.setWidth(max(map(metrics.horizontalAdvance, texts)) + 14 * any(texts) + 18 * bool(axis.title) + 2)
            else:
                drawn.setHeight(20 * bool(axis.title) + 2 if axis.ticks == [] else None)

    def _differs(self, what: str, value: Any) -> bool:
        differs = what not in self._shown or self._shown[what] != value
        self._shown[what] = value
        return differs

    def _note_zoom(self) -> None:
        self._zoomed = True

    def _keep_whole(self) -> None:
        self._show_axes()
        if not self._zoomed:
            self.show_whole()
