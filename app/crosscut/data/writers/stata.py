"""Stata files."""

from dataclasses import replace
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import numpy as np

from crosscut_analysis.work import Progress

from ...errors import Notice
from ...words import code_text
from ..dataset import Dataset
from ..readers.isolation import in_own_process
from ..variable import BLANK, Code, Variable
from .fitting import Changes, Rules, cells_of, written_by

_RESERVED = ("byte", "double", "float", "if", "in", "int", "long", "strl", "using", "with")
_RULES = Rules(r"[^A-Za-z0-9_]", _RESERVED, name_bytes=32, label_bytes=320, answer_bytes=32_000)
_TAGS = [f".{letter}" for letter in ascii_lowercase]


def write(data: Dataset, path: Path, progress: Progress) -> list[Notice]:
    changes = Changes()
    variables = _RULES.fitted((_with_tags(one, changes) for one in data.variables.values()), changes)
    in_own_process(progress, _write, variables, data.label, path)
    return changes.notices()


def _write(variables: list[Variable], label: str, path: Path) -> None:
    import pandas as pd

    def key(code: Code) -> int | str:
        return code[1:] if isinstance(code, str) else int(code)

    def cells(variable: Variable) -> Any:
        if len(variable.gaps) == 1:
            return cells_of(variable)
        # As plain objects, a column that begins with a hundred tags would be taken for text.
        blank, levels = len(variable.values), [*variable.values.tolist(), *map(key, variable.gaps[1:])]
        places = np.insert(np.arange(len(levels)), blank, -1)
        return pd.Categorical.from_codes(places[variable.cells], pd.Index(levels, object))

    tags = {one.name: sorted({code[1:] for code in (*one.gaps, *one.labels) if code in _TAGS}) for one in variables}
    written_by(
        "write_dta",
        {one.name: cells(one) for one in variables},
        path,
        file_label=label[:80],
        column_labels={one.name: one.label or None for one in variables},
        variable_value_labels={
            one.name: {key(code): text for code, text in one.labels.items()} for one in variables if one.labels
        },
        missing_user_values={name: own for name, own in tags.items() if own},
    )


def _with_tags(variable: Variable, changes: Changes) -> Variable:
    """Stata has no missing codes but .a to .z, and labels only whole numbers."""
    if variable.holds_text:
        if variable.labels or variable.missing:
            changes.note("Stata has no labels or missing codes for text, so missing texts are blank", variable.name)
        levels = [BLANK if level in variable.missing else level for level in variable.levels]
        return variable.with_levels(levels, text=True, labels={}, missing=frozenset())
    occurring = [code for code in sorted(variable.missing) if code in variable.labels or code in variable.values]
    reasons: list[Code] = [*occurring, *(gap for gap in variable.gaps[1:] if gap not in _TAGS)]
    free = [tag for tag in _TAGS if tag not in variable.gaps and tag not in variable.labels]
    moves: dict[Code, Code] = {**dict.fromkeys(reasons, BLANK), **dict(zip(reasons, free, strict=False))}
    if len(reasons) > len(free):
        changes.note("Stata has 26 reasons for a missing answer, and the rest are blank", variable.name)
    elif reasons:
        changes.note("Missing codes became .a, .b… with their labels", variable.name)
    labels = {code: label for code, label in variable.labels.items() if code not in moves}
    labels |= {new: variable.labels.get(old) or code_text(old) for old, new in moves.items() if new != BLANK}
    whole = {
        code: label
        for code, label in labels.items()
        if (code in _TAGS if isinstance(code, str) else code.is_integer() and abs(code) < 2_147_483_620)
    }
    if any(not isinstance(code, str) for code in labels.keys() - whole.keys()):
        changes.note("Stata labels only whole numbers, so other labels are left out", variable.name)
    if not moves:
        return replace(variable, labels=whole)
    levels = [moves.get(level, level) for level in variable.levels]
    return variable.with_levels(levels, text=False, labels=whole, missing=frozenset())
