"""Keeping one analysis's report up to date."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from crosscut.engine import Engine
from crosscut.methods import method_named
from crosscut.methods.maps import flips_to_follow
from crosscut.project import Analysis, Project
from crosscut.report import Report
from crosscut_analysis.work import Progress

from ..session import Session


@dataclass(frozen=True)
class Request:
    project: Project  # without its analyses
    analysis: Analysis
    parts: tuple[str, str | None]  # the figure and table to build, so that the window's thread need not
    follow: Report | None = None  # a map that the new one should face the same way as
    draft: bool = False  # a frame while a slider is held


@dataclass(frozen=True)
class Outcome:
    request: Request
    analysis: Analysis  # as asked for, but with any flips that following took
    report: Report


class Runner(QObject):
    finished = Signal(object)  # an Outcome
    failed = Signal(object)  # a CrosscutError

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._next_frame: Callable[[], Request] | None = None

    @property
    def is_busy(self) -> bool:
        return self._session.jobs.is_running(self)

    @property
    def sketch(self) -> object:
        progress = self._session.jobs.progress(self)
        return progress.sketch if progress else None

    def run(self, request: Request) -> None:
        self._next_frame = None
        engine = self._session.engine
        self._session.jobs.start(
            self, lambda progress: _work(engine, request, progress), self._finish, self.failed.emit
        )

    def run_frame(self, request: Callable[[], Request]) -> None:
        """Frames wait their turn, or a fast drag would cancel each before it was seen. Only the newest waits."""
        if self.is_busy:
            self._next_frame = request
        else:
            self.run(request())

    def stop(self) -> None:
        self._next_frame = None
        self._session.jobs.drop(self)

    def _finish(self, outcome: Outcome) -> None:
        self.finished.emit(outcome)
        if self._next_frame:
            self.run(self._next_frame())


def _work(engine: Engine, request: Request, progress: Progress) -> Outcome:
    data, analysis = engine.dataset(request.project, progress), request.analysis
    report = engine.analyze(data, analysis, progress)
    if request.follow and report.axes is not None:
        view = method_named(analysis.method).view.parse(analysis.view)
        if (flip := flips_to_follow(view, report, request.follow)) != view.flip:
            analysis = analysis.with_view({"flip": flip or None})
            report = engine.analyze(data, analysis, progress)
    progress.report("Drawing")
    figure, table = request.parts
    report.figures[next(name for name in (*figure.split(), *report.figures) if name in report.figures)]
    if table is not None:
        report.tables[table if table in report.tables else next(iter(report.tables))]
    if not request.draft:
        report.figures.get("strip")
    return Outcome(request, analysis, report)
