"""Figures on paper, drawn by matplotlib at an exact width."""

import textwrap
import threading
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure as Page
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path as Outline
from matplotlib.transforms import Bbox

from ..errors import CrosscutError, unknown
from ..files import replacing
from ..report import Axis, Figure, Key, Line, Panel, Points, Rectangles
from ..report.labels import place_labels
from ..report.palette import INK, MUTED, OUTLINES, Shape, resolved
from .formats import FIGURE_FORMATS, WIDTH_LIMITS_MM

_MM = 1 / 25.4
_TEXT_PT = 7.5
_LABEL_PT = 6.5
_MOST_VECTOR_POINTS = 10_000
_MOST_PIXELS = 200_000_000
# Later families supply the scripts that earlier ones lack.
_FONTS = ("Arial", "Liberation Sans", "DejaVu Sans", "Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic")
_UNDATED: dict[str, Any] = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}
_one_at_a_time = threading.Lock()  # matplotlib's settings are global


def save_figure(figure: Figure, path: Path, width_mm: float, dpi: int) -> None:
    form = path.suffix.lower().removeprefix(".")
    if form not in FIGURE_FORMATS:
        raise unknown("figure format", form, FIGURE_FORMATS)
    narrowest, widest = WIDTH_LIMITS_MM
    if not narrowest <= width_mm <= widest:
        raise CrosscutError(f"A figure cannot be {width_mm} mm wide. Choose from {narrowest} to {widest} mm.")
    if dpi < 50 or (width_mm * _MM * dpi) ** 2 > _MOST_PIXELS:
        raise CrosscutError(f"{dpi} dpi does not suit a figure {width_mm} mm wide. Journals ask for 300 to 1,200.")
    with _one_at_a_time, matplotlib.rc_context(_style()), replacing(path) as scratch:
        draw_page(figure, width_mm).savefig(scratch, format=form, dpi=dpi, metadata=_UNDATED.get(form))


