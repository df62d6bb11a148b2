"""Saving each respondent's results as variables."""

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from crosscut.data.steps import SaveResults
from crosscut.project import Analysis
from crosscut.report import Report
from crosscut.words import listed

from ..session import Session
from ..widgets.basics import Dialog


class SaveVariablesDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, analysis: Analysis, report: Report) -> None:
        super().__init__(parent, "Save as variables", "Save", (560, 0))
        self._session, self._analysis = session, analysis
        self._endings: list[str] = []
        self.prefix = QLineEdit(analysis.method.replace("-", "_"))
        self.prefix.textChanged.connect(self._check)
        rows = QFormLayout()
        rows.addRow("Begin their names with", self.prefix)
        self.fill(rows)
        self.ok.setEnabled(False)
        self.finished.connect(lambda: session.jobs.drop(self))
        variables = report.variables or list
        session.jobs.start(
            self,
            lambda _: [one.name for one in variables()],
            self._offer,
            lambda error: self.say(str(error), error=True),
        )

    def accept(self) -> None:
        analysis, prefix = self._analysis, self.prefix.text().strip()
        settings, view = dict(analysis.settings), dict(analysis.view)
        self._session.add_step(SaveResults(prefix=prefix, method=analysis.method, settings=settings, view=view))
        super().accept()

    def _offer(self, endings: list[str]) -> None:
        self._endings = endings
        self._check()

    def _check(self) -> None:
        prefix = self.prefix.text().strip()
        names = [f"{prefix}_{ending}" for ending in self._endings]
        if taken := [name for name in names if name in self._session.data.variables]:
            self.say(f"There is already a variable {taken[0]}. Choose another beginning.", error=True)
        else:
            self.say(f"Adds {listed(names, 4)}.", ready=bool(prefix and names))
