"""The table that says where every row of the data went."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..data.sample import Sample
from ..report import table

if TYPE_CHECKING:
    import pandas as pd


def account_table(sample: Sample, later: Sequence[tuple[str, int]] = ()) -> "pd.DataFrame":
    """`later` lists rows of the sample that a later stage left out, which therefore do not add to the total."""
    used = [(f"Used: {group.role}, {group.name}", len(group.members)) for group in sample.groups]
    left_out = [(f"Left out: {reason[0].lower()}{reason[1:]}", count) for reason, count in sample.left_out]
    lines = [*(used or [("Used", len(sample))]), *left_out, *later]
    return table([{"status": status, "rows": count} for status, count in lines])
