"""Placing labels so that none overlaps another. Each renderer measures the texts and leaves the choice to this."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from crosscut_analysis.types import Flags, Floats

from .figure import Labels, Panel, Points

_ANGLES = np.radians([0, 180, 90, 270, 45, 135, 315, 225, 22, 158, 338, 202, 68, 112, 292, 248])
_DISTANCES = np.array([0.4, 1.0, 1.8, 2.8, 4.2, 6.0, 8.5])  # in heights of a line of text
_GRID = 96


@dataclass(frozen=True)
class PlacedLabel:
    text: str
    colour: str
    centre: tuple[float, float]
    leader: tuple[float, float, float, float] | None  # a line from the point to the label, if they are apart


def place_labels(
    panel: Panel,
    to_device: Callable[[Floats, Floats], Floats],
    measure: Callable[[str], tuple[float, float]],
    frame: Sequence[float],
) -> list[PlacedLabel]:
    """`to_device` gives n × 2 positions, `measure` a text's width and height, `frame` is (x, y, width, height)."""
    marks = [mark for mark in panel.marks if isinstance(mark, Labels) and len(mark.texts)]
    if not marks or min(frame[2:]) <= 0:
        return []
    anchors = np.vstack([to_device(mark.x, mark.y) for mark in marks])
    texts = [pair for mark in marks for pair in zip(mark.texts, mark.colours, strict=True)]
    low, size = np.array(frame[:2]), np.array(frame[2:])
    covered = _point_counter(panel, to_device, low, size)
    line = measure("x")[1]
    directions = np.tile(np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]), (len(_DISTANCES), 1))
    distances = np.repeat(_DISTANCES, len(_ANGLES))
    outwards = np.clip(directions * 1.6, -1, 1)

    # Boxes as centre and half size. Labelled points count as taken from the start.
    centres, halves = anchors, np.full_like(anchors, line / 4)
    leaders = np.empty((0, 2))
    placed = []
    for anchor, (text, colour) in zip(anchors, texts, strict=True):
        if not np.all((anchor >= low) & (anchor <= low + size)):
            continue
        half = np.array(measure(text)) / 2 + (line / 8, 0)
        touch = anchor + directions * distances[:, None] * line
        spots = touch + outwards * half
        free = np.all((spots - half >= low) & (spots + half <= low + size), axis=1)
        free &= ~_overlap(spots, half, centres, halves) & ~_overlap(spots, half, leaders, np.zeros_like(leaders))
        paths = anchor + (touch - anchor)[:, None] * np.linspace(0.15, 1, 8)[:, None]
        crossing = _overlap(paths.reshape(-1, 2), np.zeros(2), centres[len(anchors) :], halves[len(anchors) :])
        free &= ~crossing.reshape(len(spots), -1).any(axis=1)
        if free.any():
            best = np.where(free, distances + 1.5 * np.sqrt(covered(spots - half, spots + half)), np.inf).argmin()
            apart = distances[best] > _DISTANCES[0]
            placed.append(PlacedLabel(text, colour, tuple(spots[best]), (*anchor, *touch[best]) if apart else None))
            centres, halves = np.vstack([centres, spots[best]]), np.vstack([halves, half])
            leaders = np.vstack([leaders, paths[best]]) if apart else leaders
    return placed


def _overlap(spots: Floats, half: Floats, centres: Floats, halves: Floats) -> Flags:
    across, up = (np.abs(spots[:, None, axis] - centres[:, axis]) < half[axis] + halves[:, axis] for axis in (0, 1))
    return (across & up).any(axis=1)


def _point_counter(
    panel: Panel, to_device: Callable[[Floats, Floats], Floats], low: Floats, size: Floats
) -> Callable[[Floats, Floats], Floats]:
    """A function that tells roughly how many points each of several boxes would hide."""

    def cells(positions: Floats) -> Floats:
        return np.clip(np.nan_to_num((positions - low) / size) * _GRID, 0, _GRID - 1).astype(int).T

    counts = np.zeros((_GRID + 1, _GRID + 1))
    for mark in panel.marks:
        if isinstance(mark, Points):
            every = len(mark.x) // 1000 + 1
            across, up = cells(to_device(mark.x[::every], mark.y[::every]))
            np.add.at(counts, (across + 1, up + 1), 1)
    totals = counts.cumsum(axis=0).cumsum(axis=1)

    def covered(corners: Floats, opposites: Floats) -> Floats:
        (left, bottom), (right, top) = cells(corners), cells(opposites) + 1
        return totals[right, top] - totals[left, top] - totals[right, bottom] + totals[left, bottom]

    return covered
