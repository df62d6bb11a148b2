"""Choosing people: by ticking answers, or by writing a rule."""

from collections.abc import Callable

import numpy as np
from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QWidget

from crosscut.data.codebook import frequencies
from crosscut.data.dataset import Dataset
from crosscut.data.rules import Choice, choice_of, selected
from crosscut.data.variable import MOST_CATEGORIES
from crosscut.errors import CrosscutError
from crosscut.words import code_text

from .basics import Dialog, column, label, row
from .tables import Column
from .variables import Ticks, TickTable, VariableList


class RuleDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        data: Dataset,
        rule: str,
        chosen: Callable[[str], None],
        like: str = "",
        optional: bool = False,
    ) -> None:
        """An empty dialog opens on the variable of the rule `like`: a background is usually another party."""
        super().__init__(parent, title, "Choose", (880, 520))
        self._data, self._chosen, self._optional = data, chosen, optional
        self.variables = VariableList(brief=True)
        self.variables.query.setPlaceholderText("Search names and questions")
        self.variables.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.variables.show_variables(data)
        self.answers = TickTable("Answers", Ticks([]))
        self.rule = QLineEdit(rule, placeholderText="Tick answers above, or write a rule: party == 1 and age >= 65")
        self.rule.setAccessibleName("Rule")
        questions = column(label("1. Choose a question", "heading"), self.variables)
        answers = self.under_answers = column(label("2. Tick one answer or more", "heading"), self.answers)
        self.fill((row((questions, 3), (answers, 2), spacing=14), 1), row(label("Rule"), self.rule))

        self.variables.selection_changed.connect(self._show_answers)
        self.answers.ticks.ticked_changed.connect(self._write_rule)
        self.rule.textChanged.connect(self._count)
        self.rule.textEdited.connect(self._show_answers)
        if choice := choice_of(rule or like, data):
            self.variables.select([choice.variable])
        self._count()
        self.variables.setFocus()

    def accept(self) -> None:
        self._chosen(self.rule.text().strip())
        super().accept()

    def _show_answers(self) -> None:
        ticks, rows = self.answers.ticks, []
        for variable in self.variables.selected:
            if len(variable.answers) <= 5 * MOST_CATEGORIES:
                counts = frequencies(variable)
                rows = [
                    (code, variable.label_of(code), count) for code, count, missing in counts if count and not missing
                ]
            choice = choice_of(self.rule.text(), self._data)
            ticks.ticked = dict.fromkeys(choice.codes if choice and choice.variable == variable.name else ())
        ticks.keys = [code for code, _, _ in rows]
        columns = [
            Column("Answer", lambda row: rows[row][1]),
            Column("Code", lambda row: code_text(rows[row][0])[:8], numeric=True, faint=lambda _: True),
            Column("People", lambda row: f"{rows[row][2]:,}", numeric=True),
        ]
        self.answers.show_columns(len(rows), columns, stretch=0)

    def _write_rule(self) -> None:
        codes = tuple(sorted(self.answers.ticks.ticked))
        self.rule.setText(Choice(self.variables.selected[0].name, codes).rule if codes else "")

    def _count(self) -> None:
        if not self.rule.text().strip():
            self.say("With no rule, everyone counts." if self._optional else "", ready=self._optional)
            return
        try:
            count = np.count_nonzero(selected(self.rule.text(), self._data) == 1)
        except CrosscutError as error:
            self.say(str(error), error=True)
        else:
            self.say(f"{count:,} of {len(self._data):,} respondents.", ready=bool(count))
