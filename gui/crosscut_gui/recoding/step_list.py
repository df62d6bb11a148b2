"""The steps so far, to read, edit, switch off and remove."""

import re
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from crosscut.data.dataset import Dataset
from crosscut.data.steps import Step
from crosscut.engine import Engine
from crosscut.errors import CrosscutError
from crosscut.project import Project
from crosscut.project.renaming import until, with_steps_at
from crosscut_analysis.work import Progress

from .. import theme
from ..session import Session, load
from ..widgets.basics import button, column, label, message, named, row
from .editing import EDITABLE, open_dialog
from .step_dialog import Draft


def failed_step(session: Session) -> tuple[int, str] | None:
    """The place of the step that the data stop at, and why."""
    found = re.match(r"Step (\d+) \(\w+\): (.*)", str(session.problem), re.DOTALL)
    return (int(found[1]) - 1, found[2]) if found and not session.jobs.is_running(session) else None


class StepList(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.list = named("Steps", QListWidget())
        self.list.setWordWrap(True)
        self.list.setSpacing(2)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.edit, self.remove = button("Edit step…", self._edit, "link"), button("Remove step", self._remove, "link")
        self.setLayout(
            column(row(label("Steps", "heading"), None, self.edit, self.remove, spacing=14), self.list, spacing=4)
        )
        QShortcut(
            QKeySequence.StandardKey.Delete, self.list, self.remove.click, context=Qt.ShortcutContext.WidgetShortcut
        )
        self.list.itemDoubleClicked.connect(self.edit.click)
        self.list.itemChanged.connect(self._switch)
        self.list.currentRowChanged.connect(self._offer)
        session.changed.connect(self._show)
        session.data_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        steps, failed, before = self._session.project.steps, failed_step(self._session), self.list.count()
        self.list.blockSignals(True)
        while self.list.count() > len(steps):
            self.list.takeItem(len(steps))
        for place, step in enumerate(steps):
            item = self.list.item(place) or QListWidgetItem(self.list)
            fails = failed and failed[0] == place
            waits = failed and failed[0] < place
            item.setText(f"{place + 1}. {step.describe()}" + (f"\nFailed: {failed[1]}" if failed and fails else ""))
            item.setCheckState(Qt.CheckState.Checked if step.enabled else Qt.CheckState.Unchecked)
            item.setForeground(theme.colour("error" if fails else "faint" if waits or not step.enabled else "text"))
        if failed:
            self.list.setCurrentRow(failed[0])
        elif len(steps) > before:
            self.list.scrollToBottom()
        self.list.blockSignals(False)
        self._offer()

    def _offer(self) -> None:
        place = self.list.currentRow()
        self.remove.setEnabled(place >= 0)
        self.edit.setEnabled(place >= 0 and type(self._session.project.steps[place]) in EDITABLE)

    def _put(self, name: str, place: int, *steps: Step) -> None:
        self._session.edit(f"{name} step {place + 1}", with_steps_at(self._session.project, place, steps))

    def _switch(self, item: QListWidgetItem) -> None:
        place, on = self.list.row(item), item.checkState() == Qt.CheckState.Checked
        step = self._session.project.steps[place].model_copy(update={"enabled": on})
        self._put("Switch on" if on else "Switch off", place, step)

    def _remove(self) -> None:
        self._put("Remove", self.list.currentRow())

    def _edit(self) -> None:
        session, place = self._session, self.list.currentRow()
        project = session.project
        step = project.steps[place]

        def show(data: Dataset) -> None:
            if session.project.steps == project.steps:
                names = getattr(step, "variables", None) or getattr(step, "names", ())
                present = tuple(name for name in names if name in data.variables)
                open_dialog(self, session, type(step), Draft(data, present, step, place))

        session.jobs.start(
            self,
            lambda progress: _data_before(session.engine, project, place, progress),
            show,
            self._refuse,
        )

    def _refuse(self, error: CrosscutError) -> None:
        message(self, "An earlier step fails", str(error))


def _data_before(engine: Engine, project: Project, place: int, progress: Progress) -> Dataset:
    earlier = until(project, place)
    try:
        return load(engine, earlier, progress)
    except CrosscutError:  # the weight or the sampling unit may be made by a later step
        source = earlier.source.model_copy(update={"weight": None, "sampling_unit": None})
        return load(engine, replace(earlier, source=source), progress)
