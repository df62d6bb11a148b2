"""What each cluster's members of one group are like."""

from dataclasses import dataclass

import numpy as np

from ..moments import unit_totals
from ..types import Floats, Ints
from ..work import Progress
from .draws import over_draws, sums_by_cluster


@dataclass(frozen=True)
class Profile:
    """Clusters × columns, but for the counts, which are one a cluster."""

    mean: Floats
    cluster_error: Floats  # the SD of the mean over draws
    sd: Floats
    std_error: Floats  # sampling error of the mean
    count: Floats
    count_error: Floats


def profile(
    values: Floats, weights: Floats, units: Ints | None, memberships: Floats, assignments: Ints, progress: Progress
) -> Profile:
    """Each column of `values` is described by the rows where it is not NaN."""
    answered = ~np.isnan(values)
    origin = np.nansum(values, axis=0) / np.maximum(answered.sum(axis=0), 1)
    centred, weighted = np.where(answered, values - origin, 0), answered * weights[:, None]

    def terms(rows: Ints) -> Floats:
        some, their_weights = centred[rows], weighted[rows]
        powers = their_weights, their_weights * some, their_weights * some**2
        return np.hstack([np.ones((len(rows), 1)), answered[rows], *powers])

    sums = sums_by_cluster(assignments, len(memberships), terms, 1 + 4 * values.shape[1], progress)
    people, totals, firsts, seconds = np.split(sums[..., 1:], 4, axis=-1)
    errors = []
    with np.errstate(divide="ignore", invalid="ignore"):
        means = firsts / totals
        sds = np.sqrt(np.maximum(seconds / totals - means**2, 0) * people / np.where(people > 1, people - 1, np.nan))
        for membership in memberships:
            shares = weighted * membership[:, None] / (membership @ weighted)
            influence = shares * (centred - (shares * centred).sum(axis=0))
            errors.append(np.linalg.norm(unit_totals(influence, units), axis=0))
    mean, cluster_error, _ = over_draws(means)
    count, count_error, _ = over_draws(sums[..., 0])
    return Profile(mean + origin, cluster_error, over_draws(sds)[0], np.array(errors), count, count_error)
