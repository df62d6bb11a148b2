"""Results as plain data: figures, tables and notices."""

from .figure import Axis, Figure, Key, Labels, Line, Mark, Panel, Points, Rectangles, map_panel, padded
from .report import Parts, People, Report, table

__all__ = [
    "Axis",
    "Figure",
    "Key",
    "Labels",
    "Line",
    "Mark",
    "Panel",
    "Parts",
    "People",
    "Points",
    "Rectangles",
    "Report",
    "map_panel",
    "padded",
    "table",
]
