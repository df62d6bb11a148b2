"""The steps of a recipe. Each turns one Dataset into another, and can say in a sentence what it does."""

from collections.abc import Mapping
from typing import Any

from ...errors import unknown
from .append import Append
from .bands import Bin, PoolRare, Reverse, SplitAtMedian
from .base import Step
from .declare import DeclareKind, DeclareMissing, DeclareReal
from .derive import Compute, Filter, MarkRows
from .naming import Drop, Dummies, Relabel, Rename
from .recode import Recode, Reorder
from .results import SaveResults

STEPS: dict[str, type[Step]] = {
    step.kind: step
    for step in (
        *(Recode, Reverse, Reorder, Bin, SplitAtMedian, PoolRare, Dummies),
        *(DeclareMissing, DeclareReal, DeclareKind, Relabel, Rename, Drop),
        *(Compute, MarkRows, Filter, Append, SaveResults),
    )
}


def parse_step(values: Mapping[str, Any]) -> Step:
    kind = str(values.get("kind", ""))
    if kind not in STEPS:
        raise unknown("kind of step", kind, STEPS)
    return STEPS[kind].parse({name: value for name, value in values.items() if name != "kind"})


__all__ = [
    "STEPS",
    "Append",
    "Bin",
    "Compute",
    "DeclareKind",
    "DeclareMissing",
    "DeclareReal",
    "Drop",
    "Dummies",
    "Filter",
    "MarkRows",
    "PoolRare",
    "Recode",
    "Relabel",
    "Rename",
    "Reorder",
    "Reverse",
    "SaveResults",
    "SplitAtMedian",
    "Step",
    "parse_step",
]
