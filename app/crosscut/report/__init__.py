"""Results as plain data: figures, tables and notices."""

from .figure import Axis, Figure, Key, Labels, Line, Mark, Panel, Points, Rectangles, map_panel, padded
from .report import Parts, Report, table

__all__ = [
    "Axis",
    "Figure",
    "Key",
    "Labels",
    "Line",
    "Mark",
    "Panel",
    "Parts",
    "Points",
    "Rectangles",
    "Report",
    "map_panel",
    "padded",
    "table",
]
