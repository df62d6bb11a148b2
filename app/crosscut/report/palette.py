"""Colours and marker shapes. The two greys are names, which each renderer resolves for its background."""

from functools import cache
from typing import Literal

import numpy as np

INK = "ink"
MUTED = "muted"
CELL_TEXT = "cell text"  # dark in either theme, since it lies on a pale cell
Shape = Literal["circle", "triangle", "square", "diamond", "wedge"]
SHAPES: tuple[Shape, ...] = ("circle", "triangle", "square", "diamond", "wedge")

# From the colour-blind-safe schemes of Okabe and Ito, and of Tol, without those too pale for white paper.
# Their orange is made yellower, since small dots of it pass for their vermilion.
_DISTINCT = (
    "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#56b4e9", "#882255", "#e0bc00", "#5b45b5", "#999933", "#8c5a2b",
)  # fmt: skip
_RISING = ((68, 25, 110), (59, 82, 139), (33, 145, 140), (94, 190, 98), (232, 190, 20))
_DIVERGING = ((82, 160, 212), (245, 245, 243), (232, 125, 66))
_ON_LIGHT = {INK: "#1f2430", MUTED: "#a3a9b3"}
_ON_DARK = {INK: "#e6e8ec", MUTED: "#6f7682"}

# Outlines on a unit circle, y upwards, of roughly equal area. A circle has none.
OUTLINES: dict[Shape, tuple[tuple[float, float], ...]] = {
    "triangle": ((0, 1.35), (-1.2, -0.75), (1.2, -0.75)),
    "square": ((-0.86, -0.86), (-0.86, 0.86), (0.86, 0.86), (0.86, -0.86)),
    "diamond": ((0, 1.25), (1.25, 0), (0, -1.25), (-1.25, 0)),
    "wedge": ((0, -1.35), (-1.2, 0.75), (1.2, 0.75)),
}


def distinct(index: int) -> str:
    return _DISTINCT[index % len(_DISTINCT)]


def rising(position: float) -> str:
    """The colour from dark to light at a position from 0 to 1."""
    return _ramp(_RISING)[min(max(round(position * 200), 0), 200)]


def diverging(position: float) -> str:
    """From blue at −1 through near white to red at 1; all pale enough to carry dark text."""
    return _ramp(_DIVERGING)[min(max(round(position * 100 + 100), 0), 200)]


@cache
def _ramp(stops: tuple[tuple[int, int, int], ...]) -> list[str]:
    places = np.linspace(0, len(stops) - 1, 201)
    channels = [np.interp(places, range(len(stops)), channel).round() for channel in zip(*stops, strict=True)]
    return ["#" + bytes(map(int, colour)).hex() for colour in zip(*channels, strict=True)]


@cache
def resolved(colour: str, dark: bool = False, text: bool = False) -> str:
    """A colour as #rrggbb. The deepest are lifted on a dark background, and the palest deepened for text on white."""
    if colour == CELL_TEXT:
        return _ON_LIGHT[INK]
    if colour in _ON_LIGHT:
        return (_ON_DARK if dark else _ON_LIGHT)[colour]
    channels = bytes.fromhex(colour[1:])
    brightness = 0.3 * channels[0] + 0.59 * channels[1] + 0.11 * channels[2]
    if dark and brightness < 100:
        return "#" + bytes(round(channel + (255 - channel) * 0.28) for channel in channels).hex()
    if text and not dark and brightness > 125:
        return "#" + bytes(round(channel * 125 / brightness) for channel in channels).hex()
    return colour
