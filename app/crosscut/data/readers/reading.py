from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..dataset import Dataset


@dataclass(frozen=True)
class Reading:
    data: Dataset
    choices: Mapping[str, Any]  # each import choice that this format has, with the value that was used
