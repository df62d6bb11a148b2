"""Figures as files of an exact size, and as pictures for the screen."""

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib
from PIL import Image

from ..errors import CrosscutError, unknown
from ..files import replacing
from ..report import Labels, Points, Rectangles
from ..report.palette import INK, resolved
from ..report.sheet import Sheet
from .drawing import Page
from .fonts import Type, families_for, lack_of_fonts
from .formats import FIGURE_FORMATS, WIDTH_LIMITS_MM
from .frames import TICK, Types
from .inspection import departures
from .journals import Journal
from .layout import POINTS_A_MM, lay_out

_MOST_PIXELS = 200_000_000
_UNDATED: dict[str, Any] = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}
_one_at_a_time = threading.Lock()  # matplotlib's settings and fonts are global


def save_sheet(sheet: Sheet, path: Path, journal: Journal, dpi: int | None = None) -> list[str]:
    """Write the file, and say where it departs from what the journal asks."""
    form = path.suffix.lower().removeprefix(".")
    form = "tiff" if form == "tif" else form
    if form not in FIGURE_FORMATS:
        raise unknown("figure format", form, FIGURE_FORMATS)
    dpi = (journal.mixed_dpi if _is_mixed_art(sheet) else journal.line_dpi) if dpi is None else dpi
    with drawn(sheet, journal, opaque=form == "eps") as page, replacing(path) as scratch:
        if dpi < 50 or page.layout.width * page.layout.height * (dpi / 72) ** 2 > _MOST_PIXELS:
            raise CrosscutError(f"{dpi} dpi does not suit a figure of this size. Journals ask for 300 to 1,200.")
        if form in ("png", "tiff"):
            options = {"compression": "tiff_lzw"} if form == "tiff" else {"compress_level": 2}
            picture(page, dpi).save(scratch, form, dpi=(dpi, dpi), **options)
        else:
            with scratch.open("wb") as file:  # a name would end up inside an EPS file
                page.paper.savefig(file, format=form, dpi=dpi, metadata=_UNDATED.get(form))
        return [*font_problems(page), *departures(scratch, form, page.text_sizes, journal)]


@contextmanager
def drawn(sheet: Sheet, journal: Journal, opaque: bool = False) -> Iterator[Page]:
    width_mm = journal.width_near(sheet.natural_width_mm) if sheet.width_mm is None else sheet.width_mm
    narrowest, widest = WIDTH_LIMITS_MM
    if not narrowest <= width_mm <= widest:
        raise CrosscutError(f"A figure cannot be {width_mm} mm wide. Choose from {narrowest} to {widest} mm.")
    with _one_at_a_time, matplotlib.rc_context(_style()):
        families, lacking = families_for(_texts(sheet))
        sizes = (journal.text_pt(7.5), False), (journal.text_pt(6.5), False), (journal.text_pt(10), True)
        types = Types(*(Type(families, size, bold, lacking) for size, bold in sizes))
        yield Page(lay_out(sheet, width_mm, types), opaque)


def picture(page: Page, dpi: float) -> Image.Image:
    """On white, without an alpha channel."""
    width, height = (round(side / 72 * dpi) for side in (page.layout.width, page.layout.height))
    pixels = io.BytesIO()
    page.paper.set_size_inches((width + 0.01) / dpi, (height + 0.01) / dpi)  # matplotlib rounds down
    page.paper.savefig(pixels, format="rgba", dpi=dpi)
    return Image.frombuffer("RGBA", (width, height), pixels.getbuffer()).convert("RGB")  # type: ignore[arg-type]


def png_of(sheet: Sheet, journal: Journal, dpi: int) -> tuple[bytes, float]:
    """With its width in millimetres."""
    with drawn(sheet, journal) as page:
        picture(page, dpi).save(packed := io.BytesIO(), "png", dpi=(dpi, dpi), compress_level=3)
        return packed.getvalue(), page.layout.width / POINTS_A_MM


def font_problems(page: Page) -> list[str]:
    return [lack_of_fonts(lacking)] if (lacking := page.layout.types.body.lacking) else []


def _is_mixed_art(sheet: Sheet) -> bool:
    marks = (mark for block in sheet.blocks for panel in block.figure.panels for mark in panel.marks)
    return any(isinstance(mark, Rectangles) or (isinstance(mark, Points) and mark.opacity < 1) for mark in marks)


def _texts(sheet: Sheet) -> Iterator[str]:
    for block in sheet.blocks:
        yield from (block.title, *(key.text for key in block.figure.legend))
        for panel in block.figure.panels:
            yield from (panel.title, panel.x.title, panel.y.title)
            yield from (text for axis in (panel.x, panel.y) for _, text in axis.ticks or ())
            yield from (text for mark in panel.marks if isinstance(mark, Labels | Rectangles) for text in mark.texts)


@cache
def _style() -> dict[Any, Any]:
    return {
        **{name: value for name, value in matplotlib.rcParamsDefault.items() if name != "backend"},
        **dict.fromkeys(["axes.edgecolor", "xtick.color", "ytick.color"], resolved(INK)),
        **dict.fromkeys(["axes.linewidth", "xtick.major.width", "ytick.major.width"], 0.5),
        **dict.fromkeys(["xtick.major.size", "ytick.major.size"], TICK),
        **dict.fromkeys(["axes.spines.top", "axes.spines.right", "xtick.labelbottom", "ytick.labelleft"], False),
        "text.parse_math": False,  # "$10,000 to $20,000" is an answer, not a formula
        "text.hinting": "no_hinting",  # so that a text is as wide at any resolution
        "pdf.fonttype": 42,
        "svg.fonttype": "none",
        "svg.hashsalt": "crosscut",
    }
