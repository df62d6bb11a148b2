from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, Protocol

from ...errors import CrosscutError
from ...options import Options, VariableNames, option
from ...words import listed
from ..dataset import Dataset
from ..source import Source
from ..variable import Variable


class Services(Protocol):
    """What a step can ask of the engine."""

    def read(self, source: Source) -> Dataset:
        """Another survey file."""

    def results(
        self, data: Dataset, method: str, settings: Mapping[str, Any], view: Mapping[str, Any]
    ) -> list[Variable]:
        """An analysis's results for each row of the data."""


class Step(Options):
    kind: ClassVar[str]
    enabled: bool = option("On", "A step that is switched off stays in the list, and does nothing.", True)

    @abstractmethod
    def run(self, data: Dataset, services: Services) -> Dataset: ...

    @abstractmethod
    def describe(self) -> str: ...

    def in_full(self) -> str:
        """For a methods text, which must name every variable."""
        return self.describe()

    def spelt_out(self) -> dict[str, Any]:
        return {"kind": self.kind, **super().spelt_out()}


class PlainStep(Step):
    """A step that needs nothing but the data, and so is quick enough to preview."""

    @abstractmethod
    def apply(self, data: Dataset) -> Dataset: ...

    def run(self, data: Dataset, services: Services) -> Dataset:
        return self.apply(data)


class OnVariables(PlainStep):
    variables: VariableNames = option("Variables", "List the variables that the step changes.", min_length=1)

    @property
    def subject(self) -> str:
        return listed(self.variables, 4)

    def in_full(self) -> str:
        return self.describe().replace(self.subject, listed(self.variables, len(self.variables)), 1)


class EachVariable(OnVariables):
    """A step that treats any number of variables alike, in place."""

    @abstractmethod
    def change(self, variable: Variable) -> Variable: ...

    def apply(self, data: Dataset) -> Dataset:
        return data.with_variables([self.change(data[name]) for name in self.variables])


class Recoding(OnVariables):
    """A step that gives variables new codes, in place or in copies."""

    suffix: str = option("Suffix", "Keep the variables, and add recoded copies whose names end like this.", "")

    @property
    def copies(self) -> str:
        return f", as new variables ending in {self.suffix}" if self.suffix else ""

    @abstractmethod
    def change_all(self, variables: list[Variable], data: Dataset) -> list[Variable]: ...

    def apply(self, data: Dataset) -> Dataset:
        changed = self.change_all([data[name] for name in self.variables], data)
        if self.suffix:
            changed = [replace(variable, name=variable.name + self.suffix) for variable in changed]
            for variable in changed:
                require_new_name(variable.name, data)
        return data.with_variables(changed)


def require_new_name(name: str, data: Dataset) -> None:
    if name in data.variables:
        raise CrosscutError(f"There is already a variable “{name}”. Choose another name for the new one.")
