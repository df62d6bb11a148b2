"""Open projects' private folders, and those that a crash left behind."""

import shutil
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

from PySide6.QtCore import QLockFile

from crosscut.files import PROJECT_SUFFIX

from .mishaps import own_folder

if TYPE_CHECKING:
    from crosscut.project.vault import Vault


class Desk:
    """One open project's private folder: copies of its data, and its autosave. A lock shows that it is in use."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or _desks() / uuid4().hex
        self._lock = _lock(self.folder)

    @cached_property
    def vault(self) -> "Vault":
        from crosscut.project.vault import Vault  # which the first screen should not wait for

        return Vault(self.folder)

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


def _desks() -> Path:
    return own_folder() / "open projects"


def _autosaves(desk: Desk) -> list[Path]:
    return list(desk.folder.glob(f"[!.]*{PROJECT_SUFFIX}"))  # a name with a dot is a save that never finished


def _lock(folder: Path) -> QLockFile:
    lock = QLockFile(str(folder / "lock"))
    lock.setStaleLockTime(0)  # stale only once its process is gone
    return lock
