"""What journals ask of a figure."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from ..errors import unknown
from ..options import Options, Role, option
from .formats import FIGURE_FORMATS, WIDTH_LIMITS_MM, FigureFormat

_NARROWEST, _WIDEST = WIDTH_LIMITS_MM
_Width = Annotated[float, Field(ge=_NARROWEST, le=_WIDEST)]
_DPI: dict[str, Any] = {"ge": 50, "le": 2400}


class Journal(Options):
    formats: tuple[FigureFormat, ...] = option(
        "Formats",
        "The first is the usual one.",
        FIGURE_FORMATS,
        choices={one: one.upper() for one in FIGURE_FORMATS},
        min_length=1,
    )
    widths_mm: Annotated[tuple[_Width, ...], Role.NUMBERS] = option(
        "Widths, mm", "List them, if only some are allowed.", ()
    )
    narrowest_mm: _Width = option("Narrowest, mm", "The least width.", _NARROWEST)
    widest_mm: _Width = option("Widest, mm", "The greatest width.", _WIDEST)
    smallest_pt: float = option("Smallest text, pt", "No text is set smaller.", 6.5, ge=4, le=24)
    largest_pt: float = option("Largest text, pt", "No text is set larger.", 10.0, ge=4, le=24)
    line_dpi: int = option("Line art, dpi", "The resolution for a figure of lines and text.", 600, **_DPI)
    mixed_dpi: int = option("Mixed art, dpi", "The resolution for one with shaded areas or clouds.", 600, **_DPI)
    lowest_dpi: int = option("Lowest dpi", "The least resolution allowed.", 50, **_DPI)
    highest_dpi: int = option("Highest dpi", "The greatest resolution allowed.", 2400, **_DPI)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if (
            self.narrowest_mm > self.widest_mm
            or self.smallest_pt > self.largest_pt
            or self.lowest_dpi > self.highest_dpi
        ):
            raise ValueError("A journal's lower limit is above its upper one. Swap them.")
        return self

    def width_near(self, width_mm: float) -> float:
        allowed = self.widths_mm or [min(max(width_mm, self.narrowest_mm), self.widest_mm)]
        return min(allowed, key=lambda one: abs(one / width_mm - 1))

    def text_pt(self, wanted: float) -> float:
        return min(max(wanted, self.smallest_pt), self.largest_pt)


TITLES = {"": "No journal", "plos": "PLOS", "nature": "Nature", "elsevier": "Elsevier", "cambridge": "Cambridge"}
PRESETS: dict[str, dict[str, Any]] = {
    "": {},
    "plos": {
        **{"formats": ["tiff", "eps"], "narrowest_mm": 66.8, "widest_mm": 190.5, "smallest_pt": 8, "largest_pt": 12},
        **{"lowest_dpi": 300, "highest_dpi": 600},
    },
    "nature": {"formats": ["pdf", "eps", "svg"], "widths_mm": [89, 183], "smallest_pt": 5, "largest_pt": 7},
    "elsevier": {"widths_mm": [90, 140, 190], "smallest_pt": 7, "largest_pt": 7, "line_dpi": 1000, "mixed_dpi": 1000},
    "cambridge": {"formats": ["tiff", "eps", "pdf"], "line_dpi": 1000, "lowest_dpi": 600},
}
Edits = Mapping[str, Mapping[str, Any]]  # a project's changes to the presets, and its own journals


def journal_named(name: str, edits: Edits | None = None) -> Journal:
    edits = edits or {}
    name = name if name in edits else name.lower()
    if name not in PRESETS and name not in edits:
        raise unknown("journal", name, filter(None, PRESETS | dict(edits)))
    return Journal.parse({**PRESETS.get(name, {}), **edits.get(name, {})})