def draw_page(figure: Figure, width_mm: float) -> Page:
    width = width_mm * _MM
    columns = min(figure.columns, max(1, int(width_mm // (15 if figure.panels[0].bare else 40))))
    cells = figure.cells(columns)
    rows = cells[-1][0] + 1
    page = Page((width, rows * figure.panel_shape * width / columns), dpi=288, layout="constrained")
    FigureCanvasAgg(page)
    if figure.legend:
        legend = _legend(page, figure.legend)
        page.set_figheight(page.get_figheight() + legend.get_window_extent().height / page.dpi + 0.06)
    grid = page.add_gridspec(rows, columns)
    plots = [page.add_subplot(grid[row, column : column + span]) for row, column, span in cells]
    for plot, panel in zip(plots, figure.panels, strict=True):
        _draw_panel(plot, panel, letters=int(width / columns * 17), zoom=min(width_mm / figure.width_mm, 1) ** 0.6)
    # Labels can be placed only once the panels have their final size.
    for _ in range(2):
        page.draw_without_rendering()
    page.set_layout_engine("none")
    for plot, panel in zip(plots, figure.panels, strict=True):
        _draw_labels(plot, panel)
    return page


@cache
def _style() -> dict[Any, Any]:
    installed = set(font_manager.get_font_names())
    return {
        **{name: value for name, value in matplotlib.rcParamsDefault.items() if name != "backend"},
        "font.family": [family for family in _FONTS if family in installed],
        **dict.fromkeys(["font.size", "axes.labelsize", "axes.titlesize"], _TEXT_PT),
        **dict.fromkeys(["xtick.labelsize", "ytick.labelsize", "legend.fontsize"], 7),
        **dict.fromkeys(
            ["text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color"], resolved(INK)
        ),
        **dict.fromkeys(["axes.linewidth", "xtick.major.width", "ytick.major.width"], 0.5),
        **dict.fromkeys(["xtick.major.size", "ytick.major.size"], 2.5),
        **dict.fromkeys(["axes.spines.top", "axes.spines.right"], False),
        "text.parse_math": False,  # "$10,000 to $20,000" is an answer, not a formula
        "pdf.fonttype": 42,
        "svg.fonttype": "none",
        "svg.hashsalt": "crosscut",
    }


def _draw_panel(plot: Axes, panel: Panel, letters: int, zoom: float) -> None:
    cloud = sum(len(mark.x) for mark in panel.marks if isinstance(mark, Points))
    for order, mark in enumerate(panel.marks, 1):
        if isinstance(mark, Points):
            style = _marker(mark.shape, mark.size * zoom, mark.colour)
            rasterized = cloud > _MOST_VECTOR_POINTS and len(mark.x) > 100
            plot.plot(mark.x, mark.y, alpha=mark.opacity, rasterized=rasterized, zorder=order, **style)
        elif isinstance(mark, Line):
            style = {"linewidth": mark.width, "linestyle": "--" if mark.dashed else "-", "solid_capstyle": "butt"}
            plot.plot(mark.x, mark.y, color=resolved(mark.colour), alpha=mark.opacity, zorder=order, **style)
        elif isinstance(mark, Rectangles):
            corners = np.array([[mark.left, mark.right, mark.right, mark.left], [mark.bottom] * 2 + [mark.top] * 2]).T
            colours = [resolved(colour) for colour in mark.colours]
            plot.add_collection(PolyCollection(list(corners), facecolors=colours, linewidths=0, zorder=order))
            for text, (x, y) in zip(mark.texts, corners.mean(axis=1), strict=False):
                plot.text(x, y, text, fontsize=_LABEL_PT, ha="center", va="center", zorder=order + 0.5)
    # Limits go in as data, so that equal scales can widen them to fill the panel.
    plot.dataLim = Bbox([*zip(panel.x.limits, panel.y.limits, strict=True)])
    if panel.equal_scales:
        plot.margins(0)
        plot.set_aspect("equal", adjustable="datalim")
    else:
        plot.set(xlim=panel.x.limits, ylim=panel.y.limits)
    plot.set_title(textwrap.fill(panel.title, letters), fontweight="normal" if panel.bare else "bold")
    if panel.bare:
        plot.set_axis_off()
        return
    for axis, drawn, guide in ((panel.x, plot.xaxis, plot.axvline), (panel.y, plot.yaxis, plot.axhline)):
        _draw_axis(axis, drawn, letters)
        if axis.guide is not None:
            guide(axis.guide, color=resolved(MUTED), linewidth=0.4, zorder=0)


def _draw_axis(axis: Axis, drawn: Any, letters: int) -> None:
    drawn.set_label_text(textwrap.fill(axis.title, letters))
    if axis.ticks is None:
        drawn.get_major_locator().set_params(nbins=6, steps=[1, 2, 5, 10])
    else:
        drawn.set_ticks([place for place, _ in axis.ticks], [text for _, text in axis.ticks])


def _marker(shape: Shape, size: float, colour: str) -> dict[str, Any]:
    marker: Any = "o"
    if outline := OUTLINES.get(shape):
        marker = MarkerStyle(Outline([*outline, outline[0]], closed=True))
        size *= np.abs(outline).max()  # matplotlib shrinks an outline to fit the size
    return {"marker": marker, "markersize": size, "color": resolved(colour), "markeredgewidth": 0, "linestyle": ""}


def _legend(page: Page, keys: Any) -> Legend:
    """Below the panels, in as many columns as fit. A heading keeps its keys in one column."""
    letters = int(page.get_figwidth() * 19) - 6
    title = keys[0].text if keys[0].colour is None else ""
    keys = keys[1:] if title else keys

    def handle(key: Key) -> Line2D:
        return Line2D([], [], **_marker(key.shape, 4.5, key.colour)) if key.colour else Line2D([], [], linestyle="")

    for columns in range(min(len(keys), 6), 0, -1):
        legend = page.legend(
            [handle(key) for key in keys],
            [textwrap.fill(key.text, letters) for key in keys],
            title=textwrap.fill(title, letters),
            title_fontproperties={"weight": "bold", "size": 7},
            loc="outside lower center",
            ncols=columns,
            frameon=False,
            handlelength=1,
            handletextpad=0.4,
            columnspacing=1.3,
            labelspacing=0.35,
            borderpad=0.1,
        )
        if columns == 1 or legend.get_window_extent().width < page.bbox.width * 0.97:
            break
        legend.remove()
    return legend


def _draw_labels(plot: Axes, panel: Panel) -> None:
    plot.set_autoscale_on(False)
    ruler = plot.text(0, 0, "", fontsize=_LABEL_PT)

    def measure(text: str) -> tuple[float, float]:
        ruler.set_text(text)
        box = ruler.get_window_extent()
        return box.width, box.height * 1.15

    labels = place_labels(
        panel, lambda x, y: plot.transData.transform(np.column_stack([x, y])), measure, plot.bbox.bounds
    )
    ruler.remove()
    to_data = plot.transData.inverted().transform
    backing = {"facecolor": "white", "alpha": 0.7, "linewidth": 0, "pad": 0.3}
    for label in labels:
        colour = resolved(label.colour, text=True)
        x, y = to_data(label.centre)
        plot.text(
            x, y, label.text, color=colour, fontsize=_LABEL_PT, ha="center", va="center", bbox=backing, zorder=1001
        )
        if label.leader:
            plot.plot(*to_data(np.reshape(label.leader, (2, 2))).T, color=colour, linewidth=0.35, zorder=1000)
