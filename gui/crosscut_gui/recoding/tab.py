"""The Data tab: the codebook, the rows, and the steps that made them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu, QSplitter, QTabWidget

from crosscut.data import steps
from crosscut.data.source import Source
from crosscut.errors import Cure, Notice
from crosscut.words import counted

from ..session import Session
from ..widgets.basics import button, column, framed, label, row, scrolling
from ..widgets.notices import Notices
from ..widgets.sets import sets_button
from ..widgets.variables import VariableList
from ..workbench.editors import Context
from ..workbench.form import Form
from .distribution import Distribution
from .doubts import Doubts
from .editing import open_dialog
from .label_dialogs import KINDS
from .rows import Rows
from .step_dialog import Draft
from .step_list import StepList, failed_step

_MORE: list[dict[str, type[steps.Step]]] = [
    {
        "Reverse…": steps.Reverse,
        "Bin…": steps.Bin,
        "Split at the median…": steps.SplitAtMedian,
        "Pool rare answers…": steps.PoolRare,
        "Reorder answers…": steps.Reorder,
        "Make dummies…": steps.Dummies,
    },
    {"Treat missing codes as real…": steps.DeclareReal},
    {"Relabel…": steps.Relabel, "Rename…": steps.Rename, "Drop…": steps.Drop},
]


class DataTab(QSplitter):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.variables, self.rows = VariableList(), Rows(session)
        self.recode = button("Recode…", partial(self._open, steps.Recode), "primary", "Merge answers, or pool a scale.")
        self.missing = button(
            "Missing…", partial(self._open, steps.DeclareMissing), tooltip="Say which codes are not answers."
        )
        self.kind = button("Kind", look="menu", tooltip="Whether the answers are ordered, and so can serve as numbers.")
        self.more = button("More", look="menu", tooltip="Reverse, bin, relabel, rename and so on.")
        kinds, more = QMenu(self), QMenu(self)
        for kind in KINDS:
            kinds.addAction(kind.capitalize(), partial(self._declare_kind, kind))
        for group in _MORE:
            more.addSeparator()
            for text, step in group.items():
                more.addAction(text, partial(self._open, step))
        self.kind.setMenu(kinds)
        self.more.setMenu(more)
        self.compute = button("Compute…", partial(self._open, steps.Compute), tooltip="Make a variable by formula.")
        self.filter = button(
            "Filter…", partial(self._open, steps.Filter), tooltip="Keep only some rows, for every analysis."
        )
        self.append = button("Append…", partial(self._open, steps.Append), tooltip="Add the rows of another round.")
        self.sets = sets_button(session, lambda: self._names, self._select_set)
        self._selection = label(look="faint")
        self.select_all = button("Select all shown", self.variables.table.selectAll, "link")
        actions = row(self.recode, self.missing, self.kind, self.more, None, self.compute, self.filter, self.append)
        selecting = row(self._selection, self.select_all, None, self.sets)
        self.doubts = Doubts(session)
        self.views = QTabWidget()
        self.views.tabBar().setAccessibleName("Views of the data")
        self.views.addTab(framed(column(actions, self.doubts, self.variables, selecting, margin=10)), "Codebook")
        self.views.addTab(self.rows, "Rows")

        self._title, self._about = label(look="heading", wrap=True), label(look="faint")
        self.answers, self.notices = Distribution(), Notices()
        self.design = Form(Source, ["weight", "sampling_unit"])
        self.steps = StepList(session)
        self._news = scrolling(framed(column(self.notices, None)))
        self._news.setFrameShape(self._news.Shape.NoFrame)
        side = column(
            self._title, self._about, (self.answers, 5), self.design, (self._news, 2), (self.steps, 3),
            margin=10, spacing=6,
        )  # fmt: skip
        self.addWidget(self.views)
        self.addWidget(framed(side))
        self.setHandleWidth(1)
        self.setChildrenCollapsible(False)
        self.setSizes([850, 430])

        self.variables.selection_changed.connect(self._show_selection)
        self.variables.table.doubleClicked.connect(self.recode.click)
        self.design.edited.connect(self._change_design)
        self.notices.cure_chosen.connect(self._cure)
        session.data_changed.connect(self._show_data)
        self._show_data()
        self.variables.select(list(session.data.variables)[:1])

    def _show_data(self) -> None:
        session = self._session
        self.variables.show_variables(session.data)
        error = session.problem
        cures = [cure for cure in error.cures if cure.steps] if error else []
        problem = [Notice(f"{error} The data on show are from before.", *cures, warning=True)] if error else []
        self.notices.show_notices([*problem, *(Notice(one, warning=one.warning) for one in session.data.notices)])
        self._news.setVisible(bool(self.notices.notices))
        self.views.setEnabled(not problem)
        self.design.show_values(Context(session.data, session.project.source.model_dump()))

    @property
    def _names(self) -> tuple[str, ...]:
        return tuple(variable.name for variable in self.variables.selected)

    def _select_set(self, names: Sequence[str]) -> None:
        self.variables.query.setText(" ".join(names))
        if not {variable.name for variable in self.variables.shown} >= set(names):
            self.variables.query.clear()  # names with spaces cannot be searched for as a list
        self.variables.select(names)

    def _show_selection(self) -> None:
        selected = self.variables.selected
        for action in (self.recode, self.missing, self.kind, self.more):
            action.setEnabled(bool(selected))
        self._selection.setText(f"{len(selected):,} selected" if selected else "Select variables to recode")
        first = selected[0] if selected else None
        self._title.setText(first.title if first else "")
        self._about.setText(f"{first.name} · {first.kind} · {counted(first.valid, 'valid answer')}" if first else "")
        self.answers.show_variable(first)

    def _open(self, kind: type[steps.Step]) -> None:
        open_dialog(self, self._session, kind, Draft(self._session.data, self._names))

    def _declare_kind(self, kind: str) -> None:
        self._session.add_step(steps.DeclareKind.parse({"variables": self._names, "to": kind}))

    def _cure(self, cure: Cure) -> None:
        """A failing step's cure goes in before it."""
        session, failed = self._session, failed_step(self._session)
        project = session.project
        place = failed[0] if failed else len(project.steps)
        mended = (*project.steps[:place], *map(steps.parse_step, cure.steps), *project.steps[place:])
        session.edit(cure.label, replace(project, steps=mended))

    def _change_design(self, title: str, change: Mapping[str, Any]) -> None:
        project = self._session.project
        source = project.source.model_copy(update={name: value or None for name, value in change.items()})
        self._session.edit(f"Change {title.lower()}", replace(project, source=source))
