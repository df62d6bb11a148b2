"""A figure's panels, with pan, zoom, hover and the lasso."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QToolTip

from crosscut.report import Figure
from crosscut_analysis.types import Flags, Ints

from .. import theme
from ..widgets.basics import tip
from .lasso import Lasso
from .plot import Plot


class Canvas(pg.GraphicsView):
    chosen = Signal(object)  # the settings that a click chose
    selected = Signal(object)  # row numbers

    def __init__(self) -> None:
        super().__init__()
        self.figure: Figure | None = None
        self.plots: list[Plot] = []
        self._shape: Any = None
        self.lassoing = False  # whether a plain drag draws a lasso, as one with Shift always does
        self._lasso: Lasso | None = None
        self._lit: Flags | None = None
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setBackground(theme.colour("base"))
        self.scene().sigMouseMoved.connect(self._hover)
        self.scene().sigMouseClicked.connect(self._click)

    def show_figure(self, figure: Figure) -> None:
        self.figure = figure
        shape = figure.columns, [(panel.bare, panel.span) for panel in figure.panels], theme.is_dark()
        if shape != self._shape:
            self._shape = shape
            self.setBackground(theme.colour("base"))
            for plot in self.plots:
                self.scene().removeItem(plot)
            self.plots = [Plot(panel) for panel in figure.panels]
            for plot in self.plots:
                self.scene().addItem(plot)
        for plot, panel in zip(self.plots, figure.panels, strict=True):
            plot.marks.lit = self._lit
            plot.show_panel(panel)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if vars(self).get("figure"):  # pyqtgraph resizes a view before it is built
            self._arrange()

    def _arrange(self) -> None:
        """All columns' views are equally wide, however much room their axes take."""
        assert self.figure
        cells, count = self.figure.cells(self.figure.columns), self.figure.columns
        left, top, right, bottom, gap = (0, 0, 0, 0, 4) if self.figure.panels[0].bare else (4, 8, 12, 4, 10)
        placed = list(zip(self.plots, cells, strict=True))
        axes = [
            max((plot.axis_width for plot, cell in placed if cell[1] == place), default=0) for place in range(count)
        ]
        each = max((self.width() - left - right - sum(axes) + gap) / count - gap, 20)
        starts = [left + sum(axes[: place + 1]) + place * (each + gap) for place in range(count)]
        height = (self.height() - top - bottom + gap) / (cells[-1][0] + 1) - gap
        for plot, (row, column, span) in placed:
            x = starts[column] - plot.axis_width
            plot.setGeometry(QRectF(x, top + row * (height + gap), starts[column + span - 1] + each - x, height))

    def light(self, rows: Ints) -> None:
        """Show these respondents as selected."""
        self._lit = np.bincount(rows, minlength=rows.max() + 2) > 0 if len(rows) else None
        for plot in self.plots:
            plot.marks.lit = self._lit
            plot.marks.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = self.mapToScene(event.position().toPoint())
        plot, wanted = self._plot_at(place), self.lassoing or event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if wanted and plot and plot.marks.panel.shows_respondents and event.button() == Qt.MouseButton.LeftButton:
            self._drop_lasso()
            self._lasso = Lasso(plot.marks, place)
            self.scene().addItem(self._lasso)
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._lasso:
            self._lasso.extend(self.mapToScene(event.position().toPoint()))
        else:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not (lasso := self._lasso):
            super().mouseReleaseEvent(event)
            return
        self._drop_lasso()
        if lasso.marks.scene():  # a new figure may have come meanwhile
            rows = (
                lasso.marks.members(lasso.polygon().first())
                if lasso.is_a_click
                else lasso.marks.enclosed(lasso.polygon())
            )
            self._select(np.empty(0, int) if rows is None else rows, event.modifiers())

    def _drop_lasso(self) -> None:
        if self._lasso:
            self.scene().removeItem(self._lasso)
        self._lasso = None

    def _select(self, rows: Ints, keys: Qt.KeyboardModifier) -> None:
        adding = keys & Qt.KeyboardModifier.ControlModifier
        self.selected.emit(np.union1d(rows, np.flatnonzero(self._lit)) if adding and self._lit is not None else rows)

    def height_needed(self) -> int:
        """Enough that no line of a list runs into the next."""
        if not self.figure:
            return 0
        lists = [panel.y.ticks or () for panel in self.figure.panels]
        lines = max(len(ticks) * max((text.count("\n") + 1 for _, text in ticks), default=0) for ticks in lists)
        rows = self.figure.cells(self.figure.columns)[-1][0] + 1
        return rows * max(lines * (self.fontMetrics().height() + 1) + 85, 150)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            QTimer.singleShot(0, self, self._redraw)  # not while Qt is still restyling its widgets

    def _redraw(self) -> None:
        if self.figure:
            self.show_figure(self.figure)

    def _plot_at(self, place: QPointF) -> Plot | None:
        return next((plot for plot in self.plots if plot.sceneBoundingRect().contains(place)), None)

    def _hover(self, place: QPointF) -> None:
        plot, text = self._plot_at(place), ""
        clickable = plot is not None and bool(plot.marks.choice(place))
        lassoing = self.lassoing and plot is not None and plot.marks.panel.shows_respondents
        plain = Qt.CursorShape.CrossCursor if lassoing else Qt.CursorShape.ArrowCursor
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if clickable else plain)
        if plot and not plot.marks.panel.bare and QApplication.mouseButtons() == Qt.MouseButton.NoButton:
            text = plot.marks.describe(place)
        QToolTip.showText(self.viewport().mapToGlobal(self.mapFromScene(place)), tip(text), self)

    def _click(self, event: Any) -> None:
        if plot := self._plot_at(event.scenePos()):
            if settings := plot.marks.choice(event.scenePos()):
                self.chosen.emit(settings)
            elif event.double():
                plot.show_whole()
            elif (rows := plot.marks.members(event.scenePos())) is not None:
                self._select(rows, event.modifiers())
