"""The recovery study: many simulations over a grid of conditions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np
from pydantic import Field, field_validator

from crosscut_analysis.types import AnalysisError, Floats
from crosscut_analysis.unfolding.simulation import MAPS, MEASURES, Design, recover, simulate

from ...errors import CrosscutError, Notice
from ...options import Options, Role, option
from ...report import Axis, Figure, Key, Mark, Panel, Parts, Points, Report, padded, table
from ...report.charts import dodge, list_axis, spans
from ...report.palette import SHAPES, distinct
from ...words import counted
from ..method import Run
from .simulator import DISCRIMINATION, MAP_TITLES, MODELS, NOISE, ModelName

if TYPE_CHECKING:
    import pandas as pd

_GRID = ("model", "persons", "items", "discrimination", "noise")
_MOST_CONDITIONS, _MOST_ANSWERS = 200, 10**10
_SEVERAL = " List several to compare them."


class RecoverySettings(Options):
    model: tuple[ModelName, ...] = option(
        "Models", "How a distance becomes an answer.", tuple(MODELS), choices=MODELS, min_length=1
    )
    persons: Annotated[tuple[Annotated[int, Field(ge=10, le=100_000)], ...], Role.NUMBERS] = option(
        "People", "How many people answer." + _SEVERAL, (300,), min_length=1
    )
    items: Annotated[tuple[Annotated[int, Field(ge=4, le=200)], ...], Role.NUMBERS] = option(
        "Items", "How many statements, evenly spaced from −3 to 3." + _SEVERAL, (20,), min_length=1
    )
    discrimination: Annotated[tuple[Annotated[float, Field(gt=0, le=10)], ...], Role.NUMBERS] = option(
        "Discrimination", DISCRIMINATION + _SEVERAL, (1.0,), min_length=1
    )
    noise: Annotated[tuple[Annotated[float, Field(ge=0, le=100)], ...], Role.NUMBERS] = option(
        "Noise", NOISE + _SEVERAL, (0.0,), min_length=1
    )
    replications: int = option("Replications", "Data sets for each condition.", 100, ge=2, le=100_000)
    seed: int = option("Seed", "Another seed draws other people.", 0, ge=0)

    @field_validator(*_GRID, mode="before")
    @classmethod
    def _one_or_several(cls, value: object) -> object:
        return value if isinstance(value, list | tuple) else (value,)


@dataclass(frozen=True, eq=False)
class Study:
    designs: Sequence[Design]
    means: Floats  # (designs, maps, measures)
    margins: Floats  # half of each mean's 95% interval
    failed: int


def fit(run: Run, settings: RecoverySettings) -> Study:
    levels = [dict.fromkeys(getattr(settings, name)) for name in _GRID]
    answers = np.prod([float(len(one)) for one in levels]) * max(settings.persons) * max(settings.items)
    if np.prod([len(one) for one in levels]) > _MOST_CONDITIONS or answers * settings.replications > _MOST_ANSWERS:
        raise CrosscutError(
            f"A study can have {_MOST_CONDITIONS} conditions and {_MOST_ANSWERS:,} answers. Ask for less."
        )
    designs = [Design(**dict(zip(_GRID, values, strict=True))) for values in product(*levels)]

    def replicate(task: tuple[Design, int]) -> Floats:
        try:
            return np.array([one.measures for one in recover(simulate(task[0], settings.seed, task[1])).values()])
        except AnalysisError:
            return np.full((len(MAPS), len(MEASURES)), np.nan)

    tasks = list(product(designs, range(settings.replications)))
    found = np.reshape(run.progress.map("Simulating", replicate, tasks), (len(designs), -1, len(MAPS), len(MEASURES)))
    usable = (~np.isnan(found)).sum(axis=1)
    if usable.min() < 2:
        raise CrosscutError("In one condition hardly anybody agrees with any item. Lower the discrimination.")
    margins = 1.96 * np.nanstd(found, axis=1, ddof=1) / np.sqrt(usable)
    return Study(designs, np.nanmean(found, axis=1), margins, len(tasks) - int(usable[:, 0, 0].sum()))


def report(study: Study, view: object, run: Run) -> Report:
    wins = np.bincount(study.means[..., 3].argmax(axis=1), minlength=len(MAPS))
    best, conditions = MAPS[wins.argmax()], counted(len(study.designs), "condition")
    notices = [Notice("The design of this study is Crosscut's own, not that of Polak, Heiser and de Rooij.")]
    if study.failed:
        notices.append(Notice(f"Left out, since hardly anybody agreed: {counted(study.failed, 'data set')}."))
    return Report(
        headline=f"{MAP_TITLES[best]} recovers the joint scale best in {wins.max()} of {conditions}.",
        summary={"conditions": len(study.designs), "best": best},
        figures=Parts(recovery=("Recovery", partial(_figure, study))),
        tables=Parts(recovery=("Recovery", partial(_table, study))),
        notices=notices,
    )


def _table(study: Study) -> "pd.DataFrame":
    lines: list[dict[str, Any]] = []
    for design, means, margins in zip(study.designs, study.means, study.margins, strict=True):
        for method, mean, margin in zip(MAPS, means, margins, strict=True):
            line = {name: getattr(design, name) for name in _GRID} | {"method": method}
            lines.append(
                line | dict(zip([*MEASURES, *(f"{name}_margin" for name in MEASURES)], [*mean, *margin], strict=True))
            )
    return table(lines)


def _figure(study: Study) -> Figure:
    varied = [name for name in _GRID[1:] if len({getattr(design, name) for design in study.designs}) > 1]
    names = [
        ", ".join([MODELS[design.model].partition(" ")[0], *(f"{name} {getattr(design, name):g}" for name in varied)])
        for design in study.designs
    ]
    keys = [Key(MAP_TITLES[name], distinct(place), SHAPES[place]) for place, name in enumerate(MAPS)]
    panels: list[Panel] = []
    for measure, title in ((0, "People"), (1, "Items"), (3, "Joint scale")):
        marks: list[Mark] = []
        for place, key in enumerate(keys):
            means, margins = study.means[:, place, measure], study.margins[:, place, measure]
            heights = dodge(place, len(keys), 0.6) - np.arange(len(names))
            points = Points(means, heights, distinct(place), key.shape, 4.5)
            marks += [
                spans(means - margins, means + margins, heights, distinct(place)),
                replace(points, describe=partial(lambda text, own, one: f"{text}: {own[one]:.3f}", key.text, means)),
            ]
        x = Axis(
            "Correlation with the truth", padded([(study.means - study.margins)[..., [0, 1, 3]].ravel(), np.ones(1)])
        )
        panels.append(Panel(x, list_axis(names, labelled=not panels), marks, title))
    return Figure(panels, [Key("Mean, with its 95% interval"), *keys], 3, 0.4 + 0.2 * len(names), width_mm=183)
