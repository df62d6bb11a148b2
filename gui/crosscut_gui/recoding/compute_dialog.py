"""Making a variable by a formula or a rule."""

from functools import partial

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from crosscut.data.rules import quoted_name
from crosscut.data.steps import Compute
from crosscut.errors import CrosscutError

from ..widgets.basics import button, row
from ..widgets.live import LiveDialog
from ..widgets.rules import RuleDialog
from ..widgets.variables import VariablesDialog
from .distribution import Distribution, Line, lines_of
from .step_dialog import Draft


class ComputeDialog(LiveDialog):
    def __init__(self, parent: QWidget, draft: Draft) -> None:
        super().__init__(parent, "Compute a variable", "Compute", (680, 500))
        self._draft = draft
        self.name, self.formula, self.title = (
            QLineEdit(getattr(draft.step, setting, "")) for setting in ("name", "expression", "label")
        )
        self.title.setPlaceholderText("Optional")
        self.formula.setPlaceholderText("mean(a, b, c)   or   age >= 65 and party in [1, 2]")
        self.result_table = Distribution("Result")
        across = [button(f"{name.capitalize()} of…", partial(self._across, name)) for name in ("mean", "sum")]
        rows = QFormLayout()
        for text, field in (("Name", self.name), ("Formula", self.formula), ("Label", self.title)):
            rows.addRow(text, field)
            field.textChanged.connect(self._preview)
        rows.insertRow(2, "", row(button("Build a rule…", self._build_rule), *across, None))
        self.fill(rows, self.result_table)
        self._preview()

    def finish(self) -> None:
        self._draft.enter(self.session, self._step())

    def refuse(self, error: CrosscutError) -> None:
        super().refuse(error)
        self.result_table.show_variable(None)

    def _step(self) -> Compute:
        name = self.name.text().strip() or "preview"
        return Compute(name=name, expression=self.formula.text().strip(), label=self.title.text().strip())

    def _build_rule(self) -> None:
        RuleDialog(self, "Who gets a 1", self._draft.data, self.formula.text(), self.formula.setText).open()

    def _across(self, function: str) -> None:
        def write(names: list[str]) -> None:
            if names:
                self.formula.setText(f"{function}({', '.join(map(quoted_name, names))})")

        VariablesDialog(self, f"{function.capitalize()} of", self._draft.data, self._draft.names, write).open()

    def _preview(self) -> None:
        data, step = self._draft.data, self._step()
        if step.expression:
            self.work_out(lambda _: lines_of(step.apply(data)[step.name]), self._show)
        else:
            self.result_table.show_variable(None)
            self.ask("Write a formula, or build one with the buttons.")

    def _show(self, lines: list[Line]) -> None:
        name = self.name.text().strip()
        self.result_table.show_lines(lines)
        replaces = f"This replaces the variable {name}." if name in self._draft.data.variables else ""
        self.say(replaces if name else "Give the variable a name.", ready=bool(name))
