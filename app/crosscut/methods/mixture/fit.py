"""From settings to a mixture, and what its clusters are like."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from crosscut_analysis.mixture import Solution
from crosscut_analysis.types import Floats

from ...data.variable import Variable
from ...report.colouring import colouring
from ..method import Run
from .choosing import Searches
from .criteria import criteria_figure
from .settings import MixtureSettings, SearchSettings, UnitSettings
from .units import Question, Units, find_units


@dataclass(frozen=True, eq=False)
class Profile:
    question: Question
    shares: Floats  # (K, answers)
    overall: Floats  # (answers,)
    shapes_clusters: bool


@dataclass(frozen=True, eq=False)
class MixtureFit:
    searches: Searches
    rule: str | int
    solution: Solution
    profiles: Sequence[Profile]

    @property
    def units(self) -> Units:
        return self.searches.units


def fit(run: Run, settings: MixtureSettings) -> MixtureFit:
    searches = run.stage(_searches, SearchSettings, settings)
    solution, units = searches.solution(settings.clusters, run.progress), searches.units
    profiles = own_profiles(units, solution)
    for name in settings.describe:
        if name not in settings.variables:
            question, table = cross_table(run.data[name], units, solution)
            totals = np.maximum(table.sum(axis=1, keepdims=True), 1e-300)
            profiles.append(Profile(question, table / totals, table.sum(axis=0) / table.sum(), False))
    return MixtureFit(searches, searches.rule(settings.clusters), solution, profiles)


def own_profiles(units: Units, solution: Solution) -> list[Profile]:
    blocks = np.split(solution.shares, units.counts.starts[1:], axis=1)
    return [
        Profile(question, shares, solution.mixing @ shares, True)
        for question, shares in zip(units.questions, blocks, strict=True)
    ]


def cross_table(variable: Variable, units: Units, solution: Solution, most: int = 12) -> tuple[Question, Floats]:
    """Clusters × any variable's answers, as weighted respondents, each shared out by their unit's memberships."""
    classes = colouring(variable, units.sample.positions, most)
    weighted = solution.memberships[:, units.unit_of] * units.sample.weights
    table = np.array([np.bincount(classes.classes, weights, len(classes.keys)) for weights in weighted], float)
    return Question(variable.name, variable.title, [key.text for key in classes.keys]), table


def _searches(run: Run, settings: SearchSettings) -> Searches:
    return Searches(run.stage(find_units, UnitSettings, settings), settings, criteria_figure)
