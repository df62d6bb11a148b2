"""One panel's box on paper, with its ticks and titles fitted around it. Lengths are in printer's points."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from matplotlib.ticker import MaxNLocator

from ..report import Axis, Panel
from .fonts import Type

TICK, PAD = 2.5, 2.0
Ticks = Sequence[tuple[float, str]]


@dataclass(frozen=True)
class Types:
    body: Type
    small: Type
    letter: Type

    @property
    def heading(self) -> Type:
        return replace(self.body, bold=True)


@dataclass
class Frame:
    """The layout sets the box, `fit` fits the texts to it, and the margins then say how much room they need."""

    panel: Panel
    types: Types
    row: int
    column: int
    span: int
    list_room: float  # the most that the names of a list may take
    exact: bool = False
    left: float = 0
    top: float = 0
    width: float = 1
    height: float = 1

    def fit(self) -> None:
        panel, body, small = self.panel, self.types.body, self.types.small
        self.x_limits, self.y_limits = panel.x.limits, panel.y.limits
        if panel.equal_scales:
            self._equalise()
        self.title_type = small if panel.bare else self.types.heading
        self.title = self.title_type.wrapped(panel.title, self.width + 4, 2)
        self.x_title = "" if panel.bare else body.wrapped(panel.x.title, self.width + 4)
        self.y_title = "" if panel.bare else body.wrapped(panel.y.title, self.height + 8)
        self.x_ticks: Ticks = []
        self.y_ticks: Ticks = []
        self.upright = False
        if not panel.bare:
            self._fit_x(_ticks(panel.x, self.x_limits, self.width / (5 * small.size)))
            ticks = _ticks(panel.y, self.y_limits, self.height / (3.5 * small.size))
            lines = 3 if len(ticks) <= 6 else 2 if len(ticks) <= 20 else 1
            self.y_ticks = [(place, small.wrapped(text, self.list_room, lines)) for place, text in ticks]

    @property
    def left_margin(self) -> float:
        names = max((self.types.small.width(text) + TICK + PAD for _, text in self.y_ticks), default=0)
        return max(names + self.types.body.height(self.y_title) + PAD, self._overhang(0))

    @property
    def right_margin(self) -> float:
        return max(self._overhang(-1), 3)

    @property
    def top_margin(self) -> float:
        return self.title_type.height(self.title) + 3

    @property
    def tick_depth(self) -> float:
        size = self.types.small.width if self.upright else self.types.small.height
        return max((size(text) + TICK + PAD for _, text in self.x_ticks), default=0)

    @property
    def bottom_margin(self) -> float:
        return self.tick_depth + self.types.body.height(self.x_title) + 3

    @property
    def least_height(self) -> float:
        """So that no name of a list runs into the next."""
        steps = (
            (self.types.small.height(first) + self.types.small.height(second)) / 2 / abs(high - low)
            for (low, first), (high, second) in pairwise(self.y_ticks if self.panel.y.ticks else ())
        )
        return max(
            max(steps, default=0) * 1.04 * abs(self.y_limits[1] - self.y_limits[0]), 14 if self.panel.bare else 32
        )

    def _equalise(self) -> None:
        across, up = (high - low for low, high in (self.x_limits, self.y_limits))
        scale = min(self.width / across, self.height / up)
        if self.exact:
            self.width, self.height = scale * across, scale * up
        (left, right), (bottom, top) = self.x_limits, self.y_limits
        wider, taller = (self.width / scale - across) / 2, (self.height / scale - up) / 2
        self.x_limits, self.y_limits = (left - wider, right + wider), (bottom - taller, top + taller)

    def _fit_x(self, ticks: Ticks) -> None:
        """Names are wrapped, or else set upright; numbers that crowd are thinned."""
        small, scale = self.types.small, self.width / (self.x_limits[1] - self.x_limits[0])
        slot = min((abs(b - a) * scale for (a, _), (b, _) in pairwise(ticks)), default=self.width) - 2
        longest = max((small.width(word) for _, text in ticks for word in text.split()), default=0)
        if longest <= slot:
            self.x_ticks = [(place, small.wrapped(text, slot)) for place, text in ticks]
            return
        self.upright = any(map(str.isalpha, "".join(text for _, text in ticks)))
        every = int((small.size if self.upright else longest + 2) // (slot + 2)) + 1
        lines = 2 if slot > 2.6 * small.size else 1
        self.x_ticks = [(place, small.wrapped(text, 10 * small.size, lines)) for place, text in ticks[::every]]

    def _overhang(self, end: int) -> float:
        if not self.x_ticks or self.upright:
            return 0
        place, text = self.x_ticks[end]
        inside = abs(self.x_limits[end] - place) / (self.x_limits[1] - self.x_limits[0]) * self.width
        return self.types.small.width(text) / 2 - inside


def _ticks(axis: Axis, limits: tuple[float, float], room_for: float) -> Ticks:
    low, high = limits
    if axis.ticks is not None:
        return [(place, text) for place, text in axis.ticks if low <= place <= high]
    places = MaxNLocator(int(min(max(room_for, 3), 7)), steps=[1, 2, 5, 10]).tick_values(low, high)
    step = places[1] - places[0]
    digits = next((count for count in range(12) if abs(round(step, count) - step) < step * 1e-6), 12)
    inside = (float(place) for place in places if low - step * 1e-9 <= place <= high + step * 1e-9)
    return [(place, f"{round(place, digits) + 0:,.{digits}f}".replace("-", "−")) for place in inside]
