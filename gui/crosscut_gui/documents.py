"""Opening and saving: how files become a session, and back."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QWidget

from crosscut.data.dataset import Dataset
from crosscut.data.readers import SUFFIXES
from crosscut.engine import Engine
from crosscut.errors import CrosscutError
from crosscut.examples import write_election_study, write_example, write_simulated
from crosscut.project import Analysis, Project
from crosscut.project.archive import DataNotFound, Opened
from crosscut.project.studies import STUDY_SUFFIXES, is_study, open_study, save_study
from crosscut_analysis.work import Progress

from .autosave import Autosave
from .desks import Desk
from .importing.wizard import ImportWizard
from .jobs import Jobs, Stopped
from .places import last_folder, remember_file
from .saving import DataExport, ReplicationExport, ReportExport, SaveDialog
from .session import Session, load
from .widgets.basics import message

_Button = QMessageBox.StandardButton


class Documents(QObject):
    opened = Signal(object, str)  # the session, and the tab to show first
    saved = Signal(object)  # the path
    warned = Signal(str)

    def __init__(self, window: QWidget, jobs: Jobs) -> None:
        super().__init__(window)
        self._window, self._jobs = window, jobs
        self.session: Session | None = None
        self.autosave: Autosave | None = None
        self._desk: Desk | None = None

    def browse(self) -> None:
        patterns = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in (*SUFFIXES, *STUDY_SUFFIXES))
        kinds = f"Surveys and projects ({patterns});;All files (*)"
        if name := QFileDialog.getOpenFileName(self._window, "Open", str(last_folder()), kinds)[0]:
            self.open(Path(name))

    def open(self, path: Path, also_try: Sequence[Path] = ()) -> None:
        if is_study(path):
            self._load(Desk(), lambda _: path, path, also_try=also_try)
        else:
            ImportWizard(self._window, self._jobs, path, partial(self._imported, path)).open()

    def open_example(self, tab: str) -> None:
        self._load(Desk(), lambda desk: write_example(desk.folder / "example"), None, tab)

    def open_election_study(self) -> None:
        self._load(Desk(), lambda desk: write_election_study(desk.folder / "example"), None)

    def open_simulated(self, make: Callable[[], Dataset], simulation: Analysis) -> None:
        self._load(Desk(), lambda desk: write_simulated(desk.folder / "simulated", make(), simulation), None, "Data")

    def recover(self, autosave: Path) -> None:
        self._load(Desk(autosave.parent), lambda _: autosave, None, recovered=autosave)

    def save(self, ask: bool = False, then: Callable[[], object] = lambda: None) -> None:
        if not (session := self.session):
            return
        if session.path and not ask:
            self._write(session.path, session.linked, then)
        else:
            SaveDialog(self._window, session, partial(self._write, then=then)).open()

    def export(self, what: Literal["data", "report", "replication"]) -> None:
        if self.session and self._desk:
            replication = partial(ReplicationExport, vault=self._desk.vault)
            dialogs: dict[str, Callable[..., QDialog]] = {
                "data": DataExport,
                "report": ReportExport,
                "replication": replication,
            }
            dialogs[what](self._window, self.session).open()

    def when_free(self, then: Callable[[], object], otherwise: Callable[[], object] = lambda: None) -> None:
        """Go on once any unsaved work has been saved or given up."""
        if not self.session or not self.session.is_modified:
            then()
            return

        def answered(answer: int) -> None:
            if answer == _Button.Discard:
                then()
            elif answer == _Button.Save:
                self.save(then=then)
            else:
                otherwise()

        question = message(self._window, "Unsaved work", "Save your steps and analyses first?")
        question.setIcon(QMessageBox.Icon.Question)
        question.setStandardButtons(_Button.Save | _Button.Discard | _Button.Cancel)
        for choice, text in ((_Button.Save, "Save"), (_Button.Discard, "Discard"), (_Button.Cancel, "Cancel")):
            question.button(choice).setText(text)
        question.setDefaultButton(_Button.Save)
        question.finished.connect(answered)

    def close(self) -> None:
        """Give up the open project, and with it the autosave and the copies of its data."""
        if self.autosave and self._desk:
            self.autosave.stop()
            self._desk.clear()
        self.session = self.autosave = self._desk = None

    def _write(self, path: Path, linked: bool, then: Callable[[], object]) -> None:
        session, desk = self.session, self._desk
        assert session and desk
        project = session.project

        def work(progress: Progress) -> None:
            is_recipe = path.suffix.lower() == ".toml"
            save_study(
                project if is_recipe else session.engine.pinned(project, progress), path, desk.vault, progress, linked
            )

        def written(_: None) -> None:
            remember_file(path)
            if session is self.session:
                session.mark_saved(project, path, linked)
            self.saved.emit(path)
            then()

        self._jobs.start((self, "save"), work, written, lambda error: self._tell("Not saved", str(error)))

    def _load(
        self,
        desk: Desk,
        find: Callable[[Desk], Path],
        path: Path | None,
        tab: str = "",
        also_try: Sequence[Path] = (),
        recovered: Path | None = None,
    ) -> None:
        engine, give_up = Engine(), desk.release if recovered else desk.clear
        desk.claim()

        def work(progress: Progress) -> tuple[Opened, Dataset, bool]:
            progress.report("Opening")
            opened = open_study(find(desk), desk.vault, progress, also_try)
            try:
                return opened, load(engine, opened.project, progress), True
            except CrosscutError:  # a step that fails can be mended in the window
                plain = replace(opened.project, source=opened.project.source.for_reading(), steps=())
                return opened, load(engine, plain, progress), False

        def loaded(outcome: tuple[Opened, Dataset, bool]) -> None:
            opened, data, sound = outcome
            # Saving what was rescued must not overwrite the file that it came from.
            session = Session(self._jobs, engine, opened.project, data, None if opened.problems else path)
            session.linked = opened.linked and path is not None
            if recovered or opened.problems:
                session.saved = None

            def begin() -> None:
                self._begin(session, desk, recovered or path, tab)
                if not sound:
                    session.reload()
                if opened.problems:
                    self._tell("Opened in part", "\n\n".join(opened.problems))
                if path:
                    remember_file(path)

            self.when_free(begin, give_up)

        def refused(error: CrosscutError) -> None:
            give_up()
            if isinstance(error, DataNotFound) and path:
                self._offer_to_locate(path, error, also_try)
            elif not isinstance(error, Stopped):
                self._tell("Cannot open", str(error))

        self._jobs.start(self, work, loaded, refused)

    def _offer_to_locate(self, path: Path, error: DataNotFound, also_try: Sequence[Path]) -> None:
        def locate() -> None:
            if name := QFileDialog.getOpenFileName(self._window, f"Find {error.name}", str(path.parent))[0]:
                self.open(path, [Path(name), *also_try])

        box = message(self._window, "The data are needed", str(error))
        box.setStandardButtons(_Button.Cancel)
        box.addButton("Find it…", QMessageBox.ButtonRole.AcceptRole).clicked.connect(locate)

    def _imported(self, file: Path, engine: Engine, project: Project, data: Dataset) -> None:
        def begin() -> None:
            desk = Desk()
            desk.claim()
            remember_file(file)
            self._begin(Session(self._jobs, engine, project, data), desk, file, "")

        self.when_free(begin)

    def _begin(self, session: Session, desk: Desk, file: Path | None, tab: str) -> None:
        self.close()
        self.session, self._desk = session, desk
        session.simulated.connect(self.open_simulated)
        self.opened.emit(session, tab)
        self.autosave = Autosave(session, desk, file.stem if file else "Example")
        self.autosave.failed.connect(lambda error: self.warned.emit(f"Autosave is not working. {error}"))

    def _tell(self, title: str, text: str) -> None:
        message(self._window, title, text)
