"""Where everything goes on a page. Lengths are in printer's points, from the top left corner."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..errors import CrosscutError
from ..report.sheet import Block, Sheet
from .frames import Frame, Types
from .legends import Legend, lay_out_legend

POINTS_A_MM = 72 / 25.4
_EDGE, _GUTTER, _AIR = 2.0, 10.0, 4.0
_PAGE_MM = 222  # a figure is squeezed to this height if it can be, so that it fits a printed page
_LEGEND_SHARE = 0.3  # of the width, for a legend at the side


@dataclass
class Cell:
    """One block of a sheet."""

    block: Block
    frames: list[Frame]
    columns: int
    width: float  # for the frames
    legend: Legend
    legend_beside: bool
    heading: str
    heading_height: float
    left: float = 0
    top: float = 0
    legend_at: tuple[float, float] = (0, 0)
    rows: list[list[Frame]] = field(init=False)

    def __post_init__(self) -> None:
        self.rows = [[one for one in self.frames if one.row == row] for row in range(self.frames[-1].row + 1)]

    def margins(self, row: list[Frame]) -> tuple[float, float]:
        return max(one.top_margin for one in row), max(one.bottom_margin for one in row)

    @property
    def fixed_height(self) -> float:
        return self.heading_height + sum(sum(self.margins(row)) + _AIR for row in self.rows)

    @property
    def legend_depth(self) -> float:
        return 0 if self.legend_beside else self.legend.height

    @property
    def box(self) -> tuple[float, float, float, float]:
        """Left, top, width and height, without the legend."""
        bottom = max(one.top + one.height + one.bottom_margin for one in self.frames)
        return self.left, self.top, self.width, bottom - self.top

    def heights(self, stretch: float) -> list[float]:
        """Of each row's boxes."""
        outer = self.block.figure.panel_shape * self.width / self.columns
        return [
            max(stretch * (outer - sum(self.margins(row))), *(one.least_height for one in row)) for row in self.rows
        ]

    def place(self, left: float, top: float, heights: Sequence[float], least_left: float) -> None:
        self.left, self.top, columns = left, top, range(self.columns)
        lefts = [max((one.left_margin for one in self.frames if one.column == place), default=0) for place in columns]
        lefts[0] = max(lefts[0], least_left)
        right = max(one.right_margin for one in self.frames)
        each = (self.width - sum(lefts) - self.columns * (right + _AIR) + _AIR) / self.columns
        if each < 10:
            raise CrosscutError("The panels do not fit this width. Make the figure wider, or use fewer columns.")
        starts = [left + sum(lefts[: place + 1]) + place * (each + right + _AIR) for place in columns]
        top += self.heading_height
        for row, height, (above, below) in zip(
            self.rows, heights, [self.margins(row) for row in self.rows], strict=True
        ):
            for one in row:
                one.left, one.top, one.height = starts[one.column], top + above, height
                one.width = starts[one.column + one.span - 1] + each - one.left
                one.fit()
            top += above + height + below + _AIR
        indent = min(starts[0] - left, self.width - self.legend.width)
        self.legend_at = (left + self.width + _AIR, self.frames[0].top) if self.legend_beside else (left + indent, top)


@dataclass(frozen=True)
class Layout:
    width: float
    height: float
    types: Types
    cells: Sequence[Cell]
    legend: Legend
    legend_at: tuple[float, float]


def lay_out(sheet: Sheet, width_mm: float, types: Types) -> Layout:
    width, columns = width_mm * POINTS_A_MM, min(sheet.columns, len(sheet.blocks))
    shared, beside = () if sheet.legend == "none" else sheet.shared_keys, sheet.legend == "right"
    room = width - 2 * _EDGE
    legend = lay_out_legend(shared or (), room * _LEGEND_SHARE if beside else room, types.small, 1 if beside else 8)
    room -= legend.width + _GUTTER if beside and shared else 0
    each = (room + _GUTTER) / columns - _GUTTER
    cells = [_cell(block, each, types, shared is None, beside) for block in sheet.blocks]
    rows = [cells[start : start + columns] for start in range(0, len(cells), columns)]
    below = 0 if beside else legend.height

    def extent(row: list[Cell], stretch: float) -> float:
        return max(
            max(one.fixed_height + sum(one.heights(stretch)), one.legend_beside * (one.legend.height + 16))
            for one in row
        )

    def total(stretch: float) -> float:
        depths = (extent(row, stretch) + max(one.legend_depth for one in row) + _AIR for row in rows)
        return max(sum(depths) - _AIR + below, legend.height + 8) + 2 * _EDGE

    # Boxes, texts and margins depend on each other, and settle within a few rounds.
    for _ in range(4):
        wanted = (
            sheet.height_mm * POINTS_A_MM if sheet.height_mm else min(total(1), max(_PAGE_MM * POINTS_A_MM, total(0.6)))
        )
        low, high = 0.0, 64.0
        for _ in range(20):
            low, high = (
                ((low + high) / 2, high) if total((low + high) / 2) <= wanted + 0.01 else (low, (low + high) / 2)
            )
        plain = [one.frames[0] for one in cells if one.frames[0].panel.y.ticks is None]
        common, top, height = max((one.left_margin for one in plain), default=0), _EDGE, max(wanted, total(low))
        for row in rows:
            depth = extent(row, low)
            for place, cell in enumerate(row):
                heights = cell.heights(low)
                spare = (depth - cell.fixed_height - sum(heights)) / len(heights)
                aligned = common if cell.frames[0].panel.y.ticks is None else 0
                cell.place(_EDGE + place * (each + _GUTTER), top, [one + spare for one in heights], aligned)
            top += depth + max(one.legend_depth for one in row) + _AIR
    if sheet.height_mm and height > wanted + 0.1:
        raise CrosscutError(
            f"This figure needs a height of at least {height / POINTS_A_MM + 0.5:.0f} mm. Make it taller."
        )
    at = (width - _EDGE - legend.width, cells[0].frames[0].top) if beside else ((width - legend.width) / 2, top - _AIR)
    return Layout(width, height, types, cells, legend, at)


def _cell(block: Block, width: float, types: Types, own_legend: bool, beside: bool) -> Cell:
    figure = block.figure
    keys = figure.legend if own_legend else ()
    legend = lay_out_legend(keys, width * _LEGEND_SHARE if beside else width, types.small, 1 if beside else 8)
    indent = types.letter.width(block.letter) + 5 * bool(block.letter)
    heading = types.heading.wrapped(block.title, width - indent, 2)
    heading_height = max(types.letter.height(block.letter), types.heading.height(heading))
    width -= legend.width + _AIR if beside and keys else 0

    first = figure.panels[0]
    columns = min(figure.columns, max(1, int(width // ((5.5 if first.bare else 12.5) * types.small.size))))
    frames = []
    for panel, (row, column, span) in zip(figure.panels, figure.cells(columns), strict=True):
        if column == 0 and not panel.y.ticks and panel.y.ticks is not None and panel.y.limits == first.y.limits:
            panel = replace(panel, y=first.y)  # it leaned on the first panel's list, and now begins a row
        share = 0.42 if columns == 1 else 0.3
        frames.append(Frame(panel, types, row, column, span, share * width, block.exact))
        frames[-1].width, frames[-1].height = 0.8 * width / columns, 0.7 * figure.panel_shape * width / columns
        frames[-1].fit()
    return Cell(block, frames, columns, width, legend, beside and bool(keys), heading, heading_height)
