"""Progress, cancelling, and spreading independent tasks over threads."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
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
        self.cancelled = False

    def cancel(self) -> None:
        self.cancelled = True

    def check(self) -> None:
        if self.cancelled:
            raise Cancelled

    def report(self, activity: str, fraction: float | None = None) -> None:
        self.check()
        self.activity, self.fraction = activity, fraction

    def map(self, activity: str, work: Callable[[Task], Outcome], tasks: Sequence[Task]) -> list[Outcome]:
        """Do the tasks in threads. Outcomes come in the tasks' order, whatever the number of threads."""

        def unless_cancelled(task: Task) -> Outcome:
            self.check()
            return work(task)

        self.report(activity, 0)
        outcomes: list[Outcome] = []
        with one_blas_thread(), ThreadPoolExecutor(self.threads) as pool:
            for outcome in pool.map(unless_cancelled, tasks):
                outcomes.append(outcome)
                self.report(activity, len(outcomes) / len(tasks))
        return outcomes


def one_blas_thread() -> AbstractContextManager[Any]:
    """Our matrices are small, and BLAS threads that compete for busy cores make them a hundred times slower."""
    return _blas().limit(limits=1, user_api="blas")


@cache
def _blas() -> Any:
    import numpy  # noqa: F401  (the controller only sees libraries that are already loaded)
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
