"""The grid of the data's rows, which shares its selection with the maps."""

import numpy as np
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from ..session import Session
from ..widgets.basics import button, column, row
from ..widgets.tables import Table


class Rows(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._shown = session, session.data
        self.grid, self.labels, self.only_selected = Table("Rows"), QCheckBox("Show labels, not codes"), QCheckBox()
        self.labels.setChecked(True)
        self._clear = button("Clear the selection", session.select, "link")
        self.setLayout(
            column(row(self.labels, self.only_selected, self._clear, None, spacing=16), self.grid, margin=10)
        )
        for signal in (self.labels.toggled, self.only_selected.toggled, session.data_changed):
            signal.connect(self._show_data)
        session.selection_changed.connect(self._follow_selection)
        self.grid.selectionModel().selectionChanged.connect(self._select)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_data()

    def _show_data(self) -> None:
        if not self.isVisible():
            return
        data, selection = self._session.data, self._session.selection
        narrowed = self.only_selected.isChecked() and len(selection)
        self._shown = data.rows(np.flatnonzero(np.isin(data.row_numbers, selection))) if narrowed else data
        self.grid.show_data(self._shown, self.labels.isChecked())
        self._light()

    def _follow_selection(self) -> None:
        if not len(self._session.selection):
            self.grid.selectionModel().reset()
            self.only_selected.setChecked(False)
        if self.isVisible():
            self._light()

    def _light(self) -> None:
        selection = self._session.selection
        self.grid.cells.lit = np.isin(self._shown.row_numbers, selection)
        self.grid.viewport().update()
        self.only_selected.setText(f"Only the {len(selection):,} selected")
        for control in (self.only_selected, self._clear):
            control.setVisible(bool(len(selection)))

    def _select(self) -> None:
        if not self.only_selected.isChecked():
            self._session.select(self._shown.row_numbers[self.grid.chosen_rows()])
