"""What a dataset's variables hold, as plain data."""

from typing import Any

import numpy as np

from ..words import plain_code
from .dataset import Dataset
from .variable import BLANK, MOST_CATEGORIES, Code, Variable


def codebook(data: Dataset) -> dict[str, Any]:
    return {
        "rows": len(data),
        "notices": list(data.notices),
        "variables": [entry(variable) for variable in data.variables.values()],
    }


def entry(variable: Variable) -> dict[str, Any]:
    valid = variable.valid
    about: dict[str, Any] = {
        "name": variable.name,
        "label": variable.label,
        "kind": variable.kind,
        "valid": valid,
        "missing": len(variable.cells) - valid,
    }
    if not variable.holds_text:
        about["mean"] = float(np.nansum(variable.level_numbers * variable.counts) / valid) if valid else None
    if np.count_nonzero(variable.counts[: len(variable.values)]) <= MOST_CATEGORIES:
        about["values"] = [
            {"value": plain_code(code), "label": variable.labels.get(code, ""), "count": count, "missing": missing}
            for code, count, missing in frequencies(variable)
            if code != BLANK
        ]
    return about


def frequencies(variable: Variable) -> list[tuple[Code, int, bool]]:
    """(code, rows, is missing) for each answer of the scale, then for each kind of non-answer that occurs."""
    counts = dict(zip(variable.levels, variable.counts.tolist(), strict=True))
    answers = [(code, counts.get(code, 0), False) for code in variable.scale]
    absent = [variable.levels[level] for level in np.flatnonzero(~variable.is_answer & (variable.counts > 0))]
    return answers + [(code, counts[code], True) for code in absent]
