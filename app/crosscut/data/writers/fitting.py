"""Fitting variables to what SPSS and Stata allow, and keeping account of each change."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...errors import CrosscutError, Notice
from ...words import listed
from ..variable import Variable


class Changes:
    def __init__(self) -> None:
        self._names: dict[str, list[str]] = defaultdict(list)

    def note(self, what: str, name: str) -> None:
        self._names[what].append(name)

    def notices(self) -> list[Notice]:
        return [Notice(f"{what}: {listed(dict.fromkeys(names))}.") for what, names in self._names.items()]


@dataclass(frozen=True)
class Rules:
    forbidden: str  # a pattern for what a name cannot hold
    reserved: Collection[str]
    name_bytes: int
    label_bytes: int
    answer_bytes: int

    def fitted(self, variables: Iterable[Variable], changes: Changes) -> list[Variable]:
        variables = list(variables)
        lawful = {one.name.casefold(): one.name for one in reversed(variables) if self._lawful(one.name) == one.name}
        result = []
        for variable in variables:
            name = variable.name
            if lawful.get(name.casefold()) != name:
                name, copy = self._lawful(variable.name), 1
                while name.casefold() in lawful:
                    copy += 1
                    name = f"{_cut(self._lawful(variable.name), self.name_bytes - 6)}_{copy}"
                lawful[name.casefold()] = name
                changes.note("Renamed, as the format requires", f"{variable.name} to {name}")
            whole = variable.label or (variable.name if name != variable.name else "")
            label = _cut(whole, self.label_bytes)
            labels = {code: _cut(text, self.answer_bytes) for code, text in variable.labels.items()}
            if (label, labels) != (whole, variable.labels):
                changes.note("Labels were cut to the format's length", name)
            result.append(replace(variable, name=name, label=label, labels=labels))
        return result

    def _lawful(self, name: str) -> str:
        name = re.sub(self.forbidden, "_", name)
        return _cut(name if name[:1].isalpha() and name.lower() not in self.reserved else f"v{name}", self.name_bytes)


def cells_of(variable: Variable) -> Any:
    """A column as pyreadstat takes it, missing codes included."""
    if variable.kind == "date":
        import pandas as pd

        moments = pd.to_datetime(variable.texts(), format="ISO8601")
        return moments.date if all(len(text) <= 10 for text in variable.answers) else moments
    if variable.holds_text:
        return np.array(variable.levels, object)[variable.cells]
    return np.append(variable.values, np.full(len(variable.gaps), np.nan))[variable.cells]


def written_by(writer: str, columns: dict[str, Any], *arguments: Any, **options: Any) -> None:
    import pandas as pd
    import pyreadstat

    try:
        getattr(pyreadstat, writer)(pd.DataFrame(columns, copy=False), *arguments, **options)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError) as error:
        raise CrosscutError(f"The file could not be written: {error}. Try another place or format.") from None


def _cut(text: str, most_bytes: int) -> str:
    return text.encode()[:most_bytes].decode(errors="ignore")
