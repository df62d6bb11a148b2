"""Tables as files."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import unknown
from ..files import replacing
from .formats import TABLE_FORMATS

if TYPE_CHECKING:
    import pandas as pd

_FORMULA = re.compile(r"[=@\t\r]|[-+](?![\d.,]*$)")


def as_plain_text(cell: object) -> object:
    """A spreadsheet would run an answer such as =1+1; after an apostrophe it shows it."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def save_table(table: "pd.DataFrame", path: Path) -> None:
    form = path.suffix.lower().removeprefix(".")
    if form not in TABLE_FORMATS:
        raise unknown("table format", form, TABLE_FORMATS)
    texts = {name: column.map(as_plain_text) for name, column in table.items() if column.dtype.kind == "O"}
    text = table.assign(**texts).rename(columns=as_plain_text).to_csv(index=False, lineterminator="\n")
    with replacing(path) as scratch:
        # Excel needs the byte-order mark to read anything but ASCII; other programs are better off without it.
        scratch.write_text(text, "ascii" if text.isascii() else "utf-8-sig", newline="")
