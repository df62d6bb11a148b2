"""Tables as files."""

from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import unknown
from ..files import as_plain_text, csv_encoding, replacing
from .formats import TABLE_FORMATS

if TYPE_CHECKING:
    import pandas as pd


def save_table(table: "pd.DataFrame", path: Path) -> None:
    form = path.suffix.lower().removeprefix(".")
    if form not in TABLE_FORMATS:
        raise unknown("table format", form, TABLE_FORMATS)
    texts = {name: column.map(as_plain_text) for name, column in table.items() if column.dtype.kind == "O"}
    text = table.assign(**texts).rename(columns=as_plain_text).to_csv(index=False, lineterminator="\n")
    with replacing(path) as scratch:
        scratch.write_text(text, csv_encoding(text), newline="")
