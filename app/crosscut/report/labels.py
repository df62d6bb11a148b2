"""Placing labels so that none overlaps another. Each renderer measures the texts and leaves the choice to this."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from crosscut_analysis.types import Flags, Floats

from .figure import Labels, Panel, Points

_ANGLES = np.radians([0, 180, 90, 270, 45, 135, 315, 225, 22, 158, 338, 202, 68, 112, 292, 248])
_DISTANCES = np.array([0.4, 1.0, 1.8, 2.8, 4.2, 6.0, 8.5])  # in heights of a line of text
_ALONG = np.linspace(0.15, 1, 10)[:, None]  # where on a leader line it is checked for crossings
_GRID = 96


@dataclass(frozen=True)
class PlacedLabel:
    name: str
    anchor: tuple[float, float]
    text: str
    colour: str
    centre: tuple[float, float]
    leader: tuple[float, float, float, float] | None  # a line from the point to the label, if they are apart


def place_labels(
    panel: Panel,
    to_device: Callable[[Floats, Floats], Floats],
    measure: Callable[[str], tuple[float, float]],
    frame: Sequence[float],
    pinned: Mapping[str, tuple[float, float]] | None = None,
) -> list[PlacedLabel]:
    """`to_device` gives n × 2 positions, `measure` a text's width and height, `frame` is (x, y, width, height).

    `pinned` gives the labels that the user has placed, by name, as offsets from their anchors.
    """
    marks = [mark for mark in panel.marks if isinstance(mark, Labels) and len(mark.texts)]
    if not marks or min(frame[2:]) <= 0:
        return []
    anchors = np.vstack([to_device(mark.x, mark.y) for mark in marks])
    texts = [pair for mark in marks for pair in zip(mark.texts, mark.colours, strict=True)]
    low, size = np.array(frame[:2]), np.array(frame[2:])
    line = measure("x")[1]
    directions = np.tile(np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]), (len(_DISTANCES), 1))
    distances = np.repeat(_DISTANCES, len(_ANGLES))

    # Every label's candidate spots, as labels × spots × 2, and what each would cost were it the only label.
    halves = np.array([measure(text) for text, _ in texts]) / 2 + (line / 8, 0)
    touches = anchors[:, None] + directions * distances[:, None] * line
    spots = touches + np.clip(directions * 1.6, -1, 1) * halves[:, None]
    corners, opposites = spots - halves[:, None], spots + halves[:, None]
    costs = distances + 1.5 * np.sqrt(_point_counter(panel, to_device, low, size)(corners, opposites).T)
    costs[((corners < low) | (opposites > low + size)).any(axis=2)] = np.inf
    costs[~((anchors >= low) & (anchors <= low + size)).all(axis=1)] = np.inf

    # What is taken, as centres and half sizes: the labelled points, then each label and its leader.
    taken, taken_halves = anchors, np.full_like(anchors, line / 4)
    placed: list[PlacedLabel] = []
    boxes: list[int] = []
    names, pinned = _names(marks), pinned or {}
    for index in sorted(range(len(texts)), key=lambda index: names[index] not in pinned):
        (text, colour), anchor, half = texts[index], anchors[index], halves[index]
        if names[index] in pinned and ((anchor >= low) & (anchor <= low + size)).all():
            spot = np.clip(anchor + pinned[names[index]], low + half, low + size - half)
            touch = np.clip(anchor, spot - half, spot + half)
            leader = (*anchor, *touch) if np.hypot(*(touch - anchor)) > 0.6 * line else None
            placed.append(PlacedLabel(names[index], tuple(anchor), text, colour, tuple(spot), leader))
            boxes.append(len(taken))
            taken, taken_halves = np.concatenate([taken, [spot]]), np.concatenate([taken_halves, [half]])
            continue
        cost = np.where(_overlap(spots[index], halves[index], taken, taken_halves), np.inf, costs[index])
        for best in cost.argsort()[: np.isfinite(cost).sum()]:
            touch, spot = touches[index, best], spots[index, best]
            path = anchor + (touch - anchor) * _ALONG if distances[best] > _DISTANCES[0] else np.empty((0, 2))
            if not _overlap(path, np.zeros(2), taken[boxes], taken_halves[boxes]).any():
                leader = (*anchor, *touch) if len(path) else None
                placed.append(PlacedLabel(names[index], tuple(anchor), text, colour, tuple(spot), leader))
                boxes.append(len(taken))
                taken = np.concatenate([taken, [spot], path])
                taken_halves = np.concatenate([taken_halves, [halves[index]], np.zeros_like(path)])
                break
    return placed


def _names(marks: Sequence[Labels]) -> list[str]:
    seen, names = Counter[str](), []
    for name in (name for mark in marks for name in mark.names or mark.texts):
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} #{seen[name]}")
    return names


def _overlap(spots: Floats, half: Floats, centres: Floats, halves: Floats) -> Flags:
    across, up = (np.abs(spots[:, None, axis] - centres[:, axis]) < half[axis] + halves[:, axis] for axis in (0, 1))
    return (across & up).any(axis=1)


def _point_counter(
    panel: Panel, to_device: Callable[[Floats, Floats], Floats], low: Floats, size: Floats
) -> Callable[[Floats, Floats], Floats]:
    """A function that tells roughly how many points each of several boxes would hide."""

    def cells(positions: Floats) -> Floats:
        return np.fmin(np.fmax((positions - low) * (_GRID / size), 0), _GRID - 1).astype(int).T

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
