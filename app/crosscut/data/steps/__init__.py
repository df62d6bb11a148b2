"""The steps of a recipe. Each turns one Dataset into another, and can say in a sentence what it does."""

from collections.abc import Mapping
from typing import Any

from ...errors import unknown
from .base import Step
from .declare import DeclareKind, DeclareMissing, DeclareReal
from .derive import Compute, Filter
from .recode import Recode
from .results import SaveResults

STEPS: dict[str, type[Step]] = {
    step.kind: step for step in (Recode, DeclareMissing, DeclareReal, DeclareKind, Compute, Filter, SaveResults)
}


def parse_step(values: Mapping[str, Any]) -> Step:
    kind = str(values.get("kind", ""))
    if kind not in STEPS:
        raise unknown("kind of step", kind, STEPS)
    return STEPS[kind].parse({name: value for name, value in values.items() if name != "kind"})


__all__ = [
    "STEPS",
    "Compute",
    "DeclareKind",
    "DeclareMissing",
    "DeclareReal",
    "Filter",
    "Recode",
    "SaveResults",
    "Step",
    "parse_step",
]
