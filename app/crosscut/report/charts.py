"""Pieces of charts that several methods draw."""

import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from crosscut_analysis.types import Floats

from ..words import rounded
from .figure import Axis, Figure, Key, Line, Mark, Panel, Points, Rectangles, padded
from .palette import distinct, diverging


def list_axis(names: Sequence[str], labelled: bool = True, most_letters: int = 40) -> Axis:
    """A vertical axis that lists things from the top down: the i-th stands at −i."""
    lines = 2 if len(names) <= 12 else 1
    width = most_letters if lines == 1 else most_letters * 3 // 4
    ticks = [
        (-float(place), textwrap.fill(name, width, max_lines=lines, placeholder="…"))
        for place, name in enumerate(names)
    ]
    return Axis("", (0.4 - len(names), 0.6), ticks if labelled else [])


def spans(low: Floats, high: Floats, heights: Floats, colour: str, width: float = 1.2, opacity: float = 1) -> Line:
    """Horizontal lines, such as confidence intervals."""
    lift = np.full(len(low), np.nan)
    x, y = np.column_stack([low, high, lift]).ravel(), np.column_stack([heights, heights, lift]).ravel()
    return Line(x, y, colour, width, opacity)


def bars(lengths: Floats, heights: Floats, thickness: float, colour: str, describe: Callable[[int], str]) -> Rectangles:
    """Horizontal bars from 0."""
    half = thickness / 2
    return Rectangles(
        np.zeros(len(lengths)), lengths, heights - half, heights + half, [colour] * len(lengths), describe
    )


def dodge(place: int, count: int, room: float = 0.7) -> float:
    """How far above its line one of several side-by-side series stands."""
    return room * ((count - 1) / 2 - place) / count


def heat_map(
    rows: Sequence[str],
    columns: Sequence[str],
    colours: Sequence[Sequence[str]],
    texts: Sequence[Sequence[str]],
    describe: Callable[[int, int], str],
    choose: Callable[[int, int], Mapping[str, Any]] | None = None,
) -> Panel:
    down, across = np.indices((len(rows), len(columns))).reshape(2, -1)
    half = 0.475 if texts else 0.5  # gaps between cells too small for texts would only flicker
    edges = across - half, across + half, -down - half, -down + half
    cells = Rectangles(
        *edges, list(chain(*colours)), lambda cell: describe(down[cell], across[cell]), list(chain(*texts))
    )
    if choose:
        cells = replace(cells, choose=lambda cell: choose(down[cell], across[cell]))
    if len(columns) > 8 and list(rows) == list(columns):  # numbers take less room, and the rows explain them
        columns = [str(number) for number in range(1, len(rows) + 1)]
        rows = [f"{name}  {number}" for name, number in zip(rows, columns, strict=True)]
    ticks = [(float(place), name) for place, name in enumerate(columns)]
    return Panel(Axis("", (-0.55, len(columns) - 0.45), ticks), list_axis(rows, most_letters=58), [cells])


def correlation_panel(correlations: Floats, names: Sequence[str]) -> Panel:
    """The numbers are written in only while there is room for them."""
    colours = [[diverging(r) for r in line] for line in correlations.tolist()]
    texts = [[f"{r:.2f}".replace("0.", ".") for r in line] for line in correlations] if len(names) <= 14 else []
    return heat_map(names, names, colours, texts, lambda a, b: f"{names[a]} with {names[b]}: {correlations[a, b]:.3f}")


CORRELATION_KEYS = [Key("Correlation"), *(Key(f"{r:g}", diverging(r), "square") for r in (1, 0.5, -0.5, -1))]


def correlation_figure(correlations: Floats, names: Sequence[str]) -> Figure:
    return Figure([correlation_panel(correlations, names)], CORRELATION_KEYS)


def count_panel(
    curve: Mapping[int, float], span: range, marked: int | None, title: str, y_title: str, compress: bool = False
) -> Panel:
    """A measure against the number of clusters, where a click on a point chooses that number.

    With `compress` the values, which must not be negative, stand on a scale that is logarithmic above 1.
    """
    counts, values = list(curve), np.array(list(curve.values()), float)
    places, heights = np.array(counts, float), np.log10(1 + values) if compress else values

    def describe(index: int) -> str:
        return f"{counts[index]} clusters: {rounded(values[index])}\nClick to use this many."

    marks: list[Mark] = [
        Line(places, heights, distinct(0)),
        Points(
            places, heights, distinct(0), size=4.5, describe=describe, choose=lambda index: {"clusters": counts[index]}
        ),
        Points(places[places == marked], heights[places == marked], distinct(1), size=6.5),
    ]
    ticks = [(float(count), str(count)) for count in span[:: len(span) // 9 + 1]]
    decades = [(float(np.log10(1 + mark)), f"{mark:,}") for mark in (0, *(10**power for power in range(1, 8)))]
    limits = padded([heights, np.array([0, 1.1])] if compress else [heights], 0.1)
    y = Axis(y_title, limits, [tick for tick in decades if tick[0] < limits[1]] if compress else None)
    return Panel(Axis("Clusters", padded([np.array(span, float)]), ticks), y, marks, title)
