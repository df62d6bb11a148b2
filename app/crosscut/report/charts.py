"""Pieces of charts that several methods draw."""

import textwrap
from collections.abc import Callable, Sequence

import numpy as np

from crosscut_analysis.types import Floats

from .figure import Axis, Line, Rectangles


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
