"""The import wizard: a preview, the few choices that a file leaves open, and Finish."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QTabWidget, QWidget

from crosscut.data.dataset import Dataset
from crosscut.data.readers import Reading, read_survey, usual_choices
from crosscut.data.source import Source
from crosscut.data.steps import parse_step
from crosscut.engine import Engine
from crosscut.errors import CrosscutError, Cure, Notice
from crosscut.project import Project
from crosscut.words import counted
from crosscut_analysis.work import Progress

from ..jobs import Jobs
from ..session import load
from ..widgets.basics import Dialog, column, framed, label, row, scrolling
from ..widgets.notices import Notices
from ..widgets.tables import Table
from ..workbench.editors import Context
from ..workbench.form import Form
from .choices import Choices
from .columns import Columns
from .non_answers import NonAnswers, Proposal, proposals

_DESIGN = ("weight", "sampling_unit")
_PREVIEW_ROWS = 100
_READ_AT_ONCE = 4_000_000  # bytes: for less, a preview would come hardly sooner than the whole


class ImportWizard(Dialog):
    def __init__(
        self, parent: QWidget, jobs: Jobs, path: Path, done: Callable[[Engine, Project, Dataset], None]
    ) -> None:
        super().__init__(parent, f"Import {path.name}", "Finish", (1100, 620))
        self._jobs, self._done, self._engine, self._path = jobs, done, Engine(), path
        self._values: dict[str, Any] = {"file": str(path.absolute())}
        self._data: Dataset | None = None  # None until all rows are read

        self.columns, self.grid, self.non_answers = Columns(), Table("Preview"), NonAnswers()
        self.previews = QTabWidget()
        self.previews.addTab(self.columns, "Variables")
        self.previews.addTab(self.grid, "Rows")
        self.previews.setTabVisible(self.previews.addTab(self.non_answers, "Non-answers"), False)
        self.previews.setCurrentIndex("header_row" in usual_choices(path))
        self.non_answers.ticks.ticked_changed.connect(self._show_notices)
        self.design = Form(Source, list(_DESIGN))
        self.design.edited.connect(lambda _, change: self._choose(change))
        self.choices, self.notices = Choices(path), Notices()
        self.choices.chosen.connect(self._choose)
        self.notices.cure_chosen.connect(self._cure)
        side = column(
            label("Survey design", "heading"),
            self.design,
            label("Reading the file", "heading"),
            self.choices,
            self.notices,
            None,
        )
        self.size_line = label(path.name, "title")
        self.fill(self.size_line, (row((scrolling(framed(side)), 2), (self.previews, 5), spacing=14), 1))
        self.finished.connect(lambda: jobs.drop(self))
        self._read()

    def accept(self) -> None:
        if self._data is None:
            return
        left_out = self.columns.left_out - {self._values.get(name) for name in _DESIGN}
        dropped = [name for name in self._data.variables if name in left_out]
        steps = [{"kind": "drop", "variables": dropped}] if dropped else []
        steps += [*self.non_answers.steps(left_out), *self.columns.kind_steps(left_out)]
        project = Project(Source.parse(self._values), tuple(map(parse_step, steps)))
        self.ok.setEnabled(False)
        self._jobs.start(self, partial(load, self._engine, project), partial(self._finish, project), self._refuse)

    def _finish(self, project: Project, data: Dataset) -> None:
        super().accept()
        self._done(self._engine, project, data)

    def _refuse(self, error: CrosscutError) -> None:
        self.say(str(error), error=True)
        self.ok.setEnabled(True)

    def _cure(self, cure: Cure) -> None:
        if cure.settings:
            self._choose(cure.settings)
        else:
            self.previews.setCurrentWidget(self.non_answers)

    def _choose(self, change: Mapping[str, Any]) -> None:
        if change.keys() & {"member", "sheet"}:  # another table, about which nothing is known yet
            self._values = {name: value for name, value in self._values.items() if name in ("file", "member")}
        self._values |= change
        if change.keys() - set(_DESIGN):
            self._read()
        else:
            self._show_notices()

    def _read(self) -> None:
        self._data = None
        self.design.setEnabled(False)
        self.say("Reading…", ready=False)
        source = Source.parse(self._values).for_reading()
        if not self._path.is_file() or self._path.stat().st_size < _READ_AT_ONCE:
            self._read_all(source)
            return

        def show_start(reading: Reading) -> None:
            self._show(reading, whole=False)
            self.say(f"This is from the first {_PREVIEW_ROWS} rows. Reading the rest…", ready=False)
            self._read_all(source)

        # Later rows may settle what the first leave in doubt.
        preview = partial(read_survey, source, most_rows=_PREVIEW_ROWS)
        self._jobs.start(self, preview, show_start, partial(self._preview_failed, source))

    def _preview_failed(self, source: Source, error: CrosscutError) -> None:
        if error.cures:
            self._read_all(source)
        else:
            self._fail(error)

    def _read_all(self, source: Source) -> None:
        engine = self._engine

        def read(progress: Progress) -> tuple[Reading, list[Proposal]]:
            found = proposals(load(engine, Project(source), progress), progress)
            return engine.read(source, progress), found

        self._jobs.start(self, read, lambda outcome: self._show_all(*outcome), self._fail)

    def _show(self, reading: Reading, whole: bool) -> None:
        data = reading.data
        sizes = [counted(len(data), "row")] * whole + [counted(len(data.variables), "variable")]
        self.size_line.setText(f"{self._path.name}: {', '.join(sizes)}")
        self.previews.setEnabled(True)
        self.columns.show_data(data, whole)
        self.grid.show_data(data)
        self.choices.show_reading(reading)

    def _show_all(self, reading: Reading, found: list[Proposal]) -> None:
        self._show(reading, whole=True)
        data = self._data = reading.data
        self._values |= {name: None for name in _DESIGN if self._values.get(name) not in data.variables}
        self.non_answers.propose(data, found)
        self.previews.setTabVisible(self.previews.indexOf(self.non_answers), bool(found))
        self.design.setEnabled(True)
        self._show_notices()
        self.say("The file itself is never changed.")
        if not self.columns.variables.query.hasFocus():
            self.ok.setFocus()

    def _show_notices(self) -> None:
        if (data := self._data) is None:
            return
        self.design.show_values(Context(data, self._values))
        notices = [] if self._values.get("weight") else data.weight_hint("No weight is chosen")
        if names := {name for name, _ in self.non_answers.ticks.ticked}:
            text = f"Codes that look like non-answers will be missing in {counted(len(names), 'variable')}."
            notices.append(Notice(text, Cure("Review them")))
        self.notices.show_notices([*notices, *data.notices])

    def _fail(self, error: CrosscutError) -> None:
        self.previews.setEnabled(False)
        self.grid.cells.set(0, [])
        self.columns.variables.table.cells.set(0, [])
        self.notices.show_notices([Notice(str(error), *error.cures, warning=True)] if error.cures else [])
        self.say("Choose how to read the file." if error.cures else str(error), error=True)
