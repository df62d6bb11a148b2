"""One report of a whole project, as Word or HTML."""

import base64
import html
from collections.abc import Mapping
from pathlib import Path

from crosscut_analysis.work import Progress

from ..errors import unknown
from ..files import replacing
from ..project import Project
from ..report import Report, citations
from ..report.sheet import Block, Sheet
from .figures import png_of
from .formats import REPORT_FORMATS
from .journals import Journal, journal_named
from .presenting import Presented, presented
from .results import is_about_individuals
from .tables import fits, html_table
from .word import WordDocument

_DPI, _MOST_ROWS = 200, 150
_STYLE = """body { font: 15px/1.5 sans-serif; max-width: 52em; margin: 2em auto; padding: 0 1em; color: #1f2430 }
img { max-width: 100% } figure { margin: 1.5em 0 } figcaption, small, section p { font-size: 13px }
section { overflow-x: auto } table { border-collapse: collapse; border-block: 1.5px solid; font-size: 13px }
th { border-bottom: 1px solid } td, th { padding: 2px 8px }"""


class _WebPage:
    def __init__(self, title: str) -> None:
        self._parts = [f'<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>{html.escape(title)}</title>']
        self._parts.append(f"<style>{_STYLE}</style>")

    def heading(self, text: str, level: int) -> None:
        self._parts.append(f"<h{level + 1}>{html.escape(text)}</h{level + 1}>")

    def paragraph(self, text: str, small: bool = False) -> None:
        self._parts.append(f"<p>{'<small>' * small}{html.escape(text)}{'</small>' * small}</p>")

    def picture(self, png: bytes, width_mm: float, caption: str) -> None:
        image = (
            f'<img alt="" style="width: {width_mm:.0f}mm" src="data:image/png;base64,{base64.b64encode(png).decode()}">'
        )
        self._parts.append(f"<figure>{image}<figcaption>{html.escape(caption)}</figcaption></figure>")

    def table(self, table: Presented) -> None:
        self._parts.append(f"<section><h4>{html.escape(table.title)}</h4>{html_table(table)}</section>")

    def save(self, path: Path) -> None:
        path.write_text("\n".join([*self._parts, "</html>\n"]), "utf-8")


def save_dossier(project: Project, reports: Mapping[str, Report], path: Path, progress: Progress) -> None:
    form, title = path.suffix.lower().removeprefix("."), f"Analyses of {Path(project.source.file).name}"
    if form not in REPORT_FORMATS:
        raise unknown("report format", form, REPORT_FORMATS)
    document = WordDocument() if form == "docx" else _WebPage(title)
    document.heading(title, 0)
    if steps := [step.in_full() for step in project.steps if step.enabled]:
        document.heading("Preparing the data", 1)
        for number, step in enumerate(steps, 1):
            document.paragraph(f"{number}. {step}.")
    for figure in project.figures:
        if figure.panels:
            progress.report(f"Drawing {figure.name}")
            document.heading(figure.name, 1)
            png, width_mm = png_of(figure.sheet(reports), journal_named(figure.journal, project.journals), _DPI)
            document.picture(png, width_mm, figure.caption(reports))
    for name, report in reports.items():
        document.heading(name, 1)
        document.paragraph(report.headline)
        for notice in report.notices:
            document.paragraph(f"{'Warning' if notice.warning else 'Note'}: {notice}", small=True)
        document.heading("Method", 2)
        document.paragraph(report.text.methods)
        document.heading("Results", 2)
        for part in report.figures:
            progress.report(f"Drawing {name}: {report.figures.titles[part]}")
            document.picture(*png_of(Sheet([Block(report.figures[part])]), Journal(), _DPI), report.text.caption(part))
        for part, table in report.tables.items():
            if len(table) <= _MOST_ROWS and fits(table, "docx") and not is_about_individuals(table):
                document.table(presented(report, part))
            else:
                document.paragraph(
                    f"Not shown, and to be exported on its own: the table {report.tables.titles[part]}.", small=True
                )
    document.heading("References", 1)
    for reference in citations.in_full(key for report in reports.values() for key in report.text.sources):
        document.paragraph(reference)
    with replacing(path) as scratch:
        document.save(scratch)
