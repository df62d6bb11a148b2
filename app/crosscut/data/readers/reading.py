from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..dataset import Dataset

NO_ROWS = "The file has no rows of data. Export the answers again."


@dataclass(frozen=True)
class Reading:
    data: Dataset
    choices: Mapping[str, Any]  # each import choice that this file has, with the value that was used
    offers: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the sheets, or the files in a zip
