"""Which variables to bring in, and of what kind."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QCheckBox, QWidget

from crosscut.data.dataset import Dataset
from crosscut.data.variable import Kind, Variable
from crosscut.words import counted

from ..widgets.basics import button, column, combo, label, row
from ..widgets.variables import VariableList, VariablesDialog


class Columns(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._data: Dataset | None = None
        self._kinds: dict[str, Kind] = {}
        self._unwanted: set[str] = set()
        self._empty: set[str] = set()
        self.variables, self.kind = VariableList(), combo("Kind of the selected variables")
        self.kind.setPlaceholderText("Select variables")
        self.kind.setMinimumContentsLength(14)
        self.hide_empty = QCheckBox()
        self.hide_empty.hide()
        self.hide_empty.toggled.connect(self._refresh)
        self.kind.activated.connect(self._set_kind)
        self.variables.selection_changed.connect(self._offer_kinds)
        choose = button("Choose variables…", self._choose)
        tools = row(label("Kind"), self.kind, None, self.hide_empty, choose, spacing=10)
        self.setLayout(column(self.variables, tools, margin=6))

    @property
    def left_out(self) -> set[str]:
        return self._unwanted | (self._empty if self.hide_empty.isChecked() else set())

    def show_data(self, data: Dataset, whole: bool) -> None:
        self._data = data
        names = data.variables.keys()
        self._unwanted = self._unwanted & names if names - self._unwanted else set()
        self._kinds = {name: to for name, to in self._kinds.items() if name in names and to in _kinds_for(data[name])}
        self._empty = {name for name in names if whole and not data[name].valid}
        self.hide_empty.setText(f"Hide {counted(len(self._empty), 'empty column')}")
        self.hide_empty.setVisible(bool(self._empty))
        self._refresh()

    def kind_steps(self, left_out: set[str]) -> list[dict[str, Any]]:
        kinds = {name: to for name, to in self._kinds.items() if name not in left_out}
        return [
            {"kind": "kind", "variables": [name for name in kinds if kinds[name] == to], "to": to}
            for to in dict.fromkeys(kinds.values())
        ]

    def _refresh(self) -> None:
        if (data := self._data) is not None:
            data = data.with_variables(replace(data[name], kind=to) for name, to in self._kinds.items())
            left_out = self.left_out
            kept = {name: variable for name, variable in data.variables.items() if name not in left_out}
            self.variables.show_variables(replace(data, variables=kept))

    def _offer_kinds(self) -> None:
        selected = self.variables.selected
        self.kind.clear()
        self.kind.setEnabled(bool(selected))
        if selected and self._data is not None:
            offers = [_kinds_for(self._data[variable.name]) for variable in selected]
            self.kind.addItems([kind for kind in offers[0] if all(kind in own for own in offers)])
            self.kind.setCurrentIndex(self.kind.findText(selected[0].kind))

    def _set_kind(self) -> None:
        kind: Any = self.kind.currentText()
        self._kinds |= {variable.name: kind for variable in self.variables.selected}
        self._refresh()

    def _choose(self) -> None:
        if (data := self._data) is None:
            return

        def keep(names: list[str]) -> None:
            self._unwanted = data.variables.keys() - names
            self._refresh()

        wanted = [name for name in data.variables if name not in self._unwanted]
        VariablesDialog(self, "Variables to import", data, wanted, keep).open()


def _kinds_for(variable: Variable) -> tuple[Kind, ...]:
    if variable.kind == "date":
        return ("date", "nominal", "text")
    return ("nominal", "text") if variable.holds_text else ("nominal", "ordinal", "numeric")
