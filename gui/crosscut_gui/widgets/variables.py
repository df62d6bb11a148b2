"""Finding and choosing variables among a thousand."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QApplication, QLineEdit, QWidget

from crosscut.data.dataset import Dataset
from crosscut.data.variable import Variable
from crosscut.words import counted

from .basics import Dialog, button, column, row
from .live import session_of
from .sets import sets_button
from .tables import Cells, Column, Index, Role, Table

_WORD = r"[^\s,;\"']+"


def search(variables: Sequence[Variable], query: str) -> list[Variable]:
    """Those whose name, question, kind or range holds every word. A list of whole names finds just those.

    An exact name comes first, and variables on which nobody differs come last.
    """
    words = re.findall(_WORD, query.casefold().replace("–", "-"))
    if not words:
        return list(variables)
    by_name = {variable.name.casefold(): variable for variable in variables}
    if len(words) > 1 and all(word in by_name for word in words):
        return [by_name[word] for word in dict.fromkeys(words)]

    def matches(variable: Variable) -> bool:
        text = f"{variable.name} {variable.label}".casefold().replace("–", "-")
        return all(word in text or word in (variable.kind, variable.span.replace("–", "-")) for word in words)

    return sorted(filter(matches, variables), key=lambda one: ([one.name.casefold()] != words, len(one.answers) < 2))


class Ticks(Cells):
    """Cells whose rows can be ticked. Ticks are kept by key, so they outlast a search."""

    ticked_changed = Signal()

    def __init__(self, ticked: Sequence[Any]) -> None:
        super().__init__()
        self.ticked = dict.fromkeys(ticked)
        self.keys: Sequence[Any] = ()

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.CheckStateRole and index.column() == 0:
            return Qt.CheckState.Checked if self.keys[index.row()] in self.ticked else Qt.CheckState.Unchecked
        return super().data(index, role)

    def toggle(self, rows: Sequence[int]) -> None:
        keys = [self.keys[row] for row in rows]
        if all(key in self.ticked for key in keys):
            self.tick([key for key in self.ticked if key not in keys])
        else:
            self.tick([*self.ticked, *keys])

    def tick(self, keys: Sequence[Any]) -> None:
        self.ticked = dict.fromkeys(keys)
        self.dataChanged.emit(self.index(0, 0), self.index(self.rows - 1, 0))
        self.ticked_changed.emit()


class TickTable(Table):
    """A click anywhere on a row ticks it, a shift-click ticks a run, and so does the space bar."""

    def __init__(self, name: str, ticks: Ticks) -> None:
        super().__init__(name, ticks)
        self.ticks = ticks
        self.clicked.connect(self._toggle)

    def _toggle(self, index: Index) -> None:
        run = QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        self.ticks.toggle(self.chosen_rows() if run else [index.row()])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.ticks.toggle(self.chosen_rows())
        else:
            super().keyPressEvent(event)


class VariableList(QWidget):
    """A search box over a table of variables."""

    selection_changed = Signal()

    def __init__(self, ticks: Ticks | None = None, brief: bool = False) -> None:
        super().__init__()
        self._ticks, self._brief = ticks, brief
        self._all: list[Variable] = []
        self.shown: list[Variable] = []
        self.query = QLineEdit(placeholderText="Search names and questions, or a scale such as 0-10")
        self.query.setAccessibleName("Search variables")
        self.query.setClearButtonEnabled(True)
        self.query.installEventFilter(self)
        self.query.textChanged.connect(self._search)
        self.table = TickTable("Variables", ticks) if ticks else Table("Variables")
        self.table.selectionModel().selectionChanged.connect(self.selection_changed)
        self.setLayout(column(self.query, self.table, spacing=6))
        self.setFocusProxy(self.query)
        QShortcut(QKeySequence.StandardKey.Find, self, lambda: self.query.setFocus(Qt.FocusReason.ShortcutFocusReason))

    def show_variables(self, data: Dataset) -> None:
        selected, scrolled = [one.name for one in self.selected], self.table.verticalScrollBar().value()
        self._all = list(data.variables.values())
        self._fill()
        self.select(selected)
        self.table.verticalScrollBar().setValue(scrolled)

    @property
    def selected(self) -> list[Variable]:
        return [self.shown[row] for row in self.table.chosen_rows()]

    def select(self, names: Sequence[str]) -> None:
        wanted, selection, cells = set(names), QItemSelection(), self.table.cells
        rows = [row for row, variable in enumerate(self.shown) if variable.name in wanted]
        for place in rows:
            selection.select(cells.index(place, 0), cells.index(place, len(cells.columns) - 1))
        if rows:
            self.table.selectionModel().setCurrentIndex(
                cells.index(rows[0], 0), QItemSelectionModel.SelectionFlag.NoUpdate
            )
            self.table.scrollTo(cells.index(rows[0], 0), QAbstractItemView.ScrollHint.PositionAtCenter)
        self.table.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        if not rows:
            self.selection_changed.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Down:
            self.table.setFocus()
            return True
        return False

    def _search(self) -> None:
        self._fill()
        self.select([one.name for one in self.shown[:1]])

    def _fill(self) -> None:
        shown = self.shown = search(self._all, self.query.text())
        if self._ticks:
            self._ticks.keys = [variable.name for variable in shown]

        def is_idle(row: int) -> bool:
            return len(shown[row].answers) < 2

        columns = [
            Column("Name", lambda row: shown[row].name, faint=is_idle),
            Column("Question", lambda row: shown[row].label, faint=is_idle),
            Column("Kind", lambda row: shown[row].kind, faint=lambda _: True),
            Column("Answers", lambda row: shown[row].span, faint=lambda _: True),
            Column("Missing", lambda row: _missing_share(shown[row]), numeric=True, faint=lambda _: True),
        ]
        self.table.show_columns(len(shown), columns[:2] if self._brief else columns, stretch=1)
        self.table.setColumnWidth(0, min(self.table.columnWidth(0), 220) + 24 * bool(self._ticks))


def _missing_share(variable: Variable) -> str:
    share = 1 - variable.valid / len(variable.cells)
    return "" if share == 0 else "<1%" if share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


class VariableDialog(Dialog):
    """Choose one variable, or none."""

    def __init__(self, parent: QWidget, title: str, data: Dataset, current: str, chosen: Callable[[str], None]) -> None:
        super().__init__(parent, title, "Choose", (760, 480))
        self._chosen = chosen
        self.variables = VariableList()
        self.variables.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.variables.selection_changed.connect(lambda: self.ok.setEnabled(bool(self.variables.selected)))
        self.variables.table.doubleClicked.connect(self.accept)
        self.none = button("None", self._choose_none)
        self.fill(self.variables)
        self.add_button(self.none)
        self.variables.show_variables(data)
        self.variables.select([current])
        self.variables.setFocus()

    def accept(self) -> None:
        self._chosen(self.variables.selected[0].name)
        super().accept()

    def _choose_none(self) -> None:
        self._chosen("")
        super().accept()


class VariablesDialog(Dialog):
    """Tick any number of variables."""

    def __init__(
        self, parent: QWidget, title: str, data: Dataset, current: Sequence[str], chosen: Callable[[list[str]], None]
    ) -> None:
        super().__init__(parent, title, "Use these", (860, 560))
        self._data, self._chosen = data, chosen
        self.ticks = Ticks([name for name in current if name in data.variables])
        self.ticks.ticked_changed.connect(self._count)
        self.variables = VariableList(self.ticks)
        self.variables.show_variables(data)
        self.variables.query.returnPressed.connect(self._tick_named)
        self.tick_all = button(
            "Tick all shown", lambda: self.ticks.tick([*self.ticks.ticked, *self.ticks.keys]), "link"
        )
        show = button("Show the ticked", lambda: self.variables.query.setText(" ".join(self.ticks.ticked)), "link")
        clear = button("Untick all", lambda: self.ticks.tick([]), "link")
        session = session_of(parent)
        sets = [sets_button(session, lambda: list(self.ticks.ticked), self._tick_set)] if session else []
        self.fill(self.variables, row(self.tick_all, show, clear, None, *sets, spacing=18))
        self._count()
        self.variables.setFocus()

    def accept(self) -> None:
        self._chosen(list(self.ticks.ticked))
        super().accept()

    def _tick_named(self) -> None:
        """Enter after typing whole names means those variables."""
        typed = set(re.findall(_WORD, self.variables.query.text().casefold()))
        self.ticks.tick([*self.ticks.ticked, *(name for name in self.ticks.keys if name.casefold() in typed)])

    def _tick_set(self, names: Sequence[str]) -> None:
        self.ticks.tick([*self.ticks.ticked, *(name for name in names if name in self._data.variables)])
        self.variables.query.setText(" ".join(self.ticks.ticked))

    def _count(self) -> None:
        self.say(f"{counted(len(self.ticks.ticked), 'variable')} ticked. Or paste a list of names, and press Enter.")
