"""Every feature through the API, the command line and the window, on new data of three sizes.

python benchmarks/features.py [--rows 2000 50000] [--only mca save] [--doors api window] [--budget SECONDS]
"""

import argparse
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import crosscut
from common import measured, open_window, scratch, seconds, settle, survey, watched
from crosscut.data.frames import from_frame
from crosscut.data.source import Source
from crosscut.data.steps import parse_step
from crosscut.data.writers import write_survey
from crosscut.engine import Engine
from crosscut.export.journals import Journal
from crosscut.methods import METHODS
from crosscut.project import Analysis, Project, save_recipe
from crosscut.project.studies import open_study, save_study
from crosscut.project.vault import Vault
from crosscut.report.sheet import Block, Sheet
from crosscut_analysis.work import Progress

Work = Callable[[], object]
FORMATS = ("sav", "dta", "csv", "xlsx")
FIXED_SECONDS = 0.8  # about what starting a process and loading its libraries may take
UNASKED = ("assignments", "validity", "rules", "criteria", "stability")  # tables that are further analyses


@dataclass(frozen=True)
class Feature:
    name: str
    api: Work
    command: list[object] | None = None
    window: Work | None = None
    before: Work = lambda: None  # the window's preparation, which is not timed


class Bench:
    def __init__(self, rows: int, window: object) -> None:
        self.frame, self.window = survey(rows, 26 if rows <= 2000 else 40), window
        self.items, self.data = list(self.frame)[:-1], from_frame(self.frame)
        self.project = Project(Source(file=str(self.file("dta"))))

    def file(self, form: str) -> Path:
        if not (path := scratch(f"survey{len(self.frame)}.{form}")).exists():
            write_survey(self.data, path, Progress())
        return path

    def recipe(self, name: str, project: Project) -> Path:
        save_recipe(project, path := scratch(f"{name}.toml"))
        return path

    def open(self, project: Project | None = None, tab: str = "Data") -> None:
        """In the window, unless its data are there already."""
        documents, project = self.window.documents, project or self.project
        if not documents.session or documents.session.project.source != project.source:
            documents.close()
            documents.open(self.recipe("open", self.project))
            settle(self.window)
        self.window.workspace.show_tab("Data")
        documents.session.engine._fits._entries.clear()
        documents.session.edit("Reset", project)
        self.window.workspace.show_tab(tab)
        settle(self.window)

    def edit(self, project: Project) -> None:
        self.window.documents.session.edit("Change", project)

    def in_a_job(self, work: Callable[[Progress], object]) -> None:
        self.window.jobs.start("benchmark", work, lambda _: None, sys.exit)

    def features(self) -> Iterator[Feature]:
        yield from self._files()
        steps = [
            {"kind": "recode", "variables": self.items, "map": {"1..2": 1, "4..5": 5}},
            {"kind": "compute", "name": "mean", "expression": f"mean({', '.join(self.items[:10])})"},
            {"kind": "filter", "where": "mean > 2"},
        ]
        recoded = replace(self.project, steps=tuple(map(parse_step, steps)))

        def recode() -> None:
            data = self.data
            for step in recoded.steps:
                data = step.apply(data)

        command = ["convert", self.recipe("recode", recoded), scratch("out.dta")]
        yield Feature("recode, compute, filter", recode, command, partial(self.edit, recoded), self.open)
        yield from self._methods()
        yield from self._figures()

    def _files(self) -> Iterator[Feature]:
        for form in FORMATS:
            out = scratch(f"out.{form}")
            write = partial(write_survey, self.data, out)
            export = partial(
                self.in_a_job, lambda progress, out=out: write_survey(self.window.documents.session.data, out, progress)
            )
            yield Feature(
                f"write {form}", partial(write, Progress()), ["convert", self.file("dta"), out], export, self.open
            )
            file = partial(self.file, form)
            yield Feature(
                f"read {form}",
                lambda file=file: crosscut.read(file()),
                ["describe", file],
                lambda file=file: self._import(file()),
            )
        saved, vault = scratch("study.crosscut"), Vault(scratch("vault"))
        save = partial(save_study, self.project, saved, vault, linked=False)
        yield Feature("save", partial(save, Progress()), None, partial(self.in_a_job, save), self.open)

        def reopen() -> None:
            Engine().dataset(open_study(saved, vault, Progress()).project, Progress())

        yield Feature(
            "open", reopen, None, lambda: self.window.documents.open(saved), lambda: self.window.documents.close()
        )

    def _import(self, file: Path) -> None:
        from crosscut_gui.importing.wizard import ImportWizard

        self.window.documents.close()
        self.window.documents.open(file)
        settle(self.window)
        self.window.findChildren(ImportWizard)[-1].ok.click()

    def _methods(self) -> Iterator[Feature]:
        every, some = {"variables": self.items}, {"variables": self.items[:12]}
        sides = {**every, "target": "side == 1", "background": "side == 2"}
        groups = {"majority": "side == 1", "minority": "side == 2", "outcome": "q9", "predictors": ["q10", "q11"]}
        jobs = {
            **{name: (name, every) for name in ("mca", "pca", "ca", "basic-space", "ooc", "bmfa", "aldrich-mckelvey")},
            "mca, 300 resamples": ("mca", {**every, "bootstrap": 300}),
            "cmca": ("cmca", sides),
            "cmca as published": ("cmca", {**sides, "as_published": True}),
            "cmca, is it real?": ("cmca", {**sides, "permutations": 999, "bootstrap": 500}),
            "cpca": ("cpca", sides),
            "scan of 5 groups": ("contrast-scan", {"groups": "q0", "variables": self.items[1:]}),
            "isca": ("isca", {"variables": self.items[:6], **groups}),
            "mixture": ("mixture", every),
            "ggum, 12 items": ("ggum", some),
            "single-peaked, 12 items": ("single-peaked", some),
        }
        for name, (method, settings) in jobs.items():
            project = replace(self.project, analyses=(Analysis("one", method, settings),))
            command = ["run", partial(self.recipe, "method", project), "--out", scratch("out"), "--figures", ""]
            api, tab = partial(self._analyze, method, settings), METHODS[method].tab
            yield Feature(name, api, command, partial(self.edit, project), partial(self.open, tab=tab))

    def _analyze(self, method: str, settings: dict) -> None:
        tables = crosscut.analyze(self.frame, method, **settings).tables
        for name in tables.keys() - UNASKED:
            tables[name]

    def _figures(self) -> Iterator[Feature]:
        from crosscut.export.figures import save_sheet

        sheet = Sheet([Block(crosscut.analyze(self.frame, "mca", variables=self.items).figures["map"])])
        for form in ("pdf", "tiff"):
            save = partial(save_sheet, sheet, scratch(f"map.{form}"), Journal())
            yield Feature(f"map as {form}", save, None, partial(self.in_a_job, lambda _, save=save: save()), self.open)


