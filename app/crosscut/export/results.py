"""A project's results as a folder."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from crosscut_analysis.work import Progress

from ..files import write_text
from ..project import Project
from ..report import Report
from ..report.sheet import Block, Sheet
from .journals import journal_named
from .tables import fits, save_table

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Wanted:
    figures: Sequence[str] | None = None  # None: the journal's first format
    tables: Sequence[str] = ("csv",)
    journal: str = ""  # in place of each composed figure's own
    individuals: bool = True  # whether to write tables with a line for each respondent or unit


def is_about_individuals(table: "pd.DataFrame") -> bool:
    return "row" in table or "unit" in table


def save_results(
    project: Project, reports: Mapping[str, Report], folder: Path, wanted: Wanted, progress: Progress
) -> Iterator[str]:
    """Writes as it is iterated, and yields whatever falls short."""

    def draw(sheet: Sheet, stem: Path, journal_name: str) -> Iterator[str]:
        from .figures import save_sheet

        journal = journal_named(journal_name, project.journals)
        for form in journal.formats[:1] if wanted.figures is None else wanted.figures:
            path = stem.with_name(f"{stem.name}.{form}")
            progress.report(f"Drawing {path.name}")
            yield from (f"{path.relative_to(folder)}: {problem}" for problem in save_sheet(sheet, path, journal))

    for name, report in reports.items():
        own, summary = folder / name, {**report.summary, "headline": report.headline, "notices": list(report.notices)}
        write_text(own / "summary.json", json.dumps(summary, indent=2, allow_nan=False) + "\n")
        captions = [f"{part}: {report.text.caption(part)}" for part in report.figures]
        write_text(own / "methods.txt", "\n\n".join([report.text.methods, *captions, *report.text.references]) + "\n")
        write_text(own / "references.bib", report.text.bibtex)
        for part, table in report.tables.items():
            for form in wanted.tables if wanted.individuals or not is_about_individuals(table) else ():
                progress.report(f"Writing {part}.{form}")
                save_table(report, part, own / f"{part}.{form if fits(table, form) else 'csv'}")
                if not fits(table, form):
                    yield f"{name}/{part}: The table is too large for .{form}, and was written as CSV."
        for part in report.figures if wanted.figures != [] else ():
            yield from draw(Sheet([Block(report.figures[part])]), own / part, wanted.journal)
    for figure in project.figures:
        if figure.panels:
            yield from draw(figure.sheet(reports), folder / figure.name / "figure", wanted.journal or figure.journal)
            write_text(folder / figure.name / "caption.txt", figure.caption(reports) + "\n")
