"""How many clusters: every rule's curve, and what each chose."""

from typing import TYPE_CHECKING

import numpy as np

from crosscut_analysis.work import Progress

from ...report import Figure, Key, table
from ...report.charts import count_panel
from ...report.palette import distinct
from .choosing import Curves, Searches
from .settings import RULES

if TYPE_CHECKING:
    import pandas as pd


def criteria_figure(curves: Curves, in_use: int | None = None) -> Figure:
    most = max((clusters for curve in curves.values() for clusters in curve), default=1)
    panels = []
    for rule, title in RULES.items():
        curve = dict(sorted(curves.get(rule, {}).items()))
        best = min(curve, key=curve.__getitem__, default=None)
        above = {clusters: value - min(curve.values()) for clusters, value in curve.items()}
        # Fit improves so much over the first few clusters that, on a plain scale, the minimum could not be seen.
        panels.append(
            count_panel(above, range(1, most + 1), best, f"{title}: {best}" if best else title, "", compress=True)
        )
    legend = [
        Key("Each rule's score above its best"),
        Key("The rule's choice", distinct(1)),
    ]
    return Figure(panels, legend + ([Key(f"In use: {in_use}")] if in_use else []), 3, 0.85, width_mm=183)


def criteria_table(searches: Searches, progress: Progress) -> "pd.DataFrame":
    lengths = searches.curves(progress)["mml"]
    return table(
        [
            {
                "clusters": solution.clusters,
                "log_likelihood": solution.log_likelihood,
                "parameters": solution.parameters,
                "message_length": lengths.get(solution.clusters, np.nan),
                **solution.criteria,
            }
            for solution in searches.sweep(progress)
        ]
    )


def rules_table(searches: Searches, progress: Progress) -> "pd.DataFrame":
    solutions = {rule: searches.solution(rule, progress) for rule in RULES}
    distinct_ones = {id(solution): solution for solution in solutions.values()}
    separations = {key: searches.separation(solution) for key, solution in distinct_ones.items()}
    return table(
        [
            {
                "rule": rule,
                "clusters": solution.clusters,
                **vars(separations[id(solution)]),
                "seconds": searches.seconds.get(rule, searches.seconds["sweep"]),
            }
            for rule, solution in solutions.items()
        ]
    )
