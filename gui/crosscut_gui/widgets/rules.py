"""Choosing people: by picking conditions, or by writing a rule."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QListWidget, QWidget

from crosscut.data.codebook import frequencies
from crosscut.data.dataset import Dataset
from crosscut.data.rules import selected
from crosscut.data.rules.conditions import TESTS, Condition, condition_of, parts_of, rule_of
from crosscut.data.steps.codes import typed_code
from crosscut.data.variable import MOST_CATEGORIES, Code
from crosscut.words import code_text

from .basics import button, column, combo, label, named, row
from .live import LiveDialog
from .tables import Column
from .variables import Ticks, TickTable, VariableList

_TICKED = ("in", "not in")


class RuleDialog(LiveDialog):
    """The rule's text is the truth. The pickers edit one of its parts at a time."""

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
        super().__init__(parent, title, "Choose", (900, 600))
        self._data, self._chosen, self._optional = data, chosen, optional
        self._parts, self._place = parts_of(rule), 0
        self.variables = VariableList(brief=True)
        self.variables.query.setPlaceholderText("Search names and questions")
        self.variables.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.variables.show_variables(data)
        self.test = combo("Test")
        for test, words in TESTS.items():
            self.test.addItem(words, test)
        self.value = named("Value", QLineEdit(placeholderText="Tick or type a value"))
        self.answers = TickTable("Answers", Ticks([]))
        self.conditions = named("Conditions", QListWidget())
        self.conditions.setFixedHeight(4 * self.fontMetrics().height() + 12)
        self.joiners = [
            button("And…", partial(self._add, "and"), tooltip="Add a condition that must hold as well."),
            button("Or…", partial(self._add, "or"), tooltip="Add another way to qualify. “And” binds first."),
        ]
        self.remove = button("Remove condition", self._remove, "link")
        self.rule = named("Rule", QLineEdit(rule))
        self.rule.setPlaceholderText("Tick answers above, or write a rule: party == 1 and age >= 65")
        questions = column(label("1. Choose a question", "heading"), self.variables)
        answers = self.under_answers = column(
            label("2. Tick one answer or more", "heading"), row((self.test, 1), (self.value, 1)), self.answers
        )
        self.fill(
            (row((questions, 3), (answers, 2), spacing=14), 1),
            row((self.conditions, 1), column(row(*self.joiners), self.remove, None)),
            row(label("Rule"), self.rule),
        )

        self.variables.selection_changed.connect(self._show_answers)
        self.answers.ticks.ticked_changed.connect(self._take_ticks)
        self.test.activated.connect(self._take_ticks)
        self.value.textEdited.connect(self._take_value)
        self.conditions.currentRowChanged.connect(self._go_to)
        self.rule.textChanged.connect(self._count)
        self.rule.textEdited.connect(self._take_text)
        self._go_to(0)
        if not rule and (example := condition_of(parts_of(like)[0][1], data)):
            self.variables.select([example.variable])
        self._count()
        self.variables.setFocus()

    def finish(self) -> None:
        self._chosen(self.rule.text().strip())

    @property
    def _condition(self) -> Condition | None:
        return condition_of(self._parts[self._place][1], self._data)

    def _go_to(self, place: int) -> None:
        self._place = min(max(place, 0), len(self._parts) - 1)
        if condition := self._condition:
            if all(variable.name != condition.variable for variable in self.variables.shown):
                self.variables.query.clear()
            self.variables.select([condition.variable])
        self._show_answers()

    def _add(self, word: str) -> None:
        self._parts.append((word, ""))
        self._go_to(len(self._parts))
        self.variables.setFocus()
        self.variables.query.selectAll()

    def _remove(self) -> None:
        del self._parts[self._place]
        self._parts = self._parts or [("", "")]
        self.rule.setText(rule_of(self._parts))
        self._go_to(self._place)

    def _take_text(self) -> None:
        self._parts = parts_of(self.rule.text())
        self._go_to(len(self._parts))

    def _take_ticks(self) -> None:
        ticks = self.answers.ticks
        if self.test.currentData() in _TICKED:
            self._write(tuple(sorted(ticks.ticked, key=lambda code: (isinstance(code, str), code))))
        elif len(ticks.ticked) > 1:
            ticks.tick(list(ticks.ticked)[-1:])  # a comparison has one value
        else:
            self.value.setText("".join(map(code_text, ticks.ticked)))
            self._write(tuple(ticks.ticked))

    def _take_value(self) -> None:
        text, ticks = self.value.text().strip(), self.answers.ticks
        ticks.ticked = dict.fromkeys([typed_code(text)] if text else [])
        self.answers.viewport().update()
        self._write(tuple(ticks.ticked))

    def _write(self, codes: tuple[Code, ...]) -> None:
        for variable in self.variables.selected:
            part = Condition(variable.name, self.test.currentData(), codes).rule
            self._parts[self._place] = self._parts[self._place][0], part
            self.rule.setText(rule_of(self._parts))
        self._show_conditions()

    def _show_answers(self) -> None:
        ticks, rows, condition = self.answers.ticks, [], self._condition
        for variable in self.variables.selected:
            if len(variable.answers) <= 5 * MOST_CATEGORIES:
                counts = frequencies(variable)
                rows = [
                    (code, variable.label_of(code), count) for code, count, missing in counts if count and not missing
                ]
            if not condition or condition.variable != variable.name:
                condition = Condition(variable.name, "in" if rows else ">=")
            ticks.ticked = dict.fromkeys(condition.codes)
            self.test.setCurrentIndex(self.test.findData(condition.test))
            self.value.setText("".join(map(code_text, condition.codes[:1])))
        ticks.keys = [code for code, _, _ in rows]
        columns = [
            Column("Answer", lambda row: rows[row][1]),
            Column("Code", lambda row: code_text(rows[row][0])[:8], numeric=True, faint=lambda _: True),
            Column("People", lambda row: f"{rows[row][2]:,}", numeric=True),
        ]
        self.answers.show_columns(len(rows), columns, stretch=0)
        self._show_conditions()

    def _show_conditions(self) -> None:
        test = self.test.currentData()
        self.answers.setEnabled(not test.endswith("missing"))
        self.value.setVisible(self.answers.isEnabled() and (test not in _TICKED or not self.answers.cells.rows))
        self.conditions.blockSignals(True)
        self.conditions.clear()
        for place, (word, part) in enumerate(self._parts):
            condition = condition_of(part, self._data)
            words = condition.in_words(self._data) if condition else part or "… (choose above)"
            self.conditions.addItem(f"{word} {words}" if place else words)
        self.conditions.setCurrentRow(self._place)
        self.conditions.blockSignals(False)
        for joiner in self.joiners:
            joiner.setEnabled(all(part for _, part in self._parts))
        self.remove.setEnabled(self._parts != [("", "")])

    def _count(self) -> None:
        rule, data = self.rule.text(), self._data
        if not rule.strip():
            self.ask("With no rule, everyone counts." if self._optional else "")
            self.ok.setEnabled(self._optional)
            return
        self.work_out(
            lambda _: np.count_nonzero(selected(rule, data) == 1),
            lambda count: self.say(f"{count:,} of {len(data):,} respondents.", ready=bool(count)),
        )
