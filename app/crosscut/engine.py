"""Project → Dataset → Sample → result → Report: the only route, for the window, the command line and Python."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from crosscut_analysis.types import AnalysisError
from crosscut_analysis.work import Progress, one_blas_thread

from .cache import Cache
from .data.dataset import Change, Dataset
from .data.readers import Reading, read_survey
from .data.source import Source
from .data.steps import Step
from .data.variable import Variable
from .data.writers import write_survey
from .errors import CrosscutError, Notice
from .lazy import Lazy
from .methods import Run, method_named, sensitivity
from .methods.method import variables_named
from .methods.writeup import Writeup
from .project import Analysis, Project
from .project.studies import require_not_a_source
from .report import Report


class Engine:
    """Remembers what it has worked out, by content. It reads a file once; a new engine sees later changes to it."""

    def __init__(self) -> None:
        self._readings = Cache(16)
        self._datasets = Cache(500)  # cheap, since they share the variables that a step leaves alone
        self._fits = Cache(48)

    def read(self, source: Source, progress: Progress) -> Reading:
        return self._readings.get(source.for_reading(), lambda: read_survey(source, progress))

    def dataset(self, project: Project, progress: Progress) -> Dataset:
        """The data after all steps."""
        source, services = project.source, _Services(self, progress)
        read = self.read(source, progress).data
        weight, unit = source.weight or None, source.sampling_unit or None
        data = self._datasets.get((read, weight, unit), lambda: replace(read, weight=weight, sampling_unit=unit))
        for number, step in enumerate(project.steps, 1):
            if not step.enabled:
                continue
            progress.report("Recoding", number / len(project.steps))
            try:
                data = self._datasets.get(
                    (data, step.kind, step.model_dump_json()), partial(_after, step, data, services)
                )
            except CrosscutError as error:
                raise error.at(f"Step {number} ({step.kind})") from None
        variables_named(source.model_copy(update={"weight": data.weight, "sampling_unit": data.sampling_unit}), data)
        return data

    def pinned(self, project: Project, progress: Progress) -> Project:
        """The project with every guess about its file spelt out, so that a later version reads it the same way."""
        return replace(project, source=project.source.model_copy(update=self.read(project.source, progress).choices))

    def export_data(self, project: Project, path: Path, progress: Progress) -> list[Notice]:
        require_not_a_source(path, project)
        return write_survey(self.dataset(project, progress), path, progress)

    def analyze(self, data: Dataset, analysis: Analysis, progress: Progress) -> Report:
        method = method_named(analysis.method)
        settings, view = method.settings.parse(analysis.settings), method.view.parse(analysis.view)
        variables_named(view, data)
        run = Run(data, progress, self._fits)
        try:
            with one_blas_thread():
                report = method.report(run.stage(method.fit, method.settings, settings), view, run)
        except AnalysisError as error:
            raise CrosscutError(str(error)) from None
        text = Writeup(method.name, settings, view, report.summary, report.tables, data if method.needs_data else None)
        report = replace(report, writeup=text)
        if not method.needs_data:
            return report
        if view.sensitivity:
            plain = analysis.without_checks()
            changes = sensitivity.variants(method, settings, data, report)
            report = sensitivity.with_sensitivity(
                report, changes, lambda change: self.analyze(data, plain.with_settings(change), progress)
            )
        else:
            report = replace(report, checks=[*report.checks, sensitivity.ASK])
        return replace(report, notices=[*report.notices, *data.notices])

    def reports(self, project: Project, progress: Progress) -> Mapping[str, Report]:
        """Each analysis is run when its report is first asked for."""
        data = self.dataset(project, progress)

        def report(analysis: Analysis) -> Report:
            try:
                return self.analyze(data, analysis, progress)
            except CrosscutError as error:
                raise error.at(f"Analysis “{analysis.name}”") from None

        return Lazy({analysis.name: partial(report, analysis) for analysis in project.analyses})

    def run(self, project: Project, progress: Progress) -> dict[str, Report]:
        return dict(self.reports(project, progress))


def _after(step: Step, data: Dataset, services: "_Services") -> Dataset:
    after, made = step.run(data, services), None
    if after.row_numbers is data.row_numbers:
        made = frozenset(name for name, variable in after.variables.items() if data.variables.get(name) is not variable)
    used = {*variables_named(step, data), *(data.variables.keys() - after.variables.keys())}
    return replace(after, history=(*data.history, Change(step.in_full(), frozenset(used), made)))


@dataclass(frozen=True)
class _Services:
    engine: Engine
    progress: Progress

    def read(self, source: Source) -> Dataset:
        return self.engine.read(source, self.progress).data

    def results(
        self, data: Dataset, method: str, settings: Mapping[str, Any], view: Mapping[str, Any]
    ) -> list[Variable]:
        report = self.engine.analyze(data, Analysis(method, method, settings, view), self.progress)
        if report.variables is None:
            raise CrosscutError(f"The method “{method}” has no results for each respondent to save.")
        return report.variables()
