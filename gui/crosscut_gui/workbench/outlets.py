"""The ways in which an analysis's figures, tables and words leave its tab."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from crosscut.errors import CrosscutError
from crosscut.export.journals import Journal
from crosscut.project import Analysis
from crosscut.project.composition import Composition, PanelSource
from crosscut.report import Report
from crosscut.report.sheet import Block, Sheet

from ..session import Session
from ..widgets.basics import button, literal, row
from .copying import WriteupDialog, copy_figure, copy_table
from .exporting import FigureExport, TableExport
from .results import Results


class Outlets(QWidget):
    """They are enabled only while the result is up to date."""

    def __init__(self, session: Session, results: Results, analysis: Callable[[], Analysis]) -> None:
        super().__init__()
        self._session, self._results, self._analysis = session, results, analysis
        self._report: Report | None = None
        self.export = button(
            "Export figure…", self.export_figure, "primary", "Save it at an exact width, or for a journal."
        )
        self.more = button(
            "More", look="menu", tooltip="Copy the figure, add it to a figure for a paper, or get its caption."
        )
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.more.setMenu(self.menu)
        self.copy = button("Copy", self.copy_figure, tooltip="Copy the figure as a picture.")
        for narrow in (self.export, self.copy, self.more):
            narrow.setProperty("narrow", True)
        self.setLayout(row((self.export, 1), self.copy, self.more, spacing=4))
        results.export_table.clicked.connect(self._export_table)
        results.copy_table.clicked.connect(self._copy_table)
        self.offer(None)

    def offer(self, report: Report | None) -> None:
        self._report = report
        for widget in (self, self._results.export_table, self._results.copy_table):
            widget.setEnabled(report is not None)

    def export_figure(self) -> None:
        if self._report:
            stem = f"{self._analysis().name} {self._results.figures.current}"
            FigureExport(self, self._session, stem, self._sheet(self._report)).open()

    def copy_figure(self) -> None:
        if self._report:
            copy_figure(self, self._session, self._sheet(self._report), Journal())

    def _sheet(self, report: Report) -> Sheet:
        return Sheet([Block(report.figures[self._results.figures.current])])

    def _export_table(self) -> None:
        if self._report:
            name = self._results.tables.current
            TableExport(self, self._session, f"{self._analysis().name} {name}", self._report, name).open()

    def _copy_table(self) -> None:
        if self._report:
            copy_table(self, self._session, self._report, self._results.tables.current)

    def _fill_menu(self) -> None:
        project = self._session.project
        self.menu.clear()
        for figure in project.figures:
            self.menu.addAction(literal(f"Add to {figure.name}"), partial(self._add_to, figure))
        self.menu.addAction("Add to a new figure", partial(self._add_to, project.new_figure()))
        self.menu.addSeparator()
        self.menu.addAction("Caption and methods text…", self._write_up)

    def _write_up(self) -> None:
        if self._report:
            WriteupDialog(self, self._report, self._results.figures.current).open()

    def _add_to(self, figure: Composition) -> None:
        analysis, session = self._analysis(), self._session
        try:
            figure = figure.with_panels(
                [*figure.panels, PanelSource(analysis=analysis.name, figure=self._results.figures.current)]
            )
        except CrosscutError:
            session.told.emit(f"{figure.name} has a panel for every letter already.")
        else:
            session.edit(f"Add to {figure.name}", session.project.with_analysis(analysis).with_figure(figure))
            session.told.emit(f"Added to {figure.name}, on the Figures tab.")
