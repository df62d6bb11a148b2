"""SPSS files."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from crosscut_analysis.work import Progress

from ...errors import Notice
from ...words import code_text
from ..dataset import Dataset
from ..readers.isolation import in_own_process
from ..variable import BLANK, Code, Variable
from .fitting import Changes, Rules, cells_of, written_by

_RESERVED = ("all", "and", "by", "eq", "ge", "gt", "le", "lt", "ne", "not", "or", "to", "with")
_RULES = Rules(r"[^\w.]|\.$", _RESERVED, name_bytes=64, label_bytes=255, answer_bytes=120)
_MEASURES = {"ordinal": "ordinal", "numeric": "scale", "date": "scale"}


def write(data: Dataset, path: Path, progress: Progress) -> list[Notice]:
    changes = Changes()
    variables = _RULES.fitted((_with_declarable_missing(one, changes) for one in data.variables.values()), changes)
    in_own_process(progress, _write, variables, data.label, path)
    return changes.notices()


def _write(variables: list[Variable], label: str, path: Path) -> None:
    written_by(
        "write_sav",
        {one.name: cells_of(one) for one in variables},
        path,
        file_label=label.encode()[:64].decode(errors="ignore"),
        column_labels={one.name: one.label or None for one in variables},
        variable_value_labels={one.name: dict(one.labels) for one in variables if one.labels},
        missing_ranges={one.name: _declaration(one) for one in variables if one.missing and one.kind != "date"},
        variable_measure={one.name: _MEASURES.get(one.kind, "nominal") for one in variables},
        row_compress=True,
    )


def _declaration(variable: Variable) -> list[Any] | None:
    """The missing codes as SPSS can hold them: up to three, or a range and one more. Texts have eight bytes."""
    codes: list[Any] = sorted(variable.missing)
    if variable.holds_text:
        return codes if len(codes) <= 3 and all(len(code.encode()) <= 8 for code in codes) else None
    if len(codes) <= 3:
        return codes
    for run, single in ((codes, []), (codes[1:], codes[:1]), (codes[:-1], codes[-1:])):
        if not any(run[0] <= answer <= run[-1] for answer in variable.scale):
            return [{"lo": run[0], "hi": run[-1]}, *single]
    return None


def _with_declarable_missing(variable: Variable, changes: Changes) -> Variable:
    """Reasons that SPSS cannot declare, such as Stata's .a, move to codes above all answers, and keep their labels."""
    if variable.holds_text:
        if _declaration(variable) is not None:
            return variable
        changes.note("SPSS cannot declare these missing texts, so they are blank", variable.name)
        levels = [BLANK if level in variable.missing else level for level in variable.levels]
        return variable.with_levels(levels, text=True, missing=frozenset())
    tags = [gap for gap in variable.gaps if gap != BLANK]
    labels: dict[Code, str] = {code: label for code, label in variable.labels.items() if not isinstance(code, str)}
    if not tags and _declaration(variable) is not None:
        return replace(variable, labels=labels)
    reasons: list[Code] = [*sorted(variable.missing), *tags]
    highest = max([abs(float(answer)) for answer in variable.scale[:1] + variable.scale[-1:]] + [len(reasons)])
    first = 9 * 10 ** (len(str(int(min(highest, 1e12)))) + 1) + 1
    moves = {reason: float(first + place) for place, reason in enumerate(reasons)}
    labels = {code: label for code, label in labels.items() if code not in moves}
    labels |= {new: variable.labels.get(old) or code_text(old) for old, new in moves.items()}
    changes.note("Reasons for a missing answer got new codes that SPSS can declare", variable.name)
    levels = [moves.get(level, level) for level in variable.levels]
    return variable.with_levels(levels, text=False, labels=labels, missing=frozenset(moves.values()))
