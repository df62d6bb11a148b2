"""Rerunning an analysis under other defensible choices, and measuring how far the results agree."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, get_args

import numpy as np

from crosscut_analysis.mixture.agreement import adjusted_rand, transitions
from crosscut_analysis.moments import correlations
from crosscut_analysis.resampling import aligned
from crosscut_analysis.types import Floats

from ..data.dataset import Dataset
from ..errors import CrosscutError, Cure, Notice
from ..options import Options
from ..report import Axis, Figure, Key, Mark, Panel, Report, table
from ..report.charts import bars, dodge, list_axis
from ..report.palette import distinct
from ..words import listed
from .method import AnyMethod, Variants

ASK, DROP = Cure("Check sensitivity", view={"sensitivity": True}), Cure("Hide sensitivity", view={"sensitivity": None})
_MISSING = {"category": "Missing as a category", "passive": "Missing as passive", "drop": "Complete cases only"}
_CLOSE = {"adjusted_rand": 0.8, "axis": 0.9}


@dataclass(frozen=True)
class _Rerun:
    name: str
    agreement: Mapping[str, float]
    conclusion: str


def variants(method: AnyMethod, settings: Options, data: Dataset, report: Report) -> Variants:
    values, found = dict(settings), {}
    if data.weight if values["weight"] is None else values["weight"]:
        found["Unweighted"] = {"weight": ""}
    elif data.weight:
        found[f"Weighted by {data.weight}"] = {"weight": data.weight}
    for rule in get_args(method.settings.model_fields["missing"].annotation) if "missing" in values else ():
        if rule != values["missing"]:
            found[_MISSING[rule]] = {"missing": rule}
    return {**found, **method.nearby(report.summary)}


def with_sensitivity(report: Report, changes: Variants, rerun: Callable[[Mapping[str, Any]], Report]) -> Report:
    reruns = []
    for name, change in changes.items():
        try:
            other = rerun(change)
        except CrosscutError as error:
            reruns.append(_Rerun(name, {}, f"Cannot be run. {error}"))
        else:
            reruns.append(_Rerun(name, _agreement(report, other), other.headline))
    lines = [{"variant": one.name, **one.agreement, "conclusion": one.conclusion} for one in reruns]
    measured = [one for one in reruns if one.agreement]
    return replace(
        report,
        figures=report.figures.plus(sensitivity=("Sensitivity", partial(_figure, measured)) if measured else None),
        tables=report.tables.plus(sensitivity=("Sensitivity", partial(table, lines)) if lines else None),
        notices=[_conclusion(reruns, measured), *report.notices],
        checks=[*report.checks, DROP],
    )


def _agreement(report: Report, other: Report) -> dict[str, float]:
    """Among the respondents whom both placed."""
    if not (report.variables and other.variables):
        return {}
    own, theirs = report.variables(), other.variables()
    both = own[0].answered() & theirs[0].answered()
    if both.sum() < 3:
        return {}
    if own[0].kind == "nominal":
        first, second = (one[0].cells[both].astype(np.intp) for one in (own, theirs))
        counts = transitions(first, second, max(first.max(), second.max()) + 1, np.ones(len(first)))
        return {"adjusted_rand": adjusted_rand(counts)}
    fixed, moving = (np.column_stack([axis.numbers()[both] for axis in one[: len(own)]]) for one in (own, theirs))
    moving = aligned(moving - moving.mean(axis=0), fixed - fixed.mean(axis=0))
    related = np.diag(correlations(np.hstack([fixed, moving])), len(own))
    return {f"axis{axis}": float(r) for axis, r in enumerate(related, 1)}


def _conclusion(reruns: Sequence[_Rerun], measured: Sequence[_Rerun]) -> Notice:
    if not reruns:
        return Notice("This analysis has no other weight, missing-answer rule or main setting to try.")
    if not measured:
        return Notice("The table Sensitivity gives the conclusion under each other choice.")
    apart = [
        f"{one.name} ({min(one.agreement.values()):.2f})"
        for one in measured
        if any(value < _CLOSE[name.rstrip("0123456789")] for name, value in one.agreement.items())
    ]
    if apart:
        return Notice(f"The result depends on your choices. It agrees poorly with: {listed(apart)}.", warning=True)
    lowest = min(min(one.agreement.values()) for one in measured)
    return Notice(f"The result holds under: {listed(one.name for one in measured)}. Agreement is {lowest:.2f} or more.")


def _figure(reruns: Sequence[_Rerun]) -> Figure:
    measures, marks, legend = list(reruns[0].agreement)[:4], list[Mark](), []
    for place, measure in enumerate(measures):
        values = np.array([one.agreement[measure] for one in reruns])
        heights, describe = dodge(place, len(measures)) - np.arange(len(reruns)), partial(_value, values)
        marks.append(bars(values, heights, 0.62 / len(measures), distinct(place), describe))
        legend.append(Key(f"Axis {place + 1}", distinct(place), "square"))
    clusters = measures == ["adjusted_rand"]
    title = "Adjusted Rand index with this result" if clusters else "Correlation with this result, once turned to match"
    x = Axis(title, (min(0, *(min(one.agreement.values()) for one in reruns)), 1.02), guide=1)
    panel = Panel(x, list_axis([one.name for one in reruns]), marks)
    return Figure([panel], [] if clusters else legend, panel_shape=0.2 + 0.07 * len(reruns))


def _value(values: Floats, place: int) -> str:
    return f"{values[place]:.3f}"
