"""Dialogs for the steps that need only a line or two of input."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from crosscut.data.codebook import frequencies
from crosscut.data.steps import Compute, DeclareMissing
from crosscut.data.variable import Code, Variable
from crosscut.errors import CrosscutError
from crosscut.words import code_text, listed, plain_code

from ..session import Session
from ..widgets.basics import Dialog, label
from ..widgets.tables import Column
from ..widgets.variables import Ticks, TickTable
from .distribution import Distribution


class MissingDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, variables: Sequence[Variable]) -> None:
        super().__init__(parent, "Missing answers", "Treat as missing", (560, 480))
        counts: Counter[Code] = Counter()
        for variable in variables:
            counts.update({code: count for code, count, missing in frequencies(variable) if not missing})
        codes = sorted(counts, key=lambda code: (isinstance(code, str), code))

        def labels(row: int) -> str:
            return listed(
                dict.fromkeys(one.labels[codes[row]] for one in variables if codes[row] in one.labels), 3, "or"
            )

        ticks = Ticks([])
        ticks.keys = codes
        self.table = TickTable("Codes", ticks)
        columns = [
            Column("Code    ", lambda row: code_text(codes[row])),
            Column("Answer", labels),
            Column("Answers", lambda row: f"{counts[codes[row]]:,}", numeric=True),
        ]
        self.table.show_columns(len(codes), columns, stretch=1)
        names = tuple(variable.name for variable in variables)
        self.fill(label(f"Tick the codes that are not answers in {listed(names)}.", wrap=True), self.table)
        self.ok.setEnabled(False)
        ticks.ticked_changed.connect(lambda: self.ok.setEnabled(bool(ticks.ticked)))
        self.accepted.connect(
            lambda: session.add_step(DeclareMissing(variables=names, codes=tuple(map(plain_code, ticks.ticked))))
        )


class ComputeDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Compute a variable", "Compute", (640, 460))
        self._session = session
        self.name, self.title = QLineEdit(), QLineEdit(placeholderText="Optional")
        self.formula = QLineEdit(placeholderText="mean(a, b, c)   or   age >= 65 and party in [1, 2]")
        self.result_table = Distribution("Result")
        rows = QFormLayout()
        for text, field in (("Name", self.name), ("Formula", self.formula), ("Label", self.title)):
            rows.addRow(text, field)
            field.textChanged.connect(self._preview)
        self.fill(rows, self.result_table)
        self.accepted.connect(lambda: session.add_step(self._step()))
        self._preview()

    def _step(self) -> Compute:
        name = self.name.text().strip() or "preview"
        return Compute(name=name, expression=self.formula.text().strip(), label=self.title.text().strip())

    def _preview(self) -> None:
        data, step, computed = self._session.data, self._step(), None
        try:
            computed = step.apply(data)[step.name] if step.expression else None
        except CrosscutError as error:
            self.say(str(error), error=True)
        else:
            remark = f"This replaces the variable {step.name}." if step.name in data.variables else ""
            self.say(remark, ready=bool(self.name.text().strip() and computed))
        self.result_table.show_variable(computed)
