"""Who the selected people are, and saving them as a variable."""

import re
from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QWidget

from crosscut.data.steps import Compute, MarkRows, Step
from crosscut.errors import CrosscutError
from crosscut.methods.subgroups import Subgroup, describe_subgroup, suggested_split
from crosscut.report import People
from crosscut.words import shortened

from ..session import Session
from ..widgets.basics import Dialog, button, column, empty, framed, label, row, tip
from ..widgets.rules import RuleDialog


class SubgroupPanel(QWidget):
    saved = Signal(object)  # a step that makes a variable

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._people: Callable[[], People] | None = None
        self._edited = ""  # the user's own version of the rule
        self.subgroup: Subgroup | None = None
        self.heading, self._among = label(look="heading"), label(look="faint", wrap=True)
        self._differences, self.rule, self.fit = column(spacing=4), label(look="heading", wrap=True), label(wrap=True)
        self.widely = QCheckBox("Search all variables")
        self.widely.setToolTip(tip("Look beyond the variables of this analysis."))
        self.widely.toggled.connect(self._start_over)
        links = row(button("Edit rule…", self._edit, "link"), button("Save rule…", self._save_rule, "link"), None)
        self._found = framed(
            column(
                self.rule,
                self.fit,
                links,
                label("Against the rest", "faint"),
                self._differences,
                self.widely,
                spacing=4,
            )
        )
        top = row(self.heading, None, button("Clear", session.select, "link"))
        keep = button("Save selection…", self._save_selection, "link", "Add it to the data as a variable.")
        self._card = framed(column(top, self._among, keep, self._found, margin=8, spacing=4), "note")
        self.suggest = button("Suggest a split", self._suggest, "link", "Select one side of the clearest cut.")
        self.setLayout(column(self.suggest, self._card))
        session.selection_changed.connect(self._start_over)
        self._describe()

    def follow(self, people: Callable[[], People] | None) -> None:
        self._people = people
        self._describe()

    def _start_over(self) -> None:
        self._edited = ""
        self._describe()

    def _describe(self) -> None:
        people, rows, rule, widely = self._people, self._session.selection, self._edited, self.widely.isChecked()
        self.setVisible(people is not None)
        self._card.setVisible(bool(len(rows)))
        self.suggest.setVisible(not len(rows))
        self.heading.setText(f"{len(rows):,} selected")
        self._found.setEnabled(False)
        self._session.jobs.drop(self)
        if people and len(rows) and self.isVisible():
            self._session.jobs.start(
                self, lambda progress: describe_subgroup(people(), rows, progress, rule, widely), self._show, self._fail
            )

    def _show(self, subgroup: Subgroup) -> None:
        self.subgroup = subgroup
        self._among.setText(f"{subgroup.size:,} of the {subgroup.out_of:,} in {subgroup.among}.")
        empty(self._differences)
        for one in subgroup.differences[:4]:
            line = label(f"{shortened(one.answer, 70)}: {one.inside:.0%} against {one.outside:.0%}", wrap=True)
            line.setToolTip(tip(one.question))
            self._differences.addWidget(line)
        self.rule.setText(subgroup.in_words)
        self.fit.setText(
            f"This rule finds {subgroup.recall:.0%} of them; {subgroup.precision:.0%} of its picks are right."
        )
        self._found.setVisible(bool(subgroup.rule))
        self._found.setEnabled(True)

    def _fail(self, error: CrosscutError) -> None:
        self._card.show()
        self._found.hide()
        self._among.setText(str(error))

    def _suggest(self) -> None:
        if people := self._people:
            self._session.jobs.start(self, lambda _: suggested_split(people()), self._session.select, self._fail)

    def _edit(self) -> None:
        def take(rule: str) -> None:
            self._edited = rule
            self._describe()

        if self.subgroup:
            RuleDialog(self, "Edit the rule", self._session.data, self.subgroup.rule, take).open()

    def _save_rule(self) -> None:
        if self.subgroup:
            _NameDialog(self, self._session, Compute(name="x", expression=self.subgroup.rule)).open()

    def _save_selection(self) -> None:
        _NameDialog(
            self, self._session, MarkRows(name="x", rows=tuple(sorted(self._session.selection.tolist())))
        ).open()


class _NameDialog(Dialog):
    def __init__(self, panel: SubgroupPanel, session: Session, step: Step) -> None:
        super().__init__(panel, "Save as a variable", "Save", (520, 0))
        self._session = session
        self.name = QLineEdit("Subgroup")
        self.name.selectAll()
        self.name.textChanged.connect(self._check)
        rows = QFormLayout()
        rows.addRow("What to call them", self.name)
        self.fill(rows)
        self.accepted.connect(
            lambda: panel.saved.emit(
                step.model_copy(update={"name": self._variable, "label": self.name.text().strip()})
            )
        )
        self._check()

    @property
    def _variable(self) -> str:
        return re.sub(r"\W+", "_", self.name.text().lower()).strip("_")

    def _check(self) -> None:
        if self._variable in self._session.data.variables:
            self.say(f"There is already a variable {self._variable}.", error=True)
        else:
            self.say(f"Adds the variable {self._variable}, and colours the map by it.", ready=bool(self._variable))
