"""Drawing a laid-out page with matplotlib."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure as Paper
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path as Outline
from matplotlib.ticker import FixedFormatter, FixedLocator
from matplotlib.transforms import Affine2D

from crosscut_analysis.types import Floats

from ..report import Line, Points, Rectangles
from ..report.labels import place_labels
from ..report.palette import INK, MUTED, OUTLINES, Shape, resolved
from .fonts import LEADING, Type
from .frames import PAD, TICK, Frame
from .layout import POINTS_A_MM, Cell, Layout
from .legends import Legend, swatch_room

MOST_VECTOR_POINTS = 10_000
_POINTS_AT_ONCE = 1000  # drawing them holds the GIL, which the window needs dozens of times for one repaint


@dataclass(frozen=True)
class DrawnLabel:
    """In points from the page's top left corner."""

    block: int
    name: str
    anchor: tuple[float, float]
    box: tuple[float, float, float, float]  # left, top, width, height


class Page:
    def __init__(self, layout: Layout, opaque: bool = False) -> None:
        """`opaque` is for EPS, which has no transparency: translucent clouds become pictures."""
        self.layout, self._opaque = layout, opaque
        self.paper = Paper((layout.width / 72, layout.height / 72), dpi=72)
        FigureCanvasAgg(self.paper)
        self.labels: list[DrawnLabel] = []
        self.text_sizes: set[float] = set()
        self._points = Affine2D().scale(1, -1).translate(0, layout.height).scale(1 / 72) + self.paper.dpi_scale_trans
        for number, cell in enumerate(layout.cells):
            self._draw_cell(number, cell)
        self._draw_legend(layout.legend, *layout.legend_at)

    def _write(
        self, text: str, x: float, y: float, type: Type, colour: str = INK, turned: bool = False, ha: str = "center"
    ) -> None:
        """Each line stands on its own baseline, so that a text takes just the room that was measured. y is the top."""
        for number, line in enumerate(type.printable(text).split("\n") if text else ()):
            down = (number * LEADING + 0.93) * type.size
            self.text_sizes.add(type.size)
            self.paper.text(
                x + down * turned,
                y + down * (not turned),
                line,
                transform=self._points,
                fontproperties=type.properties,
                color=resolved(colour, text=True),
                ha=ha,
                va="baseline",
                rotation=90 * turned,
                rotation_mode="anchor",
            )

    def _draw_cell(self, number: int, cell: Cell) -> None:
        types, letter = self.layout.types, cell.block.letter
        self._write(letter, cell.left, cell.top, types.letter, ha="left")
        indent, drop = types.letter.width(letter) + 5 * bool(letter), 0.93 * (types.letter.size - types.body.size)
        self._write(cell.heading, cell.left + indent, cell.top + drop * bool(letter), types.heading, ha="left")
        natural = cell.block.figure.width_mm * POINTS_A_MM / cell.block.figure.columns
        for place, frame in enumerate(cell.frames):
            plot = self._draw_frame(frame)
            self._draw_marks(plot, frame, zoom=min(cell.width / cell.columns / natural, 1) ** 0.6)
            self._draw_labels(plot, frame, number, f"{place + 1}: " if len(cell.frames) > 1 else "")
        self._draw_legend(cell.legend, *cell.legend_at)

    def _draw_frame(self, frame: Frame) -> Axes:
        page, (body, small) = self.layout, (frame.types.body, frame.types.small)
        bottom, middle = frame.top + frame.height, frame.left + frame.width / 2
        box = frame.left / page.width, 1 - bottom / page.height, frame.width / page.width, frame.height / page.height
        plot = self.paper.add_axes(
            box, xlim=frame.x_limits, ylim=frame.y_limits, facecolor="white" if self._opaque else "none"
        )
        self._write(frame.title, middle, frame.top - frame.top_margin + 1, frame.title_type)
        if frame.panel.bare:
            plot.set_axis_off()
            return plot
        for drawn, ticks in ((plot.xaxis, frame.x_ticks), (plot.yaxis, frame.y_ticks)):
            drawn.set_major_locator(FixedLocator([place for place, _ in ticks]))
            drawn.set_major_formatter(FixedFormatter([]))
        for place, text in frame.x_ticks:
            x, y = _on_page(frame, place, 0)[0, 0], bottom + TICK + PAD / 2
            if frame.upright:
                self._write(text, x - small.height(text) / 2, y + 1, small, turned=True, ha="right")
            else:
                self._write(text, x, y, small)
        for place, text in frame.y_ticks:
            y = _on_page(frame, 0, place)[0, 1] - small.height(text) / 2
            self._write(text, frame.left - TICK - PAD, y, small, ha="right")
        self._write(frame.x_title, middle, bottom + frame.tick_depth + 1, body)
        self._write(frame.y_title, frame.left - frame.left_margin, frame.top + frame.height / 2, body, turned=True)
        for axis, guide in ((frame.panel.x, plot.axvline), (frame.panel.y, plot.axhline)):
            if axis.guide is not None:
                guide(axis.guide, color=resolved(MUTED), linewidth=0.4, zorder=0.5)
        return plot

    def _draw_marks(self, plot: Axes, frame: Frame, zoom: float) -> None:
        marks = frame.panel.marks
        large = sum(len(mark.x) for mark in marks if isinstance(mark, Points)) > MOST_VECTOR_POINTS
        for order, mark in enumerate(marks, 1):
            if isinstance(mark, Points):
                style = _marker(mark.shape, mark.size * zoom, mark.colour)
                step = _POINTS_AT_ONCE if large else MOST_VECTOR_POINTS
                for start in range(0, len(mark.x), step):
                    part = slice(start, start + step)
                    plot.add_line(Line2D(mark.x[part], mark.y[part], alpha=mark.opacity, zorder=order, **style))
                if (large and len(mark.x) > 100) or (self._opaque and mark.opacity < 1):
                    plot.set_rasterization_zorder(order + 0.1)
            elif isinstance(mark, Line):
                style = {"linewidth": mark.width, "linestyle": "--" if mark.dashed else "-", "solid_capstyle": "butt"}
                plot.add_line(Line2D(mark.x, mark.y, color=_paler(mark.colour, mark.opacity), zorder=order, **style))
            elif isinstance(mark, Rectangles):
                corners = np.array(
                    [[mark.left, mark.right, mark.right, mark.left], [mark.bottom] * 2 + [mark.top] * 2]
                ).T
                colours = [resolved(colour) for colour in mark.colours]
                plot.add_collection(
                    PolyCollection(list(corners), facecolors=colours, linewidths=0, zorder=order), autolim=False
                )
                self._draw_cell_texts(frame, mark)
        for spine in plot.spines.values():
            spine.set_zorder(len(marks) + 1)
        for axis in (plot.xaxis, plot.yaxis):
            axis.set_zorder(len(marks) + 1)

    def _draw_cell_texts(self, frame: Frame, cells: Rectangles) -> None:
        small, starts, ends = (
            frame.types.small,
            _on_page(frame, cells.left, cells.top),
            _on_page(frame, cells.right, cells.bottom),
        )
        width, height = np.abs(ends - starts).min(axis=0, initial=np.inf)
        if cells.texts and max(map(small.width, cells.texts)) <= width and small.size <= height:
            for text, (x, y) in zip(cells.texts, (starts + ends) / 2, strict=True):
                self._write(text, x, y - small.height(text) / 2, small)

    def _draw_labels(self, plot: Axes, frame: Frame, block: int, prefix: str) -> None:
        small, moved = frame.types.small, self.layout.cells[block].block.moved
        pinned = {name.removeprefix(prefix): (x, -y) for name, (x, y) in moved.items() if name.startswith(prefix)}

        def measure(text: str) -> tuple[float, float]:
            return small.width(text), small.height(text)

        bounds, backings = (frame.left, frame.top, frame.width, frame.height), []
        for label in place_labels(frame.panel, lambda x, y: _on_page(frame, x, y), measure, bounds, pinned):
            (x, y), (width, height) = label.centre, measure(label.text)
            left, top = x - width / 2, y - height / 2
            self.labels.append(DrawnLabel(block, prefix + label.name, label.anchor, (left, top, width, height)))
            self._write(label.text, x, top, small, label.colour)
            backings.append([(left, top), (left + width, top), (left + width, top + height), (left, top + height)])
            if label.leader:
                across, down = np.reshape(label.leader, (2, 2)).T
                colour = resolved(label.colour, text=True)
                plot.add_line(Line2D(across, down, transform=self._points, color=colour, linewidth=0.35, zorder=10_000))
        look: dict[str, Any] = {
            "facecolors": "white",
            "alpha": None if self._opaque else 0.7,
            "linewidths": 0,
            "zorder": 9_999,
        }
        plot.add_collection(PolyCollection(backings, transform=self._points, **look), autolim=False)

    def _draw_legend(self, legend: Legend, left: float, top: float) -> None:
        small = self.layout.types.small
        for entry in legend.entries:
            key, x, y = entry.key, left + entry.x, top + entry.y
            if key.colour:
                style = _marker(key.shape, 0.65 * small.size, key.colour)
                self.paper.add_artist(
                    Line2D([x + small.size / 2], [y + 0.6 * small.size], transform=self._points, **style)
                )
                self._write(key.text, x + swatch_room(small), y, small, ha="left")
            else:
                self._write(key.text, x, y, Type(small.families, small.size, True, small.lacking), ha="left")


def _on_page(frame: Frame, x: Floats | float, y: Floats | float) -> Floats:
    (left, right), (bottom, top) = frame.x_limits, frame.y_limits
    across, down = (x - left) / (right - left), (top - y) / (top - bottom)
    return np.column_stack([frame.left + across * frame.width, frame.top + down * frame.height])


def _paler(colour: str, opacity: float) -> str:
    return "#" + bytes(round(255 - (255 - channel) * opacity) for channel in bytes.fromhex(resolved(colour)[1:])).hex()


def _marker(shape: Shape, size: float, colour: str) -> dict[str, Any]:
    marker: Any = "o"
    if outline := OUTLINES.get(shape):
        marker = MarkerStyle(Outline([*outline, outline[0]], closed=True))
        size *= np.abs(outline).max()  # matplotlib shrinks an outline to fit the size
    return {"marker": marker, "markersize": size, "color": resolved(colour), "markeredgewidth": 0, "linestyle": ""}
