"""Two solutions side by side: which clusters continue which, and who moved."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from crosscut_analysis.mixture import Solution, match_clusters, transitions
from crosscut_analysis.types import Floats, Ints

from ...data.rules import group_name, selected
from ...data.sample import Sample
from ...errors import CrosscutError
from ..method import Run
from .choosing import Searches
from .criteria import criteria_figure
from .settings import ComparisonSettings, RoundSettings
from .units import sample_of, units_among


@dataclass(frozen=True, eq=False)
class Sides:
    sample: Sample
    names: tuple[str, str]
    searches: tuple[Searches, Searches]
    shared: tuple[Ints, Ints]  # where the units that are in both stand in each


@dataclass(frozen=True, eq=False)
class Comparison:
    sides: Sides
    rules: tuple[str | int, str | int]
    solutions: tuple[Solution, Solution]

    @cached_property
    def matches(self) -> Ints:
        """For each cluster of the second solution, its number in the numbering of the first."""
        return match_clusters(self.solutions[0].shares, self.solutions[1].shares)

    @property
    def clusters(self) -> int:
        return max(solution.clusters for solution in self.solutions)

    @cached_property
    def memberships(self) -> Floats:
        """2 × clusters × the units that are in both, in the common numbering."""
        both = np.zeros((2, self.clusters, len(self.sides.shared[0])))
        first, second = self.solutions
        both[0, : first.clusters] = first.memberships[:, self.sides.shared[0]]
        both[1, self.matches] = second.memberships[:, self.sides.shared[1]]
        return both

    @cached_property
    def transitions(self) -> Floats:
        before, after = self.memberships.argmax(axis=1)
        weights = self.sides.searches[0].units.weights[self.sides.shared[0]]
        return transitions(before, after, self.clusters, weights / weights.mean())


def compare(run: Run, settings: ComparisonSettings) -> Comparison:
    sides = run.stage(_sides, RoundSettings, settings)
    return compared(sides, (settings.clusters, settings.second_clusters or settings.clusters), run)


def compared(sides: Sides, choices: tuple[str | int, str | int], run: Run) -> Comparison:
    (first, second), (one, other) = sides.searches, choices
    solutions = first.solution(one, run.progress), second.solution(other, run.progress)
    return Comparison(sides, (first.rule(one), second.rule(other)), solutions)


def _sides(run: Run, settings: RoundSettings) -> Sides:
    either = f"({settings.first}) or ({settings.second})"
    where = f"({settings.where}) and ({either})" if settings.where else either
    sample = sample_of(run, settings.model_copy(update={"where": where}))
    searches, keys = [], []
    for role, rule in (("first", settings.first), ("second", settings.second)):
        if not len(rows := np.flatnonzero(selected(rule, sample.data) == 1)):
            raise CrosscutError(f"The rule “{rule}” leaves the {role} solution without rows. Check its codes.")
        units = units_among(sample, settings, rows)
        searches.append(Searches(units, settings, criteria_figure))
        keys.append(np.unique(units.variable.cells) if units.variable else rows)
    _, in_first, in_second = np.intersect1d(keys[0], keys[1], return_indices=True)
    if len(in_first) < 2:
        raise CrosscutError(
            "The two solutions have no units in common, so nobody can be followed from one to the other. Pool by a "
            "variable that both share, such as region or a panel's identifier."
        )
    first, second = (group_name(rule, run.data) for rule in (settings.first, settings.second))
    names = (first, second) if first != second else ("First", "Second")
    return Sides(sample, names, (searches[0], searches[1]), (in_first, in_second))
