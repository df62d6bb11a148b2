"""Work that runs in threads, so that the window never waits."""

from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from crosscut.errors import CrosscutError
from crosscut_analysis.work import Cancelled, Progress

from .mishaps import explain

Outcome = TypeVar("Outcome")


class Stopped(CrosscutError):
    """What a job's owner hears when the user cancels it."""


@dataclass(eq=False)
class _Job:
    lane: Hashable
    done: Callable[[Any], None]
    failed: Callable[[CrosscutError], None]
    progress: Progress = field(default_factory=Progress)


class Jobs(QObject):
    """Each job has a lane. A new job cancels the one in its lane, whose outcome is then never delivered."""

    changed = Signal()
    _ended = Signal(object, object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(8)
        self._running: dict[Hashable, _Job] = {}
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        lane: Hashable,
        work: Callable[[Progress], Outcome],
        done: Callable[[Outcome], None],
        failed: Callable[[CrosscutError], None],
    ) -> None:
        """`work` runs in a thread and must not touch widgets. `done` or `failed` is called in the window's thread."""
        self.drop(lane)
        job = self._running[lane] = _Job(lane, done, failed)
        self._pool.submit(self._run, job, work)
        self.changed.emit()

    def is_running(self, lane: Hashable) -> bool:
        return lane in self._running

    def progress(self, lane: Hashable) -> Progress | None:
        return self._running[lane].progress if lane in self._running else None

    @property
    def latest(self) -> Progress | None:
        return next((job.progress for job in reversed(self._running.values())), None)

    def drop(self, lane: Hashable) -> None:
        """Cancel without telling the job's owner."""
        if job := self._running.pop(lane, None):
            job.progress.cancel()
            self.changed.emit()

    def drop_within(self, owner: QObject) -> None:
        """Drop the jobs whose lanes are this object's descendants."""
        for lane in list(self._running):
            ancestor = lane
            while isinstance(ancestor, QObject) and ancestor is not owner:
                ancestor = ancestor.parent()
            if ancestor is owner:
                self.drop(lane)

    def cancel_all(self) -> None:
        for job in list(self._running.values()):
            self.drop(job.lane)
            job.failed(Stopped("Cancelled."))

    def close(self) -> None:
        for lane in list(self._running):
            self.drop(lane)
        self._pool.shutdown(cancel_futures=True)

    def _run(self, job: _Job, work: Callable[[Progress], Any]) -> None:
        try:
            outcome = work(job.progress)
        except Cancelled:
            return
        except CrosscutError as error:
            outcome = error
        except Exception as error:
            outcome = CrosscutError(explain(error))
        self._ended.emit(job, outcome)

    def _deliver(self, job: _Job, outcome: Any) -> None:
        if self._running.get(job.lane) is job:
            del self._running[job.lane]
            (job.failed if isinstance(outcome, CrosscutError) else job.done)(outcome)
            self.changed.emit()
