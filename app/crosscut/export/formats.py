"""What can be written. Kept apart so that a dialog can ask without loading matplotlib."""

FIGURE_FORMATS = ("pdf", "svg", "png")
TABLE_FORMATS = ("csv",)
WIDTH_LIMITS_MM = (50, 600)
