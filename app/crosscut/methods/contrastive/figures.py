"""The figures of a contrastive fit."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from crosscut_analysis.axes import signs_to_match
from crosscut_analysis.contrastive import HeldOut
from crosscut_analysis.types import Floats, Ints

from ...data.variable import Variable
from ...report import Axis, Figure, Key, Labels, Line, Mark, Panel, Points, map_panel, padded
from ...report.palette import INK, MUTED, SHAPES, distinct
from ...words import rounded, shortened
from .fit import STRIP_ALPHAS
from .solution import Solution

TOP = 9
_MOST_LABELS = 22


def respondent_map(solution: Solution) -> Figure:
    x, y = solution.shown
    landmarks = _landmarks(solution)
    marks = [*solution.crowd.points(solution.rows[:, x], solution.rows[:, y]), *landmarks]
    keys = [Key("Mean position of those who gave an answer", INK, "diamond")] if landmarks else []
    panel = map_panel(marks, *_axis_titles(solution))
    if landmarks:  # leave room for their labels, on the side where they gather
        (low, high), lean = panel.x.limits, np.sign(landmarks[0].x).mean()
        room = 0.6 * (high - low) * lean
        panel = replace(panel, x=replace(panel.x, limits=(low + min(room, 0), high + max(room, 0))))
    return Figure([panel], solution.crowd.legend + keys)


def category_coordinates(solution: Solution) -> Figure:
    coordinates = solution.answer_coordinates
    if solution.prepared.columns:
        return _answers(solution, np.where(solution.prepared.passive[:, None], np.nan, coordinates))
    return _answers(solution, coordinates)


def loadings(solution: Solution) -> Figure:
    if solution.prepared.columns:
        return _answers(solution, np.where(solution.prepared.passive[:, None], np.nan, solution.loadings))
    variables = solution.prepared.variables
    return _top_nine(solution, solution.loadings, solution.owners, [one.name for one in variables], None)


def strip(solution: Solution) -> Figure:
    """Small maps across α, each facing the way of its neighbour towards the fitted α."""
    prepared, (x, y) = solution.prepared, solution.shown
    nearest = int(np.abs(np.log(np.add(STRIP_ALPHAS, 0.1) / (solution.fit.axes.alpha + 0.1))).argmin())
    panels = {}
    for outwards in (range(nearest, -1, -1), range(nearest, len(STRIP_ALPHAS))):
        vectors = solution.fit.axes.vectors * solution.signs
        for place in outwards:
            axes = prepared.strip[place]
            vectors = axes.vectors * signs_to_match(axes.vectors, vectors)
            rows = prepared.groups.coordinates(prepared.contrast, vectors)
            points = solution.crowd.points(rows[:, x], rows[:, y], most=700, size=1.4)
            panels[place] = map_panel(
                points, "", "", title=f"α = {axes.alpha:g}", bare=True, settings={"alpha": axes.alpha}
            )
    return Figure([panels[place] for place in sorted(panels)], solution.crowd.legend, len(panels), 1.25, width_mm=190)


def held_out_curve(curve: HeldOut) -> Figure:
    places = np.log10(np.maximum(curve.alphas, 0.1))  # α = 0 stands where 0.1 would
    ratios, best = curve.ratios, [curve.best]

    def describe(index: int) -> str:
        return f"α = {rounded(curve.alphas[index])}\nThe target varies {rounded(ratios[index])} times as much"

    marks: list[Mark] = [
        Line(places[:2], ratios[:2], distinct(0), dashed=True),
        Line(places[1:], ratios[1:], distinct(0)),
        Points(places, ratios, distinct(0), describe=describe),
        Points(places[curve.flat], ratios[curve.flat], MUTED, "square", 4.5),
        Points(places[best], ratios[best], distinct(1), size=6),
        Labels(places[best], ratios[best], [f"Chosen: α = {rounded(curve.alphas[curve.best])}"], [distinct(1)]),
    ]
    ticks = [(-1.0, "0"), *((float(power), f"{10**power:,}") for power in range(4))]
    x = Axis("Contrast α (log scale)", padded([places]), ticks)
    y = Axis("Held-out variance, target ÷ background", (0, 1.15 * max(ratios.max(), 1)), guide=1)
    legend = [Key("Passed over: the target hardly varies along one axis", MUTED, "square")] if curve.flat.any() else []
    return Figure([Panel(x, y, marks)], legend, panel_shape=0.6)


def _axis_titles(solution: Solution) -> list[str]:
    axes = solution.fit.axes
    return [
        f"Axis {axis + 1} (variance: target {_variance(axes.target_variance[axis])}, "
        f"background {_variance(axes.background_variance[axis])})"
        for axis in solution.shown
    ]


def _variance(value: float) -> str:
    return f"{value:.3f}" if value >= 0.0005 else "< 0.001"


def _landmarks(solution: Solution) -> list[Points | Labels]:
    """The answers with the largest loadings, each at the mean position of those who gave it."""
    if not solution.prepared.columns:
        return []
    given = solution.prepared.contrast.target_scaling.scale > 0
    reach = np.hypot(*solution.loadings[:, solution.shown].T) * given
    chosen = [solution.answers[one] for one in np.argsort(-reach)[: solution.view.landmarks] if reach[one] > 0]
    if not chosen:
        return []
    x, y = np.array([solution.centre_of(answer) for answer in chosen])[:, solution.shown].T
    texts = [f"{shortened(answer.of.variable.name, 24)}: {shortened(answer.label, 38)}" for answer in chosen]

    def describe(index: int) -> str:
        return f"{chosen[index].of.variable.title}\nThe mean position of those who answered: {chosen[index].label}"

    return [
        Points(x, y, INK, "diamond", 4, describe=describe, members=lambda one: solution.rows_with(chosen[one])),
        Labels(x, y, texts, [INK] * len(texts)),
    ]


def _answers(solution: Solution, positions: Floats) -> Figure:
    place_of = {variable.name: place for place, variable in enumerate(solution.prepared.variables)}
    owners = np.array([place_of[answer.of.variable.name] for answer in solution.answers])
    labels = [answer.label for answer in solution.answers]
    return _top_nine(solution, positions, owners, labels, lambda point: solution.rows_with(solution.answers[point]))


def _top_nine(
    solution: Solution, positions: Floats, owners: Ints, texts: Sequence[str], members: Callable[[int], Ints] | None
) -> Figure:
    """Points that belong to variables: grey, but for those of the most influential variables on one axis."""
    variables = solution.prepared.variables
    axis = solution.shown[solution.view.rank_by == "up"]
    top = solution.ranking(axis)[:TOP].tolist()
    x, y = positions[:, solution.shown].T
    placed = ~np.isnan(x + y)

    def drawn(points: Ints, **look: Any) -> Points:
        def describe(index: int) -> str:
            point = points[index]
            return f"{_named(variables[owners[point]])}\n{texts[point]}\nAt {x[point]:.3f}, {y[point]:.3f}"

        chose = (lambda index: members(points.item(index))) if members else None
        return Points(x[points], y[points], describe=describe, members=chose, **look)

    rest = np.flatnonzero(placed & ~np.isin(owners, top))
    marks: list[Mark] = [drawn(rest, colour=MUTED, size=2.6, opacity=0.7)]
    legend = [Key(f"Most influential variables on axis {axis + 1} (share of its loadings)")]
    for rank, variable in enumerate(top):
        own = np.flatnonzero(placed & (owners == variable))
        key = Key(
            f"{_named(variables[variable])} ({solution.scores[variable, axis]:.0%})", distinct(rank), SHAPES[rank % 5]
        )
        if not members:  # variables, which are directions
            marks.append(Line(np.append(0, x[own]), np.append(0, y[own]), distinct(rank), 0.7))
        marks.append(drawn(own, colour=distinct(rank), shape=key.shape, size=4.6))
        legend.append(key)
    if len(rest):
        legend.append(Key("Other variables", MUTED))

    coloured = np.flatnonzero(placed & np.isin(owners, top))
    named = coloured[np.argsort(-np.hypot(x, y)[coloured])][:_MOST_LABELS]
    colours = [distinct(top.index(owners[point])) for point in named]
    names = [f"{variables[owners[point]].name}: {texts[point]}" for point in named]
    marks.append(Labels(x[named], y[named], [shortened(texts[point], 38) for point in named], colours, names))
    return Figure([map_panel(marks, *_axis_titles(solution))], legend)


def _named(variable: Variable) -> str:
    return f"{variable.name}: {shortened(variable.label, 80)}" if variable.label else variable.name
