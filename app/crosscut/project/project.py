from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from ..data.source import Source
from ..data.steps import Step
from ..export.journals import Edits
from .composition import Composition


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
    figures: tuple[Composition, ...] = ()
    journals: Edits = field(default_factory=dict)

    def analysis(self, name: str) -> Analysis | None:
        return next((analysis for analysis in self.analyses if analysis.name == name), None)

    def with_steps(self, *steps: Step) -> Self:
        return replace(self, steps=(*self.steps, *steps))

    def with_analysis(self, analysis: Analysis) -> Self:
        """Replace the analysis of that name, or add it."""
        by_name = {one.name: one for one in (*self.analyses, analysis)}
        return replace(self, analyses=tuple(by_name.values()))

    def with_figure(self, figure: Composition) -> Self:
        return replace(self, figures=tuple({one.name: one for one in (*self.figures, figure)}.values()))

    def new_figure(self) -> Composition:
        names = (f"Figure {number}" for number in range(1, len(self.names) + 2))
        return Composition(name=next(name for name in names if self.unused_name(name) == name))

    def renamed(self, old: str, new: str) -> Self:
        """With an analysis or a figure under a new name, which the figures' panels follow."""
        figures = tuple(
            figure.model_copy(
                update={
                    "name": new if figure.name == old else figure.name,
                    "panels": tuple(
                        one.model_copy(update={"analysis": new}) if one.analysis == old else one
                        for one in figure.panels
                    ),
                }
            )
            for figure in self.figures
        )
        analyses = tuple(replace(one, name=new) if one.name == old else one for one in self.analyses)
        return replace(self, analyses=analyses, figures=figures)

    def without(self, name: str) -> Self:
        """Without the analysis or figure of this name."""
        analyses = tuple(one for one in self.analyses if one.name != name)
        return replace(self, analyses=analyses, figures=tuple(one for one in self.figures if one.name != name))

    @property
    def names(self) -> list[str]:
        """Analyses and figures share them, since each names a folder of results."""
        return [one.name for one in self.analyses] + [one.name for one in self.figures]

    def unused_name(self, stem: str) -> str:
        taken = set(map(str.casefold, self.names))
        names = (stem if number == 1 else f"{stem} {number}" for number in range(1, len(taken) + 2))
        return next(name for name in names if name.casefold() not in taken)


def _merged(values: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """None returns a value to its default. Tuples become lists, as they would on a trip through a recipe."""
    merged = {**values, **changes}
    return {
        name: list(value) if isinstance(value, tuple) else value for name, value in merged.items() if value is not None
    }
