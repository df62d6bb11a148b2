"""The report of any scaling method."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from ...report import Parts, Report, table
from ...words import shortened
from ..account import account_table
from ..maps import people_of, score_variables
from ..method import Run
from .figures import Drawing
from .scaled import Cloud, Scaled
from .view import ScalingView

if TYPE_CHECKING:
    import pandas as pd


def report(fitted: Scaled, view: ScalingView, run: Run) -> Report:
    scaled = _flipped(fitted, view)
    drawing, shares = Drawing(scaled, view, run.data), scaled.shares
    items = "categories" if "category" in scaled.items.who else "variables"
    figures = {
        "map": ("Respondents", drawing.respondents),
        items: (items.capitalize(), drawing.items),
        "biplot": ("Biplot", drawing.biplot) if len(drawing.shown) > 1 else None,
        "scree": ("Scree", partial(drawing.scree, shares)) if shares is not None else None,
        "traces": ("Traces", scaled.traces) if scaled.traces else None,
    }
    used = [name for name in dict.fromkeys(scaled.items.who["variable"]) if name in run.data.variables]
    clouds = {items: (items.capitalize(), scaled.items), **scaled.tables, "rows": ("Respondents", scaled.rows)}
    return Report(
        headline=f"{_reading(drawing)} {scaled.fit}".strip(),
        summary={**scaled.summary, "n": len(scaled.sample), "weight": scaled.sample.weight},
        figures=Parts(**({items: figures[items]} if scaled.items_first else {}) | figures),
        tables=Parts(
            ends=("Ends of the axes", partial(_ends, drawing)),
            **{name: (title, partial(_cloud_table, cloud)) for name, (title, cloud) in clouds.items()},
            eigenvalues=("Eigenvalues", partial(_eigenvalues, scaled)) if shares is not None else None,
            sample=("Rows used", partial(account_table, scaled.sample)),
        ),
        notices=[*scaled.notices, *scaled.sample.notices],
        variables=partial(score_variables, scaled.sample, scaled.rows.coordinates, scaled.title),
        people=lambda: people_of(scaled.sample, run.data, scaled.rows.coordinates[:, drawing.shown], used),
        checks=scaled.checks,
    )


def _flipped(scaled: Scaled, view: ScalingView) -> Scaled:
    if not view.flip:
        return scaled
    signs = view.signs(scaled.dimensions)
    tables = {
        name: (title, one.flipped(signs) if one.coordinates.size else one)
        for name, (title, one) in scaled.tables.items()
    }
    extra = scaled.extra_points.flipped(signs) if scaled.extra_points else None
    return replace(
        scaled, rows=scaled.rows.flipped(signs), items=scaled.items.flipped(signs), tables=tables, extra_points=extra
    )


def _defining(drawing: Drawing, axis: int, side: int, most: int) -> list[int]:
    """The items on one side of an axis that contribute more than the average."""
    importance, places = drawing.importance([axis]), drawing.scaled.items.coordinates[:, axis]
    order = np.argsort(-importance, kind="stable")
    return order[(importance[order] >= importance.mean() * 0.999) & (places[order] * side > 0)][:most].tolist()


def _reading(drawing: Drawing) -> str:
    axis = drawing.shown[0]
    ends = [
        f"“{shortened(drawing.scaled.titles[one], 110)}”"
        for side in (-1, 1)
        for one in _defining(drawing, axis, side, 1)
    ]
    return f"Axis {axis + 1} " + (
        f"runs from {ends[0]} to {ends[1]}." if len(ends) == 2 else f"is led by {''.join(ends)}."
    )


def _ends(drawing: Drawing) -> "pd.DataFrame":
    scaled = drawing.scaled
    return table(
        [
            {
                "axis": axis + 1,
                "end": end,
                "defined_by": scaled.titles[one],
                "coordinate": scaled.items.coordinates[one, axis],
                "contribution": 100 * drawing.importance([axis])[one] / drawing.importance([axis]).sum(),
            }
            for axis in range(scaled.dimensions)
            for side, end in ((-1, "negative"), (1, "positive"))
            for one in _defining(drawing, axis, side, 5)
        ]
    )


def _cloud_table(cloud: Cloud) -> "pd.DataFrame":
    return table(cloud.columns())


def _eigenvalues(scaled: Scaled) -> "pd.DataFrame":
    values = scaled.summary["eigenvalues"]
    rates = {name.removesuffix("s"): own for name, own in scaled.summary.items() if name.endswith("_rates")}
    return table(
        {"axis": np.arange(1, len(values) + 1), "eigenvalue": values, "share": np.divide(values, sum(values)), **rates}
    )
