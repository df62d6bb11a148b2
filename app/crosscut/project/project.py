from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from ..data.source import Source
from ..data.steps import Step


@dataclass(frozen=True)
class Analysis:
    """Settings are kept as given and checked when run, so that a half-filled form can be saved and undone."""

    name: str
    method: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    view: Mapping[str, Any] = field(default_factory=dict)

    def with_settings(self, changes: Mapping[str, Any]) -> Self:
        return replace(self, settings=_merged(self.settings, changes))

    def with_view(self, changes: Mapping[str, Any]) -> Self:
        return replace(self, view=_merged(self.view, changes))

    def without_checks(self) -> Self:
        """The same fit, without the resampling and reruns that take a hundred times as long."""
        return self.with_settings({"permutations": None, "bootstrap": None}).with_view({"sensitivity": None})


@dataclass(frozen=True)
class Project:
    source: Source
    steps: tuple[Step, ...] = ()
    analyses: tuple[Analysis, ...] = ()
    sets: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # named lists of variables

    def analysis(self, name: str) -> Analysis | None:
        return next((analysis for analysis in self.analyses if analysis.name == name), None)

    def with_steps(self, *steps: Step) -> Self:
        return replace(self, steps=(*self.steps, *steps))

    def with_analysis(self, analysis: Analysis) -> Self:
        """Replace the analysis of that name, or add it."""
        by_name = {one.name: one for one in (*self.analyses, analysis)}
        return replace(self, analyses=tuple(by_name.values()))

    def unused_name(self, stem: str) -> str:
        taken = {analysis.name.casefold() for analysis in self.analyses}
        names = (stem if number == 1 else f"{stem} {number}" for number in range(1, len(taken) + 2))
        return next(name for name in names if name.casefold() not in taken)


def _merged(values: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """None returns a value to its default. Tuples become lists, as they would on a trip through a recipe."""
    merged = {**values, **changes}
    return {
        name: list(value) if isinstance(value, tuple) else value for name, value in merged.items() if value is not None
    }
