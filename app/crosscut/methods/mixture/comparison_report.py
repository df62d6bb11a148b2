"""The report of a comparison of two mixtures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from crosscut_analysis.mixture import adjusted_rand, normalised_mutual_information

from ...errors import Notice
from ...report import Figure, Key, Mark, Parts, Points, Report, table
from ...report.charts import heat_map
from ...report.palette import SHAPES, distinct, diverging
from ...words import counted
from ..account import account_table
from ..clusters import ClusterView
from ..method import Run
from .comparison import Comparison, compared
from .figures import profile_panels, telling_answers
from .fit import Profile, own_profiles
from .notices import notices
from .report import profiles_table
from .settings import RULES

if TYPE_CHECKING:
    import pandas as pd


def report(comparison: Comparison, view: ClusterView, run: Run) -> Report:
    sides, (first, second), moves = comparison.sides, comparison.solutions, comparison.transitions
    shares = (*first.mixing.tolist(), *second.mixing[comparison.matches >= first.clusters].tolist())
    names = view.cluster_names(shares)
    before, after = comparison.memberships.argmax(axis=1)
    summary = {
        "clusters": [first.clusters, second.clusters],
        "adjusted_rand": adjusted_rand(moves),
        "normalised_mutual_information": normalised_mutual_information(moves),
        "n_units": len(before),
        "moved": int((before != after).sum()),
        "weight": sides.sample.weight,
    }
    return Report(
        headline=(
            f"The first solution has {counted(first.clusters, 'cluster')}, and the second {second.clusters}. Of "
            f"{counted(len(before), sides.searches[0].units.noun)} in both, {summary['moved']:,} moved. Adjusted Rand "
            f"index {summary['adjusted_rand']:.2f}; normalised mutual information "
            f"{summary['normalised_mutual_information']:.2f}."
        ),
        summary=summary,
        figures=Parts(
            transitions=("Transitions", partial(_transition_figure, comparison, names)),
            profiles=("Matched profiles", partial(_profile_figure, comparison, names)),
        ),
        tables=Parts(
            moves=("Who moved", partial(_moves, comparison, names)),
            transitions=(
                "Transitions",
                lambda: table({"from": names, **{f"to {name}": one for name, one in zip(names, moves.T, strict=True)}}),
            ),
            stability=("Stability of each rule", partial(_stability, comparison, run)),
            profiles=("Profiles", partial(_profiles, comparison, names)),
            sample=("Rows used", partial(account_table, sides.sample)),
        ),
        notices=[*view.naming_notices(shares), *_notices(comparison), *sides.sample.notices],
        cluster_shares=shares,
    )


def _notices(comparison: Comparison) -> Iterator[Notice]:
    sides = comparison.sides
    if max(solution.clusters for solution in comparison.solutions) == 1:
        yield Notice("Both solutions have a single cluster, so their agreement says nothing.", warning=True)
    for name, searches, rule, solution in zip(
        sides.names, sides.searches, comparison.rules, comparison.solutions, strict=True
    ):
        if alone := solution.memberships.shape[1] - len(sides.shared[0]):
            yield Notice(f"Only in {name}, and so not compared: {counted(alone, searches.units.noun)}.")
        for notice in notices(searches, rule, solution):
            yield Notice(f"{name}: {notice}", *notice.cures, warning=notice.warning)


def _transition_figure(comparison: Comparison, names: Sequence[str]) -> Figure:
    moves, (first, second) = comparison.transitions, comparison.sides.names
    strength = np.sqrt(moves / moves.max()) * np.where(np.eye(len(moves)), -1, 1)
    panel = heat_map(
        names,
        names,
        [[diverging(one) for one in line] for line in strength],
        [[f"{count:,.0f}" for count in line] for line in moves],
        lambda before, after: f"From {names[before]} to {names[after]}: {moves[before, after]:,.0f}",
    )
    panel = replace(panel, x=replace(panel.x, title=second), y=replace(panel.y, title=first))
    return Figure(
        [panel],
        [Key("Stayed", diverging(-1), "square"), Key("Moved", diverging(1), "square")],
        panel_shape=0.7,
        width_mm=110,
    )


def _profile_figure(comparison: Comparison, names: Sequence[str]) -> Figure:
    first, sides = comparison.solutions[0], comparison.sides
    both = [
        Profile(one.question, np.vstack([one.shares, other.shares]), one.overall, True)
        for one, other in zip(
            *map(own_profiles, (search.units for search in sides.searches), comparison.solutions), strict=True
        )
    ]
    answers = telling_answers(both, 18)
    heights, keys = (
        -np.arange(len(answers.labels), dtype=float),
        [Key(sides.names[side], distinct(side), SHAPES[side]) for side in (0, 1)],
    )
    marks: list[list[Mark]] = [[] for _ in names]

    def describe(profile: int, line: int) -> str:
        return f"{answers.labels[line]}\n{sides.names[profile >= first.clusters]}: {answers.shares[profile, line]:.0f}%"

    for profile, cluster in enumerate([*range(first.clusters), *comparison.matches]):
        side = int(profile >= first.clusters)
        points = Points(
            answers.shares[profile], heights, distinct(side), SHAPES[side], 4.5, 0.85, partial(describe, profile)
        )
        marks[cluster].append(points)
    return profile_panels(answers, names, marks, keys)


def _moves(comparison: Comparison, names: Sequence[str]) -> "pd.DataFrame":
    """Those who moved come first, the surest at the top. The two solutions are taken to be independent."""
    first, second = comparison.memberships
    before, after = first.argmax(axis=0), second.argmax(axis=0)
    who = {
        name: np.asarray(column)[comparison.sides.shared[0]]
        for name, column in comparison.sides.searches[0].units.columns().items()
    }
    who.pop("respondents", None)
    moves = {"from": np.array(names)[before], "to": np.array(names)[after], "moved": before != after}
    frame = table({**who, **moves, "probability_moved": np.clip(1 - (first * second).sum(axis=0), 0, 1)})
    return frame.sort_values(["moved", "probability_moved"], ascending=False, kind="stable", ignore_index=True)


def _stability(comparison: Comparison, run: Run) -> "pd.DataFrame":
    by_rule = {rule: compared(comparison.sides, (rule, rule), run) for rule in RULES}
    return table(
        [
            {
                "rule": rule,
                "first_clusters": one.solutions[0].clusters,
                "second_clusters": one.solutions[1].clusters,
                "adjusted_rand": adjusted_rand(one.transitions),
                "normalised_mutual_information": normalised_mutual_information(one.transitions),
            }
            for rule, one in by_rule.items()
        ]
    )


def _profiles(comparison: Comparison, names: Sequence[str]) -> "pd.DataFrame":
    import pandas as pd

    sides, parts = comparison.sides, {}
    for name, searches, solution, order in zip(
        sides.names,
        sides.searches,
        comparison.solutions,
        (np.arange(comparison.solutions[0].clusters), comparison.matches),
        strict=True,
    ):
        own = own_profiles(searches.units, solution)
        parts[name] = profiles_table(own, [names[cluster] for cluster in order], [cluster + 1 for cluster in order])
    return pd.concat(parts, names=["solution", None]).reset_index(0).reset_index(drop=True)
