"""Progress, cancelling, and spreading independent tasks over threads."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from copy import copy
from functools import cache
from typing import Any, TypeVar

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")


class Cancelled(Exception):
    """Raised inside a job that has been asked to stop."""


class Progress:
    """What a running job and its watcher share. The job writes the fields; the watcher polls them."""

    def __init__(self, threads: int | None = None) -> None:
        self.threads = threads or min(os.cpu_count() or 1, 8)
        self.activity = ""
        self.fraction: float | None = None
        self.sketch: object = None  # a picture of the work so far
        self._stop = threading.Event()

    def cancel(self) -> None:
        self._stop.set()

    def check(self) -> None:
        if self._stop.is_set():
            raise Cancelled

    def report(self, activity: str, fraction: float | None = None) -> None:
        self.check()
        self.activity, self.fraction = activity, fraction

    def alone(self) -> "Progress":
        """For a task that already has a thread: it stops with the job, reports nothing and starts no more threads."""
        quiet = copy(self)
        quiet.threads = 1
        return quiet

    def map(self, activity: str, work: Callable[[Task], Outcome], tasks: Sequence[Task]) -> list[Outcome]:
        """Like `each`, reporting how many tasks are done."""
        self.report(activity, 0)
        outcomes: list[Outcome] = []
        for outcome in self._outcomes(work, tasks):
            outcomes.append(outcome)
            self.report(activity, len(outcomes) / len(tasks))
        return outcomes

    def each(self, work: Callable[[Task], Outcome], tasks: Sequence[Task]) -> list[Outcome]:
        """Do the tasks in threads. Outcomes come in the tasks' order, whatever the number of threads."""
        return list(self._outcomes(work, tasks))

    def _outcomes(self, work: Callable[[Task], Outcome], tasks: Sequence[Task]) -> Iterator[Outcome]:
        def unless_cancelled(task: Task) -> Outcome:
            self.check()
            return work(task)

        if min(self.threads, len(tasks)) <= 1:
            yield from map(unless_cancelled, tasks)
        else:
            with one_blas_thread(), ThreadPoolExecutor(self.threads) as pool:
                yield from pool.map(unless_cancelled, tasks)


def one_blas_thread() -> AbstractContextManager[Any]:
    """Our matrices are small, and BLAS threads that compete for busy cores make them a hundred times slower."""
    return _blas().limit(limits=1, user_api="blas")


@cache
def _blas() -> Any:
    import numpy  # noqa: F401  (the controller only sees libraries that are already loaded)
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
