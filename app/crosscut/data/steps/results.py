"""Saving an analysis's results as variables."""

from dataclasses import replace
from typing import Any, ClassVar

from ...options import option
from ..dataset import Dataset
from .base import Services, Step, require_new_name


class SaveResults(Step):
    """Holds its own copy of the settings, so that later changes to the analysis leave the variables as they are."""

    kind: ClassVar[str] = "results"
    prefix: str = option("Prefix", "Give the start of the new variables' names.", min_length=1)
    method: str = option("Method", "Name the method whose results to save.")
    settings: dict[str, Any] = option("Settings", "The settings of the analysis.", {})
    view: dict[str, Any] = option("View", "Its view options, such as the names of clusters.", {})

    def describe(self) -> str:
        return f"Save the results of {self.method} as variables that begin with {self.prefix}_"

    def run(self, data: Dataset, services: Services) -> Dataset:
        results = services.results(data, self.method, self.settings, self.view)
        variables = [replace(variable, name=f"{self.prefix}_{variable.name}") for variable in results]
        for variable in variables:
            require_new_name(variable.name, data)
        return data.with_variables(variables)
