"""How large a survey may be."""

from zipfile import ZipFile

from ...errors import CrosscutError

MOST_ROWS = 10_000_000
MOST_VARIABLES = 50_000
MOST_CELLS = 4_000_000_000
MOST_UNPACKED = 16_000_000_000
MOST_UNPACKED_WORKBOOK = 2_000_000_000  # a sheet is held in memory whole


def require_size(rows: int, variables: int) -> None:
    sizes = (rows, MOST_ROWS, "rows"), (variables, MOST_VARIABLES, "variables"), (rows * variables, MOST_CELLS, "cells")
    for size, most, what in sizes:
        if size > most:
            raise CrosscutError(f"The file has more than the {most:,} {what} that Crosscut reads. Save a part of it.")


def require_unpacks_within(archive: ZipFile, most: int) -> None:
    """`ZipFile` never yields more than an entry declares."""
    if (size := sum(entry.file_size for entry in archive.infolist())) > most:
        raise CrosscutError(
            f"The file unpacks to {size / 1e9:,.1f} GB, and the limit is {most / 1e9:g} GB. Save a part of it."
        )