def command_line(arguments: list[object]) -> float:
    words = [str(one() if callable(one) else one) for one in arguments]
    return seconds(
        partial(subprocess.run, [sys.executable, "-m", "crosscut.cli", *words], check=True, stdout=subprocess.DEVNULL),
        1,
    )


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--rows", type=int, nargs="+", default=[2000, 50_000, 500_000])
    parser.add_argument("--only", nargs="+", default=[""], help="the beginnings of features' names")
    parser.add_argument("--doors", nargs="+", default=["api", "command", "window"])
    parser.add_argument("--budget", type=float, default=30, help="skip what the smaller size shows would take longer")
    options = parser.parse_args()
    window, cost = open_window() if "window" in options.doors else None, {}
    for rows in options.rows:
        bench = Bench(rows, window)
        print(f"\n{rows:,} × {len(bench.items)}")
        print(f"{'':26}{'API s':>8}{'peak MB':>9}{'command s':>11}{'window s':>10}{'stall ms':>10}")
        for feature in bench.features():
            if not feature.name.startswith(tuple(options.only)):
                continue
            earlier, at_rows = cost.get(feature.name, (0, 1))
            if (earlier - FIXED_SECONDS) * rows / at_rows > options.budget:
                print(f"{feature.name:26}skipped: over the budget")
                continue
            if feature.name not in cost or feature.name.startswith("read"):
                feature.api()  # loads the libraries, and writes the file
            taken, peak = measured(feature.api)
            cost[feature.name], line = (taken, rows), f"{feature.name:26}{taken:8.3f}{peak:9.0f}"
            line += (
                f"{command_line(feature.command):11.2f}" if feature.command and "command" in options.doors else " " * 11
            )
            if feature.window and window:
                feature.before()
                taken, stall = watched(window, feature.window)
                line += f"{taken:10.2f}{stall * 1000:10.0f}"
            print(line, flush=True)
    if window:
        window.jobs.close()
        window.documents.close()


if __name__ == "__main__":
    main()
