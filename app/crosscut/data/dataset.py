"""A survey in memory."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Self

import numpy as np

from crosscut_analysis.types import Ints

from ..errors import CrosscutError, Cure, Notice, did_you_mean
from ..lazy import Lazy
from ..words import listed
from .variable import Variable

if TYPE_CHECKING:
    import pandas as pd

_WEIGHT_NAME = re.compile(r"weight|wght|wgt|gewicht|poids|^wt|wt$", re.IGNORECASE)


@dataclass(frozen=True)
class Change:
    """A step that the data have been through."""

    sentence: str
    used: frozenset[str]
    made: frozenset[str] | None  # None for one that changed the rows, and so every variable


@dataclass(frozen=True, eq=False)
class Dataset:
    variables: Mapping[str, Variable]
    row_numbers: Ints  # each row's place among the source's data rows, counted from 1
    label: str = ""
    notices: tuple[Notice, ...] = ()
    weight: str | None = None
    sampling_unit: str | None = None
    rounds: str | None = None  # the variable that says which appended file a row is from
    rows_read: int = 0  # with those that a filter took out
    history: tuple[Change, ...] = ()

    @classmethod
    def of(cls, variables: Iterable[Variable], label: str = "", notices: Iterable[Notice] = ()) -> Self:
        by_name = {variable.name: variable for variable in variables}
        rows = len(next(iter(by_name.values())).cells)
        return cls(by_name, np.arange(1, rows + 1), label, tuple(notices))

    def __len__(self) -> int:
        return len(self.row_numbers)

    def __repr__(self) -> str:
        return f"<Dataset of {len(self):,} rows and {len(self.variables):,} variables>"

    def __getitem__(self, name: str) -> Variable:
        if name not in self.variables:
            cure = did_you_mean(name, self.variables, "Check the name in the codebook.")
            raise CrosscutError(f"There is no variable “{name}”. {cure}")
        return self.variables[name]

    @property
    def last_row(self) -> int:
        """The number after which an appended file's rows go on counting."""
        return max(self.rows_read, int(self.row_numbers.max(initial=0)))

    def with_variables(self, variables: Iterable[Variable]) -> Self:
        """Replace the variables of these names, and add the rest at the end."""
        return replace(self, variables={**self.variables, **{variable.name: variable for variable in variables}})

    def with_notice(self, notice: Notice) -> Self:
        return replace(self, notices=(*self.notices, notice))

    def rows(self, positions: Ints) -> Self:
        makers = {name: partial(self._rows_of, name, positions) for name in self.variables}
        return replace(self, variables=Lazy(makers), row_numbers=self.row_numbers[positions], rows_read=self.last_row)

    def _rows_of(self, name: str, positions: Ints) -> Variable:
        return self.variables[name].rows(positions)

    def weight_hint(self, opening: str) -> list[Notice]:
        """A notice that offers the variables which are named like a survey weight and hold numbers around 1."""
        named = (self.variables[name] for name in self.variables if _WEIGHT_NAME.search(name))
        likely = [
            variable.name
            for variable in named
            if not variable.holds_text
            and len(variable.answers) > 2
            and 0 <= variable.answers[0] < 1 < variable.answers[-1]
            and np.any(variable.answers % 1)
        ]
        text = f"{opening}, and the data hold what looks like a survey weight: {listed(likely, joiner='or')}."
        cures = (Cure(f"Weight by {name}", {"weight": name}) for name in likely[:3])
        return [Notice(text, *cures)] if likely else []

    def to_pandas(self) -> "pd.DataFrame":
        """The codes, with every missing answer as NaN."""
        import pandas as pd

        def column(variable: Variable) -> "pd.Series":
            if variable.kind == "date":
                return pd.Series(pd.to_datetime(variable.texts(), format="ISO8601"))
            return pd.Series(variable.texts(), dtype="str") if variable.holds_text else pd.Series(variable.numbers())

        return pd.DataFrame({name: column(variable) for name, variable in self.variables.items()})
