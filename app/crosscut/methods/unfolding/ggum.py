"""The unfolding model, fitted to the user's ratings."""

from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING

import numpy as np

from crosscut_analysis.types import Floats
from crosscut_analysis.unfolding.fits import ItemFit, fit_ggum
from crosscut_analysis.unfolding.likelihood import NODES

from ...errors import Notice
from ...report import Axis, Figure, Key, Labels, Line, Mark, Panel, Parts, Points, Report, padded, table
from ...report.charts import list_axis, spans
from ...report.palette import INK, distinct
from ...words import listed, shortened
from ..account import account_table
from ..maps import ColourView, Crowd, dimension_columns
from ..method import Run
from ..scaling.scaled import of_variables
from .items import Items, ItemSettings, read_items

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Unfolded:
    items: Items
    model: ItemFit
    errors: Floats
    theta: Floats
    theta_sd: Floats

    @property
    def delta(self) -> Floats:
        return self.model.parameters[:, 1]


def fit(run: Run, settings: ItemSettings) -> Unfolded:
    items = read_items(run, settings, agreeing_only=True)
    model = fit_ggum(items.ratings, items.highest, items.sample.weights, items.left, run.progress)
    return Unfolded(items, model, model.standard_errors(items.sample.units, run.progress), *model.positions())


def report(fit: Unfolded, view: ColourView, run: Run) -> Report:
    items, model, sample = fit.items, fit.model, fit.items.sample
    crowd = cache(lambda: Crowd(sample, run.data, view.colour_by))
    first, last = (shortened(items.variables[item].title, 110) for item in fit.delta.argsort()[[0, -1]])
    loose = model.on_bound | (fit.errors[:, 1] > 2)
    text = (
        f"The estimates for {listed(items.names[item] for item in np.flatnonzero(loose))} are loosely determined or on "
        "a bound. This happens beyond the edge of the people, and in small samples: trust their order, not their size."
    )
    rows = {"row": sample.data.row_numbers, "theta": fit.theta, "theta_sd": fit.theta_sd}
    return Report(
        headline=f"The scale runs from “{first}” to “{last}”.",
        summary={
            "log_likelihood": model.log_likelihood,
            "parameters": model.count,
            "aic": 2 * model.count - 2 * model.log_likelihood,
            "bic": model.bic,
            "n": len(sample),
            "weight": sample.weight,
        },
        figures=Parts(
            curves=("Curves", partial(_curves, fit, run)),
            variables=("Items", partial(_positions, fit)),
            map=("Respondents", lambda: _people(fit, crowd())),
        ),
        tables=Parts(
            variables=("Items", partial(_parameters, fit)),
            rows=("Respondents", partial(table, rows)),
            sample=("Rows used", partial(account_table, sample)),
        ),
        notices=[*[Notice(text)] * bool(loose.any()), *items.notices],
        variables=lambda: [sample.as_variable("theta", "Position on the unfolding scale", fit.theta)],
    )


def _parameters(fit: Unfolded) -> "pd.DataFrame":
    model = fit.model
    values = np.where(model.model.free, model.parameters, np.nan)
    columns = {"alpha": values[:, 0], "se_alpha": fit.errors[:, 0], "delta": fit.delta, "se_delta": fit.errors[:, 1]}
    columns |= dimension_columns(values[:, 2:], "tau") | dimension_columns(fit.errors[:, 2:], "se_tau")
    return table({**of_variables(fit.items.variables), **columns, "on_bound": model.on_bound})


def _curves(fit: Unfolded, run: Run) -> Figure:
    positions = np.linspace(-3.2, 3.2, 81)
    marks: list[list[Mark]] = [
        [Line(positions, fitted, distinct(0), 1.2), Points(NODES, observed, distinct(1), size=2.8)]
        for fitted, observed in zip(fit.model.expected(positions), fit.model.observed(run.progress), strict=True)
    ]
    legend = [Key("Fitted mean answer", distinct(0), "square"), Key("Observed mean answer", distinct(1))]
    return fit.items.curves_figure(fit.delta.argsort(), marks, Axis("Position θ", (-3.2, 3.2), guide=0), legend)


def _positions(fit: Unfolded) -> Figure:
    order = fit.delta.argsort()
    delta, reach, heights = fit.delta[order], 1.96 * fit.errors[order, 1], -np.arange(len(order), dtype=float)
    titles = [fit.items.variables[item].title for item in order]
    marks: list[Mark] = [
        spans(delta - reach, delta + reach, heights, distinct(0)),
        Points(delta, heights, distinct(0), size=4.5, describe=lambda one: f"{titles[one]}\nδ = {delta[one]:.2f}"),
    ]
    x = Axis("Position δ, with its 95% interval", padded([delta], 0.15), guide=0)
    return Figure([Panel(x, list_axis(titles, most_letters=56), marks)], panel_shape=0.15 + 0.035 * len(order))


def _people(fit: Unfolded, crowd: Crowd) -> Figure:
    curves, floor, names = crowd.densities(fit.theta), np.zeros(len(fit.delta)), fit.items.names
    marks: list[Mark] = [
        *curves,
        Points(fit.delta, floor, INK, "triangle", 5, describe=lambda item: fit.items.variables[item].title),
        Labels(fit.delta, floor, names, [INK] * len(names)),
    ]
    x = Axis("Position θ", padded([curves[0].x, np.clip(fit.delta, -4, 4)]), guide=0)
    y = Axis("Density", padded([floor, *(curve.y for curve in curves)]))
    return Figure([Panel(x, y, marks)], [*crowd.legend, Key("Items", INK, "triangle")], panel_shape=0.6)
