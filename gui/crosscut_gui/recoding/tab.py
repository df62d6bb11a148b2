"""The Data tab: the codebook, the rows, and the steps that made them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from PySide6.QtWidgets import QCheckBox, QListWidget, QMenu, QSplitter, QTabWidget

from crosscut.data.source import Source
from crosscut.data.steps import DeclareKind, Filter
from crosscut.data.variable import MOST_CATEGORIES, Kind
from crosscut.errors import Notice
from crosscut.words import counted, listed

from ..session import Session
from ..widgets.basics import button, column, framed, label, message, named, row
from ..widgets.notices import Notices
from ..widgets.rules import RuleDialog
from ..widgets.tables import Table
from ..widgets.variables import VariableList
from ..workbench.editors import Context
from ..workbench.form import Form
from .distribution import Distribution
from .recode_dialog import RecodeDialog
from .step_dialogs import ComputeDialog, MissingDialog


class DataTab(QSplitter):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.variables, self.grid = VariableList(), Table("Rows")
        self.labels = QCheckBox("Show labels, not codes")
        self.labels.setChecked(True)
        self.recode = button("Recode…", partial(self._open, RecodeDialog), "primary", "Pool, merge or reverse answers.")
        self.missing = button(
            "Missing…", partial(self._open, MissingDialog), tooltip="Say which codes are not answers."
        )
        self.kind = button("Kind", look="menu", tooltip="Whether the answers are ordered, and so can serve as numbers.")
        kinds = QMenu(self)
        for kind in get_args(Kind)[:4]:
            kinds.addAction(kind.capitalize(), partial(self._declare_kind, kind))
        self.kind.setMenu(kinds)
        self.compute = button(
            "Compute…", lambda: ComputeDialog(self, session).open(), tooltip="Make a variable by formula."
        )
        self.filter = button("Filter…", self._filter, tooltip="Keep only some rows, for every analysis.")
        self._selection = label(look="faint")
        self.select_all = button("Select all shown", self.variables.table.selectAll, "link")
        actions = row(
            self.recode, self.missing, self.kind, self._selection, self.select_all, None, self.compute, self.filter
        )
        self.views = QTabWidget()
        self.views.addTab(framed(column(actions, self.variables, margin=10)), "Codebook")
        self.views.addTab(framed(column(self.labels, self.grid, margin=10)), "Rows")

        self._title, self._about = label(look="heading", wrap=True), label(look="faint")
        self.answers, self.notices = Distribution(), Notices()
        self.design = Form(Source, ["weight", "sampling_unit"])
        self.steps = named("Steps", QListWidget())
        self.steps.setWordWrap(True)
        self.steps.setSpacing(2)
        self.remove = button("Remove step", self._remove_step, "link")
        side = column(
            self._title, self._about, (self.answers, 3), self.design, self.notices,
            row(label("Steps", "heading"), None, self.remove), (self.steps, 1), margin=10, spacing=6,
        )  # fmt: skip
        self.addWidget(self.views)
        self.addWidget(framed(side))
        self.setHandleWidth(1)
        self.setChildrenCollapsible(False)
        self.setSizes([850, 430])

        self.variables.selection_changed.connect(self._show_selection)
        self.variables.table.doubleClicked.connect(self.recode.click)
        self.labels.toggled.connect(self._show_data)
        self.design.edited.connect(self._change_design)
        self.steps.currentRowChanged.connect(lambda place: self.remove.setEnabled(place >= 0))
        session.changed.connect(self._show_steps)
        session.data_changed.connect(self._show_data)
        self._show_data()
        self._show_steps()
        self.variables.select(list(session.data.variables)[:1])

    def _show_data(self) -> None:
        session = self._session
        self.variables.show_variables(session.data)
        self.grid.show_data(session.data, self.labels.isChecked())
        problem = (
            [Notice(f"{session.problem} The data on show are from before.", warning=True)] if session.problem else []
        )
        self.notices.show_notices([*problem, *session.data.notices])
        self.views.setEnabled(not problem)
        self.design.show_values(Context(session.data, session.project.source.model_dump()))

    def _show_steps(self) -> None:
        self.steps.clear()
        self.steps.addItems(
            [f"{number}. {step.describe()}" for number, step in enumerate(self._session.project.steps, 1)]
        )
        self.steps.scrollToBottom()
        self.remove.setEnabled(False)

    def _show_selection(self) -> None:
        selected = self.variables.selected
        for action in (self.recode, self.missing, self.kind):
            action.setEnabled(bool(selected))
        self._selection.setText(f"{len(selected):,} selected" if selected else "Select variables to recode")
        first = selected[0] if selected else None
        self._title.setText(first.title if first else "")
        self._about.setText(f"{first.name} · {first.kind} · {counted(first.valid, 'valid answer')}" if first else "")
        self.answers.show_variable(first)

    def _open(self, dialog: type[RecodeDialog | MissingDialog]) -> None:
        selected = self.variables.selected
        if large := [variable.name for variable in selected if len(variable.answers) > 5 * MOST_CATEGORIES]:
            message(self, "Too many answers", f"{listed(large)}: too many different answers to list. Use Compute.")
        else:
            dialog(self, self._session, selected).open()

    def _declare_kind(self, kind: Kind) -> None:
        self._session.add_step(DeclareKind(variables=tuple(one.name for one in self.variables.selected), to=kind))

    def _filter(self) -> None:
        RuleDialog(
            self,
            "Keep only these rows",
            self._session.data,
            "",
            lambda rule: self._session.add_step(Filter(where=rule)),
        ).open()

    def _change_design(self, title: str, change: Mapping[str, Any]) -> None:
        project = self._session.project
        source = project.source.model_copy(update={name: value or None for name, value in change.items()})
        self._session.edit(f"Change {title.lower()}", replace(project, source=source))

    def _remove_step(self) -> None:
        project, place = self._session.project, self.steps.currentRow()
        steps = project.steps[:place] + project.steps[place + 1 :]
        self._session.edit(f"Remove step {place + 1}", replace(project, steps=steps))
