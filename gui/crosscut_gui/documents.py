"""Opening and saving: how files become a session, and back."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from crosscut.data.dataset import Dataset
from crosscut.data.readers import SUFFIXES
from crosscut.engine import Engine
from crosscut.errors import CrosscutError
from crosscut.examples import write_example
from crosscut.project import Project, load_recipe, save_recipe
from crosscut_analysis.work import Progress

from .importing.wizard import ImportWizard
from .jobs import Jobs, Stopped
from .mishaps import own_folder
from .places import last_folder, remember_file
from .session import Session, load
from .widgets.basics import message

_Button = QMessageBox.StandardButton


class Documents(QObject):
    opened = Signal(object, str)  # the session, and the tab to show first
    saved = Signal(object)  # the path

    def __init__(self, window: QWidget, jobs: Jobs) -> None:
        super().__init__(window)
        self._window, self._jobs = window, jobs
        self.session: Session | None = None

    def browse(self) -> None:
        kinds = f"Surveys and recipes ({' '.join('*' + suffix for suffix in (*SUFFIXES, '.toml'))});;All files (*)"
        if name := QFileDialog.getOpenFileName(self._window, "Open", str(last_folder()), kinds)[0]:
            self.open(Path(name))

    def open(self, path: Path) -> None:
        if path.suffix.lower() == ".toml":
            self._load(lambda: path, path, "")
        else:
            ImportWizard(self._window, self._jobs, path, partial(self._imported, path)).open()

    def open_example(self, tab: str) -> None:
        self._load(lambda: write_example(own_folder() / "example"), None, tab)

    def save(self, ask: bool = False) -> bool:
        """Whether the project is now on disk."""
        if not (session := self.session):
            return False
        path = session.path
        if ask or not path:
            proposal = path or last_folder() / f"{Path(session.project.source.file).stem}.toml"
            dialog = QFileDialog(self._window, "Save recipe", str(proposal), "Recipe (*.toml)")
            dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            dialog.setDefaultSuffix("toml")
            if not dialog.exec():
                return False
            path = Path(dialog.selectedFiles()[0])
        try:
            save_recipe(session.project, path)
        except CrosscutError as error:
            message(self._window, "Not saved", str(error))
            return False
        session.path, session.saved = path, session.project
        remember_file(path)
        self.saved.emit(path)
        return True

    def may_close(self) -> bool:
        """Offer to save work that would be lost."""
        if not self.session or not self.session.is_modified:
            return True
        buttons = _Button.Save | _Button.Discard | _Button.Cancel
        box = QMessageBox(
            QMessageBox.Icon.Question, "Unsaved work", "Save your steps and analyses first?", buttons, self._window
        )
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        answer = box.exec()
        return answer == _Button.Discard or (answer == _Button.Save and self.save())

    def _load(self, find: Callable[[], Path], path: Path | None, tab: str) -> None:
        engine = Engine()

        def work(progress: Progress) -> tuple[Project, Dataset]:
            progress.report("Opening")
            project = load_recipe(find())
            return project, load(engine, project, progress)

        self._jobs.start(self, work, lambda loaded: self._begin(engine, *loaded, path, tab), self._refuse)

    def _imported(self, file: Path, engine: Engine, project: Project, data: Dataset) -> None:
        remember_file(file)
        self._begin(engine, project, data, None, "")

    def _begin(self, engine: Engine, project: Project, data: Dataset, path: Path | None, tab: str) -> None:
        if self.may_close():
            if path:
                remember_file(path)
            self.session = Session(self._jobs, engine, project, data, path)
            self.opened.emit(self.session, tab)

    def _refuse(self, error: CrosscutError) -> None:
        if not isinstance(error, Stopped):
            message(self._window, "Cannot open", str(error))
