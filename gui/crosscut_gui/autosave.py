"""Keeping unsaved work where it survives a crash."""

from PySide6.QtCore import QObject, QTimer, Signal

from crosscut.files import PROJECT_SUFFIX
from crosscut.project import Project
from crosscut.project.archive import save_project
from crosscut.project.recipe import files_of
from crosscut_analysis.work import Progress

from .desks import Desk
from .jobs import Jobs
from .session import Session

_DELAY_MS = 800


class Autosave(QObject):
    failed = Signal(object)

    def __init__(self, session: Session, desk: Desk, name: str) -> None:
        super().__init__(session)
        self._session, self._desk = session, desk
        self.file = desk.folder / f"{name.lstrip('.')}{PROJECT_SUFFIX}"
        self.jobs = Jobs(self)  # its own, so that Cancel cannot stop it and the status bar does not flicker
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._write)
        session.changed.connect(self.soon)
        self._write()

    def soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def stop(self) -> None:
        self._session.changed.disconnect(self.soon)
        self._timer.stop()
        self.jobs.close()

    def _write(self) -> None:
        if self.jobs.is_running(self):
            self.soon()
            return
        session, vault, file = self._session, self._desk.vault, self.file
        project, engine, modified = session.project, session.engine, session.is_modified

        def work(progress: Progress) -> None:
            whole: Project = engine.pinned(project, progress)
            for data_file in files_of(whole):
                vault.keep(data_file, progress)
            if modified:
                save_project(whole, file, vault, progress, linked=True)
            else:
                file.unlink(missing_ok=True)

        self.jobs.start(self, work, lambda _: None, self.failed.emit)
