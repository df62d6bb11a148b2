from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Protocol

from ...errors import CrosscutError
from ...options import Options, VariableNames, option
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

    def spelt_out(self) -> dict[str, Any]:
        return {"kind": self.kind, **super().spelt_out()}


class PlainStep(Step):
    """A step that needs nothing but the data, and so is quick enough to preview."""

    @abstractmethod
    def apply(self, data: Dataset) -> Dataset: ...

    def run(self, data: Dataset, services: Services) -> Dataset:
        return self.apply(data)


class EachVariable(PlainStep):
    """A step that treats any number of variables alike."""

    variables: VariableNames = option("Variables", "List the variables that the step changes.", min_length=1)

    @abstractmethod
    def change(self, variable: Variable) -> Variable: ...

    def apply(self, data: Dataset) -> Dataset:
        changed = [self.change(data[name]) for name in self.variables]
        for name, variable in zip(self.variables, changed, strict=True):
            if variable.name != name:
                require_new_name(variable.name, data)
        return data.with_variables(changed)


def require_new_name(name: str, data: Dataset) -> None:
    if name in data.variables:
        raise CrosscutError(f"There is already a variable “{name}”. Choose another name for the new one.")
