"""A whole report as a folder."""

import json
from collections.abc import Sequence
from pathlib import Path

from crosscut_analysis.work import Progress

from ..files import replacing
from ..report import Report
from .tables import save_table


def save_report(
    report: Report,
    folder: Path,
    progress: Progress,
    figures: Sequence[str] = ("pdf",),
    tables: Sequence[str] = ("csv",),
) -> None:
    summary = {**report.summary, "headline": report.headline, "notices": list(report.notices)}
    with replacing(folder / "summary.json") as scratch:
        scratch.write_text(json.dumps(summary, indent=2, allow_nan=False) + "\n", "utf-8")
    for name in report.tables:
        for form in tables:
            progress.report(f"Writing {name}.{form}")
            save_table(report.tables[name], folder / f"{name}.{form}")
    for name in report.figures:
        for form in figures:
            progress.report(f"Drawing {name}.{form}")
            report.figures[name].save(folder / f"{name}.{form}")
