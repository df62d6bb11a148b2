"""The simulator: one data set from an unfolding model, under four maps."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal

import numpy as np

from crosscut_analysis.moments import correlations
from crosscut_analysis.types import Floats
from crosscut_analysis.unfolding.simulation import MEASURES, Design, Recovered, Simulated, recover, simulate

from ...data.dataset import Dataset
from ...data.kinds import with_kind
from ...data.variable import Variable
from ...options import Options, Role, option
from ...report import Axis, Figure, Key, Line, Mark, Panel, Parts, Points, Report, padded, table
from ...report.charts import CORRELATION_KEYS, correlation_panel
from ...report.palette import INK, rising
from ..method import Run

if TYPE_CHECKING:
    import pandas as pd

ModelName = Literal["quadratic", "gaussian", "ggum"]
MODELS = {"quadratic": "Quadratic (continuous)", "gaussian": "Gaussian (yes or no)", "ggum": "GGUM (ratings)"}
MAP_TITLES = {"ca": "CA", "doubled-ca": "Doubled CA", "pca": "PCA", "pca-varimax": "Varimax PCA"}
NOISE = "The SD of an error: in the quadratic model's answers, and in the distances that people feel in the others."
DISCRIMINATION = "How quickly agreement falls off with the distance between a person and an item."
_SIDES = ("Far left", "Left", "Centre left", "Centre", "Centre right", "Right", "Far right")
_MOST_POINTS = 1500
_Whole = Annotated[int, Role.SLIDER]
_Number = Annotated[float, Role.SLIDER]
_GGUM: dict[str, Any] = {"when": {"model": ["ggum"]}}


class SimulationSettings(Options):
    model: ModelName = option("Model", "How a distance becomes an answer.", "ggum", choices=MODELS)
    persons: _Whole = option("People", "How many people answer.", 300, ge=20, le=5000)
    items: _Whole = option("Items", "How many statements, evenly spaced.", 20, ge=4, le=60)
    person_spread: _Number = option("Spread of people", "The SD of people's positions.", 1.0, ge=0.2, le=3)
    item_spread: _Number = option("Spread of items", "How far out the two end items lie.", 3.0, ge=0.5, le=5)
    discrimination: _Number = option("Discrimination", DISCRIMINATION, 1.0, ge=0.2, le=4)
    thresholds: _Number = option(
        "Thresholds", "The distance at which people turn to the strongest disagreement.", 2.0, ge=0.2, le=4, **_GGUM
    )
    categories: _Whole = option("Categories", "The number of points on the rating scale.", 6, ge=2, le=11, **_GGUM)
    noise: _Number = option("Noise", NOISE, 0.0, ge=0, le=4)
    seed: int = option("Seed", "Another seed draws other people.", 0, ge=0)


@dataclass(frozen=True, eq=False)
class Simulation:
    simulated: Simulated
    maps: Mapping[str, Recovered]
    measures: Mapping[str, Floats]


def fit(run: Run, settings: SimulationSettings) -> Simulation:
    run.progress.report("Simulating")
    simulated = simulate(Design(**settings.model_dump(exclude={"seed"})), settings.seed)
    maps = recover(simulated)
    return Simulation(simulated, maps, {name: one.measures for name, one in maps.items()})


def report(simulation: Simulation, view: object, run: Run) -> Report:
    simulated = simulation.simulated
    measures = {name: dict(zip(MEASURES, own.tolist(), strict=True)) for name, own in simulation.measures.items()}
    ca, pca = measures["ca"]["item_rho"], measures["pca"]["item_rho"]
    lost = len(simulated.theta) - len(simulation.maps["ca"].theta)
    headline = (
        "There is one true scale here, yet every map bends it. Follow the line of items: in an arch the order from "
        "left to right survives, while a horseshoe curls its ends back, so that extremes pass for moderates. The "
        f"first axis ranks the items with ρ = {ca:.2f} in CA, and {pca:.2f} in PCA."
    )
    return Report(
        headline=headline + f" The maps lack {lost:,} who agreed with nothing." * bool(lost),
        summary={"recovery": measures, "n": len(simulated.theta) - lost},
        figures=Parts(
            overview=("Overview", partial(_overview, simulation)),
            maps=("Maps", lambda: Figure(_maps(simulation), _LEGEND, 2, 0.9)),
            curves=("Curves", lambda: Figure([_curves(simulated)], _LEGEND[:-1], panel_shape=0.6)),
            correlations=("Correlations", lambda: Figure([_correlations(simulated)], CORRELATION_KEYS)),
        ),
        tables=Parts(
            recovery=("Recovery", lambda: table([{"method": name, **own} for name, own in measures.items()])),
            answers=("Simulated answers", partial(_answers, simulated)),
        ),
        dataset=partial(_dataset, simulated),
    )


_LEGEND = [
    Key("True position"),
    *(Key(side, rising(place / (len(_SIDES) - 1))) for place, side in enumerate(_SIDES)),
    Key("Items, joined in their true order", INK, "triangle"),
]


def _sides(positions: Floats, design: Design) -> Any:
    return np.clip(np.rint(positions / design.person_spread * 1.4) + 3, 0, len(_SIDES) - 1).astype(int)


def _people(x: Floats, y: Floats, theta: Floats, design: Design) -> list[Mark]:
    x, y, sides = x[:_MOST_POINTS], y[:_MOST_POINTS], _sides(theta[:_MOST_POINTS], design)
    size = 2.6 if len(x) < 500 else 1.9
    return [
        Points(x[sides == side], y[sides == side], key.colour or INK, size=size, opacity=0.8)
        for side, key in enumerate(_LEGEND[1:-1])
    ]


def _chain(x: Floats, y: Floats, delta: Floats) -> list[Mark]:
    points = Points(x, y, INK, "triangle", 2.8, describe=lambda item: f"An item whose true place is {delta[item]:.2f}")
    return [Line(x, y, INK, 0.6), points]


def _panel(marks: list[Mark], x_title: str, y_title: str, title: str, **options: Any) -> Panel:
    placed = [mark for mark in marks if isinstance(mark, Points | Line)]
    x, y = (padded([np.concatenate([getattr(mark, side) for mark in placed])]) for side in "xy")
    return Panel(Axis(x_title, x, []), Axis(y_title, y, []), marks, title, **options)


def _maps(simulation: Simulation) -> list[Panel]:
    """People have standard scores, and the items are stretched to lie around them."""
    panels = []
    for name, one in simulation.maps.items():
        persons = one.persons / np.maximum(one.persons.std(axis=0), 1e-12)
        items = one.items * 2.2 / np.quantile(np.hypot(*one.items.T), 0.6)
        marks = [
            *_people(persons[:, 0], persons[:, 1], one.theta, simulation.simulated.design),
            *_chain(items[:, 0], items[:, 1], one.delta),
        ]
        panels.append(_panel(marks, "Axis 1", "Axis 2", MAP_TITLES[name], equal_scales=True))
    return panels


def _curves(simulated: Simulated) -> Panel:
    reach = max(simulated.design.item_spread, 2.5 * simulated.design.person_spread)
    positions = np.linspace(-reach, reach, 61)
    shown = np.unique(np.linspace(0, len(simulated.delta) - 1, 7).round().astype(int))
    curves, sides = simulated.curves(positions), _sides(simulated.delta, simulated.design)
    lines: list[Mark] = [Line(positions, curves[item], _LEGEND[1 + sides[item]].colour or INK) for item in shown]
    return _panel(lines, "True position", "Agreement", f"Response curves of {len(shown)} items")


def _correlations(simulated: Simulated) -> Panel:
    panel = correlation_panel(correlations(simulated.answers), _names(simulated))
    x, y = Axis("Items in their true order", panel.x.limits, []), Axis("", panel.y.limits, [])
    return replace(panel, x=x, y=y, title="Correlations")


def _overview(simulation: Simulation) -> Figure:
    simulated, recoveries = simulation.simulated, []
    for name, one in simulation.maps.items():
        persons, items = one.persons[:, 0], one.items[:, 0]
        persons, items = persons * one.theta.std() / persons.std(), items * one.delta.std() / max(items.std(), 1e-12)
        marks = [*_people(one.theta, persons, one.theta, simulated.design), *_chain(one.delta, items, one.delta)]
        recoveries.append(
            _panel(
                marks, "True position", "Axis 1", "r = {:.2f}, ρ = {:.2f}".format(*simulation.measures[name][[0, 2]])
            )
        )
    truth = [replace(panel, span=2) for panel in (_curves(simulated), _correlations(simulated))]
    legend = [*_LEGEND, Key("r is for people, ρ for the order of items"), *CORRELATION_KEYS[:2], CORRELATION_KEYS[-1]]
    return Figure([*_maps(simulation), *recoveries, *truth], legend, 4, 1, width_mm=183)


def _names(simulated: Simulated) -> list[str]:
    return [f"item{number:02}" for number in range(1, len(simulated.delta) + 1)]


def _dataset(simulated: Simulated) -> Dataset:
    items = [
        with_kind(Variable.of_numbers(name, answers, label=f"Simulated item at {delta:.2f}"))
        for name, answers, delta in zip(_names(simulated), simulated.answers.T, simulated.delta, strict=True)
    ]
    truth = Variable.of_numbers("true_position", simulated.theta, label="True position")
    return Dataset.of([*items, truth], "Simulated data: no real people")


def _answers(simulated: Simulated) -> "pd.DataFrame":
    return _dataset(simulated).to_pandas()
