"""Variables as the columns of a model: numbers as they are, and nominal answers as dummies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from crosscut_analysis.types import Floats

from ..errors import CrosscutError
from .coding import categories, numbers, require_few_columns
from .dataset import Dataset
from .rules.evaluate import codes_meant
from .variable import Code, Variable

MINORITY = "minority"  # stands for the group indicator in a list of predictors


@dataclass(frozen=True, eq=False)
class Column:
    name: str  # as scripts know it: "age", "gender[Woman]"
    label: str  # as people read it
    values: Floats  # NaN where the answer is missing

    def times(self, other: "Column") -> "Column":
        return Column(f"{self.name}:{other.name}", f"{self.label} × {other.label}", self.values * other.values)


def factors(term: str, data: Dataset) -> list[str]:
    """The names in a predictor: one, or several for an interaction "a:b"."""
    return [term] if term in data.variables else [name.strip() for name in term.split(":")]


def is_categorical(variable: Variable) -> bool:
    return variable.kind not in ("ordinal", "numeric")


def describing_columns(variable: Variable) -> list[Column]:
    """One column for a number or for two answers, and otherwise one for each answer."""
    if not is_categorical(variable):
        return [Column(variable.name, variable.title, numbers([variable])[:, 0])]
    dummies = list(_dummies(variable).values())
    return dummies[1:] if len(dummies) == 2 else dummies


def predictor_columns(variable: Variable, reference: Code | None) -> list[Column]:
    """Dummies for all answers but the reference, which is the first unless one is named."""
    if not is_categorical(variable):
        return describing_columns(variable)
    dummies = _dummies(variable)
    left_out = next(iter(dummies)) if reference is None else codes_meant(variable, reference)[0]
    if left_out not in dummies:
        raise CrosscutError(
            f"Nobody in the model gave the reference answer “{variable.label_of(left_out)}” to {variable.name}. "
            "Choose another."
        )
    return [column for code, column in dummies.items() if code != left_out]


def interaction(parts: Sequence[Sequence[Column]]) -> list[Column]:
    require_few_columns(int(np.prod([len(part) for part in parts])))
    return list(reduce(lambda left, right: [a.times(b) for a in left for b in right], parts))


def _dummies(variable: Variable) -> Mapping[Code, Column]:
    coded, answered = categories(variable), variable.answered()
    return {
        code: Column(
            f"{variable.name}[{label}]", f"{variable.title}: {label}", np.where(answered, coded.cells == place, np.nan)
        )
        for place, (code, label) in enumerate(zip(coded.codes, coded.labels, strict=True))
        if code is not None
    }
