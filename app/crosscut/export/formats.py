"""What can be written. Kept apart so that a dialog can ask without loading matplotlib."""

from typing import Literal, get_args

FigureFormat = Literal["pdf", "svg", "eps", "png", "tiff"]
FIGURE_FORMATS: tuple[FigureFormat, ...] = get_args(FigureFormat)
TABLE_FORMATS = ("csv", "xlsx", "docx", "tex")
REPORT_FORMATS = ("docx", "html")
WIDTH_LIMITS_MM = (50, 600)
