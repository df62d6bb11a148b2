"""The first step: clusters of the majority, everybody's memberships, and the draws."""

from dataclasses import dataclass

import numpy as np

from crosscut_analysis.isca import (
    Partition,
    Validity,
    draw_assignments,
    fuzzy_cmeans,
    memberships_for,
    squared_distances,
    validity,
)
from crosscut_analysis.types import Floats, Ints

from ...data.coding import require_few_columns, require_variation
from ...data.sample import Sample, draw_sample
from ...data.terms import describing_columns, is_categorical
from ...data.variable import Variable
from ..method import Run
from .settings import SubgroupSettings

_RANGE = range(2, 9)


@dataclass(frozen=True, eq=False)
class Subgroups:
    settings: SubgroupSettings
    sample: Sample
    points: Floats  # (n, columns) as they were clustered
    partition: Partition  # of the majority
    memberships: Floats  # (C, n)
    assignments: Ints  # (n, draws)

    @property
    def shares(self) -> tuple[float, ...]:
        """Each cluster's weighted share of the majority."""
        weights = self.sample.weights[self.sample.groups[0].members]
        return tuple((self.partition.memberships @ weights / weights.sum()).tolist())

    @property
    def sizes(self) -> Floats:
        """Groups × clusters: the expected number of respondents."""
        return np.array([self.memberships[:, group.members].sum(axis=1) for group in self.sample.groups])


def find_subgroups(run: Run, settings: SubgroupSettings) -> Subgroups:
    sample, points = _points(run, settings)
    majority = sample.groups[0].members
    partition = _cluster(run, settings, points[majority], sample.weights[majority], settings.clusters)
    memberships = memberships_for(squared_distances(points, partition.centres), settings.fuzzifier)
    memberships[:, majority] = partition.memberships  # differs only under the published form's second rule
    assignments = draw_assignments(memberships, settings.draws, settings.seed, run.progress)
    return Subgroups(settings, sample, points, partition, memberships, assignments)


def validity_over_range(run: Run, settings: SubgroupSettings) -> dict[int, Validity]:
    sample, points = _points(run, settings)
    points, weights = points[sample.groups[0].members], sample.weights[sample.groups[0].members]
    most = len(np.unique(points, axis=0))
    return {
        clusters: validity(points, weights, _cluster(run, settings, points, weights, clusters), settings.fuzzifier)
        for clusters in range(_RANGE.start, min(max(_RANGE.stop, settings.clusters + 1), most + 1))
    }


def _cluster(run: Run, settings: SubgroupSettings, points: Floats, weights: Floats, clusters: int) -> Partition:
    return fuzzy_cmeans(
        points,
        weights,
        clusters,
        settings.fuzzifier,
        settings.as_published,
        settings.starts,
        settings.seed,
        run.progress,
    )


def _points(run: Run, settings: SubgroupSettings) -> tuple[Sample, Floats]:
    minorities = [settings.minority] if isinstance(settings.minority, str) else settings.minority
    roles = ["minority"] if len(minorities) == 1 else [f"minority {number + 1}" for number in range(len(minorities))]
    rules = {"majority": settings.majority, **dict(zip(roles, minorities, strict=True))}
    sample = draw_sample(run.data, settings, rules, complete=settings.variables)
    variables, majority = [sample.data[name] for name in settings.variables], sample.groups[0]
    require_variation(variables, majority.members, f"the majority ({majority.name})")
    scaling = settings.scaling_used
    blocks = [_scaled(variable, scaling, majority.members, sample.weights[majority.members]) for variable in variables]
    require_few_columns(sum(block.shape[1] for block in blocks))
    return sample, np.hstack(blocks)


def _scaled(variable: Variable, scaling: str, majority: Ints, weights: Floats) -> Floats:
    """A variable's columns. The dummies of a nominal one together have the say of a single variable."""
    block = np.column_stack([column.values for column in describing_columns(variable)])
    own = block[majority]
    if scaling == "standardised":
        mean = np.average(own, 0, weights)
        variance = np.average((own - mean) ** 2, 0, weights).sum() * len(own) / (len(own) - 1)
        return (block - mean) / np.sqrt(variance)
    if is_categorical(variable):
        return block if scaling == "raw" or block.shape[1] == 1 else block / np.sqrt(2)
    if scaling == "median":
        median = np.quantile(own[:, 0], 0.5, weights=weights, method="inverted_cdf")
        return (block > median if median < own.max() else block >= median).astype(float)
    return block
