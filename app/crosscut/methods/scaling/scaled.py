"""Any scaling method's result, in the shape that the figures and tables take."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from crosscut_analysis.types import Floats, Ints

from ...data.coding import Categories, require_variation
from ...data.sample import Sample, SampleSettings, draw_sample
from ...data.variable import Variable
from ...errors import CrosscutError, Cure, Notice
from ...options import option
from ...report import Figure
from ...words import counted
from ..maps import dimension_columns
from ..method import Run


class MapSettings(SampleSettings):
    dimensions: int = option("Dimensions", "How many axes to find.", 2, ge=1, le=50)


@dataclass(frozen=True, eq=False)
class Cloud:
    """Points on the axes, and what a table says of them."""

    coordinates: Floats  # (points, d)
    who: Mapping[str, Any]  # the table's leading columns
    signed: Mapping[str, Floats] = field(default_factory=dict)  # (points, d) each; they turn with a flipped axis
    unsigned: Mapping[str, Floats] = field(default_factory=dict)
    last: Mapping[str, Any] = field(default_factory=dict)
    covariances: Floats | None = None  # (points, d, d) of the coordinates, from resamples

    def flipped(self, signs: Floats) -> "Cloud":
        signed = {name: values * signs for name, values in self.signed.items()}
        covariances = None if self.covariances is None else self.covariances * np.outer(signs, signs)
        return replace(self, coordinates=self.coordinates * signs, signed=signed, covariances=covariances)

    def columns(self) -> dict[str, Any]:
        columns = dict(self.who)
        for prefix, values in {"dim": self.coordinates, **self.unsigned, **self.signed}.items():
            columns |= dimension_columns(values, prefix)
        return {**columns, **self.last}


@dataclass(frozen=True, eq=False)
class Scaled:
    title: str
    sample: Sample
    rows: Cloud
    items: Cloud  # categories or variables; its unsigned "contribution", if any, decides which get labels
    texts: Sequence[str]  # of the items, on a map
    titles: Sequence[str]  # and in full
    summary: Mapping[str, Any]
    fit: str  # how well it fits, in a sentence
    arrows: bool = False  # whether items are directions, not places
    shares: Floats | None = None  # each axis's part of the whole, for all axes
    tables: Mapping[str, tuple[str, Cloud]] = field(default_factory=dict)  # further ones, with their titles
    extra_points: Cloud | None = None  # supplementary categories, among the items
    traces: Callable[[], Figure] | None = None
    notices: Sequence[Notice] = ()
    items_first: bool = False  # whether the items' map is the one to open on
    answers: Sequence[Categories] = ()  # where the items are categories, whose they are
    checks: Sequence[Cure] = ()

    @property
    def dimensions(self) -> int:
        return self.rows.coordinates.shape[1]

    def rows_with(self, item: int) -> Ints:
        """The row numbers of those who gave the answer that an item is."""
        variable, category = [(one, place) for one in self.answers for place in range(len(one.codes))][item]
        return self.sample.data.row_numbers[variable.cells == category]


def scaling_sample(
    run: Run, settings: SampleSettings, missing: str, fewest_answers: int = 0, also_complete: Sequence[str] = ()
) -> tuple[Sample, list[Variable]]:
    run.progress.report("Counting answers")
    if len(settings.variables) < 2:
        raise CrosscutError("Scaling needs at least two variables. Add more.")
    complete = [*(settings.variables if missing == "drop" else ()), *also_complete]
    sample = draw_sample(
        run.data, settings, complete=complete, at_least=(fewest_answers, settings.variables * bool(fewest_answers))
    )
    variables = [sample.data[name] for name in settings.variables]
    require_variation(variables, np.arange(len(sample)), "the data", missing == "category")
    return sample, variables


def require_no_weight(run: Run, settings: SampleSettings, method: str) -> None:
    if weight := run.data.weight if settings.weight is None else settings.weight:
        raise CrosscutError(
            f'{method} cannot use the weight {weight}. Run it without (weight = ""), or choose another method.',
            Cure("Run without the weight", {"weight": ""}),
        )


def rank_notices(asked: int, found: int) -> list[Notice]:
    text = f"These variables span only {counted(found, 'dimension')}, so that many are shown, not {asked}."
    return [Notice(text, Cure(f"Ask for {found}", {"dimensions": found}))] if found < asked else []


def of_variables(variables: Sequence[Variable]) -> dict[str, list[str]]:
    return {"variable": [one.name for one in variables], "label": [one.label for one in variables]}
