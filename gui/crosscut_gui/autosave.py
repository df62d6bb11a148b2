"""Keeping unsaved work where it survives a crash."""

import shutil
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from crosscut.project import Project
from crosscut.project.archive import SUFFIX, save_project
from crosscut.project.recipe import files_of
from crosscut.project.vault import Vault
from crosscut_analysis.work import Progress

from .jobs import Jobs
from .mishaps import own_folder
from .session import Session

_DELAY_MS = 800


class Desk:
    """One open project's private folder: copies of its data, and its autosave. A lock shows that it is in use."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or _desks() / uuid4().hex
        self.vault = Vault(self.folder)
        self._lock = _lock(self.folder)

    def claim(self) -> bool:
        try:
            _desks().mkdir(mode=0o700, parents=True, exist_ok=True)
            self.folder.mkdir(exist_ok=True)
        except OSError:
            return False
        return self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def clear(self) -> None:
        self.release()
        shutil.rmtree(self.folder, ignore_errors=True)


@dataclass(frozen=True)
class Leftover:
    """The autosave of a window that did not close properly."""

    file: Path
    when: datetime

    def __str__(self) -> str:
        return f"{self.file.stem}, from {self.when:%d %B at %H:%M}"


def leftovers() -> list[Leftover]:
    """Desks that were abandoned with nothing unsaved on them are cleared on the way."""
    found = []
    for desk in map(Desk, _desks().glob("*/")):
        if desk.claim():
            saves = [Leftover(file, datetime.fromtimestamp(file.stat().st_mtime)) for file in _autosaves(desk)]
            found += saves
            desk.release() if saves else desk.clear()
    return sorted(found, key=lambda leftover: leftover.when, reverse=True)


class Autosave(QObject):
    failed = Signal(object)

    def __init__(self, session: Session, desk: Desk, name: str) -> None:
        super().__init__(session)
        self._session, self._desk = session, desk
        self.file = desk.folder / f"{name.lstrip('.')}{SUFFIX}"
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


def _desks() -> Path:
    return own_folder() / "open projects"


def _autosaves(desk: Desk) -> list[Path]:
    return list(desk.folder.glob(f"[!.]*{SUFFIX}"))  # a name with a dot is a save that never finished


def _lock(folder: Path) -> QLockFile:
    lock = QLockFile(str(folder / "lock"))
    lock.setStaleLockTime(0)  # stale only once its process is gone
    return lock
