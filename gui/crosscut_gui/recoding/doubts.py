"""The Data tab's banner for codes that look like non-answers."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame

from crosscut.data.steps import parse_step
from crosscut.data.suspects import declaring_steps, suspected
from crosscut.data.variable import Code, Variable
from crosscut.words import code_text, counted, listed
from crosscut_analysis.work import Progress

from ..session import Session
from ..widgets.basics import Dialog, button, column, label, looking, row
from ..widgets.tables import Column
from ..widgets.variables import Ticks, TickTable

Doubt = tuple[Variable, Code]


class Doubts(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        looking("warning", self)
        self._session = session
        self.found: list[Doubt] = []
        self.text = label(wrap=True)
        cures = row(
            button("Treat them as missing", lambda: self._settle(self.found), "link"),
            button("They are real answers", lambda: self._settle([]), "link"),
            button("Decide one by one…", self._review, "link"),
            None,
            spacing=18,
        )
        self.setLayout(column(self.text, cures, margin=8, spacing=2))
        self.hide()
        session.data_changed.connect(self._look)
        self.destroyed.connect(lambda: session.jobs.drop(self))
        self._look()

    def _look(self) -> None:
        data = self._session.data

        def work(progress: Progress) -> list[Doubt]:
            found = []
            for variable in data.variables.values():
                progress.check()
                found += [(variable, code) for code in suspected(variable)]
            return found

        self.setEnabled(False)
        self._session.jobs.start(self, work, self._show, lambda _: self._show([]))

    def _show(self, found: list[Doubt]) -> None:
        self.found = found
        examples = (f"{one.name} {code_text(code)} {one.labels.get(code, '')}".strip() for one, code in found)
        variables = counted(len({variable for variable, _ in found}), "variable")
        self.text.setText(
            f"Some codes in {variables} look like non-answers, but count as answers: {listed(examples, 4)}."
        )
        self.setEnabled(True)
        self.setVisible(bool(found))

    def _review(self) -> None:
        found, dialog = self.found, Dialog(self, "Doubtful codes", "Settle", (760, 480))
        ticks = Ticks(found)
        ticks.keys = found
        table = TickTable("Doubtful codes", ticks)
        columns = [
            Column("Variable      ", lambda at: found[at][0].name),
            Column("Question", lambda at: found[at][0].label),
            Column("Code", lambda at: code_text(found[at][1]), numeric=True),
            Column("Answer", lambda at: found[at][0].labels.get(found[at][1], "")),
        ]
        table.show_columns(len(found), columns, stretch=1)
        dialog.fill(table)
        dialog.say("Ticked codes become missing. The others are confirmed as real answers.")
        dialog.accepted.connect(lambda: self._settle(list(ticks.ticked)))
        dialog.open()

    def _settle(self, missing: Sequence[Doubt]) -> None:
        codes: dict[str, dict[str, list[Code]]] = {"missing": {}, "real": {}}
        absent = set(missing)
        for variable, code in self.found:
            codes["missing" if (variable, code) in absent else "real"].setdefault(variable.name, []).append(code)
        steps = [parse_step(step) for kind, own in codes.items() for step in declaring_steps(kind, own.items())]
        self._session.edit("Settle doubtful codes", self._session.project.with_steps(*steps))
