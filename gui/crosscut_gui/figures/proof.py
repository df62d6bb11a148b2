"""A composed figure, drawn by the code that exports it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtGui import QImage

from crosscut.engine import Engine
from crosscut.export.journals import Journal, journal_named
from crosscut.project import Project
from crosscut.project.composition import Composition
from crosscut.report import Figure
from crosscut.report.sheet import Sheet
from crosscut_analysis.work import Progress

if TYPE_CHECKING:
    from crosscut.export.drawing import DrawnLabel


@dataclass(frozen=True, eq=False)
class Proof:
    sheet: Sheet
    journal: Journal
    originals: Sequence[Figure]  # the panels before the user's changes
    image: QImage
    size: tuple[float, float]  # in printer's points, as are the places below
    cells: Sequence[tuple[float, float, float, float]]
    labels: "Sequence[DrawnLabel]"
    caption: str
    text_sizes: Sequence[float]
    problems: Sequence[str]


def make_proof(
    engine: Engine, project: Project, figure: Composition, pixels: tuple[int, int], progress: Progress
) -> Proof:
    from crosscut.export import figures, inspection
    from crosscut.export.layout import POINTS_A_MM

    reports, journal = engine.reports(project, progress), journal_named(figure.journal, project.journals)
    sheet = figure.sheet(reports)
    progress.report("Drawing")
    with figures.drawn(sheet, journal) as page:
        progress.check()
        layout = page.layout
        picture = figures.picture(page, max(72 * min(pixels[0] / layout.width, pixels[1] / layout.height), 30))
    return Proof(
        sheet,
        journal,
        [reports[panel.analysis].figures[panel.figure] for panel in figure.panels],
        QImage(picture.tobytes(), *picture.size, 3 * picture.width, QImage.Format.Format_RGB888).copy(),
        (layout.width, layout.height),
        [cell.box for cell in layout.cells],
        page.labels,
        figure.caption(reports),
        sorted(page.text_sizes),
        [
            *figures.font_problems(page),
            *inspection.size_departures(layout.width / POINTS_A_MM, page.text_sizes, journal),
        ],
    )
