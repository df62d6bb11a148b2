"""The window's only mutable state: the project's history and data, the selection, and the running jobs."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject, Signal

from crosscut.data.dataset import Dataset
from crosscut.data.steps import Step
from crosscut.engine import Engine
from crosscut.errors import CrosscutError
from crosscut.project import History, Project
from crosscut_analysis.types import Ints
from crosscut_analysis.work import Progress

from .jobs import Jobs, Stopped


class Session(QObject):
    changed = Signal()  # the project
    data_changed = Signal()  # `data` or `problem`, a moment after the steps
    simulated = Signal(object, object)  # a function that gives data to open, and the analysis that made them
    selection_changed = Signal()
    told = Signal(str)  # news for the status bar

    def __init__(self, jobs: Jobs, engine: Engine, project: Project, data: Dataset, path: Path | None = None) -> None:
        super().__init__()
        self.jobs, self.engine = jobs, engine
        self.history = History(project)
        self.path = path
        self.linked = False  # whether its file holds only links to the data
        self.saved: Project | None = project
        self.data = data
        self.problem: CrosscutError | None = None  # why `data` are not what the steps ask for
        self._data_of = project.source, project.steps
        self.selection: Ints = np.empty(0, int)  # row numbers, which outlast filters and recodes

    def select(self, rows: Ints | Sequence[int] = ()) -> None:
        self.selection = np.asarray(rows, int)
        self.selection_changed.emit()

    @property
    def project(self) -> Project:
        return self.history.project

    @property
    def is_modified(self) -> bool:
        return self.project != self.saved

    def edit(self, name: str, project: Project) -> None:
        """The one door for changes. `name` is what Undo will call it."""
        self.history.record(name, project)
        self._follow()

    def amend(self, project: Project) -> None:
        self.history.amend(project)
        self._follow()

    def mark_saved(self, project: Project, path: Path, linked: bool) -> None:
        self.saved, self.path, self.linked = project, path, linked
        self.changed.emit()

    def add_step(self, step: Step) -> None:
        self.edit(step.describe(), self.project.with_steps(step))

    def undo(self) -> None:
        self.history.undo()
        self._follow()

    def redo(self) -> None:
        self.history.redo()
        self._follow()

    def reload(self) -> None:
        project = self.project
        self._data_of = project.source, project.steps
        self.jobs.start(self, lambda progress: load(self.engine, project, progress), self._take, self._fail)

    def _follow(self) -> None:
        if self._data_of != (self.project.source, self.project.steps) or isinstance(self.problem, Stopped):
            self.reload()
        self.changed.emit()

    def _take(self, data: Dataset) -> None:
        self.data, self.problem = data, None
        self.data_changed.emit()

    def _fail(self, error: CrosscutError) -> None:
        self.problem = error
        self.data_changed.emit()


def load(engine: Engine, project: Project, progress: Progress) -> Dataset:
    """A project's data, with the counting for the codebook already done, off the window's thread."""
    data = engine.dataset(project, progress)
    for variable in data.variables.values():
        progress.check()
        _ = variable.span
    return data
