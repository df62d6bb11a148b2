"""A figure as plain data. Colours, limits and legends are settled here, so that screen and paper cannot disagree."""

import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from crosscut_analysis.types import Floats, Ints

from .palette import INK, Shape


@dataclass(frozen=True, eq=False)
class Points:
    x: Floats
    y: Floats
    colour: str = INK
    shape: Shape = "circle"
    size: float = 3.5  # across, in printer's points
    opacity: float = 1.0
    describe: Callable[[int], str] | None = None  # the hover text of a point
    choose: Callable[[int], Mapping[str, Any]] | None = None  # the settings that a click on it chooses
    rows: Ints | None = None  # where the points are respondents, their row numbers
    members: Callable[[int], Ints] | None = None  # the row numbers of the respondents whom a point stands for


@dataclass(frozen=True, eq=False)
class Line:
    """NaN lifts the pen."""

    x: Floats
    y: Floats
    colour: str = INK
    width: float = 1.0
    opacity: float = 1.0
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class Rectangles:
    """Bars, or the cells of a heat map."""

    left: Floats
    right: Floats
    bottom: Floats
    top: Floats
    colours: Sequence[str]
    describe: Callable[[int], str] | None = None
    texts: Sequence[str] = ()  # written in their middles
    choose: Callable[[int], Mapping[str, Any]] | None = None


@dataclass(frozen=True, eq=False)
class Labels:
    """Texts beside points, most important first. One for which no room is left is not drawn."""

    x: Floats
    y: Floats
    texts: Sequence[str]
    colours: Sequence[str]
    names: Sequence[str] = ()  # what tells them apart from one fit to the next, where their texts do not


Mark = Points | Line | Rectangles | Labels


@dataclass(frozen=True)
class Axis:
    title: str
    limits: tuple[float, float]
    ticks: Sequence[tuple[float, str]] | None = None  # None: round numbers
    guide: float | None = None  # where a faint reference line crosses it


@dataclass(frozen=True, eq=False)
class Panel:
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    title: str = ""
    equal_scales: bool = False
    bare: bool = False  # a thumbnail, without axes
    settings: Mapping[str, Any] = field(default_factory=dict)  # what a click on it chooses
    span: int = 1  # how many of the figure's columns it takes

    @property
    def shows_respondents(self) -> bool:
        return not self.bare and any(isinstance(mark, Points) and mark.rows is not None for mark in self.marks)


@dataclass(frozen=True)
class Key:
    """A line of the legend. Without a colour it is a heading."""

    text: str
    colour: str | None = None
    shape: Shape = "circle"

    @property
    def stem(self) -> str:
        """The text without the count or share at its end, which a refit changes."""
        return re.sub(r" \([^()]*(n\xa0=\xa0[\d,]+|\d%)\)$", "", self.text)


@dataclass(frozen=True, eq=False)
class Figure:
    panels: Sequence[Panel]
    legend: Sequence[Key] = ()
    columns: int = 1
    panel_shape: float = 0.8  # height over width on paper
    width_mm: float = 140  # on paper, unless another is asked for

    def cells(self, columns: int) -> list[tuple[int, int, int]]:
        """Each panel's row, first column and span, in a grid of so many columns."""
        cells, row, column = [], 0, 0
        for span in (min(panel.span, columns) for panel in self.panels):
            row, column = (row + 1, 0) if column + span > columns else (row, column)
            cells.append((row, column, span))
            column += span
        return cells

    def save(
        self, path: str | PathLike[str], width_mm: float | None = None, dpi: int | None = None, journal: str = ""
    ) -> None:
        """Write a .pdf, .svg, .eps, .png or .tiff of exactly this width. What falls short is a Python warning."""
        from ..export.figures import save_sheet
        from ..export.journals import journal_named
        from .sheet import Block, Sheet

        for problem in save_sheet(Sheet([Block(self)], width_mm=width_mm), Path(path), journal_named(journal), dpi):
            warnings.warn(problem, stacklevel=2)


def padded(values: Sequence[Floats], margin: float = 0.06) -> tuple[float, float]:
    """Limits that hold all the values, with some air."""
    present = [one for one in values if len(one)]
    low = float(np.fmin.reduce([np.fmin.reduce(one) for one in present], initial=np.inf))
    high = float(np.fmax.reduce([np.fmax.reduce(one) for one in present], initial=-np.inf))
    if low > high:
        return -1.0, 1.0
    air = margin * (high - low) if high - low > 1e-12 else max(abs(low) / 10, 1e-3)
    return low - air, high + air


def map_panel(marks: Sequence[Mark], x_title: str, y_title: str, **options: Any) -> Panel:
    """A panel on which distances mean the same in both directions."""
    placed = [mark for mark in marks if isinstance(mark, Points | Line)]
    x = Axis(x_title, padded([mark.x for mark in placed]), guide=0)
    y = Axis(y_title, padded([mark.y for mark in placed]), guide=0)
    return Panel(x, y, marks, equal_scales=True, **options)
