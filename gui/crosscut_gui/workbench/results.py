"""A report on screen: its figures, and the tables behind them."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QSplitter, QTabBar

from crosscut.report import Report

from ..plots.canvas import Canvas
from ..plots.legend import Legend
from ..widgets.basics import button, column, framed, literal, row, scrolling
from ..widgets.tables import Table
from .alpha_bar import AlphaBar

_TABLE_HEIGHT = 200


class Chooser(QTabBar):
    """Tabs for the named parts of a report, which remember the user's choice from one report to the next."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setExpanding(False)
        self._titles: dict[str, str] = {}

    @property
    def current(self) -> str:
        return self.tabData(self.currentIndex()) or ""

    def offer(self, titles: Mapping[str, str]) -> None:
        if titles == self._titles:
            return
        current, self._titles = self.current, dict(titles)
        self.blockSignals(True)
        while self.count():
            self.removeTab(0)
        for name, title in titles.items():
            self.setTabData(self.addTab(literal(title)), name)
        self.choose(current)
        self.blockSignals(False)

    def choose(self, name: str) -> None:
        """`name` may list alternatives, with spaces between."""
        for one in self._titles.keys() & name.split():
            self.setCurrentIndex(list(self._titles).index(one))


class Results(QSplitter):
    wants_table = Signal()  # another table has been asked for

    def __init__(self, legend: Legend) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self.legend = legend
        self.figures, self.tables = Chooser("Figures"), Chooser("Tables")
        self.canvas, self.alpha_bar, self.table = Canvas(), AlphaBar(), Table("Table")
        self.copy_table = button("Copy table", look="link")
        self.export_table = button("Export table…", look="link")
        self.fold = button("Show tables", lambda: self.open_tables(self.table.isHidden()), "link")
        self.lasso = button("Lasso", tooltip="Draw around people to select them. Shift does the same, and Ctrl adds.")
        self.lasso.setCheckable(True)
        self.lasso.toggled.connect(lambda on: setattr(self.canvas, "lassoing", on))
        above = row((self.figures, 1), self.lasso, spacing=4)
        above.setContentsMargins(6, 4, 8, 0)
        self._below = row((self.tables, 1), self.copy_table, self.export_table, self.fold, spacing=14)
        self._below.setContentsMargins(6, 0, 10, 0)
        self.addWidget(framed(column(above, (scrolling(self.canvas), 1), self.alpha_bar, spacing=0), "page"))
        self._lower = framed(column(self._below, (self.table, 1), spacing=0), "page")
        self.addWidget(self._lower)
        self.setChildrenCollapsible(False)
        self.setHandleWidth(1)
        self.setStretchFactor(0, 1)
        self.open_tables(False)
        self.tables.currentChanged.connect(self.wants_table)
        self.tables.tabBarClicked.connect(lambda: self.open_tables(True))

    @property
    def wanted_table(self) -> str | None:
        """None while the tables are folded away."""
        return None if self.table.isHidden() else self.tables.current

    def open_tables(self, open: bool) -> None:
        if open and not self.table.isHidden():
            return
        self.table.setVisible(open)
        self.export_table.setVisible(open)
        self.copy_table.setVisible(open)
        self.fold.setText("Hide tables" if open else "Show tables")
        self._lower.setMaximumHeight(10_000 if open else self.fontMetrics().height() + 16)
        if open:
            self.setSizes([self.height() - _TABLE_HEIGHT, _TABLE_HEIGHT])
            self.wants_table.emit()

    def show_report(self, report: Report, figure_name: str) -> None:
        has_slider = "strip" in report.figures
        self.figures.offer({name: title for name, title in report.figures.titles.items() if name != "strip"})
        with QSignalBlocker(self.figures):
            self.figures.choose(figure_name)
        self.tables.offer(report.tables.titles)
        figure = report.figures[self.figures.current]
        self.canvas.show_figure(figure)
        self.canvas.setMinimumHeight(self.canvas.height_needed())
        self.lasso.setVisible(any(panel.shows_respondents for panel in figure.panels))
        self.legend.show_keys(figure.legend)
        self.alpha_bar.setVisible(has_slider)
        if has_slider:
            self.alpha_bar.show_report(report)
        if not self.table.isHidden():
            self.table.show_frame(report.tables[self.tables.current])
