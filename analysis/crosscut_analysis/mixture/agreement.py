"""How well clusters stand apart, and how far two sets of them agree."""

import numpy as np

from ..moments import group_means
from ..types import Floats, Ints


def calinski_harabasz(points: Floats, clusters: Ints, weights: Floats, units: float) -> float:
    """Between over within variance, for `units` that the weighted points stand for. NaN for a single cluster."""
    clusters = np.unique(clusters, return_inverse=True)[1]
    count = int(clusters.max()) + 1
    centres = group_means(clusters, count, weights, points)[clusters]
    within = weights @ ((points - centres) ** 2).sum(axis=1)
    between = weights @ ((centres - np.average(points, 0, weights)) ** 2).sum(axis=1)
    return float(between / (count - 1) / (within / (units - count))) if count > 1 and within > 1e-12 else np.nan


def match_clusters(first: Floats, second: Floats) -> Ints:
    """For each profile of `second`, the one of `first` that it continues. Those left over get new numbers."""
    from scipy.optimize import linear_sum_assignment

    own, theirs = linear_sum_assignment(((second[:, None] - first) ** 2).sum(axis=-1))
    matches = np.full(len(second), -1)
    matches[own] = theirs
    matches[matches < 0] = len(first) + np.arange(len(second) - len(own))
    return matches


def transitions(first: Ints, second: Ints, clusters: int, weights: Floats) -> Floats:
    return np.bincount(first * clusters + second, weights, clusters**2).reshape(clusters, clusters).astype(float)


def adjusted_rand(table: Floats) -> float:
    both, first, second, every = ((n * (n - 1)).sum() for n in (table, table.sum(1), table.sum(0), table.sum()))
    chance = first * second / every if every else 0
    room = (first + second) / 2 - chance
    return float((both - chance) / room) if abs(room) > 1e-9 else 1.0


def normalised_mutual_information(table: Floats) -> float:
    """Over the mean of the two entropies."""
    first, second, both = (_entropy(counts / table.sum()) for counts in (table.sum(1), table.sum(0), table))
    return float(2 * (first + second - both) / (first + second)) if first + second > 1e-12 else 1.0


def _entropy(shares: Floats) -> float:
    return float(-(shares[shares > 0] * np.log(shares[shares > 0])).sum())
