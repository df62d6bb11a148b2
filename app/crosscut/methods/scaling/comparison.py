"""The same respondents under several scaling methods."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial, reduce
from itertools import combinations
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from crosscut_analysis.axes import procrustes
from crosscut_analysis.moments import correlations
from crosscut_analysis.types import Floats

from ...data.sample import Sample, missing_option
from ...errors import CrosscutError, Notice
from ...options import option
from ...report import Figure, Parts, Report, map_panel, padded, table
from ...report.charts import correlation_figure
from ..account import account_table
from ..maps import Crowd, MapView, dimension_columns, people_of
from ..method import AnyMethod, Run
from .scaled import MapSettings, Scaled, require_no_weight

if TYPE_CHECKING:
    import pandas as pd

_SHORT = {"mca": "MCA", "pca": "PCA", "ca": "CA", "basic-space": "Basic Space", "ooc": "OOC", "bmfa": "BMFA"}


class ComparisonSettings(MapSettings):
    dimensions: int = option("Dimensions", "How many axes to find.", 2, ge=2, le=10)
    methods: tuple[Literal["mca", "pca", "ca", "basic-space", "ooc", "bmfa"], ...] = option(
        "Methods",
        "Each runs with its defaults, and is turned to match the first.",
        ("basic-space", "ooc", "bmfa", "mca"),
        choices={**_SHORT, "ooc": "Ordered optimal classification", "bmfa": "Bayesian factor analysis"},
    )
    missing: Literal["passive", "drop"] = missing_option("passive")


@dataclass(frozen=True, eq=False)
class Comparison:
    sample: Sample  # those whom every method placed
    fits: Mapping[str, Scaled]
    own: Mapping[str, Floats]  # each method's axes, standardised
    aligned: Mapping[str, Floats]
    variables: tuple[str, ...]


def fit(known: Mapping[str, AnyMethod], run: Run, settings: ComparisonSettings) -> Comparison:
    if len(set(settings.methods)) < 2:
        raise CrosscutError("A comparison needs at least two methods. Tick more.")
    for name in {"ooc", "bmfa"}.intersection(settings.methods):
        require_no_weight(run, settings, known[name].title)
    shared: dict[str, Any] = settings.model_dump(exclude={"methods"})
    fits: dict[str, Scaled] = {}
    for method in map(known.__getitem__, settings.methods):
        fits[method.name] = run.stage(
            method.fit, method.settings, method.settings.parse(method.settings.acceptable(shared))
        )
        if fits[method.name].dimensions < settings.dimensions:
            raise CrosscutError(f"{method.title} finds fewer than {settings.dimensions} dimensions. Add variables.")
    common = reduce(np.intersect1d, (one.sample.positions for one in fits.values()))
    places = {name: np.searchsorted(one.sample.positions, common) for name, one in fits.items()}
    first = settings.methods[0]
    sample = fits[first].sample.some(places[first], "Not placed by every method")
    own = {}
    for name, one in fits.items():
        centred = one.rows.coordinates[places[name]]
        centred = centred - np.average(centred, 0, sample.weights)
        own[name] = centred / np.sqrt(np.average(centred**2, 0, sample.weights).mean())
    aligned = {name: rows @ procrustes(rows * sample.weights[:, None], own[first]) for name, rows in own.items()}
    return Comparison(sample, fits, own, aligned, settings.variables)


def report(comparison: Comparison, view: MapView, run: Run) -> Report:
    sample, dimensions = comparison.sample, next(iter(comparison.own.values())).shape[1]
    aligned = {name: rows * view.signs(dimensions) for name, rows in comparison.aligned.items()}
    axes = [(name, axis) for name in aligned for axis in range(dimensions)]
    turned, own = (correlations(np.hstack(list(rows.values())), sample.weights) for rows in (aligned, comparison.own))
    pairs = [(a, b) for a, b in combinations(range(len(axes)), 2) if axes[a][0] != axes[b][0]]
    alike = [min(turned[a, b] for a, b in pairs if axes[a][1] == axes[b][1] == axis) for axis in range(dimensions)]

    def pairs_table() -> "pd.DataFrame":
        return table(
            [
                {"method_a": axes[a][0], "axis_a": axes[a][1] + 1, "method_b": axes[b][0], "axis_b": axes[b][1] + 1}
                | {"aligned": turned[a, b], "as_fitted": own[a, b]}
                for a, b in pairs
            ]
        )

    def rows() -> "pd.DataFrame":
        columns: dict[str, Any] = {"row": sample.data.row_numbers}
        for name, own in aligned.items():
            columns |= dimension_columns(own, f"{name}_dim")
        return table(columns)

    warnings = [
        Notice(f"{one.title}: {text}", warning=True)
        for one in comparison.fits.values()
        for text in one.notices
        if text.warning
    ]
    return Report(
        headline=f"Turned to match, all correlate at least {alike[0]:.2f} on axis 1, and {alike[1]:.2f} on axis 2.",
        summary={"lowest_correlations": [float(one) for one in alike], "n": len(sample), "weight": sample.weight},
        figures=Parts(
            map=("Respondents", partial(_panels, comparison, aligned, view, run)),
            correlations=(
                "Correlations",
                partial(correlation_figure, turned, [f"{_SHORT[name]} {axis + 1}" for name, axis in axes]),
            ),
        ),
        tables=Parts(
            correlations=("Correlations", pairs_table),
            rows=("Respondents", rows),
            sample=("Rows used", partial(account_table, sample)),
        ),
        notices=[*warnings, *sample.notices],
        people=lambda: people_of(
            sample, run.data, next(iter(aligned.values()))[:, view.shown(dimensions)], comparison.variables
        ),
    )


def _panels(comparison: Comparison, aligned: Mapping[str, Floats], view: MapView, run: Run) -> Figure:
    crowd, (x, y) = (
        Crowd(comparison.sample, run.data, view.colour_by),
        view.shown(next(iter(aligned.values())).shape[1]),
    )
    across, up = (padded([rows[:, axis] for rows in aligned.values()]) for axis in (x, y))
    panels = []
    for name, rows in aligned.items():
        points = [replace(one, size=one.size * 0.75) for one in crowd.points(rows[:, x], rows[:, y])]
        panel = map_panel(points, f"Axis {x + 1}", f"Axis {y + 1}", title=comparison.fits[name].title)
        panels.append(replace(panel, x=replace(panel.x, limits=across), y=replace(panel.y, limits=up)))
    return Figure(panels, crowd.legend, 2 if len(panels) in (2, 4) else 3, 0.9, width_mm=183)
