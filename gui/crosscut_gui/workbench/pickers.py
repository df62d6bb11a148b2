"""Editors for settings that name variables or groups of people."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox

from crosscut.data.rules import Choice, choice_of, group_name
from crosscut.data.variable import MOST_CATEGORIES
from crosscut.options import Role
from crosscut.words import code_text, listed

from ..widgets.basics import Dialog, FieldButton, button, column, label, row
from ..widgets.rules import RuleDialog
from ..widgets.tables import Column, Table
from ..widgets.variables import Ticks, TickTable, VariableDialog, VariablesDialog
from .editors import Editor


class VariableEditor(Editor):
    def build(self) -> None:
        self.button = FieldButton()
        self.button.clicked.connect(self._open)
        self.hold(self.button)

    @property
    def _inherited(self) -> str | None:
        return self.context.data.weight if self.name == "weight" else None

    @property
    def _shown(self) -> str:
        return (self._inherited if self.value is None else self.value) or ""

    def refresh(self) -> None:
        variable = self.context.data.variables.get(self._shown)
        self.button.setText(f"{variable.name}  {variable.label}" if variable else self._shown or "None")

    def _open(self) -> None:
        VariableDialog(self, self.title, self.context.data, self._shown, self._choose).open()

    def _choose(self, name: str) -> None:
        self.edited.emit(name or ("" if self._inherited else None))


class VariablesEditor(Editor):
    titled = False

    def build(self) -> None:
        self.heading = label(self.title)
        self.button = button("Choose…", self._open)
        self.button.setAccessibleName(f"Choose {self.title.lower()}")
        self.table = Table(self.title)
        self.table.horizontalHeader().hide()
        self.table.doubleClicked.connect(self._open)
        QShortcut(QKeySequence.StandardKey.Delete, self.table, self._remove, context=Qt.ShortcutContext.WidgetShortcut)
        self.top = row(self.heading, None, self.button, spacing=4)
        self.setLayout(column(self.top, self.table, spacing=4))
        self.setFocusProxy(self.button)
        self._listed: Any = None

    def refresh(self) -> None:
        names, data = list(self.value or ()), self.context.data
        if self._listed == (names, data):
            return
        self._listed = names, data

        def about(row: int) -> str:
            name = names[row]
            return data[name].label if name in data.variables else "interaction" if ":" in name else "(not in the data)"

        columns = [Column("Name", lambda row: str(names[row])), Column("Question", about, faint=lambda _: True)]
        self.table.show_columns(len(names), columns, stretch=1)
        self.table.setFixedHeight(min(len(names), 6) * self.table.verticalHeader().defaultSectionSize() + 4)
        self.table.setVisible(bool(names))
        self.heading.setText(f"{self.title} ({len(names)})" if names else self.title)

    def _open(self) -> None:
        VariablesDialog(self, self.title, self.context.data, self.value or (), self.edited.emit).open()

    def _remove(self) -> None:
        rows = self.table.chosen_rows()
        self.edited.emit([name for place, name in enumerate(self.value) if place not in rows])


class RuleEditor(Editor):
    def build(self) -> None:
        self.button = FieldButton()
        self.button.clicked.connect(self._open)
        self.hold(self.button)

    @property
    def rules(self) -> list[str]:
        return [rule for rule in self.values if rule]

    def refresh(self) -> None:
        unset = "Choose…" if self.field.is_required() else self.extra["choices"].get("", "Everyone")
        self.button.setText(listed(group_name(str(rule), self.context.data) for rule in self.rules) or unset)

    def dialog(self, rule: str, chosen: Callable[[str], None]) -> RuleDialog:
        fields = self.model.model_fields
        others = [self.context.values.get(name) for name in fields if self.model.role_of(name) is Role.RULE]
        like, optional = next(filter(None, others), ""), not self.field.is_required()
        return RuleDialog(self, self.title, self.context.data, rule, chosen, like, optional)

    def _open(self) -> None:
        self.dialog(self.value or "", lambda rule: self.edited.emit(rule or None)).open()


class RulesEditor(RuleEditor):
    """One group, or one for each ticked answer."""

    def _open(self) -> None:
        data, apart = self.context.data, QCheckBox("Compare each ticked answer on its own")
        apart.setChecked(len(self.rules) > 1)
        choices = [choice for rule in self.rules if (choice := choice_of(rule, data))]
        joined = " or ".join(self.rules)
        if len(choices) == len(self.rules) and len({choice.variable for choice in choices}) == 1:
            joined = Choice(choices[0].variable, tuple(code for choice in choices for code in choice.codes)).rule

        def choose(rule: str) -> None:
            choice = choice_of(rule, data)
            if rule == joined and apart.isChecked() and len(self.rules) > 1:
                return  # unchanged, and a recipe's own rules could not be told apart again
            if apart.isChecked() and choice and len(choice.codes) > 1:
                self.edited.emit([Choice(choice.variable, (code,)).rule for code in choice.codes])
            else:
                self.edited.emit(rule)

        dialog = self.dialog(joined, choose)
        dialog.under_answers.addWidget(apart)
        dialog.open()


class CategoriesEditor(Editor):
    """Ticks answers to the chosen variables."""

    def build(self) -> None:
        self.button = FieldButton()
        self.button.clicked.connect(self._open)
        self.hold(self.button)

    def refresh(self) -> None:
        self.button.setText(listed(self.value) or "None")

    def _open(self) -> None:
        data = self.context.data
        variables = [data[name] for name in self.context.values.get("variables", ()) if name in data.variables]
        lines = [(one, code) for one in variables for code in one.answers[:MOST_CATEGORIES].tolist()]
        ticks = Ticks(self.value)
        ticks.keys = [f"{variable.name}={code_text(code)}" for variable, code in lines]
        table = TickTable(self.title, ticks)
        columns = [
            Column("Variable     ", lambda row: lines[row][0].name),
            Column("Answer", lambda row: lines[row][0].label_of(lines[row][1])),
        ]
        table.show_columns(len(lines), columns, stretch=1)
        dialog = Dialog(self, self.title, "Make passive", (560, 520))
        dialog.add_button(button("Untick all", lambda: ticks.tick([])))
        dialog.fill(table)
        dialog.accepted.connect(lambda: self.edited.emit(list(ticks.ticked) or None))
        dialog.open()
